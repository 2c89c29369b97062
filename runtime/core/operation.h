/* One piece of work in a stream, from enqueueing to completion. An operation is submitted once
 * all that it waits for has been; until then it stays in its stream, and no hardware is held up.
 * Host work counts as submitted only when it has run, on a thread of ours. */
#pragma once

#include "runtime/core/context.h"

enum operation_kind { OPERATION_MARKER, OPERATION_KERNEL, OPERATION_DMA, OPERATION_HOST };
enum operation_state {
    OPERATION_WAITING,
    OPERATION_SUBMITTED, /* its signal tells the rest */
    OPERATION_RAN,       /* without the hardware */
    OPERATION_DONE,      /* and out of its stream */
};
enum { OPERATION_PAUSE_MILLISECONDS = 5 };

struct dma {
    void *to;
    const void *from;
    hsa_agent_t to_agent, from_agent;
    size_t size;
};

/* Runs once, without the lock. `status` is the sticky error when earlier work has failed. */
typedef void host_work(void *data, cudaError_t status);

struct operation {
    enum operation_kind kind;
    enum operation_state state;
    atomic_uint references;
    struct queue *home; /* which keeps it for another use */
    uint64_t serial;    /* in the order of enqueueing */
    struct context *context;
    struct stream *stream; /* NULL once done */
    struct operation *next;
    /* Retained until it is done, so that no signal that a packet names is used again. */
    struct operation **waits;
    size_t wait_count, wait_capacity, waits_written;
    hsa_signal_t signal;
    struct queue *queue;
    struct block *kernarg, *staging; /* released when it is done */
    size_t staged_size;              /* the bytes of `staging` that it moves */
    bool is_timed;
    bool is_quiet;     /* its packet names no signal; see queue.h */
    bool is_followed;  /* it is quiet, and its run goes on with `next` */
    uint64_t end_time; /* in HSA's ticks */
    union {
        hsa_kernel_dispatch_packet_t dispatch; /* without its header */
        struct dma dma;
        struct {
            host_work *run;
            void *data; /* from malloc, and freed with the operation */
        } host;
    };
};

/* The caller fills it in, and then enqueues it in that stream or releases it. */
cudaError_t operation_create(struct stream *stream, enum operation_kind kind,
                             struct operation **operation);
/* Each passes over NULL. Whoever retains an operation may wait for it, so that ends its run. */
struct operation *operation_retain(struct operation *operation);
void operation_release(struct operation *operation);
cudaError_t operation_add_wait(struct operation *operation, struct operation *earlier);
/* The same for the newest operation of its stream, whose run it may go on with. */
cudaError_t operation_follow(struct operation *operation, struct operation *previous);
/* Puts it last in its stream, and takes over the caller's reference. It must wait for the stream's
 * previous one already: stream_enqueue sees to that. */
void operation_append(struct operation *operation);

/* NULL counts as done. */
bool operation_is_done(struct operation *operation);
/* Gives up the lock. Fails with the context's sticky error. */
cudaError_t operation_wait(struct operation *operation);
/* Gives up the lock until it is done, or for about OPERATION_PAUSE_MILLISECONDS. */
void operation_pause(struct operation *operation);
/* Fails its context if it waits for work in `state` of another that has failed. What that one has
 * submitted never ends, and what it has passed over must not look like success. */
void operation_inherit_failure(const struct operation *operation, enum operation_state state);

uint64_t operation_newest_serial(void);
/* The last of some stream's operations up to that serial, if it is not done. Otherwise NULL. */
struct operation *operation_unfinished(struct context *context, uint64_t newest);
/* Retires what the stream has completed. That may free a stream that was destroyed. */
void operation_reap(struct stream *stream);
/* The same for a call that shares the lock, so the newest stays. Returns false if something has
 * ended that this call may not retire. */
bool operation_reap_older(struct stream *stream);
void operation_reap_all(struct context *context);
/* Closes the queues, and retires what a failure has left in the streams. */
void operation_abandon_all(struct context *context);
void operation_release_spares(struct queue *home);
/* How many copies have been enqueued, and how many of those are known to be done. */
extern _Atomic uint64_t copies_started, copies_retired;
