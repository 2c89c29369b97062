// What the kernels share: arithmetic types, and reading and writing through a view.
#pragma once

#include "libraries/cublas/jobs.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define INLINE __device__ __forceinline__

constexpr int THREADS = 256;

template <class Real> struct alignas(2 * sizeof(Real)) Complex {
    Real x, y;

    friend INLINE Complex operator+(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }
    friend INLINE Complex operator-(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }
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

template <class T> constexpr bool is_complex = false;
template <class Real> constexpr bool is_complex<Complex<Real>> = true;
template <class T, class U> constexpr bool is_same = __is_same(T, U);

template <class T, class Real> INLINE T make(Real real, Real imaginary = 0) {
    if constexpr (is_complex<T>)
        return {decltype(T::x)(real), decltype(T::x)(imaginary)};
    else
        return T(real);
}

template <class T> INLINE T conjugate_if(bool condition, T value) {
    if constexpr (is_complex<T>) value.y = condition ? -value.y : value.y;
    return value;
}

template <class T> INLINE T real_part(T value) {
    if constexpr (is_complex<T>) value.y = 0;
    return value;
}

// BLAS's cheap measure of size.
template <class T> INLINE auto size_of(T value) {
    if constexpr (is_complex<T>)
        return fabs(value.x) + fabs(value.y);
    else
        return fabs(value);
}

// Leaves an infinity alone when the factor is one.
template <class T> INLINE T scaled(T factor, T value) {
    return factor == make<T>(1) ? value : factor * value;
}

template <class T> INLINE T shuffle(T value, int lane) {
    if constexpr (is_complex<T>)
        return {shuffle(value.x, lane), shuffle(value.y, lane)};
    else
        return __shfl_sync(~0u, value, lane, 32);
}

template <class T> INLINE T &at(const void *data, int64_t index) { return ((T *)data)[index]; }

// Floats and integers have narrower forms in memory.
template <class T> INLINE T load(const void *data, cudaDataType type, int64_t index) {
    if constexpr (is_same<T, float>) {
        if (type == CUDA_R_16F) return at<half>(data, index);
        if (type == CUDA_R_16BF) return at<nv_bfloat16>(data, index);
    }
    if constexpr (is_same<T, float> || is_same<T, int>)
        if (type == CUDA_R_8I) return at<int8_t>(data, index);
    return at<T>(data, index);
}

template <class T> INLINE void store(const void *data, cudaDataType type, int64_t index, T value) {
    if constexpr (is_same<T, float>) {
        if (type == CUDA_R_16F) return void(at<half>(data, index) = value);
        if (type == CUDA_R_16BF) return void(at<nv_bfloat16>(data, index) = value);
    }
    at<T>(data, index) = value;
}

using Widest = Complex<double>;

INLINE Widest load_widest(const void *data, cudaDataType type, int64_t index) {
    switch (type) {
    case CUDA_C_64F: return {at<double>(data, 2 * index), at<double>(data, 2 * index + 1)};
    case CUDA_C_32F: return {at<float>(data, 2 * index), at<float>(data, 2 * index + 1)};
    case CUDA_R_64F: return {at<double>(data, index), 0};
    case CUDA_R_32I: return {double(at<int>(data, index)), 0};
    default: return {load<float>(data, type, index), 0};
    }
}

template <class T> INLINE T value_of(const scalar &from) {
    Widest value =
        from.pointer ? load_widest(from.pointer, from.type, 0) : Widest{from.real, from.imaginary};
    return conjugate_if(from.conjugate, make<T>(value.x, value.y));
}

// One matrix of a view's batch.
template <class T> struct Matrix {
    const view &of;
    const void *data;
    int64_t start;

    INLINE Matrix(const view &of, int64_t item)
        : of(of), data(of.indirect ? at<const void *>(of.data, item) : of.data),
          start(of.offset + item * of.batch_step) {}

    // The steps and the first element of a plain matrix, as seen.
    INLINE int64_t row_step() const { return of.transposed ? of.column_step : of.row_step; }
    INLINE int64_t column_step() const { return of.transposed ? of.row_step : of.column_step; }
    INLINE int64_t corner() const {
        return start + of.first_row * row_step() + of.first_column * column_step();
    }

    struct Place {
        int64_t row, column;
    };

    INLINE Place stored_place(int64_t row, int64_t column) const {
        row += of.first_row, column += of.first_column;
        return {of.transposed ? column : row, of.transposed ? row : column};
    }

    INLINE bool is_stored(Place place) const {
        return of.structure == PLAIN ||
               (place.row - place.column <= of.below && place.column - place.row <= of.above);
    }

    INLINE int64_t index_of(Place place) const {
        if (!of.packed_order)
            return start + place.row * of.row_step + place.column * of.column_step;
        int64_t twice_mean = of.below ? 2 * of.packed_order - place.column - 1 : place.column + 1;
        return start + place.row + place.column * twice_mean / 2;
    }

    INLINE T get(int64_t row, int64_t column) const {
        Place place = stored_place(row, column);
        bool on_diagonal = place.row == place.column;
        if (of.structure == ONES || (of.structure == UNIT && on_diagonal)) return make<T>(1);
        bool mirrored = of.structure >= SYMMETRIC && !is_stored(place);
        if (mirrored) place = {place.column, place.row};
        if (!is_stored(place)) return T{};
        T value = load<T>(data, of.type, index_of(place));
        if (of.structure == HERMITIAN && on_diagonal) return real_part(value);
        return conjugate_if(of.conjugate != (mirrored && of.structure == HERMITIAN), value);
    }

    INLINE void set(int64_t row, int64_t column, T value) const {
        Place place = stored_place(row, column);
        if (of.structure == HERMITIAN && place.row == place.column) value = real_part(value);
        if (is_stored(place)) store(data, of.type, index_of(place), value);
    }
};

// Calls `work` with a value of the type in which elements of `type` are computed.
template <class Work> void in_type_of(cudaDataType type, Work work) {
    switch (type) {
    case CUDA_R_64F: return work(double{});
    case CUDA_C_32F: return work(Complex<float>{});
    case CUDA_C_64F: return work(Complex<double>{});
    default: return work(float{});
    }
}

__host__ __device__ inline int64_t parts(int64_t total, int64_t each) {
    return (total + each - 1) / each;
}
inline bool is_empty(const extent &size) {
    return size.rows <= 0 || size.columns <= 0 || size.batch <= 0;
}

// Kernels stride over their work, so the grid need not cover it.
template <class... Arguments>
cudaError_t launch(void (*kernel)(Arguments...), int64_t blocks, cudaStream_t stream,
                   Arguments... arguments) {
    void *pointers[] = {&arguments...};
    return cudaLaunchKernel((const void *)kernel, dim3(blocks < 1 << 20 ? blocks : 1 << 20),
                            dim3(THREADS), pointers, 0, stream);
}
