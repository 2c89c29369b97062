#include "support/gpu.h"

#include <string.h>

/* The matrix features name the forms of gfx942 and gfx11. Other generations lack some of these or
 * lay their operands out differently, so they take the portable code. */
enum {
    DOT = GPU_DOT4_SIGNED | GPU_DOT4_UNSIGNED,
    CDNA2 = DOT | GPU_PACKED_FLOAT | GPU_FAST_MULTIPLY,
    CDNA3 = CDNA2 | GPU_MFMA | GPU_FLAT_SCRATCH,
    RDNA2 = DOT | GPU_DOT2_HALVES | GPU_PERMLANE,
    RDNA4 = GPU_DOT4_MIXED | GPU_DOT4_UNSIGNED | GPU_PERMLANE | GPU_FLAT_SCRATCH,
    RDNA3 = RDNA4 | GPU_DOT2_HALVES | GPU_WMMA,
    XNACK = GPU_MODE_XNACK,
    BOTH_MODES = GPU_MODE_XNACK | GPU_MODE_SRAMECC,
};

/* The build reads the names from here, to make a toolkit root for each. */
const struct gpu gpu_table[] = {
    {"gfx900", 9000, 0x2c, 64, 0, XNACK},
    {"gfx902", 9002, 0x2d, 64, 0, XNACK},
    {"gfx904", 9004, 0x2e, 64, 0, XNACK},
    {"gfx906", 9006, 0x2f, 64, DOT, BOTH_MODES},
    {"gfx908", 9008, 0x30, 64, DOT, BOTH_MODES},
    {"gfx909", 9009, 0x31, 64, 0, XNACK},
    {"gfx90a", 9010, 0x3f, 64, CDNA2, BOTH_MODES},
    {"gfx90c", 9012, 0x32, 64, 0, XNACK},
    {"gfx942", 9402, 0x4c, 64, CDNA3, BOTH_MODES},
    {"gfx950", 9500, 0x4f, 64, CDNA3, BOTH_MODES},
    {"gfx1010", 10100, 0x33, 32, GPU_PERMLANE, XNACK},
    {"gfx1011", 10101, 0x34, 32, RDNA2, XNACK},
    {"gfx1012", 10102, 0x35, 32, RDNA2, XNACK},
    {"gfx1013", 10103, 0x42, 32, GPU_PERMLANE, XNACK},
    {"gfx1030", 10300, 0x36, 32, RDNA2, 0},
    {"gfx1031", 10301, 0x37, 32, RDNA2, 0},
    {"gfx1032", 10302, 0x38, 32, RDNA2, 0},
    {"gfx1033", 10303, 0x39, 32, RDNA2, 0},
    {"gfx1034", 10304, 0x3e, 32, RDNA2, 0},
    {"gfx1035", 10305, 0x3d, 32, RDNA2, 0},
    {"gfx1036", 10306, 0x45, 32, RDNA2, 0},
    {"gfx1100", 11000, 0x41, 32, RDNA3, 0},
    {"gfx1101", 11001, 0x46, 32, RDNA3, 0},
    {"gfx1102", 11002, 0x47, 32, RDNA3, 0},
    {"gfx1103", 11003, 0x44, 32, RDNA3, 0},
    {"gfx1150", 11500, 0x43, 32, RDNA3, 0},
    {"gfx1151", 11501, 0x4a, 32, RDNA3, 0},
    {"gfx1152", 11502, 0x55, 32, RDNA3, 0},
    {"gfx1153", 11503, 0x58, 32, RDNA3, 0},
    {"gfx1200", 12000, 0x48, 32, RDNA4, 0},
    {"gfx1201", 12001, 0x4e, 32, RDNA4, 0},
    {"gfx1250", 12500, 0x49, 32, RDNA4, 0},
    {"gfx1251", 12501, 0x5a, 32, RDNA4, 0},
};
const size_t gpu_count = ARRAY_COUNT(gpu_table);

/* In canonical order. Each has two bits of e_flags. */
static const struct mode {
    const char *name;
    enum gpu_mode bit;
    unsigned elf_shift;
} modes[] = {{"sramecc", GPU_MODE_SRAMECC, 10}, {"xnack", GPU_MODE_XNACK, 8}};
enum { ELF_MACHINE_MASK = 0xff, ELF_MODE_MASK = 3, ELF_MODE_OFF = 2, ELF_MODE_ON = 3 };

static bool is_named(const char *name, const char *text, size_t length) {
    return strlen(name) == length && strncmp(name, text, length) == 0;
}

const struct gpu *gpu_find(const char *name) {
    for (const struct gpu *gpu = gpu_table; gpu < gpu_table + gpu_count; gpu++)
        if (is_named(gpu->name, name, strcspn(name, ":"))) return gpu;
    return NULL;
}

const struct gpu *gpu_find_by_elf_machine(unsigned elf_machine) {
    for (const struct gpu *gpu = gpu_table; gpu < gpu_table + gpu_count; gpu++)
        if (gpu->elf_machine == elf_machine) return gpu;
    return NULL;
}

const char *gpu_target_parse(const char *id, struct gpu_target *target) {
    *target = (struct gpu_target){.gpu = gpu_find(id)};
    if (!target->gpu) return "no such GPU is known";
    for (const char *colon = strchr(id, ':'); colon; colon = strchr(colon + 1, ':')) {
        size_t length = strcspn(colon + 1, ":");
        char sign = colon[length];
        if (sign != '+' && sign != '-') return "a feature must end in + or -";
        unsigned bit = 0;
        for (const struct mode *mode = modes; mode < modes + ARRAY_COUNT(modes); mode++)
            if (is_named(mode->name, colon + 1, length - 1)) bit = mode->bit;
        if (!(bit & target->gpu->modes)) return "this GPU has no such feature";
        if (bit & (target->on | target->off)) return "a feature is named twice";
        *(sign == '+' ? &target->on : &target->off) |= bit;
    }
    return NULL;
}

bool gpu_target_from_elf_flags(unsigned flags, struct gpu_target *target) {
    *target = (struct gpu_target){.gpu = gpu_find_by_elf_machine(flags & ELF_MACHINE_MASK)};
    if (!target->gpu) return false;
    for (const struct mode *mode = modes; mode < modes + ARRAY_COUNT(modes); mode++) {
        unsigned setting = flags >> mode->elf_shift & ELF_MODE_MASK;
        if (setting == ELF_MODE_ON) target->on |= mode->bit & target->gpu->modes;
        if (setting == ELF_MODE_OFF) target->off |= mode->bit & target->gpu->modes;
    }
    return true;
}

const char *gpu_target_id(struct arena *arena, struct gpu_target target) {
    const char *id = target.gpu->name;
    for (const struct mode *mode = modes; mode < modes + ARRAY_COUNT(modes); mode++)
        if (mode->bit & (target.on | target.off))
            id = arena_format(arena, "%s:%s%c", id, mode->name, mode->bit & target.on ? '+' : '-');
    return id;
}
