/* Addresses of memory instructions, and the checks on them. Plain loads and stores may have any
 * alignment, as on the hardware under HSA; atomics and scalar loads may not. */
#include "emulator/isa/lanes/window.h"

#include "support/arena.h"

static const lane_row zeros;

static unsigned rights_of(const struct inst *inst) {
    const uint32_t flags = inst->opcode->flags;
    return (flags & LOADS ? ISA_READ : 0) | (flags & STORES ? ISA_WRITE : 0);
}

struct site {
    enum isa_space space;
    int lane;
    uint64_t address;
};

__attribute__((cold)) static bool fault_at(struct isa_wave *wave, const struct inst *inst,
                                           enum isa_fault_kind kind, struct site site) {
    const struct isa_dispatch *dispatch = wave->dispatch;
    if (kind == ISA_FAULT_MISALIGNED)
        isa_wave_fault(wave, inst, kind, site.lane, "the address is misaligned");
    else if (kind == ISA_FAULT_UNMAPPED)
        isa_wave_fault(wave, inst, kind, site.lane, "the address is not accessible");
    else if (site.space == ISA_LDS)
        isa_wave_fault(wave, inst, kind, site.lane, "the block has %u bytes of LDS",
                       dispatch->lds_size);
    else
        isa_wave_fault(wave, inst, kind, site.lane, "each lane has %u bytes of scratch memory",
                       dispatch->scratch_size);
    struct isa_fault *fault = &wave->event.fault;
    fault->space = site.space;
    fault->address = site.address;
    fault->size = inst->opcode->size;
    fault->rights = rights_of(inst);
    return false;
}

INLINE bool holds(const struct isa_region *region, uint64_t address, unsigned size,
                  unsigned rights) {
    const uint64_t offset = address - region->base;
    return offset < region->size && size <= region->size - offset && !(rights & ~region->rights);
}

static const struct isa_region *search_regions(struct isa_wave *wave, uint8_t *likely,
                                               uint64_t address, unsigned size, unsigned rights) {
    struct isa_core *core = wave->core;
    for (unsigned i = 0; i < ARRAY_COUNT(core->regions); i++)
        if (holds(&core->regions[i], address, size, rights)) return &core->regions[*likely = i];
    struct isa_region found;
    if (!wave->dispatch->map(wave->dispatch->context, address, rights, &found) ||
        !holds(&found, address, size, rights))
        return NULL;
    *likely = core->next_region++ % ARRAY_COUNT(core->regions);
    core->regions[*likely] = found;
    return &core->regions[*likely];
}

INLINE const struct isa_region *find_region(struct isa_wave *wave, const struct inst *inst,
                                            uint64_t address, unsigned size, unsigned rights) {
    struct isa_core *core = wave->core;
    uint8_t *likely = &core->likely_regions[inst->index / 2 % ARRAY_COUNT(core->likely_regions)];
    const struct isa_region *region = &core->regions[*likely];
    return holds(region, address, size, rights)
               ? region
               : search_regions(wave, likely, address, size, rights);
}

/* A lane fits when its `low` word, less `origin`, is at most `last`, and it has the same `high`
 * word, if there is one, as the first lane. */
struct bounds {
    const uint32_t *low, *high;
    uint32_t origin, last;
};

INLINE bool scan_lanes(struct bounds bounds, unsigned size, struct window *window, uint64_t lanes,
                       unsigned count) {
    const unsigned first = __builtin_ctzll(lanes);
    const uint32_t first_offset = bounds.low[first] - bounds.origin;
    const uint32_t first_high = bounds.high ? bounds.high[first] : 0;
    const chunk steps = (chunk){0, 1, 2, 3, 4, 5, 6, 7} * size;
    chunk greatest = {0}, far = {0}, uneven = {0}, unequal = {0};
    EACH_CHUNK(i, count) {
        const chunk active = CHUNK_MASK(lanes >> i);
        const chunk offset =
            CHUNK_SELECT(active, CHUNK_AT(bounds.low + i) - bounds.origin, first_offset);
        const chunk distance = offset - offset[0];
        if (bounds.high) far |= (CHUNK_AT(bounds.high + i) ^ first_high) & active;
        greatest = CHUNK_GREATER(greatest, offset);
        unequal |= distance;
        uneven |= distance ^ steps;
        CHUNK_AT(window->offsets + i) = offset;
    }
    const chunk last = (chunk){0} + bounds.last;
    far |= CHUNK_GREATER(greatest, last) ^ last;
    window->pattern = chunk_is_zero(&uneven)    ? CONSECUTIVE
                      : chunk_is_zero(&unequal) ? SAME
                                                : SCATTERED;
    return chunk_is_zero(&far);
}

