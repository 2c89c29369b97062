/* An opcode is one row for every generation; an instruction is one use of it, decoded into a form
 * that no longer depends on the generation. */
#pragma once

#include "emulator/isa/isa.h"

/* The columns of opcode numbers in every row. */
enum column { GFX900, GFX942, GFX1030, GFX1100, COLUMN_COUNT };
enum { NO = -1 }; /* the generation lacks the opcode */

/* VOP1, VOP2 and VOPC are short forms of ranges of VOP3, so an opcode that is short on some
 * generations only has a VOP3 row. A VMEM row stands for FLAT, SCRATCH, GLOBAL and MUBUF. */
enum format {
    SOP1,
    SOP2,
    SOPC,
    SOPK,
    SOPP,
    SMEM,
    VOP1,
    VOP2,
    VOPC,
    VOP3,
    VOP3P,
    VOPD,
    DS,
    FLAT,
    SCRATCH,
    GLOBAL,
    MUBUF,
    VMEM,
    FORMAT_COUNT
};

/* Lane functions see 16-bit integers extended to 32 bits, and halves widened to floats. */
enum type {
    NONE,
    U16,
    I16,
    F16,
    RAW16, /* RAW: a float's bits, neither widened nor flushed */
    U32,
    I32,
    F32,
    RAW32,
    U16X2,
    F16X2,
    BF16X2, /* both halves of a register, for dot products */
    U64,
    WORDS, /* as U64, but kept in two words, which spares the host from shuffling them */
    I64,
    F64,
    RAW64,
    B128,
    MASK, /* one bit a lane, in scalar registers */
};

enum opcode_flag {
    ACCUMULATES = 1 << 0,    /* the last source is the destination */
    WRITES_MASK = 1 << 1,    /* a carry, besides the result */
    READS_VCC = 1 << 2,      /* as a fourth source */
    WRITES_EXEC = 1 << 3,    /* v_cmpx */
    LITERAL_SECOND = 1 << 4, /* v_fmamk */
    LITERAL_THIRD = 1 << 5,  /* v_fmaak */
    SHORT_ONLY = 1 << 6,     /* has no VOP3 form */
    FLUSHES = 1 << 7,        /* flushes denormals in every mode */
    CLEARS_HIGH = 1 << 8,    /* zeroes the upper half, which other gfx9 VOP3 opcodes keep */
    SCALAR_RESULT = 1 << 9,
    PACKED = 1 << 10,        /* the row's arithmetic, once for each half */
    MIXED = 1 << 11,         /* op_sel_hi says which sources are halves */
    HIGH_HALF = 1 << 12,     /* writes, or stores, the upper half of the register */
    LOW_HALF = 1 << 13,      /* loads the lower half only */
    SIGNED = 1 << 14,        /* a load that extends the sign */
    OP_SEL_IS_OWN = 1 << 16, /* the handler reads OP_SEL */
    OP_SEL_IS_BYTE = 1 << 17,
    FROM_AGPR = 1 << 18,
    TO_AGPR = 1 << 19,
    LOADS = 1 << 20,
    STORES = 1 << 21,
    RETURNS = 1 << 22,    /* an LDS atomic that returns the old value */
    TWO_VALUES = 1 << 23, /* an atomic with a second operand */
    TWO_PLACES = 1 << 24, /* ds_read2, ds_write2 */
    STRIDE_64 = 1 << 25,
    NOT_FLAT = 1 << 26,
    NOT_BUFFER = 1 << 27,
    SPARSE = 1 << 15,      /* A holds two of each four elements, and the third source says which */
    ONLY_GFX90A = 1 << 28, /* numbered in the gfx942 column */
};

struct inst;
struct isa_wave;

/* False stops the wave, for the reason left in it. */
typedef bool inst_handler(struct isa_wave *wave, const struct inst *inst);

/* Arithmetic works on groups of 32 lanes. The upper words of 64-bit values lie one ROW further. */
enum { GROUP = 32, ROW = ISA_MAX_LANES };

struct lane_context {
    uint32_t *carry_out;
    const uint32_t *vcc;
    unsigned count;    /* of lanes to compute: 32 or 64 */
    unsigned selector; /* see struct inst */
    uint32_t mode;
};
typedef void lane_function(uint32_t *out, const uint32_t *x, const uint32_t *y, const uint32_t *z,
                           const struct lane_context *context);
typedef uint64_t atomic_function(uint64_t old, uint64_t data, uint64_t other);

enum matrix_element {
    OF_F64,
    OF_F32,
    OF_XF32,
    OF_F16,
    OF_BF16,
    OF_FP8,
    OF_BF8,
    OF_I8,
    OF_I4,
    OF_I32
};

/* D (size x size) = A (size x depth) * B (depth x size) + C, for each of `blocks`. */
struct matrix_shape {
    uint8_t size, depth, blocks;
    uint8_t a, b, d; /* enum matrix_element */
};

struct opcode {
    const char *name;
    uint8_t format;
    int16_t number[COLUMN_COUNT];
    uint8_t types[4]; /* the result, then the sources */
    uint32_t flags;
    uint8_t class;
    uint8_t size;      /* the bytes that a memory instruction moves for each lane */
    inst_handler *run; /* NULL when it is known by name only */
    lane_function *lanes, *saturating;
    atomic_function *atomic;
    struct matrix_shape matrix;
};

