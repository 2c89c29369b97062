#include "runtime/core/operation.h"

#include "runtime/core/scheduler.h"
#include "runtime/core/stream.h"

#include <stdlib.h>

enum { MOST_SPARES = 4096, MILLISECONDS_PER_SECOND = 1000 };

static _Atomic uint64_t last_serial;
_Atomic uint64_t copies_started, copies_retired;

static void destroy(struct operation *operation) {
    if (operation->signal.handle) hsa.signal_destroy(operation->signal);
    free(operation->waits);
    free(operation);
}

void operation_release_spares(struct queue *home) {
    for (struct operation *spare; (spare = home->spares); destroy(spare))
        home->spares = spare->next;
    home->spare_count = 0;
}

static cudaError_t take_spare(struct queue *home, struct operation **operation) {
    struct operation *spare = home->spares;
    if (spare) {
        home->spares = spare->next;
        home->spare_count--;
        /* A quiet one has left its signal as it was. */
        if (spare->state != OPERATION_DONE || !spare->is_quiet)
            hsa.signal_silent_store_relaxed(spare->signal, 1);
    } else {
        ALLOCATED(spare = calloc(1, sizeof *spare));
        cudaError_t error = HSA(signal_create, 1, 0, NULL, &spare->signal);
        if (error) free(spare);
        TRY(error);
    }
    *operation = spare;
    return cudaSuccess;
}

cudaError_t operation_create(struct stream *stream, enum operation_kind kind,
                             struct operation **operation) {
    struct operation *made = NULL;
    if (kind == OPERATION_HOST)
        ALLOCATED(made = calloc(1, sizeof *made));
    else
        TRY(take_spare(stream->queue, &made));
    *made = (struct operation){.kind = kind,
                               .references = 1,
                               .home = stream->queue,
                               .context = stream->resource.context,
                               .stream = stream,
                               .waits = made->waits,
                               .wait_capacity = made->wait_capacity,
                               .signal = made->signal};
    *operation = made;
    return cudaSuccess;
}

/* The operation that ends its run, which is still quiet if the run is open. */
static struct operation *end_of_run(struct operation *operation) {
    while (operation->is_followed && operation->state == OPERATION_SUBMITTED)
        operation = operation->next;
    return operation;
}

struct operation *operation_retain(struct operation *operation) {
    if (!operation) return NULL;
    struct operation *end = end_of_run(operation);
    if (end->is_quiet && end->state == OPERATION_SUBMITTED) queue_end_run(end->queue);
    operation->references++;
    return operation;
}

static void drop_holdings(struct operation *operation) {
    while (operation->wait_count) operation_release(operation->waits[--operation->wait_count]);
    block_release(operation->kernarg);
    block_release(operation->staging);
    operation->kernarg = operation->staging = NULL;
}

void operation_release(struct operation *operation) {
    if (!operation || --operation->references) return;
    drop_holdings(operation);
    struct queue *home = operation->home;
    if (operation->kind == OPERATION_HOST) free(operation->host.data);
    if (operation->kind == OPERATION_HOST || !lock_covers(&home->lock) ||
        home->spare_count == MOST_SPARES) {
        destroy(operation);
        return;
    }
    operation->next = home->spares;
    home->spares = operation;
    home->spare_count++;
}

static cudaError_t make_room_for_wait(struct operation *operation) {
    if (operation->wait_count < operation->wait_capacity) return cudaSuccess;
    size_t capacity = 2 * operation->wait_capacity + 2;
    struct operation **waits = reallocarray(operation->waits, capacity, sizeof(struct operation *));
    ALLOCATED(waits);
    operation->waits = waits;
    operation->wait_capacity = capacity;
    return cudaSuccess;
}

cudaError_t operation_add_wait(struct operation *operation, struct operation *earlier) {
    if (!earlier || earlier->state == OPERATION_DONE) return cudaSuccess;
    TRY(make_room_for_wait(operation));
    operation->waits[operation->wait_count++] = operation_retain(end_of_run(earlier));
    return cudaSuccess;
}

cudaError_t operation_follow(struct operation *operation, struct operation *previous) {
    if (!previous || operation->kind == OPERATION_DMA || operation->kind == OPERATION_HOST)
        return operation_add_wait(operation, previous);
    TRY(make_room_for_wait(operation));
    previous->references++;
    operation->waits[operation->wait_count++] = previous;
    return cudaSuccess;
}

void operation_append(struct operation *operation) {
    struct stream *stream = operation->stream;
    operation->serial = ++last_serial;
    if (operation->kind == OPERATION_DMA) copies_started++;
    if (stream->newest) {
        stream->newest->next = operation;
    } else {
        stream->oldest = operation;
        stream_wake(stream);
    }
    stream->newest = operation;
    stream->depth++;
    stream->staged_size += operation->staged_size;
    if (!stream->waiting) stream->waiting = operation;
}

static bool has_ended(struct operation *operation) {
    if (operation->state != OPERATION_SUBMITTED) return operation->state == OPERATION_RAN;
    if (operation->is_quiet) return false;
    hsa_signal_value_t value = hsa.signal_load_scacquire(operation->signal);
    if (value < 0) context_fail(operation->context, cudaErrorLaunchFailure);
    if (value == 0 && operation->is_timed) {
        hsa_amd_profiling_dispatch_time_t time = {0};
        hsa.amd_profiling_get_dispatch_time(operation->context->device->agent, operation->signal,
                                            &time);
        operation->end_time = time.end;
    }
    return value <= 0;
}

