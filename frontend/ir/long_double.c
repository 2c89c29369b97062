/* As under nvcc, `long double` on the device has the host's size and the precision of `double`.
 * Clang is told that it is fp128; here each such value becomes a double in the low half of one. */
#include "frontend/ir/unit.h"
#include "support/ir_build.h"

#include <string.h>

static bool is_wide(LLVMValueRef value) {
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMFP128TypeKind;
}

static LLVMValueRef pack(struct ir *ir, LLVMValueRef real) {
    LLVMValueRef bits = ir_resize(ir, ir_bitcast(ir, real, ir->i64), ir_int_type(ir, 128));
    return ir_bitcast(ir, bits, LLVMFP128TypeInContext(ir->context));
}

static LLVMValueRef unpack(struct ir *ir, LLVMValueRef value) {
    if (!is_wide(value)) return value;
    LLVMValueRef bits = ir_bitcast(ir, value, ir_int_type(ir, 128));
    return ir_bitcast(ir, ir_resize(ir, bits, ir->i64), ir->f64);
}

/* The builder folds all of this, so it needs no position. */
static LLVMValueRef pack_constant(struct ir *ir, LLVMValueRef constant) {
    if (LLVMIsAConstantFP(constant) && is_wide(constant))
        return pack(ir, LLVMBuildFPTrunc(ir->builder, constant, ir->f64, ""));
    if (!LLVMIsAConstantStruct(constant) && !LLVMIsAConstantArray(constant)) return constant;
    value_list parts = {0};
    bool changed = false;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++) {
        LIST_PUSH(ir->arena, parts, pack_constant(ir, LLVMGetOperand(constant, i)));
        changed |= parts.items[i] != LLVMGetOperand(constant, i);
    }
    if (!changed) return constant;
    LLVMTypeRef type = LLVMTypeOf(constant);
    return LLVMIsAConstantStruct(constant)
               ? LLVMConstNamedStruct(type, parts.items, parts.count)
               : LLVMConstArray2(LLVMGetElementType(type), parts.items, parts.count);
}

/* The same operation on doubles, or NULL for one that only moves its operands. */
static LLVMValueRef compute(struct ir *ir, LLVMValueRef inst) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(inst);
    LLVMValueRef callee = ir_callee(inst);
    bool is_intrinsic = callee && LLVMGetIntrinsicID(callee);
    if (!is_intrinsic && !LLVMIsABinaryOperator(inst) && !LLVMIsACastInst(inst) &&
        opcode != LLVMFNeg && opcode != LLVMFCmp)
        return NULL;
    value_list operands = {0};
    for (int i = 0; i < LLVMGetNumOperands(inst) - is_intrinsic; i++)
        LIST_PUSH(ir->arena, operands, unpack(ir, LLVMGetOperand(inst, i)));
    LLVMValueRef *x = operands.items;
    LLVMTypeRef type = is_wide(inst) ? ir->f64 : LLVMTypeOf(inst);
    if (is_intrinsic) {
        const char *name = ir_name(callee), *suffix = strstr(name, ".f128");
        if (!suffix || LLVMGetTypeKind(type) == LLVMStructTypeKind) return NULL;
        name = arena_format(ir->arena, "%.*s.f64%s", (int)(suffix - name), name,
                            suffix + strlen(".f128"));
        return ir_call(ir, name, type, x, operands.count);
    }
    switch (opcode) {
    case LLVMBitCast: return NULL;
    case LLVMFNeg: return LLVMBuildFNeg(ir->builder, x[0], "");
    case LLVMFCmp: return LLVMBuildFCmp(ir->builder, LLVMGetFCmpPredicate(inst), x[0], x[1], "");
    case LLVMFPExt:
    case LLVMFPTrunc: return LLVMBuildFPCast(ir->builder, x[0], type, "");
    default:
        return operands.count == 2 ? LLVMBuildBinOp(ir->builder, opcode, x[0], x[1], "")
                                   : LLVMBuildCast(ir->builder, opcode, x[0], type, "");
    }
}

static LLVMValueRef narrow(struct ir *ir, LLVMValueRef inst) {
    bool has_wide = is_wide(inst);
    for (int i = 0; i < LLVMGetNumOperands(inst); i++) has_wide |= is_wide(LLVMGetOperand(inst, i));
    LLVMValueRef result = has_wide ? compute(ir, inst) : NULL;
    return result && is_wide(inst) ? pack(ir, result) : result;
}

static LLVMValueRef pack_operands(struct ir *ir, LLVMValueRef inst) {
    for (int i = 0; i < LLVMGetNumOperands(inst); i++)
        if (is_wide(LLVMGetOperand(inst, i)))
            LLVMSetOperand(inst, i, pack_constant(ir, LLVMGetOperand(inst, i)));
    return NULL;
}

void long_double_narrow(struct ir *ir) {
    IR_EACH_GLOBAL (variable, ir->module)
        if (!LLVMIsDeclaration(variable))
            LLVMSetInitializer(variable, pack_constant(ir, LLVMGetInitializer(variable)));
    ir_rewrite(ir, pack_operands);
    ir_rewrite(ir, narrow);
}
