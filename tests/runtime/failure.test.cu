// What follows a kernel's failure: callbacks hear of it, and a reset clears it.
// RUN: %S/parts/run-reporting %s
#include "../conformance/runtime/parts/report.h"

__global__ void fail() { __trap(); }
static volatile cudaError_t heard = cudaSuccess;
static void listen(cudaStream_t, cudaError_t status, void *) { heard = status; }
static void hold(void *gate) {
    while (!*static_cast<volatile int *>(gate)) continue;
}

int main() {
    cudaEvent_t event;
    static int gate, device;
    cudaFuncAttributes attributes;
    MUST(cudaEventCreate(&event));
    MUST(cudaFuncGetAttributes(&attributes, fail));
    MUST(cudaLaunchHostFunc(nullptr, hold, &gate));
    fail<<<1, 1>>>();
    MUST(cudaStreamAddCallback(nullptr, listen, nullptr, 0));
    MUST(cudaEventRecord(event));
    __atomic_store_n(&gate, 1, __ATOMIC_RELEASE);
    SHOW(cudaEventSynchronize(event));
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceGetAttribute(&device, cudaDevAttrWarpSize, 0));
    SHOW(cudaDeviceReset());
    SHOW(cudaDeviceSynchronize());
    SHOW(static_cast<cudaError_t>(heard));
}

// CHECK: cudaEventSynchronize(event) -> cudaErrorLaunchFailure
// CHECK: cudaGetLastError() -> cudaErrorLaunchFailure
// CHECK: static_cast<cudaError_t>(heard) -> cudaErrorLaunchFailure
