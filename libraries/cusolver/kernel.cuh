// What cuSOLVER's kernels share: one arithmetic for four types, typed views, and launching.
#pragma once

#include "libraries/cusolver/dense.h"

constexpr int threads = 256;

// A real number has no storage for `im`, and the arithmetic on its constant zero folds away.
template <class R, bool IsComplex> struct Parts {
    R re;
    static constexpr R im = 0;
    Parts() = default;
    __host__ __device__ Parts(R real, R) : re(real) {}
};

template <class R> struct Parts<R, true> {
    R re, im;
    Parts() = default;
    __host__ __device__ Parts(R real, R imaginary) : re(real), im(imaginary) {}
};

template <class R, bool IsComplex> struct Number : Parts<R, IsComplex> {
    using Real = R;
    using Wide = Number<double, IsComplex>;
    using Parts<R, IsComplex>::re;
    using Parts<R, IsComplex>::im;

    Number() = default;
    __host__ __device__ Number(R real, R imaginary = 0) : Parts<R, IsComplex>(real, imaginary) {}
    template <class S> __device__ Number(Number<S, IsComplex> x) : Number(x.re, x.im) {}

    __device__ Number conjugate() const { return {re, -im}; }
    __device__ R square() const { return IsComplex ? re * re + im * im : re * re; }
    __device__ R taxicab() const { return IsComplex ? abs(re) + abs(im) : abs(re); }
    __device__ Number scaled(R factor) const { return {re * factor, im * factor}; }
    __device__ Number operator+(Number b) const { return {re + b.re, im + b.im}; }
    __device__ Number operator-(Number b) const { return {re - b.re, im - b.im}; }
    __device__ Number operator*(Number b) const {
        if constexpr (!IsComplex) return re * b.re;
        return {re * b.re - im * b.im, re * b.im + im * b.re};
    }
    __device__ Number operator/(Number b) const {
        if constexpr (!IsComplex) return re / b.re;
        R scale = 1 / b.taxicab();
        b = b.scaled(scale);
        return (scaled(scale) * b.conjugate()).scaled(1 / b.square());
    }
};

template <class T> struct View : matrix {
    __host__ __device__ View(const matrix &shape) : matrix(shape) {}
    View(void *elements, int height, int width)
        : matrix{elements, height, width, 1, height, false} {}

    __host__ __device__ T &at(int row, int column) const {
        return static_cast<T *>(data)[row * row_stride + column * column_stride];
    }
    __device__ T operator()(int row, int column) const {
        return is_conjugate ? at(row, column).conjugate() : at(row, column);
    }
    // Without sizes, it reaches to the last row and column.
    View part(int row, int column, int height = -1, int width = -1) const {
        return matrix{&at(row, column),
                      height < 0 ? rows - row : height,
                      width < 0 ? columns - column : width,
                      row_stride,
                      column_stride,
                      is_conjugate};
    }
};

// Every thread gets the combination of all the block's values.
template <class T, class Combine> __device__ T block_reduce(T value, Combine combine) {
    __shared__ T cells[threads];
    __syncthreads();
    cells[threadIdx.x] = value;
    for (unsigned half = threads / 2; half; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            cells[threadIdx.x] = combine(cells[threadIdx.x], cells[threadIdx.x + half]);
    }
    __syncthreads();
    return cells[0];
}

template <class T> __device__ T block_sum(T value) {
    return block_reduce(value, [](T a, T b) { return a + b; });
}

// A block's threads share out [first, end).
#define EACH(index, first, end)                                                                    \
    for (int index = (first) + threadIdx.x; index < (end); index += threads)

inline unsigned blocks_for(int items, int items_a_block = threads) {
    return (items + items_a_block - 1u) / items_a_block;
}

template <class... Parameters, class... Arguments>
void launch(call *run, void (*kernel)(Parameters...), dim3 grid, Arguments... arguments) {
    if (run->error || !grid.x || !grid.y) return;
    cudaLaunchConfig_t config = {grid, dim3(threads), 0, run->stream, nullptr, 0};
    run->error = cudaLaunchKernelEx(&config, kernel, arguments...);
}

// Calls `body` with a value of the call's type.
template <class Body> void with_type(const call *run, Body body) {
    switch (run->type) {
    case CUDA_R_32F: return body(Number<float, false>());
    case CUDA_R_64F: return body(Number<double, false>());
    case CUDA_C_32F: return body(Number<float, true>());
    default: return body(Number<double, true>());
    }
}

// `to` becomes `from`, or the identity where `from` has no data.
template <class T>
static __global__ void __launch_bounds__(threads) assign(View<T> to, View<T> from) {
    int column = blockIdx.x;
    EACH (row, 0, to.rows) to.at(row, column) = from.data ? from(row, column) : T(row == column);
}
