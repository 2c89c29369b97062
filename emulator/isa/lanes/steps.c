/* The steps that every lane-by-lane instruction shares. struct lane_steps lists their arguments. */
#include "emulator/isa/lanes/narrow.h"

#include <fenv.h>

#define UNUSED __attribute__((unused))
#define STEP(name)                                                                                 \
    static void name(UNUSED uint32_t *out, UNUSED const uint32_t *x, UNUSED const uint32_t *y,     \
                     UNUSED const uint32_t *z, UNUSED const struct lane_context *context)
#define AS(type, argument) (*(const type *)(argument))

STEP(copy) { EACH_BELOW(i, context->count) out[i] = x[i]; }

STEP(spread) {
    const uint32_t word = *x;
    EACH_BELOW(i, context->count) out[i] = word;
}

STEP(set_word) { *out = *x; }

STEP(set_rounding) { fesetround(AS(int, x)); }

STEP(unpack_mask) {
    for (unsigned first = 0, count = context->count; first < count; first += GROUP) {
        const uint32_t bits = x[first / GROUP];
        EACH_CHUNK(i, GROUP) CHUNK_AT(out + first + i) = CHUNK_MASK_AT(bits, i);
    }
}

/* The sign bit of each of 32 lanes. */
INLINE uint32_t pack_signs(const uint32_t *lanes) {
    uint32_t bits = 0;
#ifdef __AVX512DQ__
    bits = _mm512_movepi32_mask(_mm512_loadu_si512(lanes)) |
           (uint32_t)_mm512_movepi32_mask(_mm512_loadu_si512(lanes + 16)) << 16;
#elif defined __AVX2__
    EACH_CHUNK(i, GROUP) bits |= (uint32_t)_mm256_movemask_ps((__m256)CHUNK_AT(lanes + i)) << i;
#else
    for (int i = 0; i < GROUP; i++) bits |= lanes[i] >> 31 << i;
#endif
    return bits;
}

STEP(pack_word) { *out = pack_signs(x) & AS(uint64_t, y); }

STEP(pack_pair) {
    uint64_t mask = pack_signs(x);
    if (context->count == ROW) mask |= (uint64_t)pack_signs(x + GROUP) << GROUP;
    mask &= AS(uint64_t, y);
    memcpy(out, &mask, sizeof mask);
}

STEP(merge) { write_lanes(out, x, AS(uint64_t, y)); }

/* The lanes whose source exists, and may be read. */
INLINE uint64_t valid_lanes(const struct dpp *dpp, const struct lane_context *context) {
    const bool is_within_exec = context->exec == UINT64_MAX;
    if (dpp->fetch_inactive || is_within_exec) return dpp->has_source;
    uint64_t valid = 0;
    EACH_LANE(lane, dpp->has_source & context->exec)
    valid |= (context->exec >> dpp->source[lane] & 1) << lane;
    return valid;
}

STEP(find_permuted) {
    const struct dpp *dpp = &AS(struct dpp, x);
    const uint64_t writable = dpp->zero_invalid ? UINT64_MAX : valid_lanes(dpp, context);
    *(uint64_t *)out = context->exec & dpp->enabled & writable;
}

STEP(permute) {
    const struct dpp *dpp = &AS(struct dpp, y);
    const uint64_t valid = dpp->zero_invalid ? valid_lanes(dpp, context) : UINT64_MAX;
    for (unsigned i = 0, count = context->count; i < count; i += CHUNK)
        CHUNK_AT(out + i) = CHUNK_GATHER(x, dpp->source + i) & CHUNK_MASK(valid >> i);
}

STEP(swap_halves) {
    const unsigned swap = AS(struct operand, y).swap_halves;
    const unsigned low = swap & 1 ? 16 : 0, high = swap & 2 ? 0 : 16;
    EACH_BELOW(i, context->count) out[i] = (x[i] >> low & 0xffff) | x[i] >> high << 16;
}

STEP(select_bits) {
    const struct operand *operand = &AS(struct operand, y);
    const unsigned left = operand->left, right = operand->right;
    const uint32_t keep = operand->keep, flip = operand->flip;
    EACH_BELOW(i, context->count)
    out[i] = ((uint32_t)((int32_t)(x[i] << left) >> right) & keep) ^ flip;
}

STEP(widen) { EACH_BELOW(i, context->count) out[i] = float_bits(half_to_float(x[i])); }

