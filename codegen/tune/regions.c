/* Unrolled matrix code makes blocks of thousands of instructions. LLVM's scheduler takes time by
 * the square of that, and moves loads up until no register is free, which the allocator then takes
 * longer still to spill. So it gets them in regions, across whose ends it moves nothing. */
#include "codegen/matrix/matrix.h"
#include "codegen/passes.h"

enum { REGION_LENGTH = 400 };

static bool is_free(LLVMValueRef inst) {
    return LLVMIsAPHINode(inst) || LLVMIsABitCastInst(inst) || LLVMIsAIntToPtrInst(inst) ||
           LLVMIsAExtractElementInst(inst) || LLVMIsAInsertElementInst(inst) ||
           LLVMIsAShuffleVectorInst(inst);
}

/* A region ends before a product or a shuffle, and so parts no loads that could be joined. */
static void divide(struct ir *ir, LLVMBasicBlockRef block) {
    unsigned length = 0;
    IR_EACH_INSTRUCTION (inst, block) {
        length += !is_free(inst);
        if (length < REGION_LENGTH || !LLVMGetFirstUse(inst) ||
            !ir_is_call_to_any(inst, "llvm.amdgcn."))
            continue;
        ir_position_before(ir, inst);
        ir_intrinsic(ir, "llvm.amdgcn.sched.barrier", NULL, IR_VALUES(ir_u32(ir, 0)));
        length = 0;
    }
}

void codegen_limit_regions(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (matrix_has_products(ir, function))
            IR_EACH_BLOCK (block, function) divide(ir, block);
}
