/* The video instructions. Each extends its operands until nothing can overflow, computes, and
 * narrows again; the optimiser then finds the packed and 32-bit forms. */
#include "ptx/compare.h"

#include <string.h>

enum operation { ADD, SUBTRACT, AVERAGE, ABSOLUTE_DIFFERENCE, MINIMUM, MAXIMUM, LEFT, RIGHT, SET };

/* A row's variant holds its operation and, above it, how many parts a register has. */
enum { PARTS_SHIFT = 4 };

static enum operation operation_of(const struct ptx_inst *inst) {
    return inst->form->variant & ((1 << PARTS_SHIFT) - 1);
}

static unsigned part_count(const struct ptx_inst *inst) {
    return inst->form->variant >> PARTS_SHIFT;
}

/* vset names no type for its result, which is unsigned. */
static bool source_is_signed(const struct ptx_inst *inst, unsigned source) {
    return ptx_is_signed(inst->type[source + (operation_of(inst) != SET)]);
}

static bool result_is_signed(const struct ptx_inst *inst) {
    return operation_of(inst) != SET && ptx_is_signed(inst->type[0]);
}

static LLVMValueRef shift_amount(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef b) {
    return ptx_has(inst, ".wrap") ? ir_and(ir, b, ir_int_like(b, 31))
                                  : ir_binary_intrinsic(ir, "llvm.umin", b, ir_int_like(b, 32));
}

/* Half way goes away from zero. */
static LLVMValueRef average(struct ir *ir, LLVMValueRef a, LLVMValueRef b) {
    LLVMValueRef sum = ir_add(ir, a, b), one = ir_int_like(a, 1);
    LLVMValueRef positive = ir_not(ir, ir_slt(ir, sum, ir_int_like(a, 0)));
    return ir_ashr(ir, ir_add(ir, sum, ir_resize(ir, positive, LLVMTypeOf(a))), one);
}

static LLVMValueRef operate(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef a,
                            LLVMValueRef b) {
    switch (operation_of(inst)) {
    case ADD: return ir_add(ir, a, b);
    case SUBTRACT: return ir_sub(ir, a, b);
    case AVERAGE: return average(ir, a, b);
    case ABSOLUTE_DIFFERENCE:
        return ir_binary_intrinsic(ir, "llvm.abs", ir_sub(ir, a, b), LLVMConstNull(ir->i1));
    case MINIMUM: return ir_binary_intrinsic(ir, "llvm.smin", a, b);
    case MAXIMUM: return ir_binary_intrinsic(ir, "llvm.smax", a, b);
    case LEFT: return ir_shl(ir, a, shift_amount(ir, inst, b));
    case RIGHT: return ir_ashr(ir, a, shift_amount(ir, inst, b));
    default: return ir_resize(ir, ptx_compare_integers(ir, inst, a, b, true), LLVMTypeOf(a));
    }
}

static LLVMValueRef saturate(struct ir *ir, LLVMValueRef x, unsigned bits, bool is_signed) {
    int64_t most = ((int64_t)1 << (bits - is_signed)) - 1;
    x = ir_binary_intrinsic(ir, "llvm.smax", x, ir_int_like(x, is_signed ? -most - 1 : 0));
    return ir_binary_intrinsic(ir, "llvm.smin", x, ir_int_like(x, most));
}

/* The low `bits`, extended by their sign. */
static LLVMValueRef wrap(struct ir *ir, LLVMValueRef x, unsigned bits) {
    return ir_extend(ir, ir_resize(ir, x, ir_int_type(ir, bits)), LLVMTypeOf(x), true);
}

/* The byte or half that a scalar instruction's selector names, or the whole register. */
struct field {
    unsigned bits, position;
};

static struct field selected_field(const char *selector) {
    if (!selector) return (struct field){32, 0};
    unsigned bits = selector[1] == 'b' ? 8 : 16;
    return (struct field){bits, bits * (selector[2] - '0')};
}

static LLVMValueRef scalar_source(struct ir *ir, const struct ptx_inst *inst, unsigned source) {
    struct field field = selected_field(inst->selector[source]);
    LLVMValueRef x = ir_lshr(ir, inst->src[source], ir_u32(ir, field.position));
    x = ir_resize(ir, x, ir_int_type(ir, field.bits));
    return ir_extend(ir, x, ir->i64, source_is_signed(inst, source));
}

