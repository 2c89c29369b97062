/* Addresses of memory instructions, and the checks on them. Plain loads and stores may have any
 * alignment, as on the hardware under HSA; atomics and scalar loads may not. */
#include "emulator/isa/lanes/transfer.h"

#include "support/arena.h"

struct place {
    enum isa_space space;
    int lane;
    uint64_t address;
    unsigned size, rights;
};

static bool fault_at(struct isa_wave *wave, const struct inst *inst, enum isa_fault_kind kind,
                     struct place place) {
    const struct isa_dispatch *dispatch = wave->dispatch;
    if (kind == ISA_FAULT_MISALIGNED)
        isa_wave_fault(wave, inst, kind, place.lane, "the address is misaligned");
    else if (kind == ISA_FAULT_UNMAPPED)
        isa_wave_fault(wave, inst, kind, place.lane, "the address is not accessible");
    else if (place.space == ISA_LDS)
        isa_wave_fault(wave, inst, kind, place.lane, "the block has %u bytes of LDS",
                       dispatch->lds_size);
    else
        isa_wave_fault(wave, inst, kind, place.lane, "each lane has %u bytes of scratch memory",
                       dispatch->scratch_size);
    struct isa_fault *fault = &wave->event.fault;
    fault->space = place.space;
    fault->address = place.address;
    fault->size = place.size;
    fault->rights = place.rights;
    return false;
}

static bool fault_in_lane(struct isa_wave *wave, const struct inst *inst, enum isa_fault_kind kind,
                          enum isa_space space, const struct transfer *transfer, unsigned lane) {
    return fault_at(
        wave, inst, kind,
        (struct place){space, lane, transfer->address[lane], transfer->size, transfer->rights});
}

static bool holds(const struct isa_region *region, uint64_t address, unsigned size) {
    return address - region->base < region->size && size <= region->size - (address - region->base);
}

static const struct isa_region *find_region(struct isa_wave *wave, uint64_t address,
                                            unsigned rights) {
    struct isa_core *core = wave->core;
    for (const struct isa_region *region = core->regions;
         region < core->regions + ARRAY_COUNT(core->regions); region++)
        if (address - region->base < region->size && !(rights & ~region->rights)) return region;
    struct isa_region found;
    if (!wave->dispatch->map(wave->dispatch->context, address, rights, &found)) return NULL;
    struct isa_region *slot = &core->regions[core->next_region++ % ARRAY_COUNT(core->regions)];
    *slot = found;
    return slot;
}

static const uint32_t zeros[ROW];

INLINE bool is_zero(const chunk *words) {
    uint64_t pairs[CHUNK / 2];
    memcpy(pairs, words, sizeof pairs);
    return !(pairs[0] | pairs[1] | pairs[2] | pairs[3]);
}

/* The usual case, a chunk at a time: each lane's two words, less `origin`, are an offset into the
 * `size` bytes at `host`. False leaves it to the lane-by-lane path, which finds any fault. */
INLINE bool scan_window(const uint32_t *low, const uint32_t *high, uint64_t origin, uint8_t *host,
                        uint32_t size, struct transfer *transfer, uint64_t lanes) {
    uint32_t origin_low = origin, origin_high = origin >> 32, last = size - transfer->size;
    uint32_t offsets[ROW], first_offset = low[__builtin_ctzll(lanes)] - origin_low;
    chunk far = {0}, negative = {0}, uneven = {0}, unequal = {0};
    const chunk steps = (chunk){0, 1, 2, 3, 4, 5, 6, 7} * transfer->size;
#pragma GCC unroll 8
    for (unsigned i = 0; i < span_of(lanes); i += CHUNK) {
        chunk active = CHUNK_MASK(lanes >> i), word = CHUNK_AT(low + i);
        if (high) far |= (CHUNK_AT(high + i) - origin_high + (chunk)(word < origin_low)) & active;
        chunk offset = CHUNK_SELECT(active, word - origin_low, first_offset);
        negative |= offset | (last - offset);
        unequal |= offset - offset[0];
        uneven |= (offset - offset[0]) ^ steps;
        CHUNK_AT(offsets + i) = offset;
    }
    far |= negative >> 31;
    if (size < transfer->size || !is_zero(&far)) return false;
    transfer->pattern = is_zero(&uneven) ? CONSECUTIVE : is_zero(&unequal) ? SAME : SCATTERED;
    EACH_BELOW(lane, span_of(lanes)) transfer->host[lane] = (uintptr_t)host + offsets[lane];
    return true;
}

