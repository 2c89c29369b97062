// nvstd::function copies, swaps and calls its target on both sides.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
// RUN: nvcc %s -o program 2>&1 | not grep . && ./program | FileCheck %s --match-full-lines
#include <nvfunctional>
#include <stdio.h>

__host__ __device__ int negate(int x) { return -x; }

__host__ __device__ void show(int start) {
    nvstd::function<int(int)> sum = [=](int x) mutable { return start += x; }, plain = negate;
    sum(1);
    nvstd::function<int(int)> copy = sum, none = (int (*)(int)) nullptr;
    sum(100);
    swap(sum, plain);
    printf("%d %d %d %d\n", copy(2), sum(3), plain(4), none == nullptr);
}

__global__ void kernel() { show(10); }

// CHECK: 13 -3 115 1
// CHECK-NEXT: 23 -3 125 1
int main() {
    kernel<<<1, 1>>>();
    if (cudaDeviceSynchronize()) return 1;
    show(20);
}