/* The bits of `x` under `mask`, and those of `rest` elsewhere. */
static LLVMValueRef merge(struct ir *ir, LLVMValueRef x, uint32_t mask, LLVMValueRef rest) {
    x = ir_and(ir, x, ir_u32(ir, mask));
    return ir_or(ir, x, ir_and(ir, rest, ir_u32(ir, ~mask)));
}

/* Where results leave 32 bits or are merged, NVIDIA's scalar instructions depart from its manual.
 * The next four functions do what the hardware was recorded to do. */
static LLVMValueRef saturate_scalar(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef x) {
    bool is_signed = result_is_signed(inst);
    unsigned bits = selected_field(inst->result_selector).bits;
    if (operation_of(inst) == LEFT || operation_of(inst) == RIGHT)
        return saturate(ir, wrap(ir, x, 34), 32, is_signed);
    if (bits < 32) /* a negative value counts as too large */
        return ir_binary_intrinsic(ir, "llvm.umin", x,
                                   ir_int_like(x, (1 << (bits - is_signed)) - 1));
    return is_signed ? saturate(ir, x, 32, true)
                     : ir_binary_intrinsic(ir, "llvm.smax", x, ir_int_like(x, 0));
}

static LLVMValueRef extreme_with_c(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef x) {
    static const char *const names[2][2] = {{"llvm.umin", "llvm.umax"}, {"llvm.smin", "llvm.smax"}};
    enum operation operation = operation_of(inst);
    bool is_shift = operation == LEFT || operation == RIGHT;
    if (operation <= SUBTRACT || (is_shift && ptx_has(inst, ".sat"))) x = wrap(ir, x, 32);
    bool is_signed = ptx_is_signed(inst->type[0]);
    return ir_binary_intrinsic(ir, names[is_signed][ptx_has(inst, ".max")], x,
                               ir_extend(ir, inst->src[2], ir->i64, is_signed));
}

static LLVMValueRef lower_scalar(struct ir *ir, const struct ptx_inst *inst) {
    struct field field = selected_field(inst->result_selector);
    LLVMValueRef a = scalar_source(ir, inst, 0), c = inst->src[2];
    LLVMValueRef x = operate(ir, inst, a, scalar_source(ir, inst, 1));
    if (ptx_has(inst, ".sat")) x = saturate_scalar(ir, inst, x);
    if (ptx_has(inst, ".min|.max")) x = extreme_with_c(ir, inst, x);
    x = ir_resize(ir, x, ir->i32);
    if (ptx_has(inst, ".add")) return ir_add(ir, x, c);
    if (!inst->result_selector) return x;
    /* .h1 takes the result's high half, where a byte's selector moves its low byte. */
    if (field.bits == 8) x = ir_shl(ir, x, ir_u32(ir, field.position));
    return merge(ir, x, ((1U << field.bits) - 1) << field.position, c);
}

static LLVMValueRef lower_vmad(struct ir *ir, const struct ptx_inst *inst) {
    bool minus_product = inst->negated[0] != inst->negated[1], minus_c = inst->negated[2];
    bool sum_is_signed =
        source_is_signed(inst, 0) || source_is_signed(inst, 1) || minus_product || minus_c;
    LLVMValueRef terms[] = {scalar_source(ir, inst, 0), NULL, NULL};
    terms[1] = scalar_source(ir, inst, 1);
    terms[2] = ir_resize(ir, inst->src[2], ir->i64);
    for (unsigned i = 0; i < ARRAY_COUNT(terms); i++) terms[i] = wrap(ir, terms[i], 32);
    LLVMValueRef x = ir_mul(ir, terms[0], terms[1]);
    if (minus_product) x = LLVMBuildNeg(ir->builder, x, "");
    x = (minus_c ? ir_sub : ir_add)(ir, x, terms[2]);
    x = ir_add(ir, x, ir_int_like(x, ptx_has(inst, ".po")));
    unsigned shift = ptx_has(inst, ".shr7") ? 7 : ptx_has(inst, ".shr15") ? 15 : 0;
    x = (sum_is_signed ? ir_ashr : ir_lshr)(ir, x, ir_int_like(x, shift));
    if (ptx_has(inst, ".sat")) x = saturate(ir, x, 32, sum_is_signed);
    return ir_resize(ir, x, ir->i32);
}

