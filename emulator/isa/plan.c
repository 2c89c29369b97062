/* Breaks an arithmetic instruction into steps: its operands and their modifiers, the row's own
 * function, and then output modifiers, narrowing and the merge under EXEC. */
#include "emulator/isa/step.h"
#include "emulator/isa/wave.h"

#include <fenv.h>

#define IN_WAVE(member) ((struct place){.offset = offsetof(struct isa_wave, member)})
#define FIXED(address) ((struct place){.fixed = (address)})
#define CALL(function, ...)                                                                        \
    planner->take(planner, &(struct step){.compute = (function), .places = {__VA_ARGS__}})
#define STEP(name, ...) CALL(planner->set->steps->name, __VA_ARGS__)

static struct place row_at(int row) {
    return (struct place){.offset = IN_WAVE(rows).offset + (SPARE_ROWS + row) * sizeof(lane_row)};
}

static struct place further(struct place place, unsigned words) {
    if (place.fixed) return FIXED((const uint32_t *)place.fixed + words);
    return (struct place){.offset = place.offset + words * sizeof(uint32_t)};
}

static struct place place_of(const struct operand *operand) {
    if (!operand->count) return FIXED(operand->constant_words);
    return operand->reg >= VGPR ? row_at(operand->reg - VGPR) : further(IN_WAVE(s), operand->reg);
}

static void *locate(struct isa_wave *wave, struct place place) {
    return place.fixed ? (void *)place.fixed : (char *)wave + place.offset;
}

bool isa_step_run(struct isa_wave *wave, const struct step *step) {
    const struct place *places = step->places;
    if (!step->compute) return step->run(wave, places[0].fixed);
    step->compute(locate(wave, places[0]), locate(wave, places[1]), locate(wave, places[2]),
                  locate(wave, places[3]), &wave->context);
    return true;
}

/* Whether denormals of a type become zero, in the sources or else in the result. */
static bool flushes(const struct planner *planner, const struct inst *inst, enum type type,
                    bool in_result) {
    unsigned keeps = MODE_DENORM + (type == F32 ? 0 : 2) + in_result;
    return type_is_float(type) && (inst->flushed >> type & 1 || !(planner->mode >> keeps & 1));
}

static void plan_flush(struct planner *planner, enum type type, struct place out, struct place in) {
    const struct lane_steps *steps = planner->set->steps;
    CALL(type == F64   ? steps->flush_doubles
         : type == F32 ? steps->flush_floats
                       : steps->flush_halves,
         out, in);
}

/* Returns where the lanes are as the lane function wants them: still `in`, or `spare`. */
static struct place plan_modifiers(struct planner *planner, const struct operand *operand,
                                   bool flush, struct place in, struct place spare) {
    if (operand->type == F16 && operand->right == 16 && !flush && !planner->sees_signals) {
        STEP(widen_half, spare, in, FIXED(operand));
        return spare;
    }
    if (operand->swap_halves) {
        STEP(swap_halves, spare, in, FIXED(operand));
        in = spare;
    }
    if (operand->modified) {
        unsigned top = type_is_64_bit(operand->type) ? ROW : 0;
        if (top) STEP(copy, spare, in);
        STEP(select, further(spare, top), further(in, top), FIXED(operand));
        in = spare;
    }
    if (flush) {
        plan_flush(planner, operand->type, spare, in);
        in = spare;
    }
    if (operand->type != F16) return in;
    STEP(widen, spare, in);
    return spare;
}

static struct place plan_scalar_source(struct planner *planner, const struct operand *operand,
                                       bool flush, struct place spare) {
    struct place value = place_of(operand);
    if (operand->type == MASK) {
        STEP(unpack_mask, spare, value);
        return spare;
    }
    STEP(spread, spare, value);
    if (type_is_64_bit(operand->type)) STEP(spread, further(spare, ROW), further(value, 1));
    return plan_modifiers(planner, operand, flush, spare, spare);
}

static void compute_at_once(struct planner *planner, const struct step *step) {
    const struct place *places = step->places;
    step->compute((uint32_t *)places[0].fixed, places[1].fixed, places[2].fixed, places[3].fixed,
                  planner->receiver);
}

