/* v_div_scale, v_div_fmas and v_div_fixup, for floats and doubles alike.
 *
 * The manuals' pseudocode for them does not divide: it scales a denominator that is too large up,
 * undoes a scale of 2^64 with 2^32 in one direction only, and tests the denominator for the
 * quotient's overflow. These follow its cases, with each scale in the direction that they need. */
#pragma once

#include "emulator/isa/lanes/lanes.h"

#include <float.h>
#include <math.h>

struct division_limits {
    double least_normal, largest, scale, tiny_numerator;
    int huge_quotient, zero_quotient; /* as differences of exponents */
};

static const struct division_limits single = {FLT_MIN, FLT_MAX, 0x1p64, 0x1p-103, 96, -150};
static const struct division_limits twice = {DBL_MIN, DBL_MAX, 0x1p128, 0x1p-969, 768, -1075};

/* The exponent field, in the operand's own format, give or take a constant. */
static inline int64_t exponent_field(double x, const struct division_limits *limits) {
    int64_t least = double_bits(limits->least_normal) >> 52;
    return GREATER((int64_t)(double_bits(x) >> 52 & 0x7ff), least - 1);
}

INLINE bool has_huge_quotient(double denominator, double numerator,
                              const struct division_limits *limits) {
    return exponent_field(numerator, limits) - exponent_field(denominator, limits) >=
           limits->huge_quotient;
}

INLINE bool has_tiny_quotient(double denominator, double numerator,
                              const struct division_limits *limits) {
    return fabs(numerator) / limits->least_normal < fabs(denominator);
}

/* Each case overrides those before it. */
INLINE double scale_division(double x, double denominator, double numerator,
                             const struct division_limits *limits) {
    const double up = x * limits->scale, down = x * (1 / limits->scale), size = fabs(denominator);
    const bool is_tiny = has_tiny_quotient(denominator, numerator, limits);
    double scaled = fabs(numerator) < limits->tiny_numerator ? up : x;
    scaled = is_tiny ? (x == numerator ? up : x) : scaled;
    scaled =
        size > 1 / limits->least_normal ? ((!is_tiny | (x == denominator)) ? down : x) : scaled;
    scaled = size < limits->least_normal ? up : scaled;
    scaled =
        has_huge_quotient(denominator, numerator, limits) ? (x == denominator ? up : x) : scaled;
    return ((numerator == 0) | (denominator == 0)) ? -NAN : scaled;
}

/* Whether the quotient is scaled too, which v_div_fmas must undo. */
INLINE bool scales_quotient(double denominator, double numerator,
                            const struct division_limits *limits) {
    const bool is_tiny = has_tiny_quotient(denominator, numerator, limits) &
                         !(fabs(denominator) < limits->least_normal);
    return (numerator != 0) & (denominator != 0) &
           (has_huge_quotient(denominator, numerator, limits) | is_tiny);
}

/* These round once, also when the result is denormal. `c` is the scaled quotient. */
static inline float fma_rescaled_float(float a, float b, float c) {
    float sum = fmaf(a, b, c);
    if (fabsf(c) >= 1) return sum * 0x1p64f;
    return fabsf(sum) > 0x1p-62f ? sum * 0x1p-64f : (float)(((double)a * b + c) * 0x1p-64);
}

static inline double fma_rescaled_double(double a, double b, double c) {
    double sum = fma(a, b, c);
    if (fabs(c) >= 1) return sum * 0x1p128;
    if (!(fabs(sum) < 0x1p-894)) return sum * 0x1p-128;
    /* The last place of this bias is that of a denormal, before scaling. */
    double bias = copysign(0x1p-894, c), high = c + bias, low = c - (high - bias);
    return copysign((high + fma(a, b, low) - bias) * 0x1p-128, sum);
}

static inline double fix_quotient(double quotient, double denominator, double numerator,
                                  const struct division_limits *limits) {
    double sign = copysign(1, denominator) * copysign(1, numerator);
    bool ordinary =
        numerator != 0 && denominator != 0 && isfinite(numerator) && isfinite(denominator);
    if (!ordinary) return numerator / denominator;
    /* These two products underflow and overflow as the rounding mode has it. */
    if (exponent_field(numerator, limits) - exponent_field(denominator, limits) <
        limits->zero_quotient)
        return sign * limits->least_normal * limits->least_normal;
    if (!isfinite(quotient)) return sign * limits->largest * limits->largest;
    return copysign(quotient, sign);
}
