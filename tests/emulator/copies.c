/* Copies, fills, and the fences that they need. */
#include "tests/emulator/rig.h"

#include <string.h>

static hsa_signal_t copy_after(hsa_signal_t dependency, void *to, const void *from, size_t size) {
    hsa_signal_t done = new_signal(1);
    OK(hsa_amd_memory_async_copy(to, gpu, from, cpu, size, dependency.handle != 0,
                                 dependency.handle ? &dependency : NULL, done));
    return done;
}

static hsa_signal_t copy(void *to, const void *from, size_t size) {
    return copy_after((hsa_signal_t){0}, to, from, size);
}

static void copy_waits_for_its_dependency(void) {
    uint32_t *from = host_words(1), *to = device_words(1);
    hsa_signal_t gate = new_signal(1), done = copy_after(gate, to, from, 4);
    CHECK(stays_pending(done));
    *from = 5;
    hsa_signal_store_screlease(gate, 0);
    wait_for_zero(done);
    CHECK(word_at(to) == 5);
}

/* A busy machine may hold this thread up for longer than a copy is late, so it has many tries. */
static void copies_run_late(void) {
    uint32_t *from = host_words(1), *to = host_words(1);
    bool saw_stale = false;
    for (*from = 1; *from < 200 && !saw_stale; ++*from) {
        uint32_t *seen = host_words(1);
        packet reader = launch("copy", 1, 1, seen, to, 0);
        hsa_signal_t done = copy(to, from, 4);
        run(reader);
        saw_stale = *seen != *from;
        wait_for_zero(done);
    }
    CHECK(saw_stale);
    copy(to, from, 4);
    wait_for_word(to, *from);
}

static void empty_copy_never_signals(void) {
    CHECK(stays_pending(copy(device_words(1), host_words(1), 0)));
}

static void arguments_are_checked(void) {
    uint32_t *from = host_words(1), *to = device_words(1);
    hsa_signal_t signal = new_signal(1);
    FAILS(hsa_amd_memory_async_copy(to, gpu, from, cpu, 4, 0, &signal, signal), INVALID_ARGUMENT);
    FAILS(hsa_amd_memory_async_copy(to, gpu, from, cpu, 4, 0, NULL, (hsa_signal_t){0}),
          INVALID_SIGNAL);
}

static void pageable_source(void) { copy(device_words(1), &(uint32_t){0}, 4); }
static void source_that_the_gpu_cannot_reach(void) {
    copy(device_words(1), allocate(cpu, FINE, 4), 4);
}
static void copy_past_the_end(void) { copy(device_words(1), host_words(2), 8); }
static void blocking_copy_past_the_end(void) {
    hsa_memory_copy(&(uint64_t){0}, device_words(1), 8);
}

static void vram_with_no_gpu_named(void) {
    hsa_amd_memory_async_copy(device_words(1), cpu, host_words(1), cpu, 4, 0, NULL, new_signal(1));
}

static void overlapping_copy(void) {
    uint32_t *words = device_words(3);
    copy(words, words + 1, 8);
}

static void dependency_on_a_later_copy(void) {
    hsa_signal_t later = new_signal(1);
    copy_after(later, device_words(1), host_words(1), 4);
    hsa_amd_memory_async_copy(device_words(1), gpu, host_words(1), cpu, 4, 0, NULL, later);
}

static void memory_freed_during_a_copy(void) {
    uint32_t *to = device_words(1);
    copy_after(new_signal(1), to, host_words(1), 4);
    hsa_amd_memory_pool_free(to);
}

static packet with_fences(packet contents, hsa_fence_scope_t acquire, hsa_fence_scope_t release) {
    contents.header = header(HSA_PACKET_TYPE_KERNEL_DISPATCH, true, acquire, release);
    return contents;
}

static packet agent_scope(packet contents) {
    return with_fences(contents, HSA_FENCE_SCOPE_AGENT, HSA_FENCE_SCOPE_AGENT);
}

static void copy_of_unreleased_output(void) {
    uint32_t *words = device_words(64);
    wait_for_zero(copy_after(submit(agent_scope(launch("fill", 1, 64, words, NULL, 0))),
                             host_words(64), words, 256));
}

static void peer_use_of_unreleased_output(void) {
    uint32_t *words = device_words(1);
    OK(hsa_amd_agents_allow_access(2, (hsa_agent_t[]){gpu, peer}, NULL, words));
    run(agent_scope(launch("set", 1, 1, words, NULL, 1)));
    hsa_executable_t theirs = {0};
    OK(load(peer, code_object(gpu_name), &theirs));
    OK(hsa_executable_freeze(theirs, NULL));
    packet reader = launch("add_one", 1, 1, words, NULL, 0);
    reader.kernel_object = kernel_object(theirs, peer, "add_one");
    wait_for_zero(submit_to(new_queue(peer, HSA_QUEUE_TYPE_MULTI), reader));
}

