/* The state of one wave, and what the handlers of instructions share. */
#pragma once

#include "emulator/isa/code.h"

#include <stdalign.h>
#include <string.h>
#include <wchar.h>

/* What a register or scratch memory holds before it is set: a NaN of every width, and no address.
 */
#define JUNK 0xfff7fdadu

/* The C library has the host's widest stores for this. */
static inline void fill_with_junk(void *words, size_t count) {
    _Static_assert(sizeof(wchar_t) == sizeof(uint32_t), "wmemset fills words");
    wmemset(words, (wchar_t)JUNK, count);
}

/* Where the waves' scratch memory seems to be. Nothing is mapped there. */
#define SCRATCH_BASE 0x00005c0000000000ull

/* Fields of the MODE register. */
enum {
    MODE_ROUND = 0,  /* 2 bits for floats, then 2 for doubles and halves */
    MODE_DENORM = 4, /* likewise; the lower bit keeps inputs, the upper one results */
    MODE_DX10_CLAMP = 1 << 8,
    MODE_IEEE = 1 << 9,
    MODE_FP16_OVERFLOW = 1 << 23,
    MODE_GPR_INDEX = 1 << 27,
};

/* Loads return in order within QUEUE_MEMORY and QUEUE_LDS. Scalar loads return in any order, so
 * only lgkmcnt(0) ends them. */
enum load_queue { QUEUE_MEMORY, QUEUE_LDS, QUEUE_SCALAR, QUEUE_COUNT };

/* A count of operations for each queue. Each is below 0x8000, as in union register_counts. */
union queue_counts {
    uint16_t of[QUEUE_COUNT];
    uint64_t all;
};

/* Whether any of the four counts in `wanted` exceeds its fellow in `allowed`. */
static inline uint64_t exceeds(uint64_t wanted, uint64_t allowed) {
    return (allowed - wanted) & 0x8000800080008000;
}

/* How a wave starts, whatever its block's id. */
struct start_state {
    uint32_t shape[3]; /* of the block that it was made for; zeros until then */
    uint32_t pc, mode;
    struct register_filter written;
    uint8_t block_id_registers[3]; /* DISCARD for one that is not wanted */
    unsigned id_rows;
    uint32_t s[VGPR];
    lane_row ids[3];
};

struct isa_wave {
    uint32_t pc;           /* of the next instruction, in dwords from the start of the code */
    uint32_t fall_through; /* the pc after the last span, had it not jumped */
    struct lane_context context;
    uint32_t s[VGPR];
    lane_row *v; /* VGPRs, then AGPRs from row 256 */
    unsigned size;
    uint32_t upper_lanes; /* all ones in wave64 */
    uint64_t permuted;    /* the lanes that the current DPP instruction writes */
    union register_counts counts;

    int64_t budget;
    uint32_t executed[ISA_CLASS_COUNT]; /* that the core does not know of yet */
    span_slot *spans;
    uint32_t code_dwords;
    const struct span *span; /* that was entered last */

    struct register_filter written;
    struct register_filter awaited[QUEUE_COUNT]; /* touching one of these needs a closer look */
    union queue_counts issued, retired;

    const struct isa_dispatch *dispatch;
    const struct set_traits *traits;
    struct isa_core *core;
    void *owner;
    uint8_t *lds;
    unsigned index; /* in its block */

    uint8_t *scratch; /* `scratch_stride` bytes for each lane */
    uint32_t scratch_stride;
    uint32_t scratch_reached; /* what lies above has not been filled with junk yet */
    uint32_t scratch_offset;  /* of this wave, from SCRATCH_BASE */

    struct start_state start;
    enum isa_stop stop;
    struct isa_event event;
    struct inst indexed; /* the current instruction, when its registers are relative to M0 */
    union queue_counts ready_at[REGISTER_COUNT]; /* it is pending while this exceeds `retired` */
    alignas(ROW_ALIGNMENT) lane_row rows[];      /* the spare ones, then `v` */
};

#define EACH_LANE(lane, mask)                                                                      \
    for (uint64_t left_ = (mask), lane; left_ && (lane = __builtin_ctzll(left_), true);            \
         left_ &= left_ - 1)

static inline void register_filter_add(struct register_filter *filter, unsigned reg,
                                       unsigned count) {
    uint64_t bits = (1ull << count) - 1;
    *(reg < VGPR ? &filter->scalar : &filter->vector) |= bits << reg % 64 | bits >> -reg % 64;
}

