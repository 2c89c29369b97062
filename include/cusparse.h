/* cuSPARSE: sparse matrices in the CSR, CSC and COO formats. Arrays are in device memory, and work
 * goes to the handle's stream. A `buffer` has the size that the routine's query gave. */
#pragma once

#include "carmine/sparse_types.h"
#include "cuComplex.h"
#include "cuda_runtime_api.h"
#include "library_types.h"

#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
#include "cuda_fp16.h"
#endif

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 6
#define CUSPARSE_VER_PATCH 3
#define CUSPARSE_VER_BUILD 3
#define CUSPARSE_VERSION 12603

#define CUSPARSEAPI

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version);
cusparseStatus_t cusparseGetProperty(libraryPropertyType type, int *value);
const char *cusparseGetErrorName(cusparseStatus_t status);
const char *cusparseGetErrorString(cusparseStatus_t status);
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream);
cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream);
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode);
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode);

/* The properties that routines outside the generic API take with their arrays. */
cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *properties);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t properties);
cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t properties, cusparseMatrixType_t value);
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t properties);
cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t properties, cusparseFillMode_t value);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t properties);
cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t properties, cusparseDiagType_t value);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t properties);
cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t properties, cusparseIndexBase_t value);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t properties);

/* The generic API's descriptors, which borrow their arrays. Each of these exists twice, as
 * cusparseCreateCsr and cusparseCreateConstCsr do. */
#define CARMINE_SPARSE_DESCRIPTORS(Const, Data)                                                    \
    cusparseStatus_t cusparseCreate##Const##SpVec(cusparse##Const##SpVecDescr_t *x, int64_t size,  \
                                                  int64_t count, Data *indices, Data *values,      \
                                                  cusparseIndexType_t index_type,                  \
                                                  cusparseIndexBase_t base, cudaDataType type);    \
    cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t *x, int64_t size,  \
                                                  Data *values, cudaDataType type);                \
    cusparseStatus_t cusparseCreate##Const##DnMat(cusparse##Const##DnMatDescr_t *a, int64_t rows,  \
                                                  int64_t columns, int64_t leading, Data *values,  \
                                                  cudaDataType type, cusparseOrder_t order);       \
    cusparseStatus_t cusparseCreate##Const##Coo(                                                   \
        cusparse##Const##SpMatDescr_t *a, int64_t rows, int64_t columns, int64_t count,            \
        Data *outer, Data *inner, Data *values, cusparseIndexType_t index_type,                    \
        cusparseIndexBase_t base, cudaDataType type);                                              \
    cusparseStatus_t cusparse##Const##DnVecGet(cusparse##Const##DnVecDescr_t x, int64_t *size,     \
                                               Data **values, cudaDataType *type);                 \
    cusparseStatus_t cusparse##Const##DnMatGet(cusparse##Const##DnMatDescr_t a, int64_t *rows,     \
                                               int64_t *columns, int64_t *leading, Data **values,  \
                                               cudaDataType *type, cusparseOrder_t *order);        \
    cusparseStatus_t cusparse##Const##CooGet(                                                      \
        cusparse##Const##SpMatDescr_t a, int64_t *rows, int64_t *columns, int64_t *count,          \
        Data **outer, Data **inner, Data **values, cusparseIndexType_t *index_type,                \
        cusparseIndexBase_t *base, cudaDataType *type);                                            \
    CARMINE_SPARSE_COMPRESSED(Const, Data, Csr)                                                    \
    CARMINE_SPARSE_COMPRESSED(Const, Data, Csc)
#define CARMINE_SPARSE_COMPRESSED(Const, Data, Format)                                             \
    cusparseStatus_t cusparseCreate##Const##Format(                                                \
        cusparse##Const##SpMatDescr_t *a, int64_t rows, int64_t columns, int64_t count,            \
        Data *outer, Data *inner, Data *values, cusparseIndexType_t outer_type,                    \
        cusparseIndexType_t inner_type, cusparseIndexBase_t base, cudaDataType type);              \
    cusparseStatus_t cusparse##Const##Format##Get(                                                 \
        cusparse##Const##SpMatDescr_t a, int64_t *rows, int64_t *columns, int64_t *count,          \
        Data **outer, Data **inner, Data **values, cusparseIndexType_t *outer_type,                \
        cusparseIndexType_t *inner_type, cusparseIndexBase_t *base, cudaDataType *type);
