/* What a program can load: a fat binary, a code object, portable bitcode or PTX text. A size of
 * SIZE_MAX is unknown. */
#pragma once

#include "runtime/core/jit.h"

/* A host object wraps its fat binary in a small record. Anything else is returned as it is. */
const void *image_unwrap(const void *image);
/* Finds an unknown size, and refuses what is no image. */
cudaError_t image_measure(struct bytes *image);
/* The images that it holds: itself, unless it is a fat binary. */
cudaError_t image_list(struct arena *arena, struct bytes image, fatbin_image_list *images);
/* The newest portable code that the device's capability admits, or NULL. */
const struct fatbin_image *image_best_portable(fatbin_image_list images,
                                               const struct device *device);
/* What image_select would compile, if that is better done kernel by kernel; else NULL. */
const struct fatbin_image *image_large_bitcode(struct arena *arena, struct bytes image,
                                               const struct device *device);
/* A code object for the device, compiled if there is none. It points into the image or the arena.
 */
cudaError_t image_select(struct arena *arena, struct bytes image, const struct device *device,
                         bool is_built_in, struct jit_log *log, struct bytes *code);
