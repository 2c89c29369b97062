/* cuSOLVER's dense routines, with LAPACK's meanings. Matrices are by columns, and they, the pivots,
 * the work area and `info` are in device memory. */
#pragma once

#include "cuComplex.h"
#include "cublas_v2.h"
#include "cusolver_common.h"

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct cusolverDnParams *cusolverDnParams_t;
typedef struct syevjInfo *syevjInfo_t;
typedef struct gesvdjInfo *gesvdjInfo_t;

typedef enum { CUSOLVERDN_GETRF, CUSOLVERDN_POTRF, CUSOLVERDN_SYEVBATCHED } cusolverDnFunction_t;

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
    CARMINE_SOLVER(X##potrfBatched, cublasFillMode_t uplo, int n, T *a[], int lda, int *info,      \
                   int batch)                                                                      \
    CARMINE_SOLVER(X##potrsBatched, cublasFillMode_t uplo, int n, int nrhs, T *a[], int lda,       \
                   T *b[], int ldb, int *info, int batch)                                          \
    CARMINE_SOLVER(X##Sy##evd_bufferSize, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n,    \
                   const T *a, int lda, const Real *w, int *lwork)                                 \
    CARMINE_SOLVER(X##Sy##evd, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a,         \
                   int lda, Real *w, T *work, int lwork, int *info)                                \
    CARMINE_SOLVER(X##Sy##evdx_bufferSize, cusolverEigMode_t jobz, cusolverEigRange_t range,       \
                   cublasFillMode_t uplo, int n, const T *a, int lda, Real vl, Real vu, int il,    \
                   int iu, int *count, const Real *w, int *lwork)                                  \
    CARMINE_SOLVER(X##Sy##evdx, cusolverEigMode_t jobz, cusolverEigRange_t range,                  \
                   cublasFillMode_t uplo, int n, T *a, int lda, Real vl, Real vu, int il, int iu,  \
                   int *count, Real *w, T *work, int lwork, int *info)                             \
    CARMINE_SOLVER(X##Sy##evj_bufferSize, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n,    \
                   const T *a, int lda, const Real *w, int *lwork, syevjInfo_t limits)             \
    CARMINE_SOLVER(X##Sy##evj, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a,         \
                   int lda, Real *w, T *work, int lwork, int *info, syevjInfo_t limits)            \
    CARMINE_SOLVER(X##Sy##evjBatched_bufferSize, cusolverEigMode_t jobz, cublasFillMode_t uplo,    \
                   int n, const T *a, int lda, const Real *w, int *lwork, syevjInfo_t limits,      \
                   int batch)                                                                      \
    CARMINE_SOLVER(X##Sy##evjBatched, cusolverEigMode_t jobz, cublasFillMode_t uplo, int n, T *a,  \
                   int lda, Real *w, T *work, int lwork, int *info, syevjInfo_t limits, int batch) \
    CARMINE_SOLVER(X##Sy##gvd_bufferSize, cusolverEigType_t kind, cusolverEigMode_t jobz,          \
                   cublasFillMode_t uplo, int n, const T *a, int lda, const T *b, int ldb,         \
                   const Real *w, int *lwork)                                                      \
    CARMINE_SOLVER(X##Sy##gvd, cusolverEigType_t kind, cusolverEigMode_t jobz,                     \
                   cublasFillMode_t uplo, int n, T *a, int lda, T *b, int ldb, Real *w, T *work,   \
                   int lwork, int *info)                                                           \
    CARMINE_SOLVER(X##Sy##gvj_bufferSize, cusolverEigType_t kind, cusolverEigMode_t jobz,          \
                   cublasFillMode_t uplo, int n, const T *a, int lda, const T *b, int ldb,         \
                   const Real *w, int *lwork, syevjInfo_t limits)                                  \
    CARMINE_SOLVER(X##Sy##gvj, cusolverEigType_t kind, cusolverEigMode_t jobz,                     \
                   cublasFillMode_t uplo, int n, T *a, int lda, T *b, int ldb, Real *w, T *work,   \
                   int lwork, int *info, syevjInfo_t limits)                                       \
    CARMINE_SOLVER(X##gesvd_bufferSize, int m, int n, int *lwork)                                  \
    CARMINE_SOLVER(X##gesvd, signed char jobu, signed char jobvt, int m, int n, T *a, int lda,     \
                   Real *s, T *u, int ldu, T *vt, int ldvt, T *work, int lwork, Real *rwork,       \
                   int *info)                                                                      \
    CARMINE_SOLVER(X##gesvdj_bufferSize, cusolverEigMode_t jobz, int is_thin, int m, int n,        \
                   const T *a, int lda, const Real *s, const T *u, int ldu, const T *v, int ldv,   \
                   int *lwork, gesvdjInfo_t limits)                                                \
    CARMINE_SOLVER(X##gesvdj, cusolverEigMode_t jobz, int is_thin, int m, int n, T *a, int lda,    \
                   Real *s, T *u, int ldu, T *v, int ldv, T *work, int lwork, int *info,           \
                   gesvdjInfo_t limits)                                                            \
    CARMINE_SOLVER(X##gesvdjBatched_bufferSize, cusolverEigMode_t jobz, int m, int n, const T *a,  \
                   int lda, const Real *s, const T *u, int ldu, const T *v, int ldv, int *lwork,   \
                   gesvdjInfo_t limits, int batch)                                                 \
    CARMINE_SOLVER(X##gesvdjBatched, cusolverEigMode_t jobz, int m, int n, T *a, int lda, Real *s, \
                   T *u, int ldu, T *v, int ldv, T *work, int lwork, int *info,                    \
                   gesvdjInfo_t limits, int batch)

/* The limits and the report of a routine that uses Jacobi's method. The getters wait for the
 * stream. */
#define CARMINE_SOLVER_JACOBI_INFO(name, Name)                                                     \
    cusolverStatus_t CUSOLVERAPI cusolverDnCreate##Name##Info(name##Info_t *info);                 \
    cusolverStatus_t CUSOLVERAPI cusolverDnDestroy##Name##Info(name##Info_t info);                 \
    cusolverStatus_t CUSOLVERAPI cusolverDnX##name##SetTolerance(name##Info_t info,                \
                                                                 double tolerance);                \
    cusolverStatus_t CUSOLVERAPI cusolverDnX##name##SetMaxSweeps(name##Info_t info,                \
                                                                 int max_sweeps);                  \
    cusolverStatus_t CUSOLVERAPI cusolverDnX##name##SetSortEig(name##Info_t info, int sorts);      \
    CARMINE_SOLVER(X##name##GetResidual, name##Info_t info, double *residual)                      \
    CARMINE_SOLVER(X##name##GetSweeps, name##Info_t info, int *sweeps)

/* How the parameters of a 64-bit routine end, and those of its query. The sizes are in bytes. */
#define CARMINE_SOLVER_AREAS                                                                       \
    cudaDataType compute_type, void *device_work, size_t device_size, void *host_work,             \
        size_t host_size, int *info
#define CARMINE_SOLVER_SIZES cudaDataType compute_type, size_t *device_size, size_t *host_size

#ifdef __cplusplus
extern "C" {
#endif

cusolverStatus_t CUSOLVERAPI cusolverDnCreate(cusolverDnHandle_t *handle);
cusolverStatus_t CUSOLVERAPI cusolverDnDestroy(cusolverDnHandle_t handle);
CARMINE_SOLVER(SetStream, cudaStream_t stream)
CARMINE_SOLVER(GetStream, cudaStream_t *stream)
CARMINE_SOLVER(SetDeterministicMode, cusolverDeterministicMode_t mode)
CARMINE_SOLVER(GetDeterministicMode, cusolverDeterministicMode_t *mode)

CARMINE_SOLVER_JACOBI_INFO(syevj, Syevj)
CARMINE_SOLVER_JACOBI_INFO(gesvdj, Gesvdj)

CARMINE_SOLVER_ROUTINES(S, float, float, or, sy)
CARMINE_SOLVER_ROUTINES(D, double, double, or, sy)
CARMINE_SOLVER_ROUTINES(C, cuComplex, float, un, he)
CARMINE_SOLVER_ROUTINES(Z, cuDoubleComplex, double, un, he)

/* The interface with 64-bit sizes and pivots. */
cusolverStatus_t CUSOLVERAPI cusolverDnCreateParams(cusolverDnParams_t *params);
cusolverStatus_t CUSOLVERAPI cusolverDnDestroyParams(cusolverDnParams_t params);
cusolverStatus_t CUSOLVERAPI cusolverDnSetAdvOptions(cusolverDnParams_t params,
                                                     cusolverDnFunction_t function,
                                                     cusolverAlgMode_t algorithm);
CARMINE_SOLVER(Xgetrf_bufferSize, cusolverDnParams_t params, int64_t m, int64_t n,
               cudaDataType a_type, const void *a, int64_t lda, CARMINE_SOLVER_SIZES)
CARMINE_SOLVER(Xgetrf, cusolverDnParams_t params, int64_t m, int64_t n, cudaDataType a_type,
               void *a, int64_t lda, int64_t *pivots, CARMINE_SOLVER_AREAS)
CARMINE_SOLVER(Xgetrs, cusolverDnParams_t params, cublasOperation_t trans, int64_t n, int64_t nrhs,
               cudaDataType a_type, const void *a, int64_t lda, const int64_t *pivots,
               cudaDataType b_type, void *b, int64_t ldb, int *info)
CARMINE_SOLVER(Xpotrf_bufferSize, cusolverDnParams_t params, cublasFillMode_t uplo, int64_t n,
               cudaDataType a_type, const void *a, int64_t lda, CARMINE_SOLVER_SIZES)
CARMINE_SOLVER(Xpotrf, cusolverDnParams_t params, cublasFillMode_t uplo, int64_t n,
               cudaDataType a_type, void *a, int64_t lda, CARMINE_SOLVER_AREAS)
CARMINE_SOLVER(Xpotrs, cusolverDnParams_t params, cublasFillMode_t uplo, int64_t n, int64_t nrhs,
               cudaDataType a_type, const void *a, int64_t lda, cudaDataType b_type, void *b,
               int64_t ldb, int *info)
CARMINE_SOLVER(Xgeqrf_bufferSize, cusolverDnParams_t params, int64_t m, int64_t n,
               cudaDataType a_type, const void *a, int64_t lda, cudaDataType tau_type,
               const void *tau, CARMINE_SOLVER_SIZES)
CARMINE_SOLVER(Xgeqrf, cusolverDnParams_t params, int64_t m, int64_t n, cudaDataType a_type,
               void *a, int64_t lda, cudaDataType tau_type, void *tau, CARMINE_SOLVER_AREAS)
CARMINE_SOLVER(Xsyevd_bufferSize, cusolverDnParams_t params, cusolverEigMode_t jobz,
               cublasFillMode_t uplo, int64_t n, cudaDataType a_type, const void *a, int64_t lda,
               cudaDataType w_type, const void *w, CARMINE_SOLVER_SIZES)
CARMINE_SOLVER(Xsyevd, cusolverDnParams_t params, cusolverEigMode_t jobz, cublasFillMode_t uplo,
               int64_t n, cudaDataType a_type, void *a, int64_t lda, cudaDataType w_type, void *w,
               CARMINE_SOLVER_AREAS)
CARMINE_SOLVER(Xsyevdx_bufferSize, cusolverDnParams_t params, cusolverEigMode_t jobz,
               cusolverEigRange_t range, cublasFillMode_t uplo, int64_t n, cudaDataType a_type,
               const void *a, int64_t lda, void *vl, void *vu, int64_t il, int64_t iu,
               int64_t *count, cudaDataType w_type, const void *w, CARMINE_SOLVER_SIZES)
CARMINE_SOLVER(Xsyevdx, cusolverDnParams_t params, cusolverEigMode_t jobz, cusolverEigRange_t range,
               cublasFillMode_t uplo, int64_t n, cudaDataType a_type, void *a, int64_t lda,
               void *vl, void *vu, int64_t il, int64_t iu, int64_t *count, cudaDataType w_type,
               void *w, CARMINE_SOLVER_AREAS)
CARMINE_SOLVER(XsyevBatched_bufferSize, cusolverDnParams_t params, cusolverEigMode_t jobz,
               cublasFillMode_t uplo, int64_t n, cudaDataType a_type, const void *a, int64_t lda,
               cudaDataType w_type, const void *w, CARMINE_SOLVER_SIZES, int64_t batch)
CARMINE_SOLVER(XsyevBatched, cusolverDnParams_t params, cusolverEigMode_t jobz,
               cublasFillMode_t uplo, int64_t n, cudaDataType a_type, void *a, int64_t lda,
               cudaDataType w_type, void *w, CARMINE_SOLVER_AREAS, int64_t batch)
CARMINE_SOLVER(Xgesvd_bufferSize, cusolverDnParams_t params, signed char jobu, signed char jobvt,
               int64_t m, int64_t n, cudaDataType a_type, const void *a, int64_t lda,
               cudaDataType s_type, const void *s, cudaDataType u_type, const void *u, int64_t ldu,
               cudaDataType vt_type, const void *vt, int64_t ldvt, CARMINE_SOLVER_SIZES)
CARMINE_SOLVER(Xgesvd, cusolverDnParams_t params, signed char jobu, signed char jobvt, int64_t m,
               int64_t n, cudaDataType a_type, void *a, int64_t lda, cudaDataType s_type, void *s,
               cudaDataType u_type, void *u, int64_t ldu, cudaDataType vt_type, void *vt,
               int64_t ldvt, CARMINE_SOLVER_AREAS)

#ifdef __cplusplus
}
#endif
