/* Keeps NVPTX's sizes and offsets, which the host shares, through the change of data layout: i128
 * aligns to 16 there and to 8 on AMDGPU. Whatever depends on the layout of a type that would move
 * is rewritten in bytes. */
#include "codegen/edit.h"
#include "codegen/passes.h"

static LLVMTargetDataRef layout_of(struct ir *ir) { return LLVMGetModuleDataLayout(ir->module); }

static uint64_t size_of(struct ir *ir, LLVMTypeRef type) {
    return LLVMABISizeOfType(layout_of(ir), type);
}

static bool is_struct(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMStructTypeKind; }

static uint64_t member_offset(struct ir *ir, LLVMTypeRef type, uint64_t index) {
    return is_struct(type) ? LLVMOffsetOfElement(layout_of(ir), type, index)
                           : index * size_of(ir, LLVMGetElementType(type));
}

static bool holds_wide_integer(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: return LLVMGetIntTypeWidth(type) > 64;
    case LLVMArrayTypeKind: return holds_wide_integer(LLVMGetElementType(type));
    case LLVMStructTypeKind:
        for (uint64_t i = 0; i < edit_member_count(type); i++)
            if (holds_wide_integer(edit_member_type(type, i))) return true;
        return false;
    default: return false;
    }
}

static bool would_move(LLVMTypeRef type) {
    return edit_member_count(type) && holds_wide_integer(type);
}

static LLVMTypeRef byte_array(struct ir *ir, uint64_t size) { return LLVMArrayType2(ir->i8, size); }

static LLVMValueRef advance(struct ir *ir, LLVMValueRef pointer, LLVMValueRef bytes) {
    return LLVMBuildGEP2(ir->builder, ir->i8, pointer, &bytes, 1, "");
}

/* Of an instruction or a constant expression; the builder folds the latter. */
static LLVMValueRef byte_offset(struct ir *ir, LLVMValueRef gep) {
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    LLVMValueRef offset = ir_u64(ir, 0);
    for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
        LLVMValueRef index = LLVMGetOperand(gep, i), step;
        if (i > 1 && is_struct(type)) {
            step = ir_u64(ir, member_offset(ir, type, LLVMConstIntGetZExtValue(index)));
            type = edit_member_type(type, LLVMConstIntGetZExtValue(index));
        } else {
            if (i > 1) type = LLVMGetElementType(type);
            index = LLVMBuildIntCast2(ir->builder, index, ir->i64, true, "");
            step = LLVMBuildMul(ir->builder, index, ir_u64(ir, size_of(ir, type)), "");
        }
        offset = LLVMBuildAdd(ir->builder, offset, step, "");
    }
    return offset;
}

static LLVMValueRef freeze_expression(struct ir *ir, LLVMValueRef constant) {
    if (!LLVMIsAConstantExpr(constant)) return constant;
    LLVMValueRef base = freeze_expression(ir, LLVMGetOperand(constant, 0));
    bool changed = base != LLVMGetOperand(constant, 0);
    switch (LLVMGetConstOpcode(constant)) {
    case LLVMGetElementPtr:
        if (!changed && !would_move(LLVMGetGEPSourceElementType(constant))) return constant;
        return advance(ir, base, byte_offset(ir, constant));
    case LLVMAddrSpaceCast: return LLVMConstAddrSpaceCast(base, LLVMTypeOf(constant));
    case LLVMPtrToInt: return LLVMConstPtrToInt(base, LLVMTypeOf(constant));
    default: return constant;
    }
}

static bool holds_expression(LLVMValueRef constant) {
    if (LLVMIsAConstantExpr(constant)) return true;
    if (!LLVMIsAConstantStruct(constant) && !LLVMIsAConstantArray(constant)) return false;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        if (holds_expression(LLVMGetOperand(constant, i))) return true;
    return false;
}

/* An aggregate that would move, or whose expressions would, becomes a packed struct. */
static LLVMValueRef freeze_initializer(struct ir *ir, LLVMValueRef constant) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (!edit_member_count(type)) return freeze_expression(ir, constant);
    if (!would_move(type) && !holds_expression(constant)) return constant;
    if (LLVMIsUndef(constant)) return LLVMGetUndef(byte_array(ir, size_of(ir, type)));
    if (LLVMIsNull(constant)) return LLVMConstNull(byte_array(ir, size_of(ir, type)));

    value_list fields = {0};
    bool changed = would_move(type);
    for (uint64_t i = 0, count = edit_member_count(type); i < count; i++) {
        LLVMValueRef member = LLVMGetAggregateElement(constant, i);
        LIST_PUSH(ir->arena, fields, freeze_initializer(ir, member));
        changed |= fields.items[fields.count - 1] != member;
        uint64_t next = i + 1 < count ? member_offset(ir, type, i + 1) : size_of(ir, type);
        uint64_t gap = next - member_offset(ir, type, i) - size_of(ir, LLVMTypeOf(member));
        if (gap) LIST_PUSH(ir->arena, fields, LLVMConstNull(byte_array(ir, gap)));
    }
    return changed ? LLVMConstStructInContext(ir->context, fields.items, fields.count, true)
                   : constant;
}

