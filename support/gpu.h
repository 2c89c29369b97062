/* The AMD GPUs that Carmine knows. Ask a row for a property; never compare names. */
#pragma once

#include "support/arena.h"
#include "support/gpu_feature.h"

#include <stdbool.h>
#include <stddef.h>

/* What a target ID can turn on or off, as in "gfx942:sramecc+:xnack-". */
enum gpu_mode { GPU_MODE_SRAMECC = 1 << 0, GPU_MODE_XNACK = 1 << 1 };

struct gpu {
    const char *name;
    unsigned isa_version; /* major * 1000 + minor * 100 + stepping, as ocml numbers them */
    unsigned elf_machine; /* EF_AMDGPU_MACH */
    unsigned wave_size;   /* of the code that Carmine emits */
    unsigned features;    /* enum gpu_feature */
    unsigned modes;       /* enum gpu_mode */
};

extern const struct gpu gpu_table[];
extern const size_t gpu_count;

/* Takes a processor or a target ID such as "gfx942:xnack-". NULL when unknown. */
const struct gpu *gpu_find(const char *name);
const struct gpu *gpu_find_by_elf_machine(unsigned elf_machine);

/* Code for a mode that is neither on nor off runs either way. */
struct gpu_target {
    const struct gpu *gpu;
    unsigned on, off; /* enum gpu_mode */
};

/* Returns NULL, or what is wrong with the target ID. */
const char *gpu_target_parse(const char *id, struct gpu_target *target);
/* From the e_flags of a code object of version 4 or later. False for an unknown processor. */
bool gpu_target_from_elf_flags(unsigned flags, struct gpu_target *target);
/* The canonical spelling, which LLVM's and AMD's tools expect. */
const char *gpu_target_id(struct arena *arena, struct gpu_target target);
