/* The state of a new wave, from the kernel descriptor, as LLVM's AMDGPUUsage defines both. */
#include "emulator/isa/bits.h"
#include "emulator/isa/wave.h"

#include <stdlib.h>

struct descriptor {
    uint32_t lds_size, scratch_size, kernarg_size, reserved0;
    int64_t entry_offset;
    uint32_t reserved1[5];
    uint32_t rsrc3, rsrc1, rsrc2;
    uint16_t properties, kernarg_preload;
    uint32_t reserved2;
};
_Static_assert(sizeof(struct descriptor) == ISA_DESCRIPTOR_SIZE, "the layout is fixed");

/* The user SGPRs, in the order of their bits in `properties`. */
enum user_sgpr {
    USER_SCRATCH_RESOURCE,
    USER_PACKET,
    USER_QUEUE,
    USER_KERNARG,
    USER_DISPATCH_ID,
    USER_FLAT_SCRATCH,
    USER_SCRATCH_SIZE,
    USER_KINDS
};
static const uint8_t user_sgpr_counts[USER_KINDS] = {4, 2, 2, 2, 2, 2, 1};

enum { PROPERTY_WAVE32 = 1 << 10 };
enum { RSRC2_SCRATCH = 1, RSRC2_BLOCK_ID_X = 1 << 7, RSRC2_BLOCK_INFO = 1 << 10 };

static struct descriptor read_descriptor(const struct isa_dispatch *dispatch) {
    struct descriptor descriptor;
    memcpy(&descriptor, dispatch->descriptor, sizeof descriptor);
    return descriptor;
}

static unsigned user_sgpr_count(const struct descriptor *descriptor) {
    return bit_field(descriptor->rsrc2, 1, 5);
}

static unsigned preloaded_dwords(const struct descriptor *descriptor) {
    return bit_field(descriptor->kernarg_preload, 0, 7);
}

/* A kernel with preloaded arguments starts with 256 bytes for firmware that cannot load them. */
static uint64_t entry_offset(const struct isa_dispatch *dispatch) {
    struct descriptor descriptor = read_descriptor(dispatch);
    return dispatch->descriptor_address + descriptor.entry_offset - dispatch->code->address +
           (preloaded_dwords(&descriptor) ? 256 : 0);
}

unsigned isa_wave_size(const struct isa_dispatch *dispatch) {
    return read_descriptor(dispatch).properties & PROPERTY_WAVE32 ? 32 : 64;
}

/* VGPRs and AGPRs together. */
static unsigned vector_register_count(const struct isa_dispatch *dispatch) {
    bool coarse = dispatch->code->set->traits.has_agprs || isa_wave_size(dispatch) == 32;
    return (bit_field(read_descriptor(dispatch).rsrc1, 0, 6) + 1) * (coarse ? 8 : 4);
}

static unsigned vgpr_count(const struct isa_dispatch *dispatch) {
    if (!dispatch->code->set->traits.has_agprs) return vector_register_count(dispatch);
    return (bit_field(read_descriptor(dispatch).rsrc3, 0, 6) + 1) * 4;
}

const char *isa_dispatch_check(const struct isa_dispatch *dispatch) {
    const struct set_traits *traits = &dispatch->code->set->traits;
    struct descriptor descriptor = read_descriptor(dispatch);
    uint64_t entry = entry_offset(dispatch);
    if (entry / 4 >= dispatch->code->dwords) return "the kernel's entry is outside its code";
    if ((dispatch->code->address + entry) % 256)
        return "the kernel's entry is not 256-byte aligned";
    if (traits->generation == 9 && isa_wave_size(dispatch) == 32) return "this GPU has no wave32";
    unsigned vgprs = vgpr_count(dispatch), total = vector_register_count(dispatch);
    if (vgprs > total || vgprs > 256 || total - vgprs > 256)
        return "the kernel descriptor asks for vector registers that a wave cannot have";
    unsigned enabled = preloaded_dwords(&descriptor);
    if (enabled && !traits->has_agprs) return "this GPU does not preload kernel arguments";
    for (int kind = 0; kind < USER_KINDS; kind++)
        if (descriptor.properties >> kind & 1) enabled += user_sgpr_counts[kind];
    if (enabled > user_sgpr_count(&descriptor))
        return "the kernel descriptor enables more user SGPRs than it counts";
    if (traits->presets_flat_scratch &&
        descriptor.properties & (1 << USER_SCRATCH_RESOURCE | 1 << USER_FLAT_SCRATCH))
        return "the kernel descriptor asks for scratch SGPRs, which this GPU does not set";
    return NULL;
}

