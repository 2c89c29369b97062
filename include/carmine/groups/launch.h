/* The groups that a launch defines: the block, the cluster and the grid. A barrier that is split
 * into arrive and wait does all of its work in the wait. */
#pragma once

#include "thread_group.h"

namespace cooperative_groups {

/* Older programs pass this for their large tiles, which here bring their own shared memory. */
template <unsigned first = 1024, unsigned second = 1024> struct block_tile_memory {};

class thread_block : public thread_group {
public:
    struct arrival_token {};

    static __CARMINE_DEVICE void sync() { __syncthreads(); }
    __CARMINE_DEVICE arrival_token barrier_arrive() const { return {}; }
    __CARMINE_DEVICE void barrier_wait(arrival_token &&) const { sync(); }

    static __CARMINE_DEVICE unsigned thread_rank() { return details::rank_in_block(); }
    static __CARMINE_DEVICE unsigned num_threads() { return details::block_size(); }
    static __CARMINE_DEVICE unsigned size() { return num_threads(); }
    static __CARMINE_DEVICE dim3 group_index() { return blockIdx; }
    static __CARMINE_DEVICE dim3 thread_index() { return threadIdx; }
    static __CARMINE_DEVICE dim3 dim_threads() { return blockDim; }
    static __CARMINE_DEVICE dim3 group_dim() { return dim_threads(); }

protected:
    __CARMINE_DEVICE thread_block() : thread_group(details::whole_block) {}
    friend struct details::access;
};

__CARMINE_DEVICE thread_block this_thread_block() { return details::access::make<thread_block>(); }

template <unsigned first, unsigned second>
__CARMINE_DEVICE thread_block this_thread_block(block_tile_memory<first, second> &) {
    return this_thread_block();
}

#if __CARMINE_SINCE(900)
/* A cluster is one block: see cluster.h. */
class cluster_group : public thread_block {
public:
    static __CARMINE_DEVICE arrival_token barrier_arrive() { return {}; }
    static __CARMINE_DEVICE void barrier_wait(arrival_token && = {}) { sync(); }

    static __CARMINE_DEVICE unsigned block_rank() { return 0; }
    static __CARMINE_DEVICE unsigned num_blocks() { return 1; }
    static __CARMINE_DEVICE dim3 block_index() { return dim3(0, 0, 0); }
    static __CARMINE_DEVICE dim3 dim_blocks() { return dim3(); }
    static __CARMINE_DEVICE unsigned query_shared_rank(const void *) { return 0; }

    template <class T> static __CARMINE_DEVICE T *map_shared_rank(T *address, int rank) {
        return static_cast<T *>(__cluster_map_shared_rank(address, rank));
    }
};

__CARMINE_DEVICE cluster_group this_cluster() { return cluster_group(); }
#endif

class grid_group : public thread_group {
public:
    typedef unsigned arrival_token;

    /* Whether the launch was cooperative, as sync needs. */
    __CARMINE_DEVICE bool is_valid() const { return __carmine_grid_is_cooperative(); }
    __CARMINE_DEVICE void sync() const { __carmine_grid_sync(); }
    __CARMINE_DEVICE arrival_token barrier_arrive() const { return 0; }
    __CARMINE_DEVICE void barrier_wait(arrival_token &&) const { sync(); }

    static __CARMINE_DEVICE unsigned long long block_rank() { return details::block_rank(); }
    static __CARMINE_DEVICE unsigned long long num_blocks() { return details::block_count(); }
    static __CARMINE_DEVICE unsigned long long thread_rank() {
        return block_rank() * details::block_size() + details::rank_in_block();
    }
    static __CARMINE_DEVICE unsigned long long num_threads() {
        return num_blocks() * details::block_size();
    }
    static __CARMINE_DEVICE unsigned long long size() { return num_threads(); }

    static __CARMINE_DEVICE dim3 block_index() { return blockIdx; }
    static __CARMINE_DEVICE dim3 dim_blocks() { return gridDim; }
    static __CARMINE_DEVICE dim3 group_dim() { return dim_blocks(); }
    static __CARMINE_DEVICE dim3 thread_index() {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
    static __CARMINE_DEVICE dim3 dim_threads() {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }

#if __CARMINE_SINCE(900)
    static __CARMINE_DEVICE unsigned long long cluster_rank() { return block_rank(); }
    static __CARMINE_DEVICE unsigned long long num_clusters() { return num_blocks(); }
    static __CARMINE_DEVICE dim3 cluster_index() { return block_index(); }
    static __CARMINE_DEVICE dim3 dim_clusters() { return dim_blocks(); }
#endif

private:
    __CARMINE_DEVICE grid_group() : thread_group(details::whole_grid) {}
    friend struct details::access;
};

__CARMINE_DEVICE grid_group this_grid() { return details::access::make<grid_group>(); }

} // namespace cooperative_groups
