/* Vector opcodes on integers. The rows are in integer.def. */
#include "emulator/isa/lanes/row.h"

#define MEDIAN(a, b, c) GREATER(LESSER(a, b), LESSER(GREATER(a, b), c))
#define DISTANCE(a, b) ((a) > (b) ? (a) - (b) : (b) - (a))

static inline int64_t u24(uint32_t x) { return x & 0xffffff; }
static inline int64_t i24(uint32_t x) { return signed_field(x, 0, 24); }

/* Not in the usual form, which the compiler turns into a scalar instruction. */
static inline uint32_t count_ones(uint32_t x) {
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    x = (x + (x >> 4)) & 0x0f0f0f0f;
    x += x >> 8;
    return (x + (x >> 16)) & 63;
}

static inline uint32_t count_leading_zeros(uint32_t x) {
    x |= x >> 1;
    x |= x >> 2;
    x |= x >> 4;
    x |= x >> 8;
    x |= x >> 16;
    return x ? count_ones(~x) : UINT32_MAX;
}

/* The 64-bit products of two rows. */
INLINE void multiply_rows(lane_row product[2], const uint32_t *x, const uint32_t *y, unsigned count,
                          bool is_signed) {
#ifdef __AVX2__
    for (unsigned i = 0; i < count; i += CHUNK) {
        const __m256i a = (__m256i)CHUNK_AT(x + i), a_odd = _mm256_shuffle_epi32(a, 0xf5);
        const __m256i b = (__m256i)CHUNK_AT(y + i), b_odd = _mm256_shuffle_epi32(b, 0xf5);
        const __m256i even = is_signed ? _mm256_mul_epi32(a, b) : _mm256_mul_epu32(a, b);
        const __m256i odd =
            is_signed ? _mm256_mul_epi32(a_odd, b_odd) : _mm256_mul_epu32(a_odd, b_odd);
        CHUNK_AT(product[0] + i) =
            (chunk)_mm256_blend_epi32(even, _mm256_shuffle_epi32(odd, 0xa0), 0xaa);
        CHUNK_AT(product[1] + i) =
            (chunk)_mm256_blend_epi32(_mm256_shuffle_epi32(even, 0xf5), odd, 0xaa);
    }
#else
    EACH_BELOW(i, count)
    write_U64(product[0], i,
              is_signed ? (uint64_t)((int64_t)(int32_t)x[i] * (int32_t)y[i])
                        : (uint64_t)x[i] * y[i]);
#endif
}

/* The lanes below this one, among the 32 that start at `first`. */
static inline uint32_t lanes_below(int lane, int first) {
    int count = lane - first;
    return count <= 0 ? 0 : count >= 32 ? UINT32_MAX : UINT32_MAX >> (-count & 31);
}

static inline int32_t extract_signed(int32_t x, uint32_t offset, uint32_t width) {
    unsigned spare = -width % 32;
    int32_t field = (int32_t)((uint32_t)(x >> offset % 32) << spare) >> spare;
    return spare ? field : 0;
}

static inline uint32_t funnel_right(uint32_t high, uint32_t low, uint32_t count) {
    return low >> count | high << 1 << (31 - count);
}

static inline struct words add_words(struct words a, struct words b) {
    return (struct words){a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
}

static inline struct words shift_left(struct words x, uint32_t count) {
    uint32_t low = x.low << count % 32, high = x.high << count % 32 | x.low >> 1 >> ~count % 32;
    return (struct words){count & 32 ? 0 : low, count & 32 ? low : high};
}

static inline struct words shift_right(struct words x, uint32_t count) {
    uint32_t low = funnel_right(x.high, x.low, count % 32), high = x.high >> count % 32;
    return (struct words){count & 32 ? high : low, count & 32 ? 0 : high};
}

static inline uint32_t permuted_byte(uint32_t high, uint32_t low, uint32_t selector) {
    uint32_t byte = (selector & 4 ? high : low) >> (selector & 3) * 8;
    uint32_t sign = (int32_t)((selector & 2 ? high : low) << (selector & 1 ? 0 : 16)) >> 31;
    return (selector < 8 ? byte : selector < 12 ? sign : selector == 12 ? 0 : 0xff) & 0xff;
}

static inline uint32_t permute_bytes(uint32_t a, uint32_t b, uint32_t selectors) {
    return permuted_byte(a, b, selectors & 0xff) | permuted_byte(a, b, selectors >> 8 & 0xff) << 8 |
           permuted_byte(a, b, selectors >> 16 & 0xff) << 16 |
           permuted_byte(a, b, selectors >> 24) << 24;
}

static inline uint32_t average_bytes(uint32_t a, uint32_t b, uint32_t round_up) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & round_up & 0x01010101);
}

/* When `masked`, the parts of `b` that are zero do not count. */
static inline uint32_t sum_of_distances(uint32_t a, uint32_t b, unsigned width, bool masked) {
    uint32_t sum = 0;
    for (unsigned low = 0; low < 32; low += width) {
        uint32_t x = bit_field(a, low, width), y = bit_field(b, low, width);
        sum += masked && !y ? 0 : DISTANCE(x, y);
    }
    return sum;
}

static inline uint64_t sliding_distances(uint64_t a, uint32_t b, uint64_t sums, bool masked) {
    uint64_t result = 0;
    for (int i = 0; i < 4; i++)
        result |= (((sums >> 16 * i) + sum_of_distances(a >> 8 * i, b, 8, masked)) & 0xffff)
                  << 16 * i;
    return result;
}

/* `signs` has bit 0 when the parts of `a` are signed, and bit 1 for those of `b`. */
static inline int64_t dot(uint32_t a, uint32_t b, unsigned width, unsigned signs) {
    int64_t sum = 0;
#pragma GCC unroll 8
    for (unsigned low = 0; low < 32; low += width) {
        int32_t x = signs & 1 ? signed_field(a, low, width) : (int32_t)bit_field(a, low, width);
        int32_t y = signs & 2 ? signed_field(b, low, width) : (int32_t)bit_field(b, low, width);
        sum += (int64_t)x * y;
    }
    return sum;
}

static inline uint32_t saturate_bytes(uint32_t x) {
    return BOUNDED(signed_field(x, 0, 16), 0, 255) | BOUNDED(signed_field(x, 16, 16), 0, 255) << 8;
}

#define ROWS "emulator/isa/lanes/integer.def"
#include "emulator/isa/lanes/define_rows.h"
OPCODE_TABLE(HOST(integer_opcodes), rows);
