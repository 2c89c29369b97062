/* Matrices. A routine with its special matrix on the right is the transpose of that on the left. */
#include "libraries/cublas/routines.h"

static struct view matrix(CALL, SIZES_MN, struct operand a) {
    return call_matrix(call, CUBLAS_OP_N, m, n, a);
}

static void gemm(CALL, GEMM, struct operand a, struct operand b, SCALAR(beta), struct operand c,
                 cudaDataType c_type) {
    struct view of_c = matrix(call, m, n, c);
    of_c.type = c_type;
    call_multiply(call, m, n, k, call_scalar(call, alpha), call_matrix(call, transa, m, k, a),
                  call_matrix(call, transb, k, n, b), call_scalar(call, beta), of_c);
}

#define GEMM_SHAPE call, transa, transb, m, n, k, alpha
#define STRIDED(a)                                                                                 \
    (struct operand) { a, ld##a, stride_##a }

void blas_gemm(CALL, GEMM, MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c)) {
    gemm(GEMM_SHAPE, OF_MATRIX(a), OF_MATRIX(b), beta, OF_MATRIX(c), call->type);
}

void blas_gemmBatched(CALL, GEMM, MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c), int64_t batch) {
    call_set_batch(call, batch, true);
    blas_gemm(GEMM_SHAPE, a, lda, b, ldb, beta, c, ldc);
}

void blas_gemmStridedBatched(CALL, GEMM, MATRIX(a), STRIDE(a), MATRIX(b), STRIDE(b), SCALAR(beta),
                             MATRIX(c), STRIDE(c), int64_t batch) {
    call_set_batch(call, batch, false);
    gemm(GEMM_SHAPE, STRIDED(a), STRIDED(b), beta, STRIDED(c), call->type);
}

void blas_GemmStridedBatchedEx(CALL, GEMM, TYPED(a, lda), STRIDE(a), TYPED(b, ldb), STRIDE(b),
                               SCALAR(beta), TYPED(c, ldc), STRIDE(c), int64_t batch, COMPUTE) {
    (void)algorithm;
    call_set_batch(call, batch, call->indirect);
    call_support(call, a_type == b_type &&
                           find_scale_type(compute_type, a_type, c_type, &call->scale_type));
    call->type = a_type;
    if (!call->status) gemm(GEMM_SHAPE, STRIDED(a), STRIDED(b), beta, STRIDED(c), c_type);
}

void blas_GemmEx(CALL, GEMM_EX, COMPUTE) {
    blas_GemmStridedBatchedEx(GEMM_SHAPE, a, a_type, lda, 0, b, b_type, ldb, 0, beta, c, c_type,
                              ldc, 0, call->batch, compute_type, algorithm);
}

#define GEMM_EX_ARGUMENTS GEMM_SHAPE, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc

void blas_GemmBatchedEx(CALL, GEMM_EX, int64_t batch, COMPUTE) {
    call_set_batch(call, batch, true);
    blas_GemmEx(GEMM_EX_ARGUMENTS, compute_type, algorithm);
}

void blas_gemmEx(CALL, GEMM_EX) {
    call_support(call, !type_is_complex(a_type));
    blas_GemmEx(GEMM_EX_ARGUMENTS, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

static int64_t order_at(CALL, SIDE, SIZES_MN) {
    call_require(call, side <= CUBLAS_SIDE_RIGHT);
    return side ? n : m;
}

static struct view on_left(SIDE, struct view view) { return side ? transposed(view) : view; }

#define MIRRORED_TIMES_MATRIX(name, structure)                                                     \
    void blas_##name(CALL, SIDE, UPLO, SIZES_MN, TIMES_B) {                                        \
        int64_t order = order_at(call, side, m, n);                                                \
        struct view of_a = call_triangle(call, uplo, structure, order, UNLIMITED, OF_MATRIX(a));   \
        struct view of_b = matrix(call, m, n, OF_MATRIX(b));                                       \
        call_multiply(call, m, n, order, call_scalar(call, alpha), side ? of_b : of_a,             \
                      side ? of_a : of_b, call_scalar(call, beta),                                 \
                      matrix(call, m, n, OF_MATRIX(c)));                                           \
    }
MIRRORED_TIMES_MATRIX(symm, SYMMETRIC)
MIRRORED_TIMES_MATRIX(hemm, HERMITIAN)

/* One triangle of c = alpha * a * b' + beta * c. */
static void update(CALL, enum structure structure, UPLO, TRANS, SIZES_NK, struct scalar alpha,
                   struct operand a, struct operand b, struct scalar beta, struct operand c) {
    bool is_hermitian = structure == HERMITIAN;
    call_require(call, !type_is_complex(call->type) ||
                           trans != (is_hermitian ? CUBLAS_OP_T : CUBLAS_OP_C));
    struct view of_b = conjugated_if(is_hermitian, transposed(call_matrix(call, trans, n, k, b)));
    call_multiply(call, n, n, k, alpha, call_matrix(call, trans, n, k, a), of_b, beta,
                  call_triangle(call, uplo, structure, n, UNLIMITED, c));
}

/* `own_scalar` reads the factors that must be real for the result to be Hermitian. */
#define UPDATES(prefix, structure, own_scalar)                                                     \
    void blas_##prefix##k(CALL, UPLO, TRANS, SIZES_NK, SCALAR(alpha), MATRIX(a), SCALAR(beta),     \
                          MATRIX(c)) {                                                             \
        update(call, structure, uplo, trans, n, k, own_scalar(call, alpha), OF_MATRIX(a),          \
               OF_MATRIX(a), own_scalar(call, beta), OF_MATRIX(c));                                \
    }                                                                                              \
    void blas_##prefix##kx(CALL, UPLO, TRANS, SIZES_NK, TIMES_B) {                                 \
        update(call, structure, uplo, trans, n, k, call_scalar(call, alpha), OF_MATRIX(a),         \
               OF_MATRIX(b), own_scalar(call, beta), OF_MATRIX(c));                                \
    }                                                                                              \
    void blas_##prefix##2k(CALL, UPLO, TRANS, SIZES_NK, TIMES_B) {                                 \
        blas_##prefix##kx(call, uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc);           \
        struct scalar factor = call_scalar(call, alpha);                                           \
        factor.conjugate = (structure) != LIMITED;                                                 \
        update(call, structure, uplo, trans, n, k, factor, OF_MATRIX(b), OF_MATRIX(a),             \
               constant(1), OF_MATRIX(c));                                                         \
    }
