/* AQL queues and their packet processor. Ringing the doorbell takes a copy of each new packet and
 * checks it; workers then launch the packets in order. */
#pragma once

#include "emulator/event.h"
#include "emulator/signals.h"

#include <sys/queue.h>

enum { MAX_DEPENDENCIES = 5 };

union aql_packet {
    uint16_t header;
    hsa_kernel_dispatch_packet_t dispatch;
    hsa_barrier_and_packet_t barrier;
    struct barrier_value_packet barrier_value;
};

struct packet {
    _Alignas(64) union aql_packet aql;
    struct queue *queue;
    uint64_t index;
    uint64_t started_at;       /* in nanoseconds; 0 until it is read from the ring */
    struct signal *completion; /* may be NULL */
    struct dispatch *dispatch; /* NULL for a barrier */
    struct signal_condition dependencies[MAX_DEPENDENCIES]; /* those not yet seen to hold */
    unsigned dependency_count;
    STAILQ_ENTRY(packet) link;
};

struct queue {
    amd_queue_t *abi;
    union aql_packet *ring;
    struct allocation *memory; /* of both */
    struct agent *gpu;
    struct signal *doorbell;
    queue_callback *callback;
    void *callback_data;
    unsigned references; /* all who ask for a GPU's cooperative queue share one */
    bool is_profiling;
    bool is_stopped;         /* for good: what it holds never completes */
    uint64_t rung, accepted; /* packets that the doorbell has covered, and that were copied */
    STAILQ_HEAD(, packet) waiting;
    unsigned running;                /* dispatches */
    struct device_write host_output; /* the last of its kernels' */
    struct queue *next;
};

void queue_ring(struct queue *queue, uint64_t index);
/* Launches and completes what it can, and brings *deadline forward to when more may be possible. */
void queues_advance(uint64_t *deadline);
/* Ends a packet's life. It signals only if its queue has not stopped. */
void queue_finish(struct packet *packet);
/* Stops the queue and tells its callback. */
void queue_fail(struct queue *queue, int status);
void queues_stop_on(const struct agent *gpu);
void queues_destroy_all(void);

/* A checked copy of the packet in the ring. NULL, after a report, with the status in *error. */
struct packet *packet_create(struct queue *queue, uint64_t index, int *error);
/* Whether a barrier may complete. */
bool packet_is_open(struct packet *packet, uint64_t *deadline);
void packet_release(struct packet *packet);
/* Reports what is wrong with a packet, and returns `status`. */
int packet_reject(const struct packet *packet, int status, const char *format, ...) PRINTF_LIKE(3);

static inline union aql_packet *queue_slot(const struct queue *queue, uint64_t index) {
    return &queue->ring[index & (queue->abi->hsa_queue.size - 1)];
}

static inline unsigned header_field(uint16_t header, unsigned shift, unsigned width) {
    return header >> shift & ((1u << width) - 1);
}

/* TYPE, BARRIER, ACQUIRE_FENCE_SCOPE or RELEASE_FENCE_SCOPE. */
#define HEADER_FIELD(header, name)                                                                 \
    header_field(header, HSA_PACKET_HEADER_##name, HSA_PACKET_HEADER_WIDTH_##name)
