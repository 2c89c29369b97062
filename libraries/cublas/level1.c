/* Vectors. As in the reference BLAS, a size below one is no work and no error. */
#include "libraries/cublas/routines.h"

static void reduce(CALL, struct reduction job, void *result) {
    size_t size = job.result_type == CUDA_R_64I ? sizeof(int64_t) : type_size(job.result_type);
    call_require(call, result);
    job.result = call->scalars_on_device ? result : call_allocate(call, size);
    if (!call->status) call_note(call, blas_reduce(&job, call->stream));
    if (call->scalars_on_device) return;
    if (!call->status)
        call_note(call,
                  cudaMemcpyAsync(result, job.result, size, cudaMemcpyDeviceToHost, call->stream));
    call_free(call, job.result);
    if (!call->status) call_note(call, cudaStreamSynchronize(call->stream));
}

static void measure(CALL, enum reducer reducer, int64_t n, struct operand x, void *result) {
    cudaDataType type =
        reducer >= REDUCE_LARGEST ? call->index_type : type_of_real_part(call->type);
    reduce(call,
           (struct reduction){x.step > 0 ? n : 0, reducer, call_vector(call, n, x),
                              .result_type = type},
           result);
}

static void dot(CALL, bool conjugate, int64_t n, struct operand x, struct operand y, void *result) {
    reduce(call,
           (struct reduction){n, REDUCE_DOT, conjugated_if(conjugate, call_vector(call, n, x)),
                              call_vector(call, n, y), .result_type = call->type},
           result);
}

/* Sets the type of the elements, which must be floating-point and that of `other`. */
static void use_type(CALL, cudaDataType type, cudaDataType other) {
    call_support(call, type == other && type_size(type) && type != CUDA_R_8I && type != CUDA_R_32I);
    call->type = type;
}

/* Halves are computed as floats. */
static void compute_in(CALL, cudaDataType type, cudaDataType execution_type) {
    call->scale_type = type_size(call->type) == 2 ? CUDA_R_32F : call->type;
    call_support(call, type_of_real_part(execution_type) == type_of_real_part(call->scale_type));
    call_support(call, type == call->scale_type || type == type_of_real_part(call->scale_type));
    call->scale_type = type;
}

#define SEARCH(name, typed, reducer)                                                               \
    void name(CALL, int64_t n, VECTOR(x), void *result) {                                          \
        measure(call, reducer, n, OF_VECTOR(x), result);                                           \
    }                                                                                              \
    void typed(CALL, int64_t n, TYPED(x, incx), void *result) {                                    \
        use_type(call, x_type, x_type);                                                            \
        name(call, n, x, incx, result);                                                            \
    }
SEARCH(blas_amax, blas_IamaxEx, REDUCE_LARGEST)
SEARCH(blas_amin, blas_IaminEx, REDUCE_SMALLEST)

#define MEASURE(name, typed, reducer)                                                              \
    void name(CALL, int64_t n, VECTOR(x), void *result) {                                          \
        measure(call, reducer, n, OF_VECTOR(x), result);                                           \
    }                                                                                              \
    void typed(CALL, int64_t n, TYPED(x, incx), RESULT) {                                          \
        use_type(call, x_type, x_type);                                                            \
        compute_in(call, execution_type, execution_type);                                          \
        call_support(call, result_type == type_of_real_part(x_type));                              \
        name(call, n, x, incx, result);                                                            \
    }
MEASURE(blas_asum, blas_AsumEx, REDUCE_SIZES)
MEASURE(blas_nrm2, blas_Nrm2Ex, REDUCE_NORM)

