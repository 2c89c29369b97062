/* Branches, waits, messages, hardware registers, clocks and caches. The rows are in control.def. */
#include "emulator/isa/wave.h"
#include "support/alignment_abi.h"

#include <time.h>

/* Hints, and whatever only a debugger or a profiler would notice. */
bool isa_run_hint(struct isa_wave *wave, const struct inst *inst) {
    (void)wave, (void)inst;
    return true;
}

static bool jump_to(struct isa_wave *wave, const struct inst *inst, uint64_t address) {
    uint64_t offset = address - wave->dispatch->code->address;
    if (offset % 4 || offset / 4 >= wave->dispatch->code->dwords)
        return isa_wave_fault(wave, inst, ISA_FAULT_PC, -1,
                              "jumped to 0x%llx, which is outside the code",
                              (unsigned long long)address);
    wave->pc = offset / 4;
    return true;
}

static bool branch(struct isa_wave *wave, const struct inst *inst) {
    const int64_t target = (int64_t)inst->next + inst->offset;
    if ((uint64_t)target >= wave->code_dwords)
        return jump_to(wave, inst, wave_address(wave, 0) + 4 * target);
    wave->pc = target;
    return true;
}

#define BRANCH_IF(name, condition)                                                                 \
    static bool name(struct isa_wave *wave, const struct inst *inst) {                             \
        return !(condition) || branch(wave, inst);                                                 \
    }
BRANCH_IF(branch_scc0, !wave->s[SCC])
BRANCH_IF(branch_scc1, wave->s[SCC])
BRANCH_IF(branch_vccz, !wave_mask(wave, VCC))
BRANCH_IF(branch_vccnz, wave_mask(wave, VCC))
BRANCH_IF(branch_execz, !wave_mask(wave, EXEC))
BRANCH_IF(branch_execnz, wave_mask(wave, EXEC))

static bool get_pc(struct isa_wave *wave, const struct inst *inst) {
    wave_set_scalar(wave, &inst->dst, wave_address(wave, inst->next));
    return true;
}

static bool set_pc(struct isa_wave *wave, const struct inst *inst) {
    return wave_check_addresses(wave, inst) &&
           jump_to(wave, inst, wave_scalar(wave, &inst->src[0]));
}

static bool swap_pc(struct isa_wave *wave, const struct inst *inst) {
    return set_pc(wave, inst) && get_pc(wave, inst);
}

static bool call(struct isa_wave *wave, const struct inst *inst) {
    return branch(wave, inst) && get_pc(wave, inst);
}

static bool end_program(struct isa_wave *wave, const struct inst *inst) {
    return isa_wave_stop(wave, inst, ISA_ENDED);
}

static bool barrier(struct isa_wave *wave, const struct inst *inst) {
    return isa_wave_stop(wave, inst, ISA_BARRIER);
}

static bool yield(struct isa_wave *wave, const struct inst *inst) {
    return isa_wave_stop(wave, inst, ISA_SLEEP);
}

static struct isa_fault read_misalignment(const struct isa_wave *wave, unsigned lane) {
    const uint32_t description = wave->v[2][lane];
    const uint64_t high = (uint64_t)wave->v[1][lane] << 32;
    const enum isa_space space =
        description & ALIGNMENT_IN_SHARED || high == wave->dispatch->shared_aperture ? ISA_LDS
        : high == wave->dispatch->private_aperture                                   ? ISA_SCRATCH
                                                                                     : ISA_GLOBAL;
    return (struct isa_fault){.kind = ISA_FAULT_MISALIGNED,
                              .pc = wave->event.fault.pc,
                              .mnemonic = "",
                              .lane = lane,
                              .space = space,
                              .address = (space == ISA_GLOBAL ? high : 0) | wave->v[0][lane],
                              .size = description & ALIGNMENT_SIZE_MASK,
                              .rights = description & ALIGNMENT_WRITES ? ISA_WRITE : ISA_READ};
}