static inline uint64_t wave_pair(const struct isa_wave *wave, unsigned reg) {
    return wave->s[reg] | (uint64_t)wave->s[reg + 1] << 32;
}
static inline void wave_set_pair(struct isa_wave *wave, unsigned reg, uint64_t value) {
    wave->s[reg] = value;
    wave->s[reg + 1] = value >> 32;
}
/* EXEC or VCC, without the half that wave32 ignores. */
static inline uint64_t wave_mask(const struct isa_wave *wave, unsigned reg) {
    return wave->s[reg] | (uint64_t)(wave->s[reg + 1] & wave->upper_lanes) << 32;
}
static inline uint64_t wave_all_lanes(const struct isa_wave *wave) {
    return UINT32_MAX | (uint64_t)wave->upper_lanes << 32;
}
/* How many lanes a loop must cover to reach all of `lanes`. */
static inline unsigned lanes_to_cover(uint64_t lanes) { return lanes >> GROUP ? ROW : GROUP; }

/* Shows EXEC to the lane functions. Returns whether they compute lanes that are not in it. */
static inline bool wave_note_exec(struct isa_wave *wave) {
    const uint64_t exec = wave->context.exec = wave_mask(wave, EXEC);
    wave->context.count = lanes_to_cover(exec);
    return exec != UINT64_MAX >> (ROW - wave->context.count);
}

static inline uint64_t wave_scalar(const struct isa_wave *wave, const struct operand *operand) {
    if (!operand->count) return operand->constant;
    return operand->count == 1 ? wave->s[operand->reg] : wave_pair(wave, operand->reg);
}
static inline void wave_set_scalar(struct isa_wave *wave, const struct operand *operand,
                                   uint64_t value) {
    wave->s[operand->reg] = value;
    if (operand->count > 1) wave->s[operand->reg + 1] = value >> 32;
}
static inline uint32_t *wave_row(const struct isa_wave *wave, const struct operand *operand) {
    return wave->v[operand->reg - VGPR];
}
static inline uint64_t wave_address(const struct isa_wave *wave, uint32_t index) {
    return wave->dispatch->code->address + 4 * (uint64_t)index;
}

/* These stop the wave, and return false for its handler to pass on. */
bool isa_wave_stop(struct isa_wave *wave, const struct inst *inst, enum isa_stop stop);
bool isa_wave_fault(struct isa_wave *wave, const struct inst *inst, enum isa_fault_kind kind,
                    int lane, const char *format, ...) __attribute__((format(printf, 5, 6)));

/* Checks that an instruction's registers are within the wave's counts and not being loaded.
 * Returns what to run in its place, or NULL after a fault. */
const struct inst *isa_hazard_check(struct isa_wave *wave, const struct inst *inst);
/* Moves a VGPR operand by an index. False after a fault. */
bool isa_hazard_move(struct isa_wave *wave, const struct inst *inst, struct operand *operand,
                     uint32_t distance, bool is_written);
bool isa_hazard_fault_unset(struct isa_wave *wave, const struct inst *inst);
/* Lowers a queue's counts, which have reached their limit, with no change of meaning. */
void isa_hazard_restart(struct isa_wave *wave, enum load_queue queue);

static inline bool wave_has_set(const struct isa_wave *wave, struct register_filter registers) {
    return !((registers.scalar & ~wave->written.scalar) |
             (registers.vector & ~wave->written.vector));
}

/* Faults when the instruction's address comes from a register that nothing has written. */
static inline bool wave_check_addresses(struct isa_wave *wave, const struct inst *inst) {
    return wave_has_set(wave, inst->addresses) || isa_hazard_fault_unset(wave, inst);
}

/* Counts one more operation, which is to fill the result of `filler` unless that is NULL. */
static inline void wave_issue(struct isa_wave *wave, enum load_queue queue,
                              const struct inst *filler) {
    if (wave->issued.of[queue] == INT16_MAX) isa_hazard_restart(wave, queue);
    const uint16_t issued = ++wave->issued.of[queue];
    if (!filler || filler->dst.reg == DISCARD) return;
    for (unsigned i = 0; i < filler->dst.count; i++)
        wave->ready_at[filler->dst.reg + i].of[queue] = issued;
    wave->awaited[queue].scalar |= filler->written.scalar;
    wave->awaited[queue].vector |= filler->written.vector;
}

/* Ends all but the `outstanding` newest operations. */
static inline void wave_wait(struct isa_wave *wave, enum load_queue queue, unsigned outstanding) {
    const int ended = wave->issued.of[queue] - (int)outstanding, retired = wave->retired.of[queue];
    wave->retired.of[queue] = ended > retired ? ended : retired;
    if (!outstanding) wave->awaited[queue] = (struct register_filter){0};
}
