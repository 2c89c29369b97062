/* The entry points for Hermitian eigenproblems. */
#include "libraries/cusolver/entry.h"

#include <math.h>

/* All that any of them is given. */
struct request {
    cusolverEigMode_t jobz;
    cublasFillMode_t uplo;
    struct matrix a;
    const void *values;
    int64_t batch;
    bool is_batched;
    syevjInfo_t limits;

    bool is_generalized;
    int kind; /* a cusolverEigType_t */
    struct matrix b;

    bool has_range;
    int range; /* a cusolverEigRange_t */
    double low, high;
    int64_t first, last; /* from 1 */
    int *count;          /* on the host, as is the next */
    int64_t *wide_count;
};

static size_t work_size(cudaDataType type, const struct request *request) {
    if (!type_is_standard(type) || !is_sound(request->a) || request->batch < 0 ||
        request->batch > INT_MAX)
        return NO_SIZE;
    return request->is_generalized ? dense_generalized_work_size(type, request->a.rows)
                                   : dense_eigen_work_size(type, request->a.rows, request->batch);
}

static bool select_values(const struct request *request, struct selection *selection) {
    int order = request->a.rows;
    *selection = (struct selection){.end = order};
    if (!request->has_range) return true;
    if (!request->count && !request->wide_count) return false;
    switch (request->range) {
    case CUSOLVER_EIG_RANGE_ALL: return true;
    case CUSOLVER_EIG_RANGE_I:
        if (!order) return true;
        *selection = (struct selection){.first = request->first - 1, .end = request->last};
        return request->first >= 1 && request->first <= request->last && request->last <= order;
    case CUSOLVER_EIG_RANGE_V:
        *selection = (struct selection){order > 0, .low = request->low, .high = request->high};
        return request->low < request->high;
    default: return false;
    }
}

/* How many values lie in an interval is known only once they are, so that case waits. */
static void give_count(struct call *call, const struct request *request, struct selection selection,
                       const int *on_device) {
    int count = selection.end - selection.first;
    if (selection.is_by_value && !call->error)
        call->error =
            cudaMemcpyAsync(&count, on_device, sizeof count, cudaMemcpyDeviceToHost, call->stream);
    if (selection.is_by_value && !call->error) call->error = cudaStreamSynchronize(call->stream);
    if (request->count) *request->count = count;
    if (request->wide_count) *request->wide_count = count;
}

static cusolverStatus_t eigen(cusolverDnHandle_t handle, cudaDataType type,
                              const struct request *request, void *work, size_t size, int *info) {
    bool is_upper = request->uplo == CUBLAS_FILL_MODE_UPPER;
    struct eigenproblem problem = {is_upper ? matrix_adjoint(request->a) : request->a,
                                   .values = (void *)request->values};
    size_t needed = work_size(type, request);
    VALID(needed != NO_SIZE && size >= needed && is_triangle(request->uplo) &&
          (unsigned)request->jobz <= CUSOLVER_EIG_MODE_VECTOR &&
          select_values(request, &problem.selection));
    VALID(!request->is_generalized ||
          (is_sound(request->b) && request->kind >= CUSOLVER_EIG_TYPE_1 &&
           request->kind <= CUSOLVER_EIG_TYPE_3));
    if (request->jobz == CUSOLVER_EIG_MODE_VECTOR) problem.vectors = request->a;
    problem.jacobi = jacobi_of(request->limits, request->is_batched);
    struct call call = begin(handle, type, request->batch, info);
    if (request->is_generalized)
        dense_generalized(&call, request->kind, problem, request->b, is_upper, work);
    else
        give_count(&call, request, problem.selection, dense_eigen(&call, &problem, work));
    return end(&call);
}

#define EIGEN(items, ...)                                                                          \
    (struct request) { jobz, uplo, view(a, n, n, lda), w, .batch = items, __VA_ARGS__ }
#define RANGE(vl, vu)                                                                              \
    .has_range = true, .range = range, .low = vl, .high = vu, .first = il, .last = iu
#define GENERALIZED .is_generalized = true, .kind = kind, .b = view(b, n, n, ldb)
#define SIZE(type, request) give_elements(handle, type, work_size(type, &request), lwork)
#define RUN(type, request) eigen(handle, type, &request, work, bytes_in(lwork, type), info)

