// Triangular solves and incomplete LU, each in one launch. A warp takes a row and waits for the
// rows that it depends on. Rows are handed out in order, so those have always started.
#include "libraries/cusparse/number.cuh"
#include "libraries/cusparse/structure.cuh"

struct SolvePlan {
    void *buffer;
    Entry *sorted;
};
struct cusparseSpSVDescr : SolvePlan {};
struct cusparseSpSMDescr : SolvePlan {};

struct csrilu02Info {
    unsigned *first_zero; // on the device; all ones for none
};

namespace {

// The next task to hand out, then whether each is done.
struct Schedule {
    Schedule(Workspace &workspace, int64_t tasks)
        : tasks(tasks), words(workspace.take<int>(tasks + 1)) {}

    template <class Body> cusparseStatus_t run(cudaStream_t stream, Body body) const {
        REQUIRE(tasks <= INT32_MAX, NOT_SUPPORTED);
        TRY(status_of(cudaMemsetAsync(words, 0, (tasks + 1) * sizeof *words, stream)));
        return for_each(stream, tasks * kWarpSize,
                        [body, words = words] __device__(int64_t thread) {
                            const int lane = thread % kWarpSize,
                                      task = __shfl_sync(~0u, lane ? 0 : atomicAdd(words, 1), 0);
                            body(task, lane);
                            __threadfence();
                            __syncwarp();
                            if (lane == 0) atomicExch(words + 1 + task, 1);
                        });
    }

    __device__ void wait_for(int64_t task) const {
        while (!static_cast<volatile int *>(words)[1 + task]) continue;
        __threadfence();
    }

    int64_t tasks;
    int *words;
};

struct Solve {
    cusparseHandle_t handle;
    sparse a;
    dense b, c;
    const void *alpha;
    bool is_lower, has_unit_diagonal;

