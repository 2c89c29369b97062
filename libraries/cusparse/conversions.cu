// Between the sparse formats, and sorting.
#include "libraries/cusparse/structure.cuh"

namespace {

cusparseStatus_t describe(sparse *a, cusparseHandle_t handle, int lines, int length, int count,
                          const int *outer, const int *inner, cusparseIndexBase_t base,
                          bool is_compressed) {
    REQUIRE(handle && lines >= 0 && length >= 0 && count >= 0 &&
                unsigned(base) <= CUSPARSE_INDEX_BASE_ONE,
            INVALID_VALUE);
    *a = with_int_indices(lines, length, count, outer, inner, base, is_compressed);
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t sorting_size(cusparseHandle_t handle, int rows, int columns, int count,
                              size_t *size) {
    REQUIRE(handle && rows >= 0 && columns >= 0 && count >= 0 && size, INVALID_VALUE);
    Workspace workspace{nullptr};
    const Sorter sorter(workspace, count);
    *size = workspace.size;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t sort_in_place(cusparseHandle_t handle, int lines, int length, int count,
                               const int *outer, int *inner, cusparseMatDescr_t properties,
                               int *permutation, void *buffer) {
    sparse a;
    TRY(describe(&a, handle, lines, length, count, outer, inner,
                 properties ? properties->IndexBase : CUSPARSE_INDEX_BASE_ZERO, properties));
    REQUIRE(!count || (outer && inner && buffer), INVALID_VALUE);
    Workspace workspace{buffer};
    Sorter sorter(workspace, count);
    TRY(sorter.sort_matrix(handle->stream, a, false));
    if (permutation)
        TRY(for_each(handle->stream, count, [=] __device__(int64_t at) {
            sorter.entries[at].origin = permutation[sorter.entries[at].origin];
        }));
    return for_each(handle->stream, count, [=] __device__(int64_t at) {
        const Entry entry = sorter.entries[at];
        if (!a.is_compressed) set(a.outer, at, entry.line);
        set(a.inner, at, entry.index + a.base);
        if (permutation) permutation[at] = entry.origin;
    });
}

} // namespace

cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int *row_of, int count, int rows,
                                  int *offsets, cusparseIndexBase_t base) {
    sparse a;
    TRY(describe(&a, handle, rows, 0, count, row_of, nullptr, base, false));
    REQUIRE(!rows || (offsets && (row_of || !count)), INVALID_VALUE);
    return for_each(handle->stream, offsets ? rows + int64_t{1} : 0,
                    [=] __device__(int64_t row) { offsets[row] = first_of(a, row) + a.base; });
}

cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int *offsets, int count, int rows,
                                  int *row_of, cusparseIndexBase_t base) {
    sparse a;
    TRY(describe(&a, handle, rows, 0, count, offsets, nullptr, base, true));
    REQUIRE(!count || (offsets && row_of), INVALID_VALUE);
    return for_each(handle->stream, count,
                    [=] __device__(int64_t at) { row_of[at] = outer_of(a, at) + a.base; });
}

cusparseStatus_t cusparseCsr2cscEx2_bufferSize(cusparseHandle_t handle, int rows, int columns,
                                               int count, const void *, const int *, const int *,
                                               void *, int *, int *, cudaDataType, cusparseAction_t,
                                               cusparseIndexBase_t, cusparseCsr2CscAlg_t,
                                               size_t *size) {
    return sorting_size(handle, rows, columns, count, size);
}

cusparseStatus_t cusparseCsr2cscEx2(CARMINE_CSR2CSC_PARAMETERS, void *buffer) {
    sparse a;
    TRY(describe(&a, handle, rows, columns, count, offsets, indices, base, true));
    const bool moves_values = action == CUSPARSE_ACTION_NUMERIC;
    const size_t size = type_size(type);
    REQUIRE(algorithm == CUSPARSE_CSR2CSC_ALG1 && (csc_offsets || !columns), INVALID_VALUE);
    REQUIRE(!count || (offsets && indices && csc_indices && buffer &&
                       (!moves_values || (values && csc_values))),
            INVALID_VALUE);
    REQUIRE(size || !moves_values, NOT_SUPPORTED);
    Workspace workspace{buffer};
    Sorter sorter(workspace, count);
    TRY(sorter.sort_matrix(handle->stream, a, true));
    return for_each(handle->stream, csc_offsets ? max(int64_t{count}, columns + int64_t{1}) : 0,
                    [=] __device__(int64_t at) {
                        if (at <= columns) csc_offsets[at] = sorter.first_of(at) + base;
                        if (at >= count) return;
                        csc_indices[at] = sorter.entries[at].index + base;
                        if (moves_values)
                            copy_element(csc_values, at, values, sorter.entries[at].origin, size);
                    });
}

cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int count,
                                                   int *permutation) {
    REQUIRE(handle && count >= 0 && (permutation || !count), INVALID_VALUE);
    return for_each(handle->stream, count, [=] __device__(int64_t at) { permutation[at] = at; });
}

#define SORT_SIZE(format)                                                                          \
    cusparseStatus_t cusparseX##format##sort_bufferSizeExt(CARMINE_SORT_PARAMETERS, const int *,   \
                                                           const int *, size_t *size) {            \
        return sorting_size(handle, rows, columns, count, size);                                   \
    }
SORT_SIZE(coo)
SORT_SIZE(csr)
SORT_SIZE(csc)

cusparseStatus_t cusparseXcoosortByRow(CARMINE_SORT_PARAMETERS, int *row_of, int *column_of,
                                       int *permutation, void *buffer) {
    return sort_in_place(handle, rows, columns, count, row_of, column_of, nullptr, permutation,
                         buffer);
}

cusparseStatus_t cusparseXcoosortByColumn(CARMINE_SORT_PARAMETERS, int *row_of, int *column_of,
                                          int *permutation, void *buffer) {
    return cusparseXcoosortByRow(handle, columns, rows, count, column_of, row_of, permutation,
                                 buffer);
}

cusparseStatus_t cusparseXcsrsort(CARMINE_SORT_PARAMETERS, cusparseMatDescr_t properties,
                                  const int *offsets, int *indices, int *permutation,
                                  void *buffer) {
    REQUIRE(properties, INVALID_VALUE);
    return sort_in_place(handle, rows, columns, count, offsets, indices, properties, permutation,
                         buffer);
}

cusparseStatus_t cusparseXcscsort(CARMINE_SORT_PARAMETERS, cusparseMatDescr_t properties,
                                  const int *offsets, int *indices, int *permutation,
                                  void *buffer) {
    return cusparseXcsrsort(handle, columns, rows, count, properties, offsets, indices, permutation,
                            buffer);
}
