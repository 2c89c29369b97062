/* This folder holds all that loops over lanes. It is compiled once for each kind of host, so each
 * name that its files share carries the kind. The loops are plain C, written for the compiler to
 * vectorise: fixed counts, and selections in place of branches. */
#pragma once

#include "emulator/isa/bits.h"
#include "emulator/isa/wave.h"

#include <math.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define JOIN_HOST(name, kind) isa_##name##_##kind
#define EXPAND_HOST(name, kind) JOIN_HOST(name, kind)
#define HOST(name) EXPAND_HOST(name, HOST_KIND)

extern const struct opcode_table HOST(integer_opcodes), HOST(float_opcodes), HOST(convert_opcodes),
    HOST(compare_opcodes), HOST(cross_lane_opcodes), HOST(memory_opcodes), HOST(matrix_opcodes);

extern const struct lane_steps HOST(steps);

#define INLINE static inline __attribute__((always_inline))

/* Counts up to 32 or 64. An iteration may not depend on another, so a result may overwrite a source
 * only in the same lane. */
#ifdef __clang__
#define INDEPENDENT
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 8")
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif
#define EACH_BELOW(i, count)                                                                       \
    for (size_t group_ = 0, end_ = (count); group_ == 0 || group_ < end_; group_ += GROUP)         \
    INDEPENDENT for (size_t step_ = 0, i = group_; step_ < GROUP; step_++, i++)

/* Eight lanes, for what the compiler does not vectorise by itself. */
enum { CHUNK = 8 };
typedef uint32_t chunk __attribute__((vector_size(4 * CHUNK), aligned(4), may_alias));

#define EACH_CHUNK(i, count) UNROLLED for (unsigned i = 0; i < (count); i += CHUNK)
#define CHUNK_AT(words) (*(chunk *)(words))
#define CHUNK_BITS ((chunk){1, 2, 4, 8, 16, 32, 64, 128})
/* All ones in each lane whose bit is set among the eight of a word that start at `first`. */
#define CHUNK_MASK_AT(word, first)                                                                 \
    ((chunk)(((word) & CHUNK_BITS << (first)) == CHUNK_BITS << (first)))
#define CHUNK_MASK(lanes) CHUNK_MASK_AT((uint32_t)(lanes), 0)
#define CHUNK_SELECT(mask, chosen, otherwise) (((chosen) & (mask)) | ((otherwise) & ~(mask)))
#define CHUNK_GATHER(row, at)                                                                      \
    ((chunk){(row)[(at)[0]], (row)[(at)[1]], (row)[(at)[2]], (row)[(at)[3]], (row)[(at)[4]],       \
             (row)[(at)[5]], (row)[(at)[6]], (row)[(at)[7]]})

#ifdef __AVX2__
#define CHUNK_GREATER(a, b) ((chunk)_mm256_max_epu32((__m256i)(a), (__m256i)(b)))
INLINE bool chunk_is_zero(const chunk *words) {
    return _mm256_testz_si256((__m256i)*words, (__m256i)*words);
}
#else
#define CHUNK_GREATER(a, b) CHUNK_SELECT((chunk)((a) > (b)), a, b)
INLINE bool chunk_is_zero(const chunk *words) {
    uint64_t pairs[CHUNK / 2];
    memcpy(pairs, words, sizeof pairs);
    return !(pairs[0] | pairs[1] | pairs[2] | pairs[3]);
}
#endif

struct words {
    uint32_t low, high;
};

#define BIT_CAST(name, to, from)                                                                   \
    static inline to name(from value) {                                                            \
        union {                                                                                    \
            from in;                                                                               \
            to out;                                                                                \
        } cast = {value};                                                                          \
        return cast.out;                                                                           \
    }
BIT_CAST(as_float, float, uint32_t)
BIT_CAST(float_bits, uint32_t, float)
BIT_CAST(as_double, double, uint64_t)
BIT_CAST(double_bits, uint64_t, double)

/* As roundeven, which the compiler does not vectorise. It is exact in every rounding mode. */
#define NEAREST(name, type, f)                                                                     \
    static inline type name(type x) {                                                              \
        const type whole = trunc##f(x), rest = fabs##f(x - whole);                                 \
        const bool is_odd = trunc##f(whole / 2) != whole / 2;                                      \
        const type step = (rest > 0.5f) | ((rest == 0.5f) & is_odd) ? 1 : 0;                       \
        return copysign##f(fabs##f(whole) + step, x);                                              \
    }
NEAREST(nearest_float, float, f)
NEAREST(nearest_double, double, )

/* Writes the lanes of `values` that are in `lanes`. */
INLINE void write_lanes(uint32_t *row, const uint32_t *values, uint64_t lanes) {
#ifdef __AVX512F__
    for (unsigned i = 0; i < lanes_to_cover(lanes); i += 16)
        _mm512_storeu_si512(
            row + i, _mm512_mask_loadu_epi32(_mm512_loadu_si512(row + i), lanes >> i, values + i));
#else
    for (; lanes; lanes >>= GROUP, row += GROUP, values += GROUP) {
        const uint32_t word = lanes;
        if (word == UINT32_MAX) {
            EACH_CHUNK(i, GROUP) CHUNK_AT(row + i) = CHUNK_AT(values + i);
            continue;
        }
        EACH_CHUNK(i, GROUP) {
            const chunk mask = CHUNK_MASK_AT(word, i);
            CHUNK_AT(row + i) = CHUNK_SELECT(mask, CHUNK_AT(values + i), CHUNK_AT(row + i));
        }
    }
#endif
}
