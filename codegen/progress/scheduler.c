/* The kernel's body is cut into segments, each with one entry, its resume point. One round of an
 * outer loop offers every segment in turn to the lanes whose state names it, so a lane goes forward
 * within a round, and backward or past a wait in a later one. This chain is structured already:
 * LLVM's structurizer takes minutes over a graph that is entered at hundreds of places. */
#include "codegen/progress/scheduler.h"

#include "codegen/edit.h"
#include "codegen/progress/frame.h"
#include "codegen/progress/markers.h"
#include "codegen/progress/meetings.h"
#include "codegen/target.h"
#include "support/ir_build.h"

/* A lane's state is the number of its resume point, from 1, above these bits. */
enum { AT_BARRIER = 1, AT_MEETING = 2, STATE_SHIFT = 2, FINISHED = AT_MEETING };

enum point_kind {
    POINT_NONE,
    POINT_JOIN, /* of paths from several segments */
    POINT_LOOP, /* the header of a loop that holds a wait, or is one */
    POINT_BARRIER,
    POINT_MEETING,
};

#define BALLOT "llvm.amdgcn.ballot"
#define PERMUTE "llvm.amdgcn.ds.bpermute"

struct scheduler {
    struct ir *ir;
    LLVMValueRef kernel;
    bool exchanges;
    value_list barriers, meetings; /* each is alone at the start of a block */
    struct cfg *cfg;
    /* For each block: whether it is a point, and the index in `points` of its segment. */
    enum point_kind *kinds;
    unsigned *segments;
    block_list points;
    struct frame *frame;
    LLVMBasicBlockRef *guards; /* one before each segment, and then the end of the round */
    LLVMValueRef warp_start;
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

static void isolate_waits(struct scheduler *scheduler, value_list polling_functions) {
    struct ir *ir = scheduler->ir;
    ir_run_function_passes(ir, scheduler->kernel, "unreachableblockelim");
    const struct cfg *cfg = cfg_build(ir, scheduler->kernel);
    value_list instructions = ir_instructions(ir, scheduler->kernel);
    LIST_EACH (inst, instructions) {
        if (marker_is_barrier(*inst)) LIST_PUSH(ir->arena, scheduler->barriers, *inst);
        if (marker_is_converge(*inst)) LIST_PUSH(ir->arena, scheduler->meetings, *inst);
    }
    if (!scheduler->exchanges)
        scheduler->meetings = meetings_needed(cfg, spin_find(cfg, polling_functions));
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

static void mark_waits(struct scheduler *scheduler, const struct cfg *before, spin_list spins) {
    const struct cfg *cfg = scheduler->cfg;
    enum point_kind *kinds = arena_alloc(cfg->ir->arena, cfg->count * sizeof *kinds);
    LIST_EACH (inst, scheduler->barriers) kinds[cfg_block_of(cfg, *inst)] = POINT_BARRIER;
    LIST_EACH (inst, scheduler->meetings) kinds[cfg_block_of(cfg, *inst)] = POINT_MEETING;
    LIST_EACH (spin, spins)
        kinds[cfg_number(cfg, before->blocks[spin->loop->header].ref)] = POINT_LOOP;
    LIST_EACH (loop, cfg->loops)
        LIST_EACH (block, loop->blocks)
            if (kinds[*block]) kinds[loop->header] = POINT_LOOP;
    scheduler->kinds = kinds;
}

/* Returns false when a back edge from another segment has made a new point. */
static bool try_segments(struct scheduler *scheduler, block_set body) {
    const struct cfg *cfg = scheduler->cfg;
    unsigned *segments = scheduler->segments;
    scheduler->points.count = 0;
    for (unsigned block = 0; block < cfg->count; block++) {
        segments[block] = NO_BLOCK;
        if (!body[block]) continue;
        LIST_EACH (from, cfg->blocks[block].predecessors) {
            if (*from >= block || scheduler->kinds[block]) continue;
            if (!body[*from] || (segments[block] != NO_BLOCK && segments[block] != segments[*from]))
                scheduler->kinds[block] = POINT_JOIN;
            segments[block] = segments[*from];
        }
        if (!scheduler->kinds[block]) continue;
        segments[block] = scheduler->points.count;
        LIST_PUSH(cfg->ir->arena, scheduler->points, block);
    }
    for (unsigned block = 0; block < cfg->count; block++)
        LIST_EACH (from, cfg->blocks[block].predecessors)
            if (!scheduler->kinds[block] && segments[*from] != segments[block]) {
                scheduler->kinds[block] = POINT_JOIN;
                return false;
            }
    return true;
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
    const enum point_kind *is_point = scheduler->kinds;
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
    LLVMBasicBlockRef round_start = scheduler->guards[0];
    LLVMBasicBlockRef leave = begin_block(scheduler);
    LLVMBuildRetVoid(ir->builder);
    LLVMBasicBlockRef go_on = begin_block(scheduler), release = begin_block(scheduler);

    LLVMPositionBuilderAtEnd(ir->builder, scheduler->guards[scheduler->points.count]);
    LLVMValueRef state = load(ir, scheduler->state);
    LLVMValueRef alive = ballot(ir, ir_ne(ir, state, ir_u32(ir, FINISHED)));
    store(ir, scheduler->alive, alive);
    note_stall(scheduler, before, state);
    LLVMValueRef blocked = ballot(ir, ir_resize(ir, state, ir->i1));
    LLVMBuildCondBr(ir->builder, is_zero(ir, alive), leave, go_on);

    LLVMPositionBuilderAtEnd(ir->builder, go_on);
    LLVMBuildCondBr(ir->builder, ir_eq(ir, blocked, alive), release, round_start);

    LLVMPositionBuilderAtEnd(ir->builder, release);
    marker_build_barrier(ir);
    store(ir, scheduler->state, ir_and(ir, state, ir_u32(ir, ~AT_BARRIER)));
    LLVMBuildBr(ir->builder, round_start);
}

static LLVMValueRef state_of(const struct scheduler *scheduler, unsigned point, unsigned flags) {
    return ir_u32(scheduler->ir, (point + 1) << STATE_SHIFT | flags);
}

/* Returns a block that leaves `segment`, or with NO_BLOCK the prologue, to go on at `point`. */
static LLVMBasicBlockRef build_transfer(struct scheduler *scheduler, unsigned segment,
                                        unsigned point, unsigned flags) {
    struct ir *ir = scheduler->ir;
    LLVMBasicBlockRef transfer = begin_block(scheduler);
    frame_save(ir, scheduler->frame, point);
    store(ir, scheduler->state, state_of(scheduler, point, flags));
    LLVMBuildBr(ir->builder, scheduler->guards[segment == NO_BLOCK ? 0 : segment + 1]);
    return transfer;
}

static void cut_edges_into(struct scheduler *scheduler, unsigned point) {
    const struct cfg *cfg = scheduler->cfg;
    unsigned block = scheduler->points.items[point];
    enum point_kind kind = scheduler->kinds[block];
    LIST_EACH (from, cfg->blocks[block].predecessors) {
        unsigned segment = scheduler->segments[*from];
        if (kind == POINT_JOIN && segment == point) continue; /* a loop without a wait */
        edit_redirect(
            cfg->blocks[*from].ref, cfg->blocks[block].ref,
            build_transfer(scheduler, segment, point, kind == POINT_BARRIER ? AT_BARRIER : 0));
    }
}

/* Returns the state that the lanes had when they came to the guard. */
static LLVMValueRef build_guard(struct scheduler *scheduler, unsigned point) {
    struct ir *ir = scheduler->ir;
    LLVMBasicBlockRef resume = begin_block(scheduler);
    frame_restore(ir, scheduler->frame, point);
    LLVMBuildBr(ir->builder, scheduler->cfg->blocks[scheduler->points.items[point]].ref);

    LLVMPositionBuilderAtEnd(ir->builder, scheduler->guards[point]);
    LLVMValueRef state = load(ir, scheduler->state);
    LLVMValueRef is_due =
        ir_eq(ir, ir_and(ir, state, ir_u32(ir, ~AT_MEETING)), state_of(scheduler, point, 0));
    LLVMBuildCondBr(ir->builder, is_due, resume, scheduler->guards[point + 1]);
    return state;
}

static void build_round(struct scheduler *scheduler) {
    unsigned count = scheduler->points.count;
    scheduler->guards = arena_alloc(scheduler->ir->arena, (count + 1) * sizeof(LLVMBasicBlockRef));
    for (unsigned point = 0; point <= count; point++)
        scheduler->guards[point] = begin_block(scheduler);
    for (unsigned point = 0; point < count; point++) cut_edges_into(scheduler, point);
    LLVMValueRef before = build_guard(scheduler, 0);
    for (unsigned point = 1; point < count; point++) build_guard(scheduler, point);
    build_round_end(scheduler, before);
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
static void build_meeting(struct scheduler *scheduler, LLVMValueRef meeting) {
    struct ir *ir = scheduler->ir;
    unsigned point = scheduler->segments[cfg_block_of(scheduler->cfg, meeting)];
    LLVMValueRef exchange = scheduler->exchanges ? exchange_after(meeting) : NULL;
    LLVMBasicBlockRef rest = LLVMGetInstructionParent(meeting);
    LLVMBasicBlockRef check = edit_split_before(ir, exchange ? exchange : meeting);
    LLVMBasicBlockRef yield = build_transfer(scheduler, point, point, AT_MEETING);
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
        LLVMBuildBr(ir->builder, scheduler->guards[scheduler->segments[*number] + 1]);
        LLVMInstructionEraseFromParent(end);
    }
}

void scheduler_install(struct ir *ir, LLVMValueRef kernel, value_list polling_functions,
                       bool exchanges) {
    struct scheduler scheduler = {.ir = ir, .kernel = kernel, .exchanges = exchanges};
    isolate_waits(&scheduler, polling_functions);
    const struct cfg *before = cfg_build(ir, kernel);
    spin_list spins = spin_find(before, polling_functions);
    value_list variables = frame_demote_values(ir, kernel);
    struct cfg *cfg = scheduler.cfg = cfg_build(ir, kernel);
    mark_waits(&scheduler, before, spins);

    block_list body = cfg_reach(cfg, find_start(&scheduler), NO_BLOCK);
    block_set in_body = cfg_as_set(cfg, body);
    scheduler.segments = arena_alloc(ir->arena, cfg->count * sizeof(unsigned));
    while (!try_segments(&scheduler, in_body)) continue;
    scheduler.frame = frame_plan(cfg, variables, scheduler.points, in_body);
    declare_variables(&scheduler);
    build_round(&scheduler);
    finish_lanes(&scheduler, body);
    LIST_EACH (barrier, scheduler.barriers) LLVMInstructionEraseFromParent(*barrier);
    LIST_EACH (meeting, scheduler.meetings) build_meeting(&scheduler, *meeting);
    ir_remove_function_attribute(kernel, "noreturn");
    /* Nothing that threads jumps may run from here on: it would rebuild the inner loops. */
    ir_run_function_passes(ir, kernel, "sroa,instsimplify,adce");
}
