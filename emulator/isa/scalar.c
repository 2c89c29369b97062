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

#define READ(T, words)                                                                             \
    (sizeof(scalar_##T) == 4 ? (words)[0] : (words)[0] | (uint64_t)(words)[1] << 32)

static inline void write_words(uint32_t *words, uint64_t value, size_t size) {
    words[0] = value;
    if (size == 8) words[1] = value >> 32;
}

#define SCALAR_FUNCTION(name)                                                                      \
    static void name(uint32_t *out, const uint32_t *x, const uint32_t *y, const uint32_t *z,       \
                     const struct lane_context *context)
#define SCALAR(name, format, gfx900, gfx942, gfx1030, gfx1100, R, A, B, flags, result, condition)  \
    SCALAR_FUNCTION(name) {                                                                        \
        scalar_##A a = A == NONE ? 0 : READ(A, x);                                                 \
        scalar_##B b = B == NONE ? 0 : READ(B, y);                                                 \
        uint32_t scc = context->scalars[SCC];                                                      \
        scalar_##R r = (result);                                                                   \
        (void)a, (void)b, (void)scc, (void)z;                                                      \
        context->scalars[SCC] = (condition);                                                       \
        if (R != NONE) write_words(out, r, sizeof r);                                              \
    }
#define ON_EXEC(name, format, gfx900, gfx942, gfx1030, gfx1100, T, result, saved)                  \
    SCALAR_FUNCTION(name) {                                                                        \
        uint32_t *scalars = context->scalars;                                                      \
        scalar_##T a = READ(T, x), exec = READ(T, scalars + EXEC), r = (result);                   \
        (void)y, (void)z;                                                                          \
        write_words(scalars + EXEC, r, sizeof r);                                                  \
        write_words(out, saved, sizeof r);                                                         \
        scalars[SCC] = r != 0;                                                                     \
    }
#include "emulator/isa/scalar.def"
#undef SCALAR
#undef ON_EXEC

#define SCALAR(name, format, gfx900, gfx942, gfx1030, gfx1100, R, A, B, flags, ...)                \
    {#name,                                                                                        \
     format,                                                                                       \
     {gfx900, gfx942, gfx1030, gfx1100},                                                           \
     {R, A, B},                                                                                    \
     flags,                                                                                        \
     ISA_CLASS_SCALAR,                                                                             \
     .run = isa_run_planned,                                                                       \
     .lanes = name},
#define ON_EXEC(name, format, gfx900, gfx942, gfx1030, gfx1100, T, ...)                            \
    SCALAR(name, format, gfx900, gfx942, gfx1030, gfx1100, T, T, NONE, WRITES_EXEC, )
static const struct opcode rows[] = {
#include "emulator/isa/scalar.def"
};
OPCODE_TABLE(isa_scalar_opcodes, rows);
