/* What the floating-point files share. Those that round are plain C, so that the host can test
 * them.
 *
 * No code changes the hardware's rounding mode, since LLVM moves arithmetic across such a write.
 * An operation rounds to nearest, finds the side on which the exact result lies, and steps. */
#pragma once

#include "support/float_mode.h"

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

/* For a function whose mode is a constant at every call. */
#ifdef __AMDGCN__
#define FOLDED __attribute__((always_inline))
#else
#define FOLDED
#endif

#define REINTERPRET(To, value)                                                                     \
    ((union {                                                                                      \
        __typeof__(value) from;                                                                    \
        To to;                                                                                     \
    }){value})                                                                                     \
        .to

static inline uint32_t bits_f32(float x) { return REINTERPRET(uint32_t, x); }
static inline uint64_t bits_f64(double x) { return REINTERPRET(uint64_t, x); }
static inline float from_bits_f32(uint32_t bits) { return REINTERPRET(float, bits); }
static inline double from_bits_f64(uint64_t bits) { return REINTERPRET(double, bits); }

/* These read the bits, so they hold in a kernel that flushes too. */
static inline uint32_t magnitude_f32(float x) { return bits_f32(x) & INT32_MAX; }
static inline bool is_tiny_f32(float x) { return magnitude_f32(x) < bits_f32(FLT_MIN); }
static inline bool is_subnormal_f32(float x) { return is_tiny_f32(x) && magnitude_f32(x); }
static inline float flush_f32(float x) { return is_tiny_f32(x) ? __builtin_copysignf(0, x) : x; }
static inline double flush_f64(double x) {
    return __builtin_fabs(x) < DBL_MIN ? __builtin_copysign(0, x) : x;
}

/* Whether subnormals must survive hardware that flushes them. */
static inline bool keeps_subnormals_by_hand(unsigned mode) {
    return (mode & (FLOAT_FTZ | FLOAT_KERNEL_FLUSHES)) == FLOAT_KERNEL_FLUSHES;
}

static inline bool rounds_outward(bool negative, unsigned mode) {
    return (mode & ROUNDING_MASK) == (negative ? ROUND_DOWN : ROUND_UP);
}

/* Where the exact result lies from the nearest one: on the side of zero, or of infinity. */
struct side {
    bool inward, outward;
};

/* What to add to the bits of a nearest result, to round it as `mode` says. */
static inline int rounding_step(bool negative, bool odd, struct side side, unsigned mode) {
    switch (mode & ROUNDING_MASK) {
    case ROUND_NEAREST: return 0;
    case ROUND_TO_ODD: return odd ? 0 : side.outward - side.inward;
    default: return rounds_outward(negative, mode) ? side.outward : -side.inward;
    }
}

static inline float step_f32(float nearest, struct side side, unsigned mode) {
    uint32_t bits = bits_f32(nearest);
    return from_bits_f32(bits + rounding_step(bits >> 31, bits & 1, side, mode));
}

static inline double step_f64(double nearest, struct side side, unsigned mode) {
    uint64_t bits = bits_f64(nearest);
    return from_bits_f64(bits + rounding_step(bits >> 63, bits & 1, side, mode));
}

/* NVIDIA flushes a result that is still below FLT_MIN when rounded to a full 24 bits. Twice the
 * result has those bits where the result itself has lost one. */
static inline float flush_result_f32(float result, float twice) {
    float size = __builtin_fabsf(twice);
    if (size <= 2 * FLT_MIN) return __builtin_copysignf(size < 2 * FLT_MIN ? 0 : FLT_MIN, twice);
    return result;
}

/* Each is exact about subnormals, whatever the kernel's mode. */
float __carmine_add_f32(float a, float b, unsigned mode);
float __carmine_mul_f32(float a, float b, unsigned mode);
float __carmine_fma_f32(float a, float b, float c, unsigned mode);
float __carmine_div_f32(float a, float b, unsigned mode);
float __carmine_sqrt_f32(float a, unsigned mode);
double __carmine_add_f64(double a, double b, unsigned mode);
double __carmine_mul_f64(double a, double b, unsigned mode);
double __carmine_fma_f64(double a, double b, double c, unsigned mode);
double __carmine_div_f64(double a, double b, unsigned mode);
double __carmine_sqrt_f64(double a, unsigned mode);
uint16_t __carmine_fma_bf16(float a, float b, float c, unsigned mode);

double __carmine_f32_to_f64(float x, unsigned mode);
float __carmine_f64_to_f32(double x, unsigned mode);
uint16_t __carmine_f32_to_bf16(float x, unsigned mode);
float __carmine_u32_to_f32(uint32_t size, bool negative, unsigned mode);
float __carmine_u64_to_f32(uint64_t size, bool negative, unsigned mode);
double __carmine_u64_to_f64(uint64_t size, bool negative, unsigned mode);
