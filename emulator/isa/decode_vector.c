/* The vector ALU formats. Each is first read into `struct fields`, which one function then turns
 * into operands. A packed or dual-issue instruction becomes a pair of plain ones. */
#include "emulator/isa/decode.h"

/* SDWA's selectors, which also serve for OP_SEL. */
enum select { BYTE_0, BYTE_3 = 3, WORD_0, WORD_1, DWORD };
enum unused_bits { PAD, EXTEND, PRESERVE };

struct fields {
    unsigned dst, mask_dst, src[3];
    uint8_t types[3];
    uint8_t select[3];
    unsigned sext, abs, neg; /* a bit for each source */
    enum select dst_select;
    enum unused_bits unused;
};

static struct fields plain_fields(const struct opcode *opcode) {
    return (struct fields){.mask_dst = VCC,
                           .src = {0, 0, VCC},
                           .types = {opcode->types[1], opcode->types[2], opcode->types[3]},
                           .select = {DWORD, DWORD, DWORD},
                           .dst_select = DWORD};
}

static unsigned select_width(enum select select) {
    return select == DWORD ? 32 : select >= WORD_0 ? 16 : 8;
}
static unsigned select_shift(enum select select) {
    return select == DWORD ? 0 : select >= WORD_0 ? 16 * (select - WORD_0) : 8 * select;
}

static void modify(struct operand *operand, enum select select, bool sext, bool abs, bool neg) {
    bool narrow = type_is_16_bit(operand->type);
    if (narrow && select == DWORD) select = WORD_0;
    unsigned width = select_width(select);
    if (narrow && width == 16) sext = operand->type == I16;
    operand->left = 32 - width - select_shift(select);
    operand->right = 32 - width;
    operand->keep = sext ? UINT32_MAX : UINT32_MAX >> operand->right;
    if (narrow && operand->type != I16) operand->keep &= 0xffff;
    uint32_t sign = narrow ? 0x8000 : 0x80000000;
    if (abs) operand->keep &= ~sign;
    operand->flip = neg ? sign : 0;
    operand->modified = width != 32 || abs || neg;
}

static void build_sources(struct decoder *decoder, struct inst *inst, struct fields *fields) {
    uint32_t flags = inst->opcode->flags;
    unsigned count = 0;
    while (count < 3 && fields->types[count] != NONE) count++;
    if (flags & ACCUMULATES) {
        fields->src[count - 1] = FIELD_VGPR + fields->dst;
        fields->select[count - 1] = fields->dst_select == WORD_1 ? WORD_1 : DWORD;
    }
    if (flags & LITERAL_SECOND) {
        fields->src[2] = fields->src[1];
        fields->select[2] = fields->select[1];
        fields->src[1] = FIELD_LITERAL;
        if (!(flags & PACKED)) fields->select[1] = DWORD;
    }
    if (flags & LITERAL_THIRD) fields->src[2] = FIELD_LITERAL;
    for (unsigned i = 0; i < count; i++) {
        if (fields->select[i] > DWORD) {
            isa_decode_refuse(decoder, "the SDWA selector is reserved");
            return;
        }
        inst->src[i] = isa_decode_source(decoder, fields->src[i], fields->types[i]);
        modify(&inst->src[i], fields->select[i], fields->sext >> i & 1, fields->abs >> i & 1,
               fields->neg >> i & 1);
    }
    if (flags & READS_VCC) inst->src[count++] = isa_decode_source(decoder, VCC, MASK);
    if (flags & FROM_AGPR && inst->src[0].reg >= VGPR) inst->src[0].reg += AGPR - VGPR;
    if (inst->dpp && inst->src[0].reg < VGPR) isa_decode_refuse(decoder, "DPP needs a VGPR");
    inst->source_count = count;
}

