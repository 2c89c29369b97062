/* What one call asks of a generator. */
#pragma once

#include <curand.h>
#include <stdbool.h>

enum distribution { DRAW_BITS, DRAW_UNIFORM, DRAW_NORMAL, DRAW_LOG_NORMAL, DRAW_POISSON };

struct draw {
    enum distribution distribution;
    bool is_double; /* for bits, whether they are 64 */
    double mean, deviation;
    curandDiscreteDistribution_t histogram; /* For Poisson values of a small mean. */
    void *out;
    size_t count;

    /* For a generator that has lanes. */
    unsigned item_size, first_lane;
    unsigned skipped; /* Values of the first item that an earlier call has passed. */
};
