/* `x & 8 ? ~0 : 0` is one signed bit-field extraction, where LLVM masks, compares and selects. */
#include "codegen/passes.h"
#include "support/ir_build.h"

#define EXTRACT "llvm.amdgcn.sbfe"

static bool is_inversion(LLVMValueRef value) {
    return LLVMIsABinaryOperator(value) && LLVMGetInstructionOpcode(value) == LLVMXor &&
           LLVMIsAConstantInt(LLVMGetOperand(value, 1)) && !LLVMIsNull(LLVMGetOperand(value, 1));
}

/* All ones where `masked` is not zero; NULL unless it is a word with a single bit kept. */
static LLVMValueRef spread_bit(struct ir *ir, LLVMValueRef masked) {
    if (LLVMTypeOf(masked) != ir->i32 || !LLVMIsABinaryOperator(masked) ||
        LLVMGetInstructionOpcode(masked) != LLVMAnd ||
        !LLVMIsAConstantInt(LLVMGetOperand(masked, 1)))
        return NULL;
    unsigned bit = LLVMConstIntGetZExtValue(LLVMGetOperand(masked, 1));
    if (__builtin_popcount(bit) != 1) return NULL;
    return ir_intrinsic(
        ir, EXTRACT, ir->i32,
        IR_VALUES(LLVMGetOperand(masked, 0), ir_u32(ir, __builtin_ctz(bit)), ir_u32(ir, 1)));
}

static LLVMValueRef select_extraction(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsASExtInst(inst) || LLVMTypeOf(inst) != ir->i32) return NULL;
    LLVMValueRef test = LLVMGetOperand(inst, 0);
    bool is_inverted = is_inversion(test);
    if (is_inverted) test = LLVMGetOperand(test, 0);
    if (!LLVMIsAICmpInst(test) || !LLVMIsNull(LLVMGetOperand(test, 1))) return NULL;
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
    if (predicate != LLVMIntEQ && predicate != LLVMIntNE) return NULL;
    ir_position_before(ir, test);
    LLVMValueRef mask = spread_bit(ir, LLVMGetOperand(test, 0));
    if (!mask) return NULL;
    /* The test's other users share the extraction. */
    LLVMSetOperand(test, 0, mask);
    ir_position_before(ir, inst);
    return is_inverted == (predicate == LLVMIntEQ) ? mask : ir_not(ir, mask);
}

void codegen_select_bit_masks(struct ir *ir) { ir_rewrite(ir, select_extraction); }
