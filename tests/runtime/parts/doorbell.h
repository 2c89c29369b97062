// Shows each packet to the test just before its queue's doorbell rings. Link with dlsym exported.
#pragma once

#include "../../harness/check.h"
#include "real_dlsym.h"

#include <hsa/hsa.h>
#include <string.h>

// The test defines this. It runs on the thread that rings.
static void before_doorbell(hsa_kernel_dispatch_packet_t &packet);

constexpr unsigned most_queues = 8;
static hsa_queue_t *queues[most_queues];
static unsigned queue_count;
static decltype(&hsa_queue_create) create_queue;
static decltype(&hsa_signal_store_screlease) store_signal;

static hsa_status_t note_queue(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                               void (*callback)(hsa_status_t, hsa_queue_t *, void *), void *data,
                               uint32_t stack, uint32_t shared, hsa_queue_t **queue) {
    const hsa_status_t status =
        create_queue(agent, size, type, callback, data, stack, shared, queue);
    CHECK(status == HSA_STATUS_SUCCESS && queue_count < most_queues);
    queues[queue_count++] = *queue;
    return status;
}

static void note_store(hsa_signal_t signal, hsa_signal_value_t index) {
    for (unsigned i = 0; i < queue_count; i++) {
        auto *ring = static_cast<hsa_kernel_dispatch_packet_t *>(queues[i]->base_address);
        if (queues[i]->doorbell_signal.handle == signal.handle)
            before_doorbell(ring[index % queues[i]->size]);
    }
    store_signal(signal, index);
}

extern "C" void *dlsym(void *library, const char *name) noexcept {
    void *found = real_dlsym(library, name);
    if (strcmp(name, "hsa_queue_create") == 0)
        return create_queue = decltype(create_queue)(found), reinterpret_cast<void *>(note_queue);
    if (strcmp(name, "hsa_signal_store_screlease") == 0)
        return store_signal = decltype(store_signal)(found), reinterpret_cast<void *>(note_store);
    return found;
}
