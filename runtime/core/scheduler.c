#include "runtime/core/scheduler.h"

#include "runtime/core/stream.h"
#include "support/thread.h"

#include <stdlib.h>

static pthread_cond_t progress = PTHREAD_COND_INITIALIZER, work = PTHREAD_COND_INITIALIZER;
static STAILQ_HEAD(, stream) jobs = STAILQ_HEAD_INITIALIZER(jobs);
static unsigned job_count, idle_workers;

void scheduler_await_progress(unsigned milliseconds) { api_wait(&progress, milliseconds); }

static size_t count_waits(const struct operation *operation, enum operation_state state) {
    size_t count = 0;
    for (size_t i = 0; i < operation->wait_count; i++) count += operation->waits[i]->state == state;
    return count;
}

static cudaError_t submit_copy(struct operation *operation) {
    hsa_signal_t one, *signals = &one;
    if (operation->wait_count > 1) signals = malloc(operation->wait_count * sizeof *signals);
    ALLOCATED(signals);
    uint32_t count = 0;
    for (size_t i = 0; i < operation->wait_count; i++)
        if (operation->waits[i]->state == OPERATION_SUBMITTED)
            signals[count++] = operation->waits[i]->signal;
    struct dma dma = operation->dma;
    cudaError_t error = HSA(amd_memory_async_copy, dma.to, dma.to_agent, dma.from, dma.from_agent,
                            dma.size, count, count ? signals : NULL, operation->signal);
    if (signals != &one) free(signals);
    return error;
}

/* Returns the state that it is in afterwards. */
static enum operation_state submit(struct operation *operation) {
    if (operation->kind == OPERATION_HOST) return OPERATION_WAITING;
    operation_inherit_failure(operation, OPERATION_RAN);
    if (context_has_failed(operation->context)) return OPERATION_RAN;
    if (operation->kind == OPERATION_DMA) {
        cudaError_t error = submit_copy(operation);
        if (error) context_fail(operation->context, error);
        return error ? OPERATION_RAN : OPERATION_SUBMITTED;
    }
    if (operation->kind == OPERATION_MARKER && !operation->is_timed &&
        !count_waits(operation, OPERATION_SUBMITTED))
        return OPERATION_RAN;
    return queue_submit(operation) ? OPERATION_SUBMITTED : OPERATION_WAITING;
}

static void *serve_streams(void *unused);

/* Every stream that needs a worker gets its own, so that one host function holds up no other. */
static bool add_worker(void) {
    if (!thread_start("cuda streams", serve_streams, NULL)) return false;
    idle_workers++;
    return true;
}

static bool hand_to_worker(struct stream *stream) {
    if (job_count == idle_workers && !add_worker()) return false;
    stream->has_worker = true;
    STAILQ_INSERT_TAIL(&jobs, stream, job_link);
    job_count++;
    pthread_cond_signal(&work);
    return true;
}

static bool advance(struct stream *stream) {
    struct operation *first = stream->waiting;
    for (struct operation *next; !stream->has_worker && (next = stream->waiting) &&
                                 !count_waits(next, OPERATION_WAITING);) {
        enum operation_state state = submit(next);
        if (state == OPERATION_WAITING && hand_to_worker(stream)) break;
        if (state == OPERATION_WAITING) context_fail(next->context, cudaErrorOperatingSystem);
        next->state = state == OPERATION_WAITING ? OPERATION_RAN : state;
        stream->waiting = next->next;
    }
    return stream->waiting != first;
}

void scheduler_advance(struct stream *stream) { advance(stream); }

/* Submitting may retire other streams, so the walk starts again after each one that moves. */
static void advance_all(void) {
    for (struct context *context = active_contexts; context;) {
        struct stream *stream;
        TAILQ_FOREACH (stream, &context->busy_streams, busy_link)
            if (advance(stream)) break;
        context = stream ? active_contexts : context->next;
    }
}

static void run_on_host(struct stream *stream, struct operation *operation) {
    cudaError_t status = context_check(operation->context);
    for (size_t i = 0; i < operation->wait_count && !status; i++)
        status = operation_wait(operation->waits[i]);
    printer_drain(operation->context);
    api_unlock();
    operation->host.run(operation->host.data, status);
    api_lock();
    operation->state = OPERATION_RAN;
    stream->waiting = operation->next;
}

static void *serve_streams(void *unused) {
    api_lock();
    for (;;) {
        while (STAILQ_EMPTY(&jobs)) api_wait(&work, 0);
        struct stream *stream = STAILQ_FIRST(&jobs);
        STAILQ_REMOVE_HEAD(&jobs, job_link);
        job_count--;
        idle_workers--;
        /* Anything but host work is here because its ring is full. */
        if (stream->waiting->kind == OPERATION_HOST)
            run_on_host(stream, stream->waiting);
        else
            operation_pause(stream->waiting);
        idle_workers++;
        stream->has_worker = false;
        operation_reap(stream);
        advance_all();
        pthread_cond_broadcast(&progress);
    }
    return unused;
}

static bool has_waiting(struct context *context) {
    struct stream *stream;
    TAILQ_FOREACH (stream, &context->busy_streams, busy_link)
        if (stream->waiting) return true;
    return false;
}

void scheduler_flush(struct context *context) {
    while (has_waiting(context)) scheduler_await_progress(OPERATION_PAUSE_MILLISECONDS);
}
