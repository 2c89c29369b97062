/* What sm_90 adds between blocks and between launches. A launch that asks for clusters is refused,
 * so every block is a cluster of its own, as on NVIDIA when a launch names none. */
#pragma once

#include "../device_launch_parameters.h"
#include "block.h"
#include "memory.h"

#if __CARMINE_SINCE(900)

__CARMINE_DEVICE unsigned __clusterDimIsSpecified() { return 0; }
__CARMINE_DEVICE dim3 __clusterDim() { return dim3(1, 1, 1); }
__CARMINE_DEVICE unsigned __clusterSizeInBlocks() { return 1; }
__CARMINE_DEVICE dim3 __clusterRelativeBlockIdx() { return dim3(0, 0, 0); }
__CARMINE_DEVICE unsigned __clusterRelativeBlockRank() { return 0; }
__CARMINE_DEVICE dim3 __clusterGridDimInClusters() { return gridDim; }
__CARMINE_DEVICE dim3 __clusterIdx() { return blockIdx; }

__CARMINE_DEVICE unsigned __isCtaShared(const void *pointer) { return __isShared(pointer); }
__CARMINE_DEVICE unsigned __isClusterShared(const void *pointer) { return __isShared(pointer); }
__CARMINE_DEVICE unsigned __cluster_query_shared_rank(const void *) { return 0; }
__CARMINE_DEVICE void *__cluster_map_shared_rank(const void *pointer, unsigned rank) {
    if (rank != 0) __trap();
    return const_cast<void *>(pointer);
}

/* The wait does all of the barrier's work. */
__CARMINE_DEVICE void __cluster_barrier_arrive() {}
__CARMINE_DEVICE void __cluster_barrier_arrive_relaxed() {}
__CARMINE_DEVICE void __cluster_barrier_wait() { __syncthreads(); }
__CARMINE_DEVICE void __threadfence_cluster() { __threadfence_block(); }

__CARMINE_DEVICE void cudaGridDependencySynchronize() {
    asm volatile("griddepcontrol.wait;" ::: "memory");
}

__CARMINE_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {
    asm volatile("griddepcontrol.launch_dependents;");
}

#endif
