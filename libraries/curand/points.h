/* Fills an array with Sobol's points: all those of one dimension, then those of the next. */
#pragma once

#include "libraries/curand/directions.h"
#include "libraries/curand/draw.h"

#include <stdint.h>

struct points {
    struct dimension *dimensions;
    unsigned dimension_count;
    bool is_wide; /* of 64 bits */
    uint64_t offset;
};

#ifdef __cplusplus
extern "C" {
#endif

/* The count must be a multiple of the dimensions'. */
void points_draw_on_host(const struct points *points, const struct draw *draw);
cudaError_t points_draw_on_device(const struct points *points, const struct draw *draw,
                                  cudaStream_t stream);

#ifdef __cplusplus
}
#endif
