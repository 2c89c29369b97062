/* Poisson values from any of the generators. The methods, and the means at which they change,
 * decide the sequence, so they are those of NVIDIA's library. */
#pragma once

#include "distributions.h"

/* A square histogram: a uniform value picks a column, which gives its own count below its threshold
 * and its alias above. Without columns, the normal distribution stands in. */
struct curandDiscreteDistribution_st {
    enum { capacity = 3584 };
    double mean;
    unsigned first, length;
    double thresholds[capacity];
    unsigned short aliases[capacity];
};

namespace __carmine {
namespace rng {

__CARMINE_RANDOM unsigned poisson_from_normal(double normal, double mean) {
    return unsigned(sqrt(mean) * normal + mean + 0.5);
}

template <class Word>
__CARMINE_RANDOM unsigned poisson_from_histogram(Word bits,
                                                 const curandDiscreteDistribution_st *histogram) {
    double uniform = _curand_uniform_double(bits);
    unsigned column = unsigned(uniform * histogram->length);
    column -= column == histogram->length;
    return histogram->first +
           (uniform < histogram->thresholds[column] ? column : histogram->aliases[column]);
}

/* Knuth's method: count the arrivals that fit in the interval. */
template <class State> __CARMINE_RANDOM unsigned poisson_by_counting(State *state, float mean) {
    unsigned arrivals = 0;
    for (float left = expf(mean); (left *= curand_uniform(state)) > 1;) arrivals++;
    return arrivals;
}

/* The square of a logistic curve, fitted to the distribution function of a large mean. */
struct poisson_envelope {
    float mean, slope, skew;

    __CARMINE_RANDOM poisson_envelope(float lambda)
        : mean(lambda), slope(1.43248035f / sqrtf(lambda - 0.124009793f) + 0.000253610749f),
          skew(0.210967349f / sqrtf(lambda - 1.97381164f) + 0.942017341f) {}

    __CARMINE_RANDOM float share_below(float count) const {
        float odds = 1 + expf(slope * (mean - count) - skew);
        return 1 / (odds * odds);
    }

    __CARMINE_RANDOM float quantile(float share) const {
        return mean - (skew + logf(1 / sqrtf(share) - 1)) * (1 / slope);
    }
};

/* By Stirling's series, which is enough for the counts that a large mean gives. */
__CARMINE_RANDOM float log_factorial(float count) {
    double n = count + 1.0, half_log_of_2_pi = 0.9189385332046727;
    return float((n - 0.5) * log(n) - n + half_log_of_2_pi + (1 - 1 / (30 * n * n)) / (12 * n));
}

/* Its last bit decides one draw in some hundreds. NVIDIA's GPUs give what this does for 97% of
 * means: their logarithm to base 2 is cut off, not rounded. */
__CARMINE_RANDOM float log_of_mean(float mean) {
#ifdef __CUDA_ARCH__
    const double bias = 1.0 / (1 << 24), log_of_2 = 0.6931471805599453;
    return float(__double2float_rz(log2(double(mean)) + bias) * log_of_2);
#else
    return logf(mean);
#endif
}

template <class State> __CARMINE_RANDOM unsigned poisson_by_rejection(State *state, float mean) {
    const poisson_envelope envelope(mean);
    const float headroom = 1.3f, least_bound = 1e-20f;
    const float log_mean = log_of_mean(mean);
    for (;;) {
        float count = floorf(envelope.quantile(curand_uniform(state)));
        float bound = (envelope.share_below(count + 1) - envelope.share_below(count)) * headroom;
        float chance = expf(count * log_mean - mean - log_factorial(count));
        if (curand_uniform(state) * bound < chance && bound >= least_bound) return unsigned(count);
    }
}

enum { least_mean_for_rejection = 64, greatest_mean_for_rejection = 4000 };

__CARMINE_RANDOM uint4 poisson4_from_normal(curandStatePhilox4_32_10_t *state, double mean) {
    double4 normal = curand_normal4_double(state);
    return {poisson_from_normal(normal.x, mean), poisson_from_normal(normal.y, mean),
            poisson_from_normal(normal.z, mean), poisson_from_normal(normal.w, mean)};
}

} // namespace rng
} // namespace __carmine

template <class State> __CARMINE_RANDOM unsigned curand_poisson(State *state, double lambda) {
    namespace rng = __carmine::rng;
    if (lambda < rng::least_mean_for_rejection)
        return rng::poisson_by_counting(state, float(lambda));
    if (lambda <= rng::greatest_mean_for_rejection)
        return rng::poisson_by_rejection(state, float(lambda));
    return rng::poisson_from_normal(curand_normal_double(state), lambda);
}

__CARMINE_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10_t *state, double lambda) {
    if (lambda > __carmine::rng::greatest_mean_for_rejection)
        return __carmine::rng::poisson4_from_normal(state, lambda);
    return {curand_poisson(state, lambda), curand_poisson(state, lambda),
            curand_poisson(state, lambda), curand_poisson(state, lambda)};
}

/* `distribution` comes from curandCreatePoissonDistribution, and lies in device memory. */
template <class State>
__CARMINE_RANDOM unsigned curand_discrete(State *state, curandDiscreteDistribution_t distribution) {
    namespace rng = __carmine::rng;
    return distribution->length
               ? rng::poisson_from_histogram(curand(state), distribution)
               : rng::poisson_from_normal(curand_normal_double(state), distribution->mean);
}

__CARMINE_RANDOM uint4 curand_discrete4(curandStatePhilox4_32_10_t *state,
                                        curandDiscreteDistribution_t distribution) {
    if (!distribution->length)
        return __carmine::rng::poisson4_from_normal(state, distribution->mean);
    return {curand_discrete(state, distribution), curand_discrete(state, distribution),
            curand_discrete(state, distribution), curand_discrete(state, distribution)};
}
