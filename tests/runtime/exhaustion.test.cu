// Fails the Nth allocation of memory, a signal or a queue, for every N. Either a call reports it,
// or the runtime does without; and a reset gives everything back.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -Xlinker --export-dynamic-symbol=dlsym -o exhaustion
// RUN: CARMINE_EMULATE=gfx1030 CARMINE_SHARED_OVERFLOW=1 CUDA_CACHE_PATH=$PWD ./exhaustion
#include "../harness/check.h"
#include "parts/real_dlsym.h"

#include <string.h>

enum { HSA_OUT_OF_RESOURCES = 0x1008 };
static int countdown, live;

// HSA passes all of these arguments as words.
using Function = int (*)(size_t, size_t, size_t, size_t, size_t, size_t, size_t, size_t);
template <int Index> Function real;
template <int Index>
int counted(size_t a, size_t b, size_t c, size_t d, size_t e, size_t f, size_t g, size_t h) {
    const bool creates = Index % 2 == 0;
    if (creates && --countdown == 0) return HSA_OUT_OF_RESOURCES;
    const int status = real<Index>(a, b, c, d, e, f, g, h);
    if (status == 0) live += creates ? 1 : -1;
    return status;
}

template <int Index = 0> void *intercept(const char *name, void *function) {
    static const char *const names[] = {
        "hsa_amd_memory_pool_allocate", "hsa_amd_memory_pool_free", "hsa_signal_create",
        "hsa_signal_destroy",           "hsa_queue_create",         "hsa_queue_destroy",
        "hsa_executable_create_alt",    "hsa_executable_destroy",   "hsa_amd_memory_lock_to_pool",
        "hsa_amd_memory_unlock"};
    if constexpr (Index == sizeof names / sizeof *names) {
        return function;
    } else {
        if (strcmp(name, names[Index]) != 0) return intercept<Index + 1>(name, function);
        real<Index> = reinterpret_cast<Function>(function);
        return reinterpret_cast<void *>(counted<Index>);
    }
}

extern "C" void *dlsym(void *library, const char *name) noexcept {
    return intercept(name, real_dlsym(library, name));
}

__global__ void work(int *value) {
    int *cell = new int(*value);
    if (*cell < 0) printf("negative\n");
    *value = *cell + 1;
    delete cell;
}

#define TRY(...)                                                                                   \
    if (cudaError_t error = __VA_ARGS__) return error

static cudaError_t use_everything() {
    static int host[1024];
    int *device, *pooled, *pinned;
    cudaStream_t stream;
    cudaEvent_t event;
    cudaArray_t array;
    cudaTextureObject_t texture;
    void *arguments[] = {&device};
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaResourceDesc resource = {};
    const cudaTextureDesc sampling = {};
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 4096));
    TRY(cudaMalloc(&device, 64));
    TRY(cudaMallocHost(&pinned, 64));
    TRY(cudaHostRegister(host + 512, 64, 0));
    TRY(cudaStreamCreateWithPriority(&stream, 0, -1));
    TRY(cudaEventCreate(&event));
    TRY(cudaMallocArray(&array, &format, 4));
    resource.res.array.array = array;
    TRY(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    TRY(cudaMemsetAsync(device, 0, 64, stream));
    TRY(cudaLaunchCooperativeKernel(work, 1, 1, arguments, 0, stream));
    TRY(cudaEventRecord(event, stream));
    TRY(cudaMemcpy2D(host, 8, device, 4, 4, 4, cudaMemcpyDeviceToHost));
    CHECK(host[0] == 1);
    TRY(cudaFuncSetAttribute(work, cudaFuncAttributeMaxDynamicSharedMemorySize, 70000));
    TRY(cudaLaunchKernel(work, 40, 1, arguments, 70000, stream));
    TRY(cudaMallocAsync(&pooled, 64, stream));
    const cudaError_t error = cudaFreeAsync(pooled, stream);
    if (error) CHECK(cudaFree(pooled) == cudaSuccess);
    return error;
}

int main() {
    int nth = 0, reported = 0;
    do {
        countdown = ++nth;
        const cudaError_t error = use_everything();
        CHECK(error == cudaSuccess || (error == cudaErrorMemoryAllocation && countdown <= 0));
        reported += error != cudaSuccess;
        CHECK(cudaDeviceReset() == cudaSuccess);
        CHECK(live == 0);
    } while (countdown <= 0);
    CHECK(reported >= 15);
}
