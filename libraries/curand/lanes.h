/* A generator is a ring of lanes, each on its own subsequence. They take turns to make an item: one
 * value, a pair of normal values, or four values of any kind from Philox. */
#pragma once

#include "libraries/curand/draw.h"

#include <stdint.h>

enum engine { ENGINE_XORWOW, ENGINE_MRG32K3A, ENGINE_PHILOX };

enum { PHILOX_ITEM_SIZE = 4 };

struct lanes {
    enum engine engine;
    unsigned count;
    void *states;          /* Zeroed before the first use. */
    uint64_t epoch;        /* A lane that last ran in another epoch seeds itself. Never 0. */
    uint64_t seed, offset; /* The offset at which the epoch began. */
};

#ifdef __cplusplus
extern "C" {
#endif

size_t lanes_state_size(enum engine engine);

/* A lane moves on only when its whole item has been passed. The count must not be 0. */
void lanes_draw_on_host(const struct lanes *lanes, const struct draw *draw);
cudaError_t lanes_draw_on_device(const struct lanes *lanes, const struct draw *draw,
                                 cudaStream_t stream);

#ifdef __cplusplus
}
#endif
