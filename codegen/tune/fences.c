/* After a barrier RDNA empties its first-level cache, since the block's other waves may have
 * written memory through another one. A kernel that only fills shared memory before its barriers
 * keeps the cache. */
#include "codegen/effects.h"
#include "codegen/passes.h"
#include "codegen/progress/cfg.h"
#include "codegen/progress/markers.h"

#include <string.h>

/* Waves may meet at different barriers, so one with a write before it counts for all. A barrier
 * also passes on what one thread has learnt from a flag or a counter. */
static bool write_reaches_barrier(const struct cfg *cfg) {
    block_set written_before = cfg_new_set(cfg);
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned block = 0; block < cfg->count; block++) {
            bool written = written_before[block];
            IR_EACH_INSTRUCTION (inst, cfg->blocks[block].ref) {
                if (LLVMIsACallInst(inst) && !ir_is_call_to_any(inst, "llvm.")) return true;
                if (written && marker_is_barrier(inst)) return true;
                written =
                    written || effects_may_write_global(inst) || effects_may_observe_others(inst);
            }
            LIST_EACH (next, cfg->blocks[block].successors) {
                changed |= written && !written_before[*next] && *next <= block;
                written_before[*next] |= written;
            }
        }
    }
    return false;
}

static void confine_to_shared(struct ir *ir, LLVMValueRef fence) {
    const char *kind = "mmra", *tag = "amdgpu-synchronize-as", *space = "local";
    LLVMMetadataRef words[] = {LLVMMDStringInContext2(ir->context, tag, strlen(tag)),
                               LLVMMDStringInContext2(ir->context, space, strlen(space))};
    LLVMMetadataRef node = LLVMMDNodeInContext2(ir->context, words, ARRAY_COUNT(words));
    LLVMSetMetadata(fence, ir_metadata_kind(ir, kind), LLVMMetadataAsValue(ir->context, node));
}

void codegen_narrow_fences(struct ir *ir) {
    IR_EACH_FUNCTION (function, ir->module) {
        if (!ir_is_kernel(function)) continue;
        value_list fences = {0};
        IR_EACH_BLOCK (block, function)
            IR_EACH_INSTRUCTION (inst, block)
                if (effects_ends_barrier(ir, inst)) LIST_PUSH(ir->arena, fences, inst);
        if (!fences.count || write_reaches_barrier(cfg_build(ir, function))) continue;
        LIST_EACH (fence, fences) confine_to_shared(ir, *fence);
    }
}