/* The event gets the access that the code complains of. The wave may go on after this trap. */
static bool trap_misaligned(struct isa_wave *wave, const struct inst *inst) {
    isa_wave_stop(wave, inst, ISA_TRAP);
    EACH_LANE(lane, wave_mask(wave, EXEC)) {
        const struct isa_fault fault = read_misalignment(wave, lane);
        if (!(fault.address & (fault.size - 1))) continue;
        wave->event.fault = fault;
        return false;
    }
    return isa_wave_fault(wave, inst, ISA_FAULT_INSTRUCTION, -1, "no lane's address is misaligned");
}

static bool trap(struct isa_wave *wave, const struct inst *inst) {
    enum { DEBUG_TRAP = 3 }; /* does nothing without a debugger */
    wave->event.code = (uint8_t)inst->offset;
    if (wave->event.code == ALIGNMENT_TRAP) return trap_misaligned(wave, inst);
    return wave->event.code == DEBUG_TRAP || isa_wave_stop(wave, inst, ISA_TRAP);
}

static bool halt(struct isa_wave *wave, const struct inst *inst) {
    wave->event.code = 0;
    return !(inst->offset & 1) || isa_wave_stop(wave, inst, ISA_TRAP);
}

static bool send_message(struct isa_wave *wave, const struct inst *inst) {
    enum { DEALLOCATE_VGPRS = 3 };
    if (wave->traits->generation == 11 && inst->offset == DEALLOCATE_VGPRS) return true;
    wave->event.code = (uint16_t)inst->offset;
    wave->event.m0 = wave->s[M0];
    return isa_wave_stop(wave, inst, ISA_MESSAGE);
}

static inline void wait_for_lgkm(struct isa_wave *wave, unsigned count) {
    wave_wait(wave, QUEUE_LDS, count);
    if (count == 0) wave_wait(wave, QUEUE_SCALAR, 0);
}

static inline void wait_for_memory(struct isa_wave *wave, unsigned count) {
    wave_wait(wave, QUEUE_MEMORY, count);
    atomic_thread_fence(memory_order_acq_rel);
}

/* A field of all ones is no exception: a counter cannot exceed it. */
static bool wait_counts(struct isa_wave *wave, const struct inst *inst) {
    uint32_t counts = inst->offset;
    if (wave->traits->generation == 11) {
        wait_for_memory(wave, bit_field(counts, 10, 6));
        wait_for_lgkm(wave, bit_field(counts, 4, 6));
    } else {
        wait_for_memory(wave, bit_field(counts, 0, 4) | bit_field(counts, 14, 2) << 4);
        wait_for_lgkm(wave, bit_field(counts, 8, wave->traits->generation == 9 ? 4 : 6));
    }
    return true;
}

static unsigned single_count(const struct isa_wave *wave, const struct inst *inst) {
    return (wave_scalar(wave, &inst->src[0]) + inst->offset) % 64;
}
static bool wait_vmcnt(struct isa_wave *wave, const struct inst *inst) {
    wait_for_memory(wave, single_count(wave, inst));
    return true;
}
static bool wait_lgkmcnt(struct isa_wave *wave, const struct inst *inst) {
    wait_for_lgkm(wave, single_count(wave, inst));
    return true;
}
static bool wait_idle(struct isa_wave *wave, const struct inst *inst) {
    (void)inst;
    wait_for_memory(wave, 0);
    wait_for_lgkm(wave, 0);
    return true;
}

/* There are no caches, but other blocks run on other host threads. */
static bool fence(struct isa_wave *wave, const struct inst *inst) {
    atomic_thread_fence(memory_order_seq_cst);
    if (inst->format == MUBUF && wave->traits->generation == 9)
        wave_issue(wave, QUEUE_MEMORY, NULL);
    return true;
}

static uint64_t nanoseconds(const struct isa_wave *wave) {
    wave->core->clock_reads++;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ull + now.tv_nsec;
}

static bool return_later(struct isa_wave *wave, const struct inst *inst, uint64_t value) {
    wave_set_scalar(wave, &inst->dst, value);
    wave_issue(wave, QUEUE_SCALAR, inst);
    return true;
}

