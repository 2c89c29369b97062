// Walking a matrix's indices, and the sort and scan that rearrange them.
#pragma once

#include "libraries/common/launch.cuh"
#include "libraries/common/workspace.cuh"
#include "libraries/cusparse/matrix.h"

template <class Body>
__global__ void __launch_bounds__(THREADS) each_index(int64_t count, Body body) {
    const int64_t index = int64_t{blockIdx.x} * THREADS + threadIdx.x;
    if (index < count) body(index);
}

inline cusparseStatus_t status_of(cudaError_t error) {
    return error == cudaSuccess                 ? CUSPARSE_STATUS_SUCCESS
           : error == cudaErrorMemoryAllocation ? CUSPARSE_STATUS_ALLOC_FAILED
                                                : CUSPARSE_STATUS_EXECUTION_FAILED;
}

// Runs body(0) to body(count - 1), a thread each.
template <class Body> cusparseStatus_t for_each(cudaStream_t stream, int64_t count, Body body) {
    REQUIRE(count / THREADS < INT32_MAX, INSUFFICIENT_RESOURCES);
    return status_of(launch(each_index<Body>, parts(count, THREADS), stream, count, body));
}

// Waits for the stream.
template <class T> cusparseStatus_t fetch(cudaStream_t stream, T *to, const T *from) {
    TRY(status_of(cudaMemcpyAsync(to, from, sizeof(T), cudaMemcpyDefault, stream)));
    return status_of(cudaStreamSynchronize(stream));
}

__device__ inline int64_t get(indices list, int64_t at) {
    return list.is_wide ? static_cast<const int64_t *>(list.data)[at]
                        : static_cast<const int *>(list.data)[at];
}

__device__ inline void set(indices list, int64_t at, int64_t value) {
    if (list.is_wide)
        static_cast<int64_t *>(list.data)[at] = value;
    else
        static_cast<int *>(list.data)[at] = value;
}

// The first position from `low` at which `is_before` fails, or `high`.
template <class Test> __device__ int64_t search(int64_t low, int64_t high, Test is_before) {
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        if (is_before(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// These count from zero, whatever the base. In COO, first_of() needs the entries in order.
__device__ inline int64_t inner_of(const sparse &a, int64_t entry) {
    return get(a.inner, entry) - a.base;
}

__device__ inline int64_t first_of(const sparse &a, int64_t line) {
    if (a.is_compressed) return get(a.outer, line) - a.base;
    return search(0, a.count, [&](int64_t entry) { return get(a.outer, entry) - a.base < line; });
}

__device__ inline int64_t outer_of(const sparse &a, int64_t entry) {
    if (!a.is_compressed) return get(a.outer, entry) - a.base;
    return search(0, a.outer_size,
                  [&](int64_t line) { return get(a.outer, line + 1) - a.base <= entry; });
}

__device__ inline int64_t position(const dense &a, int64_t row, int64_t column) {
    return row * a.row_stride + column * a.column_stride;
}

// Moves an element of any type, given its size.
__device__ inline void copy_element(void *to, int64_t to_at, const void *from, int64_t from_at,
                                    size_t size) {
    if (size % 4)
        memcpy(static_cast<char *>(to) + to_at * size,
               static_cast<const char *>(from) + from_at * size, size);
    else
        for (size_t word = 0, words = size / 4; word < words; word++)
            static_cast<int *>(to)[to_at * words + word] =
                static_cast<const int *>(from)[from_at * words + word];
}

// For the routines outside the generic API, whose indices are ints.
inline sparse with_int_indices(int lines, int length, int count, const int *outer, const int *inner,
                               cusparseIndexBase_t base, bool is_compressed) {
    sparse a = {};
    a.outer_size = lines, a.inner_size = length, a.count = count;
    a.outer.data = const_cast<int *>(outer), a.inner.data = const_cast<int *>(inner);
    a.base = base, a.is_compressed = is_compressed, a.batches = 1;
    return a;
}

inline bool is_valid(cusparseOperation_t operation) {
    return unsigned(operation) <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
}

inline sparse operated(sparse a, cusparseOperation_t operation) {
    a.is_transposed ^= operation != CUSPARSE_OPERATION_NON_TRANSPOSE;
    a.is_conjugate = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    return a;
}

inline dense operated(dense a, cusparseOperation_t operation) {
    if (operation == CUSPARSE_OPERATION_NON_TRANSPOSE) return a;
    return {a.columns,
            a.rows,
            a.column_stride,
            a.row_stride,
            a.values,
            a.type,
            operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
            a.batches,
            a.stride};
}

inline int64_t rows_of(const sparse &a) { return a.is_transposed ? a.inner_size : a.outer_size; }
inline int64_t columns_of(const sparse &a) { return a.is_transposed ? a.outer_size : a.inner_size; }

// An entry's place, by which it is sorted, and where it came from.
struct Entry {
    int line, index, origin;
};

// Two arrays of entries, between which a merge sort goes back and forth.
struct Sorter {
    Sorter(Workspace &workspace, int64_t count)
        : count(count), entries(workspace.take<Entry>(count)), spare(workspace.take<Entry>(count)) {
    }

    // Stable. Afterwards `entries` points to the sorted ones.
    cusparseStatus_t sort(cudaStream_t stream);
    // Sorts the entries of `a` by their outer and then their inner index, or the other way round.
    cusparseStatus_t sort_matrix(cudaStream_t stream, const sparse &a, bool by_inner);

    __device__ int64_t first_of(int64_t line) const {
        return search(0, count, [&](int64_t at) { return entries[at].line < line; });
    }

    int64_t count;
    Entry *entries, *spare;
};

// Counts that become their own exclusive prefix sums, followed by their total.
struct Scanner {
    Scanner(Workspace &workspace, int64_t count)
        : count(count), sums(workspace.take<int64_t>(count + 1 + count / (THREADS - 1) + 8)) {}

    // Waits for the stream.
    cusparseStatus_t scan(cudaStream_t stream, int64_t *total) const;

    int64_t count, *sums;
};
