/* Moves data between registers and located memory, a chunk of lanes at a time. */
#include "emulator/isa/lanes/window.h"

/* Other threads share global memory, and programs count on an aligned access of up to 16 bytes
 * not being torn, so none is split on the host. */
#define SHARED volatile __attribute__((aligned(1), may_alias))
typedef uint32_t four_words __attribute__((vector_size(16)));
typedef uint64_t four_pairs __attribute__((vector_size(32)));
typedef SHARED uint8_t shared8;
typedef SHARED uint16_t shared16;
typedef SHARED uint32_t shared32;
typedef SHARED uint64_t shared64;
typedef SHARED four_words shared128;
typedef SHARED chunk shared_chunk;
typedef SHARED uint8_t shared_bytes __attribute__((vector_size(CHUNK)));
typedef SHARED uint16_t shared_halves __attribute__((vector_size(2 * CHUNK)));

#define AT(type, lane) (*(type *)(host + offsets[lane]))
#define GATHER(type, offset)                                                                       \
    ((chunk){(&AT(type, 0))[offset], (&AT(type, 1))[offset], (&AT(type, 2))[offset],               \
             (&AT(type, 3))[offset], (&AT(type, 4))[offset], (&AT(type, 5))[offset],               \
             (&AT(type, 6))[offset], (&AT(type, 7))[offset]})
#define SHUFFLE __builtin_shufflevector
#ifdef __AVX2__
#define JOIN(low, high) ((chunk)_mm256_set_m128i((__m128i)(high), (__m128i)(low)))
#else
#define JOIN(low, high) SHUFFLE(low, high, 0, 1, 2, 3, 4, 5, 6, 7)
#endif

/* Transposes the four by four words in each half of four chunks. */
INLINE void transpose(chunk w[4]) {
    chunk a = SHUFFLE(w[0], w[1], 0, 8, 1, 9, 4, 12, 5, 13),
          b = SHUFFLE(w[0], w[1], 2, 10, 3, 11, 6, 14, 7, 15);
    chunk c = SHUFFLE(w[2], w[3], 0, 8, 1, 9, 4, 12, 5, 13),
          d = SHUFFLE(w[2], w[3], 2, 10, 3, 11, 6, 14, 7, 15);
    w[0] = SHUFFLE(a, c, 0, 1, 8, 9, 4, 5, 12, 13);
    w[1] = SHUFFLE(a, c, 2, 3, 10, 11, 6, 7, 14, 15);
    w[2] = SHUFFLE(b, d, 0, 1, 8, 9, 4, 5, 12, 13);
    w[3] = SHUFFLE(b, d, 2, 3, 10, 11, 6, 7, 14, 15);
}

/* Each of these fills a chunk for each register. */
INLINE void gather_narrow(const uint8_t *host, const uint32_t *offsets, unsigned size,
                          enum pattern pattern, chunk *w) {
    if (pattern == SCATTERED)
        *w = size == 1 ? GATHER(shared8, 0) : size == 2 ? GATHER(shared16, 0) : GATHER(shared32, 0);
    else if (pattern == SAME)
        *w = (chunk){0} + (uint32_t)(size == 1   ? AT(shared8, 0)
                                     : size == 2 ? AT(shared16, 0)
                                                 : AT(shared32, 0));
    else if (size == 1)
        *w = __builtin_convertvector(AT(shared_bytes, 0), chunk);
    else
        *w = size == 2 ? __builtin_convertvector(AT(shared_halves, 0), chunk) : AT(shared_chunk, 0);
}

