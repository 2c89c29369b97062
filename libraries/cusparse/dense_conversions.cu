// Sparse matrices to and from dense ones.
#include "libraries/cusparse/structure.cuh"

namespace {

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
    const size_t part = type_is_complex(a.type) ? size / 2 : size;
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
    const size_t size = type_size(lines.type);
    return for_each(stream, lines.rows * WARP, [=] __device__(int64_t thread) {
        const int64_t line = thread / WARP, lane = thread % WARP;
        int64_t next = writes ? starts[line] : 0;
        for (int64_t index = lane; index - lane < lines.columns; index += WARP) {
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

cusparseStatus_t cusparseSparseToDense_bufferSize(CARMINE_TO_DENSE_PARAMETERS, size_t *size) {
    dense lines;
    REQUIRE(size, INVALID_VALUE);
    *size = 0;
    return match_shapes(handle, a, b, algorithm, &lines);
}

cusparseStatus_t cusparseSparseToDense(CARMINE_TO_DENSE_PARAMETERS, void *) {
    dense lines;
    TRY(match_shapes(handle, a, b, algorithm, &lines));
    const size_t size = type_size(lines.type);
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
