/* Operands, the scalar formats, and what every instruction needs for the checks in hazard.c. */
#include "emulator/isa/decode.h"

#include "emulator/isa/wave.h"

#include <string.h>

void isa_decode_refuse(struct decoder *decoder, const char *reason) {
    if (!decoder->refusal) decoder->refusal = reason;
}

bool isa_decode_opcode(struct decoder *decoder, struct inst *inst, enum format format,
                       unsigned number) {
    const struct set_entry *entry = &decoder->set->entries[format][number];
    inst->format = format;
    if (!entry->opcode) return false;
    inst->opcode = entry->opcode;
    inst->mnemonic = entry->mnemonic;
    inst->run = entry->opcode->run;
    inst->lanes = entry->opcode->lanes;
    inst->class = entry->opcode->class;
    if (!inst->run) isa_decode_refuse(decoder, "the emulator does not execute this instruction");
    return inst->run != NULL;
}

struct operand isa_decode_registers(struct decoder *decoder, unsigned reg, unsigned count) {
    unsigned end = reg < VGPR ? VGPR : reg < AGPR ? AGPR : REGISTER_COUNT;
    if (reg + count > end) {
        isa_decode_refuse(decoder, "an operand runs past the last register");
        return (struct operand){0};
    }
    if (reg < SGPR_LIMIT && count > 1 && reg % (count > 2 ? 4 : 2))
        isa_decode_refuse(decoder, "a group of scalar registers is misaligned");
    return (struct operand){.reg = reg, .count = count, .keep = UINT32_MAX};
}

static unsigned register_count(const struct decoder *decoder, enum type type) {
    if (type == MASK) return decoder->wave_size / 32;
    return type == B128 ? 4 : type_is_64_bit(type) ? 2 : 1;
}

static unsigned scalar_register(struct decoder *decoder, unsigned field) {
    unsigned m0 = decoder->generation == 11 ? 125 : 124, null = m0 ^ 1;
    if (decoder->generation == 9 && (field == 102 || field == 103))
        return FLAT_SCRATCH + field - 102;
    if (field < (decoder->generation == 9 ? 102 : SGPR_LIMIT)) return field;
    if (field == VCC || field == VCC + 1 || field == EXEC || field == EXEC + 1) return field;
    if (field == m0) return M0;
    if (field >= 235 && field <= 238) return APERTURES + 2 * (field - 235);
    if (field == 253) return SCC;
    if (field != null || decoder->generation == 9)
        isa_decode_refuse(decoder, "an operand names a register that kernels may not use");
    return DISCARD;
}

/* 0.5, -0.5, 1, -1, 2, -2, 4, -4 and 1/(2 pi). A 16-bit integer operand gets the float's bits. */
static uint64_t float_constant(unsigned index, enum type type) {
    static const struct {
        uint16_t half;
        uint32_t single;
        uint64_t twice;
    } magnitudes[] = {
        {0x3800, 0x3f000000, 0x3fe0000000000000}, {0x3c00, 0x3f800000, 0x3ff0000000000000},
        {0x4000, 0x40000000, 0x4000000000000000}, {0x4400, 0x40800000, 0x4010000000000000},
        {0x3118, 0x3e22f983, 0x3fc45f306dc9c882},
    };
    uint64_t sign = index % 2;
    if (type == F16 || type == RAW16 || type == F16X2)
        return magnitudes[index / 2].half | sign << 15;
    if (type == BF16X2) return magnitudes[index / 2].single >> 16 | sign << 15;
    if (type_is_64_bit(type)) return magnitudes[index / 2].twice | sign << 63;
    return magnitudes[index / 2].single | sign << 31;
}

static uint64_t literal(struct decoder *decoder, enum type type) {
    uint32_t word = decoder->words[decoder->length < 3 ? decoder->length : 0];
    if (decoder->length > (decoder->generation == 9 ? 1 : 2))
        isa_decode_refuse(decoder, "this encoding takes no literal");
    decoder->has_literal = true;
    if (type == F64 || type == RAW64) return (uint64_t)word << 32;
    return type == I64 || type == SIGNED_WORDS ? (uint64_t)(int32_t)word : word;
}

