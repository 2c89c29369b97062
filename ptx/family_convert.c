/* cvt. What LLVM's casts do not compute is codegen/library/float_convert.c's. */
#include "ptx/float_build.h"

#include <float.h>

#define WHOLE_ROUNDINGS ".rni|.rzi|.rmi|.rpi"

static LLVMValueRef float_cast(struct ir *ir, LLVMValueRef x, LLVMTypeRef type) {
    return LLVMBuildFPCast(ir->builder, x, type, "");
}

/* Clamps an integer to the range of `to`, and leaves its width alone. */
static LLVMValueRef clamp_integer(struct ir *ir, LLVMValueRef x, const struct ptx_type *from,
                                  const struct ptx_type *to) {
    unsigned value_bits = to->bits - ptx_is_signed(to);
    if (ptx_is_signed(from) && (!ptx_is_signed(to) || to->bits < from->bits)) {
        int64_t least = ptx_is_signed(to) ? -((int64_t)1 << value_bits) : 0;
        x = ir_binary_intrinsic(ir, "llvm.smax", x, ir_int_like(x, least));
    }
    if (value_bits >= from->bits - ptx_is_signed(from)) return x;
    return ir_binary_intrinsic(ir, ptx_is_signed(from) ? "llvm.smin" : "llvm.umin", x,
                               ir_int_like(x, (int64_t)(UINT64_MAX >> (64 - value_bits))));
}

static LLVMValueRef lower_integer_to_integer(struct ir *ir, const struct ptx_inst *inst) {
    const struct ptx_type *to = inst->type[0], *from = inst->type[1];
    LLVMValueRef x = inst->src[0];
    if (ptx_has(inst, ".sat")) x = clamp_integer(ir, x, from, to);
    return ir_extend(ir, x, ptx_llvm_type(ir, to), ptx_is_signed(from));
}

static const char *check_saturation_can_happen(const struct ptx_inst *inst) {
    const struct ptx_type *to = inst->type[0], *from = inst->type[1];
    bool fits = ptx_is_signed(to) >= ptx_is_signed(from) &&
                to->bits - ptx_is_signed(to) >= from->bits - ptx_is_signed(from);
    return fits && ptx_has(inst, ".sat") ? "'.sat' needs a source that can be out of range" : NULL;
}

/* a goes above b, and c's low bits above both. */
static LLVMValueRef lower_pack(struct ir *ir, const struct ptx_inst *inst) {
    const struct ptx_type *to = inst->type[0];
    LLVMValueRef packed = inst->src[2] ? inst->src[2] : ir_u32(ir, 0);
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef field = clamp_integer(ir, inst->src[i], inst->type[1], to);
        field = ir_and(ir, field, ir_u32(ir, (1U << to->bits) - 1));
        packed = ir_or(ir, ir_shl(ir, packed, ir_u32(ir, to->bits)), field);
    }
    return packed;
}

/* The source, with a bf16 as its float. .ftz concerns only f32, and not one that becomes a half. */
static LLVMValueRef float_source(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef x) {
    if (LLVMTypeOf(x) == ir->bf16) x = ptx_bf16_to_f32(ir, x);
    if (LLVMTypeOf(x) != ir->f32 || inst->type[0]->flag == F16 || !ptx_has(inst, ".ftz")) return x;
    /* A kernel that flushes does so only where there is arithmetic. */
    bool is_arithmetic = ptx_has(inst, ".sat") || inst->type[0]->flag == F64;
    return is_arithmetic ? ptx_apply_ftz(ir, x, ptx_float_mode(ir, inst))
                         : ptx_replace_subnormal(ir, x, 0);
}

/* The source rounded to a whole number. A subnormal matters only to floor and ceil. */
static LLVMValueRef whole_source(struct ir *ir, const struct ptx_inst *inst) {
    static const char *const intrinsics[] = {"llvm.roundeven", "llvm.trunc", "llvm.floor",
                                             "llvm.ceil"};
    int rounding = ptx_choice(inst, WHOLE_ROUNDINGS);
    LLVMValueRef x = inst->src[0];
    if (LLVMTypeOf(x) == ir->bf16) x = ptx_bf16_to_f32(ir, x);
    if (LLVMTypeOf(x) == ir->f32 && rounding >= ROUND_DOWN) {
        unsigned mode = ptx_float_mode(ir, inst);
        x = ptx_hardware_loses_subnormals(mode) ? ptx_replace_subnormal(ir, x, FLT_MIN)
                                                : ptx_apply_ftz(ir, x, mode);
    }
    if (rounding == ROUND_TOWARD_ZERO && !ptx_is_float(inst->type[0])) return x;
    return ir_unary_intrinsic(ir, intrinsics[rounding], x);
}

