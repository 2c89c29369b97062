/* Integer arithmetic. */
#include "ptx/carry.h"
#include "ptx/form.h"

#define SIGNED (S16 | S32 | S64)
#define INTEGERS (U16 | U32 | U64 | SIGNED)
#define PAIRS (U16X2 | S16X2)

enum { CARRY_IN = 1, SUBTRACT = 2, MULTIPLY = 4, FACTORS_OF_24_BITS = 8 };

static bool is_signed(const struct ptx_inst *inst) { return ptx_is_signed(inst->type[0]); }

static LLVMValueRef add(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef a,
                        LLVMValueRef b) {
    return ptx_has(inst, ".sat") ? ir_binary_intrinsic(ir, "llvm.sadd.sat", a, b)
                                 : ir_add(ir, a, b);
}

static LLVMValueRef lower_add(struct ir *ir, const struct ptx_inst *inst) {
    return add(ir, inst, inst->src[0], inst->src[1]);
}

static LLVMValueRef lower_sub(struct ir *ir, const struct ptx_inst *inst) {
    if (!ptx_has(inst, ".sat")) return ir_sub(ir, inst->src[0], inst->src[1]);
    return ir_binary_intrinsic(ir, "llvm.ssub.sat", inst->src[0], inst->src[1]);
}

static LLVMValueRef multiply(struct ir *ir, const struct ptx_inst *inst) {
    unsigned width = inst->type[0]->bits,
             bits = inst->form->variant & FACTORS_OF_24_BITS ? 24 : width;
    bool is_low = ptx_has(inst, ".lo");
    LLVMTypeRef product_type = ir_int_type(ir, is_low ? width : 2 * width);
    LLVMValueRef factors[2];
    for (int i = 0; i < 2; i++)
        factors[i] = ir_extend(ir, ir_resize(ir, inst->src[i], ir_int_type(ir, bits)), product_type,
                               is_signed(inst));
    LLVMValueRef product = ir_mul(ir, factors[0], factors[1]);
    if (!ptx_has(inst, ".hi")) return product;
    return ir_resize(ir, ir_lshr(ir, product, ir_int_like(product, 2 * bits - width)),
                     inst->result_type);
}

static LLVMValueRef lower_mad(struct ir *ir, const struct ptx_inst *inst) {
    return add(ir, inst, multiply(ir, inst), inst->src[2]);
}

static LLVMValueRef extreme(struct ir *ir, const struct ptx_inst *inst, bool is_max) {
    static const char *const names[2][2] = {{"llvm.umin", "llvm.umax"}, {"llvm.smin", "llvm.smax"}};
    return ir_binary_intrinsic(ir, names[is_signed(inst)][is_max], inst->src[0], inst->src[1]);
}

enum { MINIMUM, MAXIMUM };

static LLVMValueRef lower_extreme(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef result = extreme(ir, inst, inst->form->variant == MAXIMUM);
    return ptx_has(inst, ".relu")
               ? ir_binary_intrinsic(ir, "llvm.smax", result, ir_int_like(result, 0))
               : result;
}

static LLVMValueRef lower_sad(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef larger = extreme(ir, inst, true);
    return ir_add(ir, ir_sub(ir, larger, extreme(ir, inst, false)), inst->src[2]);
}

enum { QUOTIENT, REMAINDER };

/* LLVM leaves a zero divisor and an overflow undefined. NVIDIA gives all ones for the first, and
 * wraps the second. */
static LLVMValueRef lower_divide(struct ir *ir, const struct ptx_inst *inst) {
    static const LLVMOpcode opcodes[2][2] = {{LLVMUDiv, LLVMURem}, {LLVMSDiv, LLVMSRem}};
    LLVMValueRef a = inst->src[0], b = inst->src[1];
    LLVMValueRef by_zero = ir_eq(ir, b, ir_int_like(b, 0)), is_special = by_zero;
    if (is_signed(inst)) {
        LLVMValueRef is_least =
            ir_eq(ir, a, ir_int_like(a, INT64_MIN >> (64 - inst->type[0]->bits)));
        is_special = ir_or(ir, by_zero, ir_and(ir, is_least, ir_eq(ir, b, ir_int_like(b, -1))));
    }
    b = ir_select(ir, is_special, ir_int_like(b, 1), b);
    LLVMValueRef result =
        LLVMBuildBinOp(ir->builder, opcodes[is_signed(inst)][inst->form->variant], a, b, "");
    return ir_select(ir, by_zero, ir_int_like(b, -1), result);
}

