/* What both APIs do with copies and fills. */
#pragma once

#include "runtime/core/command.h"

/* A synchronous call uses the default stream, and mostly waits. */
struct ordering {
    bool is_async;
    cudaStream_t stream;
};
#define SYNCHRONOUS ((struct ordering){false, NULL})
#define IN_STREAM(stream) ((struct ordering){true, stream})

static inline struct copy linear_copy(void *to, const void *from, size_t size) {
    return (struct copy){{to, size, size}, {(char *)from, size, size}, {size, 1, 1}, false};
}

/* Each checks, and submits. */
cudaError_t submit_copy(struct copy copy, enum cudaMemcpyKind kind, struct ordering ordering);
cudaError_t submit_fill(struct fill fill, struct ordering ordering);
/* Either context may be NULL. */
cudaError_t submit_peer_copy(struct copy copy, struct context *to, struct context *from,
                             struct ordering ordering);

/* Each describes a copy, which is still to be checked. */
cudaError_t describe_3d_copy(const struct cudaMemcpy3DParms *parameters, struct copy *copy);
cudaError_t describe_copy_to_symbol(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, struct copy *copy);
cudaError_t describe_copy_from_symbol(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, struct copy *copy);
/* The span of a box at `at` in linear memory. */
cudaError_t describe_pitched(struct cudaPitchedPtr memory, struct cudaPos at,
                             struct cudaExtent extent, struct span *span);
/* `width` elements of 1, 2 or 4 bytes in each row. */
cudaError_t describe_fill(void *to, size_t pitch, unsigned value, unsigned element_size,
                          size_t width, size_t height, struct fill *fill);
