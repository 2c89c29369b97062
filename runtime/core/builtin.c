#include "runtime/core/builtin.h"

#include "runtime/core/launch.h"
#include "runtime/kernels/boxes.h"

#include <sys/param.h>

enum { MAX_BLOCKS = 4096 };

__asm__(".section .rodata\n.balign 16\nbuiltin_image:\n.incbin \"" BUILTIN_IMAGE "\"\n.previous");
extern const char builtin_image[] __attribute__((visibility("hidden")));

static cudaError_t launch_box(struct stream *stream, const char *name, struct box_work work,
                              size_t threads_per_row, struct block *staging) {
    static struct library *library;
    if (!library) ALONE();
    if (!library) TRY(library_create(builtin_image, LIBRARY_BUILT_IN, &library));
    struct module *module;
    struct launch launch = {.packed = &work,
                            .staging = staging,
                            .staged_size = staging ? work.width * work.height * work.depth : 0};
    TRY(library_module(library, stream->resource.context, NULL, &module));
    TRY(module_function(module, name, &launch.function));

    unsigned width = 1;
    while (width < MIN(threads_per_row, BOX_THREADS)) width *= 2;
    launch.block = (dim3){width, MIN(BOX_THREADS / width, work.height), 1};
    launch.grid.x = MIN(howmany(threads_per_row, width), MAX_BLOCKS);
    launch.grid.y = MIN(howmany(work.height, launch.block.y), MAX_BLOCKS / launch.grid.x);
    launch.grid.z = MIN(work.depth, MAX_BLOCKS / launch.grid.x / launch.grid.y);
    work.block[0] = launch.block.x;
    work.block[1] = launch.block.y;
    work.grid[0] = launch.grid.x * launch.block.x;
    work.grid[1] = launch.grid.y * launch.block.y;
    work.grid[2] = launch.grid.z;
    return launch_run(stream, &launch);
}

static struct box_work box_at(struct span to, struct cudaExtent extent) {
    return (struct box_work){.to = (uintptr_t)to.address,
                             .to_pitch = extent.height > 1 ? to.pitch : 0,
                             .to_slice_pitch = extent.depth > 1 ? to.slice_pitch : 0,
                             .width = extent.width,
                             .height = extent.height,
                             .depth = extent.depth};
}

cudaError_t builtin_fill(struct stream *stream, const struct fill *fill) {
    struct box_work work = box_at(fill->to, fill->extent);
    work.pattern = fill->pattern;
    bool is_aligned = (work.to | work.to_pitch | work.to_slice_pitch) % BOX_CHUNK == 0;
    return launch_box(stream, "fill_box", work, howmany(work.width, BOX_CHUNK) + !is_aligned, NULL);
}

cudaError_t builtin_copy(struct stream *stream, const struct copy *copy, struct block *staging) {
    struct box_work work = box_at(copy->to, copy->extent), from = box_at(copy->from, copy->extent);
    work.from = from.to;
    work.from_pitch = from.to_pitch;
    work.from_slice_pitch = from.to_slice_pitch;
    uint64_t bits = work.to | work.to_pitch | work.to_slice_pitch | work.from | work.from_pitch |
                    work.from_slice_pitch | work.width;
    work.unit = bits % BOX_CHUNK == 0 ? BOX_CHUNK : bits % 4 == 0 ? 4 : 1;
    return launch_box(stream, "copy_box", work, work.width / work.unit, staging);
}