/* It always saturates. */
static LLVMValueRef lower_float_to_integer(struct ir *ir, const struct ptx_inst *inst) {
    const struct ptx_type *to = inst->type[0];
    const struct ptx_type *wide = to->bits == 64 ? to : ptx_type(ptx_is_signed(to) ? S32 : U32);
    LLVMValueRef x = whole_source(ir, inst);
    LLVMValueRef result = ptx_saturating_cast(ir, x, wide->bits, ptx_is_signed(to));
    result = ir_resize(ir, clamp_integer(ir, result, wide, to), ptx_llvm_type(ir, to));
    return ptx_with_nan_as_integer(ir, x, result);
}

static unsigned with_rounding(unsigned mode, enum float_mode rounding) {
    return (mode & ~ROUNDING_MASK) | rounding;
}

static LLVMValueRef f32_to_f16(struct ir *ir, LLVMValueRef x, unsigned mode) {
    if (mode & FLOAT_SATURATE_FINITE) {
        const double largest = 65504;
        x = ir_binary_intrinsic(ir, "llvm.minimum", x, ir_real_like(x, largest));
        x = ir_binary_intrinsic(ir, "llvm.maximum", x, ir_real_like(x, -largest));
    }
    if ((mode & ROUNDING_MASK) == ROUND_NEAREST) return float_cast(ir, x, ir->f16);
    if ((mode & ROUNDING_MASK) == ROUND_TOWARD_ZERO)
        return ir_element(ir, ir_intrinsic(ir, "llvm.amdgcn.cvt.pkrtz", NULL, IR_VALUES(x, x)), 0);
    return ir_bitcast(ir, ptx_call_with_mode(ir, "f32_to_f16", ir->i16, &x, 1, mode), ir->f16);
}

/* From a half, a float or a double to one element of `to`. */
static LLVMValueRef change_format(struct ir *ir, LLVMValueRef x, const struct ptx_type *to,
                                  unsigned mode) {
    if (LLVMTypeOf(x) == ptx_llvm_type(ir, to)) return x;
    if (LLVMTypeOf(x) == ir->f16) x = float_cast(ir, x, ir->f32), mode &= ~FLOAT_KERNEL_FLUSHES;
    if (LLVMTypeOf(x) == ir->f64)
        x = ptx_call_with_mode(ir, "f64_to_f32", ir->f32, &x, 1,
                               to->flag == F32 ? mode : with_rounding(mode, ROUND_TO_ODD));
    if (to->kind == KIND_BFLOAT) return ptx_f32_to_bf16(ir, x, mode);
    switch (to->flag) {
    case F64: return ptx_call_with_mode(ir, "f32_to_f64", ir->f64, &x, 1, mode);
    case F32: return x;
    default: return f32_to_f16(ir, x, mode);
    }
}

static LLVMValueRef lower_float_to_float(struct ir *ir, const struct ptx_inst *inst) {
    unsigned mode = ptx_float_mode(ir, inst);
    LLVMValueRef x = ptx_has(inst, WHOLE_ROUNDINGS) ? whole_source(ir, inst)
                                                    : float_source(ir, inst, inst->src[0]);
    x = change_format(ir, x, inst->type[0], mode);
    if (inst->src[1]) {
        LLVMValueRef low = change_format(ir, inst->src[1], inst->type[0], mode);
        x = ir_vector(ir, IR_VALUES(low, x));
    }
    return ptx_apply_clamp(ir, inst, x);
}

static LLVMValueRef lower_to_tf32(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef x = ptx_apply_clamp(ir, inst, inst->src[0]);
    return ptx_call_with_mode(ir, "f32_to_tf32", ir->i32, &x, 1, ptx_float_mode(ir, inst));
}

