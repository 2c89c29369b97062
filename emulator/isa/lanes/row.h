/* Turns an expression into a lane function. The expression sees the sources as `a`, `b` and `c`,
 * the lane as `i`, and the `context`. */
#pragma once

#include "emulator/isa/lanes/lanes.h"

#define LANE_TYPE(name, type, read, write)                                                         \
    typedef type lane_##name;                                                                      \
    static inline type read_##name(const uint32_t *row, size_t i) {                                \
        return (void)row, (void)i, read;                                                           \
    }                                                                                              \
    static inline void write_##name(uint32_t *row, size_t i, type value) { write; }
#define LANE_WORD(name, type) LANE_TYPE(name, type, (type)row[i], row[i] = value)
#define LANE_FLOAT(name) LANE_TYPE(name, float, as_float(row[i]), row[i] = float_bits(value))
#define LANE_PAIR(name, type, from_bits, to_bits)                                                  \
    LANE_TYPE(name, type, from_bits(row[i] | (uint64_t)row[ROW + i] << 32),                        \
              (row[i] = to_bits(value), row[ROW + i] = to_bits(value) >> 32))
#define LANE_WORDS(name)                                                                           \
    LANE_TYPE(name, struct words, ((struct words){row[i], row[ROW + i]}),                          \
              (row[i] = value.low, row[ROW + i] = value.high))

LANE_TYPE(NONE, uint32_t, 0, row[i] = value)
LANE_TYPE(MASK, uint32_t, row[i] >> 31, row[i] = -value)
LANE_WORD(U16, uint32_t)
LANE_WORD(I16, int32_t)
LANE_WORD(RAW16, uint32_t)
LANE_WORD(U32, uint32_t)
LANE_WORD(I32, int32_t)
LANE_WORD(RAW32, uint32_t)
LANE_WORD(U16X2, uint32_t)
LANE_WORD(F16X2, uint32_t)
LANE_WORD(BF16X2, uint32_t)
LANE_FLOAT(F16)
LANE_FLOAT(F32)
LANE_PAIR(U64, uint64_t, (uint64_t), (uint64_t))
LANE_PAIR(I64, int64_t, (int64_t), (uint64_t))
LANE_PAIR(RAW64, uint64_t, (uint64_t), (uint64_t))
LANE_WORDS(WORDS)
LANE_WORDS(SIGNED_WORDS)
LANE_PAIR(F64, double, as_double, double_bits)

/* The types of a row: its result, then its sources. */
#define UNARY(T) T, T, NONE, NONE
#define BINARY(T) T, T, T, NONE
#define TERNARY(T) T, T, T, T
#define FROM1(R, A) R, A, NONE, NONE
#define FROM2(R, A, B) R, A, B, NONE
#define FROM3(R, A, B, C) R, A, B, C

#define LANE_HEAD(name)                                                                            \
    static void name(uint32_t *out, const uint32_t *x, const uint32_t *y, const uint32_t *z,       \
                     const struct lane_context *shared)
#define LANE_LOOP(R, sources, value, carry)                                                        \
    const struct lane_context context = *shared;                                                   \
    EACH_BELOW(i, context.count) {                                                                 \
        sources;                                                                                   \
        lane_##R r = (value);                                                                      \
        (void)a, (void)b, (void)c, (void)context;                                                  \
        carry;                                                                                     \
        write_##R(out, i, r);                                                                      \
    }
#define SOURCES_AS(a_type, b_type, c_type, A, B, C)                                                \
    a_type a = read_##A(x, i);                                                                     \
    b_type b = read_##B(y, i);                                                                     \
    c_type c = read_##C(z, i)
#define SOURCES(A, B, C) SOURCES_AS(lane_##A, lane_##B, lane_##C, A, B, C)

#define LANE_FUNCTION_OF(name, R, A, B, C, value, carry)                                           \
    LANE_HEAD(name) { LANE_LOOP(R, SOURCES(A, B, C), value, carry) }
#define LANE_FUNCTION(...) LANE_FUNCTION_OF(__VA_ARGS__)

