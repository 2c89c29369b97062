// LU, Cholesky and triangular solves, by panels: a small kernel works on the diagonal, and a tiled
// product updates the rest.
#include "libraries/cusolver/kernel.cuh"

namespace {

constexpr int panel = 32, side = 16;

// c -= a b, where a has at most `panel` columns. A thread has two by two results.
template <class T>
__global__ void __launch_bounds__(threads)
    subtract_product(View<T> c, View<T> a, View<T> b, bool only_lower) {
    __shared__ T left[panel][2 * side], right[panel][2 * side];
    int top = blockIdx.x * 2 * side, first = blockIdx.y * 2 * side;
    if (only_lower && top < first) return;
    EACH (i, 0, a.columns * 2 * side) {
        int k = i / (2 * side), place = i % (2 * side);
        left[k][place] = top + place < c.rows ? a(top + place, k) : T(0);
        right[k][place] = first + place < c.columns ? b(k, first + place) : T(0);
    }
    __syncthreads();
    int x = threadIdx.x % side, y = threadIdx.x / side;
    T sums[4] = {0, 0, 0, 0};
    for (int k = 0; k < a.columns; k++)
        for (int i = 0; i < 4; i++)
            sums[i] = sums[i] + left[k][x + i % 2 * side] * right[k][y + i / 2 * side];
    for (int i = 0; i < 4; i++) {
        int row = top + x + i % 2 * side, column = first + y + i / 2 * side;
        if (row < c.rows && column < c.columns && (!only_lower || row >= column))
            c.at(row, column) = c.at(row, column) - sums[i];
    }
}

template <class T>
void update(call *run, View<T> c, View<T> a, View<T> b, bool only_lower = false) {
    dim3 grid(blocks_for(c.rows, 2 * side), blocks_for(c.columns, 2 * side));
    launch(run, subtract_product<T>, grid, c, a, b, only_lower);
}

// Forward substitution, a thread for each column of b.
template <class T>
__global__ void __launch_bounds__(threads) substitute(View<T> a, bool is_unit, View<T> b) {
    int column = blockIdx.x * threads + threadIdx.x;
    for (int row = 0; row < a.rows && column < b.columns; row++) {
        T x = b(row, column);
#pragma unroll 1
        for (int k = 0; k < row; k++) x = x - a(row, k) * b(k, column);
        b.at(row, column) = is_unit ? x : x / a(row, row);
    }
}

template <class T> void solve_lower(call *run, View<T> a, bool is_unit, View<T> b) {
    for (int k = 0, width; k < a.rows; k += width) {
        width = min(panel, a.rows - k);
        View<T> solved = b.part(k, 0, width);
        launch(run, substitute<T>, blocks_for(b.columns), a.part(k, k, width, width), is_unit,
               solved);
        update(run, b.part(k + width, 0), a.part(k + width, k, -1, width), solved);
    }
}

__device__ int pivot_of(pivots list, int row) {
    return (list.is_wide ? static_cast<int64_t *>(list.data)[row]
                         : static_cast<int *>(list.data)[row]) -
           1;
}

template <class T> __device__ void swap_in_column(View<T> a, int column, int first, int second) {
    T kept = a.at(first, column);
    a.at(first, column) = a.at(second, column);
    a.at(second, column) = kept;
}

template <class T>
__global__ void __launch_bounds__(threads)
    swap_rows(View<T> a, pivots list, int first, int end, int step) {
    int column = blockIdx.x * threads + threadIdx.x;
    for (int row = first; row != end && column < a.columns; row += step)
        swap_in_column(a, column, row, pivot_of(list, row));
}

// The first row with the largest element, from the diagonal down.
template <class T> __device__ int find_pivot(View<T> a, int column) {
    struct Candidate {
        typename T::Real size;
        int row;
    } best = {-1, column};
    EACH (row, column, a.rows)
        if (a.at(row, column).taxicab() > best.size) best = {a.at(row, column).taxicab(), row};
    return block_reduce(best,
                        [](Candidate x, Candidate y) {
                            return y.size > x.size || (y.size == x.size && y.row < x.row) ? y : x;
                        })
        .row;
}

template <class T>
__global__ void __launch_bounds__(threads)
    lu_panel(View<T> a, int first, int end, pivots list, int *info) {
    for (int k = first; k < end; k++) {
        if (list.data) {
            int row = find_pivot(a, k);
            if (threadIdx.x == 0 && list.is_wide) static_cast<int64_t *>(list.data)[k] = row + 1;
            if (threadIdx.x == 0 && !list.is_wide) static_cast<int *>(list.data)[k] = row + 1;
            EACH (column, first, end) swap_in_column(a, column, k, row);
        }
        __syncthreads();
        T pivot = a.at(k, k);
        bool is_zero = pivot.taxicab() == 0;
        if (is_zero && threadIdx.x == 0 && info && !*info) *info = k + 1;
        EACH (row, k + 1, a.rows) {
            T factor = a.at(row, k) = is_zero ? a.at(row, k) : a.at(row, k) / pivot;
#pragma unroll 1
            for (int column = k + 1; column < end; column++)
                a.at(row, column) = a.at(row, column) - factor * a.at(k, column);
        }
        __syncthreads();
    }
}

template <class T> void lu(call *run, View<T> a, pivots list) {
    for (int k = 0, end, steps = min(a.rows, a.columns); k < steps; k = end) {
        end = min(k + panel, steps);
        launch(run, lu_panel<T>, 1, a, k, end, list, run->info);
        View<T> sides[] = {a.part(0, 0, -1, k), a.part(0, end)};
        for (View<T> rest : sides)
            if (list.data)
                launch(run, swap_rows<T>, blocks_for(rest.columns), rest, list, k, end, 1);
        View<T> upper = a.part(k, end, end - k);
        solve_lower(run, a.part(k, k, end - k, end - k), true, upper);
        update(run, a.part(end, end), a.part(end, k, -1, end - k), upper);
    }
}

template <class T>
__global__ void __launch_bounds__(threads) cholesky_panel(View<T> a, int offset, int *info) {
    for (int k = 0; k < a.rows; k++) {
        __syncthreads();
        typename T::Real square = a.at(k, k).re, root = sqrt(square);
        if (!(square > 0)) {
            if (threadIdx.x == 0 && info && !*info) *info = offset + k + 1;
            return;
        }
        __syncthreads();
        EACH (row, k, a.rows) a.at(row, k) = row == k ? T(root) : a.at(row, k) / T(root);
        __syncthreads();
        EACH (i, 0, panel * panel) {
            int row = i % panel, column = i / panel;
            if (column > k && row >= column && row < a.rows)
                a.at(row, column) = a.at(row, column) - a.at(row, k) * a.at(column, k).conjugate();
        }
    }
}

template <class T> void cholesky(call *run, View<T> a) {
    for (int k = 0, width; k < a.rows; k += width) {
        width = min(panel, a.rows - k);
        View<T> diagonal = a.part(k, k, width, width), below = a.part(k + width, k, -1, width);
        launch(run, cholesky_panel<T>, 1, diagonal, k, run->info);
        solve_lower<T>(run, matrix_conjugated(diagonal), false, matrix_transposed(below));
        update<T>(run, a.part(k + width, k + width), below,
                  matrix_conjugated(matrix_transposed(below)), true);
    }
}

template <class T> View<T> upside_down(View<T> a) {
    if (a.rows) a.data = &a.at(a.rows - 1, 0);
    a.row_stride = -a.row_stride;
    return a;
}

} // namespace

void dense_lu(call *run, matrix a, pivots list) {
    with_type(run, [&](auto zero) { lu<decltype(zero)>(run, a, list); });
}

void dense_cholesky(call *run, matrix lower) {
    with_type(run, [&](auto zero) { cholesky<decltype(zero)>(run, lower); });
}

void dense_swap_rows(call *run, matrix b, pivots list, bool backwards) {
    if (!list.data) return;
    with_type(run, [&](auto zero) {
        launch(run, swap_rows<decltype(zero)>, blocks_for(b.columns), b, list,
               backwards ? b.rows - 1 : 0, backwards ? -1 : b.rows, backwards ? -1 : 1);
    });
}

// An upper triangle is a lower one with its rows and columns reversed.
void dense_solve(call *run, matrix a, bool is_upper, bool is_unit, matrix b) {
    with_type(run, [&](auto zero) {
        using T = decltype(zero);
        if (is_upper) {
            a = matrix_transposed(upside_down<T>(matrix_transposed(upside_down<T>(a))));
            b = upside_down<T>(b);
        }
        solve_lower<T>(run, a, is_unit, b);
    });
}
