/* Whole PTX modules. */
#include "ptx/module.h"

#include "ptx/carry.h"
#include "ptx/ptx.h"
#include "ptx/signature.h"
#include "ptx/variable.h"
#include "support/portable.h"

#include <llvm-c/DebugInfo.h>

/* The lines of the PTX text serve as its source lines. */
struct line_table {
    LLVMDIBuilderRef builder;
    LLVMMetadataRef file;
};

static struct line_table start_line_table(struct ir *ir, const char *file_name) {
    struct line_table table = {.builder = LLVMCreateDIBuilder(ir->module)};
    table.file = LLVMDIBuilderCreateFile(table.builder, file_name, strlen(file_name), "", 0);
    LLVMDIBuilderCreateCompileUnit(table.builder, LLVMDWARFSourceLanguageC, table.file, "", 0, true,
                                   "", 0, 0, "", 0, LLVMDWARFEmissionLineTablesOnly, 0, false,
                                   false, "", 0, "", 0);
    const char *key = "Debug Info Version";
    LLVMAddModuleFlag(ir->module, LLVMModuleFlagBehaviorWarning, key, strlen(key),
                      LLVMValueAsMetadata(ir_u32(ir, LLVMDebugMetadataVersion())));
    return table;
}

static LLVMMetadataRef add_subprogram(struct line_table table, LLVMValueRef function,
                                      struct ptx_span name) {
    LLVMMetadataRef type =
        LLVMDIBuilderCreateSubroutineType(table.builder, table.file, NULL, 0, LLVMDIFlagZero);
    LLVMMetadataRef subprogram = LLVMDIBuilderCreateFunction(
        table.builder, table.file, name.text, name.length, "", 0, table.file, name.line, type,
        false, true, name.line, LLVMDIFlagZero, true);
    LLVMSetSubprogram(function, subprogram);
    return subprogram;
}

static LLVMValueRef add_function(struct ir *ir, const struct ptx_item *item) {
    LLVMValueRef function =
        LLVMAddFunction(ir->module, "", ptx_function_type(ir, &item->signature));
    ir_add_function_attribute(ir, function, "convergent");
    ir_add_function_attribute(ir, function, "nounwind");
    ir_set_string_attribute(ir, function, PTX_FUNCTION_MARK, "");
    for (size_t i = 0; i < item->signature.parameters.count; i++) {
        LLVMAttributeRef attributes[2];
        for (size_t left =
                 ptx_parameter_attributes(ir, &item->signature.parameters.items[i], attributes);
             left--;)
            LLVMAddAttributeAtIndex(function, i + 1, attributes[left]);
    }
    if (item->is_kernel) LLVMSetFunctionCallConv(function, LLVMPTXKernelCallConv);
    if (item->max_threads)
        ir_set_string_attribute(
            ir, function, "nvvm.maxntid",
            arena_format(ir->arena, "%llu", (unsigned long long)item->max_threads));
    if (item->min_blocks)
        ir_set_string_attribute(
            ir, function, "nvvm.minctasm",
            arena_format(ir->arena, "%llu", (unsigned long long)item->min_blocks));
    return function;
}

static void define_body(struct ptx_function *function, const struct ptx_item *item) {
    struct ptx_unit *unit = function->unit;
    struct ir *ir = unit->ir;
    /* A kernel can be launched by name whether or not it is .visible. */
    LLVMSetLinkage(function->value, item->is_kernel && item->linkage == LINKAGE_INTERNAL
                                        ? LLVMExternalLinkage
                                        : ptx_llvm_linkage(item->linkage));
    LLVMPositionBuilderAtEnd(ir->builder,
                             LLVMAppendBasicBlockInContext(ir->context, function->value, ""));
    LLVMSetCurrentDebugLocation2(ir->builder, LLVMDIBuilderCreateDebugLocation(
                                                  ir->context, item->name.line, item->name.column,
                                                  function->debug_scope, NULL));
    ptx_function_survey(function, item->body);
    ptx_function_begin(function);
    ptx_receive_arguments(function, &item->signature);
    if (item->cluster_directive.length)
        ptx_fail(
            unit, item->cluster_directive,
            "the PTX directive '%.*s' is not supported: it needs Hopper's thread block clusters",
            PTX_SPAN(item->cluster_directive));
    ptx_function_refuse(function);
    ptx_function_lower(function, item->body);
    ptx_return(function);
    ptx_function_end(function);
}