/* Sets the window's offsets, and returns whether all its lanes fit. Whole waves get code without
 * the masks. */
INLINE bool scan(struct bounds bounds, unsigned size, struct window *window) {
    const uint64_t lanes = window->lanes;
    if (lanes == UINT32_MAX) return scan_lanes(bounds, size, window, UINT32_MAX, GROUP);
    if (lanes == UINT64_MAX) return scan_lanes(bounds, size, window, UINT64_MAX, ROW);
    return lanes >> GROUP ? scan_lanes(bounds, size, window, lanes, ROW)
                          : scan_lanes(bounds, size, window, lanes, GROUP);
}

static uint64_t lanes_that_fit(struct bounds bounds, uint64_t lanes) {
    const unsigned first = __builtin_ctzll(lanes);
    uint64_t fitting = 0;
    EACH_LANE(lane, lanes) {
        const bool is_near = !bounds.high || bounds.high[lane] == bounds.high[first];
        fitting |= (uint64_t)(is_near && bounds.low[lane] - bounds.origin <= bounds.last) << lane;
    }
    return fitting;
}

/* Leaves the window with the lanes that fit, of which the first must be one. */
static void shrink(struct bounds bounds, struct window *window) {
    window->lanes = lanes_that_fit(bounds, window->lanes);
    window->pattern = SCATTERED;
    for (unsigned lane = 0; lane < ROW; lane++)
        window->offsets[lane] = window->lanes >> lane & 1 ? bounds.low[lane] - bounds.origin : 0;
}

/* `base` is the address of the window's start. */
static bool check_and_observe(struct isa_wave *wave, const struct inst *inst,
                              const struct window *window, uint64_t base) {
    const struct opcode *opcode = inst->opcode;
    uint64_t addresses[ROW];
    EACH_LANE(lane, window->lanes) {
        addresses[lane] = base + window->offsets[lane];
        if (opcode->atomic && addresses[lane] & (opcode->size - 1))
            return fault_at(wave, inst, ISA_FAULT_MISALIGNED,
                            (struct site){window->space, lane, addresses[lane]});
    }
    const struct isa_dispatch *dispatch = wave->dispatch;
    if (!dispatch->observe || window->space == ISA_SCRATCH) return true;
    const struct isa_access access = {.space = window->space,
                                      .rights = rights_of(inst),
                                      .atomic = opcode->atomic,
                                      .size = opcode->size,
                                      .lanes = window->lanes,
                                      .addresses = addresses,
                                      .pc = wave_address(wave, inst->index),
                                      .mnemonic = inst->mnemonic};
    dispatch->observe(dispatch->context, wave->owner, &access);
    return true;
}

INLINE bool admit(struct isa_wave *wave, const struct inst *inst, const struct window *window,
                  uint64_t base) {
    return (!inst->opcode->atomic && !wave->dispatch->observe) ||
           check_and_observe(wave, inst, window, base);
}

/* Faults at the first lane that goes beyond `room` bytes, if any. Otherwise sets the offsets, and
 * *end to where the furthest access ends. */
static bool fit_lane_by_lane(struct isa_wave *wave, const struct inst *inst, struct bounds bounds,
                             uint32_t room, struct window *window, uint32_t *end) {
    *end = 0;
    EACH_LANE(lane, window->lanes) {
        const uint64_t address = (uint32_t)(bounds.low[lane] - bounds.origin);
        if (address + inst->opcode->size > room)
            return fault_at(wave, inst, ISA_FAULT_OVERRUN,
                            (struct site){window->space, lane, address});
        *end = GREATER(*end, address + inst->opcode->size);
    }
    bounds.last = UINT32_MAX;
    shrink(bounds, window);
    return true;
}

/* In LDS and scratch memory, the address is the register plus `offset`, wrapping at 32 bits. */
static bool fit_lds(struct isa_wave *wave, const struct inst *inst, const uint32_t *row,
                    uint32_t offset, struct window *window) {
    const uint32_t size = inst->opcode->size, room = wave->dispatch->lds_size;
    const struct bounds bounds = {row, NULL, -offset, room - size};
    window->space = ISA_LDS;
    window->host = wave->lds;
    return ((size <= room && scan(bounds, size, window)) ||
            fit_lane_by_lane(wave, inst, bounds, room, window, &(uint32_t){0})) &&
           admit(wave, inst, window, 0);
}

