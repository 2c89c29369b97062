// PTX and CUDA call each other under -rdc, though PTX knows only the sizes of the arguments.
// RUN: nvcc -arch=sm_86 -rdc=true %s %S/link.ptx -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program | FileCheck %s --match-full-lines; done
// CHECK: 3.5 -3 7
#include <cstdio>

extern "C" __device__ float2 in_ptx(float value, int *cell);

extern "C" __device__ signed char in_cuda(int *cell) { return ++*cell - 10; }

__global__ void kernel() {
    int cell = 6;
    float2 pair = in_ptx(1.75f, &cell);
    printf("%g %g %d\n", pair.x, pair.y, cell);
}

int main() {
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
