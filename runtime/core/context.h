/* A context owns queues, streams, memory and modules on one device. Its structure outlives its
 * destruction, since any thread may still have it as its current one. */
#pragma once

#include "runtime/core/block.h"
#include "runtime/core/device.h"
#include "runtime/core/handle.h"
#include "runtime/core/print.h"
#include "runtime/core/queue.h"

#include <sys/queue.h>

/* The first member of whatever goes when its context does. */
struct resource {
    struct context *context;
    /* Must take the resource off the list. No work is in flight by then. */
    void (*destroy)(struct resource *resource);
    TAILQ_ENTRY(resource) link;
};

enum { LIMIT_COUNT = cudaLimitPersistingL2CacheSize + 1 };

struct context {
    struct device *device;
    bool is_active, is_held_by_runtime;
    unsigned references; /* from the driver API */
    unsigned long long id;
    unsigned flags;
    size_t limits[LIMIT_COUNT];
    int cache_preference;
    device_set peers;            /* whose memory its kernels may use */
    _Atomic cudaError_t failure; /* sticks until the context is reset */
    TAILQ_HEAD(resource_list, resource) resources;
    /* Calls that share the lock only add to these three, under `waking`. */
    TAILQ_HEAD(, stream) busy_streams;
    atomic_uint busy_blocking_count; /* the legacy stream is one */
    atomic_bool is_legacy_busy;
    pthread_mutex_t waking;
    struct stream *legacy_stream;
    struct operation *gate; /* what all new work waits for, since cuCtxWaitEvent */
    struct queue queues[PRIORITY_COUNT][QUEUES_PER_PRIORITY];
    struct block_cache staging_blocks; /* those too large for a queue to keep */
    struct printer printer;
    void *heap, *grid_barrier; /* made when a kernel first needs them */
    struct overflow_store *overflow_stores;
    struct context *next; /* in active_contexts */
};

extern struct context *active_contexts;

/* A context that is not active yet. */
cudaError_t context_create(struct device *device, struct context **context);
cudaError_t context_primary(struct device *device, struct context **context);
/* Does nothing to one that is active. */
cudaError_t context_activate(struct context *context);
cudaError_t context_set_flags(struct context *context, unsigned flags);
/* Waits for its work, and destroys all that it owns. */
void context_deactivate(struct context *context);
/* Activates the primary context, and keeps it so for the runtime API. */
cudaError_t context_for_runtime(struct device *device, struct context **context);

/* The calling thread's context, active and sound. The runtime API starts a primary context when
 * there is none. */
cudaError_t context_current(struct context **context);
/* The same, for a call that does nothing else with it. */
static inline cudaError_t context_require(void) {
    return context_current(&(struct context *){NULL});
}
/* The same for a handle, of which NULL means the current one. */
cudaError_t context_find(const void *handle, struct context **context);
/* Starts none, and takes one that has failed, so that a program can still take it down. */
cudaError_t context_find_active(const void *handle, struct context **context);
/* The device that context_current would use, without starting anything on it. */
cudaError_t context_current_device(struct device **device);
void context_set_default_device(int ordinal);

/* The calling thread's stack of contexts. The top of an empty one is NULL. */
struct context *context_top(void);
cudaError_t context_push(struct context *context);
void context_pop(void);
void context_replace_top(struct context *context);

/* The sticky error, or success. */
cudaError_t context_check(struct context *context);
/* Needs no lock. */
static inline bool context_has_failed(const struct context *context) {
    return context->failure || context->device->fault;
}
/* Makes `error` stick, unless one does already. Needs no lock. */
void context_fail(struct context *context, cudaError_t error);

/* Waits for all work that is enqueued now. */
cudaError_t context_synchronize(struct context *context);
/* The same in every context of these devices. One that has failed runs nothing any more. */
void context_synchronize_devices(device_set devices);
/* At exit: gives work a moment to end, and prints what kernels have printed. */
void context_drain_all(void);

void context_own(struct context *context, struct resource *resource,
                 void (*destroy)(struct resource *));
void context_disown(struct resource *resource);

/* Declares `name`, or returns. */
#define CURRENT_CONTEXT(name)                                                                      \
    struct context *name;                                                                          \
    TRY(context_current(&name))
