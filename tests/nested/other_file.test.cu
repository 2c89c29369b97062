// A kernel launches kernels of another file, and each file its own static kernel of one name.
// RUN: nvcc -arch=sm_86 -dc %s -o main.o
// RUN: nvcc -arch=sm_86 -dc -DOTHER %s -o other.o
// RUN: nvcc -arch=sm_86 main.o other.o -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done

__global__ void other(int *out);
template <int N> __global__ void store(int *out);

#ifdef OTHER

static __global__ void own(int *out) { *out = 1; }
__global__ void other(int *out) { own<<<1, 1>>>(out); }
template <int N> __global__ void store(int *out) { *out = N; }
template __global__ void store<3>(int *);

#else

#include "../harness/verify.h"

static __global__ void own(int *out) { *out = 2; }
__device__ void (*pointer)(int *) = other;

__global__ void parent(int *out) {
    other<<<1, 1>>>(out);
    own<<<1, 1>>>(out + 1);
    store<3><<<1, 1>>>(out + 2);
    pointer<<<1, 1>>>(out + 3);
}

int main() { REQUIRE(run(parent, 1, 4) == std::vector<int>{1, 2, 3, 1}); }

#endif