static void build_results(struct decoder *decoder, struct inst *inst, const struct fields *fields) {
    uint32_t flags = inst->opcode->flags;
    enum type type = inst->opcode->types[0];
    if (flags & WRITES_EXEC && decoder->generation > 9)
        inst->mask_dst = isa_decode_scalar_result(decoder, EXEC, MASK);
    else if (type == MASK || flags & WRITES_MASK)
        inst->mask_dst = isa_decode_scalar_result(decoder, fields->mask_dst, MASK);
    if (type == NONE || type == MASK) return;
    if (flags & SCALAR_RESULT) {
        inst->dst = isa_decode_scalar_result(decoder, fields->dst, type);
        return;
    }
    inst->dst = isa_decode_source(decoder, FIELD_VGPR + fields->dst, type);
    if (flags & TO_AGPR) inst->dst.reg += AGPR - VGPR;
    enum select select = fields->dst_select;
    if (select > DWORD) isa_decode_refuse(decoder, "the SDWA selector is reserved");
    if (select == DWORD && type_is_16_bit(type)) select = WORD_0;
    if (select < DWORD)
        inst->placement = (struct placement){select_shift(select), select_width(select),
                                             fields->unused == EXTEND, fields->unused == PRESERVE};
}

static void build(struct decoder *decoder, struct inst *inst, struct fields *fields) {
    build_sources(decoder, inst, fields);
    build_results(decoder, inst, fields);
    enum type type = inst->opcode->types[0];
    if (inst->clamp && inst->opcode->saturating) {
        inst->lanes = inst->opcode->saturating;
        inst->clamp = false;
    }
    /* On a comparison, the bit only chooses which NaNs raise an exception. */
    if (type == MASK) inst->clamp = false;
    if (inst->clamp && !type_is_float(type))
        isa_decode_refuse(decoder, "the emulator does not clamp this instruction");
    if (!type_is_float(type)) inst->omod = 0;
    if (inst->opcode->flags & FLUSHES)
        inst->flushed = 1 << (inst->opcode->flags & MIXED ? F32 : type);
}

/* gfx9 zeroes the rest of the register after the 16-bit opcodes that it inherited. */
static enum unused_bits unused_half(const struct decoder *decoder, const struct opcode *opcode,
                                    unsigned long_number) {
    bool is_short = long_number < isa_set_long_number(decoder->set, VOP1, 128);
    bool multiply_adds = opcode->flags & (ACCUMULATES | LITERAL_SECOND | LITERAL_THIRD);
    bool clears = (is_short && !multiply_adds) || opcode->flags & CLEARS_HIGH;
    return decoder->generation == 9 && clears ? PAD : PRESERVE;
}

static void read_sdwa(struct decoder *decoder, struct inst *inst, struct fields *fields) {
    uint32_t word = decoder->words[decoder->length++];
    if (decoder->generation == 11) isa_decode_refuse(decoder, "this GPU has no SDWA");
    fields->src[0] = FIELD_VGPR + bit_field(word, 0, 8);
    for (int i = 0; i < 2; i++) {
        uint32_t byte = bit_field(word, 16 + 8 * i, 8);
        if (fields->types[i] == NONE) continue;
        fields->select[i] = bit_field(byte, 0, 3);
        fields->sext |= bit_field(byte, 3, 1) << i;
        fields->neg |= bit_field(byte, 4, 1) << i;
        fields->abs |= bit_field(byte, 5, 1) << i;
        if (bit_field(byte, 7, 1)) fields->src[i] -= FIELD_VGPR;
    }
    if (inst->opcode->types[0] == MASK) {
        if (bit_field(word, 15, 1)) fields->mask_dst = bit_field(word, 8, 7);
        return;
    }
    if (!type_is_64_bit(inst->opcode->types[0])) fields->dst_select = bit_field(word, 8, 3);
    fields->unused = bit_field(word, 11, 2);
    inst->clamp = bit_field(word, 13, 1);
    inst->omod = bit_field(word, 14, 2);
}

static bool is_dpp(unsigned field) {
    return field == FIELD_DPP16 || field == FIELD_DPP8 || field == FIELD_DPP8_INACTIVE;
}

/* In gfx11's short forms, the top bit of a 16-bit VGPR operand chooses the half. */
static void read_true16(const struct opcode *opcode, struct fields *fields) {
    for (int i = 0; i < 2; i++) {
        if (!type_is_16_bit(fields->types[i]) || fields->src[i] < FIELD_VGPR + 128) continue;
        fields->src[i] -= 128;
        fields->select[i] = WORD_1;
    }
    if (type_is_16_bit(opcode->types[0]) && fields->dst >= 128) {
        fields->dst -= 128;
        fields->dst_select = WORD_1;
    }
}

static struct inst *add_pair(struct decoder *decoder, struct inst *inst) {
    struct inst *pair = arena_alloc(decoder->arena, sizeof *pair);
    *pair = *inst;
    inst->pair = pair;
    return pair;
}

