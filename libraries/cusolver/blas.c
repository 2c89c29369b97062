/* Products and triangular solves, on cuBLAS's kernels. */
#include "libraries/cublas/jobs.h"
#include "libraries/cusolver/dense.h"

static struct view view_of(const struct call *call, struct operand operand) {
    static const struct {
        enum structure structure;
        int64_t below, above;
    } regions[] = {
        [REGION_ALL] = {.structure = PLAIN},
        [REGION_LOWER] = {LIMITED, .below = ALL_DIAGONALS},
        [REGION_UPPER] = {LIMITED, .above = ALL_DIAGONALS},
        [REGION_UNIT_LOWER] = {UNIT, .below = ALL_DIAGONALS},
        [REGION_UNIT_UPPER] = {UNIT, .above = ALL_DIAGONALS},
        [REGION_HERMITIAN] = {HERMITIAN, .below = ALL_DIAGONALS},
    };
    struct matrix a = operand.matrix;
    return (struct view){.data = a.data,
                         .offset = a.offset,
                         .row_step = a.row_stride,
                         .column_step = a.column_stride,
                         .batch_step = a.batch_stride,
                         .below = regions[operand.region].below,
                         .above = regions[operand.region].above,
                         .type = call->type,
                         .structure = regions[operand.region].structure,
                         .indirect = a.is_indirect,
                         .conjugate = a.is_conjugate};
}

static struct view whole(const struct call *call, struct matrix a) {
    return view_of(call, (struct operand){a, REGION_ALL});
}

static struct extent extent_of(const struct call *call, struct matrix a) {
    return (struct extent){a.rows, a.columns, call->batch};
}

void dense_multiply(struct call *call, double alpha, struct operand a, struct operand b,
                    double beta, struct operand c) {
    struct product job = {
        extent_of(call, c.matrix), a.matrix.columns, constant(alpha),  constant(beta),
        view_of(call, a),          view_of(call, b), view_of(call, c), .d = view_of(call, c)};
    if (!call->error) call->error = carmine_blas_multiply(&job, call->stream);
}

void dense_copy(struct call *call, struct operand from, struct matrix to) {
    struct elementwise job = {extent_of(call, to), COMBINE_SCALE, constant(1),
                              .a = view_of(call, from), .d = whole(call, to)};
    if (!call->error) call->error = carmine_blas_combine(&job, call->stream);
}

void dense_solve(struct call *call, struct matrix a, enum region triangle, struct matrix b) {
    if (!call->error)
        call->error =
            carmine_blas_solve(extent_of(call, b), view_of(call, (struct operand){a, triangle}),
                               whole(call, b), call->stream);
}
