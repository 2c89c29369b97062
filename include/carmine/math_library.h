/* The math library: <math.h> as the device has it, and the functions that CUDA adds. The device
 * library defines them all under their C names. */
#pragma once

#include "intrinsic.h"

#include <math.h>

/* The lists below name each function as it is for double. Its float twin ends in f. */
#define __CARMINE_DECLARE(spaces, Result, name, ...)                                               \
    extern "C" spaces Result name(__VA_ARGS__) __THROW;
#define __CARMINE_BOTH(Result, name, ...)                                                          \
    __CARMINE_DECLARE(__host__ __device__, Result, name, __VA_ARGS__)
#define __CARMINE_DEVICE_ONLY(Result, name, ...)                                                   \
    __CARMINE_DECLARE(__device__, Result, name, __VA_ARGS__)

#define __CARMINE_UNARY(name)                                                                      \
    __CARMINE_BOTH(double, name, double) __CARMINE_BOTH(float, name##f, float)
#define __CARMINE_BINARY(name)                                                                     \
    __CARMINE_BOTH(double, name, double, double) __CARMINE_BOTH(float, name##f, float, float)

/* clang-format off */
#define __CARMINE_C_UNARY(X)                                                                       \
    X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(erf)       \
    X(erfc) X(exp) X(exp2) X(expm1) X(fabs) X(floor) X(lgamma) X(log) X(log10) X(log1p) X(log2)    \
    X(logb) X(nearbyint) X(rint) X(round) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) X(tgamma) X(trunc)
#define __CARMINE_C_BINARY(X)                                                                      \
    X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)
#define __CARMINE_GNU_UNARY(X) X(exp10) X(j0) X(j1) X(y0) X(y1)
#define __CARMINE_CUDA_UNARY(X)                                                                    \
    X(cospi) X(erfcinv) X(erfcx) X(erfinv) X(normcdf) X(normcdfinv) X(rcbrt) X(rsqrt) X(sinpi)
/* clang-format on */

__CARMINE_C_UNARY(__CARMINE_UNARY)
__CARMINE_GNU_UNARY(__CARMINE_UNARY)
__CARMINE_CUDA_UNARY(__CARMINE_UNARY)
__CARMINE_C_BINARY(__CARMINE_BINARY)

