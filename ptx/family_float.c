/* Floating-point arithmetic that rounds correctly. What LLVM's own operation computes is that
 * operation; other modes are codegen/library/float_arithmetic.c's. */
#include "ptx/float_build.h"
#include "support/portable.h"

enum operation { ADD, SUBTRACT, MULTIPLY, FMA, DIVIDE, RECIPROCAL, ROOT };

static const struct {
    const char *library;
    unsigned operands;
} operations[] = {
    [ADD] = {"add", 2},   [SUBTRACT] = {"add", 2}, [MULTIPLY] = {"mul", 2},   [FMA] = {"fma", 3},
    [ROOT] = {"sqrt", 1}, [DIVIDE] = {"div", 2},   [RECIPROCAL] = {"div", 2},
};

static bool is_single(const struct ptx_inst *inst) { return inst->type[0]->flag & (F32 | F32X2); }

static bool is_llvm_operation(struct ir *ir, const struct ptx_inst *inst) {
    unsigned mode = ptx_float_mode(ir, inst);
    if (inst->form->variant > FMA || mode & ROUNDING_MASK) return false;
    if (is_single(inst)) return !(mode & FLOAT_FTZ) == !(mode & FLOAT_KERNEL_FLUSHES);
    return inst->type[0]->kind != KIND_BFLOAT;
}

/* Only a statement that names no rounding mode may be fused with its neighbour. */
static LLVMValueRef llvm_operation(struct ir *ir, const struct ptx_inst *inst) {
    const LLVMValueRef *src = inst->src;
    if (inst->form->variant == FMA)
        return ir_intrinsic(ir, "llvm.fma", LLVMTypeOf(src[0]), IR_VALUES(src[0], src[1], src[2]));
    LLVMValueRef result = (inst->form->variant == MULTIPLY ? ir_fmul : ir_fadd)(ir, src[0], src[1]);
    if (!ptx_has(inst, ".rn") && !ir_module_flag(ir->module, PORTABLE_FLAG_NO_FMA) &&
        LLVMIsAInstruction(result))
        LLVMSetFastMathFlags(result, LLVMFastMathAllowContract);
    return result;
}

static LLVMValueRef library_operation(struct ir *ir, const struct ptx_inst *inst) {
    struct ptx_inst wide = *inst;
    enum operation operation = inst->form->variant;
    unsigned mode = ptx_float_mode(ir, inst), count = operations[operation].operands;
    bool is_bf16 = inst->type[0]->kind == KIND_BFLOAT;
    /* NVIDIA accepts rounding modes on bf16x2 and .ftz on f64, and ignores them. */
    if (is_bf16) mode &= ~ROUNDING_MASK;
    for (unsigned i = 0; is_bf16 && i < count; i++) wide.src[i] = ptx_bf16_to_f32(ir, inst->src[i]);
    if (is_bf16 && operation == FMA)
        return ir_bitcast(ir, ptx_call_with_mode(ir, "fma_bf16", ir->i16, wide.src, count, mode),
                          ir->bf16);

    LLVMTypeRef type = LLVMTypeOf(wide.src[0]);
    const char *name =
        arena_format(ir->arena, "%s_f%u", operations[operation].library, ir_type_bits(type));
    LLVMValueRef result = ptx_call_with_mode(ir, name, type, wide.src, count, mode);
    /* A float has more than twice the digits of a bf16, so rounding twice does no harm. */
    return is_bf16 ? ptx_f32_to_bf16(ir, result, mode) : result;
}

/* As flush_result_f32 in the library: twice a result shows whether it was tiny before it rounded up
 * to the least normal half. */
static LLVMValueRef flushing_f16_operation(struct ir *ir, struct ptx_inst inst) {
    for (LLVMValueRef *src = inst.src; *src; src++) *src = ptx_replace_subnormal(ir, *src, 0);
    LLVMValueRef result = ptx_replace_subnormal(ir, llvm_operation(ir, &inst), 0);
    if (inst.form->variant <= SUBTRACT) return result;
    for (unsigned i = 0; i < 3 && inst.src[i]; i += 2)
        inst.src[i] = ir_fadd(ir, inst.src[i], inst.src[i]);
    LLVMValueRef twice = ir_unary_intrinsic(ir, "llvm.fabs", llvm_operation(ir, &inst));
    LLVMValueRef zero = ir_binary_intrinsic(ir, "llvm.copysign", ir_real_like(result, 0), result);
    return ir_select(
        ir, LLVMBuildFCmp(ir->builder, LLVMRealOLT, twice, ir_real_like(twice, 0x1p-13), ""), zero,
        result);
}

