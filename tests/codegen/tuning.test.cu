// Each pass of codegen/tune changes the code that it is meant for, and spares the case beside it.
// RUN: nvcc -arch=gfx1030 -S %s -o - | FileCheck %s --check-prefixes=CHECK,RDNA
// RUN: nvcc -arch=gfx942 -S %s -o - | FileCheck %s --check-prefixes=CHECK,CDNA
#define KERNEL extern "C" __global__ void

// CHECK-LABEL: {{^}}indexed:
// RDNA: s_waitcnt lgkmcnt(0)
// RDNA-NOT: s_load
// CHECK: s_cbranch_execz
// CHECK-NOT: {{s_load|v_ashr}}
// CHECK-COUNT-2: v_mad_i64_i32 {{.*}}, 4, s[
// CDNA: .amdhsa_user_sgpr_kernarg_preload_length 6
KERNEL indexed(int count, const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = in[i];
}

// CHECK-LABEL: {{^}}looked_up:
// CHECK-NOT: {{v_mad_|v_add_co|_u64}}
// CHECK: s_endpgm
KERNEL looked_up(const char *table, const unsigned *in, int *out) {
    out[threadIdx.x + 4096] = table[in[threadIdx.x] & 255];
}

// CHECK-LABEL: {{^}}softened:
// CHECK-NOT: v_cmp
// CHECK: v_rsq_f32
KERNEL softened(float *x) { x[0] = rsqrtf(x[1] * x[1] + x[2] * x[2] + 1e-9f); }

// CHECK-LABEL: {{^}}maybe_tiny:
// CHECK: v_cmp
// CHECK: v_rsq_f32
KERNEL maybe_tiny(float *x) { x[0] = rsqrtf(x[1] * x[2] + 1e-9f); }

// CHECK-LABEL: {{^}}largest:
// CHECK: v_max_f32
// CHECK-NOT: v_max_f32
// CHECK: s_endpgm
KERNEL largest(float *x) { x[threadIdx.x] = fmaxf(x[threadIdx.x], x[threadIdx.x + 1]); }

// CHECK-LABEL: {{^}}chained:
// CHECK-NOT: {{v_pk_mul|v_add_f32}}
// CHECK: s_endpgm
KERNEL chained(const float *a, const float *b, float *sums) {
    float sum = sums[threadIdx.x];
    for (int i = 0; i < 16; i++) sum += a[16 * threadIdx.x + i] * b[16 * threadIdx.x + i];
    sums[threadIdx.x] = sum;
}

// CHECK-LABEL: {{^}}agreeing:
// CHECK: v_bfe_i32
// CHECK-NOT: v_cndmask
// CHECK: s_endpgm
KERNEL agreeing(unsigned *x) {
    unsigned digit = x[threadIdx.x], peers = ~0u;
#pragma unroll
    for (int bit = 1; bit < 5; bit++) {
        bool set = digit >> bit & 1;
        unsigned votes = __ballot_sync(~0u, set);
        peers &= set ? votes : ~votes;
    }
    x[threadIdx.x] = peers;
}

// CHECK-LABEL: {{^}}through_shared:
// CHECK: s_barrier
// CHECK-NOT: buffer_gl0_inv
// CHECK: s_endpgm
KERNEL through_shared(int *x) {
    __shared__ int tile[1024];
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = tile[threadIdx.x ^ 64];
}

// The write reaches the barrier only in the next round.
// CHECK-LABEL: {{^}}through_global:
// CHECK: s_barrier
// RDNA: buffer_gl0_inv
// CHECK: s_endpgm
KERNEL through_global(int *x, int rounds) {
#pragma unroll 1
    for (int i = 0; i < rounds; i++) {
        __syncthreads();
        x[(i + 1) * 1024 + threadIdx.x] = x[i * 1024 + (threadIdx.x ^ 64)];
    }
}

// CHECK-LABEL: {{^}}after_flag:
// CHECK: s_barrier
// RDNA: buffer_gl0_inv
// CHECK: s_endpgm
KERNEL after_flag(volatile int *flag, int *x) {
    int ready = *flag;
    __syncthreads();
    if (ready) x[threadIdx.x] += 1;
}

// CHECK-LABEL: {{^}}one_adds:
// CHECK-NOT: {{v_mbcnt|v_readlane}}
// CHECK: global_atomic_add
KERNEL one_adds(const int *x, int *total) {
    int value = x[threadIdx.x];
    if (threadIdx.x % 32 == 0) atomicAdd(total, value);
}

// CHECK-LABEL: {{^}}all_add:
// CHECK: v_readlane
// CHECK: global_atomic_add
KERNEL all_add(const int *x, int *total) { atomicAdd(total, x[threadIdx.x]); }

// CHECK-LABEL: {{^}}broadcast:
// RDNA: v_readlane_b32
// CDNA: ds_bpermute_b32
KERNEL broadcast(int *x, int lane) { x[threadIdx.x] = __shfl_sync(~0u, x[threadIdx.x], lane); }

// A warp of a block that is 48 threads wide spans two values of threadIdx.x / 32.
// CHECK-LABEL: {{^}}gather:
// CHECK: ds_bpermute_b32
KERNEL gather(int *x) { x[threadIdx.x] = __shfl_sync(~0u, x[threadIdx.x], threadIdx.x / 32); }

// CHECK-LABEL: {{^}}halves:
// CHECK-NOT: v_mul_{{lo|hi}}
// CHECK: v_mad_u64_u32
// CHECK-NOT: {{v_mul_lo|v_mul_hi|v_mad_u64}}
// CHECK: s_endpgm
KERNEL halves(uint2 *x) {
    uint2 factors = x[threadIdx.x];
    x[threadIdx.x] = {factors.x * factors.y + 1, __umulhi(factors.y, factors.x) ^ 5};
}

// CHECK-LABEL: {{^}}majority:
// CHECK: v_bfi_b32
KERNEL majority(uint3 *x) {
    uint3 &v = x[threadIdx.x];
    asm("lop3.b32 %0, %0, %1, %2, 0xe8;" : "+r"(v.x) : "r"(v.y), "r"(v.z));
}
