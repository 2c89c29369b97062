/* Loads, stores and atomics in every space. The rows are in memory.def. */
#include "emulator/isa/lanes/atomic.h"
#include "emulator/isa/lanes/window.h"

#define AT(type, lane) ((type *)(window->host + window->offsets[lane]))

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

static void update(struct isa_wave *wave, const struct inst *inst, const struct window *window,
                   const uint32_t *data_row, uint32_t *result) {
    const uint32_t *other_row =
        inst->opcode->flags & TWO_VALUES ? wave_row(wave, &inst->src[OTHER_DATA]) : data_row;
    atomic_function *function = inst->opcode->atomic;
    const unsigned size = inst->opcode->size;
    const bool exclusive = window->space == ISA_LDS;
    bool changed = false;
    EACH_LANE(lane, window->lanes) {
        uint64_t data = lane_value(data_row, lane, size), other = lane_value(other_row, lane, size);
        uint64_t old =
            size == 8 ? update64(AT(uint64_t, lane), exclusive, function, data, other, &changed)
                      : update32(AT(uint32_t, lane), exclusive, function, data, other, &changed);
        if (!result) continue;
        result[lane] = old;
        if (size == 8) result[ROW + lane] = old >> 32;
    }
    wave->core->stores += changed;
}

/* What an instruction does in a window: one of the two, or with neither an atomic update. */
struct movers {
    mover *load, *store;
};

/* `part` is 1 for the second place of ds_read2 and its kin. */
INLINE void move(struct isa_wave *wave, const struct inst *inst, const struct window *window,
                 struct movers movers, unsigned part) {
    uint32_t *data = movers.load ? NULL : wave_row(wave, &inst->src[DATA + part]);
    uint32_t *result = movers.load || (!movers.store && inst->dst.count)
                           ? wave_row(wave, &inst->dst) + part * inst->opcode->size / 4 * ROW
                           : NULL;
    if (movers.load)
        movers.load(wave, inst, window, result);
    else if (movers.store)
        movers.store(wave, inst, window, data);
    else
        update(wave, inst, window, data, result);
}

INLINE bool run_lds(struct isa_wave *wave, const struct inst *inst, struct movers movers) {
    struct window first, second;
    const bool twice = inst->opcode->flags & TWO_PLACES;
    first.lanes = second.lanes = wave_mask(wave, EXEC);
    if (first.lanes) {
        if (!wave_check_addresses(wave, inst) ||
            !HOST(locate_lds)(wave, inst, inst->offset, &first) ||
            (twice && !HOST(locate_lds)(wave, inst, inst->second_offset, &second)))
            return false;
        move(wave, inst, &first, movers, 0);
        if (twice) move(wave, inst, &second, movers, 1);
    }
    wave_issue(wave, QUEUE_LDS, movers.store ? NULL : inst);
    return true;
}

/* From gfx10 on, stores have a counter of their own, and a flat instruction keeps its place in both
 * queues. On gfx9 it may leave at once the queue of a space that it did not reach. */
INLINE void issue(struct isa_wave *wave, const struct inst *inst, unsigned spaces) {
    const bool is_gfx9 = wave->traits->generation == 9;
    const bool in_lds = spaces & 1 << ISA_LDS, only_lds = spaces == 1 << ISA_LDS;
    if (is_gfx9 ? !only_lds : inst->dst.count)
        wave_issue(wave, QUEUE_MEMORY, only_lds ? NULL : inst);
    if (inst->format == FLAT && (in_lds || !is_gfx9))
        wave_issue(wave, QUEUE_LDS, in_lds ? inst : NULL);
}

/* Beyond a buffer's bounds, loads give 0. */
static void clear_result(struct isa_wave *wave, const struct inst *inst, uint64_t lanes) {
    for (unsigned i = 0; i < inst->dst.count; i++)
        EACH_LANE(lane, lanes) wave_row(wave, &inst->dst)[i * ROW + lane] = 0;
}

INLINE bool run_memory(struct isa_wave *wave, const struct inst *inst, struct movers movers) {
    struct window window;
    unsigned spaces = 0;
    uint64_t lanes = wave_mask(wave, EXEC);
    if (lanes && !wave_check_addresses(wave, inst)) return false;
    for (; lanes; lanes &= ~window.lanes) {
        window.lanes = lanes;
        if (!HOST(locate_memory)(wave, inst, &window)) return false;
        spaces |= 1 << window.space;
        if (window.host)
            move(wave, inst, &window, movers, 0);
        else
            clear_result(wave, inst, window.lanes);
    }
    issue(wave, inst, spaces);
    return true;
}

