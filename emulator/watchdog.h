/* Decides when the GPUs have hung. Time counts only while the host is waiting for them, since it
 * might otherwise still release the waves. */
#pragma once

#include "emulator/block.h"

enum verdict {
    VERDICT_NONE,
    VERDICT_DEADLOCK, /* every wave has only spun, polled between sleeps, or sat at a barrier */
    VERDICT_SUSPECT,  /* waves compute, but none has written memory or ended for long */
};

void watchdog_note_slice(const struct slice *slice);
/* Starts the clocks again. */
void watchdog_reset(void);
enum verdict watchdog_verdict(void);
/* After VERDICT_SUSPECT: it is not given again until something is written. */
void watchdog_acknowledge(void);