/* A large stack costs nothing until it is used. */
static void reach_scratch(struct isa_wave *wave, uint32_t end) {
    enum { AHEAD = 256 };
    if (end <= wave->scratch_reached) return;
    end = LESSER((end + AHEAD - 1) / AHEAD * AHEAD, wave->scratch_stride);
    for (size_t lane = 0; lane < wave->size; lane++)
        fill_with_junk(wave->scratch + lane * wave->scratch_stride + wave->scratch_reached,
                       (end - wave->scratch_reached) / 4);
    wave->scratch_reached = end;
}

static bool fit_scratch(struct isa_wave *wave, const struct inst *inst, const uint32_t *row,
                        uint32_t offset, struct window *window) {
    if (inst->format != MUBUF &&
        wave_pair(wave, FLAT_SCRATCH) != SCRATCH_BASE + wave->scratch_offset)
        return isa_wave_fault(wave, inst, ISA_FAULT_UNSET_REGISTER, __builtin_ctzll(window->lanes),
                              "FLAT_SCRATCH does not hold this wave's scratch address");
    const uint32_t size = inst->opcode->size, room = (wave->dispatch->scratch_size + 3) & ~3u;
    const uint32_t filled = LESSER(room, wave->scratch_reached), stride = wave->scratch_stride;
    const struct bounds bounds = {row, NULL, -offset, filled - size};
    window->space = ISA_SCRATCH;
    window->host = wave->scratch;
    if (size > filled || !scan(bounds, size, window)) {
        uint32_t end;
        if (!fit_lane_by_lane(wave, inst, bounds, room, window, &end)) return false;
        reach_scratch(wave, end);
    }
    if (!admit(wave, inst, window, 0)) return false;
    window->pattern = SCATTERED;
    EACH_BELOW(lane, lanes_to_cover(window->lanes))
    window->offsets[lane] += (uint32_t)lane * stride;
    return true;
}

/* The address is `base` plus each lane's two words. */
static bool fit_global(struct isa_wave *wave, const struct inst *inst, const uint32_t *low,
                       const uint32_t *high, uint64_t base, struct window *window) {
    const unsigned first = __builtin_ctzll(window->lanes), size = inst->opcode->size;
    const uint64_t address = base + (low[first] | (uint64_t)high[first] << 32);
    const struct isa_region *region = find_region(wave, inst, address, size, rights_of(inst));
    if (!region)
        return fault_at(wave, inst, ISA_FAULT_UNMAPPED, (struct site){ISA_GLOBAL, first, address});
    /* The window is as much of the region as the low word alone can reach. */
    const uint32_t before = LESSER(address - region->base, low[first]),
                   origin = low[first] - before;
    const uint64_t start = address - region->base - before;
    const struct bounds bounds = {low, high, origin,
                                  LESSER(region->size - start - size, UINT32_MAX - origin)};
    window->space = ISA_GLOBAL;
    window->host = (uint8_t *)region->host + start;
    if (!scan(bounds, size, window)) shrink(bounds, window);
    return admit(wave, inst, window, address - before);
}

static const uint32_t *address_row(const struct isa_wave *wave, const struct inst *inst) {
    return inst->src[ADDRESS].count ? wave_row(wave, &inst->src[ADDRESS]) : zeros;
}

bool HOST(locate_lds)(struct isa_wave *wave, const struct inst *inst, uint32_t offset,
                      struct window *window) {
    return fit_lds(wave, inst, address_row(wave, inst), offset, window);
}

/* The hardware chooses the aperture by the register alone, before it adds the offset. */
static bool locate_flat(struct isa_wave *wave, const struct inst *inst, struct window *window) {
    const uint32_t *low = address_row(wave, inst), *high = low + ROW;
    const uint32_t aperture = high[__builtin_ctzll(window->lanes)];
    const bool is_shared = aperture == wave->dispatch->shared_aperture >> 32;
    if (!is_shared && aperture != wave->dispatch->private_aperture >> 32)
        return fit_global(wave, inst, low, high, inst->offset, window);
    uint32_t differences = 0;
    EACH_BELOW(lane, lanes_to_cover(window->lanes)) differences |= high[lane] ^ aperture;
    if (differences)
        window->lanes = lanes_that_fit((struct bounds){low, high, 0, UINT32_MAX}, window->lanes);
    return is_shared ? fit_lds(wave, inst, low, inst->offset, window)
                     : fit_scratch(wave, inst, low, inst->offset, window);
}

