// The shapes of mma that the conformance cases leave out, the sparse ones among them.
#include "parts/fragments.cuh"

#define DENSE "mma.sync.aligned."
#define VOLTA(layouts) PRODUCT(DENSE "m8n8k4" layouts ".f32.f16.f16.f32", 8, 2, 2, 8, f32, f16x2)
VOLTA(".row.col")
VOLTA(".row.row")
VOLTA(".col.col")
VOLTA(".col.row")
PRODUCT(DENSE "m8n8k4.row.row.f16.f16.f16.f16", 4, 2, 2, 4, f16x2, f16x2)
PRODUCT(DENSE "m8n8k4.row.col.f32.f16.f16.f16", 8, 2, 2, 4, f16x2, f16x2)

PRODUCT(DENSE "m16n8k128.row.col.s32.b1.b1.s32.xor.popc", 4, 2, 1, 4, s32, bits)
PRODUCT(DENSE "m8n8k16.row.col.s32.u8.s8.s32", 2, 1, 1, 2, s32, bits)

// tf32 ignores the low 13 bits of its registers.
__device__ uint32_t rough_tf32(uint32_t word) { return f32(word) | word >> 19; }
PRODUCT(DENSE "m16n8k8.row.col.f32.tf32.tf32.f32", 4, 4, 2, 4, f32, rough_tf32)

__device__ uint32_t zero(uint32_t) { return 0; }
__device__ uint32_t subnormal_f16x2(uint32_t word) { return word & 0x80078007; }
PRODUCT_WITH(DENSE "m16n8k16.row.col.f32.f16.f16.f32", 4, 4, 2, 4, "", 0, zero, subnormal_f16x2,
             f16x2)

// Only the sum saturates, not a part of it.
__device__ uint32_t near_limit(uint32_t word) { return word & 1 ? 0x7fffff00 : 0x80000100; }
PRODUCT(DENSE "m16n8k32.row.col.satfinite.s32.s8.s8.s32", 4, 4, 2, 4, near_limit, bits)
PRODUCT(DENSE "m16n8k64.row.col.satfinite.s32.s4.s4.s32", 4, 4, 2, 4, near_limit, bits)

#define SP "mma.sp.sync.aligned."
#define IN_ORDER "mma.sp::ordered_metadata.sync.aligned."
#define HALVES metadata<2>(x, 0x4e)
SPARSE(SP "m16n8k16.row.col.f32.f16.f16.f32", 4, 2, 2, 0, ORDERED, f32, f16x2)
SPARSE(SP "m16n8k16.row.col.f16.f16.f16.f16", 2, 2, 2, 3, metadata<6>(x, 0x123679), f16x2, f16x2)
SPARSE(IN_ORDER "m16n8k32.row.col.f32.f16.f16.f32", 4, 4, 4, 0, ORDERED, f32, f16x2)
SPARSE(IN_ORDER "m16n8k32.row.col.f32.bf16.bf16.f32", 4, 4, 4, 1, ORDERED, f32, bf16x2)
SPARSE(SP "m16n8k8.row.col.f32.tf32.tf32.f32", 4, 2, 2, 2, HALVES, f32, f32)
SPARSE(SP "m16n8k16.row.col.f32.tf32.tf32.f32", 4, 4, 4, 1, HALVES, f32, f32)
SPARSE(SP "m16n8k32.row.col.s32.s8.u8.s32", 4, 2, 2, 1, ORDERED, s32, bits)
SPARSE(IN_ORDER "m16n8k64.row.col.satfinite.s32.s8.s8.s32", 4, 4, 4, 0, ORDERED, near_limit, bits)
SPARSE(SP "m16n8k64.row.col.s32.s4.u4.s32", 4, 2, 2, 0, ORDERED, s32, bits)
SPARSE(SP "m16n8k128.row.col.s32.u4.s4.s32", 4, 4, 4, 0, ORDERED, s32, bits)

// f64 is a chain of fma, in the order of k.
#define ROUNDED_PRODUCT(mode)                                                                      \
    PER_THREAD("f64" mode, 32) {                                                                   \
        double d[2] = {1.0 / (tid + 3), -1.0 / (tid + 5)};                                         \
        asm volatile(DENSE "m8n8k4.row.col" mode                                                   \
                           ".f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"                      \
                     : "+d"(d[0]), "+d"(d[1])                                                      \
                     : "d"(int(x) / 7e9), "d"(int(y) / 3e9));                                      \
        return {d[0], d[1]};                                                                       \
    }
ROUNDED_PRODUCT("")
ROUNDED_PRODUCT(".rz")
ROUNDED_PRODUCT(".rm")
ROUNDED_PRODUCT(".rp")
