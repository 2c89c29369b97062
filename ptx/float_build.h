/* What the floating-point families share. A value may be a packed pair unless it says otherwise. */
#pragma once

#include "ptx/form.h"
#include "support/float_mode.h"

#define PTX_ROUNDINGS ".rn|.rz|.rm|.rp"

/* The enum float_mode that the statement's modifiers and the module's flags make. */
unsigned ptx_float_mode(struct ir *ir, const struct ptx_inst *inst);
/* Whether f32 hardware would flush subnormals that the statement must keep. */
bool ptx_hardware_loses_subnormals(unsigned mode);

/* Lowers each element of a packed statement by itself. Scalar sources are shared. */
LLVMValueRef ptx_lower_elements(struct ir *ir, const struct ptx_inst *inst, ptx_lowering *lower);
/* Calls __carmine_NAME with the values, at most PTX_MAX_OPERANDS of them, and then the mode. */
LLVMValueRef ptx_call_with_mode(struct ir *ir, const char *name, LLVMTypeRef result,
                                LLVMValueRef *values, size_t count, unsigned mode);

/* The classes of llvm.is.fpclass. */
enum float_class {
    CLASS_NAN = 0x003,
    CLASS_INFINITE = 0x204,
    CLASS_NORMAL = 0x108,
    CLASS_SUBNORMAL = 0x090,
    CLASS_ZERO = 0x060,
    CLASS_POSITIVE = 0x3c0,
};
LLVMValueRef ptx_is_class(struct ir *ir, LLVMValueRef x, unsigned classes);
LLVMValueRef ptx_is_nan(struct ir *ir, LLVMValueRef x);

/* Integers of the elements' width. */
LLVMValueRef ptx_element_bits(struct ir *ir, LLVMValueRef x);
/* NVIDIA's NaN, in which every bit but the sign is set. */
LLVMValueRef ptx_nan_like(struct ir *ir, LLVMValueRef x);
/* Of one value. Exact in any mode. */
LLVMValueRef ptx_bf16_to_f32(struct ir *ir, LLVMValueRef x);
LLVMValueRef ptx_f32_to_bf16(struct ir *ir, LLVMValueRef x, unsigned mode);

/* Replaces a subnormal by `size` with its sign. */
LLVMValueRef ptx_replace_subnormal(struct ir *ir, LLVMValueRef x, double size);
/* Applies .ftz to an operand or result of arithmetic, unless the hardware does. */
LLVMValueRef ptx_apply_ftz(struct ir *ir, LLVMValueRef x, unsigned mode);
/* Applies .sat or .relu, if the statement has one. */
LLVMValueRef ptx_apply_clamp(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef x);
/* One value as fcmp must see it: with .ftz applied, or with its subnormals out of the hardware's
 * reach. The type may change. */
LLVMValueRef ptx_comparable(struct ir *ir, const struct ptx_inst *inst, LLVMValueRef x);

/* One value cut to an integer of 32 or 64 bits, or the nearest that fits. */
LLVMValueRef ptx_saturating_cast(struct ir *ir, LLVMValueRef x, unsigned bits, bool is_signed);
/* Corrects such an integer for a NaN `x`: it is the top bit alone where either has 64 bits. */
LLVMValueRef ptx_with_nan_as_integer(struct ir *ir, LLVMValueRef x, LLVMValueRef integer);
