/* cuRAND's entry points: a generator's options, and its place in the sequence between calls. */
#include "libraries/common/version.h"
#include "libraries/curand/histogram.h"
#include "libraries/curand/lanes.h"

#include <stdio.h>
#include <stdlib.h>

#define LARGEST_LAMBDA 400000

/* The number of lanes decides the order of results, so these are NVIDIA's. */
static const struct kind {
    curandRngType_t type;
    enum engine engine;
    unsigned lanes, legacy_lanes;
    const char *missing;
} kinds[] = {
    {CURAND_RNG_PSEUDO_DEFAULT, ENGINE_XORWOW, .lanes = 4096, .legacy_lanes = 4096},
    {CURAND_RNG_PSEUDO_XORWOW, ENGINE_XORWOW, .lanes = 4096, .legacy_lanes = 4096},
    {CURAND_RNG_PSEUDO_MRG32K3A, ENGINE_MRG32K3A, .lanes = 81920, .legacy_lanes = 4096},
    {CURAND_RNG_PSEUDO_PHILOX4_32_10, ENGINE_PHILOX, .lanes = 65536, .legacy_lanes = 65536},
#define REFUSED(type) {type, .missing = #type}
    REFUSED(CURAND_RNG_TEST),
    REFUSED(CURAND_RNG_PSEUDO_MTGP32),
    REFUSED(CURAND_RNG_PSEUDO_MT19937),
    REFUSED(CURAND_RNG_QUASI_DEFAULT),
    REFUSED(CURAND_RNG_QUASI_SOBOL32),
    REFUSED(CURAND_RNG_QUASI_SCRAMBLED_SOBOL32),
    REFUSED(CURAND_RNG_QUASI_SOBOL64),
    REFUSED(CURAND_RNG_QUASI_SCRAMBLED_SOBOL64),
};

struct curandGenerator_st {
    const struct kind *kind;
    bool on_host;
    cudaStream_t stream;
    curandOrdering_t ordering;
    struct lanes lanes;
    curandDiscreteDistribution_t histogram;
    /* Where the next epoch begins. As in NVIDIA's library it grows by one for each item, and a new
     * seed does not reset it. */
    uint64_t offset;
    unsigned next_lane, skipped;
};

static curandStatus_t refuse(const char *name, curandStatus_t status) {
    fprintf(stderr, "carmine: %s is not supported\n", name);
    return status;
}

static unsigned smallest_item(curandGenerator_t generator) {
    return generator->lanes.engine == ENGINE_PHILOX ? PHILOX_ITEM_SIZE : 1;
}

static void begin_epoch(curandGenerator_t generator) {
    struct lanes *lanes = &generator->lanes;
    bool is_legacy = generator->ordering == CURAND_ORDERING_PSEUDO_LEGACY;
    lanes->count = is_legacy ? generator->kind->legacy_lanes : generator->kind->lanes;
    lanes->offset = generator->offset;
    lanes->epoch++;
    generator->next_lane = generator->offset / smallest_item(generator) % lanes->count;
    generator->skipped = generator->offset % smallest_item(generator);
}

/* Stays out of any capture, so that replaying a graph continues the sequence. */
static void *device_zeros(size_t size) {
    enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    void *memory = NULL;
    cudaStream_t stream = NULL;
    cudaThreadExchangeStreamCaptureMode(&mode);
    if (cudaMalloc(&memory, size) || cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) ||
        cudaMemsetAsync(memory, 0, size, stream) || cudaStreamSynchronize(stream)) {
        cudaFree(memory);
        memory = NULL;
    }
    if (stream) cudaStreamDestroy(stream);
    cudaThreadExchangeStreamCaptureMode(&mode);
    return memory;
}

static void *zeros(curandGenerator_t generator, size_t size) {
    return generator->on_host ? calloc(1, size) : device_zeros(size);
}

static void release(curandGenerator_t generator, void *memory) {
    if (generator->on_host)
        free(memory);
    else if (memory)
        cudaFree(memory);
}

static curandStatus_t allocate_states(curandGenerator_t generator) {
    struct lanes *lanes = &generator->lanes;
    if (!lanes->states)
        lanes->states = zeros(generator, generator->kind->lanes * lanes_state_size(lanes->engine));
    return lanes->states ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
}

