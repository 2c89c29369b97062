/* Where AMD's HSA runtime is looked for: the loader's path, then $ROCM_PATH or /opt/rocm. */
#pragma once

#include "support/arena.h"

/* A handle from dlopen. Otherwise NULL, with the loader's reason in *failure. */
void *rocr_library_open(struct arena *arena, const char **failure);
