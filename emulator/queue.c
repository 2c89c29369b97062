#include "emulator/queue.h"

#include "emulator/coherence.h"
#include "emulator/dispatch.h"
#include "emulator/scheduler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static struct queue *queues;

static struct queue *queue_find(const hsa_queue_t *handle) {
    struct queue *queue = queues;
    while (queue && &queue->abi->hsa_queue != handle) queue = queue->next;
    return queue;
}

static void stop(struct queue *queue) {
    queue->is_stopped = true;
    while (!STAILQ_EMPTY(&queue->waiting)) {
        struct packet *packet = STAILQ_FIRST(&queue->waiting);
        STAILQ_REMOVE_HEAD(&queue->waiting, link);
        packet_release(packet);
    }
    if (queue->running) scheduler_wake();
}

void queue_fail(struct queue *queue, int status) {
    if (queue->is_stopped) return;
    stop(queue);
    events_post_queue_error(queue->callback, status, &queue->abi->hsa_queue, queue->callback_data);
}

void queues_stop_on(const struct agent *gpu) {
    for (struct queue *queue = queues; queue; queue = queue->next)
        if (queue->gpu == gpu) stop(queue);
}

/* Another producer may ring for a later packet before an earlier one has its header. */
static void accept_packets(struct queue *queue) {
    while (queue->accepted < queue->rung && !queue->is_stopped) {
        uint16_t header =
            __atomic_load_n(&queue_slot(queue, queue->accepted)->header, __ATOMIC_ACQUIRE);
        if (HEADER_FIELD(header, TYPE) == HSA_PACKET_TYPE_INVALID ||
            queue->accepted - queue->abi->read_dispatch_id >= queue->abi->hsa_queue.size)
            return;
        int error;
        struct packet *packet = packet_create(queue, queue->accepted++, &error);
        if (packet)
            STAILQ_INSERT_TAIL(&queue->waiting, packet, link);
        else
            queue_fail(queue, error);
    }
}

void queue_ring(struct queue *queue, uint64_t index) {
    if (queue->is_stopped) return;
    const uint64_t read = queue->abi->read_dispatch_id;
    const uint64_t written = __atomic_load_n(&queue->abi->write_dispatch_id, __ATOMIC_SEQ_CST);
    if (index >= written)
        refuse("the doorbell rang for packet %" PRIu64 ", beyond the write index %" PRIu64, index,
               written);
    if (index >= read + queue->abi->hsa_queue.size)
        refuse("packet %" PRIu64 " overran a ring of %u whose read index is %" PRIu64, index,
               queue->abi->hsa_queue.size, read);
    if (index >= queue->rung) queue->rung = index + 1;
    accept_packets(queue);
    scheduler_wake();
}

void queue_finish(struct packet *packet) {
    struct queue *queue = packet->queue;
    struct signal *completion = packet->completion;
    if (packet->dispatch) queue->running--;
    if (!queue->is_stopped) {
        if (packet->dispatch) dispatch_finish(packet->dispatch, &queue->host_output);
        coherence_release(queue->gpu, HEADER_FIELD(packet->aql.header, RELEASE_FENCE_SCOPE));
        if (completion) {
            if (queue->is_profiling)
                signal_set_times(completion, TIMES_OF_PACKET, packet->started_at);
            completion->unreleased = queue->host_output;
            signal_complete(completion);
            packet->completion = NULL;
        }
    }
    packet_release(packet);
}

/* Gives the slot back. That happens when a packet starts, so it says nothing of completion. */
static void consume(struct packet *packet) {
    union aql_packet *slot = queue_slot(packet->queue, packet->index);
    if (memcmp((const char *)slot, (const char *)&packet->aql, sizeof *slot) != 0)
        refuse("packet %" PRIu64 " was changed after its header was published", packet->index);
    __atomic_store_n(&slot->header, HSA_PACKET_TYPE_INVALID, __ATOMIC_RELAXED);
    __atomic_store_n(&packet->queue->abi->read_dispatch_id, packet->index + 1, __ATOMIC_RELEASE);
    packet->started_at = clock_now();
}

