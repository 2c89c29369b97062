/* The back end combines the lanes of an atomic on one address, so that one lane does it for all.
 * Under `if (threadIdx.x == 0)` the program has done that already. An offset that seems to differ
 * between the lanes keeps the back end from doing it again. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/ir_build.h"

enum { MAX_DEPTH = 4, WARP_LANES = 31 };

static bool numbers_lanes(LLVMValueRef value) {
    if (edit_is_operation(value, LLVMAnd)) {
        LLVMValueRef mask = LLVMGetOperand(value, 1);
        return LLVMIsAConstantInt(mask) && ir_bit_width(mask) <= 64 &&
               (LLVMConstIntGetZExtValue(mask) & WARP_LANES) == WARP_LANES &&
               numbers_lanes(LLVMGetOperand(value, 0));
    }
    return ir_is_call_to(value, "llvm.amdgcn.workitem.id.x") ||
           ir_is_call_to_any(value, "llvm.amdgcn.mbcnt.");
}

static bool picks_one_lane(LLVMValueRef condition, bool outcome, unsigned depth) {
    if (depth < MAX_DEPTH && edit_is_operation(condition, outcome ? LLVMAnd : LLVMOr))
        return picks_one_lane(LLVMGetOperand(condition, 0), outcome, depth + 1) ||
               picks_one_lane(LLVMGetOperand(condition, 1), outcome, depth + 1);
    return LLVMIsAICmpInst(condition) &&
           LLVMGetICmpPredicate(condition) == (outcome ? LLVMIntEQ : LLVMIntNE) &&
           (numbers_lanes(LLVMGetOperand(condition, 0)) ||
            numbers_lanes(LLVMGetOperand(condition, 1)));
}

static bool has_one_lane(LLVMBasicBlockRef block) {
    for (unsigned depth = 0; depth < MAX_DEPTH; depth++) {
        LLVMUseRef entry = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
        if (!entry || LLVMGetNextUse(entry) || !LLVMIsABranchInst(LLVMGetUser(entry))) return false;
        LLVMValueRef branch = LLVMGetUser(entry);
        if (LLVMIsConditional(branch) &&
            picks_one_lane(LLVMGetCondition(branch), LLVMGetSuccessor(branch, 0) == block, 0))
            return true;
        block = LLVMGetInstructionParent(branch);
    }
    return false;
}

static LLVMValueRef keep_as_written(struct ir *ir, LLVMValueRef inst) {
    if (!LLVMIsAAtomicRMWInst(inst) || !has_one_lane(LLVMGetInstructionParent(inst))) return NULL;
    LLVMValueRef zero = ir_resize(ir, edit_opaque_zero(ir, "=v,0"), ir->i64);
    LLVMSetOperand(inst, 0,
                   LLVMBuildGEP2(ir->builder, ir->i8, LLVMGetOperand(inst, 0), &zero, 1, ""));
    return NULL;
}

void codegen_keep_lone_atomics(struct ir *ir) { ir_rewrite(ir, keep_as_written); }
