/* The C library's and CUDA's math functions that ocml or one instruction gives as they are. */
#include "codegen/library/math.h"

#define OCML_1(T, f, bits, name, ocml)                                                             \
    T __ocml_##ocml##bits(T);                                                                      \
    T name##f(T x) { return __ocml_##ocml##bits(x); }
#define OCML_2(T, f, bits, name, ocml)                                                             \
    T __ocml_##ocml##bits(T, T);                                                                   \
    T name##f(T x, T y) { return __ocml_##ocml##bits(x, y); }
#define OCML_3(T, f, bits, name, ocml)                                                             \
    T __ocml_##ocml##bits(T, T, T);                                                                \
    T name##f(T x, T y, T z) { return __ocml_##ocml##bits(x, y, z); }
#define OCML_4(T, f, bits, name, ocml)                                                             \
    T __ocml_##ocml##bits(T, T, T, T);                                                             \
    T name##f(T x, T y, T z, T w) { return __ocml_##ocml##bits(x, y, z, w); }

#define RENAMED(arity, name, ocml) BOTH_PRECISIONS(OCML_##arity, name, ocml)
#define SAME(arity, name) RENAMED(arity, name, name)

SAME(1, acos)
SAME(1, acosh)
SAME(1, asin)
SAME(1, asinh)
SAME(1, atan)
SAME(1, atanh)
SAME(1, cos)
SAME(1, cosh)
SAME(1, cospi)
SAME(1, erf)
SAME(1, erfc)
SAME(1, erfcinv)
SAME(1, exp)
SAME(1, exp2)
SAME(1, j0)
SAME(1, lgamma)
SAME(1, log10)
SAME(1, log2)
SAME(1, logb)
SAME(1, rcbrt)
SAME(1, rsqrt)
SAME(1, sin)
SAME(1, sinh)
SAME(1, sinpi)
SAME(1, tan)
SAME(1, tanh)
SAME(1, y0)
SAME(1, y1)
SAME(2, atan2)
SAME(2, fdim)
SAME(2, fmod)
SAME(2, hypot)
SAME(2, remainder)
RENAMED(1, cyl_bessel_i0, i0)
RENAMED(1, normcdf, ncdf)
RENAMED(1, normcdfinv, ncdfinv)
RENAMED(3, norm3d, len3)
RENAMED(4, norm4d, len4)

/* math_refined.c and math_power.c have the other precision of these. */
OCML_1(double, , _f64, cbrt, cbrt)
OCML_1(double, , _f64, exp10, exp10)
OCML_2(double, , _f64, nextafter, nextafter)
OCML_2(double, , _f64, pow, pow)
OCML_1(float, f, _f32, erfcx, erfcx)
OCML_1(double, , _f64, erfinv, erfinv)
OCML_1(double, , _f64, log, log)
OCML_1(double, , _f64, tgamma, tgamma)

#define SINE_AND_COSINE(T, f, bits, name)                                                          \
    T __ocml_##name##bits(T, LOCAL __typeof__(T) *);                                               \
    void name##f(T x, __typeof__(T) *sine, __typeof__(T) *cosine) {                                \
        T second;                                                                                  \
        *sine = __ocml_##name##bits(x, (LOCAL __typeof__(T) *)&second);                            \
        *cosine = second;                                                                          \
    }

BOTH_PRECISIONS(SINE_AND_COSINE, sincos)
BOTH_PRECISIONS(SINE_AND_COSINE, sincospi)

#define QUOTIENT_AND_EXPONENT(T, f, bits, ...)                                                     \
    T __ocml_remquo##bits(T, T, LOCAL int *);                                                      \
    T remquo##f(T x, T y, int *quotient) {                                                         \
        int low_bits;                                                                              \
        T rest = __ocml_remquo##bits(x, y, (LOCAL int *)&low_bits);                                \
        *quotient = low_bits;                                                                      \
        return rest;                                                                               \
    }                                                                                              \
    int __ocml_ilogb##bits(T);                                                                     \
    int ilogb##f(T x) { return x == 0 || __builtin_isnan(x) ? INT32_MIN : __ocml_ilogb##bits(x); }

BOTH_PRECISIONS(QUOTIENT_AND_EXPONENT)

/* The back end expands the rest by itself, exactly. */
#define BUILTIN_1(T, f, bits, name)                                                                \
    T name##f(T x) { return __builtin_##name##f(x); }
#define BUILTIN_2(T, f, bits, name)                                                                \
    T name##f(T x, T y) { return __builtin_##name##f(x, y); }

BOTH_PRECISIONS(BUILTIN_1, ceil)
BOTH_PRECISIONS(BUILTIN_1, fabs)
BOTH_PRECISIONS(BUILTIN_1, floor)
BOTH_PRECISIONS(BUILTIN_1, nearbyint)
BOTH_PRECISIONS(BUILTIN_1, rint)
BOTH_PRECISIONS(BUILTIN_1, round)
BOTH_PRECISIONS(BUILTIN_1, sqrt)
BOTH_PRECISIONS(BUILTIN_1, trunc)
BOTH_PRECISIONS(BUILTIN_2, copysign)
BOTH_PRECISIONS(BUILTIN_2, fmax)
BOTH_PRECISIONS(BUILTIN_2, fmin)

/* A conversion saturates, and NaN gives the least value, as on NVIDIA's GPUs. */
#define TO_INTEGER(T, f, bits, name)                                                               \
    long long ll##name##f(T x) {                                                                   \
        T whole = name##f(x);                                                                      \
        if (whole >= (T)0x1p63) return INT64_MAX;                                                  \
        return whole >= (T) - 0x1p63 ? (long long)whole : INT64_MIN;                               \
    }                                                                                              \
    long l##name##f(T x) { return ll##name##f(x); }

BOTH_PRECISIONS(TO_INTEGER, rint)
BOTH_PRECISIONS(TO_INTEGER, round)

#define PARTS(T, f, bits, ...)                                                                     \
    T fma##f(T x, T y, T z) { return __builtin_fma##f(x, y, z); }                                  \
    T ldexp##f(T x, int exponent) { return __builtin_ldexp##f(x, exponent); }                      \
    T scalbn##f(T x, int exponent) { return ldexp##f(x, exponent); }                               \
    T scalbln##f(T x, long exponent) {                                                             \
        long clamped = exponent < INT32_MIN   ? INT32_MIN                                          \
                       : exponent > INT32_MAX ? INT32_MAX                                          \
                                              : exponent;                                          \
        return ldexp##f(x, (int)clamped);                                                          \
    }                                                                                              \
    T frexp##f(T x, int *exponent) { return __builtin_frexp##f(x, exponent); }                     \
    T modf##f(T x, __typeof__(T) *whole) {                                                         \
        *whole = trunc##f(x);                                                                      \
        return copysign##f(__builtin_isinf(x) ? 0 : x - trunc##f(x), x);                           \
    }                                                                                              \
    T nan##f(const char *payload __attribute__((unused))) { return __builtin_nan##f(""); }         \
    int __finite##f(T x) { return __builtin_isfinite(x); }                                         \
    int __isinf##f(T x) { return __builtin_isinf(x); }                                             \
    int __isnan##f(T x) { return __builtin_isnan(x); }                                             \
    int __signbit##f(T x) { return __builtin_signbit(x) != 0; }

BOTH_PRECISIONS(PARTS)
