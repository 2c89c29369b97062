#include "runtime/core/queue.h"

#include "runtime/core/stream.h"
#include "support/arena.h"

#include <string.h>

enum {
    RING_SIZE = 4096,
    SPARE_SLOTS = 2, /* one always, and one for ending a run */
    LONGEST_RUN = 32,
};

#define EACH_QUEUE(each, context)                                                                  \
    for (int row = 0; row < PRIORITY_COUNT; row++)                                                 \
        for (struct queue *each = (context)->queues[row];                                          \
             each < (context)->queues[row] + QUEUES_PER_PRIORITY; each++)

void queue_init_all(struct context *context) {
    EACH_QUEUE(queue, context) {
        pthread_mutex_init(&queue->lock, NULL);
        queue->kernarg_blocks =
            (struct block_cache){.pool = platform.kernarg_memory, .guard = &queue->lock};
        queue->staging_blocks =
            (struct block_cache){.pool = platform.host_memory, .guard = &queue->lock};
    }
}

void queue_release_stores(struct context *context) {
    EACH_QUEUE(queue, context) {
        operation_release_spares(queue);
        block_cache_release(&queue->kernarg_blocks);
        block_cache_release(&queue->staging_blocks);
    }
}

/* Runs on HSA's thread, without the lock. The queue is suspended for good. */
static void on_queue_error(hsa_status_t status, hsa_queue_t *ring, void *context) {
    (void)ring;
    cudaError_t error = cudaErrorLaunchFailure;
    switch ((int)status) {
    case HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION:
    case HSA_STATUS_ERROR_MEMORY_FAULT: error = cudaErrorIllegalAddress; break;
    case HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION: error = cudaErrorIllegalInstruction; break;
    case ROCR_OUT_OF_REGISTERS:
    case HSA_STATUS_ERROR_OUT_OF_RESOURCES: error = cudaErrorLaunchOutOfResources; break;
    }
    context_fail(context, error);
}

cudaError_t queue_open(struct context *context, struct queue *queue, int priority) {
    hsa_queue_t *ring;
    TRY(HSA(queue_create, context->device->agent, RING_SIZE, HSA_QUEUE_TYPE_MULTI, on_queue_error,
            context, UINT32_MAX, UINT32_MAX, &ring));
    cudaError_t error = HSA(amd_profiling_set_profiler_enabled, ring, true);
    if (error) {
        hsa.queue_destroy(ring);
        return error;
    }
    /* A priority is a hint, so a refusal does no harm. */
    if (priority) hsa.amd_queue_set_priority(ring, HSA_AMD_QUEUE_PRIORITY_HIGH);
    queue->ring = ring;
    queue->read = queue->written = hsa.queue_load_write_index_relaxed(ring);
    return cudaSuccess;
}

void queue_close_all(struct context *context) {
    EACH_QUEUE(queue, context) {
        if (queue->ring) hsa.queue_destroy(queue->ring);
        operation_release(queue->newest);
        queue->ring = NULL;
        queue->newest = NULL;
        queue->run_length = 0;
    }
}

/* The read index is asked for only when the last answer leaves too little room. */
static bool has_room(struct queue *queue, unsigned packets) {
    uint64_t needed = queue->written + packets + SPARE_SLOTS;
    if (needed > queue->read + queue->ring->size)
        queue->read = hsa.queue_load_read_index_scacquire(queue->ring);
    return needed <= queue->read + queue->ring->size;
}

bool queue_is_ready_for(const struct stream *stream) {
    enum { MOST_PACKETS = 3 }; /* the end of a run, a barrier and a kernel */
    struct queue *queue = stream->queue;
    return queue->ring && has_room(queue, MOST_PACKETS) &&
           (!queue->newest || queue->stream_id == stream->id ||
            (stream->newest && stream->newest->queue) ||
            hsa.signal_load_scacquire(queue->newest->signal) == 0);
}

/* A busy stream stays where it is. Any other takes an idle queue if it can, so that a long kernel
 * holds up no stranger. Failing that it takes the one that was given work last, which is the
 * least likely to be stuck behind a kernel that spins. */
static struct queue *choose_queue(struct operation *operation) {
    struct context *context = operation->context;
    struct stream *stream = operation->stream;
    for (size_t i = operation->wait_count; i--;)
        if (operation->waits[i]->stream == stream && operation->waits[i]->queue)
            return operation->waits[i]->queue;

    struct queue *row = context->queues[-stream->priority], *best = NULL;
    for (struct queue *queue = row; queue < row + QUEUES_PER_PRIORITY; queue++) {
        if (!queue->ring && queue_open(context, queue, stream->priority) != cudaSuccess) break;
        if (!queue->newest || operation_is_done(queue->newest)) return queue;
        if (!best || queue->newest->serial > best->newest->serial) best = queue;
    }
    return best ? best : &context->queues[0][0];
}

