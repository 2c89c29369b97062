/* The generic API's descriptors. */
#include "libraries/cusparse/matrix.h"

static cusparseStatus_t set_indices(struct indices *indices, const void *data,
                                    cusparseIndexType_t type) {
    REQUIRE(type != CUSPARSE_INDEX_16U, NOT_SUPPORTED);
    REQUIRE(type == CUSPARSE_INDEX_32I || type == CUSPARSE_INDEX_64I, INVALID_VALUE);
    *indices = (struct indices){(void *)data, type == CUSPARSE_INDEX_64I};
    return CUSPARSE_STATUS_SUCCESS;
}

static cusparseIndexType_t type_of(struct indices indices) {
    return indices.is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
}

static cusparseFormat_t format_of(const struct sparse *a) {
    return !a->is_compressed  ? CUSPARSE_FORMAT_COO
           : a->is_transposed ? CUSPARSE_FORMAT_CSC
                              : CUSPARSE_FORMAT_CSR;
}

/* A sparse vector's descriptor is the start of a matrix's. */
static cusparseStatus_t create_sparse(void *descriptor, cusparseFormat_t format, int64_t rows,
                                      int64_t columns, int64_t count, const void *outer,
                                      const void *inner, const void *values,
                                      cusparseIndexType_t outer_type,
                                      cusparseIndexType_t inner_type, cusparseIndexBase_t base,
                                      cudaDataType type) {
    REQUIRE(rows >= 0 && columns >= 0 && count >= 0 && base <= CUSPARSE_INDEX_BASE_ONE,
            INVALID_VALUE);
    REQUIRE(type_size(type), NOT_SUPPORTED);
    bool by_column = format == CUSPARSE_FORMAT_CSC;
    struct cusparseSpMatDescr made = {.matrix = {
                                          .outer_size = by_column ? columns : rows,
                                          .inner_size = by_column ? rows : columns,
                                          .count = count,
                                          .values = (void *)values,
                                          .type = type,
                                          .base = base,
                                          .is_compressed = format != CUSPARSE_FORMAT_COO,
                                          .is_transposed = by_column,
                                          .batches = 1,
                                      }};
    TRY(set_indices(&made.matrix.outer, outer, outer_type));
    TRY(set_indices(&made.matrix.inner, inner, inner_type));
    return sparse_create(descriptor, &made, sizeof made);
}

/* A dense vector's descriptor is the start of a matrix's. */
static cusparseStatus_t create_dense(void *descriptor, int64_t rows, int64_t columns,
                                     int64_t leading, const void *values, cudaDataType type,
                                     cusparseOrder_t order) {
    bool by_row = order == CUSPARSE_ORDER_ROW;
    REQUIRE(rows >= 0 && columns >= 0 && leading >= (by_row ? columns : rows) &&
                (by_row || order == CUSPARSE_ORDER_COL),
            INVALID_VALUE);
    REQUIRE(type_size(type), NOT_SUPPORTED);
    struct cusparseDnMatDescr made = {{rows, columns, by_row ? leading : 1, by_row ? 1 : leading,
                                       (void *)values, type, .batches = 1},
                                      order};
    return sparse_create(descriptor, &made, sizeof made);
}

/* The getters leave out what a null pointer does not ask for. */
#define GIVE(pointer, value) ((pointer) ? (void)(*(pointer) = (value)) : (void)0)

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t a, int64_t *rows, int64_t *columns,
                                      int64_t *count) {
    REQUIRE(a, INVALID_VALUE);
    GIVE(a->matrix.is_transposed ? columns : rows, a->matrix.outer_size);
    GIVE(a->matrix.is_transposed ? rows : columns, a->matrix.inner_size);
    GIVE(count, a->matrix.count);
    return CUSPARSE_STATUS_SUCCESS;
}

static cusparseStatus_t get_sparse(cusparseConstSpMatDescr_t a, cusparseFormat_t format,
                                   const void **outer, const void **inner, const void **values,
                                   cusparseIndexType_t *outer_type, cusparseIndexType_t *inner_type,
                                   cusparseIndexBase_t *base, cudaDataType *type) {
    REQUIRE(format_of(&a->matrix) == format, INVALID_VALUE);
    GIVE(outer, a->matrix.outer.data);
    GIVE(inner, a->matrix.inner.data);
    GIVE(values, a->matrix.values);
    GIVE(outer_type, type_of(a->matrix.outer));
    GIVE(inner_type, type_of(a->matrix.inner));
    GIVE(base, a->matrix.base);
    GIVE(type, a->matrix.type);
    return CUSPARSE_STATUS_SUCCESS;
}

