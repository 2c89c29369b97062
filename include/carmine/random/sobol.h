/* Sobol's quasirandom sequences, in Gray-code order. A state walks one dimension. Each result takes
 * one word, so normal and Poisson values come by inversion. */
#pragma once

#include "poisson.h"

namespace __carmine {
namespace rng {

/* `x` is the point with the index `i`, and `c` the point with the index 0. */
template <class Word> struct sobol_state {
    Word i, x, c;
    Word direction_vectors[8 * sizeof(Word)];
};

template <class Word> __CARMINE_RANDOM Word sobol_point(const Word *directions, Word index) {
    Word point = 0;
    for (Word code = index ^ index >> 1; code; code &= code - 1)
        point ^= directions[__builtin_ctzll(code)];
    return point;
}

template <class Word> __CARMINE_RANDOM void sobol_seek(sobol_state<Word> *state, Word index) {
    state->i = index;
    state->x = state->c ^ sobol_point(state->direction_vectors, index);
}

template <class Word>
__CARMINE_RANDOM void sobol_start(sobol_state<Word> *state, const Word *directions, Word first,
                                  Word offset) {
    for (unsigned bit = 0; bit < 8 * sizeof(Word); bit++)
        state->direction_vectors[bit] = directions[bit];
    state->c = first;
    sobol_seek(state, offset);
}

template <class Word> __CARMINE_RANDOM Word sobol_next(sobol_state<Word> *state) {
    const Word point = state->x, top_bit = ~(~Word(0) >> 1);
    state->x ^= state->direction_vectors[__builtin_ctzll(++state->i | top_bit)];
    return point;
}

#ifdef __CUDACC__
/* The lower half mirrors the upper, so that both tails keep their precision. */
template <class Floating> __CARMINE_RANDOM Floating normal_by_inversion(u64 bits, int width) {
    const u64 count = u64(1) << width;
    const bool is_mirrored = bits > count / 2;
    const Floating twice_share =
        (Floating(is_mirrored ? count - 1 - bits : bits) + Floating(0.5)) / Floating(count / 2);
    const Floating size =
        sizeof(Floating) == sizeof(float) ? erfcinvf(twice_share) : erfcinv(double(twice_share));
    return Floating(is_mirrored ? 1.4142135623730951 : -1.4142135623730951) * size;
}

__CARMINE_RANDOM float normal_of(unsigned bits) { return normal_by_inversion<float>(bits, 32); }
__CARMINE_RANDOM float normal_of(u64 bits) { return normal_of(unsigned(bits >> 32)); }
__CARMINE_RANDOM double normal_double_of(unsigned bits) {
    return normal_by_inversion<double>(bits, 32);
}
__CARMINE_RANDOM double normal_double_of(u64 bits) {
    return normal_by_inversion<double>(bits >> 11, 53);
}

/* The search leaves out the tails, where the chances are too small to count. */
template <class Word> __CARMINE_RANDOM unsigned poisson_by_inversion(Word bits, double mean) {
    const double reach = 12 * sqrt(mean) + 30;
    double rest =
        sizeof bits == 4 ? (bits + 0.5) * CURAND_2POW32_INV_DOUBLE : _curand_uniform_double(bits);
    unsigned count = unsigned(fmax(mean - reach, 0.0));
    double chance = exp(count ? count * log(mean) - mean - lgamma(count + 1.0) : -mean);
    while ((rest -= chance) > 0 && count < mean + reach) chance *= mean / ++count;
    return count;
}

template <class Word> __CARMINE_RANDOM unsigned poisson_of(Word bits, double mean) {
    return mean < 1000 ? poisson_by_inversion(bits, mean)
                       : poisson_from_normal(normal_double_of(bits), mean);
}

template <class Word>
__CARMINE_RANDOM unsigned discrete_of(Word bits, const curandDiscreteDistribution_st *histogram) {
    return histogram->length ? poisson_from_histogram(bits, histogram)
                             : poisson_from_normal(normal_double_of(bits), histogram->mean);
}

#define __CARMINE_SOBOL_INVERSIONS(State)                                                          \
    __CARMINE_RANDOM float curand_normal(State *state) {                                           \
        return __carmine::rng::normal_of(curand(state));                                           \
    }                                                                                              \
    __CARMINE_RANDOM double curand_normal_double(State *state) {                                   \
        return __carmine::rng::normal_double_of(curand(state));                                    \
    }                                                                                              \
    __CARMINE_RANDOM float curand_log_normal(State *state, float mean, float deviation) {          \
        return expf(curand_normal(state) * deviation + mean);                                      \
    }                                                                                              \
    __CARMINE_RANDOM double curand_log_normal_double(State *state, double mean,                    \
                                                     double deviation) {                           \
        return exp(curand_normal_double(state) * deviation + mean);                                \
    }                                                                                              \
    __CARMINE_RANDOM unsigned curand_poisson(State *state, double lambda) {                        \
        return __carmine::rng::poisson_of(curand(state), lambda);                                  \
    }                                                                                              \
    __CARMINE_RANDOM unsigned curand_discrete(State *state,                                        \
                                              curandDiscreteDistribution_t distribution) {         \
        return __carmine::rng::discrete_of(curand(state), distribution);                           \
    }
#else
/* A host compiler has no erfcinv. */
#define __CARMINE_SOBOL_INVERSIONS(State)
#endif

} // namespace rng
} // namespace __carmine

#define __CARMINE_SOBOL_STATE(State, Word)                                                         \
    typedef struct State : __carmine::rng::sobol_state<Word> {                                     \
    } State##_t;                                                                                   \
    __CARMINE_RANDOM Word curand(State *state) { return __carmine::rng::sobol_next(state); }       \
    __CARMINE_RANDOM void skipahead(Word count, State *state) {                                    \
        __carmine::rng::sobol_seek(state, state->i + count);                                       \
    }                                                                                              \
    __CARMINE_RANDOM double curand_uniform_double(State *state) {                                  \
        return _curand_uniform_double(curand(state));                                              \
    }                                                                                              \
    __CARMINE_SOBOL_INVERSIONS(State)

#define __CARMINE_SOBOL_STATES(bits, Word)                                                         \
    __CARMINE_SOBOL_STATE(curandStateSobol##bits, Word)                                            \
    __CARMINE_SOBOL_STATE(curandStateScrambledSobol##bits, Word)                                   \
    __CARMINE_RANDOM void curand_init(Word *directions, Word offset,                               \
                                      curandStateSobol##bits *state) {                             \
        __carmine::rng::sobol_start<Word>(state, directions, 0, offset);                           \
    }                                                                                              \
    __CARMINE_RANDOM void curand_init(Word *directions, Word scramble, Word offset,                \
                                      curandStateScrambledSobol##bits *state) {                    \
        __carmine::rng::sobol_start(state, directions, scramble, offset);                          \
    }

__CARMINE_SOBOL_STATES(32, unsigned)
__CARMINE_SOBOL_STATES(64, unsigned long long)
