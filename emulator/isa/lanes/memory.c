/* Loads, stores and atomics in every space. The rows are in memory.def. */
#include "emulator/isa/lanes/atomic.h"
#include "emulator/isa/lanes/transfer.h"

#define AT(type, lane) ((type *)transfer->host[lane])

static uint64_t lane_value(const uint32_t *row, unsigned lane, unsigned size) {
    return row[lane] | (size == 8 ? (uint64_t)row[ROW + lane] << 32 : 0);
}

/* Only one thread at a time runs the waves that share an LDS block. */
#define UPDATE(name, word)                                                                         \
    static word name(word *place, bool exclusive, atomic_function *function, word data,            \
                     word other, bool *changed) {                                                  \
        word old = __atomic_load_n(place, __ATOMIC_RELAXED), new = function(old, data, other);     \
        if (exclusive)                                                                             \
            *place = new;                                                                          \
        else                                                                                       \
            while (!__atomic_compare_exchange_n(place, &old, new, true, __ATOMIC_SEQ_CST,          \
                                                __ATOMIC_RELAXED))                                 \
                new = function(old, data, other);                                                  \
        *changed |= new != old;                                                                    \
        return old;                                                                                \
    }
UPDATE(update32, uint32_t)
UPDATE(update64, uint64_t)

static void update(struct isa_wave *wave, const struct inst *inst, const struct transfer *transfer,
                   const uint32_t *data_row, uint32_t *result) {
    const uint32_t *other_row =
        inst->opcode->flags & TWO_VALUES ? wave_row(wave, &inst->src[OTHER_DATA]) : data_row;
    atomic_function *function = inst->opcode->atomic;
    unsigned size = transfer->size;
    bool changed = false;
    EACH_LANE(lane, transfer->lanes) {
        uint64_t data = lane_value(data_row, lane, size), other = lane_value(other_row, lane, size);
        bool exclusive = transfer->in_lds >> lane & 1;
        uint64_t old =
            size == 8 ? update64(AT(uint64_t, lane), exclusive, function, data, other, &changed)
                      : update32(AT(uint32_t, lane), exclusive, function, data, other, &changed);
        if (!result) continue;
        result[lane] = old;
        if (size == 8) result[ROW + lane] = old >> 32;
    }
    wave->core->stores += changed;
}

/* `part` is 1 for the second place of ds_read2 and its kin. */
static void move(struct isa_wave *wave, const struct inst *inst, struct transfer *transfer,
                 unsigned part) {
    uint32_t *result =
        inst->dst.count ? wave_row(wave, &inst->dst) + part * transfer->size / 4 * ROW : NULL;
    if (transfer->rights == ISA_READ)
        HOST(load_lanes)(wave, inst->opcode->flags, transfer, result);
    else if (transfer->atomic)
        update(wave, inst, transfer, wave_row(wave, &inst->src[DATA + part]), result);
    else
        HOST(store_lanes)(wave, inst->opcode->flags, transfer,
                          wave_row(wave, &inst->src[DATA + part]));
}

static void prepare(const struct isa_wave *wave, const struct inst *inst,
                    struct transfer *transfer) {
    const struct opcode *opcode = inst->opcode;
    transfer->lanes = wave_mask(wave, EXEC);
    transfer->in_lds = transfer->in_scratch = 0;
    transfer->pattern = LOOSE;
    transfer->size = opcode->size;
    transfer->rights =
        (opcode->flags & LOADS ? ISA_READ : 0) | (opcode->flags & STORES ? ISA_WRITE : 0);
    transfer->atomic = opcode->atomic != NULL;
}

static bool addresses_are_set(struct isa_wave *wave, const struct inst *inst) {
    return !((inst->addresses.scalar & ~wave->written.scalar) |
             (inst->addresses.vector & ~wave->written.vector)) ||
           isa_hazard_check_set(wave, inst, inst->addresses);
}

static bool run_lds(struct isa_wave *wave, const struct inst *inst) {
    struct transfer transfers[2];
    unsigned count = inst->opcode->flags & TWO_PLACES ? 2 : 1;
    if (wave_mask(wave, EXEC)) {
        if (!addresses_are_set(wave, inst)) return false;
        for (unsigned i = 0; i < count; i++) {
            prepare(wave, inst, &transfers[i]);
            if (!HOST(locate_lds)(wave, inst, i ? inst->second_offset : inst->offset,
                                  &transfers[i]))
                return false;
        }
        for (unsigned i = 0; i < count; i++) move(wave, inst, &transfers[i], i);
    }
    isa_hazard_issue(wave, QUEUE_LDS, &inst->dst);
    return true;
}

