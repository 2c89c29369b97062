/* Bessel functions of integer order, by recurrence from the orders 0 and 1. CUDA, unlike C, gives
 * NaN for a negative order. */
#include "codegen/library/math.h"

double j0(double), j1(double), y0(double), y1(double);

/* Stops at an overflow, which the next step would turn into NaN. */
static double recur_upward(int order, double x, double zeroth, double first) {
    if (order == 0) return zeroth;
    double below = zeroth, current = first;
    for (int k = 1; k < order && !__builtin_isinf(current); k++) {
        double above = __builtin_fma(2.0 * k / x, current, -below);
        below = current;
        current = above;
    }
    return current;
}

/* J(high) / J(low). The quotients of neighbours form a continued fraction, whose tail is negligible
 * this far beyond the order. */
static double quotient_of_orders(int high, int low, double x) {
    double neighbours = 0, product = 1;
    for (int64_t k = high + 20LL + (int)__builtin_sqrt(40.0 * high); k > low && product != 0; k--) {
        neighbours = x / __builtin_fma(-x, neighbours, 2.0 * (double)k);
        if (k <= high) product *= neighbours;
    }
    return product;
}

/* The upward recurrence is stable only while the order is below x. */
double jn(int order, double x) {
    if (order < 0 || __builtin_isnan(x)) return __builtin_nan("");
    double size = __builtin_fabs(x);
    int stable = size < order ? (int)size : order;
    double value = recur_upward(stable, size, j0(size), j1(size));
    if (stable < order) value *= quotient_of_orders(order, stable, size);
    return order % 2 && __builtin_signbit(x) ? -value : value;
}

double yn(int order, double x) {
    return order < 0 ? __builtin_nan("") : recur_upward(order, x, y0(x), y1(x));
}

float jnf(int order, float x) { return (float)jn(order, x); }
float ynf(int order, float x) { return (float)yn(order, x); }
