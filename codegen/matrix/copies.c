/* MFMA reads and writes all 64 lanes whatever EXEC says. With one warp absent it lacks lanes to
 * spread its operands over, and with one elsewhere it would overwrite that warp's registers. So the
 * code around a product exists twice, and the original, which shuffles, serves those cases.
 *
 * A loop often skips its products by a test that never changes, as for a warp beyond the matrix's
 * edge. The copy is then for wavefronts that pass the test, and has none. That helps WMMA too. */
#include "codegen/edit.h"
#include "codegen/matrix/matrix.h"
#include "codegen/progress/divergence.h"
#include "support/ir_build.h"
#include "support/matrix.h"

struct piece {
    block_refs blocks; /* entered only from `entry`, through the first */
    LLVMBasicBlockRef entry;
    struct pointer_map assumed; /* a branch, to the one successor that it has in the copy */
    LLVMValueRef applies;       /* computed in `entry` */
};
typedef LIST(struct piece) piece_list;

static LLVMValueRef first_product(LLVMBasicBlockRef block) {
    IR_EACH_INSTRUCTION (inst, block)
        if (ir_is_call_to(inst, MATRIX_UNIT_PRODUCT)) return inst;
    return NULL;
}

static unsigned blocks_with_products(const struct cfg *cfg, block_list blocks) {
    unsigned count = 0;
    LIST_EACH (block, blocks) count += first_product(cfg->blocks[*block].ref) != NULL;
    return count;
}

/* The successor that alone leads to the loop's products, where a test that never changes chooses
 * it and the other side stays in the loop; else NO_BLOCK. */
static unsigned side_with_products(const struct cfg *cfg, const struct loop *loop,
                                   unsigned branch) {
    const struct block *block = &cfg->blocks[branch];
    if (!LLVMIsABranchInst(LLVMGetBasicBlockTerminator(block->ref)) ||
        block->successors.count != 2 || cfg_in(cfg, loop->contains, cfg_condition(cfg, branch)) ||
        block->join == NO_BLOCK || !loop->contains[block->join])
        return NO_BLOCK;
    unsigned counts[2];
    for (unsigned i = 0; i < 2; i++)
        counts[i] =
            blocks_with_products(cfg, cfg_reach(cfg, block->successors.items[i], block->join));
    for (unsigned i = 0; i < 2; i++)
        if (counts[i] == blocks_with_products(cfg, loop->blocks) && !counts[!i])
            return block->successors.items[i];
    return NO_BLOCK;
}

/* Whether lanes that part at the branch meet again before any product, and before the next round.
 */
static bool rejoins_in_time(const struct cfg *cfg, const struct loop *loop, unsigned branch) {
    unsigned join = cfg->blocks[branch].join;
    if (join == NO_BLOCK || !loop->contains[join]) return false;
    LIST_EACH (side, cfg->blocks[branch].successors) {
        block_list apart = cfg_reach(cfg, *side, join);
        if (cfg_as_set(cfg, apart)[loop->header] || blocks_with_products(cfg, apart)) return false;
    }
    return true;
}

/* Whether the lanes that enter the loop's copy all reach each product, and leave together. */
static bool is_worth_copying(const struct cfg *cfg, const struct loop *loop,
                             const struct branch *branches) {
    if (!blocks_with_products(cfg, loop->blocks)) return false;
    bool gains = cfg->ir->gpu->features & GPU_MFMA;
    LIST_EACH (block, loop->blocks) {
        if (side_with_products(cfg, loop, *block) != NO_BLOCK)
            gains = true;
        else if (branches[*block].diverges && !rejoins_in_time(cfg, loop, *block))
            return false;
    }
    return gains;
}

/* Whether `condition` holds in every lane that a wavefront can have. */
static LLVMValueRef in_every_lane(struct ir *ir, LLVMValueRef condition) {
    LLVMTypeRef mask = ir_int_type(ir, ir->gpu->wave_size);
    return ir_eq(ir, ir_intrinsic(ir, "llvm.amdgcn.ballot", mask, &condition, 1),
                 LLVMConstAllOnes(mask));
}

/* The loop's one predecessor, when that has no other successor; else NULL. */
static LLVMBasicBlockRef preheader_of(const struct cfg *cfg, const struct loop *loop) {
    LLVMBasicBlockRef found = NULL;
    LIST_EACH (from, cfg->blocks[loop->header].predecessors) {
        if (loop->contains[*from]) continue;
        if (found || cfg->blocks[*from].successors.count != 1) return NULL;
        found = cfg->blocks[*from].ref;
    }
    return found;
}

