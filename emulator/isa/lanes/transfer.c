/* Moves data between registers and located memory, a chunk of lanes at a time. */
#include "emulator/isa/lanes/transfer.h"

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

#define AT(type, lane) (*(type *)host[lane])
#define GATHER(type, offset)                                                                       \
    ((chunk){(&AT(type, 0))[offset], (&AT(type, 1))[offset], (&AT(type, 2))[offset],               \
             (&AT(type, 3))[offset], (&AT(type, 4))[offset], (&AT(type, 5))[offset],               \
             (&AT(type, 6))[offset], (&AT(type, 7))[offset]})
#define SHUFFLE __builtin_shufflevector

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

/* Fills a chunk for each register. */
INLINE void gather(const uintptr_t *host, unsigned size, enum pattern pattern, chunk w[4]) {
    if (size == 1) {
        w[0] = GATHER(shared8, 0);
    } else if (size == 2) {
        w[0] = GATHER(shared16, 0);
    } else if (size == 4 && pattern == CONSECUTIVE) {
        w[0] = AT(shared_chunk, 0);
    } else if (size == 4 && pattern == SAME) {
        w[0] = (chunk){0} + AT(shared32, 0);
    } else if (size == 4) {
        w[0] = GATHER(shared32, 0);
    } else if (size == 8) {
        chunk a =
            (chunk)(four_pairs){AT(shared64, 0), AT(shared64, 1), AT(shared64, 4), AT(shared64, 5)};
        chunk b =
            (chunk)(four_pairs){AT(shared64, 2), AT(shared64, 3), AT(shared64, 6), AT(shared64, 7)};
        w[0] = SHUFFLE(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
        w[1] = SHUFFLE(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
    } else if (size == 12) {
        for (int i = 0; i < 3; i++) w[i] = GATHER(shared32, i);
    } else if (pattern == SAME) {
        four_words value = AT(shared128, 0);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) w[i] = (chunk){0} + value[i];
    } else {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            four_words low = AT(shared128, i), high = AT(shared128, i + 4);
            w[i] = SHUFFLE(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
        }
        transpose(w);
    }
}

INLINE void load(const struct isa_wave *wave, uint32_t flags, const struct transfer *transfer,
                 unsigned size, uint32_t *row) {
    uint64_t lanes = transfer->lanes;
    enum pattern pattern = transfer->pattern;
    unsigned spare = size < 4 && flags & SIGNED ? 32 - 8 * size : 0,
             shift = flags & HIGH_HALF ? 16 : 0;
    uint32_t field = flags & (LOW_HALF | HIGH_HALF) ? 0xffffu << shift : UINT32_MAX;
    uint32_t kept = wave->traits->half_loads_clear ? 0 : ~field, sign = 1u << (31 - spare);
    for (unsigned first = 0; first < ROW && lanes >> first; first += CHUNK) {
        uint8_t active = lanes >> first;
        if (!active) continue;
        chunk w[4];
        gather(transfer->host + first, size, pattern, w);
        if (size < 4)
            w[0] = (((w[0] ^ sign) - sign) << shift & field) | (CHUNK_AT(row + first) & kept);
#pragma GCC unroll 4
        for (unsigned i = 0; i < (size + 3) / 4; i++) {
            uint32_t *words = row + i * ROW + first;
            if (active != UINT8_MAX) w[i] = CHUNK_SELECT(CHUNK_MASK(active), w[i], CHUNK_AT(words));
            CHUNK_AT(words) = w[i];
        }
    }
}

void HOST(load_lanes)(const struct isa_wave *wave, uint32_t flags, struct transfer *transfer,
                      uint32_t *row) {
    if (!transfer->lanes) return;
    uint64_t idle = transfer->pattern == LOOSE ? ~transfer->lanes & wave_all_lanes(wave) : 0;
    EACH_LANE(lane, idle) transfer->host[lane] = transfer->host[__builtin_ctzll(transfer->lanes)];
    switch (transfer->size) {
    case 1: load(wave, flags, transfer, 1, row); break;
    case 2: load(wave, flags, transfer, 2, row); break;
    case 4: load(wave, flags, transfer, 4, row); break;
    case 8: load(wave, flags, transfer, 8, row); break;
    case 12: load(wave, flags, transfer, 12, row); break;
    default: load(wave, flags, transfer, 16, row);
    }
}

void HOST(store_lanes)(struct isa_wave *wave, uint32_t flags, const struct transfer *transfer,
                       const uint32_t *row) {
    const uintptr_t *host = transfer->host;
    uint64_t lanes = transfer->lanes;
    unsigned shift = flags & HIGH_HALF ? 16 : 0;
    wave->core->stores += lanes != transfer->in_scratch;
    switch (transfer->size) {
    case 1: EACH_LANE(lane, lanes) AT(shared8, lane) = row[lane] >> shift; break;
    case 2: EACH_LANE(lane, lanes) AT(shared16, lane) = row[lane] >> shift; break;
    case 4:
        if (transfer->pattern == CONSECUTIVE && lanes == wave_all_lanes(wave))
            for (unsigned i = 0; i < span_of(lanes); i += CHUNK)
                AT(shared_chunk, i) = CHUNK_AT(row + i);
        else
            EACH_LANE(lane, lanes) AT(shared32, lane) = row[lane];
        break;
    case 8:
        EACH_LANE(lane, lanes) AT(shared64, lane) = row[lane] | (uint64_t)row[ROW + lane] << 32;
        break;
    case 12:
        EACH_LANE(lane, lanes) {
            for (int i = 0; i < 3; i++) (&AT(shared32, lane))[i] = row[i * ROW + lane];
        }
        break;
    default:
        EACH_LANE(lane, lanes)
        AT(shared128, lane) =
            (four_words){row[lane], row[ROW + lane], row[2 * ROW + lane], row[3 * ROW + lane]};
    }
}