static void build_halves(struct decoder *decoder, struct inst *inst, const struct fields *fields,
                         const unsigned op_sel[2], const unsigned neg[2]) {
    struct inst *parts[2] = {inst, add_pair(decoder, inst)};
    for (int high = 0; high < 2; high++) {
        struct fields half = *fields;
        half.neg = neg[high];
        half.dst_select = WORD_0 + high;
        half.unused = PRESERVE;
        for (int i = 0; i < 3; i++) half.select[i] = WORD_0 + (op_sel[high] >> i & 1);
        build(decoder, parts[high], &half);
    }
}

static void decode_short(struct decoder *decoder, struct inst *inst) {
    uint32_t word = decoder->words[0];
    unsigned top = bit_field(word, 25, 6);
    enum format format = top == 63 ? VOP1 : top == 62 ? VOPC : VOP2;
    unsigned number = format == VOP2 ? top : bit_field(word, format == VOP1 ? 9 : 17, 8);
    if (format == VOP1 && number >= 128) return;
    number = isa_set_long_number(decoder->set, format, number);
    if (!isa_decode_opcode(decoder, inst, VOP3, number)) return;

    struct fields fields = plain_fields(inst->opcode);
    fields.dst = bit_field(word, 17, 8);
    fields.src[0] = bit_field(word, 0, 9);
    fields.src[1] = FIELD_VGPR + bit_field(word, 9, 8);
    fields.unused = unused_half(decoder, inst->opcode, number);
    if (fields.src[0] == FIELD_SDWA) {
        read_sdwa(decoder, inst, &fields);
    } else if (is_dpp(fields.src[0])) {
        uint32_t dpp = isa_decode_dpp(decoder, inst, fields.src[0]);
        if (fields.src[0] == FIELD_DPP16) {
            fields.neg = bit_field(dpp, 20, 1) | bit_field(dpp, 22, 1) << 1;
            fields.abs = bit_field(dpp, 21, 1) | bit_field(dpp, 23, 1) << 1;
        }
        fields.src[0] = FIELD_VGPR + bit_field(dpp, 0, 8);
    }
    if (inst->opcode->flags & PACKED) {
        /* gfx11 gives an inline constant to both halves. */
        bool inline_constant = fields.src[0] >= 128 && fields.src[0] < FIELD_LITERAL;
        unsigned high = decoder->generation == 11 && inline_constant ? 6 : 7;
        build_halves(decoder, inst, &fields, (unsigned[]){0, high}, (unsigned[]){0, 0});
        return;
    }
    if (decoder->generation == 11) read_true16(inst->opcode, &fields);
    build(decoder, inst, &fields);
}

/* What VOP3 and VOP3P have in common. */
static struct fields read_long(struct decoder *decoder, struct inst *inst) {
    struct fields fields = plain_fields(inst->opcode);
    fields.dst = bit_field(decoder->words[0], 0, 8);
    for (int i = 0; i < 3; i++) fields.src[i] = bit_field(decoder->words[1], 9 * i, 9);
    fields.neg = bit_field(decoder->words[1], 29, 3);
    fields.unused = PRESERVE;
    inst->clamp = bit_field(decoder->words[0], 15, 1);
    if (decoder->generation == 11 && is_dpp(fields.src[0]))
        fields.src[0] = FIELD_VGPR + bit_field(isa_decode_dpp(decoder, inst, fields.src[0]), 0, 8);
    return fields;
}

static void read_op_sel(struct inst *inst, struct fields *fields, unsigned op_sel) {
    if (inst->opcode->flags & OP_SEL_IS_OWN) {
        inst->selector = op_sel;
    } else if (inst->opcode->flags & OP_SEL_IS_BYTE) {
        fields->dst_select = BYTE_0 + (op_sel >> 2);
    } else {
        for (int i = 0; i < 3; i++)
            if (op_sel >> i & 1 && type_is_16_bit(fields->types[i])) fields->select[i] = WORD_1;
        if (op_sel >> 3 && type_is_16_bit(inst->opcode->types[0])) fields->dst_select = WORD_1;
    }
}

