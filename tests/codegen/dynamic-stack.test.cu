// alloca of sizes that differ between threads, around calls, in loops and in recursion.
// RUN: for flags in "" -G; do CARMINE_TARGETS=gfx900,gfx90a,gfx942,gfx1030,gfx1100 nvcc $flags %s -o program$flags; done
// RUN: for gpu in gfx900 gfx90a gfx942 gfx1030 gfx1100; do CARMINE_EMULATE=$gpu ./program; CARMINE_EMULATE=$gpu ./program-G; done
#include "../harness/verify.h"

#include <alloca.h>

__device__ __noinline__ int scribble(int seed) {
    volatile int cells[12];
    for (int i = 0; i < 12; i++) cells[i] = seed + i;
    return cells[seed % 12] - seed % 12;
}

// Gives count * value, and leaves frames of every depth between its writes and its reads.
__device__ __noinline__ int fill_and_sum(int count, int value, int depth) {
    auto cells = static_cast<volatile int *>(alloca(count * sizeof(int)));
    for (int i = 0; i < count; i++) cells[i] = value;
    if (scribble(count) != count) return -1;
    if (depth && fill_and_sum(count / 2, 7, depth - 1) != count / 2 * 7) return -1;
    int sum = 0;
    for (int i = 0; i < count; i++) sum += cells[i];
    return sum;
}

__global__ void calls(int *out) {
    int count = threadIdx.x % 23;
    auto mine = static_cast<volatile int *>(alloca((count + 1) * sizeof(int)));
    mine[count] = threadIdx.x;
    for (int round = 0; round < 20; round++) out[threadIdx.x] = fill_and_sum(count, 3, count % 3);
    out[threadIdx.x] += mine[count];
}

// The rounds need more than the whole stack, unless each gives back what it took.
__global__ void restores(int *out) {
    for (unsigned round = 0; round < 50 + threadIdx.x; round++) {
        unsigned long long saved, cell, size = 100 + threadIdx.x;
        asm volatile("stacksave.u64 %0; alloca.u64 %1, %2, 64;"
                     : "=l"(saved), "=l"(cell)
                     : "l"(size));
        asm volatile("st.local.u32 [%0 + 96], %1;" ::"l"(cell), "r"(round));
        unsigned back = scribble(round);
        asm volatile("{ .reg .u32 t; ld.local.u32 t, [%1 + 96]; sub.u32 %0, %0, t; }"
                     : "+r"(back)
                     : "l"(cell));
        asm volatile("stackrestore.u64 %0;" ::"l"(saved));
        out[threadIdx.x] += back == 0 && cell % 64 == 0;
    }
}

int main() {
    std::vector<int> sums = run(calls, 70, 70), rounds = run(restores, 70, 70);
    for (int i = 0; i < 70; i++) REQUIRE(sums[i] == i % 23 * 3 + i && rounds[i] == 50 + i);
}
