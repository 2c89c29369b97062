/* The AMD GPUs that Carmine knows. Ask a row for a property; never compare names. */
#pragma once

#include "support/gpu_feature.h"

#include <stddef.h>

struct gpu {
    const char *name;
    unsigned isa_version; /* major * 1000 + minor * 100 + stepping, as ocml numbers them */
    unsigned elf_machine; /* EF_AMDGPU_MACH */
    unsigned wave_size;   /* of the code that Carmine emits */
    unsigned features;    /* enum gpu_feature */
};

extern const struct gpu gpu_table[];
extern const size_t gpu_count;

/* Takes a processor or a target ID such as "gfx942:xnack-". NULL when unknown. */
const struct gpu *gpu_find(const char *name);
const struct gpu *gpu_find_by_elf_machine(unsigned elf_machine);
