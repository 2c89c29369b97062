/* Generalized Hermitian eigenproblems become ordinary ones by the Cholesky factor of b = L L^H. */
#include "libraries/cusolver/dense.h"

static size_t square_size(cudaDataType type, int order) { return type_size(type) * order * order; }

size_t dense_generalized_work_size(cudaDataType type, int order) {
    return 2 * square_size(type, order) + dense_eigen_work_size(type, order, 1);
}

static struct operand all(struct matrix a) { return (struct operand){a, REGION_ALL}; }

/* `reduced` becomes L^-1 a L^-H for the first kind, and L^H a L for the others. */
static void reduce(struct call *call, int kind, struct matrix lower, struct matrix factor,
                   struct matrix scratch, struct matrix reduced) {
    struct operand a = {lower, REGION_HERMITIAN};
    if (kind == 1) {
        dense_copy(call, a, scratch);
        dense_solve(call, factor, REGION_LOWER, scratch);
        dense_copy(call, all(matrix_adjoint(scratch)), reduced);
        dense_solve(call, factor, REGION_LOWER, reduced);
    } else {
        dense_multiply(call, 1, a, (struct operand){factor, REGION_LOWER}, 0, all(scratch));
        dense_multiply(call, 1, (struct operand){matrix_adjoint(factor), REGION_UPPER},
                       all(scratch), 0, all(reduced));
    }
}

void dense_generalized(struct call *call, int kind, struct eigenproblem problem, struct matrix b,
                       bool is_upper, void *work) {
    size_t size = square_size(call->type, b.rows);
    struct matrix scratch = matrix_packed(work, b.rows, b.rows), vectors = problem.vectors;
    struct matrix reduced = matrix_packed((char *)work + size, b.rows, b.rows);
    struct matrix factor = is_upper ? matrix_adjoint(b) : b;
    dense_cholesky(call, is_upper ? matrix_transposed(b) : b, b.rows + 1);
    reduce(call, kind, problem.lower, factor, scratch, reduced);
    problem.lower = reduced;
    if (vectors.data && kind == 3) problem.vectors = scratch;
    dense_eigen(call, &problem, (char *)work + 2 * size);
    if (vectors.data && kind == 3)
        dense_multiply(call, 1, (struct operand){factor, REGION_LOWER}, all(scratch), 0,
                       all(vectors));
    else if (vectors.data)
        dense_solve(call, matrix_adjoint(factor), REGION_UPPER, vectors);
}