/* Returns whether it got past the first waiting packet. */
static bool advance(struct queue *queue, uint64_t *deadline) {
    accept_packets(queue);
    if (queue->accepted < queue->rung && !queue->is_stopped)
        *deadline = lesser(*deadline, clock_now() + MILLISECOND);
    struct packet *packet = STAILQ_FIRST(&queue->waiting);
    if (!packet || (queue->running && HEADER_FIELD(packet->aql.header, BARRIER))) return false;
    if (!packet->started_at) consume(packet);
    if (!packet->dispatch && !packet_is_open(packet, deadline)) return false;
    STAILQ_REMOVE_HEAD(&queue->waiting, link);
    coherence_acquire(queue->gpu, HEADER_FIELD(packet->aql.header, ACQUIRE_FENCE_SCOPE));
    if (packet->dispatch) {
        queue->running++;
        dispatch_start(packet->dispatch);
        scheduler_add(packet->dispatch);
    } else {
        queue_finish(packet);
    }
    return true;
}

void queues_advance(uint64_t *deadline) {
    for (bool moved = true; moved;) {
        moved = false;
        for (struct queue *queue = queues; queue; queue = queue->next)
            while (advance(queue, deadline)) moved = true;
    }
}

static void lay_out(struct queue *queue, uint32_t size, hsa_queue_type32_t type) {
    static uint64_t next_id;
    queue->abi = (amd_queue_t *)queue->memory->host;
    queue->ring = (union aql_packet *)(queue->memory->host + PAGE);
    queue->abi->hsa_queue = (hsa_queue_t){.type = type,
                                          .features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH,
                                          .base_address = queue->ring,
                                          .doorbell_signal = {(uintptr_t)queue->doorbell},
                                          .size = size,
                                          .id = next_id++};
    queue->abi->group_segment_aperture_base_hi = queue->gpu->shared_aperture >> 32;
    queue->abi->private_segment_aperture_base_hi = queue->gpu->private_aperture >> 32;
    queue->abi->max_cu_id = COMPUTE_UNITS - 1;
    for (uint32_t i = 0; i < size; i++) queue->ring[i].header = HSA_PACKET_TYPE_INVALID;
    queue->doorbell->doorbell_of = queue;
    queue->doorbell->abi.kind = AMD_SIGNAL_KIND_DOORBELL;
    STAILQ_INIT(&queue->waiting);
}

static struct queue *create(struct agent *gpu, uint32_t size, hsa_queue_type32_t type) {
    unsigned count = 0;
    for (struct queue *each = queues; each; each = each->next) {
        if (each->gpu != gpu) continue;
        if (type == HSA_QUEUE_TYPE_COOPERATIVE && each->abi->hsa_queue.type == type) return each;
        count++;
    }
    struct signal *doorbell = count < MAX_QUEUES ? signal_create(0) : NULL;
    if (!doorbell) return NULL;
    struct allocation *memory = allocation_create_internal(PAGE + size * sizeof(union aql_packet));
    if (!memory) {
        signal_destroy(doorbell);
        return NULL;
    }
    struct queue *queue = must_allocate(sizeof *queue);
    *queue = (struct queue){.memory = memory, .gpu = gpu, .doorbell = doorbell, .next = queues};
    lay_out(queue, size, type);
    queues = queue;
    return queue;
}