/* Swizzling interleaves the lanes' dwords, so the scalar offset counts bytes of the whole wave. */
static bool locate_swizzled(struct isa_wave *wave, const struct inst *inst, uint64_t base,
                            struct window *window) {
    const uint64_t wave_offset = base - (SCRATCH_BASE + wave->scratch_offset);
    if (wave_offset > UINT32_MAX || wave_offset & (4 * wave->size - 1) || inst->has_index)
        return isa_wave_fault(wave, inst, ISA_FAULT_UNSET_REGISTER, __builtin_ctzll(window->lanes),
                              "the swizzled buffer is not this wave's scratch memory");
    const uint32_t offset = (wave_offset >> __builtin_ctz(wave->size)) + inst->offset;
    return fit_scratch(wave, inst, address_row(wave, inst), offset, window);
}

static bool locate_buffer(struct isa_wave *wave, const struct inst *inst, struct window *window) {
    const uint32_t *resource = &wave->s[inst->src[BASE].reg], *row = address_row(wave, inst);
    const uint64_t base = (resource[0] | (uint64_t)bit_field(resource[1], 0, 16) << 32) +
                          (uint32_t)wave_scalar(wave, &inst->src[SCALAR_OFFSET]);
    if (resource[1] >> 31) return locate_swizzled(wave, inst, base, window);
    const uint64_t stride = bit_field(resource[1], 16, 14), records = resource[2];
    lane_row low = {0}, high = {0};
    uint64_t inside = 0;
    EACH_LANE(lane, window->lanes) {
        uint32_t index = inst->has_index ? row[lane] : 0;
        uint32_t offset = inst->offset + (inst->has_offset ? row[inst->has_index * ROW + lane] : 0);
        bool is_inside = stride && inst->has_index
                             ? index < records
                             : offset + (uint64_t)inst->opcode->size <= records;
        inside |= (uint64_t)is_inside << lane;
        low[lane] = index * stride + offset;
        high[lane] = (index * stride + offset) >> 32;
    }
    window->space = ISA_GLOBAL;
    window->host = NULL;
    if (!inside) return true;
    window->lanes = inside;
    return fit_global(wave, inst, low, high, base, window);
}

bool HOST(locate_memory)(struct isa_wave *wave, const struct inst *inst, struct window *window) {
    if (inst->format == MUBUF) return locate_buffer(wave, inst, window);
    if (inst->format == FLAT) return locate_flat(wave, inst, window);
    const uint32_t *row = address_row(wave, inst);
    const uint64_t base = wave_scalar(wave, &inst->src[BASE]) + inst->offset;
    if (inst->format == SCRATCH) return fit_scratch(wave, inst, row, base, window);
    return fit_global(wave, inst, row, inst->src[ADDRESS].count == 2 ? row + ROW : zeros, base,
                      window);
}

static void observe_uniform(struct isa_wave *wave, const struct inst *inst, uint64_t address,
                            unsigned size) {
    const struct isa_access access = {.space = ISA_GLOBAL,
                                      .rights = ISA_READ,
                                      .scalar = true,
                                      .size = size,
                                      .lanes = 1,
                                      .addresses = &address,
                                      .pc = wave_address(wave, inst->index),
                                      .mnemonic = inst->mnemonic};
    wave->dispatch->observe(wave->dispatch->context, wave->owner, &access);
}

const uint8_t *HOST(locate_uniform)(struct isa_wave *wave, const struct inst *inst,
                                    uint64_t address, unsigned *size) {
    const struct isa_region *region =
        address % 4 ? NULL : find_region(wave, inst, address, 1, ISA_READ);
    if (!region) {
        fault_at(wave, inst, address % 4 ? ISA_FAULT_MISALIGNED : ISA_FAULT_UNMAPPED,
                 (struct site){ISA_GLOBAL, -1, address});
        return NULL;
    }
    const uint64_t offset = address - region->base;
    *size = LESSER(*size, region->size - offset);
    if (wave->dispatch->observe) observe_uniform(wave, inst, address, *size);
    return (const uint8_t *)region->host + offset;
}