static cusparseStatus_t get_dense(const struct dense *a, int64_t *rows, const void **values,
                                  cudaDataType *type) {
    GIVE(rows, a->rows);
    GIVE(values, a->values);
    GIVE(type, a->type);
    return CUSPARSE_STATUS_SUCCESS;
}

#define UNPACK(...) __VA_ARGS__
#define FORMAT(Const, Data, Format, FORMAT_NAME, types, type_results, outer_type, inner_type)      \
    cusparseStatus_t cusparseCreate##Const##Format(cusparse##Const##SpMatDescr_t *a, int64_t rows, \
                                                   int64_t columns, int64_t count, Data *outer,    \
                                                   Data *inner, Data *values, UNPACK types,        \
                                                   cusparseIndexBase_t base, cudaDataType type) {  \
        return create_sparse(a, FORMAT_NAME, rows, columns, count, outer, inner, values,           \
                             outer_type, inner_type, base, type);                                  \
    }                                                                                              \
    cusparseStatus_t cusparse##Const##Format##Get(                                                 \
        cusparse##Const##SpMatDescr_t a, int64_t *rows, int64_t *columns, int64_t *count,          \
        Data **outer, Data **inner, Data **values, UNPACK type_results, cusparseIndexBase_t *base, \
        cudaDataType *type) {                                                                      \
        TRY(cusparseSpMatGetSize(a, rows, columns, count));                                        \
        return get_sparse(a, FORMAT_NAME, (const void **)outer, (const void **)inner,              \
                          (const void **)values, outer_type, inner_type, base, type);              \
    }
#define COMPRESSED(Const, Data, Format, FORMAT_NAME)                                               \
    FORMAT(Const, Data, Format, FORMAT_NAME,                                                       \
           (cusparseIndexType_t outer_type, cusparseIndexType_t inner_type),                       \
           (cusparseIndexType_t * outer_type, cusparseIndexType_t * inner_type), outer_type,       \
           inner_type)

#define DESCRIPTORS(Const, Data)                                                                   \
    COMPRESSED(Const, Data, Csr, CUSPARSE_FORMAT_CSR)                                              \
    COMPRESSED(Const, Data, Csc, CUSPARSE_FORMAT_CSC)                                              \
    FORMAT(Const, Data, Coo, CUSPARSE_FORMAT_COO, (cusparseIndexType_t index_type),                \
           (cusparseIndexType_t * index_type), index_type, index_type)                             \
    cusparseStatus_t cusparseCreate##Const##SpVec(cusparse##Const##SpVecDescr_t *x, int64_t size,  \
                                                  int64_t count, Data *indices, Data *values,      \
                                                  cusparseIndexType_t index_type,                  \
                                                  cusparseIndexBase_t base, cudaDataType type) {   \
        REQUIRE(count <= size, INVALID_VALUE);                                                     \
        return create_sparse(x, CUSPARSE_FORMAT_COO, 1, size, count, NULL, indices, values,        \
                             index_type, index_type, base, type);                                  \
    }                                                                                              \
    cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t *x, int64_t size,  \
                                                  Data *values, cudaDataType type) {               \
        return create_dense(x, size, 1, size, values, type, CUSPARSE_ORDER_COL);                   \
    }                                                                                              \
    cusparseStatus_t cusparseCreate##Const##DnMat(cusparse##Const##DnMatDescr_t *a, int64_t rows,  \
                                                  int64_t columns, int64_t leading, Data *values,  \
                                                  cudaDataType type, cusparseOrder_t order) {      \
        return create_dense(a, rows, columns, leading, values, type, order);                       \
    }                                                                                              \
    cusparseStatus_t cusparse##Const##DnVecGet(cusparse##Const##DnVecDescr_t x, int64_t *size,     \
                                               Data **values, cudaDataType *type) {                \
        REQUIRE(x, INVALID_VALUE);                                                                 \
        return get_dense(&x->matrix, size, (const void **)values, type);                           \
    }                                                                                              \
    cusparseStatus_t cusparse##Const##DnMatGet(cusparse##Const##DnMatDescr_t a, int64_t *rows,     \
                                               int64_t *columns, int64_t *leading, Data **values,  \
                                               cudaDataType *type, cusparseOrder_t *order) {       \
        REQUIRE(a, INVALID_VALUE);                                                                 \
        GIVE(columns, a->matrix.columns);                                                          \
        GIVE(leading,                                                                              \
             a->order == CUSPARSE_ORDER_ROW ? a->matrix.row_stride : a->matrix.column_stride);     \
        GIVE(order, a->order);                                                                     \
        return get_dense(&a->matrix, rows, (const void **)values, type);                           \
    }
