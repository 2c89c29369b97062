/* Launches, the attributes of kernels, and occupancy. */
#include "runtime/runtime_api/kernels.h"

#include "include/cuda.h"
#include "runtime/core/command.h"

#include <sys/param.h>

cudaError_t kernel_launch(const cudaLaunchConfig_t *config, const void *kernel, void **arguments,
                          const void *packed, size_t packed_size) {
    VALID(config && (config->attrs || !config->numAttrs));
    FIND_STREAM(stream, config->stream);
    struct context *context = stream->resource.context;
    if (api_face() == FACE_RUNTIME) TRY(context_current(&context));
    struct command command = {COMMAND_LAUNCH, .launch = {.grid = config->gridDim,
                                                         .block = config->blockDim,
                                                         .shared_size = config->dynamicSmemBytes,
                                                         .arguments = arguments,
                                                         .packed = packed}};
    struct launch *launch = &command.launch;
    TRY(function_find(kernel, context, &launch->function));
    VALID(!packed || packed_size >= launch->function->code->explicit_size);
    cudaEvent_t event = NULL;
    for (unsigned i = 0; i < config->numAttrs; i++)
        TRY(launch_set_attribute(launch, &config->attrs[i], &event));
    TRY(launch_check(launch));
    TRY(command_submit(stream, &command));
    return event ? cudaEventRecord(event, config->stream) : cudaSuccess;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments) {
    return kernel_launch(config, kernel, arguments, NULL, 0);
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedSize, cudaStream_t stream) {
    return cudaLaunchKernelExC(&(cudaLaunchConfig_t){grid, block, sharedSize, stream, NULL, 0},
                               kernel, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedSize, cudaStream_t stream) {
    cudaLaunchAttribute cooperative = {.id = cudaLaunchAttributeCooperative, .val.cooperative = 1};
    return cudaLaunchKernelExC(
        &(cudaLaunchConfig_t){grid, block, sharedSize, stream, &cooperative, 1}, kernel, arguments);
}

static const struct device *device_of(const struct function *function) {
    return function->module->resource.context->device;
}

cudaError_t function_attribute(const struct function *function, int attribute, int *value) {
    VALID(value && (unsigned)attribute < CU_FUNC_ATTRIBUTE_MAX);
    const struct code_kernel *code = function->code;
    /* CUB chooses its tuning by the architecture that the loaded code was compiled for. */
    unsigned arch = function->module->code.module.arch;
    if (!arch) arch = device_of(function)->capability;
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {
        [CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = code->max_threads,
        [CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = code->group_size,
        [CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = code->private_size,
        [CU_FUNC_ATTRIBUTE_NUM_REGS] = MAX(code->vgprs, 1),
        [CU_FUNC_ATTRIBUTE_PTX_VERSION] = arch,
        [CU_FUNC_ATTRIBUTE_BINARY_VERSION] = arch,
        [CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = function->max_dynamic_shared_size,
        [CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = function->carveout,
    };
    *value = values[attribute];
    return cudaSuccess;
}

cudaError_t function_set_attribute(struct function *function, int attribute, int value) {
    switch (attribute) {
    case cudaFuncAttributeMaxDynamicSharedMemorySize: {
        size_t most = device_of(function)->properties.sharedMemPerBlockOptin;
        REQUIRE(
            value >= 0 && (size_t)value + function->code->group_size <= most, cudaErrorInvalidValue,
            "%s has %u bytes of static shared memory, and a block can have %zu in all, so not %d more",
            function->code->name, function->code->group_size, most, value);
        function->max_dynamic_shared_size = value;
        return cudaSuccess;
    }
    case cudaFuncAttributePreferredSharedMemoryCarveout:
        VALID(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
        function->carveout = value;
        return cudaSuccess;
    default:
        VALID(attribute > cudaFuncAttributeClusterDimMustBeSet && attribute < cudaFuncAttributeMax);
        REQUIRE(!value, cudaErrorNotSupported, "clusters are not supported");
        return cudaSuccess;
    }
}

cudaError_t function_describe(const struct function *function,
                              struct cudaFuncAttributes *attributes) {
    *attributes = (struct cudaFuncAttributes){.sharedSizeBytes = function->code->group_size,
                                              .localSizeBytes = function->code->private_size};
    int *members[] = {[CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = &attributes->maxThreadsPerBlock,
                      [CU_FUNC_ATTRIBUTE_NUM_REGS] = &attributes->numRegs,
                      &attributes->ptxVersion,
                      &attributes->binaryVersion,
                      &attributes->cacheModeCA,
                      &attributes->maxDynamicSharedSizeBytes,
                      &attributes->preferredShmemCarveout};
    for (size_t i = 0; i < ARRAY_COUNT(members); i++)
        if (members[i]) TRY(function_attribute(function, i, members[i]));
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    VALID(attributes);
    FIND_FUNCTION(function, kernel);
    return function_describe(function, attributes);
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
    FIND_FUNCTION(function, kernel);
    return function_set_attribute(function, attribute, value);
}

cudaError_t kernel_on_device(const void *kernel, int device, struct function **function) {
    FIND_DEVICE(found, device);
    struct context *context = context_top();
    if (!context || context->device != found || !context->is_active)
        TRY(context_for_runtime(found, &context));
    return function_find(kernel, context, function);
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute,
                                            int value, int device) {
    struct function *function;
    TRY(kernel_on_device(kernel, device, &function));
    return function_set_attribute(function, attribute, value);
}

/* As for a device, these two preferences have no effect. */
cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference) {
    FIND_FUNCTION(function, kernel);
    VALID((unsigned)preference <= cudaFuncCachePreferEqual);
    return cudaSuccess;
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks) {
    FIND_FUNCTION(function, kernel);
    return cudaDeviceSetSharedMemConfig(banks);
}

cudaError_t cudaFuncGetName(const char **name, const void *kernel) {
    VALID(name);
    FIND_FUNCTION(function, kernel);
    *name = function->code->name;
    return cudaSuccess;
}

cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *size) {
    FIND_FUNCTION(function, kernel);
    VALID(offset && index < function->code->arguments.count);
    *offset = function->code->arguments.items[index].offset;
    GIVE(size, function->code->arguments.items[index].size);
    return cudaSuccess;
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel) {
    VALID(function);
    FIND_FUNCTION(found, kernel);
    *function = (cudaFunction_t)found;
    return cudaSuccess;
}

cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel) {
    VALID(handle);
    TRY(platform_require());
    *handle = handle_find(HANDLE_STUB, kernel);
    REQUIRE(*handle, cudaErrorInvalidDeviceFunction, "%p is no kernel", kernel);
    return cudaSuccess;
}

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
    const struct cudaDeviceProp *device = &device_of(function)->properties;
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
        device_of(function)->properties.multiProcessorCount;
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
