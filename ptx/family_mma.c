/* mma, dense and sparse, and the instructions that move its 8x8 matrices. */
#include "ptx/float_build.h"
#include "ptx/matrix.h"
#include "support/matrix.h"

/* An address that the library works out from those which the lanes supply. */
static LLVMValueRef address_from(struct ir *ir, const struct ptx_inst *inst, const char *name,
                                 LLVMValueRef which) {
    LLVMTypeRef shared = ir_pointer_type(ir, SPACE_SHARED);
    LLVMValueRef row = LLVMBuildPointerCast(ir->builder, inst->src[0], shared, "");
    return ir_call(ir, name, shared, IR_VALUES(row, which));
}

static LLVMValueRef row_word(struct ir *ir, const struct ptx_inst *inst, unsigned matrix) {
    return address_from(ir, inst, "__carmine_matrix_word", ir_u32(ir, matrix));
}

/* The four matrices as the whole of an A, or as two Bs, in the form that WMMA wants. */
static LLVMValueRef with_twin(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef fragment,
                              bool is_left) {
    LLVMValueRef words[8];
    for (unsigned step = 0; step < 2; step++) {
        LLVMValueRef address =
            address_from(ir, inst, is_left ? "__carmine_wmma_left_row" : "__carmine_wmma_right_row",
                         ir_u32(ir, step));
        LLVMValueRef row = LLVMBuildLoad2(ir->builder, LLVMTypeOf(fragment), address, "");
        for (unsigned i = 0; i < 4; i++) words[4 * step + i] = ir_element(ir, row, i);
    }
    LLVMValueRef lines = ir_vector(ir, words, ARRAY_COUNT(words));
    return ptx_call_matrix_marker(ir, MATRIX_TWIN,
                                  IR_VALUES(fragment, lines, LLVMConstInt(ir->i1, is_left, false)));
}

static LLVMValueRef transposed_if_asked(struct ir *ir, const struct ptx_inst *inst,
                                        LLVMValueRef word) {
    return ptx_has(inst, ".trans") ? ir_call(ir, "__carmine_movmatrix", ir->i32, &word, 1) : word;
}

static LLVMValueRef lower_ldmatrix(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef words[4];
    unsigned count = ir_type_bits(inst->result_type) / 32;
    ptx_matrix_meet(ir);
    for (unsigned i = 0; i < count; i++)
        words[i] = LLVMBuildLoad2(ir->builder, ir->i32, row_word(ir, inst, i), "");
    for (unsigned i = 0; i < count; i++) words[i] = transposed_if_asked(ir, inst, words[i]);
    LLVMValueRef fragment = ir_vector(ir, words, count);
    if (ptx_matrix_unit(ir) != GPU_WMMA || count < 4 || ptx_has(inst, ".trans")) return fragment;
    return with_twin(ir, inst, with_twin(ir, inst, fragment, true), false);
}

static LLVMValueRef lower_stmatrix(struct ir *ir, const struct ptx_inst *inst) {
    struct ptx_fragment words = ptx_split_registers(ir, inst->src[1]);
    ptx_matrix_meet(ir);
    for (unsigned i = 0; i < words.count; i++) {
        LLVMValueRef word = transposed_if_asked(ir, inst, words.values[i]);
        LLVMBuildStore(ir->builder, word, row_word(ir, inst, i));
    }
    return NULL;
}

/* Each sparse register becomes two dense ones. Their indices take 16 bits of metadata, or 32 when
 * they count bytes; the selector chooses among the lanes of a group that could hold them all. */
static struct ptx_fragment expand(struct ir *ir, const struct ptx_inst *inst,
                                  struct ptx_fragment sparse) {
    bool of_bytes = inst->type[1]->bits <= 8;
    unsigned index_bits = of_bytes ? 32 : 16, holders = sparse.count * index_bits / 32;
    unsigned first_holder = LLVMConstIntGetZExtValue(inst->src[4]) * holders;
    struct ptx_fragment dense = {.count = 2 * sparse.count};
    for (unsigned i = 0; i < dense.count; i++) {
        unsigned step = i / 2, source = step / 2 * 2 + i % 2, bit = source * index_bits;
        dense.values[i] =
            ir_call(ir, "__carmine_mma_expand", ir->i32,
                    IR_VALUES(sparse.values[source], ir_u32(ir, step % 2), inst->src[3],
                              ir_u32(ir, first_holder + bit / 32), ir_u32(ir, bit % 32),
                              LLVMConstInt(ir->i1, of_bytes, false)));
    }
    return dense;
}

