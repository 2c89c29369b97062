/* set and setp, on every type. */
#include "ptx/compare.h"
#include "ptx/float_build.h"

#define UNSIGNED_ORDERS PTX_ORDERS "|.lo|.ls|.hi|.hs"
#define FLOAT_ORDERS PTX_ORDERS "|.equ|.neu|.ltu|.leu|.gtu|.geu|.num|.nan"
#define COMBINERS ".and|.or|.xor"

LLVMValueRef ptx_compare_integers(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef a,
                                  LLVMValueRef b, bool is_signed) {
    static const LLVMIntPredicate with_sign[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT,
                                                 LLVMIntSLE, LLVMIntSGT, LLVMIntSGE};
    static const LLVMIntPredicate without[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntULT, LLVMIntULE,
                                               LLVMIntUGT, LLVMIntUGE, LLVMIntULT, LLVMIntULE,
                                               LLVMIntUGT, LLVMIntUGE};
    int order = ptx_choice(inst, UNSIGNED_ORDERS);
    return LLVMBuildICmp(ir->builder, (is_signed ? with_sign : without)[order], a, b, "");
}

static LLVMValueRef compare(struct ir *ir, const struct ptx_inst *inst) {
    static const LLVMRealPredicate predicates[] = {
        LLVMRealOEQ, LLVMRealONE, LLVMRealOLT, LLVMRealOLE, LLVMRealOGT, LLVMRealOGE, LLVMRealUEQ,
        LLVMRealUNE, LLVMRealULT, LLVMRealULE, LLVMRealUGT, LLVMRealUGE, LLVMRealORD, LLVMRealUNO};
    const struct ptx_type *type = inst->type[inst->form->u ? 1 : 0];
    if (!ptx_is_float(type))
        return ptx_compare_integers(ir, inst, inst->src[0], inst->src[1], ptx_is_signed(type));
    LLVMValueRef a = ptx_comparable(ir, inst, inst->src[0]);
    LLVMValueRef b = ptx_comparable(ir, inst, inst->src[1]);
    return LLVMBuildFCmp(ir->builder, predicates[ptx_choice(inst, FLOAT_ORDERS)], a, b, "");
}

static LLVMValueRef combine(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef truth) {
    static const LLVMOpcode opcodes[] = {LLVMAnd, LLVMOr, LLVMXor};
    int combiner = ptx_choice(inst, COMBINERS);
    return combiner < 0 ? truth
                        : LLVMBuildBinOp(ir->builder, opcodes[combiner], truth, inst->src[2], "");
}

static LLVMValueRef lower_one_predicate(struct ir *ir, const struct ptx_inst *inst) {
    return combine(ir, inst, compare(ir, inst));
}

/* q has the opposite comparison or, for a pair, that of the high halves. */
static LLVMValueRef lower_two_predicates(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef truth = ptx_lower_elements(ir, inst, compare);
    bool packed = inst->type[0]->elements > 1;
    LLVMValueRef p = combine(ir, inst, packed ? ir_element(ir, truth, 0) : truth);
    LLVMValueRef q = combine(ir, inst, packed ? ir_element(ir, truth, 1) : ir_not(ir, truth));
    return ptx_pair(ir, p, q);
}

/* True is 1.0 in a floating-point result, and all ones in an integer. */
static LLVMValueRef set_element(struct ir *ir, const struct ptx_inst *inst) {
    const struct ptx_type *to = inst->type[0];
    LLVMValueRef truth = lower_one_predicate(ir, inst);
    if (!ptx_is_float(to))
        return ir_extend(ir, truth, ir_int_type(ir, to->bits / inst->type[1]->elements), true);
    LLVMTypeRef type = ptx_llvm_type(ir, to);
    if (to->elements > 1) type = LLVMGetElementType(type);
    return ir_select(ir, truth, LLVMConstReal(type, 1), LLVMConstNull(type));
}

static LLVMValueRef lower_set(struct ir *ir, const struct ptx_inst *inst) {
    return ptx_lower_elements(ir, inst, set_element);
}

/* NVIDIA counts a zero as normal. */
static LLVMValueRef lower_testp(struct ir *ir, const struct ptx_inst *inst) {
    enum { NORMAL = CLASS_NORMAL | CLASS_ZERO, FINITE = NORMAL | CLASS_SUBNORMAL };
    static const unsigned classes[] = {FINITE,    CLASS_INFINITE, FINITE | CLASS_INFINITE,
                                       CLASS_NAN, NORMAL,         CLASS_SUBNORMAL};
#define CLASSES ".finite|.infinite|.number|.notanumber|.normal|.subnormal"
    return ptx_is_class(ir, inst->src[0], classes[ptx_choice(inst, CLASSES)]);
}

// clang-format off
/* Each comes alone, and combined with a predicate. */
#define BOTH(head, tail, ...) \
    {head tail, __VA_ARGS__}, \
    {head "(" COMBINERS ")" tail ", c:pred", __VA_ARGS__}
// clang-format on
#define SETP(orders, ...)                                                                          \
    BOTH("setp" orders, ".T p|q, a, b", __VA_ARGS__, .lower = lower_two_predicates)
#define SETP_ONE(orders, ...)                                                                      \
    BOTH("setp" orders, ".T p, a, b", __VA_ARGS__, .lower = lower_one_predicate)
#define SET(orders, ...) BOTH("set" orders, ".T.U d, a:U, b:U", __VA_ARGS__, .lower = lower_set)

#define ON_BITS "(.eq|.ne)"
#define ON_SIGNED "(" PTX_ORDERS ")"
#define ON_UNSIGNED "(" UNSIGNED_ORDERS ")"
#define ON_FLOATS "(" FLOAT_ORDERS ")"
#define SET_ON_INTEGERS(result, ...)                                                               \
    SET(ON_BITS, result, B16 | B32 | B64, __VA_ARGS__),                                            \
        SET(ON_SIGNED, result, S16 | S32 | S64, __VA_ARGS__),                                      \
        SET(ON_UNSIGNED, result, U16 | U32 | U64, __VA_ARGS__)

static const struct ptx_form forms[] = {
    SETP(ON_BITS, B16 | B32 | B64),
    SETP(ON_SIGNED, S16 | S32 | S64),
    SETP(ON_UNSIGNED, U16 | U32 | U64),
    SETP(ON_FLOATS "{.ftz}", F16X2 | F32),
    SETP(ON_FLOATS, F64),
    SETP(ON_FLOATS, BF16X2, .min_sm = 90),
    SETP_ONE(ON_FLOATS "{.ftz}", F16),
    SETP_ONE(ON_FLOATS, BF16, .min_sm = 90),

    SET_ON_INTEGERS(U32 | S32 | F16 | F32, .min_sm = 0),
    SET(ON_FLOATS "{.ftz}", U32 | S32 | F16 | F32, F32),
    SET(ON_FLOATS, U32 | S32 | F16 | F32, F64),
    SET(ON_FLOATS "{.ftz}", U16 | S16 | U32 | S32 | F16, F16),
    SET(ON_FLOATS "{.ftz}", U32 | S32 | F16X2, F16X2),
    SET_ON_INTEGERS(BF16, .min_sm = 90),
    SET(ON_FLOATS, BF16, F16 | F32 | F64, .min_sm = 90),
    SET(ON_FLOATS, U16 | S16 | U32 | S32 | BF16, BF16, .min_sm = 90),
    SET(ON_FLOATS, U32 | S32 | BF16X2, BF16X2, .min_sm = 90),

    {"testp(" CLASSES ").T p, a", F32 | F64, .lower = lower_testp},
};
PTX_FAMILY(compare, "Comparisons", forms);
