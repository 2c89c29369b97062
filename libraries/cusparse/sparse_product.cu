// A sparse matrix times a sparse matrix: list every product of two entries, sort the list by the
// place in C, and add up each run. The order of the sums is fixed, so the result is too.
#include "libraries/cusparse/structure.cuh"
#include "libraries/cusparse/values.cuh"

struct cusparseSpGEMMDescr {
    int64_t products;
    void *counting_buffer, *sorting_buffer;
    Entry *sorted;
};

namespace {

// For each entry of A, the number of its first product.
Scanner starts_in(Workspace &&workspace, const sparse &a) { return Scanner(workspace, a.count); }

struct Products {
    Products(void *buffer, int64_t count)
        : workspace{buffer}, sorter(workspace, count), places(workspace, count) {}
    Workspace workspace;
    Sorter sorter;
    Scanner places; // of each product in C's arrays, where it is the first of its run
};

struct Factors {
    int64_t in_a, in_b;
};

__device__ Factors factors_of(const sparse &a, const sparse &b, const int64_t *starts,
                              int64_t product) {
    const int64_t in_a =
        search(0, a.count, [&](int64_t entry) { return starts[entry + 1] <= product; });
    return {in_a, first_of(b, inner_of(a, in_a)) + product - starts[in_a]};
}

__device__ bool is_same_place(Entry a, Entry b) { return a.line == b.line && a.index == b.index; }

cusparseStatus_t check(CARMINE_SPGEMM_PARAMETERS) {
    REQUIRE(handle && alpha && a && b && beta && c && plan &&
                unsigned(algorithm) <= CUSPARSE_SPGEMM_ALG3,
            INVALID_VALUE);
    REQUIRE(op_a == CUSPARSE_OPERATION_NON_TRANSPOSE && op_b == op_a, NOT_SUPPORTED);
    for (const sparse &matrix : {a->matrix, b->matrix, c->matrix})
        REQUIRE(matrix.is_compressed && !matrix.is_transposed && matrix.type == compute_type &&
                    matrix.outer_size <= INT32_MAX && matrix.inner_size <= INT32_MAX,
                NOT_SUPPORTED);
    REQUIRE(a->matrix.inner_size == b->matrix.outer_size &&
                c->matrix.outer_size == a->matrix.outer_size &&
                c->matrix.inner_size == b->matrix.inner_size,
            INVALID_VALUE);
    REQUIRE(type_is_standard(compute_type), NOT_SUPPORTED);
    return CUSPARSE_STATUS_SUCCESS;
}

// Gives the size where there is no buffer, and checks it where there is one.
cusparseStatus_t settle_size(size_t needed, size_t *size, void *buffer) {
    REQUIRE(size, INVALID_VALUE);
    if (!buffer) *size = needed;
    return *size >= needed ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_INSUFFICIENT_RESOURCES;
}

template <class T>
cusparseStatus_t write_product(cudaStream_t stream, Scalar<T> alpha, sparse a, sparse b,
                               Scalar<T> beta, sparse c, const int64_t *starts, Sorter sorted,
                               const int64_t *places) {
    return for_each(stream, sorted.count, [=] __device__(int64_t first) {
        if (places[first] == places[first + 1]) return;
        const Entry place = sorted.entries[first];
        T sum{};
        for (int64_t at = first; at < sorted.count && is_same_place(sorted.entries[at], place);
             at++) {
            const Factors factors = factors_of(a, b, starts, sorted.entries[at].origin);
            sum = sum + load<T>(a, factors.in_a) * load<T>(b, factors.in_b);
        }
        set(c.inner, places[first], place.index + c.base);
        update(c, places[first], *alpha * sum, beta);
    });
}

} // namespace

#define ARGUMENTS handle, op_a, op_b, alpha, a, b, beta, c, compute_type, algorithm, plan

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *plan) {
    const cusparseSpGEMMDescr empty{};
    return sparse_create(plan, &empty, sizeof empty);
}

cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan) {
    return sparse_destroy(plan);
}

