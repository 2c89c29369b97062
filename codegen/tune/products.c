/* Big-number code asks for the halves of a product apart, as mul.lo and mul.hi or as `a * b` and
 * __umulhi. One multiplication gives both. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/ir_build.h"

static bool extends(LLVMValueRef wide, LLVMOpcode how, LLVMValueRef word) {
    if (!LLVMIsAConstantInt(wide) || !LLVMIsAConstantInt(word))
        return edit_is_operation(wide, how) && LLVMGetOperand(wide, 0) == word;
    return how == LLVMZExt ? LLVMConstIntGetZExtValue(wide) == LLVMConstIntGetZExtValue(word)
                           : LLVMConstIntGetSExtValue(wide) == LLVMConstIntGetSExtValue(word);
}

/* Whether the block of `low` also multiplies `wide`, its first factor extended, by its second. */
static bool has_whole_product(LLVMValueRef low, LLVMValueRef wide) {
    IR_EACH_USE (use, wide) {
        LLVMValueRef whole = LLVMGetUser(use);
        if (edit_is_operation(whole, LLVMMul) &&
            LLVMGetInstructionParent(whole) == LLVMGetInstructionParent(low) &&
            extends(LLVMGetOperand(whole, LLVMGetOperand(whole, 0) == wide),
                    LLVMGetInstructionOpcode(wide), LLVMGetOperand(low, 1)))
            return true;
    }
    return false;
}

static LLVMValueRef widen(struct ir *ir, LLVMValueRef inst) {
    if (!edit_is_operation(inst, LLVMMul) || LLVMTypeOf(inst) != ir->i32 ||
        LLVMIsConstant(LLVMGetOperand(inst, 0)))
        return NULL;
    IR_EACH_USE (use, LLVMGetOperand(inst, 0)) {
        LLVMValueRef wide = LLVMGetUser(use);
        bool is_signed = LLVMIsASExtInst(wide);
        if ((!is_signed && !LLVMIsAZExtInst(wide)) || LLVMTypeOf(wide) != ir->i64 ||
            !has_whole_product(inst, wide))
            continue;
        LLVMValueRef a = ir_extend(ir, LLVMGetOperand(inst, 0), ir->i64, is_signed);
        LLVMValueRef b = ir_extend(ir, LLVMGetOperand(inst, 1), ir->i64, is_signed);
        return ir_resize(ir, ir_mul(ir, a, b), ir->i32);
    }
    return NULL;
}

void codegen_join_products(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (ir_rewrite_function(ir, function, widen))
            ir_run_function_passes(ir, function, "early-cse");
}