#define __CARMINE_OTHER_SHAPES(T, f)                                                               \
    __CARMINE_BOTH(T, fma##f, T, T, T)                                                             \
    __CARMINE_BOTH(T, ldexp##f, T, int)                                                            \
    __CARMINE_BOTH(T, scalbn##f, T, int)                                                           \
    __CARMINE_BOTH(T, scalbln##f, T, long)                                                         \
    __CARMINE_BOTH(T, frexp##f, T, int *)                                                          \
    __CARMINE_BOTH(T, modf##f, T, T *)                                                             \
    __CARMINE_BOTH(T, remquo##f, T, T, int *)                                                      \
    __CARMINE_BOTH(T, jn##f, int, T)                                                               \
    __CARMINE_BOTH(T, yn##f, int, T)                                                               \
    __CARMINE_BOTH(T, nan##f, const char *)                                                        \
    __CARMINE_BOTH(int, ilogb##f, T)                                                               \
    __CARMINE_BOTH(long, lrint##f, T)                                                              \
    __CARMINE_BOTH(long, lround##f, T)                                                             \
    __CARMINE_BOTH(long long, llrint##f, T)                                                        \
    __CARMINE_BOTH(long long, llround##f, T)                                                       \
    __CARMINE_BOTH(void, sincos##f, T, T *, T *)                                                   \
    __CARMINE_BOTH(void, sincospi##f, T, T *, T *)                                                 \
    __CARMINE_BOTH(int, __finite##f, T)                                                            \
    __CARMINE_BOTH(int, __isinf##f, T)                                                             \
    __CARMINE_BOTH(int, __isnan##f, T)                                                             \
    __CARMINE_BOTH(int, __signbit##f, T)                                                           \
    __CARMINE_DEVICE_ONLY(T, cyl_bessel_i0##f, T)                                                  \
    __CARMINE_DEVICE_ONLY(T, cyl_bessel_i1##f, T)                                                  \
    __CARMINE_DEVICE_ONLY(T, rhypot##f, T, T)                                                      \
    __CARMINE_DEVICE_ONLY(T, norm3d##f, T, T, T)                                                   \
    __CARMINE_DEVICE_ONLY(T, rnorm3d##f, T, T, T)                                                  \
    __CARMINE_DEVICE_ONLY(T, norm4d##f, T, T, T, T)                                                \
    __CARMINE_DEVICE_ONLY(T, rnorm4d##f, T, T, T, T)                                               \
    __CARMINE_DEVICE_ONLY(T, norm##f, int, const T *)                                              \
    __CARMINE_DEVICE_ONLY(T, rnorm##f, int, const T *)

__CARMINE_OTHER_SHAPES(double, )
__CARMINE_OTHER_SHAPES(float, f)

/* Fast and less accurate. */
__CARMINE_DEVICE_ONLY(float, __sinf, float)
__CARMINE_DEVICE_ONLY(float, __cosf, float)
__CARMINE_DEVICE_ONLY(float, __tanf, float)
__CARMINE_DEVICE_ONLY(float, __tanhf, float)
__CARMINE_DEVICE_ONLY(float, __expf, float)
__CARMINE_DEVICE_ONLY(float, __exp10f, float)
__CARMINE_DEVICE_ONLY(float, __logf, float)
__CARMINE_DEVICE_ONLY(float, __log2f, float)
__CARMINE_DEVICE_ONLY(float, __log10f, float)
__CARMINE_DEVICE_ONLY(float, __powf, float, float)
__CARMINE_DEVICE_ONLY(void, __sincosf, float, float *, float *)

__CARMINE_DEVICE_ONLY(float, __frsqrt_rn, float)

__CARMINE_DEVICE float __fdividef(float x, float y) {
    float quotient;
    asm("div.approx" __CARMINE_FTZ ".f32 %0, %1, %2;" : "=f"(quotient) : "f"(x), "f"(y));
    return quotient;
}

__CARMINE_DEVICE float fdividef(float x, float y) { return x / y; }
__CARMINE_DEVICE double fdivide(double x, double y) { return x / y; }

/* The overloads for float that <cmath> does not have. */
#define __CARMINE_FLOAT_OVERLOAD(name)                                                             \
    __CARMINE_HOST_DEVICE float name(float x) { return name##f(x); }

__CARMINE_CUDA_UNARY(__CARMINE_FLOAT_OVERLOAD)
__CARMINE_GNU_UNARY(__CARMINE_FLOAT_OVERLOAD)
__CARMINE_HOST_DEVICE float jn(int order, float x) { return jnf(order, x); }
__CARMINE_HOST_DEVICE float yn(int order, float x) { return ynf(order, x); }
__CARMINE_DEVICE float cyl_bessel_i0(float x) { return cyl_bessel_i0f(x); }
__CARMINE_DEVICE float cyl_bessel_i1(float x) { return cyl_bessel_i1f(x); }
__CARMINE_HOST_DEVICE void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
__CARMINE_HOST_DEVICE void sincospi(float x, float *sine, float *cosine) {
    sincospif(x, sine, cosine);
}

#ifndef __CUDA_ARCH__
#include "math_host.h"

#define __CARMINE_HOST_FUNCTION(name)                                                              \
    inline double name(double x) __THROW { return double(__carmine::host::name(x)); }              \
    inline float name##f(float x) __THROW { return float(__carmine::host::name(x)); }

__CARMINE_CUDA_UNARY(__CARMINE_HOST_FUNCTION)
#undef __CARMINE_HOST_FUNCTION

inline void sincospi(double x, double *sine, double *cosine) __THROW {
    *sine = sinpi(x);
    *cosine = cospi(x);
}

inline void sincospif(float x, float *sine, float *cosine) __THROW {
    *sine = sinpif(x);
    *cosine = cospif(x);
}
#endif

#undef __CARMINE_DECLARE
#undef __CARMINE_BOTH
#undef __CARMINE_DEVICE_ONLY
#undef __CARMINE_UNARY
#undef __CARMINE_BINARY
#undef __CARMINE_C_UNARY
#undef __CARMINE_C_BINARY
#undef __CARMINE_GNU_UNARY
#undef __CARMINE_CUDA_UNARY
#undef __CARMINE_OTHER_SHAPES
#undef __CARMINE_FLOAT_OVERLOAD
