// What device code gets for a launch that cannot be made, and what the host gets for a child's
// fault.
// RUN: nvcc -arch=sm_86 -rdc=true %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program 2>&1 | FileCheck %s; done
// RUN: not nvcc -arch=gfx1030 -c %s 2>&1 | FileCheck %s --check-prefix=WHOLE
// RUN: not nvcc -arch=gfx1030 -rdc=true -DWAIT -c %s 2>&1 | FileCheck %s --check-prefix=WAIT
#include "../harness/verify.h"

using Cells = std::vector<int>;

__global__ void __launch_bounds__(32) count(int *out) { atomicAdd(out, 1); }

__global__ void own_errors(int *out) {
    // WHOLE-DAG: [[@LINE+1]]:{{[0-9]+}}: error: launching a kernel from device code needs -rdc=true
    count<<<1, threadIdx.x % 2 ? 2048 : 1>>>(out);
    int expected = threadIdx.x % 2 ? cudaErrorInvalidConfiguration : cudaSuccess;
    bool is_kept = cudaPeekAtLastError() == expected && cudaGetLastError() == expected;
    atomicAdd(out + 1, is_kept && cudaGetLastError() == cudaSuccess);
    count<<<0, 1>>>(out); // the next grid must not see this error
#ifdef WAIT
    // WAIT: [[@LINE+1]]:{{[0-9]+}}: error: {{.*}}cudaDeviceSynchronize
    cudaDeviceSynchronize();
#endif
}

__global__ void bad_calls(int *out) {
    cudaEvent_t event;
    void *memory;
    out[0] = cudaEventCreateWithFlags(&event, cudaEventDefault);
    out[1] = cudaMalloc(&memory, size_t(1) << 40);
    out[2] = cudaMemcpyAsync(out, out + 1, 4, cudaMemcpyHostToDevice);
    count<<<1, 64>>>(out);
    out[3] = cudaGetLastError();
    ((void (*)(int *))out)<<<1, 1>>>(out);
    out[4] = cudaGetLastError();
    count<<<1, 1, 1 << 20>>>(out);
    cudaError_t error = cudaGetLastError();
    // CHECK: cudaErrorInvalidConfiguration: invalid configuration argument
    printf("%s: %s\n", cudaGetErrorName(error), cudaGetErrorString(error));
}

__global__ void flood(int *out) {
    count<<<1, 1>>>(out);
    atomicAdd(out + 1, cudaGetLastError() == cudaErrorLaunchPendingCountExceeded);
}

__global__ void trap() { __trap(); }
__global__ void above_trap(int depth) {
    if (depth)
        above_trap<<<1, 2>>>(depth - 1);
    else
        trap<<<1, 1>>>();
}

int main() {
    for (int i = 0; i < 2; i++) REQUIRE(run(own_errors, 70, 2) == Cells{35, 70});
    REQUIRE(run(bad_calls, 1, 5) ==
            Cells{cudaErrorInvalidValue, cudaErrorMemoryAllocation, cudaErrorInvalidMemcpyDirection,
                  cudaErrorInvalidConfiguration, cudaErrorInvalidDeviceFunction});
    REQUIRE(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 64) == cudaSuccess);
    for (int i = 0; i < 2; i++) REQUIRE(run(flood, 100, 2) == Cells{64, 36});

    above_trap<<<1, 1>>>(2);
    REQUIRE(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
    REQUIRE(cudaDeviceReset() == cudaSuccess);
    cudaGetLastError();
    REQUIRE(run(flood, 10, 2) == Cells{10, 0});
    // CHECK: done
    puts("done");
}
