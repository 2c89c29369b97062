/* coalesced_group, any set of one warp's lanes, and the partitions that are chosen at run time. */
#pragma once

#include "launch.h"

namespace cooperative_groups {
namespace details {

/* The lane of the member with this rank. */
__CARMINE_DEVICE unsigned lane_of_rank(cudaLaneMask_t members, unsigned rank) {
    if (members == lowest_lanes(warpSize)) return rank;
    unsigned lane = 0;
    for (unsigned half = warpSize / 2; half != 0; half /= 2)
        if (count(members & lowest_lanes(lane + half)) <= rank) lane += half;
    return lane;
}

/* Turns a bit for each lane into a bit for each member. */
__CARMINE_DEVICE cudaLaneMask_t by_rank(cudaLaneMask_t members, cudaLaneMask_t lanes) {
    if (members == lowest_lanes(warpSize)) return lanes;
    cudaLaneMask_t ranks = 0;
    for (cudaLaneMask_t bit = 1; members != 0; members &= members - 1, bit <<= 1)
        if (lanes & members & -members) ranks |= bit;
    return ranks;
}

} // namespace details

class coalesced_group : public thread_group {
public:
    __CARMINE_DEVICE unsigned num_threads() const { return details::count(lanes_); }
    __CARMINE_DEVICE unsigned size() const { return num_threads(); }
    __CARMINE_DEVICE unsigned thread_rank() const { return details::rank_among(lanes_); }
    __CARMINE_DEVICE unsigned meta_group_rank() const { return meta_rank_; }
    __CARMINE_DEVICE unsigned meta_group_size() const { return meta_size_; }
    __CARMINE_DEVICE void sync() const { __syncwarp(lanes_); }

    template <class T> __CARMINE_DEVICE details::value<T> shfl(T &&value, int rank) const {
        unsigned lane = details::lane_of_rank(lanes_, rank);
        return __carmine::shuffle<__carmine::shuffle_idx, details::value<T>>(lanes_, value, lane,
                                                                             warpSize);
    }

    template <class T> __CARMINE_DEVICE details::value<T> shfl_up(T &&value, int delta) const {
        unsigned rank = thread_rank();
        return shfl(value, rank >= unsigned(delta) ? rank - delta : rank);
    }

    template <class T>
    __CARMINE_DEVICE details::value<T> shfl_down(T &&value, unsigned delta) const {
        unsigned rank = thread_rank();
        return shfl(value, delta < size() - rank ? rank + delta : rank);
    }

    __CARMINE_DEVICE int any(int predicate) const { return __any_sync(lanes_, predicate); }
    __CARMINE_DEVICE int all(int predicate) const { return __all_sync(lanes_, predicate); }
    __CARMINE_DEVICE cudaLaneMask_t ballot(int predicate) const {
        return details::by_rank(lanes_, __ballot_sync(lanes_, predicate));
    }

    template <class T> __CARMINE_DEVICE cudaLaneMask_t match_any(T value) const {
        return details::by_rank(lanes_, __match_any_sync(lanes_, value));
    }

    template <class T> __CARMINE_DEVICE cudaLaneMask_t match_all(T value, int &same) const {
        return details::by_rank(lanes_, __match_all_sync(lanes_, value, &same));
    }

private:
    __CARMINE_DEVICE explicit coalesced_group(cudaLaneMask_t lanes)
        : thread_group(details::lanes_of_warp, lanes) {}
    friend struct details::access;
};

namespace details {

__CARMINE_DEVICE coalesced_group part(cudaLaneMask_t lanes, unsigned rank, unsigned parts) {
    return access::numbered(access::make<coalesced_group>(lanes), rank, parts);
}

template <class T> __CARMINE_DEVICE T comparable(T label) { return label; }
template <class T> __CARMINE_DEVICE uintptr_t comparable(T *label) { return uintptr_t(label); }

} // namespace details

__CARMINE_DEVICE coalesced_group coalesced_threads() { return details::part(__activemask(), 0, 1); }

/* The parent of these two is a coalesced group or a tile within one warp. */
template <class Group>
__CARMINE_DEVICE coalesced_group binary_partition(const Group &parent, bool predicate) {
    cudaLaneMask_t members = details::access::lanes(parent);
    cudaLaneMask_t chosen = __ballot_sync(members, predicate) & members;
    if (chosen == 0 || chosen == members) return details::part(members, 0, 1);
    return details::part(predicate ? chosen : members & ~chosen, predicate, 2);
}

template <class Group, class Label>
__CARMINE_DEVICE coalesced_group labeled_partition(const Group &parent, Label label) {
    if (std::is_same<Label, bool>::value) return binary_partition(parent, label != Label());
    cudaLaneMask_t members = details::access::lanes(parent);
    cudaLaneMask_t peers = __match_any_sync(members, details::comparable(label));
    cudaLaneMask_t leaders = __ballot_sync(members, details::rank_among(peers) == 0) & members;
    unsigned earlier = details::count(leaders & ((peers & -peers) - 1));
    return details::part(peers, earlier, details::count(leaders));
}

/* A run-time size is a power of two up to the warp size. */
__CARMINE_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
    if (size == 0 || size > unsigned(warpSize) || (size & (size - 1))) __trap();
    unsigned index = parent.thread_rank() / size, parts = (parent.size() + size - 1) / size;
    cudaLaneMask_t members = details::access::lanes(parent);
    cudaLaneMask_t from_first = ~cudaLaneMask_t(0) << details::lane_of_rank(members, index * size);
    unsigned last = min(index * size + size, parent.size()) - 1;
    cudaLaneMask_t to_last = details::lowest_lanes(details::lane_of_rank(members, last) + 1);
    return details::part(members & from_first & to_last, index, parts);
}

__CARMINE_DEVICE thread_group tiled_partition(const thread_block &block, unsigned size) {
    unsigned first = block.thread_rank() - details::lane();
    unsigned lanes = min(block.size() - first, warpSize);
    return tiled_partition(details::part(details::lowest_lanes(lanes), 0, 1), size);
}

__CARMINE_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned size) {
    if (parent.get_type() != details::lanes_of_warp)
        return tiled_partition(this_thread_block(), size);
    return tiled_partition(details::part(details::access::lanes(parent), 0, 1), size);
}

} // namespace cooperative_groups
