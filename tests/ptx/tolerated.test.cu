// Statements outside the PTX manual that NVIDIA's assembler takes all the same. For sm_86 it gives
// each the machine code of a regular statement, with which it is compared here.
// RUN: nvcc -arch=sm_86 %s -o tolerated
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./tolerated | FileCheck %s --match-full-lines; done
#include <cstdio>

#define PRODUCT(modifiers)                                                                         \
    asm("wmma.mma.sync.aligned" modifiers " {%0, %1}, {%2}, {%3}, {%4, %5};"                       \
        : "=r"(d[0]), "=r"(d[1])                                                                   \
        : "r"(a), "r"(b), "r"(5), "r"(-7));                                                        \
    if (threadIdx.x == 13) printf("product %d %d\n", d[0], d[1])

__global__ void products() {
    unsigned a = threadIdx.x * 0x9e3779b9u + 1, b = threadIdx.x * 0x85ebca6bu + 2;
    int d[2];
    // CHECK: product [[SIGNED:-[0-9]+ -[0-9]+]]
    PRODUCT(".row.col.m8n8k32.s32.s4.s4.s32");
    // CHECK-NEXT: product [[SIGNED]]
    PRODUCT(".col.row.m16n16k16.s32.s4.s4.s32");
    // CHECK-NEXT: product [[UNSIGNED:[0-9]{3,} [0-9]{3,}]]
    PRODUCT(".row.col.m8n8k32.s32.u4.u4.s32.satfinite");
    // CHECK-NEXT: product [[UNSIGNED]]
    PRODUCT(".col.col.m8n8k4.s32.u4.u4.s32.satfinite");
}

extern "C" __device__ __noinline__ void named() { printf("called\n"); }

__global__ void addresses() {
    named();
    unsigned long long wide;
    double as_double;
    asm("mov.b64 %0, named; mov.f64 %1, named;" : "=l"(wide), "=d"(as_double));
    // CHECK: address [[ADDRESS:[1-9a-f][0-9a-f]*]] [[ADDRESS]]
    printf("address %llx %llx\n", wide, __double_as_longlong(as_double));
}

int main() {
    products<<<1, 32>>>();
    addresses<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
