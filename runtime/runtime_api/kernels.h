/* What both APIs do with kernels. */
#pragma once

#include "runtime/core/launch.h"

/* Finds the kernel in the current context, or in the stream's for the driver API. */
cudaError_t kernel_launch(const cudaLaunchConfig_t *config, const void *kernel, void **arguments,
                          const void *packed, size_t packed_size);
/* The kernel's function in the device's primary context. */
cudaError_t kernel_on_device(const void *kernel, int device, struct function **function);

/* libraries.c: the library, loaded in the current context, or on the first device without one. */
cudaError_t library_find_module(const void *handle, struct module **module);
cudaError_t module_global(struct module *module, const char *name, void **address, size_t *size);

/* Declares `name`, or returns. */
#define FIND_FUNCTION(name, handle)                                                                \
    CURRENT_CONTEXT(name##_context);                                                               \
    struct function *name;                                                                         \
    TRY(function_find(handle, name##_context, &name))
