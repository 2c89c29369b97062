// Tiled half-precision GEMMs are right on every GPU, and on a matrix unit a wavefront executes at
// most a quarter of the instructions that it does on gfx1030, which has none.
// RUN: CARMINE_TARGETS=gfx942,gfx1030,gfx1100 nvcc -arch=sm_86 %s -o gemm
// RUN: for gpu in gfx942 gfx1030 gfx1100; do CARMINE_STATS=stats CARMINE_EMULATE=$gpu ./gemm; done
// RUN: count() { awk -v kernel=$1 -v gpu=$2 '$1 == kernel && $2 == gpu { print int($4 / $3) }' stats; }
// RUN: for kernel in with_wmma with_mma; do for gpu in gfx942 gfx1100; do
// RUN:     ((4 * $(count $kernel $gpu) <= $(count $kernel gfx1030)))
// RUN: done; done
#include <cuda_fp16.h>
#include <initializer_list>
#include <mma.h>
#include <stdint.h>
#include <stdio.h>

using namespace nvcuda;

// One block computes C = A * B^T. Each of its eight warps takes 64 rows by 32 columns.
constexpr int SIZE = 128, DEPTH = 512, SLICE = 32, THREADS = 256, PITCH = SLICE + 8;
using Tile = half[SIZE][PITCH];

__device__ void stage(Tile tile, const half *matrix, int k) {
    for (int i = 0; i < SIZE * SLICE / 8 / THREADS; i++) {
        int row = (i * THREADS + threadIdx.x) / (SLICE / 8), column = threadIdx.x % (SLICE / 8) * 8;
        *(uint4 *)&tile[row][column] = *(const uint4 *)&matrix[row * DEPTH + k + column];
    }
}

template <class Step>
__device__ void for_each_step(const half *a, const half *b, int depth, Step step) {
    __shared__ __align__(32) Tile left, right;
    for (int k = 0; k < depth; k += SLICE) {
        stage(left, a, k);
        stage(right, b, k);
        __syncthreads();
#pragma unroll
        for (int i = 0; i < SLICE; i += 16)
            step(&left[threadIdx.x / 128 * 64][i], &right[threadIdx.x / 32 % 4 * 32][i]);
        __syncthreads();
    }
}

__device__ float *corner(float *c) {
    return c + threadIdx.x / 128 * 64 * SIZE + threadIdx.x / 32 % 4 * 32;
}

extern "C" __global__ __launch_bounds__(THREADS) void with_wmma(const half *a, const half *b,
                                                                float *c, int depth) {
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4][2];
    for (int i = 0; i < 8; i++) wmma::fill_fragment(sums[i / 2][i % 2], 0);
    for_each_step(a, b, depth, [&](const half *rows, const half *columns) {
        wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left[4];
        wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right[2];
        for (int m = 0; m < 4; m++) wmma::load_matrix_sync(left[m], rows + 16 * m * PITCH, PITCH);
        for (int n = 0; n < 2; n++)
            wmma::load_matrix_sync(right[n], columns + 16 * n * PITCH, PITCH);
        for (int m = 0; m < 4; m++)
            for (int n = 0; n < 2; n++) wmma::mma_sync(sums[m][n], left[m], right[n], sums[m][n]);
    });
    for (int m = 0; m < 4; m++)
        for (int n = 0; n < 2; n++)
            wmma::store_matrix_sync(corner(c) + 16 * (m * SIZE + n), sums[m][n], SIZE,
                                    wmma::mem_row_major);
}

__device__ void load_four(uint32_t *r, const half *row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(uint32_t(__cvta_generic_to_shared(row))));
}

__device__ void multiply(float *d, const uint32_t *a, const uint32_t *b) {
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

extern "C" __global__ __launch_bounds__(THREADS) void with_mma(const half *a, const half *b,
                                                               float *c, int depth) {
    const int lane = threadIdx.x % 32;
    float sums[4][4][4] = {};
    for_each_step(a, b, depth, [&](const half *rows, const half *columns) {
        uint32_t left[4][4], right[8];
        for (int m = 0; m < 4; m++)
            load_four(left[m], rows + (16 * m + lane % 16) * PITCH + lane / 16 * 8);
        for (int n = 0; n < 2; n++)
            load_four(right + 4 * n,
                      columns + (16 * n + lane / 16 * 8 + lane % 8) * PITCH + (lane & 8));
        for (int n = 0; n < 4; n++)
            for (int m = 0; m < 4; m++) multiply(sums[m][n], left[m], right + 2 * n);
    });
    for (int m = 0; m < 4; m++)
        for (int n = 0; n < 4; n++)
            for (int i = 0; i < 4; i++)
                corner(c)[(16 * m + lane / 4 + i / 2 * 8) * SIZE + 8 * n + lane % 4 * 2 + i % 2] =
                    sums[m][n][i];
}

static int element(int matrix, int i) { return (i * 2654435761u >> (13 + matrix)) % 9 - 4; }

int main() {
    half *inputs[2];
    float *c;
    for (int matrix = 0; matrix < 2; matrix++) {
        if (cudaMallocManaged(&inputs[matrix], SIZE * DEPTH * sizeof(half))) return 1;
        for (int i = 0; i < SIZE * DEPTH; i++) inputs[matrix][i] = element(matrix, i);
    }
    if (cudaMallocManaged(&c, SIZE * SIZE * sizeof *c)) return 1;
    for (auto kernel : {with_wmma, with_mma}) {
        if (cudaMemset(c, 0xff, SIZE * SIZE * sizeof *c)) return 1;
        kernel<<<1, THREADS>>>(inputs[0], inputs[1], c, DEPTH);
        if (cudaDeviceSynchronize() != cudaSuccess) return 1;
        for (int i = 0; i < SIZE * SIZE; i++) {
            int wanted = 0;
            for (int k = 0; k < DEPTH; k++)
                wanted += element(0, i / SIZE * DEPTH + k) * element(1, i % SIZE * DEPTH + k);
            if (c[i] == wanted) continue;
            printf("element %d is %g, not %d\n", i, c[i], wanted);
            return 1;
        }
    }
}
