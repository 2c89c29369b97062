// Incomplete LU without fill, in one launch.
#include "libraries/cusparse/schedule.cuh"
#include "libraries/cusparse/values.cuh"

struct csrilu02Info {
    unsigned *first_zero; // on the device; all ones for none
};

namespace {

// The entry at that place in a matrix with sorted rows, or -1.
__device__ int64_t find(const sparse &a, int64_t row, int64_t column) {
    const int64_t end = first_of(a, row + 1),
                  at = search(first_of(a, row), end,
                              [&](int64_t entry) { return inner_of(a, entry) < column; });
    return at < end && inner_of(a, at) == column ? at : -1;
}

template <class T>
cusparseStatus_t factorise(cudaStream_t stream, sparse a, Schedule schedule, unsigned *first_zero) {
    return schedule.run(stream, [=] __device__(int row, int lane) {
        T *values = static_cast<T *>(a.values);
        const int64_t end = first_of(a, row + 1);
        for (int64_t at = first_of(a, row); at < end && inner_of(a, at) < row; at++) {
            const int64_t above = inner_of(a, at), pivot = find(a, above, above);
            schedule.wait_for(above);
            if (pivot < 0 || values[pivot] == T{}) break;
            const T factor = values[at] / values[pivot];
            __syncwarp();
            for (int64_t later = at + lane; later < end; later += WARP) {
                const int64_t match = find(a, above, inner_of(a, later));
                if (match >= 0)
                    values[later] = later == at ? factor : values[later] - factor * values[match];
            }
            __syncwarp();
        }
        const int64_t diagonal = find(a, row, row);
        if (lane == 0 && (diagonal < 0 || values[diagonal] == T{}))
            atomicMin(first_zero, unsigned(row + a.base));
    });
}

cusparseStatus_t describe_factor(sparse *a, CARMINE_ILU_PARAMETERS(const void), cudaDataType type) {
    REQUIRE(handle && rows >= 0 && count >= 0 && properties && info, INVALID_VALUE);
    REQUIRE(properties->Type == CUSPARSE_MATRIX_TYPE_GENERAL, MATRIX_TYPE_NOT_SUPPORTED);
    *a = with_int_indices(rows, rows, count, offsets, indices, properties->IndexBase, true);
    a->values = const_cast<void *>(values), a->type = type;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t find_absent_pivots(cudaStream_t stream, sparse a, unsigned *first_zero) {
    TRY(status_of(cudaMemsetAsync(first_zero, 0xff, sizeof *first_zero, stream)));
    return for_each(stream, a.outer_size, [=] __device__(int64_t row) {
        if (find(a, row, row) < 0) atomicMin(first_zero, unsigned(row + a.base));
    });
}

} // namespace

#define DESCRIBE_FACTOR(T)                                                                         \
    sparse a;                                                                                      \
    TRY(describe_factor(&a, handle, rows, count, properties, values, offsets, indices, info,       \
                        type_code<T>))
#define ILU(Letter, Value, T)                                                                      \
    cusparseStatus_t cusparse##Letter##csrilu02_bufferSize(CARMINE_ILU_PARAMETERS(Value),          \
                                                           int *size) {                            \
        DESCRIBE_FACTOR(T);                                                                        \
        Workspace workspace{nullptr};                                                              \
        const Schedule schedule(workspace, rows);                                                  \
        REQUIRE(size && workspace.size <= INT32_MAX, INVALID_VALUE);                               \
        *size = workspace.size;                                                                    \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparse##Letter##csrilu02_analysis(CARMINE_ILU_PARAMETERS(const Value),      \
                                                         cusparseSolvePolicy_t, void *) {          \
        DESCRIBE_FACTOR(T);                                                                        \
        return find_absent_pivots(handle->stream, a, info->first_zero);                            \
    }                                                                                              \
    cusparseStatus_t cusparse##Letter##csrilu02(CARMINE_ILU_PARAMETERS(Value),                     \
                                                cusparseSolvePolicy_t, void *buffer) {             \
        DESCRIBE_FACTOR(T);                                                                        \
        REQUIRE(buffer, INVALID_VALUE);                                                            \
        Workspace workspace{buffer};                                                               \
        TRY(find_absent_pivots(handle->stream, a, info->first_zero));                              \
        return factorise<T>(handle->stream, a, Schedule(workspace, rows), info->first_zero);       \
    }
ILU(S, float, float)
ILU(D, double, double)
ILU(C, cuComplex, Complex<float>)
ILU(Z, cuDoubleComplex, Complex<double>)

cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *info) {
    csrilu02Info made;
    TRY(status_of(cudaMalloc(&made.first_zero, sizeof *made.first_zero)));
    cusparseStatus_t status = status_of(cudaMemset(made.first_zero, 0xff, sizeof *made.first_zero));
    if (!status) status = sparse_create(info, &made, sizeof made);
    if (status) (void)cudaFree(made.first_zero);
    return status;
}

cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t info) {
    if (info) (void)cudaFree(info->first_zero);
    return sparse_destroy(info);
}

cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t info,
                                             int *row) {
    REQUIRE(handle && info && row, INVALID_VALUE);
    int found;
    const int *first_zero = reinterpret_cast<const int *>(info->first_zero);
    TRY(fetch(handle->stream, &found, first_zero));
    TRY(fetch(handle->stream, row, first_zero)); // which may be on the device
    return found < 0 ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ZERO_PIVOT;
}
