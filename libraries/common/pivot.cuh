// Partial pivoting.
#pragma once

#include "libraries/common/number.cuh"

// The first row with the column's largest element, from the diagonal down. The whole block calls.
template <class Matrix> INLINE int find_pivot(const Matrix &a, int column, int rows) {
    struct Candidate {
        decltype(size_of(a(0, 0))) size;
        int row;
    } best = {-1, column};
    for (int row = column + threadIdx.x; row < rows; row += blockDim.x)
        if (size_of(a(row, column)) > best.size) best = {size_of(a(row, column)), row};
    const auto better = [](Candidate x, Candidate y) {
        return y.size > x.size || (y.size == x.size && y.row < x.row) ? y : x;
    };
    return reduce_block(best, better).row;
}
