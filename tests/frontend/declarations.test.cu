// Declarations that nvcc 13.0 accepts with at most a warning.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
// RUN: nvcc -w %s -o program && ./program | FileCheck %s --match-full-lines
// clang-format off
#include <cuda_bf16.h>
#include <stdio.h>

struct Counter {
    __device__ Counter::Counter() : N(5) {}
    int N;
};

__device__ [[nodiscard]] int is_set(const char *text) { return text != '\0'; }

template <class T> __forceinline__ __device__ T twice(T x) { return 2 * x; }
template __forceinline__ __device__ int twice(int);

template <class T> struct Box {
    __device__ Box<T>::Box() {}
};

template <int N, bool SET> __device__ int flag();
template <int N, bool SET> __device__ int flag<N, SET>() { return N + SET; }

template <class T, int N> static __global__ void kernel(T) {
    int sum = 0;
    for (int N = 0; N < 3; N++) sum += N;
    sum += 10 * N;
    {
        typedef float T;
        const T N = 0.5f;
        sum += 200 * N * Counter().N;
    }
    // CHECK: 573 14 1 0
    printf("%d %d %d %d\n", sum, twice(N), is_set(""), is_set(0));

    Box<T> box;
    // CHECK-NEXT: 11 10
    printf("%d %d\n", flag<10, N & 4>(), flag<10, N & 8>());

    // A braced pair holds values, not bits.
    half2 pair;
    nv_bfloat162 wide;
    pair = {1, 2};
    wide = {3.0f, 4.0f};
    // CHECK-NEXT: 2 3 6
    printf("%g %g %g\n", (float)pair.y, (float)wide.x, (float)half2({5.0f, 6.0f}).y);
}
template static __global__ void kernel<int, 7>(int);

int main() {
    kernel<int, 7><<<1, 1>>>(0);
    return cudaDeviceSynchronize();
}
