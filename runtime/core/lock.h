/* The one lock over the core's state. A call holds it alone, or shares it with others.
 *
 * Sharing writes only the thread's own flag. A call that shares may read all state that is changed
 * only alone, and may take one inner lock, which guards some of the rest. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* Takes it alone. */
void api_lock(void);
/* Gives it up, however it is held, with any inner lock. */
void api_unlock(void);
/* Gives up the lock, which is held alone, until `condition` is signalled or the time has passed; 0
 * sets no limit. */
void api_wait(pthread_cond_t *condition, unsigned milliseconds);

/* Takes it alone when the host has no memory for the thread's flag. */
void lock_share(void);
bool lock_is_shared(void);
/* Does nothing when it is held alone. Returns false if the thread has another inner lock. */
bool lock_take_inner(pthread_mutex_t *inner);
/* Whether the thread may change what `inner` guards. */
bool lock_covers(const pthread_mutex_t *inner);
/* How often it has been held alone. */
uint64_t lock_times_alone(void);
