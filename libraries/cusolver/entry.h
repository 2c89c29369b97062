/* What cuSOLVER's entry points share. They check their arguments, and state each problem in views.
 */
#pragma once

#include "libraries/cusolver/dense.h"

#include <cusolverDn.h>
#include <limits.h>

struct cusolverDnContext {
    cudaStream_t stream;
    cusolverDeterministicMode_t mode;
};

/* What a syevjInfo_t or a gesvdjInfo_t points to. */
struct jacobi_info {
    struct jacobi jacobi;
    bool was_batched;
};

/* The limits for a call, which notes in `info` how it was used. NULL gives the defaults. */
struct jacobi jacobi_of(void *info, bool is_batched);

#define VALID(condition)                                                                           \
    if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;                                           \
    if (!(condition)) return CUSOLVER_STATUS_INVALID_VALUE

#define ROUTINE(name, body, ...)                                                                   \
    cusolverStatus_t cusolverDn##name(cusolverDnHandle_t handle, __VA_ARGS__) { return body; }

/* A routine is given much that it does not need, such as a work area. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define EACH_TYPE(ROUTINES)                                                                        \
    ROUTINES(S, float, float, or, sy, CUDA_R_32F)                                                  \
    ROUTINES(D, double, double, or, sy, CUDA_R_64F)                                                \
    ROUTINES(C, cuComplex, float, un, he, CUDA_C_32F)                                              \
    ROUTINES(Z, cuDoubleComplex, double, un, he, CUDA_C_64F)

/* No routine takes this type. It stands for a 64-bit call's types when they do not agree. */
#define NO_TYPE CUDA_R_8U

static inline cudaDataType common_type(cudaDataType first, cudaDataType second) {
    return first == second ? first : NO_TYPE;
}

/* A matrix with a bad size has -1 rows. The items of a batch follow one another. */
static inline struct matrix view(const void *data, int64_t rows, int64_t columns, int64_t leading) {
    if (rows < 0 || rows > INT_MAX || columns < 0 || columns > INT_MAX || leading < rows ||
        leading < 1)
        return (struct matrix){.rows = -1};
    return (struct matrix){(void *)data, rows,
                           columns,      1,
                           leading,      .batch_stride = (int64_t)((uint64_t)leading * columns)};
}

static inline bool is_sound(struct matrix a) { return a.rows >= 0; }

static inline bool is_triangle(cublasFillMode_t uplo) {
    return (unsigned)uplo <= CUBLAS_FILL_MODE_UPPER;
}

static inline struct call begin(cusolverDnHandle_t handle, cudaDataType type, int batch,
                                int *info) {
    size_t size = info ? batch * sizeof *info : 0;
    return (struct call){type, handle->stream, batch, info,
                         size ? cudaMemsetAsync(info, 0, size, handle->stream) : cudaSuccess};
}

static inline cusolverStatus_t end(const struct call *call) {
    return call->error ? CUSOLVER_STATUS_EXECUTION_FAILED : CUSOLVER_STATUS_SUCCESS;
}

/* The bytes of a work area, or this when the arguments are bad. */
#define NO_SIZE SIZE_MAX

static inline size_t bytes_in(int lwork, cudaDataType type) {
    return lwork > 0 ? lwork * type_size(type) : 0;
}

/* Neither gives 0, since programs allocate that much and pass the pointer. */
static inline cusolverStatus_t give_elements(cusolverDnHandle_t handle, cudaDataType type,
                                             size_t size, int *lwork) {
    VALID(lwork && size / type_size(type) < INT_MAX);
    *lwork = size / type_size(type) + 1;
    return CUSOLVER_STATUS_SUCCESS;
}

static inline cusolverStatus_t give_bytes(cusolverDnHandle_t handle, size_t size,
                                          size_t *device_size, size_t *host_size) {
    VALID(size != NO_SIZE && device_size && host_size);
    *device_size = size + 1;
    *host_size = 0;
    return CUSOLVER_STATUS_SUCCESS;
}