/* From gfx10 on, stores have a counter of their own, and a flat instruction keeps its place in both
 * queues. On gfx9 it may leave at once the queue of a space that it did not reach. */
static void issue(struct isa_wave *wave, const struct inst *inst, const struct transfer *transfer) {
    bool is_gfx9 = wave->traits->generation == 9;
    bool only_lds = transfer->in_lds && transfer->in_lds == transfer->lanes;
    if (is_gfx9 ? !only_lds : inst->dst.count)
        isa_hazard_issue(wave, QUEUE_MEMORY, only_lds ? NULL : &inst->dst);
    if (inst->format == FLAT && (transfer->in_lds || !is_gfx9))
        isa_hazard_issue(wave, QUEUE_LDS, transfer->in_lds ? &inst->dst : NULL);
}

static bool run_memory(struct isa_wave *wave, const struct inst *inst) {
    struct transfer transfer;
    prepare(wave, inst, &transfer);
    uint64_t exec = transfer.lanes;
    if (exec) {
        if (!addresses_are_set(wave, inst) ||
            !(inst->format == MUBUF ? HOST(locate_buffer) : HOST(locate_flat))(wave, inst,
                                                                               &transfer))
            return false;
        move(wave, inst, &transfer, 0);
        /* Beyond a buffer's bounds, loads give 0. */
        EACH_LANE(lane, exec & ~transfer.lanes)
        for (unsigned i = 0; i < inst->dst.count; i++)
            wave_row(wave, &inst->dst)[i * ROW + lane] = 0;
    }
    issue(wave, inst, &transfer);
    return true;
}

static bool run_scalar_load(struct isa_wave *wave, const struct inst *inst) {
    if (!addresses_are_set(wave, inst)) return false;
    const struct operand *base = &inst->src[BASE];
    uint64_t address = wave_scalar(wave, base);
    uint64_t offset =
        (uint32_t)wave_scalar(wave, &inst->src[SCALAR_OFFSET]) + (int64_t)inst->offset;
    uint32_t *result = &wave->s[inst->dst.reg];
    unsigned size = inst->opcode->size;
    if (base->type == B128) {
        uint64_t bytes = (uint64_t)wave->s[base->reg + 2] * GREATER(address >> 48 & 0x3fff, 1);
        size = offset < bytes ? LESSER(size, (bytes - offset) / 4 * 4) : 0;
        address &= (1ull << 48) - 1;
        memset(result, 0, inst->opcode->size);
    }
    if (size && !HOST(load_uniform)(wave, inst, address + offset, size, result)) return false;
    isa_hazard_issue(wave, QUEUE_SCALAR, &inst->dst);
    return true;
}

#define ROW_OF(name, format, n0, n1, n2, n3, size, flags, function)                                \
    {#name,                                                                                        \
     format,                                                                                       \
     {n0, n1, n2, n3},                                                                             \
     {NONE, U32},                                                                                  \
     flags,                                                                                        \
     format == DS ? ISA_CLASS_LDS : ISA_CLASS_MEMORY,                                              \
     size,                                                                                         \
     format == DS ? run_lds : run_memory,                                                          \
     .atomic = function},
#define LOAD(name, format, n0, n1, n2, n3, size, flags)                                            \
    ROW_OF(name, format, n0, n1, n2, n3, size, LOADS | (flags), NULL)
#define STORE(name, format, n0, n1, n2, n3, size, flags)                                           \
    ROW_OF(name, format, n0, n1, n2, n3, size, STORES | (flags), NULL)
#define UPDATES(name, format, n0, n1, n2, n3, size, flags, function)                               \
    ROW_OF(name, format, n0, n1, n2, n3, size, LOADS | STORES | (flags), atomic_##function)
#define SCALAR_LOAD(name, format, n0, n1, n2, n3, size, base)                                      \
    {#name,                                                                                        \
     format,                                                                                       \
     {n0, n1, n2, n3},                                                                             \
     {NONE, base},                                                                                 \
     LOADS,                                                                                        \
     ISA_CLASS_SCALAR_MEMORY,                                                                      \
     size,                                                                                         \
     .run = run_scalar_load},
static const struct opcode rows[] = {
#include "emulator/isa/lanes/memory.def"
};
OPCODE_TABLE(HOST(memory_opcodes), rows);
