/* Lanes fall into different rounds only on the back edge of a loop that yields, or by waiting for a
 * part of their warp. A barrier, or a meeting of the whole warp, brings them into one again. */
#include "codegen/progress/meetings.h"

#include "codegen/progress/markers.h"

#include <string.h>

struct survey {
    const struct cfg *cfg;
    block_set waits;        /* blocks with a barrier, a needed meeting, or the header of a spin */
    block_set leaves_apart; /* blocks at whose end lanes may be in different rounds */
    value_list needed;
};

static void survey_block(struct survey *survey, unsigned block, bool is_apart) {
    const struct cfg *cfg = survey->cfg;
    LIST_EACH (from, cfg->blocks[block].predecessors) is_apart |= survey->leaves_apart[*from];
    LLVMValueRef met = NULL; /* the members that have met in this block */
    IR_EACH_INSTRUCTION (inst, cfg->blocks[block].ref) {
        if (marker_is_barrier(inst)) is_apart = false;
        if (!is_apart || !marker_is_converge(inst) || LLVMGetOperand(inst, 0) == met) continue;
        LIST_PUSH(cfg->ir->arena, survey->needed, inst);
        survey->waits[block] = true;
        met = LLVMGetOperand(inst, 0);
        is_apart = !marker_is_whole_warp(cfg->ir, inst);
    }
    survey->leaves_apart[block] = is_apart;
}

value_list meetings_needed(const struct cfg *cfg, spin_list spins) {
    struct survey survey = {cfg, cfg_new_set(cfg), cfg_new_set(cfg), {0}};
    for (unsigned block = 0; block < cfg->count; block++)
        survey.waits[block] = cfg->blocks[block].has_barrier;
    LIST_EACH (spin, spins) survey.waits[spin->loop->header] = true;

    block_set yields = cfg_new_set(cfg), before = cfg_new_set(cfg);
    for (bool changed = true; changed;) {
        memcpy(before, survey.waits, cfg->count);
        LIST_EACH (loop, cfg->loops)
            LIST_EACH (block, loop->blocks) yields[loop->header] |= survey.waits[*block];
        survey.needed.count = 0;
        for (unsigned block = 0; block < cfg->count; block++)
            survey_block(&survey, block, yields[block]);
        changed = memcmp(before, survey.waits, cfg->count) != 0;
    }
    return survey.needed;
}
