/* Queues at work: their rings, the order of packets, and the signals that those name. */
#include "tests/emulator/rig.h"

#include <string.h>

static packet good(void) { return launch("fill", 2, 64, host_words(128), NULL, 0); }

static void queue_sizes_are_checked(void) {
    const uint32_t sizes[] = {0, 32, 100, 262144};
    hsa_queue_t *made;
    for (size_t i = 0; i < ARRAY_COUNT(sizes); i++)
        FAILS(hsa_queue_create(gpu, sizes[i], HSA_QUEUE_TYPE_MULTI, NULL, NULL, 0, 0, &made),
              INVALID_ARGUMENT);
    for (int i = 0; i < 128; i++) new_queue(peer, HSA_QUEUE_TYPE_MULTI);
    FAILS(hsa_queue_create(peer, 64, HSA_QUEUE_TYPE_MULTI, NULL, NULL, 0, 0, &made),
          OUT_OF_RESOURCES);
}

static void cooperative_queue_is_shared(void) {
    hsa_queue_t *first = new_queue(gpu, HSA_QUEUE_TYPE_COOPERATIVE);
    CHECK(new_queue(gpu, HSA_QUEUE_TYPE_COOPERATIVE) == first);
    OK(hsa_queue_destroy(first));
    wait_for_zero(submit_to(first, good()));
    OK(hsa_queue_destroy(first));
    FAILS(hsa_queue_destroy(first), INVALID_QUEUE);
}

static void nothing_happens_before_the_doorbell(void) {
    packet waiting = good();
    uint64_t index = publish(queue, waiting);
    CHECK(stays_pending(waiting.completion_signal));
    hsa_signal_store_relaxed(queue->doorbell_signal, index);
    wait_for_zero(waiting.completion_signal);
}

static void ring_wraps_around(void) {
    uint32_t *count = host_words(1);
    for (int i = 0; i < 200; i++) run(launch("add_one", 1, 1, count, NULL, 0));
    CHECK(*count == 200 && hsa_queue_load_read_index_relaxed(queue) == 200);
}

/* Holds up the queue until the signal is set to 0. */
static hsa_signal_t block_queue(void) {
    hsa_signal_t gate = new_signal(1);
    submit(barrier(gate));
    return gate;
}

static void packet_changed_after_publishing(void) {
    hsa_signal_t gate = block_queue(), done = submit(good());
    ((packet *)queue->base_address)[1].grid_size_x = 64;
    hsa_signal_store_screlease(gate, 0);
    wait_for_zero(done);
}

static void ring_overrun(void) {
    block_queue();
    for (int i = 0; i < 65; i++) submit(barrier((hsa_signal_t){0}));
}

static void doorbell_beyond_the_write_index(void) {
    hsa_signal_store_screlease(queue->doorbell_signal, publish(queue, good()) + 1);
}

static void kernargs_reused_before_the_start(void) {
    hsa_signal_t gate = block_queue();
    packet waiting = good();
    submit(waiting);
    KERNARGS(waiting)->n = 9;
    hsa_signal_store_screlease(gate, 0);
    wait_for_zero(waiting.completion_signal);
}

static void kernargs_reused_while_it_runs(void) {
    uint32_t *flag = host_words(1), *state = host_words(1);
    packet running = launch("wait_for", 1, 1, flag, state, 1);
    submit(running);
    wait_for_word(state, 1);
    CHECK(hsa_queue_load_read_index_scacquire(queue) == 1);
    KERNARGS(running)->n = 2;
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    wait_for_zero(running.completion_signal);
}

static void barrier_bit_orders_and_its_absence_overlaps(void) {
    for (int has_bit = 0; has_bit < 2; has_bit++) {
        uint32_t *flag = host_words(1);
        packet second = launch("set", 1, 1, flag, NULL, 1);
        if (!has_bit) second.header &= ~(1 << HSA_PACKET_HEADER_BARRIER);
        hsa_signal_t first = submit(launch("wait_for", 1, 1, flag, host_words(1), 0));
        submit(second);
        if (has_bit)
            CHECK(stays_pending(second.completion_signal));
        else
            wait_for_zero(first);
    }
}

