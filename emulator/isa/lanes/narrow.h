/* Floats of fewer than 32 bits. Narrowing follows the host's rounding mode unless it says not. */
#pragma once

#include "emulator/isa/lanes/lanes.h"

#include <math.h>

#define FLOAT_SIGN 0x80000000u
#define FLOAT_EXPONENT 0x7f800000u
#define FLOAT_QUIET 0x00400000u

/* Exact, and a signalling NaN stays one. */
static inline float half_to_float(uint32_t half) {
    uint32_t magnitude = half & 0x7fff;
    uint32_t normal = (magnitude << 13) + (magnitude >= 0x7c00 ? 224u << 23 : 112u << 23);
    uint32_t subnormal = float_bits((float)(int32_t)magnitude * 0x1p-24f);
    return as_float((magnitude < 0x400 ? subnormal : normal) | (half & 0x8000) << 16);
}

/* The halves at bit `shift` of a group of lanes. Only for arithmetic: a NaN may become quiet. */
INLINE void widen_group(float out[GROUP], const uint32_t *row, unsigned shift) {
#ifdef __AVX512F__
    for (unsigned i = 0; i < GROUP; i += 16) {
        const __m512i words = _mm512_srli_epi32(_mm512_loadu_si512(row + i), shift);
        _mm512_storeu_ps(out + i, _mm512_cvtph_ps(_mm512_cvtepi32_epi16(words)));
    }
#else
    EACH_BELOW(i, GROUP) out[i] = half_to_float(row[i] >> shift);
#endif
}

static inline uint32_t float_to_half(float value) {
    uint32_t bits = float_bits(value), sign = bits & FLOAT_SIGN;
    /* Overflowing a float gives infinity or the largest value, as the mode has it. */
    float bounded = value * 0x1p112f * 0x1p-112f;
    float kept = fabsf(value) < 1 ? value : bounded;
    /* Adding a power of two whose last place is the half's rounds to that place. */
    uint32_t exponent = BOUNDED(float_bits(kept) & FLOAT_EXPONENT, 113u << 23, 143u << 23);
    uint32_t sum = float_bits(kept + as_float((exponent + (13u << 23)) | sign));
    uint32_t finite = ((exponent - (113u << 23)) >> 13) + (sum & 0xfff);
    uint32_t half = fabsf(kept) < 0x1p16f ? finite : 0x7c00;
    return (value != value ? 0x7e00 | (bits >> 13 & 0x3ff) : half) | sign >> 16;
}

static inline uint32_t float_to_half_toward_zero(float value) {
    float magnitude = fabsf(value);
    uint32_t normal = LESSER((float_bits(magnitude) - (112u << 23)) >> 13, 0x7bffu);
    uint32_t subnormal = (int32_t)(LESSER(magnitude, 1) * 0x1p24f);
    if (!(magnitude < INFINITY)) return float_to_half(value);
    return (magnitude < 0x1p-14f ? subnormal : normal) | (float_bits(value) >> 31) << 15;
}

/* Keeps enough of `value` that rounding the float again is the same as rounding `value` once. */
static inline float round_to_odd(double value) {
    uint64_t bits = double_bits(value), low = (1u << 29) - 1;
    return (float)as_double((bits & ~low) | (((bits & low) + low) & (low + 1)));
}

static inline float bfloat_to_float(uint32_t bfloat) { return as_float(bfloat << 16); }

/* To nearest, in every mode. */
static inline uint32_t float_to_bfloat(float value) {
    uint32_t bits = float_bits(value);
    return (value != value ? bits | FLOAT_QUIET : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

/* gfx942's 8-bit floats have no infinity and no -0, and their one NaN is 0x80. */
enum { FP8_FRACTION = 3, BF8_FRACTION = 2 };

static inline int byte_float_bias(int fraction_bits) { return 64 >> fraction_bits; }

static inline float byte_to_float(uint32_t byte, int fraction_bits) {
    int exponent = (byte & 0x7f) >> fraction_bits, unit = 1 << fraction_bits;
    float magnitude = ldexpf((byte & (unit - 1)) + (exponent ? unit : 0),
                             GREATER(exponent, 1) - byte_float_bias(fraction_bits) - fraction_bits);
    if ((byte & 0xff) == 0x80) return -NAN;
    return byte & 0x80 ? -magnitude : magnitude;
}
