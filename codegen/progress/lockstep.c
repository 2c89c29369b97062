/* Older code lets the lanes of a warp talk through memory with no __syncwarp between. Two of its
 * habits often work under nvcc and not LLVM 22: reading what a leading lane has just written, and
 * reading at `lane ^ distance`. They get a barrier for the compiler, which is no instruction. */
#include "codegen/edit.h"
#include "codegen/passes.h"
#include "codegen/progress/cfg.h"
#include "codegen/progress/markers.h"
#include "support/ir_build.h"

enum { MOST_LEADERS = 32, LONGEST_TRACE = 8 };

struct survey {
    const struct cfg *cfg;
    value_list waiting; /* the functions that hold a barrier or a warp operation */
    value_list places;
};

static bool is_atomic(LLVMValueRef inst) {
    return LLVMIsAAtomicRMWInst(inst) || LLVMIsAAtomicCmpXchgInst(inst);
}

/* What a local variable holds, if `value` reads one that is set once; else `value`. */
static LLVMValueRef resolved(LLVMValueRef value) {
    if (!LLVMIsALoadInst(value)) return value;
    LLVMValueRef variable = LLVMGetOperand(value, 0), stored = NULL;
    if (!LLVMIsAAddrSpaceCastInst(variable) || !LLVMIsAAllocaInst(LLVMGetOperand(variable, 0)))
        return value;
    IR_EACH_USE (use, variable) {
        if (!LLVMIsAStoreInst(LLVMGetUser(use))) continue;
        if (stored) return value;
        stored = LLVMGetOperand(LLVMGetUser(use), 0);
    }
    return stored ? stored : value;
}

static LLVMValueRef base_of(LLVMValueRef access) {
    LLVMValueRef pointer = edit_address_of(access);
    for (unsigned step = 0; step < LONGEST_TRACE; step++) {
        pointer = resolved(pointer);
        if (!LLVMIsAGetElementPtrInst(pointer) && !LLVMIsAAddrSpaceCastInst(pointer) &&
            !LLVMIsAConstantExpr(pointer))
            break;
        pointer = LLVMGetOperand(pointer, 0);
    }
    return pointer;
}

static bool is_in_shared(LLVMValueRef access) {
    return LLVMGetPointerAddressSpace(LLVMTypeOf(base_of(access))) == SPACE_SHARED;
}

static bool is_message(LLVMValueRef inst) {
    return LLVMIsAStoreInst(inst) && (LLVMGetVolatile(inst) || is_in_shared(inst));
}

/* Atomics are still calls, so any call that is given the variable counts. */
static bool may_receive(LLVMValueRef inst, LLVMValueRef message) {
    if (LLVMIsALoadInst(inst) || is_atomic(inst))
        return base_of(inst) == base_of(message) ||
               (LLVMGetVolatile(inst) && LLVMGetVolatile(message));
    return LLVMIsACallInst(inst) && !LLVMIsAIntrinsicInst(inst) &&
           base_of(inst) == base_of(message);
}

/* What may read the message from `first` on, before any wait. */
static value_list receivers(const struct survey *survey, LLVMValueRef message, LLVMValueRef first) {
    const struct cfg *cfg = survey->cfg;
    block_set seen = cfg_new_set(cfg);
    value_list found = {0}, open = {0};
    LIST_PUSH(cfg->ir->arena, open, first);
    while (open.count) {
        LLVMValueRef inst = open.items[--open.count];
        unsigned block = cfg_block_of(cfg, inst);
        for (; inst && !edit_contains(survey->waiting, ir_callee(inst));
             inst = LLVMGetNextInstruction(inst))
            if (may_receive(inst, message)) LIST_PUSH(cfg->ir->arena, found, inst);
        if (inst) continue;
        LIST_EACH (next, cfg->blocks[block].successors) {
            if (!seen[*next])
                LIST_PUSH(cfg->ir->arena, open, LLVMGetFirstInstruction(cfg->blocks[*next].ref));
            seen[*next] = true;
        }
    }
    return found;
}

