/* powf, exp10f and cbrtf. ocml's are within NVIDIA's bounds, but miss about half of the results
 * that a float holds exactly, and programs count on (int)powf(2, n). These carry a second float. */
#include "codegen/library/math.h"

#define FMA __builtin_fmaf
#define PAIR(x) {(float)(x), (float)((x) - (float)(x))}
#define LN_2 0x1.62e42fefa39efp-1

struct pair {
    float high, low;
};

/* `large` is zero, or has the greater exponent. */
static struct pair sum(float large, float small) {
    float high = large + small;
    return (struct pair){high, large - high + small};
}

static struct pair product(struct pair a, float b) {
    float high = a.high * b;
    return (struct pair){high, FMA(a.low, b, FMA(a.high, b, -high))};
}

/* With x = 2^e (1 + s) / (1 - s), it is e + (2 / ln 2) (s + s^3 / 3 + s^5 / 5 + ...). */
static struct pair logarithm(float x) {
    int exponent;
    float mantissa = __builtin_frexpf(x, &exponent);
    bool is_small = mantissa < 0x1.6a09e6p-1F;
    float above = (is_small ? 2 * mantissa : mantissa) - 1;
    float inverse = __builtin_amdgcn_rcpf(above + 2), s = above * inverse;
    float s_low = inverse * FMA(-s, above, FMA(-2, s, above));

    float square = s * s, series = 0;
#pragma unroll
    for (int n = 11; n > 1; n -= 2) series = FMA(series, square, (float)(2 / LN_2 / n));
    const struct pair scale = PAIR(2 / LN_2);
    struct pair linear = product(scale, s);
    float rest =
        FMA(s * square, series, FMA(s_low, FMA(square, scale.high, scale.high), linear.low));
    struct pair whole = sum((float)(exponent - is_small), linear.high);
    return sum(whole.high, whole.low + rest);
}

/* With t = n + f, it is 2^n (1 + f ln 2 + (f ln 2)^2 / 2 + ...). */
static float power_of_2(struct pair t) {
    if (__builtin_fabsf(t.high) > 200) return t.high > 0 ? __builtin_inff() : 0;
    float n = __builtin_rintf(t.high), f = t.high - n, series = 0;
    double term = LN_2 * LN_2 * LN_2 * LN_2 * LN_2 * LN_2 * LN_2 * LN_2 / 40320;
#pragma unroll
    for (int k = 8; k > 1; k--) {
        series = FMA(series, f, (float)term);
        term *= k / LN_2;
    }
    struct pair linear = product((struct pair)PAIR(LN_2), f), first = sum(1, linear.high);
    float rest = FMA(f * f, series, first.low + linear.low);
    rest = FMA(t.low * (float)LN_2, first.high + rest, rest);
    return __builtin_ldexpf(first.high + rest, n == n ? (int)n : 0);
}

static float any_power(float x, float y) {
    float base = __builtin_fabsf(x), result = power_of_2(product(logarithm(base), y));
    bool is_whole = __builtin_truncf(y) == y, is_odd = is_whole && __builtin_truncf(y / 2) != y / 2;
    if (base == 0 || __builtin_isinf(base))
        result = (base == 0) == (y < 0) ? __builtin_inff() : 0;
    else if (x < 0 && !is_whole)
        return __builtin_nanf("");
    if (y == 0 || x == 1 || (base == 1 && __builtin_isinf(y))) return 1;
    if (__builtin_isunordered(x, y)) return x + y;
    return is_odd ? __builtin_copysignf(result, x) : result;
}

float powf(float x, float y) { return y == 2 ? x * x : any_power(x, y); }

float exp10f(float x) { return power_of_2(product((struct pair)PAIR(0x1.a934f0979a371p+1), x)); }

/* One of Newton's steps. A tiny number is scaled, so that its residual is exact too. */
float __ocml_cbrt_f32(float);
float cbrtf(float x) {
    bool is_tiny = __builtin_fabsf(x) < 0x1p-60F;
    float scaled = is_tiny ? x * 0x1p96F : x, root = __ocml_cbrt_f32(scaled);
    if (scaled == 0 || __builtin_isinf(x)) return scaled;
    struct pair square = product((struct pair){root, 0}, root);
    float residual = FMA(-square.low, root, FMA(-square.high, root, scaled));
    root = FMA(residual, __builtin_amdgcn_rcpf(3 * square.high), root);
    return is_tiny ? root * 0x1p-32F : root;
}
