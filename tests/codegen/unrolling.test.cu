// `#pragma unroll` unrolls a loop whole, far beyond LLVM's usual limit, or else leaves it rolled.
// RUN: nvcc -arch=compute_86 -ptx %s -o loops.ptx
// RUN: carmine-codegen compile loops.ptx --gpu=gfx942 --stop-after=optimise -o out.ll
// RUN: FileCheck %s <out.ll
__device__ __forceinline__ void round_of(volatile int *words, int round) {
#pragma unroll
    for (int i = 0; i < 64; i++) words[i] = words[i + 64] ^ round;
    __syncthreads();
}

// CHECK-LABEL: @whole(
// CHECK-NOT: phi
// CHECK-COUNT-32: call void @llvm.amdgcn.s.barrier
// CHECK-NOT: phi
extern "C" __global__ void whole(int *words) {
#pragma unroll
    for (int round = 0; round < 32; round++) round_of(words, round);
}

// CHECK-LABEL: @too_long(
// CHECK: call void @llvm.amdgcn.s.barrier
// CHECK-NOT: call void @llvm.amdgcn.s.barrier
extern "C" __global__ void too_long(int *words) {
#pragma unroll
    for (int round = 0; round < 1024; round++) round_of(words, round);
}

// CHECK-LABEL: @uncounted(
// CHECK: load volatile
// CHECK-COUNT-64: store volatile
// CHECK-NOT: store volatile
extern "C" __global__ void uncounted(int *words, int rounds) {
#pragma unroll
    for (int round = 0; round < rounds; round++)
#pragma unroll
        for (int i = 0; i < 64; i++) ((volatile int *)words)[i] = ((volatile int *)words)[i + 64];
}
