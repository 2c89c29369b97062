/* cuBLASLt's products, on cuBLAS's kernels. */
#include "libraries/cublas/types.h"
#include "libraries/cublasLt/objects.h"

#define REQUIRE(condition)                                                                         \
    if (!(condition)) return CUBLAS_STATUS_INVALID_VALUE
#define SUPPORT(condition)                                                                         \
    if (!(condition)) return CUBLAS_STATUS_NOT_SUPPORTED
#define TRY(call)                                                                                  \
    do {                                                                                           \
        cublasStatus_t status = (call);                                                            \
        if (status) return status;                                                                 \
    } while (0)

static struct extent extent_of(cublasLtMatrixLayout_t opaque, cublasOperation_t trans) {
    const struct layout *layout = (const struct layout *)opaque;
    return (struct extent){trans ? layout->columns : layout->rows,
                           trans ? layout->rows : layout->columns, layout->batch};
}

/* Checks that the matrix, after its operation, has the extent. One matrix may serve a whole batch.
 */
static cublasStatus_t find_view(cublasLtMatrixLayout_t opaque, cublasOperation_t trans,
                                struct extent wanted, struct view *view) {
    REQUIRE(opaque && trans <= CUBLAS_OP_C);
    const struct layout *layout = (const struct layout *)opaque;
    struct extent extent = extent_of(opaque, trans);
    SUPPORT(layout->order <= CUBLASLT_ORDER_ROW && !layout->plane_offset);
    bool by_rows = layout->order == CUBLASLT_ORDER_ROW, indirect = layout->batch_mode;
    REQUIRE(extent.rows == wanted.rows && extent.columns == wanted.columns);
    REQUIRE(extent.rows >= 0 && extent.columns >= 0 && extent.batch >= 0);
    REQUIRE(extent.batch == wanted.batch || (extent.batch == 1 && !indirect));
    REQUIRE(layout->ld >= (by_rows ? layout->columns : layout->rows));
    *view = operated(trans,
                     (struct view){.row_step = by_rows ? layout->ld : 1,
                                   .column_step = by_rows ? 1 : layout->ld,
                                   .batch_step = indirect || extent.batch == 1 ? 0 : layout->stride,
                                   .type = layout->type,
                                   .indirect = indirect});
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t check_types(CARMINE_LT_TYPES) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    cudaDataType wanted;
    SUPPORT(a_type == b_type && c_type == d_type &&
            find_scale_type(compute_type, a_type, d_type, &wanted) && scale_type == wanted);
    return CUBLAS_STATUS_SUCCESS;
}

/* The bits of an epilogue. */
enum {
    RELU = 2,
    BIAS = 4,
    RELU_GRADIENT = 8,
    SUMS_OF_D = 16,
    GELU = 32,
    GELU_GRADIENT = 64,
    AUX = 128,
    SUMS_OF_A = 256,
    SUMS_OF_B = 512
};

static bool is_single_or_less(cudaDataType type) {
    return type == CUDA_R_32F || type_size(type) == 2;
}

static cublasStatus_t plan_epilogue(const struct matmul *matmul, struct product *job) {
    unsigned bits = matmul->epilogue;
    if (bits == CUBLASLT_EPILOGUE_DEFAULT) return CUBLAS_STATUS_SUCCESS;
    REQUIRE(bits && bits < 2 * SUMS_OF_B && !(bits & CUBLASLT_EPILOGUE_DEFAULT));
    SUPPORT(!(bits & RELU_GRADIENT) && (bits & (RELU | AUX)) != (RELU | AUX));
    cudaDataType type = job->d.type;
    job->activation = bits & RELU            ? ACTIVATE_RELU
                      : bits & GELU          ? ACTIVATE_GELU
                      : bits & GELU_GRADIENT ? ACTIVATE_GELU_GRADIENT
                                             : ACTIVATE_NONE;
    job->bias = (struct view){
        bits & BIAS ? matmul->bias : NULL, .row_step = 1, .batch_step = matmul->bias_stride,
        .type = matmul->bias_type == TYPE_OF_D ? type : (cudaDataType)matmul->bias_type};
    job->aux = (struct view){
        bits & AUX ? matmul->aux : NULL, .row_step = 1, .column_step = matmul->aux_ld,
        .batch_step = matmul->aux_stride,
        .type = matmul->aux_type == TYPE_OF_D ? type : (cudaDataType)matmul->aux_type};
    REQUIRE(!(bits & AUX) || matmul->aux_ld >= job->extent.rows);
    SUPPORT(is_single_or_less(type)
                ? is_single_or_less(job->bias.type) && is_single_or_less(job->aux.type)
                : type == CUDA_R_64F && job->bias.type == type && !job->activation);
    return CUBLAS_STATUS_SUCCESS;
}