static void find_shape(const struct isa_dispatch *dispatch, const uint32_t block_id[3],
                       uint32_t shape[3]) {
    for (int axis = 0; axis < 3; axis++) {
        uint32_t left = dispatch->grid_size[axis] - block_id[axis] * dispatch->block_size[axis];
        shape[axis] = left < dispatch->block_size[axis] ? left : dispatch->block_size[axis];
    }
}

unsigned isa_block_shape(const struct isa_dispatch *dispatch, const uint32_t block_id[3],
                         uint32_t shape[3]) {
    find_shape(dispatch, block_id, shape);
    unsigned size = isa_wave_size(dispatch);
    return (shape[0] * shape[1] * shape[2] + size - 1) / size;
}

static union register_counts count_registers(const struct isa_dispatch *dispatch) {
    union register_counts counts = {.all = 0};
    counts.vgprs = vgpr_count(dispatch);
    counts.agprs = vector_register_count(dispatch) - counts.vgprs;
    /* gfx9 allocates SGPRs in sixteens, although the field counts eights. */
    counts.sgprs = dispatch->code->set->traits.generation > 9
                       ? SGPR_LIMIT
                       : (bit_field(read_descriptor(dispatch).rsrc1, 6, 4) / 2 + 1) * 16;
    return counts;
}

struct isa_wave *isa_wave_create(const struct isa_dispatch *dispatch) {
    const union register_counts counts = count_registers(dispatch);
    const size_t rows = SPARE_ROWS + (counts.agprs ? AGPR - VGPR + counts.agprs : counts.vgprs);
    struct isa_wave *wave = aligned_alloc(ROW_ALIGNMENT, sizeof *wave + rows * sizeof(lane_row));
    if (!wave) return NULL;
    memset(wave, 0, sizeof *wave);
    wave->dispatch = dispatch;
    wave->traits = &dispatch->code->set->traits;
    wave->size = isa_wave_size(dispatch);
    wave->upper_lanes = wave->size == 64 ? UINT32_MAX : 0;
    wave->counts = counts;
    wave->spans = dispatch->code->spans[wave->size == 64];
    wave->code_dwords = dispatch->code->dwords;
    wave->v = wave->rows + SPARE_ROWS;
    wave->written.vector = UINT64_MAX;
    wave->context = (struct lane_context){
        .scalars = wave->s, .carry_out = wave->v[SPARE_CARRY], .vcc = wave->v[SPARE_SOURCES + 6]};
    if (!dispatch->scratch_size) return wave;
    /* An odd number of cache lines keeps the lanes from sharing a few sets of the host's cache. */
    wave->scratch_stride = ((dispatch->scratch_size + 63) / 64 | 1) * 64;
    wave->scratch = malloc((size_t)wave->scratch_stride * wave->size);
    if (wave->scratch) return wave;
    free(wave);
    return NULL;
}

void isa_wave_release(struct isa_wave *wave) {
    if (!wave) return;
    free(wave->scratch);
    free(wave);
}

