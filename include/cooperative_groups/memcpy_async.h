/* Copies that a group makes together. AMD's GPUs have no engine for them, so each thread copies its
 * share at once, and waiting is the group's barrier. */
#pragma once

#if defined(__cplusplus) && defined(__CUDACC__)

#include "../cooperative_groups.h"
#include "../cuda_pipeline.h"

namespace cooperative_groups {
namespace details {

template <size_t unit, class Group>
__CARMINE_DEVICE void copy_units(const Group &group, void *to, const void *from, size_t size) {
    for (size_t at = group.thread_rank() * unit; at < size; at += group.size() * unit)
        __builtin_memcpy(__builtin_assume_aligned(static_cast<char *>(to) + at, unit),
                         __builtin_assume_aligned(static_cast<const char *>(from) + at, unit),
                         unit);
}

} // namespace details

template <class Group, class T, class Size>
__CARMINE_DEVICE void memcpy_async(const Group &group, T *to, const T *from, const Size &bytes) {
    size_t size = bytes, spread = uintptr_t(to) | uintptr_t(from) | size;
    if (spread % 16 == 0) return details::copy_units<16>(group, to, from, size);
    if (spread % 4 == 0) return details::copy_units<4>(group, to, from, size);
    details::copy_units<1>(group, to, from, size);
}

/* Copies the smaller number of elements. */
template <class Group, class T, class ToCount, class FromCount>
__CARMINE_DEVICE void memcpy_async(const Group &group, T *to, const ToCount &to_count,
                                   const T *from, const FromCount &from_count) {
    size_t count = min(size_t(to_count), size_t(from_count));
    cooperative_groups::memcpy_async(group, to, from, count * sizeof(T));
}

template <class Group, class T>
__CARMINE_DEVICE void memcpy_async(const Group &group, T *to, size_t to_count, const T *from,
                                   size_t from_count, nvcuda::experimental::pipeline &pipeline) {
    cooperative_groups::memcpy_async(group, to, to_count, from, from_count);
    pipeline.commit();
}

template <class Group> __CARMINE_DEVICE void wait(const Group &group) {
    __pipeline_wait_prior(0);
    group.sync();
}

template <class Group>
__CARMINE_DEVICE void wait(const Group &group, nvcuda::experimental::pipeline &, size_t) {
    cooperative_groups::wait(group);
}

template <unsigned pending, class Group, class... Pipeline>
__CARMINE_DEVICE void wait_prior(const Group &group, Pipeline &...) {
    cooperative_groups::wait(group);
}

} // namespace cooperative_groups

#endif
