/* Marsaglia's XORWOW: a 160-bit xorshift generator added to a Weyl sequence. */
#pragma once

#include "xorwow_jumps.h"

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    __CARMINE_RANDOM_SPARES;
} curandStateXORWOW_t, curandState_t, curandState;

namespace __carmine {
namespace rng {

const unsigned xorwow_weyl_step = 362437;

__CARMINE_RANDOM void xorshift(unsigned (&v)[5]) {
    unsigned oldest = v[0] ^ v[0] >> 2, newest = v[4];
    for (int i = 0; i < 4; i++) v[i] = v[i + 1];
    v[4] = oldest ^ oldest << 1 ^ newest ^ newest << 4;
}

/* The step is linear, so a far state is the sum of those next 160 that the polynomial names. */
__CARMINE_RANDOM void xorshift_leap(unsigned (&v)[5], int log2_distance) {
    const unsigned *polynomial = xorwow_jump_polynomial(log2_distance);
    unsigned sum[5] = {};
    for (int word = 0; word < 5; word++)
        for (unsigned terms = polynomial[word], left = 32; left; left--, terms >>= 1) {
            for (int i = 0; i < 5; i++) sum[i] ^= v[i] & (0u - (terms & 1));
            xorshift(v);
        }
    for (int i = 0; i < 5; i++) v[i] = sum[i];
}

/* Advances by count * 2^log2_unit steps. The copy keeps the work in registers. */
__CARMINE_RANDOM void xorshift_jump(unsigned (&state)[5], u64 count, int log2_unit) {
    unsigned v[5] = {state[0], state[1], state[2], state[3], state[4]};
    for (; count; count >>= 1, log2_unit++)
        if (count & 1) xorshift_leap(v, log2_unit);
    for (int i = 0; i < 5; i++) state[i] = v[i];
}

} // namespace rng
} // namespace __carmine

__CARMINE_RANDOM unsigned curand(curandStateXORWOW_t *state) {
    __carmine::rng::xorshift(state->v);
    return state->v[4] + (state->d += __carmine::rng::xorwow_weyl_step);
}

__CARMINE_RANDOM void skipahead(unsigned long long count, curandStateXORWOW_t *state) {
    namespace rng = __carmine::rng;
    const int log2_shortest_leap = 8; /* Stepping is quicker below this. */
    state->d += unsigned(count) * rng::xorwow_weyl_step;
    for (unsigned left = count % (1 << log2_shortest_leap); left; left--) rng::xorshift(state->v);
    rng::xorshift_jump(state->v, count >> log2_shortest_leap, log2_shortest_leap);
}

/* The Weyl sequence's period divides a subsequence's length. */
__CARMINE_RANDOM void skipahead_sequence(unsigned long long count, curandStateXORWOW_t *state) {
    __carmine::rng::xorshift_jump(state->v, count, __carmine::rng::xorwow_subsequence_log2);
}

__CARMINE_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset, curandStateXORWOW_t *state) {
    unsigned low = (unsigned(seed) ^ 0xaad26b49) * 1099087573u;
    unsigned high = (unsigned(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    *state = {6615241 + low + high,
              {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
              0,
              0,
              0,
              0};
    skipahead_sequence(subsequence, state);
    skipahead(offset, state);
}
