/* Atomics and fences. Nothing here promises LLVM that memory is coarse-grained or local to the
 * GPU, so the back end picks instructions that also work on managed and host memory. */
#include "ptx/ordering.h"

#include <string.h>

#define OPERATIONS ".and|.or|.xor|.exch|.add|.inc|.dec|.min|.max"

static LLVMAtomicRMWBinOp operation_of(const struct ptx_inst *inst) {
    static const LLVMAtomicRMWBinOp operations[] = {
        LLVMAtomicRMWBinOpAnd,      LLVMAtomicRMWBinOpOr,   LLVMAtomicRMWBinOpXor,
        LLVMAtomicRMWBinOpXchg,     LLVMAtomicRMWBinOpAdd,  LLVMAtomicRMWBinOpUIncWrap,
        LLVMAtomicRMWBinOpUDecWrap, LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpUMax,
    };
    if (ptx_is_float(inst->type[0])) return LLVMAtomicRMWBinOpFAdd;
    if (ptx_is_signed(inst->type[0]) && ptx_has(inst, ".min")) return LLVMAtomicRMWBinOpMin;
    if (ptx_is_signed(inst->type[0]) && ptx_has(inst, ".max")) return LLVMAtomicRMWBinOpMax;
    return operations[ptx_choice(inst, OPERATIONS)];
}

/* PTX has no atomics on local memory, which spares a generic address the test for it. */
static LLVMValueRef exclude_local(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef atomic) {
    if (inst->space != SPACE_GENERIC) return atomic;
    const char *kind = "noalias.addrspace";
    LLVMValueRef range = LLVMMDNodeInContext(
        ir->context, IR_VALUES(ir_u32(ir, SPACE_LOCAL), ir_u32(ir, SPACE_LOCAL + 1)));
    LLVMSetMetadata(atomic, ir_metadata_kind(ir, kind), range);
    return atomic;
}

static LLVMValueRef update(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef address,
                           LLVMValueRef value) {
    LLVMAtomicOrdering ordering = ptx_ordering(inst, LLVMAtomicOrderingMonotonic);
    return exclude_local(ir, inst,
                         LLVMBuildAtomicRMWSyncScope(ir->builder, operation_of(inst), address,
                                                     value, ordering, ptx_sync_scope(ir, inst)));
}

/* In global memory NVIDIA's add.f32 flushes subnormals, and AMD's does not. They agree on any
 * addend from 2^-101 up, so only smaller ones take the library's slow way. */
static LLVMValueRef add_single(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef address,
                               LLVMValueRef value) {
    LLVMValueRef generic = LLVMBuildPointerCast(ir->builder, address, ir->ptr, "");
    LLVMValueRef must_flush =
        ir_call(ir, "__carmine_atomic_add_must_flush", ir->i1, IR_VALUES(generic, value));
    LLVMBasicBlockRef join = ir_new_block(ir), ways[2];
    LLVMValueRef old[2];
    for (int i = 0; i < 2; i++) ways[i] = ir_new_block(ir);
    LLVMBuildCondBr(ir->builder, must_flush, ways[0], ways[1]);
    LLVMPositionBuilderAtEnd(ir->builder, ways[0]);
    ptx_fence_before(ir, inst);
    old[0] = ir_call(ir, "__carmine_atomic_add_flushing", ir->f32, IR_VALUES(generic, value));
    ptx_fence_after(ir, inst);
    LLVMBuildBr(ir->builder, join);
    LLVMPositionBuilderAtEnd(ir->builder, ways[1]);
    old[1] = update(ir, inst, address, value);
    LLVMBuildBr(ir->builder, join);
    LLVMPositionBuilderAtEnd(ir->builder, join);
    LLVMValueRef result = LLVMBuildPhi(ir->builder, ir->f32, "");
    LLVMAddIncoming(result, old, ways, 2);
    return result;
}

static LLVMValueRef update_element(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef address,
                                   LLVMValueRef value) {
    bool flushes = inst->type[0]->flag == F32 && inst->space != SPACE_SHARED;
    return (flushes ? add_single : update)(ir, inst, address, value);
}

static LLVMValueRef lower_update(struct ir *ir, const struct ptx_inst *inst) {
    return update_element(ir, inst, inst->src[0], inst->src[1]);
}

