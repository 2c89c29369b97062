#include "runtime/core/operation.h"

#include "runtime/core/scheduler.h"
#include "runtime/core/stream.h"

#include <stdlib.h>

enum { SPARE_SIGNALS = 4096, MILLISECONDS_PER_SECOND = 1000 };

static uint64_t last_serial;
static hsa_signal_t spare_signals[SPARE_SIGNALS];
static size_t spare_count;

static cudaError_t take_signal(hsa_signal_t *signal) {
    if (!spare_count) return HSA(signal_create, 1, 0, NULL, signal);
    *signal = spare_signals[--spare_count];
    hsa.signal_silent_store_relaxed(*signal, 1);
    return cudaSuccess;
}

void operation_release_spare_signals(void) {
    while (spare_count) hsa.signal_destroy(spare_signals[--spare_count]);
}

cudaError_t operation_create(enum operation_kind kind, struct operation **operation) {
    struct operation *made = calloc(1, sizeof *made);
    ALLOCATED(made);
    made->kind = kind;
    made->references = 1;
    cudaError_t error = kind == OPERATION_HOST ? cudaSuccess : take_signal(&made->signal);
    if (error)
        free(made);
    else
        *operation = made;
    return error;
}

struct operation *operation_retain(struct operation *operation) {
    if (operation) operation->references++;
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
    if (operation->kind == OPERATION_HOST)
        free(operation->host.data);
    else if (spare_count < SPARE_SIGNALS)
        spare_signals[spare_count++] = operation->signal;
    else
        hsa.signal_destroy(operation->signal);
    free(operation->waits);
    free(operation);
}

cudaError_t operation_add_wait(struct operation *operation, struct operation *earlier) {
    if (!earlier || earlier->state == OPERATION_DONE) return cudaSuccess;
    if (operation->wait_count == operation->wait_capacity) {
        size_t capacity = 2 * operation->wait_capacity + 2;
        struct operation **waits =
            reallocarray(operation->waits, capacity, sizeof(struct operation *));
        ALLOCATED(waits);
        operation->waits = waits;
        operation->wait_capacity = capacity;
    }
    operation->waits[operation->wait_count++] = operation_retain(earlier);
    return cudaSuccess;
}

void operation_start(struct operation *operation, struct stream *stream) {
    operation->serial = ++last_serial;
    operation->context = stream->resource.context;
    operation->stream = stream;
    if (stream->newest) {
        stream->newest->next = operation;
    } else {
        stream->oldest = operation;
        stream->references++;
        TAILQ_INSERT_TAIL(&operation->context->busy_streams, stream, busy_link);
    }
    stream->newest = operation;
    stream->depth++;
    stream->staged_size += operation->staged_size;
    if (!stream->waiting) stream->waiting = operation;
    scheduler_advance(stream);
}

static bool has_ended(struct operation *operation) {
    if (operation->state != OPERATION_SUBMITTED) return operation->state == OPERATION_RAN;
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

void operation_reap(struct stream *stream) {
    if (!stream->oldest) return;
    for (struct operation *oldest; (oldest = stream->oldest) && has_ended(oldest);) {
        stream->oldest = oldest->next;
        stream->depth--;
        stream->staged_size -= oldest->staged_size;
        oldest->state = OPERATION_DONE;
        oldest->stream = NULL;
        drop_holdings(oldest);
        operation_release(oldest);
    }
    if (stream->oldest) return;
    stream->newest = NULL;
    TAILQ_REMOVE(&stream->resource.context->busy_streams, stream, busy_link);
    stream_release(stream);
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

/* The signals of a context that has failed never change, so whoever waits for one fails too. */
static void inherit_failures(struct context *context) {
    struct stream *stream;
    TAILQ_FOREACH (stream, &context->busy_streams, busy_link)
        for (size_t i = 0; i < stream->oldest->wait_count; i++) {
            struct operation *earlier = stream->oldest->waits[i];
            if (earlier->context != context && earlier->state == OPERATION_SUBMITTED &&
                context_check(earlier->context))
                context_fail(context, earlier->context->failure);
        }
}

void operation_pause(struct operation *operation) {
    operation_retain(operation);
    if (operation->state == OPERATION_SUBMITTED) {
        api_unlock();
        wait_for_signal(operation->signal, OPERATION_PAUSE_MILLISECONDS);
        api_lock();
    } else if (operation->state != OPERATION_DONE) {
        scheduler_await_progress(OPERATION_PAUSE_MILLISECONDS);
    }
    if (!operation_is_done(operation)) inherit_failures(operation->context);
    /* A kernel may be waiting for room to print. */
    printer_drain(operation->context);
    operation_release(operation);
}

cudaError_t operation_wait(struct operation *operation) {
    if (!operation) return cudaSuccess;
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
