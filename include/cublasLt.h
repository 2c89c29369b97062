/* cuBLASLt: D = epilogue(alpha * A * B + beta * C), described by objects with attributes. Carmine
 * has one algorithm, which needs no workspace. */
#pragma once

#include "cublas_api.h"

#include <stddef.h>
#include <stdio.h>

typedef struct cublasLtContext *cublasLtHandle_t;

// clang-format off
typedef struct { uint64_t data[8]; } cublasLtMatrixLayoutOpaque_t, *cublasLtMatrixLayout_t;
typedef struct { uint64_t data[32]; } cublasLtMatmulDescOpaque_t, *cublasLtMatmulDesc_t;
typedef struct { uint64_t data[8]; } cublasLtMatmulPreferenceOpaque_t, *cublasLtMatmulPreference_t;
typedef struct { uint64_t data[8]; } cublasLtMatrixTransformDescOpaque_t, *cublasLtMatrixTransformDesc_t;
typedef struct { uint64_t data[8]; } cublasLtMatmulAlgo_t;
// clang-format on

typedef struct {
    cublasLtMatmulAlgo_t algo;
    size_t workspaceSize;
    cublasStatus_t state;
    float wavesCount;
    int reserved[4];
} cublasLtMatmulHeuristicResult_t;

/* The first two are supported. */
typedef enum {
    CUBLASLT_ORDER_COL,
    CUBLASLT_ORDER_ROW,
    CUBLASLT_ORDER_COL32,
    CUBLASLT_ORDER_COL4_4R2_8C,
    CUBLASLT_ORDER_COL32_2R_4R4
} cublasLtOrder_t;

typedef enum { CUBLASLT_BATCH_MODE_STRIDED, CUBLASLT_BATCH_MODE_POINTER_ARRAY } cublasLtBatchMode_t;

/* The first two are supported. */
typedef enum {
    CUBLASLT_POINTER_MODE_HOST,
    CUBLASLT_POINTER_MODE_DEVICE,
    CUBLASLT_POINTER_MODE_DEVICE_VECTOR,
    CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO,
    CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST
} cublasLtPointerMode_t;

/* All are supported but the four that use ReLU's mask of bits, from 130 to 152. */
typedef enum {
    CUBLASLT_EPILOGUE_DEFAULT = 1,
    CUBLASLT_EPILOGUE_RELU = 2,
    CUBLASLT_EPILOGUE_BIAS = 4,
    CUBLASLT_EPILOGUE_RELU_BIAS = 6,
    CUBLASLT_EPILOGUE_GELU = 32,
    CUBLASLT_EPILOGUE_GELU_BIAS = 36,
    CUBLASLT_EPILOGUE_RELU_AUX = 130,
    CUBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
    CUBLASLT_EPILOGUE_DRELU = 136,
    CUBLASLT_EPILOGUE_DRELU_BGRAD = 152,
    CUBLASLT_EPILOGUE_GELU_AUX = 160,
    CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
    CUBLASLT_EPILOGUE_DGELU = 192,
    CUBLASLT_EPILOGUE_DGELU_BGRAD = 208,
    CUBLASLT_EPILOGUE_BGRADA = 256,
    CUBLASLT_EPILOGUE_BGRADB = 512
} cublasLtEpilogue_t;

typedef enum {
    CUBLASLT_MATRIX_LAYOUT_TYPE,
    CUBLASLT_MATRIX_LAYOUT_ORDER,
    CUBLASLT_MATRIX_LAYOUT_ROWS,
    CUBLASLT_MATRIX_LAYOUT_COLS,
    CUBLASLT_MATRIX_LAYOUT_LD,
    CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
    CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
    CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET,
    CUBLASLT_MATRIX_LAYOUT_BATCH_MODE
} cublasLtMatrixLayoutAttribute_t;

