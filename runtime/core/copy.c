/* Routes a copy. Memory that the GPU can reach goes to a copy engine, or to a kernel when it has
 * gaps. Anything else passes through pinned blocks, a piece at a time. */
#include "runtime/core/builtin.h"
#include "runtime/core/transfer.h"

#include <string.h>
#include <sys/param.h>

/* How many bytes a stream may hold in staging before its caller waits. */
enum { STAGING_BUDGET = 4 * LARGEST_BLOCK };
/* So little is copied without giving up the lock. */
enum { SMALL_COPY = 16 << 10 };

struct side {
    struct span span;
    struct allocation *allocation; /* NULL for pageable memory and for a block */
    struct block *block;
};

/* A part of a box that fits in a block. */
struct piece {
    struct cudaPos at;
    struct cudaExtent extent;
};

static size_t volume(struct cudaExtent extent) {
    return extent.width * extent.height * extent.depth;
}

static struct span span_at(struct span span, struct cudaPos at) {
    span.address += at.x + at.y * span.pitch + at.z * span.slice_pitch;
    return span;
}

static struct side side_at(struct side side, struct cudaPos at) {
    side.span = span_at(side.span, at);
    return side;
}

static struct side dense_side(struct block *block, struct cudaExtent extent) {
    return (struct side){{block->memory, extent.width, extent.width * extent.height}, NULL, block};
}

static bool is_dense(struct span span, struct cudaExtent extent) {
    return (extent.height == 1 || span.pitch == extent.width) &&
           (extent.depth == 1 || span.slice_pitch == extent.width * extent.height);
}

/* Starts from a zeroed piece. */
static bool next_piece(struct cudaExtent box, struct piece *piece) {
    struct cudaPos *at = &piece->at;
    if ((at->x += piece->extent.width) == box.width) {
        at->x = 0;
        if ((at->y += piece->extent.height) == box.height) {
            at->y = 0;
            at->z += piece->extent.depth;
        }
    }
    size_t rows = LARGEST_BLOCK / box.width, slices = rows / box.height;
    piece->extent = (struct cudaExtent){MIN(box.width - at->x, LARGEST_BLOCK),
                                        MIN(box.height - at->y, MAX(rows, 1)),
                                        MIN(box.depth - at->z, MAX(slices, 1))};
    return at->z < box.depth;
}

static void copy_on_host(void *data, cudaError_t status) {
    const struct copy *copy = data;
    for (struct cudaPos at = {0}; !status && at.z < copy->extent.depth; at.z++)
        for (at.y = 0; at.y < copy->extent.height; at.y++)
            memmove(span_at(copy->to, at).address, span_at(copy->from, at).address,
                    copy->extent.width);
}

static cudaError_t move_on_host(struct stream *stream, struct side to, struct side from,
                                struct cudaExtent extent, bool is_deferred) {
    struct copy copy = {to.span, from.span, extent, is_deferred};
    if (is_deferred)
        return stream_run_on_host(stream, copy_on_host, &copy, sizeof copy,
                                  to.block ? to.block : from.block);
    if (volume(extent) > SMALL_COPY) api_unlock();
    copy_on_host(&copy, cudaSuccess);
    if (volume(extent) > SMALL_COPY) api_lock();
    return cudaSuccess;
}

static struct device *holder(struct side side) {
    return side.allocation && side.allocation->kind == MEMORY_DEVICE ? side.allocation->device
                                                                     : NULL;
}

static bool can_use(struct device *device, struct side side) {
    return !device || !side.allocation || memory_share(side.allocation, device) == cudaSuccess;
}

static cudaError_t move_by_engine(struct stream *stream, struct side to, struct side from,
                                  size_t size) {
    struct operation *operation;
    TRY(operation_create(stream, OPERATION_DMA, &operation));
    hsa_agent_t host =
        holder(to) || holder(from) ? platform.host : stream->resource.context->device->agent;
    operation->dma =
        (struct dma){to.span.address, from.span.address, holder(to) ? holder(to)->agent : host,
                     holder(from) ? holder(from)->agent : host, size};
    operation->staging = block_retain(to.block ? to.block : from.block);
    operation->staged_size = operation->staging ? size : 0;
    return stream_enqueue(stream, operation);
}

/* An engine takes neither overlapping ranges nor one that spans several mappings. */
static bool suits_engine(struct side to, struct side from, size_t size) {
    const struct side sides[] = {to, from};
    for (int i = 0; i < 2; i++)
        if (sides[i].allocation &&
            sides[i].allocation->size - memory_offset(sides[i].allocation, sides[i].span.address) <
                size)
            return false;
    uintptr_t a = (uintptr_t)to.span.address, b = (uintptr_t)from.span.address;
    return MAX(a, b) - MIN(a, b) >= size;
}

/* Between sides that are on the device, or pinned. */
static cudaError_t move_on_device(struct stream *stream, struct side to, struct side from,
                                  struct cudaExtent extent) {
    struct device *device = stream->resource.context->device;
    if (is_dense(to.span, extent) && is_dense(from.span, extent)) {
        extent = (struct cudaExtent){volume(extent), 1, 1};
        if (to.span.address == from.span.address) return cudaSuccess;
        if (suits_engine(to, from, extent.width))
            return move_by_engine(stream, to, from, extent.width);
    }
    if (can_use(device, to) && can_use(device, from))
        return builtin_copy(stream, &(struct copy){to.span, from.span, extent, false},
                            to.block ? to.block : from.block);
    for (struct cudaPos at = {0}; at.z < extent.depth; at.z++)
        for (at.y = 0; at.y < extent.height; at.y++)
            TRY(move_by_engine(stream, side_at(to, at), side_at(from, at), extent.width));
    return cudaSuccess;
}

