#include "codegen/progress/spin.h"

#include "codegen/progress/markers.h"
#include "codegen/progress/retry.h"
#include "codegen/progress/rings.h"

struct search {
    const struct cfg *cfg;
    const struct loop *loop;
    value_list instructions, polling_functions;
    bool has_fence, has_polling_call;
};

static bool in_loop(const struct search *search, LLVMValueRef value) {
    return cfg_in(search->cfg, search->loop->contains, value);
}

static bool is_header_phi(const struct search *search, LLVMValueRef value) {
    return LLVMIsAPHINode(value) && cfg_block_of(search->cfg, value) == search->loop->header;
}

bool spin_is_shared_read(LLVMValueRef inst) {
    if (LLVMIsALoadInst(inst)) return LLVMGetVolatile(inst) || LLVMIsAtomic(inst);
    return LLVMIsAAtomicRMWInst(inst) || LLVMIsAAtomicCmpXchgInst(inst);
}

LLVMValueRef spin_base_of(LLVMValueRef access) {
    LLVMValueRef pointer = edit_address_of(access);
    while (LLVMIsAGetElementPtrInst(pointer) || LLVMIsAAddrSpaceCastInst(pointer) ||
           LLVMIsAConstantExpr(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

value_list spin_polling_functions(struct ir *ir) {
    value_list readers = {0};
    IR_EACH_FUNCTION (function, ir->module) {
        bool reads = false;
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (inst, block) reads |= spin_is_shared_read(inst);
        if (reads && !marker_is_opaque(function)) LIST_PUSH(ir->arena, readers, function);
    }
    return edit_with_callers(ir, readers);
}

/* Marks `value`, and returns whether it was marked before. */
static bool revisits(const struct search *search, struct pointer_map *seen, LLVMValueRef value) {
    if (pointer_map_get(seen, value)) return true;
    pointer_map_set(search->cfg->ir->arena, seen, value, true);
    return false;
}

static bool may_be_zero_step(LLVMValueRef step) {
    if (LLVMIsAZExtInst(step) || LLVMIsASExtInst(step))
        return LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(step, 0))) == 1;
    return LLVMIsASelectInst(step) || LLVMIsACallInst(step);
}

/* Whether `value` is computed from what this round has read from other threads. */
static bool is_polled(const struct search *search, struct pointer_map *seen, LLVMValueRef value) {
    if (!in_loop(search, value) || is_header_phi(search, value) || revisits(search, seen, value))
        return false;
    if (spin_is_shared_read(value)) return true;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (is_polled(search, seen, LLVMGetOperand(value, i))) return true;
    return false;
}

static bool is_extremum(LLVMValueRef inst) {
    return ir_is_call_to_any(inst, "llvm.smax.") || ir_is_call_to_any(inst, "llvm.smin.") ||
           ir_is_call_to_any(inst, "llvm.umax.") || ir_is_call_to_any(inst, "llvm.umin.");
}

/* Whether `next`, the value of `phi` in the next round, can equal it. */
static bool may_stay(const struct search *search, struct pointer_map *seen, LLVMValueRef phi,
                     LLVMValueRef next) {
    if (next == phi || !in_loop(search, next)) return true;
    if (revisits(search, seen, next)) return false;
    bool is_choice = LLVMIsAPHINode(next) || LLVMIsASelectInst(next);
    bool is_step = LLVMGetInstructionOpcode(next) == LLVMAdd || LLVMIsAGetElementPtrInst(next);
    bool is_update = is_step || LLVMGetInstructionOpcode(next) == LLVMSub || is_extremum(next);
    if (is_update && is_polled(search, &(struct pointer_map){0}, next))
        for (int i = 0; i < LLVMGetNumOperands(next); i++)
            if (LLVMGetOperand(next, i) == phi) return true;
    for (int i = LLVMIsASelectInst(next) ? 1 : 0; i < LLVMGetNumOperands(next); i++) {
        LLVMValueRef operand = LLVMGetOperand(next, i);
        if (is_choice ? may_stay(search, seen, phi, operand) : is_step && may_be_zero_step(operand))
            return true;
    }
    return false;
}

static bool phi_advances(const struct search *search, LLVMValueRef phi) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        unsigned from = cfg_number(search->cfg, LLVMGetIncomingBlock(phi, i));
        if (from != NO_BLOCK && search->loop->contains[from] &&
            may_stay(search, &(struct pointer_map){0}, phi, LLVMGetIncomingValue(phi, i)))
            return false;
    }
    return true;
}

