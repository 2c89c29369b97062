// Two different GPUs in one process: copies between them, peer access, and events across them.
// RUN: CARMINE_TARGETS=gfx1030,gfx942 nvcc -w %s -lcuda -o peers
// RUN: CARMINE_EMULATE=gfx1030,gfx942 ./peers
// RUN: CARMINE_EMULATE=gfx942,gfx942 ./peers
// RUN: CARMINE_EMULATE=gfx942,gfx1030 CARMINE_EMULATE_ROCR=5.2 ./peers
// RUN: export CARMINE_EMULATE=gfx1030,gfx942
// RUN: CUDA_VISIBLE_DEVICES=1,0 ./peers list | FileCheck %s --check-prefix=SWAPPED
// RUN: CUDA_VISIBLE_DEVICES=1,7,0 ./peers list | FileCheck %s --check-prefix=CUT
// RUN: CUDA_VISIBLE_DEVICES= ./peers list | FileCheck %s --check-prefix=NONE
// RUN: CUDA_VISIBLE_DEVICES=0,0 ./peers list | FileCheck %s --check-prefix=TWICE
// SWAPPED: cudaSuccess: {{.*}}gfx942{{.*}}gfx1030
// CUT: cudaSuccess: {{[^;]*}}gfx942{{[^;]*;$}}
// NONE: cudaErrorNoDevice:{{$}}
// TWICE: cudaErrorInvalidDevice:{{$}}
#include "../conformance/runtime/parts/driver.h"
#include "../harness/check.h"

#include <unistd.h>

__device__ int own = 0;
__managed__ int common = 5;
__global__ void add(int *values, int amount) { values[threadIdx.x] += amount; }
__global__ void set(int *place, int value) { *place = value; }
__global__ void count() { own = ++common; }
static void dawdle(void *) { usleep(20000); }

static void list() {
    int count = 0;
    printf("%s:", status_name(cudaGetDeviceCount(&count)));
    for (int i = 0; i < count; i++) {
        cudaDeviceProp device;
        MUST(cudaGetDeviceProperties(&device, i));
        printf(" %s;", device.name);
    }
    puts("");
}

// A captured allocation is open to the devices that its pool is, with no peer access enabled.
static void graph_memory() {
    cudaMemPool_t pool;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    int *value;
    const cudaMemAccessDesc second = {{cudaMemLocationTypeDevice, 1},
                                      cudaMemAccessFlagsProtReadWrite};
    MUST(cudaDeviceGetDefaultMemPool(&pool, 0));
    MUST(cudaMemPoolSetAccess(pool, &second, 1));
    MUST(cudaStreamCreate(&stream));
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    MUST(cudaMallocFromPoolAsync(&value, sizeof *value, pool, stream));
    set<<<1, 1, 0, stream>>>(value, 3);
    MUST(cudaStreamEndCapture(stream, &graph));
    MUST(cudaGraphInstantiate(&exec, graph, 0));
    MUST(cudaGraphLaunch(exec, stream));
    CHECK(fetch(value) == 3);
}

static void access(int *first) {
    int can = -1, again = -1, is_supported = -1, has_atomics = -1;
    unsigned capabilities = 1;
    CUcontext owner;
    MUST(cudaDeviceCanAccessPeer(&can, 1, 0));
    MUST(cuDeviceCanAccessPeer(&again, 1, 0));
    CHECK(can == 1 && again == 1);
    MUST(cudaDeviceGetP2PAttribute(&is_supported, cudaDevP2PAttrAccessSupported, 1, 0));
    CHECK(is_supported == 1);
    MUST(cuDeviceGetP2PAttribute(&has_atomics, CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED, 1,
                                 0));
    const cudaAtomicOperation add_them = cudaAtomicOperationIntegerAdd;
    const CUatomicOperation swap = CU_ATOMIC_OPERATION_EXCHANGE;
    MUST(cudaDeviceGetP2PAtomicCapabilities(&capabilities, &add_them, 1, 1, 0));
    CHECK(!capabilities == !has_atomics);
    CHECK(cuDeviceGetP2PAtomicCapabilities(&capabilities, &swap, 1, 1, 1) ==
          CUDA_ERROR_INVALID_DEVICE);
    CHECK(cudaDeviceDisablePeerAccess(0) == cudaErrorPeerAccessNotEnabled);
    MUST(cudaDeviceEnablePeerAccess(0, 0));
    MUST(cuDevicePrimaryCtxRetain(&owner, 0));
    CHECK(cuCtxEnablePeerAccess(owner, 0) == CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED);
    MUST(cudaSetDevice(0));
    int *later = device_zeros<int>(1);
    MUST(cudaSetDevice(1));
    add<<<1, 1>>>(first, 100);
    add<<<1, 1>>>(later, 7);
    CHECK(fetch(first) == 111 && fetch(later) == 7);
    MUST(cuCtxDisablePeerAccess(owner));
}

int main(int count, char **) {
    if (count > 1) return list(), 0;
    int *first = device_copy({1, 2, 3, 4}), value;
    cudaEvent_t added;
    MUST(cudaEventCreate(&added));
    MUST(cudaLaunchHostFunc(nullptr, dawdle, nullptr));
    add<<<1, 4>>>(first, 10);
    ::count<<<1, 1>>>();
    MUST(cudaEventRecord(added));
    MUST(cudaSetDevice(1));
    int *second = device_zeros<int>(4);
    MUST(cudaStreamWaitEvent(nullptr, added));
    MUST(cudaMemcpyPeerAsync(second, 1, first, 0, 16));
    MUST(cudaMemcpy2D(second, 4, first + 1, 8, 4, 2, cudaMemcpyDefault));
    MUST(cudaMemset(first + 3, 0, 4));
    CHECK(fetch(second) == 12 && fetch(second + 1) == 14 && fetch(second + 2) == 13 &&
          fetch(first + 3) == 0);
    CHECK(cudaEventRecord(added) == cudaErrorInvalidResourceHandle);
    ::count<<<1, 1>>>();
    MUST(cudaMemcpyFromSymbol(&value, own, 4));
    CHECK(value == 7 && common == 7);
    MUST(cudaSetDevice(0));
    MUST(cudaMemcpyFromSymbol(&value, own, 4));
    CHECK(value == 6);
    MUST(cudaSetDevice(1));
    graph_memory();
    access(first);
}
