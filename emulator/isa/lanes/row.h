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

LANE_TYPE(NONE, uint32_t, 0, row[i] = value)
LANE_TYPE(MASK, uint32_t, row[i], row[i] = -value)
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
LANE_TYPE(WORDS, struct words, ((struct words){row[i], row[ROW + i]}),
          (row[i] = value.low, row[ROW + i] = value.high))
LANE_PAIR(F64, double, as_double, double_bits)

/* The types of a row: its result, then its sources. */
#define UNARY(T) T, T, NONE, NONE
#define BINARY(T) T, T, T, NONE
#define TERNARY(T) T, T, T, T
#define FROM1(R, A) R, A, NONE, NONE
#define FROM2(R, A, B) R, A, B, NONE
#define FROM3(R, A, B, C) R, A, B, C

#define LANE_LOOP(name, a_type, b_type, c_type, R, A, B, C, value, carry)                          \
    static void name(uint32_t *out, const uint32_t *x, const uint32_t *y, const uint32_t *z,       \
                     const struct lane_context *shared) {                                          \
        const struct lane_context context = *shared;                                               \
        EACH_BELOW(i, context.count) {                                                             \
            a_type a = read_##A(x, i);                                                             \
            b_type b = read_##B(y, i);                                                             \
            c_type c = read_##C(z, i);                                                             \
            lane_##R r = (value);                                                                  \
            (void)a, (void)b, (void)c, (void)context;                                              \
            carry;                                                                                 \
            write_##R(out, i, r);                                                                  \
        }                                                                                          \
    }
#define LANE_FUNCTION_OF(name, R, A, B, C, value, carry)                                           \
    LANE_LOOP(name, lane_##A, lane_##B, lane_##C, R, A, B, C, value, carry)
#define LANE_FUNCTION(...) LANE_FUNCTION_OF(__VA_ARGS__)

static inline int64_t saturate(int64_t value, enum type type) {
    int bits = type_is_16_bit(type) ? 16 : 32, is_signed = type == I16 || type == I32;
    int64_t high = (1ll << (bits - is_signed)) - 1, low = is_signed ? -high - 1 : 0;
    return BOUNDED(value, low, high);
}
#define SATURATING_FUNCTION_OF(name, R, A, B, C, value)                                            \
    LANE_LOOP(name, int64_t, int64_t, int64_t, R, A, B, C, saturate(value, R), )
#define SATURATING_FUNCTION(...) SATURATING_FUNCTION_OF(__VA_ARGS__)

#define LANE_ROW(name, format, gfx900, gfx942, gfx1030, gfx1100, flags, function, clamped, ...)    \
    {name,                                                                                         \
     format,                                                                                       \
     {gfx900, gfx942, gfx1030, gfx1100},                                                           \
     {__VA_ARGS__},                                                                                \
     flags,                                                                                        \
     ISA_CLASS_VECTOR,                                                                             \
     .run = HOST(run_vector),                                                                      \
     .lanes = function,                                                                            \
     .saturating = clamped},