static LLVMValueRef lower_mma(struct ir *ir, const struct ptx_inst *inst) {
    struct ptx_fragment a = ptx_split_registers(ir, inst->src[0]);
    struct ptx_fragment b = ptx_split_registers(ir, inst->src[1]);
    struct ptx_fragment sums = ptx_split_accumulators(ir, inst->src[2], inst->type[3]);
    ptx_matrix_meet(ir);
    if (inst->src[3]) a = expand(ir, inst, a);
    bool in_halves = inst->type[0]->flag == F16 && inst->type[3]->flag == F16;
    ptx_multiply_tile(ir, inst,
                      (struct ptx_tile){inst->type[1], inst->type[2], a.values, b.values,
                                        sums.values, b.count, sums.count, in_halves});
    return ptx_join_accumulators(ir, sums, inst->type[0]);
}

/* Volta's shape. */
static LLVMValueRef lower_quads(struct ir *ir, const struct ptx_inst *inst) {
    struct ptx_fragment sums = ptx_split_accumulators(ir, inst->src[2], inst->type[3]);
    LLVMTypeRef floats = LLVMVectorType(ir->f32, sums.count);
    LLVMValueRef arguments[] = {
        ir_bitcast(ir, ir_vector(ir, sums.values, sums.count), floats),
        inst->src[0],
        inst->src[1],
        LLVMConstInt(ir->i1, ptx_nth_choice(inst, ".row|.col", 0) == 0, false),
        LLVMConstInt(ir->i1, ptx_nth_choice(inst, ".row|.col", 1) == 1, false),
        LLVMConstInt(ir->i1, inst->type[3]->flag == F32, false),
        LLVMConstInt(ir->i1, inst->type[0]->flag == F32, false)};
    ptx_matrix_meet(ir);
    LLVMValueRef d = ir_call(ir, "__carmine_mma_quads", floats, arguments, ARRAY_COUNT(arguments));
    return ptx_join_accumulators(ir, ptx_split_registers(ir, d), inst->type[0]);
}

#define MOVES ".sync.aligned.m8n8(.x1|.x2|.x4){.trans}{.shared|.shared::cta}.b16"
#define OPERANDS(d, a, b, c) " d:b32*" #d ", a:b32*" #a ", b:b32*" #b ", c:b32*" #c

/* The numbers count registers: the accumulators', A's and B's. */
#define DENSE(shape, types, d, a, b)                                                               \
    "mma.sync.aligned." #shape ".row.col" types OPERANDS(d, a, b, d), .lower = lower_mma
#define SPARSE(shape, types, d, ab, selectors)                                                     \
    "mma(.sp|.sp::ordered_metadata).sync.aligned." #shape ".row.col" types OPERANDS(               \
        d, ab, ab, d) ", e:b32, f:imm<" #selectors,                                                \
        .lower = lower_mma
#define QUADS(types, d, c)                                                                         \
    "mma.sync.aligned.m8n8k4(.row|.col)(.row|.col)" types OPERANDS(d, 2, 2, c), .lower = lower_quads
#define DOUBLES(shape, d, a, b)                                                                    \
    "mma.sync.aligned." #shape ".row.col{" PTX_ROUNDINGS "}.f64.f64.f64.f64 d:f64*" #d             \
    ", a:f64*" #a ", b:f64*" #b ", c:f64*" #d,                                                     \
        .lower = lower_mma

#define IN_F16 ".f16.f16.f16.f16"
#define FROM_F16 ".f32.f16.f16.f32"
#define FROM_BF16 ".f32.bf16.bf16.f32"
#define FROM_TF32 ".f32.tf32.tf32.f32"
#define FROM_FP8 ".f32(.e4m3|.e5m2)(.e4m3|.e5m2).f32"
#define FP8_IN_F16 ".f16(.e4m3|.e5m2)(.e4m3|.e5m2).f16"
#define BYTES "{.satfinite}.s32(.s8|.u8)(.s8|.u8).s32"
#define NIBBLES "{.satfinite}.s32(.s4|.u4)(.s4|.u4).s32"
#define BITS ".s32.b1.b1.s32(.xor|.and).popc"

