// What nvcc 13.0 builds although C++ or Clang would not. Its complex product is wrong.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
// RUN: for flag in -O2 -G; do
// RUN:   nvcc -w $flag -std=c++20 --expt-relaxed-constexpr %s -o program && ./program | FileCheck %s
// RUN: done
// clang-format off
#include <complex>
#include <stdio.h>

extern "C" __device__ unsigned __nvvm_get_smem_pointer(void *);

namespace vectors {
template <class T> __device__ T twice(T x) { return x + x; }
__device__ double2 operator+(double2 a, double2 b) { return {a.x + b.x, a.y + b.y}; }
}

__global__ void kernel(std::complex<float> z) {
    // CHECK: 3 5 a 0.5 text 0
    printf("%g %g %c %g %s %d\n", vectors::twice(double2{1.5, 2.5}), 'a', 0.5f, "text", int1{0});
    __shared__ int cells[2];
    // CHECK-NEXT: 1 1
    printf("%d %d\n", __nvvm_get_smem_pointer(cells + 1) == __cvta_generic_to_shared(cells) + 4,
           (int)sizeof(void));
    // CHECK-NEXT: 4 2
    printf("%g %g\n", (z * z).imag(), (z * z / z).imag());
}

int main(unsigned count, char *arguments) {
    kernel<<<1, count>>>({1, 2});
    return cudaDeviceSynchronize();
}
