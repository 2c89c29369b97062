/* Matrix instructions by shuffles; support/matrix.h has the layout. */
#include "codegen/library/matrix.h"
#include "codegen/library/dot_product.h"
#include "codegen/library/float_bits.h"

typedef double double2 VECTOR(2);

uint32_t amdgcn_perm(uint32_t high, uint32_t low, uint32_t bytes) INTRINSIC("amdgcn.perm");

static inline uint64_t from_wide(uint64_t value, uint32_t lane) {
    return (uint64_t)from(value >> 32, lane) << 32 | from(value, lane);
}

/* For the lowerings that work out their own addresses. */
uint32_t __carmine_matrix_group(void) { return group(); }
uint32_t __carmine_matrix_place(void) { return place(); }
void __carmine_matrix_meet(void) { converge(all_lanes, MEETING_ALIGNED); }

/* Lane 8 * matrix + row supplies a row's address. */
SHARED uint32_t *__carmine_matrix_word(SHARED void *row, uint32_t matrix) {
    return (SHARED uint32_t *)address_in_lane(row, 8 * matrix + group()) + place();
}

uint32_t __carmine_movmatrix(uint32_t pair) {
    converge(all_lanes, MEETING_ALIGNED);
    uint32_t source = 8 * place() + group() / 2;
    return amdgcn_perm(from(pair, source + 4), from(pair, source),
                       group() % 2 ? 0x07060302 : 0x05040100);
}

static inline uint32_t fma_bits(uint32_t a, uint32_t b, uint32_t c) {
    return bits_f32(__builtin_fmaf(from_bits_f32(a), from_bits_f32(b), from_bits_f32(c)));
}

FOLDED static inline uint32_t dot(uint32_t a, uint32_t b, uint32_t c, enum matrix_element a_element,
                                  enum matrix_element b_element) {
    switch (a_element) {
    case ELEMENT_F16: return bits_f32(__carmine_dot2_f16(a, b, from_bits_f32(c)));
    case ELEMENT_BF16: return fma_bits(a >> 16 << 16, b >> 16 << 16, fma_bits(a << 16, b << 16, c));
    case ELEMENT_F32: return fma_bits(a, b, c);
    case ELEMENT_BITS_XOR: return c + __builtin_popcount(a ^ b);
    case ELEMENT_BITS_AND: return c + __builtin_popcount(a & b);
    default: return __carmine_dot4(a, b, c, a_element == ELEMENT_S8, b_element == ELEMENT_S8);
    }
}

FOLDED static inline uint4 take_word(uint4 c, uint2 a, uint32_t b, uint32_t word,
                                     enum matrix_element a_element, enum matrix_element b_element) {
    uint32_t top = from(a.x, 4 * group() + word), bottom = from(a.y, 4 * group() + word);
    uint32_t even = from(b, 8 * place() + word), odd = from(b, 8 * place() + 4 + word);
    return (uint4){
        dot(top, even, c.x, a_element, b_element), dot(top, odd, c.y, a_element, b_element),
        dot(bottom, even, c.z, a_element, b_element), dot(bottom, odd, c.w, a_element, b_element)};
}

FOLDED uint4 __carmine_mma(uint4 c, uint4 a, uint2 b, enum matrix_element a_element,
                           enum matrix_element b_element, unsigned steps) {
#pragma unroll
    for (unsigned i = 0; i < 4 * MATRIX_MOST_STEPS; i++)
        if (i < 4 * steps)
            c = take_word(c, i < 4 ? a.xy : a.zw, b[i / 4], i % 4, a_element, b_element);
    return c;
}

FOLDED static inline uint4 multiply_rolled(uint4 c, uint4 a, uint2 b, enum matrix_element element,
                                           unsigned steps) {
#pragma nounroll
    for (unsigned word = 0; word < 4; word++) {
        c = take_word(c, a.xy, b.x, word, element, element);
        if (steps > 1) c = take_word(c, a.zw, b.y, word, element, element);
    }
    return c;
}

/* For where the unit cannot run. Rolled and out of line, so that it costs the kernel few registers
 * and the register allocator no blocks. */
#define FALLBACK(element)                                                                          \
    __attribute__((noinline)) static uint4 fallback_##element(uint4 c, uint4 a, uint2 b,           \
                                                              unsigned steps) {                    \
        return multiply_rolled(c, a, b, element, steps);                                           \
    }
FALLBACK(ELEMENT_F16)
FALLBACK(ELEMENT_BF16)
FALLBACK(ELEMENT_F32)
FALLBACK(ELEMENT_S8)

__attribute__((noinline)) static uint2 fallback_packed(uint2 c, uint4 a, uint2 b, unsigned steps) {
    return pack_sums(multiply_rolled(unpack_sums(c.xxyy), a, b, ELEMENT_F16, steps)).xz;
}

