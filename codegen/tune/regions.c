/* Unrolled matrix code makes blocks of thousands of instructions. LLVM's scheduler takes time by
 * the square of that, and moves loads up until no register is free, which the allocator then takes
 * longer still to spill. So it gets them in regions, across whose ends it moves nothing.
 *
 * A product by shuffles spreads each word of A over four registers, and the optimiser keeps those
 * for every later product with that A. One that has long been unused is moved anew instead. */
#include "codegen/matrix/matrix.h"
#include "codegen/passes.h"
#include "support/ir_build.h"

/* A shorter block is left whole, as it costs little time. So is one with more shuffles' results
 * live at once: the scheduler then spares many registers by another order of the whole. */
enum { LONGEST_BLOCK = 3000, MOST_SHUFFLES = 40 };
enum { REGION_LENGTH = 400, LONGEST_REST = 2 /* in regions */ };

static bool is_free(LLVMValueRef inst) {
    return LLVMIsAPHINode(inst) || LLVMIsABitCastInst(inst) || LLVMIsAIntToPtrInst(inst) ||
           LLVMIsAExtractElementInst(inst) || LLVMIsAInsertElementInst(inst) ||
           LLVMIsAShuffleVectorInst(inst);
}

static unsigned length_of(LLVMBasicBlockRef block) {
    unsigned length = 0;
    IR_EACH_INSTRUCTION (inst, block) length += !is_free(inst);
    return length;
}

static LLVMValueRef without_cast(LLVMValueRef value) {
    return LLVMIsABitCastInst(value) ? LLVMGetOperand(value, 0) : value;
}

/* Whether many shuffles' results are needed at once, as when a tile's products share their B. */
static bool shares_shuffles(struct ir *ir, LLVMBasicBlockRef block) {
    struct pointer_map needed = {0};
    unsigned count = 0;
    for (LLVMValueRef inst = LLVMGetLastInstruction(block); inst && !LLVMIsAPHINode(inst);
         inst = LLVMGetPreviousInstruction(inst)) {
        count -= pointer_map_get(&needed, inst);
        for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
            LLVMValueRef value = without_cast(LLVMGetOperand(inst, i));
            if (!ir_is_call_to(value, "llvm.amdgcn.ds.bpermute") || pointer_map_get(&needed, value))
                continue;
            pointer_map_set(ir->arena, &needed, value, 1);
            count++;
        }
        if (count > MOST_SHUFFLES) return true;
    }
    return false;
}

struct regions {
    unsigned current;
    struct pointer_map of_move; /* the region, from 1, in which a DPP move was last used */
    struct pointer_map repeats; /* a move, to the copy that stands for it by now */
    struct pointer_map sources; /* of this region's copies */
};

/* The empty statement keeps LLVM from seeing that the two are the same. */
static LLVMValueRef repeat_move(struct ir *ir, struct regions *regions, LLVMValueRef move) {
    LLVMValueRef source = LLVMGetOperand(move, 1);
    LLVMValueRef hidden = (LLVMValueRef)pointer_map_get(&regions->sources, source);
    if (!hidden) {
        struct assembly identity = {.text = "", .constraints = "=v,0,i"};
        hidden = ir_assembly(ir, identity, LLVMTypeOf(source),
                             IR_VALUES(source, ir_u32(ir, regions->current)));
        pointer_map_set(ir->arena, &regions->sources, source, (uintptr_t)hidden);
    }
    LLVMValueRef copy = LLVMInstructionClone(move);
    LLVMSetOperand(copy, 1, hidden);
    LLVMInsertIntoBuilder(ir->builder, copy);
    return copy;
}

static void renew_operands(struct ir *ir, struct regions *regions, LLVMValueRef inst) {
    for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
        LLVMValueRef operand = LLVMGetOperand(inst, i);
        LLVMValueRef move = without_cast(operand);
        unsigned last = pointer_map_get(&regions->of_move, move);
        if (!last) continue;
        pointer_map_set(ir->arena, &regions->of_move, move, regions->current);
        ir_position_before(ir, inst);
        if (regions->current > last + LONGEST_REST)
            pointer_map_set(ir->arena, &regions->repeats, move,
                            (uintptr_t)repeat_move(ir, regions, move));
        LLVMValueRef copy = (LLVMValueRef)pointer_map_get(&regions->repeats, move);
        if (copy) LLVMSetOperand(inst, i, ir_bitcast(ir, copy, LLVMTypeOf(operand)));
    }
}

/* A region ends before a product or a shuffle, and so parts no loads that could be joined. */
static void divide(struct ir *ir, LLVMBasicBlockRef block) {
    struct regions regions = {.current = 1};
    unsigned length = 0;
    IR_EACH_INSTRUCTION (inst, block) {
        length += !is_free(inst);
        if (!LLVMGetFirstUse(inst) || !ir_is_call_to_any(inst, "llvm.amdgcn.")) continue;
        if (length >= REGION_LENGTH) {
            ir_position_before(ir, inst);
            ir_intrinsic(ir, "llvm.amdgcn.sched.barrier", NULL, IR_VALUES(ir_u32(ir, 0)));
            length = 0;
            regions.current++;
            regions.sources = (struct pointer_map){0};
        }
        renew_operands(ir, &regions, inst);
        if (ir_is_call_to_any(inst, "llvm.amdgcn.update.dpp."))
            pointer_map_set(ir->arena, &regions.of_move, inst, regions.current);
    }
}

void codegen_limit_regions(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module)
        if (matrix_has_products(ir, function))
            IR_EACH_BLOCK (block, function)
                if (length_of(block) > LONGEST_BLOCK && !shares_shuffles(ir, block))
                    divide(ir, block);
}
