/* Hardware queues. Streams share a few of them, and a packet stalls all that follow it, so one is
 * written only when everything that it waits for has been submitted.
 *
 * A kernel that follows another of its stream is quiet: it releases its writes only to its own GPU,
 * and signals nothing. A run of those ends with a packet that releases to the system and signals,
 * and none of them counts as done before that. Only the newest run of a queue can be open. */
#pragma once

#include "runtime/core/block.h"

/* A stream's priority is 0 or -1, and its negative is the index. */
enum { PRIORITY_COUNT = 2, QUEUES_PER_PRIORITY = 4 };

struct context;
struct operation;
struct stream;

struct queue {
    pthread_mutex_t lock;         /* an inner one, over the rest and the streams that use it */
    hsa_queue_t *ring;            /* NULL until it is needed */
    uint64_t written, read;       /* its indices; the second may lag */
    struct operation *newest;     /* retained */
    unsigned long long stream_id; /* of that */
    unsigned run_length;
    uint64_t acquired_at; /* see may_have_outside_writes */
    /* What its streams' operations are made of. */
    struct operation *spares;
    size_t spare_count;
    struct block_cache kernarg_blocks, staging_blocks;
};

void queue_init_all(struct context *context);
/* Frees the spare operations and the blocks. */
void queue_release_stores(struct context *context);
cudaError_t queue_open(struct context *context, struct queue *queue, int priority);
/* Stops whatever still runs on them. */
void queue_close_all(struct context *context);
/* Writes a kernel or a marker, behind barriers for what it waits for. When the ring is too full
 * it returns false, and the next call goes on from there. */
bool queue_submit(struct operation *operation);
/* Whether the stream's queue has room, and is the one that it would choose again. */
bool queue_is_ready_for(const struct stream *stream);
/* Gives the newest operation its signal, if it is quiet. */
void queue_end_run(struct queue *queue);
void queue_end_all_runs(struct context *context);