static cudaError_t take_block(struct stream *stream, struct cudaExtent extent, bool may_wait,
                              struct block **block) {
    while (may_wait && stream->staged_size >= STAGING_BUDGET) {
        struct operation *goal = stream->oldest;
        while (!goal->staged_size) goal = goal->next;
        TRY(operation_wait(goal));
    }
    if (volume(extent) <= SMALL_COPY)
        return block_take(&stream->queue->staging_blocks, volume(extent), block);
    return block_take(&stream->resource.context->staging_blocks, volume(extent), block);
}

static cudaError_t move_piece(struct stream *stream, struct side to, struct side from,
                              struct cudaExtent extent, bool is_deferred) {
    bool is_pageable = (!to.allocation && !to.block) || (!from.allocation && !from.block);
    return is_pageable ? move_on_host(stream, to, from, extent, is_deferred)
                       : move_on_device(stream, to, from, extent);
}

static cudaError_t copy_through_blocks(struct stream *stream, struct side to, struct side from,
                                       const struct copy *copy) {
    for (struct piece piece = {0}; next_piece(copy->extent, &piece);) {
        struct block *block;
        TRY(take_block(stream, piece.extent, !copy->is_deferred, &block));
        struct side middle = dense_side(block, piece.extent);
        cudaError_t error =
            move_piece(stream, middle, side_at(from, piece.at), piece.extent, copy->is_deferred);
        if (!error)
            error =
                move_piece(stream, side_at(to, piece.at), middle, piece.extent, copy->is_deferred);
        block_release(block);
        TRY(error);
    }
    return cudaSuccess;
}

struct arrival {
    struct piece piece;
    struct block *block;
    struct operation *operation;
};

static cudaError_t deliver(struct stream *stream, struct side to, struct arrival arrival) {
    if (!arrival.block) return cudaSuccess;
    cudaError_t error = operation_wait(arrival.operation);
    if (!error)
        error = move_on_host(stream, side_at(to, arrival.piece.at),
                             dense_side(arrival.block, arrival.piece.extent), arrival.piece.extent,
                             false);
    operation_release(arrival.operation);
    block_release(arrival.block);
    return error;
}

/* The host unpacks one piece while the next is on its way. */
static cudaError_t copy_to_pageable(struct stream *stream, struct side to, struct side from,
                                    struct cudaExtent extent) {
    struct arrival earlier = {0};
    cudaError_t error = cudaSuccess;
    for (struct piece piece = {0}; !error && next_piece(extent, &piece);) {
        struct arrival next = {.piece = piece};
        error = take_block(stream, piece.extent, true, &next.block);
        if (!error)
            error = move_on_device(stream, dense_side(next.block, piece.extent),
                                   side_at(from, piece.at), piece.extent);
        if (error) {
            block_release(next.block);
            break;
        }
        next.operation = operation_retain(stream->newest);
        error = deliver(stream, to, earlier);
        earlier = next;
    }
    cudaError_t last = deliver(stream, to, earlier);
    return error ? error : last;
}

static bool is_host_memory(struct side side) {
    return !side.allocation || side.allocation->kind == MEMORY_PINNED ||
           side.allocation->kind == MEMORY_REGISTERED;
}

static cudaError_t copy_within_host(struct stream *stream, struct side to, struct side from,
                                    const struct copy *copy) {
    struct side *sides[] = {&to, &from};
    for (int i = 0; i < 2; i++)
        if (sides[i]->allocation)
            sides[i]->span.address = sides[i]->allocation->address +
                                     memory_offset(sides[i]->allocation, sides[i]->span.address);
    if (!copy->is_deferred) TRY(stream_synchronize(stream));
    return move_on_host(stream, to, from, copy->extent, copy->is_deferred);
}

static cudaError_t locate(struct stream *stream, struct span span, struct cudaExtent extent,
                          struct side *side) {
    *side = (struct side){.span = span};
    TRY(span_locate(span, extent, &side->allocation));
    if (!side->allocation) return cudaSuccess;
    REQUIRE(side->allocation->reach, cudaErrorInvalidValue, "no device has access to %p",
            (void *)span.address);
    side->span = span_on_device(span, side->allocation);
    device_set copier = device_bit(stream->resource.context->device);
    if (side->allocation->copiers & copier) return cudaSuccess;
    ALONE();
    side->allocation->copiers |= copier;
    return cudaSuccess;
}

cudaError_t copy_run(struct stream *stream, const struct copy *copy) {
    if (extent_is_empty(copy->extent)) return cudaSuccess;
    struct side to, from;
    TRY(locate(stream, copy->to, copy->extent, &to));
    TRY(locate(stream, copy->from, copy->extent, &from));
    bool is_small_upload =
        !is_host_memory(to) && !from.allocation && volume(copy->extent) <= SMALL_COPY;
    if (!is_small_upload && (!to.allocation || !from.allocation)) ALONE();
    if (is_host_memory(to) && is_host_memory(from) && (!to.allocation || !from.allocation))
        return copy_within_host(stream, to, from, copy);
    if (!to.allocation && !copy->is_deferred)
        return copy_to_pageable(stream, to, from, copy->extent);
    if (to.allocation && from.allocation && can_use(holder(to), from) && can_use(holder(from), to))
        return move_on_device(stream, to, from, copy->extent);
    if (!is_small_upload) ALONE();
    return copy_through_blocks(stream, to, from, copy);
}
