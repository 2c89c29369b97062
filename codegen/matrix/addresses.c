/* ldmatrix shuffles an address for each matrix, and a kernel's addresses mostly differ by
 * constants. Applying the constant after the shuffle lets them share one. */
#include "codegen/passes.h"
#include "support/ir_build.h"

static bool changes_by_constants(LLVMValueRef value) {
    if (!LLVMIsAInstruction(value)) return false;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode != LLVMAdd && opcode != LLVMOr && opcode != LLVMXor && opcode != LLVMGetElementPtr)
        return false;
    for (int i = 1; i < LLVMGetNumOperands(value); i++)
        if (!LLVMIsConstant(LLVMGetOperand(value, i))) return false;
    return true;
}

static bool is_shared_pointer(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
           LLVMGetPointerAddressSpace(type) == SPACE_SHARED;
}

static bool keeps_address(struct ir *ir, LLVMValueRef value) {
    if (LLVMIsAPtrToIntInst(value)) return is_shared_pointer(LLVMGetOperand(value, 0));
    return LLVMIsAIntToPtrInst(value) && LLVMTypeOf(LLVMGetOperand(value, 0)) == ir->i32;
}

/* `value`, a word or a pointer to shared memory, as the lane at `source` holds it. */
static LLVMValueRef shuffle_root(struct ir *ir, LLVMValueRef source, LLVMValueRef value) {
    if (changes_by_constants(value) || keeps_address(ir, value)) {
        LLVMValueRef root = shuffle_root(ir, source, LLVMGetOperand(value, 0));
        LLVMValueRef again = LLVMInstructionClone(value);
        LLVMSetOperand(again, 0, root);
        LLVMInsertIntoBuilder(ir->builder, again);
        return again;
    }
    bool is_pointer = is_shared_pointer(value);
    LLVMValueRef word = is_pointer ? LLVMBuildPtrToInt(ir->builder, value, ir->i32, "") : value;
    word = ir_intrinsic(ir, "llvm.amdgcn.ds.bpermute", NULL, IR_VALUES(source, word));
    return is_pointer ? LLVMBuildIntToPtr(ir->builder, word, LLVMTypeOf(value), "") : word;
}

void codegen_share_matrix_addresses(struct ir *ir) {
    LLVMValueRef shuffle = LLVMGetNamedFunction(ir->module, "llvm.amdgcn.ds.bpermute");
    value_list calls = shuffle ? ir_users(ir, shuffle) : (value_list){0};
    bool changed = false;
    LIST_EACH (call, calls) {
        value_list users = ir_users(ir, *call);
        if (users.count != 1 || !is_shared_pointer(users.items[0])) continue;
        ir_position_before(ir, *call);
        LLVMReplaceAllUsesWith(
            *call, shuffle_root(ir, LLVMGetOperand(*call, 0), LLVMGetOperand(*call, 1)));
        changed = true;
    }
    if (changed) ir_run_passes(ir, "function(early-cse,instcombine<no-verify-fixpoint>)");
}