CARMINE_SPARSE_DESCRIPTORS(, void)
CARMINE_SPARSE_DESCRIPTORS(Const, const void)

#define CARMINE_SPARSE_VALUES(Kind)                                                                \
    cusparseStatus_t cusparseDestroy##Kind(cusparseConst##Kind##Descr_t a);                        \
    cusparseStatus_t cusparse##Kind##SetValues(cusparse##Kind##Descr_t a, void *values);           \
    cusparseStatus_t cusparse##Kind##GetValues(cusparse##Kind##Descr_t a, void **values);          \
    cusparseStatus_t cusparseConst##Kind##GetValues(cusparseConst##Kind##Descr_t a,                \
                                                    const void **values);
CARMINE_SPARSE_VALUES(SpVec)
CARMINE_SPARSE_VALUES(DnVec)
CARMINE_SPARSE_VALUES(SpMat)
CARMINE_SPARSE_VALUES(DnMat)

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner,
                                        void *values);
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner,
                                        void *values);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t a, void *outer, void *inner,
                                        void *values);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t a, int64_t *rows, int64_t *columns,
                                      int64_t *count);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t a, cusparseFormat_t *format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t a, cusparseIndexBase_t *base);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t a,
                                           cusparseSpMatAttribute_t attribute, void *data,
                                           size_t size);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t a,
                                           cusparseSpMatAttribute_t attribute, void *data,
                                           size_t size);
/* Batches, for cusparseSpMM. Strides count elements. */
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t a, int batches,
                                            int64_t outer_stride, int64_t stride);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t a, int batches, int64_t stride);
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t a, int batches, int64_t stride);

/* y = alpha x + beta y; x = the elements of y at its indices; and the reverse. */
cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha,
                               cusparseConstSpVecDescr_t x, const void *beta,
                               cusparseDnVecDescr_t y);
cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x);
cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y);

/* y = alpha op(A) x + beta y */
#define CARMINE_SPMV_PARAMETERS                                                                    \
    cusparseHandle_t handle, cusparseOperation_t op_a, const void *alpha,                          \
        cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void *beta,                \
        cusparseDnVecDescr_t y, cudaDataType compute_type, cusparseSpMVAlg_t algorithm
cusparseStatus_t cusparseSpMV_bufferSize(CARMINE_SPMV_PARAMETERS, size_t *size);
cusparseStatus_t cusparseSpMV_preprocess(CARMINE_SPMV_PARAMETERS, void *buffer);
cusparseStatus_t cusparseSpMV(CARMINE_SPMV_PARAMETERS, void *buffer);

/* C = alpha op(A) op(B) + beta C, with B and C dense */
#define CARMINE_SPMM_PARAMETERS                                                                    \
    cusparseHandle_t handle, cusparseOperation_t op_a, cusparseOperation_t op_b,                   \
        const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b,               \
        const void *beta, cusparseDnMatDescr_t c, cudaDataType compute_type,                       \
        cusparseSpMMAlg_t algorithm
cusparseStatus_t cusparseSpMM_bufferSize(CARMINE_SPMM_PARAMETERS, size_t *size);
cusparseStatus_t cusparseSpMM_preprocess(CARMINE_SPMM_PARAMETERS, void *buffer);
cusparseStatus_t cusparseSpMM(CARMINE_SPMM_PARAMETERS, void *buffer);

/* The same with all three in CSR. A step without a buffer only gives its size. After
 * cusparseSpGEMM_compute, C knows its number of entries. Both buffers must last until the copy. */
#define CARMINE_SPGEMM_PARAMETERS                                                                  \
    cusparseHandle_t handle, cusparseOperation_t op_a, cusparseOperation_t op_b,                   \
        const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b,               \
        const void *beta, cusparseSpMatDescr_t c, cudaDataType compute_type,                       \
        cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan
cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *plan);
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan);
cusparseStatus_t cusparseSpGEMM_workEstimation(CARMINE_SPGEMM_PARAMETERS, size_t *size,
                                               void *buffer);
cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t plan, int64_t *count);
cusparseStatus_t cusparseSpGEMM_estimateMemory(CARMINE_SPGEMM_PARAMETERS, float fraction,
                                               size_t *size, void *buffer, size_t *compute_size);