/* Scales and maxima belong to fp8, which is not supported. */
typedef enum {
    CUBLASLT_MATMUL_DESC_COMPUTE_TYPE,
    CUBLASLT_MATMUL_DESC_SCALE_TYPE,
    CUBLASLT_MATMUL_DESC_POINTER_MODE,
    CUBLASLT_MATMUL_DESC_TRANSA,
    CUBLASLT_MATMUL_DESC_TRANSB,
    CUBLASLT_MATMUL_DESC_TRANSC,
    CUBLASLT_MATMUL_DESC_FILL_MODE,
    CUBLASLT_MATMUL_DESC_EPILOGUE,
    CUBLASLT_MATMUL_DESC_BIAS_POINTER,
    CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE = 10,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE,
    CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE,
    CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET,
    CUBLASLT_MATMUL_DESC_A_SCALE_POINTER = 17,
    CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_C_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_D_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_AMAX_D_POINTER,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER,
    CUBLASLT_MATMUL_DESC_FAST_ACCUM,
    CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE,
    CUBLASLT_MATMUL_DESC_A_SCALE_MODE = 31,
    CUBLASLT_MATMUL_DESC_B_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_C_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_D_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_D_OUT_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_D_OUT_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_EMULATION_DESCRIPTOR
} cublasLtMatmulDescAttributes_t;

typedef enum {
    CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F,
    CUBLASLT_MATMUL_MATRIX_SCALE_VEC16_UE4M3,
    CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0,
    CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F,
    CUBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F,
    CUBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F,
    CUBLASLT_MATMUL_MATRIX_SCALE_END
} cublasLtMatmulMatrixScale_t;

typedef enum {
    CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE,
    CUBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE,
    CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
    CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB
} cublasLtMatrixTransformDescAttributes_t;

/* Preferences and configurations are kept, and change nothing. */
typedef enum {
    CUBLASLT_MATMUL_PREF_SEARCH_MODE,
    CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
    CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK = 3,
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES = 5,
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES,
    CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES,
    CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT,
    CUBLASLT_MATMUL_PREF_IMPL_MASK = 12
} cublasLtMatmulPreferenceAttributes_t;

typedef enum {
    CUBLASLT_ALGO_CONFIG_ID,
    CUBLASLT_ALGO_CONFIG_TILE_ID,
    CUBLASLT_ALGO_CONFIG_SPLITK_NUM,
    CUBLASLT_ALGO_CONFIG_REDUCTION_SCHEME,
    CUBLASLT_ALGO_CONFIG_CTA_SWIZZLING,
    CUBLASLT_ALGO_CONFIG_CUSTOM_OPTION,
    CUBLASLT_ALGO_CONFIG_STAGES_ID,
    CUBLASLT_ALGO_CONFIG_INNER_SHAPE_ID,
    CUBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID
} cublasLtMatmulAlgoConfigAttributes_t;

typedef enum {
    CUBLASLT_SEARCH_BEST_FIT,
    CUBLASLT_SEARCH_LIMITED_BY_ALGO_ID
} cublasLtMatmulSearch_t;

typedef enum {
    CUBLASLT_REDUCTION_SCHEME_NONE,
    CUBLASLT_REDUCTION_SCHEME_INPLACE,
    CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE,
    CUBLASLT_REDUCTION_SCHEME_OUTPUT_TYPE = 4,
    CUBLASLT_REDUCTION_SCHEME_MASK = 7
} cublasLtReductionScheme_t;

/* Carmine chooses these itself. */
typedef enum { CUBLASLT_MATMUL_TILE_UNDEFINED } cublasLtMatmulTile_t;

typedef enum { CUBLASLT_MATMUL_STAGES_UNDEFINED } cublasLtMatmulStages_t;

#ifdef __cplusplus
extern "C" {
#endif

CUBLASAPI cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle);
CUBLASAPI cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle);
CUBLASAPI size_t cublasLtGetVersion(void);
CUBLASAPI size_t cublasLtGetCudartVersion(void);
CUBLASAPI cublasStatus_t cublasLtGetProperty(libraryPropertyType type, int *value);
CUBLASAPI const char *cublasLtGetStatusName(cublasStatus_t status);
CUBLASAPI const char *cublasLtGetStatusString(cublasStatus_t status);

/* `size` must be the attribute's own. Get with a size of 0 only tells that in `size_written`. */
#define CARMINE_LT_ATTRIBUTES(name, Object, Attribute)                                             \
    CUBLASAPI cublasStatus_t name##SetAttribute(Object *object, Attribute attribute,               \
                                                const void *value, size_t size);                   \
    CUBLASAPI cublasStatus_t name##GetAttribute(const Object *object, Attribute attribute,         \
                                                void *value, size_t size, size_t *size_written);

