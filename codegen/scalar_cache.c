/* The scalar cache does not see what waves store, and no fence refreshes it. LLVM reads a uniform
 * address through it unless the same thread may have written there before, which misses a store on
 * another thread's path. So where a thread may learn of such a store, this plants an empty
 * statement that seems to write all memory. */
#include "codegen/effects.h"
#include "codegen/passes.h"
#include "codegen/progress/cfg.h"
#include "codegen/progress/markers.h"

static bool is_acquiring_fence(struct ir *ir, LLVMValueRef inst) {
    return LLVMIsAFenceInst(inst) && LLVMGetOrdering(inst) != LLVMAtomicOrderingRelease &&
           !marker_is_wave_fence(ir, inst) && !effects_ends_barrier(ir, inst);
}

/* Warps that pass data in volatile shared memory say nothing about global memory. */
static bool reads_flag(LLVMValueRef inst) {
    if (!effects_may_observe_others(inst)) return false;
    if (effects_may_be_global(LLVMGetOperand(inst, 0))) return true;
    LLVMAtomicOrdering ordering = LLVMIsAAtomicCmpXchgInst(inst)
                                      ? LLVMGetCmpXchgSuccessOrdering(inst)
                                      : LLVMGetOrdering(inst);
    return ordering >= LLVMAtomicOrderingAcquire;
}

static bool is_real_call(LLVMValueRef inst) {
    return LLVMIsACallInst(inst) && !ir_is_call_to_any(inst, "llvm.") &&
           !LLVMIsAInlineAsm(LLVMGetCalledValue(inst));
}

/* Whether a barrier may follow a write of this block's. */
static bool publishes(const struct cfg *cfg, unsigned block) {
    bool has_written = false;
    IR_EACH_INSTRUCTION (inst, cfg->blocks[block].ref) {
        if (has_written && marker_is_barrier(inst)) return true;
        has_written |= effects_may_write_global(inst) || is_real_call(inst);
    }
    if (!has_written) return false;
    LIST_EACH (next, cfg->blocks[block].successors) {
        block_list later = cfg_reach(cfg, *next, NO_BLOCK);
        LIST_EACH (each, later)
            if (cfg->blocks[*each].has_barrier) return true;
    }
    return false;
}

/* The blocks at whose barriers a wave may meet another, which has written on a path that LLVM does
 * not see from there. A write that can only come after the barrier is not such. */
static block_set find_meetings_apart(const struct cfg *cfg) {
    block_set apart = cfg_new_set(cfg);
    block_set *avoiding = arena_alloc(cfg->ir->arena, cfg->count * sizeof *avoiding);
    block_list barriers = {0};
    for (unsigned block = 0; block < cfg->count; block++)
        if (cfg->blocks[block].has_barrier) LIST_PUSH(cfg->ir->arena, barriers, block);
    for (unsigned writer = 0; barriers.count && writer < cfg->count; writer++) {
        if (!publishes(cfg, writer)) continue;
        block_set follows = cfg_as_set(cfg, cfg_reach(cfg, writer, NO_BLOCK));
        LIST_EACH (barrier, barriers) {
            if (follows[*barrier] || apart[*barrier]) continue;
            if (!avoiding[*barrier])
                avoiding[*barrier] = cfg_as_set(cfg, cfg_reach(cfg, 0, *barrier));
            apart[*barrier] = avoiding[*barrier][writer];
        }
    }
    return apart;
}

static value_list find_waits(struct ir *ir, LLVMValueRef kernel) {
    const struct cfg *cfg = cfg_build(ir, kernel);
    block_set apart = find_meetings_apart(cfg);
    value_list waits = {0};
    for (unsigned block = 0; block < cfg->count; block++) {
        if (cfg->blocks[block].is_doomed) continue;
        IR_EACH_INSTRUCTION (inst, cfg->blocks[block].ref)
            if (is_acquiring_fence(ir, inst) || reads_flag(inst) || is_real_call(inst) ||
                (apart[block] && marker_is_barrier(inst))) {
                LIST_PUSH(ir->arena, waits, inst);
                break;
            }
    }
    return waits;
}

/* `noalias` would hide the statement. What the kernel only reads through a __restrict__ pointer
 * keeps it: NVIDIA reads that through a cache that is not coherent either. */
static void expose_written_arguments(LLVMValueRef kernel) {
    for (unsigned i = 1; i <= LLVMCountParams(kernel); i++)
        if (!LLVMGetEnumAttributeAtIndex(kernel, i, ir_attribute_kind("readonly")))
            LLVMRemoveEnumAttributeAtIndex(kernel, i, ir_attribute_kind("noalias"));
}

/* The optimiser has marked loads as unwritten. The back end will decide that again. */
static void forget_marks(struct ir *ir, LLVMValueRef kernel) {
    unsigned mark = ir_metadata_kind(ir, "amdgpu.noclobber");
    IR_EACH_BLOCK (block, kernel)
        IR_EACH_INSTRUCTION (inst, block)
            if (LLVMIsALoadInst(inst)) LLVMSetMetadata(inst, mark, NULL);
}

/* LLVM uses the scalar cache for writable memory only in a kernel's own code. */
void codegen_avoid_scalar_cache(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module) {
        if (!ir_is_kernel(function) || LLVMIsDeclaration(function)) continue;
        forget_marks(ir, function);
        value_list waits = find_waits(ir, function);
        if (waits.count) expose_written_arguments(function);
        LIST_EACH (wait, waits) {
            ir_position_before(ir, *wait);
            ir_assembly(ir, (struct assembly){"", "~{memory}", .is_volatile = true}, ir->void_type,
                        NULL, 0);
        }
    }
}
