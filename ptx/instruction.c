#include "ptx/instruction.h"

#include "ptx/match.h"

static LLVMValueRef call_library(struct ir *ir, struct ptx_inst *inst) {
    const char *name = arena_format(ir->arena, "__carmine_%s", inst->form->library);
    for (const char *letter; (letter = strpbrk(name, "TU"));)
        name = arena_format(ir->arena, "%.*s%s%s", (int)(letter - name), name,
                            inst->type[*letter - 'T']->name, letter + 1);
    size_t count = 0;
    while (count < PTX_MAX_OPERANDS && inst->src[count]) count++;
    return ir_call(ir, name, inst->result_type, inst->src, count);
}

static void write_results(struct ptx_function *function, const struct ptx_match *match,
                          LLVMValueRef result) {
    size_t count = 0;
    while (count < match->count && match->patterns[count].is_result) count++;
    for (size_t i = 0; i < count; i++) {
        if (!match->operands[i]) continue;
        LLVMValueRef value = count > 1 ? ir_field(function->unit->ir, result, i) : result;
        ptx_operand_write(function, &match->patterns[i], match->operands[i], value);
    }
}

static void emit(struct ptx_function *function, struct ptx_match *match) {
    struct ir *ir = function->unit->ir;
    struct ptx_inst *inst = &match->inst;
    if (inst->form->refusal) {
        /* Valid PTX, so it causes no other error and must hide none. */
        const char *opcode = ptx_opcode_text(ir->arena, function->statement);
        const char *message =
            arena_format(ir->arena, "the PTX instruction '%s' is not supported: %s", opcode,
                         inst->form->refusal);
        ir_refuse(ir, ptx_render_error(ir, function->source,
                                       (struct ptx_error){function->statement->at, message}));
        return;
    }
    for (size_t i = 0, source = 0; i < match->count; source += !match->patterns[i++].is_result)
        if (!match->patterns[i].is_result && match->operands[i])
            inst->src[source] = ptx_operand_read(function, &match->patterns[i], match->operands[i]);
    write_results(function, match,
                  inst->form->lower ? inst->form->lower(ir, inst) : call_library(ir, inst));
}

void ptx_lower_instruction(struct ptx_function *function) {
    struct ir *ir = function->unit->ir;
    const struct ptx_operand *guard = function->statement->guard;
    struct ptx_match match;
    if (!ptx_match(function, &match)) return;
    if (!guard) {
        emit(function, &match);
        return;
    }
    struct ptx_operand_pattern predicate = {.type = ptx_type(PRED)};
    struct ptx_error error = ptx_operand_check(function, &predicate, guard);
    if (error.message) {
        ptx_fail(function->unit, error.at, "in the guard of the PTX instruction '%s': %s",
                 ptx_opcode_text(ir->arena, function->statement), error.message);
        return;
    }
    LLVMValueRef condition = ptx_operand_read(function, &predicate, guard);
    LLVMBasicBlockRef after = ir_new_block(ir), guarded = ir_new_block(ir);
    LLVMBuildCondBr(ir->builder, condition, guarded, after);
    LLVMPositionBuilderAtEnd(ir->builder, guarded);
    emit(function, &match);
    LLVMBuildBr(ir->builder, after);
    LLVMPositionBuilderAtEnd(ir->builder, after);
}
