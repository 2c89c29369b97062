/* Copies of vectors and matrices between the host and the GPU. */
#include <cublas_api.h>
#include <cuda_runtime_api.h>

/* A vector is a matrix of one row. Without a stream, the copy is waited for. */
static cublasStatus_t copy_matrix(CARMINE_BLAS_MATRIX(int64_t), const cudaStream_t *stream) {
    if (rows < 0 || columns < 0 || element_size <= 0 || lda <= 0 || ldb <= 0 ||
        (columns > 1 && (lda < rows || ldb < rows)))
        return CUBLAS_STATUS_INVALID_VALUE;
    if (!rows || !columns) return CUBLAS_STATUS_SUCCESS;
    if (columns == 1 || (lda == rows && ldb == rows)) lda = ldb = rows *= columns, columns = 1;
    size_t width = rows * element_size, from = lda * element_size, to = ldb * element_size;
    cudaError_t error =
        stream ? cudaMemcpy2DAsync(b, to, a, from, width, columns, cudaMemcpyDefault, *stream)
               : cudaMemcpy2D(b, to, a, from, width, columns, cudaMemcpyDefault);
    return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

#define COPY_SIZED(name, suffix, parameters, ...)                                                  \
    cublasStatus_t name##suffix(parameters) { return copy_matrix(__VA_ARGS__, NULL); }             \
    cublasStatus_t name##Async##suffix(parameters, cudaStream_t stream) {                          \
        return copy_matrix(__VA_ARGS__, &stream);                                                  \
    }
#define COPIES(suffix, Size)                                                                       \
    COPY_SIZED(cublasSetVector, suffix, CARMINE_BLAS_VECTOR(Size), 1, n, element_size, x, incx, y, \
               incy)                                                                               \
    COPY_SIZED(cublasGetVector, suffix, CARMINE_BLAS_VECTOR(Size), 1, n, element_size, x, incx, y, \
               incy)                                                                               \
    COPY_SIZED(cublasSetMatrix, suffix, CARMINE_BLAS_MATRIX(Size), rows, columns, element_size, a, \
               lda, b, ldb)                                                                        \
    COPY_SIZED(cublasGetMatrix, suffix, CARMINE_BLAS_MATRIX(Size), rows, columns, element_size, a, \
               lda, b, ldb)
COPIES(, int)
COPIES(_64, int64_t)
