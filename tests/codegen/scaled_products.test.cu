// Each product's result is scaled and added before the next, so few of them are live at once.
// RUN: nvcc -arch=compute_86 -ptx %s -o scaled.ptx
// RUN: compile() { carmine-codegen compile scaled.ptx --gpu=gfx942 --stop-after=packing -o out.ll "$@"; }
// RUN: compile; FileCheck %s <out.ll
// RUN: compile --skip=matrix-scalars; not FileCheck %s <out.ll
// CHECK: call {{.*}}@__carmine_mma_on_unit
// CHECK: {{fadd|llvm.fma}}
// CHECK: call {{.*}}@__carmine_mma_on_unit
__global__ void scaled(float2 *out, const int *in, const float *scales, int rounds) {
    float sums[4] = {};
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int k = 0; k < 4; k++, in += 96, scales++) {
            int c[4] = {};
            asm("mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
                "{%0,%1,%2,%3};"
                : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
                : "r"(in[threadIdx.x]), "r"(in[threadIdx.x + 32]), "r"(in[threadIdx.x + 64]));
            for (int i = 0; i < 4; i++) sums[i] += c[i] * *scales;
        }
    }
    out[2 * threadIdx.x] = {sums[0], sums[1]};
    out[2 * threadIdx.x + 1] = {sums[2], sums[3]};
}
