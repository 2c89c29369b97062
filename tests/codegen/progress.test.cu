// Threads of one wavefront wait for each other in many ways, at block sizes up to 1024.
// RUN: nvcc -arch=sm_86 %s -o optimised
// RUN: nvcc -arch=sm_86 -G %s -o debug
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./optimised; CARMINE_EMULATE=$gpu ./debug; done
#include "../harness/verify.h"

__device__ __noinline__ void lock(int *word) {
    while (atomicExch(word, 1)) continue;
    __threadfence();
}

__device__ __noinline__ bool try_lock(int *word) { return atomicCAS(word, 0, 1) == 0; }

__device__ void unlock(int *word) {
    __threadfence();
    atomicExch(word, 0);
}

// The lanes leave the lock one by one, and must meet again for the shuffle.
__global__ void lock_then_shuffle(int *out) {
    __shared__ int word, total;
    if (threadIdx.x == 0) word = total = 0;
    __syncthreads();
    lock(&word);
    *(volatile int *)&total += 1;
    unlock(&word);
    int neighbour = __shfl_xor_sync(whole_warp, threadIdx.x, 1);
    __syncthreads();
    out[threadIdx.x] = total * 1024 + neighbour;
}

__global__ void lock_through_a_call(int *out) {
    while (!try_lock(&out[0])) continue;
    __threadfence();
    *(volatile int *)&out[1] += 1;
    unlock(&out[0]);
}

__global__ void tickets(int *out) {
    volatile int *serving = &out[1];
    int ticket = atomicAdd(&out[0], 1);
    while (*serving != ticket) continue;
    __threadfence();
    *(volatile int *)&out[2] += ticket;
    __threadfence();
    *serving = ticket + 1;
}

__global__ void semaphore(int *out) {
    while (atomicAdd(&out[0], 1) >= 3) atomicSub(&out[0], 1);
    atomicAdd(&out[1], 1);
    atomicSub(&out[0], 1);
}

// Each thread waits for the one after it, which is the worst order for lanes in lockstep.
__global__ void chain(int *out) {
    volatile int *cells = out;
    int next = 0;
    if (threadIdx.x + 1 < blockDim.x)
        while (!(next = cells[threadIdx.x + 1])) continue;
    cells[threadIdx.x] = next + 1;
}

// Each warp passes the barriers at places of its own, and some leave early.
__global__ void barriers_by_warp(int *out) {
    __shared__ int cells[1024];
    int self = threadIdx.x + threadIdx.y * blockDim.x, warp = self / 32, sum = 0;
    int count = blockDim.x * blockDim.y;
    cells[self] = self;
    if (warp % 3 == 2) return;
    for (int round = 0; round < 3; round++) {
        if (warp % 2) {
            __syncthreads();
            sum += cells[(self + 32) % count];
        } else {
            sum *= 2;
            __syncthreads();
            sum += cells[(self + 33) % count];
        }
    }
    out[self] = sum;
}

// Three sides, each with two barriers, and with values from loops and branches that outlive them.
__global__ void barriers_on_three_sides(int *out, int rounds) {
    __shared__ int cells[1024];
    int self = threadIdx.x + threadIdx.y * blockDim.x, warp = self / 32, sum = 0;
    int *next = &cells[(self + 32) % (blockDim.x * blockDim.y)];
    for (int round = 0; round < rounds; round++) {
        if (warp % 3 == 0) {
            int steps = 0;
            for (int left = self; left; left /= 3) steps++;
            cells[self] = self + round;
            __syncthreads();
            sum += *next * steps;
            __syncthreads();
        } else if (warp % 3 == 1) {
            int before = self % 2 ? atomicAdd(&out[self], 1) : 5;
            if (before < 0) __trap();
            cells[self] = self + round;
            __syncthreads();
            int seen = *next;
            __syncthreads();
            sum += seen + before;
        } else {
            atomicExch(&cells[self], self + round);
            __syncthreads();
            sum -= *next;
            __syncthreads();
        }
    }
    out[self] = sum;
}

