/* Short forms of LLVM's builder. Each emits at the builder's position, and takes vectors too where
 * the instruction does. Put at most one emitting call in an argument list: C leaves their order
 * open, so the IR would vary with the host compiler. */
#pragma once

#include "support/ir.h"

#define IR_BINARY(name, Opcode)                                                                    \
    static inline LLVMValueRef ir_##name(struct ir *ir, LLVMValueRef a, LLVMValueRef b) {          \
        return LLVMBuildBinOp(ir->builder, LLVM##Opcode, a, b, "");                                \
    }
#define IR_COMPARISON(name, Predicate)                                                             \
    static inline LLVMValueRef ir_##name(struct ir *ir, LLVMValueRef a, LLVMValueRef b) {          \
        return LLVMBuildICmp(ir->builder, LLVMInt##Predicate, a, b, "");                           \
    }
// clang-format off
IR_BINARY(add, Add) IR_BINARY(sub, Sub) IR_BINARY(mul, Mul)
IR_BINARY(and, And) IR_BINARY(or, Or) IR_BINARY(xor, Xor)
IR_BINARY(shl, Shl) IR_BINARY(lshr, LShr) IR_BINARY(ashr, AShr)
IR_BINARY(fadd, FAdd) IR_BINARY(fsub, FSub) IR_BINARY(fmul, FMul) IR_BINARY(fdiv, FDiv)
IR_COMPARISON(eq, EQ) IR_COMPARISON(ne, NE) IR_COMPARISON(ult, ULT) IR_COMPARISON(slt, SLT)
#undef IR_BINARY
#undef IR_COMPARISON

/* A constant of the type of `like`, in every element of a vector. */
LLVMValueRef ir_int_like(LLVMValueRef like, int64_t value);
// clang-format on
LLVMValueRef ir_real_like(LLVMValueRef like, double value);

/* Of an integer, a floating-point type or a vector of them, all elements together. */
unsigned ir_type_bits(LLVMTypeRef type);
unsigned ir_bit_width(LLVMValueRef value);
LLVMTypeRef ir_int_type(struct ir *ir, unsigned bits);

LLVMValueRef ir_not(struct ir *ir, LLVMValueRef value);
LLVMValueRef ir_select(struct ir *ir, LLVMValueRef condition, LLVMValueRef yes, LLVMValueRef no);
LLVMValueRef ir_bitcast(struct ir *ir, LLVMValueRef value, LLVMTypeRef type);
/* The value as one integer of its width. */
LLVMValueRef ir_bits(struct ir *ir, LLVMValueRef value);
/* Truncates or zero-extends. */
LLVMValueRef ir_resize(struct ir *ir, LLVMValueRef value, LLVMTypeRef type);
/* Truncates, or extends by the sign when `is_signed`. */
LLVMValueRef ir_extend(struct ir *ir, LLVMValueRef value, LLVMTypeRef type, bool is_signed);

LLVMValueRef ir_element(struct ir *ir, LLVMValueRef vector, unsigned index);
LLVMValueRef ir_vector(struct ir *ir, LLVMValueRef *elements, size_t count);
LLVMValueRef ir_field(struct ir *ir, LLVMValueRef aggregate, unsigned index);
LLVMValueRef ir_struct(struct ir *ir, LLVMValueRef *fields, size_t count);

/* Intrinsics that are overloaded on the type of `a`. */
LLVMValueRef ir_unary_intrinsic(struct ir *ir, const char *name, LLVMValueRef a);
LLVMValueRef ir_binary_intrinsic(struct ir *ir, const char *name, LLVMValueRef a, LLVMValueRef b);

/* An empty block after the builder's. */
LLVMBasicBlockRef ir_new_block(struct ir *ir);
/* Moves what precedes `inst` in its block to a new block before it, which takes over the
 * predecessors. Leaves the builder at the new block's end, at the debug location of `inst`, for the
 * caller to add a terminator. */
void ir_split_before(struct ir *ir, LLVMValueRef inst);

/* As PTX shifts: a count of the width or more leaves no bit of `x`, where LLVM gives poison. */
LLVMValueRef ir_shift_clamped(struct ir *ir, LLVMOpcode shift, LLVMValueRef x, LLVMValueRef count);