cusparseStatus_t cusparseSpGEMM_compute(CARMINE_SPGEMM_PARAMETERS, size_t *size, void *buffer);
cusparseStatus_t cusparseSpGEMM_copy(CARMINE_SPGEMM_PARAMETERS);

/* Solves op(A) y = alpha x, or op(A) C = alpha op(B), for the triangle that A's attributes name.
 * The buffer of the analysis must last until the last solve. */
#define CARMINE_SPSV_PARAMETERS                                                                    \
    cusparseHandle_t handle, cusparseOperation_t op_a, const void *alpha,                          \
        cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y,          \
        cudaDataType compute_type, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t plan
#define CARMINE_SPSM_PARAMETERS                                                                    \
    cusparseHandle_t handle, cusparseOperation_t op_a, cusparseOperation_t op_b,                   \
        const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b,               \
        cusparseDnMatDescr_t c, cudaDataType compute_type, cusparseSpSMAlg_t algorithm,            \
        cusparseSpSMDescr_t plan
#define CARMINE_SPARSE_SOLVER(Name, ...)                                                           \
    cusparseStatus_t cusparse##Name##_createDescr(cusparse##Name##Descr_t *plan);                  \
    cusparseStatus_t cusparse##Name##_destroyDescr(cusparse##Name##Descr_t plan);                  \
    cusparseStatus_t cusparse##Name##_bufferSize(__VA_ARGS__, size_t *size);                       \
    cusparseStatus_t cusparse##Name##_analysis(__VA_ARGS__, void *buffer);                         \
    cusparseStatus_t cusparse##Name##_solve(__VA_ARGS__);
CARMINE_SPARSE_SOLVER(SpSV, CARMINE_SPSV_PARAMETERS)
CARMINE_SPARSE_SOLVER(SpSM, CARMINE_SPSM_PARAMETERS)

/* y = alpha A x + beta y, where A's entries are square blocks (BSR) and sizes count blocks. bsrxmv
 * is told where each row ends, and updates only the rows that `mask` lists. */
#define CARMINE_BSRMV_PARAMETERS(Value)                                                            \
    cusparseHandle_t handle, cusparseDirection_t order, cusparseOperation_t op_a, int rows,        \
        int columns, int count, const Value *alpha, cusparseMatDescr_t properties,                 \
        const Value *values, const int *starts, const int *indices, int block_size,                \
        const Value *x, const Value *beta, Value *y
#define CARMINE_BSRXMV_PARAMETERS(Value)                                                           \
    cusparseHandle_t handle, cusparseDirection_t order, cusparseOperation_t op_a, int mask_size,   \
        int rows, int columns, int count, const Value *alpha, cusparseMatDescr_t properties,       \
        const Value *values, const int *mask, const int *starts, const int *ends,                  \
        const int *indices, int block_size, const Value *x, const Value *beta, Value *y
#define CARMINE_SPARSE_BLOCKS(Letter, Value)                                                       \
    cusparseStatus_t cusparse##Letter##bsrmv(CARMINE_BSRMV_PARAMETERS(Value));                     \
    cusparseStatus_t cusparse##Letter##bsrxmv(CARMINE_BSRXMV_PARAMETERS(Value));
CARMINE_SPARSE_BLOCKS(S, float)
CARMINE_SPARSE_BLOCKS(D, double)
CARMINE_SPARSE_BLOCKS(C, cuComplex)
CARMINE_SPARSE_BLOCKS(Z, cuDoubleComplex)

/* Incomplete LU factorisation in place, without fill-in. Each row's columns must be sorted. */
#define CARMINE_ILU_PARAMETERS(Value)                                                              \
    cusparseHandle_t handle, int rows, int count, cusparseMatDescr_t properties, Value *values,    \
        const int *offsets, const int *indices, csrilu02Info_t info
#define CARMINE_SPARSE_ILU(Letter, Value)                                                          \
    cusparseStatus_t cusparse##Letter##csrilu02_bufferSize(CARMINE_ILU_PARAMETERS(Value),          \
                                                           int *size);                             \
    cusparseStatus_t cusparse##Letter##csrilu02_analysis(                                          \
        CARMINE_ILU_PARAMETERS(const Value), cusparseSolvePolicy_t policy, void *buffer);          \
    cusparseStatus_t cusparse##Letter##csrilu02(CARMINE_ILU_PARAMETERS(Value),                     \
                                                cusparseSolvePolicy_t policy, void *buffer);
