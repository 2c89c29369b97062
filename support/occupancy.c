#include "support/occupancy.h"

#include <sys/param.h>

enum { SGPR_GRANULE = 16, KIB = 1024 };

/* Each row holds from its ISA version up to the next row's. */
static const struct {
    unsigned first_isa_version;
    struct multiprocessor shape;
} generations[] = {
    {9000, {1, 4, 10, 256, 4, 800, 64 * KIB, 16}},
    {9010, {1, 4, 8, 512, 8, 800, 64 * KIB, 16}},
    {9012, {1, 4, 10, 256, 4, 800, 64 * KIB, 16}},
    {9400, {1, 4, 8, 512, 8, 800, 64 * KIB, 16}},
    {9500, {1, 4, 8, 512, 8, 800, 160 * KIB, 16}},
    {10100, {2, 4, 20, 1024, 8, 0, 128 * KIB, 32}},
    {10300, {2, 4, 16, 1024, 16, 0, 128 * KIB, 32}},
    {11000, {2, 4, 16, 1536, 24, 0, 128 * KIB, 32}},
    {11002, {2, 4, 16, 1024, 16, 0, 128 * KIB, 32}},
    {11501, {2, 4, 16, 1536, 24, 0, 128 * KIB, 32}},
    {11502, {2, 4, 16, 1024, 16, 0, 128 * KIB, 32}},
    {12000, {2, 4, 16, 1536, 24, 0, 128 * KIB, 32}},
    {12500, {2, 4, 16, 1024, 16, 0, 128 * KIB, 32}},
};

struct multiprocessor occupancy_multiprocessor(const struct gpu *gpu) {
    size_t row = ARRAY_COUNT(generations) - 1;
    while (row && generations[row].first_isa_version > gpu->isa_version) row--;
    return generations[row].shape;
}

unsigned occupancy_waves_per_simd(const struct gpu *gpu, const struct code_kernel *kernel) {
    struct multiprocessor shape = occupancy_multiprocessor(gpu);
    unsigned vgprs = MAX(kernel->vgprs, 1) * (kernel->wave_size > gpu->wave_size ? 2 : 1);
    unsigned waves = shape.vgprs_per_simd / MAX(roundup(vgprs, shape.vgpr_granule), 1);
    unsigned sgprs = roundup(kernel->sgprs, SGPR_GRANULE);
    if (shape.sgprs_per_simd && sgprs) waves = MIN(waves, shape.sgprs_per_simd / sgprs);
    return MIN(waves, shape.waves_per_simd);
}

unsigned occupancy_blocks(const struct gpu *gpu, const struct code_kernel *kernel, unsigned threads,
                          size_t dynamic_shared_size) {
    struct multiprocessor shape = occupancy_multiprocessor(gpu);
    if (!threads || threads > kernel->max_threads || dynamic_shared_size > shape.lds_size) return 0;
    unsigned waves = occupancy_waves_per_simd(gpu, kernel) * shape.simds;
    unsigned blocks = MIN(waves / howmany(threads, kernel->wave_size), shape.blocks);
    size_t lds = roundup(kernel->group_size + dynamic_shared_size, LDS_GRANULE);
    return lds ? MIN(blocks, shape.lds_size / lds) : blocks;
}
