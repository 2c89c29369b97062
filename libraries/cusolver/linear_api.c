/* The entry points for LU, Cholesky and QR. */
#include "libraries/cusolver/entry.h"

static size_t no_work(cudaDataType type, struct matrix a) {
    return type_is_standard(type) && is_sound(a) ? 0 : NO_SIZE;
}

static size_t copy_size(cudaDataType type, struct matrix a) {
    return is_sound(a) ? type_size(type) * a.rows * a.columns : NO_SIZE;
}

/* Its data is an array of pointers. */
static struct matrix indirect(struct matrix a) {
    a.is_indirect = true, a.batch_stride = 0;
    return a;
}

static cusolverStatus_t getrf(cusolverDnHandle_t handle, cudaDataType type, struct matrix a,
                              struct pivots pivots, int *info) {
    VALID(type_is_standard(type) && is_sound(a));
    struct call call = begin(handle, type, 1, info);
    dense_lu(&call, a, pivots);
    return end(&call);
}

static cusolverStatus_t getrs(cusolverDnHandle_t handle, cudaDataType type, cublasOperation_t trans,
                              struct matrix a, struct pivots pivots, struct matrix b, int *info) {
    VALID(type_is_standard(type) && is_sound(a) && is_sound(b) && (unsigned)trans <= CUBLAS_OP_C);
    struct call call = begin(handle, type, 1, info);
    bool is_plain = trans == CUBLAS_OP_N;
    if (!is_plain) a = trans == CUBLAS_OP_C ? matrix_adjoint(a) : matrix_transposed(a);
    if (is_plain) dense_swap_rows(&call, b, pivots, false);
    dense_solve(&call, a, is_plain ? REGION_UNIT_LOWER : REGION_LOWER, b);
    dense_solve(&call, a, is_plain ? REGION_UPPER : REGION_UNIT_UPPER, b);
    if (!is_plain) dense_swap_rows(&call, b, pivots, true);
    return end(&call);
}

static cusolverStatus_t potrf(cusolverDnHandle_t handle, cudaDataType type, cublasFillMode_t uplo,
                              struct matrix a, int batch, int *info) {
    VALID(type_is_standard(type) && is_triangle(uplo) && is_sound(a) && batch >= 0);
    struct call call = begin(handle, type, batch, info);
    dense_cholesky(&call, uplo == CUBLAS_FILL_MODE_UPPER ? matrix_transposed(a) : a, 1);
    return end(&call);
}

static cusolverStatus_t potrs(cusolverDnHandle_t handle, cudaDataType type, cublasFillMode_t uplo,
                              struct matrix a, struct matrix b, int batch, int *info) {
    VALID(type_is_standard(type) && is_triangle(uplo) && is_sound(a) && is_sound(b) && batch >= 0);
    struct call call = begin(handle, type, 1, info); /* one `info` serves the whole batch */
    call.batch = batch;
    if (uplo == CUBLAS_FILL_MODE_UPPER) a = matrix_adjoint(a);
    dense_solve(&call, a, REGION_LOWER, b);
    dense_solve(&call, matrix_adjoint(a), REGION_UPPER, b);
    return end(&call);
}

static cusolverStatus_t geqrf(cusolverDnHandle_t handle, cudaDataType type, struct matrix a,
                              void *tau, int *info) {
    VALID(type_is_standard(type) && is_sound(a));
    struct call call = begin(handle, type, 1, info);
    dense_qr(&call, a, tau);
    return end(&call);
}

static cusolverStatus_t ormqr(cusolverDnHandle_t handle, cudaDataType type, cublasSideMode_t side,
                              cublasOperation_t trans, struct matrix a, const void *tau,
                              struct matrix c, int *info) {
    bool is_adjoint = trans == (type_is_complex(type) ? CUBLAS_OP_C : CUBLAS_OP_T);
    VALID(is_sound(a) && is_sound(c) && a.columns <= a.rows &&
          (unsigned)side <= CUBLAS_SIDE_RIGHT && (is_adjoint || trans == CUBLAS_OP_N));
    struct call call = begin(handle, type, 1, info);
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
    struct call call = begin(handle, type, 1, info);
    dense_form_q(&call, view(a.data, a.rows, k, a.column_stride), tau, a, work);
    return end(&call);
}

#define NO_WORK(type, a) give_elements(handle, type, no_work(type, a), lwork)

