/* The state of one wave, and what the handlers of instructions share. */
#pragma once

#include "emulator/isa/code.h"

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

struct queue_state {
    uint32_t issued, retired;
    struct register_filter awaited;
};

struct isa_wave {
    uint32_t s[VGPR];
    uint32_t (*v)[ROW]; /* VGPRs, then AGPRs from row 256; spare rows before */
    uint32_t pc;        /* of the next instruction, in dwords from the start of the code */
    unsigned size;
    uint32_t upper_lanes; /* all ones in wave64 */
    union register_counts counts;

    uint32_t mode;
    unsigned flushed_inputs, flushed_results; /* a bit for each enum type */

    unsigned unusual_types; /* those that the mode flushes or rounds, and UNUSUAL */

    struct register_filter watched; /* touching one of these needs a closer look */
    struct register_filter written;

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

    enum isa_stop stop;
    struct isa_event event;
    struct inst indexed; /* the current instruction, when its registers are relative to M0 */
    struct queue_state queues[QUEUE_COUNT];
    uint32_t (*ready_at)[QUEUE_COUNT]; /* by register: pending while this exceeds `retired` */
};

#define EACH_LANE(lane, mask)                                                                      \
    for (uint64_t left_ = (mask), lane; left_ && (lane = __builtin_ctzll(left_), true);            \
         left_ &= left_ - 1)

static inline void register_filter_add(struct register_filter *filter, unsigned reg,
                                       unsigned count) {
    uint64_t bits = (1ull << count) - 1;
    *(reg < VGPR ? &filter->scalar : &filter->vector) |= bits << reg % 64 | bits >> -reg % 64;
}

static inline unsigned wave_row_count(const struct isa_wave *wave) {
    return wave->counts.agprs ? AGPR - VGPR + wave->counts.agprs : wave->counts.vgprs;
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

void isa_wave_set_mode(struct isa_wave *wave, uint32_t mode);

/* Checks an instruction that touches a watched register or one beyond the wave's counts. Returns
 * what to run in its place, or NULL after a fault. */
const struct inst *isa_hazard_check(struct isa_wave *wave, const struct inst *inst);
/* Faults when `registers`, which form an address, include one that nothing has written. */
bool isa_hazard_check_set(struct isa_wave *wave, const struct inst *inst,
                          struct register_filter registers);
/* Moves a VGPR operand by an index. False after a fault. */
bool isa_hazard_move(struct isa_wave *wave, const struct inst *inst, struct operand *operand,
                     uint32_t distance, bool is_written);
/* Counts one more operation, which is to fill `result` unless that is NULL. */
void isa_hazard_issue(struct isa_wave *wave, enum load_queue queue, const struct operand *result);
/* Ends all but the `outstanding` newest operations. */
void isa_hazard_wait(struct isa_wave *wave, enum load_queue queue, unsigned outstanding);
