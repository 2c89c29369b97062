/* Waits for a value in memory. The host polls, because a kernel that did would hold up a hardware
 * queue. */
#include "runtime/core/transfer.h"

#include <string.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 20, CHECKS_PER_SECOND = 100 };

struct poll {
    struct value_wait wait;
    bool is_on_device;
    struct context *context;
    struct block *landing; /* for a value in a virtual mapping */
};

/* ROCr's blocking copy takes a virtual mapping for host memory, so an engine must read it. Other
 * memory stays off the engines, where a poll could queue behind a copy that waits for a kernel. */
static cudaError_t read_by_engine(const struct poll *poll, uint64_t *seen) {
    hsa_signal_t done;
    TRY(HSA(signal_create, 1, 0, NULL, &done));
    cudaError_t error =
        HSA(amd_memory_async_copy, poll->landing->memory, platform.host, poll->wait.address,
            poll->context->device->agent, poll->wait.size, 0, NULL, done);
    while (!error && hsa.signal_wait_scacquire(done, HSA_SIGNAL_CONDITION_LT, 1,
                                               hsa.ticks_per_second / CHECKS_PER_SECOND,
                                               HSA_WAIT_STATE_BLOCKED) > 0)
        /* The copy may never end, and keeps its signal. */
        if (context_has_failed(poll->context)) return cudaSuccess;
    hsa.signal_destroy(done);
    memcpy(seen, poll->landing->memory, poll->wait.size);
    return error;
}

static cudaError_t read_value(const struct poll *poll, uint64_t *seen) {
    const struct value_wait *wait = &poll->wait;
    if (poll->landing) return read_by_engine(poll, seen);
    if (poll->is_on_device) return HSA(memory_copy, seen, wait->address, wait->size);
    *seen = wait->size == sizeof(uint64_t)
                ? __atomic_load_n((const uint64_t *)wait->address, __ATOMIC_ACQUIRE)
                : __atomic_load_n((const uint32_t *)wait->address, __ATOMIC_ACQUIRE);
    return cudaSuccess;
}

static bool is_satisfied(const struct value_wait *wait, uint64_t seen) {
    uint64_t mask = wait->size == sizeof(uint64_t) ? UINT64_MAX : UINT32_MAX;
    uint64_t sign = mask ^ mask >> 1;
    switch (wait->test) {
    case WAIT_AT_LEAST: return !((seen - wait->value) & sign);
    case WAIT_EQUAL: return seen == wait->value;
    case WAIT_ANY_BIT: return seen & wait->value;
    default: return ~(seen | wait->value) & mask;
    }
}

static void poll_value(void *data, cudaError_t status) {
    const struct poll *poll = data;
    while (!status && !context_has_failed(poll->context)) {
        uint64_t seen = 0;
        if (read_value(poll, &seen)) context_fail(poll->context, cudaErrorIllegalAddress);
        if (is_satisfied(&poll->wait, seen)) return;
        usleep(PAUSE_MICROSECONDS);
    }
}

cudaError_t value_wait_run(struct stream *stream, const struct value_wait *wait) {
    struct allocation *allocation = memory_find(wait->address);
    VALID(allocation && memory_holds(allocation, wait->address, wait->size));
    struct poll poll = {*wait, allocation->kind == MEMORY_DEVICE, stream->resource.context, NULL};
    poll.wait.address = allocation->address + memory_offset(allocation, wait->address);
    if (allocation->origin == ORIGIN_MAPPING) {
        TRY(memory_share(allocation, poll.context->device));
        TRY(block_take(&stream->queue->staging_blocks, wait->size, &poll.landing));
    }
    cudaError_t error = stream_run_on_host(stream, poll_value, &poll, sizeof poll, poll.landing);
    block_release(poll.landing);
    return error;
}
