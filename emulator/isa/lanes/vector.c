/* What every lane-by-lane instruction shares: operands and their modifiers before the row's
 * arithmetic; output modifiers, narrowing and the merge under EXEC after it. */
#include "emulator/isa/lanes/narrow.h"

#include <fenv.h>
#include <stdalign.h>

typedef struct {
    alignas(64) uint32_t words[2 * ROW];
} buffer;

/* The sign bit of each lane. */
INLINE uint64_t pack_signs(const uint32_t *lanes, unsigned count) {
    uint64_t mask = 0;
    for (unsigned first = 0; first < count; first += GROUP) {
        uint32_t bits = 0;
#ifdef __AVX512DQ__
        bits = _mm512_movepi32_mask(_mm512_loadu_si512(lanes + first)) |
               (uint32_t)_mm512_movepi32_mask(_mm512_loadu_si512(lanes + first + 16)) << 16;
#elif defined __AVX2__
#pragma GCC unroll 4
        for (int i = 0; i < GROUP; i += CHUNK)
            bits |= (uint32_t)_mm256_movemask_ps((__m256)CHUNK_AT(lanes + first + i)) << i;
#else
        for (int i = 0; i < GROUP; i++) bits |= lanes[first + i] >> 31 << i;
#endif
        mask |= (uint64_t)bits << first;
    }
    return mask;
}

static void flush_denormals(uint32_t *words, enum type type, unsigned count) {
    if (type == F64) {
        EACH_BELOW(i, count) {
            bool tiny = !(words[ROW + i] & 0x7ff00000);
            words[i] = tiny ? 0 : words[i];
            words[ROW + i] &= tiny ? FLOAT_SIGN : UINT32_MAX;
        }
        return;
    }
    uint32_t exponent = type == F16 ? 0x7c00 : FLOAT_EXPONENT;
    uint32_t sign = type == F16 ? 0x8000 : FLOAT_SIGN;
    EACH_BELOW(i, count) words[i] &= words[i] & exponent ? UINT32_MAX : sign;
}

static const uint32_t *modify(const struct operand *operand, const uint32_t *in, uint32_t *out,
                              bool flush, unsigned count) {
    bool wide = type_is_64_bit(operand->type);
    unsigned top = wide ? ROW : 0, left = operand->left, right = operand->right;
    uint32_t keep = operand->keep, flip = operand->flip;
    if (wide) EACH_BELOW(i, count) out[i] = in[i];
    if (operand->swap_halves) {
        unsigned low = operand->swap_halves & 1 ? 16 : 0, high = operand->swap_halves & 2 ? 0 : 16;
        EACH_BELOW(i, count) out[i] = (in[i] >> low & 0xffff) | in[i] >> high << 16;
        in = out;
    }
    const uint32_t *from = in + top;
    uint32_t *to = out + top;
    EACH_BELOW(i, count) to[i] = ((uint32_t)((int32_t)(from[i] << left) >> right) & keep) ^ flip;
    if (flush) flush_denormals(out, operand->type, count);
    if (operand->type == F16) EACH_BELOW(i, count) out[i] = float_bits(half_to_float(out[i]));
    return out;
}

/* An operand's lanes, as the lane function wants them. */
INLINE const uint32_t *prepare(const struct isa_wave *wave, const struct operand *operand,
                               unsigned flushed, unsigned count, uint32_t *spare) {
    const uint32_t *lanes = spare;
    if (operand->reg >= VGPR) {
        lanes = wave_row(wave, operand);
    } else if (operand->type == MASK) {
        uint64_t mask = wave_scalar(wave, operand);
        uint32_t halves[2] = {mask, mask >> GROUP};
        for (unsigned first = 0; first < count; first += GROUP)
            EACH_BELOW(i, GROUP) spare[first + i] = halves[first / GROUP] >> (uint32_t)i & 1;
    } else {
        uint64_t value = wave_scalar(wave, operand);
        EACH_BELOW(i, count) spare[i] = value;
        if (operand->type >= U64) EACH_BELOW(i, count) spare[ROW + i] = value >> 32;
    }
    bool flush = flushed >> operand->type & 1;
    return operand->modified || flush ? modify(operand, lanes, spare, flush, count) : lanes;
}

