/* Prefix scans over a tile or a coalesced group. The operation is addition unless one is given. */
#pragma once

#if defined(__cplusplus) && defined(__CUDACC__)

#include "../carmine/groups/collectives.h"

namespace cooperative_groups {

/* The form with _update continues from an atomic's value, and adds the group's total to it. */
#define __CARMINE_SCANS(name, inclusive)                                                           \
    template <class Group, class T, class Operation = plus<details::value<T>>>                     \
    __CARMINE_DEVICE details::combined<Operation, T> name(const Group &group, T &&value,           \
                                                          Operation &&operation = {}) {            \
        details::combined<Operation, T> own = value;                                               \
        return details::scan(details::plain(group), own, operation, inclusive);                    \
    }                                                                                              \
    template <class Group, class Atomic, class T, class Operation = plus<details::value<T>>>       \
    __CARMINE_DEVICE details::combined<Operation, T> name##_update(                                \
        const Group &group, Atomic &&atomic, T &&value, Operation &&operation = {}) {              \
        details::combined<Operation, T> own = value, start = value;                                \
        auto sum = cooperative_groups::name(group, own, operation);                                \
        unsigned last = group.size() - 1;                                                          \
        auto total = inclusive ? sum : last == 0 ? own : operation(sum, own);                      \
        if (group.thread_rank() == last) start = details::fetch_update(atomic, total, operation);  \
        start = group.shfl(start, last);                                                           \
        return inclusive || group.thread_rank() != 0 ? operation(start, sum) : start;              \
    }

__CARMINE_SCANS(inclusive_scan, true)
__CARMINE_SCANS(exclusive_scan, false)
#undef __CARMINE_SCANS

} // namespace cooperative_groups

#endif
