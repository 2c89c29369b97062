/* add, mul, fma, div and sqrt in the modes that LLVM's own operations lack. */
#include "codegen/library/float_bits.h"

#define REAL float
#define DIGITS FLT_MANT_DIG
#define NAME(name) name##_f32
#define MATH(name) __builtin_##name##f
#include "codegen/library/float_directed.h"

#define REAL double
#define DIGITS DBL_MANT_DIG
#define NAME(name) name##_f64
#define MATH(name) __builtin_##name
#include "codegen/library/float_directed.h" // NOLINT(readability-duplicate-include)

enum operation { ADD, MULTIPLY, FMA, DIVIDE, ROOT };

FOLDED static inline float on_hardware(enum operation operation, float a, float b, float c,
                                       unsigned mode) {
    switch (operation) {
    case ADD: return add_f32(a, b, mode);
    case MULTIPLY: return multiply_f32(a, b, mode);
    case FMA: return fma_f32(a, b, c, mode);
    case DIVIDE: return divide_f32(a, b, mode);
    default: return root_f32(a, mode);
    }
}

/* For floats held in doubles, and to be rounded again. Their product is exact, and rounding the
 * others to nearest twice does no harm, since a double has more than twice the digits. */
FOLDED static inline double in_double(enum operation operation, double a, double b, double c,
                                      unsigned mode) {
    switch (operation) {
    case ADD: return add_f64(a, b, mode);
    case MULTIPLY: return a * b;
    case FMA: return add_f64(a * b, c, mode & ROUNDING_MASK ? mode : ROUND_TO_ODD);
    case DIVIDE: return divide_f64(a, b, mode);
    default: return root_f64(a, mode);
    }
}

FOLDED static inline float with_ftz(enum operation operation, float a, float b, float c,
                                    unsigned mode) {
    if (mode == (FLOAT_FTZ | FLOAT_KERNEL_FLUSHES)) return on_hardware(operation, a, b, c, mode);
    a = flush_f32(a), b = flush_f32(b), c = flush_f32(c);
    float result = on_hardware(operation, a, b, c, mode);
    if (operation == ROOT) return result;
    if (operation == ADD) return flush_f32(result); /* a sum that small is exact */
    if (!(__builtin_fabsf(result) <= FLT_MIN)) return result;
    return flush_result_f32(result, on_hardware(operation, 2 * a, b, 2 * c, mode));
}

FOLDED static inline float single(enum operation operation, float a, float b, float c,
                                  unsigned mode) {
    if (mode & FLOAT_FTZ) return with_ftz(operation, a, b, c, mode);
    float result = on_hardware(operation, a, b, c, mode);
    if (!keeps_subnormals_by_hand(mode)) return result;
    bool flushed = is_subnormal_f32(a) || is_subnormal_f32(b) || is_subnormal_f32(c) ||
                   __builtin_fabsf(result) <= FLT_MIN;
    if (__builtin_expect(!flushed, true)) return result;
    double wide = in_double(operation, __carmine_f32_to_f64(a, mode), __carmine_f32_to_f64(b, mode),
                            __carmine_f32_to_f64(c, mode), mode);
    return __carmine_f64_to_f32(wide, mode);
}

FOLDED float __carmine_add_f32(float a, float b, unsigned mode) {
    return single(ADD, a, b, 0, mode);
}
FOLDED float __carmine_mul_f32(float a, float b, unsigned mode) {
    return single(MULTIPLY, a, b, 0, mode);
}
FOLDED float __carmine_fma_f32(float a, float b, float c, unsigned mode) {
    return single(FMA, a, b, c, mode);
}
FOLDED float __carmine_div_f32(float a, float b, unsigned mode) {
    return single(DIVIDE, a, b, 0, mode);
}
FOLDED float __carmine_sqrt_f32(float a, unsigned mode) { return single(ROOT, a, 0, 0, mode); }

FOLDED double __carmine_add_f64(double a, double b, unsigned mode) { return add_f64(a, b, mode); }
FOLDED double __carmine_mul_f64(double a, double b, unsigned mode) {
    return multiply_f64(a, b, mode);
}
FOLDED double __carmine_fma_f64(double a, double b, double c, unsigned mode) {
    return fma_f64(a, b, c, mode);
}
FOLDED double __carmine_div_f64(double a, double b, unsigned mode) {
    return divide_f64(a, b, mode);
}
FOLDED double __carmine_sqrt_f64(double a, unsigned mode) { return root_f64(a, mode); }

/* Takes bf16 values as floats, and rounds to nearest. Their product is exact wherever it can cause
 * a tie, so taking the result from the greater term first gives the error. */
FOLDED uint16_t __carmine_fma_bf16(float a, float b, float c, unsigned mode) {
    if (mode & FLOAT_KERNEL_FLUSHES)
        return __carmine_f32_to_bf16(__carmine_fma_f32(a, b, c, mode | ROUND_TO_ODD), mode);
    float nearest = __builtin_fmaf(a, b, c);
    float error = __builtin_fabsf(c) > __builtin_fabsf(a * b) ? __builtin_fmaf(a, b, c - nearest)
                                                              : __builtin_fmaf(a, b, -nearest) + c;
    return __carmine_f32_to_bf16(settle_f32(nearest, (error < 0), (error > 0), ROUND_TO_ODD), mode);
}
