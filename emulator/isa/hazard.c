/* Checks of an instruction's registers. A load takes effect at once, so the wait counters exist
 * only to find code that would read or overwrite its result too early on the hardware. */
#include "emulator/isa/bits.h"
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

/* No wait tells apart operations that are further back than this. */
enum { LONGEST_WAIT = 64 };

void isa_hazard_restart(struct isa_wave *wave, enum load_queue queue) {
    const int shift = wave->issued.of[queue] - 2 * LONGEST_WAIT, retired = wave->retired.of[queue];
    for (unsigned reg = 0; reg < REGISTER_COUNT; reg++) {
        uint16_t *ready_at = &wave->ready_at[reg].of[queue];
        *ready_at = *ready_at <= retired ? 0 : GREATER(*ready_at - shift, 1);
    }
    wave->issued.of[queue] -= shift;
    wave->retired.of[queue] = GREATER(retired - shift, 0);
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
            if (wave->ready_at[reg].of[queue] > wave->retired.of[queue] && !(ordered >> queue & 1))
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
    if (wave->context.mode & MODE_GPR_INDEX && inst->class == ISA_CLASS_VECTOR)
        return apply_gpr_index(wave, inst);
    return inst;
}

bool isa_hazard_fault_unset(struct isa_wave *wave, const struct inst *inst) {
    uint64_t scalar = inst->addresses.scalar & ~wave->written.scalar;
    uint64_t vector = inst->addresses.vector & ~wave->written.vector;
    for (const struct operand *source = inst->src; source < inst->src + SOURCE_LIMIT; source++)
        for (unsigned reg = source->reg; reg < source->reg + source->count; reg++)
            if ((reg < VGPR ? scalar : vector) >> reg % 64 & 1)
                return isa_wave_fault(wave, inst, ISA_FAULT_UNSET_REGISTER, -1,
                                      "%s is used as an address, but nothing has set it",
                                      name_register(reg).text);
    return true;
}
