/* Norms of arrays, reciprocal norms, and the correctly rounded reciprocal square root. */
#include "codegen/library/math.h"

/* The sum of the squares of values * 2^-exponent, as high + low. The exponent keeps it in range,
 * and an infinite value wins over NaN. */
#define SQUARES(T, f, bits, ...)                                                                   \
    struct squares##f {                                                                            \
        T high, low;                                                                               \
        int exponent;                                                                              \
    };                                                                                             \
    __attribute__((always_inline)) static struct squares##f add_squares##f(int count,              \
                                                                           const T *values) {      \
        struct squares##f sum = {0};                                                               \
        T largest = 0;                                                                             \
        for (int i = 0; i < count; i++)                                                            \
            largest = __builtin_fmax##f(largest, __builtin_fabs##f(values[i]));                    \
        if (__builtin_isinf(largest)) return (struct squares##f){.high = largest};                 \
        (void)__builtin_frexp##f(largest, &sum.exponent);                                          \
        for (int i = 0; i < count; i++) {                                                          \
            T scaled = __builtin_ldexp##f(values[i], -sum.exponent);                               \
            T total = __builtin_fma##f(scaled, scaled, sum.high);                                  \
            T added = total - sum.high;                                                            \
            sum.low += __builtin_fma##f(scaled, scaled, -added) + (sum.high - (total - added));    \
            sum.high = total;                                                                      \
        }                                                                                          \
        return sum;                                                                                \
    }

/* One Newton step brings the low part into a reciprocal root. */
#define NORMS(T, f, bits, ...)                                                                     \
    T rsqrt##f(T);                                                                                 \
    T norm##f(int count, const T *values) {                                                        \
        struct squares##f sum = add_squares##f(count, values);                                     \
        return __builtin_ldexp##f(__builtin_sqrt##f(sum.high + sum.low), sum.exponent);            \
    }                                                                                              \
    __attribute__((always_inline)) T rnorm##f(int count, const T *values) {                        \
        struct squares##f sum = add_squares##f(count, values);                                     \
        T root = rsqrt##f(sum.high), square = root * root;                                         \
        if (!__builtin_isnormal(root)) return root;                                                \
        T error = __builtin_fma##f(-sum.high, square, 1) - sum.low * square -                      \
                  sum.high * __builtin_fma##f(root, root, -square);                                \
        return __builtin_ldexp##f(__builtin_fma##f(root, error / 2, root), -sum.exponent);         \
    }                                                                                              \
    T rhypot##f(T x, T y) { return rnorm##f(2, (T[]){x, y}); }                                     \
    T rnorm3d##f(T x, T y, T z) { return rnorm##f(3, (T[]){x, y, z}); }                            \
    T rnorm4d##f(T x, T y, T z, T w) { return rnorm##f(4, (T[]){x, y, z, w}); }

BOTH_PRECISIONS(SQUARES)
BOTH_PRECISIONS(NORMS)

/* No float has a root so close to a tie that the two roundings in double would move it across. */
float __frsqrt_rn(float x) { return (float)(1 / __builtin_sqrt(x)); }
