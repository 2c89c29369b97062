#include "runtime/core/context.h"

#include "runtime/core/heap.h"
#include "runtime/core/overflow.h"
#include "runtime/core/pool.h"
#include "runtime/core/stream.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>

enum { MIB = 1 << 20 };
#define EXIT_PATIENCE (2 * SECOND)

struct context *active_contexts;

static const size_t default_limits[LIMIT_COUNT] = {
    [cudaLimitStackSize] = 1024,
    [cudaLimitPrintfFifoSize] = 4 * MIB,
    [cudaLimitMallocHeapSize] = 8 * MIB,
    [cudaLimitDevRuntimeSyncDepth] = 2,
    [cudaLimitDevRuntimePendingLaunchCount] = 2048,
    [cudaLimitMaxL2FetchGranularity] = 64,
};

/* The top is kept apart, so that a thread that never pushes allocates nothing. */
struct covered_context {
    struct context *context;
    struct covered_context *below;
};
static _Thread_local struct context *top;
static _Thread_local struct covered_context *covered;
static _Thread_local int default_device;

cudaError_t context_create(struct device *device, struct context **context) {
    *context = handle_new(HANDLE_CONTEXT, sizeof **context);
    ALLOCATED(*context);
    (*context)->device = device;
    TAILQ_INIT(&(*context)->resources);
    TAILQ_INIT(&(*context)->busy_streams);
    pthread_mutex_init(&(*context)->waking, NULL);
    queue_init_all(*context);
    return cudaSuccess;
}

cudaError_t context_primary(struct device *device, struct context **context) {
    if (!device->primary) TRY(context_create(device, &device->primary));
    *context = device->primary;
    return cudaSuccess;
}

cudaError_t context_activate(struct context *context) {
    static unsigned long long last_id;
    if (context->is_active) return cudaSuccess;
    TRY(queue_open(context, &context->queues[0][0], 0));
    cudaError_t error = stream_create(context, cudaStreamDefault, 0, &context->legacy_stream);
    if (error) {
        queue_close_all(context);
        return error;
    }
    memcpy(context->limits, default_limits, sizeof default_limits);
    context->staging_blocks.pool = platform.host_memory;
    context->id = ++last_id;
    context->is_active = true;
    context->next = active_contexts;
    active_contexts = context;
    return cudaSuccess;
}

void context_deactivate(struct context *context) {
    if (!context->is_active) return;
    while (!TAILQ_EMPTY(&context->busy_streams) && context_synchronize(context) == cudaSuccess)
        continue;
    operation_abandon_all(context);
    if (!context->is_active) return;
    context->is_active = context->is_held_by_runtime = false;
    struct context **link = &active_contexts;
    while (*link != context) link = &(*link)->next;
    *link = context->next;

    /* Newest first, since a resource may use older ones. */
    for (struct resource *last; (last = TAILQ_LAST(&context->resources, resource_list));)
        last->destroy(last);
    operation_release(context->gate);
    context->gate = NULL;
    pool_trim_to_thresholds();
    printer_release(context);
    heap_release(context);
    overflow_release_stores(context);
    block_cache_release(&context->staging_blocks);
    queue_release_stores(context);
    context->peers = context->cache_preference = 0;
    context->failure = cudaSuccess;
}

cudaError_t context_for_runtime(struct device *device, struct context **context) {
    if ((*context = device->primary) && (*context)->is_held_by_runtime && (*context)->is_active)
        return cudaSuccess;
    ALONE();
    TRY(context_primary(device, context));
    TRY(context_activate(*context));
    (*context)->is_held_by_runtime = true;
    return cudaSuccess;
}

cudaError_t context_current_device(struct device **device) {
    TRY(platform_require());
    REQUIRE(top || api_face() == FACE_RUNTIME, cudaErrorDeviceUninitialized,
            "no context is current");
    *device = top ? top->device : &platform.devices[default_device];
    return cudaSuccess;
}

void context_set_default_device(int ordinal) { default_device = ordinal; }

