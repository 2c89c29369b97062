/* Streams, and the order that CUDA gives their work. */
#pragma once

#include "runtime/core/operation.h"

struct stream {
    struct resource resource;
    unsigned references; /* its handle's, and one while it is busy */
    unsigned long long id;
    unsigned flags;
    int priority;
    enum cudaSynchronizationPolicy policy;
    struct cudaAccessPolicyWindow window;
    cudaLaunchMemSyncDomain domain;
    cudaLaunchMemSyncDomainMap domain_map;

    /* The queue that it used last. That one's inner lock guards the members below. */
    struct queue *queue;
    /* The operations that are not done, oldest first. From `waiting` on, none is submitted. */
    struct operation *oldest, *waiting, *newest;
    size_t depth, staged_size; /* their number, and the sum of theirs */
    bool has_worker;
    bool is_past_gate; /* its work belongs to an operation that has passed the context's gate */
    TAILQ_ENTRY(stream) busy_link;
    STAILQ_ENTRY(stream) job_link;
    struct stream *next_of_thread;
};

cudaError_t stream_create(struct context *context, unsigned flags, int priority,
                          struct stream **stream);
/* Its work goes on. */
void stream_destroy(struct stream *stream);
void stream_release(struct stream *stream);
/* Resolves the default streams too, and takes the inner lock. The stream's context is sound. */
cudaError_t stream_find(cudaStream_t handle, struct stream **stream);
int stream_clamp_priority(int priority);
/* For when it gets its first operation, and when it loses its last, which may free it. */
void stream_wake(struct stream *stream);
void stream_rest(struct stream *stream);

/* Waits when the stream is far ahead of the GPU. */
cudaError_t stream_catch_up(struct stream *stream);
/* Orders the operation behind the stream's work, and starts it, without giving up the lock. Takes
 * over the caller's reference, also on failure. */
cudaError_t stream_enqueue_now(struct stream *stream, struct operation *operation);
/* Both of these. */
cudaError_t stream_enqueue(struct stream *stream, struct operation *operation);
/* Makes later work wait for `earlier` too, which may be NULL. With `marker`, gives a retained
 * operation that is done when the stream has come this far. */
cudaError_t stream_mark(struct stream *stream, struct operation *earlier, bool is_timed,
                        struct operation **marker);
/* `data` is copied. */
cudaError_t stream_run_on_host(struct stream *stream, host_work *run, const void *data, size_t size,
                               struct block *staging);

cudaError_t stream_synchronize(struct stream *stream);
cudaError_t stream_query(struct stream *stream);

/* Declares `name`, or returns. */
#define FIND_STREAM(name, handle)                                                                  \
    struct stream *name;                                                                           \
    TRY(stream_find(handle, &name))
