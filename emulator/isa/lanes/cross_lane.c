/* Opcodes that move data between lanes or between registers chosen at run time. */
#include "emulator/isa/lanes/row.h"

static uint32_t lane_of(const struct isa_wave *wave, const struct operand *operand, unsigned lane) {
    return operand->reg >= VGPR ? wave_row(wave, operand)[lane] : wave_scalar(wave, operand);
}

static unsigned chosen_lane(const struct isa_wave *wave, const struct inst *inst) {
    return lane_of(wave, &inst->src[1], 0) & (wave->size - 1);
}

static bool read_first_lane(struct isa_wave *wave, const struct inst *inst) {
    uint64_t exec = wave_mask(wave, EXEC);
    wave_set_scalar(wave, &inst->dst, lane_of(wave, inst->src, exec ? __builtin_ctzll(exec) : 0));
    return true;
}

static bool read_lane(struct isa_wave *wave, const struct inst *inst) {
    wave_set_scalar(wave, &inst->dst, lane_of(wave, inst->src, chosen_lane(wave, inst)));
    return true;
}

static bool write_lane(struct isa_wave *wave, const struct inst *inst) {
    wave_row(wave, &inst->dst)[chosen_lane(wave, inst)] = lane_of(wave, inst->src, 0);
    return true;
}

/* OP_SEL holds DPP's two bits: fetch from inactive lanes, and write 0 in their place. */
static bool permute_rows(struct isa_wave *wave, const struct inst *inst, unsigned other_row) {
    uint64_t selectors = lane_of(wave, &inst->src[1], 0) | (uint64_t)lane_of(wave, &inst->src[2], 0)
                                                               << 32;
    uint64_t exec = wave_mask(wave, EXEC), lanes = exec;
    uint32_t values[ROW];
    EACH_LANE(lane, exec) {
        unsigned source = ((lane & ~15) ^ other_row) | (selectors >> lane % 16 * 4 & 15);
        bool valid = inst->selector & 1 || exec >> source & 1;
        values[lane] = valid ? lane_of(wave, inst->src, source) : 0;
        if (!valid && !(inst->selector & 2)) lanes &= ~(1ull << lane);
    }
    write_lanes(wave_row(wave, &inst->dst), values, lanes);
    return true;
}
static bool permute_in_row(struct isa_wave *wave, const struct inst *inst) {
    return permute_rows(wave, inst, 0);
}
static bool permute_across_rows(struct isa_wave *wave, const struct inst *inst) {
    return permute_rows(wave, inst, 16);
}

static bool swap_wave_halves(struct isa_wave *wave, const struct inst *inst) {
    if (wave->size == 32) return true;
    uint32_t values[ROW];
    for (unsigned lane = 0; lane < ROW; lane++) values[lane] = lane_of(wave, inst->src, lane ^ 32);
    write_lanes(wave_row(wave, &inst->dst), values, wave_mask(wave, EXEC));
    return true;
}

static bool swap_registers(struct isa_wave *wave, const struct inst *inst) {
    const struct operand *source = inst->src;
    if (source->reg < VGPR)
        return isa_wave_fault(wave, inst, ISA_FAULT_INSTRUCTION, -1, "both operands must be VGPRs");
    uint32_t *first = wave_row(wave, &inst->dst), *second = wave_row(wave, source);
    uint32_t field = UINT32_MAX >> source->right;
    unsigned first_shift = inst->placement.shift, second_shift = source->right - source->left;
    EACH_LANE(lane, wave_mask(wave, EXEC)) {
        uint32_t difference = (first[lane] >> first_shift ^ second[lane] >> second_shift) & field;
        first[lane] ^= difference << first_shift;
        second[lane] ^= difference << second_shift;
    }
    register_filter_add(&wave->written, source->reg, 1);
    return true;
}

LANE_FUNCTION(copy_lanes, UNARY(U32), a, )

static bool run_relative(struct isa_wave *wave, const struct inst *inst, uint32_t source_distance,
                         uint32_t result_distance, inst_handler *run) {
    struct inst moved = *inst;
    moved.lanes = copy_lanes;
    moved.run = isa_run_planned;
    return isa_hazard_move(wave, inst, moved.src, source_distance, run == swap_registers) &&
           isa_hazard_move(wave, inst, &moved.dst, result_distance, true) && run(wave, &moved);
}
static bool move_from_relative(struct isa_wave *wave, const struct inst *inst) {
    return run_relative(wave, inst, wave->s[M0], 0, isa_run_planned);
}
static bool move_to_relative(struct isa_wave *wave, const struct inst *inst) {
    return run_relative(wave, inst, 0, wave->s[M0], isa_run_planned);
}
static bool move_both_relative(struct isa_wave *wave, const struct inst *inst) {
    return run_relative(wave, inst, wave->s[M0], wave->s[M0], isa_run_planned);
}
static bool move_or_swap_apart(struct isa_wave *wave, const struct inst *inst) {
    return run_relative(wave, inst, bit_field(wave->s[M0], 0, 10), bit_field(wave->s[M0], 16, 10),
                        inst->opcode->flags & SHORT_ONLY ? swap_registers : isa_run_planned);
}

