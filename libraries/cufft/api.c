/* cuFFT's entry points: handles, and the many ways to state a shape. */
#include "libraries/common/version.h"
#include "libraries/cufft/plan.h"

#include <cufftXt.h>
#include <pthread.h>
#include <stdlib.h>

/* A handle is its plan's index plus one. */
static struct {
    pthread_mutex_t lock;
    struct plan **plans;
    int count;
} table = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct plan *look_up(cufftHandle handle, bool remove) {
    pthread_mutex_lock(&table.lock);
    struct plan *plan = handle > 0 && handle <= table.count ? table.plans[handle - 1] : NULL;
    if (plan && remove) table.plans[handle - 1] = NULL;
    pthread_mutex_unlock(&table.lock);
    return plan;
}

static struct plan *find(cufftHandle handle) { return look_up(handle, false); }

static struct plan *find_made(cufftHandle handle) {
    struct plan *plan = find(handle);
    return plan && plan->shape.rank ? plan : NULL;
}

static bool grow_table(void) {
    struct plan **plans = realloc(table.plans, (table.count + 1) * sizeof(struct plan *));
    if (!plans) return false;
    table.plans = plans;
    table.plans[table.count++] = NULL;
    return true;
}

cufftResult cufftCreate(cufftHandle *plan) {
    if (!plan) return CUFFT_INVALID_VALUE;
    pthread_mutex_lock(&table.lock);
    int index = 0;
    while (index < table.count && table.plans[index]) index++;
    bool made = (index < table.count || grow_table()) &&
                (table.plans[index] = calloc(1, sizeof(struct plan)));
    pthread_mutex_unlock(&table.lock);
    if (made) *plan = index + 1;
    return made ? CUFFT_SUCCESS : CUFFT_ALLOC_FAILED;
}

cufftResult cufftDestroy(cufftHandle plan) {
    struct plan *found = look_up(plan, true);
    if (!found) return CUFFT_INVALID_PLAN;
    plan_unmake(found);
    free(found);
    return CUFFT_SUCCESS;
}

static cufftResult make(cufftHandle handle, struct shape shape, size_t *work_size) {
    struct plan *plan = find(handle);
    if (!plan || plan->shape.rank) return CUFFT_INVALID_PLAN;
    cufftResult result = plan_make(plan, &shape);
    if (!result && work_size) *work_size = plan->work_size;
    return result;
}

static cufftResult create_and_make(cufftHandle *handle, struct shape shape) {
    cufftHandle created;
    cufftResult result = handle ? cufftCreate(&created) : CUFFT_INVALID_VALUE;
    if (result) return result;
    if ((result = make(created, shape, NULL)))
        cufftDestroy(created);
    else
        *handle = created;
    return result;
}

static cufftResult estimate(struct shape shape, size_t *work_size) {
    return work_size ? plan_work_size(&shape, work_size) : CUFFT_INVALID_VALUE;
}

static cufftResult measure(cufftHandle handle, struct shape shape, size_t *work_size) {
    return find(handle) ? estimate(shape, work_size) : CUFFT_INVALID_PLAN;
}

#define SHAPE_OF_MANY(name, Size)                                                                  \
    static struct shape name(CARMINE_FFT_MANY(Size)) {                                             \
        bool is_given = inembed && onembed;                                                        \
        struct shape shape = {n ? rank : 0, .batch = batch, .in = {is_given, {0}, istride, idist}, \
                              .out = {is_given, {0}, ostride, odist}, .type = type};               \
        for (int axis = 0; axis < shape.rank && axis < MAX_RANK; axis++) {                         \
            shape.sizes[axis] = n[axis];                                                           \
            shape.in.sizes[axis] = is_given ? inembed[axis] : 0;                                   \
            shape.out.sizes[axis] = is_given ? onembed[axis] : 0;                                  \
        }                                                                                          \
        return shape;                                                                              \
    }
SHAPE_OF_MANY(shape_of_many, int)
SHAPE_OF_MANY(shape_of_many64, long long)

#define MANY rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch

#define PLANNERS(suffix, parameters, ...)                                                          \
    cufftResult cufftPlan##suffix(cufftHandle *plan, parameters) {                                 \
        return create_and_make(plan, __VA_ARGS__);                                                 \
    }                                                                                              \
    cufftResult cufftMakePlan##suffix(cufftHandle plan, parameters, size_t *work_size) {           \
        return make(plan, __VA_ARGS__, work_size);                                                 \
    }                                                                                              \
    cufftResult cufftGetSize##suffix(cufftHandle plan, parameters, size_t *work_size) {            \
        return measure(plan, __VA_ARGS__, work_size);                                              \
    }                                                                                              \
    cufftResult cufftEstimate##suffix(parameters, size_t *work_size) {                             \
        return estimate(__VA_ARGS__, work_size);                                                   \
    }
