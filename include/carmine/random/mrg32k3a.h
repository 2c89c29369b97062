/* L'Ecuyer's MRG32k3a: the difference of two linear recurrences of order three. */
#pragma once

#include "common.h"

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    __CARMINE_RANDOM_SPARES;
} curandStateMRG32k3a_t;

namespace __carmine {
namespace rng {

/* Lowest coefficient first. x^n modulo a recurrence's characteristic polynomial jumps n steps. */
struct quadratic {
    unsigned c[3];
};

/* s[n + 3] = Oldest s[n] + Middle s[n + 1] + Newest s[n + 2] by a modulus just below 2^32. */
template <unsigned Modulus, unsigned Oldest, unsigned Middle, unsigned Newest> struct recurrence {
    static __CARMINE_RANDOM unsigned multiply_add(unsigned a, unsigned b, unsigned c) {
        u64 sum = u64(a) * b + c;
        for (int fold = 0; fold < 2; fold++) sum = (sum >> 32) * (0u - Modulus) + unsigned(sum);
        return unsigned(sum < Modulus ? sum : sum - Modulus);
    }

    static __CARMINE_RANDOM unsigned weighted_sum(const quadratic &p, const unsigned (&s)[3]) {
        unsigned sum = 0;
        for (int i = 0; i < 3; i++) sum = multiply_add(p.c[i], s[i], sum);
        return sum;
    }

    static __CARMINE_RANDOM unsigned step(unsigned (&s)[3]) {
        unsigned next = weighted_sum({{Oldest, Middle, Newest}}, s);
        s[0] = s[1];
        s[1] = s[2];
        return s[2] = next;
    }

    /* Horner's rule, where x^3 is Oldest + Middle x + Newest x^2. */
    static __CARMINE_RANDOM quadratic squared(quadratic p) {
        quadratic sum = {};
        for (int i = 2; i >= 0; i--) {
            unsigned top = sum.c[2];
            sum = {{multiply_add(top, Oldest, 0), multiply_add(top, Middle, sum.c[0]),
                    multiply_add(top, Newest, sum.c[1])}};
            for (int j = 0; j < 3; j++) sum.c[j] = multiply_add(p.c[i], p.c[j], sum.c[j]);
        }
        return sum;
    }

    /* Makes `count` jumps of the given length. */
    static __CARMINE_RANDOM void jump(unsigned (&s)[3], u64 count, quadratic length) {
        for (; count; count >>= 1, length = squared(length)) {
            if (!(count & 1)) continue;
            unsigned window[3] = {s[0], s[1], s[2]};
            for (int i = 0; i < 3; i++, step(window)) s[i] = weighted_sum(length, window);
        }
    }
};

const unsigned mrg_m1 = 4294967087, mrg_m2 = 4294944443;
typedef recurrence<mrg_m1, mrg_m1 - 810728, 1403580, 0> mrg_first;
typedef recurrence<mrg_m2, mrg_m2 - 1370589, 0, 527612> mrg_second;

} // namespace rng
} // namespace __carmine

/* A whole number from 1 to the first modulus. */
__CARMINE_RANDOM double curand_MRG32k3a(curandStateMRG32k3a_t *state) {
    namespace rng = __carmine::rng;
    unsigned first = rng::mrg_first::step(state->s1), second = rng::mrg_second::step(state->s2);
    return first - second + (first > second ? 0 : rng::mrg_m1);
}

__CARMINE_RANDOM unsigned curand(curandStateMRG32k3a_t *state) {
    const double stretch_to_32_bits = 1.000000048662;
    double bits = curand_MRG32k3a(state) * stretch_to_32_bits;
    return bits < CURAND_2POW32_DOUBLE ? unsigned(bits) : ~0u;
}

__CARMINE_RANDOM void skipahead(unsigned long long count, curandStateMRG32k3a_t *state) {
    __carmine::rng::mrg_first::jump(state->s1, count, {{0, 1, 0}});
    __carmine::rng::mrg_second::jump(state->s2, count, {{0, 1, 0}});
}

/* A subsequence has 2^76 steps. */
__CARMINE_RANDOM void skipahead_subsequence(unsigned long long count,
                                            curandStateMRG32k3a_t *state) {
    __carmine::rng::mrg_first::jump(state->s1, count, {{82758667, 1871391091, 4127413238}});
    __carmine::rng::mrg_second::jump(state->s2, count, {{1511326704, 3759209742, 1610795712}});
}

/* A sequence has 2^127 steps. */
__CARMINE_RANDOM void skipahead_sequence(unsigned long long count, curandStateMRG32k3a_t *state) {
    __carmine::rng::mrg_first::jump(state->s1, count, {{2427906178, 3580155704, 949770784}});
    __carmine::rng::mrg_second::jump(state->s2, count, {{1464411153, 277697599, 1610723613}});
}

__CARMINE_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset, curandStateMRG32k3a_t *state) {
    namespace rng = __carmine::rng;
    rng::u64 factors = seed ? seed ^ 0xaaaaaaaa55555555 : 0x100000001;
    unsigned low = unsigned(factors), high = unsigned(factors >> 32);
    *state = curandStateMRG32k3a_t();
    for (int i = 0; i < 3; i++) {
        state->s1[i] = rng::mrg_first::multiply_add(12345, i == 1 ? high : low, 0);
        state->s2[i] = rng::mrg_second::multiply_add(12345, i == 1 ? low : high, 0);
    }
    skipahead_subsequence(subsequence, state);
    skipahead(offset, state);
}
