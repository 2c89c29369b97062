/* `if (c) { a; barrier; b; } else { x; barrier; y; }` becomes
 * `if (c) a; else x; barrier; if (c) b; else y;`, which needs no scheduler. */
#include "codegen/progress/funnel.h"

#include "codegen/edit.h"
#include "codegen/progress/divergence.h"
#include "codegen/progress/markers.h"

/* The blocks between a branch and the next barriers, those with the barriers included. Empty unless
 * every lane comes to one of two or more, and nothing but the branch leads in. */
static block_list find_mouth(const struct cfg *cfg, unsigned branch) {
    block_list mouth = {0}, none = {0}, open = {0};
    block_set inside = cfg_new_set(cfg);
    unsigned barriers = 0;
    LIST_PUSH(cfg->ir->arena, open, branch);
    while (open.count) {
        const struct block *from = &cfg->blocks[open.items[--open.count]];
        if (!from->successors.count) return none;
        LIST_EACH (next, from->successors) {
            const struct block *block = &cfg->blocks[*next];
            if (*next == branch) return none;
            if (inside[*next] || (block->is_doomed && !block->has_barrier)) continue;
            inside[*next] = true;
            LIST_PUSH(cfg->ir->arena, mouth, *next);
            barriers += block->has_barrier;
            if (!block->has_barrier) LIST_PUSH(cfg->ir->arena, open, *next);
        }
    }
    LIST_EACH (block, mouth)
        LIST_EACH (from, cfg->blocks[*block].predecessors)
            if (*from != branch && (!inside[*from] || cfg->blocks[*from].has_barrier)) return none;
    return barriers > 1 ? mouth : none;
}

/* Before which instruction an operand is read. */
static LLVMValueRef place_of_use(LLVMValueRef user, unsigned operand) {
    return LLVMIsAPHINode(user) ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, operand))
                                : user;
}

/* Holds no value of an earlier round, which would keep a register busy round the loop. */
static LLVMValueRef variable_for(struct ir *ir, LLVMValueRef value, LLVMValueRef branch) {
    ir_position_before(ir, branch);
    LLVMValueRef variable = ir_alloca(ir, LLVMTypeOf(value));
    LLVMBuildStore(ir->builder, LLVMGetPoison(LLVMTypeOf(value)), variable);
    ir_position_before(ir, LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(value)));
    LLVMBuildStore(ir->builder, value, variable);
    return variable;
}

/* Behind the one barrier, nothing that was computed in the mouth dominates its uses. */
static void pass_through_memory(struct ir *ir, LLVMValueRef value, LLVMValueRef branch,
                                const struct pointer_map *mouth) {
    LLVMValueRef variable = NULL;
    value_list users = ir_users(ir, value);
    LIST_EACH (user, users)
        for (int i = 0; i < LLVMGetNumOperands(*user); i++) {
            if (LLVMGetOperand(*user, i) != value) continue;
            LLVMValueRef place = place_of_use(*user, i);
            if (pointer_map_get(mouth, LLVMGetInstructionParent(place))) continue;
            if (!variable) variable = variable_for(ir, value, branch);
            ir_position_before(ir, place);
            LLVMSetOperand(*user, i, LLVMBuildLoad2(ir->builder, LLVMTypeOf(value), variable, ""));
        }
}

/* Each barrier starts a block, and `heads` are the blocks before them. The fences stay there. */
static void join_barriers(struct ir *ir, value_list barriers, value_list heads) {
    LLVMBasicBlockRef first = LLVMGetInstructionParent(*barriers.items);
    LLVMBasicBlockRef neck = LLVMInsertBasicBlockInContext(ir->context, first, "");
    ir_position_before(ir, *barriers.items);
    LLVMPositionBuilderAtEnd(ir->builder, neck);
    LLVMValueRef side = LLVMBuildPhi(ir->builder, ir->i32, "");
    ir_intrinsic(ir, MARKER_BARRIER, NULL, NULL, 0);
    LLVMValueRef onward = LLVMBuildSwitch(ir->builder, side, first, barriers.count - 1);
    for (unsigned i = 0; i < barriers.count; i++) {
        LLVMBasicBlockRef head = LLVMValueAsBasicBlock(heads.items[i]);
        LLVMBasicBlockRef tail = LLVMGetInstructionParent(barriers.items[i]);
        LLVMValueRef number = ir_u32(ir, i);
        edit_redirect(head, tail, neck);
        LLVMAddIncoming(side, &number, &head, 1);
        if (i) LLVMAddCase(onward, number, tail);
        LLVMInstructionEraseFromParent(barriers.items[i]);
    }
}

static void funnel(const struct cfg *cfg, unsigned branch, block_list blocks) {
    struct ir *ir = cfg->ir;
    value_list barriers = {0}, heads = {0}, values = {0};
    struct pointer_map mouth = {0};
    LIST_EACH (number, blocks) {
        LLVMBasicBlockRef block = cfg->blocks[*number].ref;
        if (cfg->blocks[*number].has_barrier) {
            LLVMValueRef barrier = LLVMGetFirstInstruction(block);
            while (!marker_is_barrier(barrier)) barrier = LLVMGetNextInstruction(barrier);
            block = edit_split_before(ir, barrier);
            LIST_PUSH(ir->arena, barriers, barrier);
            LIST_PUSH(ir->arena, heads, LLVMBasicBlockAsValue(block));
        }
        pointer_map_set(ir->arena, &mouth, block, true);
        IR_EACH_INSTRUCTION (inst, block) LIST_PUSH(ir->arena, values, inst);
    }
    LLVMValueRef choice = LLVMGetBasicBlockTerminator(cfg->blocks[branch].ref);
    LIST_EACH (value, values) pass_through_memory(ir, *value, choice, &mouth);
    join_barriers(ir, barriers, heads);
    ir_run_function_passes(ir, cfg->function, "mem2reg");
}

static bool funnel_first(const struct cfg *cfg) {
    const struct branch *branches = divergence_of_branches(cfg);
    for (unsigned branch = 0; branch < cfg->count; branch++) {
        if (!branches[branch].diverges) continue;
        block_list mouth = find_mouth(cfg, branch);
        if (!mouth.count) continue;
        funnel(cfg, branch, mouth);
        return true;
    }
    return false;
}

bool funnel_barriers(struct ir *ir, LLVMValueRef kernel) {
    bool changed = false;
    while (funnel_first(cfg_build(ir, kernel))) changed = true;
    return changed;
}
