/* What a loaded kernel tells of itself. Attributes have the driver API's numbers. */
#pragma once

#include "runtime/core/module.h"

static inline const struct device *function_device(const struct function *function) {
    return function->module->resource.context->device;
}

cudaError_t function_attribute(const struct function *function, int attribute, int *value);
cudaError_t function_describe(const struct function *function,
                              struct cudaFuncAttributes *attributes);
cudaError_t function_set_attribute(struct function *function, int attribute, int value);
/* The blocks that one multiprocessor holds at once. */
unsigned function_occupancy(const struct function *function, unsigned threads, size_t shared_size);
/* What a block is given when its launch asks for that much. */
size_t function_dynamic_shared_size(const struct function *function, size_t asked);
