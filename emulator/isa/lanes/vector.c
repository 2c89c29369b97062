/* What every lane-by-lane instruction shares: operands and their modifiers before the row's
 * arithmetic; output modifiers, narrowing and the merge under EXEC after it. */
#include "emulator/isa/lanes/narrow.h"

#include <fenv.h>
#include <stdalign.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

typedef struct {
    alignas(32) uint32_t words[2 * ROW];
} buffer;

#define BITS4(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
static const alignas(32) uint32_t lane_bits[GROUP] = {BITS4(0),  BITS4(4),  BITS4(8),  BITS4(12),
                                                      BITS4(16), BITS4(20), BITS4(24), BITS4(28)};

/* The sign bit of each lane. */
INLINE uint32_t pack_signs(const uint32_t *lanes) {
    uint32_t mask = 0;
#ifdef __AVX2__
#pragma GCC unroll 4
    for (int i = 0; i < GROUP; i += 8)
        mask |= (uint32_t)_mm256_movemask_ps(_mm256_loadu_ps((const float *)lanes + i)) << i;
#else
    for (int i = 0; i < GROUP; i++) mask |= (uint32_t)((int32_t)lanes[i] >> 31) & lane_bits[i];
#endif
    return mask;
}

INLINE void broadcast(uint32_t *out, uint32_t value) { EACH_OF_GROUP(i) out[i] = value; }
INLINE void copy(uint32_t *out, const uint32_t *in) { EACH_OF_GROUP(i) out[i] = in[i]; }

static void flush_denormals(uint32_t *words, enum type type) {
    if (type == F64) {
        EACH_OF_GROUP(i) {
            bool tiny = !(words[ROW + i] & 0x7ff00000);
            words[i] = tiny ? 0 : words[i];
            words[ROW + i] &= tiny ? FLOAT_SIGN : UINT32_MAX;
        }
        return;
    }
    uint32_t exponent = type == F16 ? 0x7c00 : FLOAT_EXPONENT,
             sign = type == F16 ? 0x8000 : FLOAT_SIGN;
    EACH_OF_GROUP(i) words[i] &= words[i] & exponent ? UINT32_MAX : sign;
}

static const uint32_t *modify(const struct operand *operand, const uint32_t *in, uint32_t *out,
                              bool flush) {
    bool wide = type_is_64_bit(operand->type);
    unsigned top = wide ? ROW : 0, left = operand->left, right = operand->right;
    uint32_t keep = operand->keep, flip = operand->flip;
    if (wide) copy(out, in);
    if (operand->swap_halves) {
        unsigned low = operand->swap_halves & 1 ? 16 : 0, high = operand->swap_halves & 2 ? 0 : 16;
        EACH_OF_GROUP(i) out[i] = (in[i] >> low & 0xffff) | in[i] >> high << 16;
        in = out;
    }
    const uint32_t *from = in + top;
    uint32_t *to = out + top;
    EACH_OF_GROUP(i) to[i] = ((uint32_t)((int32_t)(from[i] << left) >> right) & keep) ^ flip;
    if (flush) flush_denormals(out, operand->type);
    if (operand->type == F16) EACH_OF_GROUP(i) out[i] = float_bits(half_to_float(out[i]));
    return out;
}

/* One group of an operand's lanes, as the lane function wants them. */
INLINE const uint32_t *fetch(const struct isa_wave *wave, const struct operand *operand,
                             unsigned first, unsigned flushed, uint32_t *spare) {
    const uint32_t *lanes = spare;
    if (operand->reg >= VGPR) {
        lanes = wave_row(wave, operand) + first;
    } else if (operand->type == MASK) {
        uint32_t mask = wave_scalar(wave, operand) >> first;
        EACH_OF_GROUP(i) spare[i] = (mask & lane_bits[i]) != 0;
    } else {
        uint64_t value = wave_scalar(wave, operand);
        broadcast(spare, value);
        if (operand->type >= U64) broadcast(spare + ROW, value >> 32);
    }
    bool flush = flushed >> operand->type & 1;
    return operand->modified || flush ? modify(operand, lanes, spare, flush) : lanes;
}

