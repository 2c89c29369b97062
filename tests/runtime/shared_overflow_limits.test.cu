// What CARMINE_SHARED_OVERFLOW leaves as it is, what it refuses, and what only Carmine promises.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030 CUDA_CACHE_PATH=$PWD/cache
// RUN: nvcc -arch=sm_86 -rdc=true %s -lcuda -o test
// RUN: ./test refused 2>&1 | FileCheck %s --check-prefix=UNSET
// UNSET: asks for 70000 bytes of dynamic shared memory {{.*}} can have 65536
// UNSET-SAME: sm_75{{.*}}CARMINE_SHARED_OVERFLOW=1
// UNSET-NOT: carmine:

// RUN: export CARMINE_SHARED_OVERFLOW=1
// RUN: nvcc -gencode arch=compute_86,code=sm_86 -gencode arch=compute_75,code=compute_75 -rdc=true %s -lcuda -o older
// RUN: ./older refused 2>&1 | FileCheck %s --check-prefix=OLDER
// OLDER: needs its portable code: build it with -arch=sm_86 or code=compute_86

// RUN: CARMINE_LOG=2 ./test fits 2>&1 | FileCheck %s --check-prefix=FITS --implicit-check-not=compiling
// FITS: cudaLaunchKernel
// RUN: CARMINE_LOG=2 ./test overflows 2>&1 | FileCheck %s --check-prefix=FIRST --implicit-check-not=compiling
// FIRST: compiling for gfx1030: _Z3cutPii, with its shared memory in global memory
// RUN: CARMINE_LOG=2 ./test overflows 2>&1 | FileCheck %s --check-prefix=AGAIN --implicit-check-not=compiling
// AGAIN: found code for gfx1030 in the cache

// RUN: CARMINE_LOG=1 ./test ties 2>&1 | FileCheck %s --check-prefix=TIES
// TIES: cannot move the shared memory of _Z6parentPi
// TIES-NEXT: launched from the device
// TIES: cannot move the shared memory of _Z5clearPi: it calls the device runtime
// TIES: cannot move the shared memory of _Z5countPi
// TIES-NEXT: 'count(int*)::calls' ties the kernel '_Z5countPi' to its module: it is static
// TIES: cannot move the shared memory of _Z4call
// TIES-NEXT: calls through a pointer

// RUN: ./test child
// RUN: for gpu in gfx900 gfx942 gfx1030 gfx1100; do CARMINE_EMULATE=$gpu ./test ptx; done
#include "../conformance/runtime/parts/report.h"
#include "../harness/check.h"

#include <cuda.h>
#include <initializer_list>

constexpr int SIZE = 70000, LDS = 65536;

extern __shared__ int words[];

// Programs give a generic address where PTX wants a shared one, and count on its low bits.
__global__ void cut(int *out, int size) {
    int *volatile last = words + size / 4 - 1;
    *last = blockIdx.x + 1;
    int value;
    asm volatile("ld.shared.u32 %0, [%1];" : "=r"(value) : "r"((unsigned)(size_t)last) : "memory");
    atomicAdd(out, value);
}

__global__ void parent(int *out) {
    if (cudaOccupancyMaxActiveBlocksPerMultiprocessor(out, cut, 1, 200 << 10)) return;
    cut<<<100, 1, SIZE>>>(out, SIZE);
}

__global__ void clear(int *out) { out[1] = cudaMemsetAsync(out, 0, 4); }

__global__ void count(int *out) {
    static int calls;
    *out = ++calls;
}

__global__ void call(int *out) { *out = (*(int (**)())out)(); }

template <class Kernel> static cudaError_t allow(Kernel kernel, int size = SIZE) {
    return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, size);
}

static void run_cut(int *out, int size) {
    int most;
    MUST(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
    CHECK(most == LDS);
    MUST(allow(cut));
    for (int i = 0; i < 2; i++) cut<<<100, 1, size>>>(out, size);
    CHECK(fetch(out) == 2 * 5050);
}

static void meet_ties(int *out) {
    for (auto kernel : {parent, clear, count, call}) {
        MUST(allow(kernel));
        kernel<<<1, 1, SIZE>>>(out);
        CHECK(cudaGetLastError() == cudaErrorNotSupported);
    }
    count<<<1, 1, LDS>>>(out);
    CHECK(fetch(out) == 1);
}

static const char ptx[] = R"(
.version 8.0
.target sm_80
.address_size 64
.global .u32 total = 7;
.extern .shared .align 16 .b8 tile[];
.visible .entry add() {
    .reg .u32 row, other, value;
    mov.u32 value, %ctaid.y;
    mov.u32 row, %tid.x;
    xor.b32 other, row, 64;
    mov.u32 row, tile;
    mad.lo.u32 other, other, 512, row;
    st.shared.u32 [other+4000], value;
    bar.sync 0;
    ld.shared.u32 value, [tile+69024];
    red.global.add.u32 [total], value;
    ret;
})";

static void run_ptx() {
    for (int round = 0; round < 2; round++) {
        CUmodule module;
        CUfunction function;
        CUdeviceptr total;
        MUST(cuModuleLoadData(&module, ptx));
        MUST(cuModuleGetFunction(&function, module, "add"));
        MUST(cuModuleGetGlobal(&total, nullptr, module, "total"));
        MUST(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, SIZE));
        MUST(cuLaunchKernel(function, 1, 100, 1, 128, 1, 1, SIZE, 0, nullptr, nullptr));
        CHECK(fetch((int *)total) == 7 + 128 * 4950);
        MUST(cuModuleUnload(module));
    }
}

int main(int, char **words) {
    auto is = [&](const char *name) { return strcmp(words[1], name) == 0; };
    int *out = device_zeros<int>(1);
    if (is("refused")) {
        CHECK(allow(cut) == cudaErrorInvalidValue && allow(count) == cudaErrorInvalidValue);
    } else if (is("fits") || is("overflows")) {
        run_cut(out, is("fits") ? LDS : SIZE);
    } else if (is("ties")) {
        meet_ties(out);
    } else if (is("child")) {
        MUST(allow(cut, 200 << 10));
        parent<<<1, 1>>>(out);
        CHECK(fetch(out) == 1 + 5050);
    } else {
        run_ptx();
    }
}
