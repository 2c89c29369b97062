/* Cooperative groups: sets of threads that synchronise and exchange values. */
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#if defined(__cplusplus) && defined(__CUDACC__)

#include "carmine/groups/coalesced.h"
#include "carmine/groups/launch.h"
#include "carmine/groups/tile.h"

/* NVIDIA's header brings these in. They are slow to compile, so the front end asks for them only
 * when a source fails without. */
#ifndef __CARMINE_IMPLIED_HEADERS
struct __carmine_lacks_implied_headers;
#else
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_fp8.h"

#include <cerrno>
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <iterator>
#include <pthread.h>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <unistd.h>
#if __cplusplus >= 201703L && __has_include(<cuda/atomic>)
#include <chrono>
#include <cuda/atomic>
#include <cuda/std/chrono>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#endif
#endif

/* Programs test for these. */
#define _CG_VERSION 1000
#define _CG_HAS_GRID_GROUP
#define _CG_HAS_MATCH_COLLECTIVE

namespace cooperative_groups {

template <class Group> __CARMINE_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> __CARMINE_DEVICE void synchronize(const Group &group) { group.sync(); }

template <class Group>
__CARMINE_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
    return group.thread_rank();
}

template <class Group>
__CARMINE_DEVICE auto group_size(const Group &group) -> decltype(group.num_threads()) {
    return group.num_threads();
}

template <class Group, class Function, class... Arguments>
__CARMINE_DEVICE void invoke_one(const Group &group, Function &&function,
                                 Arguments &&...arguments) {
    if (group.thread_rank() == 0) function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__CARMINE_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function,
                                           Arguments &&...arguments)
    -> details::value<decltype(function(static_cast<Arguments &&>(arguments)...))> {
    details::value<decltype(function(static_cast<Arguments &&>(arguments)...))> result{};
    if (group.thread_rank() == 0) result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups

#endif
#endif
