#include "runtime/core/event.h"

#include "runtime/core/pool.h"
#include "runtime/graph/capture.h"

#include <stdlib.h>

/* Host work holds references too, and drops them without the lock. */
struct shared_signal {
    hsa_signal_t signal;
    atomic_uint references;
};

static void release_shared(struct shared_signal *shared) {
    if (!shared || --shared->references) return;
    if (shared->signal.handle) hsa.signal_destroy(shared->signal);
    free(shared);
}

static void destroy_resource(struct resource *resource) { event_destroy((struct event *)resource); }

static cudaError_t open_shared(struct event *event, const hsa_amd_ipc_signal_t *handle) {
    event->shared = calloc(1, sizeof *event->shared);
    ALLOCATED(event->shared);
    event->shared->references = 1;
    if (handle) return HSA(amd_ipc_signal_attach, handle, &event->shared->signal);
    return HSA(amd_signal_create, 0, 0, NULL, HSA_AMD_SIGNAL_IPC, &event->shared->signal);
}

static cudaError_t create(struct context *context, unsigned flags,
                          const hsa_amd_ipc_signal_t *handle, struct event **event) {
    struct event *made = handle_new(HANDLE_EVENT, sizeof *made);
    ALLOCATED(made);
    made->flags = flags;
    context_own(context, &made->resource, destroy_resource);
    cudaError_t error = flags & cudaEventInterprocess ? open_shared(made, handle) : cudaSuccess;
    if (error)
        event_destroy(made);
    else
        *event = made;
    return error;
}

cudaError_t event_create(struct context *context, unsigned flags, struct event **event) {
    return create(context, flags, NULL, event);
}

cudaError_t event_import(struct context *context, const hsa_amd_ipc_signal_t *handle,
                         struct event **event) {
    return create(context, cudaEventInterprocess | cudaEventDisableTiming, handle, event);
}

cudaError_t event_export(struct event *event, hsa_amd_ipc_signal_t *handle) {
    REQUIRE(event->shared, cudaErrorInvalidResourceHandle, "the event lacks the interprocess flag");
    return HSA(amd_ipc_signal_create, event->shared->signal, handle);
}

void event_destroy(struct event *event) {
    capture_forget_event(event);
    operation_release(event->marker);
    release_shared(event->shared);
    context_disown(&event->resource);
    handle_delete(HANDLE_EVENT, event);
}

cudaError_t event_find(cudaEvent_t handle, struct event **event) {
    TRY(platform_require());
    *event = handle_find(HANDLE_EVENT, handle);
    REQUIRE(*event, cudaErrorInvalidResourceHandle, "%p is no live event", (void *)handle);
    return context_check((*event)->resource.context);
}

/* Holds a reference to the signal. */
struct shared_work {
    struct shared_signal *shared;
    const struct context *context;
};

static void reach_record(void *data, cudaError_t status) {
    (void)status;
    const struct shared_work *work = data;
    hsa.signal_add_screlease(work->shared->signal, -1);
    release_shared(work->shared);
}

static void await_records(void *data, cudaError_t status) {
    const struct shared_work *work = data;
    while (!status && !context_has_failed(work->context) &&
           hsa.signal_wait_scacquire(work->shared->signal, HSA_SIGNAL_CONDITION_LT, 1,
                                     hsa.ticks_per_second, HSA_WAIT_STATE_BLOCKED) > 0)
        continue;
    release_shared(work->shared);
}

static cudaError_t enqueue_shared(struct stream *stream, host_work *run,
                                  struct shared_signal *shared) {
    struct shared_work work = {shared, stream->resource.context};
    shared->references++;
    cudaError_t error = stream_run_on_host(stream, run, &work, sizeof work, NULL);
    if (error) run(&work, error);
    return error;
}

cudaError_t event_record(struct event *event, struct stream *stream) {
    REQUIRE(event->resource.context == stream->resource.context, cudaErrorInvalidResourceHandle,
            "the event and the stream belong to different contexts");
    if (event->shared) {
        ALONE();
        hsa.signal_add_screlease(event->shared->signal, 1);
        TRY(enqueue_shared(stream, reach_record, event->shared));
    }
    struct operation *marker;
    TRY(stream_mark(stream, NULL, !(event->flags & cudaEventDisableTiming), &marker));
    /* Another thread may be recording it in another stream. */
    operation_release(__atomic_exchange_n(&event->marker, marker, __ATOMIC_ACQ_REL));
    return cudaSuccess;
}

/* A record of this process is waited for by its marker: the count may include later records. */
static bool awaits_other_process(struct event *event) {
    return event->shared && operation_is_done(event->marker) &&
           hsa.signal_load_scacquire(event->shared->signal) > 0;
}

cudaError_t event_hold_stream(struct event *event, struct stream *stream) {
    if (awaits_other_process(event)) return enqueue_shared(stream, await_records, event->shared);
    return operation_is_done(event->marker) ? cudaSuccess
                                            : stream_mark(stream, event->marker, false, NULL);
}

cudaError_t event_query(struct event *event) {
    TRY(capture_check_event(event));
    bool is_reached = operation_is_done(event->marker) && !awaits_other_process(event);
    printer_drain(event->resource.context);
    return is_reached ? cudaSuccess : cudaErrorNotReady;
}

cudaError_t event_synchronize(struct event *event) {
    TRY(capture_check_event(event));
    if (awaits_other_process(event)) {
        struct context *context = event->resource.context;
        struct shared_work work = {event->shared, context};
        work.shared->references++;
        api_unlock();
        await_records(&work, cudaSuccess);
        api_lock();
        return context_check(context);
    }
    TRY(operation_wait(event->marker));
    pool_trim_to_thresholds();
    return cudaSuccess;
}
