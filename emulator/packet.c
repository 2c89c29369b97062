/* Reads one AQL packet: its header, its signals, and what a barrier waits for. */
#include "emulator/dispatch.h"
#include "emulator/queue.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_RESERVED_SHIFT = 13 };

int packet_reject(const struct packet *packet, int status, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    struct report report;
    report_begin(&report, "refused: packet %" PRIu64 " of queue %" PRIu64 ": %s", packet->index,
                 packet->queue->abi->hsa_queue.id, text);
    if (packet->dispatch) dispatch_describe(report.stream, packet->dispatch);
    report_end(&report);
    return status;
}

static int malformed(const struct packet *packet, const char *what) {
    return packet_reject(packet, HSA_STATUS_ERROR_INVALID_PACKET_FORMAT, "%s", what);
}

static bool is_zero(const uint8_t *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* A null signal counts as satisfied. */
static int add_dependency(struct packet *packet, hsa_signal_t handle,
                          struct signal_condition condition) {
    if (!handle.handle) return HSA_STATUS_SUCCESS;
    condition.signal = signal_find(handle);
    if (!condition.signal) return malformed(packet, "it waits for a signal that does not exist");
    signal_hold(condition.signal, SIGNAL_GATES);
    packet->dependencies[packet->dependency_count++] = condition;
    return HSA_STATUS_SUCCESS;
}

static int read_barrier(struct packet *packet) {
    const hsa_barrier_and_packet_t *barrier = &packet->aql.barrier;
    if (barrier->reserved0 || barrier->reserved1 || barrier->reserved2)
        return malformed(packet, "a reserved field is not zero");
    int status = HSA_STATUS_SUCCESS;
    for (int i = 0; i < MAX_DEPENDENCIES && status == HSA_STATUS_SUCCESS; i++)
        status = add_dependency(packet, barrier->dep_signal[i], signal_is_zero(NULL));
    return status;
}

static int read_barrier_value(struct packet *packet) {
    const struct barrier_value_packet *barrier = &packet->aql.barrier_value;
    if (barrier->format != ROCR_PACKET_BARRIER_VALUE)
        return malformed(packet, "the only vendor packet supported is the barrier-value packet");
    if (!is_zero(barrier->reserved_a, sizeof barrier->reserved_a) ||
        !is_zero(barrier->reserved_b, sizeof barrier->reserved_b))
        return malformed(packet, "a reserved field is not zero");
    if (barrier->condition > HSA_SIGNAL_CONDITION_GTE)
        return malformed(packet, "its condition is unknown");
    return add_dependency(
        packet, barrier->signal,
        (struct signal_condition){NULL, barrier->condition, barrier->value, barrier->mask});
}

static int read_packet(struct packet *packet) {
    const uint16_t header = packet->aql.header;
    if (header >> HEADER_RESERVED_SHIFT ||
        HEADER_FIELD(header, ACQUIRE_FENCE_SCOPE) > HSA_FENCE_SCOPE_SYSTEM ||
        HEADER_FIELD(header, RELEASE_FENCE_SCOPE) > HSA_FENCE_SCOPE_SYSTEM)
        return malformed(packet, "its header has reserved bits or an unknown fence scope");
    const hsa_signal_t completion = packet->aql.dispatch.completion_signal;
    packet->completion = signal_find(completion);
    if (packet->completion)
        signal_hold(packet->completion, SIGNAL_COMPLETES);
    else if (completion.handle)
        return malformed(packet, "its completion signal does not exist");
    switch (HEADER_FIELD(header, TYPE)) {
    case HSA_PACKET_TYPE_KERNEL_DISPATCH: return dispatch_create(packet);
    case HSA_PACKET_TYPE_BARRIER_AND:
    case HSA_PACKET_TYPE_BARRIER_OR: return read_barrier(packet);
    case HSA_PACKET_TYPE_VENDOR_SPECIFIC: return read_barrier_value(packet);
    default: return malformed(packet, "a GPU does not take packets of its type");
    }
}

struct packet *packet_create(struct queue *queue, uint64_t index, int *error) {
    struct packet *packet = aligned_alloc(_Alignof(struct packet), sizeof *packet);
    if (!packet) report_exhaustion();
    *packet = (struct packet){.aql = *queue_slot(queue, index), .queue = queue, .index = index};
    *error = read_packet(packet);
    if (*error == HSA_STATUS_SUCCESS) return packet;
    packet_release(packet);
    return NULL;
}

bool packet_is_open(struct packet *packet, uint64_t *deadline) {
    bool saw_one = false;
    for (unsigned i = packet->dependency_count; i-- > 0;) {
        if (!signal_test(&packet->dependencies[i], NULL, deadline)) continue;
        signal_let_go(packet->dependencies[i].signal, SIGNAL_GATES);
        packet->dependencies[i] = packet->dependencies[--packet->dependency_count];
        saw_one = true;
    }
    bool wants_any = HEADER_FIELD(packet->aql.header, TYPE) == HSA_PACKET_TYPE_BARRIER_OR;
    return packet->dependency_count == 0 || (wants_any && saw_one);
}

void packet_release(struct packet *packet) {
    for (unsigned i = 0; i < packet->dependency_count; i++)
        signal_let_go(packet->dependencies[i].signal, SIGNAL_GATES);
    if (packet->completion) signal_let_go(packet->completion, SIGNAL_COMPLETES);
    if (packet->dispatch) dispatch_release(packet->dispatch);
    free(packet);
}
