#include "codegen/progress/crossings.h"

#include "codegen/edit.h"
#include "codegen/progress/divergence.h"
#include "codegen/progress/lane_masks.h"
#include "codegen/progress/markers.h"
#include "support/ir_build.h"
#include "support/matrix.h"

enum { DEEPEST_MASK = 8 };

struct survey {
    const struct cfg *cfg;
    value_list *meetings; /* of each block: markers that can pair up, and calls that hide some */
    block_set aligned;
};

static bool can_pair(LLVMValueRef inst) {
    return marker_is_converge(inst) && marker_kind(inst) != MEETING_ALIGNED;
}

static bool is_aligned(LLVMValueRef inst) {
    return (marker_is_converge(inst) && !can_pair(inst)) ||
           ir_is_call_to(inst, MATRIX_UNIT_PRODUCT);
}

value_list crossings_meeting_functions(struct ir *ir) {
    LLVMValueRef marker = LLVMGetNamedFunction(ir->module, MARKER_CONVERGE);
    value_list functions = {0}, calls = marker ? ir_users(ir, marker) : functions;
    LIST_EACH (call, calls)
        if (can_pair(*call) && !edit_contains(functions, ir_function_of(*call)))
            LIST_PUSH(ir->arena, functions, ir_function_of(*call));
    return edit_with_callers(ir, functions);
}

/* A tile works out its mask anew for each operation. */
static bool is_repeatable(LLVMValueRef value) {
    return LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) || LLVMIsAICmpInst(value) ||
           LLVMIsASelectInst(value) || ir_is_call_to_any(value, "llvm.amdgcn.mbcnt.") ||
           ir_is_call_to_any(value, "llvm.amdgcn.workitem.id.");
}

static bool is_known_at(const struct cfg *cfg, LLVMValueRef value, unsigned branch) {
    unsigned home = cfg_block_of(cfg, value);
    return home == NO_BLOCK || !cfg_as_set(cfg, cfg_reach(cfg, 0, home))[branch];
}

/* Whether the two are equal, and can be computed before the branch. */
static bool is_common(const struct cfg *cfg, unsigned branch, LLVMValueRef a, LLVMValueRef b,
                      unsigned depth) {
    if (a == b && is_known_at(cfg, a, branch)) return true;
    if (!depth || !is_repeatable(a) || !is_repeatable(b) || LLVMTypeOf(a) != LLVMTypeOf(b) ||
        LLVMGetInstructionOpcode(a) != LLVMGetInstructionOpcode(b) ||
        ir_callee(a) != ir_callee(b) || LLVMGetICmpPredicate(a) != LLVMGetICmpPredicate(b))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(a); i++)
        if (!is_common(cfg, branch, LLVMGetOperand(a, i), LLVMGetOperand(b, i), depth - 1))
            return false;
    return true;
}

static LLVMValueRef compute_at(const struct cfg *cfg, unsigned branch, LLVMValueRef value) {
    if (is_known_at(cfg, value, branch)) return value;
    LLVMValueRef copy = LLVMInstructionClone(value);
    for (int i = 0; i < LLVMGetNumOperands(copy); i++)
        LLVMSetOperand(copy, i, compute_at(cfg, branch, LLVMGetOperand(copy, i)));
    LLVMInsertIntoBuilder(cfg->ir->builder, copy);
    return copy;
}

static LLVMValueRef members_of(LLVMValueRef meeting) {
    return marker_is_converge(meeting) ? LLVMGetOperand(meeting, 0) : NULL;
}

/* One of each sort. */
static value_list meetings_in(const struct survey *survey, block_list blocks) {
    value_list found = {0};
    LIST_EACH (block, blocks)
        LIST_EACH (meeting, survey->meetings[*block]) {
            bool is_new = true;
            LIST_EACH (known, found)
                is_new &= members_of(*known) != members_of(*meeting) ||
                          (members_of(*known) && marker_kind(*known) != marker_kind(*meeting));
            if (is_new) LIST_PUSH(survey->cfg->ir->arena, found, *meeting);
        }
    return found;
}

/* Notes the members of the meetings that pair up between the two, and says if there are any. */
static bool pair_up(const struct survey *survey, struct crossing *crossing, block_list one,
                    block_list other) {
    value_list ours = meetings_in(survey, one), theirs = meetings_in(survey, other);
    bool pairs = false;
    LIST_EACH (a, ours)
        LIST_EACH (b, theirs) {
            LLVMValueRef members = members_of(*b) ? members_of(*a) : NULL;
            if (members &&
                (marker_kind(*a) != marker_kind(*b) ||
                 !is_common(survey->cfg, crossing->branch, members, members_of(*b), DEEPEST_MASK)))
                continue;
            pairs = true;
            if (!edit_contains(crossing->members, members))
                LIST_PUSH(survey->cfg->ir->arena, crossing->members, members);
        }
    return pairs;
}

/* What lanes pass from one side of a branch until they come to its join, or to it again. */
static block_list side_of(const struct cfg *cfg, unsigned branch, unsigned start) {
    block_list found = {0};
    block_set seen = cfg_new_set(cfg);
    seen[branch] = true;
    if (cfg->blocks[branch].join != NO_BLOCK) seen[cfg->blocks[branch].join] = true;
    if (!seen[start]) LIST_PUSH(cfg->ir->arena, found, start);
    seen[start] = true;
    for (size_t i = 0; i < found.count; i++)
        LIST_EACH (next, cfg->blocks[found.items[i]].successors) {
            if (!seen[*next]) LIST_PUSH(cfg->ir->arena, found, *next);
            seen[*next] = true;
        }
    return found;
}

