/* Two things that C++ leaves undefined and programs do all the same. nvcc's optimiser does not
 * exploit them, and LLVM's would. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "support/ir_build.h"

enum { LEAST_HASH_FACTOR = 31, LEAST_GENERATOR_FACTOR = 4099, LONGEST_UPDATE = 4 };

/* Whether `value`, after some more arithmetic, is stored at `variable`. */
static bool updates(LLVMValueRef value, LLVMValueRef variable, unsigned steps) {
    IR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAStoreInst(user)
                ? LLVMGetOperand(user, 1) == variable
                : steps && LLVMIsABinaryOperator(user) && updates(user, variable, steps - 1))
            return true;
    }
    return false;
}

/* As `hash = 31 * hash + c` and `seed * 1103515245` do, and no index: those need the promise that
 * they do not overflow. */
static bool scrambles(LLVMValueRef product, LLVMValueRef value, LLVMValueRef factor) {
    if (!LLVMIsAConstantInt(factor) || ir_bit_width(factor) > 64) return false;
    uint64_t constant = LLVMConstIntGetZExtValue(factor);
    if (constant % 2 == 0 || LLVMConstIntGetSExtValue(factor) < LEAST_HASH_FACTOR) return false;
    return constant >= LEAST_GENERATOR_FACTOR ||
           (LLVMIsALoadInst(value) && updates(product, LLVMGetOperand(value, 0), LONGEST_UPDATE));
}

static void let_wrap(LLVMValueRef inst) {
    LLVMSetNSW(inst, false);
    IR_EACH_USE (use, inst)
        if (edit_is_operation(LLVMGetUser(use), LLVMAdd) && LLVMGetNSW(LLVMGetUser(use)))
            let_wrap(LLVMGetUser(use));
}

static LLVMValueRef tolerate(struct ir *ir, LLVMValueRef inst) {
    if (edit_is_operation(inst, LLVMMul)) {
        LLVMValueRef a = LLVMGetOperand(inst, 0), b = LLVMGetOperand(inst, 1);
        if (scrambles(inst, a, b) || scrambles(inst, b, a)) let_wrap(inst);
    }
    /* Any byte but 0 is a true bool. */
    if (!LLVMIsATruncInst(inst) || LLVMTypeOf(inst) != ir->i1) return NULL;
    LLVMValueRef byte = LLVMGetOperand(inst, 0);
    unsigned range = ir_metadata_kind(ir, "range");
    if (!LLVMIsALoadInst(byte) || !LLVMGetMetadata(byte, range)) return NULL;
    LLVMSetMetadata(byte, range, NULL);
    return ir_ne(ir, byte, ir_int_like(byte, 0));
}

void codegen_tolerate_habits(struct ir *ir) { ir_rewrite(ir, tolerate); }
