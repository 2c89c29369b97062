/* Checks of an instruction's registers. A load takes effect at once, so the wait counters exist
 * only to find code that would read or overwrite its result too early on the hardware. */
#include "emulator/isa/wave.h"

#include <stdio.h>

struct register_name {
    char text[16];
};

static struct register_name name_register(unsigned reg) {
    struct register_name name;
    unsigned first = reg >= AGPR ? AGPR : reg >= VGPR ? VGPR : 0;
    if (reg == VCC || reg == VCC + 1) return (struct register_name){"vcc"};
    snprintf(name.text, sizeof name.text, "%c%u",
             first == AGPR ? 'a'
             : first       ? 'v'
                           : 's',
             reg - first);
    return name;
}

static void update_watched(struct isa_wave *wave) {
    struct register_filter watched = {0, wave->mode & MODE_GPR_INDEX ? UINT64_MAX : 0};
    for (int queue = 0; queue < QUEUE_COUNT; queue++) {
        watched.scalar |= wave->queues[queue].awaited.scalar;
        watched.vector |= wave->queues[queue].awaited.vector;
    }
    wave->watched = watched;
}

void isa_hazard_issue(struct isa_wave *wave, enum load_queue queue, const struct operand *result) {
    struct queue_state *state = &wave->queues[queue];
    state->issued++;
    if (!result || !result->count || result->reg == DISCARD) return;
    for (unsigned i = 0; i < result->count; i++)
        wave->ready_at[result->reg + i][queue] = state->issued;
    register_filter_add(&state->awaited, result->reg, result->count);
    register_filter_add(&wave->watched, result->reg, result->count);
}

static void restart_count(struct isa_wave *wave, enum load_queue queue) {
    for (unsigned reg = 0; reg < VGPR + wave_row_count(wave); reg++) wave->ready_at[reg][queue] = 0;
    wave->queues[queue].issued = wave->queues[queue].retired = 0;
}

void isa_hazard_wait(struct isa_wave *wave, enum load_queue queue, unsigned outstanding) {
    struct queue_state *state = &wave->queues[queue];
    if (state->issued - state->retired <= outstanding) return;
    state->retired = state->issued - outstanding;
    if (outstanding) return;
    state->awaited = (struct register_filter){0};
    if (state->issued > INT32_MAX) restart_count(wave, queue);
    update_watched(wave);
}

static bool fault_pending(struct isa_wave *wave, const struct inst *inst, unsigned reg, int queue) {
    return isa_wave_fault(wave, inst, ISA_FAULT_MISSING_WAIT, -1,
                          "%s is still being loaded: s_waitcnt %s is missing",
                          name_register(reg).text, queue == QUEUE_MEMORY ? "vmcnt" : "lgkmcnt");
}

/* `ordered` has a bit for each queue that the instruction itself returns through, in order. */
static inline bool check_arrived(struct isa_wave *wave, const struct inst *inst,
                                 const struct operand *operand, unsigned ordered) {
    for (unsigned reg = operand->reg; reg < operand->reg + operand->count; reg++)
        for (int queue = 0; queue < QUEUE_COUNT; queue++)
            if (wave->ready_at[reg][queue] > wave->queues[queue].retired && !(ordered >> queue & 1))
                return fault_pending(wave, inst, reg, queue);
    return true;
}

static bool check_waits(struct isa_wave *wave, const struct inst *inst) {
    unsigned ordered = (inst->format == DS || inst->format == FLAT) << QUEUE_LDS |
                       (inst->format >= FLAT) << QUEUE_MEMORY;
    for (const struct inst *part = inst; part; part = part->pair) {
        for (int i = 0; i < SOURCE_LIMIT; i++)
            if (!check_arrived(wave, inst, &part->src[i], 0)) return false;
        if (!check_arrived(wave, inst, &part->dst, ordered) ||
            !check_arrived(wave, inst, &part->mask_dst, 0))
            return false;
    }
    return true;
}

