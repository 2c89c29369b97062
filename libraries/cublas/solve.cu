// Substitution in a small triangle, and LU factors of many small matrices.
#include "libraries/common/pivot.cuh"
#include "libraries/cublas/device.cuh"

namespace {

constexpr int ORDER = SUBSTITUTION_ORDER, WARPS = THREADS / ORDER;

// A warp takes one column of b, with a row in each lane.
template <class T>
__global__ __launch_bounds__(THREADS) void substitute(const extent size, const view of_a,
                                                      const bool is_lower, const view of_b) {
    __shared__ T triangle[ORDER][ORDER + 1];
    const int lane = threadIdx.x % ORDER, warp = threadIdx.x / ORDER, order = size.rows;
    for (int64_t number = blockIdx.x; number < Tile::count(size, ORDER, WARPS);
         number += gridDim.x) {
        const Tile tile(size, ORDER, WARPS, number);
        const Matrix<T> a(of_a, tile.item), b(of_b, tile.item);
#pragma unroll 1
        for (int column = warp; column < order; column += WARPS)
            triangle[column][lane] = lane < order ? a.get(lane, column) : T{};
        const bool inside = lane < order && tile.column + warp < size.columns;
        T x = inside ? b.get(lane, tile.column + warp) : T{};
        __syncthreads();
        for (int step = 0; step < order; step++) {
            const int column = is_lower ? step : order - 1 - step;
            const T solved = shuffle(x, column) / triangle[column][column];
            if (lane == column)
                x = solved;
            else if ((lane > column) == is_lower)
                x = x - triangle[column][lane] * solved;
        }
        if (inside) b.set(lane, tile.column + warp, x);
        __syncthreads();
    }
}

template <class T> struct Dense {
    T *first;
    int64_t step;

    INLINE Dense(const view &of, int64_t item) : step(of.column_step) {
        const Matrix<T> matrix(of, item);
        first = &at<T>(matrix.data, matrix.corner());
    }

    INLINE T &operator()(int64_t row, int64_t column) const { return first[row + column * step]; }

    INLINE void exchange(int64_t row, int64_t other, int64_t column) const {
        const T kept = (*this)(row, column);
        (*this)(row, column) = (*this)(other, column), (*this)(other, column) = kept;
    }
};

template <class T> __global__ __launch_bounds__(THREADS) void factor(const factorization job) {
    const int order = job.order;
    for (int64_t item = blockIdx.x; item < job.batch; item += gridDim.x) {
        const Dense<T> a(job.a, item);
        for (int k = 0; k < order; k++) {
            if (job.pivots) {
                const int row = find_pivot(a, k, order);
                if (threadIdx.x == 0) job.pivots[item * order + k] = row + 1;
                for (int column = threadIdx.x; column < order; column += THREADS)
                    a.exchange(k, row, column);
                __syncthreads();
            }
            const T pivot = a(k, k);
            for (int row = k + 1 + threadIdx.x; row < order && !(pivot == T{}); row += THREADS)
                a(row, k) = a(row, k) / pivot;
            __syncthreads();
            for (int column = k + 1 + threadIdx.x / 32; column < order; column += THREADS / 32)
                for (int row = k + 1 + threadIdx.x % 32; row < order; row += 32)
                    a(row, column) = a(row, column) - a(row, k) * a(k, column);
            __syncthreads();
        }
    }
}

INLINE int64_t first_task() { return int64_t(blockIdx.x) * THREADS + threadIdx.x; }

template <class T>
__global__ __launch_bounds__(THREADS) void find_zero_pivots(const factorization job) {
    for (int64_t item = first_task(); item < job.batch; item += gridDim.x * THREADS) {
        const Dense<T> a(job.a, item);
        int found = 0;
        for (int k = job.order; k--;)
            if (a(k, k) == T{}) found = k + 1;
        job.info[item] = found;
    }
}

template <class T>
__global__ __launch_bounds__(THREADS) void exchange_rows(const extent size, const int *const pivots,
                                                         const bool undo, const view of_b) {
    for (int64_t task = first_task(); task < size.columns * size.batch;
         task += gridDim.x * THREADS) {
        const int64_t item = task / size.columns;
        const Dense<T> b(of_b, item);
        for (int step = 0; step < size.rows; step++) {
            const int row = undo ? size.rows - 1 - step : step;
            b.exchange(row, pivots[item * size.rows + row] - 1, task % size.columns);
        }
    }
}

} // namespace

#define LAUNCH_IN(type, kernel, blocks, ...)                                                       \
    return in_type_of(type, [&](auto zero) {                                                       \
        return launch(kernel<decltype(zero)>, grid_for(blocks), stream, __VA_ARGS__);              \
    })

cudaError_t blas_substitute(extent size, const view *a, bool is_lower, const view *b,
                            cudaStream_t stream) {
    if (is_empty(size)) return cudaSuccess;
    LAUNCH_IN(b->type, substitute, Tile::count(size, ORDER, WARPS), size, *a, is_lower, *b);
}

cudaError_t blas_factor(const factorization *job, cudaStream_t stream) {
    LAUNCH_IN(job->a.type, factor, job->batch, *job);
}

cudaError_t blas_find_zero_pivots(const factorization *job, cudaStream_t stream) {
    if (!job->info) return cudaSuccess;
    LAUNCH_IN(job->a.type, find_zero_pivots, parts(job->batch, THREADS), *job);
}

cudaError_t blas_exchange_rows(extent size, const int *pivots, bool undo, const view *b,
                               cudaStream_t stream) {
    if (is_empty(size) || !pivots) return cudaSuccess;
    LAUNCH_IN(b->type, exchange_rows, parts(size.columns * size.batch, THREADS), size, pivots, undo,
              *b);
}