static void decode_vop3(struct decoder *decoder, struct inst *inst) {
    uint32_t word = decoder->words[0];
    unsigned number = bit_field(word, 16, 10);
    if (!isa_decode_opcode(decoder, inst, VOP3, number)) return;
    const struct opcode *opcode = inst->opcode;
    if (opcode->flags & SHORT_ONLY) isa_decode_refuse(decoder, "it has no 64-bit encoding");

    struct fields fields = read_long(decoder, inst);
    fields.unused = unused_half(decoder, opcode, number);
    inst->omod = bit_field(decoder->words[1], 27, 2);
    if (opcode->flags & WRITES_MASK) {
        fields.mask_dst = bit_field(word, 8, 7);
    } else {
        fields.mask_dst = fields.dst;
        fields.abs = bit_field(word, 8, 3);
        read_op_sel(inst, &fields, bit_field(word, 11, 4));
    }
    if (opcode->flags & PACKED)
        build_halves(decoder, inst, &fields, (unsigned[]){0, 7}, (unsigned[]){0, 0});
    else
        build(decoder, inst, &fields);
}

/* Each half of v_pk_*_f32 is a register of a pair; the upper half of a constant is zero. */
static void build_words(struct decoder *decoder, struct inst *inst, const struct fields *fields,
                        const unsigned op_sel[2], const unsigned neg[2]) {
    struct inst *parts[2] = {inst, add_pair(decoder, inst)};
    for (int high = 0; high < 2; high++) {
        struct fields half = *fields;
        unsigned upper = op_sel[high];
        half.neg = neg[high];
        half.dst += high;
        /* v_pk_mov_b32 takes one word from each source. */
        if (high && half.types[1] == NONE) {
            half.src[0] = half.src[1];
            upper = op_sel[0] >> 1;
        }
        for (int i = 0; i < 3; i++) {
            bool is_constant = half.src[i] >= 128 && half.src[i] < FIELD_VGPR;
            if (upper >> i & 1) half.src[i] = is_constant ? 128 : half.src[i] + 1;
        }
        build(decoder, parts[high], &half);
    }
}

static void build_mixed(struct decoder *decoder, struct inst *inst, struct fields *fields,
                        const unsigned op_sel[2], const unsigned neg[2]) {
    fields->abs = neg[1];
    for (int i = 0; i < 3; i++) {
        if (!(op_sel[1] >> i & 1)) continue;
        fields->types[i] = F16;
        fields->select[i] = WORD_0 + (op_sel[0] >> i & 1);
    }
    if (inst->opcode->flags & HIGH_HALF) fields->dst_select = WORD_1;
    build(decoder, inst, fields);
}

static void build_dot(struct decoder *decoder, struct inst *inst, struct fields *fields,
                      const unsigned op_sel[2], const unsigned neg[2]) {
    if (!type_is_float(inst->opcode->types[0])) inst->selector = neg[0];
    fields->neg = fields->types[2] == F32 ? neg[0] & 4 : 0;
    build(decoder, inst, fields);
    for (int i = 0; i < 2; i++) {
        struct operand *source = &inst->src[i];
        if (source->type != U16X2 && source->type != F16X2 && source->type != BF16X2) continue;
        source->swap_halves = (op_sel[0] >> i & 1) | (~op_sel[1] >> i & 1) << 1;
        source->flip = (neg[0] >> i & 1) << 15 | (neg[1] >> i & 1) << 31;
        source->modified = source->swap_halves || source->flip;
    }
}

static struct operand matrix_operand(struct decoder *decoder, unsigned field, bool is_agpr,
                                     unsigned count, enum type constant_type) {
    if (field < FIELD_VGPR) {
        struct operand constant = isa_decode_source(decoder, field, constant_type);
        if (constant.count || constant_type == NONE)
            isa_decode_refuse(decoder, "a matrix must be in vector registers");
        return constant;
    }
    return isa_decode_registers(decoder, (is_agpr ? AGPR : VGPR) + field - FIELD_VGPR, count);
}

