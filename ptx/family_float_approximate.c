/* The approximate instructions: within NVIDIA's error bounds, and equal on special values. */
#include "ptx/float_build.h"

enum function { RECIPROCAL, ROOT, RECIPROCAL_ROOT, LOG2, EXP2, DIVIDE, DIVIDE_FULL };

static LLVMValueRef lower_single(struct ir *ir, const struct ptx_inst *inst) {
    static const char *const names[] = {
        [RECIPROCAL] = "rcp_approx", [ROOT] = "sqrt_approx", [RECIPROCAL_ROOT] = "rsqrt_approx",
        [LOG2] = "lg2_approx",       [EXP2] = "ex2_approx",  [DIVIDE] = "div_approx",
        [DIVIDE_FULL] = "div_full"};
    LLVMValueRef operands[] = {inst->src[0], inst->src[1]};
    return ptx_call_with_mode(ir, names[inst->form->variant], ir->f32, operands,
                              operands[1] ? 2 : 1, ptx_float_mode(ir, inst));
}

/* The back end makes each a multiplication and one instruction. */
static LLVMValueRef lower_sin(struct ir *ir, const struct ptx_inst *inst) {
    return ir_unary_intrinsic(ir, "llvm.sin", inst->src[0]);
}

static LLVMValueRef lower_cos(struct ir *ir, const struct ptx_inst *inst) {
    return ir_unary_intrinsic(ir, "llvm.cos", inst->src[0]);
}

static LLVMValueRef lower_exp2_f16(struct ir *ir, const struct ptx_inst *inst) {
    return ir_unary_intrinsic(ir, "llvm.exp2", inst->src[0]);
}

static LLVMValueRef exp2_bf16(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef wide = ptx_bf16_to_f32(ir, inst->src[0]);
    return ptx_f32_to_bf16(ir, ir_unary_intrinsic(ir, "llvm.amdgcn.exp2", wide), ROUND_NEAREST);
}

static LLVMValueRef lower_exp2_bf16(struct ir *ir, const struct ptx_inst *inst) {
    return ptx_lower_elements(ir, inst, exp2_bf16);
}

static LLVMValueRef narrow_tanh(struct ir *ir, const struct ptx_inst *inst) {
    bool is_bf16 = inst->type[0]->kind == KIND_BFLOAT;
    LLVMValueRef x = is_bf16 ? ptx_bf16_to_f32(ir, inst->src[0])
                             : LLVMBuildFPExt(ir->builder, inst->src[0], ir->f32, "");
    x = ir_call(ir, "__carmine_tanh_approx", ir->f32, &x, 1);
    return is_bf16 ? ptx_f32_to_bf16(ir, x, ROUND_NEAREST)
                   : LLVMBuildFPTrunc(ir->builder, x, ir->f16, "");
}

static LLVMValueRef lower_narrow_tanh(struct ir *ir, const struct ptx_inst *inst) {
    return ptx_lower_elements(ir, inst, narrow_tanh);
}

#define SINGLE(function) F32, .lower = lower_single, .variant = (function)

static const struct ptx_form forms[] = {
    {"div.approx{.ftz}.T d, a, b", SINGLE(DIVIDE)},
    {"div.full{.ftz}.T d, a, b", SINGLE(DIVIDE_FULL)},
    {"rcp.approx{.ftz}.T d, a", SINGLE(RECIPROCAL)},
    {"rcp.approx.ftz.T d, a", F64, .library = "rcp_approx_ftz_f64"},
    {"sqrt.approx{.ftz}.T d, a", SINGLE(ROOT)},
    {"rsqrt.approx{.ftz}.T d, a", SINGLE(RECIPROCAL_ROOT)},
    {"rsqrt.approx.T d, a", F64, .library = "rsqrt_approx_f64"},
    {"rsqrt.approx.ftz.T d, a", F64, .library = "rsqrt_approx_ftz_f64"},
    {"sin.approx{.ftz}.T d, a", F32, .lower = lower_sin},
    {"cos.approx{.ftz}.T d, a", F32, .lower = lower_cos},
    {"lg2.approx{.ftz}.T d, a", SINGLE(LOG2)},
    {"ex2.approx{.ftz}.T d, a", SINGLE(EXP2)},
    {"ex2.approx.T d, a", F16 | F16X2, .lower = lower_exp2_f16},
    {"ex2.approx.ftz.T d, a", BF16 | BF16X2, .lower = lower_exp2_bf16, .min_sm = 90},
    {"tanh.approx.T d, a", F32, .library = "tanh_approx"},
    {"tanh.approx.T d, a", F16 | F16X2, .lower = lower_narrow_tanh},
    {"tanh.approx.T d, a", BF16 | BF16X2, .lower = lower_narrow_tanh, .min_sm = 90},
};
PTX_FAMILY(float_approximate, "Approximate functions", forms);
