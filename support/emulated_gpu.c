#include "support/emulated_gpu.h"

#include <string.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

static const struct emulated_gpu table[] = {
    {"gfx900", ":xnack-", 0x687f, 1500, 16 * KIB, 4 * MIB, 8191 * KIB, .lists_old_pools = true},
    {"gfx942", ":sramecc+:xnack-", 0x74a1, 2100, 32 * KIB, 4 * MIB, 8191 * KIB, false},
    {"gfx1030", "", 0x73bf, 2250, 16 * KIB, 4 * MIB, 8191 * KIB, .lists_old_pools = true},
    {"gfx1100", "", 0x744c, 2500, 32 * KIB, 6 * MIB, 32767 * 256, false},
};

const struct emulated_gpu *emulated_gpu_find(const char *name, size_t length) {
    for (const struct emulated_gpu *gpu = table; gpu < table + ARRAY_COUNT(table); gpu++)
        if (strlen(gpu->name) == length && memcmp(gpu->name, name, length) == 0) return gpu;
    return NULL;
}

const char *emulated_gpu_names(struct arena *arena) {
    const char *names = table[0].name;
    for (size_t i = 1; i < ARRAY_COUNT(table); i++)
        names = arena_format(arena, "%s, %s", names, table[i].name);
    return names;
}
