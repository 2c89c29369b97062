/* Under --shared-overflow, moves a kernel's shared memory into its block's slot of global memory.
 *
 * Variables keep their addresses in LDS, which no instruction touches any more: a shared address
 * becomes an offset in the slot. A slot is aligned to its size and offsets wrap in it, so a generic
 * address that was cut to 32 bits is a shared one, as it is on NVIDIA and in LDS.
 *
 * This runs after the passes that look for shared memory, so that the kernel is otherwise the same,
 * and before the one that narrows fences. Every fence orders global memory until then. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/device_abi.h"
#include "support/ir_build.h"

#include <string.h>

/* Of one function. Its values are made at the entry, when they are first needed. */
struct slot {
    struct ir *ir;
    LLVMValueRef function, start, zero;
};

static bool is_shared(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) type = LLVMGetElementType(type);
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
           LLVMGetPointerAddressSpace(type) == SPACE_SHARED;
}

static void locate(struct slot *slot) {
    if (slot->start) return;
    struct ir entry = *slot->ir, *ir = &entry;
    ir->builder = LLVMCreateBuilderInContext(ir->context);
    edit_position_at_entry(ir, slot->function);
    LLVMValueRef hidden = ir_intrinsic(ir, "llvm.amdgcn.implicitarg.ptr", NULL, NULL, 0);
    LLVMValueRef field = ir_u64(ir, offsetof(struct hidden_arguments, overflow.slots));
    field = LLVMBuildInBoundsGEP2(ir->builder, ir->i8, hidden, &field, 1, "");
    LLVMValueRef slots = LLVMBuildLoad2(ir->builder, ir_pointer_type(ir, SPACE_GLOBAL), field, "");
    LLVMValueRef index = ir_intrinsic(ir, "llvm.amdgcn.workgroup.id.x", NULL, NULL, 0);
    LLVMValueRef offset = ir_mul(ir, ir_resize(ir, index, ir->i64), ir_u64(ir, OVERFLOW_SLOT_SIZE));
    slot->start = LLVMBuildGEP2(ir->builder, ir->i8, slots, &offset, 1, "");
    slot->zero = edit_opaque_zero(ir, "=v,0");
    LLVMDisposeBuilder(ir->builder);
}

static LLVMValueRef offset_of(struct ir *ir, LLVMValueRef pointer) {
    return ir_and(ir, LLVMBuildPtrToInt(ir->builder, pointer, ir->i32, ""),
                  ir_u32(ir, OVERFLOW_SLOT_SIZE - 1));
}

/* The zero seems to differ between the lanes. So no load goes through the scalar cache, which does
 * not see what other waves store. */
static LLVMValueRef in_slot(struct slot *slot, LLVMValueRef shared) {
    struct ir *ir = slot->ir;
    locate(slot);
    LLVMValueRef offset = ir_resize(ir, ir_or(ir, offset_of(ir, shared), slot->zero), ir->i64);
    return LLVMBuildGEP2(ir->builder, ir->i8, slot->start, &offset, 1, "");
}

static LLVMValueRef lies_in_slot(struct slot *slot, LLVMValueRef generic) {
    struct ir *ir = slot->ir;
    locate(slot);
    LLVMValueRef start = LLVMBuildPtrToInt(ir->builder, slot->start, ir->i64, "");
    LLVMValueRef address = LLVMBuildPtrToInt(ir->builder, generic, ir->i64, "");
    return ir_ult(ir, ir_sub(ir, address, start), ir_u64(ir, OVERFLOW_SLOT_SIZE));
}

/* The optimiser has taken the null pointer to stay null, and LDS's has every bit set. */
static LLVMValueRef null_of(struct ir *ir, LLVMTypeRef type) {
    return is_shared(type) ? LLVMConstIntToPtr(ir_u32(ir, UINT32_MAX), type) : LLVMConstNull(type);
}

static LLVMValueRef cast(struct slot *slot, LLVMValueRef pointer, LLVMTypeRef type) {
    struct ir *ir = slot->ir;
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
        value_list elements = {0};
        for (unsigned i = 0; i < LLVMGetVectorSize(type); i++)
            LIST_PUSH(ir->arena, elements,
                      cast(slot, ir_element(ir, pointer, i), LLVMGetElementType(type)));
        return ir_vector(ir, elements.items, elements.count);
    }
    LLVMValueRef result = is_shared(type)
                              ? LLVMBuildIntToPtr(ir->builder, offset_of(ir, pointer), type, "")
                              : LLVMBuildPointerCast(ir->builder, in_slot(slot, pointer), type, "");
    LLVMValueRef is_null = ir_eq(ir, pointer, null_of(ir, LLVMTypeOf(pointer)));
    return ir_select(ir, is_null, null_of(ir, type), result);
}