CARMINE_SPARSE_ILU(S, float)
CARMINE_SPARSE_ILU(D, double)
CARMINE_SPARSE_ILU(C, cuComplex)
CARMINE_SPARSE_ILU(Z, cuDoubleComplex)
cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *info);
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t info);
/* Waits for the stream. The first row whose pivot is absent or zero, else -1. */
cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t info,
                                             int *row);

/* Conversions. */
cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int *row_of, int count, int rows,
                                  int *offsets, cusparseIndexBase_t base);
cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int *offsets, int count, int rows,
                                  int *row_of, cusparseIndexBase_t base);
#define CARMINE_CSR2CSC_PARAMETERS                                                                 \
    cusparseHandle_t handle, int rows, int columns, int count, const void *values,                 \
        const int *offsets, const int *indices, void *csc_values, int *csc_offsets,                \
        int *csc_indices, cudaDataType type, cusparseAction_t action, cusparseIndexBase_t base,    \
        cusparseCsr2CscAlg_t algorithm
cusparseStatus_t cusparseCsr2cscEx2_bufferSize(CARMINE_CSR2CSC_PARAMETERS, size_t *size);
cusparseStatus_t cusparseCsr2cscEx2(CARMINE_CSR2CSC_PARAMETERS, void *buffer);
#define CARMINE_TO_DENSE_PARAMETERS                                                                \
    cusparseHandle_t handle, cusparseConstSpMatDescr_t a, cusparseDnMatDescr_t b,                  \
        cusparseSparseToDenseAlg_t algorithm
cusparseStatus_t cusparseSparseToDense_bufferSize(CARMINE_TO_DENSE_PARAMETERS, size_t *size);
cusparseStatus_t cusparseSparseToDense(CARMINE_TO_DENSE_PARAMETERS, void *buffer);
/* After the analysis, B knows its number of entries. */
#define CARMINE_TO_SPARSE_PARAMETERS                                                               \
    cusparseHandle_t handle, cusparseConstDnMatDescr_t a, cusparseSpMatDescr_t b,                  \
        cusparseDenseToSparseAlg_t algorithm
cusparseStatus_t cusparseDenseToSparse_bufferSize(CARMINE_TO_SPARSE_PARAMETERS, size_t *size);
cusparseStatus_t cusparseDenseToSparse_analysis(CARMINE_TO_SPARSE_PARAMETERS, void *buffer);
cusparseStatus_t cusparseDenseToSparse_convert(CARMINE_TO_SPARSE_PARAMETERS, void *buffer);

/* Stable sorts of the indices in place. `permutation` is reordered with them. */
cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int count,
                                                   int *permutation);
#define CARMINE_SORT_PARAMETERS cusparseHandle_t handle, int rows, int columns, int count
cusparseStatus_t cusparseXcoosort_bufferSizeExt(CARMINE_SORT_PARAMETERS, const int *outer,
                                                const int *inner, size_t *size);
cusparseStatus_t cusparseXcsrsort_bufferSizeExt(CARMINE_SORT_PARAMETERS, const int *outer,
                                                const int *inner, size_t *size);
cusparseStatus_t cusparseXcscsort_bufferSizeExt(CARMINE_SORT_PARAMETERS, const int *outer,
                                                const int *inner, size_t *size);
cusparseStatus_t cusparseXcoosortByRow(CARMINE_SORT_PARAMETERS, int *row_of, int *column_of,
                                       int *permutation, void *buffer);
cusparseStatus_t cusparseXcoosortByColumn(CARMINE_SORT_PARAMETERS, int *row_of, int *column_of,
                                          int *permutation, void *buffer);
cusparseStatus_t cusparseXcsrsort(CARMINE_SORT_PARAMETERS, cusparseMatDescr_t properties,
                                  const int *offsets, int *indices, int *permutation, void *buffer);
cusparseStatus_t cusparseXcscsort(CARMINE_SORT_PARAMETERS, cusparseMatDescr_t properties,
                                  const int *offsets, int *indices, int *permutation, void *buffer);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
