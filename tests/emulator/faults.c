/* What a kernel's faults report, and how they reach the program. */
#include "tests/emulator/rig.h"

#include <unistd.h>

static void overrun_reaches_the_event_handler(void) {
    uint32_t *words = device_words(100), *state = host_words(1);
    hook_page_faults();
    hsa_signal_t bystander = submit_to(new_queue(gpu, HSA_QUEUE_TYPE_MULTI),
                                       launch("wait_for", 1, 1, host_words(1), state, 1));
    wait_for_word(state, 1);
    hsa_signal_t done = submit(launch("fill", 2, 64, words, NULL, 0));
    struct failure failure = wait_for_failure();
    CHECK(failure.status == 0 && failure.on_other_thread &&
          failure.fault.agent.handle == gpu.handle);
    CHECK(failure.fault.virtual_address == (uintptr_t)words);
    CHECK(stays_pending(done) && stays_pending(bystander));
    wait_for_zero(submit_to(new_queue(peer, HSA_QUEUE_TYPE_MULTI), barrier((hsa_signal_t){0})));
    OK(hsa_amd_memory_pool_free(words));
    OK(hsa_signal_destroy(done));
    OK(hsa_queue_destroy(queue));
}

static void underrun(void) {
    expect_page_fault(launch("copy", 1, 1, host_words(1), device_words(4) - 2, 0));
}
static void null_pointer(void) { expect_page_fault(launch("add_one", 1, 1, NULL, NULL, 0)); }

static void use_after_free(void) {
    uint32_t *words = device_words(4);
    OK(hsa_amd_memory_pool_free(words));
    device_words(4);
    expect_page_fault(launch("set", 1, 1, words + 1, NULL, 0));
}

static void page_fault_with_no_handler(void) { run(launch("set", 1, 1, NULL, NULL, 0)); }

static void second_page_fault(void) {
    null_pointer();
    wait_for_zero(
        submit_to(new_queue(gpu, HSA_QUEUE_TYPE_MULTI), launch("set", 1, 1, NULL, NULL, 0)));
}

static void expect_queue_error(packet faulty, int status) {
    hsa_signal_t done = submit(faulty), next = submit(barrier((hsa_signal_t){0}));
    struct failure failure = wait_for_failure();
    CHECK(failure.status == status && failure.on_other_thread);
    CHECK(stays_pending(done) && hsa_signal_load_relaxed(next) == 1);
    wait_for_zero(submit_to(new_queue(gpu, HSA_QUEUE_TYPE_MULTI),
                            launch("set", 1, 1, host_words(1), NULL, 0)));
}

static void trap(void) {
    expect_queue_error(launch("trap", 8, 64, NULL, NULL, 0), HSA_STATUS_ERROR_EXCEPTION);
}

static void unknown_instruction(void) {
    expect_queue_error(launch("unknown_instruction", 1, 1, NULL, NULL, 0),
                       HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION);
}

static void expect_violation(const char *kernel, uint32_t *a, uint32_t n) {
    expect_queue_error(launch(kernel, 1, 1, a, NULL, n),
                       HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION);
}

static void shared_overrun(void) { expect_violation("read_shared", host_words(1), 16); }
static void local_overrun(void) { expect_violation("write_local", host_words(1), 100); }
static void misaligned_atomic(void) {
    expect_violation("add_one", (uint32_t *)((char *)device_words(2) + 2), 0);
}

static void trap_with_no_callback(void) {
    OK(hsa_queue_create(gpu, 64, HSA_QUEUE_TYPE_MULTI, NULL, NULL, 0, 0, &queue));
    run(launch("trap", 1, 1, NULL, NULL, 0));
}

static void expect_deadlock(packet hanging) {
    hsa_signal_t done = submit(hanging);
    while (!has_failed()) CHECK(stays_pending(done));
    FAILS(wait_for_failure().status, EXCEPTION);
}

static void grid_too_large_to_be_resident(void) {
    expect_deadlock(launch("meet_all_blocks", 1000, 256, host_words(1), NULL, 1000));
}

static void endless_polling_between_sleeps(void) {
    expect_deadlock(launch("count_polls", 1, 1, host_words(1), host_words(1), 1));
}

static void endless_counting_is_only_suspected(void) {
    uint32_t *flag = host_words(1);
    hsa_signal_t done = submit(launch("count_polls", 1, 1, flag, host_words(1), 0));
    while (lseek(STDERR_FILENO, 0, SEEK_CUR) == 0) CHECK(stays_pending(done));
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    wait_for_zero(done);
}

static void long_sleep_is_no_deadlock(void) { run(launch("sleep", 1, 1, NULL, NULL, 130000000)); }

static void page_bounds_let_small_overruns_pass(void) {
    uint32_t *words = device_words(1);
    run(launch("fill", 4, 256, words, NULL, 0));
    expect_page_fault(launch("set", 1, 1, words + 1024, NULL, 0));
}

#define IMPATIENT .variable = "CARMINE_DEADLOCK_TIMEOUT=1"

static const struct scenario scenarios[] = {
    SAYS(overrun_reaches_the_event_handler,
         "out-of-bounds global write of 4 bytes*fill on GPU 0*(36,0,0) of block (1,0,0)*"
         "global_store_*#0 fill*kernels.cl:18:*0 bytes after the 400-byte device allocation"),
    SAYS(underrun, "out-of-bounds global read*8 bytes before the 16-byte device allocation"),
    SAYS(null_pointer, "global atomic of 4 bytes at 0x0*a null pointer"),
    SAYS(use_after_free, "use-after-free global write*4 bytes inside the freed 16-byte device"),
    ABORTS(page_fault_with_no_handler, "out-of-bounds*no system event handler"),
    ABORTS(second_page_fault, "only its first memory fault"),
    SAYS(trap, "the kernel trapped*trap on GPU 0*s_trap"),
    SAYS(unknown_instruction, "cannot execute an instruction*unknown_instruction+0x"),
    SAYS(shared_overrun, "out-of-bounds shared read of 4 bytes at 0x40*64 bytes of shared memory"),
    SAYS(local_overrun, "out-of-bounds local write*bytes of stack"),
    SAYS(misaligned_atomic, "misaligned global atomic*2 bytes inside"),
    ABORTS(trap_with_no_callback, "trapped*a queue that has no callback"),
    SAYS(grid_too_large_to_be_resident,
         "deadlock*meet_all_blocks*spinning*kernels.cl*waiting at a barrier*#0 synchronize*"
         "#1 meet_all_blocks*of the 1000 blocks cannot start",
         IMPATIENT),
    SAYS(endless_polling_between_sleeps, "deadlock*count_polls*1 wave is spinning", IMPATIENT),
    SAYS(endless_counting_is_only_suspected, "may have hung*count_polls*1 wave is running",
         IMPATIENT),
    WORKS(long_sleep_is_no_deadlock, IMPATIENT),
    SAYS(page_bounds_let_small_overruns_pass, "4092 bytes after",
         .variable = "CARMINE_EMULATE_BOUNDS=page"),
};

int main(void) { return run_scenarios(scenarios, ARRAY_COUNT(scenarios)); }