static bool casts_shared(LLVMValueRef value) {
    bool is_cast = LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) == LLVMAddrSpaceCast
                                              : edit_is_operation(value, LLVMAddrSpaceCast);
    return is_cast &&
           (is_shared(LLVMTypeOf(value)) || is_shared(LLVMTypeOf(LLVMGetOperand(value, 0))));
}

static bool holds_cast(LLVMValueRef value) {
    if (!value || !LLVMIsAConstant(value) || LLVMIsAGlobalValue(value)) return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (holds_cast(LLVMGetOperand(value, i))) return true;
    return casts_shared(value);
}

/* A constant that holds such a cast now differs between blocks, so instructions must make it. */
static LLVMValueRef compute(struct slot *slot, LLVMValueRef constant) {
    if (!holds_cast(constant)) return constant;
    struct ir *ir = slot->ir;
    LLVMTypeRef type = LLVMTypeOf(constant);
    value_list parts = {0};
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        LIST_PUSH(ir->arena, parts, compute(slot, LLVMGetOperand(constant, i)));
    LLVMValueRef first = parts.items[0];
    if (casts_shared(constant)) return cast(slot, first, type);
    if (LLVMIsAConstantVector(constant)) return ir_vector(ir, parts.items, parts.count);
    if (!LLVMIsAConstantExpr(constant)) {
        LLVMValueRef aggregate = LLVMGetPoison(type);
        for (unsigned i = 0; i < parts.count; i++)
            aggregate = LLVMBuildInsertValue(ir->builder, aggregate, parts.items[i], i, "");
        return aggregate;
    }
    LLVMOpcode opcode = LLVMGetConstOpcode(constant);
    if (opcode == LLVMGetElementPtr)
        return LLVMBuildGEP2(ir->builder, LLVMGetGEPSourceElementType(constant), first,
                             parts.items + 1, parts.count - 1, "");
    return parts.count == 1 ? LLVMBuildCast(ir->builder, opcode, first, type, "")
                            : LLVMBuildBinOp(ir->builder, opcode, first, parts.items[1], "");
}

static void compute_operands(struct slot *slot, LLVMValueRef inst) {
    for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
        LLVMValueRef constant = LLVMGetOperand(inst, i);
        if (!holds_cast(constant)) continue;
        /* A phi may name a block twice, and must then have one value for it. */
        LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(slot->function);
        ir_position_before(slot->ir,
                           LLVMIsAPHINode(inst) ? LLVMGetBasicBlockTerminator(entry) : inst);
        LLVMValueRef value = compute(slot, constant);
        for (int same = i; same < LLVMGetNumOperands(inst); same++)
            if (LLVMGetOperand(inst, same) == constant) LLVMSetOperand(inst, same, value);
    }
}

/* memcpy, memmove and memset are overloaded on their pointers' types. */
static void move_bulk_access(struct slot *slot, LLVMValueRef call) {
    struct ir *ir = slot->ir;
    LLVMTypeRef overloads[3];
    unsigned count = 0;
    for (unsigned i = 0; i < ARRAY_COUNT(overloads); i++) {
        LLVMValueRef argument = LLVMGetOperand(call, i);
        if (is_shared(LLVMTypeOf(argument))) LLVMSetOperand(call, i, in_slot(slot, argument));
        if (i != 1 || !LLVMIsAMemSetInst(call))
            overloads[count++] = LLVMTypeOf(LLVMGetOperand(call, i));
    }
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
        ir->module, LLVMGetIntrinsicID(ir_callee(call)), overloads, count);
    if (callee == ir_callee(call)) return;
    LLVMValueRef arguments[4];
    for (unsigned i = 0; i < ARRAY_COUNT(arguments); i++) arguments[i] = LLVMGetOperand(call, i);
    LLVMValueRef heir = LLVMBuildCall2(ir->builder, LLVMGlobalGetValueType(callee), callee,
                                       arguments, ARRAY_COUNT(arguments), "");
    for (unsigned index = 1; index <= 2; index++) {
        LLVMAttributeRef alignment =
            LLVMGetCallSiteEnumAttribute(call, index, ir_attribute_kind("align"));
        if (alignment) LLVMAddCallSiteAttribute(heir, index, alignment);
    }
    LLVMInstructionEraseFromParent(call);
}

