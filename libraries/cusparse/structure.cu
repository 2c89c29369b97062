#include "libraries/cusparse/structure.cuh"

#include <utility>

// Each entry finds its place in the merge of its run with the neighbouring one by a search there.
cusparseStatus_t Sorter::sort(cudaStream_t stream) {
    for (int64_t run = 1; run < count; run *= 2) {
        TRY(for_each(stream, count,
                     [run, count = count, from = entries, to = spare] __device__(int64_t at) {
                         auto key = [](Entry entry) {
                             return int64_t{entry.line} << 32 | unsigned(entry.index);
                         };
                         const Entry own = from[at];
                         const bool is_second = at & run;
                         const int64_t other = min((at ^ run) & -run, count);
                         const int64_t before =
                             search(other, min(other + run, count),
                                    [&](int64_t i) { return key(from[i]) < key(own) + is_second; });
                         to[(at & ~run) + before - other] = own;
                     }));
        std::swap(entries, spare);
    }
    return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t Sorter::sort_matrix(cudaStream_t stream, const sparse &a, bool by_inner) {
    REQUIRE(a.count <= INT32_MAX && a.outer_size <= INT32_MAX && a.inner_size <= INT32_MAX,
            NOT_SUPPORTED);
    TRY(for_each(stream, count, [a, by_inner, to = entries] __device__(int64_t at) {
        const int outer = outer_of(a, at), inner = inner_of(a, at);
        to[at] = {by_inner ? inner : outer, by_inner ? outer : inner, int(at)};
    }));
    return sort(stream);
}

// Scans each block's part, and then the blocks' totals, which follow the values in memory.
static cusparseStatus_t scan_level(cudaStream_t stream, int64_t *values, int64_t count) {
    const int64_t blocks = parts(count, THREADS);
    int64_t *totals = values + count;
    TRY(for_each(stream, blocks * THREADS, [=] __device__(int64_t at) {
        __shared__ int64_t sums[THREADS];
        const int64_t own = at < count ? values[at] : 0;
        int64_t sum = own;
        for (unsigned distance = 1; distance < THREADS; distance *= 2) {
            sums[threadIdx.x] = sum;
            __syncthreads();
            if (threadIdx.x >= distance) sum += sums[threadIdx.x - distance];
            __syncthreads();
        }
        if (at < count) values[at] = sum - own;
        if (threadIdx.x == THREADS - 1) totals[blockIdx.x] = sum;
    }));
    if (blocks == 1) return CUSPARSE_STATUS_SUCCESS;
    TRY(scan_level(stream, totals, blocks));
    return for_each(stream, count,
                    [=] __device__(int64_t at) { values[at] += totals[blockIdx.x]; });
}

cusparseStatus_t Scanner::scan(cudaStream_t stream, int64_t *total) const {
    TRY(status_of(cudaMemsetAsync(sums + count, 0, sizeof *sums, stream)));
    TRY(scan_level(stream, sums, count + 1));
    return fetch(stream, total, sums + count);
}