static void write_packet(struct queue *queue, hsa_packet_type_t type, const void *packet,
                         hsa_fence_scope_t acquire, hsa_fence_scope_t release) {
    hsa_queue_t *ring = queue->ring;
    uint64_t index = hsa.queue_add_write_index_relaxed(ring, 1);
    queue->written = index + 1;
    hsa_kernel_dispatch_packet_t *slot =
        (hsa_kernel_dispatch_packet_t *)ring->base_address + (index & (ring->size - 1));
    uint32_t first_word;
    memcpy(&first_word, packet, sizeof first_word);
    first_word |= type << HSA_PACKET_HEADER_TYPE | 1 << HSA_PACKET_HEADER_BARRIER |
                  acquire << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                  release << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
    memcpy((char *)slot + sizeof first_word, (const char *)packet + sizeof first_word,
           sizeof *slot - sizeof first_word);
    __atomic_store_n((uint32_t *)slot, first_word, __ATOMIC_RELEASE);
    hsa.signal_store_screlease(ring->doorbell_signal, index);
}

/* A barrier reads no memory, so acquiring is left to the kernel after it. */
static void write_barrier(struct queue *queue, const hsa_barrier_and_packet_t *barrier) {
    write_packet(queue, HSA_PACKET_TYPE_BARRIER_AND, barrier, HSA_FENCE_SCOPE_NONE,
                 barrier->completion_signal.handle ? HSA_FENCE_SCOPE_SYSTEM : HSA_FENCE_SCOPE_NONE);
}

void queue_end_run(struct queue *queue) {
    if (!queue->run_length) return;
    queue->run_length = 0;
    queue->newest->is_quiet = false;
    write_barrier(queue, &(hsa_barrier_and_packet_t){.completion_signal = queue->newest->signal});
}

void queue_end_all_runs(struct context *context) {
    EACH_QUEUE(queue, context) queue_end_run(queue);
}

/* Whether anything but this GPU's kernels may have written its memory since the queue's last system
 * acquire: a copy, the runtime while it held the lock alone, another GPU or another process. */
static bool may_have_outside_writes(struct queue *queue) {
    uint64_t retired = copies_retired, before = queue->acquired_at;
    bool is_calm = lock_is_shared() && copies_started == retired && !active_contexts->next &&
                   !platform.shares_memory;
    queue->acquired_at = is_calm ? lock_times_alone() + retired : 0;
    return !is_calm || queue->acquired_at != before;
}

static void write_kernel(struct queue *queue, struct operation *operation, bool follows) {
    follows = follows && queue->newest->kind == OPERATION_KERNEL && operation->wait_count == 1;
    bool acquires = may_have_outside_writes(queue) || !follows;
    operation->is_quiet = follows && operation->references == 1 && queue->run_length < LONGEST_RUN;
    if (!operation->is_quiet) operation->dispatch.completion_signal = operation->signal;
    write_packet(queue, HSA_PACKET_TYPE_KERNEL_DISPATCH, &operation->dispatch,
                 acquires ? HSA_FENCE_SCOPE_SYSTEM : HSA_FENCE_SCOPE_AGENT,
                 operation->is_quiet ? HSA_FENCE_SCOPE_AGENT : HSA_FENCE_SCOPE_SYSTEM);
}

/* Fills a barrier with the next waits that the queue's own order does not cover. */
static size_t gather_waits(const struct operation *operation, size_t next,
                           hsa_barrier_and_packet_t *barrier) {
    for (size_t used = 0; next < operation->wait_count; next++) {
        const struct operation *earlier = operation->waits[next];
        if (earlier->state != OPERATION_SUBMITTED || earlier->queue == operation->queue) continue;
        if (used == ARRAY_COUNT(barrier->dep_signal)) break;
        barrier->dep_signal[used++] = earlier->signal;
    }
    return next;
}

bool queue_submit(struct operation *operation) {
    if (!operation->queue) operation->stream->queue = operation->queue = choose_queue(operation);
    struct queue *queue = operation->queue;
    bool follows = queue->newest && queue->stream_id == operation->stream->id &&
                   queue->newest->state == OPERATION_SUBMITTED && queue->newest->next == operation;
    bool is_marker = operation->kind == OPERATION_MARKER;
    do {
        hsa_barrier_and_packet_t barrier = {0};
        size_t next = gather_waits(operation, operation->waits_written, &barrier);
        /* Ending a run later would put its signal behind this operation's waits. */
        if (!follows || barrier.dep_signal[0].handle) queue_end_run(queue);
        bool ends_marker = is_marker && next == operation->wait_count;
        if (ends_marker) barrier.completion_signal = operation->signal;
        if (ends_marker || barrier.dep_signal[0].handle) {
            if (!has_room(queue, 1)) return false;
            write_barrier(queue, &barrier);
        }
        operation->waits_written = next;
    } while (operation->waits_written < operation->wait_count);
    if (!is_marker) {
        if (!has_room(queue, 1)) return false;
        write_kernel(queue, operation, follows);
    }
    if (queue->run_length) queue->newest->is_followed = true;
    queue->run_length = operation->is_quiet ? queue->run_length + 1 : 0;
    operation_release(queue->newest);
    operation->references++;
    queue->newest = operation;
    queue->stream_id = operation->stream->id;
    return true;
}
