/* Logic, shifts and bit manipulation. */
#include "ptx/form.h"

#define BITS (B16 | B32 | B64)
#define COUNTED (U32 | U64 | S32 | S64)

static LLVMValueRef lower_logic(struct ir *ir, const struct ptx_inst *inst) {
    return LLVMBuildBinOp(ir->builder, inst->form->variant, inst->src[0], inst->src[1], "");
}

static LLVMValueRef lower_not(struct ir *ir, const struct ptx_inst *inst) {
    return ir_not(ir, inst->src[0]);
}

static LLVMValueRef lower_cnot(struct ir *ir, const struct ptx_inst *inst) {
    return ir_resize(ir, ir_eq(ir, inst->src[0], ir_int_like(inst->src[0], 0)), inst->result_type);
}

/* The truth table with input number `input` fixed at `value`. */
static uint8_t cofactor(uint8_t table, unsigned input, bool value) {
    unsigned distance = 4 >> input, where_set = (const uint8_t[]){0xf0, 0xcc, 0xaa}[input];
    unsigned half = value ? (table & where_set) >> distance : table & ~where_set;
    return half | half << distance;
}

/* In the shape that LLVM makes an xor and a v_bfi_b32 of. */
static LLVMValueRef build_majority(struct ir *ir, const LLVMValueRef inputs[3]) {
    LLVMValueRef both = ir_and(ir, inputs[0], inputs[1]), either = ir_or(ir, inputs[0], inputs[1]);
    return ir_or(ir, both, ir_and(ir, inputs[2], either));
}

/* Peels off an input that one operation joins to the rest, so that common tables come out in the
 * shape of AMD's three-input instructions. */
static LLVMValueRef build_table(struct ir *ir, const LLVMValueRef inputs[3], uint8_t table) {
    int first = -1;
    for (int i = 0; i < 3; i++) {
        uint8_t off = cofactor(table, i, false), on = cofactor(table, i, true);
        if (off == on) continue;
        if (first < 0) first = i;
        if (off == 0) return ir_and(ir, inputs[i], build_table(ir, inputs, on));
        if (on == 0xff) return ir_or(ir, inputs[i], build_table(ir, inputs, off));
        if ((on ^ off) == 0xff) return ir_xor(ir, inputs[i], build_table(ir, inputs, off));
        if (on == 0 || off == 0xff) return ir_not(ir, build_table(ir, inputs, ~table));
    }
    if (first < 0) return ir_int_like(inputs[0], (int8_t)table);
    enum { MAJORITY = 0xe8 };
    if (table == MAJORITY) return build_majority(ir, inputs);
    uint8_t off = cofactor(table, first, false), change = off ^ cofactor(table, first, true);
    LLVMValueRef base = build_table(ir, inputs, off);
    return ir_xor(ir, base, ir_and(ir, inputs[first], build_table(ir, inputs, change)));
}

static LLVMValueRef lower_lop3(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef table = inst->src[3];
    if (LLVMIsAConstantInt(table))
        return build_table(ir, inst->src, LLVMConstIntGetZExtValue(table));
    return ir_call(ir, "__carmine_lop3", ir->i32,
                   IR_VALUES(inst->src[0], inst->src[1], inst->src[2], table));
}

static LLVMValueRef lower_lop3_test(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef result = lower_lop3(ir, inst), is_set = ir_ne(ir, result, ir_u32(ir, 0));
    return ptx_pair(ir, result, (ptx_has(inst, ".or") ? ir_or : ir_and)(ir, is_set, inst->src[4]));
}

/* PTX clamps an oversized amount, where LLVM gives poison. */
static LLVMValueRef lower_shift(struct ir *ir, const struct ptx_inst *inst) {
    LLVMOpcode opcode = ptx_is_signed(inst->type[0]) ? LLVMAShr : (LLVMOpcode)inst->form->variant;
    return ir_shift_clamped(ir, opcode, inst->src[0], inst->src[1]);
}

static LLVMValueRef lower_funnel(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef low = inst->src[0], high = inst->src[1], amount = inst->src[2];
    bool is_left = ptx_has(inst, ".l");
    LLVMValueRef wrapped = ir_intrinsic(ir, is_left ? "llvm.fshl" : "llvm.fshr", ir->i32,
                                        IR_VALUES(high, low, amount));
    if (ptx_has(inst, ".wrap")) return wrapped;
    return ir_select(ir, ir_ult(ir, amount, ir_u32(ir, 32)), wrapped, is_left ? low : high);
}

static LLVMValueRef lower_popc(struct ir *ir, const struct ptx_inst *inst) {
    return ir_resize(ir, ir_unary_intrinsic(ir, "llvm.ctpop", inst->src[0]), ir->i32);
}

static LLVMValueRef leading_zeros(struct ir *ir, LLVMValueRef value) {
    return ir_resize(ir, ir_binary_intrinsic(ir, "llvm.ctlz", value, LLVMConstNull(ir->i1)),
                     ir->i32);
}

static LLVMValueRef lower_clz(struct ir *ir, const struct ptx_inst *inst) {
    return leading_zeros(ir, inst->src[0]);
}