/* Whole waves get code without the masks. */
INLINE bool locate_window(const uint32_t *low, const uint32_t *high, uint64_t origin, uint8_t *host,
                          uint32_t size, struct transfer *transfer) {
    uint64_t lanes = transfer->lanes;
    if (lanes == UINT64_MAX)
        return scan_window(low, high, origin, host, size, transfer, UINT64_MAX);
    if (lanes == UINT32_MAX)
        return scan_window(low, high, origin, host, size, transfer, UINT32_MAX);
    return scan_window(low, high, origin, host, size, transfer, lanes);
}

/* Atomics and observers need each lane's whole address. */
static bool is_usual(const struct isa_wave *wave, const struct transfer *transfer) {
    return !transfer->atomic && !wave->dispatch->observe;
}

static bool locate_near(struct isa_wave *wave, const uint32_t *low, const uint32_t *high,
                        uint64_t base, struct transfer *transfer) {
    const uint64_t reach = 1 << 29;
    unsigned first = __builtin_ctzll(transfer->lanes);
    uint64_t address = base + (low[first] | (uint64_t)high[first] << 32);
    const struct isa_region *region = find_region(wave, address, transfer->rights);
    if (!region) return false;
    uint64_t skipped = GREATER(address - region->base, reach) - reach;
    return locate_window(low, high, region->base + skipped - base,
                         (uint8_t *)region->host + skipped,
                         LESSER(region->size - skipped, 2 * reach), transfer);
}

static bool check_and_observe(struct isa_wave *wave, const struct inst *inst, enum isa_space space,
                              const struct transfer *transfer, uint64_t lanes) {
    if (transfer->atomic) EACH_LANE(lane, lanes) {
            if (transfer->address[lane] & (transfer->size - 1))
                return fault_in_lane(wave, inst, ISA_FAULT_MISALIGNED, space, transfer, lane);
        }
    const struct isa_dispatch *dispatch = wave->dispatch;
    if (!dispatch->observe || space == ISA_SCRATCH) return true;
    struct isa_access access = {space,
                                transfer->rights,
                                transfer->atomic,
                                false,
                                transfer->size,
                                lanes,
                                transfer->address,
                                wave_address(wave, inst->index),
                                inst->mnemonic};
    dispatch->observe(dispatch->context, wave->owner, &access);
    return true;
}

/* `lanes` is not empty. LDS is one region, which starts at 0. */
static bool locate(struct isa_wave *wave, const struct inst *inst, enum isa_space space,
                   struct transfer *transfer, uint64_t lanes) {
    const struct isa_region lds = {0, wave->dispatch->lds_size, wave->lds, ISA_READ | ISA_WRITE};
    const struct isa_region *region = &lds;
    EACH_LANE(lane, lanes) {
        uint64_t address = transfer->address[lane];
        if (space == ISA_GLOBAL && (region == &lds || !holds(region, address, transfer->size)))
            region = find_region(wave, address, transfer->rights);
        if (!region || !holds(region, address, transfer->size))
            return fault_in_lane(wave, inst,
                                 space == ISA_LDS ? ISA_FAULT_OVERRUN : ISA_FAULT_UNMAPPED, space,
                                 transfer, lane);
        transfer->host[lane] = (uintptr_t)region->host + (address - region->base);
    }
    return check_and_observe(wave, inst, space, transfer, lanes);
}

