/* C++ leaves a shift by the width or more undefined. NVIDIA's GPUs then shift every bit out, and
 * programs rely on that, as in `(1u << n) - 1` and `x >> __clz(y)`; AMD's use the count's low bits.
 * The optimiser drops the guard wherever it can bound the count. */
#include "codegen/passes.h"
#include "support/ir_build.h"

static LLVMValueRef clamp_shift(struct ir *ir, LLVMValueRef inst) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(inst);
    if (opcode != LLVMShl && opcode != LLVMLShr && opcode != LLVMAShr) return NULL;
    if (LLVMGetTypeKind(LLVMTypeOf(inst)) != LLVMIntegerTypeKind) return NULL;
    LLVMValueRef count = LLVMGetOperand(inst, 1);
    if (LLVMIsAConstantInt(count) && LLVMConstIntGetZExtValue(count) < ir_bit_width(inst))
        return NULL;
    return ir_shift_clamped(ir, opcode, LLVMGetOperand(inst, 0), count);
}

void codegen_clamp_shifts(struct ir *ir) { ir_rewrite(ir, clamp_shift); }
