// new and delete on the device: arrays with destructors, extended alignment, and a full heap.
// RUN: nvcc %s -o heap
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./heap; done
#include "../conformance/device/parts/support.h"

struct alignas(128) Aligned {
    int value = 5;
};

struct Counted {
    int *count = nullptr;
    __device__ virtual ~Counted() { ++*count; }
};

__global__ void allocate(void **kept) {
    int destroyed = 0, length = threadIdx.x + 1;
    Counted *objects = new Counted[length];
    for (int i = 0; i < length; i++) objects[i].count = &destroyed;
    delete[] objects;
    assert(destroyed == length);

    // The pointers go through memory, so that the compiler cannot assume their alignment.
    void *volatile *slot = kept + threadIdx.x;
    Aligned *aligned = new Aligned[length];
    *slot = aligned;
    assert(uintptr_t(*slot) % 128 == 0 && aligned[length - 1].value == 5);
    delete[] aligned;

    *slot = __nv_aligned_device_malloc(100, 1024);
    assert(*slot && uintptr_t(*slot) % 1024 == 0);
    free(*slot);

    char *too_large = new char[size_t(length) << 40];
    *slot = too_large;
    assert(!too_large);
}

int main() {
    Buffer<void *> kept(40);
    allocate<<<1, 40>>>(kept.get());
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
}
