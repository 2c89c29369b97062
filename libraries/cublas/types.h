/* The data types that products take, and scalars of them. cuBLASLt reads this too. */
#pragma once

#include "libraries/common/data_type.h"
#include "libraries/cublas/jobs.h"

#include <cublas_api.h>

/* Finds the type of alpha and beta for a product of these types. False when there is no such
 * product. */
static inline bool find_scale_type(cublasComputeType_t compute, cudaDataType in, cudaDataType out,
                                   cudaDataType *scale) {
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: *scale = CUDA_R_16F; return in == *scale && out == in;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: *scale = CUDA_R_32I; return in == CUDA_R_8I && out == *scale;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
        *scale = in;
        return type_of_real_part(in) == CUDA_R_64F && out == in;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
    case CUBLAS_COMPUTE_32F_EMULATED_16BFX9: break;
    default: return false;
    }
    *scale = in == CUDA_C_32F ? in : CUDA_R_32F;
    bool is_half = in == CUDA_R_16F || in == CUDA_R_16BF;
    return is_half ? out == in || out == *scale : out == *scale && (in == out || in == CUDA_R_8I);
}

/* One on the host is read now, as the caller may change it afterwards. */
static inline struct scalar scalar_at(const void *pointer, cudaDataType type, bool on_device) {
    if (on_device || !pointer) return (struct scalar){.pointer = pointer, .type = type};
    const float *floats = pointer;
    const double *doubles = pointer;
    switch (type) {
    case CUDA_R_16F: return constant(*(const _Float16 *)pointer);
    case CUDA_R_32I: return constant(*(const int *)pointer);
    case CUDA_R_64F: return constant(doubles[0]);
    case CUDA_C_64F: return (struct scalar){.real = doubles[0], .imaginary = doubles[1]};
    default:
        return (struct scalar){.real = floats[0],
                               .imaginary = type_is_complex(type) ? floats[1] : 0};
    }
}

static inline struct view operated(cublasOperation_t operation, struct view view) {
    return operation ? conjugated_if(operation == CUBLAS_OP_C, transposed(view)) : view;
}

static inline cublasStatus_t status_of(cudaError_t error) {
    if (error == cudaErrorMemoryAllocation) return CUBLAS_STATUS_ALLOC_FAILED;
    return error ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}
