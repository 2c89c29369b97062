/* A triangular solve halves its triangle, so that nearly all the work is in products. */
#include "libraries/cublas/jobs.h"

cudaError_t carmine_blas_solve(struct extent extent, struct view a, struct view b,
                               cudaStream_t stream) {
    bool is_lower = !a.above != a.transposed;
    if (extent.rows <= SUBSTITUTION_ORDER) return blas_substitute(extent, &a, is_lower, &b, stream);

    int64_t top = (extent.rows / SUBSTITUTION_ORDER + 1) / 2 * SUBSTITUTION_ORDER;
    int64_t first = is_lower ? 0 : top, second = top - first;
    struct extent solved = extent, rest = extent;
    solved.rows = is_lower ? top : extent.rows - top;
    rest.rows -= solved.rows;
    struct product update = {rest,
                             solved.rows,
                             constant(-1),
                             constant(1),
                             part_of(a, second, first),
                             part_of(b, first, 0),
                             part_of(b, second, 0),
                             .d = part_of(b, second, 0)};
    if (!a.packed_order && a.above + a.below == ALL_DIAGONALS) update.a.structure = PLAIN;

    cudaError_t error = carmine_blas_solve(solved, part_of(a, first, first), update.b, stream);
    if (!error) error = carmine_blas_multiply(&update, stream);
    return error ? error : carmine_blas_solve(rest, part_of(a, second, second), update.d, stream);
}