/* A function is often told the lane. */
static bool may_be_lane(LLVMValueRef value, unsigned depth) {
    value = resolved(value);
    if (LLVMIsAArgument(value)) return !ir_is_kernel(LLVMGetParamParent(value));
    if (ir_is_call_to(value, "__carmine_sreg_tid_x") ||
        ir_is_call_to(value, "__carmine_sreg_laneid"))
        return true;
    if (!depth || !(LLVMIsABinaryOperator(value) || LLVMIsACastInst(value))) return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (may_be_lane(LLVMGetOperand(value, i), depth - 1)) return true;
    return false;
}

static bool picks_leaders(LLVMValueRef condition) {
    if (!LLVMIsAICmpInst(condition)) return false;
    for (int i = 0; i < 2; i++) {
        LLVMValueRef bound = LLVMGetOperand(condition, i);
        if (LLVMIsAConstantInt(bound) && ir_bit_width(bound) <= 64 &&
            LLVMConstIntGetZExtValue(bound) < MOST_LEADERS &&
            may_be_lane(LLVMGetOperand(condition, !i), LONGEST_TRACE))
            return true;
    }
    return false;
}

static void note_place(struct survey *survey, LLVMValueRef inst) {
    if (!edit_contains(survey->places, inst))
        LIST_PUSH(survey->cfg->ir->arena, survey->places, inst);
}

/* LLVM would have the other lanes read in an `else` of their own, which may run first. */
static void note_join(struct survey *survey, unsigned branch) {
    const struct cfg *cfg = survey->cfg;
    unsigned join = cfg->blocks[branch].join;
    if (join == NO_BLOCK || !picks_leaders(cfg_condition(cfg, branch))) return;
    LLVMValueRef first = LLVMGetFirstInstruction(cfg->blocks[join].ref);
    while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
    block_list region = cfg_reach(cfg, branch, join);
    for (size_t i = 1; i < region.count; i++)
        IR_EACH_INSTRUCTION (inst, cfg->blocks[region.items[i]].ref)
            if (is_message(inst) && receivers(survey, inst, first).count) {
                note_place(survey, first);
                return;
            }
}

static bool reads_partner(LLVMValueRef inst) {
    if (!LLVMIsALoadInst(inst) || LLVMGetVolatile(inst) || !is_in_shared(inst)) return false;
    LLVMValueRef index = LLVMGetOperand(inst, 0);
    if (LLVMIsAGetElementPtrInst(index))
        index = LLVMGetOperand(index, LLVMGetNumOperands(index) - 1);
    if (LLVMIsACastInst(index)) index = LLVMGetOperand(index, 0);
    return edit_is_operation(resolved(index), LLVMXor) && may_be_lane(index, LONGEST_TRACE);
}

/* LLVM knows that a lane's own store is not to that place, and would read before it. */
static void note_partners(struct survey *survey, value_list instructions) {
    bool has_any = false;
    LIST_EACH (inst, instructions) has_any |= reads_partner(*inst);
    LIST_EACH (inst, instructions) {
        if (!has_any || !is_message(*inst) || cfg_block_of(survey->cfg, *inst) == NO_BLOCK)
            continue;
        value_list reads = receivers(survey, *inst, *inst);
        LIST_EACH (read, reads)
            if (reads_partner(*read)) note_place(survey, *read);
    }
}

static bool has_message(value_list instructions) {
    LIST_EACH (inst, instructions)
        if (is_message(*inst)) return true;
    return false;
}

void codegen_keep_lockstep(struct ir *ir) {
    value_list waiting = marker_waiting_functions(ir);
    IR_EACH_FUNCTION (function, ir->module) {
        value_list instructions = ir_instructions(ir, function);
        if (!has_message(instructions)) continue;
        struct survey survey = {cfg_build(ir, function), waiting, {0}};
        for (unsigned block = 0; block < survey.cfg->count; block++) note_join(&survey, block);
        note_partners(&survey, instructions);
        LIST_EACH (place, survey.places) {
            ir_position_before(ir, *place);
            LLVMBuildFenceSyncScope(ir->builder, LLVMAtomicOrderingAcquireRelease,
                                    ir_sync_scope(ir, "wavefront"), "");
            ir_intrinsic(ir, "llvm.amdgcn.wave.barrier", NULL, NULL, 0);
        }
    }
}
