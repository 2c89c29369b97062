/* 16x16 products on MFMA and WMMA, for codegen/matrix/. Two products of support/matrix.h that share
 * their A make one: the registers of the second B and the second C follow those of the first.
 *
 * Every layout names an element by the bits of a lane and of a register, so converting one to
 * another permutes those bits. Below, `half` chooses the lines 8 to 15 of a matrix. */
#include "codegen/library/matrix.h"

typedef uint32_t uint8 VECTOR(8);
typedef int32_t int4 VECTOR(4);
typedef int32_t int8 VECTOR(8);
typedef int16_t short4 VECTOR(4);
typedef int16_t short16 VECTOR(16);
typedef _Float16 half16 VECTOR(16);

#define AS __builtin_bit_cast

float4 mfma_f16(half4, half4, float4, int, int, int) INTRINSIC("amdgcn.mfma.f32.16x16x16f16");
float4 mfma_bf16(short4, short4, float4, int, int, int)
    INTRINSIC("amdgcn.mfma.f32.16x16x16bf16.1k");
float4 mfma_f32(float, float, float4, int, int, int) INTRINSIC("amdgcn.mfma.f32.16x16x4f32");
int4 mfma_s8(int64_t, int64_t, int4, int, int, int) INTRINSIC("amdgcn.mfma.i32.16x16x32.i8");
float8 wmma_f16(half16, half16, float8) INTRINSIC("amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16");
float8 wmma_bf16(short16, short16, float8) INTRINSIC("amdgcn.wmma.f32.16x16x16.bf16.v8f32.v16i16");
int8 wmma_bytes(bool a_signed, int4 a, bool b_signed, int4 b, int8 c, bool clamp)
    INTRINSIC("amdgcn.wmma.i32.16x16x16.iu8.v8i32.v4i32");

static inline uint32_t lane_bit(int bit) { return wave_lane() >> bit & 1; }
static inline uint2 swap_if(bool condition, uint2 pair) {
    return (uint2){condition ? pair.y : pair.x, condition ? pair.x : pair.y};
}

/* MFMA spreads each warp's matrix over the whole wavefront, and gives the two warps a register
 * each. A lane is 16 * place + 8 * half + line, except in B, whose columns are so ordered that a
 * lane's four sums are those that NVIDIA gives to one place. */

/* From a register for each half to one for each warp. Half the lanes take from each warp at once.
 */
static inline uint2 mfma_spread(uint2 halves, bool is_b) {
    uint32_t half = lane_bit(is_b ? 1 : 3);
    uint32_t line = is_b ? (wave_lane() >> 1 & 6) | lane_bit(0) : wave_lane() % 8;
    uint32_t source = 32 * half + 4 * line + wave_lane() / 16;
    uint2 sent = swap_if(lane_bit(5), halves);
    return swap_if(half, (uint2){__builtin_amdgcn_ds_bpermute(4 * source, sent.x),
                                 __builtin_amdgcn_ds_bpermute(4 * (source ^ 32), sent.y)});
}

static inline uint2 mfma_collect(uint2 warps) {
    uint32_t source = 16 * place() + 8 * lane_bit(5) + group();
    uint2 sent = swap_if(lane_bit(3), warps);
    return swap_if(lane_bit(5), (uint2){__builtin_amdgcn_ds_bpermute(4 * source, sent.x),
                                        __builtin_amdgcn_ds_bpermute(4 * (source ^ 8), sent.y)});
}

static inline uint8 mfma_operand(uint4 steps, bool is_b) {
    uint2 first = mfma_spread(steps.xy, is_b), second = mfma_spread(steps.zw, is_b);
    return (uint8){first.x, second.x, first.y, second.y, 0, 0, 0, 0};
}

/* Computes the transpose, which makes B the instruction's first operand. */
FOLDED static inline uint4 mfma(uint4 c, uint2 a, uint2 b, enum matrix_element element,
                                unsigned steps) {
    float4 sums = AS(float4, c);
    switch (element) {
    case ELEMENT_F16: return AS(uint4, mfma_f16(AS(half4, b), AS(half4, a), sums, 0, 0, 0));
    case ELEMENT_F16_PACKED:
        sums = mfma_f16(AS(half4, b), AS(half4, a), AS(float4, unpack_sums(c)), 0, 0, 0);
        return pack_sums(AS(uint4, sums));
    case ELEMENT_BF16: return AS(uint4, mfma_bf16(AS(short4, b), AS(short4, a), sums, 0, 0, 0));
    case ELEMENT_S8:
        return AS(uint4, mfma_s8(AS(int64_t, b), AS(int64_t, a), AS(int4, c), 0, 0, 0));
    default:
        sums = mfma_f32(from_bits_f32(b.x), from_bits_f32(a.x), sums, 0, 0, 0);
        if (steps > 1) sums = mfma_f32(from_bits_f32(b.y), from_bits_f32(a.y), sums, 0, 0, 0);
        return AS(uint4, sums);
    }
}

/* WMMA wants a whole line of A and of B in each lane, the same in both rows of 16 lanes. The lines
 * are so ordered that its sums differ from NVIDIA's by two exchanges within a row. */

