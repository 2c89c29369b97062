// Launching the libraries' kernels.
#pragma once

#include <cuda_runtime.h>
#include <stdint.h>

#define INLINE __device__ __forceinline__

constexpr int THREADS = 256, WARP = 32;

// How many parts of size `each` cover `total`.
__host__ __device__ inline int64_t parts(int64_t total, int64_t each) {
    return (total + each - 1) / each;
}

struct Grid {
    dim3 blocks;
    unsigned threads;

    Grid(dim3 blocks, unsigned threads = THREADS) : blocks(blocks), threads(threads) {}
    // More than the hardware takes stays more, so that the launch fails.
    Grid(int64_t count) : Grid(dim3(count < UINT32_MAX ? count : UINT32_MAX)) {}
};

// An empty grid is no work.
template <class... Parameters, class... Arguments>
cudaError_t launch(void (*kernel)(Parameters...), Grid grid, cudaStream_t stream,
                   Arguments... arguments) {
    if (!grid.blocks.x || !grid.blocks.y) return cudaSuccess;
    const cudaLaunchConfig_t config = {grid.blocks, dim3(grid.threads), 0, stream, nullptr, 0};
    return cudaLaunchKernelEx(&config, kernel, arguments...);
}
