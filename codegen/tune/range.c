#include "codegen/tune/range.h"

#include "support/ir_build.h"

#include <float.h>
#include <math.h>
#include <sys/param.h>

enum { MAX_DEPTH = 6, MAX_THREAD_INDEX = 1023 };

static uint64_t highest(LLVMValueRef value, unsigned depth);

static uint64_t highest_of_pair(LLVMValueRef inst, unsigned depth) {
    LLVMValueRef right = LLVMGetOperand(inst, 1);
    uint64_t a = highest(LLVMGetOperand(inst, 0), depth + 1), b = highest(right, depth + 1), result;
    switch (LLVMGetInstructionOpcode(inst)) {
    case LLVMAnd:
    case LLVMURem: return MIN(a, b);
    case LLVMUDiv: return LLVMIsAConstantInt(right) && b ? a / b : a;
    case LLVMLShr: return LLVMIsAConstantInt(right) && b < 64 ? a >> b : a;
    case LLVMAdd:
    case LLVMOr:
    case LLVMXor: return __builtin_add_overflow(a, b, &result) ? UINT64_MAX : result;
    case LLVMMul: return __builtin_mul_overflow(a, b, &result) ? UINT64_MAX : result;
    case LLVMShl: return b < 64 && a <= UINT64_MAX >> b ? a << b : UINT64_MAX;
    default: return UINT64_MAX;
    }
}

static uint64_t highest(LLVMValueRef value, unsigned depth) {
    unsigned width = ir_bit_width(value);
    if (width > 64) return UINT64_MAX;
    if (LLVMIsAConstantInt(value)) return LLVMConstIntGetZExtValue(value);
    uint64_t bound = UINT64_MAX;
    if (ir_is_call_to_any(value, "llvm.amdgcn.workitem.id."))
        bound = MAX_THREAD_INDEX;
    else if (depth < MAX_DEPTH && (LLVMIsAZExtInst(value) || LLVMIsATruncInst(value)))
        bound = highest(LLVMGetOperand(value, 0), depth + 1);
    else if (depth < MAX_DEPTH && LLVMIsABinaryOperator(value) && width > 1)
        bound = highest_of_pair(value, depth);
    return MIN(bound, UINT64_MAX >> (64 - width));
}

uint64_t range_highest(LLVMValueRef value) { return highest(value, 0); }

static const struct real_range anything = {-INFINITY, INFINITY, true};

/* Moves a lower bound past any rounding, overflow or flushing, in single precision or double. */
static double round_down(double bound) {
    if (isnan(bound) || bound < -FLT_MAX / 2) return -INFINITY;
    if (fabs(bound) < 2 * FLT_MIN) return bound < 0 ? -4 * FLT_MIN : 0;
    return MIN(bound, FLT_MAX) * (bound < 0 ? 1 + 0x1p-20 : 1 - 0x1p-20);
}

static struct real_range rounded(struct real_range a) {
    return (struct real_range){round_down(a.low), -round_down(-a.high), a.may_be_nan};
}

static bool is_finite(struct real_range a) {
    return !a.may_be_nan && isfinite(a.low) && isfinite(a.high);
}

static struct real_range negated(struct real_range a) {
    return (struct real_range){-a.high, -a.low, a.may_be_nan};
}

static struct real_range magnitude(struct real_range a) {
    return (struct real_range){MAX(0, MAX(a.low, -a.high)), MAX(a.high, -a.low), a.may_be_nan};
}

static struct real_range sum(struct real_range a, struct real_range b) {
    return rounded(
        (struct real_range){a.low + b.low, a.high + b.high, !is_finite(a) || !is_finite(b)});
}

static struct real_range real_range(LLVMValueRef value, unsigned depth);

static struct real_range operand(LLVMValueRef inst, unsigned index, unsigned depth) {
    return real_range(LLVMGetOperand(inst, index), depth + 1);
}

/* Of the first two operands. */
static struct real_range product(LLVMValueRef inst, unsigned depth) {
    bool is_square = LLVMGetOperand(inst, 0) == LLVMGetOperand(inst, 1);
    struct real_range a = operand(inst, 0, depth);
    if (is_square) a = magnitude(a);
    struct real_range b = is_square ? a : operand(inst, 1, depth);
    struct real_range result = {INFINITY, -INFINITY, !is_finite(a) || !is_finite(b)};
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? a.low : a.high, y = corner & 2 ? b.low : b.high;
        double value = x == 0 || y == 0 ? 0 : x * y;
        result.low = MIN(result.low, value);
        result.high = MAX(result.high, value);
    }
    return rounded(result);
}

static struct real_range from_integer(LLVMValueRef integer, bool is_signed) {
    unsigned width = ir_bit_width(integer);
    if (width > 64) return anything;
    uint64_t top = range_highest(integer), sign = UINT64_C(1) << (width - 1);
    return rounded(
        (struct real_range){is_signed && top >= sign ? -(double)sign : 0, (double)top, false});
}

static struct real_range of_call(LLVMValueRef call, unsigned depth) {
    if (ir_is_call_to_any(call, "llvm.fabs.")) return magnitude(operand(call, 0, depth));
    if (ir_is_call_to_any(call, "llvm.fma.") || ir_is_call_to_any(call, "llvm.fmuladd."))
        return sum(product(call, depth), operand(call, 2, depth));
    return anything;
}

static struct real_range real_range(LLVMValueRef value, unsigned depth) {
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
    if (kind != LLVMFloatTypeKind && kind != LLVMDoubleTypeKind) return anything;
    if (LLVMIsAConstantFP(value)) {
        double constant = LLVMConstRealGetDouble(value, &(LLVMBool){0});
        struct real_range exact = {constant, constant, false};
        return isnan(constant) ? anything : fabs(constant) < FLT_MIN ? rounded(exact) : exact;
    }
    if (!LLVMIsAInstruction(value) || depth > MAX_DEPTH) return anything;
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMSIToFP: return from_integer(LLVMGetOperand(value, 0), true);
    case LLVMUIToFP: return from_integer(LLVMGetOperand(value, 0), false);
    case LLVMFPExt:
    case LLVMFPTrunc: return rounded(operand(value, 0, depth));
    case LLVMFNeg: return negated(operand(value, 0, depth));
    case LLVMFAdd: return sum(operand(value, 0, depth), operand(value, 1, depth));
    case LLVMFSub: return sum(operand(value, 0, depth), negated(operand(value, 1, depth)));
    case LLVMFMul: return product(value, depth);
    case LLVMCall: return of_call(value, depth);
    default: return anything;
    }
}

struct real_range range_of_real(LLVMValueRef value) { return real_range(value, 0); }