// The barriers lie in loops of their own, so the sides cannot share them.
__global__ void barriers_in_two_loops(int *out, int rounds) {
    __shared__ int cells[1024];
    int self = threadIdx.x + threadIdx.y * blockDim.x, sum = 0;
    if (self < 32)
        for (int round = 0; round < rounds; round++) {
            cells[32 * round + self] = round + self;
            __syncthreads();
        }
    else
        for (int round = 0; round < rounds; round++) {
            __syncthreads();
            sum += cells[32 * round + self % 32];
        }
    out[self] = sum;
}

__global__ void halves_of_a_warp(int *out) {
    __shared__ int cells[1024];
    int self = threadIdx.x, got;
    if (self % 32 < 16) {
        cells[self] = 7 * self;
        __syncwarp();
        got = cells[self ^ 16];
        got += 3 * __shfl_xor_sync(whole_warp, self + 1, 16);
    } else {
        cells[self] = self * self;
        __syncwarp();
        got = -cells[self ^ 16];
        got ^= __shfl_xor_sync(whole_warp, self * 5, 16);
        out[self] = got;
        return;
    }
    out[self] = got;
}

// The optimiser joins the two tests of the thread, which leaves the others in a loop of their own.
__global__ void work_queue(int *out, int tasks) {
    __shared__ int task;
    for (;;) {
        if (threadIdx.x == 0) task = atomicAdd(out, 1);
        __syncthreads();
        if (task >= tasks) return;
        out[2 + threadIdx.x] += task;
        __syncthreads();
        if (threadIdx.x == 0) atomicAdd(out + 1, 1);
    }
}

static void check_work_queue(int threads) {
    std::vector<int> out = run(work_queue, threads, 2 + threads, 4);
    REQUIRE(out[0] == 5 && out[1] == 4);
    for (int i = 0; i < threads; i++) REQUIRE(out[2 + i] == 6);
}

static void check_locks(int threads) {
    std::vector<int> out = run(lock_then_shuffle, threads, threads);
    for (int i = 0; i < threads; i++) REQUIRE(out[i] == threads * 1024 + (i ^ 1));
    REQUIRE(run(lock_through_a_call, threads, 2)[1] == threads);
    REQUIRE(run(tickets, threads, 3)[2] == threads * (threads - 1) / 2);
    REQUIRE(run(chain, threads, threads)[0] == threads);
}

static int after_three_sides(int self, int threads, int rounds) {
    int steps = 0, sum = 0;
    for (int left = self; left; left /= 3) steps++;
    for (int round = 0; round < rounds; round++) {
        int next = (self + 32) % threads + round;
        int by_side[] = {next * steps, next + (self % 2 ? round : 5), -next};
        sum += by_side[self / 32 % 3];
    }
    return sum;
}

static void check_branches(int threads) {
    for (dim3 block : {dim3(threads), dim3(32, threads / 32)}) {
        std::vector<int> out = run(barriers_by_warp, block, threads);
        for (int i = 0; i < threads; i++) {
            int want = i / 32 % 2 ? 3 * ((i + 32) % threads) : 7 * ((i + 33) % threads);
            REQUIRE(out[i] == (i / 32 % 3 == 2 ? 0 : want));
        }
        out = run(barriers_on_three_sides, block, threads, 3);
        for (int i = 0; i < threads; i++) REQUIRE(out[i] == after_three_sides(i, threads, 3));
        out = run(barriers_in_two_loops, block, threads, 3);
        for (int i = 0; i < threads; i++) REQUIRE(out[i] == (i < 32 ? 0 : 3 * (i % 32) + 3));
    }
    std::vector<int> out = run(halves_of_a_warp, threads, threads);
    for (int i = 0; i < threads; i++) {
        int other = i ^ 16;
        REQUIRE(out[i] == (i % 32 < 16 ? other * other + 15 * other : (-7 * other) ^ (other + 1)));
    }
}

int main() {
    for (int threads : {2, 32, 96, 1024}) check_locks(threads);
    for (int threads : {32, 64, 160, 1024}) check_branches(threads);
    for (int threads : {32, 160}) check_work_queue(threads);
    REQUIRE(run(semaphore, 32, 2)[1] == 32);
}
