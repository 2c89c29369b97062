/* A program that the driver starts, in a process group of its own, so that stopping it also stops
 * whatever it has started. It dies with the driver. */
#pragma once

#include "support/arena.h"

#include <sys/types.h>

/* `errors` replaces its standard error unless it is -1. Returns -1 with errno set on failure. */
pid_t child_start(struct arena *arena, string_list command, int errors);
/* Ends what is left of the group, and waits until it is gone. */
void child_stop(pid_t group);
/* Replaces the driver by `command`. Returns only on failure, with errno set. */
void child_become(struct arena *arena, string_list command);