/* Create allocates an object, for Destroy to free. Init uses the caller's own NAMEOpaque_t. */
#define CARMINE_LT_OBJECT(name, Attribute, pairs)                                                  \
    CUBLASAPI cublasStatus_t name##Create(name##_t *object CARMINE_BLAS_PARAMETERS(pairs));        \
    CUBLASAPI cublasStatus_t name##Destroy(name##_t object);                                       \
    CUBLASAPI cublasStatus_t name##Init_internal(name##_t object,                                  \
                                                 size_t size CARMINE_BLAS_PARAMETERS(pairs));      \
    static inline cublasStatus_t name##Init(name##_t object CARMINE_BLAS_PARAMETERS(pairs)) {      \
        return name##Init_internal(object, sizeof *object CARMINE_BLAS_ARGUMENTS(pairs));          \
    }                                                                                              \
    CARMINE_LT_ATTRIBUTES(name, name##Opaque_t, Attribute)

// clang-format off
#define CARMINE_LT_LAYOUT (cudaDataType, type)(uint64_t, rows)(uint64_t, columns)(int64_t, ld)
#define CARMINE_LT_MATMUL (cublasComputeType_t, compute_type)(cudaDataType, scale_type)
#define CARMINE_LT_TRANSFORM (cudaDataType, scale_type)
// clang-format on
CARMINE_LT_OBJECT(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t, CARMINE_LT_LAYOUT)
CARMINE_LT_OBJECT(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t, CARMINE_LT_MATMUL)
CARMINE_LT_OBJECT(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t,
                  CARMINE_LT_TRANSFORM)
CARMINE_LT_OBJECT(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t, )
CARMINE_LT_ATTRIBUTES(cublasLtMatmulAlgoConfig, cublasLtMatmulAlgo_t,
                      cublasLtMatmulAlgoConfigAttributes_t)

#define CARMINE_LT_PROBLEM                                                                         \
    cublasLtHandle_t handle, cublasLtMatmulDesc_t product, cublasLtMatrixLayout_t of_a,            \
        cublasLtMatrixLayout_t of_b, cublasLtMatrixLayout_t of_c, cublasLtMatrixLayout_t of_d
#define CARMINE_LT_TYPES                                                                           \
    cublasLtHandle_t handle, cublasComputeType_t compute_type, cudaDataType scale_type,            \
        cudaDataType a_type, cudaDataType b_type, cudaDataType c_type, cudaDataType d_type

CUBLASAPI cublasStatus_t cublasLtMatmulAlgoGetHeuristic(CARMINE_LT_PROBLEM,
                                                        cublasLtMatmulPreference_t preference,
                                                        int wanted,
                                                        cublasLtMatmulHeuristicResult_t results[],
                                                        int *found);
CUBLASAPI cublasStatus_t cublasLtMatmulAlgoCheck(CARMINE_LT_PROBLEM,
                                                 const cublasLtMatmulAlgo_t *algorithm,
                                                 cublasLtMatmulHeuristicResult_t *result);
CUBLASAPI cublasStatus_t cublasLtMatmulAlgoGetIds(CARMINE_LT_TYPES, int wanted, int ids[],
                                                  int *found);
CUBLASAPI cublasStatus_t cublasLtMatmulAlgoInit(CARMINE_LT_TYPES, int id,
                                                cublasLtMatmulAlgo_t *algorithm);

CUBLASAPI cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                                        const void *alpha, const void *a,
                                        cublasLtMatrixLayout_t of_a, const void *b,
                                        cublasLtMatrixLayout_t of_b, const void *beta,
                                        const void *c, cublasLtMatrixLayout_t of_c, void *d,
                                        cublasLtMatrixLayout_t of_d,
                                        const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                                        size_t workspace_size, cudaStream_t stream);
/* C = alpha * A + beta * B */
CUBLASAPI cublasStatus_t cublasLtMatrixTransform(
    cublasLtHandle_t handle, cublasLtMatrixTransformDesc_t transform, const void *alpha,
    const void *a, cublasLtMatrixLayout_t of_a, const void *beta, const void *b,
    cublasLtMatrixLayout_t of_b, void *c, cublasLtMatrixLayout_t of_c, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