struct operand isa_decode_source(struct decoder *decoder, unsigned field, enum type type) {
    struct operand operand = {.keep = UINT32_MAX};
    unsigned count = register_count(decoder, type);
    if (field >= FIELD_VGPR) {
        if (type == MASK) isa_decode_refuse(decoder, "a lane mask must be scalar");
        operand = isa_decode_registers(decoder, VGPR + field - FIELD_VGPR, count);
    } else if (field >= 128 && field <= 208) {
        operand.constant = field <= 192 ? (int64_t)field - 128 : 192 - (int64_t)field;
    } else if (field >= 240 && field <= 248) {
        operand.constant = float_constant(field - 240, type);
    } else if (field == FIELD_LITERAL) {
        operand.constant = literal(decoder, type);
    } else {
        unsigned reg = scalar_register(decoder, field);
        if (reg != DISCARD) operand = isa_decode_registers(decoder, reg, count);
    }
    operand.type = type;
    return operand;
}

struct operand isa_decode_scalar_result(struct decoder *decoder, unsigned field, enum type type) {
    if (field >= 128) isa_decode_refuse(decoder, "the destination is not a register");
    struct operand operand = isa_decode_registers(decoder, scalar_register(decoder, field % 128),
                                                  register_count(decoder, type));
    operand.type = type;
    return operand;
}

/* In SOPK the last source is the immediate, and any before it is the destination field. */
static void decode_scalar_sources(struct decoder *decoder, struct inst *inst) {
    const struct opcode *opcode = inst->opcode;
    uint32_t word = decoder->words[0];
    unsigned count = (opcode->types[1] != NONE) + (opcode->types[2] != NONE);
    for (unsigned i = 0; i < count; i++) {
        enum type type = opcode->types[1 + i];
        bool last = i + 1 == count;
        unsigned field = bit_field(word, 8 * i, 8);
        if (inst->format == SOPK && last) {
            inst->src[i].constant = type == I32 ? inst->offset : (uint16_t)inst->offset;
            continue;
        }
        if (inst->format == SOPK)
            field = opcode->flags & LITERAL_SECOND ? FIELD_LITERAL : bit_field(word, 16, 7);
        else if (last && opcode->flags & ACCUMULATES)
            field = bit_field(word, 16, 7);
        inst->src[i] = isa_decode_source(decoder, field, type);
    }
}

static bool decode_scalar(struct decoder *decoder, struct inst *inst) {
    static const struct {
        uint32_t mask, match;
        uint8_t format, low, width;
    } encodings[] = {
        {0xff800000, 0xbe800000, SOP1, 8, 8},  {0xff800000, 0xbf000000, SOPC, 16, 7},
        {0xff800000, 0xbf800000, SOPP, 16, 7}, {0xf0000000, 0xb0000000, SOPK, 23, 5},
        {0xc0000000, 0x80000000, SOP2, 23, 7},
    };
    uint32_t word = decoder->words[0];
    for (unsigned i = 0; i < ARRAY_COUNT(encodings); i++) {
        if ((word & encodings[i].mask) != encodings[i].match) continue;
        unsigned number = bit_field(word, encodings[i].low, encodings[i].width);
        if (!isa_decode_opcode(decoder, inst, encodings[i].format, number)) return true;
        inst->offset = (int16_t)word;
        if (inst->opcode->types[0] != NONE)
            inst->dst =
                isa_decode_scalar_result(decoder, bit_field(word, 16, 7), inst->opcode->types[0]);
        decode_scalar_sources(decoder, inst);
        if (inst->class == ISA_CLASS_BRANCH)
            register_filter_add(&inst->addresses, inst->src[0].reg, inst->src[0].count);
        return true;
    }
    return false;
}

