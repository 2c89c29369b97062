// What NVIDIA's cooperative_groups.h brings in is there for a source that relies on it.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
// RUN: nvcc %s -o program && ./program | grep -x '32 1.5 1'
#include <cooperative_groups.h>

__device__ cuda::atomic<int, cuda::thread_scope_device> count;

__global__ void kernel(float value) {
    count++;
    cooperative_groups::this_thread_block().sync();
    if (threadIdx.x == 0) printf("%d %g %d\n", count.load(), (float)half(value), value < FLT_MAX);
}

int main() {
    kernel<<<1, 32>>>(std::stof("1.5"));
    return cudaDeviceSynchronize();
}