static struct place fold_constant(const struct planner *planner, const struct operand *operand,
                                  bool flush) {
    lane_row rows[2];
    struct planner folder = {compute_at_once, &(struct lane_context){.count = GROUP},
                             .set = planner->set, .sees_signals = true};
    plan_scalar_source(&folder, operand, flush, FIXED(rows));
    uint32_t high = type_is_64_bit(operand->type) ? rows[1][0] : 0;
    return FIXED(isa_code_constant(planner->code, rows[0][0], high));
}

static bool is_flushed(const struct planner *planner, const struct operand *operand) {
    return operand->type == F32 && !operand->right &&
           planner->flushed[operand->reg / 64] >> operand->reg % 64 & 1;
}

static struct place plan_source(struct planner *planner, const struct inst *inst, unsigned index) {
    const struct operand *operand = &inst->src[index];
    const struct place spare = row_at(SPARE_SOURCES + 2 * index);
    const bool flush = flushes(planner, inst, operand->type, false);
    if (index == 0 && inst->dpp) {
        for (unsigned i = 0; i < operand->count; i++)
            STEP(permute, further(spare, i * ROW), further(place_of(operand), i * ROW),
                 FIXED(inst->dpp));
        return plan_modifiers(planner, operand, flush, spare, spare);
    }
    if (operand->reg >= VGPR)
        return plan_modifiers(planner, operand, flush && !is_flushed(planner, operand),
                              place_of(operand), spare);
    if (index == STEP_PLACES - 1) return plan_scalar_source(planner, operand, flush, spare);
    if (operand->type == MASK && operand->count && operand->reg == planner->carry.reg &&
        operand->count == planner->carry.count)
        return row_at(SPARE_CARRY);
    if (operand->type != MASK && !operand->count && planner->code)
        return fold_constant(planner, operand, flush);
    return plan_scalar_source(planner, operand, flush, spare);
}

static void plan_function(struct planner *planner, const struct inst *inst, struct place out) {
    static const uint32_t zero;
    unsigned uniform = inst->opcode->uniform_sources;
    for (unsigned i = 0; i < inst->source_count; i++)
        if (uniform >> i & 1 && inst->src[i].reg >= VGPR) uniform = 0;
    planner->sees_signals = inst->opcode->flags & SEES_SIGNALS;
    /* A fourth source is left in its spare row, which the context points to. */
    struct place in[STEP_PLACES] = {0};
    for (unsigned i = 0; i < inst->source_count; i++)
        in[i] = uniform >> i & 1 && !inst->src[i].modified ? place_of(&inst->src[i])
                                                           : plan_source(planner, inst, i);
    if (inst->selector) STEP(set_word, IN_WAVE(context.selector), FIXED(&inst->selector));
    CALL(uniform ? inst->opcode->uniform : inst->lanes, out, in[0], in[1], in[2]);
    if (inst->selector) STEP(set_word, IN_WAVE(context.selector), FIXED(&zero));
}

static void plan_arithmetic(struct planner *planner, const struct inst *inst, struct place out) {
    static const float scales[] = {1, 2, 4, 0.5f};
    const enum type type = inst->dst.type;
    const bool flush = flushes(planner, inst, type, true);
    /* The hardware ignores OMOD in IEEE mode, and when it keeps denormal results. */
    const float *scale = &scales[flush && !(planner->mode & MODE_IEEE) ? inst->omod : 0];
    const struct lane_steps *steps = planner->set->steps;
    plan_function(planner, inst, out);
    if (inst->clamp || inst->omod)
        CALL(type == F64 ? steps->scale_doubles : steps->scale_floats, out, FIXED(scale),
             FIXED(&inst->clamp));
    if (type == F16) STEP(narrow, out);
    if (flush) plan_flush(planner, type, out, out);
}

/* `lanes` is where the mask of those to write is, or unused for all. */
static void plan_commit(struct planner *planner, const struct inst *inst, struct place result,
                        struct place lanes) {
    const struct place row = place_of(&inst->dst);
    if (inst->placement.width) {
        STEP(place, lanes.offset ? result : row, result, row, FIXED(&inst->placement));
        if (!lanes.offset) return;
    }
    if (result.offset == row.offset) return;
    for (unsigned i = 0; i < inst->dst.count; i++)
        CALL(lanes.offset ? planner->set->steps->merge : planner->set->steps->copy,
             further(row, i * ROW), further(result, i * ROW), lanes);
}

