/* MFMA reads and writes all 64 lanes whatever EXEC says. With one warp absent it lacks lanes to
 * spread its operands over, and with one elsewhere it would overwrite that warp's registers. So the
 * code around a product exists twice, and the original, which shuffles, serves those cases. */
#include "codegen/edit.h"
#include "codegen/matrix/matrix.h"
#include "codegen/progress/divergence.h"
#include "support/ir_build.h"
#include "support/matrix.h"

typedef LIST(LLVMBasicBlockRef) piece; /* entered through its first block alone */
typedef LIST(piece) piece_list;

static LLVMValueRef first_product(LLVMBasicBlockRef block) {
    IR_EACH_INSTRUCTION (inst, block)
        if (ir_is_call_to(inst, MATRIX_UNIT_PRODUCT)) return inst;
    return NULL;
}

/* Whether the lanes that enter the loop all reach each of its products, and leave it together. */
static bool keeps_lanes_together(const struct cfg *cfg, const struct loop *loop,
                                 const struct branch *branches) {
    LIST_EACH (block, loop->blocks) {
        if (!branches[*block].diverges) continue;
        unsigned join = cfg->blocks[*block].join;
        if (join == NO_BLOCK || !loop->contains[join]) return false;
        LIST_EACH (side, cfg->blocks[*block].successors) {
            block_list apart = cfg_reach(cfg, *side, join);
            LIST_EACH (each, apart)
                if (*each == loop->header || first_product(cfg->blocks[*each].ref)) return false;
        }
    }
    return true;
}

/* Adds the outermost such loops that have a product, and marks their blocks as `taken`. */
static void add_loops(const struct cfg *cfg, block_set taken, piece_list *pieces) {
    const struct branch *branches = divergence_of_branches(cfg);
    LIST_EACH (loop, cfg->loops) {
        bool has_product = false;
        LIST_EACH (block, loop->blocks)
            has_product |= first_product(cfg->blocks[*block].ref) != NULL;
        if (taken[loop->header] || !has_product || !keeps_lanes_together(cfg, loop, branches))
            continue;
        piece blocks = {0};
        LIST_PUSH(cfg->ir->arena, blocks, cfg->blocks[loop->header].ref);
        LIST_EACH (block, loop->blocks) {
            taken[*block] = true;
            if (*block != loop->header) LIST_PUSH(cfg->ir->arena, blocks, cfg->blocks[*block].ref);
        }
        LIST_PUSH(cfg->ir->arena, *pieces, blocks);
    }
}

/* Makes a block of all from the first product to the last. */
static piece isolate_products(struct ir *ir, LLVMBasicBlockRef block) {
    LLVMValueRef last = LLVMGetLastInstruction(block);
    while (!ir_is_call_to(last, MATRIX_UNIT_PRODUCT)) last = LLVMGetPreviousInstruction(last);
    edit_split_before(ir, first_product(block));
    piece blocks = {0};
    LIST_PUSH(ir->arena, blocks, edit_split_before(ir, LLVMGetNextInstruction(last)));
    return blocks;
}

static piece_list find_pieces(struct ir *ir, LLVMValueRef function, bool whole_loops) {
    const struct cfg *cfg = cfg_build(ir, function);
    block_set taken = cfg_new_set(cfg);
    piece_list pieces = {0};
    if (whole_loops) add_loops(cfg, taken, &pieces);
    for (unsigned block = 0; block < cfg->count; block++)
        if (!taken[block] && first_product(cfg->blocks[block].ref))
            LIST_PUSH(ir->arena, pieces, isolate_products(ir, cfg->blocks[block].ref));
    return pieces;
}

static LLVMValueRef copy_of(const struct pointer_map *copies, LLVMValueRef value) {
    return (LLVMValueRef)pointer_map_get(copies, value); // NOLINT(performance-no-int-to-ptr)
}

/* No value may cross a block's edge except through memory. Returns the first block's copy. */
static LLVMBasicBlockRef copy_piece(struct ir *ir, piece blocks, matrix_region *region) {
    struct pointer_map copies = {0};
    LIST_EACH (block, blocks) {
        LLVMBasicBlockRef copy = LLVMInsertBasicBlockInContext(ir->context, *blocks.items, "");
        pointer_map_set(ir->arena, &copies, LLVMBasicBlockAsValue(*block),
                        (uintptr_t)LLVMBasicBlockAsValue(copy));
        pointer_map_set(ir->arena, region, copy, 1);
    }
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    LIST_EACH (block, blocks) {
        LLVMPositionBuilderAtEnd(
            ir->builder, LLVMValueAsBasicBlock(copy_of(&copies, LLVMBasicBlockAsValue(*block))));
        IR_EACH_INSTRUCTION (inst, *block) {
            LLVMValueRef copy = LLVMInstructionClone(inst);
            LLVMInsertIntoBuilder(ir->builder, copy);
            pointer_map_set(ir->arena, &copies, inst, (uintptr_t)copy);
            for (int i = 0; i < LLVMGetNumOperands(copy); i++) {
                LLVMValueRef operand = copy_of(&copies, LLVMGetOperand(copy, i));
                if (operand) LLVMSetOperand(copy, i, operand);
            }
        }
    }
    return LLVMValueAsBasicBlock(copy_of(&copies, LLVMBasicBlockAsValue(*blocks.items)));
}

static bool holds(piece blocks, LLVMBasicBlockRef block) {
    LIST_EACH (each, blocks)
        if (*each == block) return true;
    return false;
}

static void choose_by_lanes(struct ir *ir, piece blocks, matrix_region *region) {
    LLVMBasicBlockRef original = *blocks.items;
    value_list entries = ir_users(ir, LLVMBasicBlockAsValue(original));
    LLVMBasicBlockRef choice = LLVMInsertBasicBlockInContext(ir->context, original, "");
    LIST_EACH (entry, entries)
        if (!holds(blocks, LLVMGetInstructionParent(*entry)))
            edit_redirect(LLVMGetInstructionParent(*entry), original, choice);
    LLVMBasicBlockRef copy = copy_piece(ir, blocks, region);

    LLVMPositionBuilderAtEnd(ir->builder, choice);
    LLVMValueRef lanes =
        ir_intrinsic(ir, "llvm.amdgcn.ballot", ir->i64, IR_VALUES(LLVMConstAllOnes(ir->i1)));
    LLVMBuildCondBr(ir->builder, ir_eq(ir, lanes, LLVMConstAllOnes(ir->i64)), copy, original);
}

matrix_region matrix_copy_for_full_wavefronts(struct ir *ir, LLVMValueRef function,
                                              bool whole_loops) {
    /* reg2mem would break those edges itself, and leave the pieces incomplete. */
    edit_run_function_passes(ir, function, "loop-simplify,break-crit-edges");
    piece_list pieces = find_pieces(ir, function, whole_loops);
    edit_run_function_passes(ir, function, "reg2mem");
    matrix_region region = {0};
    LIST_EACH (blocks, pieces) choose_by_lanes(ir, *blocks, &region);
    edit_run_function_passes(ir, function, "mem2reg");
    return region;
}
