#include "codegen/effects.h"

#include "codegen/progress/markers.h"
#include "codegen/progress/spin.h"

bool effects_may_be_global(LLVMValueRef value) {
    if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMPointerTypeKind) return false;
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(value));
    return space != SPACE_SHARED && space != SPACE_LOCAL;
}

bool effects_may_write_global(LLVMValueRef inst) {
    if (LLVMIsAStoreInst(inst)) return effects_may_be_global(LLVMGetOperand(inst, 1));
    if (LLVMIsAAtomicRMWInst(inst) || LLVMIsAAtomicCmpXchgInst(inst) || LLVMIsAMemIntrinsic(inst))
        return effects_may_be_global(LLVMGetOperand(inst, 0));
    if (!LLVMIsACallInst(inst)) return false;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(inst); i++)
        if (effects_may_be_global(LLVMGetOperand(inst, i))) return true;
    return false;
}

bool effects_may_observe_others(LLVMValueRef inst) {
    return spin_is_shared_read(inst) && (!LLVMIsAAtomicRMWInst(inst) || LLVMGetFirstUse(inst));
}

bool effects_ends_barrier(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsAFenceInst(inst) || LLVMGetOrdering(inst) != LLVMAtomicOrderingAcquire) return false;
    LLVMValueRef previous = LLVMGetPreviousInstruction(inst);
    return previous && marker_is_barrier(previous) &&
           LLVMGetAtomicSyncScopeID(inst) == ir_sync_scope(ir, "workgroup");
}
