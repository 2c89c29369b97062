// One arithmetic for real and complex numbers, so that one template serves all of a routine's
// types.
#pragma once

#include "libraries/common/data_type.h"
#include "libraries/common/launch.cuh"

template <class Real> struct alignas(2 * sizeof(Real)) Complex {
    Real x, y;

    friend INLINE Complex operator+(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }
    friend INLINE Complex operator-(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }
    friend INLINE Complex operator*(Complex a, Real b) { return {a.x * b, a.y * b}; }
    friend INLINE Complex operator*(Complex a, Complex b) {
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
    }
    // Scaled, so that squaring the divisor neither overflows nor underflows.
    friend INLINE Complex operator/(Complex a, Complex b) {
        Real scale = fmax(fabs(b.x), fabs(b.y));
        Complex unit = {b.x / scale, -b.y / scale}, top = a * unit;
        Real bottom = b.x * unit.x - b.y * unit.y;
        return {top.x / bottom, top.y / bottom};
    }
    friend INLINE bool operator==(Complex a, Complex b) { return a.x == b.x && a.y == b.y; }
};

template <class T, class U> constexpr bool is_same = __is_same(T, U);
template <class T> constexpr bool is_complex = false;
template <class Real> constexpr bool is_complex<Complex<Real>> = true;

template <class T> struct Relatives {
    using Real = T;
    using Wide = double;
};
template <class Part> struct Relatives<Complex<Part>> {
    using Real = Part;
    using Wide = Complex<double>;
};
template <class T> using RealOf = typename Relatives<T>::Real;
template <class T> using WideOf = typename Relatives<T>::Wide;

// A real type drops the imaginary part.
template <class T, class Real> INLINE T make(Real real, Real imaginary = 0) {
    if constexpr (is_complex<T>)
        return {RealOf<T>(real), RealOf<T>(imaginary)};
    else
        return T(real);
}

template <class T> INLINE T real(T value) { return value; }
template <class T> INLINE T real(Complex<T> value) { return value.x; }
template <class T> INLINE T imaginary(T) { return 0; }
template <class T> INLINE T imaginary(Complex<T> value) { return value.y; }

template <class To, class From> INLINE To convert(From value) {
    return make<To>(real(value), imaginary(value));
}

template <class T> INLINE T conjugate_if(bool condition, T value) {
    if constexpr (is_complex<T>) value.y = condition ? -value.y : value.y;
    return value;
}

template <class T> INLINE T conjugate(T value) { return conjugate_if(true, value); }

// The square of the absolute value.
template <class T> INLINE RealOf<T> square(T value) { return real(conjugate(value) * value); }

// BLAS's cheap measure of size.
template <class T> INLINE RealOf<T> size_of(T value) {
    if constexpr (is_complex<T>)
        return fabs(value.x) + fabs(value.y);
    else
        return fabs(value);
}

// Another lane's value, of any type. The whole warp calls.
template <class T> INLINE T shuffle(T value, int lane) {
    int words[sizeof(T) / sizeof(int)];
    memcpy(words, &value, sizeof value);
    for (int &word : words) word = __shfl_sync(~0u, word, lane, WARP);
    memcpy(&value, words, sizeof value);
    return value;
}

// Every lane gets the combination of its run of `lanes` lanes, a power of two.
template <class T, class Combine> INLINE T reduce_lanes(T value, int lanes, Combine combine) {
    for (int distance = lanes / 2; distance; distance /= 2)
        value = combine(value, shuffle(value, threadIdx.x ^ distance));
    return value;
}

template <class T> INLINE T sum_of_lanes(T value, int lanes) {
    return reduce_lanes(value, lanes, [](T a, T b) { return a + b; });
}

// Every thread gets the combination of the values of its block, which is made of whole warps.
template <class T, class Combine> INLINE T reduce_block(T value, Combine combine) {
    __shared__ T of_warps[THREADS / WARP];
    value = reduce_lanes(value, WARP, combine);
    __syncthreads();
    if (threadIdx.x % WARP == 0) of_warps[threadIdx.x / WARP] = value;
    __syncthreads();
    value = of_warps[0];
#pragma unroll 1
    for (unsigned warp = 1; warp < blockDim.x / WARP; warp++)
        value = combine(value, of_warps[warp]);
    return value;
}

template <class T> INLINE T sum_of_block(T value) {
    return reduce_block(value, [](T a, T b) { return a + b; });
}

// Calls `work` with a zero of the type in which elements of `type` are computed.
template <class Work> auto in_type_of(cudaDataType type, Work work) {
    switch (type) {
    case CUDA_R_64F: return work(double{});
    case CUDA_C_32F: return work(Complex<float>{});
    case CUDA_C_64F: return work(Complex<double>{});
    default: return work(float{});
    }
}
