/* Making generators, their options, and their memory. */
#include "libraries/curand/generator.h"

#include "libraries/common/version.h"

#include <stdio.h>
#include <stdlib.h>

/* The number of lanes decides the order of results, so these are NVIDIA's. */
static const struct kind kinds[] = {
    {CURAND_RNG_PSEUDO_DEFAULT, ENGINE_XORWOW, .lanes = 4096, .legacy_lanes = 4096},
    {CURAND_RNG_PSEUDO_XORWOW, ENGINE_XORWOW, .lanes = 4096, .legacy_lanes = 4096},
    {CURAND_RNG_PSEUDO_MRG32K3A, ENGINE_MRG32K3A, .lanes = 81920, .legacy_lanes = 4096},
    {CURAND_RNG_PSEUDO_PHILOX4_32_10, ENGINE_PHILOX, .lanes = 65536, .legacy_lanes = 65536},
    {CURAND_RNG_QUASI_DEFAULT, .sobol_bits = 32},
    {CURAND_RNG_QUASI_SOBOL32, .sobol_bits = 32},
    {CURAND_RNG_QUASI_SOBOL64, .sobol_bits = 64},
    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, .sobol_bits = 32, .is_scrambled = true},
    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, .sobol_bits = 64, .is_scrambled = true},
#define REFUSED(type) {type, .missing = #type}
    REFUSED(CURAND_RNG_TEST),
    REFUSED(CURAND_RNG_PSEUDO_MTGP32),
    REFUSED(CURAND_RNG_PSEUDO_MT19937),
};

static curandStatus_t refuse(const char *name, curandStatus_t status) {
    fprintf(stderr, "carmine: %s is not supported\n", name);
    return status;
}

static void begin_epoch(curandGenerator_t generator) {
    if (is_quasirandom(generator)) return;
    struct lanes *lanes = &generator->lanes;
    bool is_legacy = generator->ordering == CURAND_ORDERING_PSEUDO_LEGACY;
    lanes->count = is_legacy ? generator->kind->legacy_lanes : generator->kind->lanes;
    lanes->offset = generator->offset;
    lanes->epoch++;
    generator->next_lane = generator->offset / smallest_item(generator) % lanes->count;
    generator->skipped = generator->offset % smallest_item(generator);
}

/* Stays out of any capture, so that replaying a graph continues the sequence. */
static void *allocate_on_device(size_t size, const void *contents) {
    enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    void *memory = NULL;
    cudaStream_t stream = NULL;
    cudaThreadExchangeStreamCaptureMode(&mode);
    if (cudaMalloc(&memory, size) || cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) ||
        (contents ? cudaMemcpyAsync(memory, contents, size, cudaMemcpyHostToDevice, stream)
                  : cudaMemsetAsync(memory, 0, size, stream)) ||
        cudaStreamSynchronize(stream)) {
        cudaFree(memory);
        memory = NULL;
    }
    if (stream) cudaStreamDestroy(stream);
    cudaThreadExchangeStreamCaptureMode(&mode);
    return memory;
}

void *generator_zeros(bool on_host, size_t size) {
    return on_host ? calloc(1, size) : allocate_on_device(size, NULL);
}

static void release(curandGenerator_t generator, void *memory) {
    if (generator->on_host)
        free(memory);
    else if (memory)
        cudaFree(memory);
}

static struct dimension *make_dimensions(curandGenerator_t generator) {
    unsigned count = generator->dimension_count;
    struct dimension *made = malloc(count * sizeof *made);
    for (unsigned number = 0; made && number < count; number++)
        made[number] = directions_of(number, generator->kind->is_scrambled);
    if (!made || generator->on_host) return made;
    struct dimension *on_device = allocate_on_device(count * sizeof *made, made);
    free(made);
    return on_device;
}

curandStatus_t generator_prepare(curandGenerator_t generator) {
    struct lanes *lanes = &generator->lanes;
    if (lanes->states || generator->dimensions) return CURAND_STATUS_SUCCESS;
    if (is_quasirandom(generator))
        generator->dimensions = make_dimensions(generator);
    else
        lanes->states = generator_zeros(generator->on_host,
                                        generator->kind->lanes * lanes_state_size(lanes->engine));
    return lanes->states || generator->dimensions ? CURAND_STATUS_SUCCESS
                                                  : CURAND_STATUS_ALLOCATION_FAILED;
}

static curandStatus_t create(curandGenerator_t *result, curandRngType_t type, bool on_host) {
    if (!result) return CURAND_STATUS_NOT_INITIALIZED;
    const struct kind *kind = kinds, *end = kinds + sizeof kinds / sizeof *kinds;
    while (kind < end && kind->type != type) kind++;
    if (kind == end) return CURAND_STATUS_TYPE_ERROR;
    if (kind->missing) return refuse(kind->missing, CURAND_STATUS_TYPE_ERROR);
    if (kind->sobol_bits && !directions_exist()) return CURAND_STATUS_TYPE_ERROR;
    curandGenerator_t generator = malloc(sizeof *generator);
    if (!generator) return CURAND_STATUS_ALLOCATION_FAILED;
    *generator = (struct curandGenerator_st){.kind = kind,
                                             .on_host = on_host,
                                             .ordering = CURAND_ORDERING_PSEUDO_DEFAULT,
                                             .lanes.engine = kind->engine,
                                             .dimension_count = 1};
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
    release(generator, generator->dimensions);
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
    if (is_quasirandom(generator)) return CURAND_STATUS_TYPE_ERROR;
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
    if (is_quasirandom(generator))
        return order == CURAND_ORDERING_QUASI_DEFAULT ? CURAND_STATUS_SUCCESS
                                                      : CURAND_STATUS_OUT_OF_RANGE;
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
    return generator_prepare(generator);
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (!is_quasirandom(generator)) return CURAND_STATUS_TYPE_ERROR;
    if (dimensions < 1 || dimensions > MAX_DIMENSIONS) return CURAND_STATUS_OUT_OF_RANGE;
    if (dimensions > generator->dimension_count) {
        release(generator, generator->dimensions);
        generator->dimensions = NULL;
    }
    generator->dimension_count = dimensions;
    return CURAND_STATUS_SUCCESS;
}
