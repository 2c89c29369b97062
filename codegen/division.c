/* LLVM 22 divides integers that it knows to fit 24 bits in single precision, and corrects the
 * quotient only upwards: 16777214 / 3 comes out one too high. It is exact up to 22 bits. So where a
 * dividend may be wider, the divisor is joined with a zero that LLVM cannot see through. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/ir_build.h"

#include <string.h>

enum { EXACT_BITS = 22, MAX_DEPTH = 4 };

/* An upper bound on the bits of the magnitude. */
static unsigned bits_of(LLVMValueRef value, unsigned depth) {
    unsigned width = ir_bit_width(value);
    if (LLVMIsAConstantInt(value) && width <= 64)
        return 64 - __builtin_clzll(LLVMConstIntGetZExtValue(value) | 1);
    if (!LLVMIsAInstruction(value) || depth > MAX_DEPTH) return width;
    LLVMValueRef callee = ir_callee(value);
    if (callee) return strstr(ir_name(callee), "llvm.amdgcn.workitem.id.") ? 10 : width;
    if (LLVMIsAZExtInst(value)) return bits_of(LLVMGetOperand(value, 0), depth + 1);
    if (!LLVMIsABinaryOperator(value)) return width;
    unsigned a = bits_of(LLVMGetOperand(value, 0), depth + 1);
    unsigned b = bits_of(LLVMGetOperand(value, 1), depth + 1);
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMAnd:
    case LLVMURem: return a < b ? a : b;
    case LLVMLShr:
    case LLVMUDiv: return a;
    case LLVMAdd:
    case LLVMOr: return (a > b ? a : b) + 1;
    default: return width;
    }
}

/* A kernel's argument that no assumption bounds: the usual divisor, of which LLVM knows nothing. */
static bool is_unbounded(LLVMValueRef value) {
    if (!LLVMIsAArgument(value) || !ir_is_kernel(LLVMGetParamParent(value))) return false;
    IR_EACH_USE (use, value)
        IR_EACH_USE (further, LLVMGetUser(use))
            if (ir_is_call_to(LLVMGetUser(further), "llvm.assume")) return false;
    return true;
}

static LLVMValueRef guard(struct ir *ir, LLVMValueRef inst) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(inst);
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    if (!is_signed && opcode != LLVMUDiv && opcode != LLVMURem) return NULL;
    LLVMValueRef dividend = LLVMGetOperand(inst, 0), divisor = LLVMGetOperand(inst, 1);
    if (LLVMGetTypeKind(LLVMTypeOf(inst)) != LLVMIntegerTypeKind || LLVMIsConstant(divisor) ||
        is_unbounded(divisor) || is_unbounded(dividend) || bits_of(dividend, 0) <= EXACT_BITS)
        return NULL;
    /* Extended as the operands would be, so that a 64-bit division can still shrink to 32 bits. */
    LLVMValueRef zero = ir_extend(ir, edit_opaque_zero(ir, "=s,0"), LLVMTypeOf(inst), is_signed);
    LLVMSetOperand(inst, 1, ir_or(ir, divisor, zero));
    return NULL;
}

void codegen_guard_division(struct ir *ir) { ir_rewrite(ir, guard); }
