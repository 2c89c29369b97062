/* The argument of the runtime's own kernels. */
#pragma once

#include <stdint.h>

enum { BOX_THREADS = 256, BOX_CHUNK = 16 };

struct box_work {
    uint64_t to, to_pitch, to_slice_pitch;
    uint64_t from, from_pitch, from_slice_pitch;
    uint64_t width, height, depth; /* the width is in bytes */
    uint64_t pattern;              /* of a fill */
    uint32_t grid[3];              /* in threads; each thread steps by this */
    uint32_t block[2];
    uint32_t unit; /* the bytes that a thread copies at once: 1, 4 or BOX_CHUNK */
};
