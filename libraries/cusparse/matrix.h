/* What cuSPARSE's handles and descriptors hold. Kernels take the matrices by value, and read index
 * widths and storage types from them, so that each is compiled once for a compute type. */
#pragma once

#include "libraries/common/data_type.h"

#include <cusparse.h>
#include <stdbool.h>

#define REQUIRE(condition, status)                                                                 \
    do {                                                                                           \
        if (!(condition)) return CUSPARSE_STATUS_##status;                                         \
    } while (0)
#define TRY(call)                                                                                  \
    do {                                                                                           \
        cusparseStatus_t tried = (call);                                                           \
        if (tried) return tried;                                                                   \
    } while (0)

struct indices {
    void *data;
    bool is_wide;
};

/* As stored: each entry has an outer and an inner index, which in CSR and COO are its row and
 * column. A sparse vector is one outer line without `outer`. */
struct sparse {
    int64_t outer_size, inner_size, count;
    struct indices outer, inner; /* `outer` holds offsets when compressed */
    void *values;
    cudaDataType type;
    int base;
    bool is_compressed, is_transposed, is_conjugate;
    int batches;
    int64_t outer_stride, stride;
};

/* A vector is one column. */
struct dense {
    int64_t rows, columns, row_stride, column_stride;
    void *values;
    cudaDataType type;
    bool is_conjugate;
    int batches;
    int64_t stride;
};

struct cusparseContext {
    cudaStream_t stream;
    cusparsePointerMode_t pointer_mode;
};

struct cusparseMatDescr {
    cusparseMatrixType_t Type;
    cusparseFillMode_t FillMode;
    cusparseDiagType_t DiagType;
    cusparseIndexBase_t IndexBase;
};

struct cusparseSpMatDescr {
    struct sparse matrix;
    int attributes[2]; /* by cusparseSpMatAttribute_t */
};

struct cusparseSpVecDescr {
    struct sparse matrix;
};

struct cusparseDnMatDescr {
    struct dense matrix;
    cusparseOrder_t order;
};

struct cusparseDnVecDescr {
    struct dense matrix;
};

#ifdef __cplusplus
extern "C" {
#endif

/* Sets *object to a copy on the heap. */
cusparseStatus_t sparse_create(void *object, const void *contents, size_t size);
cusparseStatus_t sparse_destroy(const void *object);

#ifdef __cplusplus
}
#endif
