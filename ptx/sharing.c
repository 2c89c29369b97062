#include "ptx/sharing.h"

#include "ptx/special_register.h"
#include "ptx/variable.h"

#include <ctype.h>

#define INLINED "carmine-inlined-for-ptx"

typedef LIST(struct ptx_span) span_list;

/* What one function's statements declare and use. */
struct survey {
    struct ptx_unit *unit;
    struct ptx_asm_function *function;
    const struct ptx_asm *current;
    struct ptx_names names; /* in the end, those outside all braces */
    struct table labels;    /* to the asm that defines each */
    span_list *missing;     /* of the whole module */
    bool is_incomplete;
};

bool ptx_request_inlining(struct ir *ir, LLVMValueRef function) {
    if (ir_is_kernel(function) || ir_has_function_attribute(function, "noinline") ||
        !LLVMGetFirstUse(function))
        return false;
    ir_add_function_attribute(ir, function, "alwaysinline");
    return true;
}

static void survey_operand(struct survey *survey, const struct ptx_operand *operand) {
    struct arena *arena = survey->unit->ir->arena;
    struct ptx_span name = operand->at;
    LIST_EACH (item, operand->items) survey_operand(survey, item);
    if (operand->kind != OPERAND_NAME && operand->kind != OPERAND_ELEMENT) return;
    if (name.text[0] == '%' && isdigit((unsigned char)name.text[1])) return;
    if (ptx_names_find(arena, &survey->names, name)) return;
    const struct ptx_asm *owner = ptx_table_get(&survey->labels, name);
    survey->function->branches_between_asms |= owner && owner != survey->current;
    if (owner || ptx_special_register_find(name) || ptx_find_symbol(survey->unit, name)) return;
    survey->is_incomplete = true;
    LIST_PUSH(arena, *survey->missing, name);
}

static void note_labels(struct survey *survey, struct ptx_asm *owner) {
    LIST_EACH (statement, owner->statements)
        if (ptx_defines_label(statement))
            ptx_table_set(survey->unit->ir->arena, &survey->labels, statement->at, owner);
}

static void survey_statement(struct survey *survey, const struct ptx_statement *statement) {
    struct arena *arena = survey->unit->ir->arena;
    if (statement->kind == STATEMENT_OPEN) ptx_names_open(&survey->names);
    if (statement->kind == STATEMENT_CLOSE) {
        if (survey->names.depth)
            ptx_names_close(arena, &survey->names);
        else
            survey->is_incomplete = true;
    }
    LIST_EACH (variable, statement->variables) ptx_names_declare(arena, &survey->names, variable);
    LIST_EACH (operand, statement->operands) survey_operand(survey, operand);
    if (statement->guard) survey_operand(survey, statement->guard);
    /* It leaves the function that it ends up in. */
    survey->is_incomplete |=
        statement->kind == STATEMENT_INSTRUCTION && ptx_span_is(statement->at, "ret");
}

static void survey_function(struct survey *survey) {
    LIST_EACH (statement, survey->function->asms) note_labels(survey, statement);
    LIST_EACH (current, survey->function->asms) {
        survey->current = current;
        note_labels(survey, current);
        LIST_EACH (statement, current->statements) survey_statement(survey, statement);
    }
    survey->is_incomplete |= survey->names.depth > 0;
}

static bool is_needed(struct survey *survey) {
    LIST_EACH (name, *survey->missing)
        if (ptx_table_get(&survey->labels, *name) ||
            ptx_names_find(survey->unit->ir->arena, &survey->names, *name))
            return true;
    return false;
}

/* Marks each function that lacks something, or declares what another lacks. */
static bool mark_sharers(struct ptx_unit *unit, ptx_asm_function_list functions) {
    struct ir *ir = unit->ir;
    span_list missing = {0};
    LIST(struct survey) surveys = {0};
    LIST_EACH (function, functions) {
        span_list ignored = {0};
        bool was_inlined = ir_string_attribute(ir, function->value, INLINED);
        struct survey survey = {
            .unit = unit, .function = function, .missing = was_inlined ? &ignored : &missing};
        survey_function(&survey);
        if (!was_inlined) LIST_PUSH(ir->arena, surveys, survey);
    }
    bool has_marked = false;
    LIST_EACH (survey, surveys) {
        LLVMValueRef function = survey->function->value;
        if (!(survey->is_incomplete || is_needed(survey)) || !ptx_request_inlining(ir, function))
            continue;
        ir_set_string_attribute(ir, function, INLINED, "");
        has_marked = true;
    }
    return has_marked;
}

ptx_asm_function_list ptx_gather_asms(struct ptx_unit *unit) {
    for (;;) {
        ptx_asm_function_list functions = ptx_read_asms(unit->ir, unit->warp_size);
        if (!mark_sharers(unit, functions)) return functions;
        ir_run_passes(unit->ir, "always-inline");
    }
}
