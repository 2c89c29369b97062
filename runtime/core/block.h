/* Pieces of pinned host memory that are used for a moment: kernel arguments, and staging for
 * copies. A piece's size is a power of two, and it is aligned to that or to a page. */
#pragma once

#include "runtime/core/rocr.h"

enum {
    SMALLEST_BLOCK = 512,
    BLOCK_CLASSES = 14,
    LARGEST_BLOCK = SMALLEST_BLOCK << (BLOCK_CLASSES - 1)
};

struct block {
    char *memory;
    unsigned references;
    struct block *next, **free_list;
    const pthread_mutex_t *guard; /* its cache's */
};

struct block_cache {
    hsa_amd_memory_pool_t pool;
    const pthread_mutex_t *guard; /* the inner lock over it and its blocks, if any */
    struct block *free_lists[BLOCK_CLASSES];
    struct slab *slabs;
};

/* The block has one reference. */
cudaError_t block_take(struct block_cache *cache, size_t size, struct block **block);
/* Both pass over NULL. */
struct block *block_retain(struct block *block);
void block_release(struct block *block);
void block_cache_release(struct block_cache *cache);
