/* The dense algorithms, behind an interface in C. Arguments have been checked. Each works on every
 * item of the call's batch, and only queues its work, so it can be captured in a graph. */
#pragma once

#include "libraries/common/data_type.h"

#include <cuda_runtime_api.h>
#include <stdint.h>

/* Any strides are allowed, so that a transpose costs nothing. They count elements. */
struct matrix {
    void *data; /* when indirect, a pointer for each item */
    int rows, columns;
    int64_t row_stride, column_stride, batch_stride, offset;
    bool is_conjugate; /* what is read from it is conjugated */
    bool is_indirect;
};

struct pivots {
    void *data; /* NULL for no pivoting */
    bool is_wide;
};

struct call {
    cudaDataType type;
    cudaStream_t stream;
    int batch;
    int *info;         /* one for each item, zeroed; or NULL */
    cudaError_t error; /* the first */
};

/* Items without gaps, one after the other. */
static inline struct matrix matrix_packed(void *data, int rows, int columns) {
    struct matrix a = {data, rows, columns, 1, rows, (int64_t)rows * columns, 0, false, false};
    return a;
}

static inline struct matrix matrix_transposed(struct matrix a) {
    struct matrix result = a;
    result.rows = a.columns, result.columns = a.rows;
    result.row_stride = a.column_stride, result.column_stride = a.row_stride;
    return result;
}

static inline struct matrix matrix_conjugated(struct matrix a) {
    a.is_conjugate = !a.is_conjugate;
    return a;
}

static inline struct matrix matrix_adjoint(struct matrix a) {
    return matrix_conjugated(matrix_transposed(a));
}

/* Which of a matrix's elements are used. */
enum region {
    REGION_ALL,
    REGION_LOWER,
    REGION_UPPER,
    REGION_UNIT_LOWER,
    REGION_UNIT_UPPER,
    REGION_HERMITIAN, /* the lower triangle, and its mirror image */
};

struct operand {
    struct matrix matrix;
    enum region region;
};

struct jacobi_report {
    double residual;
    int sweeps;
};

struct jacobi {
    int max_sweeps;
    double tolerance;             /* of the residual, if the sweeps run out */
    struct jacobi_report *report; /* where the device can write; or NULL */
};

/* The eigenvalues with ranks in [first, end), or with values in (low, high]. */
struct selection {
    bool is_by_value;
    int first, end;
    double low, high;
};

struct eigenproblem {
    struct matrix lower;
    struct matrix vectors; /* may lack data, and may be where `lower` is */
    void *values;
    struct selection selection;
    struct jacobi jacobi;
};

/* a = u diag(values) v^H, where `a` is not wide. `u` and `v` may lack data, or be where `a` is. */
struct singular_problem {
    struct matrix a, u, v;
    void *values;
    struct jacobi jacobi;
};

#ifdef __cplusplus
extern "C" {
#endif

/* blas.c */
/* c = alpha a b + beta c */
void dense_multiply(struct call *call, double alpha, struct operand a, struct operand b,
                    double beta, struct operand c);
void dense_copy(struct call *call, struct operand from, struct matrix to);
/* Overwrites b with the solution of a x = b, where `triangle` says what is read of a. */
void dense_solve(struct call *call, struct matrix a, enum region triangle, struct matrix b);

/* factor.cu. Pivots are for a batch of one. */
void dense_lu(struct call *call, struct matrix a, struct pivots pivots);
void dense_swap_rows(struct call *call, struct matrix b, struct pivots pivots, bool backwards);
/* A failure sets `info` to its row, counting from `first_row`. */
void dense_cholesky(struct call *call, struct matrix lower, int first_row);

/* reflect.cu. `reflectors` has one column for each, and `tau` one element. */
void dense_qr(struct call *call, struct matrix a, void *tau);
/* c becomes Q c or Q^H c; with conjugated reflectors, the conjugate of Q is meant. */
void dense_apply_q(struct call *call, struct matrix reflectors, const void *tau, bool is_adjoint,
                   struct matrix c);
/* `q` gets the first columns of Q. It may be where the reflectors are, given `work` of its size. */
void dense_form_q(struct call *call, struct matrix reflectors, const void *tau, struct matrix q,
                  void *work);

/* spectrum.cu. Sizes are in bytes. */
size_t dense_eigen_work_size(cudaDataType type, int order, int batch);
/* Returns where, on the device, the number of selected values will be. */
const int *dense_eigen(struct call *call, const struct eigenproblem *problem, void *work);
size_t dense_singular_work_size(cudaDataType type, int rows, int columns, int batch);
void dense_singular(struct call *call, const struct singular_problem *problem, void *work);

/* generalized.c. The kinds are LAPACK's: 1 for a x = w b x, 2 for a b x = w x and 3 for
 * b a x = w x. `b` becomes its Cholesky factor. */
size_t dense_generalized_work_size(cudaDataType type, int order);
void dense_generalized(struct call *call, int kind, struct eigenproblem problem, struct matrix b,
                       bool is_upper, void *work);

#ifdef __cplusplus
}
#endif
