/* Kernels that launch kernels. */
#pragma once

#include "runtime/core/launch.h"

/* Dispatches a kernel that can launch, and holds the stream until all its descendants are done. */
cudaError_t nested_run(struct stream *stream, const struct launch *launch);
