// Products on the vector units: tiles in shared memory, or a matrix times one vector.
#include "libraries/cublas/product.cuh"

namespace {

constexpr int SIDE = 16; // of the square of threads
template <class T> constexpr int SLICE = sizeof(T) > 8 ? 8 : 16;

template <class T, int LINES> using Stage = T[SLICE<T>][LINES + 1];

// Copies a slice of some lines, which are the rows of a or the columns of b. Neighbouring threads
// take neighbours in memory.
template <class T, int LINES>
INLINE void stage(Stage<T, LINES> &to, const Matrix<T> &from, bool of_columns, int64_t first_line,
                  int64_t line_count, int64_t first_k, int64_t depth) {
    const int64_t line_step = of_columns ? from.column_step() : from.row_step();
    const int64_t k_step = of_columns ? from.row_step() : from.column_step();
    auto copy = [&](int round, auto read) {
        int number = round * THREADS + threadIdx.x;
        int line = line_step == 1 ? number % LINES : number / SLICE<T>;
        int k = line_step == 1 ? number / LINES : number % SLICE<T>;
        bool inside = first_line + line < line_count && first_k + k < depth;
        to[k][line] = inside ? read(first_line + line, first_k + k) : T{};
    };
    constexpr int ROUNDS = LINES * SLICE<T> / THREADS;
    if (from.of.structure == PLAIN && (!is_same<T, float> || from.of.type == CUDA_R_32F)) {
        const T *corner = &at<T>(from.data, from.corner());
#pragma unroll
        for (int round = 0; round < ROUNDS; round++)
            copy(round, [&](int64_t line, int64_t k) {
                return conjugate_if(from.of.conjugate, corner[line * line_step + k * k_step]);
            });
        return;
    }
#pragma unroll 1
    for (int round = 0; round < ROUNDS; round++)
        copy(round, [&](int64_t line, int64_t k) {
            return from.get(of_columns ? k : line, of_columns ? line : k);
        });
}

// A thread has EACH by EACH sums, SIDE apart.
template <class T, int EACH> struct Sums {
    static constexpr int LINES = EACH * SIDE;
    T of[EACH * EACH] = {};

    INLINE void add(const Stage<T, LINES> &left, const Stage<T, LINES> &right) {
#pragma unroll 4
        for (int k = 0; k < SLICE<T>; k++)
#pragma unroll
            for (int i = 0; i < EACH * EACH; i++)
                of[i] = of[i] + left[k][threadIdx.x % SIDE + i % EACH * SIDE] *
                                    right[k][threadIdx.x / SIDE + i / EACH * SIDE];
    }

    // Sums move up to the first place, so that one copy of the epilogue serves all in registers.
    INLINE void finish(const Epilogue<T> &epilogue, const Tile &tile) {
#pragma unroll 1
        for (int column = 0; column < EACH; column++) {
#pragma unroll 1
            for (int row = 0; row < EACH; row++) {
                epilogue.finish(tile.item, tile.row + threadIdx.x % SIDE + row * SIDE,
                                tile.column + threadIdx.x / SIDE + column * SIDE, of[0]);
#pragma unroll
                for (int i = 1; i < EACH; i++) of[i - 1] = of[i];
            }
#pragma unroll
            for (int i = EACH; i < EACH * EACH; i++) of[i - EACH] = of[i];
        }
    }
};

template <class T, int EACH>
__global__ __launch_bounds__(THREADS) void multiply_tiles(const product job) {
    constexpr int LINES = EACH * SIDE;
    __shared__ Stage<T, LINES> left, right;
    const Epilogue<T> epilogue(job);
    for (int64_t number = blockIdx.x; number < Tile::count(job.extent, LINES, LINES);
         number += gridDim.x) {
        const Tile tile(job.extent, LINES, LINES, number);
        Sums<T, EACH> sums;
        for (int64_t k = 0; k < epilogue.depth(); k += SLICE<T>) {
            stage<T, LINES>(left, {job.a, tile.item}, false, tile.row, job.extent.rows, k,
                            job.depth);
            stage<T, LINES>(right, {job.b, tile.item}, true, tile.column, job.extent.columns, k,
                            job.depth);
            __syncthreads();
            sums.add(left, right);
            __syncthreads();
        }
        sums.finish(epilogue, tile);
    }
}

// The elements of a row that may be other than zero.
struct Span {
    int64_t begin, end;

    INLINE Span(const view &a, int64_t row, int64_t depth) : begin(0), end(depth) {
        if (a.structure == PLAIN || a.structure == ONES) return;
        int64_t before = a.transposed ? a.above : a.below, after = a.transposed ? a.below : a.above;
        if (a.structure >= SYMMETRIC) before = after = max(before, after);
        int64_t diagonal = row + a.first_row - a.first_column;
        begin = max(begin, diagonal - before), end = min(end, diagonal + after + 1);
    }
};

// A block takes SIDE rows, with SIDE threads on each.
template <class T> __global__ __launch_bounds__(THREADS) void multiply_vector(const product job) {
    __shared__ T partial[SIDE][SIDE + 1];
    const Epilogue<T> epilogue(job);
    for (int64_t number = blockIdx.x; number < Tile::count(job.extent, SIDE, 1);
         number += gridDim.x) {
        const Tile tile(job.extent, SIDE, 1, number);
        const Matrix<T> a(job.a, tile.item), x(job.b, tile.item);
        const int fast = threadIdx.x % SIDE, slow = threadIdx.x / SIDE;
        const int row = a.row_step() == 1 ? fast : slow, part = a.row_step() == 1 ? slow : fast;
        const Span span(job.a, tile.row + row,
                        tile.row + row < job.extent.rows ? epilogue.depth() : 0);
        T sum = {};
        for (int64_t k = span.begin + part; k < span.end; k += SIDE)
            sum = sum + a.get(tile.row + row, k) * x.get(k, 0);
        partial[row][part] = sum;
        __syncthreads();
        if (slow == 0) {
            sum = {};
            for (int i = 0; i < SIDE; i++) sum = sum + partial[fast][i];
            epilogue.finish(tile.item, tile.row + fast, 0, sum);
        }
        __syncthreads();
    }
}

template <class T> cudaError_t multiply(const product &job, cudaStream_t stream) {
    const extent &size = job.extent;
    if (size.columns == 1)
        return launch(multiply_vector<T>, grid_for(Tile::count(size, SIDE, 1)), stream, job);
    if constexpr (is_same<T, float>) {
        // Large tiles pay once there are enough of them to fill a GPU.
        const int64_t large = Tile::count(size, 8 * SIDE, 8 * SIDE);
        if (large >= 128 && size.rows > 4 * SIDE && size.columns > 4 * SIDE)
            return launch(multiply_tiles<T, 8>, grid_for(large), stream, job);
    }
    return launch(multiply_tiles<T, 4>, grid_for(Tile::count(size, 4 * SIDE, 4 * SIDE)), stream,
                  job);
}

} // namespace

cudaError_t carmine_blas_multiply(const product *job, cudaStream_t stream) {
    if (is_empty(job->extent)) return cudaSuccess;
    const cudaDataType in = job->a.type;
    const bool is_narrow = in == CUDA_R_16F || in == CUDA_R_16BF;
    if (job->d.type == CUDA_R_32I || (is_narrow && job->extent.columns > 1))
        return blas_multiply_on_matrix_unit(*job, stream);
    return in_type_of(job->d.type,
                      [&](auto zero) { return multiply<decltype(zero)>(*job, stream); });
}