/* Only what the wave wrote when it last ran needs junk again. */
static void forget_registers(struct isa_wave *wave) {
    const struct lane_steps *steps = wave->dispatch->code->set->steps;
    const uint64_t written = wave->written.vector;
    steps->fill_with_junk(wave->v, wave->counts.vgprs, written, wave->size);
    if (wave->counts.agprs)
        steps->fill_with_junk(wave->v + AGPR - VGPR, wave->counts.agprs, written, ROW);
    wave->scratch_reached = 0;
    for (int queue = 0; queue < QUEUE_COUNT; queue++) wave_wait(wave, queue, 0);
}

/* Returns how many it could read; the others stay unset. */
static unsigned preload_arguments(struct isa_wave *wave, const struct descriptor *descriptor,
                                  unsigned first_sgpr) {
    const struct isa_dispatch *dispatch = wave->dispatch;
    uint64_t address = dispatch->kernarg_address + 4 * bit_field(descriptor->kernarg_preload, 7, 9);
    struct isa_region region;
    if (!dispatch->map(dispatch->context, address, ISA_READ, &region)) return 0;
    uint64_t offset = address - region.base;
    size_t count = LESSER(preloaded_dwords(descriptor), (region.size - offset) / 4);
    memcpy(&wave->s[first_sgpr], (const uint8_t *)region.host + offset, 4 * count);
    return count;
}

static void set_user_sgprs(struct isa_wave *wave, const struct descriptor *descriptor) {
    const struct isa_dispatch *dispatch = wave->dispatch;
    /* The resource is swizzled by dwords across the wave's lanes, and adds the lane to the index.
     */
    uint64_t resource_flags = 1 << 23 | (wave->size == 64 ? 3 : 2) << 21;
    const uint64_t values[USER_KINDS][2] = {
        [USER_SCRATCH_RESOURCE] = {SCRATCH_BASE | 1ull << 63, UINT32_MAX | resource_flags << 32},
        [USER_PACKET] = {dispatch->packet_address},
        [USER_QUEUE] = {dispatch->queue_address},
        [USER_KERNARG] = {dispatch->kernarg_address},
        [USER_DISPATCH_ID] = {dispatch->dispatch_id},
        [USER_FLAT_SCRATCH] = {SCRATCH_BASE},
        [USER_SCRATCH_SIZE] = {(dispatch->scratch_size + 3) & ~3u},
    };
    unsigned next = 0;
    for (int kind = 0; kind < USER_KINDS; kind++) {
        if (!(descriptor->properties >> kind & 1)) continue;
        for (unsigned i = 0; i < user_sgpr_counts[kind]; i++)
            wave->s[next++] = values[kind][i / 2] >> i % 2 * 32;
    }
    if (preloaded_dwords(descriptor)) next += preload_arguments(wave, descriptor, next);
    register_filter_add(&wave->written, 0, next);
}

static void set_system_sgprs(struct isa_wave *wave, const struct descriptor *descriptor,
                             unsigned waves) {
    unsigned first = user_sgpr_count(descriptor), next = first;
    for (int axis = 0; axis < 3; axis++)
        wave->start.block_id_registers[axis] =
            descriptor->rsrc2 & RSRC2_BLOCK_ID_X << axis ? next++ : DISCARD;
    if (descriptor->rsrc2 & RSRC2_BLOCK_INFO)
        wave->s[next++] = (uint32_t)(wave->index == 0) << 31 | wave->index << 20 | waves;
    /* Never zero, so that a prologue which forgets to add it is caught. */
    wave->scratch_offset = (wave->index + 1) << 24;
    if (descriptor->rsrc2 & RSRC2_SCRATCH) {
        if (wave->traits->presets_flat_scratch)
            wave_set_pair(wave, FLAT_SCRATCH, SCRATCH_BASE + wave->scratch_offset);
        else
            wave->s[next++] = wave->scratch_offset;
    }
    register_filter_add(&wave->written, first, next - first);

    const uint64_t apertures[] = {wave->dispatch->shared_aperture,
                                  wave->dispatch->private_aperture};
    for (int i = 0; i < 4; i++)
        wave_set_pair(wave, APERTURES + 2 * i, apertures[i / 2] + (i % 2 ? UINT32_MAX : 0));
    wave_set_pair(wave, SCC, 0);
    register_filter_add(&wave->written, APERTURES, SCC + 1 - APERTURES);
    register_filter_add(&wave->written, EXEC, 2);
}

