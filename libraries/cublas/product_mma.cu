// Products of plain matrices of halves, bfloat16 or bytes, by wmma.
#include "libraries/cublas/product.cuh"

#include <mma.h>

using namespace nvcuda;

namespace {

// A block's eight warps are two down and four across, each with 4 x 2 fragments.
constexpr int LINES = 128, FRAGMENT = 16, DOWN = 4, ACROSS = 2;

// What one load takes.
using Run = unsigned __attribute__((ext_vector_type(4)));

template <class In> struct Stage {
    static constexpr int RUN = sizeof(Run) / sizeof(In), SLICE = 4 * RUN, PITCH = SLICE + RUN;
    alignas(32) In of[LINES][PITCH];

    // The rows of a or the columns of b, with zeros beyond the matrix.
    INLINE void fill(const In *corner, int64_t line_step, int64_t k_step, int64_t lines,
                     int64_t depth) {
        const bool along_k = line_step != 1;
        const int64_t near_step = along_k ? k_step : 1, far_step = along_k ? line_step : k_step;
        const bool has_whole_runs = near_step == 1 && far_step % RUN == 0 &&
                                    uintptr_t(corner) % 16 == 0 && depth >= SLICE &&
                                    (along_k || lines >= LINES || lines % RUN == 0);
        const int lines_here = lines < LINES ? lines : LINES;
        if (has_whole_runs && along_k) return copy_runs<true>(corner, far_step, lines_here);
        if (has_whole_runs) return copy_runs<false>(corner, far_step, lines_here);
#pragma unroll 2
        for (unsigned number = threadIdx.x; number < LINES * SLICE; number += THREADS) {
            const int line = along_k ? number / SLICE : number % LINES;
            const int k = along_k ? number % SLICE : number / LINES;
            of[line][k] =
                line < lines_here && k < depth ? corner[line * line_step + k * k_step] : In{};
        }
    }

    template <bool ALONG_K> INLINE void copy_runs(const In *corner, int64_t step, int lines) {
        constexpr unsigned RUNS = (ALONG_K ? SLICE : LINES) / RUN;
        const unsigned near = threadIdx.x % RUNS * RUN;
#pragma unroll
        for (unsigned round = 0; round < LINES * SLICE / RUN / THREADS; round++) {
            const unsigned far = threadIdx.x / RUNS + round * (THREADS / RUNS);
            Run run = {};
            if (int(ALONG_K ? far : near) < lines) run = *(const Run *)(corner + far * step + near);
            In elements[RUN];
            memcpy(elements, &run, sizeof run);
            if constexpr (ALONG_K)
                *(Run *)&of[far][near] = run;
            else
                for (int i = 0; i < RUN; i++) of[near + i][far] = elements[i];
        }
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
    return launch(kernel, grid_for(Tile::count(job.extent, LINES, LINES)), stream, job);
}