/* A large stack costs nothing until it is used. */
static void reach_scratch(struct isa_wave *wave, uint32_t end) {
    end = (end + 63) / 64 * 64;
    for (size_t lane = 0; lane < wave->size; lane++)
        fill_with_junk(wave->scratch + lane * wave->scratch_stride + wave->scratch_reached,
                       (end - wave->scratch_reached) / 4);
    wave->scratch_reached = end;
}

static bool locate_scratch(struct isa_wave *wave, const struct inst *inst,
                           struct transfer *transfer, uint64_t lanes) {
    uint64_t limit = (wave->dispatch->scratch_size + 3) & ~3u;
    transfer->in_scratch = lanes;
    if (inst->format != MUBUF &&
        wave_pair(wave, FLAT_SCRATCH) != SCRATCH_BASE + wave->scratch_offset)
        return isa_wave_fault(wave, inst, ISA_FAULT_UNSET_REGISTER, __builtin_ctzll(lanes),
                              "FLAT_SCRATCH does not hold this wave's scratch address");
    EACH_LANE(lane, lanes) {
        uint64_t end = transfer->address[lane] + transfer->size;
        if (end > limit)
            return fault_in_lane(wave, inst, ISA_FAULT_OVERRUN, ISA_SCRATCH, transfer, lane);
        if (end > wave->scratch_reached) reach_scratch(wave, end);
        transfer->host[lane] =
            (uintptr_t)wave->scratch + lane * wave->scratch_stride + transfer->address[lane];
    }
    return check_and_observe(wave, inst, ISA_SCRATCH, transfer, lanes);
}

/* The address register plus `offset`, wrapping at 32 bits. */
static void add_offset(const struct isa_wave *wave, const uint32_t *row, uint32_t offset,
                       struct transfer *transfer) {
    if (!row) row = zeros;
    EACH_BELOW(lane, wave->size) transfer->address[lane] = (uint32_t)(row[lane] + offset);
}

static const uint32_t *address_row(const struct isa_wave *wave, const struct inst *inst) {
    return inst->src[ADDRESS].count ? wave_row(wave, &inst->src[ADDRESS]) : NULL;
}

bool HOST(locate_lds)(struct isa_wave *wave, const struct inst *inst, uint32_t offset,
                      struct transfer *transfer) {
    transfer->in_lds = transfer->lanes;
    if (is_usual(wave, transfer) && locate_window(address_row(wave, inst), NULL, -offset, wave->lds,
                                                  wave->dispatch->lds_size, transfer))
        return true;
    add_offset(wave, address_row(wave, inst), offset, transfer);
    return locate(wave, inst, ISA_LDS, transfer, transfer->lanes);
}

static bool is_aperture(const struct isa_wave *wave, uint32_t high) {
    return high == wave->dispatch->shared_aperture >> 32 ||
           high == wave->dispatch->private_aperture >> 32;
}

/* The hardware chooses the aperture by the register alone, before it adds the offset. */
static bool locate_by_aperture(struct isa_wave *wave, const struct inst *inst,
                               struct transfer *transfer) {
    const uint32_t *high = address_row(wave, inst) + ROW;
    uint32_t shared = wave->dispatch->shared_aperture >> 32,
             private = wave->dispatch->private_aperture >> 32;
    uint64_t in_lds = 0, in_scratch = 0;
    EACH_LANE(lane, transfer->lanes) {
        in_lds |= (uint64_t)(high[lane] == shared) << lane;
        in_scratch |= (uint64_t)(high[lane] == private) << lane;
        if ((in_lds | in_scratch) >> lane & 1) transfer->address[lane] &= UINT32_MAX;
    }
    transfer->in_lds = in_lds;
    uint64_t in_global = transfer->lanes & ~(in_lds | in_scratch);
    return (!in_global || locate(wave, inst, ISA_GLOBAL, transfer, in_global)) &&
           (!in_lds || locate(wave, inst, ISA_LDS, transfer, in_lds)) &&
           (!in_scratch || locate_scratch(wave, inst, transfer, in_scratch));
}

