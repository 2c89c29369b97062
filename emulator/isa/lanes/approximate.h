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

/* The next three are series that the compiler can vectorise, unlike calls of the C library. They
 * are good to 40 bits, and exact where the result is a whole number or a power of two. */

static inline double power_of_two(float x) {
    const float bounded = x < -200 ? -200 : x > 200 ? 200 : x, whole = floorf(bounded + 0.5f);
    const double t = ((double)bounded - whole) * M_LN2;
    double sum = 1;
#pragma GCC unroll 16
    for (int n = 11; n > 0; n--) sum = 1 + sum * (t * (1.0 / n));
    const double scale = as_double(double_bits(whole + (0x1p52 + 1023)) << 52);
    return x < -200 ? 0 : x > 200 ? INFINITY : x != x ? x : sum * scale;
}

/* `x` is not denormal. */
static inline double logarithm(float x) {
    const int32_t exponent = (int32_t)(float_bits(x) - float_bits((float)M_SQRT1_2)) >> 23;
    const double mantissa = as_float(float_bits(x) - ((uint32_t)exponent << 23));
    const double s = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
#pragma GCC unroll 16
    for (int n = 15; n > 0; n -= 2) sum = 2 * M_LOG2E / n + sum * (s * s);
    const float unusual = x == 0 ? -INFINITY : x < 0 ? -NAN : x;
    return x == 1 ? 0 : ((x > 0) & (x < INFINITY)) ? exponent + s * sum : unusual;
}

/* sin(2 pi turns), advanced by `quarters` right angles. */
static inline double sine_of_turns(float turns, int quarters) {
    const float fraction = 4 * (turns - truncf(turns)), nearest = nearest_float(fraction);
    const float quadrant = nearest + quarters - 4 * floorf((nearest + quarters) / 4);
    const double angle = (fraction - nearest) * M_PI_2;
    double sine = 1, cosine = 1;
#pragma GCC unroll 16
    for (int n = 14; n > 0; n -= 2) {
        sine = 1 - sine * (angle * angle * (1.0 / (n * (n + 1))));
        cosine = 1 - cosine * (angle * angle * (1.0 / (n * (n - 1))));
    }
    const double value = ((quadrant == 1) | (quadrant == 3)) ? cosine : sine * angle;
    return ((turns == 0) & !quarters) ? turns : value == 0 ? 0 : quadrant >= 2 ? -value : value;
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
