/* The approximate instructions. AMD's flush subnormals in any mode, so each is the .ftz form as it
 * stands, and the other form scales around it. */
#include "codegen/library/float_bits.h"
#include "codegen/library/library.h"

extern const CONSTANT bool __oclc_daz_opt; /* whether the kernel flushes */
double __ocml_rsqrt_f64(double x);

static inline bool needs_scaling(float x, unsigned mode) {
    return !(mode & FLOAT_FTZ) && __builtin_fabsf(x) < FLT_MIN;
}

FOLDED static inline float scale(float x, int exponent, unsigned mode) {
    if (keeps_subnormals_by_hand(mode) && __builtin_expect(exponent, 0))
        return __carmine_f64_to_f32(__builtin_ldexp(__carmine_f32_to_f64(x, mode), exponent), mode);
    return __builtin_ldexpf(x, exponent);
}

FOLDED float __carmine_ex2_approx(float a, unsigned mode) {
    bool tiny = !(mode & FLOAT_FTZ) && a < FLT_MIN_EXP - 1;
    return scale(__builtin_amdgcn_exp2f(tiny ? a + 64 : a), tiny ? -64 : 0, mode);
}

FOLDED float __carmine_lg2_approx(float a, unsigned mode) {
    bool tiny = needs_scaling(a, mode);
    return __builtin_amdgcn_logf(scale(a, tiny ? 32 : 0, mode)) - (tiny ? 32.0f : 0);
}

FOLDED float __carmine_sqrt_approx(float a, unsigned mode) {
    bool tiny = needs_scaling(a, mode);
    return __builtin_ldexpf(__builtin_amdgcn_sqrtf(scale(a, tiny ? 32 : 0, mode)), tiny ? -16 : 0);
}

FOLDED float __carmine_rsqrt_approx(float a, unsigned mode) {
    bool tiny = needs_scaling(a, mode);
    return __builtin_ldexpf(__builtin_amdgcn_rsqf(scale(a, tiny ? 32 : 0, mode)), tiny ? 16 : 0);
}

/* The scale that makes both a divisor and its reciprocal normal. */
static inline int divisor_scale(float b, unsigned mode) {
    return needs_scaling(b, mode) ? 24 : __builtin_fabsf(b) > 1 / FLT_MIN ? -2 : 0;
}

FOLDED float __carmine_rcp_approx(float a, unsigned mode) {
    int exponent = mode & FLOAT_FTZ ? 0 : divisor_scale(a, mode);
    return scale(__builtin_amdgcn_rcpf(scale(a, exponent, mode)), exponent, mode);
}

FOLDED static inline float divide_scaled(float a, float b, int exponent, unsigned mode) {
    if (mode == FLOAT_FTZ) a = flush_f32(a);
    return __carmine_mul_f32(scale(a, exponent, mode),
                             __builtin_amdgcn_rcpf(scale(b, exponent, mode)), mode);
}

/* Gives 0 for a divisor beyond 2^126, as NVIDIA documents. */
FOLDED float __carmine_div_approx(float a, float b, unsigned mode) {
    return divide_scaled(a, b, needs_scaling(b, mode) ? 24 : 0, mode);
}

FOLDED float __carmine_div_full(float a, float b, unsigned mode) {
    return divide_scaled(a, b, divisor_scale(b, mode), mode);
}

/* For -prec-div=false and -prec-sqrt=false. */
float __carmine_approximate_divide(float a, float b) {
    return __oclc_daz_opt ? __carmine_div_full(a, b, FLOAT_FTZ | FLOAT_KERNEL_FLUSHES)
                          : __carmine_div_full(a, b, 0);
}

float __carmine_approximate_sqrt(float a) {
    return __carmine_sqrt_approx(a, __oclc_daz_opt ? FLOAT_FTZ | FLOAT_KERNEL_FLUSHES : 0);
}

float __carmine_tanh_approx(float a) {
    const float twice_log2_e = 2.88539008f;
    float size = __builtin_fabsf(a);
    float tanh = __builtin_fmaf(
        -2, __builtin_amdgcn_rcpf(__builtin_amdgcn_exp2f(size * twice_log2_e) + 1), 1);
    return size < 0x1p-7f ? a : __builtin_copysignf(tanh, a);
}

/* The .ftz forms on f64 read and write only the high word. */
static inline double high_word(double x) {
    return flush_f64(from_bits_f64(bits_f64(x) & ~(uint64_t)UINT32_MAX));
}

double __carmine_rcp_approx_ftz_f64(double a) {
    return high_word(__builtin_amdgcn_rcp(high_word(a)));
}

double __carmine_rsqrt_approx_ftz_f64(double a) {
    return high_word(__builtin_amdgcn_rsq(high_word(a)));
}

/* CUDA's rsqrt() is this instruction alone, so it must be good to an ulp. */
double __carmine_rsqrt_approx_f64(double a) { return __ocml_rsqrt_f64(a); }
