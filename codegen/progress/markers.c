#include "codegen/progress/markers.h"

#include "codegen/edit.h"
#include "codegen/target.h"

bool marker_is_opaque(LLVMValueRef function) { return ir_name_starts(function, MARKER_OPAQUE); }

bool marker_is_converge(LLVMValueRef inst) { return ir_is_call_to(inst, MARKER_CONVERGE); }

enum meeting_kind marker_kind(LLVMValueRef meeting) {
    return LLVMConstIntGetZExtValue(LLVMGetOperand(meeting, 3));
}

bool marker_is_offer(LLVMValueRef inst) { return ir_is_call_to(inst, MARKER_OFFER); }

bool marker_is_whole_warp(struct ir *ir, LLVMValueRef inst) {
    if (!marker_is_converge(inst) || !LLVMIsAConstantInt(LLVMGetOperand(inst, 0))) return false;
    uint64_t lanes = UINT64_MAX >> (64 - target_warp_size(ir));
    return (LLVMConstIntGetZExtValue(LLVMGetOperand(inst, 0)) & lanes) == lanes;
}

bool marker_is_barrier(LLVMValueRef inst) { return ir_is_call_to(inst, MARKER_BARRIER); }

bool marker_is_wave_fence(struct ir *ir, LLVMValueRef inst) {
    return LLVMGetAtomicSyncScopeID(inst) == ir_sync_scope(ir, "wavefront");
}

static void build_fence(struct ir *ir, LLVMAtomicOrdering ordering) {
    unsigned scope = ir_sync_scope(ir, "workgroup");
    LLVMBuildFenceSyncScope(ir->builder, ordering, scope, "");
}

void marker_build_barrier(struct ir *ir) {
    build_fence(ir, LLVMAtomicOrderingRelease);
    ir_intrinsic(ir, MARKER_BARRIER, NULL, NULL, 0);
    build_fence(ir, LLVMAtomicOrderingAcquire);
}

value_list marker_remove(struct ir *ir, const char *name) {
    LLVMValueRef marker = LLVMGetNamedFunction(ir->module, name);
    value_list functions = {0};
    if (!marker) return functions;
    value_list calls = ir_users(ir, marker);
    LIST_EACH (call, calls) {
        if (!edit_contains(functions, ir_function_of(*call)))
            LIST_PUSH(ir->arena, functions, ir_function_of(*call));
        edit_replace(*call, LLVMGetOperand(*call, 0));
    }
    LLVMDeleteFunction(marker);
    return functions;
}

value_list marker_waiting_functions(struct ir *ir) {
    value_list markers = {0};
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_name_starts(function, MARKER_CONVERGE) ||
            function == LLVMGetNamedFunction(ir->module, MARKER_BARRIER))
            LIST_PUSH(ir->arena, markers, function);
    return edit_with_callers(ir, markers);
}
