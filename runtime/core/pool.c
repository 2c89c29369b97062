#include "runtime/core/pool.h"

#include <stdlib.h>
#include <sys/param.h>

struct pool_block {
    struct pool *pool;
    struct allocation *allocation;
    size_t used_size;             /* 0 while it is spare */
    struct operation *fence;      /* of a spare block: its free */
    unsigned long long stream_id; /* where that was */
    TAILQ_ENTRY(pool_block) link;
};

static TAILQ_HEAD(, pool) pools = TAILQ_HEAD_INITIALIZER(pools);
static struct pool_choice choices[MAX_DEVICES][MEMORY_REGISTERED];

/* The high-water mark of each figure is the attribute after it. */
static void count(struct pool *pool, enum cudaMemPoolAttr figure, int64_t change) {
    pool->attributes[figure] += change;
    pool->attributes[figure + 1] = MAX(pool->attributes[figure + 1], pool->attributes[figure]);
}

cudaError_t pool_create(struct device *device, enum memory_kind kind, size_t max_size,
                        struct pool **pool) {
    struct pool *made = handle_new(HANDLE_POOL, sizeof *made);
    ALLOCATED(made);
    *made = (struct pool){.device = device,
                          .kind = kind,
                          .max_size = max_size,
                          .attributes = {[cudaMemPoolReuseFollowEventDependencies] = 1,
                                         [cudaMemPoolReuseAllowOpportunistic] = 1,
                                         [cudaMemPoolReuseAllowInternalDependencies] = 1}};
    TAILQ_INIT(&made->used);
    TAILQ_INIT(&made->spare);
    TAILQ_INSERT_TAIL(&pools, made, link);
    *pool = made;
    return cudaSuccess;
}

cudaError_t pool_choice_find(struct device *device, enum memory_kind kind,
                             struct pool_choice **choice) {
    *choice = &choices[device->ordinal][kind];
    if ((*choice)->standard) return cudaSuccess;
    TRY(pool_create(device, kind, 0, &(*choice)->standard));
    (*choice)->standard->is_default = true;
    (*choice)->current = (*choice)->standard;
    return cudaSuccess;
}

void pool_trim(struct pool *pool, size_t keep) {
    for (struct pool_block *block = TAILQ_FIRST(&pool->spare), *next;
         block && pool->attributes[cudaMemPoolAttrReservedMemCurrent] > keep; block = next) {
        next = TAILQ_NEXT(block, link);
        if (!operation_is_done(block->fence)) continue;
        count(pool, cudaMemPoolAttrReservedMemCurrent, -block->allocation->size);
        TAILQ_REMOVE(&pool->spare, block, link);
        operation_release(block->fence);
        memory_free(block->allocation);
        free(block);
    }
}

void pool_trim_to_thresholds(void) {
    for (struct pool *pool = TAILQ_FIRST(&pools), *next; pool; pool = next) {
        next = TAILQ_NEXT(pool, link);
        pool_trim(pool, pool->is_destroyed ? 0 : pool->attributes[cudaMemPoolAttrReleaseThreshold]);
        if (!pool->is_destroyed || pool->attributes[cudaMemPoolAttrReservedMemCurrent]) continue;
        TAILQ_REMOVE(&pools, pool, link);
        free(pool);
    }
}

void pool_trim_all(struct device *device) {
    struct pool *pool;
    TAILQ_FOREACH (pool, &pools, link)
        if (pool->device == device) pool_trim(pool, 0);
}

void pool_destroy(struct pool *pool) {
    struct pool_choice *choice = &choices[pool->device->ordinal][pool->kind];
    if (choice->current == pool) choice->current = choice->standard;
    handle_remove(HANDLE_POOL, pool, pool);
    pool->is_destroyed = true;
    pool_trim_to_thresholds();
}

/* The smallest block that wastes at most its half. Borrowing one that another stream still uses
 * makes this stream wait for that one, so it is the last resort. */
