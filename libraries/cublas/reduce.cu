// Reductions of a vector.
#include "libraries/cublas/device.cuh"

namespace {

// Every reduction is in doubles. A norm sums small, middling and large squares apart, each scaled
// into range. A search keeps a size and its index.
struct Partial {
    double sums[3];
    int64_t index;
};

constexpr double SMALL = 0x1p-480, LARGE = 0x1p480, RESCALE = 0x1p600;

INLINE Partial merge(reducer kind, Partial a, Partial b) {
    if (kind < REDUCE_LARGEST)
        return {{a.sums[0] + b.sums[0], a.sums[1] + b.sums[1], a.sums[2] + b.sums[2]}, 0};
    const bool is_better = kind == REDUCE_LARGEST ? b.sums[0] > a.sums[0] : b.sums[0] < a.sums[0];
    const bool takes_b =
        b.index && (!a.index || is_better || (b.sums[0] == a.sums[0] && b.index < a.index));
    return {{takes_b ? b.sums[0] : a.sums[0]}, takes_b ? b.index : a.index};
}

INLINE Partial square_of(double x) {
    const bool is_small = fabs(x) < SMALL;
    const bool is_large = fabs(x) > LARGE;
    x *= is_small ? RESCALE : is_large ? 1 / RESCALE : 1;
    return {{is_small ? x * x : 0, is_small || is_large ? 0 : x * x, is_large ? x * x : 0}, 0};
}

INLINE Widest element(const view &of, int64_t i) {
    return conjugate_if(of.conjugate, load_widest(of.data, of.type, of.offset + i * of.row_step));
}

INLINE Partial term(const reduction &job, int64_t i) {
    Widest x = element(job.x, i);
    if (job.reducer == REDUCE_NORM) return merge(REDUCE_NORM, square_of(x.x), square_of(x.y));
    // As in the reference BLAS, a search passes over a NaN unless it comes first.
    if (job.reducer != REDUCE_DOT) return {{size_of(x)}, i && isnan(size_of(x)) ? 0 : i + 1};
    const Widest y = element(job.y, i);
    x = type_is_complex(job.x.type) ? x * y : Widest{x.x * y.x, 0};
    return {{x.x, x.y}, 0};
}

INLINE void deliver(const reduction &job, Partial total) {
    double value = total.sums[0];
    if (job.reducer == REDUCE_NORM)
        value =
            hypot(hypot(sqrt(value) / RESCALE, sqrt(total.sums[1])), sqrt(total.sums[2]) * RESCALE);
    switch (job.result_type) {
    case CUDA_R_32I: at<int>(job.result, 0) = total.index; break;
    case CUDA_R_64I: at<int64_t>(job.result, 0) = total.index; break;
    case CUDA_C_64F: at<double>(job.result, 1) = total.sums[1]; [[fallthrough]];
    case CUDA_R_64F: at<double>(job.result, 0) = value; break;
    case CUDA_C_32F: at<float>(job.result, 1) = total.sums[1]; [[fallthrough]];
    default: store<float>(job.result, job.result_type, 0, value);
    }
}

// Reads the vector or, when there are any, `earlier` partial results. One block alone delivers.
__global__ __launch_bounds__(THREADS) void reduce(const reduction job, Partial *const partials,
                                                  const int earlier) {
    Partial mine = {};
    for (int64_t i = blockIdx.x * THREADS + threadIdx.x; i < (earlier ? earlier : job.count);
         i += gridDim.x * THREADS)
        mine = merge(job.reducer, mine, earlier ? partials[i] : term(job, i));
    mine = reduce_block(mine, [&](Partial a, Partial b) { return merge(job.reducer, a, b); });
    if (threadIdx.x) return;
    if (gridDim.x == 1)
        deliver(job, mine);
    else
        partials[blockIdx.x] = mine;
}

} // namespace

cudaError_t blas_reduce(const reduction *job, cudaStream_t stream) {
    const int64_t wanted = parts(job->count, 8 * THREADS);
    const int blocks = wanted < 1024 ? wanted : 1024;
    Partial *partials = nullptr;
    if (blocks <= 1) return launch(reduce, 1, stream, *job, partials, 0);
    cudaError_t error = cudaMallocAsync((void **)&partials, blocks * sizeof *partials, stream);
    if (error) return error;
    error = launch(reduce, blocks, stream, *job, partials, 0);
    if (!error) error = launch(reduce, 1, stream, *job, partials, blocks);
    const cudaError_t freed = cudaFreeAsync(partials, stream);
    return error ? error : freed;
}
