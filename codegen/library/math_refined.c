/* The functions for which ocml misses NVIDIA's error bound, loses a sign or ignores flushing. */
#include "codegen/library/math.h"

double erfinv(double), tgamma(double), __ocml_erfcx_f64(double);

float erfinvf(float x) { return (float)erfinv(x); }
float tgammaf(float x) { return (float)tgamma(x); }

extern const CONSTANT bool __oclc_daz_opt;
float __ocml_nextafter_f32(float, float);

/* Under -ftz=true there is nothing between zero and the least normal number. */
float nextafterf(float x, float y) {
    if (!__oclc_daz_opt) return __ocml_nextafter_f32(x, y);
    x = __builtin_canonicalizef(x), y = __builtin_canonicalizef(y);
    if (x == 0 && __builtin_islessgreater(y, 0)) return __builtin_copysignf(0x1p-126F, y);
    return __builtin_canonicalizef(__ocml_nextafter_f32(x, y));
}

#define ODD(T, f, bits, name, ocml)                                                                \
    T __ocml_##ocml##bits(T);                                                                      \
    T name##f(T x) {                                                                               \
        T value = __ocml_##ocml##bits(__builtin_fabs##f(x));                                       \
        return __builtin_signbit(x) ? -value : value;                                              \
    }

BOTH_PRECISIONS(ODD, j1, j1)
BOTH_PRECISIONS(ODD, cyl_bessel_i1, i1)

#define KEEPS_ZERO(T, f, bits, name)                                                               \
    T __ocml_##name##bits(T);                                                                      \
    T name##f(T x) { return x == 0 ? x : __ocml_##name##bits(x); }

BOTH_PRECISIONS(KEEPS_ZERO, log1p)
KEEPS_ZERO(float, f, _f32, expm1)

/* With x = k ln 2 + r, the result is (2^k - 1 + 2^k r) + 2^k (e^r - 1 - r). The first bracket takes
 * the cancellation, and does so exactly. Working at half the scale lets k reach 1024. */
double expm1(double x) {
    const double ln2_high = 0x1.62e42fefa38p-1, ln2_low = 0x1.ef35793c7673p-45;
    if (!(__builtin_fabs(x) >= 0x1p-54)) return x;
    x = __builtin_fmin(__builtin_fmax(x, -50), 710);
    double k = __builtin_rint(x * 0x1.71547652b82fep+0);
    double high = __builtin_fma(-k, ln2_high, x), low = -k * ln2_low, r = high + low;

    double factorial = 87178291200, series = 0; /* 14! */
#pragma unroll
    for (int n = 14; n >= 2; n--) {
        series = __builtin_fma(series, r, 1 / factorial);
        factorial /= n;
    }
    double scale = __builtin_ldexp(0.5, (int)k);
    double linear = __builtin_fma(scale, high, scale - 0.5);
    return 2 * __builtin_fma(scale, __builtin_fma(r * r, series, low), linear);
}

/* ocml cuts the asymptotic series short. */
double erfcx(double x) {
    if (!(x > 26)) return __ocml_erfcx_f64(x);
    double step = 0.5 / (x * x), sum = 1;
#pragma unroll
    for (int odd = 15; odd >= 1; odd -= 2) sum = __builtin_fma(-odd * step, sum, 1);
    return sum * 0x1.20dd750429b6dp-1 / x; /* 1 / sqrt(pi) */
}

/* The hardware's base-2 logarithm, scaled, can be two ulps off. The polynomial is a fit of
 * (log(1 + f) - f + f^2 / 2) / f^3 for |f| <= 1/3. */
float logf(float x) {
    static const float fit[] = {0.142268687F, -0.151246473F, 0.139580831F, -0.164719F,
                                0.20013085F,  -0.250042558F, 0.333331794F};
    int exponent;
    float fraction = __builtin_frexpf(x, &exponent);
    bool low = fraction < 2.0F / 3;
    float f = __builtin_fmaf(fraction, low ? 2 : 1, -1), sum = fit[0];
#pragma unroll
    for (size_t i = 1; i < sizeof fit / sizeof *fit; i++) sum = __builtin_fmaf(sum, f, fit[i]);
    sum = __builtin_fmaf(__builtin_fmaf(sum, f, -0.5F), f * f, f);
    sum = __builtin_fmaf((float)(exponent - low), 0x1.62e43p-1F, sum);
    return x > 0 && !__builtin_isinf(x) ? sum : __builtin_log2f(x);
}