PLANNERS(1d, CARMINE_FFT_1D, (struct shape){1, {nx}, batch, .type = type})
PLANNERS(2d, CARMINE_FFT_2D, (struct shape){2, {nx, ny}, 1, .type = type})
PLANNERS(3d, CARMINE_FFT_3D, (struct shape){3, {nx, ny, nz}, 1, .type = type})
PLANNERS(Many, CARMINE_FFT_MANY(int), shape_of_many(MANY))

cufftResult cufftMakePlanMany64(cufftHandle plan, CARMINE_FFT_MANY(long long), size_t *work_size) {
    return make(plan, shape_of_many64(MANY), work_size);
}

cufftResult cufftGetSizeMany64(cufftHandle plan, CARMINE_FFT_MANY(long long), size_t *work_size) {
    return measure(plan, shape_of_many64(MANY), work_size);
}

/* 0 for the types that are not supported, half precision among them. */
static cufftType type_of(cudaDataType in, cudaDataType out, cudaDataType execution) {
    static const struct {
        cudaDataType in, out, execution;
        cufftType type;
    } types[] = {
        {CUDA_C_32F, CUDA_C_32F, CUDA_C_32F, CUFFT_C2C},
        {CUDA_R_32F, CUDA_C_32F, CUDA_C_32F, CUFFT_R2C},
        {CUDA_C_32F, CUDA_R_32F, CUDA_C_32F, CUFFT_C2R},
        {CUDA_C_64F, CUDA_C_64F, CUDA_C_64F, CUFFT_Z2Z},
        {CUDA_R_64F, CUDA_C_64F, CUDA_C_64F, CUFFT_D2Z},
        {CUDA_C_64F, CUDA_R_64F, CUDA_C_64F, CUFFT_Z2D},
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (types[i].in == in && types[i].out == out && types[i].execution == execution)
            return types[i].type;
    return 0;
}

cufftResult cufftXtMakePlanMany(cufftHandle plan, CARMINE_FFT_TYPED) {
    cufftType type = type_of(input_type, output_type, execution_type);
    return type ? make(plan, shape_of_many64(MANY), work_size) : CUFFT_NOT_SUPPORTED;
}

cufftResult cufftXtGetSizeMany(cufftHandle plan, CARMINE_FFT_TYPED) {
    cufftType type = type_of(input_type, output_type, execution_type);
    return type ? measure(plan, shape_of_many64(MANY), work_size) : CUFFT_NOT_SUPPORTED;
}

cufftResult cufftGetSize(cufftHandle plan, size_t *work_size) {
    struct plan *found = find_made(plan);
    return found ? estimate(found->shape, work_size) : CUFFT_INVALID_PLAN;
}

#define SETTER(name, Type, parameter, assignment)                                                  \
    cufftResult name(cufftHandle plan, Type parameter) {                                           \
        struct plan *found = find(plan);                                                           \
        if (found) found->assignment;                                                              \
        return found ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;                                         \
    }
SETTER(cufftSetAutoAllocation, int, allocate, user_allocates = !allocate)
SETTER(cufftSetWorkArea, void *, work_area, work = work_area)
SETTER(cufftSetStream, cudaStream_t, stream, stream = stream)

cufftResult cufftXtExec(cufftHandle plan, void *in, void *out, int direction) {
    struct plan *found = find_made(plan);
    return found ? plan_execute(found, in, out, direction) : CUFFT_INVALID_PLAN;
}

static cufftResult execute(cufftHandle handle, cufftType type, void *in, void *out, int direction) {
    struct plan *plan = find_made(handle);
    if (plan && plan->shape.type != type) return CUFFT_INVALID_TYPE;
    return cufftXtExec(handle, in, out, direction);
}

#define EXECUTORS(C2C, R2C, C2R, Real, Complex)                                                    \
    cufftResult cufftExec##C2C(cufftHandle plan, Complex *in, Complex *out, int direction) {       \
        return execute(plan, CUFFT_##C2C, in, out, direction);                                     \
    }                                                                                              \
    cufftResult cufftExec##R2C(cufftHandle plan, Real *in, Complex *out) {                         \
        return execute(plan, CUFFT_##R2C, in, out, CUFFT_FORWARD);                                 \
    }                                                                                              \
    cufftResult cufftExec##C2R(cufftHandle plan, Complex *in, Real *out) {                         \
        return execute(plan, CUFFT_##C2R, in, out, CUFFT_INVERSE);                                 \
    }
EXECUTORS(C2C, R2C, C2R, cufftReal, cufftComplex)
EXECUTORS(Z2Z, D2Z, Z2D, cufftDoubleReal, cufftDoubleComplex)

cufftResult cufftGetVersion(int *version) {
    if (version) *version = CUFFT_VERSION;
    return version ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

cufftResult cufftGetProperty(libraryPropertyType property, int *value) {
    if ((unsigned)property > PATCH_LEVEL) return CUFFT_INVALID_TYPE;
    return VERSION_GIVE_PART(CUFFT, property, value) ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}