FOLDED uint32_t __carmine_wmma_line(bool is_left) {
    if (is_left) return 8 * lane_bit(2) + 4 * lane_bit(0) + 2 * lane_bit(3) + lane_bit(1);
    return 8 * lane_bit(3) + 2 * place() + lane_bit(2);
}

/* Of the rows that the lanes give to ldmatrix.x4, the one with a step of this lane's line. */
FOLDED SHARED void *__carmine_wmma_left_row(SHARED void *row, uint32_t step) {
    return address_in_lane(row, 16 * step + __carmine_wmma_line(true));
}

FOLDED SHARED void *__carmine_wmma_right_row(SHARED void *row, uint32_t step) {
    uint32_t line = __carmine_wmma_line(false);
    return address_in_lane(row, line / 8 * 16 + 8 * step + line % 8);
}

/* Exchanges the choice between two registers with a bit of the lane. */
static inline uint2 exchange(uint2 pair, int bit) {
    uint32_t partner = lane() ^ 1 << bit;
    uint2 theirs = {from(pair.x, partner), from(pair.y, partner)};
    return (uint2){lane_bit(bit) ? theirs.y : pair.x, lane_bit(bit) ? pair.y : theirs.x};
}

static inline uint4 wmma_step(uint2 halves, bool is_left) {
    uint32_t line = __carmine_wmma_line(is_left), source = line % 8 * 4 + line / 8 * 2;
    uint2 words = exchange(halves, 1);
    return (uint4){from(words.x, source), from(words.x, source + 1), from(words.y, source),
                   from(words.y, source + 1)};
}

static inline uint8 wmma_operand(uint4 steps, bool is_left) {
    return __builtin_shufflevector(wmma_step(steps.xy, is_left), wmma_step(steps.zw, is_left), 0, 1,
                                   2, 3, 4, 5, 6, 7);
}

/* Its own inverse. */
static inline uint8 wmma_sums(uint8 c) {
    c.s04 = exchange(c.s04, 3), c.s15 = exchange(c.s15, 3);
    c.s26 = exchange(c.s26, 3), c.s37 = exchange(c.s37, 3);
    c.s01 = exchange(c.s01, 2), c.s23 = exchange(c.s23, 2);
    c.s45 = exchange(c.s45, 2), c.s67 = exchange(c.s67, 2);
    return c;
}

FOLDED static inline int8 wmma_byte_step(int8 c, uint4 a, uint4 b, enum matrix_element a_element,
                                         enum matrix_element b_element) {
    int4 left = AS(int4, a), right = AS(int4, b);
    if (a_element == ELEMENT_S8 && b_element == ELEMENT_S8)
        return wmma_bytes(true, left, true, right, c, false);
    if (a_element == ELEMENT_S8) return wmma_bytes(true, left, false, right, c, false);
    if (b_element == ELEMENT_S8) return wmma_bytes(false, left, true, right, c, false);
    return wmma_bytes(false, left, false, right, c, false);
}

FOLDED uint8 __carmine_unit_left(uint4 a) {
    return gpu_has(GPU_MFMA) ? mfma_operand(a, false) : wmma_operand(a, true);
}

FOLDED uint8 __carmine_unit_right(uint4 b) {
    return gpu_has(GPU_MFMA) ? mfma_operand(b.xzyw, true) : wmma_operand(b.xzyw, false);
}

FOLDED uint8 __carmine_unit_enter(uint8 c) {
    if (!gpu_has(GPU_MFMA)) return wmma_sums(c);
    uint8 sums;
    sums.s04 = mfma_spread(c.s02, false), sums.s15 = mfma_spread(c.s13, false);
    sums.s26 = mfma_spread(c.s46, false), sums.s37 = mfma_spread(c.s57, false);
    return sums;
}

FOLDED uint8 __carmine_unit_leave(uint8 sums) {
    if (!gpu_has(GPU_MFMA)) return wmma_sums(sums);
    uint8 d;
    d.s02 = mfma_collect(sums.s04), d.s13 = mfma_collect(sums.s15);
    d.s46 = mfma_collect(sums.s26), d.s57 = mfma_collect(sums.s37);
    return d;
}

FOLDED uint8 __carmine_unit_multiply(uint8 c, uint8 a, uint8 b, enum matrix_element a_element,
                                     enum matrix_element b_element, unsigned steps) {
    if (gpu_has(GPU_MFMA)) {
        c.lo = mfma(c.lo, a.s01, b.s01, a_element, steps);
        c.hi = mfma(c.hi, a.s23, b.s23, a_element, steps);
        return c;
    }
    if (a_element == ELEMENT_F16)
        return AS(uint8, wmma_f16(AS(half16, a), AS(half16, b), AS(float8, c)));
    if (a_element == ELEMENT_BF16)
        return AS(uint8, wmma_bf16(AS(short16, a), AS(short16, b), AS(float8, c)));
    int8 sums = wmma_byte_step(AS(int8, c), a.lo, b.lo, a_element, b_element);
    return AS(uint8, steps > 1 ? wmma_byte_step(sums, a.hi, b.hi, a_element, b_element) : sums);
}
