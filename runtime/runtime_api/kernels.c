/* Launches, and the attributes of kernels. */
#include "runtime/runtime_api/kernels.h"

#include "runtime/core/command.h"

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
