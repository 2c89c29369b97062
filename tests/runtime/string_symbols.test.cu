// A string names a variable or a kernel only on request, as it did up to CUDA 4.
// RUN: nvcc -arch=gfx1030 -Xcompiler -Wno-unused-result %s -o app
// RUN: CARMINE_EMULATE=gfx1030 CARMINE_STRING_SYMBOLS=1 ./app 2> told | FileCheck %s
// RUN: grep -q '"twin" is refused as a symbol: several' told
// RUN: CARMINE_EMULATE=gfx1030 ./app 2> told | FileCheck %s --check-prefix=REFUSED
// RUN: test "$(grep -c CARMINE_STRING_SYMBOLS=1 told)" = 1
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <sys/mman.h>

__constant__ int table[2];
static __device__ int hidden;
__managed__ int shared;
namespace outer {
__device__ int inner;
}
namespace {
__device__ int unnamed;
}

extern "C" __global__ void add(int *sum) {
    *sum = table[0] + hidden + shared + outer::inner + unnamed;
}
__global__ void twin(int) {}
__global__ void twin(float) {}

#define SHOW(label, call) printf("%s %s\n", label, cudaGetErrorName(call))

int main() {
    int value = 1;
    size_t size;
    // The runtime knows a variable that is private to its file only if host code mentions it.
    cudaGetSymbolSize(&size, hidden);
    cudaGetSymbolSize(&size, unnamed);
    SHOW("literal", cudaMemcpyToSymbol("table", &value, sizeof value));
    // CHECK: literal cudaSuccess
    // REFUSED: literal cudaErrorInvalidSymbol
    for (const char *name : {"hidden", "shared", "outer::inner", "unnamed", "inner", "tab"}) {
        value *= 10;
        SHOW(name, cudaMemcpyToSymbol(name, &value, sizeof value));
    }
    // CHECK: inner cudaErrorInvalidSymbol
    // CHECK-NEXT: tab cudaErrorInvalidSymbol
    int *sum;
    cudaMallocManaged(&sum, sizeof *sum);
    *sum = 0;
    void *arguments[] = {&sum};
    SHOW("launch", cudaLaunchKernel("add", 1, 1, arguments));
    cudaDeviceSynchronize();
    printf("sum %d\n", *sum);
    // CHECK-NEXT: launch cudaSuccess
    // CHECK-NEXT: sum 11111
    // REFUSED: sum 0

    cudaFuncAttributes attributes;
    SHOW("overloaded", cudaFuncGetAttributes(&attributes, "twin"));
    SHOW("mangled", cudaFuncGetAttributes(&attributes, "_Z4twini"));
    // CHECK-NEXT: overloaded cudaErrorInvalid
    // CHECK-NEXT: mangled cudaSuccess

    char *page =
        (char *)mmap(nullptr, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *end = page + 4096;
    mprotect(end, 4096, PROT_NONE);
    SHOW("last bytes", cudaGetSymbolSize(&size, (const void *)memcpy(end - 6, "table", 6)));
    SHOW("unterminated", cudaGetSymbolSize(&size, (const void *)memcpy(end - 5, "table", 5)));
    SHOW("unreadable", cudaGetSymbolSize(&size, (const void *)end));
    // CHECK-NEXT: last bytes cudaSuccess
    // CHECK-NEXT: unterminated cudaErrorInvalidSymbol
    // CHECK-NEXT: unreadable cudaErrorInvalidSymbol
}
