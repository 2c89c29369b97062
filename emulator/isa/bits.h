/* Bit operations that scalar and vector opcodes share. */
#pragma once

#include <stdint.h>

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define BOUNDED(x, low, high) LESSER(GREATER(x, low), high)

static inline uint32_t reverse32(uint32_t x) {
    x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
    return __builtin_bswap32(x);
}

/* The searches give -1 when they find nothing. */
static inline int32_t lowest_one(uint64_t x) { return x ? __builtin_ctzll(x) : -1; }
static inline int32_t leading_zeros32(uint32_t x) { return x ? __builtin_clz(x) : -1; }
static inline int32_t leading_zeros64(uint64_t x) { return x ? __builtin_clzll(x) : -1; }
