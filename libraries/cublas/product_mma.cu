// Products of plain matrices of halves, bfloat16 or bytes, by wmma.
#include "libraries/cublas/product.cuh"

#include <mma.h>

using namespace nvcuda;

namespace {

// A block's eight warps are two down and four across, each with 4 x 2 fragments.
constexpr int LINES = 128, FRAGMENT = 16, DOWN = 4, ACROSS = 2;

// Sixteen bytes.
template <class In> struct alignas(16) Run {
    static constexpr int LENGTH = 16 / sizeof(In);
    In of[LENGTH];
};

template <class In> struct Stage {
    static constexpr int RUN = Run<In>::LENGTH, SLICE = 4 * RUN, PITCH = SLICE + RUN;
    alignas(32) In of[LINES][PITCH];

    // The rows of a or the columns of b, with zeros beyond the matrix.
    INLINE void fill(const In *corner, int64_t line_step, int64_t k_step, int64_t lines,
                     int64_t depth) {
        const bool along_k = line_step != 1;
#pragma unroll
        for (int number = threadIdx.x, i = 0; i < LINES * SLICE / RUN / THREADS;
             i++, number += THREADS) {
            const int line = along_k ? number / (SLICE / RUN) : number % (LINES / RUN) * RUN;
            const int k = along_k ? number % (SLICE / RUN) * RUN : number / (LINES / RUN);
            const int64_t left = line >= lines || k >= depth ? 0
                                 : along_k                   ? depth - k
                                                             : lines - line;
            const Run<In> run =
                read(corner + line * line_step + k * k_step, along_k ? k_step : 1, left);
            if (along_k)
                *(Run<In> *)&of[line][k] = run;
            else
                for (int j = 0; j < RUN; j++) of[line + j][k] = run.of[j];
        }
    }

    static INLINE Run<In> read(const In *first, int64_t step, int64_t left) {
        if (step == 1 && left >= RUN && uintptr_t(first) % 16 == 0) return *(const Run<In> *)first;
        Run<In> run = {};
#pragma unroll
        for (int j = 0; j < RUN; j++)
            if (j < left) run.of[j] = first[j * step];
        return run;
    }
};

template <class In, class Sum> struct Warp {
    const int row = threadIdx.x / 128 * DOWN * FRAGMENT,
              column = threadIdx.x / 32 % 4 * ACROSS * FRAGMENT;
    wmma::fragment<wmma::accumulator, FRAGMENT, FRAGMENT, FRAGMENT, Sum> sums[DOWN * ACROSS];

    INLINE Warp() {
        for (auto &sum : sums) wmma::fill_fragment(sum, 0);
    }

    INLINE void add(const Stage<In> &left, const Stage<In> &right) {
#pragma unroll
        for (int k = 0; k < left.SLICE; k += FRAGMENT) {
            wmma::fragment<wmma::matrix_a, FRAGMENT, FRAGMENT, FRAGMENT, In, wmma::row_major> a;
            wmma::fragment<wmma::matrix_b, FRAGMENT, FRAGMENT, FRAGMENT, In, wmma::col_major>
                b[ACROSS];
#pragma unroll
            for (int n = 0; n < ACROSS; n++)
                wmma::load_matrix_sync(b[n], &right.of[column + n * FRAGMENT][k], right.PITCH);
#pragma unroll
            for (int i = 0; i < DOWN * ACROSS; i++) {
                if (i % ACROSS == 0)
                    wmma::load_matrix_sync(a, &left.of[row + i / ACROSS * FRAGMENT][k], left.PITCH);
                wmma::mma_sync(sums[i], a, b[i % ACROSS], sums[i]);
            }
        }
    }

    // Through shared memory, a fragment at a time, so that one copy of the epilogue serves all.
    INLINE void finish(const Epilogue<Sum> &epilogue, const Tile &tile, Sum *scratch) {
#pragma unroll 1
        for (int i = 0; i < DOWN * ACROSS; i++) {
            wmma::store_matrix_sync(scratch, sums[0], FRAGMENT, wmma::mem_col_major);
            __syncwarp();
#pragma unroll 1
            for (int j = threadIdx.x % 32; j < FRAGMENT * FRAGMENT; j += 32)
                epilogue.finish(tile.item, tile.row + row + i / ACROSS * FRAGMENT + j % FRAGMENT,
                                tile.column + column + i % ACROSS * FRAGMENT + j / FRAGMENT,
                                scratch[j]);
            __syncwarp();
#pragma unroll
            for (int j = 1; j < DOWN * ACROSS; j++) sums[j - 1] = sums[j];
        }
    }
};

template <class In, class Sum>
__global__ __launch_bounds__(THREADS) void multiply_fragments(const product job) {
    __shared__ Stage<In> left, right;
    __shared__ __align__(32) Sum scratch[THREADS / 32][FRAGMENT * FRAGMENT];
    const Epilogue<Sum> epilogue(job);
    for (int64_t number = blockIdx.x; number < Tile::count(job.extent, LINES, LINES);
         number += gridDim.x) {
        const Tile tile(job.extent, LINES, LINES, number);
        const Matrix<In> a(job.a, tile.item), b(job.b, tile.item);
        Warp<In, Sum> warp;
        for (int64_t k = 0; k < epilogue.depth(); k += left.SLICE) {
            left.fill(&at<In>(a.data, a.corner() + tile.row * a.row_step() + k * a.column_step()),
                      a.row_step(), a.column_step(), job.extent.rows - tile.row, job.depth - k);
            right.fill(
                &at<In>(b.data, b.corner() + tile.column * b.column_step() + k * b.row_step()),
                b.column_step(), b.row_step(), job.extent.columns - tile.column, job.depth - k);
            __syncthreads();
            warp.add(left, right);
            __syncthreads();
        }
        warp.finish(epilogue, tile, scratch[threadIdx.x / 32]);
    }
}

} // namespace

cudaError_t blas_multiply_on_matrix_unit(const product &job, cudaStream_t stream) {
    auto kernel = job.a.type == CUDA_R_16F    ? multiply_fragments<half, float>
                  : job.a.type == CUDA_R_16BF ? multiply_fragments<nv_bfloat16, float>
                                              : multiply_fragments<signed char, int>;
    return launch(kernel, Tile::count(job.extent, LINES, LINES), stream, job);
}
