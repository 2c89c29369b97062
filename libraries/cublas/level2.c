/* A matrix and vectors. */
#include "libraries/cublas/routines.h"

static struct view vector(CALL, int64_t n, struct operand x) {
    call_require(call, n >= 0 && x.step);
    return call_vector(call, n, x);
}

/* `a` has m rows and n columns. Unlike gemm, this leaves y alone when there are no columns. */
static void times_vector(CALL, SIZES_MN, SCALAR(alpha), struct view a, struct operand x,
                         SCALAR(beta), struct operand y) {
    call_multiply(call, n ? m : 0, 1, n, call_scalar(call, alpha), a, vector(call, n, x),
                  call_scalar(call, beta), vector(call, m, y));
}

void blas_gemvStridedBatched(CALL, GEMV, MATRIX(a), STRIDE(a), VECTOR(x), STRIDE(x), SCALAR(beta),
                             VECTOR(y), STRIDE(y), int64_t batch) {
    call_set_batch(call, batch, call->indirect);
    int64_t rows = trans ? n : m, columns = trans ? m : n;
    times_vector(call, rows, columns, alpha,
                 call_matrix(call, trans, rows, columns, (struct operand){a, lda, stride_a}),
                 (struct operand){x, incx, stride_x}, beta, (struct operand){y, incy, stride_y});
}

void blas_gemv(CALL, GEMV, MATRIX(a), TIMES_X) {
    blas_gemvStridedBatched(call, trans, m, n, alpha, a, lda, 0, x, incx, 0, beta, y, incy, 0,
                            call->batch);
}

void blas_gemvBatched(CALL, GEMV, MATRIX(a), TIMES_X, int64_t batch) {
    call_set_batch(call, batch, true);
    blas_gemv(call, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}

void blas_gbmv(CALL, TRANS, SIZES_MN, int64_t kl, int64_t ku, SCALAR(alpha), MATRIX(a), TIMES_X) {
    call_require(call, trans <= CUBLAS_OP_C);
    times_vector(call, trans ? n : m, trans ? m : n, alpha,
                 operated(trans, call_band(call, kl, ku, OF_MATRIX(a))), OF_VECTOR(x), beta,
                 OF_VECTOR(y));
}

#define MIRRORED_TIMES_VECTOR(name, structure, band, storage, ...)                                 \
    void blas_##name(CALL, UPLO, __VA_ARGS__, TIMES_X) {                                           \
        times_vector(call, n, n, alpha, call_triangle(call, uplo, structure, n, band, storage(a)), \
                     OF_VECTOR(x), beta, OF_VECTOR(y));                                            \
    }
MIRRORED_TIMES_VECTOR(symv, SYMMETRIC, UNLIMITED, OF_MATRIX, int64_t n, SCALAR(alpha), MATRIX(a))
MIRRORED_TIMES_VECTOR(hemv, HERMITIAN, UNLIMITED, OF_MATRIX, int64_t n, SCALAR(alpha), MATRIX(a))
MIRRORED_TIMES_VECTOR(sbmv, SYMMETRIC, k, OF_MATRIX, SIZES_NK, SCALAR(alpha), MATRIX(a))
MIRRORED_TIMES_VECTOR(hbmv, HERMITIAN, k, OF_MATRIX, SIZES_NK, SCALAR(alpha), MATRIX(a))
MIRRORED_TIMES_VECTOR(spmv, SYMMETRIC, UNLIMITED, OF_PACKED, int64_t n, SCALAR(alpha),
                      const void *a)
MIRRORED_TIMES_VECTOR(hpmv, HERMITIAN, UNLIMITED, OF_PACKED, int64_t n, SCALAR(alpha),
                      const void *a)

#define TRIANGULAR(multiply, solve, band, storage, ...)                                            \
    void blas_##multiply(CALL, TRIANGLE, __VA_ARGS__, VECTOR(x)) {                                 \
        struct view of_a = call_triangular(call, OF_TRIANGLE, n, band, storage(a)),                \
                    of_x = vector(call, n, OF_VECTOR(x));                                          \
        call_multiply_over(call, n, 1, constant(1), of_a, of_x, of_x);                             \
    }                                                                                              \
    void blas_##solve(CALL, TRIANGLE, __VA_ARGS__, VECTOR(x)) {                                    \
        call_solve(call, n, 1, call_triangular(call, OF_TRIANGLE, n, band, storage(a)),            \
                   vector(call, n, OF_VECTOR(x)));                                                 \
    }
TRIANGULAR(trmv, trsv, UNLIMITED, OF_MATRIX, int64_t n, MATRIX(a))
TRIANGULAR(tbmv, tbsv, k, OF_MATRIX, SIZES_NK, MATRIX(a))
TRIANGULAR(tpmv, tpsv, UNLIMITED, OF_PACKED, int64_t n, const void *a)

/* a += alpha * x * y', which conjugates y or not. */
static void add_outer(CALL, SIZES_MN, struct scalar alpha, struct operand x, struct operand y,
                      bool conjugate, struct view a) {
    call_multiply(call, m, n, 1, alpha, vector(call, m, x),
                  conjugated_if(conjugate, transposed(vector(call, n, y))), constant(1), a);
}

#define OUTER(name, conjugate)                                                                     \
    void blas_##name(CALL, SIZES_MN, SCALAR(alpha), VECTOR(x), VECTOR(y), MATRIX(a)) {             \
        add_outer(call, m, n, call_scalar(call, alpha), OF_VECTOR(x), OF_VECTOR(y), conjugate,     \
                  call_matrix(call, CUBLAS_OP_N, m, n, OF_MATRIX(a)));                             \
    }
OUTER(ger, false)
OUTER(gerc, true)

static void add_square(CALL, int64_t n, SCALAR(alpha), struct operand x, struct view a) {
    bool is_hermitian = a.structure == HERMITIAN;
    add_outer(call, n, n, (is_hermitian ? call_real_scalar : call_scalar)(call, alpha), x, x,
              is_hermitian, a);
}

static void add_both_outers(CALL, int64_t n, SCALAR(alpha), struct operand x, struct operand y,
                            struct view a) {
    struct scalar factor = call_scalar(call, alpha);
    add_outer(call, n, n, factor, x, y, a.structure == HERMITIAN, a);
    factor.conjugate = a.structure == HERMITIAN;
    add_outer(call, n, n, factor, y, x, a.structure == HERMITIAN, a);
}

#define UPDATES(name, structure, storage, ...)                                                     \
    void blas_##name(CALL, UPLO, int64_t n, SCALAR(alpha), VECTOR(x), __VA_ARGS__) {               \
        add_square(call, n, alpha, OF_VECTOR(x),                                                   \
                   call_triangle(call, uplo, structure, n, UNLIMITED, storage(a)));                \
    }                                                                                              \
    void blas_##name##2(CALL, UPLO, int64_t n, SCALAR(alpha), VECTOR(x), VECTOR(y), __VA_ARGS__) { \
        add_both_outers(call, n, alpha, OF_VECTOR(x), OF_VECTOR(y),                                \
                        call_triangle(call, uplo, structure, n, UNLIMITED, storage(a)));           \
    }
UPDATES(syr, LIMITED, OF_MATRIX, MATRIX(a))
UPDATES(her, HERMITIAN, OF_MATRIX, MATRIX(a))
UPDATES(spr, LIMITED, OF_PACKED, const void *a)
UPDATES(hpr, HERMITIAN, OF_PACKED, const void *a)
