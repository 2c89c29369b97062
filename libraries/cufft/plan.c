#include "libraries/cufft/plan.h"

#include "libraries/cufft/lines.h"

static bool reads_reals(cufftType type) { return type == CUFFT_R2C || type == CUFFT_D2Z; }

static bool writes_reals(cufftType type) { return type == CUFFT_C2R || type == CUFFT_Z2D; }

static bool is_double(cufftType type) {
    return type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D;
}

/* Of the complex side: a real transform keeps half of its last axis. */
static int64_t complex_extent(const struct shape *shape, int axis) {
    bool is_halved =
        axis == shape->rank - 1 && (reads_reals(shape->type) || writes_reals(shape->type));
    return is_halved ? shape->sizes[axis] / 2 + 1 : shape->sizes[axis];
}

/* One side's data, with a stride for each axis and, after them, for the batch. */
struct array {
    void *data;
    bool is_real;
    int64_t strides[MAX_RANK + 1];
};

static struct array array_of(const struct shape *shape, const struct embedding *embedding,
                             void *data, bool is_real, bool in_place) {
    struct array array = {data, is_real, {0}};
    int64_t stride = embedding->is_given ? embedding->stride : 1;
    for (int axis = shape->rank; axis--;) {
        array.strides[axis] = stride;
        int64_t extent = complex_extent(shape, axis);
        /* In place, a row of reals is padded to the length of its complex row. */
        if (is_real && axis == shape->rank - 1) extent = in_place ? 2 * extent : shape->sizes[axis];
        stride *= embedding->is_given ? embedding->sizes[axis] : extent;
    }
    array.strides[shape->rank] = embedding->is_given ? embedding->distance : stride;
    return array;
}

static struct line_side side_of(const struct shape *shape, const struct array *array, int axis) {
    bool is_halved = complex_extent(shape, axis) != shape->sizes[axis];
    struct line_side side = {
        .data = array->data,
        .format = array->is_real ? LINE_REAL
                  : is_halved    ? LINE_HALF
                                 : LINE_COMPLEX,
        .length = shape->sizes[axis],
        .stride = array->strides[axis],
    };
    int count = 0;
    for (int other = shape->rank; other--;)
        if (other != axis) side.line_strides[count++] = array->strides[other];
    side.line_strides[count] = array->strides[shape->rank];
    return side;
}

/* The lines along one axis, without their sides. Bluestein's convolution makes them longer. */
static struct line_job job_of(const struct shape *shape, int axis) {
    struct line_job job = {shape->sizes[axis], {1, 1, 1}, .is_double = is_double(shape->type)};
    int count = 0;
    for (int other = shape->rank; other--;)
        if (other != axis) job.line_counts[count++] = complex_extent(shape, other);
    job.line_counts[count] = shape->batch;
    if (!lines_can_transform(job.size))
        for (job.size = 1; job.size < 2 * shape->sizes[axis] - 1;) job.size *= 2;
    return job;
}

static cufftResult check_shape(const struct shape *shape) {
    /* Leaves room to count the bytes of Bluestein's buffers. */
    const int64_t max_elements = INT64_MAX >> 8;
    if (shape->rank < 1 || shape->rank > MAX_RANK || shape->batch < 1) return CUFFT_INVALID_SIZE;
    int64_t elements = shape->batch;
    for (int axis = 0; axis < shape->rank; axis++) {
        if (shape->sizes[axis] < 1 || shape->sizes[axis] > max_elements / elements)
            return CUFFT_INVALID_SIZE;
        elements *= shape->sizes[axis];
    }
    if ((shape->in.is_given && shape->in.stride < 1) ||
        (shape->out.is_given && shape->out.stride < 1))
        return CUFFT_INVALID_VALUE;
    cufftType type = shape->type;
    bool is_known = type == CUFFT_C2C || is_double(type) || reads_reals(type) || writes_reals(type);
    return is_known ? CUFFT_SUCCESS : CUFFT_INVALID_TYPE;
}

cufftResult plan_work_size(const struct shape *shape, size_t *size) {
    cufftResult result = check_shape(shape);
    if (result) return result;
    *size = 0;
    for (int axis = 0; axis < shape->rank; axis++) {
        struct line_job job = job_of(shape, axis);
        size_t need = lines_work_size(&job);
        if (job.size != shape->sizes[axis]) need += lines_dense_size(&job);
        if (need > *size) *size = need;
    }
    return CUFFT_SUCCESS;
}

