#include "runtime/core/block.h"

#include "runtime/core/memory.h"

#include <stdlib.h>

enum { SMALLEST_SLAB = 128 << 10 };

struct slab {
    struct slab *next;
    void *memory;
    struct block blocks[];
};

static cudaError_t add_slab(struct block_cache *cache, size_t block_size,
                            struct block **free_list) {
    size_t count = block_size < SMALLEST_SLAB ? SMALLEST_SLAB / block_size : 1;
    struct slab *slab = malloc(sizeof *slab + count * sizeof *slab->blocks);
    ALLOCATED(slab);
    cudaError_t error = memory_take_from_host(cache->pool, count * block_size, &slab->memory);
    if (error) {
        free(slab);
        return error;
    }
    for (size_t i = 0; i < count; i++) {
        slab->blocks[i] = (struct block){(char *)slab->memory + i * block_size, 0, *free_list,
                                         free_list, cache->guard};
        *free_list = &slab->blocks[i];
    }
    slab->next = cache->slabs;
    cache->slabs = slab;
    return cudaSuccess;
}

cudaError_t block_take(struct block_cache *cache, size_t size, struct block **block) {
    VALID(size <= LARGEST_BLOCK);
    unsigned rank = 0;
    while ((size_t)SMALLEST_BLOCK << rank < size) rank++;
    struct block **free_list = &cache->free_lists[rank];
    if (!*free_list) TRY(add_slab(cache, (size_t)SMALLEST_BLOCK << rank, free_list));
    *block = block_retain(*free_list);
    *free_list = (*block)->next;
    return cudaSuccess;
}

struct block *block_retain(struct block *block) {
    if (block) block->references++;
    return block;
}

void block_release(struct block *block) {
    if (!block || --block->references) return;
    block->next = *block->free_list;
    *block->free_list = block;
}

void block_cache_release(struct block_cache *cache) {
    for (struct slab *slab; (slab = cache->slabs);) {
        cache->slabs = slab->next;
        hsa.amd_memory_pool_free(slab->memory);
        free(slab);
    }
    *cache = (struct block_cache){.pool = cache->pool, .guard = cache->guard};
}
