#include "emulator/watchdog.h"

#include "emulator/settings.h"

/* A long computation looks like a hang, so it gets more time, and then only a warning. */
enum { TIMEOUTS_UNTIL_SUSPECT = 3 };

static uint64_t wrote_at, worked_at, polled_at;
static bool has_warned;

void watchdog_reset(void) {
    wrote_at = worked_at = clock_now();
    has_warned = false;
}

void watchdog_note_slice(const struct slice *slice) {
    const uint64_t *executed = slice->core.executed;
    /* A wave that looks at nothing but the clock will go on by itself. */
    const bool polls_memory = executed[ISA_CLASS_MEMORY] || executed[ISA_CLASS_LDS];
    if (slice->core.stores || slice->waves_started || slice->end == SLICE_EMPTIED)
        watchdog_reset();
    else if (slice->did_work)
        worked_at = clock_now();
    else if (polls_memory || (slice->end == SLICE_STUCK && !slice->core.clock_reads))
        polled_at = clock_now();
}

enum verdict watchdog_verdict(void) {
    const uint64_t now = clock_now(), timeout = settings.deadlock_seconds * SECOND;
    if (!signals_host_is_waiting()) wrote_at = worked_at = now;
    if (!timeout) return VERDICT_NONE;
    if (polled_at >= worked_at + timeout) return VERDICT_DEADLOCK;
    if (now - wrote_at >= TIMEOUTS_UNTIL_SUSPECT * timeout && !has_warned) return VERDICT_SUSPECT;
    return VERDICT_NONE;
}

void watchdog_acknowledge(void) { has_warned = true; }