#define DOT(name, typed, conjugate)                                                                \
    void name(CALL, int64_t n, VECTOR(x), VECTOR(y), void *result) {                               \
        dot(call, conjugate, n, OF_VECTOR(x), OF_VECTOR(y), result);                               \
    }                                                                                              \
    void typed(CALL, int64_t n, TYPED(x, incx), TYPED(y, incy), RESULT) {                          \
        use_type(call, x_type, y_type);                                                            \
        compute_in(call, execution_type, execution_type);                                          \
        call_support(call, result_type == x_type);                                                 \
        name(call, n, x, incx, y, incy, result);                                                   \
    }
DOT(blas_dot, blas_DotEx, false)
DOT(blas_dotc, blas_DotcEx, true)

static void combine(CALL, enum combination combination, int64_t n, struct scalar alpha,
                    struct operand x, struct scalar beta, struct operand y, struct operand to) {
    call_combine(call, (struct elementwise){{n, 1, 1},
                                            combination,
                                            alpha,
                                            beta,
                                            call_vector(call, n, x),
                                            call_vector(call, n, y),
                                            call_vector(call, n, to)});
}

void blas_axpy(CALL, int64_t n, SCALAR(alpha), VECTOR(x), VECTOR(y)) {
    combine(call, COMBINE_SUM, n, call_scalar(call, alpha), OF_VECTOR(x), constant(1), OF_VECTOR(y),
            OF_VECTOR(y));
}

void blas_copy(CALL, int64_t n, VECTOR(x), VECTOR(y)) {
    call_copy(call, n, 1, call_vector(call, n, OF_VECTOR(x)), call_vector(call, n, OF_VECTOR(y)));
}

void blas_swap(CALL, int64_t n, VECTOR(x), VECTOR(y)) {
    combine(call, COMBINE_SWAP, n, constant(1), OF_VECTOR(x), constant(1), OF_VECTOR(y),
            OF_VECTOR(x));
}

void blas_scal(CALL, int64_t n, SCALAR(alpha), VECTOR(x)) {
    combine(call, COMBINE_SCALE, incx > 0 ? n : 0, call_scalar(call, alpha), OF_VECTOR(x),
            constant(0), OF_VECTOR(x), OF_VECTOR(x));
}

void blas_real_scal(CALL, int64_t n, SCALAR(alpha), VECTOR(x)) {
    call->scale_type = type_of_real_part(call->type);
    blas_scal(call, n, alpha, x, incx);
}

void blas_rot(CALL, int64_t n, VECTOR(x), VECTOR(y), SCALAR(c), SCALAR(s)) {
    combine(call, COMBINE_ROTATE, n, call_real_scalar(call, c), OF_VECTOR(x), call_scalar(call, s),
            OF_VECTOR(y), OF_VECTOR(x));
}

void blas_real_rot(CALL, int64_t n, VECTOR(x), VECTOR(y), SCALAR(c), SCALAR(s)) {
    call->scale_type = type_of_real_part(call->type);
    blas_rot(call, n, x, incx, y, incy, c, s);
}

void blas_AxpyEx(CALL, int64_t n, SCALAR(alpha), cudaDataType alpha_type, TYPED(x, incx),
                 TYPED(y, incy), cudaDataType execution_type) {
    use_type(call, x_type, y_type);
    compute_in(call, alpha_type, execution_type);
    if (!call->status) blas_axpy(call, n, alpha, x, incx, y, incy);
}

void blas_ScalEx(CALL, int64_t n, SCALAR(alpha), cudaDataType alpha_type, TYPED(x, incx),
                 cudaDataType execution_type) {
    use_type(call, x_type, x_type);
    compute_in(call, alpha_type, execution_type);
    if (!call->status) blas_scal(call, n, alpha, x, incx);
}

void blas_CopyEx(CALL, int64_t n, TYPED(x, incx), TYPED(y, incy)) {
    use_type(call, x_type, y_type);
    blas_copy(call, n, x, incx, y, incy);
}

void blas_SwapEx(CALL, int64_t n, TYPED(x, incx), TYPED(y, incy)) {
    use_type(call, x_type, y_type);
    blas_swap(call, n, x, incx, y, incy);
}
