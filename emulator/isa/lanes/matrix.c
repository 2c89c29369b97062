/* MFMA and WMMA. Both ignore EXEC and the float modes. The manuals do not say how the sum is
 * rounded: here floats and doubles take one fused step for each product, and narrower elements are
 * summed in a double and rounded once. The rows are in matrix.def. */
#include "emulator/isa/lanes/narrow.h"

enum { MAX_INPUTS = 1024, MAX_RESULTS = 2048 };

/* Element `item` of those that one lane holds. */
struct spot {
    unsigned lane, item;
};

static uint64_t raw_element(const struct isa_wave *wave, const struct operand *operand,
                            unsigned bits, struct spot spot) {
    if (!operand->count) return operand->constant;
    const uint32_t *word = wave_row(wave, operand) + spot.item * bits / 32 * ROW + spot.lane;
    return bits == 64 ? *word | (uint64_t)word[ROW] << 32
                      : bit_field(*word, spot.item * bits % 32, bits);
}

static double element_value(uint64_t raw, enum matrix_element element, bool is_signed) {
    switch (element) {
    case OF_F64: return as_double(raw);
    case OF_F32: return as_float(raw);
    case OF_XF32: return as_float(raw & 0xffffe000);
    case OF_F16: return half_to_float(raw);
    case OF_BF16: return bfloat_to_float(raw);
    case OF_FP8: return byte_to_float(raw, FP8_FRACTION);
    case OF_BF8: return byte_to_float(raw, BF8_FRACTION);
    default: return is_signed ? signed_field(raw, 0, matrix_element_bits(element)) : (double)raw;
    }
}

static uint64_t result_bits(double value, enum matrix_element element, bool clamp) {
    switch (element) {
    case OF_F64: return double_bits(value);
    case OF_F32: return float_bits((float)value);
    case OF_F16: return float_to_half(round_to_odd(value));
    case OF_BF16: return float_to_bfloat(round_to_odd(value));
    default: return (uint32_t)(int64_t)(clamp ? BOUNDED(value, INT32_MIN, INT32_MAX) : value);
    }
}

/* Where element `k` of row `i` of A is, or of column `i` of B. */
static struct spot input_spot(const struct inst *inst, bool is_mfma, int source, unsigned block,
                              unsigned i, unsigned k) {
    const struct matrix_shape *shape = &inst->opcode->matrix;
    if (!is_mfma) return (struct spot){i, k};
    unsigned in_lane = shape->depth * shape->size * shape->blocks / 64;
    if (source == 0 && shape->blocks > 1 && shape->d != OF_F64)
        block =
            (block >> inst->a_broadcast_size << inst->a_broadcast_size) + inst->a_broadcast_block;
    unsigned lane = (i + shape->size * (block + shape->blocks * (k / in_lane))) % 64;
    /* BLGP rearranges the lanes of B. For doubles, the field negates instead. */
    unsigned pattern = source == 1 && shape->d != OF_F64 ? inst->selector : 0;
    const unsigned lanes[] = {lane, lane % 32, lane % 32 + 32, (lane + 16) % 64};
    return (struct spot){pattern < 4 ? lanes[pattern] : lane % 16 + 16 * (pattern - 4),
                         k % in_lane};
}

static struct spot result_spot(const struct isa_wave *wave, const struct matrix_shape *shape,
                               unsigned block, unsigned i, unsigned j) {
    unsigned size = shape->size, across = wave->size / size; /* rows that one register spans */
    if (wave->traits->generation > 9 || (shape->d == OF_F64 && size == 16))
        return (struct spot){i % across * size + j, i / across};
    if (shape->d == OF_F64) return (struct spot){16 * i + 4 * block + j, 0};
    /* A lane holds runs of four rows. */
    unsigned run = (block * size + i) / 4;
    return (struct spot){run % across * size + j, run / across * 4 + i % 4};
}

/* Where a sparse A holds an element of the dense one. False when it is one of the zeros. */
static bool find_sparse(const struct isa_wave *wave, const struct inst *inst, struct spot *spot) {
    unsigned set_bits = 128 / matrix_element_bits(inst->opcode->matrix.a);
    unsigned set = inst->a_broadcast_size ? 0 : inst->a_broadcast_block;
    uint32_t indices = wave_row(wave, &inst->src[3])[spot->lane] >> set * set_bits % 32;
    unsigned position = spot->item % 4;
    spot->item = spot->item / 4 * 2;
    spot->item += bit_field(indices, 2 * spot->item, 2) != position;
    return bit_field(indices, 2 * spot->item, 2) == position;
}

