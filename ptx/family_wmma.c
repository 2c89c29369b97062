/* wmma, with the layout that its fragments have on sm_80 and later: tiles of mma. m8n32 is m32n8
 * with A and B exchanged, and its accumulators transposed. */
#include "ptx/float_build.h"
#include "ptx/matrix.h"
#include "support/matrix.h"

/* A matrix seen as lines, which are its rows or its columns. A tile is eight lines, one for each
 * group of lanes, by four runs of elements, one for each lane of the group. */
struct layout {
    unsigned lines, length; /* in elements */
    unsigned bits, run;
    bool lines_are_rows;
    bool pairs_lines; /* tiles come 16 lines at a time, as in mma's A; else 8, as in its B */
};

static struct layout layout_of(const struct ptx_inst *inst) {
    struct ptx_shape shape = ptx_matrix_shape(inst);
    unsigned bits = inst->type[0]->bits, run = bits < 32 ? 32 / bits : 1;
    bool exchanged = shape.m < shape.n;
    if (ptx_has(inst, ".a")) return (struct layout){shape.m, shape.k, bits, run, true, shape.m > 8};
    if (ptx_has(inst, ".b")) return (struct layout){shape.n, shape.k, bits, run, false, exchanged};
    if (exchanged) return (struct layout){shape.n, shape.m, bits, 2, false, true};
    return (struct layout){shape.m, shape.n, bits, 2, true, shape.m > 8};
}

static unsigned step_count(struct layout layout) { return layout.length / layout.run / 4; }
static unsigned tile_count(struct layout layout) { return layout.lines / 8 * step_count(layout); }

/* Memory in units that are a whole run where its elements are neighbours, and else one element. */
struct access {
    struct layout layout;
    LLVMTypeRef unit;
    unsigned units_per_run;
    LLVMValueRef matrix;
    LLVMValueRef first;                    /* the lane's first unit */
    LLVMValueRef line_stride, unit_stride; /* in bytes */
};

static LLVMValueRef advance(struct ir *ir, LLVMValueRef pointer, LLVMValueRef count,
                            LLVMValueRef stride) {
    LLVMValueRef bytes = ir_mul(ir, ir_resize(ir, count, ir->i64), stride);
    return LLVMBuildGEP2(ir->builder, ir->i8, pointer, &bytes, 1, "");
}

static struct access plan_access(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef stride) {
    struct layout layout = layout_of(inst);
    bool along_lines = layout.lines_are_rows == ptx_has(inst, ".row");
    unsigned unit_bits = along_lines ? layout.run * layout.bits : layout.bits;
    if (!stride) stride = ir_u32(ir, along_lines ? layout.length : layout.lines);
    stride = ir_mul(ir, ir_extend(ir, stride, ir->i64, true), ir_u64(ir, layout.bits));
    stride = ir_ashr(ir, stride, ir_u64(ir, 3));
    LLVMValueRef next = ir_u64(ir, unit_bits / 8);
    struct access access = {
        .layout = layout,
        .unit =
            unit_bits > 32 ? LLVMVectorType(ir->i32, unit_bits / 32) : ir_int_type(ir, unit_bits),
        .matrix = inst->src[0],
        .units_per_run = along_lines ? 1 : layout.run,
        .line_stride = along_lines ? stride : next,
        .unit_stride = along_lines ? next : stride,
    };
    LLVMValueRef group = ir_call(ir, "__carmine_matrix_group", ir->i32, NULL, 0);
    LLVMValueRef place = ir_call(ir, "__carmine_matrix_place", ir->i32, NULL, 0);
    LLVMValueRef line = advance(ir, inst->src[0], group, access.line_stride);
    access.first =
        advance(ir, line, ir_mul(ir, place, ir_u32(ir, access.units_per_run)), access.unit_stride);
    return access;
}

/* Where the fragment's unit number `index` lies. */
static LLVMValueRef unit_address(struct ir *ir, const struct access *access, unsigned index) {
    unsigned tile = index / access->units_per_run, steps = step_count(access->layout);
    unsigned together = access->layout.pairs_lines ? 2 : 1;
    unsigned line = 8 * (tile % together + tile / (together * steps) * together);
    unsigned unit =
        tile / together % steps * 4 * access->units_per_run + index % access->units_per_run;
    LLVMValueRef pointer = advance(ir, access->first, ir_u32(ir, line), access->line_stride);
    return advance(ir, pointer, ir_u32(ir, unit), access->unit_stride);
}

static unsigned unit_count(const struct access *access) {
    return tile_count(access->layout) * access->units_per_run;
}

/* A unit wider than a word is a vector, which cannot be an element of another. */
static LLVMTypeRef unit_bits_type(struct ir *ir, const struct access *access) {
    return ir_int_type(ir, ir_type_bits(access->unit));
}