/* Runs the row's arithmetic on one group. `permuted` replaces the first source when not NULL. */
INLINE void compute(const struct isa_wave *wave, const struct inst *inst, unsigned first,
                    const uint32_t *permuted, uint32_t *out, uint32_t *carry_out) {
    buffer spare[4];
    unsigned flushed = wave->flushed_inputs | inst->flushed, count = inst->source_count;
    const struct operand *src = inst->src;
    const uint32_t *x =
        permuted ? modify(src, permuted + first, spare[0].words, flushed >> src->type & 1)
                 : fetch(wave, src, first, flushed, spare[0].words);
    const uint32_t *y = count > 1 ? fetch(wave, src + 1, first, flushed, spare[1].words) : NULL;
    const uint32_t *z = count > 2 ? fetch(wave, src + 2, first, flushed, spare[2].words) : NULL;
    struct lane_context context = {carry_out, NULL, first, inst->selector, wave->mode};
    if (count > 3) context.vcc = fetch(wave, src + 3, first, 0, spare[3].words);
    inst->lanes(out, x, y, z, &context);
}

#define SCALE_AND_CLAMP(x)                                                                         \
    (scaled = (x) * scale, !clamp || (keep_nan && scaled != scaled) ? scaled                       \
                           : scaled > 0                             ? LESSER(scaled, 1)            \
                                                                    : 0)

static void apply_output_modifiers(const struct isa_wave *wave, const struct inst *inst,
                                   uint32_t *out, bool flush) {
    static const float scales[] = {1, 2, 4, 0.5f};
    /* The hardware ignores OMOD in IEEE mode, and when it keeps denormal results. */
    float scale = flush && !(wave->mode & MODE_IEEE) ? scales[inst->omod] : 1;
    bool clamp = inst->clamp, keep_nan = !(wave->mode & MODE_DX10_CLAMP);
    if (inst->dst.type != F64) {
        EACH_OF_GROUP(i) {
            float scaled;
            out[i] = float_bits(SCALE_AND_CLAMP(as_float(out[i])));
        }
        return;
    }
    for (int i = 0; i < GROUP; i++) {
        double scaled;
        uint64_t bits =
            double_bits(SCALE_AND_CLAMP(as_double(out[i] | (uint64_t)out[ROW + i] << 32)));
        out[i] = bits;
        out[ROW + i] = bits >> 32;
    }
}

static void narrow_to_halves(const struct isa_wave *wave, uint32_t *out) {
    if (wave->mode & MODE_FP16_OVERFLOW)
        for (int i = 0; i < GROUP; i++)
            if (isfinite(as_float(out[i])))
                out[i] = float_bits(BOUNDED(as_float(out[i]), -65504.0f, 65504.0f));
    EACH_OF_GROUP(i) out[i] = float_to_half(as_float(out[i]));
}

static void finish(const struct isa_wave *wave, const struct inst *inst, uint32_t *out) {
    enum type type = inst->dst.type;
    bool flush = (wave->flushed_results | inst->flushed) >> type & 1;
    if (inst->clamp || inst->omod) apply_output_modifiers(wave, inst, out, flush);
    if (type == F16) narrow_to_halves(wave, out);
    if (flush) flush_denormals(out, type);
}

static void place(const struct placement *placement, uint32_t *out, const uint32_t *old) {
    unsigned spare = 32 - placement->width, down = spare - placement->shift;
    uint32_t field = UINT32_MAX >> spare << placement->shift;
    uint32_t taken = placement->sign_extend ? UINT32_MAX : field;
    uint32_t kept = placement->preserve ? ~field : 0;
    EACH_OF_GROUP(i)
    out[i] = ((uint32_t)((int32_t)(out[i] << spare) >> down) & taken) | (old[i] & kept);
}

