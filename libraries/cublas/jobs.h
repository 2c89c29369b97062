/* The kinds of work that all of cuBLAS is made of. A routine differs from its neighbours in
 * how it sees its operands: as vectors, triangles, bands or batches. */
#pragma once

#include <cuda_runtime_api.h>
#include <library_types.h>
#include <stdbool.h>
#include <stdint.h>

enum structure {
    PLAIN,     /* every element is stored, and the limits are not consulted */
    LIMITED,   /* zeros lie beyond the limits */
    UNIT,      /* so too, with ones on the diagonal */
    SYMMETRIC, /* what lies beyond them is the mirror image */
    HERMITIAN,
    ONES, /* nothing is stored */
};

struct view {
    const void *data; /* with `indirect`, a pointer for each matrix of the batch */
    int64_t offset, row_step, column_step, batch_step; /* in elements */
    int64_t below, above;            /* the limits: diagonals stored on each side of the main one */
    int64_t packed_order;            /* of a triangle without gaps between its columns; else 0 */
    int64_t first_row, first_column; /* of the part in view, after transposing */
    cudaDataType type;
    enum structure structure;
    bool indirect, transposed, conjugate;
};

/* At `pointer` in device memory or, when that is NULL, here. */
struct scalar {
    const void *pointer;
    double real, imaginary;
    cudaDataType type;
    bool conjugate;
};

/* More than any matrix has. */
#define ALL_DIAGONALS ((int64_t)1 << 60)

#ifndef __cplusplus
static inline struct scalar constant(double value) { return (struct scalar){.real = value}; }

static inline struct view transposed(struct view view) {
    int64_t first_row = view.first_row;
    view.first_row = view.first_column, view.first_column = first_row;
    view.transposed = !view.transposed;
    return view;
}

static inline struct view conjugated_if(bool condition, struct view view) {
    view.conjugate ^= condition;
    return view;
}

static inline struct view part_of(struct view view, int64_t row, int64_t column) {
    view.first_row += row, view.first_column += column;
    return view;
}
#endif

struct extent {
    int64_t rows, columns, batch;
};

enum activation { ACTIVATE_NONE, ACTIVATE_RELU, ACTIVATE_GELU, ACTIVATE_GELU_GRADIENT };

/* d = activation(alpha * a * b + beta * c + bias). A factor of zero keeps its matrix unread. */
struct product {
    struct extent extent;
    int64_t depth;
    struct scalar alpha, beta;
    struct view a, b, c, d;
    struct view bias; /* these two may lack data */
    struct view aux;  /* GELU's argument: written for the function, read for its gradient */
    enum activation activation;
};

enum combination {
    COMBINE_SUM,     /* d = alpha * a + beta * b, where a factor of zero keeps its matrix unread */
    COMBINE_SCALE,   /* d = alpha * a, whatever alpha is */
    COMBINE_PRODUCT, /* d = a * b */
    COMBINE_SWAP,    /* of a and b */
    COMBINE_ROTATE,  /* of a and b, by the cosine alpha and the sine beta */
};

struct elementwise {
    struct extent extent;
    enum combination combination;
    struct scalar alpha, beta;
    struct view a, b, d;
};

enum reducer { REDUCE_DOT, REDUCE_NORM, REDUCE_SIZES, REDUCE_LARGEST, REDUCE_SMALLEST };

struct reduction {
    int64_t count;
    enum reducer reducer;
    struct view x, y;
    void *result; /* in device memory; the last two reducers give an index from 1 */
    cudaDataType result_type;
};

/* Of matrices with `order` rows and columns. `pivots` counts from 1, and may be NULL. */
struct factorization {
    int64_t order, batch;
    struct view a;
    int *pivots, *info;
};

enum { SUBSTITUTION_ORDER = 32 };

#ifdef __cplusplus
extern "C" {
#endif

/* Each queues its work on the stream. An empty extent is no work. */

/* cuBLASLt and cuSOLVER use these three too. */
#pragma GCC visibility push(default)
cudaError_t carmine_blas_multiply(const struct product *job, cudaStream_t stream);
cudaError_t carmine_blas_combine(const struct elementwise *job, cudaStream_t stream);
/* Overwrites b, which has the extent, with the solution of a * x = b for a triangular `a`. */
cudaError_t carmine_blas_solve(struct extent extent, struct view a, struct view b,
                               cudaStream_t stream);
#pragma GCC visibility pop

cudaError_t blas_reduce(const struct reduction *job, cudaStream_t stream);

/* carmine_blas_solve for at most SUBSTITUTION_ORDER rows. */
cudaError_t blas_substitute(struct extent extent, const struct view *a, bool is_lower,
                            const struct view *b, cudaStream_t stream);
/* LU with partial pivoting. */
cudaError_t blas_factor(const struct factorization *job, cudaStream_t stream);
/* Sets `info` to the first zero on the diagonal of factors. */
cudaError_t blas_find_zero_pivots(const struct factorization *job, cudaStream_t stream);
/* Applies the pivots' exchanges to the rows of b, or undoes them. */
cudaError_t blas_exchange_rows(struct extent extent, const int *pivots, bool undo,
                               const struct view *b, cudaStream_t stream);

#ifdef __cplusplus
}
#endif
