/* thread_group, the base of every group, which can stand for any of them at run time. */
#pragma once

#include "../device.h"

#include <stdint.h>
#include <type_traits>

extern "C" __device__ void __carmine_grid_sync();
extern "C" __device__ bool __carmine_grid_is_cooperative();

namespace cooperative_groups {
namespace details {

template <class T> using value = typename std::decay<T>::type;

__CARMINE_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
__CARMINE_DEVICE unsigned rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__CARMINE_DEVICE unsigned long long block_count() {
    return 1ull * gridDim.x * (gridDim.y * gridDim.z);
}
__CARMINE_DEVICE unsigned long long block_rank() {
    return 1ull * (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__CARMINE_DEVICE unsigned lane() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

__CARMINE_DEVICE unsigned count(cudaLaneMask_t lanes) { return __builtin_popcountg(lanes); }
__CARMINE_DEVICE cudaLaneMask_t lowest_lanes(unsigned count) {
    return ~cudaLaneMask_t(0) >> (8 * sizeof(cudaLaneMask_t) - count);
}
__CARMINE_DEVICE unsigned rank_among(cudaLaneMask_t lanes) {
    return count(lanes & ((cudaLaneMask_t(1) << lane()) - 1));
}

/* The lanes of this thread's tile, for a power of two up to the warp size. */
__CARMINE_DEVICE cudaLaneMask_t tile_lanes(unsigned size) {
    return lowest_lanes(size) << (lane() & (warpSize - size));
}

/* The barrier of a tile of several warps is a counter in shared memory that only grows. */
__CARMINE_DEVICE void sync_warps(unsigned *arrivals, unsigned size) {
    __threadfence_block();
    __syncwarp();
    if (lane() == 0) {
        unsigned warps = size / warpSize;
        unsigned last = atomicAdd(arrivals, 1u) | (warps - 1);
        while (int(*static_cast<volatile unsigned *>(arrivals) - last) <= 0) {
        }
    }
    __syncwarp();
    __threadfence_block();
}

enum group_kind { lanes_of_warp = 1, whole_grid = 3, whole_block, several_warps };

struct access;

} // namespace details

class thread_group {
public:
    __CARMINE_DEVICE unsigned long long num_threads() const {
        switch (kind_) {
        case details::whole_grid: return details::block_count() * details::block_size();
        case details::whole_block: return details::block_size();
        case details::several_warps: return size_;
        default: return details::count(lanes_);
        }
    }

    __CARMINE_DEVICE unsigned long long thread_rank() const {
        unsigned in_block = details::rank_in_block();
        switch (kind_) {
        case details::whole_grid: return details::block_rank() * details::block_size() + in_block;
        case details::whole_block: return in_block;
        case details::several_warps: return in_block % size_;
        default: return details::rank_among(lanes_);
        }
    }

    __CARMINE_DEVICE void sync() const {
        switch (kind_) {
        case details::whole_grid: return __carmine_grid_sync();
        case details::whole_block: return __syncthreads();
        case details::several_warps: return details::sync_warps(arrivals_, size_);
        default: return __syncwarp(lanes_);
        }
    }

    __CARMINE_DEVICE unsigned long long size() const { return num_threads(); }
    __CARMINE_DEVICE unsigned get_type() const { return kind_; }

protected:
    __CARMINE_DEVICE explicit thread_group(details::group_kind kind, cudaLaneMask_t lanes = 0)
        : kind_(kind), lanes_(lanes) {}

    details::group_kind kind_;
    cudaLaneMask_t lanes_;
    unsigned size_ = 0, *arrivals_ = nullptr;
    unsigned meta_rank_ = 0, meta_size_ = 1;

    friend struct details::access;
};

/* What the functions that make groups need of their insides. */
struct details::access {
    static __CARMINE_DEVICE cudaLaneMask_t lanes(const thread_group &group) { return group.lanes_; }

    template <class Group, class... Arguments>
    static __CARMINE_DEVICE Group make(Arguments... arguments) {
        return Group(arguments...);
    }

    template <class Group>
    static __CARMINE_DEVICE Group numbered(Group group, unsigned meta_rank, unsigned meta_size) {
        group.meta_rank_ = meta_rank;
        group.meta_size_ = meta_size;
        return group;
    }
};

} // namespace cooperative_groups
