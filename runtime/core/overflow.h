/* Launches whose shared memory does not fit in LDS. They run a variant of their kernel, which keeps
 * it in global memory: each block of a packet has a slot in a store. docs/shared-memory.md has the
 * design. */
#pragma once

#include "runtime/core/function.h"
#include "runtime/core/stream.h"

struct overflow_store {
    struct overflow_store *next;
    void *memory;
    uint64_t slots;         /* the address of the first */
    struct operation *user; /* the newest; retained */
};

static inline bool overflow_is_needed(const struct function *function, size_t dynamic_size) {
    return function->code->group_size + dynamic_size >
           function_device(function)->properties.sharedMemPerBlockOptin;
}

/* Whether a function may ask for that much, which does not fit. */
cudaError_t overflow_check(const struct function *function, size_t dynamic_size);
/* Compiles and loads function->variant, unless that is done. */
cudaError_t overflow_prepare(struct function *function);
/* The slots of a store, and so the blocks of a packet. */
uint32_t overflow_slot_count(const struct device *device);
/* The stream's next packet must wait for the store's user, and take its place. The lock is held
 * alone until then. */
cudaError_t overflow_find_store(struct stream *stream, struct overflow_store **store);
/* No work may still use them. */
void overflow_release_stores(struct context *context);
