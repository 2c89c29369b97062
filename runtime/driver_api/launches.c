/* Launches and occupancy. */
#include "runtime/driver_api/face.h"
#include "runtime/runtime_api/kernels.h"

cudaError_t driver_read_extra(void **extra, const void **packed, size_t *size) {
    *packed = NULL;
    *size = 0;
    for (; extra && extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
        VALID(extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER ||
              (extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE && extra[1]));
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
            *packed = extra[1];
        else
            *size = *(size_t *)extra[1];
    }
    return cudaSuccess;
}

static cudaLaunchConfig_t convert(const CUlaunchConfig *config) {
    return (cudaLaunchConfig_t){{config->gridDimX, config->gridDimY, config->gridDimZ},
                                {config->blockDimX, config->blockDimY, config->blockDimZ},
                                config->sharedMemBytes,
                                config->hStream,
                                AS(cudaLaunchAttribute, config->attrs),
                                config->numAttrs};
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **arguments,
                          void **extra) {
    VALID(config && !(arguments && extra));
    const void *packed;
    size_t size;
    TRY(driver_read_extra(extra, &packed, &size));
    cudaLaunchConfig_t converted = convert(config);
    return kernel_launch(&converted, function, arguments, packed, size);
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                        unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedSize,
                        CUstream stream, void **arguments, void **extra) {
    return cuLaunchKernelEx(
        &(CUlaunchConfig){gridX, gridY, gridZ, blockX, blockY, blockZ, sharedSize, stream, NULL, 0},
        function, arguments, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY,
                                   unsigned gridZ, unsigned blockX, unsigned blockY,
                                   unsigned blockZ, unsigned sharedSize, CUstream stream,
                                   void **arguments) {
    return cudaLaunchCooperativeKernel(function, (dim3){gridX, gridY, gridZ},
                                       (dim3){blockX, blockY, blockZ}, arguments, sharedSize,
                                       stream);
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function,
                                                     int blockSize, size_t sharedSize) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, blockSize, sharedSize);
}
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function,
                                                              int blockSize, size_t sharedSize,
                                                              unsigned flags) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, blockSize,
                                                                  sharedSize, flags);
}
CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t *sharedSize, CUfunction function,
                                                 int blocks, int blockSize) {
    return cudaOccupancyAvailableDynamicSMemPerBlock(sharedSize, function, blocks, blockSize);
}

struct shared_need {
    CUoccupancyB2DSize function;
    size_t fixed;
};

static size_t shared_size_for(int threads, void *data) {
    const struct shared_need *need = data;
    return need->function ? need->function(threads) : need->fixed;
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize,
                                                   CUfunction function, CUoccupancyB2DSize sizeOf,
                                                   size_t sharedSize, int limit, unsigned flags) {
    return __carmine_best_block_size(gridSize, blockSize, function, shared_size_for,
                                     &(struct shared_need){sizeOf, sharedSize}, limit, flags);
}

CUresult cuOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, CUfunction function,
                                          CUoccupancyB2DSize sizeOf, size_t sharedSize, int limit) {
    return cuOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, function, sizeOf,
                                                     sharedSize, limit, CU_OCCUPANCY_DEFAULT);
}

static cudaError_t ask_about_clusters(__typeof__(cudaOccupancyMaxActiveClusters) *ask, int *answer,
                                      CUfunction function, const CUlaunchConfig *config) {
    VALID(config);
    cudaLaunchConfig_t converted = convert(config);
    return ask(answer, function, &converted);
}

CUresult cuOccupancyMaxPotentialClusterSize(int *size, CUfunction function,
                                            const CUlaunchConfig *config) {
    return ask_about_clusters(cudaOccupancyMaxPotentialClusterSize, size, function, config);
}
CUresult cuOccupancyMaxActiveClusters(int *clusters, CUfunction function,
                                      const CUlaunchConfig *config) {
    return ask_about_clusters(cudaOccupancyMaxActiveClusters, clusters, function, config);
}
