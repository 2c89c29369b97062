/* Dot products within one register. */
#include "codegen/library/dot_product.h"

typedef _Float16 half2 __attribute__((ext_vector_type(2)));

int32_t amdgcn_sdot4(uint32_t a, uint32_t b, int32_t c, bool clamp) INTRINSIC("amdgcn.sdot4");
uint32_t amdgcn_udot4(uint32_t a, uint32_t b, uint32_t c, bool clamp) INTRINSIC("amdgcn.udot4");
int32_t amdgcn_sudot4(bool a_signed, uint32_t a, bool b_signed, uint32_t b, int32_t c, bool clamp)
    INTRINSIC("amdgcn.sudot4");
float amdgcn_fdot2(half2 a, half2 b, float c, bool clamp) INTRINSIC("amdgcn.fdot2");

static inline int32_t byte_of(uint32_t word, int index, bool is_signed) {
    uint8_t byte = word >> 8 * index;
    return is_signed ? (int8_t)byte : byte;
}

/* A signed byte is its unsigned twin, which has the top bit flipped, less 128. */
static inline uint32_t mixed_dot4(uint32_t with_sign, uint32_t without, uint32_t c) {
    const uint32_t tops = 0x80808080;
    return amdgcn_udot4(with_sign ^ tops, without, c, false) -
           amdgcn_udot4(tops, without, 0, false);
}

__attribute__((always_inline)) uint32_t __carmine_dot4(uint32_t a, uint32_t b, uint32_t c,
                                                       bool a_signed, bool b_signed) {
    if (gpu_has(GPU_DOT4_UNSIGNED) && !a_signed && !b_signed) return amdgcn_udot4(a, b, c, false);
    if (gpu_has(GPU_DOT4_MIXED)) {
        if (a_signed && b_signed) return amdgcn_sudot4(true, a, true, b, c, false);
        return amdgcn_sudot4(true, a_signed ? a : b, false, a_signed ? b : a, c, false);
    }
    if (gpu_has(GPU_DOT4_SIGNED) && a_signed && b_signed) return amdgcn_sdot4(a, b, c, false);
    if (gpu_has(GPU_DOT4_UNSIGNED) && a_signed != b_signed)
        return mixed_dot4(a_signed ? a : b, a_signed ? b : a, c);
    for (int i = 0; i < 4; i++) c += byte_of(a, i, a_signed) * byte_of(b, i, b_signed);
    return c;
}

__attribute__((always_inline)) float __carmine_dot2_f16(uint32_t a, uint32_t b, float c) {
    half2 x = __builtin_bit_cast(half2, a), y = __builtin_bit_cast(half2, b);
    if (gpu_has(GPU_DOT2_HALVES)) return amdgcn_fdot2(x, y, c, false);
    return __builtin_fmaf(x.y, y.y, __builtin_fmaf(x.x, y.x, c));
}

/* PTX's dp4a, and dp2a of the two halves of `a` and the two low bytes of `b`. */
#define DOT_PRODUCTS(types, half, byte)                                                            \
    uint32_t __carmine_dp4a_##types(uint32_t a, uint32_t b, uint32_t c) {                          \
        return __carmine_dot4(a, b, c, (half)~0 < 0, (byte)~0 < 0);                                \
    }                                                                                              \
    uint32_t __carmine_dp2a_##types(uint32_t a, uint32_t b, uint32_t c) {                          \
        return c + (half)a * (byte)b + (half)(a >> 16) * (byte)(b >> 8);                           \
    }
DOT_PRODUCTS(u32_u32, uint16_t, uint8_t)
DOT_PRODUCTS(u32_s32, uint16_t, int8_t)
DOT_PRODUCTS(s32_u32, int16_t, uint8_t)
DOT_PRODUCTS(s32_s32, int16_t, int8_t)
