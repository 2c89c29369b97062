/* The device memory behind malloc and the grid barrier, which support/device_abi.h describes. */
#pragma once

#include "runtime/core/context.h"

cudaError_t heap_prepare(struct context *context);
cudaError_t heap_prepare_grid_barrier(struct context *context);
/* Frees a heap that no kernel has allocated from, and refuses any other. No kernel may be running.
 */
cudaError_t heap_discard_unused(struct context *context);
void heap_release(struct context *context);
