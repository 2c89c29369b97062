/* Every routine once for all precisions. Each takes the parameters of its public forms, in the
 * order of carmine/blas/routines.def, with sizes widened and pointers untyped. */
#pragma once

#include "libraries/cublas/call.h"

// clang-format off
#define CALL struct call *call
#define SIZES_MN int64_t m, int64_t n
#define SIZES_NK int64_t n, int64_t k
#define SCALAR(alpha) const void *alpha
#define VECTOR(x) const void *x, int64_t inc##x
#define MATRIX(a) const void *a, int64_t ld##a
#define STRIDE(a) int64_t stride_##a
#define TYPED(a, step) const void *a, cudaDataType a##_type, int64_t step
#define UPLO cublasFillMode_t uplo
#define TRANS cublasOperation_t trans
#define SIDE cublasSideMode_t side
#define TRIANGLE UPLO, TRANS, cublasDiagType_t diag
#define GEMM cublasOperation_t transa, cublasOperation_t transb, SIZES_MN, int64_t k, SCALAR(alpha)
#define TIMES_X VECTOR(x), SCALAR(beta), VECTOR(y)
#define TIMES_B SCALAR(alpha), MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c)
#define COMPUTE cublasComputeType_t compute_type, cublasGemmAlgo_t algorithm
#define RESULT void *result, cudaDataType result_type, cudaDataType execution_type

#define OF_VECTOR(x) (struct operand){x, inc##x, 0}
#define OF_MATRIX(a) (struct operand){a, ld##a, 0}
#define OF_PACKED(a) (struct operand){a, UNLIMITED, 0}
#define OF_TRIANGLE (struct shape){uplo, trans, diag}

typedef void vector_measure(CALL, int64_t n, VECTOR(x), void *result);
typedef void vector_pair(CALL, int64_t n, VECTOR(x), VECTOR(y));
typedef void vector_dot(CALL, int64_t n, VECTOR(x), VECTOR(y), void *result);
typedef void vector_scale(CALL, int64_t n, SCALAR(alpha), VECTOR(x));
typedef void vector_rotate(CALL, int64_t n, VECTOR(x), VECTOR(y), SCALAR(c), SCALAR(s));
vector_measure blas_amax, blas_amin, blas_asum, blas_nrm2;
vector_pair blas_copy, blas_swap;
vector_dot blas_dot, blas_dotc;
vector_scale blas_scal, blas_real_scal;
vector_rotate blas_rot, blas_real_rot;
void blas_axpy(CALL, int64_t n, SCALAR(alpha), VECTOR(x), VECTOR(y));
#define blas_dotu blas_dot

typedef void typed_dot(CALL, int64_t n, TYPED(x, incx), TYPED(y, incy), RESULT);
typedef void typed_measure(CALL, int64_t n, TYPED(x, incx), RESULT);
typedef void typed_search(CALL, int64_t n, TYPED(x, incx), void *result);
typedef void typed_pair(CALL, int64_t n, TYPED(x, incx), TYPED(y, incy));
typed_dot blas_DotEx, blas_DotcEx;
typed_measure blas_Nrm2Ex, blas_AsumEx;
typed_search blas_IamaxEx, blas_IaminEx;
typed_pair blas_CopyEx, blas_SwapEx;
void blas_AxpyEx(CALL, int64_t n, SCALAR(alpha), cudaDataType alpha_type, TYPED(x, incx),
                 TYPED(y, incy), cudaDataType execution_type);
void blas_ScalEx(CALL, int64_t n, SCALAR(alpha), cudaDataType alpha_type, TYPED(x, incx),
                 cudaDataType execution_type);

/* Two routines with the same parameters. */
#define TWO(first, second, ...) void blas_##first(CALL, __VA_ARGS__), blas_##second(CALL, __VA_ARGS__)
#define GEMV TRANS, SIZES_MN, SCALAR(alpha)
void blas_gemv(CALL, GEMV, MATRIX(a), TIMES_X);
void blas_gemvBatched(CALL, GEMV, MATRIX(a), TIMES_X, int64_t batch);
void blas_gemvStridedBatched(CALL, GEMV, MATRIX(a), STRIDE(a), VECTOR(x), STRIDE(x), SCALAR(beta),
                             VECTOR(y), STRIDE(y), int64_t batch);