INLINE void gather_pairs(const uint8_t *host, const uint32_t *offsets, enum pattern pattern,
                         chunk w[2]) {
    if (pattern == SAME) {
        const uint64_t value = AT(shared64, 0);
        w[0] = (chunk){0} + (uint32_t)value;
        w[1] = (chunk){0} + (uint32_t)(value >> 32);
        return;
    }
    chunk a, b;
    if (pattern == CONSECUTIVE) {
        const shared128 *pairs = &AT(shared128, 0);
        const four_words q0 = pairs[0], q1 = pairs[1], q2 = pairs[2], q3 = pairs[3];
        a = JOIN(q0, q2);
        b = JOIN(q1, q3);
    } else {
        a = (chunk)(four_pairs){AT(shared64, 0), AT(shared64, 1), AT(shared64, 4), AT(shared64, 5)};
        b = (chunk)(four_pairs){AT(shared64, 2), AT(shared64, 3), AT(shared64, 6), AT(shared64, 7)};
    }
    w[0] = SHUFFLE(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
    w[1] = SHUFFLE(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
}

INLINE void gather(const uint8_t *host, const uint32_t *offsets, unsigned size,
                   enum pattern pattern, chunk w[4]) {
    if (size <= 4) {
        gather_narrow(host, offsets, size, pattern, w);
    } else if (size == 8) {
        gather_pairs(host, offsets, pattern, w);
    } else if (size == 12) {
        for (int i = 0; i < 3; i++) w[i] = GATHER(shared32, i);
    } else if (pattern == SAME) {
        const four_words value = AT(shared128, 0);
        UNROLLED for (int i = 0; i < 4; i++) w[i] = (chunk){0} + value[i];
    } else {
        UNROLLED for (int i = 0; i < 4; i++) {
            const four_words low = AT(shared128, i), high = AT(shared128, i + 4);
            w[i] = JOIN(low, high);
        }
        transpose(w);
    }
}

INLINE void load_as(const struct isa_wave *wave, uint32_t flags, const struct window *window,
                    unsigned size, enum pattern pattern, uint32_t *row) {
    const uint8_t *host = window->host;
    const unsigned spare = size < 4 && flags & SIGNED ? 32 - 8 * size : 0;
    const unsigned shift = flags & HIGH_HALF ? 16 : 0;
    const uint32_t field = flags & (LOW_HALF | HIGH_HALF) ? 0xffffu << shift : UINT32_MAX;
    const uint32_t kept = wave->traits->half_loads_clear ? 0 : ~field, sign = 1u << (31 - spare);
    const uint32_t *offsets = window->offsets;
    for (uint64_t lanes = window->lanes; lanes; lanes >>= CHUNK, offsets += CHUNK, row += CHUNK) {
        const uint8_t active = lanes;
        chunk w[4];
        gather(host, offsets, size, pattern, w);
        if (size < 4) w[0] = (((w[0] ^ sign) - sign) << shift & field) | (CHUNK_AT(row) & kept);
        if (__builtin_expect(active != UINT8_MAX, 0)) {
            UNROLLED for (unsigned i = 0; i < (size + 3) / 4; i++) w[i] =
                CHUNK_SELECT(CHUNK_MASK(active), w[i], CHUNK_AT(row + i * ROW));
        }
        UNROLLED for (unsigned i = 0; i < (size + 3) / 4; i++) CHUNK_AT(row + i * ROW) = w[i];
    }
}

INLINE void load(const struct isa_wave *wave, uint32_t flags, const struct window *window,
                 unsigned size, uint32_t *row) {
    if (window->pattern == CONSECUTIVE && size < 12)
        load_as(wave, flags, window, size, CONSECUTIVE, row);
    else if (window->pattern == SAME && size != 12)
        load_as(wave, flags, window, size, SAME, row);
    else
        load_as(wave, flags, window, size, SCATTERED, row);
}

INLINE void store_lane(uint8_t *host, const uint32_t *offsets, unsigned size, unsigned shift,
                       const uint32_t *row, size_t lane) {
    const uint32_t *word = row + lane;
    if (size == 1) AT(shared8, lane) = *word >> shift;
    if (size == 2) AT(shared16, lane) = *word >> shift;
    if (size == 4) AT(shared32, lane) = *word;
    if (size == 8) AT(shared64, lane) = *word | (uint64_t)word[ROW] << 32;
    for (int i = 0; size == 12 && i < 3; i++) (&AT(shared32, lane))[i] = word[i * ROW];
    if (size == 16)
        AT(shared128, lane) = (four_words){*word, word[ROW], word[2 * ROW], word[3 * ROW]};
}

/* A later lane overwrites an earlier one. */
INLINE void store_chunk(uint8_t *host, const uint32_t *offsets, unsigned size, unsigned shift,
                        enum pattern pattern, const uint32_t *row) {
    if (size == 4 && pattern == CONSECUTIVE) {
        AT(shared_chunk, 0) = CHUNK_AT(row);
    } else if (size == 16) {
        chunk w[4] = {CHUNK_AT(row), CHUNK_AT(row + ROW), CHUNK_AT(row + 2 * ROW),
                      CHUNK_AT(row + 3 * ROW)};
        transpose(w);
        UNROLLED for (int i = 0; i < 4; i++) AT(shared128, i) = SHUFFLE(w[i], w[i], 0, 1, 2, 3);
        UNROLLED for (int i = 0; i < 4; i++) AT(shared128, i + 4) = SHUFFLE(w[i], w[i], 4, 5, 6, 7);
    } else {
        UNROLLED for (int i = 0; i < CHUNK; i++) store_lane(host, offsets, size, shift, row, i);
    }
}

INLINE void store(struct isa_wave *wave, uint32_t flags, const struct window *window, unsigned size,
                  const uint32_t *row) {
    uint8_t *host = window->host;
    const unsigned shift = flags & HIGH_HALF ? 16 : 0;
    const enum pattern pattern = window->pattern;
    const uint32_t *offsets = window->offsets;
    wave->core->stores += window->space != ISA_SCRATCH;
    for (uint64_t lanes = window->lanes; lanes; lanes >>= CHUNK, offsets += CHUNK, row += CHUNK)
        if ((uint8_t)lanes == UINT8_MAX)
            store_chunk(host, offsets, size, shift, pattern, row);
        else
            EACH_LANE(lane, (uint8_t)lanes) store_lane(host, offsets, size, shift, row, lane);
}

#define DEFINE_MOVER(verb, size)                                                                   \
    void HOST(verb##_##size)(struct isa_wave * wave, const struct inst *inst,                      \
                             const struct window *window, uint32_t *row) {                         \
        verb(wave, inst->opcode->flags, window, size, row);                                        \
    }
#define DEFINE_MOVERS(size) DEFINE_MOVER(load, size) DEFINE_MOVER(store, size)
EACH_SIZE(DEFINE_MOVERS)