DESCRIPTORS(, void)
DESCRIPTORS(Const, const void)

#define VALUES(Kind)                                                                               \
    cusparseStatus_t cusparseDestroy##Kind(cusparseConst##Kind##Descr_t a) {                       \
        return sparse_destroy(a);                                                                  \
    }                                                                                              \
    cusparseStatus_t cusparse##Kind##SetValues(cusparse##Kind##Descr_t a, void *values) {          \
        REQUIRE(a, INVALID_VALUE);                                                                 \
        a->matrix.values = values;                                                                 \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparseConst##Kind##GetValues(cusparseConst##Kind##Descr_t a,                \
                                                    const void **values) {                         \
        REQUIRE(a && values, INVALID_VALUE);                                                       \
        *values = a->matrix.values;                                                                \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparse##Kind##GetValues(cusparse##Kind##Descr_t a, void **values) {         \
        return cusparseConst##Kind##GetValues(a, (const void **)values);                           \
    }
VALUES(SpVec)
VALUES(DnVec)
VALUES(SpMat)
VALUES(DnMat)

#define POINTERS(Format, FORMAT_NAME)                                                              \
    cusparseStatus_t cusparse##Format##SetPointers(cusparseSpMatDescr_t a, void *outer,            \
                                                   void *inner, void *values) {                    \
        REQUIRE(a && format_of(&a->matrix) == FORMAT_NAME, INVALID_VALUE);                         \
        a->matrix.outer.data = outer;                                                              \
        a->matrix.inner.data = inner;                                                              \
        return cusparseSpMatSetValues(a, values);                                                  \
    }
POINTERS(Csr, CUSPARSE_FORMAT_CSR)
POINTERS(Csc, CUSPARSE_FORMAT_CSC)
POINTERS(Coo, CUSPARSE_FORMAT_COO)

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t a, cusparseFormat_t *format) {
    REQUIRE(a && format, INVALID_VALUE);
    *format = format_of(&a->matrix);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t a, cusparseIndexBase_t *base) {
    REQUIRE(a && base, INVALID_VALUE);
    *base = a->matrix.base;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t a,
                                           cusparseSpMatAttribute_t attribute, void *data,
                                           size_t size) {
    REQUIRE(a && attribute <= CUSPARSE_SPMAT_DIAG_TYPE && data && size == sizeof(int),
            INVALID_VALUE);
    *(int *)data = a->attributes[attribute];
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t a,
                                           cusparseSpMatAttribute_t attribute, void *data,
                                           size_t size) {
    TRY(cusparseSpMatGetAttribute(a, attribute, &(int){0}, size));
    REQUIRE(data && *(unsigned *)data <= 1, INVALID_VALUE);
    a->attributes[attribute] = *(int *)data;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t a, int batches,
                                            int64_t outer_stride, int64_t stride) {
    REQUIRE(a && batches > 0 && outer_stride >= 0 && stride >= 0, INVALID_VALUE);
    a->matrix.batches = batches;
    a->matrix.outer_stride = outer_stride;
    a->matrix.stride = stride;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t a, int batches, int64_t stride) {
    return cusparseCsrSetStridedBatch(a, batches, stride, stride);
}

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t a, int batches, int64_t stride) {
    REQUIRE(a && batches > 0 && stride >= 0, INVALID_VALUE);
    a->matrix.batches = batches;
    a->matrix.stride = stride;
    return CUSPARSE_STATUS_SUCCESS;
}
