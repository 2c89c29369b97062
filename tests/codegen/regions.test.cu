// A long run of products is scheduled in regions, and other long code is not.
// RUN: nvcc -arch=compute_86 -ptx %s -o long.ptx
// RUN: for gpu in $GPUS; do carmine-codegen compile long.ptx --gpu=$gpu --emit=ir -o - | FileCheck %s; done
// CHECK-LABEL: define {{.*}}@shuffles
// CHECK-NOT: sched.barrier
// CHECK-LABEL: define {{.*}}@products
// CHECK: call void @llvm.amdgcn.sched.barrier(i32 0)
extern "C" __global__ void shuffles(int *out) {
    int sum = out[threadIdx.x];
#pragma unroll
    for (int i = 0; i < 256; i++) sum = 3 * sum + __shfl_xor_sync(~0u, sum, 1);
    out[threadIdx.x] = sum;
}

extern "C" __global__ void products(int4 *out, const int3 *in) {
    int4 c = {};
#pragma unroll
    for (int i = 0; i < 48; i++) {
        int3 words = in[32 * i + threadIdx.x];
        asm("mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
            "{%0,%1,%2,%3};"
            : "+r"(c.x), "+r"(c.y), "+r"(c.z), "+r"(c.w)
            : "r"(words.x), "r"(words.y), "r"(words.z));
    }
    out[threadIdx.x] = c;
}
