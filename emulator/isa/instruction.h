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
    SIGNED_WORDS,
    F64,
    RAW64,
    B128,
    MASK, /* one bit a lane, in scalar registers */
};

enum opcode_flag {
    ACCUMULATES = 1 << 0,    /* the last source is the destination */
    WRITES_MASK = 1 << 1,    /* a carry, besides the result */
    READS_VCC = 1 << 2,      /* as a fourth source */
    WRITES_EXEC = 1 << 3,    /* v_cmpx, s_and_saveexec */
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
    SPARSE = 1 << 15,       /* A holds two of each four elements, and the third source says which */
    ONLY_GFX90A = 1 << 28,  /* numbered in the gfx942 column */
    SEES_SIGNALS = 1 << 29, /* tells a signalling half from a quiet one */
};

struct inst;
struct isa_wave;

/* False stops the wave, for the reason left in it. */
typedef bool inst_handler(struct isa_wave *wave, const struct inst *inst);

/* Arithmetic works on groups of 32 lanes. The upper words of 64-bit values lie one ROW further. */
enum { GROUP = 32, ROW = ISA_MAX_LANES, ROW_ALIGNMENT = 64 };
typedef uint32_t lane_row[ROW];

struct lane_context {
    uint64_t exec;
    uint32_t *scalars, *carry_out;
    const uint32_t *vcc;
    unsigned count;    /* of lanes to compute: 32 or 64 */
    uint32_t selector; /* see struct inst */
    uint32_t mode;
};
/* A scalar opcode's works on registers rather than rows. */
typedef void lane_function(uint32_t *out, const uint32_t *x, const uint32_t *y, const uint32_t *z,
                           const struct lane_context *context);
typedef uint64_t atomic_function(uint64_t old, uint64_t data, uint64_t other);

/* The handler of every opcode that has a lane function, and that of every one without effect. */
inst_handler isa_run_planned, isa_run_hint;

/* The steps around an opcode's own function, each with what it takes in place of out, x, y, z. */
struct lane_steps {
    lane_function *copy;                 /* out, in */
    lane_function *spread;               /* out, one word */
    lane_function *unpack_mask;          /* out, a lane mask */
    lane_function *permute;              /* out, in, struct dpp */
    lane_function *find_permuted;        /* the mask of the lanes to write, struct dpp */
    lane_function *swap_halves, *select; /* out, in, struct operand */
    lane_function *widen_half;           /* the same; a NaN may become quiet */
    lane_function *widen;                /* out, in */
    lane_function *flush_halves, *flush_floats, *flush_doubles; /* out, in */
    lane_function *scale_floats, *scale_doubles;  /* the row, a float, whether to clamp */
    lane_function *narrow;                        /* the row */
    lane_function *place;                         /* out, in, the old value, struct placement */
    lane_function *merge, *pack_word, *pack_pair; /* out, in, the mask of the lanes to take */
    lane_function *set_word;                      /* out, one word */
    lane_function *set_rounding;                  /* nothing, a mode of fenv.h */
    /* Those of `count` rows that are in `filter`. */
    void (*fill_with_junk)(lane_row *rows, unsigned count, uint64_t filter, unsigned lanes);
};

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
    lane_function *uniform;  /* takes one word for each source in `uniform_sources` */
    uint8_t uniform_sources; /* a bit for each */
    atomic_function *atomic;
    struct matrix_shape matrix;
    bool is_control; /* it may change the pc, the mode or what is awaited */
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
    union {
        uint64_t constant;
        uint32_t constant_words[2];
    };
};

/* Where a result narrower than its register goes. A width of 0 means the whole register. */
struct placement {
    uint8_t shift, width;
    bool sign_extend, preserve;
};

struct dpp {
    uint8_t source[ISA_MAX_LANES];
    uint64_t enabled, has_source;
    bool zero_invalid, fetch_inactive;
};

/* The sources of a memory instruction. */
enum { ADDRESS, DATA, OTHER_DATA, BASE, SCALAR_OFFSET, SOURCE_LIMIT };

/* A set of registers, folded to 64 bits for each file: it may hold more than was put in. */
struct register_filter {
    uint64_t scalar, vector;
};

/* Rows before v0: two for each source, two for the result of each part, one for a carry. */
enum { SPARE_SOURCES = -13, SPARE_RESULTS = -5, SPARE_CARRY = -1, SPARE_ROWS = 13 };

/* Each count is below 0x8000, so all can be compared in one subtraction. */
union register_counts {
    struct {
        uint16_t sgprs, vgprs, agprs;
    };
    uint64_t all;
};

struct inst {
    inst_handler *run;
    struct register_filter written;
    uint32_t index, next; /* of this instruction and the one after, in dwords */
    union register_counts ends;
    uint8_t class, format, source_count;
    uint8_t omod;
    bool clamp;
    bool is_ready;     /* to run, and not only to be looked at */
    uint32_t selector; /* OP_SEL or NEG bits that the row gives its own meaning */
    uint32_t flushed;  /* a bit for each enum type that it flushes in every mode */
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
