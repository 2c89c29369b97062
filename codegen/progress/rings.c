#include "codegen/progress/rings.h"

#include "codegen/progress/spin.h"

static bool can_wrap(LLVMValueRef inst) {
    switch (LLVMGetInstructionOpcode(inst)) {
    case LLVMURem:
    case LLVMSRem:
    case LLVMAnd:
    case LLVMXor:
    case LLVMSelect: return true;
    default: return false;
    }
}

/* The instructions from which `value` is computed, short of the addresses of what it reads. */
static value_list sources_of(const struct cfg *cfg, LLVMValueRef value) {
    value_list sources = {0};
    struct pointer_map seen = {0};
    if (LLVMIsAInstruction(value)) LIST_PUSH(cfg->ir->arena, sources, value);
    for (size_t next = 0; next < sources.count; next++) {
        LLVMValueRef inst = sources.items[next];
        if (LLVMIsALoadInst(inst) || spin_is_shared_read(inst)) continue;
        for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
            LLVMValueRef operand = LLVMGetOperand(inst, i);
            if (!LLVMIsAInstruction(operand) || pointer_map_get(&seen, operand)) continue;
            pointer_map_set(cfg->ir->arena, &seen, operand, true);
            LIST_PUSH(cfg->ir->arena, sources, operand);
        }
    }
    return sources;
}

/* An address that follows what was read, as up a tree, does not go round. */
static bool goes_round(const struct cfg *cfg, const struct loop *loop, LLVMValueRef read) {
    value_list sources = sources_of(cfg, edit_address_of(read));
    bool wraps = false;
    LIST_EACH (source, sources) {
        if (!cfg_in(cfg, loop->contains, *source)) continue;
        if (spin_is_shared_read(*source)) return false;
        wraps |= can_wrap(*source);
    }
    return wraps;
}

/* The read of the ring in which the place of `write` was found, or NULL. */
static LLVMValueRef finder_of(const struct cfg *cfg, LLVMValueRef write) {
    value_list sources = sources_of(cfg, edit_address_of(write));
    LIST_EACH (loop, cfg->loops)
        LIST_EACH (source, sources) {
            if (!LLVMIsAPHINode(*source) || cfg_block_of(cfg, *source) != loop->header) continue;
            LIST_EACH (block, loop->blocks)
                IR_EACH_INSTRUCTION (inst, cfg->blocks[*block].ref)
                    if (spin_is_shared_read(inst) && spin_base_of(inst) == spin_base_of(write) &&
                        goes_round(cfg, loop, inst))
                        return inst;
        }
    return NULL;
}

static bool overwrites(LLVMValueRef write) {
    return LLVMIsAStoreInst(write) ||
           (LLVMIsAAtomicRMWInst(write) && LLVMGetAtomicRMWBinOp(write) == LLVMAtomicRMWBinOpXchg);
}

/* No search waits for another's claim of a slot, nor for what is then put beside the key. */
static bool may_end_wait(const struct cfg *cfg, LLVMValueRef write, LLVMValueRef read) {
    if (LLVMIsAAtomicCmpXchgInst(write))
        return overwrites(read) || (LLVMIsAAtomicCmpXchgInst(read) &&
                                    LLVMGetOperand(read, 1) != LLVMGetOperand(write, 1));
    LLVMValueRef finder = finder_of(cfg, write);
    return !finder || (finder != read && overwrites(write) &&
                       edit_address_of(finder) == edit_address_of(write));
}

static bool is_shared_write(LLVMValueRef inst) {
    if (LLVMIsAStoreInst(inst)) return LLVMGetVolatile(inst) || LLVMIsAtomic(inst);
    return LLVMIsAAtomicRMWInst(inst) || LLVMIsAAtomicCmpXchgInst(inst);
}

value_list ring_signals(const struct cfg *cfg, const struct loop *loop, LLVMValueRef read) {
    value_list signals = {0};
    if (!spin_is_shared_read(read) || !goes_round(cfg, loop, read)) return signals;
    for (unsigned block = 0; block < cfg->count; block++)
        IR_EACH_INSTRUCTION (inst, cfg->blocks[block].ref)
            if (!loop->contains[block] && is_shared_write(inst) &&
                spin_base_of(inst) == spin_base_of(read) && may_end_wait(cfg, inst, read))
                LIST_PUSH(cfg->ir->arena, signals, inst);
    return signals;
}
