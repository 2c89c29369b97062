#include "runtime/core/queue.h"

#include "runtime/core/stream.h"
#include "support/arena.h"

#include <string.h>

enum { RING_SIZE = 4096 };

/* Runs on HSA's thread, without the lock. The queue is suspended for good. */
static void on_queue_error(hsa_status_t status, hsa_queue_t *ring, void *context) {
    (void)ring;
    cudaError_t error = cudaErrorLaunchFailure;
    switch ((int)status) {
    case ROCR_APERTURE_VIOLATION:
    case ROCR_MEMORY_FAULT: error = cudaErrorIllegalAddress; break;
    case ROCR_ILLEGAL_INSTRUCTION: error = cudaErrorIllegalInstruction; break;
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
    return cudaSuccess;
}

void queue_close_all(struct context *context) {
    for (int priority = 0; priority < PRIORITY_COUNT; priority++)
        for (int i = 0; i < QUEUES_PER_PRIORITY; i++) {
            struct queue *queue = &context->queues[priority][i];
            if (queue->ring) hsa.queue_destroy(queue->ring);
            operation_release(queue->newest);
            *queue = (struct queue){0};
        }
}

static uint64_t backlog(const struct queue *queue) {
    return hsa.queue_load_write_index_relaxed(queue->ring) -
           hsa.queue_load_read_index_scacquire(queue->ring);
}

/* A busy stream stays where it is. Any other takes an idle queue if it can, so that a long kernel
 * holds up no stranger. Failing that it takes the one that was given work last, which is the
 * least likely to be stuck behind a kernel that spins. */
static struct queue *choose_queue(struct operation *operation) {
    struct context *context = operation->context;
    struct stream *stream = operation->stream;
    for (size_t i = 0; i < operation->wait_count; i++)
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

/* Both fences have system scope, so the host and the copy engines see what any packet wrote. */
static bool write_packet(struct queue *queue, hsa_packet_type_t type, const void *packet) {
    hsa_queue_t *ring = queue->ring;
    if (backlog(queue) >= ring->size - 1) return false;
    uint64_t index = hsa.queue_add_write_index_relaxed(ring, 1);
    hsa_kernel_dispatch_packet_t *slot =
        (hsa_kernel_dispatch_packet_t *)ring->base_address + (index & (ring->size - 1));
    uint32_t first_word;
    memcpy(&first_word, packet, sizeof first_word);
    first_word |= type << HSA_PACKET_HEADER_TYPE | 1 << HSA_PACKET_HEADER_BARRIER |
                  HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                  HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
    memcpy((char *)slot + sizeof first_word, (const char *)packet + sizeof first_word,
           sizeof *slot - sizeof first_word);
    __atomic_store_n((uint32_t *)slot, first_word, __ATOMIC_RELEASE);
    hsa.signal_store_screlease(ring->doorbell_signal, index);
    return true;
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
    if (!operation->queue) operation->queue = choose_queue(operation);
    struct queue *queue = operation->queue;
    bool is_marker = operation->kind == OPERATION_MARKER;
    do {
        hsa_barrier_and_packet_t barrier = {0};
        size_t next = gather_waits(operation, operation->waits_written, &barrier);
        bool ends_marker = is_marker && next == operation->wait_count;
        if (ends_marker) barrier.completion_signal = operation->signal;
        if ((ends_marker || barrier.dep_signal[0].handle) &&
            !write_packet(queue, HSA_PACKET_TYPE_BARRIER_AND, &barrier))
            return false;
        operation->waits_written = next;
    } while (operation->waits_written < operation->wait_count);
    if (!is_marker) {
        operation->dispatch.completion_signal = operation->signal;
        if (!write_packet(queue, HSA_PACKET_TYPE_KERNEL_DISPATCH, &operation->dispatch))
            return false;
    }
    operation_release(queue->newest);
    queue->newest = operation_retain(operation);
    return true;
}
