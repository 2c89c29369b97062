/* NVIDIA's architectures, by the NN of sm_NN. */
#pragma once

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

/* `suffix` is the letter of sm_90a, or 0. */
bool cuda_arch_is_known(unsigned number, char suffix);
