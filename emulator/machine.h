/* The emulated machine's life, clock and threads. One lock guards all of its state; it is dropped
 * only to run waves, move bytes, sleep and call the program back. Unless a header says otherwise,
 * the emulator's functions need that lock. */
#pragma once

#include "emulator/report.h"
#include "emulator/rocr.h"
#include "support/arena.h"
#include "support/clock.h"

#include <pthread.h>

enum { NANOSECONDS_PER_TICK = 10 }; /* of HSA's timestamps */
#define NEVER UINT64_MAX

#define REQUIRE(condition, error)                                                                  \
    do {                                                                                           \
        if (!(condition)) return (hsa_status_t)HSA_STATUS_ERROR_##error;                           \
    } while (0)

/* Holds the lock to the end of the enclosing scope. */
#define LOCKED __attribute__((cleanup(machine_unlock_at_exit))) bool locked = machine_lock()
/* Opens an HSA function. */
#define ENTER()                                                                                    \
    LOCKED;                                                                                        \
    REQUIRE(machine_is_running(__func__), NOT_INITIALIZED)

bool machine_lock(void);
/* For a signal handler: gives up after a moment, and in a forked child. */
bool machine_try_lock(void);
void machine_unlock(void);
void machine_unlock_at_exit(const bool *locked);
/* False, after a message about `caller`, outside hsa_init and hsa_shut_down. Needs no lock. */
bool machine_is_running(const char *caller);

/* Numbers events in the order in which they happen, from 1. */
uint64_t machine_next_moment(void);
/* Drops the lock until `condition` is signalled or `deadline`, which may be NEVER, has come. */
void machine_sleep(pthread_cond_t *condition, uint64_t deadline);

static inline uint64_t round_up(uint64_t value, uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline uint64_t lesser(uint64_t a, uint64_t b) { return a < b ? a : b; }

/* HSA's handles and the GPU's addresses are integers. */
static inline void *as_pointer(uint64_t address) { return (void *)(uintptr_t)address; }
