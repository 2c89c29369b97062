/* MFMA and WMMA. Both ignore EXEC and the float modes. The manuals do not say how the sum is
 * rounded: here floats and doubles take one fused step for each product, and narrower elements are
 * summed in a double and rounded once. The rows are in matrix.def. */
#include "emulator/isa/lanes/narrow.h"
#include "emulator/isa/lanes/row.h"

enum { MAX_ITEMS = 32, MAX_DEPTH = 64, MAX_SIZE = 32, BAND = 4 };

/* An operand's values: the first item of every lane, then the second, and so on. */
typedef double items[MAX_ITEMS][ROW];

/* Element `item` of those that one lane holds. */
struct spot {
    unsigned lane, item;
};

/* Every size of a matrix is a power of two. */
static unsigned quotient(unsigned x, unsigned size) { return x >> __builtin_ctz(size); }
static unsigned modulo(unsigned x, unsigned size) { return x & (size - 1); }

#define CONVERT(value)                                                                             \
    EACH_BELOW(i, lanes) {                                                                         \
        const uint32_t raw = row[i] >> shift & mask;                                               \
        out[i] = (value);                                                                          \
    }                                                                                              \
    break

INLINE void read_halves(double *out, const uint32_t *row, unsigned shift, unsigned lanes) {
    for (unsigned first = 0; first < lanes; first += GROUP) {
        float values[GROUP];
        widen_group(values, row + first, shift);
        EACH_BELOW(i, GROUP) out[first + i] = values[i];
    }
}

static void read_item(double *out, const uint32_t *row, unsigned shift, enum matrix_element element,
                      bool is_signed, unsigned lanes) {
    const uint32_t mask = UINT32_MAX >> (32 - LESSER(matrix_element_bits(element), 32));
    const uint32_t sign = is_signed ? mask ^ mask >> 1 : 0;
    switch (element) {
    case OF_F64: CONVERT(as_double(raw | (uint64_t)row[ROW + i] << 32));
    case OF_F32: CONVERT(as_float(raw));
    case OF_XF32: CONVERT(as_float(raw & 0xffffe000));
    case OF_F16: read_halves(out, row, shift, lanes); break;
    case OF_BF16: CONVERT(bfloat_to_float(raw));
    case OF_FP8: CONVERT(byte_to_float(raw, FP8_FRACTION));
    case OF_BF8: CONVERT(byte_to_float(raw, BF8_FRACTION));
    default: CONVERT((int32_t)((raw ^ sign) - sign));
    }
}

static void negate(items values, unsigned count) {
    for (unsigned item = 0; item < count; item++)
        for (unsigned lane = 0; lane < ROW; lane++) values[item][lane] *= -1;
}

/* BLGP rearranges the lanes of B. */
static void rearrange(double *values, unsigned pattern) {
    double old[ROW];
    memcpy(old, values, sizeof old);
    for (unsigned lane = 0; lane < ROW; lane++) {
        const unsigned lanes[] = {lane, lane % 32, lane % 32 + 32, (lane + 16) % 64};
        values[lane] = old[pattern < 4 ? lanes[pattern] : lane % 16 + 16 * (pattern - 4)];
    }
}

static void read_inputs(const struct isa_wave *wave, const struct inst *inst, int source,
                        items values) {
    const struct matrix_shape *shape = &inst->opcode->matrix;
    const enum matrix_element element = source ? shape->b : shape->a;
    const bool is_mfma = wave->traits->generation == 9, marked = inst->selector >> source & 1;
    const unsigned bits = matrix_element_bits(element);
    const unsigned count = quotient(32 * inst->src[source].count, bits);
    for (unsigned item = 0; item < count; item++) {
        read_item(values[item], wave_row(wave, &inst->src[source]) + item * bits / 32 * ROW,
                  item * bits % 32, element, is_mfma || marked, wave->size);
        if (is_mfma && source == 1 && shape->d != OF_F64 && inst->selector)
            rearrange(values[item], inst->selector);
    }
    /* For doubles, the field negates instead. */
    if (shape->d == OF_F64 && marked) negate(values, count);
}

/* Where element `k` of the first row of A is, or of the first column of B. The others follow in
 * the next lanes. */
static struct spot input_spot(const struct inst *inst, bool is_mfma, int source, unsigned block,
                              unsigned k) {
    const struct matrix_shape *shape = &inst->opcode->matrix;
    if (!is_mfma) return (struct spot){0, k};
    unsigned in_lane = shape->depth * shape->size * shape->blocks / 64;
    if (source == 0 && shape->blocks > 1 && shape->d != OF_F64)
        block =
            (block >> inst->a_broadcast_size << inst->a_broadcast_size) + inst->a_broadcast_block;
    return (struct spot){shape->size * (block + shape->blocks * quotient(k, in_lane)) % 64,
                         modulo(k, in_lane)};
}