void blas_gbmv(CALL, TRANS, SIZES_MN, int64_t kl, int64_t ku, SCALAR(alpha), MATRIX(a), TIMES_X);
TWO(symv, hemv, UPLO, int64_t n, SCALAR(alpha), MATRIX(a), TIMES_X);
TWO(sbmv, hbmv, UPLO, SIZES_NK, SCALAR(alpha), MATRIX(a), TIMES_X);
TWO(spmv, hpmv, UPLO, int64_t n, SCALAR(alpha), const void *a, TIMES_X);
TWO(trmv, trsv, TRIANGLE, int64_t n, MATRIX(a), VECTOR(x));
TWO(tbmv, tbsv, TRIANGLE, SIZES_NK, MATRIX(a), VECTOR(x));
TWO(tpmv, tpsv, TRIANGLE, int64_t n, const void *a, VECTOR(x));
TWO(ger, gerc, SIZES_MN, SCALAR(alpha), VECTOR(x), VECTOR(y), MATRIX(a));
TWO(syr, her, UPLO, int64_t n, SCALAR(alpha), VECTOR(x), MATRIX(a));
TWO(spr, hpr, UPLO, int64_t n, SCALAR(alpha), VECTOR(x), const void *a);
TWO(syr2, her2, UPLO, int64_t n, SCALAR(alpha), VECTOR(x), VECTOR(y), MATRIX(a));
TWO(spr2, hpr2, UPLO, int64_t n, SCALAR(alpha), VECTOR(x), VECTOR(y), const void *a);
#define blas_geru blas_ger

void blas_gemm(CALL, GEMM, MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c));
void blas_gemmBatched(CALL, GEMM, MATRIX(a), MATRIX(b), SCALAR(beta), MATRIX(c), int64_t batch);
void blas_gemmStridedBatched(CALL, GEMM, MATRIX(a), STRIDE(a), MATRIX(b), STRIDE(b), SCALAR(beta),
                             MATRIX(c), STRIDE(c), int64_t batch);
#define GEMM_EX GEMM, TYPED(a, lda), TYPED(b, ldb), SCALAR(beta), TYPED(c, ldc)
void blas_gemmEx(CALL, GEMM_EX);
void blas_GemmEx(CALL, GEMM_EX, COMPUTE);
void blas_GemmBatchedEx(CALL, GEMM_EX, int64_t batch, COMPUTE);
void blas_GemmStridedBatchedEx(CALL, GEMM, TYPED(a, lda), STRIDE(a), TYPED(b, ldb), STRIDE(b),
                               SCALAR(beta), TYPED(c, ldc), STRIDE(c), int64_t batch, COMPUTE);
#define blas_gemm3m blas_gemm
TWO(symm, hemm, SIDE, UPLO, SIZES_MN, TIMES_B);
TWO(syrk, herk, UPLO, TRANS, SIZES_NK, SCALAR(alpha), MATRIX(a), SCALAR(beta), MATRIX(c));
TWO(syrkx, herkx, UPLO, TRANS, SIZES_NK, TIMES_B);
TWO(syr2k, her2k, UPLO, TRANS, SIZES_NK, TIMES_B);
#define TRSM SIDE, TRIANGLE, SIZES_MN, SCALAR(alpha), MATRIX(a), MATRIX(b)
void blas_trmm(CALL, TRSM, MATRIX(c));
void blas_trsm(CALL, TRSM);
void blas_trsmBatched(CALL, TRSM, int64_t batch);

void blas_geam(CALL, cublasOperation_t transa, cublasOperation_t transb, SIZES_MN, SCALAR(alpha),
               MATRIX(a), SCALAR(beta), MATRIX(b), MATRIX(c));
void blas_dgmm(CALL, SIDE, SIZES_MN, MATRIX(a), VECTOR(x), MATRIX(c));
void blas_tpttr(CALL, UPLO, int64_t n, const void *packed, MATRIX(a));
void blas_trttp(CALL, UPLO, int64_t n, MATRIX(a), const void *packed);
void blas_getrfBatched(CALL, int64_t n, MATRIX(a), int *pivots, int *info, int64_t batch);
void blas_getrsBatched(CALL, TRANS, int64_t n, int64_t nrhs, MATRIX(a), const int *pivots,
                       MATRIX(b), int *info, int64_t batch);
void blas_getriBatched(CALL, int64_t n, MATRIX(a), const int *pivots, MATRIX(c), int *info,
                       int64_t batch);
void blas_matinvBatched(CALL, int64_t n, MATRIX(a), MATRIX(c), int *info, int64_t batch);
