// A thread polls a ring of flags that its neighbours set. Passes on an NVIDIA H100.
// RUN: nvcc -arch=sm_86 %s -o optimised
// RUN: nvcc -arch=sm_86 -G %s -o debug
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./optimised; CARMINE_EMULATE=$gpu ./debug; done
#include "../harness/verify.h"

// Whichever side runs first, it waits for the other: thread 0 for a flag, and then the last for 0.
__global__ void by_remainder(int *out, int size) {
    volatile int *flags = out + 1;
    int i = 0;
    if (threadIdx.x == 0) {
        while (!flags[i]) i = (i + 1) % size;
        flags[size + 2] = out[0] = i;
    } else if (threadIdx.x == blockDim.x - 1) {
        flags[3] = 1;
        while (!flags[size + i]) i = (i + 1) % size;
    }
}

__global__ void by_mask(int *out, int) {
    volatile int *flags = out + 1;
    unsigned turn = 0;
    if (threadIdx.x != blockDim.x - 1)
        while (!atomicAdd(out + 1 + (++turn & 7), 0)) continue;
    flags[3] = 1;
    if (threadIdx.x == 0) out[0] = turn & 7;
}

// More items than slots pass from one thread to the other.
__global__ void through_slots(int *out, int size) {
    int *slots = out + 1, i = 0, item, sum = 0;
    if (threadIdx.x == 0) {
        for (int taken = 0; taken < 20; taken++, sum += item)
            while (!(item = atomicExch(&slots[i], 0))) i = (i + 1) % size;
        out[0] = sum / 70;
    } else if (threadIdx.x == blockDim.x - 1) {
        for (item = 1; item <= 20; item++)
            while (atomicCAS(&slots[i], 0, item)) i = (i + 1) % size;
    }
}

int main() {
    for (auto kernel : {by_remainder, by_mask, through_slots})
        for (int threads : {2, 64}) REQUIRE(run(kernel, threads, 20, 5)[0] == 3);
}
