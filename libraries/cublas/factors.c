/* LU factors of a batch of small matrices, and what is done with them. */
#include "libraries/cublas/routines.h"

static struct view square(CALL, int64_t n, struct operand a) {
    return call_matrix(call, CUBLAS_OP_N, n, n, a);
}

static void find_zero_pivots(CALL, int64_t n, struct view a, int *info) {
    struct factorization job = {n, call->batch, a, .info = info};
    if (!call->status) call_note(call, blas_find_zero_pivots(&job, call->stream));
}

static void factor(CALL, int64_t n, struct view a, int *pivots) {
    struct factorization job = {n, call->batch, a, .pivots = pivots};
    if (!call->status) call_note(call, blas_factor(&job, call->stream));
}

static void exchange_rows(CALL, int64_t n, int64_t columns, const int *pivots, bool undo,
                          struct view b) {
    if (!call->status)
        call_note(call, blas_exchange_rows((struct extent){n, columns, call->batch}, pivots, undo,
                                           &b, call->stream));
}

static void solve(CALL, TRANS, int64_t n, int64_t columns, struct view factors, const int *pivots,
                  struct view b) {
    struct view lower = factors, upper = factors;
    lower.structure = UNIT, lower.below = ALL_DIAGONALS;
    upper.structure = LIMITED, upper.above = ALL_DIAGONALS;
    if (!trans) exchange_rows(call, n, columns, pivots, false, b);
    call_solve(call, n, columns, operated(trans, trans ? upper : lower), b);
    call_solve(call, n, columns, operated(trans, trans ? lower : upper), b);
    if (trans) exchange_rows(call, n, columns, pivots, true, b);
}

static void invert(CALL, int64_t n, struct view factors, const int *pivots, struct view inverse,
                   int *info) {
    const struct view identity = {.structure = UNIT};
    find_zero_pivots(call, n, factors, info);
    call_copy(call, n, n, identity, inverse);
    solve(call, CUBLAS_OP_N, n, n, factors, pivots, inverse);
}

void blas_getrfBatched(CALL, int64_t n, MATRIX(a), int *pivots, int *info, int64_t batch) {
    call_set_batch(call, batch, true);
    struct view of_a = square(call, n, OF_MATRIX(a));
    factor(call, n, of_a, pivots);
    find_zero_pivots(call, n, of_a, info);
}

void blas_getrsBatched(CALL, TRANS, int64_t n, int64_t nrhs, MATRIX(a), const int *pivots,
                       MATRIX(b), int *info, int64_t batch) {
    /* By each argument's position, as in LAPACK. */
    const bool wrong[] = {
        [1] = trans > CUBLAS_OP_C, [2] = n < 0, [3] = nrhs < 0, [5] = lda < n, [8] = ldb < n,
        [10] = batch < 0};
    call_require(call, info);
    if (call->status) return;
    *info = 0;
    for (int position = sizeof wrong; --position;)
        if (wrong[position]) *info = -position;
    call_require(call, !*info);
    call_set_batch(call, batch, true);
    if (n)
        solve(call, trans, n, nrhs, square(call, n, OF_MATRIX(a)), pivots,
              call_matrix(call, CUBLAS_OP_N, n, nrhs, OF_MATRIX(b)));
}

void blas_getriBatched(CALL, int64_t n, MATRIX(a), const int *pivots, MATRIX(c), int *info,
                       int64_t batch) {
    call_set_batch(call, batch, true);
    invert(call, n, square(call, n, OF_MATRIX(a)), pivots, square(call, n, OF_MATRIX(c)), info);
}

void blas_matinvBatched(CALL, int64_t n, MATRIX(a), MATRIX(c), int *info, int64_t batch) {
    call_set_batch(call, batch, true);
    struct view of_a = square(call, n, OF_MATRIX(a)), of_c = square(call, n, OF_MATRIX(c));
    struct view factors = call_scratch(call, n, n);
    int *pivots = call_allocate(call, n * batch * sizeof *pivots);
    call_copy(call, n, n, of_a, factors);
    factor(call, n, factors, pivots);
    invert(call, n, factors, pivots, of_c, info);
    call_free(call, pivots);
    call_free(call, (void *)factors.data);
}
