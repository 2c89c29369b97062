/* When a round ends and begins with the same test, such as for lane 0, the optimiser sends the
 * threads that fail it straight into the next round. They then have a loop of their own, where it
 * folds shuffles as if the others did not exist. It threads no jump through a convergent call, so
 * one on the only back edge makes all threads end each round together. */
#include "codegen/progress/latches.h"

#include "codegen/edit.h"
#include "codegen/progress/cfg.h"
#include "codegen/progress/markers.h"
#include "support/ir_build.h"

#define ANNOTATION "llvm.annotation"
#define PIN ANNOTATION ".i8.p0"

static bool holds_meeting(const struct cfg *cfg, const struct loop *loop, value_list meeting) {
    LIST_EACH (block, loop->blocks)
        IR_EACH_INSTRUCTION (inst, cfg->blocks[*block].ref)
            if (LLVMIsACallInst(inst) && edit_contains(meeting, ir_callee(inst))) return true;
    return false;
}

static void pin_end_of(struct ir *ir, LLVMBasicBlockRef block) {
    LLVMTypeRef pointer = LLVMPointerTypeInContext(ir->context, SPACE_GENERIC);
    LLVMTypeRef overloads[] = {ir->i8, pointer};
    unsigned id = LLVMLookupIntrinsicID(ANNOTATION, sizeof ANNOTATION - 1);
    LLVMValueRef pin = LLVMGetIntrinsicDeclaration(ir->module, id, overloads, 2);
    LLVMValueRef null = LLVMConstNull(pointer);
    LLVMValueRef arguments[] = {LLVMConstNull(ir->i8), null, null, ir_u32(ir, 0)};
    ir_position_before(ir, LLVMGetBasicBlockTerminator(block));
    LLVMValueRef call = LLVMBuildCall2(ir->builder, LLVMGlobalGetValueType(pin), pin, arguments,
                                       ARRAY_COUNT(arguments), "");
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex, ir_attribute(ir, "convergent", 0));
}

static void pin_function(struct ir *ir, LLVMValueRef function, value_list meeting) {
    if (!cfg_build(ir, function)->loops.count) return;
    ir_run_function_passes(ir, function, "loop-simplify");
    const struct cfg *cfg = cfg_build(ir, function);
    LIST_EACH (loop, cfg->loops) {
        if (!holds_meeting(cfg, loop, meeting)) continue;
        LIST_EACH (from, cfg->blocks[loop->header].predecessors)
            if (loop->contains[*from]) pin_end_of(ir, cfg->blocks[*from].ref);
    }
}

void latches_pin(struct ir *ir) {
    value_list meeting = marker_waiting_functions(ir);
    LIST_EACH (function, meeting)
        if (!LLVMIsDeclaration(*function)) pin_function(ir, *function, meeting);
}

/* The branch that alone leads to `block`, or NULL. */
static LLVMValueRef only_way_into(LLVMBasicBlockRef block) {
    LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    return use && !LLVMGetNextUse(use) ? LLVMIsABranchInst(LLVMGetUser(use)) : NULL;
}

static bool is_step(LLVMValueRef inst) {
    return edit_is_operation(inst, LLVMAdd) || edit_is_operation(inst, LLVMSub) ||
           LLVMIsAGetElementPtrInst(inst);
}

static bool is_plain_jump(LLVMValueRef inst) {
    return LLVMIsABranchInst(inst) && !LLVMIsConditional(inst);
}

/* Folds a block that only steps counters into the loop's last test, as the optimiser would have
 * without the pin. Running it again would also thread the jumps. */
static void fold_latch(struct ir *ir, LLVMBasicBlockRef latch) {
    LLVMValueRef test = only_way_into(latch), inst = LLVMGetFirstInstruction(latch);
    while (is_step(inst)) inst = LLVMGetNextInstruction(inst);
    if (!test || !is_plain_jump(inst)) return;
    LLVMBasicBlockRef header = LLVMGetSuccessor(inst, 0), last = LLVMGetInstructionParent(test);
    for (unsigned side = 0; side < LLVMGetNumSuccessors(test); side++)
        if (LLVMGetSuccessor(test, side) == header) return;

    ir_position_before(ir, test);
    while (is_step(inst = LLVMGetFirstInstruction(latch))) {
        LLVMInstructionRemoveFromParent(inst);
        LLVMInsertIntoBuilder(ir->builder, inst);
    }
    edit_redirect(last, latch, header);
    /* This renames the block in the header's phis. */
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(latch), LLVMBasicBlockAsValue(last));
    LLVMDeleteBasicBlock(latch);
}

void latches_release(struct ir *ir) {
    LLVMValueRef pin = LLVMGetNamedFunction(ir->module, PIN);
    if (!pin) return;
    value_list calls = ir_users(ir, pin);
    LIST_EACH (call, calls) {
        LLVMBasicBlockRef block = LLVMGetInstructionParent(*call);
        LLVMInstructionEraseFromParent(*call);
        fold_latch(ir, block);
    }
    LLVMDeleteFunction(pin);
}