cusparseStatus_t cusparseSpGEMM_workEstimation(CARMINE_SPGEMM_PARAMETERS, size_t *size,
                                               void *buffer) {
    TRY(check(ARGUMENTS));
    Workspace workspace{buffer};
    const Scanner starts(workspace, a->matrix.count);
    TRY(settle_size(workspace.size, size, buffer));
    if (!buffer) return CUSPARSE_STATUS_SUCCESS;
    TRY(for_each(handle->stream, starts.count,
                 [starts, a = a->matrix, b = b->matrix] __device__(int64_t entry) {
                     starts.sums[entry] =
                         first_of(b, inner_of(a, entry) + 1) - first_of(b, inner_of(a, entry));
                 }));
    *plan = {0, buffer, nullptr, nullptr};
    return starts.scan(handle->stream, &plan->products);
}

cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t plan, int64_t *count) {
    REQUIRE(plan && plan->counting_buffer && count, INVALID_VALUE);
    *count = plan->products;
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpGEMM_estimateMemory(CARMINE_SPGEMM_PARAMETERS, float, size_t *size,
                                               void *buffer, size_t *compute_size) {
    TRY(settle_size(1, size, buffer)); // unused, but callers tell the two calls apart by the buffer
    return compute_size ? cusparseSpGEMM_compute(ARGUMENTS, compute_size, nullptr)
                        : check(ARGUMENTS);
}

cusparseStatus_t cusparseSpGEMM_compute(CARMINE_SPGEMM_PARAMETERS, size_t *size, void *buffer) {
    TRY(check(ARGUMENTS));
    REQUIRE(plan->counting_buffer, INVALID_VALUE);
    REQUIRE(plan->products <= INT32_MAX, INSUFFICIENT_RESOURCES);
    Products products(buffer, plan->products);
    TRY(settle_size(products.workspace.size, size, buffer));
    if (!buffer) return CUSPARSE_STATUS_SUCCESS;
    const int64_t *starts = starts_in({plan->counting_buffer}, a->matrix).sums;
    TRY(for_each(handle->stream, plan->products,
                 [starts, a = a->matrix, b = b->matrix, entries = products.sorter.entries]
                 __device__(int64_t at) {
                     const Factors factors = factors_of(a, b, starts, at);
                     entries[at] = {int(outer_of(a, factors.in_a)), int(inner_of(b, factors.in_b)),
                                    int(at)};
                 }));
    TRY(products.sorter.sort(handle->stream));
    TRY(for_each(handle->stream, plan->products,
                 [sorted = products.sorter.entries, is_first = products.places.sums]
                 __device__(int64_t at) {
                     is_first[at] = at == 0 || !is_same_place(sorted[at - 1], sorted[at]);
                 }));
    plan->sorting_buffer = buffer;
    plan->sorted = products.sorter.entries;
    return products.places.scan(handle->stream, &c->matrix.count);
}

cusparseStatus_t cusparseSpGEMM_copy(CARMINE_SPGEMM_PARAMETERS) {
    TRY(check(ARGUMENTS));
    REQUIRE(plan->sorting_buffer && c->matrix.outer.data &&
                (!c->matrix.count || (c->matrix.inner.data && c->matrix.values)),
            INVALID_VALUE);
    Products products(plan->sorting_buffer, plan->products);
    products.sorter.entries = plan->sorted;
    const int64_t *starts = starts_in({plan->counting_buffer}, a->matrix).sums,
                  *places = products.places.sums;
    TRY(for_each(handle->stream, c->matrix.outer_size + 1,
                 [places, c = c->matrix, sorted = products.sorter] __device__(int64_t row) {
                     set(c.outer, row, places[sorted.first_of(row)] + c.base);
                 }));
    return with_float_type(compute_type, [&](auto zero) {
        return write_product<decltype(zero)>(handle->stream, {handle, alpha}, a->matrix, b->matrix,
                                             {handle, beta}, c->matrix, starts, products.sorter,
                                             places);
    });
}
