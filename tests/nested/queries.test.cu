// Device code gets the host's answers about its device and kernels, which is what CUB needs in
// order to launch from a kernel.
// RUN: nvcc -w -arch=sm_86 -rdc=true %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu,$gpu ./program; done
#include "../harness/verify.h"

#include <cub/device/device_reduce.cuh>

using Cells = std::vector<int>;

__global__ void __launch_bounds__(500) subject(int *out) {
    __shared__ volatile int cells[300];
    cells[threadIdx.x] = *out;
    *out = cells[1];
}

enum { ANSWERS = 9 + 4 * 3 };

__host__ __device__ void ask(int *out) {
    int device;
    size_t limit;
    cudaFuncAttributes attributes;
    cudaGetDevice(&device);
    cudaDeviceGetLimit(&limit, cudaLimitDevRuntimePendingLaunchCount);
    cudaFuncGetAttributes(&attributes, subject);
    for (int value : {device, int(limit), int(attributes.sharedSizeBytes),
                      attributes.maxThreadsPerBlock, attributes.maxDynamicSharedSizeBytes})
        *out++ = value;
    cudaGetDeviceCount(out++);
    cudaRuntimeGetVersion(out++);
    cudaDeviceGetAttribute(out++, cudaDevAttrMultiProcessorCount, device);
    for (int threads : {1, 257, 500, 501})
        for (size_t shared : {0, 20000, 30000})
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(out++, subject, threads, shared);
    *out = cudaGetLastError();
}

__global__ void ask_on_device(int *out) { ask(out); }
__global__ void only_device(int *out) { cudaGetDevice(out); }

static void compare_answers() {
    Cells expected(ANSWERS);
    ask(expected.data());
    REQUIRE(expected[0] == 1 && expected[3] == 500 && expected.back() == cudaSuccess);
    REQUIRE(run(ask_on_device, 1, ANSWERS) == expected);
}

__global__ void sum(int *out, int count) {
    int *cells = new int[count];
    for (int i = 0; i < count; i++) cells[i] = i;
    size_t size = 0;
    out[1] = cub::DeviceReduce::Sum(nullptr, size, cells, out, count);
    out[2] = cub::DeviceReduce::Sum(malloc(size), size, cells, out, count);
}

int main() {
    REQUIRE(cudaSetDevice(1) == cudaSuccess);
    REQUIRE(run(only_device, 1, 1) == Cells{1});
    compare_answers();
    REQUIRE(cudaFuncSetAttribute(subject, cudaFuncAttributeMaxDynamicSharedMemorySize, 25000) == 0);
    compare_answers();
    REQUIRE(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 100) == cudaSuccess);
    compare_answers();
    REQUIRE(run(sum, 1, 3, 10000) == Cells{49995000, cudaSuccess, cudaSuccess});
}
