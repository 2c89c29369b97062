/* cuSOLVER's dense routines, with LAPACK's meanings. Matrices are by columns, and they, the pivots,
 * the work area and `info` are in device memory. */
#pragma once

#include "cuComplex.h"
#include "cublas_v2.h"
#include "cusolver_common.h"

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverDnParams *cusolverDnParams_t;

#define CARMINE_SOLVER(name, ...)                                                                  \
    cusolverStatus_t CUSOLVERAPI cusolverDn##name(cusolverDnHandle_t handle, __VA_ARGS__);

/* `Or` and `Sy` are the prefixes for orthogonal and symmetric, or unitary and Hermitian. */
#define CARMINE_SOLVER_ROUTINES(X, T, Real, Or, Sy)                                                \
    CARMINE_SOLVER(X##getrf_bufferSize, int m, int n, T *a, int lda, int *lwork)                   \
    CARMINE_SOLVER(X##getrf, int m, int n, T *a, int lda, T *work, int *pivots, int *info)         \
    CARMINE_SOLVER(X##getrs, cublasOperation_t trans, int n, int nrhs, const T *a, int lda,        \
                   const int *pivots, T *b, int ldb, int *info)                                    \
    CARMINE_SOLVER(X##potrf_bufferSize, cublasFillMode_t uplo, int n, T *a, int lda, int *lwork)   \
    CARMINE_SOLVER(X##potrf, cublasFillMode_t uplo, int n, T *a, int lda, T *work, int lwork,      \
                   int *info)                                                                      \
    CARMINE_SOLVER(X##potrs, cublasFillMode_t uplo, int n, int nrhs, const T *a, int lda, T *b,    \
                   int ldb, int *info)                                                             \
    CARMINE_SOLVER(X##geqrf_bufferSize, int m, int n, T *a, int lda, int *lwork)                   \
    CARMINE_SOLVER(X##geqrf, int m, int n, T *a, int lda, T *tau, T *work, int lwork, int *info)   \
    CARMINE_SOLVER(X##Or##mqr_bufferSize, cublasSideMode_t side, cublasOperation_t trans, int m,   \
                   int n, int k, const T *a, int lda, const T *tau, const T *c, int ldc,           \
                   int *lwork)                                                                     \
    CARMINE_SOLVER(X##Or##mqr, cublasSideMode_t side, cublasOperation_t trans, int m, int n,       \
                   int k, const T *a, int lda, const T *tau, T *c, int ldc, T *work, int lwork,    \
                   int *info)                                                                      \
    CARMINE_SOLVER(X##Or##gqr_bufferSize, int m, int n, int k, const T *a, int lda, const T *tau,  \
                   int *lwork)                                                                     \
    CARMINE_SOLVER(X##Or##gqr, int m, int n, int k, T *a, int lda, const T *tau, T *work,          \
                   int lwork, int *info)                                                           \
    CARMINE_SOLVER(X##Sy##evd_bufferSize, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n,    \
                   const T *a, int lda, const Real *w, int *lwork)                                 \
    CARMINE_SOLVER(X##Sy##evd, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a,         \
                   int lda, Real *w, T *work, int lwork, int *info)                                \
    CARMINE_SOLVER(X##gesvd_bufferSize, int m, int n, int *lwork)                                  \
    CARMINE_SOLVER(X##gesvd, signed char jobu, signed char jobvt, int m, int n, T *a, int lda,     \
                   Real *s, T *u, int ldu, T *vt, int ldvt, T *work, int lwork, Real *rwork,       \
                   int *info)

#ifdef __cplusplus
extern "C" {
#endif

cusolverStatus_t CUSOLVERAPI cusolverDnCreate(cusolverDnHandle_t *handle);
cusolverStatus_t CUSOLVERAPI cusolverDnDestroy(cusolverDnHandle_t handle);
CARMINE_SOLVER(SetStream, cudaStream_t stream)
CARMINE_SOLVER(GetStream, cudaStream_t *stream)

CARMINE_SOLVER_ROUTINES(S, float, float, or, sy)
CARMINE_SOLVER_ROUTINES(D, double, double, or, sy)
CARMINE_SOLVER_ROUTINES(C, cuComplex, float, un, he)
CARMINE_SOLVER_ROUTINES(Z, cuDoubleComplex, double, un, he)

/* The interface with 64-bit sizes and pivots. */
cusolverStatus_t CUSOLVERAPI cusolverDnCreateParams(cusolverDnParams_t *params);
cusolverStatus_t CUSOLVERAPI cusolverDnDestroyParams(cusolverDnParams_t params);
CARMINE_SOLVER(Xgetrf_bufferSize, cusolverDnParams_t params, int64_t m, int64_t n,
               cudaDataType a_type, const void *a, int64_t lda, cudaDataType compute_type,
               size_t *device_size, size_t *host_size)
CARMINE_SOLVER(Xgetrf, cusolverDnParams_t params, int64_t m, int64_t n, cudaDataType a_type,
               void *a, int64_t lda, int64_t *pivots, cudaDataType compute_type, void *device_work,
               size_t device_size, void *host_work, size_t host_size, int *info)
CARMINE_SOLVER(Xgetrs, cusolverDnParams_t params, cublasOperation_t trans, int64_t n, int64_t nrhs,
               cudaDataType a_type, const void *a, int64_t lda, const int64_t *pivots,
               cudaDataType b_type, void *b, int64_t ldb, int *info)

#ifdef __cplusplus
}
#endif