static LLVMValueRef lower_bfind(struct ir *ir, const struct ptx_inst *inst) {
    LLVMValueRef value = inst->src[0];
    unsigned top = inst->type[0]->bits - 1;
    if (ptx_is_signed(inst->type[0]))
        value = ir_xor(ir, value, ir_ashr(ir, value, ir_int_like(value, top)));
    LLVMValueRef zeros = leading_zeros(ir, value);
    if (!ptx_has(inst, ".shiftamt")) return ir_sub(ir, ir_u32(ir, top), zeros);
    return ir_select(ir, ir_eq(ir, value, ir_int_like(value, 0)), ir_u32(ir, -1), zeros);
}

static LLVMValueRef lower_brev(struct ir *ir, const struct ptx_inst *inst) {
    return ir_unary_intrinsic(ir, "llvm.bitreverse", inst->src[0]);
}

static LLVMValueRef call_with_mode(struct ir *ir, const struct ptx_inst *inst, const char *name) {
    LLVMValueRef operands[2];
    for (int i = 0; i < 2; i++) {
        bool wraps = ptx_has(inst, ".wrap") && (i == 1 || inst->type[0]->flag == B32);
        operands[i] = wraps ? ir_and(ir, inst->src[i], ir_u32(ir, 31)) : inst->src[i];
    }
    return ir_call(ir, name, ir->i32, operands, 2);
}

static LLVMValueRef lower_bmsk(struct ir *ir, const struct ptx_inst *inst) {
    return call_with_mode(ir, inst, "__carmine_bmsk");
}

static LLVMValueRef lower_szext(struct ir *ir, const struct ptx_inst *inst) {
    return call_with_mode(
        ir, inst, ptx_is_signed(inst->type[0]) ? "__carmine_szext_s32" : "__carmine_szext_u32");
}

#define PERMUTE_MODES ".f4e|.b4e|.rc8|.ecl|.ecr|.rc16"

/* Each named mode is four selectors, of which the low two bits of c choose one. */
static LLVMValueRef lower_permute_mode(struct ir *ir, const struct ptx_inst *inst) {
    static const uint64_t selectors[] = {0x6543543243213210, 0x0123701267015670,
                                         0x3333222211110000, 0x3333322232113210,
                                         0x3210221011100000, 0x3232101032321010};
    LLVMValueRef shift = ir_shl(ir, ir_and(ir, inst->src[2], ir_u32(ir, 3)), ir_u32(ir, 4));
    LLVMValueRef chosen = ir_lshr(ir, ir_u64(ir, selectors[ptx_choice(inst, PERMUTE_MODES)]),
                                  ir_resize(ir, shift, ir->i64));
    LLVMValueRef selector = ir_and(ir, ir_resize(ir, chosen, ir->i32), ir_u32(ir, 0x7777));
    return ir_call(ir, "__carmine_prmt", ir->i32, IR_VALUES(inst->src[0], inst->src[1], selector));
}

static const struct ptx_form forms[] = {
    {"and.T d, a, b", PRED | BITS, .lower = lower_logic, .variant = LLVMAnd},
    {"or.T d, a, b", PRED | BITS, .lower = lower_logic, .variant = LLVMOr},
    {"xor.T d, a, b", PRED | BITS, .lower = lower_logic, .variant = LLVMXor},
    {"not.T d, a", PRED | BITS, .lower = lower_not},
    {"cnot.T d, a", BITS, .lower = lower_cnot},
    {"lop3.b32 d, a, b, c, t", .lower = lower_lop3},
    {"lop3(.or|.and).b32 d|p, a, b, c, t, e:pred", .lower = lower_lop3_test},
    {"shl.T d, a, b:u32", BITS, .lower = lower_shift, .variant = LLVMShl},
    {"shr.T d, a, b:u32", BITS | U16 | S16 | COUNTED, .lower = lower_shift, .variant = LLVMLShr},
    {"shf(.l|.r)(.clamp|.wrap).b32 d, a, b, c", .lower = lower_funnel},
    {"popc.T d:u32, a", B32 | B64, .lower = lower_popc},
    {"clz.T d:u32, a", B32 | B64, .lower = lower_clz},
    {"bfind{.shiftamt}.T d:u32, a", COUNTED, .lower = lower_bfind},
    {"fns.b32 d, a, b, c", .library = "fns"},
    {"brev.T d, a", B32 | B64, .lower = lower_brev},
    {"bfe.T d, a, b:u32, c:u32", COUNTED, .library = "bfe_T"},
    {"bfi.T d, a, b, c:u32, e:u32", B32 | B64, .library = "bfi_T"},
    {"bmsk(.clamp|.wrap).b32 d, a, b", .lower = lower_bmsk},
    {"szext(.clamp|.wrap).T d, a, b", U32 | S32, .lower = lower_szext},
    {"prmt.b32 d, a, b, c", .library = "prmt"},
    {"prmt.b32(" PERMUTE_MODES ") d, a, b, c", .lower = lower_permute_mode},
};
PTX_FAMILY(bit, "Logic, shifts and bits", forms);
