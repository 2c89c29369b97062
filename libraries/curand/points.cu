#include "libraries/curand/points.h"

#include "libraries/common/launch.cuh"

#include <curand_kernel.h>

namespace {

namespace rng = __carmine::rng;

template <class T> __host__ __device__ void put(const draw &job, size_t at, T value) {
    static_cast<T *>(job.out)[at] = value;
}

template <class Real> __host__ __device__ Real shaped(const draw &job, Real normal) {
    const Real value = normal * Real(job.deviation) + Real(job.mean);
    return job.distribution == DRAW_LOG_NORMAL ? exp(value) : value;
}

// The method decides the sequence, so the limits are NVIDIA's.
template <class Word> __host__ __device__ unsigned poisson(const draw &job, Word bits) {
    if (job.histogram) return rng::poisson_from_histogram(bits, job.histogram);
    if (sizeof bits == 4 ? job.mean <= 8000 : job.mean < 2000)
        return rng::poisson_by_inversion(bits, job.mean);
    return rng::poisson_from_normal(rng::normal_of(bits), job.mean);
}

template <class Word> __host__ __device__ void put_value(const draw &job, size_t at, Word bits) {
    switch (job.distribution) {
    case DRAW_BITS: return put(job, at, bits);
    case DRAW_UNIFORM:
        return job.is_double ? put(job, at, _curand_uniform_double(bits))
                             : put(job, at, _curand_uniform(bits));
    case DRAW_NORMAL:
    case DRAW_LOG_NORMAL:
        return job.is_double ? put(job, at, shaped(job, rng::normal_double_of(bits)))
                             : put(job, at, shaped(job, rng::normal_of(bits)));
    case DRAW_POISSON: return put(job, at, poisson(job, bits));
    }
}

__host__ __device__ void put_point(const points &set, const draw &job, size_t at) {
    const size_t each = job.count / set.dimension_count;
    const dimension &own = set.dimensions[at / each];
    const rng::u64 index = set.offset + at % each;
    const rng::u64 point =
        own.first_point ^ rng::sobol_point(own.directions, set.is_wide ? index : unsigned(index));
    set.is_wide ? put_value(job, at, point) : put_value(job, at, unsigned(point >> 32));
}

__global__ void __launch_bounds__(THREADS) put_points(points set, draw job) {
    const size_t at = size_t(blockIdx.x) * THREADS + threadIdx.x;
    if (at < job.count) put_point(set, job, at);
}

} // namespace

void points_draw_on_host(const points *set, const draw *job) {
    for (size_t at = 0; at < job->count; at++) put_point(*set, *job, at);
}

cudaError_t points_draw_on_device(const points *set, const draw *job, cudaStream_t stream) {
    return launch(put_points, parts(job->count, THREADS), stream, *set, *job);
}