static const struct ptx_form forms[] = {
    {"ldmatrix" MOVES " d:b32*n, [a]", .lower = lower_ldmatrix},
    {"stmatrix" MOVES " [a], b:b32*n", .lower = lower_stmatrix, .min_sm = 90},
    {"movmatrix.sync.aligned.m8n8.trans.b16 d:b32, a:b32", .library = "movmatrix"},

    {QUADS(IN_F16, 4, 4)},
    {QUADS(FROM_F16, 8, 8)},
    {QUADS(".f32.f16.f16.f16", 8, 4)},
    {DENSE(m16n8k8, IN_F16, 2, 2, 1)},
    {DENSE(m16n8k16, IN_F16, 2, 4, 2)},
    {DENSE(m16n8k8, FROM_F16, 4, 2, 1)},
    {DENSE(m16n8k16, FROM_F16, 4, 4, 2)},
    {DENSE(m16n8k8, FROM_BF16, 4, 2, 1)},
    {DENSE(m16n8k16, FROM_BF16, 4, 4, 2)},
    {DENSE(m16n8k4, FROM_TF32, 4, 2, 1)},
    {DENSE(m16n8k8, FROM_TF32, 4, 4, 2)},
    {DENSE(m16n8k16, FROM_FP8, 4, 2, 1), .min_sm = 89},
    {DENSE(m16n8k32, FROM_FP8, 4, 4, 2), .min_sm = 89},
    {DENSE(m16n8k16, FP8_IN_F16, 2, 2, 1), .min_sm = 89},
    {DENSE(m16n8k32, FP8_IN_F16, 2, 4, 2), .min_sm = 89},
    {DOUBLES(m8n8k4, 2, 1, 1)},
    {DOUBLES(m16n8k4, 4, 2, 1), .min_sm = 90},
    {DOUBLES(m16n8k8, 4, 4, 2), .min_sm = 90},
    {DOUBLES(m16n8k16, 4, 8, 4), .min_sm = 90},
    {DENSE(m8n8k16, BYTES, 2, 1, 1)},
    {DENSE(m16n8k16, BYTES, 4, 2, 1)},
    {DENSE(m16n8k32, BYTES, 4, 4, 2)},
    {DENSE(m8n8k32, NIBBLES, 2, 1, 1)},
    {DENSE(m16n8k32, NIBBLES, 4, 2, 1)},
    {DENSE(m16n8k64, NIBBLES, 4, 4, 2)},
    {DENSE(m8n8k128, BITS, 2, 1, 1)},
    {DENSE(m16n8k128, BITS, 4, 2, 1)},
    {DENSE(m16n8k256, BITS, 4, 4, 2)},

    {SPARSE(m16n8k16, IN_F16, 2, 2, 4)},
    {SPARSE(m16n8k32, IN_F16, 2, 4, 2)},
    {SPARSE(m16n8k16, FROM_F16, 4, 2, 4)},
    {SPARSE(m16n8k32, FROM_F16, 4, 4, 2)},
    {SPARSE(m16n8k16, FROM_BF16, 4, 2, 4)},
    {SPARSE(m16n8k32, FROM_BF16, 4, 4, 2)},
    {SPARSE(m16n8k8, FROM_TF32, 4, 2, 4)},
    {SPARSE(m16n8k16, FROM_TF32, 4, 4, 2)},
    {SPARSE(m16n8k64, FROM_FP8, 4, 4, 1), .min_sm = 89},
    {SPARSE(m16n8k32, BYTES, 4, 2, 2)},
    {SPARSE(m16n8k64, BYTES, 4, 4, 1)},
    {SPARSE(m16n8k64, NIBBLES, 4, 2, 2)},
    {SPARSE(m16n8k128, NIBBLES, 4, 4, 1)},
};
PTX_FAMILY(mma, "Matrices: mma", forms);
