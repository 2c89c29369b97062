/* Poisson values from any of the generators. */
#pragma once

#include "distributions.h"

namespace __carmine {
namespace rng {

/* Inversion from one uniform value. It visits the counts outwards from the likeliest, which takes
 * about sqrt(lambda) steps. What rounding leaves over goes to the likeliest. */
__CARMINE_RANDOM unsigned poisson_by_search(double uniform, double lambda) {
    double mode = floor(lambda), above = exp(mode * log(lambda) - lambda - lgamma(mode + 1));
    double below = above * mode / lambda;
    for (double step = 0; above > 1e-20; step++) {
        if ((uniform -= above) <= 0) return unsigned(mode + step);
        if ((uniform -= below) <= 0) return unsigned(mode - step - 1);
        above *= lambda / (mode + step + 1);
        below *= (mode - step - 1) / lambda;
    }
    return unsigned(mode);
}

} // namespace rng
} // namespace __carmine

template <class State> __CARMINE_RANDOM unsigned curand_poisson(State *state, double lambda) {
    if (lambda > 4000) return unsigned(lambda + sqrt(lambda) * curand_normal_double(state) + 0.5);
    if (lambda >= 64)
        return __carmine::rng::poisson_by_search(curand_uniform_double(state), lambda);
    /* Knuth's method: count the arrivals that fit in the interval. */
    unsigned arrivals = 0;
    for (float left = expf(float(lambda)); (left *= curand_uniform(state)) > 1;) arrivals++;
    return arrivals;
}

__CARMINE_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10_t *state, double lambda) {
    return {curand_poisson(state, lambda), curand_poisson(state, lambda),
            curand_poisson(state, lambda), curand_poisson(state, lambda)};
}