static void build_matrix(struct decoder *decoder, struct inst *inst, const struct fields *fields) {
    const struct matrix_shape *shape = &inst->opcode->matrix;
    uint32_t first = decoder->words[0], second = decoder->words[1];
    bool is_mfma = decoder->generation == 9;
    unsigned input_bits = shape->depth * matrix_element_bits(shape->a);
    if (is_mfma) input_bits = input_bits * shape->size * shape->blocks / 64;
    unsigned results = shape->size * shape->size * shape->blocks / decoder->wave_size;
    if (shape->d == OF_F64) results *= 2;
    static const uint8_t constant_types[] = {
        [OF_F64] = F64, [OF_F32] = F32, [OF_F16] = F16, [OF_BF16] = BF16X2, [OF_I32] = I32};

    bool is_sparse = inst->opcode->flags & SPARSE, in_agprs = is_mfma && inst->clamp;
    for (int i = 0; i < 2; i++)
        inst->src[i] =
            matrix_operand(decoder, fields->src[i], is_mfma && bit_field(second, 27 + i, 1),
                           input_bits / (is_sparse && i == 0 ? 64 : 32), NONE);
    if (is_sparse) inst->src[3] = matrix_operand(decoder, fields->src[2], false, 1, NONE);
    inst->src[2] = matrix_operand(decoder, is_sparse ? FIELD_VGPR + fields->dst : fields->src[2],
                                  in_agprs, results, constant_types[shape->d]);
    inst->dst = matrix_operand(decoder, FIELD_VGPR + fields->dst, in_agprs, results, NONE);
    inst->selector = fields->neg;
    if (is_mfma) {
        inst->clamp = false;
        inst->a_broadcast_size = bit_field(first, 8, 3);
        inst->a_broadcast_block = bit_field(first, 11, 4);
    } else {
        inst->placement.shift = 16 * bit_field(first, 13, 1);
        if (shape->d != OF_I32 && (fields->neg || bit_field(first, 8, 3)))
            isa_decode_refuse(decoder, "the emulator does not negate the operands of WMMA");
    }
}

static void decode_vop3p(struct decoder *decoder, struct inst *inst) {
    uint32_t first = decoder->words[0], second = decoder->words[1];
    if (!isa_decode_opcode(decoder, inst, VOP3P, bit_field(first, 16, 7))) return;
    struct fields fields = read_long(decoder, inst);
    unsigned op_sel[2] = {bit_field(first, 11, 3),
                          bit_field(second, 27, 2) | bit_field(first, 14, 1) << 2};
    unsigned neg[2] = {fields.neg, bit_field(first, 8, 3)};
    uint32_t flags = inst->opcode->flags;
    if (inst->class == ISA_CLASS_MATRIX)
        build_matrix(decoder, inst, &fields);
    else if (flags & MIXED)
        build_mixed(decoder, inst, &fields, op_sel, neg);
    else if (!(flags & PACKED))
        build_dot(decoder, inst, &fields, op_sel, neg);
    else if (type_is_16_bit(inst->opcode->types[0]))
        build_halves(decoder, inst, &fields, op_sel, neg);
    else
        build_words(decoder, inst, &fields, op_sel, neg);
}

static void decode_dual(struct decoder *decoder, struct inst *inst) {
    struct inst *parts[2] = {inst, add_pair(decoder, inst)};
    uint32_t first = decoder->words[0], second = decoder->words[1];
    unsigned numbers[2] = {bit_field(first, 22, 4), bit_field(first, 17, 5)};
    unsigned x = bit_field(second, 24, 8), y = bit_field(second, 17, 7) << 1 | (~x & 1);
    if (decoder->wave_size == 64) isa_decode_refuse(decoder, "dual issue needs wave32");
    for (int i = 0; i < 2; i++) {
        if (!isa_decode_opcode(decoder, parts[i], VOPD, numbers[i])) {
            inst->opcode = NULL;
            return;
        }
        struct fields fields = plain_fields(parts[i]->opcode);
        fields.dst = i ? y : x;
        fields.src[0] = bit_field(decoder->words[i], 0, 9);
        fields.src[1] = FIELD_VGPR + bit_field(decoder->words[i], 9, 8);
        build(decoder, parts[i], &fields);
    }
}

bool isa_decode_vector(struct decoder *decoder, struct inst *inst) {
    uint32_t word = decoder->words[0];
    bool is_gfx9 = decoder->generation == 9;
    void (*decode)(struct decoder *, struct inst *);
    if (word >> 31 == 0)
        decode = decode_short;
    else if (word >> 23 == (is_gfx9 ? 0x1a7 : 0x198))
        decode = decode_vop3p;
    else if (word >> 26 == (is_gfx9 ? 0x34 : 0x35))
        decode = decode_vop3;
    else if (word >> 26 == 0x32 && decoder->generation == 11)
        decode = decode_dual;
    else
        return false;
    decoder->length = 1 + (word >> 31);
    decode(decoder, inst);
    return true;
}
