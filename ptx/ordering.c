#include "ptx/ordering.h"

LLVMAtomicOrdering ptx_ordering(const struct ptx_inst *inst, LLVMAtomicOrdering otherwise) {
    static const LLVMAtomicOrdering orderings[] = {
        LLVMAtomicOrderingMonotonic,
        LLVMAtomicOrderingAcquire,
        LLVMAtomicOrderingRelease,
        LLVMAtomicOrderingAcquireRelease,
        LLVMAtomicOrderingSequentiallyConsistent,
    };
    int choice = ptx_choice(inst, ".relaxed|.acquire|.release|.acq_rel|.sc");
    return choice < 0 ? otherwise : orderings[choice];
}

unsigned ptx_sync_scope(struct ir *ir, const struct ptx_inst *inst) {
    const char *name = ptx_has(inst, ".cta|.cluster") ? "workgroup"
                       : ptx_has(inst, ".sys")        ? ""
                                                      : "agent";
    return ir_sync_scope(ir, name);
}

void ptx_fence(struct ir *ir, LLVMAtomicOrdering ordering, unsigned scope) {
    if (ordering != LLVMAtomicOrderingMonotonic)
        LLVMBuildFenceSyncScope(ir->builder, ordering, scope, "");
}

void ptx_fence_before(struct ir *ir, const struct ptx_inst *inst) {
    if (ptx_has(inst, ".release|.acq_rel"))
        ptx_fence(ir, LLVMAtomicOrderingRelease, ptx_sync_scope(ir, inst));
}

void ptx_fence_after(struct ir *ir, const struct ptx_inst *inst) {
    if (ptx_has(inst, ".acquire|.acq_rel"))
        ptx_fence(ir, LLVMAtomicOrderingAcquire, ptx_sync_scope(ir, inst));
}
