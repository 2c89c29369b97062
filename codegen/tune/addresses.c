/* For `pointer[index]` with a 32-bit index, LLVM extends, shifts and adds in 64 bits: four vector
 * instructions, or two on gfx942. One is enough. An offset that is known to fit 32 bits goes into
 * the access itself, beside a scalar base; any other is a 32 by 32 bit multiply-add. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "codegen/progress/divergence.h"
#include "codegen/tune/range.h"
#include "support/ir_build.h"

/* Where the multiply-add takes four cycles, more pointers do better to share one shift. */
enum { MAX_SLOW_MULTIPLIES = 2 };

struct addresses {
    struct ir *ir;
    struct pointer_map varies; /* between the lanes */
};

static bool varies(const struct addresses *addresses, LLVMValueRef value) {
    return pointer_map_get(&addresses->varies, value);
}

/* Instruction selection sees one block at a time. This copy costs nothing, and keeps what is made
 * from it in this block, as no pass may move or merge it. */
static LLVMValueRef pin(struct ir *ir, LLVMValueRef word) {
    LLVMValueRef nothing = LLVMConstNull(ir_pointer_type(ir, SPACE_CONSTANT));
    return ir_call(ir, "llvm.annotation.i32.p4", ir->i32,
                   IR_VALUES(word, nothing, nothing, ir_u32(ir, 0)));
}

/* Read from a lane, a number is a constant again only once the instructions have been selected. */
static LLVMValueRef late_constant(struct ir *ir, uint32_t number) {
    return ir_intrinsic(ir, "llvm.amdgcn.readfirstlane", ir->i32, IR_VALUES(ir_u32(ir, number)));
}

static LLVMValueRef add_bytes(struct ir *ir, LLVMValueRef base, LLVMValueRef offset) {
    return LLVMBuildGEP2(ir->builder, ir->i8, base, &offset, 1, "");
}

static bool fits_word(LLVMValueRef index) {
    if (LLVMIsASExtInst(index)) return ir_bit_width(LLVMGetOperand(index, 0)) <= 32;
    return range_highest(index) <= UINT32_MAX;
}

static LLVMValueRef low_word(struct ir *ir, LLVMValueRef index) {
    bool is_extended = LLVMIsASExtInst(index) || LLVMIsAZExtInst(index);
    return ir_extend(ir, is_extended ? LLVMGetOperand(index, 0) : index, ir->i32,
                     LLVMIsASExtInst(index));
}

static LLVMValueRef multiply_add(struct ir *ir, LLVMValueRef base, LLVMValueRef index,
                                 uint64_t size) {
    bool is_signed = LLVMIsASExtInst(index);
    LLVMValueRef wide = ir_extend(ir, pin(ir, low_word(ir, index)), ir->i64, is_signed);
    LLVMValueRef factor = late_constant(ir, size); /* or it would become a shift */
    return add_bytes(ir, base, ir_mul(ir, wide, ir_extend(ir, factor, ir->i64, is_signed)));
}

static bool is_access_at(LLVMValueRef inst, LLVMValueRef address) {
    if (LLVMIsAStoreInst(inst)) return LLVMGetOperand(inst, 0) != address;
    return (LLVMIsALoadInst(inst) || LLVMIsAAtomicRMWInst(inst) ||
            LLVMIsAAtomicCmpXchgInst(inst)) &&
           LLVMGetOperand(inst, 0) == address;
}

static bool is_displacement(struct ir *ir, LLVMValueRef inst) {
    return LLVMIsAGetElementPtrInst(inst) && LLVMGetGEPSourceElementType(inst) == ir->i8 &&
           LLVMIsAConstantInt(LLVMGetOperand(inst, 1));
}

static bool is_only_accessed(struct ir *ir, LLVMValueRef address) {
    IR_EACH_USE (use, address) {
        LLVMValueRef user = LLVMGetUser(use);
        if (is_displacement(ir, user) ? !is_only_accessed(ir, user) : !is_access_at(user, address))
            return false;
    }
    return true;
}

/* A scalar base and an offset of 32 bits. */
struct based {
    LLVMValueRef base, offset;
    uint64_t room; /* how much the offset can grow */
};

static void rebase_accesses(struct ir *ir, LLVMValueRef address, struct based based,
                            int64_t displacement) {
    enum { FIELD_SPAN = 2048 }; /* what every GPU's offset field holds */
    value_list users = ir_users(ir, address);
    LIST_EACH (user, users) {
        if (is_displacement(ir, *user)) {
            int64_t further = LLVMConstIntGetSExtValue(LLVMGetOperand(*user, 1));
            rebase_accesses(ir, *user, based, (int64_t)((uint64_t)displacement + further));
            continue;
        }
        ir_position_before(ir, *user);
        uint64_t excess = (uint64_t)displacement <= based.room ? displacement & -FIELD_SPAN : 0;
        LLVMValueRef offset = excess ? ir_add(ir, based.offset, ir_u32(ir, excess)) : based.offset;
        /* The zero keeps the offset's own arithmetic from being widened. */
        offset = ir_or(ir, offset, late_constant(ir, 0));
        LLVMValueRef sum = add_bytes(ir, based.base, ir_resize(ir, offset, ir->i64));
        LLVMSetOperand(*user, edit_address_operand(*user),
                       add_bytes(ir, sum, ir_u64(ir, displacement - excess)));
    }
}