    bool needs_sorting() const { return a.is_transposed || !a.is_compressed; }
};

struct SolveMemory {
    SolveMemory(void *buffer, const Solve &solve)
        : workspace{buffer}, schedule(workspace, solve.c.rows * solve.c.columns),
          sorter(workspace, solve.needs_sorting() ? solve.a.count : 0) {}
    Workspace workspace;
    Schedule schedule;
    Sorter sorter;
};

template <class T> cusparseStatus_t substitute(Solve s, Schedule schedule, Sorter sorted) {
    const Scalar<T> alpha(s.handle, s.alpha);
    const bool is_sorted = s.needs_sorting();
    return schedule.run(s.handle->stream, [=] __device__(int task, int lane) {
        auto step_of = [&](int64_t row) { return s.is_lower ? row : s.c.rows - 1 - row; };
        auto start_of = [&](int64_t row) {
            return is_sorted ? sorted.first_of(row) : first_of(s.a, row);
        };
        const int64_t row = step_of(task / int(s.c.columns)), column = task % int(s.c.columns);
        T sum{}, diagonal{};
        for (int64_t at = start_of(row) + lane, end = start_of(row + 1); at < end;
             at += kWarpSize) {
            const int64_t other = is_sorted ? sorted.entries[at].index : inner_of(s.a, at);
            const T value = load<T>(s.a, is_sorted ? sorted.entries[at].origin : at);
            if (other == row) diagonal = diagonal + value;
            if (step_of(other) >= step_of(row)) continue;
            schedule.wait_for(step_of(other) * s.c.columns + column);
            sum = sum + value * load<T>(s.c, position(s.c, other, column));
        }
        sum = sum_of_lanes(sum, kWarpSize), diagonal = sum_of_lanes(diagonal, kWarpSize);
        if (lane != 0) return;
        const T rest = *alpha * load<T>(s.b, position(s.b, row, column)) - sum;
        store(s.c, position(s.c, row, column), s.has_unit_diagonal ? rest : rest / diagonal);
    });
}

template <class Dense>
cusparseStatus_t describe(Solve *solve, cusparseHandle_t handle, cusparseOperation_t op_a,
                          cusparseOperation_t op_b, const void *alpha, cusparseConstSpMatDescr_t a,
                          const Dense *b, const Dense *c, cudaDataType type, SolvePlan *plan) {
    REQUIRE(handle && is_valid(op_a) && is_valid(op_b) && alpha && a && b && c && plan,
            INVALID_VALUE);
    const bool is_lower = (a->attributes[CUSPARSE_SPMAT_FILL_MODE] == CUSPARSE_FILL_MODE_LOWER) ==
                          (op_a == CUSPARSE_OPERATION_NON_TRANSPOSE);
    const Solve s = *solve = {handle,
                              operated(a->matrix, op_a),
                              operated(b->matrix, op_b),
                              c->matrix,
                              alpha,
                              is_lower,
                              a->attributes[CUSPARSE_SPMAT_DIAG_TYPE] == CUSPARSE_DIAG_TYPE_UNIT};
    REQUIRE(s.a.outer_size == s.c.rows && s.a.inner_size == s.c.rows && s.b.rows == s.c.rows &&
                s.b.columns == s.c.columns,
            INVALID_VALUE);
    REQUIRE(s.a.type == type && s.b.type == type && s.c.type == type, NOT_SUPPORTED);
    return with_float_type(type, [](auto) { return CUSPARSE_STATUS_SUCCESS; });
}

cusparseStatus_t analyse(const Solve &solve, SolvePlan *plan, void *buffer) {
    REQUIRE(buffer, INVALID_VALUE);
    SolveMemory memory(buffer, solve);
    if (solve.needs_sorting())
        TRY(memory.sorter.sort_matrix(solve.handle->stream, solve.a, solve.a.is_transposed));
    *plan = {buffer, memory.sorter.entries};
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t run(const Solve &solve, const SolvePlan *plan) {
    REQUIRE(plan->buffer, INVALID_VALUE);
    SolveMemory memory(plan->buffer, solve);
    memory.sorter.entries = plan->sorted;
    return with_float_type(solve.a.type, [&](auto zero) {
        return substitute<decltype(zero)>(solve, memory.schedule, memory.sorter);
    });
}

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
            for (int64_t later = at + lane; later < end; later += kWarpSize) {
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
    *a = {rows,
          rows,
          count,
          {const_cast<int *>(offsets), false},
          {const_cast<int *>(indices), false},
          const_cast<void *>(values),
          type,
          properties->IndexBase,
          true,
          false,
          false,
          1,
          0,
          0};
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t find_absent_pivots(cudaStream_t stream, sparse a, unsigned *first_zero) {
    TRY(status_of(cudaMemsetAsync(first_zero, 0xff, sizeof *first_zero, stream)));
    return for_each(stream, a.outer_size, [=] __device__(int64_t row) {
        if (find(a, row, row) < 0) atomicMin(first_zero, unsigned(row + a.base));
    });
}

} // namespace

#define SOLVER(Name, PARAMETERS, ...)                                                              \
    cusparseStatus_t cusparse##Name##_createDescr(cusparse##Name##Descr_t *plan) {                 \
        const SolvePlan empty{};                                                                   \
        return sparse_create(plan, &empty, sizeof empty);                                          \
    }                                                                                              \
    cusparseStatus_t cusparse##Name##_destroyDescr(cusparse##Name##Descr_t plan) {                 \
        return sparse_destroy(plan);                                                               \
    }                                                                                              \
    cusparseStatus_t cusparse##Name##_bufferSize(PARAMETERS, size_t *size) {                       \
        Solve solve;                                                                               \
        REQUIRE(size && !algorithm, INVALID_VALUE);                                                \
        TRY(describe(&solve, __VA_ARGS__, compute_type, plan));                                    \
        *size = SolveMemory(nullptr, solve).workspace.size;                                        \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }                                                                                              \
    cusparseStatus_t cusparse##Name##_analysis(PARAMETERS, void *buffer) {                         \
        Solve solve;                                                                               \
        REQUIRE(!algorithm, INVALID_VALUE);                                                        \
        TRY(describe(&solve, __VA_ARGS__, compute_type, plan));                                    \
        return analyse(solve, plan, buffer);                                                       \
    }                                                                                              \
    cusparseStatus_t cusparse##Name##_solve(PARAMETERS) {                                          \
        Solve solve;                                                                               \
        REQUIRE(!algorithm, INVALID_VALUE);                                                        \
        TRY(describe(&solve, __VA_ARGS__, compute_type, plan));                                    \
        return run(solve, plan);                                                                   \
    }
SOLVER(SpSV, CARMINE_SPSV_PARAMETERS, handle, op_a, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x,
       y)
SOLVER(SpSM, CARMINE_SPSM_PARAMETERS, handle, op_a, op_b, alpha, a, b, c)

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