static bool check_count(struct isa_wave *wave, const struct inst *inst, unsigned file, unsigned end,
                        unsigned count) {
    return end <= count ||
           isa_wave_fault(wave, inst, ISA_FAULT_REGISTER_COUNT, -1,
                          "%s is beyond the %u that the kernel descriptor allocates",
                          name_register(file + end - 1).text, count);
}

bool isa_hazard_move(struct isa_wave *wave, const struct inst *inst, struct operand *operand,
                     uint32_t distance, bool is_written) {
    if (operand->reg < VGPR) return true;
    unsigned file = operand->reg >= AGPR ? AGPR : VGPR;
    unsigned count = file == AGPR ? wave->counts.agprs : wave->counts.vgprs;
    bool fits = (uint64_t)operand->reg - file + operand->count + distance <= count;
    if (!fits && is_written)
        return isa_wave_fault(wave, inst, ISA_FAULT_REGISTER_COUNT, -1,
                              "index %u leads beyond the %u registers allocated", distance, count);
    /* LLVM may read ahead of a bounds test; the hardware then gives the first register. */
    operand->reg = fits ? operand->reg + distance : VGPR;
    if (is_written) register_filter_add(&wave->written, operand->reg, operand->count);
    return true;
}

/* Under s_set_gpr_idx_on, M0 holds the index and says which operands it moves. */
static const struct inst *apply_gpr_index(struct isa_wave *wave, const struct inst *inst) {
    struct inst *moved = &wave->indexed;
    uint32_t index = bit_field(wave->s[M0], 0, 8), operands = bit_field(wave->s[M0], 12, 4);
    if (inst->pair) {
        isa_wave_fault(wave, inst, ISA_FAULT_INSTRUCTION, -1, "packed operands cannot be indexed");
        return NULL;
    }
    *moved = *inst;
    moved->types |= UNUSUAL;
    for (int i = 0; i < 3; i++)
        if (operands >> i & 1) isa_hazard_move(wave, inst, &moved->src[i], index, false);
    return operands >> 3 && !isa_hazard_move(wave, inst, &moved->dst, index, true) ? NULL : moved;
}

const struct inst *isa_hazard_check(struct isa_wave *wave, const struct inst *inst) {
    if (!check_count(wave, inst, 0, inst->ends.sgprs, wave->counts.sgprs) ||
        !check_count(wave, inst, VGPR, inst->ends.vgprs, wave->counts.vgprs) ||
        !check_count(wave, inst, AGPR, inst->ends.agprs, wave->counts.agprs) ||
        !check_waits(wave, inst))
        return NULL;
    if (wave->mode & MODE_GPR_INDEX && inst->class == ISA_CLASS_VECTOR)
        return apply_gpr_index(wave, inst);
    return inst;
}

bool isa_hazard_check_set(struct isa_wave *wave, const struct inst *inst,
                          struct register_filter registers) {
    uint64_t scalar = registers.scalar & ~wave->written.scalar;
    uint64_t vector = registers.vector & ~wave->written.vector;
    if (!scalar && !vector) return true;
    for (const struct operand *source = inst->src; source < inst->src + SOURCE_LIMIT; source++)
        for (unsigned reg = source->reg; reg < source->reg + source->count; reg++)
            if ((reg < VGPR ? scalar : vector) >> reg % 64 & 1)
                return isa_wave_fault(wave, inst, ISA_FAULT_UNSET_REGISTER, -1,
                                      "%s is used as an address, but nothing has set it",
                                      name_register(reg).text);
    return true;
}

void isa_wave_set_mode(struct isa_wave *wave, uint32_t mode) {
    unsigned flushed[2];
    for (int results = 0; results < 2; results++)
        flushed[results] = (mode >> (MODE_DENORM + results) & 1 ? 0 : 1 << F32) |
                           (mode >> (MODE_DENORM + 2 + results) & 1 ? 0 : 1 << F64 | 1 << F16);
    wave->mode = mode;
    wave->flushed_inputs = flushed[0];
    wave->flushed_results = flushed[1];
    wave->unusual_types = UNUSUAL | flushed[0] | flushed[1] |
                          (bit_field(mode, MODE_ROUND, 4) ? 1 << F32 | 1 << F64 : 0);
    update_watched(wave);
}
