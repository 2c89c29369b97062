/* One call of a routine. Describing an operand checks its arguments, and the first failure stays in
 * `status`; after one, nothing more is queued. So a routine reads as its formula. */
#pragma once

#include "libraries/cublas/types.h"

#define SETTING_FIELD(name, Type) Type name;
struct cublasContext {
    CARMINE_BLAS_SETTINGS(SETTING_FIELD)
};

struct call {
    cudaStream_t stream;
    bool scalars_on_device;
    cudaDataType type;       /* of the elements */
    cudaDataType scale_type; /* of alpha and beta */
    cudaDataType index_type;
    int64_t batch;
    bool indirect; /* every operand is an array of pointers */
    cublasStatus_t status;
};

/* An operand as the caller passes it. `step` is a leading dimension or an increment. */
struct operand {
    const void *data;
    int64_t step, stride;
};

struct shape {
    cublasFillMode_t uplo;
    cublasOperation_t trans;
    cublasDiagType_t diag;
};

/* No int that a caller passes. */
#define UNLIMITED INT64_MIN

void call_require(struct call *call, bool is_valid);
void call_support(struct call *call, bool is_supported);
void call_note(struct call *call, cudaError_t error);
void call_set_batch(struct call *call, int64_t batch, bool indirect);
/* From the stream's pool; NULL after a failure. */
void *call_allocate(struct call *call, size_t size);
void call_free(struct call *call, void *memory);

struct scalar call_scalar(struct call *call, const void *pointer);
struct scalar call_real_scalar(struct call *call, const void *pointer);
/* A column. A negative increment starts from the far end. */
struct view call_vector(struct call *call, int64_t n, struct operand x);
/* `rows` and `columns` are those after the operation. */
struct view call_matrix(struct call *call, cublasOperation_t trans, int64_t rows, int64_t columns,
                        struct operand a);
struct view call_band(struct call *call, int64_t below, int64_t above, struct operand a);
/* One triangle of a square matrix: within `band` diagonals unless that is UNLIMITED, and packed
 * when `a.step` is UNLIMITED. */
struct view call_triangle(struct call *call, cublasFillMode_t uplo, enum structure structure,
                          int64_t n, int64_t band, struct operand a);
struct view call_triangular(struct call *call, struct shape shape, int64_t n, int64_t band,
                            struct operand a);
/* Dense scratch matrices, for call_free to take the data of. */
struct view call_scratch(struct call *call, int64_t rows, int64_t columns);

/* c = alpha * a * b + beta * c */
void call_multiply(struct call *call, int64_t m, int64_t n, int64_t k, struct scalar alpha,
                   struct view a, struct view b, struct scalar beta, struct view c);
/* Fills in the batch. */
void call_combine(struct call *call, struct elementwise job);
void call_copy(struct call *call, int64_t rows, int64_t columns, struct view from, struct view to);
/* c = alpha * a * b for a square `a`, where c may be b. */
void call_multiply_over(struct call *call, int64_t m, int64_t n, struct scalar alpha, struct view a,
                        struct view b, struct view c);
/* Overwrites b with the solution of a * x = b. */
void call_solve(struct call *call, int64_t m, int64_t n, struct view a, struct view b);