static void host_use_of_unreleased_output(void) {
    uint32_t *words = allocate(cpu, COARSE, 256);
    OK(hsa_amd_agents_allow_access(1, &gpu, NULL, words));
    run(agent_scope(launch("fill", 1, 64, words, NULL, 0)));
}

static void kernel_use_of_unacquired_copy(void) {
    uint32_t *words = device_words(64);
    wait_for_zero(copy(words, host_words(64), 256));
    run(with_fences(launch("copy", 1, 64, host_words(64), words, 0), HSA_FENCE_SCOPE_AGENT,
                    HSA_FENCE_SCOPE_SYSTEM));
}

static void agent_scope_is_enough_between_kernels(void) {
    uint32_t *first = device_words(128), *second = device_words(64), *result = host_words(64);
    submit(agent_scope(launch("fill", 1, 64, first, NULL, 1)));
    run(agent_scope(launch("copy", 1, 64, second, first, 0)));
    wait_for_zero(copy(result, first + 64, 256));
    wait_for_zero(copy_after(submit(barrier((hsa_signal_t){0})), result, second, 256));
    CHECK(result[63] == 64);
}

static void fill_counts_words(void) {
    uint32_t *words = device_words(3), *unmapped = allocate(cpu, FINE, 4),
             junk = word_at(words + 2);
    OK(hsa_amd_memory_fill(words, 0x01020304, 2));
    CHECK(word_at(words + 1) == 0x01020304 && word_at(words + 2) == junk);
    FAILS(hsa_amd_memory_fill(words, 0, 4), INVALID_ALLOCATION);
    OK(hsa_amd_memory_fill(unmapped, 0x01020304, 1));
    CHECK(*unmapped == 0x04040404);
}

static void rectangles_are_copied(void) {
    char *from = (char *)host_words(8), *to = (char *)host_words(4);
    memcpy(from, "abcdefghijklmnopqrstuvwxyz01234", 32);
    hsa_signal_t done = new_signal(1);
    OK(hsa_amd_memory_async_copy_rect(
        &(hsa_pitched_ptr_t){to, 4, 8}, &(hsa_dim3_t){1, 0, 0}, &(hsa_pitched_ptr_t){from, 8, 16},
        &(hsa_dim3_t){2, 0, 0}, &(hsa_dim3_t){2, 2, 2}, gpu, hsaDeviceToDevice, 0, NULL, done));
    wait_for_zero(done);
    CHECK(memcmp(to, "\0cd\0\0kl\0\0st", 12) == 0 && to[13] == '0' && to[14] == '1');
}

static void copy_times_need_profiling(void) {
    hsa_amd_profiling_async_copy_time_t time;
    for (int enabled = 1; enabled >= 0; enabled--) {
        OK(hsa_amd_profiling_async_copy_enable(enabled));
        hsa_signal_t done = copy(device_words(1), host_words(1), 4);
        wait_for_zero(done);
        OK(hsa_amd_profiling_get_async_copy_time(done, &time));
        CHECK(time.start && time.start <= time.end);
        fputs("timed once\n", stderr);
    }
}

static const struct scenario scenarios[] = {
    WORKS(copy_waits_for_its_dependency),
    WORKS(copies_run_late),
    WORKS(empty_copy_never_signals),
    WORKS(arguments_are_checked),
    ABORTS(pageable_source, "a copy reads*not live HSA memory*ordinary host memory"),
    ABORTS(source_that_the_gpu_cannot_reach, "a GPU that it names may not access"),
    ABORTS(copy_past_the_end, "a copy writes*0 bytes after the 4-byte device allocation"),
    ABORTS(blocking_copy_past_the_end, "a copy reads*0 bytes after"),
    ABORTS(vram_with_no_gpu_named, "names no GPU"),
    ABORTS(overlapping_copy, "overlaps itself"),
    ABORTS(dependency_on_a_later_copy, "submitted later"),
    ABORTS(memory_freed_during_a_copy, "freed while a kernel or copy uses them"),
    ABORTS(copy_of_unreleased_output, "a copy uses what a kernel wrote*release fence"),
    ABORTS(peer_use_of_unreleased_output, "another GPU uses what a kernel wrote*release fence"),
    ABORTS(host_use_of_unreleased_output, "the host uses what a kernel wrote*release fence"),
    ABORTS(kernel_use_of_unacquired_copy, "a kernel uses what a copy wrote*acquire fence"),
    WORKS(agent_scope_is_enough_between_kernels),
    WORKS(fill_counts_words),
    WORKS(rectangles_are_copied),
    ABORTS(copy_times_need_profiling, "timed once*its copy was not profiled"),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