static cufftResult make_filter(struct plan *plan, int axis) {
    int64_t length = plan->shape.sizes[axis];
    struct line_job job = job_of(&plan->shape, axis);
    if (job.size == length) return CUFFT_SUCCESS;
    for (int i = 0; i < LINE_AXES; i++) job.line_counts[i] = 1;
    void *work = NULL;
    if (cudaMalloc(&plan->filters[axis], lines_dense_size(&job)) ||
        cudaMalloc(&work, lines_work_size(&job)))
        return CUFFT_ALLOC_FAILED;
    job.in = (struct line_side){.format = LINE_CHIRP, .length = length, .chirp = true};
    job.out = lines_dense(&job, plan->filters[axis]);
    bool failed = lines_transform(&job, work, cudaStreamPerThread) ||
                  cudaStreamSynchronize(cudaStreamPerThread);
    return cudaFree(work) || failed ? CUFFT_SETUP_FAILED : CUFFT_SUCCESS;
}

cufftResult plan_make(struct plan *plan, const struct shape *shape) {
    cufftResult result = plan_work_size(shape, &plan->work_size);
    if (result) return result;
    plan->shape = *shape;
    for (int axis = 0; axis < shape->rank && !result; axis++) result = make_filter(plan, axis);
    if (!result && !plan->user_allocates && plan->work_size) {
        if (cudaMalloc(&plan->own_work, plan->work_size)) result = CUFFT_ALLOC_FAILED;
        plan->work = plan->own_work;
    }
    if (result) plan_unmake(plan);
    return result;
}

void plan_unmake(struct plan *plan) {
    void *owned[] = {plan->own_work, plan->filters[0], plan->filters[1], plan->filters[2]};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        if (owned[i]) (void)!cudaFree(owned[i]);
    *plan = (struct plan){.stream = plan->stream, .user_allocates = plan->user_allocates};
}

static cudaError_t transform_axis(const struct plan *plan, int axis, const struct array *in,
                                  const struct array *out, bool is_inverse) {
    struct line_job job = job_of(&plan->shape, axis);
    job.in = side_of(&plan->shape, in, axis);
    job.out = side_of(&plan->shape, out, axis);
    job.in.conjugate = job.out.conjugate = is_inverse;
    if (!plan->filters[axis]) return lines_transform(&job, plan->work, plan->stream);

    struct line_job back = job;
    job.in.chirp = back.out.chirp = true;
    job.out = back.in = lines_dense(&job, plan->work);
    job.out.filter = plan->filters[axis];
    void *work = (char *)plan->work + lines_dense_size(&job);
    cudaError_t error = lines_transform(&job, work, plan->stream);
    return error ? error : lines_transform(&back, work, plan->stream);
}

cufftResult plan_execute(const struct plan *plan, void *in, void *out, int direction) {
    const struct shape *shape = &plan->shape;
    bool from_reals = reads_reals(shape->type), to_reals = writes_reals(shape->type);
    if (from_reals || to_reals) direction = to_reals ? CUFFT_INVERSE : CUFFT_FORWARD;
    if (!in || !out || (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE))
        return CUFFT_INVALID_VALUE;
    if (plan->work_size && !plan->work) return CUFFT_NO_WORKSPACE;
    struct array source = array_of(shape, &shape->in, in, from_reals, in == out);
    struct array target = array_of(shape, &shape->out, out, to_reals, in == out);

    /* The last axis moves the data. The others work in place on the side that is complex. */
    int last = shape->rank - 1;
    bool is_inverse = direction == CUFFT_INVERSE;
    const struct array *complex = to_reals ? &source : &target;
    cudaError_t error =
        to_reals ? cudaSuccess : transform_axis(plan, last, &source, &target, is_inverse);
    for (int axis = 0; axis < last && !error; axis++)
        error = transform_axis(plan, axis, complex, complex, is_inverse);
    if (to_reals && !error) error = transform_axis(plan, last, &source, &target, is_inverse);
    return error ? CUFFT_EXEC_FAILED : CUFFT_SUCCESS;
}
