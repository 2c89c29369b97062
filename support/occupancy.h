/* How many blocks of a kernel fit on one multiprocessor. That is a compute unit, or from gfx10 on
 * a work-group processor: the pair of them over which one block may spread. */
#pragma once

#include "support/code_object.h"
#include "support/gpu.h"

enum { LDS_GRANULE = 512 };

struct multiprocessor {
    unsigned compute_units, simds;
    unsigned waves_per_simd;
    unsigned vgprs_per_simd, vgpr_granule; /* for waves of the GPU's own size */
    unsigned sgprs_per_simd;               /* 0 where they never limit */
    unsigned lds_size;
    unsigned blocks; /* one for each hardware barrier */
};

struct multiprocessor occupancy_multiprocessor(const struct gpu *gpu);
/* As far as registers allow. */
unsigned occupancy_waves_per_simd(const struct gpu *gpu, const struct code_kernel *kernel);
unsigned occupancy_blocks(const struct gpu *gpu, const struct code_kernel *kernel, unsigned threads,
                          size_t dynamic_shared_size);
