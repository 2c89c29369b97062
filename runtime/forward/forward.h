/* libcudart and libcuda hold no state: each function finds its namesake in the one core of the
 * process, libcarmine.so.1. This part is linked into programs, so it needs only the C library. */
#pragma once

#include <stdbool.h>

/* Remembers the function in `slot`. NULL when there is no core, or when it is too old. */
void *forward_find(void **slot, const char *name, bool per_thread_stream);
/* Says once why, and gives the error code. */
int forward_fail(bool is_driver);