/* Runs the row's arithmetic. `permuted` replaces the first source when it is not NULL. */
static void compute(const struct isa_wave *wave, const struct inst *inst, unsigned count,
                    const uint32_t *permuted, uint32_t *out) {
    unsigned flushed = wave->flushed_inputs | inst->flushed;
    const uint32_t *in[4] = {0};
    for (int i = 0; i < inst->source_count; i++) {
        const struct operand *source = &inst->src[i];
        uint32_t *spare = wave->v[SPARE_SOURCES + 2 * i];
        in[i] = i == 0 && permuted
                    ? modify(source, permuted, spare, flushed >> source->type & 1, count)
                    : prepare(wave, source, flushed, count, spare);
    }
    struct lane_context context = {wave->v[SPARE_CARRY], in[3], count, inst->selector, wave->mode};
    inst->lanes(out, in[0], in[1], in[2], &context);
}

#define SCALE_AND_CLAMP(x)                                                                         \
    (scaled = (x) * scale, !clamp || (keep_nan && scaled != scaled) ? scaled                       \
                           : scaled > 0                             ? LESSER(scaled, 1)            \
                                                                    : 0)

static void apply_output_modifiers(const struct isa_wave *wave, const struct inst *inst,
                                   uint32_t *out, bool flush, unsigned count) {
    static const float scales[] = {1, 2, 4, 0.5f};
    /* The hardware ignores OMOD in IEEE mode, and when it keeps denormal results. */
    float scale = flush && !(wave->mode & MODE_IEEE) ? scales[inst->omod] : 1;
    bool clamp = inst->clamp, keep_nan = !(wave->mode & MODE_DX10_CLAMP);
    if (inst->dst.type != F64) {
        EACH_BELOW(i, count) {
            float scaled;
            out[i] = float_bits(SCALE_AND_CLAMP(as_float(out[i])));
        }
        return;
    }
    for (unsigned i = 0; i < count; i++) {
        double scaled;
        uint64_t bits =
            double_bits(SCALE_AND_CLAMP(as_double(out[i] | (uint64_t)out[ROW + i] << 32)));
        out[i] = bits;
        out[ROW + i] = bits >> 32;
    }
}

static void narrow_to_halves(const struct isa_wave *wave, uint32_t *out, unsigned count) {
    if (wave->mode & MODE_FP16_OVERFLOW)
        for (unsigned i = 0; i < count; i++)
            if (isfinite(as_float(out[i])))
                out[i] = float_bits(BOUNDED(as_float(out[i]), -65504.0f, 65504.0f));
    EACH_BELOW(i, count) out[i] = float_to_half(as_float(out[i]));
}

static void finish(const struct isa_wave *wave, const struct inst *inst, uint32_t *out,
                   unsigned count) {
    enum type type = inst->dst.type;
    bool flush = (wave->flushed_results | inst->flushed) >> type & 1;
    if (inst->clamp || inst->omod) apply_output_modifiers(wave, inst, out, flush, count);
    if (type == F16) narrow_to_halves(wave, out, count);
    if (flush) flush_denormals(out, type, count);
}

static void place(const struct placement *placement, uint32_t *out, const uint32_t *old,
                  unsigned count) {
    unsigned spare = 32 - placement->width, down = spare - placement->shift;
    uint32_t field = UINT32_MAX >> spare << placement->shift;
    uint32_t taken = placement->sign_extend ? UINT32_MAX : field;
    uint32_t kept = placement->preserve ? ~field : 0;
    EACH_BELOW(i, count)
    out[i] = ((uint32_t)((int32_t)(out[i] << spare) >> down) & taken) | (old[i] & kept);
}

static void commit(struct isa_wave *wave, const struct inst *inst, uint64_t lanes, uint32_t *out) {
    uint32_t *row = wave_row(wave, &inst->dst);
    if (inst->placement.width) place(&inst->placement, out, row, span_of(lanes));
    write_lanes(row, out, lanes);
    if (inst->dst.count > 1) write_lanes(row + ROW, out + ROW, lanes);
}

INLINE void write_mask(struct isa_wave *wave, const struct inst *inst, const uint32_t *signs,
                       uint64_t lanes, unsigned count) {
    uint64_t mask = pack_signs(signs, count) & lanes;
    wave_set_scalar(wave, &inst->mask_dst, mask);
    if (inst->opcode->flags & WRITES_EXEC && wave->traits->generation == 9)
        wave_set_pair(wave, EXEC, mask);
}