static bool use_scalar_base(const struct addresses *addresses, LLVMValueRef address,
                            uint64_t size) {
    struct ir *ir = addresses->ir;
    LLVMValueRef base = LLVMGetOperand(address, 0), index = LLVMGetOperand(address, 1);
    if (LLVMTypeOf(base) == ir->ptr || varies(addresses, base) ||
        range_highest(index) > UINT32_MAX / size || !is_only_accessed(ir, address))
        return false;
    LLVMValueRef offset = low_word(ir, index);
    offset = size & (size - 1) ? ir_mul(ir, offset, ir_u32(ir, size))
                               : ir_shl(ir, offset, ir_u32(ir, __builtin_ctzll(size)));
    rebase_accesses(ir, address,
                    (struct based){base, offset, UINT32_MAX - range_highest(index) * size}, 0);
    return true;
}

static uint64_t element_size(struct ir *ir, LLVMValueRef address) {
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(ir->module),
                             LLVMGetGEPSourceElementType(address));
}

static bool shares_shift(struct ir *ir, LLVMValueRef index, uint64_t size) {
    unsigned count = 0;
    IR_EACH_USE (use, index)
        count += LLVMIsAGetElementPtrInst(LLVMGetUser(use)) &&
                 element_size(ir, LLVMGetUser(use)) == size;
    return count > MAX_SLOW_MULTIPLIES && !(ir->gpu->features & GPU_FAST_MULTIPLY);
}

/* As `row + k` in a loop over k. LLVM steps a pointer instead, and needs no index at all. */
static bool follows_counter(const struct addresses *addresses, LLVMValueRef index) {
    if (!LLVMIsASExtInst(index)) return false;
    LLVMValueRef sum = LLVMGetOperand(index, 0);
    if (!edit_is_operation(sum, LLVMAdd) || !LLVMGetNSW(sum)) return false;
    for (unsigned i = 0; i < 2; i++)
        if (LLVMIsAPHINode(LLVMGetOperand(sum, i)) && !varies(addresses, LLVMGetOperand(sum, i)))
            return true;
    return false;
}

/* The address that replaces this one, or NULL. Parting a constant from an index leaves the rest as
 * a 64-bit sum, whose terms are taken one by one. */
static LLVMValueRef use_multiply_adds(const struct addresses *addresses, LLVMValueRef address,
                                      uint64_t size) {
    struct ir *ir = addresses->ir;
    LLVMValueRef base = LLVMGetOperand(address, 0), index = LLVMGetOperand(address, 1);
    if (shares_shift(ir, index, size) || follows_counter(addresses, index)) return NULL;
    if (fits_word(index)) return multiply_add(ir, base, index, size);
    if (!edit_is_operation(index, LLVMAdd)) return NULL;
    LLVMValueRef terms[] = {LLVMGetOperand(index, 0), LLVMGetOperand(index, 1)};
    for (unsigned i = 0; i < 2; i++)
        if (!varies(addresses, terms[i]) || !fits_word(terms[i])) return NULL;
    return multiply_add(ir, multiply_add(ir, base, terms[0], size), terms[1], size);
}

static bool is_indexing(const struct addresses *addresses, LLVMValueRef inst) {
    return LLVMIsAGetElementPtrInst(inst) && LLVMGetNumOperands(inst) == 2 &&
           LLVMGetTypeKind(LLVMTypeOf(inst)) == LLVMPointerTypeKind &&
           LLVMTypeOf(LLVMGetOperand(inst, 1)) == addresses->ir->i64 &&
           varies(addresses, LLVMGetOperand(inst, 1));
}

static void select_in(struct ir *ir, LLVMValueRef function) {
    struct addresses addresses = {ir, divergence_of_values(cfg_build(ir, function))};
    value_list instructions = ir_instructions(ir, function);
    LIST_EACH (inst, instructions) {
        if (!is_indexing(&addresses, *inst)) continue;
        uint64_t size = element_size(ir, *inst);
        ir_position_before(ir, *inst);
        if (!size || size > INT32_MAX || use_scalar_base(&addresses, *inst, size)) continue;
        LLVMValueRef heir = use_multiply_adds(&addresses, *inst, size);
        if (!heir) continue;
        pointer_map_set(ir->arena, &addresses.varies, heir, true);
        LLVMReplaceAllUsesWith(*inst, heir);
    }
}

/* The back end would run these passes anyway, but can no longer see through the addresses. */
void codegen_select_addresses(struct ir *ir) {
    ir_run_passes(ir, "function(infer-address-spaces,separate-const-offset-from-gep,early-cse,"
                      "load-store-vectorizer)");
    IR_EACH_FUNCTION (function, ir->module)
        if (!LLVMIsDeclaration(function)) select_in(ir, function);
}
