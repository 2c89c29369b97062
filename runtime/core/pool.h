/* Stream-ordered allocation. A pool keeps the blocks that were freed, each with the work that must
 * be done before another stream may have it. Pools belong to devices, and outlive contexts. */
#pragma once

#include "runtime/core/memory.h"
#include "runtime/core/stream.h"

struct pool {
    struct device *device;
    enum memory_kind kind;
    size_t max_size; /* 0 for no limit */
    device_set peers;
    /* Indexed by enum cudaMemPoolAttr. */
    uint64_t attributes[cudaMemPoolAttrUsedMemHigh + 1];
    bool is_default, is_destroyed, is_exportable;
    bool is_imported;                     /* it only stands for the pool of another process */
    TAILQ_HEAD(, pool_block) used, spare; /* spare ones in the order of their freeing */
    TAILQ_ENTRY(pool) link;
};

/* The default pool of a place, and the one that allocations come from. */
struct pool_choice {
    struct pool *standard, *current;
};

/* Device, pinned and managed memory each have their own. Makes the default pool if need be. */
cudaError_t pool_choice_find(struct device *device, enum memory_kind kind,
                             struct pool_choice **choice);
cudaError_t pool_create(struct device *device, enum memory_kind kind, size_t max_size,
                        struct pool **pool);
/* Its memory goes as it is freed. */
void pool_destroy(struct pool *pool);
cudaError_t pool_allocate(struct pool *pool, struct stream *stream, size_t size, void **address);
/* The pool of an allocation of ORIGIN_POOL, or NULL when the program has freed it. */
struct pool *pool_of(const struct allocation *allocation);
/* With no stream, no work may still use it. */
cudaError_t pool_free(struct allocation *allocation, struct stream *stream);
cudaError_t pool_share(struct pool *pool, struct device *device);

/* Each gives back spare blocks that no work uses any more. */
void pool_trim(struct pool *pool, size_t keep);
void pool_trim_to_thresholds(void);
void pool_trim_all(struct device *device);

/* Declares `name`, or returns. */
#define FIND_POOL(name, handle)                                                                    \
    TRY(platform_require());                                                                       \
    struct pool *name = handle_find(HANDLE_POOL, handle);                                          \
    REQUIRE(name, cudaErrorInvalidValue, "%p is no live pool", (void *)(handle))
