/* The memory formats: SMEM, DS, FLAT with its two segments, and MUBUF. */
#include "emulator/isa/decode.h"

#include "emulator/isa/wave.h"

static unsigned dwords(const struct opcode *opcode) { return (opcode->size + 3) / 4; }

/* Data is in AGPRs when the GPU has them and the instruction's ACC bit is set. */
static unsigned data_file(const struct decoder *decoder, uint32_t acc) {
    return decoder->set->traits.has_agprs && acc ? AGPR : VGPR;
}

static void decode_smem(struct decoder *decoder, struct inst *inst) {
    uint32_t first = decoder->words[0], second = decoder->words[1];
    if (!isa_decode_opcode(decoder, inst, SMEM, bit_field(first, 18, 8))) return;
    const struct opcode *opcode = inst->opcode;
    if (opcode->size) {
        unsigned reg = isa_decode_scalar_result(decoder, bit_field(first, 6, 7), U32).reg;
        inst->dst = isa_decode_registers(decoder, reg, dwords(opcode));
        if (dwords(opcode) > 2 && reg + dwords(opcode) > VCC + 2)
            isa_decode_refuse(decoder, "an operand runs past the last register");
    }
    if (opcode->types[1] == NONE) return;
    inst->src[BASE] = isa_decode_source(decoder, 2 * bit_field(first, 0, 6), opcode->types[1]);
    bool has_immediate = decoder->generation > 9 || bit_field(first, 17, 1);
    if (has_immediate) inst->offset = signed_field(second, 0, 21);
    if (decoder->generation > 9 || bit_field(first, 14, 1))
        inst->src[SCALAR_OFFSET] = isa_decode_source(decoder, bit_field(second, 25, 7), U32);
    else if (!has_immediate)
        inst->src[SCALAR_OFFSET] = isa_decode_source(decoder, bit_field(second, 0, 7), U32);
}

static void decode_ds(struct decoder *decoder, struct inst *inst) {
    uint32_t first = decoder->words[0], second = decoder->words[1];
    unsigned gds_bit = decoder->generation == 9 ? 16 : 17;
    if (!isa_decode_opcode(decoder, inst, DS, bit_field(first, gds_bit + 1, 8))) return;
    if (bit_field(first, gds_bit, 1)) isa_decode_refuse(decoder, "the emulator has no GDS");
    const struct opcode *opcode = inst->opcode;
    unsigned file = data_file(decoder, bit_field(first, 25, 1)), count = dwords(opcode);
    bool twice = opcode->flags & TWO_PLACES;

    inst->offset = bit_field(first, 0, 16);
    if (twice) {
        unsigned stride = opcode->size * (opcode->flags & STRIDE_64 ? 64 : 1);
        inst->offset = bit_field(first, 0, 8) * stride;
        inst->second_offset = bit_field(first, 8, 8) * stride;
    }
    if (opcode->types[1] != NONE)
        inst->src[ADDRESS] = isa_decode_registers(decoder, VGPR + bit_field(second, 0, 8), 1);
    if (opcode->flags & STORES || opcode->types[2] != NONE) {
        inst->src[DATA] = isa_decode_registers(decoder, file + bit_field(second, 8, 8), count);
        if (twice || opcode->flags & TWO_VALUES)
            inst->src[OTHER_DATA] =
                isa_decode_registers(decoder, file + bit_field(second, 16, 8), count);
    }
    if (opcode->flags & RETURNS || (opcode->flags & LOADS && !opcode->atomic))
        inst->dst = isa_decode_registers(decoder, file + bit_field(second, 24, 8), count << twice);
}

static void decode_data(struct decoder *decoder, struct inst *inst, unsigned data, unsigned result,
                        bool returns) {
    const struct opcode *opcode = inst->opcode;
    unsigned count = dwords(opcode);
    if (opcode->flags & STORES) inst->src[DATA] = isa_decode_registers(decoder, data, count);
    if (opcode->flags & TWO_VALUES)
        inst->src[OTHER_DATA] = isa_decode_registers(decoder, data + count, count);
    if (opcode->flags & LOADS && (returns || !opcode->atomic))
        inst->dst = isa_decode_registers(decoder, result, count);
}

static const struct flat_layout {
    uint8_t offset_width, segment, glc, no_base;
} flat_layouts[] = {[9] = {13, 14, 16, 0x7f}, [10] = {12, 14, 16, 0x7d}, [11] = {13, 16, 14, 0x7c}};

