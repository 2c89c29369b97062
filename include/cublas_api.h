/* cuBLAS: dense linear algebra. carmine/blas/routines.def lists the routines, and cublas_v2.h gives
 * them their usual names. */
#pragma once

#include "cuComplex.h"
#include "driver_types.h"
#include "library_types.h"

#include <stdint.h>

#ifdef __cplusplus
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#endif

#define CUBLAS_API_H_
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 1
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 3
#define CUBLAS_VERSION 130100

#undef CUBLASAPI
#define CUBLASAPI __attribute__((visibility("default")))
#define CUBLASWINAPI

typedef enum {
    CUBLAS_STATUS_SUCCESS,
    CUBLAS_STATUS_NOT_INITIALIZED,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR,
    CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;

typedef enum {
    CUBLAS_FILL_MODE_LOWER,
    CUBLAS_FILL_MODE_UPPER,
    CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum {
    CUBLAS_OP_N,
    CUBLAS_OP_T,
    CUBLAS_OP_C,
    CUBLAS_OP_HERMITAN = 2,
    CUBLAS_OP_CONJG
} cublasOperation_t;

/* Where alpha, beta and scalar results are. A result on the host is waited for. */
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;

/* The settings from here to the compute types allow cuBLAS to be less exact or less repeatable.
 * Carmine keeps them and takes no such liberty. */
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;

typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_FP32_EMULATED_BF16X9_MATH,
    CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH = 8,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
    CUBLAS_EMULATION_STRATEGY_DEFAULT,
    CUBLAS_EMULATION_STRATEGY_PERFORMANT,
    CUBLAS_EMULATION_STRATEGY_EAGER
} cublasEmulationStrategy_t;

// clang-format off
#define CARMINE_BLAS_ALGORITHM(n) CUBLAS_GEMM_ALGO##n = n, CUBLAS_GEMM_ALGO##n##_TENSOR_OP = 100 + n
#define CARMINE_BLAS_ALGORITHMS(a, b, c, d) \
    CARMINE_BLAS_ALGORITHM(a), CARMINE_BLAS_ALGORITHM(b), CARMINE_BLAS_ALGORITHM(c), CARMINE_BLAS_ALGORITHM(d)
typedef enum {
    CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99, CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CARMINE_BLAS_ALGORITHMS(0, 1, 2, 3), CARMINE_BLAS_ALGORITHMS(4, 5, 6, 7),
    CARMINE_BLAS_ALGORITHMS(8, 9, 10, 11), CARMINE_BLAS_ALGORITHMS(12, 13, 14, 15),
    CUBLAS_GEMM_ALGO16 = 16, CUBLAS_GEMM_ALGO17, CUBLAS_GEMM_ALGO18, CUBLAS_GEMM_ALGO19,
    CUBLAS_GEMM_ALGO20, CUBLAS_GEMM_ALGO21, CUBLAS_GEMM_ALGO22, CUBLAS_GEMM_ALGO23,
    CUBLAS_GEMM_AUTOTUNE = 999
} cublasGemmAlgo_t;
// clang-format on

typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
    CUBLAS_COMPUTE_32F_EMULATED_16BFX9,
    CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT
} cublasComputeType_t;

typedef cudaDataType cublasDataType_t;
typedef struct cublasContext *cublasHandle_t;
typedef void (*cublasLogCallback)(const char *message);

#ifdef __cplusplus
extern "C" {
#endif

CUBLASAPI cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
CUBLASAPI cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
CUBLASAPI cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version);
CUBLASAPI cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value);
CUBLASAPI size_t cublasGetCudartVersion(void);
CUBLASAPI const char *cublasGetStatusName(cublasStatus_t status);
CUBLASAPI const char *cublasGetStatusString(cublasStatus_t status);
/* Not used: scratch memory comes from the stream's pool. */
CUBLASAPI cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t size);

/* Each is cublasSetNAME(handle, value) and cublasGetNAME(handle, &value). */
#define CARMINE_BLAS_SETTINGS(X)                                                                   \
    X(Stream_v2, cudaStream_t)                                                                     \
    X(PointerMode_v2, cublasPointerMode_t)                                                         \
    X(AtomicsMode, cublasAtomicsMode_t)                                                            \
    X(MathMode, cublasMath_t)                                                                      \
    X(EmulationStrategy, cublasEmulationStrategy_t)                                                \
    X(SmCountTarget, int)
#define CARMINE_BLAS_SETTING(name, Type)                                                           \
    CUBLASAPI cublasStatus_t cublasSet##name(cublasHandle_t handle, Type value);                   \
    CUBLASAPI cublasStatus_t cublasGet##name(cublasHandle_t handle, Type *value);
CARMINE_BLAS_SETTINGS(CARMINE_BLAS_SETTING)

