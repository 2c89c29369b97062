#include "runtime/core/stream.h"

#include "runtime/core/pool.h"
#include "runtime/core/scheduler.h"
#include "runtime/graph/capture.h"

#include <stdlib.h>
#include <string.h>

/* How far a stream may run ahead of the GPU, which bounds the memory that it holds. */
enum { MAX_DEPTH = 1024 };

/* The value is a list of the thread's default streams, one for each context, each retained. */
static pthread_key_t thread_streams;

static void destroy_resource(struct resource *resource) {
    stream_destroy((struct stream *)resource);
}

int stream_clamp_priority(int priority) { return priority < 0 ? 1 - PRIORITY_COUNT : 0; }

cudaError_t stream_create(struct context *context, unsigned flags, int priority,
                          struct stream **stream) {
    static unsigned long long last_id;
    struct stream *made = handle_new(HANDLE_STREAM, sizeof *made);
    ALLOCATED(made);
    *made = (struct stream){.references = 1,
                            .id = ++last_id,
                            .flags = flags,
                            .priority = stream_clamp_priority(priority),
                            .policy = cudaSyncPolicyAuto};
    made->queue = context->queues[-made->priority];
    context_own(context, &made->resource, destroy_resource);
    *stream = made;
    return cudaSuccess;
}

void stream_release(struct stream *stream) {
    if (--stream->references == 0) free(stream);
}

static bool is_destroyed(const struct stream *stream) { return !stream->resource.destroy; }

void stream_destroy(struct stream *stream) {
    struct context *context = stream->resource.context;
    capture_forget_stream(stream);
    handle_remove(HANDLE_STREAM, stream, stream);
    context_disown(&stream->resource);
    stream_release(stream);
    /* Nobody else would come back to the streams that were destroyed while busy. */
    operation_reap_all(context);
}

static void end_thread(void *list) {
    api_lock();
    for (struct stream *stream = list, *next; stream && !platform.is_forked; stream = next) {
        next = stream->next_of_thread;
        if (!is_destroyed(stream)) stream_destroy(stream);
        stream_release(stream);
    }
    api_unlock();
}

__attribute__((constructor)) static void create_key(void) {
    pthread_key_create(&thread_streams, end_thread);
}

static cudaError_t find_per_thread(struct context *context, struct stream **stream) {
    struct stream *list = pthread_getspecific(thread_streams), **link = &list;
    for (*stream = list; *stream; *stream = (*stream)->next_of_thread)
        if (!is_destroyed(*stream) && (*stream)->resource.context == context) return cudaSuccess;
    ALONE();
    while (*link) {
        struct stream *other = *link;
        if (is_destroyed(other)) {
            *link = other->next_of_thread;
            stream_release(other);
        } else {
            link = &other->next_of_thread;
        }
    }
    cudaError_t error = stream_create(context, cudaStreamDefault, 0, link);
    if (!error) (*link)->references++;
    *stream = *link;
    pthread_setspecific(thread_streams, list);
    return error;
}

static cudaError_t resolve(cudaStream_t handle, struct stream **stream) {
    if (!handle) handle = api_uses_per_thread_stream() ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy || handle == cudaStreamPerThread) {
        CURRENT_CONTEXT(context);
        *stream = context->legacy_stream;
        return handle == cudaStreamLegacy ? cudaSuccess : find_per_thread(context, stream);
    }
    TRY(platform_require());
    *stream = handle_find(HANDLE_STREAM, handle);
    REQUIRE(*stream, cudaErrorInvalidResourceHandle, "%p is no live stream", (void *)handle);
    return context_check((*stream)->resource.context);
}

cudaError_t stream_find(cudaStream_t handle, struct stream **stream) {
    TRY(resolve(handle, stream));
    return lock_take_inner(&(*stream)->queue->lock) ? cudaSuccess : api_alone();
}

static bool is_legacy(const struct stream *stream) {
    return stream == stream->resource.context->legacy_stream;
}

static bool is_blocking(const struct stream *stream) {
    return !(stream->flags & cudaStreamNonBlocking);
}

void stream_wake(struct stream *stream) {
    struct context *context = stream->resource.context;
    stream->references++;
    TAILQ_INSERT_TAIL(&context->busy_streams, stream, busy_link);
    if (is_blocking(stream)) context->busy_blocking_count++;
    if (is_legacy(stream)) context->is_legacy_busy = true;
}

void stream_rest(struct stream *stream) {
    struct context *context = stream->resource.context;
    TAILQ_REMOVE(&context->busy_streams, stream, busy_link);
    if (is_blocking(stream)) context->busy_blocking_count--;
    if (is_legacy(stream)) context->is_legacy_busy = false;
    stream_release(stream);
}

/* The legacy stream and the blocking streams wait for each other. */
static cudaError_t add_order(struct stream *stream, struct operation *operation) {
    struct context *context = stream->resource.context;
    if (!stream->is_past_gate && !operation_is_done(context->gate))
        TRY(operation_add_wait(operation, context->gate));
    if (is_legacy(stream)) {
        operation_reap_all(context);
        struct stream *other;
        TAILQ_FOREACH (other, &context->busy_streams, busy_link)
            if (other != stream && is_blocking(other))
                TRY(operation_add_wait(operation, other->newest));
        return operation_follow(operation, stream->newest);
    }
    operation_reap(stream);
    TRY(operation_follow(operation, stream->newest));
    if (!is_blocking(stream)) return cudaSuccess;
    operation_reap(context->legacy_stream);
    return operation_add_wait(operation, context->legacy_stream->newest);
}

