/* From -arch, -code and -gencode to the images that a build makes (docs/targets.md). */
#pragma once

#include "driver/options.h"
#include "support/capability_map.h"
#include "support/cuda_arch.h"

typedef LIST(struct arch) arch_list;

/* What the surroundings say about GPUs. */
struct targets {
    struct capability_map map;
    /* Target IDs that every sm_NN means. When there is none, the map decides. */
    string_list fixed;
    /* The GPUs of this machine, for -arch=native. */
    string_list present;
};

struct machine_code {
    const char *target;
    struct arch arch;
};

/* The lists of architectures ascend, without repeats. */
struct selection {
    LIST(struct machine_code) machine; /* at most one for a target ID */
    arch_list portable;
    arch_list named; /* all that the command line names, compiled or not */
};

bool architecture_select(struct arena *arena, struct diag *diag, const struct options *options,
                         const struct targets *targets, struct selection *selection);
void architecture_insert(struct arena *arena, arch_list *list, struct arch arch);
/* Answers --list-gpu-arch and --list-gpu-code. */
void architecture_print_list(FILE *stream, const struct options *options);
