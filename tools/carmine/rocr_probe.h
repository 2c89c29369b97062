/* Asks the installed ROCr which GPUs it drives. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>

struct rocr_probe {
    const char *path;    /* NULL when it cannot be loaded */
    const char *failure; /* why it did not load or start, or NULL */
    string_list gpus;
};

struct rocr_probe rocr_probe(struct arena *arena, bool should_start);
