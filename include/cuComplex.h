/* Complex numbers as pairs of floats or doubles. Valid as C99 and as plain C++. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_functions.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __CARMINE_COMPLEX static __inline__ __host__ __device__

/* The float functions end in f. Division goes by the ratio of the divisor's parts (Smith's method),
 * so that it squares nothing that could overflow. */
#define __CARMINE_COMPLEX_FUNCTIONS(Complex, T, f)                                                 \
    __CARMINE_COMPLEX Complex make_##Complex(T real_part, T imaginary) {                           \
        return make_##T##2(real_part, imaginary);                                                  \
    }                                                                                              \
    __CARMINE_COMPLEX T cuCreal##f(Complex z) { return z.x; }                                      \
    __CARMINE_COMPLEX T cuCimag##f(Complex z) { return z.y; }                                      \
    __CARMINE_COMPLEX T cuCabs##f(Complex z) { return hypot##f(z.x, z.y); }                        \
    __CARMINE_COMPLEX Complex cuConj##f(Complex z) { return make_##Complex(z.x, -z.y); }           \
    __CARMINE_COMPLEX Complex cuCadd##f(Complex a, Complex b) {                                    \
        return make_##Complex(a.x + b.x, a.y + b.y);                                               \
    }                                                                                              \
    __CARMINE_COMPLEX Complex cuCsub##f(Complex a, Complex b) {                                    \
        return make_##Complex(a.x - b.x, a.y - b.y);                                               \
    }                                                                                              \
    __CARMINE_COMPLEX Complex cuCmul##f(Complex a, Complex b) {                                    \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                       \
    }                                                                                              \
    __CARMINE_COMPLEX Complex cuCfma##f(Complex a, Complex b, Complex c) {                         \
        return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);           \
    }                                                                                              \
    __CARMINE_COMPLEX Complex cuCdiv##f(Complex a, Complex b) {                                    \
        int real_leads = fabs##f(b.x) >= fabs##f(b.y);                                             \
        Complex top = real_leads ? a : make_##Complex(a.y, -a.x);                                  \
        Complex bottom = real_leads ? b : make_##Complex(b.y, -b.x);                               \
        T ratio = bottom.y / bottom.x, scale = bottom.x + bottom.y * ratio;                        \
        return make_##Complex((top.x + top.y * ratio) / scale, (top.y - top.x * ratio) / scale);   \
    }

__CARMINE_COMPLEX_FUNCTIONS(cuFloatComplex, float, f)
__CARMINE_COMPLEX_FUNCTIONS(cuDoubleComplex, double, )

__CARMINE_COMPLEX cuComplex make_cuComplex(float real_part, float imaginary) {
    return make_cuFloatComplex(real_part, imaginary);
}

__CARMINE_COMPLEX cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) {
    return make_cuDoubleComplex((double)z.x, (double)z.y);
}

__CARMINE_COMPLEX cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return make_cuFloatComplex((float)z.x, (float)z.y);
}

#undef __CARMINE_COMPLEX
#undef __CARMINE_COMPLEX_FUNCTIONS

#endif
