// Barriers that count leave a kernel all of the block's shared memory, and its contents.
// RUN: for flags in "" -G; do nvcc $flags %s -o program$flags; done
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; CARMINE_EMULATE=$gpu ./program-G; done
// RUN: CARMINE_EMULATE=gfx942 CARMINE_SCHEDULE=3 ./program
// RUN: CARMINE_EMULATE=gfx1030 compute-sanitizer --error-exitcode 1 --tool racecheck ./program
#include "../harness/verify.h"

enum { THREADS = 200, LEAVING = 40 };

__managed__ int right_threads;

__global__ void vote(int words) {
    extern __shared__ unsigned cells[];
    if (threadIdx.x < LEAVING) return;
    int rank = threadIdx.x - LEAVING, count = THREADS - LEAVING;
    for (int i = rank; i < words; i += count) cells[i] = ~i;
    bool right = __syncthreads_count(rank % 4 == 0) == count / 4;
    for (int i = count - 1 - rank; i < words; i += count) right &= cells[i] == ~i;
    right &= __syncthreads_and(rank < count) != 0;
    right &= __syncthreads_and(rank != 77) == 0;
    right &= __syncthreads_or(rank == 77) != 0;
    if (right) atomicAdd(&right_threads, 1);
}

int main() {
    int most;
    REQUIRE(!cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
    REQUIRE(!cudaFuncSetAttribute(vote, cudaFuncAttributeMaxDynamicSharedMemorySize, most));
    vote<<<2, THREADS, most>>>(most / 4);
    vote<<<2, THREADS>>>(0);
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess && right_threads == 4 * (THREADS - LEAVING));
}