static void plan_mask(struct planner *planner, const struct inst *inst, struct place lanes) {
    const struct lane_steps *steps = planner->set->steps;
    lane_function *pack = inst->mask_dst.count == 1 ? steps->pack_word : steps->pack_pair;
    if (inst->mask_dst.reg != DISCARD)
        CALL(pack, place_of(&inst->mask_dst), row_at(SPARE_CARRY), lanes);
    if (inst->opcode->flags & WRITES_EXEC && planner->set->traits.generation == 9)
        CALL(pack, further(IN_WAVE(s), EXEC), row_at(SPARE_CARRY), lanes);
}

static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

static unsigned rounding_of(const struct planner *planner, const struct inst *inst) {
    if (!inst || !type_is_float(inst->dst.type)) return 0;
    bool is_single = inst->dst.type == F32 && inst->src[0].type != F64;
    return bit_field(planner->mode, MODE_ROUND + (is_single ? 0 : 2), 2);
}

static void plan_vector(struct planner *planner, const struct inst *inst) {
    const struct place exec = IN_WAVE(context.exec), lanes = inst->dpp ? IN_WAVE(permuted) : exec;
    const struct place limit = planner->is_masked || inst->dpp ? lanes : (struct place){0};
    /* Both parts of a pair read their sources before either writes. */
    const bool waits_for_pair = inst->pair && inst_reads(inst->pair, &inst->dst);
    unsigned rounding = rounding_of(planner, inst);
    if (!rounding) rounding = rounding_of(planner, inst->pair);
    if (rounding) STEP(set_rounding, {0}, FIXED(&roundings[rounding]));
    if (inst->dpp) STEP(find_permuted, lanes, FIXED(inst->dpp));
    for (const struct inst *part = inst; part; part = part->pair) {
        const bool waits = part == inst && waits_for_pair;
        struct place result = row_at(SPARE_RESULTS + 2 * (part != inst));
        if (!limit.offset && !waits && !part->placement.width) result = place_of(&part->dst);
        plan_arithmetic(planner, part, part->dst.count ? result : row_at(SPARE_CARRY));
        if (part != inst && waits_for_pair)
            plan_commit(planner, inst, row_at(SPARE_RESULTS), limit);
        if (part->dst.count && !waits) plan_commit(planner, part, result, limit);
    }
    if (inst->mask_dst.count) plan_mask(planner, inst, lanes);
    if (rounding) STEP(set_rounding, {0}, FIXED(&roundings[0]));
}

static void forget(struct planner *planner, const struct operand *written) {
    if (operands_overlap(written, &planner->carry)) planner->carry.count = 0;
    for (unsigned reg = written->reg; reg < written->reg + written->count; reg++)
        planner->flushed[reg / 64] &= ~(1ull << reg % 64);
}

static void note_results(struct planner *planner, const struct inst *inst) {
    const bool is_planned = inst->run == isa_run_planned;
    /* These may choose their registers as they run. */
    if (!is_planned && inst->class == ISA_CLASS_VECTOR) {
        planner->carry.count = 0;
        memset(planner->flushed, 0, sizeof planner->flushed);
    }
    if (inst->mask_dst.count) planner->carry = inst->dpp ? (struct operand){0} : inst->mask_dst;
    for (const struct inst *part = inst; part; part = part->pair) {
        forget(planner, &part->dst);
        if (is_planned && part->dst.type == F32 && !part->dpp && !part->placement.width &&
            flushes(planner, part, F32, true))
            planner->flushed[part->dst.reg / 64] |= 1ull << part->dst.reg % 64;
    }
}

void isa_plan(struct planner *planner, const struct inst *inst) {
    if (inst->run == isa_run_hint) return;
    if (inst->run != isa_run_planned)
        planner->take(planner, &(struct step){.run = inst->run, .places = {FIXED(inst)}});
    else if (inst->class == ISA_CLASS_VECTOR)
        plan_vector(planner, inst);
    else
        CALL(inst->lanes, inst->dst.count ? place_of(&inst->dst) : (struct place){0},
             place_of(&inst->src[0]),
             inst->opcode->types[2] == NONE ? (struct place){0} : place_of(&inst->src[1]));
    note_results(planner, inst);
}

static void run_at_once(struct planner *planner, const struct step *step) {
    isa_step_run(planner->receiver, step);
}

bool isa_run_planned(struct isa_wave *wave, const struct inst *inst) {
    struct planner planner = {run_at_once, wave, wave->dispatch->code->set,
                              .mode = wave->context.mode, .is_masked = wave_note_exec(wave)};
    isa_plan(&planner, inst);
    return true;
}