static void barrier_or_and_value(void) {
    packet either = barrier(new_signal(1));
    either.header += HSA_PACKET_TYPE_BARRIER_OR - HSA_PACKET_TYPE_BARRIER_AND;
    memcpy((char *)&either + offsetof(hsa_barrier_or_packet_t, dep_signal),
           (hsa_signal_t[]){new_signal(0)}, sizeof(hsa_signal_t));
    run(either);

    struct barrier_value_packet value = {.format = ROCR_PACKET_BARRIER_VALUE,
                                         .signal = new_signal(0x10),
                                         .value = 3,
                                         .mask = 0xf,
                                         .condition = HSA_SIGNAL_CONDITION_GTE,
                                         .completion_signal = new_signal(1)};
    memcpy(&either, &value, sizeof either);
    CHECK(stays_pending(submit(either)));
    hsa_signal_add_screlease(value.signal, 3);
    wait_for_zero(value.completion_signal);
}

static void pending_signal_destroyed(void) { hsa_signal_destroy(block_queue()); }

static void pending_completion_reset(void) {
    block_queue();
    hsa_signal_store_relaxed(submit(good()), 1);
}

static void pending_dependency_reset(void) {
    hsa_signal_t finished = new_signal(0);
    block_queue();
    submit(barrier(finished));
    hsa_signal_store_relaxed(finished, 1);
}

static void destroyed_signal_used(void) {
    hsa_signal_t signal = new_signal(0);
    OK(hsa_signal_destroy(signal));
    hsa_signal_load_relaxed(signal);
}

static void times_need_profiling(void) {
    for (int enabled = 1; enabled >= 0; enabled--) {
        uint64_t before, after;
        hsa_amd_profiling_dispatch_time_t time;
        packet timed = good();
        OK(hsa_amd_profiling_set_profiler_enabled(queue, enabled));
        OK(hsa_system_get_info(HSA_SYSTEM_INFO_TIMESTAMP, &before));
        run(timed);
        OK(hsa_system_get_info(HSA_SYSTEM_INFO_TIMESTAMP, &after));
        OK(hsa_amd_profiling_get_dispatch_time(gpu, timed.completion_signal, &time));
        CHECK(before <= time.start && time.start < time.end && time.end <= after);
        fputs("timed once\n", stderr);
    }
}

static bool count_call(hsa_signal_value_t value, void *calls) {
    CHECK(value == 0);
    return __atomic_add_fetch((uint32_t *)calls, 1, __ATOMIC_RELEASE) < 3;
}

static void handlers_run_until_they_decline(void) {
    uint32_t *calls = host_words(1);
    OK(hsa_amd_signal_async_handler(submit(good()), HSA_SIGNAL_CONDITION_EQ, 0, count_call, calls));
    wait_for_word(calls, 3);
    CHECK(stays_pending(new_signal(1)) && *calls == 3);
}

static void destroy_queue(void *victim) { hsa_queue_destroy(victim); }

static void queue_destroyed_from_a_callback(void) {
    OK(hsa_amd_async_function(destroy_queue, queue));
    wait_for_zero(new_signal(1));
}

static void kernel_sets_a_signal(void) {
    uint32_t *flag = host_words(1), *handle;
    hsa_signal_t request = new_signal(1);
    memcpy((void *)&handle, &request, sizeof request);
    hsa_signal_t done = submit(launch("interrupt", 1, 1, flag, handle, 0));
    wait_for_zero(request);
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    wait_for_zero(done);
}

static const struct scenario scenarios[] = {
    WORKS(queue_sizes_are_checked),
    WORKS(cooperative_queue_is_shared),
    WORKS(nothing_happens_before_the_doorbell),
    WORKS(ring_wraps_around),
    ABORTS(packet_changed_after_publishing, "packet 1 was changed after its header"),
    ABORTS(ring_overrun, "overran a ring of 64"),
    ABORTS(doorbell_beyond_the_write_index, "beyond the write index"),
    ABORTS(kernargs_reused_before_the_start, "the kernargs of fill were changed"),
    ABORTS(kernargs_reused_while_it_runs, "the kernargs of wait_for were changed"),
    WORKS(barrier_bit_orders_and_its_absence_overlaps),
    WORKS(barrier_or_and_value),
    ABORTS(pending_signal_destroyed, "was destroyed while a pending packet"),
    ABORTS(pending_completion_reset, "was reset while a pending packet"),
    ABORTS(pending_dependency_reset, "was reset while a pending packet"),
    ABORTS(destroyed_signal_used, "is not a live signal"),
    ABORTS(times_need_profiling, "timed once*its packet was not profiled"),
    WORKS(handlers_run_until_they_decline),
    ABORTS(queue_destroyed_from_a_callback, "hsa_queue_destroy was called from a callback"),
    WORKS(kernel_sets_a_signal),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
