/* The device library's directed rounding, against the host's rounding modes. Operands crowd where
 * results overflow, underflow, cancel and tie. */
#include "codegen/library/float_bits.h"
#include "tests/harness/check.h"

#include <fenv.h>
#include <math.h>

enum { ROUNDS = 150000 };

static const int host_modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};

static uint64_t noise(void) {
    static uint64_t state = 1;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

/* Any bits, a few bits, or nearly all. */
static uint64_t pattern(void) {
    uint64_t bits = noise(), choice = noise();
    for (unsigned i = 0; i < choice % 6; i++) bits &= noise();
    return choice & 8 ? bits : ~bits;
}

static uint64_t operand(int exponent_bits, int fraction_bits) {
    uint64_t top = (1 << exponent_bits) - 1;
    const uint64_t centres[] = {0, top / 4, top / 2, top / 2, top * 3 / 4, noise()};
    uint64_t spread = noise() % 2 ? 2 : fraction_bits + 2;
    uint64_t exponent = (centres[noise() % 6] + noise() % (2 * spread) - spread) & top;
    return (noise() % 2 << exponent_bits | exponent) << fraction_bits |
           pattern() >> (64 - fraction_bits);
}

static bool same(double a, double b) {
    return bits_f64(a) == bits_f64(b) || (isnan(a) && isnan(b));
}

/* The operands are volatile, so that the arithmetic stays between the two changes of mode. */
#define AGREES(Real, ours, hosts)                                                                  \
    do {                                                                                           \
        fesetround(host_modes[mode & ROUNDING_MASK]);                                              \
        volatile Real wanted = (hosts);                                                            \
        fesetround(FE_TONEAREST);                                                                  \
        CHECK(same(ours, wanted));                                                                 \
    } while (0)

static void test_f32(unsigned mode) {
    volatile float a = from_bits_f32(operand(8, 23)), b = from_bits_f32(operand(8, 23));
    volatile float c = noise() % 4 ? from_bits_f32(operand(8, 23)) : -a * b;
    AGREES(float, __carmine_add_f32(a, b, mode), a + b);
    AGREES(float, __carmine_add_f32(a, -a, mode), a + -a);
    AGREES(float, __carmine_mul_f32(a, b, mode), (a * b));
    AGREES(float, __carmine_div_f32(a, b, mode), a / b);
    AGREES(float, __carmine_sqrt_f32(a, mode), sqrtf(a));
    AGREES(float, __carmine_fma_f32(a, b, c, mode), fmaf(a, b, c));

    volatile double wide = (double)a * from_bits_f64(operand(11, 52) >> 12 | bits_f64(1));
    AGREES(float, __carmine_f64_to_f32(wide, mode), (float)wide);
    CHECK(same(__carmine_f32_to_f64(a, mode), a));
}

static void test_f64(unsigned mode) {
    volatile double a = from_bits_f64(operand(11, 52)), b = from_bits_f64(operand(11, 52));
    volatile double c = noise() % 4 ? from_bits_f64(operand(11, 52)) : -a * b;
    AGREES(double, __carmine_add_f64(a, b, mode), a + b);
    AGREES(double, __carmine_mul_f64(a, b, mode), (a * b));
    AGREES(double, __carmine_div_f64(a, b, mode), a / b);
    AGREES(double, __carmine_sqrt_f64(a, mode), sqrt(a));
    AGREES(double, __carmine_fma_f64(a, b, c, mode), fma(a, b, c));
}

static void test_integers(unsigned mode) {
    volatile uint64_t size = pattern() >> noise() % 40 | 1;
    AGREES(float, __carmine_u32_to_f32(size, false, mode), (float)(uint32_t)size);
    AGREES(float, __carmine_u32_to_f32(size, true, mode), (float)-(int64_t)(uint32_t)size);
    AGREES(float, __carmine_u64_to_f32(size, false, mode), (float)size);
    AGREES(double, __carmine_u64_to_f64(size, false, mode), (double)size);
}

static float bf16(uint64_t bits) { return from_bits_f32(bits << 16); }

/* The float next toward zero, made odd when inexact, rounds to bf16 as the exact result does. */
static void test_bf16_fma(void) {
    volatile float a = bf16(operand(8, 7)), b = bf16(operand(8, 7)), c = bf16(operand(8, 7));
    fesetround(FE_TOWARDZERO);
    feclearexcept(FE_INEXACT);
    volatile float cut = fmaf(a, b, c);
    float odd = from_bits_f32(bits_f32(cut) | (fetestexcept(FE_INEXACT) != 0));
    fesetround(FE_TONEAREST);
    uint16_t wanted = __carmine_f32_to_bf16(odd, ROUND_NEAREST);
    CHECK(__carmine_fma_bf16(a, b, c, ROUND_NEAREST) == wanted);
    CHECK(__carmine_fma_bf16(a, b, c, FLOAT_KERNEL_FLUSHES) == wanted);
}

int main(void) {
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned mode = ROUND_NEAREST; mode <= ROUND_UP; mode++) {
            test_f32(mode);
            test_f32(mode | FLOAT_KERNEL_FLUSHES);
            test_f64(mode);
            test_integers(mode);
            test_bf16_fma();
        }
    }
}
