// Carmine's additions to the language: [[clang::loop_unroll]] and __builtin_provable.
// RUN: carmine-frontend device %s -o - -- | llvm-dis | FileCheck %s --check-prefix=UNROLL
// RUN: for flags in -O0 -G -rdc=true; do nvcc -w -arch=gfx1030 $flags %s -o program$flags; done
// RUN: CARMINE_EMULATE=gfx1030 ./program-O0 | FileCheck %s --match-full-lines --check-prefixes=CHECK,OPTIMISED
// RUN: CARMINE_EMULATE=gfx1030 ./program-rdc=true | FileCheck %s --match-full-lines --check-prefixes=CHECK,OPTIMISED
// RUN: CARMINE_EMULATE=gfx1030 ./program-G | FileCheck %s --match-full-lines
#include <stdio.h>

// UNROLL-DAG: !"llvm.loop.unroll.count", i32 6}
// UNROLL-DAG: !"llvm.loop.unroll.enable"}
template <int N> __device__ int sum(int count) {
    int total = 0;
    // clang-format off
    [[clang::loop_unroll N * 2]] for (int i = 0; i < count; i++) total += i;
    [[clang::loop_unroll]] for (int i = 0; i < 2; i++) total += 100;
    // clang-format on
    return total;
}

__device__ inline int is_provably_even(int x) { return __builtin_provable(x % 2 == 0); }

__global__ void kernel(int unknown) {
    // CHECK: 245
    printf("%d\n", sum<3>(unknown));
    // CHECK-NEXT: unknown 0, false 0
    printf("unknown %d, false %d\n", is_provably_even(unknown), is_provably_even(unknown | 1));
    // OPTIMISED-NEXT: true 1
    printf("true %d\n", is_provably_even(unknown << 1));
}

static_assert(__builtin_provable(1 < 2), "a constant is provable");

int main(int count, char **) {
    kernel<<<1, 1>>>(10);
    return cudaDeviceSynchronize() + __builtin_provable(count == 1);
}
