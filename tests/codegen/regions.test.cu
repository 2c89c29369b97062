// A long run of products is scheduled in regions, unless they share their B. Other code is not.
// RUN: nvcc -arch=compute_86 -ptx %s -o long.ptx
// RUN: for gpu in $GPUS; do carmine-codegen compile long.ptx --gpu=$gpu --emit=ir -o - | FileCheck %s; done
// RUN: carmine-codegen compile long.ptx --gpu=gfx1030 --kernel=thrice --resource-usage -o out 2>&1 | FileCheck %s --check-prefix=ROOMY
// RUN: carmine-codegen compile long.ptx --gpu=gfx1030 --kernel=thrice --resource-usage -o out --skip=regions 2>&1 | not FileCheck %s --check-prefix=ROOMY
// RUN: carmine-codegen compile long.ptx --gpu=gfx1030 --kernel=tile --emit=ir -o tile.ll
// RUN: test $(grep -c 'call.*sdot4' tile.ll) -gt 3000; not grep sched.barrier tile.ll
// ROOMY: , 0 bytes scratch
// CHECK-LABEL: define {{.*}}@shuffles
// CHECK-NOT: sched.barrier
// CHECK-LABEL: define {{.*}}@products
// CHECK: call void @llvm.amdgcn.sched.barrier(i32 0)
extern "C" __global__ void shuffles(int *out) {
    int sum = out[threadIdx.x];
#pragma unroll
    for (int i = 0; i < 640; i++)
        sum = (3 * sum + __shfl_xor_sync(~0u, sum, 1) ^ sum >> 3) * (sum | i);
    out[threadIdx.x] = sum;
}

__device__ __forceinline__ void multiply(int4 &c, int2 a, int b) {
    asm("mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
        "{%0,%1,%2,%3};"
        : "+r"(c.x), "+r"(c.y), "+r"(c.z), "+r"(c.w)
        : "r"(a.x), "r"(a.y), "r"(b));
}

extern "C" __global__ void products(int4 *out, const int3 *in) {
    int4 c = {};
#pragma unroll
    for (int i = 0; i < 192; i++) {
        int3 words = in[32 * i + threadIdx.x];
        multiply(c, {words.x, words.y}, words.z);
    }
    out[threadIdx.x] = c;
}

// A takes 96 registers, and would take 384 if it stayed spread between its uses.
extern "C" __global__ void __launch_bounds__(32) thrice(int4 *out, const int2 *a, const int *b) {
    int4 c = {};
#pragma unroll
    for (int i = 0; i < 144; i++)
        multiply(c, a[32 * (i % 48) + threadIdx.x], b[32 * i + threadIdx.x]);
    out[threadIdx.x] = c;
}

extern "C" __global__ void tile(int4 *out, const int2 *a, const int *b) {
    int4 c[8] = {};
#pragma unroll
    for (int i = 0; i < 192; i++)
        multiply(c[i % 8], a[i / 8 * 32 + threadIdx.x], b[i % 8 * 32 + threadIdx.x]);
    for (int i = 0; i < 8; i++) out[32 * i + threadIdx.x] = c[i];
}