static void set_work_items(struct isa_wave *wave, unsigned axes, const uint32_t shape[3]) {
    unsigned first = wave->index * wave->size, left = shape[0] * shape[1] * shape[2] - first;
    unsigned lanes = left < wave->size ? left : wave->size;
    uint32_t x = first % shape[0], y = first / shape[0] % shape[1], z = first / shape[0] / shape[1];
    bool packed = wave->traits->packs_work_item_ids;
    lane_row *v = wave->start.ids;
    for (int axis = 0; axis < 3; axis++) fill_with_junk(v[axis], ROW);
    for (unsigned lane = 0; lane < lanes; x = 0) {
        uint32_t packed_ids = packed ? (axes > 1 ? y << 10 : 0) | (axes > 2 ? z << 20 : 0) : 0;
        unsigned run = LESSER(lanes - lane, shape[0] - x);
        for (unsigned i = 0; i < run; i++) v[0][lane + i] = (x + i) | packed_ids;
        if (!packed && axes > 1) wmemset((wchar_t *)&v[1][lane], y, run);
        if (!packed && axes > 2) wmemset((wchar_t *)&v[2][lane], z, run);
        lane += run;
        y = y + 1 < shape[1] ? y + 1 : 0;
        z += y == 0;
    }
    wave->start.id_rows = packed ? 1 : LESSER(axes, 3);
    register_filter_add(&wave->written, VGPR, wave->start.id_rows);
    wave_set_pair(wave, EXEC, UINT64_MAX >> (64 - lanes));
}

static void make_start_state(struct isa_wave *wave, unsigned index, const uint32_t shape[3]) {
    const struct descriptor descriptor = read_descriptor(wave->dispatch);
    const uint32_t rsrc1 = descriptor.rsrc1, threads = shape[0] * shape[1] * shape[2];
    struct start_state *start = &wave->start;
    wave->index = index;
    wave->written = (struct register_filter){0};
    fill_with_junk(wave->s, VGPR);
    set_user_sgprs(wave, &descriptor);
    set_system_sgprs(wave, &descriptor, (threads + wave->size - 1) / wave->size);
    set_work_items(wave, bit_field(descriptor.rsrc2, 11, 2) + 1, shape);
    memcpy(start->shape, shape, sizeof start->shape);
    memcpy(start->s, wave->s, sizeof start->s);
    start->written = wave->written;
    start->pc = entry_offset(wave->dispatch) / 4;
    start->mode = bit_field(rsrc1, 12, 8) | bit_field(rsrc1, 21, 1) * MODE_DX10_CLAMP |
                  bit_field(rsrc1, 23, 1) * MODE_IEEE |
                  bit_field(rsrc1, 26, 1) * MODE_FP16_OVERFLOW;
}

void isa_wave_start(struct isa_wave *wave, const uint32_t block_id[3], unsigned index, void *lds,
                    void *owner) {
    const struct start_state *start = &wave->start;
    uint32_t shape[3];
    find_shape(wave->dispatch, block_id, shape);
    forget_registers(wave);
    if (index != wave->index || memcmp(shape, start->shape, sizeof shape) != 0)
        make_start_state(wave, index, shape);
    memcpy(wave->s, start->s, sizeof wave->s);
    memcpy(wave->v, start->ids, start->id_rows * sizeof(lane_row));
    for (int axis = 0; axis < 3; axis++) wave->s[start->block_id_registers[axis]] = block_id[axis];
    wave->written = start->written;
    wave->pc = start->pc;
    wave->context.mode = start->mode;
    wave->lds = lds;
    wave->owner = owner;
}
