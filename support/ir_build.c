#include "support/ir_build.h"

#include <assert.h>
#include <llvm-c/DebugInfo.h>

static bool is_vector(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }

static LLVMTypeRef scalar_type(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return is_vector(type) ? LLVMGetElementType(type) : type;
}

static LLVMValueRef splat_like(LLVMValueRef like, LLVMValueRef scalar) {
    LLVMTypeRef type = LLVMTypeOf(like);
    if (!is_vector(type)) return scalar;
    unsigned count = LLVMGetVectorSize(type);
    LLVMValueRef elements[count];
    for (unsigned i = 0; i < count; i++) elements[i] = scalar;
    return LLVMConstVector(elements, count);
}

LLVMValueRef ir_int_like(LLVMValueRef like, int64_t value) {
    LLVMTypeRef type = scalar_type(like);
    unsigned bits = LLVMGetIntTypeWidth(type);
    uint64_t low = bits < 64 ? value & ((UINT64_C(1) << bits) - 1) : (uint64_t)value;
    return splat_like(like, LLVMConstInt(type, low, bits >= 64));
}

LLVMValueRef ir_real_like(LLVMValueRef like, double value) {
    return splat_like(like, LLVMConstReal(scalar_type(like), value));
}

unsigned ir_type_bits(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMVectorTypeKind:
        return LLVMGetVectorSize(type) * ir_type_bits(LLVMGetElementType(type));
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind: return 16;
    case LLVMFloatTypeKind: return 32;
    case LLVMDoubleTypeKind: return 64;
    default: assert(LLVMGetTypeKind(type) == LLVMIntegerTypeKind); return LLVMGetIntTypeWidth(type);
    }
}

unsigned ir_bit_width(LLVMValueRef value) { return ir_type_bits(LLVMTypeOf(value)); }

LLVMTypeRef ir_int_type(struct ir *ir, unsigned bits) {
    return LLVMIntTypeInContext(ir->context, bits);
}

LLVMValueRef ir_not(struct ir *ir, LLVMValueRef value) {
    return LLVMBuildNot(ir->builder, value, "");
}

LLVMValueRef ir_select(struct ir *ir, LLVMValueRef condition, LLVMValueRef yes, LLVMValueRef no) {
    return LLVMBuildSelect(ir->builder, condition, yes, no, "");
}

LLVMValueRef ir_bitcast(struct ir *ir, LLVMValueRef value, LLVMTypeRef type) {
    return LLVMBuildBitCast(ir->builder, value, type, "");
}

LLVMValueRef ir_bits(struct ir *ir, LLVMValueRef value) {
    return ir_bitcast(ir, value, ir_int_type(ir, ir_bit_width(value)));
}

LLVMValueRef ir_resize(struct ir *ir, LLVMValueRef value, LLVMTypeRef type) {
    return ir_extend(ir, value, type, false);
}

LLVMValueRef ir_extend(struct ir *ir, LLVMValueRef value, LLVMTypeRef type, bool is_signed) {
    return LLVMBuildIntCast2(ir->builder, value, type, is_signed, "");
}

LLVMValueRef ir_element(struct ir *ir, LLVMValueRef vector, unsigned index) {
    return LLVMBuildExtractElement(ir->builder, vector, ir_u32(ir, index), "");
}

LLVMValueRef ir_vector(struct ir *ir, LLVMValueRef *elements, size_t count) {
    LLVMValueRef vector = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(elements[0]), count));
    for (size_t i = 0; i < count; i++)
        vector = LLVMBuildInsertElement(ir->builder, vector, elements[i], ir_u32(ir, i), "");
    return vector;
}

LLVMValueRef ir_field(struct ir *ir, LLVMValueRef aggregate, unsigned index) {
    return LLVMBuildExtractValue(ir->builder, aggregate, index, "");
}

LLVMValueRef ir_struct(struct ir *ir, LLVMValueRef *fields, size_t count) {
    LLVMTypeRef *types = arena_alloc(ir->arena, count * sizeof(LLVMTypeRef));
    for (size_t i = 0; i < count; i++) types[i] = LLVMTypeOf(fields[i]);
    LLVMValueRef value = LLVMGetPoison(LLVMStructTypeInContext(ir->context, types, count, false));
    for (size_t i = 0; i < count; i++)
        value = LLVMBuildInsertValue(ir->builder, value, fields[i], i, "");
    return value;
}

LLVMValueRef ir_unary_intrinsic(struct ir *ir, const char *name, LLVMValueRef a) {
    return ir_intrinsic(ir, name, LLVMTypeOf(a), &a, 1);
}

LLVMValueRef ir_binary_intrinsic(struct ir *ir, const char *name, LLVMValueRef a, LLVMValueRef b) {
    return ir_intrinsic(ir, name, LLVMTypeOf(a), IR_VALUES(a, b));
}

LLVMBasicBlockRef ir_new_block(struct ir *ir) {
    LLVMBasicBlockRef block = LLVMCreateBasicBlockInContext(ir->context, "");
    LLVMInsertExistingBasicBlockAfterInsertBlock(ir->builder, block);
    return block;
}

void ir_split_before(struct ir *ir, LLVMValueRef inst) {
    LLVMBasicBlockRef tail = LLVMGetInstructionParent(inst);
    LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(ir->context, tail, "");
    value_list branches = ir_users(ir, LLVMBasicBlockAsValue(tail));
    LIST_EACH (branch, branches)
        for (unsigned i = 0; i < LLVMGetNumSuccessors(*branch); i++)
            if (LLVMGetSuccessor(*branch, i) == tail) LLVMSetSuccessor(*branch, i, head);
    LLVMPositionBuilderAtEnd(ir->builder, head);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    for (LLVMValueRef first; (first = LLVMGetFirstInstruction(tail)) != inst;) {
        LLVMInstructionRemoveFromParent(first);
        LLVMInsertIntoBuilder(ir->builder, first);
    }
    LLVMSetCurrentDebugLocation2(ir->builder, LLVMInstructionGetDebugLoc(inst));
}

LLVMValueRef ir_shift_clamped(struct ir *ir, LLVMOpcode shift, LLVMValueRef x, LLVMValueRef count) {
    LLVMValueRef last = ir_int_like(count, ir_bit_width(x) - 1);
    LLVMValueRef used =
        shift == LLVMAShr ? ir_binary_intrinsic(ir, "llvm.umin", count, last) : count;
    LLVMValueRef shifted =
        LLVMBuildBinOp(ir->builder, shift, x, ir_resize(ir, used, LLVMTypeOf(x)), "");
    if (shift == LLVMAShr) return shifted;
    return ir_select(ir, ir_ult(ir, last, count), ir_int_like(x, 0), shifted);
}
