/* Launches the runtime's own kernels, of runtime/kernels. The stream's device can use all the
 * memory, at these addresses. */
#pragma once

#include "runtime/core/transfer.h"

cudaError_t builtin_fill(struct stream *stream, const struct fill *fill);
/* `staging`, which may be NULL, is kept until the copy is done. */
cudaError_t builtin_copy(struct stream *stream, const struct copy *copy, struct block *staging);
