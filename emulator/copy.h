/* The DMA engines. A copy runs late, on a worker thread, and in no order but its signals'. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Runs one copy that is due, dropping the lock meanwhile. Otherwise returns false, and brings
 * *deadline forward to when one may be. */
bool copies_run_one(uint64_t *deadline);
bool copies_are_pending(void);
/* Sleeps until no copy is moving bytes. None starts until the lock is dropped again. */
void copies_wait_until_idle(void);
void copies_cancel_all(void);
