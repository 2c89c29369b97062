// A matrix's values, read and written in the type that a kernel computes in.
#pragma once

#include "libraries/common/number.cuh"
#include "libraries/cusparse/matrix.h"

#include <cuda_bf16.h>

template <class T>
constexpr cudaDataType type_code = is_same<T, int>  ? CUDA_R_32I
                                   : !is_complex<T> ? (sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F)
                                   : sizeof(T) == 8 ? CUDA_C_32F
                                                    : CUDA_C_64F;

// Calls `work` with a zero of the floating-point type that the code names.
template <class Work> cusparseStatus_t with_float_type(cudaDataType type, Work work) {
    REQUIRE(type_is_standard(type), NOT_SUPPORTED);
    return in_type_of(type, work);
}

// Whether load() and store() take that stored type for that compute type.
inline bool can_load(cudaDataType compute, cudaDataType stored) {
    return stored == compute ||
           (compute == CUDA_R_32F && (stored == CUDA_R_16F || stored == CUDA_R_16BF)) ||
           ((compute == CUDA_R_32F || compute == CUDA_R_32I) && stored == CUDA_R_8I) ||
           ((compute == CUDA_C_32F || compute == CUDA_R_64F) && stored == CUDA_R_32F) ||
           (compute == CUDA_C_64F && stored == CUDA_R_64F);
}
inline bool can_store(cudaDataType compute, cudaDataType stored) {
    return stored == compute ||
           (compute == CUDA_R_32F && (stored == CUDA_R_16F || stored == CUDA_R_16BF));
}

template <class T, class Matrix> __device__ T load(const Matrix &a, int64_t at) {
    if constexpr (is_complex<T>) {
        if (a.type != type_code<T>) return {static_cast<const RealOf<T> *>(a.values)[at], 0};
        return conjugate_if(a.is_conjugate, static_cast<const T *>(a.values)[at]);
    } else {
        if (a.type == type_code<T>) return static_cast<const T *>(a.values)[at];
        if constexpr (is_same<T, double>) return static_cast<const float *>(a.values)[at];
        if constexpr (is_same<T, float>) {
            if (a.type == CUDA_R_16F)
                return __half2float(static_cast<const __half *>(a.values)[at]);
            if (a.type == CUDA_R_16BF)
                return __bfloat162float(static_cast<const __nv_bfloat16 *>(a.values)[at]);
        }
        return static_cast<const int8_t *>(a.values)[at];
    }
}

template <class T, class Matrix> __device__ void store(const Matrix &a, int64_t at, T value) {
    if constexpr (is_same<T, float>) {
        if (a.type == CUDA_R_16F) static_cast<__half *>(a.values)[at] = __float2half(value);
        if (a.type == CUDA_R_16BF)
            static_cast<__nv_bfloat16 *>(a.values)[at] = __float2bfloat16(value);
    }
    if (a.type == type_code<T>) static_cast<T *>(a.values)[at] = value;
}

// alpha or beta, wherever the handle's pointer mode says that it lives.
template <class T> class Scalar {
public:
    Scalar(cusparseHandle_t handle, const void *pointer) {
        if (handle->pointer_mode == CUSPARSE_POINTER_MODE_HOST)
            memcpy(&value_, pointer, sizeof value_); // a std::complex is less aligned
        else
            on_device_ = static_cast<const T *>(pointer);
    }
    __device__ T operator*() const { return on_device_ ? *on_device_ : value_; }

private:
    T value_{};
    const T *on_device_ = nullptr;
};

// A zero beta leaves the old value unread, since it may be a NaN.
template <class T, class Matrix>
__device__ void update(const Matrix &c, int64_t at, T addend, Scalar<T> beta) {
    store(c, at, *beta == T{} ? addend : addend + *beta * load<T>(c, at));
}

template <class T> __device__ void add_atomically(T *sum, T addend) {
    if constexpr (is_complex<T>)
        atomicAdd(&sum->x, addend.x), atomicAdd(&sum->y, addend.y);
    else
        atomicAdd(sum, addend);
}
