/* The dense algorithms, behind an interface in C. Arguments have been checked. */
#pragma once

#include <cuda_runtime_api.h>
#include <library_types.h>
#include <stdbool.h>
#include <stdint.h>

/* Any strides are allowed, so that a transpose or a reversal costs nothing. */
struct matrix {
    void *data;
    int rows, columns;
    int64_t row_stride, column_stride;
    bool is_conjugate; /* what is read from it is conjugated */
};

struct pivots {
    void *data; /* NULL for no pivoting */
    bool is_wide;
};

struct call {
    cudaDataType type;
    cudaStream_t stream;
    int *info;
    cudaError_t error; /* the first */
};

static inline __host__ __device__ struct matrix matrix_transposed(struct matrix a) {
    struct matrix result = {a.data,          a.columns,    a.rows,
                            a.column_stride, a.row_stride, a.is_conjugate};
    return result;
}

static inline struct matrix matrix_conjugated(struct matrix a) {
    a.is_conjugate = !a.is_conjugate;
    return a;
}

#ifdef __cplusplus
extern "C" {
#endif

/* factor.cu */
void dense_lu(struct call *call, struct matrix a, struct pivots pivots);
void dense_cholesky(struct call *call, struct matrix lower);
void dense_swap_rows(struct call *call, struct matrix b, struct pivots pivots, bool backwards);
/* Overwrites b with the solution of a x = b, reading one triangle of a. */
void dense_solve(struct call *call, struct matrix a, bool is_upper, bool is_unit, struct matrix b);

/* reflect.cu. `reflectors` has one column for each. */
void dense_qr(struct call *call, struct matrix a, void *tau);
/* c becomes Q c or Q^H c; with conjugated reflectors, the conjugate of Q is meant. */
void dense_apply_q(struct call *call, struct matrix reflectors, const void *tau, bool is_adjoint,
                   struct matrix c);
/* `q` gets the first columns of Q. It may be where the reflectors are, given `work` of its size. */
void dense_form_q(struct call *call, struct matrix reflectors, const void *tau, struct matrix q,
                  void *work);

/* spectrum.cu. Each waits for the stream, to learn when to stop. Sizes count elements. */
int64_t dense_spectrum_work_size(int rows, int columns);
/* `vectors`, `u` and `vt` may have no data, and may be where `a` is. */
void dense_eigen(struct call *call, struct matrix lower, void *values, struct matrix vectors,
                 void *work);
void dense_singular(struct call *call, struct matrix a, void *values, struct matrix u,
                    struct matrix vt, void *work);

#ifdef __cplusplus
}
#endif