/* The shader clock runs at 1 GHz, and the real-time clock at 100 MHz. */
static bool shader_time(struct isa_wave *wave, const struct inst *inst) {
    return return_later(wave, inst, nanoseconds(wave));
}
static bool real_time(struct isa_wave *wave, const struct inst *inst) {
    return return_later(wave, inst, nanoseconds(wave) / 10);
}

static bool ask_message(struct isa_wave *wave, const struct inst *inst) {
    enum { GET_DOORBELL = 128, GET_REALTIME = 131 };
    unsigned message = (uint8_t)inst->offset;
    if (message == GET_REALTIME) return real_time(wave, inst);
    if (message == GET_DOORBELL) return return_later(wave, inst, 0);
    return isa_wave_fault(wave, inst, ISA_FAULT_INSTRUCTION, -1,
                          "the emulator does not answer message %u", message);
}

enum hardware_register {
    HW_MODE = 1,
    HW_TRAP_STATUS = 3,
    HW_ID = 4,
    HW_MEMORY_BASES = 15,
    HW_FLAT_SCRATCH_LOW = 20, /* on gfx942, XCC_ID */
    HW_FLAT_SCRATCH_HIGH = 21,
    HW_ID1 = 23,
    HW_SHADER_CYCLES = 29,
};

/* Every wave says that it runs on compute unit 0. */
static bool read_hardware(const struct isa_wave *wave, unsigned id, uint32_t *value) {
    bool is_gfx9 = wave->traits->generation == 9;
    switch (id) {
    case HW_MODE: *value = wave->context.mode; return true;
    case HW_TRAP_STATUS: *value = 0; return true;
    case HW_ID: *value = wave->index / 4 | wave->index % 4 << 4; return is_gfx9;
    case HW_ID1: *value = wave->index / 4 | wave->index % 4 << 8; return !is_gfx9;
    case HW_SHADER_CYCLES: *value = bit_field(nanoseconds(wave), 0, 20); return !is_gfx9;
    case HW_MEMORY_BASES:
        *value =
            wave->dispatch->private_aperture >> 48 | wave->dispatch->shared_aperture >> 48 << 16;
        return true;
    case HW_FLAT_SCRATCH_LOW:
        *value = is_gfx9 ? 0 : wave->s[FLAT_SCRATCH];
        return !is_gfx9 || wave->traits->presets_flat_scratch;
    case HW_FLAT_SCRATCH_HIGH: *value = wave->s[FLAT_SCRATCH + 1]; return !is_gfx9;
    default: return false;
    }
}

static bool refuse_hardware(struct isa_wave *wave, const struct inst *inst, const char *verb) {
    return isa_wave_fault(wave, inst, ISA_FAULT_INSTRUCTION, -1,
                          "the emulator does not %s hardware register %u", verb,
                          bit_field(inst->offset, 0, 6));
}

static uint32_t hardware_field(const struct inst *inst) {
    return UINT32_MAX >> (31 - bit_field(inst->offset, 11, 5)) << bit_field(inst->offset, 6, 5);
}

static bool get_register(struct isa_wave *wave, const struct inst *inst) {
    uint32_t value;
    if (!read_hardware(wave, bit_field(inst->offset, 0, 6), &value))
        return refuse_hardware(wave, inst, "read");
    wave_set_scalar(wave, &inst->dst,
                    (value & hardware_field(inst)) >> bit_field(inst->offset, 6, 5));
    return true;
}

