#include "runtime/core/heap.h"

#include "runtime/core/memory.h"
#include "support/device_abi.h"

#include <sys/param.h>

enum { BYTES_PER_WORD = HEAP_GRANULE * HEAP_GRANULES_PER_WORD };

cudaError_t heap_prepare(struct context *context) {
    if (context->heap) return cudaSuccess;
    /* The spare part pays for block headers, so that a program can allocate what it asked for. */
    size_t limit = context->limits[cudaLimitMallocHeapSize];
    struct device_heap header = {.word_count = (limit + limit / 8) / BYTES_PER_WORD + 1};
    size_t start = roundup(sizeof header + header.word_count * sizeof *header.map, BYTES_PER_WORD);
    void *heap;
    TRY(HSA(amd_memory_pool_allocate, context->device->memory,
            start + header.word_count * BYTES_PER_WORD, 0, &heap));
    header.memory = (uintptr_t)heap + start;
    cudaError_t error = HSA(amd_memory_fill, heap, 0, start / sizeof(uint32_t));
    if (!error) error = HSA(memory_copy, heap, &header, sizeof header);
    if (error)
        hsa.amd_memory_pool_free(heap);
    else
        context->heap = heap;
    return error;
}

cudaError_t heap_prepare_grid_barrier(struct context *context) {
    static const struct grid_barrier zeros;
    if (context->grid_barrier) return cudaSuccess;
    return memory_take_initialised(context->device, &zeros, sizeof zeros, &context->grid_barrier);
}

cudaError_t heap_discard_unused(struct context *context) {
    if (!context->heap) return cudaSuccess;
    struct device_heap header;
    TRY(HSA(memory_copy, &header, context->heap, sizeof header));
    REQUIRE(!header.small_cursor && !header.large_cursor, cudaErrorInvalidValue,
            "a kernel has used the heap already");
    hsa.amd_memory_pool_free(context->heap);
    context->heap = NULL;
    return cudaSuccess;
}

void heap_release(struct context *context) {
    if (context->heap) hsa.amd_memory_pool_free(context->heap);
    if (context->grid_barrier) hsa.amd_memory_pool_free(context->grid_barrier);
    context->heap = context->grid_barrier = NULL;
}
