/* What both APIs do with kernels. Attributes have the driver API's numbers. */
#pragma once

#include "runtime/core/launch.h"

/* Finds the kernel in the current context, or in the stream's for the driver API. */
cudaError_t kernel_launch(const cudaLaunchConfig_t *config, const void *kernel, void **arguments,
                          const void *packed, size_t packed_size);
cudaError_t function_attribute(const struct function *function, int attribute, int *value);
cudaError_t function_set_attribute(struct function *function, int attribute, int value);
/* The kernel's function in the device's primary context. */
cudaError_t kernel_on_device(const void *kernel, int device, struct function **function);

/* Declares `name`, or returns. */
#define FIND_FUNCTION(name, handle)                                                                \
    CURRENT_CONTEXT(name##_context);                                                               \
    struct function *name;                                                                         \
    TRY(function_find(handle, name##_context, &name))