static LLVMValueRef lower_abs(struct ir *ir, const struct ptx_inst *inst) {
    return ir_binary_intrinsic(ir, "llvm.abs", inst->src[0], LLVMConstNull(ir->i1));
}

static LLVMValueRef lower_neg(struct ir *ir, const struct ptx_inst *inst) {
    return LLVMBuildNeg(ir->builder, inst->src[0], "");
}

/* The flag is NVIDIA's adder's: a subtraction leaves it set when it did not borrow. A step of 32
 * bits is what AMD's carry instructions take. */
static LLVMValueRef carry_step(struct ir *ir, bool subtracts, LLVMValueRef a, LLVMValueRef b,
                               LLVMValueRef *carry) {
    const char *name = subtracts ? "llvm.usub.with.overflow" : "llvm.uadd.with.overflow";
    LLVMValueRef outcome = ir_binary_intrinsic(ir, name, a, b);
    LLVMValueRef sum = ir_field(ir, outcome, 0), overflow = ir_field(ir, outcome, 1);
    if (*carry) {
        outcome = ir_binary_intrinsic(ir, name, sum, ir_resize(ir, *carry, ir->i32));
        sum = ir_field(ir, outcome, 0);
        overflow = ir_or(ir, overflow, ir_field(ir, outcome, 1));
    }
    *carry = overflow;
    return sum;
}

/* No vector of one word: the optimiser would load the operands again in that type. */
static LLVMValueRef word_of(struct ir *ir, LLVMValueRef value, unsigned index) {
    if (LLVMTypeOf(value) == ir->i32) return value;
    return ir_element(ir, ir_bitcast(ir, value, LLVMVectorType(ir->i32, 2)), index);
}

static LLVMValueRef lower_chain(struct ir *ir, const struct ptx_inst *inst) {
    unsigned variant = inst->form->variant, words = inst->type[0]->bits / 32;
    LLVMValueRef a = variant & MULTIPLY ? multiply(ir, inst) : inst->src[0];
    LLVMValueRef b = inst->src[variant & MULTIPLY ? 2 : 1];
    LLVMValueRef carry =
        variant & CARRY_IN ? LLVMBuildLoad2(ir->builder, ir->i1, ptx_carry_flag(ir), "") : NULL;
    if (carry && variant & SUBTRACT) carry = ir_not(ir, carry);
    LLVMValueRef sums[2] = {0};
    for (unsigned i = 0; i < words; i++) {
        LLVMValueRef word = word_of(ir, a, i);
        sums[i] = carry_step(ir, variant & SUBTRACT, word, word_of(ir, b, i), &carry);
    }
    if (ptx_has(inst, ".cc"))
        LLVMBuildStore(ir->builder, variant & SUBTRACT ? ir_not(ir, carry) : carry,
                       ptx_carry_flag(ir));
    return words == 1 ? sums[0] : ir_vector(ir, sums, words);
}

/* The forms that take the flag but cannot set it: of 16 bits, or saturating. */
static LLVMValueRef lower_chain_end(struct ir *ir, const struct ptx_inst *inst) {
    unsigned variant = inst->form->variant;
    LLVMValueRef a =
        ir_extend(ir, variant & MULTIPLY ? multiply(ir, inst) : inst->src[0], ir->i64, true);
    LLVMValueRef b = ir_extend(ir, inst->src[variant & MULTIPLY ? 2 : 1], ir->i64, true);
    LLVMValueRef sum = ir_add(ir, a, variant & SUBTRACT ? ir_not(ir, b) : b);
    LLVMValueRef carry = LLVMBuildLoad2(ir->builder, ir->i1, ptx_carry_flag(ir), "");
    sum = ir_add(ir, sum, ir_resize(ir, carry, ir->i64));
    if (ptx_has(inst, ".sat")) {
        sum = ir_binary_intrinsic(ir, "llvm.smin", sum, ir_int_like(sum, INT32_MAX));
        sum = ir_binary_intrinsic(ir, "llvm.smax", sum, ir_int_like(sum, INT32_MIN));
    }
    return ir_resize(ir, sum, inst->result_type);
}

static LLVMValueRef lower_dp2a(struct ir *ir, const struct ptx_inst *inst) {
    const char *name =
        arena_format(ir->arena, "__carmine_dp2a_%s_%s", inst->type[0]->name, inst->type[1]->name);
    LLVMValueRef bytes = ir_lshr(ir, inst->src[1], ir_u32(ir, ptx_has(inst, ".hi") ? 16 : 0));
    return ir_call(ir, name, ir->i32, IR_VALUES(inst->src[0], bytes, inst->src[2]));
}

