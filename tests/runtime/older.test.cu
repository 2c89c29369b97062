// What CUDA 13.0 dropped still works, without a word.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -lcuda -o older
// RUN: CARMINE_EMULATE=gfx1030 ./older 2>&1 | diff /dev/null -
#include "../conformance/runtime/parts/driver.h"
#include "../harness/check.h"

#include <cudaTypedefs.h>
#include <dlfcn.h>

static_assert(sizeof(cudaDeviceProp) == 1008, "the dropped members leave 13.0's size alone");

// A program that loads libcuda by itself may ask for a function without its _v2.
static void plain_symbols() {
    auto allocate = (decltype(&cuMemAlloc))dlsym(RTLD_DEFAULT, "cuMemAlloc");
    auto fill = (decltype(&cuMemsetD32))dlsym(RTLD_DEFAULT, "cuMemsetD32");
    CUdeviceptr words;
    unsigned last = 0;
    CHECK(allocate && fill && !cudaFree(nullptr));
    CHECK(!allocate(&words, 8) && !fill(words, 77, 2) && !cuMemcpyDtoH(&last, words + 4, 4));
    CHECK(last == 77);
}

static void dropped() {
    cudaDeviceProp device;
    int clock = 0, place = 0, *managed;
    size_t size = 0;
    cudaFuncCache cache;
    CUcontext context;
    void *address;
    MUST(cudaGetDeviceProperties(&device, 0));
    MUST(cudaDeviceGetAttribute(&clock, cudaDevAttrClockRate, 0));
    CHECK(device.clockRate == clock && device.deviceOverlap);
    MUST(cudaThreadSetLimit(cudaLimitStackSize, 4096));
    MUST(cudaThreadGetLimit(&size, cudaLimitStackSize));
    CHECK(size == 4096);
    MUST(cudaThreadSetCacheConfig(cudaFuncCachePreferL1));
    MUST(cudaThreadGetCacheConfig(&cache));
    CHECK(cache == cudaFuncCachePreferL1);
    MUST(cudaMallocManaged(&managed, 4));
    MUST(cudaMemAdvise(managed, 4, cudaMemAdviseSetReadMostly, 0));
    MUST(cudaMemPrefetchAsync(managed, 4, cudaCpuDeviceId));
    MUST(cudaThreadSynchronize());
    MUST(
        cudaMemRangeGetAttribute(&place, 4, cudaMemRangeAttributeLastPrefetchLocation, managed, 4));
    CHECK(place == cudaCpuDeviceId);
    MUST(cudaThreadExit());
    CHECK(cudaFree(managed) == cudaErrorInvalidValue);
    MUST(cuCtxCreate(&context, 0, 0));
    CHECK(current_context() == context);
    MUST(cuGetProcAddress("cuCtxCreate", &address, 11000, 0, nullptr));
    MUST(reinterpret_cast<PFN_cuCtxCreate_v3020>(address)(&context, 0, 0));
    CHECK(current_context() == context);
}

int main() {
    dropped();
    plain_symbols();
}