static LLVMValueRef lower_arithmetic(struct ir *ir, const struct ptx_inst *inst) {
    struct ptx_inst plain = *inst;
    LLVMValueRef *src = plain.src;
    if (inst->form->variant == SUBTRACT) src[1] = LLVMBuildFNeg(ir->builder, src[1], "");
    if (inst->form->variant == RECIPROCAL) src[1] = src[0], src[0] = ir_real_like(src[1], 1);
    bool flushes_f16 = inst->type[0]->flag & (F16 | F16X2) && ptx_has(inst, ".ftz");
    LLVMValueRef result = flushes_f16 ? flushing_f16_operation(ir, plain)
                          : is_llvm_operation(ir, inst)
                              ? llvm_operation(ir, &plain)
                              : ptx_lower_elements(ir, &plain, library_operation);
    return ptx_apply_clamp(ir, inst, result);
}

/* The manual gives bf16 no directed rounding. ptxas takes it, and then computes in f16. */
static LLVMValueRef lower_directed_bf16(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef halves[3];
    for (unsigned i = 0; i < ARRAY_COUNT(halves); i++)
        halves[i] = ir_bitcast(ir, inst->src[i], ir->f16);
    LLVMValueRef sum = ir_intrinsic(ir, "llvm.fma", ir->f16, halves, ARRAY_COUNT(halves));
    /* Not every NaN of f16 is one of bf16. */
    LLVMValueRef is_nan = LLVMBuildFCmp(ir->builder, LLVMRealUNO, sum, sum, "");
    LLVMValueRef bits = ir_bits(ir, sum);
    return ir_select(ir, is_nan, ir_int_like(bits, 0x7fff), bits);
}

#define MAY_ROUND "{" PTX_ROUNDINGS "}"
#define ROUNDS "(" PTX_ROUNDINGS ")"
#define DOES(operation) .lower = lower_arithmetic, .variant = (operation)

// clang-format off
#define BASIC(name, operation) \
    {name MAY_ROUND "{.ftz}{.sat}.T d, a, b", F32, DOES(operation)}, \
    {name MAY_ROUND ".T d, a, b", F64, DOES(operation)}, \
    {name "{.rn}{.ftz}{.sat}.T d, a, b", F16 | F16X2, DOES(operation)}, \
    {name "{.rn}.T d, a, b", BF16 | BF16X2, DOES(operation), .min_sm = 90}, \
    {name MAY_ROUND "{.ftz}.T d, a, b", F32X2, DOES(operation), .min_sm = 100}
#define FUSED(name) \
    {name ROUNDS "{.ftz}{.sat}.T d, a, b, c", F32, DOES(FMA)}, \
    {name ROUNDS ".T d, a, b, c", F64, DOES(FMA)}
// clang-format on

static const struct ptx_form forms[] = {
    BASIC("add", ADD),
    BASIC("sub", SUBTRACT),
    BASIC("mul", MULTIPLY),
    FUSED("fma"),
    FUSED("mad"),
    {"fma.rn{.ftz}{.sat|.relu}.T d, a, b, c", F16 | F16X2, DOES(FMA)},
    {"fma.rn{.relu}.T d, a, b, c", BF16, DOES(FMA)},
    {"fma(.rz|.rm|.rp){.relu}.T d, a, b, c", BF16, .lower = lower_directed_bf16},
    {"fma" ROUNDS "{.relu}.T d, a, b, c", BF16X2, DOES(FMA)},
    {"fma" ROUNDS "{.ftz}.T d, a, b, c", F32X2, DOES(FMA), .min_sm = 100},
    {"fma.rn.oob", .refusal = "it needs Hopper's tensor memory accelerator"},
    {"div" ROUNDS "{.ftz}.T d, a, b", F32, DOES(DIVIDE)},
    {"div" ROUNDS ".T d, a, b", F64, DOES(DIVIDE)},
    {"rcp" ROUNDS "{.ftz}.T d, a", F32 | F64, DOES(RECIPROCAL)},
    {"sqrt" ROUNDS "{.ftz}.T d, a", F32, DOES(ROOT)},
    {"sqrt" ROUNDS ".T d, a", F64, DOES(ROOT)},
};
PTX_FAMILY(float, "Floating-point arithmetic", forms);