/* To a float or a double. */
static LLVMValueRef round_integer(struct ir *ir, LLVMValueRef x, const struct ptx_type *from,
                                  LLVMTypeRef type, unsigned mode) {
    bool exact = from->bits < ir_type_bits(type);
    if (exact || (mode & ROUNDING_MASK) == ROUND_NEAREST)
        return LLVMBuildCast(ir->builder, ptx_is_signed(from) ? LLVMSIToFP : LLVMUIToFP, x, type,
                             "");
    LLVMValueRef zero = ir_int_like(x, 0);
    LLVMValueRef negative = ptx_is_signed(from) ? ir_slt(ir, x, zero) : LLVMConstNull(ir->i1);
    LLVMValueRef size = ir_select(ir, negative, ir_sub(ir, zero, x), x);
    const char *name = arena_format(ir->arena, "u%u_to_f%u", from->bits, ir_type_bits(type));
    return ptx_call_with_mode(ir, name, type, IR_VALUES(size, negative), mode);
}

static LLVMValueRef lower_integer_to_float(struct ir *ir, const struct ptx_inst *inst) {
    const struct ptx_type *to = inst->type[0];
    unsigned mode = ptx_float_mode(ir, inst) & ROUNDING_MASK;
    /* A float holds every integer within a half's range, but not within a bf16's. */
    unsigned first = to->flag == BF16 ? ROUND_TO_ODD : to->flag == F16 ? ROUND_NEAREST : mode;
    LLVMValueRef x =
        round_integer(ir, inst->src[0], inst->type[1], to->flag == F64 ? ir->f64 : ir->f32, first);
    return ptx_apply_clamp(ir, inst, change_format(ir, x, to, mode));
}

/* The library's name for a pair's element, such as e4m3, between two words. */
static const char *minifloat_function(struct ir *ir, const char *before,
                                      const struct ptx_type *pair, const char *after) {
    int length = pair->flag == UE8M0X2 ? 5 : 4;
    return arena_format(ir->arena, "__carmine_%s%.*s%s", before, length, pair->name, after);
}

static LLVMValueRef encode_minifloat(struct ir *ir, const struct ptx_inst *inst) {
    const struct ptx_type *to = inst->type[0];
    LLVMValueRef x = float_cast(ir, float_source(ir, inst, inst->src[0]), ir->f32);
    LLVMValueRef arguments[] = {ptx_apply_clamp(ir, inst, x), ir_u32(ir, ptx_float_mode(ir, inst))};
    LLVMValueRef code = ir_call(ir, minifloat_function(ir, "f32_to_", to, ""), ir->i8, arguments,
                                to->flag == UE8M0X2 ? 2 : 1);
    return ir_resize(ir, code, ir_int_type(ir, to->bits / 2));
}

static LLVMValueRef lower_to_minifloats(struct ir *ir, const struct ptx_inst *inst) {
    struct ptx_inst pair = *inst;
    if (inst->src[1]) pair.src[0] = ir_vector(ir, IR_VALUES(inst->src[1], inst->src[0]));
    return ptx_lower_elements(ir, &pair, encode_minifloat);
}

static LLVMValueRef decode_minifloat(struct ir *ir, const struct ptx_inst *inst) {
    bool to_bf16 = inst->type[0]->kind == KIND_BFLOAT;
    const char *name = minifloat_function(ir, "", inst->type[1], to_bf16 ? "_to_bf16" : "_to_f16");
    LLVMValueRef code = ir_resize(ir, inst->src[0], ir->i8);
    return ir_bitcast(ir, ir_call(ir, name, ir->i16, &code, 1), to_bf16 ? ir->bf16 : ir->f16);
}

static LLVMValueRef lower_from_minifloats(struct ir *ir, const struct ptx_inst *inst) {
    return ptx_apply_clamp(ir, inst, ptx_lower_elements(ir, inst, decode_minifloat));
}

#define WIDE_INTEGERS (U16 | U32 | U64 | S16 | S32 | S64)
#define INTEGERS (U8 | S8 | WIDE_INTEGERS)
#define FP8 (E4M3X2 | E5M2X2)
#define BELOW_FP8 (E2M3X2 | E3M2X2 | E2M1X2)

#define ROUNDS "cvt(" PTX_ROUNDINGS ")"
#define MAY_ROUND "cvt{" PTX_ROUNDINGS "}"
#define TO_WHOLE "cvt(" WHOLE_ROUNDINGS ")"
#define MAY_BE_WHOLE "cvt{" WHOLE_ROUNDINGS "}"
#define ONE ".T.U d:T+, a:U+"
#define TWO ".T.U d, a:U, b:U"
#define FLOATS .lower = lower_float_to_float

