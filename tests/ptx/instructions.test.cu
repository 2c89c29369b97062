// Inline PTX is ordinary IR: it folds, keeps address spaces, and finds AMD's own instructions.
// RUN: nvcc -arch=gfx942 -S %s -o - | FileCheck %s
#define KERNEL extern "C" __global__ void

// CHECK-LABEL: folds:
// CHECK: v_mov_b32{{.*}} 42
// CHECK-NOT: v_mul
KERNEL folds(int *out) { asm("mul.lo.u32 %0, %1, %2;" : "=r"(*out) : "r"(6), "r"(7)); }

// CHECK-LABEL: permute:
// CHECK: v_perm_b32
// CHECK-NEXT: global_store_dword
KERNEL permute(uint2 *v) {
    v += threadIdx.x;
    asm("prmt.b32 %0, %0, %1, 0x7250;" : "+r"(v->x) : "r"(v->y));
}

// CHECK-LABEL: dot:
// CHECK: v_dot4{{c?}}_i32_i8
KERNEL dot(int4 *v) {
    v += threadIdx.x;
    asm("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(v->x) : "r"(v->y), "r"(v->z));
}

// CHECK-LABEL: truth_table:
// CHECK: v_and_or_b32
KERNEL truth_table(int4 *v) {
    v += threadIdx.x;
    asm("lop3.b32 %0, %0, %1, %2, 0xea;" : "+r"(v->x) : "r"(v->y), "r"(v->z));
}

// CHECK-LABEL: chain:
// CHECK: v_add_co_u32
// CHECK-NOT: v_cndmask
// CHECK-COUNT-3: v_addc_co_u32
// CHECK-NOT: v_cndmask
// CHECK: s_endpgm
KERNEL chain(uint4 *v) {
    uint4 a = v[threadIdx.x], b = v[threadIdx.x + 64];
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a.x) : "r"(b.x));
    asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a.y) : "r"(b.y));
    asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a.z) : "r"(b.z));
    asm volatile("addc.u32 %0, %0, %1;" : "+r"(a.w) : "r"(b.w));
    v[threadIdx.x] = a;
}

// CHECK-LABEL: borrow:
// CHECK: v_sub_co_u32
// CHECK-NOT: v_cndmask
// CHECK-COUNT-3: v_subb_co_u32
// CHECK-NOT: v_cndmask
// CHECK: s_endpgm
KERNEL borrow(ulong2 *v) {
    ulong2 a = v[threadIdx.x], b = v[threadIdx.x + 64];
    asm("sub.cc.u64 %0, %0, %2; subc.u64 %1, %1, %3;" : "+l"(a.x), "+l"(a.y) : "l"(b.x), "l"(b.y));
    v[threadIdx.x] = a;
}

// CHECK-LABEL: spaces:
// CHECK-NOT: flat_
// CHECK: ds_add_f32
// CHECK-NOT: flat_
// CHECK: global_atomic_add_f32
// CHECK-NOT: cmpswap
// CHECK: s_endpgm
KERNEL spaces(float *out) {
    __shared__ float tile[64];
    atomicAdd(tile + threadIdx.x / 2, out[threadIdx.x]);
    __syncthreads();
    asm volatile("ld.f32 %0, [%1+4];" : "=f"(out[threadIdx.x]) : "l"(tile + threadIdx.x));
    atomicAdd(out + threadIdx.x / 2, 1.0f);
}

// CHECK-LABEL: barrier_to_the_optimiser:
// CHECK-COUNT-2: global_store_dword
KERNEL barrier_to_the_optimiser(int *out) {
    *out = 1;
    asm volatile("" ::: "memory");
    *out = 2;
}
