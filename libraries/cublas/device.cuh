// What the kernels share: reading and writing through a view, and tiles.
#pragma once

#include "libraries/common/number.cuh"
#include "libraries/cublas/jobs.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// Leaves an infinity alone when the factor is one.
template <class T> INLINE T scaled(T factor, T value) {
    return factor == make<T>(1) ? value : factor * value;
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
        if (of.structure == HERMITIAN && on_diagonal) return make<T>(real(value));
        return conjugate_if(of.conjugate != (mirrored && of.structure == HERMITIAN), value);
    }

    INLINE void set(int64_t row, int64_t column, T value) const {
        Place place = stored_place(row, column);
        if (of.structure == HERMITIAN && place.row == place.column) value = make<T>(real(value));
        if (is_stored(place)) store(data, of.type, index_of(place), value);
    }
};

struct Tile {
    int64_t row, column, item;

    // Tiles count down the rows first.
    INLINE Tile(const extent &size, int rows, int columns, int64_t number) {
        int64_t down = parts(size.rows, rows), across = parts(size.columns, columns);
        row = number % down * rows, column = number / down % across * columns;
        item = number / down / across;
    }

    __host__ __device__ static int64_t count(const extent &size, int rows, int columns) {
        return parts(size.rows, rows) * parts(size.columns, columns) * size.batch;
    }
};

inline bool is_empty(const extent &size) {
    return size.rows <= 0 || size.columns <= 0 || size.batch <= 0;
}

// Kernels stride over their work, so the grid need not cover it.
inline Grid grid_for(int64_t blocks) { return blocks < 1 << 20 ? blocks : 1 << 20; }
