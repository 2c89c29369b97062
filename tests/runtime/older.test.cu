// What CUDA 13.0 dropped, the log, and the functions that Carmine lacks.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -lcuda -o older
// RUN: CARMINE_EMULATE=gfx1030 ./older 2>&1 | FileCheck %s --implicit-check-not=carmine
// RUN: CARMINE_EMULATE=gfx1030 CARMINE_LOG=1 ./older 2>&1 | FileCheck %s --check-prefix=WHY
// RUN: CARMINE_EMULATE=gfx1030 CARMINE_LOG=2 ./older 2>&1 | FileCheck %s --check-prefix=TRACE
// CHECK: carmine: cudaGLSetGLDevice is not supported
// CHECK: carmine: cuMulticastCreate is not supported
// WHY-NOT: cudaSuccess
// WHY: carmine: cudaSetDevice: cudaErrorInvalidDevice: there is no device 9 among 1
// TRACE: carmine: cudaThreadSynchronize: cudaSuccess
#include "../conformance/runtime/parts/driver.h"
#include "../harness/check.h"

#include <cudaTypedefs.h>
#include <cuda_gl_interop.h>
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

static void count_message(void *count, cudaLogLevel, char *message, size_t length) {
    *static_cast<int *>(count) += strlen(message) == length;
}
static void count_for_driver(void *count, CUlogLevel, char *, size_t) {
    *static_cast<int *>(count) += 10;
}

static bool file_has(const char *text) {
    char line[200] = "";
    FILE *file = fopen("log", "r");
    CHECK(file && fgets(line, sizeof line, file));
    fclose(file);
    return strstr(line, text);
}

static void logs() {
    cudaLogsCallbackHandle first, second;
    unsigned start, same;
    int count = 0;
    char text[300];
    size_t size = sizeof text;
    MUST(cudaLogsRegisterCallback(count_message, &count, &first));
    MUST(cuLogsRegisterCallback(count_for_driver, &count, &second));
    MUST(cudaLogsCurrent(&start, 0));
    MUST(cuLogsCurrent(&same, 0));
    CHECK(start == same);
    cudaSetDevice(9);
    MUST(cudaLogsUnregisterCallback(first));
    MUST(cuLogsUnregisterCallback(second));
    cudaSetDevice(8);
    CHECK(count == 11);
    MUST(cudaLogsDumpToFile(&start, "log", 0));
    CHECK(file_has("device 9"));
    MUST(cudaLogsDumpToMemory(&same, text, &size, 0));
    CHECK(size == strlen(text) && strstr(text, "device 9") && strstr(text, "device 8"));
    cuInit(1);
    MUST(cuLogsDumpToFile(&start, "log", 0));
    CHECK(file_has("cuInit"));
    size = 80;
    MUST(cuLogsDumpToMemory(nullptr, text, &size, 0));
    CHECK(strncmp(text, "cuInit", 6) == 0);
}

int main() {
    dropped();
    plain_symbols();
    logs();
    for (int i = 0; i < 2; i++) CHECK(cudaGLSetGLDevice(0) == cudaErrorNotSupported);
    CHECK(cuMulticastCreate(nullptr, nullptr) == CUDA_ERROR_NOT_SUPPORTED);
}
