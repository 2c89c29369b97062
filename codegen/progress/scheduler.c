/* The kernel's body is cut into segments, each with one entry, its resume point. One round of an
 * outer loop offers every segment in turn to the lanes whose state names it, so a lane goes forward
 * within a round, and backward or past a wait in a later one. This chain is structured already:
 * LLVM's structurizer takes minutes over a graph that is entered at hundreds of places. */
#include "codegen/progress/scheduler.h"

#include "codegen/progress/frame.h"
#include "codegen/progress/lane_masks.h"
#include "codegen/progress/markers.h"
#include "codegen/progress/meetings.h"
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

#define PERMUTE "llvm.amdgcn.ds.bpermute"

struct scheduler {
    struct ir *ir;
    LLVMValueRef function;
    LLVMBasicBlockRef end; /* what follows the last round; NULL for a return */
    bool exchanges;
    value_list barriers, meetings; /* each is alone at the start of a block */
    struct cfg *cfg;
    /* For each block: whether it is a point, and the index in `points` of its segment. */
    enum point_kind *kinds;
    unsigned *segments;
    block_list points;
    struct frame *frame;
    LLVMBasicBlockRef *guards; /* one before each segment, and then the end of the round */
    LLVMValueRef own_warp;
    /* Variables. `released`: the lane need wait no longer for members that are elsewhere. */
    LLVMValueRef state, alive, released, members, source, offer, received, votes;
};

static LLVMValueRef load(struct ir *ir, LLVMValueRef variable) {
    return LLVMBuildLoad2(ir->builder, LLVMGetAllocatedType(variable), variable, "");
}

static void store(struct ir *ir, LLVMValueRef variable, LLVMValueRef value) {
    LLVMBuildStore(ir->builder, value, variable);
}

static LLVMValueRef is_zero(struct ir *ir, LLVMValueRef value) {
    return ir_eq(ir, value, ir_int_like(value, 0));
}

static LLVMBasicBlockRef begin_block(const struct scheduler *scheduler) {
    struct ir *ir = scheduler->ir;
    LLVMBasicBlockRef block = LLVMAppendBasicBlockInContext(ir->context, scheduler->function, "");
    LLVMPositionBuilderAtEnd(ir->builder, block);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    return block;
}

/* The marker of what a lane brings to a shuffle or a vote, or NULL for any other meeting. */
static LLVMValueRef offer_after(LLVMValueRef meeting) {
    LLVMValueRef inst = meeting;
    while ((inst = LLVMGetNextInstruction(inst)) && !marker_is_converge(inst))
        if (marker_is_offer(inst)) return inst;
    return NULL;
}

static LLVMValueRef user_of(LLVMValueRef value) {
    LLVMUseRef use = value ? LLVMGetFirstUse(value) : NULL;
    return use ? LLVMGetUser(use) : NULL;
}

/* The shuffle or vote itself, behind casts. It is gone if nothing uses its result. */
static LLVMValueRef exchange_of(LLVMValueRef offer) {
    LLVMValueRef user = user_of(offer);
    while (user && !LLVMIsACallInst(user)) user = user_of(user);
    return user;
}

static void move_before(struct ir *ir, LLVMValueRef inst, LLVMValueRef place) {
    LLVMInstructionRemoveFromParent(inst);
    ir_position_before(ir, place);
    LLVMInsertIntoBuilder(ir->builder, inst);
}

void scheduler_isolate_meeting(struct ir *ir, LLVMValueRef meeting) {
    LLVMValueRef offer = offer_after(meeting), exchange = exchange_of(offer);
    for (LLVMValueRef step = offer; exchange && step != exchange; step = user_of(step))
        move_before(ir, step, exchange);
    if (offer) move_before(ir, meeting, offer);
    edit_split_before(ir, meeting);
}

static void isolate_waits(struct scheduler *scheduler, value_list polling_functions) {
    struct ir *ir = scheduler->ir;
    LLVMValueRef kernel = scheduler->function;
    ir_run_function_passes(ir, kernel, "unreachableblockelim");
    const struct cfg *cfg = cfg_build(ir, kernel);
    value_list instructions = ir_instructions(ir, kernel);
    LIST_EACH (inst, instructions) {
        if (marker_is_barrier(*inst)) LIST_PUSH(ir->arena, scheduler->barriers, *inst);
        if (marker_is_converge(*inst)) LIST_PUSH(ir->arena, scheduler->meetings, *inst);
    }
    if (!scheduler->exchanges)
        scheduler->meetings = meetings_needed(cfg, spin_find(cfg, polling_functions));
    LIST_EACH (meeting, scheduler->meetings) {
        if (scheduler->exchanges)
            scheduler_isolate_meeting(ir, *meeting);
        else
            edit_split_before(ir, *meeting);
    }
    LIST_EACH (barrier, scheduler->barriers) edit_split_before(ir, *barrier);
    edit_split_before(ir, LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(kernel)));
}