static void define_function(struct ptx_unit *unit, const struct ptx_source *source,
                            struct line_table table, const struct ptx_item *item) {
    struct ptx_symbol *earlier = ptx_find_symbol(unit, item->name);
    if (earlier && earlier->kind == SYMBOL_FUNCTION && !item->has_body) return;
    struct ptx_function function = {
        .unit = unit, .source = source, .value = add_function(unit->ir, item)};
    if (!ptx_name_global(unit, function.value, item->name) || !item->has_body) return;
    function.debug_scope = add_subprogram(table, function.value, item->name);
    define_body(&function, item);
}

static void define_alias(struct ptx_unit *unit, const struct ptx_item *item) {
    struct ptx_symbol *alias = ptx_find_symbol(unit, item->name),
                      *target = ptx_find_symbol(unit, item->aliasee);
    if (!alias || alias->kind != SYMBOL_FUNCTION || !LLVMIsDeclaration(alias->address)) {
        ptx_fail(unit, item->name, "an alias must be a function that is declared without a body");
    } else if (!target || target->kind != SYMBOL_FUNCTION || LLVMIsDeclaration(target->address) ||
               ir_is_kernel(target->address)) {
        ptx_fail(unit, item->aliasee, "an alias must stand for a .func that is already defined");
    } else {
        LLVMReplaceAllUsesWith(alias->address, target->address);
        LLVMDeleteFunction(alias->address);
        LLVMAddAlias2(unit->ir->module, LLVMGlobalGetValueType(target->address), 0, target->address,
                      arena_copy(unit->ir->arena, item->name.text, item->name.length));
    }
}

bool ptx_define_items(struct ptx_unit *unit, const struct ptx_source *source,
                      const struct ptx_module *module) {
    struct ir *ir = unit->ir;
    struct line_table table = start_line_table(ir, source->file);
    LIST_EACH (item, module->items) {
        if (unit->error.message) break;
        LIST_EACH (variable, item->variables) ptx_declare_variable(unit, variable, false);
        if (item->kind == ITEM_FUNCTION) define_function(unit, source, table, item);
        if (item->kind == ITEM_ALIAS) define_alias(unit, item);
    }
    LLVMDIBuilderFinalize(table.builder);
    LLVMDisposeDIBuilder(table.builder);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    if (!unit->error.message) return true;
    diag_rendered_error(ir->diag, ptx_render_error(ir, source, unit->error));
    unit->error.message = NULL;
    return false;
}

/* Whether all f32 arithmetic says .ftz, as under nvcc's --ftz=true. The GPU may then flush by
 * itself, where otherwise each .ftz costs several instructions. */
static bool flushes_throughout(const struct ptx_module *module) {
    static const char *const arithmetic[] = {"add", "sub", "mul", "fma", "mad"};
    bool flushes = false;
    LIST_EACH (item, module->items) {
        LIST_EACH (statement, item->body) {
            bool is_arithmetic = false, is_single = false, has_ftz = false;
            for (size_t i = 0; i < ARRAY_COUNT(arithmetic); i++)
                is_arithmetic |= ptx_span_is(statement->at, arithmetic[i]);
            LIST_EACH (modifier, statement->modifiers) {
                is_single |= ptx_span_is(*modifier, ".f32");
                has_ftz |= ptx_span_is(*modifier, ".ftz");
            }
            if (is_arithmetic && is_single && !has_ftz) return false;
            flushes |= is_arithmetic && is_single;
        }
    }
    return flushes;
}

bool ptx_translate_module(struct ir *ir, const char *file_name, struct bytes text) {
    struct ptx_unit unit = ptx_unit_start(ir);
    struct ptx_source source = {.text = text, .file = file_name};
    struct ptx_module module = {0};
    unit.error = ptx_parse_module(ir->arena, text, unit.warp_size, &module);
    if (!module.arch)
        ptx_fail(&unit, (struct ptx_span){text.data, 0, 1, 1},
                 "a PTX module must begin with .version and .target");
    if (flushes_throughout(&module)) ir_set_module_flag(ir, PORTABLE_FLAG_FLUSH_DENORMALS, 1);
    if (!ptx_define_items(&unit, &source, &module)) return false;
    ptx_localise_carry(ir);
    ir_set_module_flag(ir, PORTABLE_FLAG_VERSION, PORTABLE_VERSION);
    ir_set_module_flag(ir, PORTABLE_FLAG_ARCH, module.arch);
    return true;
}
