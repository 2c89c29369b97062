#include "codegen/progress/detours.h"

#include "codegen/edit.h"
#include "codegen/progress/crossings.h"
#include "codegen/progress/frame.h"
#include "codegen/progress/markers.h"
#include "codegen/progress/scheduler.h"
#include "codegen/progress/spin.h"

struct fork {
    LLVMValueRef branch, test;
    LLVMBasicBlockRef before; /* ends with the test, and goes on to the branch */
};

/* Crossings with one end share a copy. */
struct detour {
    LIST(struct fork) forks;
    LLVMValueRef end; /* the first instruction after it; NULL when it ends the kernel */
    LLVMValueRef choice;
    struct scheduled_part part;
};
typedef LIST(struct detour) detour_list;

static struct detour *detour_to(struct ir *ir, detour_list *detours, LLVMValueRef end) {
    LIST_EACH (detour, *detours)
        if (detour->end == end) return detour;
    LIST_PUSH(ir->arena, *detours, (struct detour){.end = end});
    return &detours->items[detours->count - 1];
}

/* Splitting a block gives its predecessors to a new one, so an end is known by an instruction that
 * nothing moves, alone in its block with the phis. */
static LLVMValueRef mark_end(struct ir *ir, LLVMBasicBlockRef block) {
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(first)) first = LLVMGetNextInstruction(first);
    return LLVMGetBasicBlockTerminator(edit_split_before(ir, first));
}

static detour_list plan_detours(const struct cfg *cfg) {
    struct ir *ir = cfg->ir;
    crossing_list crossings = crossings_find(cfg, (value_list){0});
    value_list tests = {0};
    LIST_EACH (crossing, crossings) LIST_PUSH(ir->arena, tests, crossing_build_test(cfg, crossing));

    detour_list detours = {0};
    LLVMValueRef *ends = arena_alloc(ir->arena, cfg->count * sizeof(LLVMValueRef));
    for (size_t i = 0; i < crossings.count; i++) {
        unsigned end = crossings.items[i].end;
        if (end == NO_BLOCK && !ir_is_kernel(cfg->function)) continue;
        if (end != NO_BLOCK && !ends[end]) ends[end] = mark_end(ir, cfg->blocks[end].ref);
        struct detour *detour = detour_to(ir, &detours, end == NO_BLOCK ? NULL : ends[end]);
        LLVMValueRef branch =
            LLVMGetBasicBlockTerminator(cfg->blocks[crossings.items[i].branch].ref);
        LIST_PUSH(ir->arena, detour->forks, (struct fork){branch, tests.items[i], NULL});
    }
    return detours;
}

static void add_region(const struct cfg *cfg, const struct detour *detour, block_set region) {
    unsigned end = cfg_block_of(cfg, detour->end);
    LIST_EACH (fork, detour->forks) {
        block_list reached = cfg_reach(cfg, cfg_block_of(cfg, fork->branch), end);
        LIST_EACH (block, reached) region[*block] = true;
    }
}

static value_list meetings_in(const struct cfg *cfg, detour_list detours) {
    block_set regions = cfg_new_set(cfg);
    LIST_EACH (detour, detours) add_region(cfg, detour, regions);
    value_list meetings = {0}, instructions = ir_instructions(cfg->ir, cfg->function);
    LIST_EACH (inst, instructions)
        if (marker_is_converge(*inst) && cfg_in(cfg, regions, *inst))
            LIST_PUSH(cfg->ir->arena, meetings, *inst);
    return meetings;
}

static LLVMBasicBlockRef copy_of(const struct pointer_map *copies, LLVMBasicBlockRef block) {
    return (LLVMBasicBlockRef)pointer_map_get(copies, block);
}

/* The copy starts with a choice among its forks. */
static void copy_detour(const struct cfg *cfg, struct detour *detour, block_refs spins) {
    struct ir *ir = cfg->ir;
    block_set region = cfg_new_set(cfg);
    add_region(cfg, detour, region);
    block_refs blocks = {0};
    for (unsigned block = 0; block < cfg->count; block++)
        if (region[block]) LIST_PUSH(ir->arena, blocks, cfg->blocks[block].ref);
    struct pointer_map copies = edit_copy_blocks(ir, blocks);
    LIST_EACH (spin, spins)
        if (copy_of(&copies, *spin))
            LIST_PUSH(ir->arena, detour->part.spins, copy_of(&copies, *spin));

    LLVMBasicBlockRef choose = LLVMAppendBasicBlockInContext(ir->context, cfg->function, "");
    LLVMPositionBuilderAtEnd(ir->builder, choose);
    detour->choice = ir_alloca(ir, ir->i32);
    LLVMValueRef choice = LLVMBuildLoad2(ir->builder, ir->i32, detour->choice, ""), cases = NULL;
    for (size_t i = 0; i < detour->forks.count; i++) {
        LLVMBasicBlockRef entry =
            copy_of(&copies, LLVMGetInstructionParent(detour->forks.items[i].branch));
        if (cases)
            LLVMAddCase(cases, ir_u32(ir, i), entry);
        else
            cases = LLVMBuildSwitch(ir->builder, choice, entry, 0);
    }
    detour->part.entry = edit_split_before(ir, choice);
    detour->part.end = detour->end ? LLVMGetInstructionParent(detour->end) : NULL;
}

static void open_detour(struct ir *ir, const struct detour *detour) {
    for (size_t i = 0; i < detour->forks.count; i++) {
        const struct fork *fork = &detour->forks.items[i];
        LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(fork->before));
        LLVMPositionBuilderAtEnd(ir->builder, fork->before);
        LLVMBuildStore(ir->builder, ir_u32(ir, i), detour->choice);
        LLVMBuildCondBr(ir->builder, fork->test, detour->part.entry,
                        LLVMGetInstructionParent(fork->branch));
    }
}

void detours_install(struct ir *ir, LLVMValueRef function, value_list polling_functions) {
    ir_run_function_passes(ir, function, "lower-switch,unreachableblockelim");
    detour_list detours = plan_detours(cfg_build(ir, function));
    if (!detours.count) return;
    value_list meetings = meetings_in(cfg_build(ir, function), detours);
    LIST_EACH (meeting, meetings) scheduler_isolate_meeting(ir, *meeting);
    LIST_EACH (detour, detours)
        LIST_EACH (fork, detour->forks) fork->before = edit_split_before(ir, fork->branch);
    block_refs spins = spin_headers(cfg_build(ir, function), polling_functions);
    value_list variables = frame_demote_values(ir, function);

    const struct cfg *cfg = cfg_build(ir, function);
    LIST_EACH (detour, detours) copy_detour(cfg, detour, spins);
    LIST_EACH (detour, detours) open_detour(ir, detour);
    LIST_EACH (detour, detours) scheduler_install_in(ir, function, &detour->part, variables);
    scheduler_clean_up(ir, function);
}