bool HOST(locate_flat)(struct isa_wave *wave, const struct inst *inst, struct transfer *transfer) {
    const uint32_t *row = address_row(wave, inst);
    uint64_t base = wave_scalar(wave, &inst->src[BASE]) + inst->offset;
    if (inst->format == SCRATCH) {
        add_offset(wave, row, base, transfer);
        return locate_scratch(wave, inst, transfer, transfer->lanes);
    }
    const uint32_t *high = inst->src[ADDRESS].count == 2 ? row + ROW : zeros;
    if (is_usual(wave, transfer) && !is_aperture(wave, high[__builtin_ctzll(transfer->lanes)]) &&
        locate_near(wave, row, high, base, transfer))
        return true;
    EACH_BELOW(lane, wave->size)
    transfer->address[lane] = base + (row[lane] | (uint64_t)high[lane] << 32);
    if (inst->format == FLAT) return locate_by_aperture(wave, inst, transfer);
    return locate(wave, inst, ISA_GLOBAL, transfer, transfer->lanes);
}

/* Swizzling interleaves the lanes' dwords, so the scalar offset counts bytes of the whole wave. */
static bool locate_swizzled(struct isa_wave *wave, const struct inst *inst, uint64_t base,
                            struct transfer *transfer) {
    uint64_t wave_offset = base - (SCRATCH_BASE + wave->scratch_offset);
    if (wave_offset > UINT32_MAX || wave_offset % (4 * wave->size) || inst->has_index)
        return isa_wave_fault(wave, inst, ISA_FAULT_UNSET_REGISTER,
                              __builtin_ctzll(transfer->lanes),
                              "the swizzled buffer is not this wave's scratch memory");
    add_offset(wave, address_row(wave, inst), wave_offset / wave->size + inst->offset, transfer);
    return locate_scratch(wave, inst, transfer, transfer->lanes);
}

bool HOST(locate_buffer)(struct isa_wave *wave, const struct inst *inst,
                         struct transfer *transfer) {
    const uint32_t *resource = &wave->s[inst->src[BASE].reg], *row = address_row(wave, inst);
    uint64_t base = (resource[0] | (uint64_t)bit_field(resource[1], 0, 16) << 32) +
                    (uint32_t)wave_scalar(wave, &inst->src[SCALAR_OFFSET]);
    if (resource[1] >> 31) return locate_swizzled(wave, inst, base, transfer);
    uint64_t stride = bit_field(resource[1], 16, 14), records = resource[2];
    EACH_LANE(lane, transfer->lanes) {
        uint32_t index = inst->has_index ? row[lane] : 0;
        uint32_t offset = inst->offset + (inst->has_offset ? row[inst->has_index * ROW + lane] : 0);
        bool inside = stride && inst->has_index ? index < records
                                                : offset + (uint64_t)transfer->size <= records;
        if (!inside) transfer->lanes &= ~(1ull << lane);
        transfer->address[lane] = base + index * stride + offset;
    }
    return !transfer->lanes || locate(wave, inst, ISA_GLOBAL, transfer, transfer->lanes);
}

bool HOST(load_uniform)(struct isa_wave *wave, const struct inst *inst, uint64_t address,
                        unsigned size, uint32_t *out) {
    struct place place = {ISA_GLOBAL, -1, address, size, ISA_READ};
    if (address % 4) return fault_at(wave, inst, ISA_FAULT_MISALIGNED, place);
    const struct isa_region *region = find_region(wave, address, ISA_READ);
    if (!region) return fault_at(wave, inst, ISA_FAULT_UNMAPPED, place);
    uint64_t offset = address - region->base, present = LESSER(size, region->size - offset);
    const struct isa_dispatch *dispatch = wave->dispatch;
    if (dispatch->observe) {
        struct isa_access access = {
            ISA_GLOBAL,    ISA_READ, false,    true,
            present,       1,        &address, wave_address(wave, inst->index),
            inst->mnemonic};
        dispatch->observe(dispatch->context, wave->owner, &access);
    }
    if (present < size) fill_with_junk(out, size / 4);
    memcpy(out, (const uint8_t *)region->host + offset, present);
    return true;
}