static void check_intrinsic(struct ir *ir, LLVMValueRef call, LLVMValueRef callee) {
    LLVMAttributeRef effects = LLVMGetEnumAttributeAtIndex(callee, LLVMAttributeFunctionIndex,
                                                           ir_attribute_kind("memory"));
    if (effects && !LLVMGetEnumAttributeValue(effects)) return;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (is_shared(LLVMTypeOf(LLVMGetOperand(call, i))))
            diag_error(ir->diag, ir_location(ir, call), "'%s' needs its shared memory in LDS",
                       ir_name(callee));
}

static void move_instruction(struct slot *slot, LLVMValueRef inst) {
    struct ir *ir = slot->ir;
    compute_operands(slot, inst);
    ir_position_before(ir, inst);
    LLVMValueRef callee = ir_callee(inst);
    if (LLVMIsALoadInst(inst) || LLVMIsAStoreInst(inst) || LLVMIsAAtomicRMWInst(inst) ||
        LLVMIsAAtomicCmpXchgInst(inst)) {
        unsigned index = edit_address_operand(inst);
        LLVMValueRef pointer = LLVMGetOperand(inst, index);
        if (is_shared(LLVMTypeOf(pointer))) LLVMSetOperand(inst, index, in_slot(slot, pointer));
        LLVMSetMetadata(inst, ir_metadata_kind(ir, "noalias.addrspace"), NULL);
    } else if (casts_shared(inst)) {
        edit_replace(inst, cast(slot, LLVMGetOperand(inst, 0), LLVMTypeOf(inst)));
    } else if (ir_is_call_to(inst, "llvm.amdgcn.is.shared")) {
        edit_replace(inst, lies_in_slot(slot, LLVMGetOperand(inst, 0)));
    } else if (LLVMIsAMemIntrinsic(inst)) {
        move_bulk_access(slot, inst);
    } else if (callee && LLVMGetIntrinsicID(callee)) {
        check_intrinsic(ir, inst, callee);
    } else if (callee) {
        LLVMRemoveCallSiteEnumAttribute(inst, LLVMAttributeFunctionIndex,
                                        ir_attribute_kind("memory"));
    } else if (LLVMIsAReturnInst(inst) && ir_is_kernel(slot->function)) {
        /* A wave that ends counts as having reached the others' barrier. */
        LLVMBuildFenceSyncScope(ir->builder, LLVMAtomicOrderingRelease,
                                ir_sync_scope(ir, "workgroup"), "");
    }
}

/* What the optimiser has found out no longer holds: a function reaches the slot by itself. */
static void forget_findings(LLVMValueRef function) {
    static const char *const inputs[] = {"amdgpu-no-implicitarg-ptr", "amdgpu-no-workgroup-id-x",
                                         "amdgpu-no-cluster-id-x"};
    for (size_t i = 0; i < ARRAY_COUNT(inputs); i++)
        LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, inputs[i],
                                         strlen(inputs[i]));
    ir_remove_function_attribute(function, "memory");
    for (unsigned i = 1; !ir_is_kernel(function) && i <= LLVMCountParams(function); i++)
        LLVMRemoveEnumAttributeAtIndex(function, i, ir_attribute_kind("noalias"));
}

void codegen_overflow_shared(struct ir *ir) {
    if (!ir_module_flag(ir->module, CODEGEN_FLAG_OVERFLOWS)) return;
    IR_EACH_FUNCTION (function, ir->module) {
        if (LLVMIsDeclaration(function)) continue;
        forget_findings(function);
        struct slot slot = {ir, function, NULL, NULL};
        value_list instructions = ir_instructions(ir, function);
        LIST_EACH (inst, instructions) move_instruction(&slot, *inst);
    }
    IR_EACH_GLOBAL (variable, ir->module)
        if (holds_cast(LLVMGetInitializer(variable)))
            diag_error(ir->diag, NOWHERE, "'%s' holds an address in LDS", ir_name(variable));
}
