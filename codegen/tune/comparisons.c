/* Math functions test for subnormal, huge and infinite arguments. Those tests go where the argument
 * cannot be one, as in rsqrtf(x * x + y * y + 0.01f) or sinpif(threadIdx.x / 2048.0f). */
#include "codegen/passes.h"
#include "codegen/tune/range.h"
#include "support/ir_build.h"

#include <float.h>
#include <math.h>

/* `possible` and `asked` are sets of outcomes. */
static LLVMValueRef decide(struct ir *ir, unsigned possible, unsigned asked) {
    if (!(possible & asked)) return LLVMConstNull(ir->i1);
    return possible & ~asked ? NULL : LLVMConstAllOnes(ir->i1);
}

/* A predicate's number is the set of the outcomes for which it holds. */
static LLVMValueRef fold_comparison(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsAConstantFP(LLVMGetOperand(inst, 1))) return NULL;
    struct real_range a = range_of_real(LLVMGetOperand(inst, 0));
    struct real_range b = range_of_real(LLVMGetOperand(inst, 1));
    unsigned possible = (a.low <= b.high && b.low <= a.high ? LLVMRealOEQ : 0) |
                        (a.high > b.low ? LLVMRealOGT : 0) | (a.low < b.high ? LLVMRealOLT : 0) |
                        (a.may_be_nan || b.may_be_nan ? LLVMRealUNO : 0);
    return decide(ir, possible, LLVMGetFCmpPredicate(inst));
}

static LLVMValueRef fold_class_test(struct ir *ir, LLVMValueRef call) {
    enum { NANS = 3, LOWEST = 4, NEGATIVE = 8, TINY = 0xf0, POSITIVE = 0x100, HIGHEST = 0x200 };
    struct real_range a = range_of_real(LLVMGetOperand(call, 0));
    unsigned possible = (a.may_be_nan ? NANS : 0) | (a.low == -INFINITY ? LOWEST : 0) |
                        (a.low < 0 ? NEGATIVE : 0) |
                        (a.low < FLT_MIN && a.high > -FLT_MIN ? TINY : 0) |
                        (a.high > 0 ? POSITIVE : 0) | (a.high == INFINITY ? HIGHEST : 0);
    return decide(ir, possible, LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1)));
}

static LLVMValueRef fold(struct ir *ir, LLVMValueRef inst) {
    if (LLVMTypeOf(inst) != ir->i1) return NULL;
    if (LLVMIsAFCmpInst(inst)) return fold_comparison(ir, inst);
    return ir_is_call_to_any(inst, "llvm.is.fpclass.") ? fold_class_test(ir, inst) : NULL;
}

void codegen_fold_comparisons(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_rewrite_function(ir, function, fold))
            ir_run_function_passes(ir, function, "instsimplify,simplifycfg");
}
