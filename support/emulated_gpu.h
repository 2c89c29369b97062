/* The GPUs that the emulator poses as, with what their agents report beyond the GPU table. The
 * clocks and caches are typical of a generation, and affect nothing. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define EMULATE_VARIABLE "CARMINE_EMULATE"

struct emulated_gpu {
    const char *name;
    const char *modes; /* the rest of its target ID */
    uint32_t chip_id, megahertz, l1_size, l2_size;
    uint32_t max_wave_scratch; /* bytes */
    bool lists_old_pools;      /* as ROCr 5.2.3 does, with no extended fine-grained pool */
};

/* By the first `length` bytes of `name`. NULL when it is not emulated. */
const struct emulated_gpu *emulated_gpu_find(const char *name, size_t length);
/* All of their names, for a message. */
const char *emulated_gpu_names(struct arena *arena);