static void read_inputs(const struct isa_wave *wave, const struct inst *inst, int source,
                        double *out) {
    const struct matrix_shape *shape = &inst->opcode->matrix;
    enum matrix_element element = source ? shape->b : shape->a;
    bool is_mfma = wave->traits->generation == 9, marked = inst->selector >> source & 1;
    double sign = shape->d == OF_F64 && marked ? -1 : 1;
    for (unsigned block = 0; block < shape->blocks; block++)
        for (unsigned i = 0; i < shape->size; i++)
            for (unsigned k = 0; k < shape->depth; k++) {
                struct spot spot = input_spot(inst, is_mfma, source, block, i, k);
                bool is_zero =
                    source == 0 && inst->opcode->flags & SPARSE && !find_sparse(wave, inst, &spot);
                uint64_t raw = is_zero ? 0
                                       : raw_element(wave, &inst->src[source],
                                                     matrix_element_bits(element), spot);
                *out++ = sign * element_value(raw, element, is_mfma || marked);
            }
}

static double accumulate(const struct matrix_shape *shape, const double *a, const double *b,
                         double sum) {
    for (unsigned k = 0; k < shape->depth; k++)
        sum = shape->a == OF_F32 ? fmaf(a[k], b[k], sum) : fma(a[k], b[k], sum);
    return sum;
}

/* WMMA wants each row of 16 lanes to hold the same A and B. */
static bool check_replicas(struct isa_wave *wave, const struct inst *inst) {
    for (int source = 0; source < 2; source++)
        for (unsigned i = 0; i < inst->src[source].count; i++) {
            const uint32_t *row = wave_row(wave, &inst->src[source]) + i * ROW;
            for (unsigned lane = 16; lane < wave->size; lane++)
                if (row[lane] != row[lane % 16])
                    return isa_wave_fault(wave, inst, ISA_FAULT_INSTRUCTION, lane,
                                          "%c differs from that in lane %u", "AB"[source],
                                          lane % 16);
        }
    return true;
}

static void write_result(struct isa_wave *wave, const struct inst *inst, struct spot spot,
                         uint64_t raw) {
    unsigned bits = matrix_element_bits(inst->opcode->matrix.d), shift = inst->placement.shift;
    uint32_t *word =
        wave_row(wave, &inst->dst) + spot.item * (bits == 64 ? 2 : 1) * ROW + spot.lane;
    *word = bits == 16 ? (*word & ~(0xffffu << shift)) | raw << shift : raw;
    if (bits == 64) word[ROW] = raw >> 32;
}

static bool multiply(struct isa_wave *wave, const struct inst *inst) {
    const struct matrix_shape *shape = &inst->opcode->matrix;
    if (wave->traits->generation > 9 && !check_replicas(wave, inst)) return false;
    double a[MAX_INPUTS], b[MAX_INPUTS];
    read_inputs(wave, inst, 0, a);
    read_inputs(wave, inst, 1, b);
    unsigned size = shape->size, count = shape->blocks * size * size;
    unsigned bits = GREATER(matrix_element_bits(shape->d), 32);
    unsigned shift =
        matrix_element_bits(shape->d) == 16 && inst->src[2].count ? inst->placement.shift : 0;
    double sign = shape->d == OF_F64 && inst->selector & 4 ? -1 : 1;
    struct spot spots[MAX_RESULTS];
    uint64_t results[MAX_RESULTS];
    for (unsigned block = 0, n = 0; block < shape->blocks; block++)
        for (unsigned i = 0; i < size; i++)
            for (unsigned j = 0; j < size; j++, n++) {
                spots[n] = result_spot(wave, shape, block, i, j);
                uint64_t raw = raw_element(wave, &inst->src[2], bits, spots[n]) >> shift;
                double sum = accumulate(shape, a + (block * size + i) * shape->depth,
                                        b + (block * size + j) * shape->depth,
                                        sign * element_value(raw, shape->d, true));
                results[n] = result_bits(sum, shape->d, inst->clamp);
            }
    for (unsigned n = 0; n < count; n++) write_result(wave, inst, spots[n], results[n]);
    return true;
}

#define MATRIX(name, format, n0, n1, n2, n3, size, depth, blocks, A, B, D, row_flags)              \
    {#name,                                                                                        \
     format,                                                                                       \
     {n0, n1, n2, n3},                                                                             \
     .flags = row_flags,                                                                           \
     .class = ISA_CLASS_MATRIX,                                                                    \
     .run = multiply,                                                                              \
     .matrix = {size, depth, blocks, OF_##A, OF_##B, OF_##D}},
static const struct opcode rows[] = {
#include "emulator/isa/lanes/matrix.def"
};
OPCODE_TABLE(HOST(matrix_opcodes), rows);
