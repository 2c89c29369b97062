/* Reductions over a tile or a coalesced group. */
#pragma once

#if defined(__cplusplus) && defined(__CUDACC__)

#include "../carmine/groups/collectives.h"

#if defined(__CARMINE_IMPLIED_HEADERS) && __cplusplus >= 201703L && __has_include(<cuda/std/tuple>)
#include <cuda/std/functional>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#endif

namespace cooperative_groups {

template <class Group, class T, class Operation>
__CARMINE_DEVICE details::combined<Operation, T> reduce(const Group &group, T &&value,
                                                        Operation &&operation) {
    details::combined<Operation, T> own = value;
    return details::reduce(details::plain(group), own, operation);
}

/* These leave the result in memory, where the group's next sync makes it visible. */
template <class Group, class Atomic, class T, class Operation>
__CARMINE_DEVICE void reduce_update_async(const Group &group, Atomic &&atomic, T &&value,
                                          Operation &&operation) {
    auto total = cooperative_groups::reduce(group, value, operation);
    if (group.thread_rank() == 0) details::fetch_update(atomic, total, operation);
}

template <class Group, class Atomic, class T, class Operation>
__CARMINE_DEVICE auto reduce_store_async(const Group &group, Atomic &&atomic, T &&value,
                                         Operation &&operation) -> decltype(void(atomic.load())) {
    auto total = cooperative_groups::reduce(group, value, operation);
    if (group.thread_rank() == 0) atomic.store(total, {});
}

template <class Group, class Result, class T, class Operation>
__CARMINE_DEVICE void reduce_store_async(const Group &group, Result *result, T &&value,
                                         Operation &&operation) {
    auto total = cooperative_groups::reduce(group, value, operation);
    if (group.thread_rank() == 0) *result = total;
}

} // namespace cooperative_groups

#endif
