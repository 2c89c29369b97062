/* Conversions from floating point: C++'s casts before the optimiser, and after it two that LLVM's
 * back end selects badly. */
#include "codegen/passes.h"
#include "ptx/float_build.h"

/* C++ leaves a cast out of range undefined, but nvcc makes it a cvt to 32 or 64 bits, which
 * saturates, and programs rely on that. */
static LLVMValueRef saturate_cast(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsAFPToSIInst(inst) && !LLVMIsAFPToUIInst(inst)) return NULL;
    LLVMValueRef x = LLVMGetOperand(inst, 0);
    LLVMTypeRef from = LLVMTypeOf(x);
    if (from != ir->f16 && from != ir->bf16 && from != ir->f32 && from != ir->f64) return NULL;
    if (ir_bit_width(inst) > 64) return NULL;
    LLVMValueRef integer =
        ptx_saturating_cast(ir, x, ir_bit_width(inst) > 32 ? 64 : 32, LLVMIsAFPToSIInst(inst));
    return ir_resize(ir, ptx_with_nan_as_integer(ir, x, integer), LLVMTypeOf(inst));
}

void codegen_saturate_casts(struct ir *ir) { ir_rewrite(ir, saturate_cast); }

static bool calls_for_words(struct ir *ir, LLVMValueRef inst, const char *prefix) {
    return ir_is_call_to_any(inst, prefix) && LLVMTypeOf(inst) == ir->i32;
}

/* Whether instruction selection could work out a cast of `x`, and would take it to be in range. */
static bool is_transparent(LLVMValueRef x) {
    while (LLVMIsAFPExtInst(x) || LLVMIsAFPTruncInst(x) || LLVMIsAFreezeInst(x))
        x = LLVMGetOperand(x, 0);
    return LLVMIsConstant(x) || LLVMIsASIToFPInst(x) || LLVMIsAUIToFPInst(x);
}

/* v_cvt_i32_f32 and its kin saturate and turn NaN into 0, yet LLVM adds six instructions for that.
 * The plain cast selects the bare one, and the freeze keeps its users from assuming a range. */
static LLVMValueRef select_saturating(struct ir *ir, LLVMValueRef inst) {
    bool is_signed = calls_for_words(ir, inst, "llvm.fptosi.sat.");
    if (!is_signed && !calls_for_words(ir, inst, "llvm.fptoui.sat.")) return NULL;
    LLVMValueRef x = LLVMGetOperand(inst, 0);
    if ((LLVMTypeOf(x) != ir->f32 && LLVMTypeOf(x) != ir->f64) || is_transparent(x)) return NULL;
    x = LLVMBuildCast(ir->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, x, ir->i32, "");
    return LLVMBuildFreeze(ir->builder, x, "");
}

/* Whether instruction selection could find a product behind moves, choices and changes of sign. */
static bool leads_to_product(LLVMValueRef x, unsigned depth) {
    enum { MAX_DEPTH = 6 };
    if (!LLVMIsAInstruction(x)) return false;
    if (depth == MAX_DEPTH || LLVMGetInstructionOpcode(x) == LLVMFMul) return true;
    bool is_move = LLVMIsAExtractElementInst(x) || LLVMIsAInsertElementInst(x) ||
                   LLVMIsAShuffleVectorInst(x) || LLVMIsABitCastInst(x) || LLVMIsAFreezeInst(x) ||
                   LLVMIsASelectInst(x) || LLVMIsAUnaryOperator(x) ||
                   ir_is_call_to_any(x, "llvm.fabs.");
    for (int i = 0; is_move && i < LLVMGetNumOperands(x); i++)
        if (leads_to_product(LLVMGetOperand(x, i), depth + 1)) return true;
    return false;
}

/* LLVM 22 makes a product that becomes a half into v_fma_mixlo_f16 with an addend of +0, which
 * loses the sign of a zero. The right addend is -0. A product further off is fenced. */
static void keep_sign_of_product(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsAFPTruncInst(inst)) return;
    LLVMValueRef x = LLVMGetOperand(inst, 0);
    if (LLVMTypeOf(x) == ir->f64 || !leads_to_product(x, 0)) return;
    if (LLVMGetInstructionOpcode(x) != LLVMFMul) {
        LLVMSetOperand(inst, 0, ir_intrinsic(ir, "llvm.arithmetic.fence", LLVMTypeOf(x), &x, 1));
        return;
    }
    LLVMValueRef terms[] = {LLVMGetOperand(x, 0), LLVMGetOperand(x, 1), ir_real_like(x, -0.0)};
    LLVMSetOperand(inst, 0, ir_intrinsic(ir, "llvm.fma", LLVMTypeOf(x), terms, ARRAY_COUNT(terms)));
}

static LLVMValueRef select_conversion(struct ir *ir, LLVMValueRef inst) {
    keep_sign_of_product(ir, inst);
    return select_saturating(ir, inst);
}

void codegen_select_conversions(struct ir *ir) { ir_rewrite(ir, select_conversion); }