static void freeze_global(struct ir *ir, LLVMValueRef global) {
    LLVMValueRef before = LLVMGetInitializer(global);
    if (!before || LLVMGetLinkage(global) == LLVMAppendingLinkage) return;
    LLVMValueRef after = freeze_initializer(ir, before);
    if (after == before) return;
    LLVMSetAlignment(global, LLVMPreferredAlignmentOfGlobal(layout_of(ir), global));
    edit_replace_global(ir, global, after, LLVMGetPointerAddressSpace(LLVMTypeOf(global)));
}

/* Does `original`'s load, or its store of `value`, one member at a time. */
static LLVMValueRef access_members(struct ir *ir, LLVMValueRef original, LLVMTypeRef type,
                                   LLVMValueRef value, uint64_t offset) {
    if (!would_move(type)) {
        LLVMValueRef at = advance(ir, LLVMGetOperand(original, value != NULL), ir_u64(ir, offset));
        LLVMValueRef access = value ? LLVMBuildStore(ir->builder, value, at)
                                    : LLVMBuildLoad2(ir->builder, type, at, "");
        uint64_t bits = offset | LLVMGetAlignment(original);
        LLVMSetAlignment(access, bits & -bits);
        LLVMSetVolatile(access, LLVMGetVolatile(original));
        return access;
    }
    LLVMValueRef result = LLVMGetPoison(type);
    for (unsigned i = 0; i < edit_member_count(type); i++) {
        LLVMValueRef member = value ? LLVMBuildExtractValue(ir->builder, value, i, "") : NULL;
        LLVMValueRef access = access_members(ir, original, edit_member_type(type, i), member,
                                             offset + member_offset(ir, type, i));
        result = value ? access : LLVMBuildInsertValue(ir->builder, result, access, i, "");
    }
    return result;
}

static LLVMValueRef freeze_instruction(struct ir *ir, LLVMValueRef inst) {
    for (int i = 0; i < LLVMGetNumOperands(inst); i++)
        if (LLVMIsAConstantExpr(LLVMGetOperand(inst, i)))
            LLVMSetOperand(inst, i, freeze_expression(ir, LLVMGetOperand(inst, i)));

    if (LLVMIsAGetElementPtrInst(inst) && would_move(LLVMGetGEPSourceElementType(inst)))
        return advance(ir, LLVMGetOperand(inst, 0), byte_offset(ir, inst));
    if (LLVMIsALoadInst(inst) && would_move(LLVMTypeOf(inst)))
        return access_members(ir, inst, LLVMTypeOf(inst), NULL, 0);
    if (LLVMIsAStoreInst(inst) && would_move(LLVMTypeOf(LLVMGetOperand(inst, 0))))
        return access_members(ir, inst, LLVMTypeOf(LLVMGetOperand(inst, 0)),
                              LLVMGetOperand(inst, 0), 0);
    if (!LLVMIsAAllocaInst(inst) || !would_move(LLVMGetAllocatedType(inst))) return NULL;
    LLVMTypeRef bytes = byte_array(ir, size_of(ir, LLVMGetAllocatedType(inst)));
    LLVMValueRef variable = LLVMBuildArrayAlloca(ir->builder, bytes, LLVMGetOperand(inst, 0), "");
    LLVMSetAlignment(variable, LLVMGetAlignment(inst));
    return variable;
}

static void freeze_parameters(struct ir *ir, LLVMValueRef function) {
    unsigned byval = ir_attribute_kind("byval");
    for (unsigned index = 1; index <= LLVMCountParams(function); index++) {
        LLVMAttributeRef attribute = LLVMGetEnumAttributeAtIndex(function, index, byval);
        if (!attribute || !would_move(LLVMGetTypeAttributeValue(attribute))) continue;
        LLVMTypeRef bytes = byte_array(ir, size_of(ir, LLVMGetTypeAttributeValue(attribute)));
        LLVMAddAttributeAtIndex(function, index,
                                LLVMCreateTypeAttribute(ir->context, byval, bytes));
    }
}

void codegen_freeze_layout(struct ir *ir) {
    value_list globals = {0};
    IR_EACH_GLOBAL (global, ir->module) LIST_PUSH(ir->arena, globals, global);
    LIST_EACH (global, globals) freeze_global(ir, *global);
    IR_EACH_FUNCTION (function, ir->module) freeze_parameters(ir, function);
    ir_rewrite(ir, freeze_instruction);
}
