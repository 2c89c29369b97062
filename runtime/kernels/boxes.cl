/* Fills and copies a box of bytes. Compiled for every GPU when Carmine is built. */
#include "runtime/kernels/boxes.h"

typedef uint64_t chunk __attribute__((ext_vector_type(2)));

#define FIRST(axis, index) ((uint64_t)__builtin_amdgcn_workgroup_id_##axis() * work.block[index] + __builtin_amdgcn_workitem_id_##axis())
#define EACH_ROW(y, z)                                                                             \
    for (uint64_t z = __builtin_amdgcn_workgroup_id_z(); z < work.depth; z += work.grid[2])        \
        for (uint64_t y = FIRST(y, 1); y < work.height; y += work.grid[1])

/* An aligned word is stored at once, since another stream or the host may be waiting for it. */
static void fill_part(uint64_t at, uint64_t end, uint64_t pattern) {
#pragma nounroll
    for (uint32_t size; at < end; at += size) {
        size = at % 8 == 0 && end - at >= 8 ? 8 : at % 4 == 0 && end - at >= 4 ? 4 : 1;
        uint64_t value = pattern >> at % 8 * 8;
        if (size == 8) *(global uint64_t *)at = value;
        else if (size == 4) *(global uint32_t *)at = value;
        else *(global uint8_t *)at = value;
    }
}

/* A thread takes an aligned chunk, of which only a part may lie in the row. */
kernel void fill_box(struct box_work work) {
    EACH_ROW(y, z) {
        uint64_t start = work.to + y * work.to_pitch + z * work.to_slice_pitch;
        uint64_t end = start + work.width;
        for (uint64_t at = (start & -BOX_CHUNK) + FIRST(x, 0) * BOX_CHUNK; at < end;
             at += work.grid[0] * BOX_CHUNK) {
            if (at >= start && at + BOX_CHUNK <= end) {
                *(global chunk *)at = work.pattern;
                continue;
            }
            fill_part(at < start ? start : at, at + BOX_CHUNK < end ? at + BOX_CHUNK : end,
                      work.pattern);
        }
    }
}

kernel void copy_box(struct box_work work) {
    EACH_ROW(y, z) {
        uint64_t to = work.to + y * work.to_pitch + z * work.to_slice_pitch;
        uint64_t from = work.from + y * work.from_pitch + z * work.from_slice_pitch;
        for (uint64_t x = FIRST(x, 0) * work.unit; x < work.width; x += work.grid[0] * work.unit) {
            if (work.unit == BOX_CHUNK) *(global chunk *)(to + x) = *(global chunk *)(from + x);
            else if (work.unit == 4) *(global uint32_t *)(to + x) = *(global uint32_t *)(from + x);
            else *(global uint8_t *)(to + x) = *(global uint8_t *)(from + x);
        }
    }
}
