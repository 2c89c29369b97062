/* The fast float intrinsics, such as __sinf, on the hardware's approximations. Under
 * --use_fast_math, codegen also calls each in place of its namesake, as __carmine_fast_NAME. */
#include "codegen/library/math.h"

static const float LOG2_OF_E = 0x1.715476p+0F, LOG2_OF_10 = 0x1.a934fp+1F;
static const float LOG_OF_2 = 0x1.62e43p-1F, LOG10_OF_2 = 0x1.344136p-2F;

/* These two are one instruction, with scaling around it only where subnormals are kept. */
static float power_of_2(float x) { return __builtin_exp2f(x); }
float __log2f(float x) { return __builtin_log2f(x); }

float __expf(float x) { return power_of_2(x * LOG2_OF_E); }
float __exp10f(float x) { return power_of_2(x * LOG2_OF_10); }
float __logf(float x) { return __log2f(x) * LOG_OF_2; }
float __log10f(float x) { return __log2f(x) * LOG10_OF_2; }
float __powf(float x, float y) { return power_of_2(y * __log2f(x)); }

/* The instructions take revolutions, and before gfx10 no more than 256 of them. */
static float revolutions(float x) {
    float turns = x * 0x1.45f306p-3F;
    return __carmine_isa_version < 10000 ? turns - __builtin_rintf(turns) : turns;
}

float __sinf(float x) { return __builtin_amdgcn_sinf(revolutions(x)); }
float __cosf(float x) { return __builtin_amdgcn_cosf(revolutions(x)); }
float __tanf(float x) { return __sinf(x) * __builtin_amdgcn_rcpf(__cosf(x)); }

void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

/* Near zero the quotient cancels, and two terms of the series are enough. */
float __tanhf(float x) {
    float size = __builtin_fabsf(x);
    float decay = __builtin_amdgcn_exp2f(size * (-2 * LOG2_OF_E));
    float quotient = (1 - decay) * __builtin_amdgcn_rcpf(1 + decay);
    float series = __builtin_fmaf(size * size, size * (-1.0F / 3), size);
    return __builtin_copysignf(size < 0x1p-5F ? series : quotient, x);
}

#define FAST_MATH(name)                                                                            \
    float __carmine_fast_##name(float x) { return __##name(x); }

FAST_MATH(sinf)
FAST_MATH(cosf)
FAST_MATH(tanf)
FAST_MATH(tanhf)
FAST_MATH(expf)
FAST_MATH(exp10f)
FAST_MATH(logf)
FAST_MATH(log2f)
FAST_MATH(log10f)
float __carmine_fast_powf(float x, float y) { return __powf(x, y); }
void __carmine_fast_sincosf(float x, float *sine, float *cosine) { __sincosf(x, sine, cosine); }
