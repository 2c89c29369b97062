// Streams on shared hardware queues: overlap, a full ring, failures that cross contexts, and a
// grid too wide for one packet.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -lcuda -Xlinker --export-dynamic-symbol=dlsym -o queues
// RUN: CARMINE_EMULATE=gfx1030 timeout 100 ./queues
#include "../conformance/runtime/parts/driver.h"
#include "../conformance/runtime/parts/gate.h"
#include "../harness/check.h"
#include "parts/real_dlsym.h"

#include <hsa/hsa.h>

__global__ void await(volatile int *flag, int value) {
    while (*flag != value) __nanosleep(1000);
    *flag = value + 1;
}
__global__ void mix(unsigned *hash, unsigned value) { *hash = *hash * 33 + value; }
__global__ void fail() { __trap(); }
__global__ void locate(unsigned *count, uint2 *places) {
    if (threadIdx.x == 0) places[(*count)++] = {blockIdx.x, gridDim.x};
}

// Each kernel waits for the one that is launched after it, on a stream of its own.
static void overlap() {
    int *flag = device_zeros<int>(1);
    cudaStream_t streams[8];
    for (int i = 0; i < 8; i++) {
        MUST(cudaStreamCreateWithPriority(&streams[i], cudaStreamNonBlocking, -(i % 2)));
        await<<<1, 1, 0, streams[i]>>>(flag, 7 - i);
    }
    MUST(cudaDeviceSynchronize());
    CHECK(fetch(flag) == 8);
}

// More launches than a ring holds are released at once, behind a kernel that waits for the host.
static void full_ring() {
    unsigned *hash = device_zeros<unsigned>(1), expected = 0;
    int *flag;
    MUST(cudaMallocHost(&flag, sizeof *flag));
    *flag = 0;
    Gate gate(nullptr);
    await<<<1, 1>>>(flag, 1);
    for (unsigned i = 0; i < 6000; expected = expected * 33 + i++) mix<<<1, 1>>>(hash, i);
    gate.open();
    Gate::linger();
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    CHECK(fetch(hash) == expected);
}

static void call_from_host_function() {
    cudaError_t answer = cudaSuccess;
    MUST(cudaLaunchHostFunc(
        nullptr,
        [](void *answer) { *static_cast<cudaError_t *>(answer) = cudaDeviceSynchronize(); },
        &answer));
    MUST(cudaDeviceSynchronize());
    CHECK(answer == cudaErrorNotPermitted);
}

static void failure() {
    CUcontext primary = current_context(), doomed;
    cudaEvent_t event;
    int *pinned;
    MUST(cuCtxCreate(&doomed, nullptr, 0, 0));
    int *memory = device_zeros<int>(1);
    MUST(cudaMallocHost(&pinned, 4));
    MUST(cudaEventCreate(&event));
    Gate gate(nullptr);
    fail<<<1, 1>>>();
    MUST(cudaMemcpyAsync(pinned, memory, 4, cudaMemcpyDeviceToHost));
    MUST(cudaEventRecord(event));
    MUST(cuCtxSetCurrent(primary));
    MUST(cudaStreamWaitEvent(nullptr, event));
    gate.open();
    CHECK(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
    MUST(cuCtxDestroy(doomed));
    MUST(cudaDeviceReset());
    CHECK(fetch(device_copy({4})) == 4);
}

// The work that is waited for is never submitted, since its context fails first.
static void failure_before_submission() {
    CUcontext primary = current_context(), doomed;
    cudaEvent_t event;
    cudaStream_t held, failing;
    MUST(cuCtxCreate(&doomed, nullptr, 0, 0));
    unsigned *hash = device_zeros<unsigned>(1);
    MUST(cudaEventCreate(&event));
    MUST(cudaStreamCreate(&held));
    MUST(cudaStreamCreate(&failing));
    Gate gate(held);
    mix<<<1, 1, 0, held>>>(hash, 1);
    MUST(cudaEventRecord(event, held));
    MUST(cuCtxSetCurrent(primary));
    MUST(cudaStreamWaitEvent(nullptr, event));
    MUST(cuCtxSetCurrent(doomed));
    fail<<<1, 1, 0, failing>>>();
    CHECK(cudaStreamSynchronize(failing) == cudaErrorLaunchFailure);
    MUST(cuCtxSetCurrent(primary));
    gate.open();
    CHECK(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
    MUST(cuCtxDestroy(doomed));
    MUST(cudaDeviceReset());
    CHECK(fetch(device_copy({4})) == 4);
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

// No emulator runs 2^33 threads in a test's time, so each wide packet is cut to its first block.
static decltype(&hsa_queue_create) create_queue;
static decltype(&hsa_signal_store_screlease) store_signal;
static hsa_queue_t *newest_queue;
static unsigned long long wide_threads;

static hsa_status_t note_queue(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                               void (*callback)(hsa_status_t, hsa_queue_t *, void *), void *data,
                               uint32_t scratch, uint32_t lds, hsa_queue_t **queue) {
    const hsa_status_t status =
        create_queue(agent, size, type, callback, data, scratch, lds, queue);
    newest_queue = *queue;
    return status;
}

static void cut_packet(hsa_signal_t signal, hsa_signal_value_t index) {
    auto *packet = static_cast<hsa_kernel_dispatch_packet_t *>(newest_queue->base_address) +
                   index % newest_queue->size;
    if (signal.handle == newest_queue->doorbell_signal.handle && packet->workgroup_size_x == 1024) {
        wide_threads += packet->grid_size_x;
        packet->grid_size_x = 1024;
        static_cast<unsigned *>(packet->kernarg_address)[4] = 1; // the hidden block count
    }
    store_signal(signal, index);
}

extern "C" void *dlsym(void *library, const char *name) noexcept {
    void *found = real_dlsym(library, name);
    if (strcmp(name, "hsa_queue_create") == 0)
        return create_queue = decltype(create_queue)(found), reinterpret_cast<void *>(note_queue);
    if (strcmp(name, "hsa_signal_store_screlease") == 0)
        return store_signal = decltype(store_signal)(found), reinterpret_cast<void *>(cut_packet);
    return found;
}

static void wide_grid() {
    constexpr unsigned blocks = 1 << 23, per_packet = (1 << 22) - 1;
    unsigned *count = device_zeros<unsigned>(1);
    uint2 *places = device_zeros<uint2>(3);
    locate<<<blocks, 1024>>>(count, places);
    CHECK(fetch(count) == 3 && wide_threads == 1024ull * blocks);
    for (unsigned i = 0; i < 3; i++)
        CHECK(fetch(places + i).x == i * per_packet && fetch(places + i).y == blocks);
}

int main() {
    wide_grid();
    overlap();
    full_ring();
    call_from_host_function();
    failure();
    failure_before_submission();
    failure_during_interprocess_wait();
}
