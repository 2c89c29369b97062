/* Every range of memory that the GPUs can use, found by any address inside it. Each is one HSA
 * allocation of its exact size, so that the emulator sees an overrun. */
#pragma once

#include "runtime/core/context.h"

enum memory_kind { MEMORY_DEVICE, MEMORY_PINNED, MEMORY_MANAGED, MEMORY_REGISTERED };

/* Who gives it back. */
enum memory_origin {
    ORIGIN_USER,
    ORIGIN_VARIABLE, /* a module, or a library for a managed one */
    ORIGIN_ARRAY,    /* an array or a texture */
    ORIGIN_POOL,
    ORIGIN_GRAPH,
    ORIGIN_MAPPING, /* cuMemUnmap */
    ORIGIN_IMPORT,  /* cudaIpcCloseMemHandle */
};

struct range {
    char *start;
    size_t size;
    struct allocation *allocation;
};

struct allocation {
    struct resource resource; /* with no context when it outlives them */
    enum memory_kind kind;
    enum memory_origin origin;
    char *address;
    char *device_address; /* differs only for registered memory */
    size_t size;
    struct device *device;
    device_set reach;   /* the devices that HSA lets use it */
    device_set readers; /* those of them that a mapping lets only read */
    device_set copiers; /* in whose streams it has been copied */
    unsigned flags;
    bool synchronizes_copies;
    unsigned long long id;
    void *owner;           /* its pool, or its physical memory */
    struct advice *advice; /* about managed memory; from malloc */
    struct range ranges[2];
};

#define ALL_DEVICES (~(device_set)0)

/* With no context it lasts until it is freed. */
cudaError_t memory_allocate(struct context *context, struct device *device, enum memory_kind kind,
                            enum memory_origin origin, size_t size, struct allocation **allocation);
cudaError_t memory_register(struct context *context, void *address, size_t size, unsigned flags);
/* Lists memory that something else has allocated, as `model` describes it. */
cudaError_t memory_adopt(struct context *context, struct allocation model,
                         struct allocation **allocation);
/* No work may still use it. */
void memory_free(struct allocation *allocation);
/* Waits for the work that could. */
void memory_await_users(const struct allocation *allocation);

/* NULL for memory that only the host can use. */
struct allocation *memory_find(const void *address);
/* An allocation that shares a byte with the range, or NULL. */
struct allocation *memory_find_overlap(const void *address, size_t size);
/* The offset in the allocation of its host or device address. */
size_t memory_offset(const struct allocation *allocation, const void *address);
/* Whether the range ends inside the allocation, or in mappings that follow it without a gap. */
bool memory_holds(const struct allocation *allocation, const void *address, size_t size);

/* Lets a device use memory of another. */
cudaError_t memory_share(struct allocation *allocation, struct device *device);
/* The same for all that cudaMalloc gave, and will give, on `owner`. */
cudaError_t memory_share_all(struct device *owner, struct device *device);

/* For the runtime's own buffers, which are not listed. hsa.amd_memory_pool_free returns them. */
cudaError_t memory_take_from_host(hsa_amd_memory_pool_t pool, size_t size, void **address);
cudaError_t memory_take_initialised(struct device *device, const void *contents, size_t size,
                                    void **address);