static struct pool_block *find_spare(struct pool *pool, const struct stream *stream, size_t size,
                                     bool may_borrow) {
    struct pool_block *block, *best = NULL;
    TAILQ_FOREACH (block, &pool->spare, link) {
        size_t room = block->allocation->size;
        if (room < size || (room / 2 > size && !may_borrow) ||
            (best && best->allocation->size <= room))
            continue;
        if (may_borrow || block->stream_id == stream->id ||
            (pool->attributes[cudaMemPoolReuseAllowOpportunistic] &&
             operation_is_done(block->fence)))
            best = block;
    }
    return best;
}

static cudaError_t share(struct pool *pool, struct allocation *allocation) {
    for (int i = 0; i < platform.device_count; i++)
        if (pool->peers >> i & 1) TRY(memory_share(allocation, &platform.devices[i]));
    return cudaSuccess;
}

static cudaError_t add_spare(struct pool *pool, size_t size, struct pool_block **block) {
    uint64_t *reserved = &pool->attributes[cudaMemPoolAttrReservedMemCurrent];
    if (pool->max_size && size <= pool->max_size) pool_trim(pool, pool->max_size - size);
    REQUIRE(!pool->max_size || (size <= pool->max_size && *reserved <= pool->max_size - size),
            cudaErrorMemoryAllocation, "the pool is at its maximum size");
    struct pool_block *made = calloc(1, sizeof *made);
    ALLOCATED(made);
    cudaError_t error =
        memory_allocate(NULL, pool->device, pool->kind, ORIGIN_POOL, size, &made->allocation);
    if (!error && (error = share(pool, made->allocation))) memory_free(made->allocation);
    if (error) {
        free(made);
        return error;
    }
    made->pool = pool;
    made->allocation->owner = made;
    count(pool, cudaMemPoolAttrReservedMemCurrent, size);
    TAILQ_INSERT_TAIL(&pool->spare, made, link);
    *block = made;
    return cudaSuccess;
}

cudaError_t pool_allocate(struct pool *pool, struct stream *stream, size_t size, void **address) {
    TRY(stream_catch_up(stream));
    struct pool_block *block = find_spare(pool, stream, size, false);
    cudaError_t error = block ? cudaSuccess : add_spare(pool, size, &block);
    if (error && pool->attributes[cudaMemPoolReuseAllowInternalDependencies])
        block = find_spare(pool, stream, size, true);
    if (!block) return error;
    TAILQ_REMOVE(&pool->spare, block, link);
    TAILQ_INSERT_TAIL(&pool->used, block, link);
    block->used_size = size;
    count(pool, cudaMemPoolAttrUsedMemCurrent, size);
    error = block->stream_id == stream->id || operation_is_done(block->fence)
                ? cudaSuccess
                : stream_mark(stream, block->fence, false, NULL);
    if (error)
        pool_free(block->allocation, NULL);
    else
        *address = block->allocation->address;
    return error;
}

struct pool *pool_of(const struct allocation *allocation) {
    const struct pool_block *block = allocation->owner;
    return block->used_size ? block->pool : NULL;
}

cudaError_t pool_free(struct allocation *allocation, struct stream *stream) {
    struct pool_block *block = allocation->owner;
    struct pool *pool = block->pool;
    if (stream) {
        struct operation *fence;
        TRY(stream_mark(stream, NULL, false, &fence));
        operation_release(block->fence);
        block->fence = fence;
        block->stream_id = stream->id;
    }
    count(pool, cudaMemPoolAttrUsedMemCurrent, -block->used_size);
    block->used_size = 0;
    TAILQ_REMOVE(&pool->used, block, link);
    TAILQ_INSERT_TAIL(&pool->spare, block, link);
    return cudaSuccess;
}

cudaError_t pool_share(struct pool *pool, struct device *device) {
    REQUIRE(pool->kind != MEMORY_DEVICE || device_can_reach(device, pool->device),
            cudaErrorInvalidDevice, "device %d cannot reach the pool's", device->ordinal);
    pool->peers |= device_bit(device);
    struct pool_block *block;
    TAILQ_FOREACH (block, &pool->used, link) TRY(share(pool, block->allocation));
    TAILQ_FOREACH (block, &pool->spare, link) TRY(share(pool, block->allocation));
    return cudaSuccess;
}