#define ROUTINES(X, T, Real, Or, Sy, type)                                                         \
    ROUTINE(X##Sy##evd_bufferSize, SIZE(type, EIGEN(1)), cusolverEigMode_t jobz,                   \
            cublasFillMode_t uplo, int n, const T *a, int lda, const Real *w, int *lwork)          \
    ROUTINE(X##Sy##evd, RUN(type, EIGEN(1)), cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, \
            T *a, int lda, Real *w, T *work, int lwork, int *info)                                 \
    ROUTINE(X##Sy##evdx_bufferSize, SIZE(type, EIGEN(1, RANGE(vl, vu), .count = count)),           \
            cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int n,        \
            const T *a, int lda, Real vl, Real vu, int il, int iu, int *count, const Real *w,      \
            int *lwork)                                                                            \
    ROUTINE(X##Sy##evdx, RUN(type, EIGEN(1, RANGE(vl, vu), .count = count)),                       \
            cusolverEigMode_t jobz, cusolverEigRange_t range, cublasFillMode_t uplo, int n, T *a,  \
            int lda, Real vl, Real vu, int il, int iu, int *count, Real *w, T *work, int lwork,    \
            int *info)                                                                             \
    ROUTINE(X##Sy##evj_bufferSize, SIZE(type, EIGEN(1, .limits = limits)), cusolverEigMode_t jobz, \
            cublasFillMode_t uplo, int n, const T *a, int lda, const Real *w, int *lwork,          \
            syevjInfo_t limits)                                                                    \
    ROUTINE(X##Sy##evj, RUN(type, EIGEN(1, .limits = limits)), cusolverEigMode_t jobz,             \
            cublasFillMode_t uplo, int n, T *a, int lda, Real *w, T *work, int lwork, int *info,   \
            syevjInfo_t limits)                                                                    \
    ROUTINE(X##Sy##evjBatched_bufferSize,                                                          \
            SIZE(type, EIGEN(batch, .limits = limits, .is_batched = true)),                        \
            cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, const T *a, int lda,             \
            const Real *w, int *lwork, syevjInfo_t limits, int batch)                              \
    ROUTINE(X##Sy##evjBatched, RUN(type, EIGEN(batch, .limits = limits, .is_batched = true)),      \
            cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a, int lda, Real *w, T *work, \
            int lwork, int *info, syevjInfo_t limits, int batch)                                   \
    ROUTINE(X##Sy##gvd_bufferSize, SIZE(type, EIGEN(1, GENERALIZED)), cusolverEigType_t kind,      \
            cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, const T *a, int lda, const T *b, \
            int ldb, const Real *w, int *lwork)                                                    \
    ROUTINE(X##Sy##gvd, RUN(type, EIGEN(1, GENERALIZED)), cusolverEigType_t kind,                  \
            cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a, int lda, T *b, int ldb,    \
            Real *w, T *work, int lwork, int *info)                                                \
    ROUTINE(X##Sy##gvj_bufferSize, SIZE(type, EIGEN(1, GENERALIZED, .limits = limits)),            \
            cusolverEigType_t kind, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n,          \
            const T *a, int lda, const T *b, int ldb, const Real *w, int *lwork,                   \
            syevjInfo_t limits)                                                                    \
    ROUTINE(X##Sy##gvj, RUN(type, EIGEN(1, GENERALIZED, .limits = limits)),                        \
            cusolverEigType_t kind, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a,    \
            int lda, T *b, int ldb, Real *w, T *work, int lwork, int *info, syevjInfo_t limits)
EACH_TYPE(ROUTINES)

/* A bound that the range does not use may be a null pointer. */
static double bound(cusolverEigRange_t range, const void *pointer, cudaDataType type) {
    if (range != CUSOLVER_EIG_RANGE_V || !pointer) return NAN;
    return type == CUDA_R_64F ? *(const double *)pointer : *(const float *)pointer;
}

#define TYPE (w_type == type_of_real_part(a_type) ? common_type(a_type, compute_type) : NO_TYPE)

ROUTINE(Xsyevd_bufferSize, give_bytes(handle, work_size(TYPE, &EIGEN(1)), device_size, host_size),
        cusolverDnParams_t params, cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n,
        cudaDataType a_type, const void *a, int64_t lda, cudaDataType w_type, const void *w,
        CARMINE_SOLVER_SIZES)
ROUTINE(Xsyevd, eigen(handle, TYPE, &EIGEN(1), device_work, device_size, info),
        cusolverDnParams_t params, cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n,
        cudaDataType a_type, void *a, int64_t lda, cudaDataType w_type, void *w,
        CARMINE_SOLVER_AREAS)
ROUTINE(Xsyevdx_bufferSize, give_bytes(handle, work_size(TYPE, &EIGEN(1)), device_size, host_size),
        cusolverDnParams_t params, cusolverEigMode_t jobz, cusolverEigRange_t range,
        cublasFillMode_t uplo, int64_t n, cudaDataType a_type, const void *a, int64_t lda, void *vl,
        void *vu, int64_t il, int64_t iu, int64_t *count, cudaDataType w_type, const void *w,
        CARMINE_SOLVER_SIZES)
ROUTINE(Xsyevdx,
        eigen(handle, TYPE,
              &EIGEN(1, RANGE(bound(range, vl, w_type), bound(range, vu, w_type)),
                     .wide_count = count),
              device_work, device_size, info),
        cusolverDnParams_t params, cusolverEigMode_t jobz, cusolverEigRange_t range,
        cublasFillMode_t uplo, int64_t n, cudaDataType a_type, void *a, int64_t lda, void *vl,
        void *vu, int64_t il, int64_t iu, int64_t *count, cudaDataType w_type, void *w,
        CARMINE_SOLVER_AREAS)
ROUTINE(XsyevBatched_bufferSize,
        give_bytes(handle, work_size(TYPE, &EIGEN(batch)), device_size, host_size),
        cusolverDnParams_t params, cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n,
        cudaDataType a_type, const void *a, int64_t lda, cudaDataType w_type, const void *w,
        CARMINE_SOLVER_SIZES, int64_t batch)
ROUTINE(XsyevBatched, eigen(handle, TYPE, &EIGEN(batch), device_work, device_size, info),
        cusolverDnParams_t params, cusolverEigMode_t jobz, cublasFillMode_t uplo, int64_t n,
        cudaDataType a_type, void *a, int64_t lda, cudaDataType w_type, void *w,
        CARMINE_SOLVER_AREAS, int64_t batch)
