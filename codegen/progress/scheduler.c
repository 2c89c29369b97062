/* The kernel's body becomes one round of an outer loop. A lane that must wait notes where it will
 * resume and skips to the end of the round, where the whole wavefront is together again. Every
 * loop around a wait yields on its back edge too, so that a round holds no cycle through a resume
 * point and the control flow stays reducible. */
#include "codegen/progress/scheduler.h"

#include "codegen/edit.h"
#include "codegen/progress/frame.h"
#include "codegen/progress/markers.h"
#include "codegen/progress/spin.h"
#include "codegen/target.h"
#include "support/ir_build.h"

/* A lane's state is the number of its resume point, from 1, above these bits. */
enum { AT_BARRIER = 1, AT_MEETING = 2, STATE_SHIFT = 2, STARTING = 0, FINISHED = AT_MEETING };

#define BALLOT "llvm.amdgcn.ballot"
#define PERMUTE "llvm.amdgcn.ds.bpermute"

struct scheduler {
    struct ir *ir;
    LLVMValueRef kernel;
    bool exchanges;
    value_list barriers, meetings; /* each is alone at the start of a block */
    struct cfg *cfg;
    block_list points;
    struct frame *frame;
    LLVMBasicBlockRef round_start, round_end;
    LLVMValueRef dispatch, warp_start;
    /* Variables. `stalled`: no lane of this warp moved in the last round. */
    LLVMValueRef state, alive, stalled, source, offer, received, votes;
};

static LLVMValueRef load(struct ir *ir, LLVMValueRef variable) {
    return LLVMBuildLoad2(ir->builder, LLVMGetAllocatedType(variable), variable, "");
}

static void store(struct ir *ir, LLVMValueRef variable, LLVMValueRef value) {
    LLVMBuildStore(ir->builder, value, variable);
}

static LLVMValueRef ballot(struct ir *ir, LLVMValueRef predicate) {
    return ir_intrinsic(ir, BALLOT, ir->i64, IR_VALUES(predicate));
}

static LLVMValueRef is_zero(struct ir *ir, LLVMValueRef value) {
    return ir_eq(ir, value, ir_int_like(value, 0));
}

static LLVMValueRef own_warp(const struct scheduler *scheduler, LLVMValueRef wave_mask) {
    struct ir *ir = scheduler->ir;
    LLVMValueRef mask = ir_lshr(ir, wave_mask, scheduler->warp_start);
    return ir_resize(ir, mask, ir_int_type(ir, target_warp_size(ir)));
}

static LLVMBasicBlockRef begin_block(const struct scheduler *scheduler) {
    struct ir *ir = scheduler->ir;
    LLVMBasicBlockRef block = LLVMAppendBasicBlockInContext(ir->context, scheduler->kernel, "");
    LLVMPositionBuilderAtEnd(ir->builder, block);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    return block;
}

static bool is_exchange(LLVMValueRef inst) {
    return ir_is_call_to(inst, PERMUTE) || ir_is_call_to(inst, BALLOT ".i64") ||
           ir_is_call_to(inst, BALLOT ".i32");
}

/* The shuffle or vote that a meeting is for, or NULL. */
static LLVMValueRef exchange_after(LLVMValueRef meeting) {
    LLVMValueRef inst = meeting;
    while ((inst = LLVMGetNextInstruction(inst)) && !marker_is_converge(inst) &&
           !marker_is_barrier(inst) && !LLVMIsAFenceInst(inst))
        if (is_exchange(inst)) return inst;
    return NULL;
}

/* Lanes that have met stay together to the end of the block. */
static void collect_waits(struct scheduler *scheduler, LLVMBasicBlockRef block) {
    struct ir *ir = scheduler->ir;
    LLVMValueRef met = NULL;
    IR_EACH_INSTRUCTION (inst, block) {
        if (marker_is_barrier(inst)) {
            LIST_PUSH(ir->arena, scheduler->barriers, inst);
            met = NULL;
        }
        if (!marker_is_converge(inst)) continue;
        if (met && !scheduler->exchanges &&
            (marker_is_whole_warp(ir, met) || LLVMGetOperand(met, 0) == LLVMGetOperand(inst, 0)))
            continue;
        LIST_PUSH(ir->arena, scheduler->meetings, met = inst);
    }
}

