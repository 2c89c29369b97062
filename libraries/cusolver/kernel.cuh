// Typed views, and launching a device function on each item of a batch.
#pragma once

#include "libraries/common/number.cuh"
#include "libraries/cusolver/dense.h"

template <class T> struct View : matrix {
    __host__ __device__ View(const matrix &shape) : matrix(shape) {}
    View(const void *elements, int height, int width = 1)
        : matrix(matrix_packed(const_cast<void *>(elements), height, width)) {}

    // Without sizes, it reaches to the last row and column.
    View part(int row, int column, int height = -1, int width = -1) const {
        View result = *this;
        result.offset += row * row_stride + column * column_stride;
        result.rows = height < 0 ? rows - row : height;
        result.columns = width < 0 ? columns - column : width;
        return result;
    }

    // These two are for a view that of_item() has given.
    INLINE T &at(int row, int column = 0) const {
        return static_cast<T *>(data)[row * row_stride + column * column_stride];
    }
    INLINE T operator()(int row, int column = 0) const {
        return conjugate_if(is_conjugate, at(row, column));
    }
};

template <class T> INLINE T of_item(T argument, int64_t) { return argument; }

template <class T> INLINE View<T> of_item(View<T> view, int64_t item) {
    if (view.is_indirect) view.data = static_cast<void **>(view.data)[item];
    if (view.data) view.data = static_cast<T *>(view.data) + view.offset + item * view.batch_stride;
    return view;
}

template <auto body, class... Arguments>
__global__ void __launch_bounds__(THREADS) each_item(int first, Arguments... arguments) {
    body(of_item(arguments, first + blockIdx.z)...);
}

template <auto body, class... Arguments>
void launch_each(call *run, Grid grid, Arguments... arguments) {
    constexpr int64_t MAX_DEPTH = 65535;
    for (int64_t first = 0; first < run->batch && !run->error; first += MAX_DEPTH) {
        grid.blocks.z = min(MAX_DEPTH, run->batch - first);
        run->error = launch(each_item<body, Arguments...>, grid, run->stream, first, arguments...);
    }
}

// Blocks with no more warps than it takes to share out `each` things.
inline Grid blocks_of(int count, int each) {
    return {dim3(count), unsigned(each < THREADS ? parts(each + !each, WARP) * WARP : THREADS)};
}

inline Grid block_per_column(const matrix &a) { return blocks_of(a.columns, a.rows); }

// A block's threads share out [first, end).
#define EACH(index, first, end)                                                                    \
    for (int index = (first) + threadIdx.x; index < (end); index += blockDim.x)

inline View<int> info_of(const call *run) { return {run->info, 1}; }

// Keeps the first failure.
INLINE void report_failure(View<int> info, int value) {
    if (threadIdx.x == 0 && info.data && !info.at(0)) info.at(0) = value;
}

template <class T> INLINE void set_identity(View<T> a) {
    EACH (row, 0, a.rows) a.at(row, blockIdx.x) = make<T>(row == int(blockIdx.x));
}
