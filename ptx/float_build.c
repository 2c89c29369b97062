#include "ptx/float_build.h"

#include "support/portable.h"

#include <string.h>

unsigned ptx_float_mode(struct ir *ir, const struct ptx_inst *inst) {
    int rounding = ptx_choice(inst, PTX_ROUNDINGS "|.rna");
    return (rounding < 0 ? ROUND_NEAREST : rounding) | (ptx_has(inst, ".ftz") ? FLOAT_FTZ : 0) |
           (ptx_has(inst, ".satfinite") ? FLOAT_SATURATE_FINITE : 0) |
           (ir_module_flag(ir->module, PORTABLE_FLAG_FLUSH_DENORMALS) ? FLOAT_KERNEL_FLUSHES : 0);
}

bool ptx_hardware_loses_subnormals(unsigned mode) {
    return (mode & (FLOAT_FTZ | FLOAT_KERNEL_FLUSHES)) == FLOAT_KERNEL_FLUSHES;
}

static bool is_vector(LLVMValueRef x) {
    return LLVMGetTypeKind(LLVMTypeOf(x)) == LLVMVectorTypeKind;
}

static LLVMTypeRef element_type(LLVMValueRef x) {
    return is_vector(x) ? LLVMGetElementType(LLVMTypeOf(x)) : LLVMTypeOf(x);
}

LLVMValueRef ptx_lower_elements(struct ir *ir, const struct ptx_inst *inst, ptx_lowering *lower) {
    if (!is_vector(inst->src[0])) return lower(ir, inst);
    LLVMValueRef results[2];
    for (unsigned i = 0; i < ARRAY_COUNT(results); i++) {
        struct ptx_inst element = *inst;
        for (LLVMValueRef *source = element.src; *source; source++)
            if (is_vector(*source)) *source = ir_element(ir, *source, i);
        results[i] = lower(ir, &element);
    }
    return ir_vector(ir, results, ARRAY_COUNT(results));
}

LLVMValueRef ptx_call_with_mode(struct ir *ir, const char *name, LLVMTypeRef result,
                                LLVMValueRef *values, size_t count, unsigned mode) {
    LLVMValueRef arguments[PTX_MAX_OPERANDS + 1];
    memcpy(arguments, values, count * sizeof(LLVMValueRef));
    arguments[count] = ir_u32(ir, mode);
    return ir_call(ir, arena_format(ir->arena, "__carmine_%s", name), result, arguments, count + 1);
}

LLVMValueRef ptx_is_class(struct ir *ir, LLVMValueRef x, unsigned classes) {
    return ir_intrinsic(ir, "llvm.is.fpclass", LLVMTypeOf(x), IR_VALUES(x, ir_u32(ir, classes)));
}

LLVMValueRef ptx_is_nan(struct ir *ir, LLVMValueRef x) {
    return LLVMBuildFCmp(ir->builder, LLVMRealUNO, x, x, "");
}

LLVMValueRef ptx_element_bits(struct ir *ir, LLVMValueRef x) {
    LLVMTypeRef bits = ir_int_type(ir, ir_type_bits(element_type(x)));
    if (is_vector(x)) bits = LLVMVectorType(bits, LLVMGetVectorSize(LLVMTypeOf(x)));
    return ir_bitcast(ir, x, bits);
}

LLVMValueRef ptx_nan_like(struct ir *ir, LLVMValueRef x) {
    LLVMValueRef like = ptx_element_bits(ir, LLVMConstNull(LLVMTypeOf(x)));
    int64_t bits = INT64_MAX >> (64 - ir_type_bits(element_type(x)));
    return ir_bitcast(ir, ir_int_like(like, bits), LLVMTypeOf(x));
}

LLVMValueRef ptx_bf16_to_f32(struct ir *ir, LLVMValueRef x) {
    LLVMValueRef bits = ir_resize(ir, ir_bits(ir, x), ir->i32);
    return ir_bitcast(ir, ir_shl(ir, bits, ir_u32(ir, 16)), ir->f32);
}