static void isolate_waits(struct scheduler *scheduler) {
    struct ir *ir = scheduler->ir;
    edit_run_function_passes(ir, scheduler->kernel, "unreachableblockelim");
    IR_EACH_BLOCK (block, scheduler->kernel) collect_waits(scheduler, block);
    LIST_EACH (meeting, scheduler->meetings) {
        LLVMValueRef exchange = scheduler->exchanges ? exchange_after(*meeting) : NULL;
        if (!exchange) continue;
        LLVMInstructionRemoveFromParent(*meeting);
        ir_position_before(ir, exchange);
        LLVMInsertIntoBuilder(ir->builder, *meeting);
    }
    LIST_EACH (meeting, scheduler->meetings) edit_split_before(ir, *meeting);
    LIST_EACH (barrier, scheduler->barriers) edit_split_before(ir, *barrier);
    edit_split_before(ir, LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(scheduler->kernel)));
}

/* The points are the barriers, then the meetings, then the headers of the loops that yield. */
static void find_points(struct scheduler *scheduler, const struct cfg *before, spin_list spins) {
    struct cfg *cfg = scheduler->cfg;
    struct arena *arena = scheduler->ir->arena;
    LIST_EACH (inst, scheduler->barriers)
        LIST_PUSH(arena, scheduler->points, cfg_block_of(cfg, *inst));
    LIST_EACH (inst, scheduler->meetings)
        LIST_PUSH(arena, scheduler->points, cfg_block_of(cfg, *inst));
    block_set waits = cfg_as_set(cfg, scheduler->points);
    LIST_EACH (spin, spins) waits[cfg_number(cfg, before->blocks[spin->loop->header].ref)] = true;
    LIST_EACH (loop, cfg->loops) {
        bool yields = false;
        LIST_EACH (block, loop->blocks) yields |= waits[*block];
        if (yields) LIST_PUSH(arena, scheduler->points, loop->header);
    }
}

static bool is_in_a_loop(const struct cfg *cfg, unsigned block) {
    LIST_EACH (loop, cfg->loops)
        if (loop->contains[block]) return true;
    return false;
}

/* The last block that all lanes reach together before any wait. What comes before it runs once,
 * outside the rounds, and so keeps its uniform values in scalar registers. */
static unsigned find_start(const struct scheduler *scheduler) {
    const struct cfg *cfg = scheduler->cfg;
    block_set is_point = cfg_as_set(cfg, scheduler->points);
    unsigned start = cfg->blocks[0].successors.items[0];
    for (unsigned next = start; (next = cfg->blocks[next].join) != NO_BLOCK;) {
        block_list passed = cfg_reach(cfg, start, next);
        LIST_EACH (block, passed)
            if (is_point[*block] || cfg->blocks[*block].is_doomed) return start;
        if (is_point[next]) break;
        if (!is_in_a_loop(cfg, next)) start = next;
    }
    return start;
}

static void declare_variables(struct scheduler *scheduler) {
    struct ir *ir = scheduler->ir;
    ir_position_before(ir, LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(scheduler->kernel)));
    scheduler->state = ir_alloca(ir, ir->i32);
    scheduler->alive = ir_alloca(ir, ir->i64);
    scheduler->stalled = ir_alloca(ir, ir->i1);
    scheduler->source = ir_alloca(ir, ir->i32);
    scheduler->offer = ir_alloca(ir, ir->i32);
    scheduler->received = ir_alloca(ir, ir->i32);
    scheduler->votes = ir_alloca(ir, ir->i64);
    store(ir, scheduler->state, ir_u32(ir, STARTING));
    store(ir, scheduler->alive, ballot(ir, LLVMConstAllOnes(ir->i1)));
    store(ir, scheduler->stalled, LLVMConstNull(ir->i1));
    store(ir, scheduler->source, ir_u32(ir, 0));
    store(ir, scheduler->offer, ir_u32(ir, 0));

    scheduler->warp_start = ir_u64(ir, 0);
    if (target_warp_size(ir) == ir->gpu->wave_size) return;
    LLVMValueRef all = ir_u32(ir, UINT32_MAX);
    LLVMValueRef lane =
        ir_intrinsic(ir, "llvm.amdgcn.mbcnt.lo", NULL, IR_VALUES(all, ir_u32(ir, 0)));
    lane = ir_intrinsic(ir, "llvm.amdgcn.mbcnt.hi", NULL, IR_VALUES(all, lane));
    scheduler->warp_start = ir_resize(ir, ir_and(ir, lane, ir_u32(ir, 32)), ir->i64);
}

