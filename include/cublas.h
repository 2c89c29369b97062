/* cuBLAS's first interface, which has no handle. A routine takes scalars by value and choices as
 * BLAS's letters, returns its result, and leaves a failure for cublasGetError. */
#pragma once

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names to different functions: include only one"
#endif
#define CUBLAS_H_

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

#ifdef __cplusplus
extern "C" {
#endif

CUBLASAPI cublasStatus_t cublasInit(void);
CUBLASAPI cublasStatus_t cublasShutdown(void);
/* The last failure of a routine, which is then forgotten. */
CUBLASAPI cublasStatus_t cublasGetError(void);
CUBLASAPI cublasStatus_t cublasGetVersion(int *version);
CUBLASAPI cublasStatus_t cublasAlloc(int count, int element_size, void **memory);
CUBLASAPI cublasStatus_t cublasFree(void *memory);
CUBLASAPI cublasStatus_t cublasSetKernelStream(cudaStream_t stream);

/* Turns a row of (type, name) pairs into a parameter list. */
#define CARMINE_BLAS_LIST(pairs) CARMINE_BLAS_REST(CARMINE_BLAS_PARAMETERS(pairs))
#define CARMINE_BLAS_REST(...) CARMINE_BLAS_REST_EXPANDED(__VA_ARGS__)
#define CARMINE_BLAS_REST_EXPANDED(nothing, ...) __VA_ARGS__

#define CARMINE_BLAS_LEGACY(name, pairs, repeated) CUBLASAPI void name(CARMINE_BLAS_LIST(pairs));
#define CARMINE_BLAS_LEGACY_RETURNING(Result, name, pairs)                                         \
    CUBLASAPI Result name(CARMINE_BLAS_LIST(pairs));
#include "carmine/blas/each.def"

#ifdef __cplusplus
}
#endif
