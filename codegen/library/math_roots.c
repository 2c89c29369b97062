/* Norms of arrays, and the correctly rounded reciprocal square root. */
#include "codegen/library/math.h"

/* The sum of the squares of values * 2^-exponent, with an exponent that keeps it in range. An
 * infinite value wins over NaN. */
#define NORMS(T, f, bits, ...)                                                                     \
    T rsqrt##f(T);                                                                                 \
    static T scaled_squares##f(int count, const T *values, int *exponent) {                        \
        T largest = 0, sum = 0;                                                                    \
        for (int i = 0; i < count; i++)                                                            \
            largest = __builtin_fmax##f(largest, __builtin_fabs##f(values[i]));                    \
        *exponent = 0;                                                                             \
        if (__builtin_isinf(largest)) return largest;                                              \
        (void)__builtin_frexp##f(largest, exponent);                                               \
        for (int i = 0; i < count; i++) {                                                          \
            T scaled = __builtin_ldexp##f(values[i], -*exponent);                                  \
            sum = __builtin_fma##f(scaled, scaled, sum);                                           \
        }                                                                                          \
        return sum;                                                                                \
    }                                                                                              \
    T norm##f(int count, const T *values) {                                                        \
        int exponent;                                                                              \
        T root = __builtin_sqrt##f(scaled_squares##f(count, values, &exponent));                   \
        return __builtin_ldexp##f(root, exponent);                                                 \
    }                                                                                              \
    T rnorm##f(int count, const T *values) {                                                       \
        int exponent;                                                                              \
        T root = rsqrt##f(scaled_squares##f(count, values, &exponent));                            \
        return __builtin_ldexp##f(root, -exponent);                                                \
    }

BOTH_PRECISIONS(NORMS)

/* No float has a root so close to a tie that the two roundings in double would move it across. */
float __frsqrt_rn(float x) { return (float)(1 / __builtin_sqrt(x)); }