static void note_stall(struct scheduler *scheduler, LLVMValueRef before, LLVMValueRef state) {
    struct ir *ir = scheduler->ir;
    LLVMValueRef runs = is_zero(ir, ir_and(ir, state, ir_u32(ir, AT_BARRIER | AT_MEETING)));
    LLVMValueRef moved = ir_or(ir, runs, ir_ne(ir, state, before));
    store(ir, scheduler->stalled, is_zero(ir, own_warp(scheduler, ballot(ir, moved))));
    if (!scheduler->exchanges) return;
    LLVMValueRef source = load(ir, scheduler->source), offer = load(ir, scheduler->offer);
    store(ir, scheduler->received, ir_intrinsic(ir, PERMUTE, NULL, IR_VALUES(source, offer)));
    store(ir, scheduler->votes, ballot(ir, ir_ne(ir, offer, ir_u32(ir, 0))));
}

/* A finished lane idles on, so that the outer loop is the same for the whole wavefront. */
static void build_round_end(struct scheduler *scheduler, LLVMValueRef before) {
    struct ir *ir = scheduler->ir;
    LLVMBasicBlockRef leave = begin_block(scheduler);
    LLVMBuildRetVoid(ir->builder);
    LLVMBasicBlockRef go_on = begin_block(scheduler), release = begin_block(scheduler);

    LLVMPositionBuilderAtEnd(ir->builder, scheduler->round_end);
    LLVMValueRef state = load(ir, scheduler->state);
    LLVMValueRef alive = ballot(ir, ir_ne(ir, state, ir_u32(ir, FINISHED)));
    store(ir, scheduler->alive, alive);
    note_stall(scheduler, before, state);
    LLVMValueRef blocked = ballot(ir, ir_resize(ir, state, ir->i1));
    LLVMBuildCondBr(ir->builder, is_zero(ir, alive), leave, go_on);

    LLVMPositionBuilderAtEnd(ir->builder, go_on);
    LLVMBuildCondBr(ir->builder, ir_eq(ir, blocked, alive), release, scheduler->round_start);

    LLVMPositionBuilderAtEnd(ir->builder, release);
    marker_build_barrier(ir);
    store(ir, scheduler->state, ir_and(ir, state, ir_u32(ir, ~AT_BARRIER)));
    LLVMBuildBr(ir->builder, scheduler->round_start);
}

static void build_round(struct scheduler *scheduler, unsigned start) {
    struct ir *ir = scheduler->ir;
    const struct block *first = &scheduler->cfg->blocks[start];
    scheduler->round_end = begin_block(scheduler);
    scheduler->round_start = begin_block(scheduler);
    LIST_EACH (from, first->predecessors)
        edit_redirect(scheduler->cfg->blocks[*from].ref, first->ref, scheduler->round_start);
    LLVMValueRef state = load(ir, scheduler->state);
    scheduler->dispatch = LLVMBuildSwitch(ir->builder, state, scheduler->round_end, 0);
    LLVMAddCase(scheduler->dispatch, ir_u32(ir, STARTING), first->ref);
    build_round_end(scheduler, state);
}

static LLVMValueRef state_of(const struct scheduler *scheduler, size_t point, unsigned flags) {
    return ir_u32(scheduler->ir, (point + 1) << STATE_SHIFT | flags);
}

/* Makes `block` the place where the point resumes, and returns a block that yields to it. */
static LLVMBasicBlockRef build_yield(struct scheduler *scheduler, size_t point, unsigned flags,
                                     LLVMBasicBlockRef block) {
    struct ir *ir = scheduler->ir;
    LLVMBasicBlockRef resume = begin_block(scheduler);
    frame_restore(ir, scheduler->frame, point);
    LLVMBuildBr(ir->builder, block);
    LLVMAddCase(scheduler->dispatch, state_of(scheduler, point, flags & ~AT_BARRIER), resume);

    LLVMBasicBlockRef yield = begin_block(scheduler);
    frame_save(ir, scheduler->frame, point);
    store(ir, scheduler->state, state_of(scheduler, point, flags));
    LLVMBuildBr(ir->builder, scheduler->round_end);
    return yield;
}

/* Lanes yield on the edges into the point that come from block number `first_source` or later. */
static void yield_on_entry(struct scheduler *scheduler, size_t point, unsigned flags,
                           unsigned first_source) {
    const struct cfg *cfg = scheduler->cfg;
    const struct block *block = &cfg->blocks[scheduler->points.items[point]];
    LLVMBasicBlockRef yield = build_yield(scheduler, point, flags, block->ref);
    LIST_EACH (from, block->predecessors)
        if (*from >= first_source) edit_redirect(cfg->blocks[*from].ref, block->ref, yield);
}