static void mark_waits(struct scheduler *scheduler, block_refs spins) {
    const struct cfg *cfg = scheduler->cfg;
    enum point_kind *kinds = arena_alloc(cfg->ir->arena, cfg->count * sizeof *kinds);
    LIST_EACH (inst, scheduler->barriers) kinds[cfg_block_of(cfg, *inst)] = POINT_BARRIER;
    LIST_EACH (inst, scheduler->meetings) kinds[cfg_block_of(cfg, *inst)] = POINT_MEETING;
    LIST_EACH (header, spins) kinds[cfg_number(cfg, *header)] = POINT_LOOP;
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

static void declare_variables(struct scheduler *scheduler, LLVMBasicBlockRef entry) {
    struct ir *ir = scheduler->ir;
    ir_position_before(ir, LLVMGetBasicBlockTerminator(entry));
    scheduler->state = ir_alloca(ir, ir->i32);
    scheduler->alive = ir_alloca(ir, ir->i64);
    scheduler->released = ir_alloca(ir, ir->i1);
    scheduler->members = ir_alloca(ir, ir->i64);
    scheduler->source = ir_alloca(ir, ir->i32);
    scheduler->offer = ir_alloca(ir, ir->i32);
    scheduler->received = ir_alloca(ir, ir->i32);
    scheduler->votes = ir_alloca(ir, ir->i64);
    store(ir, scheduler->alive, lane_masks_ballot(ir, LLVMConstAllOnes(ir->i1)));
    LLVMValueRef cleared[] = {scheduler->released, scheduler->members,  scheduler->source,
                              scheduler->offer,    scheduler->received, scheduler->votes};
    for (size_t i = 0; i < ARRAY_COUNT(cleared); i++)
        store(ir, cleared[i], LLVMConstNull(LLVMGetAllocatedType(cleared[i])));
    scheduler->own_warp = lane_masks_of_members(ir, LLVMConstAllOnes(ir->i64));
}

/* Releases the lanes whose living members all wait for the same members. Each turn of the loop
 * settles those that wait for the same as the first one left. */
static void release_complete_meetings(struct scheduler *scheduler, LLVMValueRef waits) {
    struct ir *ir = scheduler->ir;
    LLVMValueRef members = load(ir, scheduler->members), left = ir_alloca(ir, ir->i64);
    members = ir_and(ir, members, load(ir, scheduler->alive));
    store(ir, left, lane_masks_ballot(ir, waits));
    LLVMBasicBlockRef test = ir_new_block(ir), turn = ir_new_block(ir), done = ir_new_block(ir);
    LLVMBuildBr(ir->builder, test);
    LLVMPositionBuilderAtEnd(ir->builder, test);
    LLVMValueRef lanes = load(ir, left);
    LLVMBuildCondBr(ir->builder, is_zero(ir, lanes), done, turn);

    LLVMPositionBuilderAtEnd(ir->builder, turn);
    LLVMValueRef first = ir_binary_intrinsic(ir, "llvm.cttz", lanes, LLVMConstAllOnes(ir->i1));
    LLVMValueRef sought = ir_intrinsic(ir, "llvm.amdgcn.readlane", ir->i64,
                                       IR_VALUES(members, ir_resize(ir, first, ir->i32)));
    LLVMValueRef is_alike = ir_and(ir, waits, ir_eq(ir, members, sought));
    LLVMValueRef alike = lane_masks_ballot(ir, is_alike);
    LLVMValueRef is_complete = ir_and(ir, is_alike, ir_eq(ir, alike, sought));
    store(ir, scheduler->released, ir_or(ir, load(ir, scheduler->released), is_complete));
    store(ir, left, ir_and(ir, lanes, ir_not(ir, alike)));
    LLVMBuildBr(ir->builder, test);
    LLVMPositionBuilderAtEnd(ir->builder, done);
}

/* A warp in which no lane has moved for a round would wait for ever, so it is released whole. */
static void release_lanes(struct scheduler *scheduler, LLVMValueRef before, LLVMValueRef state) {
    struct ir *ir = scheduler->ir;
    LLVMValueRef runs = is_zero(ir, ir_and(ir, state, ir_u32(ir, AT_BARRIER | AT_MEETING)));
    LLVMValueRef moved = lane_masks_ballot(ir, ir_or(ir, runs, ir_ne(ir, state, before)));
    store(ir, scheduler->released, is_zero(ir, ir_and(ir, moved, scheduler->own_warp)));
    if (!scheduler->exchanges) return;
    LLVMValueRef waits = ir_ne(ir, state, ir_u32(ir, FINISHED));
    waits = ir_and(ir, waits, ir_ne(ir, ir_and(ir, state, ir_u32(ir, AT_MEETING)), ir_u32(ir, 0)));
    LLVMValueRef source = load(ir, scheduler->source), offer = load(ir, scheduler->offer);
    store(ir, scheduler->received, ir_intrinsic(ir, PERMUTE, NULL, IR_VALUES(source, offer)));
    store(ir, scheduler->votes,
          lane_masks_ballot(ir, ir_and(ir, waits, ir_ne(ir, offer, ir_u32(ir, 0)))));
    release_complete_meetings(scheduler, waits);
}

/* A finished lane idles on, so that the outer loop is the same for the whole wavefront. */
static void build_round_end(struct scheduler *scheduler, LLVMValueRef before) {
    struct ir *ir = scheduler->ir;
    LLVMBasicBlockRef round_start = scheduler->guards[0];
    LLVMBasicBlockRef leave = begin_block(scheduler);
    if (scheduler->end)
        LLVMBuildBr(ir->builder, scheduler->end);
    else
        LLVMBuildRetVoid(ir->builder);
    LLVMBasicBlockRef go_on = begin_block(scheduler), release = begin_block(scheduler);

    LLVMPositionBuilderAtEnd(ir->builder, scheduler->guards[scheduler->points.count]);
    LLVMValueRef state = load(ir, scheduler->state);
    LLVMValueRef alive = lane_masks_ballot(ir, ir_ne(ir, state, ir_u32(ir, FINISHED)));
    store(ir, scheduler->alive, alive);
    release_lanes(scheduler, before, state);
    LLVMValueRef blocked = lane_masks_ballot(ir, ir_resize(ir, state, ir->i1));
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

/* Lanes that are released take their result from the exchange at the end of the round. */
static void join_exchange(struct scheduler *scheduler, LLVMValueRef exchange,
                          LLVMValueRef is_released) {
    struct ir *ir = scheduler->ir;
    bool is_vote = ir_is_call_to_any(exchange, "llvm.amdgcn.ballot.");
    if (ir_is_call_to(exchange, PERMUTE))
        store(ir, scheduler->source, LLVMGetOperand(exchange, 0));
    else if (!is_vote) /* the optimiser has made it a readlane */
        store(ir, scheduler->source, ir_shl(ir, LLVMGetOperand(exchange, 1), ir_u32(ir, 2)));
    LLVMValueRef late = load(ir, is_vote ? scheduler->votes : scheduler->received);
    late = (is_vote ? ir_resize : ir_bitcast)(ir, late, LLVMTypeOf(exchange));

    ir_position_before(ir, LLVMGetNextInstruction(exchange));
    LLVMValueRef result = ir_select(ir, is_released, late, late);
    LLVMReplaceAllUsesWith(exchange, result);
    LLVMSetOperand(result, 2, exchange);
}

/* Lanes pass when all living members are here, or when they are released. */
static void build_meeting(struct scheduler *scheduler, LLVMValueRef meeting) {
    struct ir *ir = scheduler->ir;
    unsigned point = scheduler->segments[cfg_block_of(scheduler->cfg, meeting)];
    LLVMValueRef offer = scheduler->exchanges ? offer_after(meeting) : NULL;
    LLVMValueRef exchange = exchange_of(offer);
    LLVMBasicBlockRef rest = LLVMGetInstructionParent(meeting);
    LLVMBasicBlockRef check = edit_split_before(ir, exchange ? exchange : offer ? offer : meeting);
    LLVMBasicBlockRef yield = build_transfer(scheduler, point, point, AT_MEETING);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(check));

    LLVMPositionBuilderAtEnd(ir->builder, check);
    LLVMValueRef waited =
        ir_eq(ir, load(ir, scheduler->state), state_of(scheduler, point, AT_MEETING));
    LLVMValueRef is_released = ir_and(ir, waited, load(ir, scheduler->released));
    LLVMValueRef members = lane_masks_of_members(ir, LLVMGetOperand(meeting, 0));
    LLVMValueRef absent = ir_not(ir, lane_masks_ballot(ir, ir_not(ir, is_released)));
    absent = ir_and(ir, absent, load(ir, scheduler->alive));
    LLVMValueRef passes = ir_or(ir, is_zero(ir, ir_and(ir, absent, members)), is_released);
    store(ir, scheduler->members, members);
    if (offer) store(ir, scheduler->offer, ir_bits(ir, LLVMGetOperand(offer, 0)));
    ir_position_before(ir, LLVMBuildCondBr(ir->builder, passes, rest, yield));
    if (exchange) join_exchange(scheduler, exchange, is_released);
}

/* Returns a block that leaves `segment` for good. */
static LLVMBasicBlockRef build_finish(struct scheduler *scheduler, unsigned segment) {
    struct ir *ir = scheduler->ir;
    LLVMBasicBlockRef finish = begin_block(scheduler);
    frame_forget(ir, scheduler->frame);
    store(ir, scheduler->state, ir_u32(ir, FINISHED));
    LLVMBuildBr(ir->builder, scheduler->guards[segment + 1]);
    return finish;
}

static void finish_lanes(struct scheduler *scheduler, block_list body) {
    struct ir *ir = scheduler->ir;
    const struct cfg *cfg = scheduler->cfg;
    LIST_EACH (number, body) {
        const struct block *block = &cfg->blocks[*number];
        unsigned segment = scheduler->segments[*number];
        LIST_EACH (next, block->successors)
            if (cfg->blocks[*next].ref == scheduler->end)
                edit_redirect(block->ref, scheduler->end, build_finish(scheduler, segment));
        if (block->successors.count) continue;
        LLVMBasicBlockRef finish = build_finish(scheduler, segment);
        LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(block->ref));
        LLVMPositionBuilderAtEnd(ir->builder, block->ref);
        LLVMBuildBr(ir->builder, finish);
    }
}

