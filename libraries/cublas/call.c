#include "libraries/cublas/call.h"

static void fail_unless(struct call *call, bool condition, cublasStatus_t status) {
    if (!condition && !call->status) call->status = status;
}

void call_require(struct call *call, bool is_valid) {
    fail_unless(call, is_valid, CUBLAS_STATUS_INVALID_VALUE);
}
void call_support(struct call *call, bool is_supported) {
    fail_unless(call, is_supported, CUBLAS_STATUS_NOT_SUPPORTED);
}
void call_note(struct call *call, cudaError_t error) {
    fail_unless(call, !error, status_of(error));
}

void call_set_batch(struct call *call, int64_t batch, bool indirect) {
    call_require(call, batch >= 0);
    call->batch = batch, call->indirect = indirect;
}

void *call_allocate(struct call *call, size_t size) {
    void *memory = NULL;
    if (!call->status && size) call_note(call, cudaMallocAsync(&memory, size, call->stream));
    return memory;
}

void call_free(struct call *call, void *memory) {
    if (memory) call_note(call, cudaFreeAsync(memory, call->stream));
}

struct scalar call_scalar(struct call *call, const void *pointer) {
    call_require(call, pointer);
    return scalar_at(pointer, call->scale_type, call->scalars_on_device);
}

struct scalar call_real_scalar(struct call *call, const void *pointer) {
    call_require(call, pointer);
    return scalar_at(pointer, type_of_real_part(call->scale_type), call->scalars_on_device);
}

static struct view view_of(const struct call *call, struct operand a) {
    return (struct view){.data = a.data,
                         .row_step = 1,
                         .column_step = a.step,
                         .batch_step = a.stride,
                         .type = call->type,
                         .indirect = call->indirect};
}

struct view call_vector(struct call *call, int64_t n, struct operand x) {
    struct view view = view_of(call, x);
    view.row_step = x.step, view.column_step = 0;
    view.offset = x.step < 0 ? (1 - n) * x.step : 0;
    return view;
}

struct view call_matrix(struct call *call, cublasOperation_t trans, int64_t rows, int64_t columns,
                        struct operand a) {
    call_require(call, trans <= CUBLAS_OP_C && rows >= 0 && columns >= 0);
    call_require(call, a.step >= 1 && a.step >= (trans ? columns : rows));
    return operated(trans, view_of(call, a));
}

/* Each column is stored one row higher than the one before. */
struct view call_band(struct call *call, int64_t below, int64_t above, struct operand a) {
    call_require(call, below >= 0 && above >= 0 && a.step > below + above);
    struct view view = view_of(call, a);
    view.structure = LIMITED, view.below = below, view.above = above;
    view.offset = above, view.column_step--;
    return view;
}

struct view call_triangle(struct call *call, cublasFillMode_t uplo, enum structure structure,
                          int64_t n, int64_t band, struct operand a) {
    call_require(call, uplo <= CUBLAS_FILL_MODE_UPPER && n >= 0);
    bool is_upper = uplo == CUBLAS_FILL_MODE_UPPER;
    struct view view;
    if (band != UNLIMITED) {
        view = call_band(call, is_upper ? 0 : band, is_upper ? band : 0, a);
    } else {
        view = a.step == UNLIMITED ? view_of(call, a) : call_matrix(call, CUBLAS_OP_N, n, n, a);
        view.packed_order = a.step == UNLIMITED ? n : 0;
        *(is_upper ? &view.above : &view.below) = ALL_DIAGONALS;
    }
    view.structure = structure;
    return view;
}

struct view call_triangular(struct call *call, struct shape shape, int64_t n, int64_t band,
                            struct operand a) {
    call_require(call, shape.trans <= CUBLAS_OP_C && shape.diag <= CUBLAS_DIAG_UNIT);
    return operated(shape.trans,
                    call_triangle(call, shape.uplo, shape.diag ? UNIT : LIMITED, n, band, a));
}

struct view call_scratch(struct call *call, int64_t rows, int64_t columns) {
    void *data = call_allocate(call, rows * columns * call->batch * type_size(call->type));
    struct view view = view_of(call, (struct operand){data, rows, rows * columns});
    view.indirect = false;
    return view;
}

void call_multiply(struct call *call, int64_t m, int64_t n, int64_t k, struct scalar alpha,
                   struct view a, struct view b, struct scalar beta, struct view c) {
    struct product job = {{m, n, call->batch}, k, alpha, beta, a, b, c, .d = c};
    if (!call->status) call_note(call, carmine_blas_multiply(&job, call->stream));
}

void call_combine(struct call *call, struct elementwise job) {
    job.extent.batch = call->batch;
    if (!call->status) call_note(call, carmine_blas_combine(&job, call->stream));
}

void call_copy(struct call *call, int64_t rows, int64_t columns, struct view from, struct view to) {
    call_combine(call, (struct elementwise){
                           {rows, columns, 0}, COMBINE_SCALE, constant(1), .a = from, .d = to});
}

void call_multiply_over(struct call *call, int64_t m, int64_t n, struct scalar alpha, struct view a,
                        struct view b, struct view c) {
    struct view copy = {0};
    if (b.data == c.data) {
        copy = call_scratch(call, m, n);
        call_copy(call, m, n, b, copy);
        b = copy;
    }
    call_multiply(call, m, n, m, alpha, a, b, constant(0), c);
    call_free(call, (void *)copy.data);
}

void call_solve(struct call *call, int64_t m, int64_t n, struct view a, struct view b) {
    if (!call->status)
        call_note(call, carmine_blas_solve((struct extent){m, n, call->batch}, a, b, call->stream));
}
