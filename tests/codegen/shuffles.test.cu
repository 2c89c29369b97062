// Every constant shuffle gives what the same shuffle gives with run-time operands, and the common
// ones avoid ds_bpermute.
// RUN: nvcc -arch=sm_86 %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
// RUN: nvcc -arch=gfx1030 -S -DBUTTERFLY %s -o - | FileCheck %s --implicit-check-not=ds_
// CHECK: v_permlanex16_b32
// CHECK-COUNT-4: v_add_f32_dpp
#include "../harness/verify.h"

#ifdef BUTTERFLY
__global__ void butterfly(float *out) {
    float sum = out[threadIdx.x];
    for (int offset = 16; offset; offset /= 2) sum += __shfl_xor_sync(whole_warp, sum, offset);
    out[threadIdx.x] = sum;
}
#else
__device__ __forceinline__ unsigned mix(int value, int operand, int width) {
    unsigned hash = __shfl_sync(whole_warp, value, operand, width);
    hash = hash * 131 + __shfl_up_sync(whole_warp, value, operand, width);
    hash = hash * 131 + __shfl_down_sync(whole_warp, value, operand, width);
    return hash * 131 + __shfl_xor_sync(whole_warp, value, operand, width);
}

__global__ void compare(int *out, int zero) {
#pragma unroll
    for (int shift = 1; shift <= 5; shift++)
#pragma unroll
        for (int operand = 0; operand < 18; operand++)
            out[threadIdx.x] += mix(threadIdx.x, operand, 1 << shift) ==
                                mix(threadIdx.x, operand + zero, (1 << shift) + zero);
}

int main() {
    for (int equal : run(compare, 96, 96, 0)) REQUIRE(equal == 5 * 18);
}
#endif
