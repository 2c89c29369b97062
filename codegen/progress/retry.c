#include "codegen/progress/retry.h"

enum truth { IS_FALSE, IS_TRUE, IS_UNKNOWN };

static LLVMValueRef strip_casts(LLVMValueRef value) {
    while (LLVMIsACastInst(value) || LLVMIsAFreezeInst(value)) value = LLVMGetOperand(value, 0);
    return value;
}

/* Field 0 of a swap is what it found, and field 1 whether it succeeded. */
static bool is_field(LLVMValueRef value, LLVMValueRef swap, unsigned field) {
    return LLVMIsAExtractValueInst(value) && LLVMGetOperand(value, 0) == swap &&
           LLVMGetIndices(value)[0] == field;
}

static bool expects_last_seen(const struct cfg *cfg, const struct loop *loop, LLVMValueRef swap) {
    LLVMValueRef expected = strip_casts(LLVMGetOperand(swap, 1));
    if (LLVMIsALoadInst(expected)) return cfg_in(cfg, loop->contains, expected);
    if (!LLVMIsAPHINode(expected) || cfg_block_of(cfg, expected) != loop->header) return false;
    for (unsigned i = 0; i < LLVMCountIncoming(expected); i++) {
        unsigned from = cfg_number(cfg, LLVMGetIncomingBlock(expected, i));
        LLVMValueRef next = strip_casts(LLVMGetIncomingValue(expected, i));
        if (from != NO_BLOCK && loop->contains[from] && !is_field(next, swap, 0) &&
            !LLVMIsALoadInst(next) && !LLVMIsAPHINode(next))
            return false;
    }
    return true;
}

static enum truth compare_on_success(LLVMValueRef comparison, LLVMValueRef swap) {
    LLVMValueRef expected = strip_casts(LLVMGetOperand(swap, 1));
    for (int i = 0; i < 2; i++) {
        LLVMValueRef operand = strip_casts(LLVMGetOperand(comparison, i));
        if (operand != expected && !is_field(operand, swap, 0)) return IS_UNKNOWN;
    }
    /* Bit 0 of a floating-point predicate is its answer for equal operands. */
    if (LLVMIsAFCmpInst(comparison)) return LLVMGetFCmpPredicate(comparison) & 1;
    switch (LLVMGetICmpPredicate(comparison)) {
    case LLVMIntEQ:
    case LLVMIntULE:
    case LLVMIntUGE:
    case LLVMIntSLE:
    case LLVMIntSGE: return IS_TRUE;
    default: return IS_FALSE;
    }
}

static enum truth choose(enum truth condition, enum truth if_true, enum truth if_false) {
    if (condition != IS_UNKNOWN) return condition == IS_TRUE ? if_true : if_false;
    return if_true == if_false ? if_true : IS_UNKNOWN;
}

/* What a condition is when the swap has succeeded. */
static enum truth on_success(LLVMValueRef condition, LLVMValueRef swap, unsigned depth) {
    if (LLVMIsAConstantInt(condition)) return LLVMIsNull(condition) ? IS_FALSE : IS_TRUE;
    if (is_field(condition, swap, 1)) return IS_TRUE;
    if (LLVMIsACmpInst(condition)) return compare_on_success(condition, swap);
    if (!depth || !(LLVMIsABinaryOperator(condition) || LLVMIsASelectInst(condition)))
        return IS_UNKNOWN;
    enum truth a = on_success(LLVMGetOperand(condition, 0), swap, depth - 1);
    enum truth b = on_success(LLVMGetOperand(condition, 1), swap, depth - 1);
    switch (LLVMGetInstructionOpcode(condition)) {
    case LLVMAnd: return choose(a, b, IS_FALSE);
    case LLVMOr: return choose(a, IS_TRUE, b);
    case LLVMXor: return choose(a, choose(b, IS_FALSE, IS_TRUE), b);
    case LLVMSelect: return choose(a, b, on_success(LLVMGetOperand(condition, 2), swap, depth - 1));
    default: return IS_UNKNOWN;
    }
}

static bool goes_round_on_success(const struct cfg *cfg, const struct loop *loop,
                                  LLVMValueRef swap) {
    enum { DEEPEST_CONDITION = 4 };
    block_set seen = cfg_new_set(cfg);
    block_list open = {0};
    LIST_PUSH(cfg->ir->arena, open, cfg_block_of(cfg, swap));
    while (open.count) {
        unsigned block = open.items[--open.count];
        if (seen[block] || !loop->contains[block]) continue;
        seen[block] = true;
        LLVMValueRef end = LLVMGetBasicBlockTerminator(cfg->blocks[block].ref);
        enum truth taken = LLVMIsABranchInst(end) && cfg_condition(cfg, block)
                               ? on_success(cfg_condition(cfg, block), swap, DEEPEST_CONDITION)
                               : IS_UNKNOWN;
        for (unsigned side = 0; side < LLVMGetNumSuccessors(end); side++) {
            if (taken == (side ? IS_TRUE : IS_FALSE)) continue;
            unsigned next = cfg_number(cfg, LLVMGetSuccessor(end, side));
            if (next == loop->header) return true;
            LIST_PUSH(cfg->ir->arena, open, next);
        }
    }
    return false;
}

bool retry_is_lock_free(const struct cfg *cfg, const struct loop *loop, LLVMValueRef inst) {
    return LLVMIsAAtomicCmpXchgInst(inst) && expects_last_seen(cfg, loop, inst) &&
           !goes_round_on_success(cfg, loop, inst);
}
