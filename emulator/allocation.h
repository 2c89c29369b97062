/* Every range of addresses that a GPU may be allowed to reach. Ranges never overlap. A range's
 * addresses are reserved in this process too, but only host memory is mapped there: the bytes of
 * VRAM lie elsewhere, so that the host faults when it touches them. */
#pragma once

#include "emulator/agent.h"
#include "emulator/tree.h"

enum allocation_kind {
    ALLOCATION_POOL,
    ALLOCATION_INTERNAL, /* the emulator's own signals and queues, in host memory */
    ALLOCATION_CODE,
    ALLOCATION_LOCKED,   /* another address for the program's own memory */
    ALLOCATION_IMPORTED, /* from another process */
    ALLOCATION_VIRTUAL,  /* a mapping inside a reservation */
};

struct allocation {
    uint64_t base, size;
    char *host; /* the bytes */
    enum allocation_kind kind;
    const struct pool *pool;
    agent_set readers, writers;
    unsigned users; /* packets and copies that have not finished */
    bool is_freed;  /* it is kept for a while, to explain faults */
    bool is_on_heap;
    int file; /* that backs it once it is shared, or -1 */
    void *user_data;
    struct program *program;   /* ALLOCATION_CODE */
    struct physical *physical; /* ALLOCATION_VIRTUAL */
    struct origin *origin;     /* under compute-sanitizer: who allocated it */
    unsigned char *written;    /* under initcheck: a flag for each byte */

    /* For coherence.c: the last writes that did not come from the host. */
    struct device_write {
        uint64_t begin, end, moment;
        const struct agent *gpu;
    } by_kernel, by_copy;
};

/* Memory of its own, visible to the pool's owner alone: zeros for ALLOCATION_CODE and
 * ALLOCATION_INTERNAL, else as the settings say. NULL when the pool or the host is exhausted. */
struct allocation *allocation_create(enum allocation_kind kind, const struct pool *pool,
                                     uint64_t size);
/* Host memory that every GPU can reach. */
struct allocation *allocation_create_internal(uint64_t size);
/* Fresh addresses for ALLOCATION_LOCKED bytes, or for ALLOCATION_IMPORTED pages, which it takes. */
struct allocation *allocation_alias(enum allocation_kind kind, const struct pool *pool, char *host,
                                    uint64_t size);
/* ALLOCATION_VIRTUAL: the caller keeps both the addresses and the pages. */
struct allocation *allocation_at(uint64_t base, const struct pool *pool, char *host, uint64_t size);
/* Gives VRAM bytes that other processes can map. No wave or copy may be running. */
bool allocation_move_into_file(struct allocation *allocation);
/* Refuses memory in use. After a GPU fault, when work never finishes, such memory is left as it
 * is and the result is false. */
bool allocation_destroy(struct allocation *allocation);
void allocations_destroy_all(void);
void allocations_forget_locks(void);
/* Also of the virtual memory API, whose mappings must be gone. */
void allocations_forget_reservations(void);

/* Counts memory against its agent's size. False when there is not enough. */
bool pool_take(const struct pool *pool, uint64_t size);
void pool_give_back(const struct pool *pool, uint64_t size);

/* The size that HSA gives for it: ROCr 5.2 keeps only that of a pool's whole pages. */
uint64_t allocation_reported_size(const struct allocation *allocation);

/* The live allocation that holds `address`, or that starts at it; else NULL. */
struct allocation *allocation_find(uint64_t address);
struct allocation *allocation_starting_at(const void *address, enum allocation_kind kind);
/* Any allocation that has a byte of the range, freed ones included. */
struct allocation *allocation_overlapping(uint64_t address, uint64_t size);
/* Visits each struct allocation in the order of addresses, freed ones included. */
void allocations_visit(tree_visitor *visit, void *data);

/* Says where `address` lies, in or near which allocation, as one line. */
void allocation_describe_address(FILE *stream, uint64_t address);
/* Such as "the 400-byte device allocation [0x..., 0x...)". */
void allocation_describe(FILE *stream, const struct allocation *allocation);
/* Explains the crash when the host touches VRAM. */
void allocations_catch_host_access(void);

static inline bool allocation_is_vram(const struct allocation *allocation) {
    return allocation->pool->owner->gpu;
}

static inline char *allocation_bytes(const struct allocation *allocation, uint64_t address) {
    return allocation->host + (address - allocation->base);
}