static bool is_only_tested_for_zero(LLVMValueRef inst) {
    IR_EACH_USE (use, inst) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAICmpInst(user) || !LLVMIsNull(LLVMGetOperand(user, 1))) return false;
    }
    return LLVMGetFirstUse(inst) != NULL;
}

/* An addition that nothing in the loop undoes hands out tickets; it does not wait. One that counts
 * up and asks only whether it was the first is a lock. */
static bool is_ticket(const struct search *search, LLVMValueRef inst) {
    if (!LLVMIsAAtomicRMWInst(inst)) return false;
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(inst);
    bool counts = operation == LLVMAtomicRMWBinOpAdd || operation == LLVMAtomicRMWBinOpSub ||
                  operation == LLVMAtomicRMWBinOpUIncWrap ||
                  operation == LLVMAtomicRMWBinOpUDecWrap;
    LLVMValueRef step = LLVMGetOperand(inst, 1);
    if (!counts || LLVMIsNull(step)) return false;
    bool counts_up = operation == LLVMAtomicRMWBinOpUIncWrap ||
                     (operation == LLVMAtomicRMWBinOpAdd && LLVMIsAConstantInt(step) &&
                      LLVMConstIntGetSExtValue(step) > 0);
    if (counts_up && is_only_tested_for_zero(inst)) return false;
    LIST_EACH (other, search->instructions)
        if (*other != inst && LLVMIsAAtomicRMWInst(*other) &&
            LLVMGetOperand(*other, 0) == LLVMGetOperand(inst, 0) &&
            (LLVMGetAtomicRMWBinOp(*other) != operation || LLVMGetOperand(*other, 1) != step))
            return false;
    return true;
}

/* An address that is new in each round belongs to a search, such as a hash table's probing. */
static bool advances(const struct search *search, struct pointer_map *seen, LLVMValueRef value) {
    if (!in_loop(search, value) || revisits(search, seen, value)) return false;
    if (is_header_phi(search, value)) return phi_advances(search, value);
    if (is_ticket(search, value)) return true;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (advances(search, seen, LLVMGetOperand(value, i))) return true;
    return false;
}

static bool restores(LLVMValueRef write, LLVMValueRef claim) {
    bool is_store = LLVMIsAStoreInst(write) && (LLVMGetVolatile(write) || LLVMIsAtomic(write));
    bool is_exchange =
        LLVMIsAAtomicRMWInst(write) && LLVMGetAtomicRMWBinOp(write) == LLVMAtomicRMWBinOpXchg;
    if (!is_store && !is_exchange) return false;
    /* The address often leaves the loop through a phi, which hides its base. */
    return LLVMGetOperand(write, is_exchange) == LLVMGetOperand(claim, 1) &&
           (spin_base_of(write) == spin_base_of(claim) || LLVMIsAPHINode(spin_base_of(write)));
}

/* A search for a slot that its taker frees again waits for one, as in a pool of locks. */
static bool is_given_back(const struct search *search, LLVMValueRef claim) {
    if (!LLVMIsAAtomicCmpXchgInst(claim)) return false;
    const struct cfg *cfg = search->cfg;
    block_list later = cfg_reach(cfg, search->loop->header, NO_BLOCK);
    LIST_EACH (block, later)
        IR_EACH_INSTRUCTION (inst, cfg->blocks[*block].ref)
            if (!search->loop->contains[*block] && restores(inst, claim)) return true;
    return false;
}

static bool is_polling_call(const struct search *search, LLVMValueRef inst) {
    return LLVMIsACallInst(inst) &&
           (!ir_callee(inst) || edit_contains(search->polling_functions, ir_callee(inst))) &&
           !LLVMIsAInlineAsm(LLVMGetCalledValue(inst));
}

static bool is_poll(const struct search *search, LLVMValueRef inst) {
    if (is_polling_call(search, inst)) return true;
    if (LLVMIsALoadInst(inst)) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(inst, 0)));
        /* A callee may leave what it read on the stack. */
        if (space == SPACE_LOCAL) return search->has_polling_call;
        if (space == SPACE_CONSTANT) return false;
        if (!spin_is_shared_read(inst) && !search->has_fence && !search->has_polling_call)
            return false;
    } else if (!spin_is_shared_read(inst) || is_ticket(search, inst)) {
        return false;
    }
    return !advances(search, &(struct pointer_map){0}, LLVMGetOperand(inst, 0)) ||
           is_given_back(search, inst);
}