static LLVMValueRef load_unit(struct ir *ir, const struct access *access, LLVMValueRef address) {
    return ir_bits(ir, LLVMBuildLoad2(ir->builder, access->unit, address, ""));
}

/* WMMA wants a whole line of a 16x16 matrix in each lane, which is cheaper to load than to gather.
 */
static LLVMValueRef with_twin(struct ir *ir, const struct access *access, LLVMValueRef fragment) {
    LLVMValueRef is_left = LLVMConstInt(ir->i1, access->layout.lines_are_rows, false);
    LLVMValueRef index = ir_call(ir, "__carmine_wmma_line", ir->i32, &is_left, 1);
    LLVMValueRef line = advance(ir, access->matrix, index, access->line_stride);
    LLVMValueRef units[PTX_MOST_FRAGMENT];
    unsigned count = 8 * access->units_per_run;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef address = advance(ir, line, ir_u32(ir, i), access->unit_stride);
        /* PTX wants every row and column of these to start at a multiple of 16 bytes. */
        units[i] = load_unit(ir, access, address);
        if (access->units_per_run == 1 && i % 4 == 0) LLVMSetAlignment(units[i], 16);
    }
    LLVMValueRef lines = ir_bitcast(ir, ir_vector(ir, units, count), LLVMVectorType(ir->i32, 8));
    return ptx_call_matrix_marker(ir, MATRIX_TWIN, IR_VALUES(fragment, lines, is_left));
}

static LLVMValueRef lower_load(struct ir *ir, const struct ptx_inst *inst) {
    struct access access = plan_access(ir, inst, inst->src[1]);
    LLVMValueRef units[PTX_MOST_FRAGMENT];
    ptx_matrix_meet(ir);
    for (unsigned i = 0; i < unit_count(&access); i++)
        units[i] = load_unit(ir, &access, unit_address(ir, &access, i));
    LLVMValueRef fragment = ir_vector(ir, units, unit_count(&access));
    fragment = ir_bitcast(ir, fragment, LLVMVectorType(ir->i32, ir_bit_width(fragment) / 32));
    if (ptx_matrix_unit(ir) == GPU_WMMA && ptx_has(inst, ".m16n16k16") && ptx_has(inst, ".a|.b") &&
        access.layout.bits == 16)
        fragment = with_twin(ir, &access, fragment);

    /* An f16 fragment of A or B repeats itself to fill eight registers. */
    struct ptx_fragment words = ptx_split_registers(ir, fragment);
    unsigned count = ir_type_bits(inst->result_type) / 32;
    for (unsigned i = words.count; i < count; i++) words.values[i] = words.values[i - words.count];
    return ir_vector(ir, words.values, count);
}

static LLVMValueRef lower_store(struct ir *ir, const struct ptx_inst *inst) {
    struct access access = plan_access(ir, inst, inst->src[2]);
    unsigned count = unit_count(&access);
    LLVMValueRef units =
        ir_bitcast(ir, inst->src[1], LLVMVectorType(unit_bits_type(ir, &access), count));
    ptx_matrix_meet(ir);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef unit = ir_bitcast(ir, ir_element(ir, units, i), access.unit);
        LLVMBuildStore(ir->builder, unit, unit_address(ir, &access, i));
    }
    return NULL;
}

static LLVMValueRef lower_mma(struct ir *ir, const struct ptx_inst *inst) {
    /* On f16 only the accumulators' types are written. */
    bool names_all = inst->type[2] != NULL;
    const struct ptx_type *type = names_all ? inst->type[1] : ptx_type(F16);
    struct ptx_shape shape =
        ptx_has(inst, ".s4|.u4") ? (struct ptx_shape){8, 8, 32} : ptx_matrix_shape(inst);
    bool exchanged = shape.m < shape.n;
    struct ptx_fragment left = ptx_split_registers(ir, inst->src[exchanged]);
    struct ptx_fragment right = ptx_split_registers(ir, inst->src[!exchanged]);
    const struct ptx_type *sum_type = inst->type[names_all ? 3 : 1];
    struct ptx_fragment sums = ptx_split_accumulators(ir, inst->src[2], sum_type);
    bool in_halves = sum_type->flag == F16 && inst->type[0]->flag == F16;
    unsigned steps = type->flag == F64 ? 1 : shape.k * type->bits / 128;
    unsigned tiles = (sums.count + 3) / 4;
    ptx_matrix_meet(ir);
    for (unsigned i = 0; i < tiles; i++) {
        bool beside = shape.m == shape.n; /* else the second tile lies below the first */
        ptx_multiply_tile(ir, inst,
                          (struct ptx_tile){type, type, left.values + (beside ? 0 : 2 * steps * i),
                                            right.values + (beside ? steps * i : 0),
                                            sums.values + 4 * i, steps, sums.count / tiles,
                                            in_halves});
    }
    return ptx_join_accumulators(ir, sums, inst->type[0]);
}

