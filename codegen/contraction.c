/* Clang lets every operation contract, and LLVM reads that widely: 1 / sqrt(x) on doubles becomes
 * an approximation, and two roundings to narrower types one. nvcc only fuses a product with a sum.
 */
#include "codegen/passes.h"
#include "support/ir_build.h"

/* LLVM's C API can add a flag but not take one away, so the instruction is made anew. */
static LLVMValueRef without_contraction(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsAFPTruncInst(inst) && LLVMGetInstructionOpcode(inst) != LLVMFDiv) return NULL;
    LLVMFastMathFlags flags = LLVMGetFastMathFlags(inst);
    LLVMValueRef first = LLVMGetOperand(inst, 0);
    if (!(flags & LLVMFastMathAllowContract)) return NULL;
    LLVMValueRef plain = LLVMIsAFPTruncInst(inst)
                             ? LLVMBuildFPTrunc(ir->builder, first, LLVMTypeOf(inst), "")
                             : LLVMBuildFDiv(ir->builder, first, LLVMGetOperand(inst, 1), "");
    if (LLVMIsAInstruction(plain)) LLVMSetFastMathFlags(plain, flags & ~LLVMFastMathAllowContract);
    return plain;
}

void codegen_limit_contraction(struct ir *ir) { ir_rewrite(ir, without_contraction); }