/* Whether a round can pass with neither a barrier nor a lock-free retry. */
static bool can_circle_idly(const struct search *search) {
    const struct cfg *cfg = search->cfg;
    block_set closed = cfg_new_set(cfg);
    LIST_EACH (inst, search->instructions)
        if (retry_is_lock_free(cfg, search->loop, *inst)) closed[cfg_block_of(cfg, *inst)] = true;
    block_list open = {0};
    LIST_PUSH(cfg->ir->arena, open, search->loop->header);
    while (open.count) {
        unsigned block = open.items[--open.count];
        if (closed[block] || cfg->blocks[block].has_barrier) continue;
        closed[block] = true;
        LIST_EACH (next, cfg->blocks[block].successors) {
            if (*next == search->loop->header) return true;
            if (search->loop->contains[*next]) LIST_PUSH(cfg->ir->arena, open, *next);
        }
    }
    return false;
}

/* Whether leaving the loop depends on one of the polls, by data or by control. */
static bool decides_exit(const struct search *search, value_list polls) {
    const struct cfg *cfg = search->cfg;
    struct pointer_map seen = {0};
    value_list open = {0};
    LIST_EACH (poll, polls) LIST_PUSH(cfg->ir->arena, open, *poll);
    while (open.count) {
        LLVMValueRef inst = open.items[--open.count];
        if (!in_loop(search, inst) || revisits(search, &seen, inst)) continue;
        IR_EACH_USE (use, inst) LIST_PUSH(cfg->ir->arena, open, LLVMGetUser(use));
        if (!LLVMIsATerminatorInst(inst)) continue;
        unsigned join = cfg->blocks[cfg_block_of(cfg, inst)].join;
        if (join == NO_BLOCK || !search->loop->contains[join]) return true;
        LLVMValueRef phi = LLVMGetFirstInstruction(cfg->blocks[join].ref);
        for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
            LIST_PUSH(cfg->ir->arena, open, phi);
    }
    return false;
}

static value_list find_polls(struct search *search) {
    struct arena *arena = search->cfg->ir->arena;
    LIST_EACH (block, search->loop->blocks)
        IR_EACH_INSTRUCTION (inst, search->cfg->blocks[*block].ref) {
            LIST_PUSH(arena, search->instructions, inst);
            search->has_fence |=
                LLVMIsAFenceInst(inst) && !marker_is_wave_fence(search->cfg->ir, inst);
            search->has_polling_call |= is_polling_call(search, inst);
        }
    value_list polls = {0};
    LIST_EACH (inst, search->instructions)
        if (is_poll(search, *inst)) LIST_PUSH(arena, polls, *inst);
    return polls;
}

static struct spin as_ring(const struct search *search) {
    struct arena *arena = search->cfg->ir->arena;
    struct spin ring = {search->loop, {0}, {0}};
    LIST_EACH (inst, search->instructions) {
        value_list signals = ring_signals(search->cfg, search->loop, *inst);
        if (signals.count) LIST_PUSH(arena, ring.polls, *inst);
        LIST_EACH (signal, signals) LIST_PUSH(arena, ring.signals, *signal);
    }
    return ring;
}

spin_list spin_find(const struct cfg *cfg, value_list polling_functions) {
    spin_list spins = {0};
    LIST_EACH (loop, cfg->loops) {
        struct search search = {cfg, loop, .polling_functions = polling_functions};
        struct spin spin = {loop, find_polls(&search), {0}};
        if (!decides_exit(&search, spin.polls)) spin = as_ring(&search);
        if (decides_exit(&search, spin.polls) && can_circle_idly(&search))
            LIST_PUSH(cfg->ir->arena, spins, spin);
    }
    return spins;
}

block_refs spin_headers(const struct cfg *cfg, value_list polling_functions) {
    spin_list spins = spin_find(cfg, polling_functions);
    block_refs headers = {0};
    LIST_EACH (spin, spins) LIST_PUSH(cfg->ir->arena, headers, cfg->blocks[spin->loop->header].ref);
    return headers;
}
