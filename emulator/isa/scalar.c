/* The scalar ALU. Its rows are in scalar.def. */
#include "emulator/isa/bits.h"
#include "emulator/isa/wave.h"

typedef uint32_t scalar_NONE, scalar_U32;
typedef int32_t scalar_I32;
typedef uint64_t scalar_U64;
typedef int64_t scalar_I64;

static uint64_t low_bits(unsigned count) { return count < 64 ? (1ull << count) - 1 : UINT64_MAX; }

/* `field` holds the width in bits 16 to 22. */
static uint64_t extract(uint64_t shifted, uint32_t field) {
    return shifted & low_bits(bit_field(field, 16, 7));
}
static int64_t extract_signed(int64_t shifted, uint32_t field) {
    unsigned spare = 64 - LESSER(bit_field(field, 16, 7), 64);
    return spare == 64 ? 0 : (int64_t)((uint64_t)shifted << spare) >> spare;
}

static uint64_t whole_quads(uint64_t x) {
    return ((x | x >> 1 | x >> 2 | x >> 3) & 0x1111111111111111) * 15;
}
static uint64_t quad_mask(uint64_t x) {
    uint64_t mask = 0;
    for (int quad = 0; quad < 16; quad++) mask |= (uint64_t)((x >> 4 * quad & 15) != 0) << quad;
    return mask;
}
static uint64_t double_bits(uint32_t x) {
    uint64_t doubled = 0;
    for (int bit = 0; bit < 32; bit++) doubled |= (uint64_t)(x >> bit & 1) * 3 << 2 * bit;
    return doubled;
}

#define SCALAR_FUNCTION(name, R, A, B, result, condition)                                          \
    static bool name(struct isa_wave *wave, const struct inst *inst) {                             \
        scalar_##A a = wave_scalar(wave, &inst->src[0]);                                           \
        scalar_##B b = B == NONE ? 0 : wave_scalar(wave, &inst->src[1]);                           \
        uint32_t scc = wave->s[SCC];                                                               \
        scalar_##R r = (result);                                                                   \
        (void)a, (void)b, (void)scc;                                                               \
        wave->s[SCC] = (condition);                                                                \
        if (R != NONE) wave_set_scalar(wave, &inst->dst, r);                                       \
        return true;                                                                               \
    }
#define SCALAR(name, format, gfx900, gfx942, gfx1030, gfx1100, R, A, B, flags, result, condition)  \
    SCALAR_FUNCTION(name, R, A, B, result, condition)
#define ON_EXEC(name, format, gfx900, gfx942, gfx1030, gfx1100, T, result, saved)                  \
    static bool name(struct isa_wave *wave, const struct inst *inst) {                             \
        const struct operand mask = {.reg = EXEC, .count = sizeof(scalar_##T) / 4};                \
        scalar_##T a = wave_scalar(wave, &inst->src[0]), exec = wave_scalar(wave, &mask);          \
        scalar_##T r = (result);                                                                   \
        wave_set_scalar(wave, &mask, r);                                                           \
        wave_set_scalar(wave, &inst->dst, saved);                                                  \
        wave->s[SCC] = r != 0;                                                                     \
        return true;                                                                               \
    }
#include "emulator/isa/scalar.def"
#undef SCALAR
#undef ON_EXEC

#define SCALAR(name, format, gfx900, gfx942, gfx1030, gfx1100, R, A, B, flags, ...)                \
    {#name,      format, {gfx900, gfx942, gfx1030, gfx1100}, {R, A, B}, flags, ISA_CLASS_SCALAR,   \
     .run = name},
#define ON_EXEC(name, format, gfx900, gfx942, gfx1030, gfx1100, T, ...)                            \
    {#name, format, {gfx900, gfx942, gfx1030, gfx1100}, {T, T}, 0, ISA_CLASS_SCALAR, .run = name},
static const struct opcode rows[] = {
#include "emulator/isa/scalar.def"
};
OPCODE_TABLE(isa_scalar_opcodes, rows);