/* The LDS crossbar moves data without touching memory, but returns as late as a load does. */
static bool return_from_crossbar(struct isa_wave *wave, const struct inst *inst,
                                 const uint32_t *values) {
    write_lanes(wave_row(wave, &inst->dst), values, wave_mask(wave, EXEC));
    wave_issue(wave, QUEUE_LDS, inst);
    return true;
}

/* From gfx10 on, each half of a wave64 permutes on its own. */
INLINE void address_lanes(const struct isa_wave *wave, const struct inst *inst, uint32_t *out) {
    const uint32_t *addresses = wave_row(wave, &inst->src[ADDRESS]);
    const uint32_t reach = wave->traits->generation == 9 ? 63 : 31, offset = inst->offset;
    for (uint32_t first = 0, size = wave->size; first < size; first += CHUNK)
        CHUNK_AT(out + first) =
            (first & ~reach) | ((CHUNK_AT(addresses + first) + offset) >> 2 & reach);
}

/* An idle lane gives 0. */
INLINE bool pull_from(struct isa_wave *wave, const struct inst *inst, const uint32_t *row,
                      const uint32_t *sources) {
    const uint64_t exec = wave_mask(wave, EXEC);
    uint32_t data[ROW], values[ROW];
    if (exec != wave_all_lanes(wave)) {
        for (unsigned i = 0, size = wave->size; i < size; i += CHUNK)
            CHUNK_AT(data + i) = CHUNK_AT(row + i) & CHUNK_MASK(exec >> i);
        row = data;
    }
    for (unsigned i = 0, count = lanes_to_cover(exec); i < count; i += CHUNK)
        CHUNK_AT(values + i) = CHUNK_GATHER(row, sources + i);
    return return_from_crossbar(wave, inst, values);
}

#ifdef __AVX512F__
/* The host permutes 32 words by one instruction. The result may overwrite either source. */
INLINE void pull_in_full_wave(struct isa_wave *wave, const struct inst *inst) {
    const uint32_t *addresses = wave_row(wave, &inst->src[ADDRESS]);
    const uint32_t *data = wave_row(wave, &inst->src[DATA]);
    uint32_t *out = wave_row(wave, &inst->dst);
    const __m512i offset = _mm512_set1_epi32(inst->offset), upper = _mm512_set1_epi32(GROUP);
    const __m512i first = _mm512_loadu_si512(data), second = _mm512_loadu_si512(data + 16);
    const bool is_wide = wave->size == 64, reaches_across = wave->traits->generation == 9;
    const __m512i third = is_wide ? _mm512_loadu_si512(data + 32) : first;
    const __m512i fourth = is_wide ? _mm512_loadu_si512(data + 48) : second;
    for (unsigned i = 0, size = wave->size; i < size; i += 16) {
        const __m512i lanes =
            _mm512_srli_epi32(_mm512_add_epi32(_mm512_loadu_si512(addresses + i), offset), 2);
        const __mmask16 is_upper =
            reaches_across ? _mm512_test_epi32_mask(lanes, upper) : -(i / GROUP);
        _mm512_storeu_si512(out + i, _mm512_mask_blend_epi32(
                                         is_upper, _mm512_permutex2var_epi32(first, lanes, second),
                                         _mm512_permutex2var_epi32(third, lanes, fourth)));
    }
}
#endif

static bool pull_lanes(struct isa_wave *wave, const struct inst *inst) {
#ifdef __AVX512F__
    if (wave_mask(wave, EXEC) == wave_all_lanes(wave)) {
        pull_in_full_wave(wave, inst);
        wave_issue(wave, QUEUE_LDS, inst);
        return true;
    }
#endif
    uint32_t sources[ROW];
    address_lanes(wave, inst, sources);
    return pull_from(wave, inst, wave_row(wave, &inst->src[DATA]), sources);
}

static bool push_lanes(struct isa_wave *wave, const struct inst *inst) {
    const uint32_t *data = wave_row(wave, &inst->src[DATA]);
    uint32_t targets[ROW], values[ROW] = {0};
    address_lanes(wave, inst, targets);
    EACH_LANE(lane, wave_mask(wave, EXEC)) values[targets[lane]] = data[lane];
    return return_from_crossbar(wave, inst, values);
}