static void note_operand(struct inst *inst, const struct operand *operand) {
    if (!operand->count) return;
    unsigned end = operand->reg + operand->count;
    if (operand->reg >= AGPR) {
        if (end - AGPR > inst->ends.agprs) inst->ends.agprs = end - AGPR;
    } else if (operand->reg >= VGPR) {
        if (end - VGPR > inst->ends.vgprs) inst->ends.vgprs = end - VGPR;
    } else if (operand->reg < SGPR_LIMIT && end > inst->ends.sgprs) {
        inst->ends.sgprs = end < SGPR_LIMIT ? end : SGPR_LIMIT;
    }
}

static void note_registers(struct inst *inst) {
    for (const struct inst *part = inst; part; part = part->pair) {
        for (int i = 0; i < SOURCE_LIMIT; i++) note_operand(inst, &part->src[i]);
        note_operand(inst, &part->dst);
        note_operand(inst, &part->mask_dst);
        register_filter_add(&inst->written, part->dst.reg, part->dst.count);
        register_filter_add(&inst->written, part->mask_dst.reg, part->mask_dst.count);
    }
}

static bool run_refused(struct isa_wave *wave, const struct inst *inst) {
    return isa_wave_fault(wave, inst, ISA_FAULT_INSTRUCTION, -1, "%s", inst->refusal);
}

static bool run_past_end(struct isa_wave *wave, const struct inst *inst) {
    return isa_wave_fault(wave, inst, ISA_FAULT_PC, -1, "%s", inst->refusal);
}

static bool run_too_close(struct isa_wave *wave, const struct inst *inst) {
    return isa_wave_fault(wave, inst, ISA_FAULT_MISSING_WAIT, -1, "%s", inst->refusal);
}

void isa_decode_alone(const struct isa_code *code, uint32_t index, unsigned wave_size,
                      struct arena *arena, struct inst *inst) {
    struct decoder decoder = {.set = code->set,
                              .generation = code->set->traits.generation,
                              .wave_size = wave_size,
                              .arena = arena,
                              .length = 1};
    size_t left = code->dwords - index;
    memcpy(decoder.words, code->bytes + 4 * (size_t)index, 4 * (left < 3 ? left : 3));

    *inst = (struct inst){.mnemonic = "(unknown)"};
    if (!decode_scalar(&decoder, inst) && !isa_decode_vector(&decoder, inst))
        isa_decode_memory(&decoder, inst);
    if (!inst->opcode)
        decoder.refusal = arena_format(arena, "0x%08x is no instruction that the emulator knows",
                                       decoder.words[0]);
    inst->index = index;
    inst->next = index + decoder.length + decoder.has_literal;
    inst->refusal = decoder.refusal;
}

struct inst *isa_decode_ahead(struct isa_code *code, uint32_t index, unsigned wave_size) {
    struct inst **slot = &code->decoded[wave_size == 64][index];
    if (*slot) return *slot;
    *slot = arena_alloc(&code->arena, sizeof **slot);
    isa_decode_alone(code, index, wave_size, &code->arena, *slot);
    return *slot;
}

/* It keeps no operands, so that no check of them comes first. */
static void make_fault(struct inst *inst, inst_handler *run, const char *refusal) {
    *inst = (struct inst){.run = run,
                          .index = inst->index,
                          .next = inst->next,
                          .class = inst->class,
                          .mnemonic = inst->mnemonic,
                          .refusal = refusal};
}

const struct inst *isa_decode(struct isa_code *code, uint32_t index, unsigned wave_size) {
    struct inst *inst = isa_decode_ahead(code, index, wave_size);
    const char *problem;
    if (inst->is_ready) return inst;
    if (inst->next > code->dwords)
        make_fault(inst, run_past_end, "ran past the end of the code");
    else if (inst->refusal)
        make_fault(inst, run_refused, inst->refusal);
    else if (code->set->traits.generation == 9 && (problem = isa_spacing_check(code, inst)))
        make_fault(inst, run_too_close, problem);
    else
        note_registers(inst);
    inst->is_ready = true;
    return inst;
}
