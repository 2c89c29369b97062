/* Copies, fills and waits on memory, as commands. Every one is of a box; a linear one has one row.
 */
#pragma once

#include "runtime/core/memory.h"
#include "runtime/core/stream.h"

struct span {
    char *address;
    size_t pitch, slice_pitch;
};

struct copy {
    struct span to, from;
    struct cudaExtent extent; /* the width is in bytes */
    /* Pageable memory is read and written when the stream gets there, and not before the call
     * returns, as a graph needs. */
    bool is_deferred;
};

struct fill {
    struct span to;
    struct cudaExtent extent;
    uint64_t pattern; /* what each aligned group of eight bytes gets */
};

struct value_wait {
    const void *address;
    uint64_t value;
    unsigned size; /* 4 or 8 */
    enum { WAIT_AT_LEAST, WAIT_EQUAL, WAIT_ANY_BIT, WAIT_ANY_BIT_CLEAR } test;
};

static inline bool extent_is_empty(struct cudaExtent extent) {
    return !extent.width || !extent.height || !extent.depth;
}

/* Checks that the box lies inside its allocation, which is NULL for pageable memory. */
cudaError_t span_locate(struct span span, struct cudaExtent extent, struct allocation **allocation);
/* The same span as kernels see it. */
struct span span_on_device(struct span span, const struct allocation *allocation);

cudaError_t copy_check(const struct copy *copy, enum cudaMemcpyKind kind);
cudaError_t copy_run(struct stream *stream, const struct copy *copy);
cudaError_t fill_check(const struct fill *fill);
cudaError_t fill_run(struct stream *stream, const struct fill *fill);
cudaError_t value_wait_run(struct stream *stream, const struct value_wait *wait);
