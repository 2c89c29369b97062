#include "ptx/matrix.h"

#include "ptx/float_build.h"
#include "support/matrix.h"
#include "support/portable.h"

#include <ctype.h>
#include <stdlib.h>

struct ptx_shape ptx_matrix_shape(const struct ptx_inst *inst) {
    const char *const *modifier = inst->modifiers;
    while ((*modifier)[1] != 'm' || !isdigit((unsigned char)(*modifier)[2])) modifier++;
    struct ptx_shape shape;
    char *end;
    shape.m = strtoul(*modifier + 2, &end, 10);
    shape.n = strtoul(end + 1, &end, 10);
    shape.k = strtoul(end + 1, &end, 10);
    return shape;
}

void ptx_matrix_meet(struct ir *ir) {
    ir_call(ir, "__carmine_matrix_meet", ir->void_type, NULL, 0);
}

unsigned ptx_matrix_unit(struct ir *ir) {
    if (ir_module_flag(ir->module, PORTABLE_FLAG_DEBUG) == PORTABLE_DEBUG_FULL) return 0;
    return ir->gpu->features & (GPU_MFMA | GPU_WMMA);
}

LLVMValueRef ptx_call_matrix_marker(struct ir *ir, const char *name, LLVMValueRef *arguments,
                                    size_t count) {
    static const char *const traits[] = {"convergent", "memory", "nounwind", "willreturn"};
    LLVMValueRef call = ir_call(ir, name, LLVMTypeOf(arguments[0]), arguments, count);
    for (size_t i = 0; i < ARRAY_COUNT(traits); i++)
        ir_add_function_attribute(ir, ir_callee(call), traits[i]);
    ir_set_string_attribute(ir, ir_callee(call), MATRIX_MARKER_ATTRIBUTE, "");
    return call;
}

static struct ptx_fragment split(struct ir *ir, LLVMValueRef operand, LLVMTypeRef element) {
    struct ptx_fragment fragment = {.count = ir_bit_width(operand) / ir_type_bits(element)};
    operand = ir_bitcast(ir, operand, LLVMVectorType(element, fragment.count));
    for (unsigned i = 0; i < fragment.count; i++) fragment.values[i] = ir_element(ir, operand, i);
    return fragment;
}

struct ptx_fragment ptx_split_registers(struct ir *ir, LLVMValueRef operand) {
    LLVMTypeRef type = LLVMTypeOf(operand);
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) type = LLVMGetElementType(type);
    return split(ir, operand, type == ir->f64 ? ir->f64 : ir->i32);
}

struct ptx_fragment ptx_split_accumulators(struct ir *ir, LLVMValueRef operand,
                                           const struct ptx_type *type) {
    if (type->flag != F16) return ptx_split_registers(ir, operand);
    struct ptx_fragment sums = split(ir, operand, ir->f16);
    for (unsigned i = 0; i < sums.count; i++)
        sums.values[i] = ir_bits(ir, LLVMBuildFPExt(ir->builder, sums.values[i], ir->f32, ""));
    return sums;
}

LLVMValueRef ptx_join_accumulators(struct ir *ir, struct ptx_fragment sums,
                                   const struct ptx_type *type) {
    for (unsigned i = 0; type->flag == F16 && i < sums.count; i++)
        sums.values[i] =
            LLVMBuildFPTrunc(ir->builder, ir_bitcast(ir, sums.values[i], ir->f32), ir->f16, "");
    return ir_vector(ir, sums.values, sums.count);
}

static enum matrix_element element_of(const struct ptx_inst *inst, const struct ptx_type *type) {
    switch (type->flag) {
    case BF16: return ELEMENT_BF16;
    case TF32: return ELEMENT_F32;
    case U8: return ELEMENT_U8;
    case S8:
    case S4:
    case U4: return ELEMENT_S8;
    case B1: return ptx_has(inst, ".xor") ? ELEMENT_BITS_XOR : ELEMENT_BITS_AND;
    default: return ELEMENT_F16;
    }
}

/* A word of 4-bit integers or of fp8 becomes two, of bytes or of halves. That reorders K, but alike
 * for A and B. */
static unsigned words_made(const struct ptx_type *type) {
    return type->flag & (S4 | U4 | E4M3 | E5M2) ? 2 : 1;
}

static LLVMValueRef widen_fp8(struct ir *ir, LLVMValueRef word, const struct ptx_type *type,
                              unsigned part) {
    const char *name = arena_format(ir->arena, "__carmine_%s_to_f16", type->name);
    LLVMValueRef bytes = ir_bitcast(ir, word, LLVMVectorType(ir->i8, 4)), halves[2];
    for (unsigned i = 0; i < 2; i++)
        halves[i] =
            ir_call(ir, name, ir->i16, (LLVMValueRef[]){ir_element(ir, bytes, 2 * part + i)}, 1);
    return ir_bits(ir, ir_vector(ir, halves, 2));
}

static LLVMValueRef prepare_word(struct ir *ir, LLVMValueRef word, const struct ptx_type *type,
                                 unsigned part) {
    if (type->flag == TF32) return ir_and(ir, word, ir_u32(ir, 0xffffe000));
    if (type->flag & (E4M3 | E5M2)) return widen_fp8(ir, word, type, part);
    if (type->bits != 4) return word;
    word = ir_and(ir, ir_lshr(ir, word, ir_u32(ir, 4 * part)), ir_u32(ir, 0x0f0f0f0f));
    if (type->flag == U4) return word;
    LLVMValueRef signs = ir_and(ir, word, ir_u32(ir, 0x08080808));
    return ir_or(ir, word, ir_mul(ir, signs, ir_u32(ir, 0xf0 / 8)));
}

