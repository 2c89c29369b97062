#include "emulator/machine.h"

#include "emulator/agent.h"
#include "emulator/copy.h"
#include "emulator/event.h"
#include "emulator/executable.h"
#include "emulator/queue.h"
#include "emulator/sanitizer/sanitizer.h"
#include "emulator/settings.h"

#include <stdatomic.h>
#include <time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_uint users; /* calls of hsa_init not yet shut down */
static bool has_started, is_forked_child;

static void refuse_if_forked(void) {
    if (is_forked_child) refuse("an HSA call in the forked child of a process that uses the GPU");
}

bool machine_lock(void) {
    refuse_if_forked();
    pthread_mutex_lock(&lock);
    return true;
}

bool machine_try_lock(void) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec++;
    return !is_forked_child && pthread_mutex_timedlock(&lock, &until) == 0;
}

void machine_unlock(void) { pthread_mutex_unlock(&lock); }

void machine_unlock_at_exit(const bool *locked) {
    if (*locked) machine_unlock();
}

bool machine_is_running(const char *caller) {
    refuse_if_forked();
    if (users) return true;
    report_note("%s was called %s", caller,
                has_started ? "after hsa_shut_down" : "before hsa_init");
    return false;
}

uint64_t machine_next_moment(void) {
    static uint64_t moment;
    return ++moment;
}

void machine_sleep(pthread_cond_t *condition, uint64_t deadline) {
    struct timespec until = clock_as_timespec(deadline);
    if (deadline == NEVER)
        pthread_cond_wait(condition, &lock);
    else
        pthread_cond_clockwait(condition, &lock, CLOCK_MONOTONIC, &until);
}

static void note_fork(void) { is_forked_child = true; }

hsa_status_t hsa_init(void) {
    LOCKED;
    if (users == 0) {
        /* ROCr's answer when there is no driver. */
        REQUIRE(settings_read() && agents_create(), OUT_OF_RESOURCES);
        if (!has_started) {
            pthread_atfork(NULL, NULL, note_fork);
            allocations_catch_host_access();
        }
        has_started = true;
    }
    users++;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_shut_down(void) {
    ENTER();
    if (users == 1) {
        queues_destroy_all();
        copies_cancel_all();
        events_reset();
        sanitizer_report_leaks();
        executables_destroy_all();
        signals_forget_all();
        allocations_forget_locks();
        allocations_destroy_all();
        allocations_forget_reservations();
    }
    users--;
    return HSA_STATUS_SUCCESS;
}

__attribute__((destructor)) static void check_at_exit(void) {
    if (!users || is_forked_child || !settings.checks_leaks) return;
    LOCKED;
    sanitizer_report_leaks();
}