struct opcode_table {
    const struct opcode *rows;
    size_t count;
};
#define OPCODE_TABLE(name, rows) const struct opcode_table name = {rows, sizeof rows / sizeof *rows}

/* One numbering of all registers, for every generation. */
enum {
    SGPR_LIMIT = 106,
    VCC = 106,
    FLAT_SCRATCH = 108,
    APERTURES = 110, /* shared base and limit, then private base and limit: 64 bits each */
    SCC = 118,
    DISCARD = 120,
    M0 = 124,
    EXEC = 126,
    VGPR = 128,
    AGPR = VGPR + 256,
    REGISTER_COUNT = AGPR + 256,
};

struct operand {
    uint16_t reg;
    uint8_t count; /* of registers; 0 for a constant */
    uint8_t type;
    /* When `modified`, the top word becomes ((int32_t)(word << left) >> right & keep) ^ flip,
     * which covers sub-dword selection, extension, abs and neg. */
    bool modified;
    uint8_t left, right;
    uint8_t swap_halves; /* bit 0: the low half comes from the high one; bit 1: the reverse */
    uint32_t keep, flip;
    uint64_t constant;
};

/* Where a result narrower than its register goes. A width of 0 means the whole register. */
struct placement {
    uint8_t shift, width;
    bool sign_extend, preserve;
};

struct dpp {
    int8_t source[ISA_MAX_LANES]; /* -1 when there is no such lane */
    uint64_t enabled;
    bool zero_invalid, fetch_inactive;
};

/* The sources of a memory instruction. */
enum { ADDRESS, DATA, OTHER_DATA, BASE, SCALAR_OFFSET, SOURCE_LIMIT };

/* A set of registers, folded to 64 bits for each file: it may hold more than was put in. */
struct register_filter {
    uint64_t scalar, vector;
};

/* Rows before v0: two for each source that must be prepared, two for a result, one for a carry. */
enum { SPARE_SOURCES = -11, SPARE_RESULT = -3, SPARE_CARRY = -1, SPARE_ROWS = 11 };

/* An instruction that needs more than its lane function and a merge under EXEC. */
enum { UNUSUAL = 1 << NONE };

/* Each count is below 0x8000, so all can be compared in one subtraction. */
union register_counts {
    struct {
        uint16_t sgprs, vgprs, agprs;
    };
    uint64_t all;
};

struct inst {
    inst_handler *run;
    struct register_filter touched, written;
    uint32_t index, next; /* of this instruction and the one after, in dwords */
    union register_counts ends;
    uint8_t class, format, source_count;
    uint8_t selector; /* OP_SEL or NEG bits that the row gives its own meaning */
    uint8_t omod;
    uint8_t prepared; /* a bit for each source that is not simply a row of VGPRs */
    uint32_t types;   /* a bit for each enum type among the operands, and UNUSUAL */
    int32_t rows[4];  /* where a usual instruction's result and sources are, in words from v0 */
    bool clamp;
    bool direct;      /* the lane function's output is the register's new value */
    uint32_t flushed; /* a bit for each enum type that it flushes in every mode */
    struct placement placement;
    int32_t offset, second_offset; /* immediates */
    lane_function *lanes;
    const struct opcode *opcode;
    struct inst *pair; /* the other half of a packed or dual-issue instruction */
    const struct dpp *dpp;
    struct operand dst, src[SOURCE_LIMIT], mask_dst;
    struct register_filter addresses;
    uint8_t a_broadcast_size, a_broadcast_block; /* MFMA's CBSZ and ABID */
    bool has_index, has_offset;                  /* MUBUF's IDXEN and OFFEN */
    const char *mnemonic;
    const char *refusal; /* why it cannot run */
};

static inline bool type_is_16_bit(enum type type) { return type >= U16 && type <= RAW16; }
static inline bool type_is_64_bit(enum type type) { return type >= U64 && type <= RAW64; }
static inline bool type_is_float(enum type type) {
    return type == F16 || type == F32 || type == F64;
}

static inline bool operands_overlap(const struct operand *a, const struct operand *b) {
    return a->count && b->count && a->reg < b->reg + b->count && b->reg < a->reg + a->count;
}

static inline bool inst_reads(const struct inst *inst, const struct operand *registers) {
    for (const struct inst *part = inst; part; part = part->pair)
        for (int i = 0; i < SOURCE_LIMIT; i++)
            if (operands_overlap(&part->src[i], registers)) return true;
    return false;
}

static inline unsigned matrix_element_bits(enum matrix_element element) {
    static const uint8_t bits[] = {[OF_F64] = 64,  [OF_F32] = 32, [OF_XF32] = 32, [OF_F16] = 16,
                                   [OF_BF16] = 16, [OF_FP8] = 8,  [OF_BF8] = 8,   [OF_I8] = 8,
                                   [OF_I4] = 4,    [OF_I32] = 32};
    return bits[element];
}

static inline uint32_t bit_field(uint32_t word, unsigned low, unsigned width) {
    return word >> low & (uint32_t)((1ull << width) - 1);
}
static inline int32_t signed_field(uint32_t word, unsigned low, unsigned width) {
    return (int32_t)(word << (32 - low - width)) >> (32 - width);
}
