// Triangular solves, each in one launch.
#include "libraries/cusparse/schedule.cuh"
#include "libraries/cusparse/values.cuh"

struct SolvePlan {
    void *buffer;
    Entry *sorted;
};
struct cusparseSpSVDescr : SolvePlan {};
struct cusparseSpSMDescr : SolvePlan {};

namespace {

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
        for (int64_t at = start_of(row) + lane, end = start_of(row + 1); at < end; at += WARP) {
            const int64_t other = is_sorted ? sorted.entries[at].index : inner_of(s.a, at);
            const T value = load<T>(s.a, is_sorted ? sorted.entries[at].origin : at);
            if (other == row) diagonal = diagonal + value;
            if (step_of(other) >= step_of(row)) continue;
            schedule.wait_for(step_of(other) * s.c.columns + column);
            sum = sum + value * load<T>(s.c, position(s.c, other, column));
        }
        sum = sum_of_lanes(sum, WARP), diagonal = sum_of_lanes(diagonal, WARP);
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
    REQUIRE(type_is_standard(type), NOT_SUPPORTED);
    return CUSPARSE_STATUS_SUCCESS;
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
