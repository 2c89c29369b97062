#include "codegen/progress/lane_masks.h"

#include "codegen/target.h"
#include "support/ir_build.h"

LLVMValueRef lane_masks_ballot(struct ir *ir, LLVMValueRef predicate) {
    LLVMTypeRef own = ir_int_type(ir, ir->gpu->wave_size);
    return ir_resize(ir, ir_intrinsic(ir, "llvm.amdgcn.ballot", own, &predicate, 1), ir->i64);
}

LLVMValueRef lane_masks_of_members(struct ir *ir, LLVMValueRef members) {
    members = ir_and(ir, members, ir_u64(ir, UINT64_MAX >> (64 - target_warp_size(ir))));
    if (target_warp_size(ir) == ir->gpu->wave_size) return members;
    LLVMValueRef all = ir_u32(ir, UINT32_MAX);
    LLVMValueRef lane =
        ir_intrinsic(ir, "llvm.amdgcn.mbcnt.lo", NULL, IR_VALUES(all, ir_u32(ir, 0)));
    lane = ir_intrinsic(ir, "llvm.amdgcn.mbcnt.hi", NULL, IR_VALUES(all, lane));
    return ir_shl(ir, members, ir_resize(ir, ir_and(ir, lane, ir_u32(ir, 32)), ir->i64));
}

LLVMValueRef lane_masks_overlap(struct ir *ir, LLVMValueRef a, LLVMValueRef b) {
    return ir_ne(ir, ir_and(ir, a, b), ir_u64(ir, 0));
}
