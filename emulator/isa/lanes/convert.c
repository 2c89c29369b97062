/* Vector conversions, and rounding to whole numbers. The rows are in convert.def. */
#include "emulator/isa/lanes/narrow.h"

/* A NaN becomes 0 in the first, and stays in the second. */
#define WITHIN(x, low, high) ((x) != (x) ? 0 : BOUNDED(x, low, high))
#define AT_MOST(x, high) ((x) > (high) ? (high) : (x))

static inline float quiet(float x) { return as_float(float_bits(x) | (x != x ? FLOAT_QUIET : 0)); }

static inline int32_t float_to_signed(float x) {
    int32_t whole = (int32_t)WITHIN(x, -0x1p31f, 0x1.fffffep30f);
    return x >= 0x1p31f ? INT32_MAX : whole;
}

static inline uint32_t float_to_unsigned(float x) {
    float positive = x > 0 ? LESSER(x, 0x1.fffffep31f) : 0;
    bool large = positive >= 0x1p31f;
    uint32_t whole = (int32_t)(positive - (large ? 0x1p31f : 0)) + (large ? FLOAT_SIGN : 0);
    return x >= 0x1p32f ? UINT32_MAX : whole;
}

static inline uint32_t to_i16(float x) { return (int32_t)WITHIN(x, -32768, 32767) & 0xffff; }
static inline uint32_t to_u16(float x) { return (int32_t)WITHIN(x, 0, 65535); }
static inline uint32_t to_snorm(double x) { return to_i16(roundeven(WITHIN(x, -1, 1) * 32767)); }
static inline uint32_t to_unorm(double x) { return to_u16(roundeven(x * 65535)); }

static inline uint32_t insert_byte(uint32_t word, uint32_t index, float x) {
    unsigned shift = index % 4 * 8;
    return (word & ~(0xffu << shift)) | (uint32_t)roundevenf(WITHIN(x, 0, 255)) << shift;
}

/* A denormal is first scaled into the normal range. */
static inline uint64_t normal_bits(double x) {
    return double_bits(x * (fabs(x) < 0x1p-1022 ? 0x1p64 : 1));
}
static inline bool has_exponent(double x) { return x != 0 && fabs(x) < INFINITY; }

static inline double mantissa_of(double x) {
    return has_exponent(x) ? as_double((normal_bits(x) & 0x800fffffffffffff) | 1022ull << 52) : x;
}
static inline int32_t exponent_of(double x) {
    int32_t biased = normal_bits(x) >> 52 & 0x7ff;
    return has_exponent(x) ? biased - 1022 - (fabs(x) < 0x1p-1022 ? 64 : 0) : 0;
}

static inline uint64_t bytes_to_floats(uint32_t bytes, int fraction_bits) {
    return float_bits(byte_to_float(bytes, fraction_bits)) |
           (uint64_t)float_bits(byte_to_float(bytes >> 8, fraction_bits)) << 32;
}

static uint32_t float_to_byte(float x, int fraction_bits, uint32_t mode) {
    if (!isfinite(x)) return 0x80;
    int lowest = 1 - byte_float_bias(fraction_bits), exponent = GREATER(exponent_of(x) - 1, lowest);
    int code = ((exponent - lowest) << fraction_bits) +
               (int)roundevenf(ldexpf(fabsf(x), fraction_bits - exponent));
    if (x == 0 || code == 0) return 0;
    if (code > 0x7f && !(mode & MODE_FP16_OVERFLOW)) return 0x80;
    return LESSER(code, 0x7f) | (x < 0) << 7;
}

/* Adds random bits below the last place that is kept, and drops what is left there. */
static inline float dithered(float x, uint32_t random, int fraction_bits) {
    if (!isfinite(x) || x == 0) return x;
    int exponent = GREATER(exponent_of(x) - 1, 1 - byte_float_bias(fraction_bits));
    double unit = ldexp(1, exponent - fraction_bits);
    return (float)copysign(trunc(fabsf(x) / unit + random * 0x1p-32) * unit, x);
}

#define ROWS "emulator/isa/lanes/convert.def"
#include "emulator/isa/lanes/define_rows.h"
OPCODE_TABLE(HOST(convert_opcodes), rows);