#ifdef __F16C__
STEP(widen_half) {
    const struct operand *operand = &AS(struct operand, y);
    const __m128i keep = _mm_set1_epi16(operand->keep), flip = _mm_set1_epi16(operand->flip);
    const __m128i pick = _mm_set1_epi64x(operand->left ? 0x0d0c090805040100 : 0x0f0e0b0a07060302);
    for (unsigned first = 0, count = context->count; first < count; first += GROUP)
        EACH_CHUNK(i, GROUP) {
            const __m128i *in = (const __m128i *)(x + first + i);
            const __m128i halves =
                _mm_unpacklo_epi64(_mm_shuffle_epi8(_mm_loadu_si128(in), pick),
                                   _mm_shuffle_epi8(_mm_loadu_si128(in + 1), pick));
            CHUNK_AT(out + first + i) = (chunk)_mm256_cvtph_ps((halves & keep) ^ flip);
        }
}
#else
STEP(widen_half) {
    select_bits(out, x, y, z, context);
    widen(out, out, y, z, context);
}
#endif

STEP(narrow) {
    const unsigned count = context->count;
    if (context->mode & MODE_FP16_OVERFLOW)
        for (unsigned i = 0; i < count; i++)
            if (isfinite(as_float(out[i])))
                out[i] = float_bits(BOUNDED(as_float(out[i]), -65504.0f, 65504.0f));
#ifdef __F16C__
    for (unsigned i = 0; i < count; i += CHUNK)
        CHUNK_AT(out + i) = (chunk)_mm256_cvtepu16_epi32(
            _mm256_cvtps_ph((__m256)CHUNK_AT(out + i), _MM_FROUND_CUR_DIRECTION));
#else
    EACH_BELOW(i, count) out[i] = float_to_half(as_float(out[i]));
#endif
}

STEP(flush_halves) { EACH_BELOW(i, context->count) out[i] = x[i] & (x[i] & 0x7c00 ? ~0u : 0x8000); }

STEP(flush_floats) {
    EACH_BELOW(i, context->count) out[i] = x[i] & (x[i] & FLOAT_EXPONENT ? ~0u : FLOAT_SIGN);
}

STEP(flush_doubles) {
    EACH_BELOW(i, context->count) {
        const uint32_t low = x[i], high = x[ROW + i];
        const bool tiny = !(high & 0x7ff00000);
        out[i] = tiny ? 0 : low;
        out[ROW + i] = high & (tiny ? FLOAT_SIGN : UINT32_MAX);
    }
}

#define SCALE_AND_CLAMP(x)                                                                         \
    (scaled = (x) * scale, !clamp || (keep_nan && scaled != scaled) ? scaled                       \
                           : scaled > 0                             ? LESSER(scaled, 1)            \
                                                                    : 0)

STEP(scale_floats) {
    const float scale = AS(float, x);
    const bool clamp = AS(bool, y), keep_nan = !(context->mode & MODE_DX10_CLAMP);
    EACH_BELOW(i, context->count) {
        float scaled;
        out[i] = float_bits(SCALE_AND_CLAMP(as_float(out[i])));
    }
}

STEP(scale_doubles) {
    const float scale = AS(float, x);
    const bool clamp = AS(bool, y), keep_nan = !(context->mode & MODE_DX10_CLAMP);
    for (unsigned i = 0, count = context->count; i < count; i++) {
        double scaled;
        uint64_t bits =
            double_bits(SCALE_AND_CLAMP(as_double(out[i] | (uint64_t)out[ROW + i] << 32)));
        out[i] = bits;
        out[ROW + i] = bits >> 32;
    }
}

STEP(place) {
    const struct placement placement = AS(struct placement, z);
    const unsigned spare = 32 - placement.width, down = spare - placement.shift;
    const uint32_t field = UINT32_MAX >> spare << placement.shift;
    const uint32_t taken = placement.sign_extend ? UINT32_MAX : field;
    const uint32_t kept = placement.preserve ? ~field : 0;
    EACH_BELOW(i, context->count)
    out[i] = ((uint32_t)((int32_t)(x[i] << spare) >> down) & taken) | (y[i] & kept);
}

static void fill_rows(lane_row *rows, unsigned count, uint64_t filter, unsigned lanes) {
    for (unsigned first = 0; first < count; first += 64)
        EACH_LANE(row, filter & UINT64_MAX >> (64 - LESSER(count - first, 64))) {
            EACH_BELOW(i, lanes) rows[first + row][i] = JUNK;
        }
}

const struct lane_steps HOST(steps) = {
    .copy = copy,
    .spread = spread,
    .unpack_mask = unpack_mask,
    .permute = permute,
    .find_permuted = find_permuted,
    .swap_halves = swap_halves,
    .select = select_bits,
    .widen_half = widen_half,
    .widen = widen,
    .flush_halves = flush_halves,
    .flush_floats = flush_floats,
    .flush_doubles = flush_doubles,
    .scale_floats = scale_floats,
    .scale_doubles = scale_doubles,
    .narrow = narrow,
    .place = place,
    .merge = merge,
    .pack_word = pack_word,
    .pack_pair = pack_pair,
    .set_word = set_word,
    .set_rounding = set_rounding,
    .fill_with_junk = fill_rows,
};
