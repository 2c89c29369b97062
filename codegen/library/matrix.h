/* What the matrix files share. Under --warp-size=64, each half of a warp has matrices of its own.
 */
#pragma once

#include "codegen/library/float_bits.h"
#include "codegen/library/lanes.h"
#include "support/matrix.h"

#define VECTOR(count) __attribute__((ext_vector_type(count)))
typedef uint32_t uint2 VECTOR(2);
typedef uint32_t uint4 VECTOR(4);
typedef _Float16 half4 VECTOR(4);
typedef float float4 VECTOR(4);
typedef float float8 VECTOR(8);

static inline uint32_t lane(void) { return wave_lane() % 32; }
static inline uint32_t group(void) { return lane() / 4; }
static inline uint32_t place(void) { return lane() % 4; }

static inline uint32_t from(uint32_t value, uint32_t lane) {
    return from_lane(value, (warp_lane() & 32) | lane);
}

/* From and to the sums of ELEMENT_F16_PACKED. */
static inline uint4 unpack_sums(uint4 c) {
    half4 sums = __builtin_bit_cast(half4, (uint2)c.xz);
    return __builtin_bit_cast(uint4, __builtin_convertvector(sums, float4));
}

static inline uint4 pack_sums(uint4 c) {
    half4 sums = __builtin_convertvector(__builtin_bit_cast(float4, c), half4);
    return __builtin_shufflevector(__builtin_bit_cast(uint2, sums), (uint2){0}, 0, 2, 1, 2);
}

static inline SHARED void *address_in_lane(SHARED void *address, uint32_t lane) {
    return (SHARED void *)(uintptr_t)from((uintptr_t)address, lane);
}