// clang-format off
#define ROUTINES(X, T, Real, Or, Sy, type)                                                         \
    ROUTINE(X##getrf_bufferSize, NO_WORK(type, view(a, m, n, lda)),                                \
            int m, int n, T *a, int lda, int *lwork)                                               \
    ROUTINE(X##getrf, getrf(handle, type, view(a, m, n, lda), (struct pivots){pivots, false}, info), \
            int m, int n, T *a, int lda, T *work, int *pivots, int *info)                          \
    ROUTINE(X##getrs, getrs(handle, type, trans, view(a, n, n, lda),                               \
                            (struct pivots){(int *)pivots, false}, view(b, n, nrhs, ldb), info),   \
            cublasOperation_t trans, int n, int nrhs, const T *a, int lda, const int *pivots,      \
            T *b, int ldb, int *info)                                                              \
    ROUTINE(X##potrf_bufferSize, NO_WORK(type, view(a, n, n, lda)),                                \
            cublasFillMode_t uplo, int n, T *a, int lda, int *lwork)                               \
    ROUTINE(X##potrf, potrf(handle, type, uplo, view(a, n, n, lda), 1, info),                      \
            cublasFillMode_t uplo, int n, T *a, int lda, T *work, int lwork, int *info)            \
    ROUTINE(X##potrs, potrs(handle, type, uplo, view(a, n, n, lda), view(b, n, nrhs, ldb), 1, info), \
            cublasFillMode_t uplo, int n, int nrhs, const T *a, int lda, T *b, int ldb, int *info) \
    ROUTINE(X##geqrf_bufferSize, NO_WORK(type, view(a, m, n, lda)),                                \
            int m, int n, T *a, int lda, int *lwork)                                               \
    ROUTINE(X##geqrf, geqrf(handle, type, view(a, m, n, lda), tau, info),                          \
            int m, int n, T *a, int lda, T *tau, T *work, int lwork, int *info)                    \
    ROUTINE(X##Or##mqr_bufferSize, NO_WORK(type, view(c, m, n, ldc)),                              \
            cublasSideMode_t side, cublasOperation_t trans, int m, int n, int k, const T *a,       \
            int lda, const T *tau, const T *c, int ldc, int *lwork)                                \
    ROUTINE(X##Or##mqr, ormqr(handle, type, side, trans,                                           \
                              view(a, side == CUBLAS_SIDE_LEFT ? m : n, k, lda), tau,              \
                              view(c, m, n, ldc), info),                                           \
            cublasSideMode_t side, cublasOperation_t trans, int m, int n, int k, const T *a,       \
            int lda, const T *tau, T *c, int ldc, T *work, int lwork, int *info)                   \
    ROUTINE(X##Or##gqr_bufferSize,                                                                 \
            give_elements(handle, type, copy_size(type, view(a, m, n, lda)), lwork),               \
            int m, int n, int k, const T *a, int lda, const T *tau, int *lwork)                    \
    ROUTINE(X##Or##gqr, orgqr(handle, type, view(a, m, n, lda), k, tau, work, lwork, info),        \
            int m, int n, int k, T *a, int lda, const T *tau, T *work, int lwork, int *info)       \
    ROUTINE(X##potrfBatched, potrf(handle, type, uplo, indirect(view(a, n, n, lda)), batch, info), \
            cublasFillMode_t uplo, int n, T *a[], int lda, int *info, int batch)                   \
    ROUTINE(X##potrsBatched, potrs(handle, type, uplo, indirect(view(a, n, n, lda)),               \
                                   indirect(view(b, n, nrhs, ldb)), batch, info),                  \
            cublasFillMode_t uplo, int n, int nrhs, T *a[], int lda, T *b[], int ldb, int *info,   \
            int batch)
EACH_TYPE(ROUTINES)

#define NO_BYTES(type, a) give_bytes(handle, no_work(type, a), device_size, host_size)
#define TYPE common_type(a_type, compute_type)

ROUTINE(Xgetrf_bufferSize, NO_BYTES(TYPE, view(a, m, n, lda)),
        cusolverDnParams_t params, int64_t m, int64_t n, cudaDataType a_type, const void *a,
        int64_t lda, CARMINE_SOLVER_SIZES)
ROUTINE(Xgetrf, getrf(handle, TYPE, view(a, m, n, lda), (struct pivots){pivots, true}, info),
        cusolverDnParams_t params, int64_t m, int64_t n, cudaDataType a_type, void *a, int64_t lda,
        int64_t *pivots, CARMINE_SOLVER_AREAS)
ROUTINE(Xgetrs, getrs(handle, common_type(a_type, b_type), trans, view(a, n, n, lda),
                      (struct pivots){(int64_t *)pivots, true}, view(b, n, nrhs, ldb), info),
        cusolverDnParams_t params, cublasOperation_t trans, int64_t n, int64_t nrhs,
        cudaDataType a_type, const void *a, int64_t lda, const int64_t *pivots,
        cudaDataType b_type, void *b, int64_t ldb, int *info)
ROUTINE(Xpotrf_bufferSize, NO_BYTES(TYPE, view(a, n, n, lda)),
        cusolverDnParams_t params, cublasFillMode_t uplo, int64_t n, cudaDataType a_type,
        const void *a, int64_t lda, CARMINE_SOLVER_SIZES)
ROUTINE(Xpotrf, potrf(handle, TYPE, uplo, view(a, n, n, lda), 1, info),
        cusolverDnParams_t params, cublasFillMode_t uplo, int64_t n, cudaDataType a_type, void *a,
        int64_t lda, CARMINE_SOLVER_AREAS)
ROUTINE(Xpotrs, potrs(handle, common_type(a_type, b_type), uplo, view(a, n, n, lda),
                      view(b, n, nrhs, ldb), 1, info),
        cusolverDnParams_t params, cublasFillMode_t uplo, int64_t n, int64_t nrhs,
        cudaDataType a_type, const void *a, int64_t lda, cudaDataType b_type, void *b, int64_t ldb,
        int *info)
ROUTINE(Xgeqrf_bufferSize, NO_BYTES(common_type(TYPE, tau_type), view(a, m, n, lda)),
        cusolverDnParams_t params, int64_t m, int64_t n, cudaDataType a_type, const void *a,
        int64_t lda, cudaDataType tau_type, const void *tau, CARMINE_SOLVER_SIZES)
ROUTINE(Xgeqrf, geqrf(handle, common_type(TYPE, tau_type), view(a, m, n, lda), tau, info),
        cusolverDnParams_t params, int64_t m, int64_t n, cudaDataType a_type, void *a, int64_t lda,
        cudaDataType tau_type, void *tau, CARMINE_SOLVER_AREAS)
// clang-format on