/* All of the job but its scalars and matrices' addresses. */
static cublasStatus_t plan(CARMINE_LT_PROBLEM, struct product *job) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    REQUIRE(product && of_a && of_d);
    const struct matmul *matmul = (const struct matmul *)product;
    SUPPORT(matmul->pointer_mode <= CUBLASLT_POINTER_MODE_DEVICE &&
            matmul->fill_mode == CUBLAS_FILL_MODE_FULL);
    SUPPORT(!matmul->a_scale && !matmul->b_scale && !matmul->c_scale && !matmul->d_scale &&
            !matmul->d_maximum);
    struct extent size = extent_of(of_d, CUBLAS_OP_N);
    *job = (struct product){size, .depth = extent_of(of_a, matmul->transa).columns};
    TRY(find_view(of_a, matmul->transa, (struct extent){size.rows, job->depth, size.batch},
                  &job->a));
    TRY(find_view(of_b, matmul->transb, (struct extent){job->depth, size.columns, size.batch},
                  &job->b));
    TRY(find_view(of_c ? of_c : of_d, matmul->transc, size, &job->c));
    TRY(find_view(of_d, CUBLAS_OP_N, size, &job->d));
    TRY(check_types(handle, matmul->compute_type, matmul->scale_type, job->a.type, job->b.type,
                    job->c.type, job->d.type));
    return plan_epilogue(matmul, job);
}

/* A bias's gradient: the sum of each row of `matrix`. */
static cudaError_t sum_rows(const struct product *job, void *to, struct view matrix, int64_t rows,
                            int64_t columns, cudaStream_t stream) {
    struct product sums = {{rows, 1, job->extent.batch}, columns,       constant(1), .a = matrix,
                           .b.structure = ONES,          .d = job->bias};
    sums.d.data = to;
    return carmine_blas_multiply(&sums, stream);
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t of_a,
                              const void *b, cublasLtMatrixLayout_t of_b, const void *beta,
                              const void *c, cublasLtMatrixLayout_t of_c, void *d,
                              cublasLtMatrixLayout_t of_d, const cublasLtMatmulAlgo_t *algorithm,
                              void *workspace, size_t workspace_size, cudaStream_t stream) {
    (void)algorithm, (void)workspace, (void)workspace_size;
    struct product job;
    TRY(plan(handle, product, of_a, of_b, of_c, of_d, &job));
    const struct matmul *matmul = (const struct matmul *)product;
    unsigned bits = matmul->epilogue;
    REQUIRE(alpha && beta && (matmul->aux || !(bits & AUX)));
    REQUIRE(matmul->bias || !(bits & (BIAS | SUMS_OF_A | SUMS_OF_B | SUMS_OF_D)));
    job.alpha = scalar_at(alpha, matmul->scale_type, matmul->pointer_mode);
    job.beta = scalar_at(beta, matmul->scale_type, matmul->pointer_mode);
    job.a.data = a, job.b.data = b, job.c.data = c, job.d.data = d;
    TRY(status_of(carmine_blas_multiply(&job, stream)));
    int64_t m = job.extent.rows, n = job.extent.columns;
    if (bits & SUMS_OF_A)
        return status_of(sum_rows(&job, matmul->bias, job.a, m, job.depth, stream));
    if (bits & SUMS_OF_B)
        return status_of(sum_rows(&job, matmul->bias, transposed(job.b), n, job.depth, stream));
    return status_of(bits & SUMS_OF_D ? sum_rows(&job, matmul->bias, job.d, m, n, stream)
                                      : cudaSuccess);
}