static bool unit_takes(unsigned unit, enum matrix_element element) {
    static const unsigned units[ELEMENT_BITS_AND + 1] = {
        [ELEMENT_F16] = GPU_MFMA | GPU_WMMA,  [ELEMENT_F16_PACKED] = GPU_MFMA,
        [ELEMENT_BF16] = GPU_MFMA | GPU_WMMA, [ELEMENT_F32] = GPU_MFMA,
        [ELEMENT_S8] = GPU_MFMA | GPU_WMMA,   [ELEMENT_U8] = GPU_WMMA};
    return units[element] & unit;
}

/* Sums are rounded to halves only once, so they travel as such only through a single call. */
static bool packs_sums(struct ir *ir, struct ptx_tile tile) {
    return tile.in_halves && tile.steps * words_made(tile.a_type) <= MATRIX_MOST_STEPS &&
           unit_takes(ptx_matrix_unit(ir), ELEMENT_F16_PACKED);
}

/* Takes the steps from `first`, counted after widening, that one call can. */
static LLVMValueRef take_steps(struct ir *ir, const struct ptx_inst *inst, struct ptx_tile tile,
                               unsigned first, LLVMValueRef c) {
    unsigned parts = words_made(tile.a_type), rows = tile.sum_count / 2;
    unsigned steps = tile.steps * parts > 1 ? MATRIX_MOST_STEPS : 1;
    LLVMValueRef zero = ir_u32(ir, 0), a[] = {zero, zero, zero, zero}, b[] = {zero, zero};
    for (unsigned i = 0; i < steps; i++) {
        unsigned step = (first + i) / parts, part = (first + i) % parts;
        for (unsigned row = 0; row < rows; row++)
            a[2 * i + row] = prepare_word(ir, tile.a[rows * step + row], tile.a_type, part);
        b[i] = prepare_word(ir, tile.b[step], tile.b_type, part);
    }
    LLVMValueRef left = ir_vector(ir, a, 4), right = ir_vector(ir, b, 2);
    enum matrix_element a_element = element_of(inst, tile.a_type);
    enum matrix_element b_element = element_of(inst, tile.b_type);
    if (packs_sums(ir, tile)) a_element = b_element = ELEMENT_F16_PACKED;
    LLVMValueRef arguments[] = {
        c, left, right, ir_u32(ir, a_element), ir_u32(ir, b_element), ir_u32(ir, steps)};
    if (unit_takes(ptx_matrix_unit(ir), a_element) && unit_takes(ptx_matrix_unit(ir), b_element))
        return ptx_call_matrix_marker(ir, MATRIX_UNIT_PRODUCT, arguments, ARRAY_COUNT(arguments));
    return ir_call(ir, MATRIX_PRODUCT, LLVMTypeOf(c), arguments, ARRAY_COUNT(arguments));
}

static void multiply_doubles(struct ir *ir, const struct ptx_inst *inst, struct ptx_tile tile) {
    unsigned rows = tile.sum_count / 2, mode = ptx_float_mode(ir, inst) & ROUNDING_MASK;
    for (unsigned row = 0; row < rows; row++) {
        LLVMValueRef c = ir_vector(ir, tile.sums + 2 * row, 2);
        for (unsigned step = 0; step < tile.steps; step++)
            c = ptx_call_with_mode(ir, "mma_f64", LLVMTypeOf(c),
                                   IR_VALUES(c, tile.a[rows * step + row], tile.b[step]), mode);
        for (unsigned i = 0; i < 2; i++) tile.sums[2 * row + i] = ir_element(ir, c, i);
    }
}

static void multiply_packed(struct ir *ir, const struct ptx_inst *inst, struct ptx_tile tile) {
    LLVMValueRef words[4];
    for (unsigned i = 0; i < ARRAY_COUNT(words); i += 2) {
        struct ptx_fragment row = {{tile.sums[i], tile.sums[i + 1]}, 2};
        words[i] = ir_bits(ir, ptx_join_accumulators(ir, row, ptx_type(F16)));
        words[i + 1] = LLVMGetPoison(ir->i32);
    }
    LLVMValueRef d = take_steps(ir, inst, tile, 0, ir_vector(ir, words, ARRAY_COUNT(words)));
    for (unsigned i = 0; i < ARRAY_COUNT(words); i += 2) {
        struct ptx_fragment row = ptx_split_accumulators(ir, ir_element(ir, d, i), ptx_type(F16));
        tile.sums[i] = row.values[0], tile.sums[i + 1] = row.values[1];
    }
}

void ptx_multiply_tile(struct ir *ir, const struct ptx_inst *inst, struct ptx_tile tile) {
    if (tile.a_type->flag == F64) {
        multiply_doubles(ir, inst, tile);
        return;
    }
    if (packs_sums(ir, tile)) {
        multiply_packed(ir, inst, tile);
        return;
    }
    bool saturates = ptx_has(inst, ".satfinite");
    LLVMValueRef start[4];
    for (unsigned i = 0; i < ARRAY_COUNT(start); i++)
        start[i] = i < tile.sum_count && !saturates ? tile.sums[i] : ir_u32(ir, 0);
    LLVMValueRef c = ir_vector(ir, start, ARRAY_COUNT(start));
    for (unsigned step = 0; step < tile.steps * words_made(tile.a_type); step += MATRIX_MOST_STEPS)
        c = take_steps(ir, inst, tile, step, c);
    for (unsigned i = 0; i < tile.sum_count; i++) {
        LLVMValueRef sum = ir_element(ir, c, i);
        tile.sums[i] =
            saturates ? ir_binary_intrinsic(ir, "llvm.sadd.sat", tile.sums[i], sum) : sum;
    }
}
