// A matrix of square blocks times a vector.
#include "libraries/cusparse/structure.cuh"
#include "libraries/cusparse/values.cuh"

namespace {

// Without a mask, every row is updated.
template <class T> cusparseStatus_t multiply(CARMINE_BSRXMV_PARAMETERS(T)) {
    REQUIRE(handle && properties && alpha && beta && is_valid(op_a) &&
                order <= CUSPARSE_DIRECTION_COLUMN,
            INVALID_VALUE);
    REQUIRE(rows >= 0 && columns >= 0 && count >= 0 && block_size > 0 && mask_size >= 0 &&
                mask_size <= rows,
            INVALID_VALUE);
    REQUIRE(properties->Type == CUSPARSE_MATRIX_TYPE_GENERAL, MATRIX_TYPE_NOT_SUPPORTED);
    REQUIRE(op_a == CUSPARSE_OPERATION_NON_TRANSPOSE, NOT_SUPPORTED);
    REQUIRE(!mask_size || (starts && ends && y && (!count || (values && indices && x))),
            INVALID_VALUE);
    const Scalar<T> times(handle, alpha), kept(handle, beta);
    const int base = properties->IndexBase;
    const int64_t size = block_size, down = order == CUSPARSE_DIRECTION_ROW ? size : 1,
                  across = size / down;
    return for_each(handle->stream, mask_size * size, [=] __device__(int64_t thread) {
        const int64_t listed = thread / size, line = thread - listed * size,
                      row = mask ? mask[listed] - base : listed;
        T sum{};
        for (int64_t block = starts[row] - base; block < ends[row] - base; block++) {
            const T *left = values + block * size * size + line * down,
                    *right = x + (indices[block] - base) * size;
            for (int i = 0; i < block_size; i++) sum = sum + left[i * across] * right[i];
        }
        T &result = y[row * size + line];
        result = *kept == T{} ? *times * sum : *times * sum + *kept * result;
    });
}

} // namespace

#define MULTIPLY(T, mask_size, mask, ends)                                                         \
    multiply(handle, order, op_a, mask_size, rows, columns, count,                                 \
             reinterpret_cast<const T *>(alpha), properties, reinterpret_cast<const T *>(values),  \
             mask, starts, ends, indices, block_size, reinterpret_cast<const T *>(x),              \
             reinterpret_cast<const T *>(beta), reinterpret_cast<T *>(y))
#define BLOCK_PRODUCTS(Letter, Value, T)                                                           \
    cusparseStatus_t cusparse##Letter##bsrmv(CARMINE_BSRMV_PARAMETERS(Value)) {                    \
        return MULTIPLY(T, rows, nullptr, starts ? starts + 1 : nullptr);                          \
    }                                                                                              \
    cusparseStatus_t cusparse##Letter##bsrxmv(CARMINE_BSRXMV_PARAMETERS(Value)) {                  \
        REQUIRE(mask || !mask_size, INVALID_VALUE);                                                \
        return MULTIPLY(T, mask_size, mask, ends);                                                 \
    }
BLOCK_PRODUCTS(S, float, float)
BLOCK_PRODUCTS(D, double, double)
BLOCK_PRODUCTS(C, cuComplex, Complex<float>)
BLOCK_PRODUCTS(Z, cuDoubleComplex, Complex<double>)