static curandStatus_t create(curandGenerator_t *result, curandRngType_t type, bool on_host) {
    if (!result) return CURAND_STATUS_NOT_INITIALIZED;
    const struct kind *kind = kinds, *end = kinds + sizeof kinds / sizeof *kinds;
    while (kind < end && kind->type != type) kind++;
    if (kind == end) return CURAND_STATUS_TYPE_ERROR;
    if (kind->missing) return refuse(kind->missing, CURAND_STATUS_TYPE_ERROR);
    curandGenerator_t generator = malloc(sizeof *generator);
    if (!generator) return CURAND_STATUS_ALLOCATION_FAILED;
    *generator = (struct curandGenerator_st){.kind = kind,
                                             .on_host = on_host,
                                             .ordering = CURAND_ORDERING_PSEUDO_DEFAULT,
                                             .lanes.engine = kind->engine};
    begin_epoch(generator);
    *result = generator;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    release(generator, generator->lanes.states);
    release(generator, generator->histogram);
    free(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetVersion(int *version) {
    if (!version) return CURAND_STATUS_OUT_OF_RANGE;
    *version = CURAND_VERSION;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetProperty(libraryPropertyType type, int *value) {
    return VERSION_GIVE_PART(CURAND, type, value) ? CURAND_STATUS_SUCCESS
                                                  : CURAND_STATUS_OUT_OF_RANGE;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (seed != generator->lanes.seed) begin_epoch(generator);
    generator->lanes.seed = seed;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->offset = offset;
    begin_epoch(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (order == CURAND_ORDERING_PSEUDO_SEEDED)
        return refuse("CURAND_ORDERING_PSEUDO_SEEDED", CURAND_STATUS_OUT_OF_RANGE);
    curandOrdering_t last =
        generator->on_host ? CURAND_ORDERING_PSEUDO_LEGACY : CURAND_ORDERING_PSEUDO_DYNAMIC;
    if (order < CURAND_ORDERING_PSEUDO_BEST || order > last) return CURAND_STATUS_OUT_OF_RANGE;
    if (order == generator->ordering) return CURAND_STATUS_SUCCESS;
    generator->ordering = order;
    begin_epoch(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    begin_epoch(generator);
    return allocate_states(generator);
}

/* Every generator here is pseudorandom. */
static curandStatus_t needs_quasirandom(curandGenerator_t generator) {
    return generator ? CURAND_STATUS_TYPE_ERROR : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions) {
    (void)dimensions;
    return needs_quasirandom(generator);
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *out,
                                      size_t count) {
    (void)out, (void)count;
    return needs_quasirandom(generator);
}

static curandStatus_t generate(curandGenerator_t generator, void *out, size_t count,
                               struct draw draw) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    draw.item_size = smallest_item(generator);
    if (draw.item_size == 1 &&
        (draw.distribution == DRAW_NORMAL || draw.distribution == DRAW_LOG_NORMAL)) {
        if (count % 2) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
        draw.item_size = 2;
    }
    if (!count) return CURAND_STATUS_SUCCESS;
    if (!out) return CURAND_STATUS_OUT_OF_RANGE;
    curandStatus_t status = allocate_states(generator);
    if (status) return status;

    draw.out = out;
    draw.count = count;
    draw.first_lane = generator->next_lane;
    draw.skipped = generator->skipped;
    if (generator->on_host)
        lanes_draw_on_host(&generator->lanes, &draw);
    else if (lanes_draw_on_device(&generator->lanes, &draw, generator->stream))
        return CURAND_STATUS_LAUNCH_FAILURE;

    size_t items = (draw.skipped + count) / draw.item_size;
    generator->skipped = (draw.skipped + count) % draw.item_size;
    generator->next_lane = (draw.first_lane + items) % generator->lanes.count;
    generator->offset += items;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *out, size_t count) {
    return generate(generator, out, count, (struct draw){.distribution = DRAW_BITS});
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *out, size_t count) {
    return generate(generator, out, count, (struct draw){.distribution = DRAW_UNIFORM});
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *out, size_t count) {
    return generate(generator, out, count, (struct draw){DRAW_UNIFORM, .is_double = true});
}

#define GENERATE_NORMAL(name, Real, distribution)                                                  \
    curandStatus_t name(curandGenerator_t generator, Real *out, size_t count, Real mean,           \
                        Real deviation) {                                                          \
        struct draw draw = {distribution, .is_double = sizeof(Real) == sizeof(double),             \
                            .mean = mean, .deviation = deviation};                                 \
        return generate(generator, out, count, draw);                                              \
    }

GENERATE_NORMAL(curandGenerateNormal, float, DRAW_NORMAL)
GENERATE_NORMAL(curandGenerateNormalDouble, double, DRAW_NORMAL)
GENERATE_NORMAL(curandGenerateLogNormal, float, DRAW_LOG_NORMAL)
GENERATE_NORMAL(curandGenerateLogNormalDouble, double, DRAW_LOG_NORMAL)

static bool is_poisson_mean(double lambda) { return lambda > 0 && lambda <= LARGEST_LAMBDA; }

static curandStatus_t prepare_histogram(curandGenerator_t generator, double mean) {
    if (!generator->histogram) generator->histogram = zeros(generator, histogram_size());
    if (!generator->histogram) return CURAND_STATUS_ALLOCATION_FAILED;
    if (generator->on_host)
        histogram_build_on_host(generator->histogram, mean);
    else if (histogram_build_on_device(generator->histogram, mean, generator->stream))
        return CURAND_STATUS_LAUNCH_FAILURE;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *out, size_t count,
                                     double lambda) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (!is_poisson_mean(lambda)) return CURAND_STATUS_OUT_OF_RANGE;
    struct draw draw = {DRAW_POISSON, .mean = lambda};
    if (lambda < HISTOGRAM_MEAN_LIMIT) {
        curandStatus_t status = prepare_histogram(generator, lambda);
        if (status) return status;
        draw.histogram = generator->histogram;
    }
    return generate(generator, out, count, draw);
}

curandStatus_t curandCreatePoissonDistribution(double lambda,
                                               curandDiscreteDistribution_t *distribution) {
    if (!distribution) return CURAND_STATUS_NOT_INITIALIZED;
    if (!is_poisson_mean(lambda)) return CURAND_STATUS_OUT_OF_RANGE;
    curandDiscreteDistribution_t histogram = device_zeros(histogram_size());
    if (!histogram) return CURAND_STATUS_ALLOCATION_FAILED;
    if (histogram_build_on_device(histogram, lambda, cudaStreamPerThread) ||
        cudaStreamSynchronize(cudaStreamPerThread)) {
        cudaFree(histogram);
        return CURAND_STATUS_LAUNCH_FAILURE;
    }
    *distribution = histogram;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
    return !distribution || cudaFree(distribution) ? CURAND_STATUS_NOT_INITIALIZED
                                                   : CURAND_STATUS_SUCCESS;
}
