/* Floating-point instructions that choose among their operands or change only a sign. */
#include "ptx/float_build.h"

/* Changing a sign is no arithmetic, so the hardware never flushes for it. */
static LLVMValueRef flushed_source(struct ir *ir, const struct ptx_inst *inst) {
    return ptx_has(inst, ".ftz") ? ptx_replace_subnormal(ir, inst->src[0], 0) : inst->src[0];
}

static LLVMValueRef lower_neg(struct ir *ir, const struct ptx_inst *inst) {
    return LLVMBuildFNeg(ir->builder, flushed_source(ir, inst), "");
}

static LLVMValueRef lower_abs(struct ir *ir, const struct ptx_inst *inst) {
    return ir_unary_intrinsic(ir, "llvm.fabs", flushed_source(ir, inst));
}

/* The sign comes first, unlike in C. */
static LLVMValueRef lower_copysign(struct ir *ir, const struct ptx_inst *inst) {
    return ir_binary_intrinsic(ir, "llvm.copysign", inst->src[1], inst->src[0]);
}

enum extreme { MINIMUM, MAXIMUM };

/* minimumnum or maximumnum by integer operations, which neither flush nor need a bf16 unit. */
static LLVMValueRef extreme_by_bits(struct ir *ir, enum extreme extreme, LLVMValueRef a,
                                    LLVMValueRef b) {
    LLVMValueRef a_bits = ptx_element_bits(ir, a), b_bits = ptx_element_bits(ir, b);
    LLVMValueRef both_negative = ir_slt(ir, ir_and(ir, a_bits, b_bits), ir_int_like(a_bits, 0));
    LLVMValueRef a_less = ir_xor(ir, ir_slt(ir, a_bits, b_bits), both_negative);
    LLVMValueRef chosen =
        ir_select(ir, a_less, extreme == MINIMUM ? a : b, extreme == MINIMUM ? b : a);
    chosen = ir_select(ir, ptx_is_nan(ir, a), b, chosen);
    return ir_select(ir, ptx_is_nan(ir, b), a, chosen);
}

static LLVMValueRef extreme_of(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef a,
                               LLVMValueRef b) {
    enum extreme extreme = inst->form->variant;
    bool by_bits =
        inst->type[0]->kind == KIND_BFLOAT ||
        (inst->type[0]->flag == F32 && ptx_hardware_loses_subnormals(ptx_float_mode(ir, inst)));
    LLVMValueRef result =
        by_bits ? extreme_by_bits(ir, extreme, a, b)
                : ir_binary_intrinsic(
                      ir, extreme == MINIMUM ? "llvm.minimumnum" : "llvm.maximumnum", a, b);
    if (!ptx_has(inst, ".NaN")) return result;
    LLVMValueRef nan = ptx_nan_like(ir, a);
    return ir_select(ir, LLVMBuildFCmp(ir->builder, LLVMRealUNO, a, b, ""), nan, result);
}

static LLVMValueRef lower_extreme(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef result = NULL;
    for (const LLVMValueRef *source = inst->src; *source; source++) {
        LLVMValueRef x = ptx_apply_ftz(ir, *source, ptx_float_mode(ir, inst));
        if (ptx_has(inst, ".abs")) x = ir_unary_intrinsic(ir, "llvm.fabs", x);
        result = result ? extreme_of(ir, inst, result, x) : x;
    }
    if (!ptx_has(inst, ".xorsign")) return result;
    LLVMValueRef a_bits = ir_bits(ir, inst->src[0]);
    LLVMValueRef sign =
        ir_bitcast(ir, ir_xor(ir, a_bits, ir_bits(ir, inst->src[1])), LLVMTypeOf(result));
    LLVMValueRef with_sign = ir_binary_intrinsic(ir, "llvm.copysign", result, sign);
    return ir_select(ir, ptx_is_nan(ir, result), result, with_sign);
}

#define CHOOSES(extreme) .lower = lower_extreme, .variant = (extreme)
// clang-format off
#define EXTREME(name, extreme) \
    {name "{.ftz}{.NaN}.T d, a, b", F16 | F16X2 | F32, CHOOSES(extreme)}, \
    {name "{.ftz}{.NaN}.xorsign.abs.T d, a, b", F16 | F16X2 | F32, CHOOSES(extreme)}, \
    {name "{.NaN}.T d, a, b", BF16 | BF16X2, CHOOSES(extreme)}, \
    {name "{.NaN}.xorsign.abs.T d, a, b", BF16 | BF16X2, CHOOSES(extreme)}, \
    {name ".T d, a, b", F64, CHOOSES(extreme)}, \
    {name "{.ftz}{.NaN}{.abs}.T d, a, b, c", F32, CHOOSES(extreme), .min_sm = 100}
// clang-format on

static const struct ptx_form forms[] = {
    {"neg{.ftz}.T d, a", F16 | F16X2 | F32, .lower = lower_neg},
    {"neg.T d, a", BF16 | BF16X2 | F64, .lower = lower_neg},
    {"abs{.ftz}.T d, a", F16 | F16X2 | F32, .lower = lower_abs},
    {"abs.T d, a", BF16 | BF16X2 | F64, .lower = lower_abs},
    {"copysign.T d, a, b", F32 | F64, .lower = lower_copysign},
    EXTREME("min", MINIMUM),
    EXTREME("max", MAXIMUM),
};
PTX_FAMILY(float_sign, "Floating-point signs and extremes", forms);
