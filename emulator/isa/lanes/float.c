/* Vector arithmetic on floats. The rows are in float.def. */
#include "emulator/isa/lanes/approximate.h"
#include "emulator/isa/lanes/divide.h"
#include "emulator/isa/lanes/narrow.h"

static inline float fma_half(float a, float b, float c) { return round_to_odd((double)a * b + c); }

static inline float flushed(float x, float least_normal) {
    return fabsf(x) < least_normal ? copysignf(0, x) : x;
}
static inline float mad_float(float a, float b, float c) { return flushed(a * b, FLT_MIN) + c; }
static inline float mad_half(float a, float b, float c) {
    return flushed(half_to_float(float_to_half(a * b)), 0x1p-14f) + c;
}

static inline float scale_float(float x, int32_t exponent) {
    return (float)(x * as_double((uint64_t)(BOUNDED(exponent, -400, 400) + 1023) << 52));
}

static inline double power(int64_t exponent) {
    return as_double((uint64_t)(exponent + 1023) << 52);
}

/* Only the last of the three products can be inexact, unless the result is as good as zero. */
static inline double scale_double(double x, int32_t exponent) {
    const int32_t total = BOUNDED(exponent, -2200, 2200), last = BOUNDED(total, -1000, 1000);
    const int32_t half = (total - last) / 2;
    return x * power(half) * power(total - last - half) * power(last);
}

static inline float dot_bfloats(uint32_t a, uint32_t b, float c) {
    return c + bfloat_to_float(a) * bfloat_to_float(b) +
           bfloat_to_float(a >> 16) * bfloat_to_float(b >> 16);
}

/* The greater or the lesser, where -0 is less than 0. A quiet NaN loses; in IEEE mode a signalling
 * one wins, and is made quiet. */
#define CHOOSE(name, type, word, to_bits, from_bits, quiet_bit)                                    \
    static inline type name(type a, type b, bool greater, uint32_t mode) {                         \
        word x = to_bits(a), y = to_bits(b), signals = mode & MODE_IEEE ? quiet_bit : 0;           \
        word chosen = (greater ? a > b : a < b) ? x : y;                                           \
        chosen = a == b ? (greater ? x & y : x | y) : chosen;                                      \
        chosen = b != b ? (~y & signals ? y | quiet_bit : x) : chosen;                             \
        return from_bits((a != a ? ~x & signals : 0) ? x | quiet_bit : chosen);                    \
    }
CHOOSE(choose_float, float, uint32_t, float_bits, as_float, FLOAT_QUIET)
CHOOSE(choose_double, double, uint64_t, double_bits, as_double, 1ull << 51)
#define MIN(a, b) choose_float(a, b, false, context.mode)
#define MAX(a, b) choose_float(a, b, true, context.mode)

static inline float median(float a, float b, float c, uint32_t mode) {
    float low = choose_float(a, b, false, mode), high = choose_float(a, b, true, mode);
    if (a != a || b != b || c != c) return choose_float(low, c, false, mode);
    return choose_float(low, choose_float(high, c, false, mode), true, mode);
}

/* Chooses by the axis with the largest magnitude. */
#define ON_CUBE(x, y, z)                                                                           \
    (fabsf(c) >= fabsf(a) && fabsf(c) >= fabsf(b) ? (z) : fabsf(b) >= fabsf(a) ? (y) : (x))

#define ROWS "emulator/isa/lanes/float.def"
#include "emulator/isa/lanes/define_rows.h"
OPCODE_TABLE(HOST(float_opcodes), rows);