/* Work that is held back by the host does not count: this thread may be the one to release it. */
cudaError_t stream_catch_up(struct stream *stream) {
    if (stream->depth < MAX_DEPTH) return cudaSuccess;
    ALONE();
    struct operation *goal = NULL, *next = stream->oldest;
    for (int i = 0; i < MAX_DEPTH / 4 && next != stream->waiting; i++, next = next->next)
        goal = next;
    return operation_wait(goal);
}

/* Whether add_order would find nothing to wait for in other streams. */
static bool is_on_its_own(const struct stream *stream) {
    const struct context *context = stream->resource.context;
    if (context->gate && context->gate->state != OPERATION_DONE) return false;
    if (is_legacy(stream)) return context->busy_blocking_count == (stream->newest != NULL);
    return !is_blocking(stream) || !context->is_legacy_busy;
}

/* A call that shares the lock starts only what goes straight to the hardware, and touches no other
 * stream or queue. */
static cudaError_t order_for_sharer(struct stream *stream, struct operation *operation) {
    bool is_direct = operation->kind != OPERATION_HOST && !stream->waiting &&
                     is_on_its_own(stream) && operation_reap_older(stream) &&
                     (operation->kind == OPERATION_DMA || queue_is_ready_for(stream));
    if (!is_direct) return cudaErrorNotReady;
    TRY(operation_follow(operation, stream->newest));
    TRY(api_act());
    if (operation->kind != OPERATION_DMA) operation->queue = stream->queue;
    return cudaSuccess;
}

static bool start_as_sharer(struct stream *stream, struct operation *operation) {
    pthread_mutex_t *waking = stream->newest ? NULL : &stream->resource.context->waking;
    if (waking) pthread_mutex_lock(waking);
    bool is_ordered = order_for_sharer(stream, operation) == cudaSuccess;
    if (is_ordered) operation_append(operation);
    if (waking) pthread_mutex_unlock(waking);
    if (is_ordered) scheduler_advance(stream);
    return is_ordered;
}

cudaError_t stream_enqueue_now(struct stream *stream, struct operation *operation) {
    if (lock_is_shared() && start_as_sharer(stream, operation)) return cudaSuccess;
    cudaError_t error = api_alone();
    if (!error) error = add_order(stream, operation);
    if (error) {
        operation_release(operation);
        return error;
    }
    operation_append(operation);
    scheduler_advance(stream);
    return cudaSuccess;
}

cudaError_t stream_enqueue(struct stream *stream, struct operation *operation) {
    cudaError_t error = stream_catch_up(stream);
    if (error) operation_release(operation);
    return error ? error : stream_enqueue_now(stream, operation);
}

cudaError_t stream_mark(struct stream *stream, struct operation *earlier, bool is_timed,
                        struct operation **marker) {
    struct operation *operation;
    TRY(operation_create(stream, OPERATION_MARKER, &operation));
    operation->is_timed = is_timed;
    cudaError_t error = operation_add_wait(operation, earlier);
    if (!error) error = stream_enqueue(stream, operation_retain(operation));
    if (!error && marker)
        *marker = operation;
    else
        operation_release(operation);
    return error;
}

cudaError_t stream_run_on_host(struct stream *stream, host_work *run, const void *data, size_t size,
                               struct block *staging) {
    struct operation *operation;
    TRY(operation_create(stream, OPERATION_HOST, &operation));
    operation->staging = block_retain(staging);
    operation->host.run = run;
    void *copy = operation->host.data = malloc(size);
    if (!copy) operation_release(operation);
    ALLOCATED(copy);
    memcpy(copy, data, size);
    return stream_enqueue(stream, operation);
}

/* The legacy stream is idle only when the blocking streams are too. */
static struct operation *unfinished(struct stream *stream, uint64_t newest) {
    struct context *context = stream->resource.context;
    queue_end_all_runs(context);
    operation_reap_all(context);
    struct stream *other;
    TAILQ_FOREACH (other, &context->busy_streams, busy_link)
        if (is_blocking(other) && other->oldest->serial <= newest)
            return other->newest->serial <= newest ? other->newest : other->oldest;
    return NULL;
}

cudaError_t stream_synchronize(struct stream *stream) {
    ALONE();
    TRY(capture_check_stream(stream));
    struct context *context = stream->resource.context;
    uint64_t newest = operation_newest_serial();
    if (!is_legacy(stream))
        TRY(operation_wait(stream->newest));
    else
        for (struct operation *last; (last = unfinished(stream, newest));)
            TRY(operation_wait(last));
    printer_drain(context);
    pool_trim_to_thresholds();
    return context_check(context);
}

cudaError_t stream_query(struct stream *stream) {
    TRY(capture_check_stream(stream));
    bool is_idle =
        is_legacy(stream) ? !unfinished(stream, UINT64_MAX) : operation_is_done(stream->newest);
    printer_drain(stream->resource.context);
    return is_idle ? cudaSuccess : cudaErrorNotReady;
}