cudaError_t context_current(struct context **context) {
    if (top && top->is_held_by_runtime && top->is_active && !api_is_in_stream_callback)
        return context_check(*context = top);
    struct device *device;
    TRY(context_current_device(&device));
    if (api_face() == FACE_RUNTIME && (!top || top == device->primary)) {
        TRY(context_for_runtime(device, context));
        top = *context;
    }
    return context_find(top, context);
}

cudaError_t context_find_active(const void *handle, struct context **context) {
    TRY(platform_require());
    *context = !handle || handle == top ? top : handle_find(HANDLE_CONTEXT, handle);
    REQUIRE(*context, cudaErrorDeviceUninitialized, "%p is no context", handle);
    REQUIRE((*context)->is_active, cudaErrorContextIsDestroyed, "the context was destroyed");
    return cudaSuccess;
}

cudaError_t context_find(const void *handle, struct context **context) {
    if (!handle) return context_current(context);
    TRY(context_find_active(handle, context));
    return context_check(*context);
}

struct context *context_top(void) { return top; }

cudaError_t context_push(struct context *context) {
    if (top) {
        struct covered_context *entry = malloc(sizeof *entry);
        ALLOCATED(entry);
        *entry = (struct covered_context){top, covered};
        covered = entry;
    }
    top = context;
    return cudaSuccess;
}

void context_pop(void) {
    struct covered_context *entry = covered;
    top = entry ? entry->context : NULL;
    covered = entry ? entry->below : NULL;
    free(entry);
}

void context_replace_top(struct context *context) {
    if (context)
        top = context;
    else
        context_pop();
}

cudaError_t context_check(struct context *context) {
    REQUIRE(!platform.is_forked, cudaErrorInitializationError, "this process has forked");
    if (context->device->fault) context_fail(context, context->device->fault);
    if (!context->failure) return cudaSuccess;
    ALONE();
    printer_drain(context);
    if (printer_saw_assert(context)) context->failure = cudaErrorAssert;
    return api_fail(context->failure, "earlier work failed on device %d", context->device->ordinal);
}

void context_fail(struct context *context, cudaError_t error) {
    cudaError_t sound = cudaSuccess;
    atomic_compare_exchange_strong(&context->failure, &sound, error);
}

cudaError_t context_synchronize(struct context *context) {
    uint64_t newest = operation_newest_serial();
    queue_end_all_runs(context);
    /* Streams come and go while this waits, so each step searches them again. */
    for (struct operation *last; (last = operation_unfinished(context, newest));)
        TRY(operation_wait(last));
    printer_drain(context);
    pool_trim_to_thresholds();
    return context_check(context);
}

void context_synchronize_devices(device_set devices) {
    for (unsigned long long below = ULLONG_MAX;;) {
        struct context *next = active_contexts;
        while (next && next->id >= below) next = next->next;
        if (!next) return;
        below = next->id;
        if (devices & device_bit(next->device)) context_synchronize(next);
    }
}

/* The wait has a limit because a kernel or a host function may never end. */
void context_drain_all(void) {
    for (struct context *context = active_contexts; context; context = context->next) {
        struct operation *last;
        const uint64_t deadline = clock_now() + EXIT_PATIENCE;
        while (clock_now() < deadline && !context_check(context) &&
               (last = operation_unfinished(context, UINT64_MAX)))
            operation_pause(last);
        printer_drain(context);
    }
}

void context_own(struct context *context, struct resource *resource,
                 void (*destroy)(struct resource *)) {
    resource->context = context;
    resource->destroy = destroy;
    TAILQ_INSERT_TAIL(&context->resources, resource, link);
}

void context_disown(struct resource *resource) {
    if (resource->destroy) TAILQ_REMOVE(&resource->context->resources, resource, link);
    resource->destroy = NULL;
}

cudaError_t context_set_flags(struct context *context, unsigned flags) {
    unsigned schedule = flags & cudaDeviceScheduleMask;
    VALID(flags <= cudaDeviceMask && !(schedule & (schedule - 1)));
    context->flags = flags;
    return cudaSuccess;
}