static bool may_retire(const struct operation *operation) {
    return (!operation->kernarg || lock_covers(operation->kernarg->guard)) &&
           (!operation->staging || lock_covers(operation->staging->guard));
}

static void retire_oldest(struct stream *stream) {
    struct operation *oldest = stream->oldest;
    stream->oldest = oldest->next;
    stream->depth--;
    stream->staged_size -= oldest->staged_size;
    if (oldest->kind == OPERATION_DMA) copies_retired++;
    oldest->state = OPERATION_DONE;
    oldest->stream = NULL;
    drop_holdings(oldest);
    operation_release(oldest);
}

/* Retires what has ended, up to `kept`. */
static bool reap_until(struct stream *stream, const struct operation *kept) {
    for (struct operation *end;
         stream->oldest != kept && has_ended(end = end_of_run(stream->oldest));)
        for (struct operation *after = end->next;
             stream->oldest != after && stream->oldest != kept;) {
            if (!may_retire(stream->oldest)) return false;
            retire_oldest(stream);
        }
    return true;
}

bool operation_reap_older(struct stream *stream) {
    /* Once for each run is enough. */
    return !stream->newest || stream->newest->is_quiet || reap_until(stream, stream->newest);
}

void operation_reap(struct stream *stream) {
    if (!stream->oldest) return;
    reap_until(stream, NULL);
    if (stream->oldest) return;
    stream->newest = NULL;
    stream_rest(stream);
}

void operation_reap_all(struct context *context) {
    for (struct stream *stream = TAILQ_FIRST(&context->busy_streams), *next; stream;
         stream = next) {
        next = TAILQ_NEXT(stream, busy_link);
        operation_reap(stream);
    }
}

bool operation_is_done(struct operation *operation) {
    if (!operation) return true;
    operation_retain(operation);
    if (operation->stream) operation_reap(operation->stream);
    bool is_done = operation->state == OPERATION_DONE;
    operation_release(operation);
    return is_done;
}

static void wait_for_signal(hsa_signal_t signal, unsigned milliseconds) {
    uint64_t ticks = hsa.ticks_per_second * milliseconds / MILLISECONDS_PER_SECOND;
    hsa.signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_LT, 1, ticks, HSA_WAIT_STATE_BLOCKED);
}

/* A call that shares the lock waits for no other context, so context_check keeps the lock. */
void operation_inherit_failure(const struct operation *operation, enum operation_state state) {
    for (size_t i = 0; i < operation->wait_count; i++) {
        const struct operation *earlier = operation->waits[i];
        if (earlier->context != operation->context && earlier->state == state &&
            context_check(earlier->context))
            context_fail(operation->context, earlier->context->failure);
    }
}

void operation_pause(struct operation *operation) {
    operation = operation_retain(end_of_run(operation));
    if (operation->state == OPERATION_SUBMITTED) {
        api_unlock();
        wait_for_signal(operation->signal, OPERATION_PAUSE_MILLISECONDS);
        api_lock();
    } else if (operation->state != OPERATION_DONE) {
        scheduler_await_progress(OPERATION_PAUSE_MILLISECONDS);
    }
    struct stream *stream;
    if (!operation_is_done(operation))
        TAILQ_FOREACH (stream, &operation->context->busy_streams, busy_link)
            operation_inherit_failure(stream->oldest, OPERATION_SUBMITTED);
    /* A kernel may be waiting for room to print. */
    printer_drain(operation->context);
    operation_release(operation);
}

cudaError_t operation_wait(struct operation *operation) {
    if (!operation) return cudaSuccess;
    if (lock_is_shared()) {
        operation_retain(operation);
        cudaError_t error = api_alone();
        if (!error) error = operation_wait(operation);
        operation_release(operation);
        return error;
    }
    struct context *context = operation->context;
    operation_retain(operation);
    while (!context_check(context) && !operation_is_done(operation)) operation_pause(operation);
    operation_release(operation);
    printer_drain(context);
    return context_check(context);
}

uint64_t operation_newest_serial(void) { return last_serial; }

struct operation *operation_unfinished(struct context *context, uint64_t newest) {
    operation_reap_all(context);
    struct stream *stream;
    TAILQ_FOREACH (stream, &context->busy_streams, busy_link) {
        struct operation *last = stream->oldest;
        if (last->serial > newest) continue;
        while (last->next && last->next->serial <= newest) last = last->next;
        return last;
    }
    return NULL;
}

/* A copy cannot be cancelled. It is let through, by completing what it waits for. */
static void abandon(struct context *context, bool copies) {
    struct stream *stream;
    TAILQ_FOREACH (stream, &context->busy_streams, busy_link)
        for (struct operation *each = stream->oldest; each; each = each->next) {
            if (each->state != OPERATION_SUBMITTED || (each->kind == OPERATION_DMA) != copies)
                continue;
            if (copies)
                wait_for_signal(each->signal, MILLISECONDS_PER_SECOND);
            else if (hsa.signal_load_scacquire(each->signal) > 0)
                hsa.signal_add_screlease(each->signal, -1);
            each->state = OPERATION_RAN;
            each->is_quiet = false;
        }
}

void operation_abandon_all(struct context *context) {
    scheduler_flush(context);
    queue_close_all(context);
    abandon(context, false);
    abandon(context, true);
    operation_reap_all(context);
    struct operation **cooperative = &context->device->last_cooperative_launch;
    if (!operation_is_done(*cooperative)) return;
    operation_release(*cooperative);
    *cooperative = NULL;
}