#define EITHER "(.row|.col)"
#define K16 "(.m16n16k16|.m8n32k16|.m32n8k16)"
#define SPACES "{.global|.shared|.shared::cta}"
#define BYTES "(.s8|.u8)"

#define LOAD(matrix, rest, registers)                                                              \
    {"wmma.load" matrix ".sync.aligned" SPACES rest " d:" registers ", [a]{, b:u32}",              \
     .lower = lower_load}
#define ACCUMULATORS(rest, registers)                                                              \
    LOAD(".c", EITHER rest, registers), {                                                          \
        "wmma.store.d.sync.aligned" SPACES EITHER rest " [a], b:" registers "{, c:u32}",           \
            .lower = lower_store                                                                   \
    }
#define MMA(rest, d, a, b, c)                                                                      \
    {"wmma.mma.sync.aligned" rest " d:" d ", a:" a ", b:" b ", c:" c, .lower = lower_mma}
/* The loads and the product of a type that a fragment holds without repeating. */
#define PACKED(shape, type, sum, a, b)                                                             \
    LOAD(".a", EITHER shape type, a), LOAD(".b", EITHER shape type, b),                            \
        MMA(EITHER EITHER shape sum, "b32*8", a, b, "b32*8")
#define OF_BF16(shape, a, b) PACKED(shape, ".bf16", ".f32.bf16.bf16.f32", a, b)
#define OF_BYTES(shape, a, b)                                                                      \
    PACKED(shape, ".s8", ".s32.s8.s8.s32{.satfinite}", a, b),                                      \
        PACKED(shape, ".u8", ".s32.u8.u8.s32{.satfinite}", a, b)
#define BELOW_BYTES(shape, type, modifiers)                                                        \
    LOAD(".a", ".row" shape type, "b32*1"), LOAD(".b", ".col" shape type, "b32*1"),                \
        MMA(".row.col" shape ".s32" type type ".s32" modifiers, "b32*2", "b32*1", "b32*1",         \
            "b32*2")
/* Outside the manual: NVIDIA's assembler gives these the machine code of .row.col.m8n8k32. */
#define MISSHAPEN(type)                                                                            \
    MMA(EITHER EITHER "(.m16n16k16|.m8n32k16|.m32n8k16|.m16n16k8|.m8n8k4).s32" type type           \
                      ".s32{.satfinite}",                                                          \
        "b32*2", "b32*1", "b32*1", "b32*2")

static const struct ptx_form forms[] = {
    LOAD("(.a|.b)", EITHER K16 ".f16", "b32*8"),
    MMA(EITHER EITHER K16 ".f16.f16", "b32*4", "b32*8", "b32*8", "b32*4"),
    MMA(EITHER EITHER K16 ".f16.f32", "b32*4", "b32*8", "b32*8", "b32*8"),
    MMA(EITHER EITHER K16 ".f32.f16", "b32*8", "b32*8", "b32*8", "b32*4"),
    MMA(EITHER EITHER K16 ".f32.f32", "b32*8", "b32*8", "b32*8", "b32*8"),
    OF_BF16(".m16n16k16", "b32*4", "b32*4"),
    OF_BF16(".m32n8k16", "b32*8", "b32*2"),
    OF_BF16(".m8n32k16", "b32*2", "b32*8"),
    PACKED(".m16n16k8", ".tf32", ".f32.tf32.tf32.f32", "b32*4", "b32*4"),
    OF_BYTES(".m16n16k16", "b32*2", "b32*2"),
    OF_BYTES(".m32n8k16", "b32*4", "b32*1"),
    OF_BYTES(".m8n32k16", "b32*1", "b32*4"),
    BELOW_BYTES(".m8n8k32", ".s4", "{.satfinite}"),
    BELOW_BYTES(".m8n8k32", ".u4", "{.satfinite}"),
    MISSHAPEN(".s4"),
    MISSHAPEN(".u4"),
    BELOW_BYTES(".m8n8k128", ".b1", "(.xor|.and).popc"),
    LOAD("(.a|.b)", EITHER ".m8n8k4.f64", "f64*1"),
    MMA(EITHER EITHER ".m8n8k4{" PTX_ROUNDINGS "}.f64.f64.f64.f64", "f64*2", "f64*1", "f64*1",
        "f64*2"),

    ACCUMULATORS("(.m16n16k16|.m8n32k16|.m32n8k16|.m16n16k8).f16", "b32*4"),
    ACCUMULATORS("(.m16n16k16|.m8n32k16|.m32n8k16|.m16n16k8)(.f32|.s32)", "b32*8"),
    ACCUMULATORS("(.m8n8k32|.m8n8k128)(.f32|.s32)", "b32*2"),
    ACCUMULATORS(".m8n8k4.f64", "f64*2"),
};
PTX_FAMILY(wmma, "Matrices: wmma", forms);
