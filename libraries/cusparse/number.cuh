// The types that kernels compute in, and their conversion from and to the stored ones.
#pragma once

#include "libraries/cusparse/matrix.h"

#include <cuda_bf16.h>
#include <type_traits>

template <class Real> struct Complex {
    Real re, im;

    __device__ Complex operator+(Complex b) const { return {re + b.re, im + b.im}; }
    __device__ Complex operator-(Complex b) const { return {re - b.re, im - b.im}; }
    __device__ Complex operator*(Complex b) const {
        return {re * b.re - im * b.im, re * b.im + im * b.re};
    }
    __device__ bool operator==(Complex b) const { return re == b.re && im == b.im; }

    // Scaled first, so that the squares cannot overflow.
    __device__ Complex operator/(Complex b) const {
        const Real scale = 1 / (fabs(b.re) + fabs(b.im));
        const Complex a{re * scale, im * scale}, turned{b.re * scale, -b.im * scale},
            product = a * turned;
        const Real norm = turned.re * turned.re + turned.im * turned.im;
        return {product.re / norm, product.im / norm};
    }
};

template <class T> constexpr bool is_complex = std::is_class_v<T>;

template <class T>
constexpr cudaDataType type_code = std::is_same_v<T, int> ? CUDA_R_32I
                                   : !is_complex<T> ? (sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F)
                                   : sizeof(T) == 8 ? CUDA_C_32F
                                                    : CUDA_C_64F;

// Calls `work` with a zero of the floating-point type that the code names.
template <class Work> cusparseStatus_t with_float_type(cudaDataType type, Work work) {
    switch (type) {
    case CUDA_R_32F: return work(float{});
    case CUDA_R_64F: return work(double{});
    case CUDA_C_32F: return work(Complex<float>{});
    case CUDA_C_64F: return work(Complex<double>{});
    default: return CUSPARSE_STATUS_NOT_SUPPORTED;
    }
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
        if (a.type != type_code<T>) return {static_cast<const decltype(T::re) *>(a.values)[at], 0};
        const T value = static_cast<const T *>(a.values)[at];
        return {value.re, a.is_conjugate ? -value.im : value.im};
    } else {
        if (a.type == type_code<T>) return static_cast<const T *>(a.values)[at];
        if constexpr (std::is_same_v<T, double>) return static_cast<const float *>(a.values)[at];
        if constexpr (std::is_same_v<T, float>) {
            if (a.type == CUDA_R_16F)
                return __half2float(static_cast<const __half *>(a.values)[at]);
            if (a.type == CUDA_R_16BF)
                return __bfloat162float(static_cast<const __nv_bfloat16 *>(a.values)[at]);
        }
        return static_cast<const int8_t *>(a.values)[at];
    }
}

template <class T, class Matrix> __device__ void store(const Matrix &a, int64_t at, T value) {
    if constexpr (std::is_same_v<T, float>) {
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
            value_ = *static_cast<const T *>(pointer);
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
        atomicAdd(&sum->re, addend.re), atomicAdd(&sum->im, addend.im);
    else
        atomicAdd(sum, addend);
}

// Over each run of `lanes` lanes, a power of two. The whole warp calls.
template <class T> __device__ T sum_of_lanes(T value, int lanes) {
    if constexpr (is_complex<T>) {
        return {sum_of_lanes(value.re, lanes), sum_of_lanes(value.im, lanes)};
    } else {
        for (int distance = lanes / 2; distance; distance /= 2)
            value += __shfl_xor_sync(~0u, value, distance);
        return value;
    }
}
