/* Operands for sweep.c: a fixed sequence, rich in the edges of every type that fits a register.
 * The recorded hashes depend on it. */
#pragma once

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>

struct format {
    const char *name;
    int bits, fraction_bits;
};

static const struct format formats[] = {
    {"f16", 16, 10}, {"bf16", 16, 7}, {"f32", 32, 23}, {"tf32", 32, 23}, {"f64", 64, 52}, {0},
};

static uint64_t low_bits(int count) { return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX; }

static uint64_t mix(uint64_t x) {
    for (int round = 0; round < 3; round++) x = (x ^ x >> 29) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return x ^ x >> 32;
}

static uint64_t random_word(void) {
    static uint64_t drawn;
    return mix(++drawn);
}

static int random_below(int limit) { return (int)(random_word() % limit); }

/* Zero, one, the middle, the top, or anything. */
static uint64_t edge(int bits) {
    const uint64_t all = low_bits(bits),
                   edges[] = {0, 0, 1, all / 2, all / 2 + 1, all - 1, all, all};
    return random_below(3) ? edges[random_below(8)] : random_word() & all;
}

static uint64_t draw_float(const struct format *format) {
    int exponent_bits = format->bits - 1 - format->fraction_bits;
    /* Half are near the integers, and short fractions make ties. */
    uint64_t exponent =
        random_below(2) ? low_bits(exponent_bits - 1) - 3 + random_below(19) : edge(exponent_bits);
    uint64_t fraction = edge(format->fraction_bits);
    if (random_below(3) == 0) fraction &= ~low_bits(random_below(format->fraction_bits));
    uint64_t sign = random_below(2);
    return (sign << exponent_bits | exponent) << format->fraction_bits | fraction;
}

static uint64_t draw(int bits) {
    int kind = random_below(8);
    if (bits <= 8 || kind == 0) return edge(bits);
    if (kind == 1) return random_below(70);
    if (kind == 2) return random_word() & low_bits(bits);
    if (kind == 3 || (kind == 4 && bits == 32)) {
        uint64_t low = draw(bits / 2);
        return low | draw(bits / 2) << bits / 2;
    }
    return draw_float(&formats[bits == 16 ? random_below(2) : bits / 16]);
}

/* Replaces each NaN packed in the word by one, since their payloads are the GPU's own. */
static uint64_t one_nan(const struct format *format, uint64_t word) {
    for (int at = 0; format && at < 64; at += format->bits) {
        uint64_t magnitude = low_bits(format->bits - 1);
        if ((word >> at & magnitude) > (magnitude & ~low_bits(format->fraction_bits)))
            word = (word & ~(low_bits(format->bits) << at)) | magnitude << at;
    }
    return word;
}