/* Set copies to the device and Get from it. Each has an Async form that takes a stream. */
#define CARMINE_BLAS_VECTOR(Size)                                                                  \
    Size n, Size element_size, const void *x, Size incx, void *y, Size incy
#define CARMINE_BLAS_MATRIX(Size)                                                                  \
    Size rows, Size columns, Size element_size, const void *a, Size lda, void *b, Size ldb
#define CARMINE_BLAS_COPY(name, parameters)                                                        \
    CUBLASAPI cublasStatus_t name(parameters(int));                                                \
    CUBLASAPI cublasStatus_t name##_64(parameters(int64_t));                                       \
    CUBLASAPI cublasStatus_t name##Async(parameters(int), cudaStream_t stream);                    \
    CUBLASAPI cublasStatus_t name##Async_64(parameters(int64_t), cudaStream_t stream);
CARMINE_BLAS_COPY(cublasSetVector, CARMINE_BLAS_VECTOR)
CARMINE_BLAS_COPY(cublasGetVector, CARMINE_BLAS_VECTOR)
CARMINE_BLAS_COPY(cublasSetMatrix, CARMINE_BLAS_MATRIX)
CARMINE_BLAS_COPY(cublasGetMatrix, CARMINE_BLAS_MATRIX)

/* Turns a row of (type, name) pairs into `, type name` for each. */
#define CARMINE_BLAS_PARAMETERS(pairs) CARMINE_BLAS_FINISH(CARMINE_BLAS_ODD pairs)
#define CARMINE_BLAS_ODD(Type, name) , Type name CARMINE_BLAS_EVEN
#define CARMINE_BLAS_EVEN(Type, name) , Type name CARMINE_BLAS_ODD
#define CARMINE_BLAS_FINISH(...) CARMINE_BLAS_FINISH_EXPANDED(__VA_ARGS__)
#define CARMINE_BLAS_FINISH_EXPANDED(...) __VA_ARGS__##_END
#define CARMINE_BLAS_ODD_END
#define CARMINE_BLAS_EVEN_END

/* Turns a row of (type, name) pairs into `, name` for each. */
#define CARMINE_BLAS_ARGUMENTS(pairs) CARMINE_BLAS_FINISH(CARMINE_BLAS_ODD_NAME pairs)
#define CARMINE_BLAS_ODD_NAME(Type, name) , name CARMINE_BLAS_EVEN_NAME
#define CARMINE_BLAS_EVEN_NAME(Type, name) , name CARMINE_BLAS_ODD_NAME
#define CARMINE_BLAS_ODD_NAME_END
#define CARMINE_BLAS_EVEN_NAME_END

#define CARMINE_BLAS_DECLARE(name, stem, pairs)                                                    \
    CUBLASAPI cublasStatus_t name(cublasHandle_t handle CARMINE_BLAS_PARAMETERS(pairs));
#define CARMINE_BLAS_ROUTINE CARMINE_BLAS_DECLARE
#include "carmine/blas/each.def"

#ifdef __cplusplus
}

/* Before CUDA 11 the compute type was a data type. */
inline cublasStatus_t cublasMigrateComputeType(cublasHandle_t, cudaDataType type,
                                               cublasComputeType_t *compute_type) {
    switch (type) {
    case CUDA_R_16F: *compute_type = CUBLAS_COMPUTE_16F; break;
    case CUDA_R_32I: *compute_type = CUBLAS_COMPUTE_32I; break;
    case CUDA_R_32F:
    case CUDA_C_32F: *compute_type = CUBLAS_COMPUTE_32F; break;
    case CUDA_R_64F:
    case CUDA_C_64F: *compute_type = CUBLAS_COMPUTE_64F; break;
    default: return CUBLAS_STATUS_NOT_SUPPORTED;
    }
    return CUBLAS_STATUS_SUCCESS;
}

#define _CB_SIZE int
#define _CB_TYPE void
#define CARMINE_BLAS_OLD_FORM(name, pairs)                                                         \
    inline cublasStatus_t name(cublasHandle_t handle CARMINE_BLAS_PARAMETERS(pairs),               \
                               cudaDataType type, cublasGemmAlgo_t algorithm) {                    \
        cublasComputeType_t compute_type;                                                          \
        cublasStatus_t status = cublasMigrateComputeType(handle, type, &compute_type);             \
        return status ? status                                                                     \
                      : name(handle CARMINE_BLAS_ARGUMENTS(pairs), compute_type, algorithm);       \
    }
CARMINE_BLAS_OLD_FORM(cublasGemmEx, _CB_GEMM_EX)
CARMINE_BLAS_OLD_FORM(cublasGemmBatchedEx, _CB_GEMM_BATCHED_EX)
CARMINE_BLAS_OLD_FORM(cublasGemmStridedBatchedEx, _CB_GEMM_STRIDED_EX)
#undef _CB_SIZE
#undef _CB_TYPE
#endif
