#include "ptx/function.h"

#include "ptx/instruction.h"
#include "ptx/variable.h"
#include "support/ir_build.h"
#include "support/portable.h"

#include <llvm-c/DebugInfo.h>

struct ptx_scope {
    struct ptx_scope *outer;
    LIST(const struct ptx_statement *) labels;
    bool is_closed;
};

struct ptx_unit ptx_unit_start(struct ir *ir) {
    bool is_native = ir->gpu && ir_module_flag(ir->module, PORTABLE_FLAG_NATIVE_WARP);
    return (struct ptx_unit){.ir = ir, .warp_size = is_native ? ir->gpu->wave_size : 32};
}

bool ptx_fail(struct ptx_unit *unit, struct ptx_span at, const char *format, ...) {
    if (unit->error.message) return false;
    va_list arguments;
    va_start(arguments, format);
    unit->error = (struct ptx_error){at, arena_vformat(unit->ir->arena, format, arguments)};
    va_end(arguments);
    return false;
}

void ptx_function_refuse(struct ptx_function *function) {
    struct ptx_unit *unit = function->unit;
    if (!unit->error.message) return;
    if (!function->first_error)
        function->first_error = ptx_render_error(unit->ir, function->source, unit->error);
    ir_refuse(unit->ir, function->first_error);
    unit->error.message = NULL;
}

void ptx_function_warn(struct ptx_function *function, struct ptx_span at, const char *message) {
    struct ir *ir = function->unit->ir;
    struct location where = ptx_locate(ir, function->source, at);
    struct ptx_span key = ptx_span_of(diag_render(ir->arena, where, "warning", message));
    if (ptx_table_get(&function->unit->warnings, key)) return;
    ptx_table_set(ir->arena, &function->unit->warnings, key, function->unit);
    diag_warning(ir->diag, where, "%s", message);
}

static void survey_open(struct ptx_function *function) {
    struct arena *arena = function->unit->ir->arena;
    struct ptx_scope *scope = arena_alloc(arena, sizeof *scope);
    scope->outer = function->surveyed;
    function->surveyed = scope;
    LIST_PUSH(arena, function->scopes, scope);
}

void ptx_function_survey(struct ptx_function *function, ptx_statement_list statements) {
    if (!function->surveyed) survey_open(function);
    LIST_EACH (statement, statements) {
        struct ptx_scope *scope = function->surveyed;
        if (ptx_defines_label(statement)) {
            LIST_PUSH(function->unit->ir->arena, scope->labels, statement);
        } else if (statement->kind == STATEMENT_OPEN) {
            survey_open(function);
        } else if (statement->kind == STATEMENT_CLOSE && scope->outer) {
            scope->is_closed = true;
            function->surveyed = scope->outer;
        }
    }
}

/* Of two labels with one name, the first is bound; the second is refused where it stands. */
static struct ptx_scope *open_scope(struct ptx_function *function) {
    struct ptx_unit *unit = function->unit;
    struct ptx_scope *scope = function->scopes.items[function->next_scope++];
    ptx_names_open(&unit->names);
    LIST_EACH (label, scope->labels) {
        struct ptx_symbol *earlier = ptx_table_get(&unit->names.plain, (*label)->at);
        if (earlier && earlier->depth == unit->names.depth) continue;
        struct ptx_symbol symbol = {
            .kind = SYMBOL_LABEL, .name = (*label)->at, .definition = *label};
        if ((*label)->kind == STATEMENT_LABEL)
            symbol.block = LLVMCreateBasicBlockInContext(unit->ir->context, "");
        ptx_names_bind(unit->ir->arena, &unit->names, symbol);
    }
    return scope;
}

void ptx_function_begin(struct ptx_function *function) {
    function->outer_depth = function->unit->names.depth;
    open_scope(function);
}

void ptx_function_end(struct ptx_function *function) {
    struct ptx_unit *unit = function->unit;
    while (unit->names.depth > function->outer_depth)
        ptx_names_close(unit->ir->arena, &unit->names);
}

static void lower_label(struct ptx_unit *unit, const struct ptx_statement *label) {
    struct ptx_symbol *symbol = ptx_table_get(&unit->names.plain, label->at);
    while (symbol->kind != SYMBOL_LABEL) symbol = symbol->hidden;
    if (symbol->definition != label) {
        ptx_fail(unit, label->at,
                 "the PTX label '%.*s' is defined twice; put braces around its statement",
                 PTX_SPAN(label->at));
    } else if (symbol->block) {
        LLVMBuildBr(unit->ir->builder, symbol->block);
        LLVMInsertExistingBasicBlockAfterInsertBlock(unit->ir->builder, symbol->block);
        LLVMPositionBuilderAtEnd(unit->ir->builder, symbol->block);
    }
}

static void lower_statement(struct ptx_function *function, const struct ptx_statement *statement) {
    struct ptx_unit *unit = function->unit;
    switch (statement->kind) {
    case STATEMENT_INSTRUCTION: ptx_lower_instruction(function); break;
    case STATEMENT_OPEN:
        if (!open_scope(function)->is_closed)
            ptx_fail(unit, statement->at, "this PTX brace is never closed");
        break;
    case STATEMENT_CLOSE:
        if (unit->names.depth > function->outer_depth + 1)
            ptx_names_close(unit->ir->arena, &unit->names);
        else
            ptx_fail(unit, statement->at, "this PTX brace closes nothing");
        break;
    case STATEMENT_VARIABLES:
        /* Inline asm may repeat a declaration: inlining here need not match NVIDIA's. */
        LIST_EACH (variable, statement->variables)
            ptx_declare_variable(unit, variable, function->is_inline);
        break;
    default: lower_label(unit, statement);
    }
}

void ptx_function_lower(struct ptx_function *function, ptx_statement_list statements) {
    struct ir *ir = function->unit->ir;
    LIST_EACH (statement, statements) {
        if (function->debug_scope)
            LLVMSetCurrentDebugLocation2(
                ir->builder, LLVMDIBuilderCreateDebugLocation(ir->context, statement->at.line,
                                                              statement->at.column,
                                                              function->debug_scope, NULL));
        function->statement = statement;
        lower_statement(function, statement);
        ptx_function_refuse(function);
    }
}