#define WORDS (U32 | S32)
#define CHAINED (WORDS | U64 | S64)

static const struct ptx_form forms[] = {
    {"add.T d, a, b", INTEGERS, .lower = lower_add},
    {"add.T d, a, b", PAIRS, .lower = lower_add, .min_sm = 90},
    {"add.sat.s32 d, a, b", .lower = lower_add},
    {"sub.T d, a, b", INTEGERS, .lower = lower_sub},
    {"sub.sat.s32 d, a, b", .lower = lower_sub},
    {"mul(.lo|.hi).T d, a, b", INTEGERS, .lower = multiply},
    {"mul.wide.T d:2T, a, b", U16 | S16 | WORDS, .lower = multiply},
    {"mad(.lo|.hi).T d, a, b, c", INTEGERS, .lower = lower_mad},
    {"mad.hi.sat.s32 d, a, b, c", .lower = lower_mad},
    {"mad.wide.T d:2T, a, b, c:2T", U16 | S16 | WORDS, .lower = lower_mad},
    {"mul24(.lo|.hi).T d, a, b", WORDS, .lower = multiply, .variant = FACTORS_OF_24_BITS},
    {"mad24(.lo|.hi).T d, a, b, c", WORDS, .lower = lower_mad, .variant = FACTORS_OF_24_BITS},
    {"mad24.hi.sat.s32 d, a, b, c", .lower = lower_mad, .variant = FACTORS_OF_24_BITS},
    {"sad.T d, a, b, c", INTEGERS, .lower = lower_sad},
    {"div.T d, a, b", INTEGERS, .lower = lower_divide, .variant = QUOTIENT},
    {"rem.T d, a, b", INTEGERS, .lower = lower_divide, .variant = REMAINDER},
    {"abs.T d, a", SIGNED, .lower = lower_abs},
    {"neg.T d, a", SIGNED, .lower = lower_neg},
    {"min.T d, a, b", INTEGERS, .lower = lower_extreme, .variant = MINIMUM},
    {"max.T d, a, b", INTEGERS, .lower = lower_extreme, .variant = MAXIMUM},
    {"min.T d, a, b", PAIRS, .lower = lower_extreme, .variant = MINIMUM, .min_sm = 90},
    {"max.T d, a, b", PAIRS, .lower = lower_extreme, .variant = MAXIMUM, .min_sm = 90},
    {"min.relu.T d, a, b", S32 | S16X2, .lower = lower_extreme, .variant = MINIMUM, .min_sm = 90},
    {"max.relu.T d, a, b", S32 | S16X2, .lower = lower_extreme, .variant = MAXIMUM, .min_sm = 90},
    {"dp4a.T.U d, a, b, c", WORDS, WORDS, .library = "dp4a_T_U"},
    {"dp2a(.lo|.hi).T.U d, a, b, c", WORDS, WORDS, .lower = lower_dp2a},
    {"add.cc.T d, a, b", CHAINED, .lower = lower_chain},
    {"addc{.cc}.T d, a, b", CHAINED, .lower = lower_chain, .variant = CARRY_IN},
    {"sub.cc.T d, a, b", CHAINED, .lower = lower_chain, .variant = SUBTRACT},
    {"subc{.cc}.T d, a, b", CHAINED, .lower = lower_chain, .variant = SUBTRACT | CARRY_IN},
    {"mad(.lo|.hi).cc.T d, a, b, c", CHAINED, .lower = lower_chain, .variant = MULTIPLY},
    {"madc(.lo|.hi){.cc}.T d, a, b, c", CHAINED, .lower = lower_chain,
     .variant = MULTIPLY | CARRY_IN},
    {"addc.T d, a, b", U16 | S16, .lower = lower_chain_end},
    {"addc.sat.s32 d, a, b", .lower = lower_chain_end},
    {"subc.T d, a, b", U16 | S16, .lower = lower_chain_end, .variant = SUBTRACT},
    {"subc.sat.s32 d, a, b", .lower = lower_chain_end, .variant = SUBTRACT},
    {"madc(.lo|.hi).T d, a, b, c", U16 | S16, .lower = lower_chain_end, .variant = MULTIPLY},
    /* NVIDIA's hardware does not saturate here. */
    {"madc.hi.sat.s32 d, a, b, c", .lower = lower_chain, .variant = MULTIPLY | CARRY_IN},
};
PTX_FAMILY(integer, "Integer arithmetic", forms);