/* Gathers the first source across lanes, and returns the lanes that are still to be written. */
static uint64_t permute(const struct isa_wave *wave, const struct inst *inst, uint64_t exec,
                        uint32_t *out) {
    const struct dpp *dpp = inst->dpp;
    const uint32_t *row = wave_row(wave, &inst->src[0]);
    uint64_t readable = dpp->fetch_inactive ? UINT64_MAX : exec, invalid = 0;
    for (unsigned lane = 0; lane < wave->size; lane++) {
        int source = (int)dpp->source[lane];
        bool valid = source >= 0 && readable >> source & 1;
        invalid |= (uint64_t)!valid << lane;
        out[lane] = valid ? row[source] : 0;
        if (inst->src[0].count > 1) out[ROW + lane] = valid ? row[ROW + source] : 0;
    }
    return exec & dpp->enabled & (dpp->zero_invalid ? UINT64_MAX : ~invalid);
}

static int rounding_mode(const struct isa_wave *wave, const struct inst *inst) {
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    enum type type = inst->dst.type;
    if (!type_is_float(type)) return FE_TONEAREST;
    bool is_single = type == F32 && inst->src[0].type != F64;
    return modes[bit_field(wave->mode, MODE_ROUND + (is_single ? 0 : 2), 2)];
}

/* Both parts of a pair read their sources before either writes. Not inlined, so that no arithmetic
 * moves across a change of the rounding mode. */
__attribute__((noinline)) static void run_any(struct isa_wave *wave, const struct inst *inst,
                                              uint64_t lanes) {
    buffer permuted, results[2], *out = results;
    if (inst->dpp) lanes = permute(wave, inst, lanes, permuted.words);
    unsigned count = span_of(lanes);
    for (const struct inst *part = inst; part; part = part->pair, out++) {
        compute(wave, part, count, inst->dpp ? permuted.words : NULL, out->words);
        finish(wave, part, out->words, count);
    }
    out = results;
    for (const struct inst *part = inst; part && part->dst.count; part = part->pair, out++)
        commit(wave, part, lanes, out->words);
    if (inst->mask_dst.count)
        write_mask(wave, inst, inst->dst.count ? wave->v[SPARE_CARRY] : results->words, lanes,
                   count);
}

__attribute__((noinline)) static bool run_unusual(struct isa_wave *wave, const struct inst *inst,
                                                  uint64_t lanes) {
    int mode = rounding_mode(wave, inst);
    if (mode == FE_TONEAREST && inst->pair) mode = rounding_mode(wave, inst->pair);
    if (mode != FE_TONEAREST) fesetround(mode);
    run_any(wave, inst, lanes);
    if (mode != FE_TONEAREST) fesetround(FE_TONEAREST);
    return true;
}

/* The decoder has said where each operand is, and the result needs no finishing. */
INLINE void run_usual(struct isa_wave *wave, const struct inst *inst, uint64_t lanes,
                      unsigned count) {
    uint32_t (*v)[ROW] = wave->v, *words = v[0];
    for (unsigned left = inst->prepared; left; left &= left - 1) {
        int i = __builtin_ctz(left);
        prepare(wave, &inst->src[i], 0, count, v[SPARE_SOURCES + 2 * i]);
    }
    const struct lane_context context = {v[SPARE_CARRY], v[SPARE_SOURCES + 6], count,
                                         inst->selector, wave->mode};
    bool in_place = lanes == UINT64_MAX >> (ROW - count);
    inst->lanes(in_place ? words + inst->rows[0] : v[SPARE_RESULT], words + inst->rows[1],
                words + inst->rows[2], words + inst->rows[3], &context);
    if (!in_place && inst->dst.count) commit(wave, inst, lanes, v[SPARE_RESULT]);
    if (inst->mask_dst.count)
        write_mask(wave, inst, v[inst->dst.count ? SPARE_CARRY : SPARE_RESULT], lanes, count);
}

bool HOST(run_vector)(struct isa_wave *wave, const struct inst *inst) {
    uint64_t lanes = wave_mask(wave, EXEC);
    if (inst->types & wave->unusual_types) return run_unusual(wave, inst, lanes);
    do {
        if (span_of(lanes) == ROW)
            run_usual(wave, inst, lanes, ROW);
        else
            run_usual(wave, inst, lanes, GROUP);
    } while ((inst = inst->pair));
    return true;
}