static const struct ptx_form forms[] = {
    {"cvt{.sat}" ONE, INTEGERS, INTEGERS, .lower = lower_integer_to_integer,
     .check = check_saturation_can_happen},
    {"cvt.pack.sat.T.U d:u32, a:U, b:U", U16 | S16, S32, .lower = lower_pack},
    {"cvt.pack.sat.T.U.V d:u32, a:U, b:U, c:V", U2 | S2 | U4 | S4 | U8 | S8, S32, B32,
     .lower = lower_pack},

    {TO_WHOLE "{.ftz}{.sat}" ONE, INTEGERS, F32, .lower = lower_float_to_integer},
    {TO_WHOLE "{.sat}" ONE, INTEGERS, F16 | F64, .lower = lower_float_to_integer},
    {TO_WHOLE ONE, WIDE_INTEGERS, BF16, .lower = lower_float_to_integer, .min_sm = 90},
    {ROUNDS "{.ftz}{.sat}" ONE, F32, INTEGERS, .lower = lower_integer_to_float},
    {ROUNDS "{.sat}" ONE, F16 | F64, INTEGERS, .lower = lower_integer_to_float},
    {ROUNDS ONE, BF16, WIDE_INTEGERS, .lower = lower_integer_to_float, .min_sm = 90},

    {MAY_BE_WHOLE "{.sat}" ONE, F16, F16, FLOATS},
    {MAY_BE_WHOLE "{.ftz}{.sat}" ONE, F32, F32, FLOATS},
    {MAY_BE_WHOLE "{.sat}" ONE, F64, F64, FLOATS},
    {MAY_BE_WHOLE ONE, BF16, BF16, FLOATS, .min_sm = 90},

    {"cvt{.ftz}{.sat}" ONE, F32, F16, FLOATS},
    {"cvt{.sat}" ONE, F64, F16, FLOATS},
    {"cvt{.ftz}{.sat}" ONE, F64, F32, FLOATS},
    {MAY_ROUND ONE, F32, BF16, FLOATS},
    {MAY_ROUND ".ftz" ONE, F32, BF16, FLOATS, .min_sm = 90},
    {MAY_ROUND ONE, F16 | F64, BF16, FLOATS, .min_sm = 90},
    {MAY_ROUND ONE, BF16, F16, FLOATS, .min_sm = 90},

    {ROUNDS "{.ftz}{.sat}" ONE, F16, F32, FLOATS},
    {ROUNDS "{.ftz}" ONE, BF16, F32, FLOATS},
    {ROUNDS "{.sat}" ONE, F16, F64, FLOATS},
    {ROUNDS "{.ftz}{.sat}" ONE, F32, F64, FLOATS},
    {ROUNDS ONE, BF16, F64, FLOATS, .min_sm = 90},
    {"cvt(.rn|.rz){.relu}{.satfinite}" ONE, F16 | BF16, F32, FLOATS},
    {"cvt(.rn|.rz){.relu}{.satfinite}" TWO, F16X2 | BF16X2, F32, FLOATS},
    {"cvt.rna{.satfinite}.T.U d, a:U", TF32, F32, .lower = lower_to_tf32},
    {"cvt(.rn|.rz){.relu}.T.U d, a:U", TF32, F32, .lower = lower_to_tf32, .min_sm = 90},
    {"cvt(.rn|.rz){.relu}.satfinite.T.U d, a:U", TF32, F32, .lower = lower_to_tf32, .min_sm = 100},

    {"cvt.rn{.relu}.satfinite" TWO, FP8, F32, .lower = lower_to_minifloats, .min_sm = 89},
    {"cvt.rn{.relu}.satfinite.T.U d, a:U", FP8, F16X2, .lower = lower_to_minifloats, .min_sm = 89},
    {"cvt.rn{.relu}.T.U d, a:U", F16X2, FP8, .lower = lower_from_minifloats, .min_sm = 89},
    {"cvt.rn{.relu}.satfinite" TWO, BELOW_FP8, F32, .lower = lower_to_minifloats, .min_sm = 100},
    {"cvt.rn{.relu}.T.U d, a:U", F16X2, BELOW_FP8, .lower = lower_from_minifloats, .min_sm = 100},
    {"cvt(.rz|.rp){.satfinite}" TWO, UE8M0X2, F32, .lower = lower_to_minifloats, .min_sm = 100},
    {"cvt(.rz|.rp){.satfinite}.T.U d, a:U", UE8M0X2, BF16X2, .lower = lower_to_minifloats,
     .min_sm = 100},
    {"cvt.rn.T.U d, a:U", BF16X2, UE8M0X2, .lower = lower_from_minifloats, .min_sm = 100},
};
PTX_FAMILY(convert, "Conversions", forms);
