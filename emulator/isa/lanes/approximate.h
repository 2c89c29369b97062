/* The transcendental opcodes. AMD documents their error and not their bits, so these spend the
 * error that is documented: code that needs more accuracy fails here, as it might on a GPU. */
#pragma once

#include "emulator/isa/lanes/lanes.h"

#include <math.h>

#define BELOW_SINGLE ((1ull << 29) - 1) /* the bits of a double that a float lacks */

/* One of the two floats around `exact`, chosen by a hash of the input's magnitude. */
static inline float within_ulp(double exact, float input) {
    uint32_t hash = (float_bits(input) << 1) * 0x9e3779b1;
    uint64_t away = (hash ^ hash << 13) >> 31 ? BELOW_SINGLE : 0;
    return (float)as_double((double_bits(exact) + away) & ~BELOW_SINGLE);
}

/* An error of up to 2^29 ULP. */
static inline double single_precision(double exact) {
    return as_double(double_bits(exact) & ~BELOW_SINGLE);
}

/* When the mantissa is all ones, Newton's steps cannot reach the rounded reciprocal from below.
 * AMD documents its division sequences as correctly rounded, so that estimate must be. */
static inline float reciprocal(float x) {
    bool all_ones = !(~float_bits(x) << 9);
    return all_ones ? 1 / x : within_ulp(1.0 / x, x);
}
static inline double reciprocal_double(double x) {
    return ~double_bits(x) << 12 ? single_precision(1 / x) : 1 / x;
}

/* sin(2 pi turns), advanced by `quarters` right angles; exact at each multiple of one. */
static inline double sine_of_turns(double turns, unsigned quarters) {
    if (!isfinite(turns)) return turns * 0;
    if (turns == 0 && !quarters) return turns;
    double fraction = turns - trunc(turns), nearest = roundeven(4 * fraction);
    double angle = (fraction - nearest / 4) * (2 * M_PI);
    unsigned quadrant = (int)nearest + quarters;
    double value = quadrant & 1 ? cos(angle) : sin(angle);
    return quadrant & 2 ? 0 - value : value;
}

/* 53 bits of 2/pi, from where they matter to the reduction of `x`. */
static inline double two_over_pi_segment(double x, uint32_t segment) {
    static const uint64_t bits[20] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
        0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
        0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
        0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000,
    };
    int exponent = double_bits(x) >> 52 & 0x7ff;
    int shift = segment % 32 * 53 + GREATER(exponent - 1077, 0), word = shift / 64;
    if (word >= 19) return 0;
    uint64_t window = bits[word] << shift % 64 | bits[word + 1] >> 1 >> (63 - shift % 64);
    return ldexp((double)(window >> 11), -53 - shift + (exponent >= 1968 ? 128 : 0));
}