/* A selector's digits count through the parts of a and then of b, and name the top part first. */
static LLVMValueRef packed_source(struct ir *ir, const struct ptx_inst *inst, unsigned source) {
    unsigned parts = part_count(inst);
    const char *selector = inst->selector[source];
    LLVMValueRef chosen[4];
    for (unsigned i = 0; i < parts; i++)
        chosen[i] =
            ir_u32(ir, selector ? selector[1 + parts - i] - (unsigned)'0' : source * parts + i);
    LLVMTypeRef type = LLVMVectorType(ir_int_type(ir, 32 / parts), parts);
    LLVMValueRef a = ir_bitcast(ir, inst->src[0], type), b = ir_bitcast(ir, inst->src[1], type);
    return LLVMBuildShuffleVector(ir->builder, a, b, LLVMConstVector(chosen, parts), "");
}

/* The bits of the parts that the result's selector names. */
static uint32_t result_mask(const struct ptx_inst *inst) {
    if (!inst->result_selector) return UINT32_MAX;
    uint32_t bits = 32 / part_count(inst), mask = 0;
    for (const char *digit = inst->result_selector + 2; *digit; digit++)
        mask |= ((1U << bits) - 1) << bits * (*digit - '0');
    return mask;
}

/* AMD has no arithmetic on packed bytes, but a sum of absolute differences, and a word's adder
 * serves when the top bit of each byte is kept out of it. NULL for the other instructions. */
static LLVMValueRef whole_word_form(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef a,
                                    LLVMValueRef b) {
    enum operation operation = operation_of(inst);
    if (inst->result_selector || ptx_has(inst, ".sat")) return NULL;
    if (ptx_has(inst, ".add")) {
        if (operation != ABSOLUTE_DIFFERENCE || source_is_signed(inst, 0) ||
            source_is_signed(inst, 1))
            return NULL;
        const char *name = part_count(inst) == 4 ? "llvm.amdgcn.sad.u8" : "llvm.amdgcn.sad.u16";
        return ir_intrinsic(ir, name, NULL, IR_VALUES(a, b, inst->src[2]));
    }
    if (part_count(inst) != 4 || operation > SUBTRACT) return NULL;
    LLVMValueRef tops = ir_u32(ir, 0x80808080), rest = ir_not(ir, tops);
    LLVMValueRef low_b = ir_and(ir, b, rest);
    LLVMValueRef low = operation == ADD ? ir_add(ir, ir_and(ir, a, rest), low_b)
                                        : ir_sub(ir, ir_or(ir, a, tops), low_b);
    LLVMValueRef differs = ir_xor(ir, a, operation == ADD ? b : ir_not(ir, b));
    return ir_xor(ir, low, ir_and(ir, differs, tops));
}

static LLVMValueRef lower_packed(struct ir *ir, const struct ptx_inst *inst) {
    unsigned parts = part_count(inst), bits = 32 / parts;
    LLVMValueRef a = packed_source(ir, inst, 0), b = packed_source(ir, inst, 1), c = inst->src[2];
    LLVMValueRef a_word = ir_bits(ir, a);
    LLVMValueRef x = whole_word_form(ir, inst, a_word, ir_bits(ir, b));
    if (x) return x;

    LLVMTypeRef narrow = LLVMTypeOf(a), wide = LLVMVectorType(ir_int_type(ir, 2 * bits), parts);
    a = ir_extend(ir, a, wide, source_is_signed(inst, 0));
    x = operate(ir, inst, a, ir_extend(ir, b, wide, source_is_signed(inst, 1)));
    if (ptx_has(inst, ".sat")) x = saturate(ir, x, bits, result_is_signed(inst));
    uint32_t mask = result_mask(inst);
    if (!ptx_has(inst, ".add")) return merge(ir, ir_bits(ir, ir_resize(ir, x, narrow)), mask, c);
    for (unsigned i = 0; i < parts; i++)
        if (mask >> bits * i & 1)
            c = ir_add(ir, c, ir_extend(ir, ir_element(ir, x, i), ir->i32, true));
    return c;
}

/* Whether the selector is absent, or the letter and then only digits below `limit`. */
static bool is_selector(const char *selector, char letter, size_t digits, unsigned limit) {
    if (!selector) return true;
    if (selector[1] != letter || strlen(selector) != 2 + digits) return false;
    for (const char *digit = selector + 2; *digit; digit++)
        if ((unsigned)(*digit - '0') >= limit) return false;
    return true;
}

