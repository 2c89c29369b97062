// A context that waits for another's work fails with it. A gate that stays shut prints, so the
// output must be empty.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -lcuda -o contexts
// RUN: CARMINE_EMULATE=gfx1030 timeout 100 ./contexts | diff /dev/null -
#include "../conformance/runtime/parts/driver.h"
#include "../conformance/runtime/parts/gate.h"
#include "../harness/check.h"

__global__ void fail() { __trap(); }
__global__ void set(int *place) { *place = 1; }

// A second context, which is current at first, and an event of its own.
struct Doomed {
    CUcontext primary = current_context(), context;
    cudaEvent_t event;
    int *memory;

    Doomed() {
        MUST(cuCtxCreate(&context, nullptr, 0, 0));
        MUST(cudaEventCreate(&event));
        memory = device_zeros<int>(1);
    }

    void make_primary_wait_for(cudaStream_t stream) {
        MUST(cudaEventRecord(event, stream));
        MUST(cuCtxSetCurrent(primary));
        MUST(cudaStreamWaitEvent(nullptr, event));
        MUST(cuCtxSetCurrent(context));
    }

    void expect_primary_to_fail_after(Gate &gate) {
        MUST(cuCtxSetCurrent(primary));
        gate.open();
        CHECK(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
        MUST(cuCtxDestroy(context));
        MUST(cudaDeviceReset());
        CHECK(fetch(device_copy({4})) == 4);
    }
};

// The work that is waited for is submitted, and never ends.
static void failure_after_submission() {
    Doomed doomed;
    int *pinned;
    MUST(cudaMallocHost(&pinned, sizeof *pinned));
    Gate gate(nullptr);
    fail<<<1, 1>>>();
    MUST(cudaMemcpyAsync(pinned, doomed.memory, sizeof *pinned, cudaMemcpyDeviceToHost));
    doomed.make_primary_wait_for(nullptr);
    doomed.expect_primary_to_fail_after(gate);
}

// It is never submitted, since its context fails first.
static void failure_before_submission() {
    Doomed doomed;
    cudaStream_t held, failing;
    MUST(cudaStreamCreate(&held));
    MUST(cudaStreamCreate(&failing));
    Gate gate(held);
    set<<<1, 1, 0, held>>>(doomed.memory);
    doomed.make_primary_wait_for(held);
    fail<<<1, 1, 0, failing>>>();
    CHECK(cudaStreamSynchronize(failing) == cudaErrorLaunchFailure);
    doomed.expect_primary_to_fail_after(gate);
}

// A failed context can be destroyed while it waits for a record that has not come.
static void failure_during_interprocess_wait() {
    CUcontext primary = current_context(), doomed;
    cudaEvent_t recorded, opened;
    cudaIpcEventHandle_t handle;
    cudaStream_t waiting, failing;
    MUST(cudaEventCreateWithFlags(&recorded, cudaEventInterprocess | cudaEventDisableTiming));
    MUST(cudaIpcGetEventHandle(&handle, recorded));
    Gate gate(nullptr);
    MUST(cudaEventRecord(recorded));
    MUST(cuCtxCreate(&doomed, nullptr, 0, 0));
    MUST(cudaIpcOpenEventHandle(&opened, handle));
    MUST(cudaStreamCreate(&waiting));
    MUST(cudaStreamCreate(&failing));
    MUST(cudaStreamWaitEvent(waiting, opened));
    Gate::linger();
    fail<<<1, 1, 0, failing>>>();
    CHECK(cudaEventSynchronize(opened) == cudaErrorLaunchFailure);
    MUST(cuCtxDestroy(doomed));
    gate.open();
    CHECK(current_context() == primary);
    MUST(cudaDeviceSynchronize());
}

int main() {
    enter_primary_context();
    failure_after_submission();
    failure_before_submission();
    failure_during_interprocess_wait();
}
