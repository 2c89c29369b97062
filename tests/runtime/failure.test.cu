// What follows a kernel's failure: callbacks hear of it, and a reset clears it.
// RUN: %S/parts/run-reporting %s
#include "../conformance/runtime/parts/gate.h"

__global__ void fail() { __trap(); }
static volatile cudaError_t heard = cudaSuccess;
static void listen(cudaStream_t, cudaError_t status, void *) { heard = status; }

int main() {
    cudaEvent_t event;
    int warp_size;
    cudaFuncAttributes attributes;
    MUST(cudaEventCreate(&event));
    MUST(cudaFuncGetAttributes(&attributes, fail));
    Gate gate(nullptr);
    fail<<<1, 1>>>();
    MUST(cudaStreamAddCallback(nullptr, listen, nullptr, 0));
    MUST(cudaEventRecord(event));
    gate.open();
    SHOW(cudaEventSynchronize(event));
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceGetAttribute(&warp_size, cudaDevAttrWarpSize, 0));
    SHOW(cudaDeviceReset());
    SHOW(cudaDeviceSynchronize());
    SHOW(static_cast<cudaError_t>(heard));
}

// CHECK: cudaEventSynchronize(event) -> cudaErrorLaunchFailure
// CHECK: cudaGetLastError() -> cudaErrorLaunchFailure
// CHECK: static_cast<cudaError_t>(heard) -> cudaErrorLaunchFailure