/* Only each element is atomic. */
static LLVMValueRef lower_vector_add(struct ir *ir, const struct ptx_inst *inst) {
    LLVMTypeRef word = ir_int_type(ir, inst->type[0]->bits);
    unsigned count = ir_bit_width(inst->src[1]) / inst->type[0]->bits;
    LLVMValueRef addends = ir_bitcast(ir, inst->src[1], LLVMVectorType(word, count)), old[8];
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef address =
            LLVMBuildGEP2(ir->builder, word, inst->src[0], IR_VALUES(ir_u32(ir, i)), "");
        LLVMValueRef addend =
            ir_bitcast(ir, ir_element(ir, addends, i), ptx_llvm_type(ir, inst->type[0]));
        old[i] = ir_bits(ir, update_element(ir, inst, address, addend));
    }
    return ir_vector(ir, old, count);
}

static LLVMValueRef lower_cas(struct ir *ir, const struct ptx_inst *inst) {
    LLVMAtomicOrdering on_failure = ptx_has(inst, ".acquire|.acq_rel")
                                        ? LLVMAtomicOrderingAcquire
                                        : LLVMAtomicOrderingMonotonic;
    LLVMValueRef exchange = LLVMBuildAtomicCmpXchgSyncScope(
        ir->builder, inst->src[0], inst->src[1], inst->src[2],
        ptx_ordering(inst, LLVMAtomicOrderingMonotonic), on_failure, ptx_sync_scope(ir, inst));
    return ir_field(ir, exclude_local(ir, inst, exchange), 0);
}

/* The variant is the order of a statement that names none. */
static LLVMValueRef lower_fence(struct ir *ir, const struct ptx_inst *inst) {
    ptx_fence(ir, ptx_ordering(inst, inst->form->variant), ptx_sync_scope(ir, inst));
    return NULL;
}

#define WHERE "{" PTX_SCOPES "}{.global|" PTX_SHARED "}"
#define ATOM "atom{.relaxed|.acquire|.release|.acq_rel}" WHERE
#define RED "red{.relaxed|.release}" WHERE
#define BOTH(operation, operand, ...)                                                              \
    {ATOM operation "{.L2::cache_hint}.T d" operand ", [a], b" operand "{, c:policy}",             \
     __VA_ARGS__},                                                                                 \
    {                                                                                              \
        RED operation "{.L2::cache_hint}.T [a], b" operand "{, c:policy}", __VA_ARGS__             \
    }
#define FENCE(order) .lower = lower_fence, .variant = LLVMAtomicOrdering##order

static const struct ptx_form forms[] = {
    BOTH("(.and|.or|.xor)", "", B32 | B64, .lower = lower_update),
    BOTH(".add", "", U32 | S32 | U64 | S64 | F32 | F64, .lower = lower_update),
    BOTH("(.min|.max)", "", U32 | S32 | U64 | S64, .lower = lower_update),
    BOTH("(.inc|.dec)", "", U32, .lower = lower_update),
    BOTH(".add.noftz", "", F16 | F16X2, .lower = lower_update),
    BOTH(".add.noftz", "", BF16 | BF16X2, .lower = lower_update, .min_sm = 90),
    BOTH(".add(.v2|.v4)", ":T*n", F32, .lower = lower_vector_add, .min_sm = 90),
    BOTH(".add.noftz(.v2|.v4|.v8)", ":T*n", F16 | F16X2 | BF16 | BF16X2, .lower = lower_vector_add,
         .min_sm = 90),
    {ATOM ".exch{.L2::cache_hint}.T d, [a], b{, c:policy}", B32 | B64, .lower = lower_update},
    {ATOM "(.and|.or|.xor|.exch).b32 d, [a], b, c", .lower = lower_update}, /* c is ignored */
    {ATOM ".cas.T d, [a], b, c", B16 | B32 | B64, .lower = lower_cas},
    {"atom.b128", .refusal = "AMD GPUs have no 128-bit atomics"},
    {"membar(.cta|.gl|.sys)", FENCE(SequentiallyConsistent)},
    {"fence{.sc|.acq_rel|.acquire|.release}(" PTX_SCOPES ")", FENCE(AcquireRelease)},
    /* Every kind of access takes the same path to memory, so an ordinary fence orders them all. */
    {"membar.proxy.alias", FENCE(AcquireRelease)},
    {"fence.proxy.alias", FENCE(AcquireRelease)},
    {"fence.proxy.async{.global|" PTX_SHARED "}", FENCE(AcquireRelease), .min_sm = 90},
    {"fence.mbarrier_init.release.cluster", FENCE(Release), .min_sm = 90},
};
PTX_FAMILY(atomic, "Atomics and fences", forms);