cublasStatus_t cublasLtMatmulAlgoCheck(CARMINE_LT_PROBLEM, const cublasLtMatmulAlgo_t *algorithm,
                                       cublasLtMatmulHeuristicResult_t *result) {
    struct product job;
    REQUIRE(algorithm && result);
    TRY(plan(handle, product, of_a, of_b, of_c, of_d, &job));
    *result = (cublasLtMatmulHeuristicResult_t){.algo = *algorithm, .wavesCount = 1};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(CARMINE_LT_PROBLEM,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t results[],
                                              int *found) {
    REQUIRE(preference && wanted > 0 && found);
    *found = 0;
    TRY(cublasLtMatmulAlgoCheck(handle, product, of_a, of_b, of_c, of_d, &(cublasLtMatmulAlgo_t){0},
                                results));
    *found = 1;
    for (int i = 1; i < wanted; i++)
        results[i] = (cublasLtMatmulHeuristicResult_t){.state = CUBLAS_STATUS_NOT_SUPPORTED};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoGetIds(CARMINE_LT_TYPES, int wanted, int ids[], int *found) {
    REQUIRE(wanted > 0 && ids && found);
    *found = !check_types(handle, compute_type, scale_type, a_type, b_type, c_type, d_type);
    ids[0] = 0;
    return handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasLtMatmulAlgoInit(CARMINE_LT_TYPES, int id, cublasLtMatmulAlgo_t *algorithm) {
    REQUIRE(algorithm && id == 0);
    *algorithm = (cublasLtMatmulAlgo_t){0};
    return check_types(handle, compute_type, scale_type, a_type, b_type, c_type, d_type);
}

static cublasStatus_t find_term(const void *data, cublasLtMatrixLayout_t layout,
                                cublasOperation_t trans, struct scalar factor,
                                const struct elementwise *job, struct view *view) {
    if (!layout && !factor.pointer && !factor.real && !factor.imaginary)
        return CUBLAS_STATUS_SUCCESS;
    TRY(find_view(layout, trans, job->extent, view));
    view->data = data;
    SUPPORT(view->type == job->d.type ||
            (is_single_or_less(view->type) && is_single_or_less(job->d.type)));
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle,
                                       cublasLtMatrixTransformDesc_t transform, const void *alpha,
                                       const void *a, cublasLtMatrixLayout_t of_a, const void *beta,
                                       const void *b, cublasLtMatrixLayout_t of_b, void *c,
                                       cublasLtMatrixLayout_t of_c, cudaStream_t stream) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    REQUIRE(transform && alpha && of_c);
    const struct transform *how = (const struct transform *)transform;
    SUPPORT(how->pointer_mode <= CUBLASLT_POINTER_MODE_DEVICE && type_size(how->scale_type) >= 4);
    struct elementwise job = {extent_of(of_c, CUBLAS_OP_N), COMBINE_SUM,
                              scalar_at(alpha, how->scale_type, how->pointer_mode),
                              .beta = scalar_at(beta, how->scale_type, how->pointer_mode)};
    TRY(find_view(of_c, CUBLAS_OP_N, job.extent, &job.d));
    SUPPORT(type_size(job.d.type) > 1 && job.d.type != CUDA_R_32I);
    job.d.data = c;
    TRY(find_term(a, of_a, how->transa, job.alpha, &job, &job.a));
    TRY(find_term(b, of_b, how->transb, job.beta, &job, &job.b));
    return status_of(carmine_blas_combine(&job, stream));
}
