/* A transform of up to three dimensions, as one batch of lines along each axis. */
#pragma once

#include <cufft.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_RANK = 3 };

/* Where one side's elements lie. When it is not given, the data is dense. */
struct embedding {
    bool is_given;
    int64_t sizes[MAX_RANK], stride, distance;
};

struct shape {
    int rank;
    int64_t sizes[MAX_RANK], batch; /* the slowest axis first */
    struct embedding in, out;
    cufftType type;
};

struct plan {
    struct shape shape; /* of rank 0 until the plan is made */
    cudaStream_t stream;
    bool user_allocates;
    size_t work_size;
    void *work, *own_work;
    void *filters[MAX_RANK]; /* for the axes that need Bluestein's algorithm */
};

/* Checks the shape too. */
cufftResult plan_work_size(const struct shape *shape, size_t *size);
cufftResult plan_make(struct plan *plan, const struct shape *shape);
cufftResult plan_execute(const struct plan *plan, void *in, void *out, int direction);
/* Frees the plan's device memory, which leaves it as it was before plan_make. */
void plan_unmake(struct plan *plan);