/* Where row `i` of the result starts. */
static struct spot result_spot(const struct isa_wave *wave, const struct matrix_shape *shape,
                               unsigned block, unsigned i) {
    const unsigned size = shape->size;
    const unsigned across = quotient(wave->size, size); /* rows that one register spans */
    if (wave->traits->generation > 9 || (shape->d == OF_F64 && size == 16))
        return (struct spot){modulo(i, across) * size, quotient(i, across)};
    if (shape->d == OF_F64) return (struct spot){16 * i + 4 * block, 0};
    /* A lane holds runs of four rows. */
    unsigned run = (block * size + i) / 4;
    return (struct spot){modulo(run, across) * size, quotient(run, across) * 4 + i % 4};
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

/* For each step of K, where a column of A and a row of B start. */
struct factors {
    const double *a[MAX_DEPTH], *b[MAX_DEPTH];
    unsigned depth;
};

/* Adds their products to the rows of sums from `first`. A row is one chain of dependent steps, so
 * the host is given several at once. */
INLINE void accumulate(double *const rows[BAND], const struct factors *factors, unsigned first,
                       unsigned size, bool is_single) {
    double sums[BAND][MAX_SIZE];
    UNROLLED for (unsigned i = 0; i < BAND; i++) memcpy(sums[i], rows[i], size * sizeof(double));
    for (unsigned k = 0; k < factors->depth; k++) {
        const double *a = factors->a[k] + first, *b = factors->b[k];
        UNROLLED for (unsigned i = 0; i < BAND; i++) UNROLLED for (unsigned j = 0; j < size; j++)
            sums[i][j] = is_single ? fmaf(a[i], b[j], sums[i][j]) : fma(a[i], b[j], sums[i][j]);
    }
    UNROLLED for (unsigned i = 0; i < BAND; i++) memcpy(rows[i], sums[i], size * sizeof(double));
}

/* The column of a sparse A that starts at `start`, with its zeros. */
static void expand_column(const struct isa_wave *wave, const struct inst *inst, items a,
                          struct spot start, double *column) {
    for (unsigned i = 0; i < inst->opcode->matrix.size; i++) {
        struct spot spot = {start.lane + i, start.item};
        column[i] = find_sparse(wave, inst, &spot) ? a[spot.item][spot.lane] : 0;
    }
}

static void multiply_block(const struct isa_wave *wave, const struct inst *inst, unsigned block,
                           items a, items b, items sums) {
    const struct matrix_shape *shape = &inst->opcode->matrix;
    const bool is_mfma = wave->traits->generation == 9, is_sparse = inst->opcode->flags & SPARSE;
    const unsigned size = shape->size;
    double dense[MAX_DEPTH][MAX_SIZE];
    struct factors factors;
    factors.depth = shape->depth;
    for (unsigned k = 0; k < factors.depth; k++) {
        const struct spot left = input_spot(inst, is_mfma, 0, block, k);
        const struct spot right = input_spot(inst, is_mfma, 1, block, k);
        if (is_sparse) expand_column(wave, inst, a, left, dense[k]);
        factors.a[k] = is_sparse ? dense[k] : &a[left.item][left.lane];
        factors.b[k] = &b[right.item][right.lane];
    }
    for (unsigned first = 0; first < size; first += BAND) {
        double *rows[BAND];
        for (unsigned i = 0; i < BAND; i++) {
            const struct spot spot = result_spot(wave, shape, block, first + i);
            rows[i] = &sums[spot.item][spot.lane];
        }
        /* With a fixed count, the sums stay in the host's registers. */
        if (size == 4)
            accumulate(rows, &factors, first, 4, shape->a == OF_F32);
        else if (shape->a == OF_F32)
            accumulate(rows, &factors, first, size, true);
        else if (size == 16)
            accumulate(rows, &factors, first, 16, false);
        else
            accumulate(rows, &factors, first, MAX_SIZE, false);
    }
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

/* Each of C's items, and of D's, has registers of its own. */
static void read_sums(const struct isa_wave *wave, const struct inst *inst, items sums,
                      unsigned count) {
    const enum matrix_element element = inst->opcode->matrix.d;
    const struct operand *c = &inst->src[2];
    const unsigned step = element == OF_F64 ? 2 * ROW : ROW;
    lane_row constant[2];
    for (int i = 0; i < 2 && !c->count; i++)
        EACH_BELOW(lane, ROW) constant[i][lane] = c->constant_words[i];
    for (unsigned item = 0; item < count; item++)
        read_item(sums[item], c->count ? wave_row(wave, c) + item * step : constant[0],
                  matrix_element_bits(element) == 16 && c->count ? inst->placement.shift : 0,
                  element, true, wave->size);
    if (element == OF_F64 && inst->selector & 4) negate(sums, count);
}

static void write_item(uint32_t *row, const double *sums, const struct inst *inst, unsigned lanes) {
    const enum matrix_element element = inst->opcode->matrix.d;
    const unsigned shift = inst->placement.shift;
    if (element == OF_F64) {
        EACH_BELOW(i, lanes) write_F64(row, i, sums[i]);
    } else if (element == OF_F32) {
        EACH_BELOW(i, lanes) write_F32(row, i, (float)sums[i]);
    } else if (element == OF_I32) {
        for (unsigned i = 0; i < lanes; i++)
            row[i] = (int64_t)(inst->clamp ? BOUNDED(sums[i], INT32_MIN, INT32_MAX) : sums[i]);
    } else {
        EACH_BELOW(i, lanes) {
            const float sum = round_to_odd(sums[i]);
            const uint32_t half = element == OF_F16 ? float_to_half(sum) : float_to_bfloat(sum);
            row[i] = (row[i] & ~(0xffffu << shift)) | half << shift;
        }
    }
}

static bool multiply(struct isa_wave *wave, const struct inst *inst) {
    const struct matrix_shape *shape = &inst->opcode->matrix;
    if (wave->traits->generation > 9 && !check_replicas(wave, inst)) return false;
    const unsigned registers = shape->d == OF_F64 ? 2 : 1, count = inst->dst.count / registers;
    alignas(ROW_ALIGNMENT) items a, b, sums;
    read_inputs(wave, inst, 0, a);
    read_inputs(wave, inst, 1, b);
    read_sums(wave, inst, sums, count);
    for (unsigned block = 0; block < shape->blocks; block++)
        multiply_block(wave, inst, block, a, b, sums);
    for (unsigned item = 0; item < count; item++)
        write_item(wave_row(wave, &inst->dst) + item * registers * ROW, sums[item], inst,
                   wave->size);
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
