/* gfx9 does not stall for some dependences: code must put enough instructions, or s_nop, between
 * the two ends ("manually inserted wait states" in the ISA manuals). LLVM does, but not inside
 * inline assembly. The check looks ahead from each instruction as it is decoded, as far as the next
 * branch, so it costs nothing at run time. */
#include "emulator/isa/bits.h"
#include "emulator/isa/decode.h"

#include <string.h>

static bool is_named(const struct inst *inst, const char *prefix) {
    return strncmp(inst->opcode->name, prefix, strlen(prefix)) == 0;
}

static bool is_transcendental(const struct inst *inst) {
    static const char *const stems[] = {"v_rcp", "v_rsq", "v_sqrt", "v_exp",
                                        "v_log", "v_sin", "v_cos"};
    for (unsigned i = 0; i < ARRAY_COUNT(stems); i++)
        if (is_named(inst, stems[i])) return true;
    return false;
}

static bool is_gfx942(const struct set_traits *traits) { return traits->presets_flat_scratch; }

static bool overwrites(const struct inst *user, const struct operand *registers) {
    return user->class == ISA_CLASS_VECTOR &&
           (operands_overlap(registers, &user->dst) ||
            (user->pair && operands_overlap(registers, &user->pair->dst)));
}

static unsigned after_sgpr_write(const struct set_traits *traits, const struct operand *result,
                                 const struct inst *user) {
    bool selects_lane = is_named(user, "v_readlane") || is_named(user, "v_writelane");
    if (result->reg == EXEC && user->dpp) return 5;
    if (result->reg == EXEC && is_gfx942(traits) &&
        (selects_lane || is_named(user, "v_readfirstlane") || user->class == ISA_CLASS_MATRIX))
        return 4;
    if (!inst_reads(user, result)) return 0;
    if (user->class == ISA_CLASS_MEMORY) return 5;
    if (selects_lane && operands_overlap(result, &user->src[1])) return 4;
    if (user->opcode->flags & READS_VCC && result->reg == VCC) return 4;
    return is_gfx942(traits) && user->class == ISA_CLASS_VECTOR ? 2 : 0;
}

/* Only the sum is forwarded, and only to the same opcode. */
static unsigned after_dot(const struct inst *writer, const struct inst *user) {
    const struct operand *result = &writer->dst;
    if (user->opcode == writer->opcode)
        return operands_overlap(result, &user->src[0]) || operands_overlap(result, &user->src[1])
                   ? 3
                   : 0;
    return inst_reads(user, result) || overwrites(user, result) ? 3 : 0;
}

static unsigned after_vgpr_write(const struct set_traits *traits, const struct inst *writer,
                                 const struct operand *result, const struct inst *user) {
    if (traits->has_agprs && is_named(writer, "v_dot")) return after_dot(writer, user);
    if (!inst_reads(user, result)) return 0;
    if (user->class == ISA_CLASS_MATRIX) return 2;
    if (user->class != ISA_CLASS_VECTOR) return 0;
    if (user->dpp && operands_overlap(result, user->src)) return 2;
    bool writes_part = writer->placement.shift && !(writer->opcode->flags & (PACKED | MIXED));
    return is_gfx942(traits) && (writes_part || user->opcode->flags & SCALAR_RESULT ||
                                 (is_transcendental(writer) && !is_transcendental(user)));
}

static unsigned after_vector(const struct set_traits *traits, const struct inst *writer,
                             const struct inst *user) {
    static const struct operand exec = {.reg = EXEC, .count = 2};
    const struct operand *results[] = {&writer->dst, &writer->mask_dst,
                                       writer->pair ? &writer->pair->dst : NULL,
                                       writer->opcode->flags & WRITES_EXEC ? &exec : NULL};
    unsigned needed = 0;
    for (unsigned i = 0; i < ARRAY_COUNT(results); i++) {
        if (!results[i] || !results[i]->count) continue;
        unsigned states = results[i]->reg < VGPR
                              ? after_sgpr_write(traits, results[i], user)
                              : after_vgpr_write(traits, writer, results[i], user);
        needed = GREATER(needed, states);
    }
    return needed;
}

/* As on gfx942. gfx90a takes at least as many. */
static unsigned matrix_passes(const struct matrix_shape *shape) {
    if (shape->size == 4) return shape->a == OF_F64 ? 4 : 2;
    bool is_slow = shape->blocks > 1 || shape->a == OF_F32 || shape->a == OF_F64;
    return shape->size / 4 << is_slow;
}

/* Floats and doubles have a unit of their own, with other timings. */
static bool is_wide(const struct matrix_shape *shape) {
    return shape->a == OF_F32 || shape->a == OF_F64;
}

