/* Forward transforms of many lines of one length, whose only factors are 2, 3, 5 and 7. Everything
 * else, from inverses to Bluestein's convolution, is a matter of how elements are read and written.
 */
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

enum line_format {
    LINE_COMPLEX,
    LINE_REAL,
    LINE_HALF,  /* elements 0 to length / 2; the rest are their conjugates */
    LINE_CHIRP, /* no data: Bluestein's filter */
};

enum { LINE_AXES = 3 };

struct line_side {
    void *data;
    enum line_format format;
    int64_t length; /* beyond it, reads give 0 and writes vanish */
    int64_t stride, line_strides[LINE_AXES];
    bool conjugate;
    bool chirp;         /* Bluestein's first or last step */
    const void *filter; /* his middle step: the output is multiplied by this, and conjugated */
};

struct line_job {
    int64_t size;
    int64_t line_counts[LINE_AXES]; /* the fastest first */
    bool is_double;
    struct line_side in, out;
};

#ifdef __cplusplus
extern "C" {
#endif

bool lines_can_transform(int64_t size);
/* The bytes of `work` that lines_transform needs. */
size_t lines_work_size(const struct line_job *job);
/* Dense complex lines of the job's size. */
struct line_side lines_dense(const struct line_job *job, void *data);
size_t lines_dense_size(const struct line_job *job);
/* A line may be written where it is read. */
cudaError_t lines_transform(const struct line_job *job, void *work, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