static void build_scheduler(struct scheduler *scheduler, LLVMBasicBlockRef entry, block_list body,
                            value_list variables) {
    const struct cfg *cfg = scheduler->cfg;
    block_set in_body = cfg_as_set(cfg, body);
    scheduler->segments = arena_alloc(cfg->ir->arena, cfg->count * sizeof(unsigned));
    while (!try_segments(scheduler, in_body)) continue;
    scheduler->frame = frame_plan(cfg, variables, scheduler->points, in_body);
    declare_variables(scheduler, entry);
    build_round(scheduler);
    finish_lanes(scheduler, body);
    LIST_EACH (barrier, scheduler->barriers) LLVMInstructionEraseFromParent(*barrier);
    LIST_EACH (meeting, scheduler->meetings) build_meeting(scheduler, *meeting);
}

void scheduler_install_in(struct ir *ir, LLVMValueRef function, const struct scheduled_part *part,
                          value_list variables) {
    struct cfg *cfg = cfg_build(ir, function);
    struct scheduler scheduler = {
        .ir = ir, .function = function, .end = part->end, .exchanges = true, .cfg = cfg};
    unsigned start = cfg->blocks[cfg_number(cfg, part->entry)].successors.items[0];
    block_list body = cfg_reach(cfg, start, part->end ? cfg_number(cfg, part->end) : NO_BLOCK);
    LIST_EACH (block, body)
        IR_EACH_INSTRUCTION (inst, cfg->blocks[*block].ref)
            if (marker_is_converge(inst)) LIST_PUSH(ir->arena, scheduler.meetings, inst);
    mark_waits(&scheduler, part->spins);
    build_scheduler(&scheduler, part->entry, body, variables);
}

void scheduler_clean_up(struct ir *ir, LLVMValueRef function) {
    ir_remove_function_attribute(function, "noreturn");
    /* Nothing that threads jumps may run from here on: it would rebuild the inner loops. */
    ir_run_function_passes(ir, function, "sroa,instsimplify,adce");
}

void scheduler_install(struct ir *ir, LLVMValueRef kernel, value_list polling_functions,
                       bool exchanges) {
    struct scheduler scheduler = {.ir = ir, .function = kernel, .exchanges = exchanges};
    isolate_waits(&scheduler, polling_functions);
    block_refs spins = spin_headers(cfg_build(ir, kernel), polling_functions);
    value_list variables = frame_demote_values(ir, kernel);
    scheduler.cfg = cfg_build(ir, kernel);
    mark_waits(&scheduler, spins);
    block_list body = cfg_reach(scheduler.cfg, find_start(&scheduler), NO_BLOCK);
    build_scheduler(&scheduler, LLVMGetEntryBasicBlock(kernel), body, variables);
    scheduler_clean_up(ir, kernel);
}
