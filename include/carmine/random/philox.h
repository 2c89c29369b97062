/* Philox 4x32-10, by Salmon, Moraes, Dror and Shaw: a keyed hash of a 128-bit counter. */
#pragma once

#include "common.h"

/* `output` is always the hash of `ctr`, and STATE is the index of its next unused word. */
typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE;
    __CARMINE_RANDOM_SPARES;
} curandStatePhilox4_32_10_t;

__CARMINE_RANDOM uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
    for (int round = 0; round < 10; round++, key.x += 0x9e3779b9, key.y += 0xbb67ae85) {
        unsigned long long first = 0xd2511f53ull * counter.x, second = 0xcd9e8d57ull * counter.z;
        counter = uint4{unsigned(second >> 32) ^ counter.y ^ key.x, unsigned(second),
                        unsigned(first >> 32) ^ counter.w ^ key.y, unsigned(first)};
    }
    return counter;
}

namespace __carmine {
namespace rng {

/* The counter's low half counts blocks of four results, and its high half subsequences. */
__CARMINE_RANDOM void philox_advance(curandStatePhilox4_32_10_t *state, u64 blocks,
                                     u64 subsequences) {
    uint4 old = state->ctr;
    u64 low = (u64(old.y) << 32 | old.x) + blocks;
    u64 high = (u64(old.w) << 32 | old.z) + subsequences + (low < blocks);
    state->ctr = uint4{unsigned(low), unsigned(low >> 32), unsigned(high), unsigned(high >> 32)};
    state->output = curand_Philox4x32_10(state->ctr, state->key);
}

} // namespace rng
} // namespace __carmine

__CARMINE_RANDOM void skipahead(unsigned long long count, curandStatePhilox4_32_10_t *state) {
    unsigned word = state->STATE + unsigned(count % 4);
    state->STATE = word % 4;
    __carmine::rng::philox_advance(state, count / 4 + word / 4, 0);
}

__CARMINE_RANDOM void skipahead_sequence(unsigned long long count,
                                         curandStatePhilox4_32_10_t *state) {
    __carmine::rng::philox_advance(state, 0, count);
}

__CARMINE_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset, curandStatePhilox4_32_10_t *state) {
    *state = curandStatePhilox4_32_10_t();
    state->key = uint2{unsigned(seed), unsigned(seed >> 32)};
    state->STATE = offset % 4;
    __carmine::rng::philox_advance(state, offset / 4, subsequence);
}

__CARMINE_RANDOM unsigned curand(curandStatePhilox4_32_10_t *state) {
    uint4 block = state->output;
    unsigned word = state->STATE;
    state->STATE = (word + 1) % 4;
    if (word == 3) __carmine::rng::philox_advance(state, 1, 0);
    return word == 0 ? block.x : word == 1 ? block.y : word == 2 ? block.z : block.w;
}

__CARMINE_RANDOM uint4 curand4(curandStatePhilox4_32_10_t *state) {
    uint4 four = state->output;
    __carmine::rng::philox_advance(state, 1, 0);
    uint4 next = state->output;
    if (state->STATE & 2) {
        four = uint4{four.z, four.w, next.x, next.y};
        next.x = next.z;
    }
    return state->STATE & 1 ? uint4{four.y, four.z, four.w, next.x} : four;
}
