/* How many blocks of a kernel a device holds at once. */
#include "runtime/runtime_api/kernels.h"

#include <sys/param.h>

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int blockSize, size_t sharedSize,
                                                                   unsigned flags) {
    FIND_FUNCTION(function, kernel);
    VALID(blocks && blockSize > 0 && flags <= cudaOccupancyDisableCachingOverride);
    *blocks = function_occupancy(function, blockSize, sharedSize);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int blockSize, size_t sharedSize) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, blockSize,
                                                                  sharedSize, cudaOccupancyDefault);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedSize, const void *kernel,
                                                      int blocks, int blockSize) {
    FIND_FUNCTION(function, kernel);
    VALID(sharedSize && blocks > 0 && blockSize > 0 &&
          function_occupancy(function, blockSize, 0) >= (unsigned)blocks);
    *sharedSize = 0;
    for (size_t bit = (size_t)1 << 30; bit; bit /= 2)
        if (function_occupancy(function, blockSize, *sharedSize + bit) >= (unsigned)blocks)
            *sharedSize += bit;
    return cudaSuccess;
}

/* The largest block that keeps the most threads resident. */
cudaError_t __carmine_best_block_size(int *gridSize, int *blockSize, const void *kernel,
                                      __carmine_shared_size_function sharedSize, void *data,
                                      int limit, unsigned flags) {
    FIND_FUNCTION(function, kernel);
    VALID(gridSize && blockSize && limit >= 0 && flags <= cudaOccupancyDisableCachingOverride);
    const struct cudaDeviceProp *device = &function_device(function)->properties;
    int largest = MIN(limit ? (unsigned)limit : UINT_MAX, function->code->max_threads), most = 0;
    *gridSize = *blockSize = 0;
    for (int step = roundup(largest, device->warpSize); step > 0; step -= device->warpSize) {
        int threads = MIN(step, largest);
        api_unlock();
        size_t shared = sharedSize(threads, data);
        api_lock();
        int blocks = function_occupancy(function, threads, shared);
        if (blocks * threads <= most) continue;
        most = blocks * threads;
        *blockSize = threads;
        *gridSize = blocks * device->multiProcessorCount;
    }
    return cudaSuccess;
}

/* A cluster is always one block. */
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *kernel,
                                           const cudaLaunchConfig_t *config) {
    FIND_FUNCTION(function, kernel);
    VALID(clusters && config && (config->attrs || !config->numAttrs));
    for (unsigned i = 0; i < config->numAttrs; i++)
        TRY(launch_set_attribute(&(struct launch){0}, &config->attrs[i], &(cudaEvent_t){NULL}));
    dim3 block = config->blockDim;
    *clusters =
        function_occupancy(function, block.x * block.y * block.z, config->dynamicSmemBytes) *
        function_device(function)->properties.multiProcessorCount;
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int *size, const void *kernel,
                                                 const cudaLaunchConfig_t *config) {
    VALID(config);
    cudaLaunchConfig_t plain = *config;
    plain.numAttrs = 0;
    TRY(cudaOccupancyMaxActiveClusters(size, kernel, &plain));
    *size = MIN(*size, 1);
    return cudaSuccess;
}