static bool scratch_has_address(const struct decoder *decoder, unsigned base) {
    if (decoder->generation == 11) return bit_field(decoder->words[1], 23, 1);
    if (decoder->set->traits.presets_flat_scratch) return bit_field(decoder->words[0], 13, 1);
    return base == flat_layouts[decoder->generation].no_base;
}

static void decode_flat(struct decoder *decoder, struct inst *inst) {
    const struct flat_layout *layout = &flat_layouts[decoder->generation];
    uint32_t first = decoder->words[0], second = decoder->words[1];
    enum format format = FLAT + bit_field(first, layout->segment, 2);
    if (format > GLOBAL || !isa_decode_opcode(decoder, inst, format, bit_field(first, 18, 7)))
        return;
    if (!decoder->set->traits.presets_flat_scratch && bit_field(first, 13, 1))
        isa_decode_refuse(decoder, "the emulator does not load straight into LDS");

    unsigned base = bit_field(second, 16, 7);
    bool has_base = format != FLAT && base != layout->no_base && base != 0x7f;
    if (has_base) inst->src[BASE] = isa_decode_source(decoder, base, format == GLOBAL ? U64 : U32);
    if (format != SCRATCH || scratch_has_address(decoder, base))
        inst->src[ADDRESS] = isa_decode_registers(decoder, VGPR + bit_field(second, 0, 8),
                                                  has_base || format == SCRATCH ? 1 : 2);
    inst->offset = format == FLAT ? (int32_t)bit_field(first, 0, layout->offset_width - 1)
                                  : signed_field(first, 0, layout->offset_width);
    unsigned file = data_file(decoder, bit_field(second, 23, 1));
    decode_data(decoder, inst, file + bit_field(second, 8, 8), file + bit_field(second, 24, 8),
                bit_field(first, layout->glc, 1));
}

static void decode_mubuf(struct decoder *decoder, struct inst *inst) {
    uint32_t first = decoder->words[0], second = decoder->words[1];
    bool is_gfx11 = decoder->generation == 11;
    unsigned number = bit_field(first, 18, decoder->generation == 9 ? 7 : 8);
    if (!isa_decode_opcode(decoder, inst, MUBUF, number) || !inst->opcode->size) return;
    if (!is_gfx11 && bit_field(first, 16, 1))
        isa_decode_refuse(decoder, "the emulator does not load straight into LDS");
    if (!decoder->set->traits.has_agprs && bit_field(second, is_gfx11 ? 21 : 23, 1))
        isa_decode_refuse(decoder, "the emulator does not report texture faults");

    inst->offset = bit_field(first, 0, 12);
    inst->has_offset = is_gfx11 ? bit_field(second, 22, 1) : bit_field(first, 12, 1);
    inst->has_index = is_gfx11 ? bit_field(second, 23, 1) : bit_field(first, 13, 1);
    inst->src[ADDRESS] = isa_decode_registers(decoder, VGPR + bit_field(second, 0, 8),
                                              inst->has_offset + inst->has_index);
    inst->src[BASE] = isa_decode_source(decoder, 4 * bit_field(second, 16, 5), B128);
    inst->src[SCALAR_OFFSET] = isa_decode_source(decoder, bit_field(second, 24, 8), U32);
    if (decoder->has_literal) isa_decode_refuse(decoder, "this encoding takes no literal");
    unsigned data = data_file(decoder, bit_field(second, 23, 1)) + bit_field(second, 8, 8);
    decode_data(decoder, inst, data, data, bit_field(first, 14, 1));
}

bool isa_decode_memory(struct decoder *decoder, struct inst *inst) {
    unsigned encoding = decoder->words[0] >> 26;
    void (*decode)(struct decoder *, struct inst *) =
        encoding == (decoder->generation == 9 ? 0x30 : 0x3d) ? decode_smem
        : encoding == 0x36                                   ? decode_ds
        : encoding == 0x37                                   ? decode_flat
        : encoding == 0x38                                   ? decode_mubuf
                                                             : NULL;
    if (!decode) return false;
    decoder->length = 2;
    decode(decoder, inst);
    static const int parts[] = {ADDRESS, BASE, SCALAR_OFFSET};
    for (unsigned i = 0; i < ARRAY_COUNT(parts); i++)
        register_filter_add(&inst->addresses, inst->src[parts[i]].reg, inst->src[parts[i]].count);
    return true;
}