/* Of the sources in `uniform`, only the first lane is read. */
enum { BY_A = 1, BY_B = 2, BY_C = 4 };
#define UNIFORM_FUNCTION_OF(name, R, A, B, C, uniform, value)                                      \
    LANE_HEAD(name) {                                                                              \
        const lane_##A a0 = read_##A(x, 0);                                                        \
        const lane_##B b0 = read_##B(y, 0);                                                        \
        const lane_##C c0 = read_##C(z, 0);                                                        \
        LANE_LOOP(R, lane_##A a = (uniform) & BY_A ? a0 : read_##A(x, i);                          \
                  lane_##B b = (uniform) & BY_B ? b0 : read_##B(y, i);                             \
                  lane_##C c = (uniform) & BY_C ? c0 : read_##C(z, i), value, )                    \
    }
#define UNIFORM_FUNCTION(...) UNIFORM_FUNCTION_OF(__VA_ARGS__)

#define PRODUCT_FUNCTION_OF(name, R, A, B, C, flags, value, carry)                                 \
    LANE_HEAD(name) {                                                                              \
        lane_row products[2];                                                                      \
        multiply_rows(products, x, y, shared->count, A == I32);                                    \
        LANE_LOOP(R, SOURCES(A, B, C); struct words product = read_WORDS(products[0], i), value,   \
                                       if ((flags) & WRITES_MASK)                                  \
                                           write_MASK(context.carry_out, i, carry))                \
    }
#define PRODUCT_FUNCTION(...) PRODUCT_FUNCTION_OF(__VA_ARGS__)

/* A chunk's doubles, in the order that the host joins their words most easily. */
union doubles {
    chunk pairs[2];
    double values[CHUNK];
};

INLINE void join_doubles(union doubles *out, const uint32_t *row) {
    const chunk low = CHUNK_AT(row), high = CHUNK_AT(row + ROW);
    out->pairs[0] = __builtin_shufflevector(low, high, 0, 8, 1, 9, 4, 12, 5, 13);
    out->pairs[1] = __builtin_shufflevector(low, high, 2, 10, 3, 11, 6, 14, 7, 15);
}

INLINE void split_doubles(uint32_t *row, const union doubles *in) {
    CHUNK_AT(row) = __builtin_shufflevector(in->pairs[0], in->pairs[1], 0, 2, 8, 10, 4, 6, 12, 14);
    CHUNK_AT(row + ROW) =
        __builtin_shufflevector(in->pairs[0], in->pairs[1], 1, 3, 9, 11, 5, 7, 13, 15);
}

#define DOUBLES_FUNCTION_OF(name, R, A, B, C, value)                                               \
    LANE_HEAD(name) {                                                                              \
        for (unsigned first = 0, count = shared->count; first < count; first += CHUNK) {           \
            union doubles as, bs, cs, results;                                                     \
            join_doubles(&as, x + first);                                                          \
            join_doubles(&bs, y + first);                                                          \
            join_doubles(&cs, (C == NONE ? y : z) + first);                                        \
            for (int i = 0; i < CHUNK; i++) {                                                      \
                const double a = as.values[i], b = bs.values[i], c = cs.values[i];                 \
                results.values[i] = ((void)c, value);                                              \
            }                                                                                      \
            split_doubles(out + first, &results);                                                  \
        }                                                                                          \
    }
#define DOUBLES_FUNCTION(...) DOUBLES_FUNCTION_OF(__VA_ARGS__)

#define HALVES_FUNCTION_OF(name, R, A, B, C, value)                                                \
    LANE_HEAD(name) {                                                                              \
        for (unsigned first = 0, count = shared->count; first < count; first += GROUP) {           \
            float as[2][GROUP], bs[2][GROUP];                                                      \
            widen_group(as[0], x + first, 0), widen_group(as[1], x + first, 16);                   \
            widen_group(bs[0], y + first, 0), widen_group(bs[1], y + first, 16);                   \
            EACH_BELOW(i, GROUP) {                                                                 \
                const float a0 = as[0][i], a1 = as[1][i], b0 = bs[0][i], b1 = bs[1][i];            \
                const lane_##C c = read_##C(z + first, i);                                         \
                write_##R(out + first, i, value);                                                  \
            }                                                                                      \
        }                                                                                          \
    }
#define HALVES_FUNCTION(...) HALVES_FUNCTION_OF(__VA_ARGS__)

static inline int64_t saturate(int64_t value, enum type type) {
    int bits = type_is_16_bit(type) ? 16 : 32, is_signed = type == I16 || type == I32;
    int64_t high = (1ll << (bits - is_signed)) - 1, low = is_signed ? -high - 1 : 0;
    return BOUNDED(value, low, high);
}
#define SATURATING_FUNCTION_OF(name, R, A, B, C, value)                                            \
    LANE_HEAD(name) {                                                                              \
        LANE_LOOP(R, SOURCES_AS(int64_t, int64_t, int64_t, A, B, C), saturate(value, R), )         \
    }
#define SATURATING_FUNCTION(...) SATURATING_FUNCTION_OF(__VA_ARGS__)

/* After the function come any further fields, in parentheses, and then the types. */
#define LANE_FIELDS(...) __VA_ARGS__
#define LANE_ROW(name, format, gfx900, gfx942, gfx1030, gfx1100, flags, function, fields, ...)     \
    {name,                                                                                         \
     format,                                                                                       \
     {gfx900, gfx942, gfx1030, gfx1100},                                                           \
     {__VA_ARGS__},                                                                                \
     flags,                                                                                        \
     ISA_CLASS_VECTOR,                                                                             \
     .run = isa_run_planned,                                                                       \
     .lanes = function,                                                                            \
     LANE_FIELDS fields},
