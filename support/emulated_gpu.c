#include "support/emulated_gpu.h"

#include <string.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* What the GPUs of one generation share. */
#define GFX9 16 * KIB, 4 * MIB, 8191 * KIB, .lists_old_pools = true
#define GFX10 GFX9
#define GFX942 32 * KIB, 4 * MIB, 8191 * KIB, .lists_old_pools = false
#define GFX11 32 * KIB, 6 * MIB, 32767 * 256, .lists_old_pools = false
#define XNACK_OFF ":xnack-"
#define WITH_ECC ":sramecc+" XNACK_OFF

static const struct emulated_gpu table[] = {
    {"gfx900", XNACK_OFF, 0x687f, 1500, GFX9}, {"gfx902", XNACK_OFF, 0x15dd, 1250, GFX9},
    {"gfx904", XNACK_OFF, 0x69af, 1300, GFX9}, {"gfx906", WITH_ECC, 0x66a1, 1725, GFX9},
    {"gfx909", XNACK_OFF, 0x15d8, 1200, GFX9}, {"gfx90a", WITH_ECC, 0x740f, 1700, GFX9},
    {"gfx90c", XNACK_OFF, 0x1636, 1750, GFX9}, {"gfx942", WITH_ECC, 0x74a1, 2100, GFX942},
    {"gfx1030", "", 0x73bf, 2250, GFX10},      {"gfx1031", "", 0x73df, 2580, GFX10},
    {"gfx1032", "", 0x73ff, 2590, GFX10},      {"gfx1033", "", 0x163f, 1600, GFX10},
    {"gfx1034", "", 0x743f, 2815, GFX10},      {"gfx1035", "", 0x1681, 2200, GFX10},
    {"gfx1036", "", 0x164e, 2200, GFX10},      {"gfx1100", "", 0x744c, 2500, GFX11},
    {"gfx1101", "", 0x747e, 2430, GFX11},      {"gfx1102", "", 0x7480, 2655, GFX11},
    {"gfx1103", "", 0x15bf, 2700, GFX11},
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