FOLDED uint4 __carmine_mma_fallback(uint4 c, uint4 a, uint2 b, enum matrix_element a_element,
                                    enum matrix_element b_element, unsigned steps) {
    if (a_element == ELEMENT_F16) return fallback_ELEMENT_F16(c, a, b, steps);
    if (a_element == ELEMENT_F16_PACKED) return fallback_packed(c.xz, a, b, steps).xxyy;
    if (a_element == ELEMENT_BF16) return fallback_ELEMENT_BF16(c, a, b, steps);
    if (a_element == ELEMENT_F32) return fallback_ELEMENT_F32(c, a, b, steps);
    if (a_element == ELEMENT_S8 && b_element == ELEMENT_S8)
        return fallback_ELEMENT_S8(c, a, b, steps);
    return __carmine_mma(c, a, b, a_element, b_element, steps);
}

/* m8n8k4, as a chain of fma in the order of K. */
FOLDED double2 __carmine_mma_f64(double2 c, double a, double b, unsigned mode) {
#pragma unroll
    for (int k = 0; k < 4; k++) {
        double left = from_bits_f64(from_wide(bits_f64(a), 4 * group() + k));
        c.x = __carmine_fma_f64(left, from_bits_f64(from_wide(bits_f64(b), 8 * place() + k)), c.x,
                                mode);
        c.y = __carmine_fma_f64(left, from_bits_f64(from_wide(bits_f64(b), 8 * place() + 4 + k)),
                                c.y, mode);
    }
    return c;
}

/* The dense word of a sparse A. The four words that a group holds in `sparse` spread over two
 * steps, of which this is `step`. Lane `holder` of the group has their indices, from bit `first` of
 * its `metadata`: a nibble places two halves among four, or two bytes among four. */
FOLDED uint32_t __carmine_mma_expand(uint32_t sparse, uint32_t step, uint32_t metadata,
                                     uint32_t holder, uint32_t first, bool of_bytes) {
    uint32_t word = 2 * step + place() / 2, part = place() % 2;
    uint32_t pair = from(sparse, 4 * group() + word);
    uint32_t indices = from(metadata, 4 * group() + holder) >> first;
    if (of_bytes) {
        indices >>= 8 * word + 4 * part, pair >>= 16 * part;
        return (pair & 0xff) << 8 * (indices & 3) | (pair >> 8 & 0xff) << 8 * (indices >> 2 & 3);
    }
    indices >>= 4 * word;
    uint64_t spread = (uint64_t)(pair & 0xffff) << 16 * (indices & 3) |
                      (uint64_t)(pair >> 16) << 16 * (indices >> 2 & 3);
    return spread >> 32 * part;
}

/* m8n8k4 on halves is four products. Each is shared by a group of the lower 16 lanes, with lines 0
 * to 3, and the same group of the upper 16. A line is a row of A or a column of B. */
static inline uint32_t holder_of(uint32_t line) { return (lane() & 12) | line / 4 * 16 | line % 4; }

FOLDED static inline half4 read_line(uint2 fragment, uint32_t line, bool along_k) {
    uint64_t bits = __builtin_bit_cast(uint64_t, fragment), gathered = 0;
    if (along_k) return __builtin_bit_cast(half4, from_wide(bits, holder_of(line)));
#pragma unroll
    for (int k = 0; k < 4; k++)
        gathered |= (from_wide(bits, holder_of(line / 4 * 4 + k)) >> line % 4 * 16 & 0xffff)
                    << 16 * k;
    return __builtin_bit_cast(half4, gathered);
}

/* Where element `i` of the lane's f32 accumulators lies. In f16 a lane holds one whole row. */
static inline uint32_t own_row(void) { return lane() / 16 * 4 + place(); }
static inline uint32_t f32_row(int i) { return (own_row() & 5) | (i & 2); }
static inline uint32_t f32_column(int i) { return (i & 5) | (lane() & 2); }

FOLDED float8 __carmine_mma_quads(float8 c, uint2 a, uint2 b, bool a_along_k, bool b_along_k,
                                  bool c_is_f32, bool d_is_f32) {
    float8 d;
#pragma unroll
    for (int i = 0; i < 8; i++) {
        uint32_t row = d_is_f32 ? f32_row(i) : own_row(), column = d_is_f32 ? f32_column(i) : i;
        float sum = c[i];
        if (c_is_f32 != d_is_f32) {
            uint32_t low = from(bits_f32(c[i & 5]), holder_of(row));
            uint32_t high = from(bits_f32(c[i | 2]), holder_of(row));
            sum = from_bits_f32(column & 2 ? high : low);
        }
        half4 left = read_line(a, row, a_along_k), right = read_line(b, column, b_along_k);
        for (int k = 0; k < 4; k++) sum = __builtin_fmaf(left[k], right[k], sum);
        d[i] = sum;
    }
    return d;
}
