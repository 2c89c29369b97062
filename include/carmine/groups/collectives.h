/* What reduce and scan share: the operations, and the algorithm for each kind of group. */
#pragma once

#include "../../cooperative_groups.h"

namespace cooperative_groups {

#define __CARMINE_OPERATION(name, result)                                                          \
    template <class T> struct name {                                                               \
        __CARMINE_DEVICE T operator()(T a, T b) const { return result; }                           \
    };
__CARMINE_OPERATION(plus, a + b)
__CARMINE_OPERATION(less, b < a ? b : a)
__CARMINE_OPERATION(greater, a < b ? b : a)
__CARMINE_OPERATION(bit_and, a &b)
__CARMINE_OPERATION(bit_or, a | b)
__CARMINE_OPERATION(bit_xor, a ^ b)
#undef __CARMINE_OPERATION

namespace details {

template <class Operation, class T>
using combined =
    value<decltype(std::declval<Operation &>()(std::declval<T &>(), std::declval<T &>()))>;

template <class Group, class T, class Operation>
__CARMINE_DEVICE T scan_lanes(const Group &group, unsigned size, T sum, Operation &operation) {
    for (unsigned distance = 1; distance < size; distance *= 2) {
        T earlier = group.shfl_up(sum, distance);
        if (group.thread_rank() >= distance) sum = operation(earlier, sum);
    }
    return sum;
}

/* An exclusive scan gives the first thread T(). */
template <class Group, class T, class Operation>
__CARMINE_DEVICE T scan(const Group &group, T var, Operation &operation, bool inclusive) {
    T sum = scan_lanes(group, group.size(), var, operation);
    if (inclusive) return sum;
    sum = group.shfl_up(sum, 1);
    return group.thread_rank() == 0 ? T() : sum;
}

template <class T, class Operation>
__CARMINE_DEVICE T reduce(const coalesced_group &group, T var, Operation &operation) {
    return group.shfl(scan_lanes(group, group.size(), var, operation), group.size() - 1);
}

template <unsigned Size, class T, class Operation>
__CARMINE_DEVICE T reduce(const warp_tile<Size> &tile, T sum, Operation &operation) {
#pragma clang loop unroll(full)
    for (unsigned distance = Size / 2; distance != 0; distance /= 2) {
        T other = tile.shfl_xor(sum, distance);
        sum = operation(sum, other);
    }
    return sum;
}

/* A large tile works on each 32 threads, and then combines what the first `parts` of them show. */
template <unsigned Size, class T, class Operation>
__CARMINE_DEVICE T combine_parts(const large_tile<Size> &tile, T total, unsigned parts,
                                 Operation &operation) {
    return tile.exchange(total, lane() % 32 == 31, [&] {
        T sum = tile.template shown<T>(0);
        for (unsigned part = 1; part < parts; part++) {
            T next = tile.template shown<T>(part);
            sum = operation(sum, next);
        }
        return sum;
    });
}

template <unsigned Size, class T, class Operation>
__CARMINE_DEVICE T reduce(const large_tile<Size> &tile, T var, Operation &operation) {
    T total = details::reduce(access::make<thread_block_tile<32>>(), var, operation);
    return combine_parts(tile, total, Size / 32, operation);
}

template <unsigned Size, class T, class Operation>
__CARMINE_DEVICE T scan(const large_tile<Size> &tile, T var, Operation &operation, bool inclusive) {
    auto part = access::make<thread_block_tile<32>>();
    unsigned earlier_parts = tile.thread_rank() / 32;
    T sum = scan_lanes(part, 32, var, operation);
    T before = combine_parts(tile, sum, earlier_parts, operation);
    if (earlier_parts != 0) sum = operation(before, sum);
    if (inclusive) return sum;
    sum = part.shfl_up(sum, 1);
    return part.thread_rank() != 0 ? sum : earlier_parts != 0 ? before : T();
}

/* A group as the type that chooses its algorithm. */
__CARMINE_DEVICE const coalesced_group &plain(const coalesced_group &group) { return group; }
template <unsigned Size>
__CARMINE_DEVICE typename std::conditional<Size <= 32, const thread_block_tile<Size> &,
                                           const large_tile<Size> &>::type
plain(const thread_block_tile<Size> &tile) {
    return tile;
}

/* Applies an operation to a cuda::atomic or cuda::atomic_ref, and returns the old value. The order
 * {} is relaxed. */
template <class Atomic, class T, class Operation>
__CARMINE_DEVICE T fetch_update(Atomic &atomic, T var, Operation operation) {
    auto old = atomic.load({});
    while (!atomic.compare_exchange_weak(old, operation(old, var), {})) {
    }
    return old;
}

template <class Atomic, class T> __CARMINE_DEVICE T fetch_update(Atomic &atomic, T var, plus<T>) {
    return atomic.fetch_add(var, {});
}

} // namespace details
} // namespace cooperative_groups
