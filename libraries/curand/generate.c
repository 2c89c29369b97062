/* The entry points that draw values. */
#include "libraries/curand/generator.h"
#include "libraries/curand/histogram.h"

#define LARGEST_LAMBDA 400000

static curandStatus_t draw_points(curandGenerator_t generator, struct draw draw) {
    struct points points = {generator->dimensions, generator->dimension_count,
                            generator->kind->sobol_bits == 64, generator->offset};
    if (generator->on_host)
        points_draw_on_host(&points, &draw);
    else if (points_draw_on_device(&points, &draw, generator->stream))
        return CURAND_STATUS_LAUNCH_FAILURE;
    generator->offset += draw.count / points.dimension_count;
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t draw_from_lanes(curandGenerator_t generator, struct draw draw) {
    draw.first_lane = generator->next_lane;
    draw.skipped = generator->skipped;
    if (generator->on_host)
        lanes_draw_on_host(&generator->lanes, &draw);
    else if (lanes_draw_on_device(&generator->lanes, &draw, generator->stream))
        return CURAND_STATUS_LAUNCH_FAILURE;

    size_t items = (draw.skipped + draw.count) / draw.item_size;
    generator->skipped = (draw.skipped + draw.count) % draw.item_size;
    generator->next_lane = (draw.first_lane + items) % generator->lanes.count;
    generator->offset += items;
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t generate(curandGenerator_t generator, void *out, size_t count,
                               struct draw draw) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (draw.distribution == DRAW_BITS && draw.is_double != (generator->kind->sobol_bits == 64))
        return CURAND_STATUS_TYPE_ERROR;
    bool is_paired = !is_quasirandom(generator) && smallest_item(generator) == 1 &&
                     (draw.distribution == DRAW_NORMAL || draw.distribution == DRAW_LOG_NORMAL);
    if (count % (is_paired ? 2 : generator->dimension_count))
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (!count) return CURAND_STATUS_SUCCESS;
    if (!out) return CURAND_STATUS_OUT_OF_RANGE;
    curandStatus_t status = generator_prepare(generator);
    if (status) return status;
    draw.out = out;
    draw.count = count;
    draw.item_size = is_paired ? 2 : smallest_item(generator);
    return (is_quasirandom(generator) ? draw_points : draw_from_lanes)(generator, draw);
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *out,
                                      size_t count) {
    return generate(generator, out, count, (struct draw){DRAW_BITS, .is_double = true});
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

/* The method decides the sequence, so these limits are NVIDIA's. */
static bool draws_from_histogram(curandGenerator_t generator, double mean) {
    if (!is_quasirandom(generator)) return mean < HISTOGRAM_MEAN_LIMIT;
    return generator->kind->sobol_bits == 32 && mean < 10;
}

static curandStatus_t prepare_histogram(curandGenerator_t generator, double mean) {
    if (!generator->histogram)
        generator->histogram = generator_zeros(generator->on_host, histogram_size());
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
    if (draws_from_histogram(generator, lambda)) {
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
    curandDiscreteDistribution_t histogram = generator_zeros(false, histogram_size());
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