hsa_status_t
hsa_queue_create(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                 void (*callback)(hsa_status_t status, hsa_queue_t *source, void *data), void *data,
                 uint32_t private_segment_size, uint32_t group_segment_size, hsa_queue_t **handle) {
    (void)private_segment_size, (void)group_segment_size;
    ENTER();
    struct agent *gpu = agent_find(agent);
    REQUIRE(handle && size && !(size & (size - 1)) && type <= HSA_QUEUE_TYPE_COOPERATIVE,
            INVALID_ARGUMENT);
    REQUIRE(gpu, INVALID_AGENT);
    REQUIRE(gpu->gpu, INVALID_QUEUE_CREATION);
    REQUIRE(size >= MIN_QUEUE_SIZE && size <= MAX_QUEUE_SIZE, INVALID_ARGUMENT);
    struct queue *queue = create(gpu, size, type);
    REQUIRE(queue, OUT_OF_RESOURCES);
    if (queue->references++ == 0) {
        queue->callback = callback;
        queue->callback_data = data;
    }
    *handle = &queue->abi->hsa_queue;
    return HSA_STATUS_SUCCESS;
}

static void destroy(struct queue *queue, const char *caller) {
    stop(queue);
    struct queue **link = &queues;
    while (*link != queue) link = &(*link)->next;
    *link = queue->next;
    events_flush(caller);
    scheduler_drain();
    signal_destroy(queue->doorbell);
    allocation_destroy(queue->memory);
    free(queue);
}

void queues_destroy_all(void) {
    while (queues) destroy(queues, "hsa_shut_down");
}

/* Opens an HSA function that takes a queue as `handle`. */
#define ENTER_QUEUE()                                                                              \
    ENTER();                                                                                       \
    struct queue *queue = queue_find(handle);                                                      \
    REQUIRE(handle, INVALID_ARGUMENT);                                                             \
    REQUIRE(queue, INVALID_QUEUE)

hsa_status_t hsa_queue_destroy(hsa_queue_t *handle) {
    ENTER_QUEUE();
    if (--queue->references == 0) destroy(queue, __func__);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_queue_inactivate(hsa_queue_t *handle) {
    ENTER_QUEUE();
    stop(queue);
    scheduler_drain();
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_set_profiler_enabled(hsa_queue_t *handle, int enable) {
    ENTER_QUEUE();
    queue->is_profiling = enable;
    return HSA_STATUS_SUCCESS;
}

/* A priority promises no order, so every queue gets its turn alike. */
hsa_status_t hsa_amd_queue_set_priority(hsa_queue_t *handle, hsa_amd_queue_priority_t priority) {
    ENTER_QUEUE();
    REQUIRE(priority <= HSA_AMD_QUEUE_PRIORITY_HIGH, INVALID_ARGUMENT);
    return HSA_STATUS_SUCCESS;
}

static volatile uint64_t *write_index(const hsa_queue_t *queue) {
    return &((amd_queue_t *)queue)->write_dispatch_id;
}

#define DEFINE_LOAD(name, field)                                                                   \
    uint64_t name(const hsa_queue_t *queue) {                                                      \
        return __atomic_load_n(&((const amd_queue_t *)queue)->field, __ATOMIC_SEQ_CST);            \
    }
#define DEFINE_STORE(name)                                                                         \
    void name(const hsa_queue_t *queue, uint64_t value) {                                          \
        __atomic_store_n(write_index(queue), value, __ATOMIC_SEQ_CST);                             \
    }
#define DEFINE_ADD(name)                                                                           \
    uint64_t name(const hsa_queue_t *queue, uint64_t value) {                                      \
        return __atomic_fetch_add(write_index(queue), value, __ATOMIC_SEQ_CST);                    \
    }
#define DEFINE_CAS(name)                                                                           \
    uint64_t name(const hsa_queue_t *queue, uint64_t expected, uint64_t value) {                   \
        return __sync_val_compare_and_swap(write_index(queue), expected, value);                   \
    }

/* clang-format off */
EACH_LOAD_ORDER(DEFINE_LOAD, hsa_queue_load_read_index, read_dispatch_id)
EACH_LOAD_ORDER(DEFINE_LOAD, hsa_queue_load_write_index, write_dispatch_id)
EACH_STORE_ORDER(DEFINE_STORE, hsa_queue_store_write_index)
EACH_ORDER(DEFINE_ADD, hsa_queue_add_write_index)
EACH_ORDER(DEFINE_CAS, hsa_queue_cas_write_index)
/* clang-format on */
