/* What the environment asks of the emulator. Fixed from hsa_init on. */
#pragma once

#include "support/sanitizer.h"

#include <stdbool.h>
#include <stdint.h>

struct settings {
    const char *stats_file; /* NULL for none */
    bool shuffles;          /* waves run in the order that `seed` gives, on one thread */
    uint64_t seed;
    uint64_t threads;
    uint64_t vram_size;      /* of each GPU */
    uint64_t bounds_granule; /* a kernel may touch the whole of each one that an allocation does */
    uint64_t deadlock_seconds; /* 0 never gives up */
    bool old_rocr;             /* offer only what ROCr 5.2.3 has */
    bool zeroes_memory;        /* new global memory holds zeros, and not junk */
    enum sanitizer_tool tool;
    bool checks_leaks;
};

extern struct settings settings;

/* False, after a message, when a variable has a bad value. */
bool settings_read(void);