#define HANDLERS(name, ...)                                                                        \
    static bool lds_##name(struct isa_wave *wave, const struct inst *inst) {                       \
        return run_lds(wave, inst, (struct movers){__VA_ARGS__});                                  \
    }                                                                                              \
    static bool memory_##name(struct isa_wave *wave, const struct inst *inst) {                    \
        return run_memory(wave, inst, (struct movers){__VA_ARGS__});                               \
    }
#define SIZED_HANDLERS(size)                                                                       \
    HANDLERS(load_##size, .load = HOST(load_##size))                                               \
    HANDLERS(store_##size, .store = HOST(store_##size))
EACH_SIZE(SIZED_HANDLERS)
HANDLERS(update, NULL, NULL)

/* What lies past the end of the region is junk. */
INLINE bool load_uniform(struct isa_wave *wave, const struct inst *inst, uint64_t base,
                         uint64_t offset, unsigned size) {
    unsigned present = size;
    const uint8_t *bytes = HOST(locate_uniform)(wave, inst, base + offset, &present);
    if (!bytes) return false;
    uint32_t *result = &wave->s[inst->dst.reg];
    if (present == size) {
        memcpy(result, bytes, size);
    } else {
        fill_with_junk(result, size / 4);
        memcpy(result, bytes, present);
    }
    return true;
}

static bool load_from_buffer(struct isa_wave *wave, const struct inst *inst, uint64_t base,
                             uint64_t offset) {
    const uint64_t bytes =
        (uint64_t)wave->s[inst->src[BASE].reg + 2] * GREATER(base >> 48 & 0x3fff, 1);
    const unsigned size = offset < bytes ? LESSER(inst->opcode->size, (bytes - offset) / 4 * 4) : 0;
    memset(&wave->s[inst->dst.reg], 0, inst->opcode->size);
    return !size || load_uniform(wave, inst, base & ((1ull << 48) - 1), offset, size);
}

INLINE bool run_scalar_load(struct isa_wave *wave, const struct inst *inst, unsigned size) {
    if (!wave_check_addresses(wave, inst)) return false;
    const uint64_t base = wave_scalar(wave, &inst->src[BASE]);
    const uint64_t offset =
        (uint32_t)wave_scalar(wave, &inst->src[SCALAR_OFFSET]) + (int64_t)inst->offset;
    if (inst->src[BASE].type == B128 ? !load_from_buffer(wave, inst, base, offset)
                                     : !load_uniform(wave, inst, base, offset, size))
        return false;
    wave_issue(wave, QUEUE_SCALAR, inst);
    return true;
}

#define SCALAR_HANDLER(size)                                                                       \
    static bool scalar_load_##size(struct isa_wave *wave, const struct inst *inst) {               \
        return run_scalar_load(wave, inst, size);                                                  \
    }
SCALAR_HANDLER(4)
SCALAR_HANDLER(8)
SCALAR_HANDLER(16)
SCALAR_HANDLER(32)
SCALAR_HANDLER(64)

#define ROW_OF(name, format, n0, n1, n2, n3, size, flags, handler, function)                       \
    {#name,                                                                                        \
     format,                                                                                       \
     {n0, n1, n2, n3},                                                                             \
     {NONE, U32},                                                                                  \
     flags,                                                                                        \
     format == DS ? ISA_CLASS_LDS : ISA_CLASS_MEMORY,                                              \
     size,                                                                                         \
     format == DS ? lds_##handler : memory_##handler,                                              \
     .atomic = function},
#define LOAD(name, format, n0, n1, n2, n3, size, flags)                                            \
    ROW_OF(name, format, n0, n1, n2, n3, size, LOADS | (flags), load_##size, NULL)
#define STORE(name, format, n0, n1, n2, n3, size, flags)                                           \
    ROW_OF(name, format, n0, n1, n2, n3, size, STORES | (flags), store_##size, NULL)
#define UPDATES(name, format, n0, n1, n2, n3, size, flags, function)                               \
    ROW_OF(name, format, n0, n1, n2, n3, size, LOADS | STORES | (flags), update, atomic_##function)
#define SCALAR_LOAD(name, format, n0, n1, n2, n3, size, base)                                      \
    {#name,                                                                                        \
     format,                                                                                       \
     {n0, n1, n2, n3},                                                                             \
     {NONE, base},                                                                                 \
     LOADS,                                                                                        \
     ISA_CLASS_SCALAR_MEMORY,                                                                      \
     size,                                                                                         \
     .run = scalar_load_##size},
static const struct opcode rows[] = {
#include "emulator/isa/lanes/memory.def"
};
OPCODE_TABLE(HOST(memory_opcodes), rows);
