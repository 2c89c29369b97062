// Cooperative groups beyond one warp's tiles: large tiles, partitions of partitions, invoke_one
// and the grid's barrier.
// Recorded on an H200, which has the H100's processor.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "../conformance/device/parts/support.h"

namespace cg = cooperative_groups;

template <class Tile> __device__ void use_large(Table &table, const Tile &tile, int v) {
    ROW(int(tile.thread_rank())), ROW(int(tile.meta_group_rank() * 10 + tile.meta_group_size()));
    ROW(tile.shfl(v, 37)), ROW(!!tile.any(v == 99)), ROW(!!tile.all(v > 0));
    ROW(cg::reduce(tile, v, cg::plus<int>())), ROW(cg::reduce(tile, v * 0.5, cg::less<double>()));
    ROW(cg::inclusive_scan(tile, v)), ROW(cg::exclusive_scan(tile, v));
}

__global__ void large_tiles(Table table, const unsigned *in) {
    __shared__ int ring[256];
    int v = in[threadIdx.x] % 100;
    auto half = cg::tiled_partition<128>(cg::this_thread_block());
    auto quarter = cg::tiled_partition<64>(half);
    use_large(table, half, v), use_large(table, quarter, v);

    // Each tile meets a different number of times.
    for (unsigned round = 0; round < threadIdx.x / 64; round++) {
        ring[threadIdx.x] = v;
        cg::sync(quarter);
        v += ring[threadIdx.x ^ 45];
        quarter.sync();
    }
    ROW(v);
}

__global__ void partitions(Table table, const unsigned *in) {
    int v = in[threadIdx.x] % 100, same;
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    cg::coalesced_group part = cg::binary_partition(warp, v % 3 == 0);
    ROW(int(part.meta_group_rank() * 10 + part.meta_group_size()));
    ROW(part.ballot(v & 1)), ROW(part.match_any(v & 6)), ROW(part.match_all(v % 3 == 0, same));
    ROW(!!part.any(v > 95)), ROW(!!part.all(v > 2));
    int up = part.shfl_up(v, 2), down = part.shfl_down(v, 3);
    ROW(part.thread_rank() >= 2 ? up : 0), ROW(part.thread_rank() + 3 < part.size() ? down : 0);

    cg::coalesced_group four = cg::tiled_partition(part, 4);
    ROW(int(four.size() * 10 + four.thread_rank())), ROW(four.shfl(v, 0));
    ROW(int(four.meta_group_rank() * 10 + four.meta_group_size()));
    cg::coalesced_group label = cg::labeled_partition(part, v % 4);
    ROW(int(label.size() * 100 + label.thread_rank())), ROW(int(label.meta_group_size()));

    __shared__ int calls, totals[2];
    calls = 0;
    __syncthreads();
    cg::invoke_one(part, [&](int step) { atomicAdd(&calls, step); }, 5);
    ROW(cg::invoke_one_broadcast(warp, [](int x) { return x * x; }, 7));
    cg::reduce_store_async(warp, &totals[warp.meta_group_rank()], v, cg::greater<int>());
    __syncthreads();
    ROW(calls), ROW(totals[threadIdx.x % 2]);
}

__global__ void rotate(int *cells) {
    cg::grid_group grid = cg::this_grid();
    int rank = grid.thread_rank(), value = rank + grid.is_valid();
    for (int round = 1; round <= 3; round++) {
        cells[rank] = value;
        grid.sync();
        value += cells[(rank + 41 * round) % grid.size()];
        grid.barrier_wait(grid.barrier_arrive());
    }
    cells[rank] = value;
}

int main() {
    Buffer<unsigned> in(256, scramble);
    tabulate(large_tiles, 256, in.get());
    tabulate(partitions, 64, in.get());

    Buffer<int> cells(3 * 40);
    int *pointer = cells.get();
    void *arguments[] = {&pointer};
    CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<void *>(rotate), 3, 40, arguments));
    cells.print("rotated");
}