UPDATES(syr, LIMITED, call_scalar)
UPDATES(her, HERMITIAN, call_real_scalar)

void blas_trmm(CALL, TRSM, MATRIX(c)) {
    int64_t order = order_at(call, side, m, n);
    struct view of_a = call_triangular(call, OF_TRIANGLE, order, UNLIMITED, OF_MATRIX(a));
    call_multiply_over(call, order, side ? m : n, call_scalar(call, alpha), on_left(side, of_a),
                       on_left(side, matrix(call, m, n, OF_MATRIX(b))),
                       on_left(side, matrix(call, m, n, OF_MATRIX(c))));
}

void blas_trsm(CALL, TRSM) {
    int64_t order = order_at(call, side, m, n);
    struct view of_a = call_triangular(call, OF_TRIANGLE, order, UNLIMITED, OF_MATRIX(a));
    struct view of_b = matrix(call, m, n, OF_MATRIX(b));
    struct scalar factor = call_scalar(call, alpha);
    bool is_real = !factor.pointer && !factor.imaginary;
    if (!is_real || factor.real != 1)
        call_combine(call,
                     (struct elementwise){{m, n, 0}, COMBINE_SUM, factor, .a = of_b, .d = of_b});
    if (!is_real || factor.real != 0)
        call_solve(call, order, side ? m : n, on_left(side, of_a), on_left(side, of_b));
}

void blas_trsmBatched(CALL, TRSM, int64_t batch) {
    call_set_batch(call, batch, true);
    blas_trsm(call, side, uplo, trans, diag, m, n, alpha, a, lda, b, ldb);
}

void blas_geam(CALL, cublasOperation_t transa, cublasOperation_t transb, SIZES_MN, SCALAR(alpha),
               MATRIX(a), SCALAR(beta), MATRIX(b), MATRIX(c)) {
    call_require(
        call, !c || ((a != c || (!transa && lda == ldc)) && (b != c || (!transb && ldb == ldc))));
    call_combine(call, (struct elementwise){{m, n, 0},
                                            COMBINE_SUM,
                                            call_scalar(call, alpha),
                                            call_scalar(call, beta),
                                            call_matrix(call, transa, m, n, OF_MATRIX(a)),
                                            call_matrix(call, transb, m, n, OF_MATRIX(b)),
                                            matrix(call, m, n, OF_MATRIX(c))});
}

void blas_dgmm(CALL, SIDE, SIZES_MN, MATRIX(a), VECTOR(x), MATRIX(c)) {
    struct view diagonal =
        on_left(side, call_vector(call, order_at(call, side, m, n), OF_VECTOR(x)));
    call_combine(call, (struct elementwise){{m, n, 0},
                                            COMBINE_PRODUCT,
                                            .a = matrix(call, m, n, OF_MATRIX(a)),
                                            .b = diagonal,
                                            .d = matrix(call, m, n, OF_MATRIX(c))});
}

static void copy_triangle(CALL, UPLO, int64_t n, struct operand from, struct operand to) {
    call_copy(call, n, n, call_triangle(call, uplo, LIMITED, n, UNLIMITED, from),
              call_triangle(call, uplo, LIMITED, n, UNLIMITED, to));
}

void blas_tpttr(CALL, UPLO, int64_t n, const void *packed, MATRIX(a)) {
    copy_triangle(call, uplo, n, OF_PACKED(packed), OF_MATRIX(a));
}
void blas_trttp(CALL, UPLO, int64_t n, MATRIX(a), const void *packed) {
    copy_triangle(call, uplo, n, OF_MATRIX(a), OF_PACKED(packed));
}
