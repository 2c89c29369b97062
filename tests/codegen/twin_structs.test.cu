// LLVM's linker merges structs that have the same members, but not in the same way for every file.
// RUN: for part in 1 2 3; do nvcc -dc -DPART=$part %s -o $part.o; done
// RUN: nvcc 1.o 2.o 3.o -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program | FileCheck %s; done
// CHECK: 1 2 3, 10 20 30, 100 200 300
//
// A call that does differ from its function is still an error.
// RUN: nvcc -dc -DPART=4 %s -o 4.o
// RUN: not nvcc 1.o 4.o 3.o -o wrong 2>&1 | FileCheck --check-prefix=WRONG %s
// WRONG: error: 'last_cell(int)' is called with other types than it is defined with
#include <cstdio>

struct Pair {
    int values[2];
};
struct Extent {
    Pair first;
    int last;
};
struct Cell {
    Pair first;
    int last;
};

#if PART == 1
__device__ Extent extent(int n) { return {{n, 2 * n}, 3 * n}; }
__device__ Cell first_cell(int n) { return {{10 * n, 20 * n}, 30 * n}; }
#elif PART == 2
__device__ Cell last_cell(int n) { return {{100 * n, 200 * n}, 300 * n}; }
#elif PART == 4
__device__ float3 last_cell(int n) { return {1.f * n, 2, 3}; }
#else
__device__ Extent extent(int n);
__device__ Cell first_cell(int n);
__device__ Cell last_cell(int n);

template <class T> __device__ void show(T value, const char *end) {
    printf("%d %d %d%s", value.first.values[0], value.first.values[1], value.last, end);
}

__global__ void kernel(int n) {
    show(extent(n), ", ");
    show(first_cell(n), ", ");
    show(last_cell(n), "\n");
}

int main() {
    kernel<<<1, 1>>>(1);
    return cudaDeviceSynchronize();
}
#endif
