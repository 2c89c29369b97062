/* The conversions that LLVM lacks: directed ones, and those of bf16, tf32 and smaller formats. */
#include "codegen/library/float_bits.h"

#define SIDE(exact, nearest) ((struct side){(exact) < (nearest), (exact) > (nearest)})

FOLDED double __carmine_f32_to_f64(float x, unsigned mode) {
    if (keeps_subnormals_by_hand(mode) && is_tiny_f32(x)) {
        double size = magnitude_f32(x) * 0x1p-149;
        return __builtin_signbit(x) ? -size : size;
    }
    return x;
}

FOLDED static inline float narrow(double x, unsigned mode) {
    float nearest = (float)x;
    double size = __builtin_fabs(x);
    if (keeps_subnormals_by_hand(mode) && size < FLT_MIN)
        nearest =
            from_bits_f32((bits_f64(x) >> 63 << 31) | (uint32_t)__builtin_rint(size * 0x1p149));
    return step_f32(nearest, SIDE(size, __builtin_fabs(__carmine_f32_to_f64(nearest, mode))), mode);
}

FOLDED float __carmine_f64_to_f32(double x, unsigned mode) {
    float result = narrow(x, mode);
    if (!(mode & FLOAT_FTZ) || mode == (FLOAT_FTZ | FLOAT_KERNEL_FLUSHES)) return result;
    return flush_result_f32(result, narrow(2 * x, mode));
}

FOLDED uint16_t __carmine_f32_to_f16(float x, unsigned mode) {
    _Float16 nearest = (_Float16)x;
    uint16_t bits = REINTERPRET(uint16_t, nearest);
    if (__builtin_isnan(x)) return bits;
    return bits + rounding_step(bits >> 15, bits & 1,
                                SIDE(magnitude_f32(x), magnitude_f32(nearest)), mode);
}

/* Rounds away the low `dropped` bits of a float, for the formats that share its exponent. */
FOLDED static inline uint32_t shorten(float x, unsigned dropped, unsigned mode) {
    uint32_t bits = bits_f32(x), unit = 1U << dropped;
    switch (mode & ROUNDING_MASK) {
    case ROUND_NEAREST: bits += unit / 2 - 1 + (bits >> dropped & 1); break;
    case ROUND_NEAREST_AWAY: bits += __builtin_isnan(x) ? 0 : unit / 2; break;
    default: bits += rounds_outward(bits >> 31, mode) ? unit - 1 : 0;
    }
    if (mode & FLOAT_SATURATE_FINITE && (bits & INT32_MAX) > bits_f32(FLT_MAX)) bits -= unit;
    /* .rna alone gives no canonical NaN on NVIDIA. */
    if (__builtin_isnan(x) && (mode & ROUNDING_MASK) != ROUND_NEAREST_AWAY) bits = INT32_MAX;
    return bits & -unit;
}

FOLDED uint16_t __carmine_f32_to_bf16(float x, unsigned mode) { return shorten(x, 16, mode) >> 16; }
FOLDED uint32_t __carmine_f32_to_tf32(float x, unsigned mode) { return shorten(x, 13, mode); }

/* An integer arrives as its size and its sign. */
#define FROM_INTEGER(Integer, from, Real, to)                                                      \
    FOLDED Real __carmine_##from##_to_##to(Integer size, bool negative, unsigned mode) {           \
        Real nearest = (Real)size;                                                                 \
        struct side side = {.inward = true};                                                       \
        if (nearest < (Real)(Integer) - 1) side = SIDE(size, (Integer)nearest);                    \
        return step_##to(negative ? -nearest : nearest, side, mode);                               \
    }
FROM_INTEGER(uint32_t, u32, float, f32)
FROM_INTEGER(uint64_t, u64, float, f32)
FROM_INTEGER(uint64_t, u64, double, f64)

/* A format of 8 bits or fewer. Codes above `largest` are infinity, where there is one, and NaN. */
struct minifloat {
    int exponent_bits, fraction_bits;
    uint32_t largest, nan;
};

static inline int bias(struct minifloat format) { return (1 << (format.exponent_bits - 1)) - 1; }
static inline int sign_position(struct minifloat format) {
    return format.exponent_bits + format.fraction_bits;
}

/* To nearest, saturating. */
FOLDED static inline uint8_t encode(float x, struct minifloat format) {
    if (__builtin_isnan(x)) return format.nan;
    unsigned dropped = 23 - format.fraction_bits;
    float size = __builtin_fabsf(x);
    /* Adding this rounds to a multiple of the least subnormal. */
    float rounder = from_bits_f32((128 - bias(format) + dropped) << 23);
    uint32_t code =
        (shorten(size, dropped, ROUND_NEAREST) - ((127 - bias(format)) << 23)) >> dropped;
    if (size < from_bits_f32((128 - bias(format)) << 23))
        code = bits_f32(size + rounder) - bits_f32(rounder);
    if (code > format.largest) code = format.largest;
    return bits_f32(x) >> 31 << sign_position(format) | code;
}

/* Every such value is a half. */
FOLDED static inline uint16_t decode(uint8_t code, struct minifloat format) {
    uint16_t size = code & ((1 << sign_position(format)) - 1);
    if (size > format.largest + (format.exponent_bits == 5)) return INT16_MAX;
    uint16_t bits = (code >> sign_position(format) << 15) | size << (10 - format.fraction_bits);
    _Float16 value = REINTERPRET(_Float16, bits) * (_Float16)(1 << (15 - bias(format)));
    return REINTERPRET(uint16_t, value);
}

#define MINIFLOAT(name, ...)                                                                       \
    uint8_t __carmine_f32_to_##name(float x) {                                                     \
        return encode(x, (struct minifloat){__VA_ARGS__});                                         \
    }                                                                                              \
    uint16_t __carmine_##name##_to_f16(uint8_t code) {                                             \
        return decode(code, (struct minifloat){__VA_ARGS__});                                      \
    }
MINIFLOAT(e4m3, 4, 3, 0x7e, 0x7f)
MINIFLOAT(e5m2, 5, 2, 0x7b, 0x7f)
MINIFLOAT(e2m3, 2, 3, 0x1f, 0x1f)
MINIFLOAT(e3m2, 3, 2, 0x1f, 0x1f)
MINIFLOAT(e2m1, 2, 1, 0x07, 0x07)

/* ue8m0 is a bare exponent: code 0 is 2^-127, and 0xff is NaN. */
FOLDED uint8_t __carmine_f32_to_ue8m0(float x, unsigned mode) {
    enum { NAN_CODE = 0xff, LEAST = 1 << 22 };
    uint32_t size = magnitude_f32(x), code = size >> 23;
    if (__builtin_isnan(x)) return NAN_CODE;
    if (rounds_outward(false, mode) && size > (code ? code << 23 : LEAST)) code++;
    return code == NAN_CODE && mode & FLOAT_SATURATE_FINITE ? code - 1 : code;
}

uint16_t __carmine_ue8m0_to_bf16(uint8_t code) {
    return code == 0xff ? INT16_MAX : code ? code << 7 : 1 << 6;
}
