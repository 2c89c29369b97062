/* PTX's bit instructions. Each folds to a shift or two, or one instruction, on constant operands.
 */
#include "codegen/library/library.h"

/* The lowest `count` bits, or all 64. */
static uint64_t low_bits_64(uint32_t count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}
static uint32_t low_bits_32(uint32_t count) { return count < 32 ? (1u << count) - 1 : UINT32_MAX; }

/* A field that runs past the top is cut there. The manual counts only the low byte of a position or
 * length; NVIDIA's hardware does so for 32-bit operands alone. */
#define FIELDS(bits, counted)                                                                      \
    uint##bits##_t __carmine_bfe_u##bits(uint##bits##_t a, uint32_t position, uint32_t length) {   \
        position &= (counted);                                                                     \
        return position < bits ? a >> position & low_bits_##bits(length & (counted)) : 0;          \
    }                                                                                              \
    int##bits##_t __carmine_bfe_s##bits(int##bits##_t a, uint32_t position, uint32_t length) {     \
        position &= (counted), length &= (counted);                                                \
        if (length == 0) return 0;                                                                 \
        uint##bits##_t field = a >> (position < bits ? position : bits - 1);                       \
        uint32_t spare = length < bits ? bits - length : 0;                                        \
        return (int##bits##_t)(field << spare) >> spare;                                           \
    }                                                                                              \
    uint##bits##_t __carmine_bfi_b##bits(uint##bits##_t field, uint##bits##_t base,                \
                                         uint32_t position, uint32_t length) {                     \
        position &= (counted);                                                                     \
        if (position >= bits) return base;                                                         \
        uint##bits##_t mask = low_bits_##bits(length & (counted)) << position;                     \
        return (field << position & mask) | (base & ~mask);                                        \
    }
FIELDS(32, 0xff)
FIELDS(64, UINT32_MAX)

/* These three clamp; a caller that wraps reduces the operands first. */
uint32_t __carmine_bmsk(uint32_t position, uint32_t width) {
    return position < 32 ? low_bits_32(width) << position : 0;
}

uint32_t __carmine_szext_u32(uint32_t a, uint32_t width) { return a & low_bits_32(width); }

int32_t __carmine_szext_s32(int32_t a, uint32_t width) {
    return width < 32 ? __carmine_bfe_s32(a, 0, width) : a;
}

/* The position of set bit number `offset` from `base`, upwards or downwards. */
uint32_t __carmine_fns(uint32_t mask, uint32_t base, int32_t offset) {
    if (offset == INT32_MIN) return 0; /* as NVIDIA's does */
    if (base > 31) return UINT32_MAX;
    if (offset == 0) return mask >> base & 1 ? base : UINT32_MAX;
    uint32_t ahead = offset > 0 ? mask >> base : __builtin_bitreverse32(mask) >> (31 - base);
    uint32_t wanted = offset > 0 ? (uint32_t)offset : -(uint32_t)offset, distance = 0;
    if (wanted > (uint32_t)__builtin_popcount(ahead)) return UINT32_MAX;
    for (uint32_t step = 16; step; step /= 2)
        if ((uint32_t)__builtin_popcount(ahead & low_bits_32(distance + step)) < wanted)
            distance += step;
    return offset > 0 ? base + distance : base - distance;
}

uint32_t permute_bytes(uint32_t high, uint32_t low, uint32_t selectors) INTRINSIC("amdgcn.perm");

/* PTX has a nibble for each byte, whose top bit asks for that byte's sign; AMD has a byte. */
uint32_t __carmine_prmt(uint32_t a, uint32_t b, uint32_t c) {
    uint32_t spread = (c & 0x00ff) | (c & 0xff00) << 8;
    spread = (spread & 0x000f000f) | (spread & 0x00f000f0) << 4;
    uint32_t bytes = permute_bytes(b, a, spread & 0x07070707);
    uint32_t as_sign = (spread >> 3 & 0x01010101) * 0xff, signs = (bytes >> 7 & 0x01010101) * 0xff;
    return (bytes & ~as_sign) | (signs & as_sign);
}

/* For a table that becomes a constant only after inlining. */
uint32_t __carmine_lop3(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
    uint32_t result = 0;
#pragma unroll
    for (int row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}