/* When one product's result is the next one's C. A chain into the same registers is forwarded. */
static unsigned before_sum(const struct inst *writer, const struct inst *user) {
    const struct matrix_shape *shape = &writer->opcode->matrix;
    const struct operand *result = &writer->dst, *sum = &user->src[2];
    unsigned passes = matrix_passes(shape);
    if (shape->a == OF_F64 && !is_wide(&user->opcode->matrix)) return 0;
    if (result->reg == sum->reg && result->count == sum->count)
        return shape->size == 4 && user->opcode->matrix.size == 4 ? passes : 0;
    return passes + !(shape->a == OF_F32 || (shape->a == OF_F64 && passes == 4));
}

static unsigned after_matrix(const struct inst *writer, const struct inst *user) {
    const struct matrix_shape *shape = &writer->opcode->matrix;
    const struct operand *result = &writer->dst;
    unsigned passes = matrix_passes(shape);
    unsigned latency = passes + (shape->a == OF_F32 || (shape->a == OF_F64 && passes == 4) ? 2 : 3);
    if (user->class == ISA_CLASS_MATRIX) {
        for (int i = 0; i < SOURCE_LIMIT; i++)
            if (i != 2 && operands_overlap(result, &user->src[i])) return latency;
        return operands_overlap(result, &user->src[2]) ? before_sum(writer, user) : 0;
    }
    bool is_memory = user->class == ISA_CLASS_MEMORY || user->class == ISA_CLASS_LDS;
    if (is_memory && shape->a == OF_F64 && inst_reads(user, result)) return passes == 4 ? 9 : 18;
    if (overwrites(user, result) || inst_reads(user, result)) return latency;
    /* C is still being read. */
    return !is_wide(shape) && overwrites(user, &writer->src[2]) ? passes - 1 : 0;
}

/* Data of more than 64 bits is read late, unless a scalar offset holds the store up. */
static unsigned after_store(const struct set_traits *traits, const struct inst *store,
                            const struct inst *user) {
    struct operand data = store->src[DATA];
    data.count += store->src[OTHER_DATA].count;
    if (data.count <= 2 || store->src[SCALAR_OFFSET].count || !overwrites(user, &data)) return 0;
    return is_gfx942(traits) ? 2 : 1;
}

static unsigned after_scalar(const struct inst *writer, const struct inst *user) {
    if (is_named(writer, "s_setreg") && (is_named(user, "s_setreg") || is_named(user, "s_getreg")))
        return bit_field(writer->offset ^ user->offset, 0, 6) ? 0 : 2;
    return writer->dst.reg == M0 && (is_named(user, "s_movrel") || is_named(user, "s_sendmsg"));
}

static unsigned states_between(const struct set_traits *traits, const struct inst *writer,
                               const struct inst *user) {
    switch (writer->class) {
    case ISA_CLASS_MATRIX: return after_matrix(writer, user);
    case ISA_CLASS_VECTOR: return after_vector(traits, writer, user);
    case ISA_CLASS_MEMORY: return after_store(traits, writer, user);
    default: return after_scalar(writer, user);
    }
}

/* No fewer than any instruction can need after this one. */
static unsigned reach(const struct inst *writer) {
    if (writer->class == ISA_CLASS_MATRIX) return 2 * matrix_passes(&writer->opcode->matrix) + 2;
    if (writer->class == ISA_CLASS_MEMORY) return 2;
    if (writer->class == ISA_CLASS_VECTOR)
        return writer->mask_dst.count || writer->dst.reg < VGPR ? 5 : 3;
    return writer->class == ISA_CLASS_SCALAR && (writer->format == SOPK || writer->dst.reg == M0)
               ? 2
               : 0;
}

const char *isa_spacing_check(struct isa_code *code, const struct inst *writer) {
    const struct inst *user = writer;
    for (unsigned states = 0; states < reach(writer);) {
        user = isa_decode_ahead(code, user->next, 64);
        if (user->refusal || user->next > code->dwords || user->class == ISA_CLASS_BRANCH ||
            is_named(user, "s_endpgm"))
            break;
        unsigned needed = states_between(&code->set->traits, writer, user);
        if (states < needed)
            return arena_format(&code->arena, "%s follows after %u wait states, but needs %u",
                                user->mnemonic, states, needed);
        if (user->class == ISA_CLASS_MATRIX && operands_overlap(&user->dst, &writer->dst)) break;
        states += 1 + (is_named(user, "s_nop") ? user->offset & 15 : 0);
    }
    return NULL;
}