static struct piece loop_piece(const struct cfg *cfg, const struct loop *loop) {
    struct ir *ir = cfg->ir;
    struct piece piece = {.entry = preheader_of(cfg, loop)};
    ir_position_before(ir, LLVMGetBasicBlockTerminator(piece.entry));
    LLVMValueRef passes = LLVMConstAllOnes(ir->i1);
    block_list reached = {0};
    block_set seen = cfg_new_set(cfg);
    LIST_PUSH(ir->arena, reached, loop->header);
    for (size_t i = 0; i < reached.count; i++) {
        const struct block *block = &cfg->blocks[reached.items[i]];
        unsigned side = side_with_products(cfg, loop, reached.items[i]);
        LIST_PUSH(ir->arena, piece.blocks, block->ref);
        LIST_EACH (next, block->successors) {
            if (!loop->contains[*next] || *next == loop->header || seen[*next]) continue;
            if (side != NO_BLOCK && *next != side) continue;
            seen[*next] = true;
            LIST_PUSH(ir->arena, reached, *next);
        }
        if (side == NO_BLOCK) continue;
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(block->ref);
        LLVMValueRef test = LLVMBuildFreeze(ir->builder, LLVMGetCondition(branch), "");
        bool when_true = LLVMGetSuccessor(branch, 0) == cfg->blocks[side].ref;
        passes = ir_and(ir, passes, when_true ? test : ir_not(ir, test));
        pointer_map_set(ir->arena, &piece.assumed, branch,
                        (uintptr_t)LLVMBasicBlockAsValue(cfg->blocks[side].ref));
    }
    piece.applies = in_every_lane(ir, passes);
    return piece;
}

/* Makes a block of all from the first product to the last. */
static struct piece block_piece(struct ir *ir, LLVMBasicBlockRef block) {
    LLVMValueRef last = LLVMGetLastInstruction(block);
    while (!ir_is_call_to(last, MATRIX_UNIT_PRODUCT)) last = LLVMGetPreviousInstruction(last);
    struct piece piece = {.entry = edit_split_before(ir, first_product(block))};
    LIST_PUSH(ir->arena, piece.blocks, edit_split_before(ir, LLVMGetNextInstruction(last)));
    ir_position_before(ir, LLVMGetBasicBlockTerminator(piece.entry));
    piece.applies = in_every_lane(ir, LLVMConstAllOnes(ir->i1));
    return piece;
}

/* The outermost loops that can be copied whole and, for MFMA, the products that are left. */
static piece_list find_pieces(struct ir *ir, LLVMValueRef function, bool whole_loops) {
    const struct cfg *cfg = cfg_build(ir, function);
    const struct branch *branches = divergence_of_branches(cfg);
    block_set taken = cfg_new_set(cfg);
    piece_list pieces = {0};
    LIST_EACH (loop, cfg->loops) {
        if (!whole_loops || taken[loop->header] || !preheader_of(cfg, loop) ||
            !is_worth_copying(cfg, loop, branches))
            continue;
        LIST_EACH (block, loop->blocks) taken[*block] = true;
        LIST_PUSH(ir->arena, pieces, loop_piece(cfg, loop));
    }
    for (unsigned block = 0; ir->gpu->features & GPU_MFMA && block < cfg->count; block++)
        if (!taken[block] && first_product(cfg->blocks[block].ref))
            LIST_PUSH(ir->arena, pieces, block_piece(ir, cfg->blocks[block].ref));
    return pieces;
}

static LLVMValueRef look_up(const struct pointer_map *map, const void *key) {
    return (LLVMValueRef)pointer_map_get(map, key);
}

static void copy_piece(struct ir *ir, const struct piece *piece, matrix_region *region) {
    LLVMBasicBlockRef first = *piece->blocks.items;
    struct pointer_map copies = edit_copy_blocks(ir, piece->blocks);
    LIST_EACH (block, piece->blocks) {
        LLVMBasicBlockRef copy = LLVMValueAsBasicBlock(look_up(&copies, *block));
        pointer_map_set(ir->arena, region, copy, 1);
        LLVMValueRef successor = look_up(&piece->assumed, LLVMGetBasicBlockTerminator(*block));
        if (!successor) continue;
        LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(copy));
        LLVMPositionBuilderAtEnd(ir->builder, copy);
        LLVMBuildBr(ir->builder, LLVMValueAsBasicBlock(look_up(&copies, successor)));
    }
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(piece->entry));
    LLVMPositionBuilderAtEnd(ir->builder, piece->entry);
    LLVMBuildCondBr(ir->builder, piece->applies,
                    LLVMValueAsBasicBlock(look_up(&copies, LLVMBasicBlockAsValue(first))), first);
}

matrix_region matrix_copy_for_full_wavefronts(struct ir *ir, LLVMValueRef function,
                                              bool whole_loops) {
    /* reg2mem would break those edges itself, and leave the pieces incomplete. */
    ir_run_function_passes(ir, function, "loop-simplify,break-crit-edges");
    piece_list pieces = find_pieces(ir, function, whole_loops);
    matrix_region region = {0};
    if (!pieces.count) return region;
    ir_run_function_passes(ir, function, "reg2mem");
    LIST_EACH (piece, pieces) copy_piece(ir, piece, &region);
    ir_run_function_passes(ir, function, "mem2reg");
    return region;
}
