// LU and Cholesky halve their columns until one block can factor what is left, so that nearly all
// the work is in products.
#include "libraries/common/pivot.cuh"
#include "libraries/cusolver/kernel.cuh"

namespace {

constexpr int PANEL = 32;

int first_half_of(int width) { return (width / PANEL + 1) / 2 * PANEL; }

INLINE int pivot_of(pivots list, int row) {
    if (list.is_wide) return static_cast<int64_t *>(list.data)[row] - 1;
    return static_cast<int *>(list.data)[row] - 1;
}

INLINE void set_pivot(pivots list, int row, int other) {
    if (list.is_wide)
        static_cast<int64_t *>(list.data)[row] = other + 1;
    else
        static_cast<int *>(list.data)[row] = other + 1;
}

template <class T> INLINE void swap_in_column(View<T> a, int column, int first, int second) {
    T kept = a.at(first, column);
    a.at(first, column) = a.at(second, column);
    a.at(second, column) = kept;
}

template <class T> INLINE void swap_rows(View<T> a, pivots list, int first, int end, int step) {
    int column = blockIdx.x * THREADS + threadIdx.x;
    for (int row = first; row != end && column < a.columns; row += step)
        swap_in_column(a, column, row, pivot_of(list, row));
}

template <class T> void apply_pivots(call *run, View<T> a, pivots list, int first, int end) {
    if (list.data)
        launch_each<swap_rows<T>>(run, parts(a.columns, THREADS), a, list, first, end,
                                  first < end ? 1 : -1);
}

template <class T>
INLINE void lu_panel(View<T> a, int first, int end, pivots list, View<int> info) {
    for (int k = first; k < end; k++) {
        if (list.data) {
            int row = find_pivot(a, k, a.rows);
            if (threadIdx.x == 0) set_pivot(list, k, row);
            EACH (column, first, end) swap_in_column(a, column, k, row);
        }
        __syncthreads();
        T pivot = a.at(k, k);
        if (pivot == T{}) report_failure(info, k + 1);
        EACH (row, k + 1, a.rows) {
            T factor = a.at(row, k) = pivot == T{} ? a.at(row, k) : a.at(row, k) / pivot;
#pragma unroll 1
            for (int column = k + 1; column < end; column++)
                a.at(row, column) = a.at(row, column) - factor * a.at(k, column);
        }
        __syncthreads();
    }
}

// Brings the columns [middle, end) up to date with the factored ones [first, middle).
template <class T> void eliminate(call *run, View<T> a, int first, int middle, int end) {
    int width = middle - first;
    View<T> upper = a.part(first, middle, width, end - middle);
    dense_solve(run, a.part(first, first, width, width), REGION_UNIT_LOWER, upper);
    dense_multiply(run, -1, {a.part(middle, first, -1, width), REGION_ALL}, {upper, REGION_ALL}, 1,
                   {a.part(middle, middle, -1, end - middle), REGION_ALL});
}

template <class T> void lu(call *run, View<T> a, pivots list, int first, int end) {
    if (end - first <= PANEL) {
        launch_each<lu_panel<T>>(run, blocks_of(1, a.rows - first), a, first, end, list,
                                 info_of(run));
        apply_pivots(run, a.part(0, 0, -1, first), list, first, end);
        return apply_pivots(run, a.part(0, end), list, first, end);
    }
    int middle = first + first_half_of(end - first);
    lu(run, a, list, first, middle);
    eliminate(run, a, first, middle, end);
    lu(run, a, list, middle, end);
}

template <class T> INLINE void cholesky_panel(View<T> a, int first_row, View<int> info) {
    for (int k = 0; k < a.rows; k++) {
        __syncthreads();
        RealOf<T> diagonal = real(a.at(k, k)), root = sqrt(diagonal);
        if (!(diagonal > 0)) return report_failure(info, first_row + k);
        __syncthreads();
        EACH (row, k, a.rows)
            a.at(row, k) = row == k ? make<T>(root) : a.at(row, k) / make<T>(root);
        __syncthreads();
        EACH (i, (k + 1) * PANEL, a.rows * PANEL) {
            int row = i % PANEL, column = i / PANEL;
            if (row >= column && row < a.rows)
                a.at(row, column) = a.at(row, column) - a.at(row, k) * conjugate(a.at(column, k));
        }
    }
}

template <class T> void cholesky(call *run, View<T> a, int first_row) {
    if (a.rows <= PANEL)
        return launch_each<cholesky_panel<T>>(run, blocks_of(1, a.rows * a.rows), a, first_row,
                                              info_of(run));
    int half = first_half_of(a.rows);
    View<T> top = a.part(0, 0, half, half), below = a.part(half, 0, -1, half);
    cholesky(run, top, first_row);
    dense_solve(run, matrix_conjugated(top), REGION_LOWER, matrix_transposed(below));
    dense_multiply(run, -1, {below, REGION_ALL}, {matrix_adjoint(below), REGION_ALL}, 1,
                   {a.part(half, half), REGION_LOWER});
    cholesky(run, a.part(half, half), first_row + half);
}

} // namespace

void dense_lu(call *run, matrix a, pivots list) {
    in_type_of(run->type, [&](auto zero) {
        using T = decltype(zero);
        int steps = min(a.rows, a.columns);
        lu<T>(run, a, list, 0, steps);
        eliminate<T>(run, a, 0, steps, a.columns);
    });
}

void dense_swap_rows(call *run, matrix b, pivots list, bool backwards) {
    in_type_of(run->type, [&](auto zero) {
        apply_pivots<decltype(zero)>(run, b, list, backwards ? b.rows - 1 : 0,
                                     backwards ? -1 : b.rows);
    });
}

void dense_cholesky(call *run, matrix lower, int first_row) {
    in_type_of(run->type, [&](auto zero) { cholesky<decltype(zero)>(run, lower, first_row); });
}
