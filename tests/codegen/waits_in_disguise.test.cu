// Waits that look like harmless code, or that the optimiser would reshape until they did.
// RUN: nvcc -arch=sm_86 %s -o optimised
// RUN: nvcc -arch=sm_86 -G %s -o debug
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./optimised; CARMINE_EMULATE=$gpu ./debug; done
#include "../harness/verify.h"

__device__ volatile int &fresh(int &word) { return word; }

__device__ void count_alone(int &count) {
    __threadfence();
    fresh(count) += 1;
    __threadfence();
}

// Each round ends and begins with the same test.
template <int Width, int Leader> __global__ void queue_of_tiles(int *out, int tasks) {
    unsigned tile = whole_warp >> (32 - Width) << (threadIdx.x % 32 / Width * Width);
    for (;;) {
        int task = 0;
        if (threadIdx.x % Width == Leader) task = atomicAdd(out, 1);
        task = __shfl_sync(tile, task, Leader, Width);
        if (task >= tasks) break;
        atomicAdd(out + 1, task);
        if (threadIdx.x % Width == Leader) atomicAdd(out + 2, 1);
    }
}

// The two loops become one, which the last holder leaves before it unlocks.
__global__ void lock_in_endless_loop(int *out, int goal) {
    for (;;) {
        while (atomicCAS(out, 0, 1)) continue;
        __threadfence();
        int count = fresh(out[1]);
        if (count < goal) fresh(out[1]) = count + 1;
        __threadfence();
        atomicExch(out, 0);
        if (count >= goal) return;
    }
}

__global__ void lock_like_a_ticket(int *out) {
    while (atomicAdd(out, 1)) continue;
    count_alone(out[1]);
    atomicExch(out, 0);
}

__global__ void lock_like_a_retry(int *out) {
    int seen;
    do seen = fresh(*out);
    while (atomicCAS(out, seen, seen | 1) != seen || (seen & 1));
    count_alone(out[1]);
    atomicAnd(out, ~1);
}

__global__ void lock_that_expects_an_even_version(int *out) {
    for (int even = 0, seen; (seen = atomicCAS(out, even, even + 1)) != even;)
        even = (seen + 1) & ~1;
    count_alone(out[1]);
    atomicAdd(out, 1);
}

__global__ void locks_like_a_search(int *out, int slots) {
    int slot = threadIdx.x % slots;
    while (atomicCAS(out + 2 + slot, 0, 1)) slot = (slot + 1) % slots;
    atomicAdd(out + 1, 1);
    atomicExch(out + 2 + slot, 0);
}

__device__ __noinline__ int row() { return threadIdx.y; }

__global__ void lock_for_each_row(int *out) {
    if (threadIdx.x) return;
    while (atomicCAS(out, 0, 1)) continue;
    fresh(out[1]) += row();
    __threadfence();
    atomicExch(out, 0);
}

__global__ void steps_by_the_flag(int *out) {
    for (int next = threadIdx.x + 1; next < blockDim.x;) next += fresh(out[next]);
    fresh(out[threadIdx.x]) = 1;
}

__global__ void writes_and_exits(int *out) {
    if (threadIdx.x >= 32) {
        out[threadIdx.x] = 7;
        return;
    }
    __syncthreads();
    out[threadIdx.x] = out[threadIdx.x + 32];
}

__global__ void halves_by_thread_number(int *out) {
    __shared__ int cells[32];
    int self = threadIdx.x;
    if (threadIdx.x < 16) {
        cells[self] = self;
        __syncwarp();
        out[self] = cells[self + 16];
    } else {
        atomicExch(cells + self, self);
        __syncwarp();
        atomicAdd(out + self, cells[self - 16]);
    }
}

int main() {
    REQUIRE(run(queue_of_tiles<32, 31>, 96, 3, 7) == std::vector{7 + 3, 32 * 21, 7});
    REQUIRE(run(queue_of_tiles<8, 0>, 96, 3, 7) == std::vector{7 + 12, 8 * 21, 7});
    REQUIRE(run(lock_in_endless_loop, 40, 2, 50)[1] == 50);
    for (auto lock : {lock_like_a_ticket, lock_like_a_retry, lock_that_expects_an_even_version})
        REQUIRE(run(lock, 40, 2)[1] == 40);
    REQUIRE(run(locks_like_a_search, 40, 6, 4) == std::vector{0, 40, 0, 0, 0, 0});
    REQUIRE(run(lock_for_each_row, dim3(8, 6), 2)[1] == 15);
    REQUIRE(run(steps_by_the_flag, 40, 40) == std::vector(40, 1));
    REQUIRE(run(writes_and_exits, 64, 64) == std::vector(64, 7));
    std::vector<int> out = run(halves_by_thread_number, 32, 32);
    for (int i = 0; i < 32; i++) REQUIRE(out[i] == (i ^ 16));
}
