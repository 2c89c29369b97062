#include "codegen/progress/markers.h"

#include "codegen/target.h"

#include <string.h>

bool marker_is_opaque(LLVMValueRef function) {
    return strncmp(ir_name(function), MARKER_OPAQUE, strlen(MARKER_OPAQUE)) == 0;
}

bool marker_is_converge(LLVMValueRef inst) { return ir_is_call_to(inst, MARKER_CONVERGE); }

bool marker_is_whole_warp(struct ir *ir, LLVMValueRef inst) {
    if (!marker_is_converge(inst) || !LLVMIsAConstantInt(LLVMGetOperand(inst, 0))) return false;
    uint64_t lanes = UINT64_MAX >> (64 - target_warp_size(ir));
    return (LLVMConstIntGetZExtValue(LLVMGetOperand(inst, 0)) & lanes) == lanes;
}

bool marker_is_barrier(LLVMValueRef inst) { return ir_is_call_to(inst, MARKER_BARRIER); }

bool marker_is_wave_fence(struct ir *ir, LLVMValueRef inst) {
    return LLVMGetAtomicSyncScopeID(inst) ==
           LLVMGetSyncScopeID(ir->context, "wavefront", strlen("wavefront"));
}

static void build_fence(struct ir *ir, LLVMAtomicOrdering ordering) {
    unsigned scope = LLVMGetSyncScopeID(ir->context, "workgroup", strlen("workgroup"));
    LLVMBuildFenceSyncScope(ir->builder, ordering, scope, "");
}

void marker_build_barrier(struct ir *ir) {
    build_fence(ir, LLVMAtomicOrderingRelease);
    ir_intrinsic(ir, MARKER_BARRIER, NULL, NULL, 0);
    build_fence(ir, LLVMAtomicOrderingAcquire);
}

void marker_remove_all(struct ir *ir) {
    LLVMValueRef marker = LLVMGetNamedFunction(ir->module, MARKER_CONVERGE);
    if (!marker) return;
    value_list calls = ir_users(ir, marker);
    LIST_EACH (call, calls) LLVMInstructionEraseFromParent(*call);
    LLVMDeleteFunction(marker);
}
