/* What cuBLASLt's opaque objects hold: a field for each attribute. */
#pragma once

#include <cublasLt.h>

/* Attribute, type, field. */
// clang-format off
#define LAYOUT_FIELDS(X) \
    X(ROWS, int64_t, rows) X(COLS, int64_t, columns) X(LD, int64_t, ld) \
    X(STRIDED_BATCH_OFFSET, int64_t, stride) X(PLANE_OFFSET, int64_t, plane_offset) \
    X(TYPE, cudaDataType, type) X(ORDER, cublasLtOrder_t, order) \
    X(BATCH_COUNT, int32_t, batch) X(BATCH_MODE, cublasLtBatchMode_t, batch_mode)
#define MATMUL_FIELDS(X) \
    X(COMPUTE_TYPE, cublasComputeType_t, compute_type) X(SCALE_TYPE, cudaDataType, scale_type) \
    X(POINTER_MODE, cublasLtPointerMode_t, pointer_mode) X(FILL_MODE, cublasFillMode_t, fill_mode) \
    X(TRANSA, cublasOperation_t, transa) X(TRANSB, cublasOperation_t, transb) \
    X(TRANSC, cublasOperation_t, transc) X(EPILOGUE, cublasLtEpilogue_t, epilogue) \
    X(BIAS_POINTER, void *, bias) X(BIAS_BATCH_STRIDE, int64_t, bias_stride) \
    X(EPILOGUE_AUX_POINTER, void *, aux) X(EPILOGUE_AUX_LD, int64_t, aux_ld) \
    X(EPILOGUE_AUX_BATCH_STRIDE, int64_t, aux_stride) \
    X(ALPHA_VECTOR_BATCH_STRIDE, int64_t, alpha_stride) \
    X(A_SCALE_POINTER, void *, a_scale) X(B_SCALE_POINTER, void *, b_scale) \
    X(C_SCALE_POINTER, void *, c_scale) X(D_SCALE_POINTER, void *, d_scale) \
    X(AMAX_D_POINTER, void *, d_maximum) \
    X(BIAS_DATA_TYPE, int32_t, bias_type) X(EPILOGUE_AUX_DATA_TYPE, int32_t, aux_type) \
    X(SM_COUNT_TARGET, int32_t, sm_count) X(FAST_ACCUM, int8_t, fast_sums)
#define TRANSFORM_FIELDS(X) \
    X(SCALE_TYPE, cudaDataType, scale_type) X(POINTER_MODE, cublasLtPointerMode_t, pointer_mode) \
    X(TRANSA, cublasOperation_t, transa) X(TRANSB, cublasOperation_t, transb)
#define PREFERENCE_FIELDS(X) \
    X(MAX_WORKSPACE_BYTES, uint64_t, workspace) X(IMPL_MASK, uint64_t, kinds) \
    X(SEARCH_MODE, uint32_t, search) X(REDUCTION_SCHEME_MASK, uint32_t, reductions) \
    X(MIN_ALIGNMENT_A_BYTES, uint32_t, a) X(MIN_ALIGNMENT_B_BYTES, uint32_t, b) \
    X(MIN_ALIGNMENT_C_BYTES, uint32_t, c) X(MIN_ALIGNMENT_D_BYTES, uint32_t, d) \
    X(MAX_WAVES_COUNT, float, waves)
#define ALGORITHM_FIELDS(X) \
    X(ID, int32_t, id) X(TILE_ID, uint32_t, tile) X(SPLITK_NUM, int32_t, splits) \
    X(REDUCTION_SCHEME, uint32_t, reduction) X(CTA_SWIZZLING, uint32_t, swizzle) \
    X(CUSTOM_OPTION, uint32_t, option) X(STAGES_ID, uint32_t, stages) \
    X(INNER_SHAPE_ID, uint16_t, inner_shape) X(CLUSTER_SHAPE_ID, uint16_t, cluster_shape)

#define FIELD(attribute, Type, name) Type name;
struct __attribute__((may_alias)) layout { LAYOUT_FIELDS(FIELD) };
struct __attribute__((may_alias)) matmul { MATMUL_FIELDS(FIELD) };
struct __attribute__((may_alias)) transform { TRANSFORM_FIELDS(FIELD) };
struct __attribute__((may_alias)) preference { PREFERENCE_FIELDS(FIELD) };
struct __attribute__((may_alias)) algorithm { ALGORITHM_FIELDS(FIELD) };
// clang-format on

/* For the types of the bias and the auxiliary matrix. */
enum { TYPE_OF_D = -1 };
