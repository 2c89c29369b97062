/* nvcuda::experimental::pipeline: the pipeline primitives as a class. */
#pragma once

#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

#if defined(__cplusplus) && defined(__CUDACC__)

namespace nvcuda {
namespace experimental {

class pipeline {
public:
    __CARMINE_DEVICE pipeline() {}
    pipeline(const pipeline &) = delete;
    pipeline &operator=(const pipeline &) = delete;

    /* Returns the number of the batch that it closes. */
    __CARMINE_DEVICE size_t commit() {
        __pipeline_commit();
        return batches_++;
    }

    __CARMINE_DEVICE void wait(size_t batch) { __pipeline_wait_prior(batches_ - 1 - batch); }
    __CARMINE_DEVICE void commit_and_wait() { wait(commit()); }
    template <unsigned pending> __CARMINE_DEVICE void wait_prior() {
        __pipeline_wait_prior(pending);
    }
    __CARMINE_DEVICE void arrive_on(awbarrier &barrier) { __pipeline_arrive_on(&barrier.state_); }

private:
    size_t batches_ = 0;
};

template <size_t count, class T> __CARMINE_DEVICE auto segment(T *first) -> T (*)[count] {
    return reinterpret_cast<T(*)[count]>(first);
}

template <class T> __CARMINE_DEVICE void memcpy_async(T &to, const T &from, pipeline &) {
    __builtin_memcpy(&to, &from, sizeof to);
}

/* Clears what the source leaves of the destination. */
template <class T, size_t to_count, size_t from_count>
__CARMINE_DEVICE void memcpy_async(T (*to)[to_count], const T (*from)[from_count], pipeline &) {
    static_assert(from_count <= to_count, "the source is larger than the destination");
    __builtin_memcpy(*to, *from, sizeof *from);
    __builtin_memset(*to + from_count, 0, sizeof *to - sizeof *from);
}

} // namespace experimental
} // namespace nvcuda

#endif
