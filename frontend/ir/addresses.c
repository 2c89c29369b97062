/* Turns a variable's constant address into one that is computed where it is used. */
#include "frontend/ir/unit.h"
#include "support/demangle.h"

static bool holds(LLVMValueRef value, LLVMValueRef global) {
    for (int i = 0; LLVMIsAConstantExpr(value) && i < LLVMGetNumOperands(value); i++)
        if (holds(LLVMGetOperand(value, i), global)) return true;
    return value == global;
}

/* Returns false if the address is part of something other than an instruction's operand. */
static bool collect_instructions(struct ir *ir, LLVMValueRef constant, bool in_aggregate,
                                 value_list *instructions) {
    bool all = true;
    IR_EACH_USE (use, constant) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAGlobalValue(user) || (LLVMIsAInstruction(user) && in_aggregate))
            all = false;
        else if (LLVMIsAInstruction(user))
            LIST_PUSH(ir->arena, *instructions, user);
        else
            all &= collect_instructions(ir, user, in_aggregate || !LLVMIsAConstantExpr(user),
                                        instructions);
    }
    return all;
}

static LLVMValueRef rebuild(struct ir *ir, LLVMValueRef value, LLVMValueRef global,
                            address_builder *build) {
    if (value == global) return build(ir, global);
    if (!holds(value, global)) return value;
    int count = LLVMGetNumOperands(value);
    LLVMValueRef *operands = arena_alloc(ir->arena, count * sizeof(LLVMValueRef));
    for (int i = 0; i < count; i++)
        operands[i] = rebuild(ir, LLVMGetOperand(value, i), global, build);
    LLVMOpcode opcode = LLVMGetConstOpcode(value);
    if (opcode == LLVMGetElementPtr)
        return LLVMBuildGEP2(ir->builder, LLVMGetGEPSourceElementType(value), operands[0],
                             operands + 1, count - 1, "");
    if (count == 2) return LLVMBuildBinOp(ir->builder, opcode, operands[0], operands[1], "");
    if (LLVMTypeOf(operands[0]) == LLVMTypeOf(value)) return operands[0];
    return LLVMBuildCast(ir->builder, opcode, operands[0], LLVMTypeOf(value), "");
}

/* A phi that lists one block twice must have one value for it. */
static LLVMValueRef earlier_incoming(LLVMValueRef phi, int index) {
    for (int i = 0; i < index; i++)
        if (LLVMGetIncomingBlock(phi, i) == LLVMGetIncomingBlock(phi, index))
            return LLVMGetIncomingValue(phi, i);
    return NULL;
}

bool addresses_replace(struct unit *unit, LLVMValueRef global, address_builder *build) {
    struct ir *ir = &unit->ir;
    value_list instructions = {0};
    if (!collect_instructions(ir, global, false, &instructions))
        return diag_error(
            ir->diag, (struct location){.file = unit->job->input},
            "the address of '%s' is not a constant, so it cannot initialize a variable",
            demangle(ir->arena, ir_name(global)));
    LIST_EACH (inst, instructions) {
        for (int i = 0; i < LLVMGetNumOperands(*inst); i++) {
            LLVMValueRef operand = LLVMGetOperand(*inst, i), phi = LLVMIsAPHINode(*inst);
            if (!holds(operand, global)) continue;
            ir_position_before(ir, phi ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i))
                                       : *inst);
            LLVMValueRef known = phi ? earlier_incoming(phi, i) : NULL;
            LLVMSetOperand(*inst, i, known ? known : rebuild(ir, operand, global, build));
        }
    }
    return true;
}
