/* The order of waves, blocks and queues, and what CARMINE_STATS counts. */
#include "tests/emulator/rig.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

static void barriers_hold(void) {
    enum { BLOCKS = 300, WORDS = BLOCKS * 256 };
    uint32_t *words = host_words(WORDS);
    submit(launch("fill", BLOCKS, 256, words, NULL, 0));
    run(launch("reverse", BLOCKS, 256, words, NULL, 0));
    for (uint32_t i = 0; i < WORDS; i++) CHECK(words[i] == (i ^ 255));
}

static void last_wave_is_partial(void) {
    uint32_t *words = host_words(3 * 70);
    run(launch("fill", 3, 70, words, NULL, 1));
    for (uint32_t i = 0; i < 3 * 70; i++) CHECK(words[i] == i + 1);
}

static void spinning_wave_lets_its_block_run(void) {
    uint32_t *seen = host_words(1);
    run(launch("hand_off", 1, 256, seen, NULL, 7));
    CHECK(*seen == 7);
}

/* Turns of one length would give two lengths of step at most. */
static void turns_vary_in_length(void) {
    enum { SAMPLES = 32 };
    uint32_t *counts = host_words(SAMPLES), least = UINT32_MAX, most = 0;
    run(launch("watch_turns", 1, 256, host_words(1), counts, SAMPLES));
    for (int i = 2; i < SAMPLES; i++) {
        least = MIN(least, counts[i] - counts[i - 1]);
        most = MAX(most, counts[i] - counts[i - 1]);
    }
    CHECK(most - least > 1);
}

static void resident_blocks_can_meet(void) {
    uint32_t *arrived = host_words(1);
    run(launch("meet_all_blocks", 32, 256, arrived, NULL, 32));
    CHECK(*arrived == 32);
}

static void queues_overlap(void) {
    uint32_t *flag = device_words(1), *state = host_words(1);
    OK(hsa_amd_memory_fill(flag, 0, 1));
    hsa_signal_t waiter = submit(launch("wait_for", 1, 1, flag, state, 0));
    wait_for_word(state, 1);
    submit_to(new_queue(gpu, HSA_QUEUE_TYPE_MULTI), launch("set", 1, 1, flag, NULL, 1));
    wait_for_zero(waiter);
    CHECK(*state == 2);
}

static void waiting_costs_no_cpu(void) {
    for (uint32_t sleeps = 0; sleeps < 2; sleeps++) {
        uint32_t *flag = host_words(1), *state = host_words(1);
        hsa_signal_t done = submit(launch("wait_for", 1, 64, flag, state, sleeps));
        wait_for_word(state, 1);
        clock_t before = clock();
        usleep(300000);
        CHECK(clock() - before < CLOCKS_PER_SEC / 20);
        __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
        wait_for_zero(done);
    }
}

static void sleeping_costs_little_cpu(void) {
    clock_t before = clock();
    run(launch("sleep", 4, 64, NULL, NULL, 40000000));
    CHECK(clock() - before < CLOCKS_PER_SEC / 5);
}

static void busy_host_is_no_deadlock(void) {
    uint32_t *flag = host_words(1);
    hsa_signal_t done = submit(launch("wait_for", 1, 1, flag, host_words(1), 0));
    usleep(1400000);
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    wait_for_zero(done);
}

enum { RECORDS = 64 };

static void restart_with_schedule(const char *seed) {
    OK(hsa_shut_down());
    setenv("CARMINE_SCHEDULE", seed, 1);
    start_hsa();
    use_kernels(code_object(gpu_name));
}

static void schedules_differ_and_repeat(void) {
    const char *const seeds[] = {"1", "2", "1"};
    uint32_t orders[3][RECORDS], apertures[3];
    for (int i = 0; i < 3; i++) {
        restart_with_schedule(seeds[i]);
        uint32_t *order = host_words(RECORDS);
        run(launch("record_order", RECORDS / 4, 256, order, host_words(1), 0));
        memcpy(orders[i], order, sizeof orders[i]);
        run(launch("aperture", 1, 1, order, NULL, 0));
        apertures[i] = *order;
    }
    CHECK(memcmp(orders[0], orders[1], sizeof orders[0]) != 0);
    CHECK(memcmp(orders[0], orders[2], sizeof orders[0]) == 0);
    CHECK(apertures[0] != apertures[1]);
}

static void stats_count_each_dispatch(void) {
    struct arena arena = {0};
    struct bytes text;
    const char *path = arena_format(&arena, "/proc/self/fd/%d", memfd_create("stats", 0));
    setenv("CARMINE_STATS", path, 1);
    restart_with_schedule("");
    for (unsigned blocks = 1; blocks <= 3; blocks += 2)
        run(launch("fill", blocks, 128, host_words(384), NULL, 0));
    CHECK(file_read(&arena, path, &text));
    unsigned long waves[2], totals[2];
    char *at = (char *)text.data;
    const char *start = arena_format(&arena, "fill\t%s\t", gpu_name);
    for (int line = 0; line < 2; line++, at++) {
        CHECK(strncmp(at, start, strlen(start)) == 0);
        waves[line] = strtoul(at + strlen(start), &at, 10);
        unsigned long rest = totals[line] = strtoul(at, &at, 10);
        while (*at == '\t') rest -= strtoul(at, &at, 10);
        CHECK(rest == 0 && *at == '\n');
    }
    uint32_t wave_size;
    OK(hsa_agent_get_info(gpu, HSA_AGENT_INFO_WAVEFRONT_SIZE, &wave_size));
    CHECK(!*at && waves[0] == 128 / wave_size && waves[1] == 3 * waves[0]);
    CHECK(totals[0] > 0 && totals[1] == 3 * totals[0]);
    arena_release(&arena);
}

#define IN_EVERY_MODE(function)                                                                    \
    WORKS(function, .variable = "CARMINE_EMULATE_THREADS=1"),                                      \
        WORKS(function, .variable = "CARMINE_EMULATE_THREADS=8"),                                  \
        WORKS(function, .variable = "CARMINE_SCHEDULE=3")

static const struct scenario scenarios[] = {
    IN_EVERY_MODE(barriers_hold),
    IN_EVERY_MODE(spinning_wave_lets_its_block_run),
    IN_EVERY_MODE(resident_blocks_can_meet),
    IN_EVERY_MODE(queues_overlap),
    WORKS(last_wave_is_partial),
    WORKS(turns_vary_in_length),
    WORKS(waiting_costs_no_cpu),
    WORKS(sleeping_costs_little_cpu, .variable = "CARMINE_EMULATE_THREADS=1"),
    WORKS(busy_host_is_no_deadlock, .variable = "CARMINE_DEADLOCK_TIMEOUT=1"),
    WORKS(schedules_differ_and_repeat),
    WORKS(stats_count_each_dispatch),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
