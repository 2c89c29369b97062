/* A generator's options, and its place in the sequence between calls. */
#pragma once

#include "libraries/curand/lanes.h"
#include "libraries/curand/points.h"

struct kind {
    curandRngType_t type;
    enum engine engine;
    unsigned lanes, legacy_lanes;
    unsigned sobol_bits; /* 0 for a pseudorandom generator */
    bool is_scrambled;
    const char *missing;
};

struct curandGenerator_st {
    const struct kind *kind;
    bool on_host;
    cudaStream_t stream;
    curandOrdering_t ordering;
    struct lanes lanes;
    struct dimension *dimensions;
    unsigned dimension_count;
    curandDiscreteDistribution_t histogram;
    /* Where the next epoch begins. As in NVIDIA's library it grows by one for each item, and a new
     * seed does not reset it. A quasirandom generator counts points in it. */
    uint64_t offset;
    unsigned next_lane, skipped;
};

static inline bool is_quasirandom(curandGenerator_t generator) {
    return generator->kind->sobol_bits;
}

static inline unsigned smallest_item(curandGenerator_t generator) {
    return generator->lanes.engine == ENGINE_PHILOX ? PHILOX_ITEM_SIZE : 1;
}

/* Allocates the lanes or the dimensions, if that has not been done. */
curandStatus_t generator_prepare(curandGenerator_t generator);
/* NULL when memory runs out. */
void *generator_zeros(bool on_host, size_t size);
