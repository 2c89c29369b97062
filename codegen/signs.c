/* Under -ftz=true NVIDIA's negation and absolute value flush, where LLVM's only change a bit. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/ir_build.h"
#include "support/portable.h"

#define FLUSH "llvm.canonicalize"

static bool sets_sign(LLVMValueRef inst) {
    return edit_is_operation(inst, LLVMFNeg) || ir_is_call_to(inst, "llvm.fabs.f32");
}

static LLVMValueRef flush_operand(struct ir *ir, LLVMValueRef inst) {
    if (sets_sign(inst) && LLVMTypeOf(inst) == ir->f32)
        LLVMSetOperand(inst, 0, ir_unary_intrinsic(ir, FLUSH, LLVMGetOperand(inst, 0)));
    return NULL;
}

/* Before the optimiser, which also makes negations of integer code that must keep its bits. */
void codegen_flush_signs(struct ir *ir) {
    if (ir_module_flag(ir->module, PORTABLE_FLAG_FLUSH_DENORMALS)) ir_rewrite(ir, flush_operand);
}

static bool flushes_operands(LLVMValueRef inst) {
    static const LLVMOpcode opcodes[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv, LLVMFCmp};
    static const char *const calls[] = {"llvm.fma.",    "llvm.fmuladd.",    "llvm.maxnum.",
                                        "llvm.minnum.", "llvm.amdgcn.rcp.", "llvm.amdgcn.sqrt."};
    for (size_t i = 0; i < ARRAY_COUNT(opcodes); i++)
        if (edit_is_operation(inst, opcodes[i])) return true;
    for (size_t i = 0; i < ARRAY_COUNT(calls); i++)
        if (ir_is_call_to_any(inst, calls[i])) return true;
    return false;
}

static bool is_flushed_later(LLVMValueRef value) {
    IR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (sets_sign(user) ? !is_flushed_later(user) : !flushes_operands(user)) return false;
    }
    return true;
}

static LLVMValueRef drop_flush(struct ir *ir, LLVMValueRef inst) {
    (void)ir;
    return ir_is_call_to(inst, FLUSH ".f32") && is_flushed_later(inst) ? LLVMGetOperand(inst, 0)
                                                                       : NULL;
}

void codegen_drop_flushes(struct ir *ir) {
    if (ir_module_flag(ir->module, PORTABLE_FLAG_FLUSH_DENORMALS)) ir_rewrite(ir, drop_flush);
}