static const char *check_scalar(const struct ptx_inst *inst) {
    const char *selectors[] = {inst->result_selector, inst->selector[0], inst->selector[1]};
    for (size_t i = 0; i < ARRAY_COUNT(selectors); i++)
        if (!is_selector(selectors[i], 'b', 1, 4) && !is_selector(selectors[i], 'h', 1, 2))
            return "a selector must be one of .b0 to .b3, .h0 and .h1";
    return NULL;
}

static const char *check_vmad(const struct ptx_inst *inst) {
    int negations = (inst->negated[0] != inst->negated[1]) + inst->negated[2];
    if (negations + ptx_has(inst, ".po") > 1)
        return "only one of a negative product, a negative addend and '.po' is allowed";
    return check_scalar(inst);
}

static const char *check_packed(const struct ptx_inst *inst) {
    unsigned parts = part_count(inst);
    char letter = parts == 2 ? 'h' : 'b';
    if (!is_selector(inst->selector[0], letter, parts, 2 * parts) ||
        !is_selector(inst->selector[1], letter, parts, 2 * parts))
        return "a source's selector must name one part for each part of the result";
    const char *mask = inst->result_selector;
    if (!mask) return NULL;
    bool valid = strlen(mask) > 2 && is_selector(mask, letter, strlen(mask) - 2, parts);
    for (const char *digit = mask + 2; valid && digit[1]; digit++) valid = digit[0] > digit[1];
    return valid ? NULL : "the result's selector must name its parts in falling order";
}

#define WORDS (U32 | S32)
#define SOURCES ", a:u32.sel, b:u32.sel"
#define COMPARES "(" PTX_ORDERS ")"

// clang-format off
#define SCALAR(head, operation, ...) \
    {head " d" SOURCES, __VA_ARGS__, \
     .lower = lower_scalar, .variant = (operation), .check = check_scalar}, \
    {head "(.add|.min|.max) d" SOURCES ", c", __VA_ARGS__, \
     .lower = lower_scalar, .variant = (operation), .check = check_scalar}, \
    {head " d:u32.sel" SOURCES ", c", __VA_ARGS__, \
     .lower = lower_scalar, .variant = (operation), .check = check_scalar}
#define PACKED(head, parts, operation, ...) \
    {head " d:u32.sel" SOURCES ", c", __VA_ARGS__, \
     .lower = lower_packed, .variant = (parts) << PARTS_SHIFT | (operation), .check = check_packed}
#define TWO_AND_FOUR(name, operation) \
    PACKED(name "2.T.U.V{.sat|.add}", 2, operation, WORDS, WORDS, WORDS), \
    PACKED(name "4.T.U.V{.sat|.add}", 4, operation, WORDS, WORDS, WORDS)
#define EVERY_WIDTH(name, operation) \
    SCALAR(name ".T.U.V{.sat}", operation, WORDS, WORDS, WORDS), TWO_AND_FOUR(name, operation)
// clang-format on

static const struct ptx_form forms[] = {
    EVERY_WIDTH("vadd", ADD),
    EVERY_WIDTH("vsub", SUBTRACT),
    EVERY_WIDTH("vabsdiff", ABSOLUTE_DIFFERENCE),
    EVERY_WIDTH("vmin", MINIMUM),
    EVERY_WIDTH("vmax", MAXIMUM),
    TWO_AND_FOUR("vavrg", AVERAGE),
    SCALAR("vshl.T.U.V{.sat}(.clamp|.wrap)", LEFT, WORDS, WORDS, U32),
    SCALAR("vshr.T.U.V{.sat}(.clamp|.wrap)", RIGHT, WORDS, WORDS, U32),
    SCALAR("vset.T.U" COMPARES, SET, WORDS, WORDS),
    PACKED("vset2.T.U" COMPARES "{.add}", 2, SET, WORDS, WORDS),
    PACKED("vset4.T.U" COMPARES "{.add}", 4, SET, WORDS, WORDS),
    {"vmad.T.U.V{.po}{.sat}{.shr7|.shr15} d, -a:u32.sel, -b:u32.sel, -c", WORDS, WORDS, WORDS,
     .lower = lower_vmad, .check = check_vmad},
};
PTX_FAMILY(video, "Video", forms);
