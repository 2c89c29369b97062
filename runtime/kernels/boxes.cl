/* Fills and copies a box of bytes. Compiled for every GPU when Carmine is built. */
#include "runtime/kernels/boxes.h"

typedef uint32_t chunk __attribute__((ext_vector_type(4)));

#define FIRST(axis, index) ((uint64_t)__builtin_amdgcn_workgroup_id_##axis() * work.block[index] + __builtin_amdgcn_workitem_id_##axis())
#define EACH_ROW(y, z)                                                                             \
    for (uint64_t z = __builtin_amdgcn_workgroup_id_z(); z < work.depth; z += work.grid[2])        \
        for (uint64_t y = FIRST(y, 1); y < work.height; y += work.grid[1])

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
#pragma nounroll
            for (uint64_t byte = at < start ? start : at; byte < at + BOX_CHUNK && byte < end; byte++)
                *(global uint8_t *)byte = work.pattern >> byte % 4 * 8;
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
