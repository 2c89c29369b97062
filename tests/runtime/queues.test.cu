// Streams on shared hardware queues: overlap, a full ring, and a host function that would wait for
// its own stream. A gate that stays shut prints, so the output must be empty.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -o queues
// RUN: CARMINE_EMULATE=gfx1030 timeout 100 ./queues | diff /dev/null -
#include "../conformance/runtime/parts/gate.h"
#include "../harness/check.h"

__global__ void await(volatile int *flag, int value) {
    while (*flag != value) __nanosleep(1000);
    *flag = value + 1;
}
__global__ void mix(unsigned *hash, unsigned value) { *hash = *hash * 33 + value; }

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

int main() {
    overlap();
    full_ring();
    call_from_host_function();
}
