/* NVIDIA's architectures, by the NN of sm_NN. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>
#include <stddef.h>

struct cuda_arch {
    unsigned number;
    const char *suffixes;
    bool retired; /* nvcc 13.0 refuses it; here it is accepted, but not listed or part of `all` */
};

/* Oldest first. */
extern const struct cuda_arch cuda_arch_table[];
extern const size_t cuda_arch_count;

#define CUDA_ARCH_EACH(arch)                                                                       \
    for (const struct cuda_arch *arch = cuda_arch_table; arch < cuda_arch_table + cuda_arch_count; \
         arch++)

/* compute_90a is {90, 'a'}. */
struct arch {
    unsigned number;
    char suffix;
};

/* Reads what follows sm_ or compute_. True for an architecture of the table, for one before them
 * all, which becomes the first, and for the unique number of an AMD GPU. */
bool cuda_arch_parse(const char *text, struct arch *arch);
/* "90a" */
const char *cuda_arch_name(struct arena *arena, struct arch arch);
