// Under clang++, functions overload on their side, and constexpr ones serve both.
// RUN: clang++ -w --cuda-gpu-arch=gfx1030 %s -o program -lcudart
// RUN: LD_LIBRARY_PATH=$TOOLKIT/lib64 CARMINE_EMULATE=gfx1030 ./program | FileCheck %s --match-full-lines
// RUN: not clang++ --cuda-gpu-arch=gfx1030 -DBAD -c %s 2>&1 | FileCheck %s --check-prefix=BAD
// clang-format off
#include <algorithm>
#include <complex>
#include <stdio.h>

#if !defined(__clang__) || !defined(__CUDA__) || defined(__NVCC__)
#error "not recognised as Clang"
#endif

#define STEP 2

__host__ const char *side() { return "host"; }
__device__ const char *side() { return "device"; }
__host__ __device__ void say() { printf("%s\n", side()); }
constexpr int twice(int x) { return 2 * x; }
int on_host() { return 1; }

__device__ int offset = 1;

__global__ void kernel(int n) {
    __shared__ int total;
    total = offset;
#pragma unroll STEP
    for (int i = 0; i < n; i++) total += std::max(twice(i), 3);
    say();
    printf("%d %g\n", total, std::norm(std::complex<float>(n, 4) * std::complex<float>(0, 1)));
#ifdef BAD
    // BAD: [[@LINE+1]]:5: error: the kernel 'kernel(int)' cannot call the __host__ function 'on_host()'
    on_host();
#endif
}

// CHECK: host
// CHECK-NEXT: device
// CHECK-NEXT: 11 25
int main() {
    say();
    fflush(stdout);
    kernel<<<1, 1>>>(3);
    return cudaDeviceSynchronize();
}
