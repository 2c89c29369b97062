/* Up to CUDA 4, a string could name a variable or a kernel. NVIDIA's runtime now refuses that, and
 * so does this one unless CARMINE_STRING_SYMBOLS=1. */
#pragma once

#include "runtime/core/handle.h"

/* For a `symbol` that is no handle: the variable (HANDLE_SHADOW) or kernel (HANDLE_STUB) that it
 * names as a string. NULL when it names none or several, or when strings are refused, which the
 * user is then told once. `symbol` need not be readable. */
void *names_find(enum handle_kind kind, const void *symbol);
