// Work on each element by itself.
#include "libraries/cublas/device.cuh"

namespace {

template <class T>
INLINE void combine_at(const elementwise &job, int64_t item, int64_t row, int64_t column) {
    const Matrix<T> a(job.a, item), b(job.b, item);
    const T alpha = value_of<T>(job.alpha), beta = value_of<T>(job.beta);
    const bool is_sum = job.combination == COMBINE_SUM;
    const bool reads_a = !is_sum || !(alpha == T{});
    const bool reads_b = is_sum ? !(beta == T{}) : job.combination != COMBINE_SCALE;
    const T x = reads_a ? a.get(row, column) : T{}, y = reads_b ? b.get(row, column) : T{};
    T result = scaled(alpha, x);
    if (job.combination == COMBINE_PRODUCT)
        result = x * y;
    else if (job.combination == COMBINE_SWAP)
        result = y;
    else if (reads_b)
        result = reads_a ? result + scaled(beta, y) : scaled(beta, y);
    if (job.combination >= COMBINE_SWAP)
        b.set(row, column, job.combination == COMBINE_SWAP ? x : alpha * y - conjugate(beta) * x);
    Matrix<T>(job.d, item).set(row, column, result);
}

// A tile is one column of THREADS rows or, for a matrix, a square.
template <class T>
__global__ __launch_bounds__(THREADS) void combine(const elementwise job, const int rows) {
    const int columns = THREADS / rows;
    for (int64_t number = blockIdx.x; number < Tile::count(job.extent, rows, columns);
         number += gridDim.x) {
        const Tile tile(job.extent, rows, columns, number);
        const int64_t row = tile.row + threadIdx.x % rows,
                      column = tile.column + threadIdx.x / rows;
        if (row < job.extent.rows && column < job.extent.columns)
            combine_at<T>(job, tile.item, row, column);
    }
}

} // namespace

cudaError_t carmine_blas_combine(const elementwise *job, cudaStream_t stream) {
    if (is_empty(job->extent)) return cudaSuccess;
    const int rows = job->extent.columns == 1 ? THREADS : 16;
    const Grid grid = grid_for(Tile::count(job->extent, rows, THREADS / rows));
    return in_type_of(job->d.type, [&](auto zero) {
        return launch(combine<decltype(zero)>, grid, stream, *job, rows);
    });
}
