/* Whether a kernel could go wrong because the lanes of a wavefront share one program counter. */
#pragma once

#include "codegen/progress/spin.h"

enum hazard {
    /* Lanes spin while others of their wavefront, which they may wait for, are switched off. */
    HAZARD_SPIN = 1 << 0,
    /* Lanes reach different barriers, so that their wavefront would arrive twice. */
    HAZARD_BARRIER = 1 << 1,
    /* The sides of a branch that parts each warp hold warp operations that name the whole of it. */
    HAZARD_SPLIT_WARP = 1 << 2,
};

unsigned hazard_find(const struct cfg *cfg, spin_list spins);
