/* Turns an NVPTX module into an AMDGPU one, as far as names differ and meanings do not. */
#include "codegen/passes.h"
#include "codegen/target.h"

static const struct {
    const char *nvptx, *amdgpu;
} scopes[] = {{"block", "workgroup"}, {"cluster", "agent"}, {"device", "agent"}};

static LLVMValueRef rename_scope(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsAtomic(inst)) return NULL;
    for (size_t i = 0; i < ARRAY_COUNT(scopes); i++)
        if (LLVMGetAtomicSyncScopeID(inst) == ir_sync_scope(ir, scopes[i].nvptx))
            LLVMSetAtomicSyncScopeID(inst, ir_sync_scope(ir, scopes[i].amdgpu));
    return NULL;
}

void codegen_retarget(struct ir *ir) {
    target_stamp(ir, ir->module);
    codegen_set_attributes(ir);
    codegen_move_stack(ir);
    ir_rewrite(ir, rename_scope);
}

/* Clang reads variadic arguments as NVPTX lays them out, so they are packed before retargeting. */
void codegen_expand_variadics(struct ir *ir) {
    bool any = false;
    IR_EACH_FUNCTION (function, ir->module)
        any |= LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)) && LLVMGetFirstUse(function);
    if (any) ir_run_passes(ir, "expand-variadics");
}