LLVMValueRef ptx_f32_to_bf16(struct ir *ir, LLVMValueRef x, unsigned mode) {
    return ir_bitcast(ir, ptx_call_with_mode(ir, "f32_to_bf16", ir->i16, &x, 1, mode), ir->bf16);
}

LLVMValueRef ptx_replace_subnormal(struct ir *ir, LLVMValueRef x, double size) {
    LLVMValueRef replacement = ir_binary_intrinsic(ir, "llvm.copysign", ir_real_like(x, size), x);
    return ir_select(ir, ptx_is_class(ir, x, CLASS_SUBNORMAL), replacement, x);
}

LLVMValueRef ptx_apply_ftz(struct ir *ir, LLVMValueRef x, unsigned mode) {
    bool automatic = mode & FLOAT_KERNEL_FLUSHES && element_type(x) == ir->f32;
    return mode & FLOAT_FTZ && !automatic ? ptx_replace_subnormal(ir, x, 0) : x;
}

/* To [+0, 1], with NaN going to 0. The back end makes this the clamp bit of an instruction. */
static LLVMValueRef saturate(struct ir *ir, LLVMValueRef x, unsigned mode) {
    LLVMValueRef positive = ir_binary_intrinsic(ir, "llvm.maximumnum", x, ir_real_like(x, 0));
    LLVMValueRef clamped = ir_binary_intrinsic(ir, "llvm.minimumnum", positive, ir_real_like(x, 1));
    if (element_type(x) != ir->f32 || !ptx_hardware_loses_subnormals(mode)) return clamped;
    return ir_select(ir, ptx_is_class(ir, x, CLASS_SUBNORMAL & CLASS_POSITIVE), x, clamped);
}

static LLVMValueRef rectify(struct ir *ir, LLVMValueRef x) {
    LLVMValueRef bits = ptx_element_bits(ir, x);
    bits = ir_binary_intrinsic(ir, "llvm.smax", bits, ir_int_like(bits, 0));
    LLVMValueRef positive = ir_bitcast(ir, bits, LLVMTypeOf(x));
    LLVMValueRef nan = ptx_nan_like(ir, x);
    return ir_select(ir, ptx_is_nan(ir, x), nan, positive);
}

LLVMValueRef ptx_apply_clamp(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef x) {
    if (ptx_has(inst, ".sat")) return saturate(ir, x, ptx_float_mode(ir, inst));
    return ptx_has(inst, ".relu") ? rectify(ir, x) : x;
}

LLVMValueRef ptx_comparable(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef x) {
    unsigned mode = ptx_float_mode(ir, inst);
    if (LLVMTypeOf(x) == ir->bf16) x = ptx_bf16_to_f32(ir, x);
    if (LLVMTypeOf(x) == ir->f32 && ptx_hardware_loses_subnormals(mode))
        return ptx_call_with_mode(ir, "f32_to_f64", ir->f64, &x, 1, mode);
    return ptx_apply_ftz(ir, x, mode);
}

LLVMValueRef ptx_saturating_cast(struct ir *ir, LLVMValueRef x, unsigned bits, bool is_signed) {
    if (ir_bit_width(x) < 32) x = LLVMBuildFPExt(ir->builder, x, ir->f32, "");
    const char *name = arena_format(ir->arena, "llvm.fpto%ci.sat.i%u.f%u", is_signed ? 's' : 'u',
                                    bits, ir_bit_width(x));
    return ir_call(ir, name, ir_int_type(ir, bits), &x, 1);
}

LLVMValueRef ptx_with_nan_as_integer(struct ir *ir, LLVMValueRef x, LLVMValueRef integer) {
    unsigned bits = ir_bit_width(integer);
    if (bits < 64 && ir_bit_width(x) < 64) return integer;
    LLVMValueRef top_bit = LLVMConstInt(LLVMTypeOf(integer), (uint64_t)1 << (bits - 1), false);
    return ir_select(ir, ptx_is_nan(ir, x), top_bit, integer);
}
