// wmma.mma on fragments that no load made, in every shape and type.
#include "parts/fragments.cuh"

#define WMMA "wmma.mma.sync.aligned"
#define SHAPE(shape, a_words, b_words, a_bytes, b_bytes)                                           \
    PRODUCT(WMMA ".row.col" shape ".f32.f32", 8, 8, 8, 8, f32, f16x2)                              \
    PRODUCT(WMMA ".col.row" shape ".f16.f16", 4, 8, 8, 4, f16x2, f16x2)                            \
    PRODUCT(WMMA ".row.row" shape ".f32.f16", 8, 8, 8, 4, f16x2, f16x2)                            \
    PRODUCT(WMMA ".col.col" shape ".f16.f32", 4, 8, 8, 8, f32, f16x2)                              \
    PRODUCT(WMMA ".row.col" shape ".f32.bf16.bf16.f32", 8, a_words, b_words, 8, f32, bf16x2)       \
    PRODUCT(WMMA ".row.col" shape ".s32.s8.s8.s32", 8, a_bytes, b_bytes, 8, s32, bits)             \
    PRODUCT(WMMA ".col.row" shape ".s32.u8.u8.s32.satfinite", 8, a_bytes, b_bytes, 8, high, bits)

__device__ uint32_t high(uint32_t word) { return 0x7fffffff - word % 500000; }

SHAPE(".m16n16k16", 4, 4, 2, 2)
SHAPE(".m32n8k16", 8, 2, 4, 1)
SHAPE(".m8n32k16", 2, 8, 1, 4)
PRODUCT(WMMA ".row.col.m16n16k8.f32.tf32.tf32.f32", 8, 4, 4, 8, f32, f32)
PRODUCT(WMMA ".row.col.m8n8k32.s32.s4.s4.s32", 2, 1, 1, 2, s32, bits)
PRODUCT("wmma.mma.xor.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32", 2, 1, 1, 2, s32, bits)
PRODUCT("wmma.mma.and.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32", 2, 1, 1, 2, s32, bits)
