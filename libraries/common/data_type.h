/* What the libraries know about a cudaDataType. */
#pragma once

#include <library_types.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __CUDACC__
#define ALSO_IN_KERNELS __host__ __device__
#else
#define ALSO_IN_KERNELS
#endif

ALSO_IN_KERNELS static inline bool type_is_complex(cudaDataType type) {
    return type == CUDA_C_32F || type == CUDA_C_64F;
}

static inline cudaDataType type_of_real_part(cudaDataType type) {
    return type == CUDA_C_32F ? CUDA_R_32F : type == CUDA_C_64F ? CUDA_R_64F : type;
}

/* One of the four that BLAS calls S, D, C and Z. */
static inline bool type_is_standard(cudaDataType type) {
    return type == CUDA_R_32F || type == CUDA_R_64F || type_is_complex(type);
}

/* The bytes of an element; 0 for a type that no routine takes. */
static inline size_t type_size(cudaDataType type) {
    switch (type) {
    case CUDA_R_8I: return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF: return 2;
    case CUDA_R_32F:
    case CUDA_R_32I: return 4;
    case CUDA_R_64F:
    case CUDA_C_32F: return 8;
    case CUDA_C_64F: return 16;
    default: return 0;
    }
}
