/* Where two floats fit one instruction, LLVM's vectoriser pairs products before the back end can
 * fuse them with their sums, and so turns chains of multiply-adds into longer code. It is held back
 * until they are fused. */
#include "codegen/passes.h"
#include "support/ir_build.h"

/* Tells the functions that wait from those that matrix/scalars.c keeps scalar for good. */
#define POSTPONED "carmine-packing"

void codegen_postpone_packing(struct ir *ir) {
    if (!(ir->gpu->features & GPU_PACKED_FLOAT)) return;
    IR_EACH_FUNCTION (function, ir->module) {
        if (LLVMIsDeclaration(function) || ir_has_function_attribute(function, NO_VECTORS))
            continue;
        ir_add_function_attribute(ir, function, NO_VECTORS);
        ir_set_string_attribute(ir, function, POSTPONED, "");
    }
}

static bool may_fuse(LLVMValueRef value, LLVMOpcode opcode) {
    enum { CONTRACT = LLVMFastMathAllowContract };
    return LLVMIsAInstruction(value) && LLVMGetInstructionOpcode(value) == opcode &&
           LLVMGetFastMathFlags(value) & CONTRACT;
}

static bool is_own_product(LLVMValueRef value) {
    return may_fuse(value, LLVMFMul) && !LLVMGetNextUse(LLVMGetFirstUse(value));
}

/* Of two products the first is fused, as the back end does on other GPUs. */
static LLVMValueRef fuse(struct ir *ir, LLVMValueRef inst) {
    bool subtracts = may_fuse(inst, LLVMFSub);
    if (LLVMTypeOf(inst) != ir->f32 || (!subtracts && !may_fuse(inst, LLVMFAdd))) return NULL;
    unsigned side = !is_own_product(LLVMGetOperand(inst, 0));
    LLVMValueRef product = LLVMGetOperand(inst, side);
    if (!is_own_product(product) ||
        LLVMGetInstructionParent(product) != LLVMGetInstructionParent(inst))
        return NULL;
    LLVMValueRef terms[] = {LLVMGetOperand(product, 0), LLVMGetOperand(product, 1),
                            LLVMGetOperand(inst, !side)};
    LLVMValueRef *negative = &terms[side ? 0 : 2];
    if (subtracts) *negative = LLVMBuildFNeg(ir->builder, *negative, "");
    return ir_intrinsic(ir, "llvm.fma", ir->f32, terms, ARRAY_COUNT(terms));
}

void codegen_pack(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module) {
        if (!ir_string_attribute(ir, function, POSTPONED)) continue;
        ir_remove_function_attribute(function, NO_VECTORS);
        ir_rewrite_function(ir, function, fuse);
        ir_run_function_passes(ir, function,
                               "dce,slp-vectorizer,vector-combine,instcombine<no-verify-fixpoint>");
    }
}
