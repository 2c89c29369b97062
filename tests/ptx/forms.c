/* Every statement that NVIDIA's assembler accepted lowers to valid IR that fits the device library,
 * and every row of the tables is reached by one.
 * usage: forms PROLOGUE LIBRARY FILE... */
#include "ptx/match.h"
#include "ptx/module.h"
#include "support/matrix.h"
#include "tests/harness/check.h"
#include "tests/ptx/empty_module.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>

static struct arena arena;
static struct table reached;
static unsigned failures;

static struct bytes read_file(const char *path) {
    struct bytes contents;
    CHECK(file_read(&arena, path, &contents));
    return contents;
}

static struct ptx_span key_of(const struct ptx_form *form) {
    return ptx_span_of(arena_format(&arena, "%p", (const void *)form));
}

/* Leaves the builder in a kernel that has the prologue's declarations. */
static void start_kernel(struct ptx_function *function, const char *prologue) {
    struct ir *ir = function->unit->ir;
    const char *text = arena_format(&arena, "%s}", read_file(prologue).data);
    struct ptx_source source = {.text = {text, strlen(text)}, .file = prologue};
    struct ptx_module module = {0};
    CHECK(!ptx_parse_module(&arena, source.text, 32, &module).message);
    ptx_statement_list body = module.items.items[--module.items.count].body;
    CHECK(ptx_define_items(function->unit, &source, &module));
    function->value =
        LLVMAddFunction(ir->module, "forms", LLVMFunctionType(ir->void_type, NULL, 0, false));
    LLVMPositionBuilderAtEnd(ir->builder,
                             LLVMAppendBasicBlockInContext(ir->context, function->value, ""));
    ptx_function_survey(function, body);
    ptx_function_begin(function);
    ptx_function_lower(function, body);
}

static void lower_line(struct ptx_function *function, const char *path, const char *line) {
    struct ptx_source source = {.text = {line, strlen(line)}, .file = path};
    ptx_statement_list statements = {0};
    struct ptx_match match;
    function->source = &source;
    function->first_error = NULL;
    function->unit->error = ptx_parse_statements(&arena, source.text, 32, &statements);
    function->statement = statements.items;
    if (!function->unit->error.message && ptx_match(function, &match)) {
        ptx_table_set(&arena, &reached, key_of(match.inst.form), &reached);
        if (match.inst.form->refusal)
            ptx_fail(function->unit, statements.items->at, "refused");
        else
            ptx_function_lower(function, statements);
    }
    ptx_function_refuse(function);
    if (function->first_error)
        printf("%s\t%.*s\n", line, (int)strcspn(function->first_error, "\n"),
               function->first_error);
    failures += function->first_error != NULL;
    function->source = NULL;
}

/* Passes of codegen replace the calls of these two. */
static bool is_library_function(const char *name) {
    return strstr(name, "__carmine_") == name && strcmp(name, "__carmine_exit") != 0 &&
           strcmp(name, MATRIX_UNIT_PRODUCT) != 0;
}

static void check_library_calls(struct ir *ir, const char *path) {
    struct bytes bitcode = read_file(path);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, "", false);
    LLVMModuleRef library;
    CHECK(!LLVMGetBitcodeModuleInContext2(ir->context, buffer, &library));
    IR_EACH_FUNCTION (function, ir->module) {
        const char *name = ir_name(function);
        if (!is_library_function(name)) continue;
        LLVMValueRef definition = LLVMGetNamedFunction(library, name);
        bool fits = definition;
        IR_EACH_USE (use, function)
            fits = fits && LLVMGetCalledFunctionType(LLVMGetUser(use)) ==
                               LLVMGlobalGetValueType(definition);
        if (!fits) printf("the library has no %s of the type that is called\n", name);
        failures += !fits;
    }
    LLVMDisposeModule(library);
}

static void check_rows_are_reached(void) {
    for (const struct ptx_family *const *family = ptx_families; *family; family++) {
        for (const struct ptx_form *form = (*family)->forms;
             form < (*family)->forms + (*family)->count; form++) {
            if (form->refusal || ptx_table_get(&reached, key_of(form))) continue;
            printf("no statement reaches %s\n", ptx_describe_form(&arena, form));
            failures++;
        }
    }
}

int main(int count, char **arguments) {
    CHECK(count > 3);
    struct diag diag = {0};
    struct ir ir;
    start_empty_module(&ir, &arena, &diag);
    struct ptx_unit unit = ptx_unit_start(&ir);
    struct ptx_function function = {.unit = &unit};
    start_kernel(&function, arguments[1]);
    for (int i = 3; i < count; i++) {
        char *rest = (char *)read_file(arguments[i]).data;
        for (const char *line; (line = strsep(&rest, "\n"));)
            if (*line && *line != '/') lower_line(&function, arguments[i], line);
    }
    LLVMBuildRetVoid(ir.builder);
    CHECK(!LLVMVerifyModule(ir.module, LLVMPrintMessageAction, NULL));
    check_library_calls(&ir, arguments[2]);
    check_rows_are_reached();
    return failures != 0;
}
