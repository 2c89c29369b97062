// A sparse matrix times a dense vector or matrix, and the routines on sparse vectors.
#include "libraries/cusparse/structure.cuh"
#include "libraries/cusparse/values.cuh"

namespace {

struct Product {
    cusparseHandle_t handle;
    sparse a;
    dense b, c;
    const void *alpha, *beta;
    cudaDataType type;
    bool is_ordered; // COO entries are known to be in order

    bool goes_by_rows() const { return !a.is_transposed && (a.is_compressed || is_ordered); }
    // Atomic sums of halves would round at every step.
    size_t buffer_size() const {
        return goes_by_rows() || c.type == type ? 0 : c.rows * c.columns * type_size(type);
    }
};

// Neighbouring lanes share a row of a vector's product, and take neighbouring columns of a
// matrix's.
template <class T> cusparseStatus_t multiply_by_rows(const Product &product) {
    const sparse a = product.a;
    const dense b = product.b, c = product.c;
    const Scalar<T> alpha(product.handle, product.alpha), beta(product.handle, product.beta);
    int shift = 0;
    while ((c.columns << shift) < WARP && (a.outer_size << shift) < a.count / 2) shift++;
    const int64_t threads = parts(c.rows * c.columns << shift, WARP) * WARP;
    return for_each(product.handle->stream, threads, [=] __device__(int64_t thread) {
        const int64_t element = thread >> shift,
                      row = c.columns == 1 ? element : element / c.columns,
                      column = element - row * c.columns;
        const int lanes = 1 << shift, lane = thread & (lanes - 1);
        T sum{};
        if (row < c.rows)
            for (int64_t entry = first_of(a, row) + lane, end = first_of(a, row + 1); entry < end;
                 entry += lanes)
                sum = sum + load<T>(a, entry) * load<T>(b, position(b, inner_of(a, entry), column));
        sum = sum_of_lanes(sum, lanes);
        if (row < c.rows && lane == 0) update(c, position(c, row, column), *alpha * sum, beta);
    });
}

// to = beta from, or just from without beta.
template <class T>
cusparseStatus_t scale(cudaStream_t stream, dense to, dense from, Scalar<T> beta, bool uses_beta) {
    return for_each(stream, to.rows * to.columns, [=] __device__(int64_t element) {
        const int64_t row = element / to.columns, column = element % to.columns;
        const T old = uses_beta && *beta == T{} ? T{} : load<T>(from, position(from, row, column));
        store(to, position(to, row, column), uses_beta ? *beta * old : old);
    });
}

template <class T> cusparseStatus_t multiply_by_entries(const Product &product, void *buffer) {
    const cudaStream_t stream = product.handle->stream;
    const sparse a = product.a;
    const dense b = product.b, c = product.c;
    const dense sums =
        c.type == product.type ? c : dense{c.rows,       c.columns, c.columns, 1, buffer,
                                           product.type, false,     1,         0};
    const Scalar<T> alpha(product.handle, product.alpha), beta(product.handle, product.beta);
    TRY(scale(stream, sums, c, beta, true));
    TRY(for_each(stream, a.count * c.columns, [=] __device__(int64_t thread) {
        const int64_t entry = c.columns == 1 ? thread : thread / c.columns,
                      column = thread - entry * c.columns;
        const int64_t outer = outer_of(a, entry), inner = inner_of(a, entry);
        const T term =
            load<T>(a, entry) * load<T>(b, position(b, a.is_transposed ? outer : inner, column));
        add_atomically(static_cast<T *>(sums.values) +
                           position(sums, a.is_transposed ? inner : outer, column),
                       *alpha * term);
    }));
    return c.type == product.type ? CUSPARSE_STATUS_SUCCESS : scale(stream, c, sums, beta, false);
}

cusparseStatus_t check(const Product &p) {
    REQUIRE(p.alpha && p.beta && rows_of(p.a) == p.c.rows && columns_of(p.a) == p.b.rows &&
                p.b.columns == p.c.columns,
            INVALID_VALUE);
    REQUIRE((p.a.batches == 1 || p.a.batches == p.c.batches) &&
                (p.b.batches == 1 || p.b.batches == p.c.batches),
            INVALID_VALUE);
    REQUIRE(type_size(p.type) >= 4 && can_load(p.type, p.a.type) && can_load(p.type, p.b.type) &&
                can_store(p.type, p.c.type),
            NOT_SUPPORTED);
    return CUSPARSE_STATUS_SUCCESS;
}

void advance(void *&data, int batches, int64_t stride, size_t size) {
    if (batches > 1) data = static_cast<char *>(data) + stride * size;
}

cusparseStatus_t multiply(Product p, void *buffer) {
    REQUIRE(buffer || !p.buffer_size(), INVALID_VALUE);
    auto once = [&](auto zero) {
        using T = decltype(zero);
        return p.goes_by_rows() ? multiply_by_rows<T>(p) : multiply_by_entries<T>(p, buffer);
    };
    for (int batch = 0; batch < p.c.batches; batch++) {
        TRY(p.type == CUDA_R_32I ? once(int{}) : with_float_type(p.type, once));
        advance(p.a.outer.data, p.a.batches, p.a.outer_stride, p.a.outer.is_wide ? 8 : 4);
        advance(p.a.inner.data, p.a.batches, p.a.stride, p.a.inner.is_wide ? 8 : 4);
        advance(p.a.values, p.a.batches, p.a.stride, type_size(p.a.type));
        for (dense *matrix : {&p.b, &p.c})
            advance(matrix->values, matrix->batches, matrix->stride, type_size(matrix->type));
    }
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t describe(Product *product, CARMINE_SPMV_PARAMETERS) {
    REQUIRE(handle && is_valid(op_a) && a && x && y, INVALID_VALUE);
    *product = {handle,       operated(a->matrix, op_a),          x->matrix, y->matrix, alpha, beta,
                compute_type, algorithm == CUSPARSE_SPMV_COO_ALG2};
    return check(*product);
}

cusparseStatus_t describe(Product *product, CARMINE_SPMM_PARAMETERS) {
    REQUIRE(handle && is_valid(op_a) && is_valid(op_b) && a && b && c, INVALID_VALUE);
    *product = {handle,
                operated(a->matrix, op_a),
                operated(b->matrix, op_b),
                c->matrix,
                alpha,
                beta,
                compute_type,
                algorithm == CUSPARSE_SPMM_COO_ALG2};
    return check(*product);
}

cusparseStatus_t move_elements(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                               cusparseConstDnVecDescr_t y, bool gathers) {
    REQUIRE(handle && x && y && (gathers || x->matrix.inner_size == y->matrix.rows), INVALID_VALUE);
    REQUIRE(x->matrix.type == y->matrix.type, NOT_SUPPORTED);
    return for_each(handle->stream, x->matrix.count,
                    [gathers, x = x->matrix, y = y->matrix.values, size = type_size(x->matrix.type)]
                    __device__(int64_t at) {
                        if (gathers)
                            copy_element(x.values, at, y, inner_of(x, at), size);
                        else
                            copy_element(y, inner_of(x, at), x.values, at, size);
                    });
}

template <class T>
cusparseStatus_t add_vector(cusparseHandle_t handle, Scalar<T> alpha, sparse x, Scalar<T> beta,
                            dense y) {
    TRY(scale(handle->stream, y, y, beta, true));
    return for_each(handle->stream, x.count, [=] __device__(int64_t at) {
        store(y, inner_of(x, at), *alpha * load<T>(x, at) + load<T>(y, inner_of(x, at)));
    });
}

} // namespace

#define PRODUCT(Name, PARAMETERS, ...)                                                             \
    cusparseStatus_t cusparse##Name##_bufferSize(PARAMETERS, size_t *size) {                       \
        Product product;                                                                           \
        REQUIRE(size, INVALID_VALUE);                                                              \
        TRY(describe(&product, __VA_ARGS__));                                                      \
        *size = product.buffer_size();                                                             \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparse##Name##_preprocess(PARAMETERS, void *) {                             \
        Product product;                                                                           \
        return describe(&product, __VA_ARGS__);                                                    \
    }                                                                                              \
    cusparseStatus_t cusparse##Name(PARAMETERS, void *buffer) {                                    \
        Product product;                                                                           \
        TRY(describe(&product, __VA_ARGS__));                                                      \
        return multiply(product, buffer);                                                          \
    }
PRODUCT(SpMV, CARMINE_SPMV_PARAMETERS, handle, op_a, alpha, a, x, beta, y, compute_type, algorithm)
PRODUCT(SpMM, CARMINE_SPMM_PARAMETERS, handle, op_a, op_b, alpha, a, b, beta, c, compute_type,
        algorithm)

cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x) {
    return move_elements(handle, x, y, true);
}

cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y) {
    return move_elements(handle, x, y, false);
}

cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha,
                               cusparseConstSpVecDescr_t x, const void *beta,
                               cusparseDnVecDescr_t y) {
    REQUIRE(handle && alpha && x && beta && y && x->matrix.inner_size == y->matrix.rows,
            INVALID_VALUE);
    const cudaDataType type = y->matrix.type;
    REQUIRE(x->matrix.type == type, NOT_SUPPORTED);
    return with_float_type(can_store(CUDA_R_32F, type) ? CUDA_R_32F : type, [&](auto zero) {
        return add_vector<decltype(zero)>(handle, {handle, alpha}, x->matrix, {handle, beta},
                                          y->matrix);
    });
}
