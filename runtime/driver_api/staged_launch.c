/* The launch that is set up in steps, from before CUDA 4.0. */
#include "runtime/driver_api/face.h"
#include "runtime/runtime_api/kernels.h"

#include <stdlib.h>
#include <string.h>

enum { STAGED_ARGUMENT_ROOM = 4096 };

struct staged_launch {
    dim3 block;
    unsigned shared_size, argument_size;
    char arguments[STAGED_ARGUMENT_ROOM];
};

static cudaError_t find_staged(CUfunction function, struct staged_launch **staged) {
    FIND_FUNCTION(found, function);
    if (!found->staged) found->staged = calloc(1, sizeof *found->staged);
    *staged = found->staged;
    ALLOCATED(*staged);
    return cudaSuccess;
}
#define FIND_STAGED(name, function)                                                                \
    struct staged_launch *name;                                                                    \
    TRY(find_staged(function, &name))

CUresult cuFuncSetBlockShape(CUfunction function, int x, int y, int z) {
    FIND_STAGED(staged, function);
    VALID(x > 0 && y > 0 && z > 0);
    staged->block = (dim3){x, y, z};
    return CUDA_SUCCESS;
}

CUresult cuFuncSetSharedSize(CUfunction function, unsigned size) {
    FIND_STAGED(staged, function);
    staged->shared_size = size;
    return CUDA_SUCCESS;
}

CUresult cuParamSetSize(CUfunction function, unsigned size) {
    FIND_STAGED(staged, function);
    VALID(size <= STAGED_ARGUMENT_ROOM);
    staged->argument_size = size;
    return CUDA_SUCCESS;
}

CUresult cuParamSetv(CUfunction function, int offset, void *value, unsigned size) {
    FIND_STAGED(staged, function);
    VALID(value && offset >= 0 && (size_t)offset + size <= STAGED_ARGUMENT_ROOM);
    memcpy(staged->arguments + offset, value, size);
    return CUDA_SUCCESS;
}

CUresult cuParamSeti(CUfunction function, int offset, unsigned value) {
    return cuParamSetv(function, offset, &value, sizeof value);
}
CUresult cuParamSetf(CUfunction function, int offset, float value) {
    return cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream) {
    FIND_STAGED(staged, function);
    cudaLaunchConfig_t config = {
        {width, height, 1}, staged->block, staged->shared_size, stream, NULL, 0};
    return kernel_launch(&config, function, NULL, staged->arguments, staged->argument_size);
}

CUresult cuLaunchGrid(CUfunction function, int width, int height) {
    return cuLaunchGridAsync(function, width, height, NULL);
}
CUresult cuLaunch(CUfunction function) { return cuLaunchGrid(function, 1, 1); }
