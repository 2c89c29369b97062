/* This folder holds all that loops over lanes. It is compiled once for each kind of host, so each
 * name that its files share carries the kind. The loops are plain C, written for the compiler to
 * vectorise: fixed counts, and selections in place of branches. */
#pragma once

#include "emulator/isa/bits.h"
#include "emulator/isa/wave.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define JOIN_HOST(name, kind) isa_##name##_##kind
#define EXPAND_HOST(name, kind) JOIN_HOST(name, kind)
#define HOST(name) EXPAND_HOST(name, HOST_KIND)

extern const struct opcode_table HOST(integer_opcodes), HOST(float_opcodes), HOST(convert_opcodes),
    HOST(compare_opcodes), HOST(cross_lane_opcodes), HOST(memory_opcodes), HOST(matrix_opcodes);

/* The handler of every opcode that has a lane function. */
inst_handler HOST(run_vector);

#define INLINE static inline __attribute__((always_inline))

/* Counts up to 32 or 64. An iteration may not depend on another, so a result may overwrite a source
 * only in the same lane. */
#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif
#define EACH_BELOW(i, count)                                                                       \
    for (size_t group_ = 0, end_ = (count); group_ == 0 || group_ < end_; group_ += GROUP)         \
    INDEPENDENT for (size_t step_ = 0, i = group_; step_ < GROUP; step_++, i++)

/* Eight lanes, for what the compiler does not vectorise by itself. */
enum { CHUNK = 8 };
typedef uint32_t chunk __attribute__((vector_size(4 * CHUNK), aligned(4), may_alias));

#define CHUNK_AT(words) (*(chunk *)(words))
/* All ones in each lane whose bit is set among the lowest eight of `lanes`. */
#define CHUNK_MASK(lanes) ((chunk)(((uint32_t)(lanes) & (chunk){1, 2, 4, 8, 16, 32, 64, 128}) != 0))
#define CHUNK_SELECT(mask, chosen, otherwise) (((chosen) & (mask)) | ((otherwise) & ~(mask)))

/* How many lanes a loop must cover to reach all of `lanes`. */
static inline unsigned span_of(uint64_t lanes) { return lanes >> GROUP ? ROW : GROUP; }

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

/* Writes the lanes of `values` that are in `lanes`. */
INLINE void write_lanes(uint32_t *row, const uint32_t *values, uint64_t lanes) {
#ifdef __AVX512F__
    for (unsigned i = 0; i < span_of(lanes); i += 16)
        _mm512_storeu_si512(
            row + i, _mm512_mask_loadu_epi32(_mm512_loadu_si512(row + i), lanes >> i, values + i));
#else
    for (unsigned i = 0; i < ROW && lanes >> i; i += CHUNK) {
        chunk mask = CHUNK_MASK(lanes >> i);
        CHUNK_AT(row + i) = CHUNK_SELECT(mask, CHUNK_AT(values + i), CHUNK_AT(row + i));
    }
#endif
}
