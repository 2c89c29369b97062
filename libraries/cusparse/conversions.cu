// Between the sparse formats, to and from dense matrices, and sorting.
#include "libraries/cusparse/structure.cuh"

namespace {

cusparseStatus_t describe(sparse *a, cusparseHandle_t handle, int lines, int length, int count,
                          const int *outer, const int *inner, cusparseIndexBase_t base,
                          bool is_compressed) {
    REQUIRE(handle && lines >= 0 && length >= 0 && count >= 0 &&
                unsigned(base) <= CUSPARSE_INDEX_BASE_ONE,
            INVALID_VALUE);
    *a = {lines,
          length,
          count,
          {const_cast<int *>(outer), false},
          {const_cast<int *>(inner), false},
          nullptr,
          CUDA_R_32F,
          base,
          is_compressed,
          false,
          false,
          1,
          0,
          0};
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

// Sets *lines to the dense matrix, turned so that its rows are the sparse one's outer lines.
cusparseStatus_t match_shapes(cusparseHandle_t handle, cusparseConstSpMatDescr_t a,
                              cusparseConstDnMatDescr_t b, int algorithm, dense *lines) {
    REQUIRE(handle && a && b && !algorithm && rows_of(a->matrix) == b->matrix.rows &&
                columns_of(a->matrix) == b->matrix.columns,
            INVALID_VALUE);
    REQUIRE(a->matrix.type == b->matrix.type, NOT_SUPPORTED);
    *lines = operated(b->matrix, a->matrix.is_transposed ? CUSPARSE_OPERATION_TRANSPOSE
                                                         : CUSPARSE_OPERATION_NON_TRANSPOSE);
    return CUSPARSE_STATUS_SUCCESS;
}

// Either zero counts as none.
__device__ bool is_nonzero(const dense &a, int64_t at, size_t size) {
    const size_t part = a.type == CUDA_C_32F || a.type == CUDA_C_64F ? size / 2 : size;
    const bool is_integer = a.type == CUDA_R_8I || a.type == CUDA_R_32I;
    const unsigned char *bytes = static_cast<const unsigned char *>(a.values) + at * size;
    unsigned bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= bytes[i] & (!is_integer && (i + 1) % part == 0 ? 0x7f : 0xff);
    return bits;
}

// A warp walks each line: to count its entries into `starts`, or to write them from there on.
cusparseStatus_t compress(cudaStream_t stream, dense lines, sparse to, int64_t *starts,
                          bool writes) {
    const size_t size = sparse_type_size(lines.type);
    return for_each(stream, lines.rows * kWarpSize, [=] __device__(int64_t thread) {
        const int64_t line = thread / kWarpSize, lane = thread % kWarpSize;
        int64_t next = writes ? starts[line] : 0;
        for (int64_t index = lane; index - lane < lines.columns; index += kWarpSize) {
            const bool is_kept =
                index < lines.columns && is_nonzero(lines, position(lines, line, index), size);
            const unsigned kept = __ballot_sync(~0u, is_kept);
            const int64_t at = next + __popc(kept & ((1u << lane) - 1));
            next += __popc(kept);
            if (!writes || !is_kept) continue;
            if (!to.is_compressed) set(to.outer, at, line + to.base);
            set(to.inner, at, index + to.base);
            copy_element(to.values, at, lines.values, position(lines, line, index), size);
        }
        if (!writes && lane == 0) starts[line] = next;
    });
}

cusparseStatus_t write_offsets(cudaStream_t stream, sparse to, const int64_t *starts) {
    if (!to.is_compressed || !to.outer.data) return CUSPARSE_STATUS_SUCCESS;
    return for_each(stream, to.outer_size + 1,
                    [=] __device__(int64_t line) { set(to.outer, line, starts[line] + to.base); });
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
    const size_t size = sparse_type_size(type);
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

cusparseStatus_t cusparseSparseToDense_bufferSize(CARMINE_TO_DENSE_PARAMETERS, size_t *size) {
    dense lines;
    REQUIRE(size, INVALID_VALUE);
    *size = 0;
    return match_shapes(handle, a, b, algorithm, &lines);
}

cusparseStatus_t cusparseSparseToDense(CARMINE_TO_DENSE_PARAMETERS, void *) {
    dense lines;
    TRY(match_shapes(handle, a, b, algorithm, &lines));
    const size_t size = sparse_type_size(lines.type);
    const dense by_row =
        operated(b->matrix, b->order == CUSPARSE_ORDER_ROW ? CUSPARSE_OPERATION_NON_TRANSPOSE
                                                           : CUSPARSE_OPERATION_TRANSPOSE);
    if (by_row.rows && by_row.columns)
        TRY(status_of(cudaMemset2DAsync(by_row.values, by_row.row_stride * size, 0,
                                        by_row.columns * size, by_row.rows, handle->stream)));
    return for_each(
        handle->stream, a->matrix.count, [lines, size, a = a->matrix] __device__(int64_t at) {
            copy_element(lines.values, position(lines, outer_of(a, at), inner_of(a, at)), a.values,
                         at, size);
        });
}

cusparseStatus_t cusparseDenseToSparse_bufferSize(CARMINE_TO_SPARSE_PARAMETERS, size_t *size) {
    dense lines;
    TRY(match_shapes(handle, b, a, algorithm, &lines));
    REQUIRE(size, INVALID_VALUE);
    Workspace workspace{nullptr};
    const Scanner starts(workspace, lines.rows);
    *size = workspace.size;
    return CUSPARSE_STATUS_SUCCESS;
}

static cusparseStatus_t to_sparse(CARMINE_TO_SPARSE_PARAMETERS, void *buffer, bool writes) {
    dense lines;
    TRY(match_shapes(handle, b, a, algorithm, &lines));
    sparse &to = b->matrix;
    REQUIRE(buffer && (!writes || !to.count || (to.outer.data && to.inner.data && to.values)),
            INVALID_VALUE);
    Workspace workspace{buffer};
    const Scanner starts(workspace, lines.rows);
    TRY(compress(handle->stream, lines, to, starts.sums, writes));
    if (!writes) TRY(starts.scan(handle->stream, &to.count));
    return write_offsets(handle->stream, to, starts.sums);
}

cusparseStatus_t cusparseDenseToSparse_analysis(CARMINE_TO_SPARSE_PARAMETERS, void *buffer) {
    return to_sparse(handle, a, b, algorithm, buffer, false);
}

cusparseStatus_t cusparseDenseToSparse_convert(CARMINE_TO_SPARSE_PARAMETERS, void *buffer) {
    return to_sparse(handle, a, b, algorithm, buffer, true);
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