INLINE void merge(uint32_t *row, const uint32_t *values, uint32_t active) {
    EACH_OF_GROUP(i) {
        uint32_t chosen = active & lane_bits[i] ? UINT32_MAX : 0;
        row[i] = (values[i] & chosen) | (row[i] & ~chosen);
    }
}

INLINE void commit(struct isa_wave *wave, const struct inst *inst, unsigned first, uint32_t active,
                   uint32_t *out) {
    if (!inst->dst.count) return;
    uint32_t *row = wave_row(wave, &inst->dst) + first;
    if (inst->placement.width) place(&inst->placement, out, row);
    merge(row, out, active);
    if (inst->dst.count > 1) merge(row + ROW, out + ROW, active);
}

INLINE bool needs_finish(const struct isa_wave *wave, const struct inst *inst) {
    return !inst->direct || wave->flushed_results >> inst->dst.type & 1;
}

/* Both parts of a pair read their sources before either writes. */
static void run_pair(struct isa_wave *wave, const struct inst *inst, unsigned first,
                     uint32_t active, const uint32_t *permuted) {
    const struct inst *parts[2] = {inst, inst->pair};
    buffer out[2];
    for (int i = 0; i < 2; i++) {
        compute(wave, parts[i], first, permuted, out[i].words, NULL);
        if (needs_finish(wave, parts[i])) finish(wave, parts[i], out[i].words);
    }
    for (int i = 0; i < 2; i++) commit(wave, parts[i], first, active, out[i].words);
}

/* Returns the group's bits of the lane mask that the instruction makes, if it makes one. */
INLINE uint32_t run_group(struct isa_wave *wave, const struct inst *inst, unsigned first,
                          uint32_t active, const uint32_t *permuted) {
    if (inst->pair) {
        run_pair(wave, inst, first, active, permuted);
        return 0;
    }
    buffer out, carry;
    bool unfinished = needs_finish(wave, inst);
    bool in_place = !unfinished && active == UINT32_MAX;
    uint32_t *result = in_place ? wave_row(wave, &inst->dst) + first : out.words;
    compute(wave, inst, first, permuted, result, carry.words);
    if (!inst->dst.count) return pack_signs(out.words) & active;
    if (unfinished) finish(wave, inst, out.words);
    if (!in_place) commit(wave, inst, first, active, out.words);
    return inst->mask_dst.count ? pack_signs(carry.words) & active : 0;
}

INLINE void run_lanes(struct isa_wave *wave, const struct inst *inst, uint64_t lanes,
                      const uint32_t *permuted) {
    uint64_t mask = 0;
    for (unsigned first = 0; first < ROW && lanes >> first; first += GROUP)
        if ((uint32_t)(lanes >> first))
            mask |= (uint64_t)run_group(wave, inst, first, lanes >> first, permuted) << first;
    if (!inst->mask_dst.count) return;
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

/* Not inlined, so that no arithmetic moves across a change of the rounding mode. */
__attribute__((noinline)) static void run_permuted(struct isa_wave *wave, const struct inst *inst) {
    buffer permuted;
    uint64_t lanes = wave_mask(wave, EXEC);
    if (inst->dpp) lanes = permute(wave, inst, lanes, permuted.words);
    run_lanes(wave, inst, lanes, inst->dpp ? permuted.words : NULL);
}

__attribute__((noinline)) static void run_rounded(struct isa_wave *wave, const struct inst *inst) {
    int mode = rounding_mode(wave, inst);
    if (mode == FE_TONEAREST && inst->pair) mode = rounding_mode(wave, inst->pair);
    if (mode != FE_TONEAREST) fesetround(mode);
    run_permuted(wave, inst);
    if (mode != FE_TONEAREST) fesetround(FE_TONEAREST);
}

bool HOST(run_vector)(struct isa_wave *wave, const struct inst *inst) {
    if (inst->dpp || bit_field(wave->mode, MODE_ROUND, 4))
        run_rounded(wave, inst);
    else
        run_lanes(wave, inst, wave_mask(wave, EXEC), NULL);
    return true;
}