/* Lanes that give up waiting take their result from the exchange at the end of the round. */
static void join_exchange(struct scheduler *scheduler, LLVMValueRef exchange,
                          LLVMValueRef gives_up) {
    struct ir *ir = scheduler->ir;
    bool is_shuffle = ir_is_call_to(exchange, PERMUTE);
    if (is_shuffle) store(ir, scheduler->source, LLVMGetOperand(exchange, 0));
    store(ir, scheduler->offer, ir_resize(ir, LLVMGetOperand(exchange, is_shuffle), ir->i32));
    LLVMValueRef late = load(ir, is_shuffle ? scheduler->received : scheduler->votes);
    late = ir_resize(ir, late, LLVMTypeOf(exchange));

    ir_position_before(ir, LLVMGetNextInstruction(exchange));
    LLVMValueRef result = ir_select(ir, gives_up, late, late);
    LLVMReplaceAllUsesWith(exchange, result);
    LLVMSetOperand(result, 2, exchange);
}

/* Lanes pass when all living members are here, or when their whole warp waits at meetings that
 * can only be for each other. */
static void build_meeting(struct scheduler *scheduler, size_t point, LLVMValueRef meeting) {
    struct ir *ir = scheduler->ir;
    LLVMValueRef exchange = scheduler->exchanges ? exchange_after(meeting) : NULL;
    LLVMBasicBlockRef rest = LLVMGetInstructionParent(meeting);
    LLVMBasicBlockRef check = edit_split_before(ir, exchange ? exchange : meeting);
    LLVMBasicBlockRef yield = build_yield(scheduler, point, AT_MEETING, check);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(check));

    LLVMPositionBuilderAtEnd(ir->builder, check);
    LLVMValueRef absent = ir_not(ir, ballot(ir, LLVMConstAllOnes(ir->i1)));
    absent = own_warp(scheduler, ir_and(ir, absent, load(ir, scheduler->alive)));
    absent = ir_and(ir, absent, ir_resize(ir, LLVMGetOperand(meeting, 0), LLVMTypeOf(absent)));
    LLVMValueRef all_here = is_zero(ir, absent);
    LLVMValueRef waited =
        ir_eq(ir, load(ir, scheduler->state), state_of(scheduler, point, AT_MEETING));
    LLVMValueRef gives_up = ir_and(ir, waited, load(ir, scheduler->stalled));
    LLVMValueRef branch = LLVMBuildCondBr(ir->builder, ir_or(ir, all_here, gives_up), rest, yield);
    ir_position_before(ir, branch);
    if (exchange) join_exchange(scheduler, exchange, gives_up);
}

static void finish_lanes(struct scheduler *scheduler, block_list body) {
    struct ir *ir = scheduler->ir;
    LIST_EACH (number, body) {
        const struct block *block = &scheduler->cfg->blocks[*number];
        if (block->successors.count) continue;
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block->ref);
        ir_position_before(ir, end);
        frame_forget(ir, scheduler->frame);
        store(ir, scheduler->state, ir_u32(ir, FINISHED));
        LLVMBuildBr(ir->builder, scheduler->round_end);
        LLVMInstructionEraseFromParent(end);
    }
}

static void build_waits(struct scheduler *scheduler) {
    size_t barriers = scheduler->barriers.count, meetings = scheduler->meetings.count;
    for (size_t point = 0; point < barriers; point++) {
        yield_on_entry(scheduler, point, AT_BARRIER, 0);
        LLVMInstructionEraseFromParent(scheduler->barriers.items[point]);
    }
    for (size_t point = barriers + meetings; point < scheduler->points.count; point++)
        yield_on_entry(scheduler, point, 0, scheduler->points.items[point]);
    for (size_t i = 0; i < meetings; i++)
        build_meeting(scheduler, barriers + i, scheduler->meetings.items[i]);
}

void scheduler_install(struct ir *ir, LLVMValueRef kernel, value_list polling_functions,
                       bool exchanges) {
    struct scheduler scheduler = {.ir = ir, .kernel = kernel, .exchanges = exchanges};
    isolate_waits(&scheduler);
    const struct cfg *before = cfg_build(ir, kernel);
    spin_list spins = spin_find(before, polling_functions);
    value_list variables = frame_demote_values(ir, kernel);
    struct cfg *cfg = scheduler.cfg = cfg_build(ir, kernel);
    find_points(&scheduler, before, spins);

    unsigned start = find_start(&scheduler);
    block_list body = cfg_reach(cfg, start, NO_BLOCK);
    scheduler.frame = frame_plan(cfg, variables, scheduler.points, cfg_as_set(cfg, body));
    declare_variables(&scheduler);
    build_round(&scheduler, start);
    finish_lanes(&scheduler, body);
    build_waits(&scheduler);
    ir_remove_function_attribute(kernel, "noreturn");
    /* Nothing that threads jumps may run from here on: it would rebuild the inner loops. */
    edit_run_function_passes(ir, kernel, "sroa,instsimplify,adce");
}
