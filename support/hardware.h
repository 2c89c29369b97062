/* What Linux says of the machine's AMD GPUs, without ROCr's help. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>

struct device_file {
    const char *path;
    int error;         /* why it cannot be read and written, or 0 */
    const char *group; /* that owns it, or NULL */
};

struct hardware_gpu {
    const char *name; /* such as "gfx90a"; NULL when the kernel is too old to say */
    struct device_file render_node;
};

struct hardware {
    unsigned cards; /* AMD's GPUs on the PCI bus */
    struct device_file kfd;
    LIST(struct hardware_gpu) gpus; /* that the driver offers for computing */
};

/* `root` is put before /dev and /sys. */
const struct hardware *hardware_inspect(struct arena *arena, const char *root);
bool hardware_is_usable(const struct hardware *hardware);
/* The names of those GPUs that Carmine can compile for. */
string_list hardware_known_gpus(struct arena *arena, const struct hardware *hardware);