static bool set_register(struct isa_wave *wave, const struct inst *inst) {
    unsigned id = bit_field(inst->offset, 0, 6);
    uint32_t value, field = hardware_field(inst);
    if (!read_hardware(wave, id, &value)) return refuse_hardware(wave, inst, "write");
    value &= ~field;
    value |= wave_scalar(wave, &inst->src[0]) << bit_field(inst->offset, 6, 5) & field;
    bool is_flat_scratch = id == HW_FLAT_SCRATCH_LOW || id == HW_FLAT_SCRATCH_HIGH;
    if (id == HW_MODE)
        wave->context.mode = value;
    else if (is_flat_scratch && !wave->traits->presets_flat_scratch)
        wave->s[FLAT_SCRATCH + id - HW_FLAT_SCRATCH_LOW] = value;
    else if (id != HW_TRAP_STATUS || value)
        return refuse_hardware(wave, inst, "write");
    return true;
}

static bool set_mode_field(struct isa_wave *wave, unsigned low, uint32_t value) {
    wave->context.mode = (wave->context.mode & ~(15u << low)) | (value & 15) << low;
    return true;
}
static bool round_mode(struct isa_wave *wave, const struct inst *inst) {
    return set_mode_field(wave, MODE_ROUND, inst->offset);
}
static bool denorm_mode(struct isa_wave *wave, const struct inst *inst) {
    return set_mode_field(wave, MODE_DENORM, inst->offset);
}

static bool set_index(struct isa_wave *wave, const struct inst *inst) {
    wave->s[M0] = (wave->s[M0] & ~0xffu) | (wave_scalar(wave, &inst->src[0]) & 0xff);
    return true;
}
static void set_indexed_operands(struct isa_wave *wave, uint32_t operands) {
    wave->s[M0] = (wave->s[M0] & ~0xf000u) | (operands & 15) << 12;
}
static bool index_mode(struct isa_wave *wave, const struct inst *inst) {
    set_indexed_operands(wave, inst->offset);
    return true;
}
static bool index_on(struct isa_wave *wave, const struct inst *inst) {
    set_index(wave, inst);
    set_indexed_operands(wave, inst->offset >> 8);
    wave->context.mode |= MODE_GPR_INDEX;
    return true;
}
static bool index_off(struct isa_wave *wave, const struct inst *inst) {
    (void)inst;
    wave->context.mode &= ~MODE_GPR_INDEX;
    return true;
}

static bool move_relative(struct isa_wave *wave, const struct inst *inst, uint64_t source_distance,
                          uint64_t result_distance) {
    struct operand source = inst->src[0], result = inst->dst;
    unsigned limit = wave->counts.sgprs < SGPR_LIMIT ? wave->counts.sgprs : SGPR_LIMIT;
    if (result_distance && result.reg + result.count + result_distance > limit)
        return isa_wave_fault(wave, inst, ISA_FAULT_REGISTER_COUNT, -1,
                              "M0 leads beyond the %u SGPRs allocated", limit);
    /* As for VGPRs, a read beyond the allocation gives the first register. */
    if (source_distance)
        source.reg =
            source.reg + source.count + source_distance > limit ? 0 : source.reg + source_distance;
    result.reg += result_distance;
    wave_set_scalar(wave, &result, wave_scalar(wave, &source));
    register_filter_add(&wave->written, result.reg, result.count);
    return true;
}
static bool move_from_relative(struct isa_wave *wave, const struct inst *inst) {
    return move_relative(wave, inst, wave->s[M0], 0);
}
static bool move_to_relative(struct isa_wave *wave, const struct inst *inst) {
    return move_relative(wave, inst, 0, wave->s[M0]);
}
static bool move_both_relative(struct isa_wave *wave, const struct inst *inst) {
    return move_relative(wave, inst, bit_field(wave->s[M0], 0, 10), bit_field(wave->s[M0], 16, 10));
}

#define CONTROL(name, format, gfx900, gfx942, gfx1030, gfx1100, kind, handler, ...)                \
    {#name,                                                                                        \
     format,                                                                                       \
     {gfx900, gfx942, gfx1030, gfx1100},                                                           \
     .class = ISA_CLASS_##kind,                                                                    \
     .run = handler,                                                                               \
     .is_control = true,                                                                           \
     __VA_ARGS__},
static const struct opcode rows[] = {
#include "emulator/isa/control.def"
};
OPCODE_TABLE(isa_control_opcodes, rows);