/* `lane` and the result count within 32 lanes. */
INLINE unsigned swizzled_lane(uint32_t pattern, unsigned lane) {
    unsigned mask = bit_field(pattern, 0, 5), middle = bit_field(pattern, 5, 5);
    if (pattern >= 0xe000) return reverse32(lane) >> 27 >> __builtin_popcount(mask) | (lane & mask);
    if (pattern >= 0xc000)
        return (lane & mask) | ((pattern & 0x400 ? lane - middle : lane + middle) & ~mask & 31);
    if (pattern >= 0x8000) return (lane & ~3) | bit_field(pattern, lane % 4 * 2, 2);
    return ((lane & mask) | middle) ^ bit_field(pattern, 10, 5);
}

static bool swizzle(struct isa_wave *wave, const struct inst *inst) {
    const uint32_t pattern = inst->offset;
    uint32_t sources[ROW];
    /* The usual kind of pattern gets a loop of its own, which vectorises. */
    if (pattern < 0x8000)
        for (uint32_t lane = 0; lane < GROUP; lane++)
            sources[lane] = swizzled_lane(pattern % 0x8000, lane);
    else
        for (uint32_t lane = 0; lane < GROUP; lane++) sources[lane] = swizzled_lane(pattern, lane);
    for (unsigned lane = 0; lane < GROUP; lane++) sources[GROUP + lane] = sources[lane] + GROUP;
    return pull_from(wave, inst, wave_row(wave, &inst->src[ADDRESS]), sources);
}

#define CROSS(name, format, gfx900, gfx942, gfx1030, gfx1100, types, flags, handler)               \
    {#name,                                                                                        \
     format,                                                                                       \
     {gfx900, gfx942, gfx1030, gfx1100},                                                           \
     {types},                                                                                      \
     flags,                                                                                        \
     format == DS ? ISA_CLASS_LDS : ISA_CLASS_VECTOR,                                              \
     format == DS ? 4 : 0,                                                                         \
     .run = handler},

// clang-format off
static const struct opcode rows[] = {
    CROSS(v_readfirstlane_b32, VOP1, 2, 2, 2, 2, UNARY(U32), SCALAR_RESULT | SHORT_ONLY, read_first_lane)
    CROSS(v_readlane_b32, VOP3, 649, 649, 864, 864, BINARY(U32), SCALAR_RESULT, read_lane)
    CROSS(v_writelane_b32, VOP3, 650, 650, 865, 865, BINARY(U32), 0, write_lane)
    CROSS(v_permlane16_b32, VOP3, NO, NO, 887, 603, TERNARY(U32), OP_SEL_IS_OWN, permute_in_row)
    CROSS(v_permlanex16_b32, VOP3, NO, NO, 888, 604, TERNARY(U32), OP_SEL_IS_OWN, permute_across_rows)
    CROSS(v_permlane64_b32, VOP1, NO, NO, NO, 103, UNARY(U32), SHORT_ONLY, swap_wave_halves)
    CROSS(v_swap_b16, VOP1, NO, NO, NO, 102, UNARY(U16), SHORT_ONLY, swap_registers)
    CROSS(v_swap_b32, VOP1, 81, 81, 101, 101, UNARY(U32), SHORT_ONLY, swap_registers)
    CROSS(v_swaprel_b32, VOP1, NO, NO, 104, 104, UNARY(U32), SHORT_ONLY, move_or_swap_apart)
    CROSS(v_movrels_b32, VOP1, NO, NO, 67, 67, UNARY(U32), 0, move_from_relative)
    CROSS(v_movreld_b32, VOP1, NO, NO, 66, 66, UNARY(U32), 0, move_to_relative)
    CROSS(v_movrelsd_b32, VOP1, NO, NO, 68, 68, UNARY(U32), 0, move_both_relative)
    CROSS(v_movrelsd_2_b32, VOP1, NO, NO, 72, 72, UNARY(U32), 0, move_or_swap_apart)
    CROSS(ds_bpermute_b32, DS, 63, 63, 179, 179, BINARY(U32), RETURNS, pull_lanes)
    CROSS(ds_permute_b32, DS, 62, 62, 178, 178, BINARY(U32), RETURNS, push_lanes)
    CROSS(ds_swizzle_b32, DS, 61, 61, 53, 53, UNARY(U32), RETURNS, swizzle)
};
// clang-format on
OPCODE_TABLE(HOST(cross_lane_opcodes), rows);
