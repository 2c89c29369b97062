// The warp functions and groups under --warp-size=64, where a warp is the whole wavefront.
// RUN: nvcc -arch=sm_86 --warp-size=64 %s -o native 2>&1 | not grep warning
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./native; done
// RUN: nvcc -arch=sm_86 --warp-size=64 -DCARELESS -ptx %s 2>&1 | FileCheck %s
// RUN: nvcc -arch=sm_86 -DCARELESS -ptx %s 2>&1 | not grep warning
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

#ifdef CARELESS
__global__ void careless(int *out) {
    // CHECK-DAG: [[@LINE+1]]{{.*}}warning{{.*}}leaves out lanes 32 to 63
    *out = __shfl_sync(0xffffffff, *out, 1);
    // CHECK-DAG: [[@LINE+1]]{{.*}}warning{{.*}}cudaLaneMask_t
    unsigned mask = __activemask();
    out[1] = mask;
}
#endif

__global__ void warps() {
    const cudaLaneMask_t all = ~cudaLaneMask_t(0), present = all >> (8 * sizeof all - warpSize);
    int lane = threadIdx.x % warpSize, last = warpSize - 1, same;
    assert(__ballot_sync(all, lane == last) == cudaLaneMask_t(1) << last);
    assert(__any_sync(all, lane == last) && !__all_sync(all, lane != last));
    assert(__shfl_sync(all, lane * 0.5, last) == last * 0.5 &&
           __shfl_sync(all, lane, 3, 16) == (lane & ~15) + 3);
    assert(__shfl_up_sync(all, lane, 20) == (lane < 20 ? lane : lane - 20));
    assert(__shfl_down_sync(all, lane, 20) == (lane + 20 > last ? lane : lane + 20));
    assert(__shfl_xor_sync(all, lane, last) == last - lane);
    assert(__match_any_sync(all, lane % 2) == (present / 3) << lane % 2);
    assert((__match_all_sync(all, 7, &same) & present) == present && same);
    assert(__reduce_add_sync(all, lane) == last * warpSize / 2);
}

__global__ void groups() {
    auto block = cg::this_thread_block();
    auto tile = cg::tiled_partition<32>(block);
    auto large = cg::tiled_partition<128>(block);
    int rank = block.thread_rank(), first = rank & ~31;
    assert(tile.ballot(rank % 32 == rank / 32) == 1u << rank / 32 && tile.shfl(rank, 0) == first);
    assert(cg::reduce(tile, rank, cg::less<int>()) == first);
    assert(cg::exclusive_scan(large, 2) == 2 * rank);
    auto odd = cg::binary_partition(tile, rank % 2);
    assert(odd.size() == 16 && odd.shfl(rank, 15) == first + 30 + rank % 2);
    assert(cg::tiled_partition(block, 8).thread_rank() == rank % 8);
}

int main() {
    warps<<<1, 128>>>();
    groups<<<1, 128>>>();
    return cudaGetLastError() || cudaDeviceSynchronize();
}