static block_list without(const struct cfg *cfg, block_list blocks, block_list others) {
    block_set excluded = cfg_as_set(cfg, others);
    block_list rest = {0};
    LIST_EACH (block, blocks)
        if (!excluded[*block]) LIST_PUSH(cfg->ir->arena, rest, *block);
    return rest;
}

struct test {
    LLVMValueRef condition;
    bool outcome;
};

static bool asks_equality(struct test test) {
    return LLVMGetICmpPredicate(test.condition) == (test.outcome ? LLVMIntEQ : LLVMIntNE);
}

static bool exclude_each_other(struct test a, struct test b) {
    if (a.condition == b.condition) return a.outcome != b.outcome;
    if (!LLVMIsAICmpInst(a.condition) || !LLVMIsAICmpInst(b.condition) ||
        LLVMGetOperand(a.condition, 0) != LLVMGetOperand(b.condition, 0))
        return false;
    LLVMValueRef x = LLVMGetOperand(a.condition, 1), y = LLVMGetOperand(b.condition, 1);
    if (x != y) return asks_equality(a) && asks_equality(b);
    return (LLVMGetICmpPredicate(a.condition) == LLVMGetICmpPredicate(b.condition)) !=
           (a.outcome == b.outcome);
}

static struct test test_for(const struct cfg *cfg, unsigned branch, unsigned side) {
    return (struct test){cfg_condition(cfg, branch),
                         cfg->blocks[branch].successors.items[0] == side};
}

/* As in `if (c) meet(); if (!c) meet();`, where all lanes pass no other wait in between. */
static void pair_with_later_tests(const struct survey *survey, struct crossing *crossing,
                                  unsigned start, block_list side) {
    const struct cfg *cfg = survey->cfg;
    struct test test = test_for(cfg, crossing->branch, start);
    for (unsigned later = cfg->blocks[crossing->branch].join;
         later != NO_BLOCK && !survey->meetings[later].count && !survey->aligned[later] &&
         !cfg->blocks[later].has_barrier;
         later = cfg->blocks[later].join)
        LIST_EACH (next, cfg->blocks[later].successors)
            if (exclude_each_other(test, test_for(cfg, later, *next)) &&
                pair_up(survey, crossing, side, side_of(cfg, later, *next)))
                crossing->end = cfg->blocks[later].join;
}

static struct crossing examine(const struct survey *survey, unsigned branch) {
    const struct cfg *cfg = survey->cfg;
    const struct block *block = &cfg->blocks[branch];
    struct crossing crossing = {branch, block->join, {0}};
    LIST_EACH (one, block->successors) {
        block_list side = side_of(cfg, branch, *one);
        if (!meetings_in(survey, side).count) continue;
        LIST_EACH (other, block->successors) {
            if (other == one) continue;
            block_list opposite = side_of(cfg, branch, *other), own = without(cfg, side, opposite);
            LIST_EACH (each, own)
                if (survey->aligned[*each]) return (struct crossing){0};
            pair_up(survey, &crossing, own, opposite);
        }
        pair_with_later_tests(survey, &crossing, *one, side);
    }
    return crossing;
}

crossing_list crossings_find(const struct cfg *cfg, value_list meeting_functions) {
    struct arena *arena = cfg->ir->arena;
    struct survey survey = {cfg, arena_alloc(arena, cfg->count * sizeof(value_list)),
                            cfg_new_set(cfg)};
    for (unsigned block = 0; block < cfg->count; block++)
        IR_EACH_INSTRUCTION (inst, cfg->blocks[block].ref) {
            survey.aligned[block] |= is_aligned(inst);
            if (can_pair(inst) ||
                (ir_callee(inst) && edit_contains(meeting_functions, ir_callee(inst))))
                LIST_PUSH(arena, survey.meetings[block], inst);
        }
    const struct branch *branches = divergence_of_branches(cfg);
    crossing_list crossings = {0};
    for (unsigned block = 0; block < cfg->count; block++) {
        if (!branches[block].parts_lanes) continue;
        struct crossing crossing = examine(&survey, block);
        if (crossing.members.count) LIST_PUSH(arena, crossings, crossing);
    }
    return crossings;
}

bool crossing_holds_aligned(const struct cfg *cfg, const struct crossing *crossing) {
    LIST_EACH (side, cfg->blocks[crossing->branch].successors) {
        block_list region = cfg_reach(cfg, *side, crossing->end);
        LIST_EACH (block, region)
            IR_EACH_INSTRUCTION (inst, cfg->blocks[*block].ref)
                if (marker_is_barrier(inst) || is_aligned(inst)) return true;
    }
    return false;
}

LLVMValueRef crossing_build_test(const struct cfg *cfg, const struct crossing *crossing) {
    struct ir *ir = cfg->ir;
    ir_position_before(ir, LLVMGetBasicBlockTerminator(cfg->blocks[crossing->branch].ref));
    LLVMValueRef taken = lane_masks_ballot(ir, cfg_condition(cfg, crossing->branch));
    LLVMValueRef others = ir_xor(ir, taken, lane_masks_ballot(ir, LLVMConstAllOnes(ir->i1)));
    LLVMValueRef parts = LLVMConstNull(ir->i1);
    bool is_uniform = true;
    LIST_EACH (members, crossing->members) {
        if (!*members) continue;
        LLVMValueRef lanes = lane_masks_of_members(ir, compute_at(cfg, crossing->branch, *members));
        LLVMValueRef some_go = lane_masks_overlap(ir, lanes, taken);
        parts = ir_or(ir, parts, ir_and(ir, some_go, lane_masks_overlap(ir, lanes, others)));
        is_uniform &= LLVMIsConstant(lanes);
    }
    return is_uniform ? parts : ir_ne(ir, lane_masks_ballot(ir, parts), ir_u64(ir, 0));
}
