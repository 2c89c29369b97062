/* What each atomic makes of the value in memory. A 32-bit one gets its operands zero-extended. */
#pragma once

#include "emulator/isa/lanes/narrow.h"

#define ATOMIC(name, result)                                                                       \
    static uint64_t atomic_##name(uint64_t old, uint64_t data, uint64_t other) {                   \
        (void)old, (void)other;                                                                    \
        return result;                                                                             \
    }

static inline uint32_t add_halves(uint32_t a, uint32_t b) {
    return float_to_half(half_to_float(a) + half_to_float(b));
}
static inline uint32_t add_bfloats(uint32_t a, uint32_t b) {
    return float_to_bfloat(bfloat_to_float(a) + bfloat_to_float(b));
}

/* A NaN loses, and -0 is less than 0. */
static inline bool precedes(double a, double b) {
    return a < b || (a == b && signbit(a) && !signbit(b));
}
#define FLOAT_ATOMICS(type, from_bits, to_bits)                                                    \
    ATOMIC(add_##type, to_bits(from_bits(old) + from_bits(data)))                                  \
    ATOMIC(min_##type,                                                                             \
           isnan(from_bits(old)) || precedes(from_bits(data), from_bits(old)) ? data : old)        \
    ATOMIC(max_##type,                                                                             \
           isnan(from_bits(old)) || precedes(from_bits(old), from_bits(data)) ? data : old)        \
    ATOMIC(cmpswap_##type, from_bits(old) == from_bits(other) ? data : old)                        \
    ATOMIC(cmpst_##type, from_bits(old) == from_bits(data) ? other : old)

// clang-format off
ATOMIC(swap, data)
ATOMIC(cmpswap, old == other ? data : old)
ATOMIC(cmpst, old == data ? other : old)
ATOMIC(add, old + data)
ATOMIC(sub, old - data)
ATOMIC(rsub, data - old)
ATOMIC(csub, old < data ? 0 : old - data)
ATOMIC(wrap, old >= data ? old - data : old + other)
ATOMIC(inc, old >= data ? 0 : old + 1)
ATOMIC(dec, old == 0 || old > data ? data : old - 1)
ATOMIC(umin, LESSER(old, data))
ATOMIC(umax, GREATER(old, data))
ATOMIC(min_i32, (uint32_t)LESSER((int32_t)old, (int32_t)data))
ATOMIC(max_i32, (uint32_t)GREATER((int32_t)old, (int32_t)data))
ATOMIC(min_i64, LESSER((int64_t)old, (int64_t)data))
ATOMIC(max_i64, GREATER((int64_t)old, (int64_t)data))
ATOMIC(and, old & data)
ATOMIC(or, old | data)
ATOMIC(xor, old ^ data)
ATOMIC(mskor, (old & ~data) | other)
FLOAT_ATOMICS(f32, as_float, float_bits)
FLOAT_ATOMICS(f64, as_double, double_bits)
ATOMIC(pk_add_f16, add_halves(old, data) | add_halves(old >> 16, data >> 16) << 16)
ATOMIC(pk_add_bf16, add_bfloats(old, data) | add_bfloats(old >> 16, data >> 16) << 16)
// clang-format on
