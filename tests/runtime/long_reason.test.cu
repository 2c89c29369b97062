// The reason for a failure is logged whole, however long the kernel's name is.
// RUN: nvcc -std=c++17 -arch=gfx1030 %s -o program
// RUN: CARMINE_EMULATE=gfx1030 CARMINE_LOG=1 ./program 2>&1 | FileCheck %s
// CHECK: cudaErrorInvalidValue: {{.*}}Li499E{{.*}} asks for 70000 bytes {{.*}} global memory{{$}}
#include <utility>

template <class> __global__ void named() {}

int main() {
    (void)cudaFuncSetAttribute(named<std::make_integer_sequence<int, 500>>,
                               cudaFuncAttributeMaxDynamicSharedMemorySize, 70000);
}
