/* The one thread on which the program is called back: signal handlers and the two error hooks. */
#pragma once

#include "emulator/agent.h"

typedef void queue_callback(hsa_status_t status, hsa_queue_t *source, void *data);

/* Each ends the process, as ROCr does, when the program has no hook that takes the error. */
void events_post_queue_error(queue_callback *callback, hsa_status_t status, hsa_queue_t *queue,
                             void *data);
void events_post_page_fault(const struct agent *gpu, uint64_t address, uint32_t reason);
/* Whether either has happened, so that some work may stay pending for ever. */
bool events_saw_fault(void);

/* Sleeps until no callback is due or running. Refuses to be called from one. */
void events_flush(const char *caller);
/* Forgets every handler. */
void events_reset(void);
