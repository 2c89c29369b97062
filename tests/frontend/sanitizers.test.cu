// Host code that Clang instruments links with GCC's libraries, and finds its own faults.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
// RUN: nvcc %s -Xcompiler -fsanitize=address,-fsanitize=undefined -o checked && ./checked
// RUN: not ./checked overrun 2>&1 | FileCheck %s
// RUN: nvcc %s -Xcompiler -fsanitize=thread
// CHECK: heap-buffer-overflow
#include <vector>

__managed__ int result;
__global__ void kernel(int value) { result = value; }

static int element(const std::vector<int> &values, int index) { return values[index]; }
int (*volatile read_element)(const std::vector<int> &, int) = element;

int main(int count, char **) {
    kernel<<<1, 1>>>(read_element(std::vector<int>(2, 7), count));
    return cudaDeviceSynchronize() != cudaSuccess || result != 7;
}
