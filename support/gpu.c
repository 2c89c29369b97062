#include "support/gpu.h"

#include "support/arena.h"

#include <string.h>

const struct gpu gpu_table[] = {
    {"gfx900", 9000, 0x2c, 64, 0},
    {"gfx942", 9402, 0x4c, 64, GPU_DOT4_SIGNED | GPU_DOT4_UNSIGNED | GPU_MFMA},
    {"gfx1030", 10300, 0x36, 32, GPU_DOT4_SIGNED | GPU_DOT4_UNSIGNED | GPU_PERMLANE},
    {"gfx1100", 11000, 0x41, 32, GPU_DOT4_MIXED | GPU_DOT4_UNSIGNED | GPU_PERMLANE | GPU_WMMA},
};
const size_t gpu_count = ARRAY_COUNT(gpu_table);

const struct gpu *gpu_find(const char *name) {
    size_t length = strcspn(name, ":");
    for (const struct gpu *gpu = gpu_table; gpu < gpu_table + gpu_count; gpu++)
        if (strlen(gpu->name) == length && strncmp(gpu->name, name, length) == 0) return gpu;
    return NULL;
}

const struct gpu *gpu_find_by_elf_machine(unsigned elf_machine) {
    for (const struct gpu *gpu = gpu_table; gpu < gpu_table + gpu_count; gpu++)
        if (gpu->elf_machine == elf_machine) return gpu;
    return NULL;
}
