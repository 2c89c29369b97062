// The lanes of a warp meet from different sides of a branch on data. Passes on an NVIDIA H100.
// RUN: nvcc -arch=sm_86 %s -o optimised
// RUN: nvcc -arch=sm_86 -G %s -o debug
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./optimised; CARMINE_EMULATE=$gpu ./debug; done
#include "../harness/verify.h"

#include <cooperative_groups.h>

// The side that a thread takes is its bit of a pattern.
__host__ __device__ int side(uint64_t pattern, int thread) { return pattern >> thread % 64 & 1; }

#define KERNEL(name) __global__ void name(int *out, uint64_t pattern)
#define SELF int(threadIdx.x + blockDim.x * threadIdx.y)

KERNEL(syncs) {
    __shared__ int cells[128];
    int self = SELF;
    if (side(pattern, self)) {
        cells[self] = 7 * self;
        __syncwarp();
        out[self] = cells[self ^ 1];
    } else {
        atomicExch(&cells[self], self * self);
        __syncwarp();
        atomicSub(&out[self], cells[self ^ 1]);
    }
}

KERNEL(shuffles_in_a_loop) {
    int self = SELF, value = self;
    for (int round = 0; round < 3; round++) {
        if (side(pattern, self + round))
            value += __shfl_xor_sync(whole_warp, value, 1 << round);
        else
            value ^= __shfl_xor_sync(whole_warp, 3 * value, 4);
        __syncthreads();
    }
    out[self] = value;
}

// One side ignores its result, and the other offers a constant.
KERNEL(one_side_only_gives) {
    int self = SELF;
    if (side(pattern, self))
        out[self] = __shfl_sync(whole_warp, 5, 0);
    else
        __shfl_sync(whole_warp, self + 100, 0);
}

KERNEL(constant_votes) {
    int self = SELF;
    if (self % 32 == 31) return;
    if (side(pattern, self))
        out[self] = __ballot_sync(0x7fffffff, true);
    else
        atomicOr(&out[self], __ballot_sync(0x7fffffff, false));
}

KERNEL(matches_and_sums) {
    int self = SELF;
    if (side(pattern, self)) {
        out[self] = __match_any_sync(whole_warp, self % 3);
        out[self] += __reduce_add_sync(whole_warp, 1);
    } else {
        atomicAdd(&out[self], __match_any_sync(whole_warp, self % 3));
        atomicAdd(&out[self], __reduce_add_sync(whole_warp, 100));
    }
}

__device__ __noinline__ int give(int value) { return __shfl_xor_sync(whole_warp, value, 1); }
__device__ __noinline__ int give_twice(int value) { return give(2 * value); }
__device__ __noinline__ int choose(int value, bool once) {
    return once ? give(value) : give_twice(value);
}

KERNEL(through_calls) { out[SELF] = choose(SELF, side(pattern, SELF)); }

KERNEL(cases) {
    int self = SELF;
    switch (side(pattern, self) + 2 * side(pattern, self + 1)) {
    case 0: out[self] = __shfl_xor_sync(whole_warp, self, 1); break;
    case 1: atomicAdd(&out[self], __shfl_xor_sync(whole_warp, self + 1000, 1)); break;
    case 2: atomicOr(&out[self], __shfl_xor_sync(whole_warp, self + 2000, 1)); break;
    default: atomicMax(&out[self], __shfl_xor_sync(whole_warp, self + 3000, 1));
    }
}

KERNEL(one_test_after_another) {
    int self = SELF, got = 0, first = side(pattern, self);
    if (first) got = __shfl_xor_sync(whole_warp, self, 1);
    for (int i = 0; i < 1 + (pattern == 12345); i++) atomicAdd(&out[self], got);
    if (!first) out[self] = __shfl_xor_sync(whole_warp, 2 * self, 1);
}

KERNEL(leaving_a_loop) {
    int self = SELF, sum = 0;
#pragma unroll 1
    for (int round = 0; round < 3; round++) {
        if (round == 1 + 2 * side(pattern, self)) {
            out[self] = sum + 1000 * __popc(__ballot_sync(whole_warp, true));
            return;
        }
        sum += __popc(__ballot_sync(whole_warp, true));
    }
    atomicAdd(&out[self], sum);
}

// A tile that is whole comes to the warp's meeting while another still waits for its own halves.
KERNEL(tiles) {
    namespace cg = cooperative_groups;
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    int self = SELF;
    if (side(pattern, self))
        out[self] = __shfl_xor_sync(whole_warp, tile.shfl_xor(self, 1), 8);
    else
        atomicAdd(&out[self], __shfl_xor_sync(whole_warp, tile.shfl_xor(2 * self, 1), 8));
}

// Each half has a mask of its own, so the sides do not meet.
KERNEL(separate_masks) {
    int self = SELF;
    unsigned mask = __ballot_sync(whole_warp, side(pattern, self));
    if (side(pattern, self))
        out[self] = __popc(__ballot_sync(mask, true));
    else
        atomicAdd(&out[self], __popc(__ballot_sync(~mask, true)));
}

constexpr int threads = 128;

static std::vector<int> after_three_rounds(uint64_t pattern) {
    std::vector<int> values(threads), offers(threads);
    for (int i = 0; i < threads; i++) values[i] = i;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < threads; i++)
            offers[i] = values[i] * (side(pattern, i + round) ? 1 : 3);
        for (int i = 0; i < threads; i++)
            values[i] = side(pattern, i + round) ? values[i] + offers[i ^ 1 << round]
                                                 : values[i] ^ offers[i ^ 4];
    }
    return values;
}

#define EXPECT(kernel, ...)                                                                        \
    do {                                                                                           \
        std::vector<int> kernel##_out = run(kernel, block, threads, pattern);                      \
        for (int i = 0; i < threads; i++) REQUIRE(kernel##_out[i] == int(__VA_ARGS__));            \
    } while (false)

static void check(dim3 block, uint64_t pattern) {
    auto on = [=](int thread) { return side(pattern, thread); };
    auto of_warp = [=](int thread) { return unsigned(pattern >> (thread & 32)); };
    auto count = [=](int thread) { return __builtin_popcount(of_warp(thread)); };
    auto doubled = [=](int thread) { return on(thread) ? thread : 2 * thread; };
    std::vector<int> looped = after_three_rounds(pattern);
    EXPECT(syncs, (on(i) ? 1 : -1) * (on(i ^ 1) ? 7 : i ^ 1) * (i ^ 1));
    EXPECT(shuffles_in_a_loop, looped[i]);
    EXPECT(one_side_only_gives, !on(i) ? 0 : on(i & ~31) ? 5 : (i & ~31) + 100);
    EXPECT(constant_votes, i % 32 == 31 ? 0 : of_warp(i) & 0x7fffffff);
    EXPECT(matches_and_sums, (0x49249249u << i % 32 % 3) + 3200 - 99 * count(i));
    EXPECT(through_calls, doubled(i ^ 1));
    EXPECT(cases, (i ^ 1) + 1000 * (on(i ^ 1) + 2 * on((i ^ 1) + 1)));
    EXPECT(one_test_after_another, doubled(i ^ 1));
    EXPECT(leaving_a_loop, on(i) ? 64 + count(i) : 32032);
    EXPECT(tiles, doubled(i ^ 9));
    EXPECT(separate_masks, on(i) ? count(i) : 32 - count(i));
}

int main() {
    for (uint64_t pattern : {0x9e3779b97f4a7c15ul, 0xffffffff00000000ul, 0x00ff5a00fffffffful, 0ul})
        for (dim3 block : {dim3(threads), dim3(16, threads / 16)}) check(block, pattern);
}
