/* Hardware queues. Streams share a few of them, and a packet stalls all that follow it, so one is
 * written only when everything that it waits for has been submitted. */
#pragma once

#include "runtime/core/rocr.h"

/* A stream's priority is 0 or -1, and its negative is the index. */
enum { PRIORITY_COUNT = 2, QUEUES_PER_PRIORITY = 4 };

struct context;
struct operation;

struct queue {
    hsa_queue_t *ring;        /* NULL until it is needed */
    struct operation *newest; /* retained */
};

cudaError_t queue_open(struct context *context, struct queue *queue, int priority);
/* Stops whatever still runs on them. */
void queue_close_all(struct context *context);
/* Writes a kernel or a marker, behind barriers for what it waits for. When the ring is too full
 * it returns false, and the next call goes on from there. */
bool queue_submit(struct operation *operation);
