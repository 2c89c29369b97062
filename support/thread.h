/* The threads that a library starts inside a user's program. */
#pragma once

#include <stdbool.h>

/* Starts a detached thread. It takes no signal that is sent to the process, but its own faults
 * reach the program's handlers. */
bool thread_start(const char *name, void *(*body)(void *), void *data);
