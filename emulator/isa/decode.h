/* Machine code becomes `struct inst`. Only the decoder knows where each generation keeps a field.
 */
#pragma once

#include "emulator/isa/code.h"

/* Decodes an instruction once, under the code's lock. Never fails: what cannot run faults when it
 * is run. */
const struct inst *isa_decode(struct isa_code *code, uint32_t index, unsigned wave_size);
/* The same with no regard to the instructions around, and without preparing to run. */
struct inst *isa_decode_ahead(struct isa_code *code, uint32_t index, unsigned wave_size);
/* The same, anew. */
void isa_decode_alone(const struct isa_code *code, uint32_t index, unsigned wave_size,
                      struct arena *arena, struct inst *inst);
/* NULL, or which instruction follows too closely on gfx9. */
const char *isa_spacing_check(struct isa_code *code, const struct inst *writer);

struct decoder {
    const struct isa_set *set;
    unsigned generation, wave_size;
    struct arena *arena;
    uint32_t words[3];
    unsigned length; /* in dwords, without the literal */
    bool has_literal;
    const char *refusal;
};

/* Values of a source field that name no register. */
enum {
    FIELD_DPP8 = 233,
    FIELD_DPP8_INACTIVE = 234,
    FIELD_SDWA = 249,
    FIELD_DPP16 = 250,
    FIELD_LITERAL = 255,
    FIELD_VGPR = 256,
};

/* Keeps the first reason. */
void isa_decode_refuse(struct decoder *decoder, const char *reason);
/* Gives `inst` its row. False, after refusing, when there is none or it is not executed. */
bool isa_decode_opcode(struct decoder *decoder, struct inst *inst, enum format format,
                       unsigned number);
struct operand isa_decode_registers(struct decoder *decoder, unsigned reg, unsigned count);
struct operand isa_decode_source(struct decoder *decoder, unsigned field, enum type type);
struct operand isa_decode_scalar_result(struct decoder *decoder, unsigned field, enum type type);

/* Each decodes the formats that it knows, and returns false for others. */
bool isa_decode_vector(struct decoder *decoder, struct inst *inst);
bool isa_decode_memory(struct decoder *decoder, struct inst *inst);

/* Reads the DPP word that follows the instruction, and returns it. */
uint32_t isa_decode_dpp(struct decoder *decoder, struct inst *inst, unsigned field);
