/* cuSOLVER's entry points: they check their arguments, and state each problem in views. */
#include "libraries/cusolver/dense.h"

#include <cusolverDn.h>
#include <limits.h>
#include <stdlib.h>

struct cusolverDnContext {
    cudaStream_t stream;
};

/* No option of it changes anything here. */
struct cusolverDnParams {
    char unused;
};

#define VALID(condition)                                                                           \
    if (!handle) return CUSOLVER_STATUS_NOT_INITIALIZED;                                           \
    if (!(condition)) return CUSOLVER_STATUS_INVALID_VALUE

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle) {
    if (!handle || cudaFree(NULL)) return CUSOLVER_STATUS_NOT_INITIALIZED;
    *handle = calloc(1, sizeof **handle);
    return *handle ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_ALLOC_FAILED;
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) {
    VALID(true);
    free(handle);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
    VALID(true);
    handle->stream = stream;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t *stream) {
    VALID(stream);
    *stream = handle->stream;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *params) {
    if (!params) return CUSOLVER_STATUS_INVALID_VALUE;
    *params = calloc(1, sizeof **params);
    return *params ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_ALLOC_FAILED;
}

cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t params) {
    free(params);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverGetProperty(libraryPropertyType property, int *value) {
    static const int parts[] = {CUSOLVER_VER_MAJOR, CUSOLVER_VER_MINOR, CUSOLVER_VER_PATCH};
    if (!value || (unsigned)property > PATCH_LEVEL) return CUSOLVER_STATUS_INVALID_VALUE;
    *value = parts[property];
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverGetVersion(int *version) {
    if (version) *version = CUSOLVER_VERSION;
    return version ? CUSOLVER_STATUS_SUCCESS : CUSOLVER_STATUS_INVALID_VALUE;
}

/* A matrix with a bad size has -1 rows. */
static struct matrix view(const void *data, int64_t rows, int64_t columns, int64_t leading) {
    bool is_sound = rows >= 0 && rows <= INT_MAX && columns >= 0 && columns <= INT_MAX &&
                    leading >= rows && leading >= 1;
    return (struct matrix){(void *)data, is_sound ? rows : -1, columns, 1, leading, false};
}

static bool is_sound(struct matrix a) { return a.rows >= 0; }

static bool is_complex(cudaDataType type) { return type == CUDA_C_32F || type == CUDA_C_64F; }

static bool is_known(cudaDataType type) {
    return type == CUDA_R_32F || type == CUDA_R_64F || is_complex(type);
}

static bool is_triangle(cublasFillMode_t uplo) { return (unsigned)uplo <= CUBLAS_FILL_MODE_UPPER; }

static struct matrix adjoint(struct matrix a) { return matrix_conjugated(matrix_transposed(a)); }

static struct call begin(cusolverDnHandle_t handle, cudaDataType type, int *info) {
    return (struct call){type, handle->stream, info,
                         info ? cudaMemsetAsync(info, 0, sizeof *info, handle->stream)
                              : cudaSuccess};
}

static cusolverStatus_t end(const struct call *call) {
    return call->error ? CUSOLVER_STATUS_EXECUTION_FAILED : CUSOLVER_STATUS_SUCCESS;
}

/* Never 0, since programs allocate that much and pass the pointer. */
static cusolverStatus_t give_size(cusolverDnHandle_t handle, struct matrix a, int64_t size,
                                  int *lwork) {
    VALID(is_sound(a) && lwork && size < INT_MAX);
    *lwork = size + 1;
    return CUSOLVER_STATUS_SUCCESS;
}

static cusolverStatus_t getrf(cusolverDnHandle_t handle, cudaDataType type, struct matrix a,
                              struct pivots pivots, int *info) {
    VALID(is_known(type) && is_sound(a));
    struct call call = begin(handle, type, info);
    dense_lu(&call, a, pivots);
    return end(&call);
}

static cusolverStatus_t getrs(cusolverDnHandle_t handle, cudaDataType type, cublasOperation_t trans,
                              struct matrix a, struct pivots pivots, struct matrix b, int *info) {
    VALID(is_known(type) && is_sound(a) && is_sound(b) && (unsigned)trans <= CUBLAS_OP_C);
    struct call call = begin(handle, type, info);
    bool is_plain = trans == CUBLAS_OP_N;
    if (!is_plain) a = trans == CUBLAS_OP_C ? adjoint(a) : matrix_transposed(a);
    if (is_plain) dense_swap_rows(&call, b, pivots, false);
    dense_solve(&call, a, false, is_plain, b);
    dense_solve(&call, a, true, !is_plain, b);
    if (!is_plain) dense_swap_rows(&call, b, pivots, true);
    return end(&call);
}

static cusolverStatus_t potrf(cusolverDnHandle_t handle, cudaDataType type, cublasFillMode_t uplo,
                              struct matrix a, int *info) {
    VALID(is_triangle(uplo) && is_sound(a));
    struct call call = begin(handle, type, info);
    dense_cholesky(&call, uplo == CUBLAS_FILL_MODE_UPPER ? matrix_transposed(a) : a);
    return end(&call);
}

static cusolverStatus_t potrs(cusolverDnHandle_t handle, cudaDataType type, cublasFillMode_t uplo,
                              struct matrix a, struct matrix b, int *info) {
    VALID(is_triangle(uplo) && is_sound(a) && is_sound(b));
    struct call call = begin(handle, type, info);
    if (uplo == CUBLAS_FILL_MODE_UPPER) a = adjoint(a);
    dense_solve(&call, a, false, false, b);
    dense_solve(&call, adjoint(a), true, false, b);
    return end(&call);
}

static cusolverStatus_t geqrf(cusolverDnHandle_t handle, cudaDataType type, struct matrix a,
                              void *tau, int *info) {
    VALID(is_sound(a));
    struct call call = begin(handle, type, info);
    dense_qr(&call, a, tau);
    return end(&call);
}

static cusolverStatus_t ormqr(cusolverDnHandle_t handle, cudaDataType type, cublasSideMode_t side,
                              cublasOperation_t trans, struct matrix a, const void *tau,
                              struct matrix c, int *info) {
    bool is_adjoint = trans == (is_complex(type) ? CUBLAS_OP_C : CUBLAS_OP_T);
    VALID(is_sound(a) && is_sound(c) && a.columns <= a.rows &&
          (unsigned)side <= CUBLAS_SIDE_RIGHT && (is_adjoint || trans == CUBLAS_OP_N));
    struct call call = begin(handle, type, info);
    if (side == CUBLAS_SIDE_LEFT)
        dense_apply_q(&call, a, tau, is_adjoint, c);
    else /* C Q is the transpose of Q^T C^T */
        dense_apply_q(&call, matrix_conjugated(a), tau, !is_adjoint, matrix_transposed(c));
    return end(&call);
}

static cusolverStatus_t orgqr(cusolverDnHandle_t handle, cudaDataType type, struct matrix a, int k,
                              const void *tau, void *work, int lwork, int *info) {
    VALID(is_sound(a) && k >= 0 && k <= a.columns && a.columns <= a.rows &&
          lwork >= (int64_t)a.rows * k);
    struct call call = begin(handle, type, info);
    dense_form_q(&call, view(a.data, a.rows, k, a.column_stride), tau, a, work);
    return end(&call);
}

static cusolverStatus_t syevd(cusolverDnHandle_t handle, cudaDataType type, cusolverEigMode_t jobz,
                              cublasFillMode_t uplo, struct matrix a, void *w, void *work,
                              int lwork, int *info) {
    VALID(is_sound(a) && is_triangle(uplo) && (unsigned)jobz <= CUSOLVER_EIG_MODE_VECTOR &&
          lwork >= dense_spectrum_work_size(a.rows, a.rows));
    struct call call = begin(handle, type, info);
    dense_eigen(&call, uplo == CUBLAS_FILL_MODE_UPPER ? adjoint(a) : a, w,
                jobz == CUSOLVER_EIG_MODE_VECTOR ? a : (struct matrix){0}, work);
    return end(&call);
}

/* Where gesvd's job puts one set of vectors: 'A'll or 'S'ome in its own matrix, 'O'ver the input.
 */
static struct matrix destination(int job, struct matrix own, struct matrix input) {
    if (job == 'A' || job == 'S') return own;
    input.rows = job == 'O' ? input.rows : job == 'N' ? 0 : -1;
    if (job != 'O') input.data = NULL;
    return input;
}

static cusolverStatus_t gesvd(cusolverDnHandle_t handle, cudaDataType type, struct matrix a,
                              void *s, struct matrix u, struct matrix vt, void *work, int lwork,
                              int *info) {
    VALID(is_sound(a) && a.rows >= a.columns && is_sound(u) && is_sound(vt) &&
          (!u.data || u.data != vt.data) && lwork >= dense_spectrum_work_size(a.rows, a.columns));
    struct call call = begin(handle, type, info);
    dense_singular(&call, a, s, u, vt, work);
    return end(&call);
}

/* The routines that need no work area ignore it. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define ROUTINE(name, body, ...)                                                                   \
    cusolverStatus_t cusolverDn##name(cusolverDnHandle_t handle, __VA_ARGS__) { return body; }

// clang-format off
#define ROUTINES(X, T, Real, Or, Sy, type)                                                         \
    ROUTINE(X##getrf_bufferSize, give_size(handle, view(a, m, n, lda), 0, lwork),                  \
            int m, int n, T *a, int lda, int *lwork)                                               \
    ROUTINE(X##getrf, getrf(handle, type, view(a, m, n, lda), (struct pivots){pivots, false}, info), \
            int m, int n, T *a, int lda, T *work, int *pivots, int *info)                          \
    ROUTINE(X##getrs, getrs(handle, type, trans, view(a, n, n, lda),                               \
                            (struct pivots){(int *)pivots, false}, view(b, n, nrhs, ldb), info),   \
            cublasOperation_t trans, int n, int nrhs, const T *a, int lda, const int *pivots,      \
            T *b, int ldb, int *info)                                                              \
    ROUTINE(X##potrf_bufferSize, give_size(handle, view(a, n, n, lda), 0, lwork),                  \
            cublasFillMode_t uplo, int n, T *a, int lda, int *lwork)                               \
    ROUTINE(X##potrf, potrf(handle, type, uplo, view(a, n, n, lda), info),                         \
            cublasFillMode_t uplo, int n, T *a, int lda, T *work, int lwork, int *info)            \
    ROUTINE(X##potrs, potrs(handle, type, uplo, view(a, n, n, lda), view(b, n, nrhs, ldb), info),  \
            cublasFillMode_t uplo, int n, int nrhs, const T *a, int lda, T *b, int ldb, int *info) \
    ROUTINE(X##geqrf_bufferSize, give_size(handle, view(a, m, n, lda), 0, lwork),                  \
            int m, int n, T *a, int lda, int *lwork)                                               \
    ROUTINE(X##geqrf, geqrf(handle, type, view(a, m, n, lda), tau, info),                          \
            int m, int n, T *a, int lda, T *tau, T *work, int lwork, int *info)                    \
    ROUTINE(X##Or##mqr_bufferSize, give_size(handle, view(c, m, n, ldc), 0, lwork),                \
            cublasSideMode_t side, cublasOperation_t trans, int m, int n, int k, const T *a,       \
            int lda, const T *tau, const T *c, int ldc, int *lwork)                                \
    ROUTINE(X##Or##mqr, ormqr(handle, type, side, trans,                                           \
                              view(a, side == CUBLAS_SIDE_LEFT ? m : n, k, lda), tau,              \
                              view(c, m, n, ldc), info),                                           \
            cublasSideMode_t side, cublasOperation_t trans, int m, int n, int k, const T *a,       \
            int lda, const T *tau, T *c, int ldc, T *work, int lwork, int *info)                   \
    ROUTINE(X##Or##gqr_bufferSize, give_size(handle, view(a, m, n, lda), (int64_t)m * n, lwork),   \
            int m, int n, int k, const T *a, int lda, const T *tau, int *lwork)                    \
    ROUTINE(X##Or##gqr, orgqr(handle, type, view(a, m, n, lda), k, tau, work, lwork, info),        \
            int m, int n, int k, T *a, int lda, const T *tau, T *work, int lwork, int *info)       \
    ROUTINE(X##Sy##evd_bufferSize,                                                                 \
            give_size(handle, view(a, n, n, lda), dense_spectrum_work_size(n, n), lwork),          \
            cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, const T *a, int lda,             \
            const Real *w, int *lwork)                                                             \
    ROUTINE(X##Sy##evd, syevd(handle, type, jobz, uplo, view(a, n, n, lda), w, work, lwork, info), \
            cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a, int lda, Real *w, T *work, \
            int lwork, int *info)                                                                  \
    ROUTINE(X##gesvd_bufferSize,                                                                   \
            give_size(handle, view(NULL, m, n, INT_MAX), dense_spectrum_work_size(m, n), lwork),   \
            int m, int n, int *lwork)                                                              \
    ROUTINE(X##gesvd, gesvd(handle, type, view(a, m, n, lda), s,                                   \
                            destination(jobu, view(u, m, jobu == 'A' ? m : n, ldu), view(a, m, n, lda)), \
                            destination(jobvt, view(vt, n, n, ldvt), view(a, n, n, lda)),          \
                            work, lwork, info),                                                    \
            signed char jobu, signed char jobvt, int m, int n, T *a, int lda, Real *s, T *u,       \
            int ldu, T *vt, int ldvt, T *work, int lwork, Real *rwork, int *info)
// clang-format on

ROUTINES(S, float, float, or, sy, CUDA_R_32F)
ROUTINES(D, double, double, or, sy, CUDA_R_64F)
ROUTINES(C, cuComplex, float, un, he, CUDA_C_32F)
ROUTINES(Z, cuDoubleComplex, double, un, he, CUDA_C_64F)

cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                             int64_t m, int64_t n, cudaDataType a_type,
                                             const void *a, int64_t lda, cudaDataType compute_type,
                                             size_t *device_size, size_t *host_size) {
    VALID(is_sound(view(a, m, n, lda)) && is_known(a_type) && compute_type == a_type &&
          device_size && host_size);
    *device_size = 1;
    *host_size = 0;
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t handle, cusolverDnParams_t params, int64_t m,
                                  int64_t n, cudaDataType a_type, void *a, int64_t lda,
                                  int64_t *pivots, cudaDataType compute_type, void *device_work,
                                  size_t device_size, void *host_work, size_t host_size,
                                  int *info) {
    VALID(compute_type == a_type);
    return getrf(handle, a_type, view(a, m, n, lda), (struct pivots){pivots, true}, info);
}

cusolverStatus_t cusolverDnXgetrs(cusolverDnHandle_t handle, cusolverDnParams_t params,
                                  cublasOperation_t trans, int64_t n, int64_t nrhs,
                                  cudaDataType a_type, const void *a, int64_t lda,
                                  const int64_t *pivots, cudaDataType b_type, void *b, int64_t ldb,
                                  int *info) {
    VALID(b_type == a_type);
    return getrs(handle, a_type, trans, view(a, n, n, lda),
                 (struct pivots){(int64_t *)pivots, true}, view(b, n, nrhs, ldb), info);
}
