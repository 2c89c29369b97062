#include "codegen/progress/frame.h"

#include "codegen/edit.h"

struct cell {
    LLVMValueRef storage;
    LLVMValueRef *holds; /* the variable at each point, or NULL */
};

struct frame {
    LIST(struct cell) cells;
};

value_list frame_demote_values(struct ir *ir, LLVMValueRef function) {
    struct pointer_map own = {0};
    IR_EACH_INSTRUCTION (inst, LLVMGetEntryBasicBlock(function))
        if (LLVMIsAAllocaInst(inst)) pointer_map_set(ir->arena, &own, inst, true);
    ir_run_function_passes(ir, function, "reg2mem");
    value_list variables = {0};
    IR_EACH_INSTRUCTION (inst, LLVMGetEntryBasicBlock(function))
        if (LLVMIsAAllocaInst(inst) && !pointer_map_get(&own, inst))
            LIST_PUSH(ir->arena, variables, inst);
    return variables;
}

static bool is_set_earlier_in_block(LLVMValueRef load) {
    LLVMValueRef inst = load;
    while ((inst = LLVMGetPreviousInstruction(inst)))
        if (LLVMIsAStoreInst(inst) && LLVMGetOperand(inst, 1) == LLVMGetOperand(load, 0))
            return true;
    return false;
}

/* The blocks at whose start the variable is live; NULL when the body never sets it. */
static block_set live_blocks(const struct cfg *cfg, LLVMValueRef variable, block_set body) {
    block_set sets = cfg_new_set(cfg), live = cfg_new_set(cfg);
    bool body_sets = false;
    IR_EACH_USE (use, variable) {
        unsigned block = cfg_block_of(cfg, LLVMGetUser(use));
        if (block == NO_BLOCK || !LLVMIsAStoreInst(LLVMGetUser(use))) continue;
        sets[block] = true;
        body_sets |= body[block];
    }
    if (!body_sets) return NULL;

    block_list open = {0};
    IR_EACH_USE (use, variable) {
        unsigned block = cfg_block_of(cfg, LLVMGetUser(use));
        if (block != NO_BLOCK && LLVMIsALoadInst(LLVMGetUser(use)) &&
            !(sets[block] && is_set_earlier_in_block(LLVMGetUser(use))))
            LIST_PUSH(cfg->ir->arena, open, block);
    }
    while (open.count) {
        unsigned block = open.items[--open.count];
        if (live[block]) continue;
        live[block] = true;
        LIST_EACH (from, cfg->blocks[block].predecessors)
            if (!sets[*from]) LIST_PUSH(cfg->ir->arena, open, *from);
    }
    return live;
}

static bool is_free(const struct cell *cell, block_list points, block_set live) {
    for (size_t i = 0; i < points.count; i++)
        if (cell->holds[i] && live[points.items[i]]) return false;
    return true;
}

static struct cell *cell_for(struct ir *ir, struct frame *frame, LLVMTypeRef type,
                             block_list points, block_set live) {
    LIST_EACH (cell, frame->cells)
        if (LLVMGetAllocatedType(cell->storage) == type && is_free(cell, points, live)) return cell;
    LLVMValueRef *holds = arena_alloc(ir->arena, points.count * sizeof(LLVMValueRef));
    LIST_PUSH(ir->arena, frame->cells, (struct cell){ir_alloca(ir, type), holds});
    return &frame->cells.items[frame->cells.count - 1];
}

struct frame *frame_plan(const struct cfg *cfg, value_list variables, block_list points,
                         block_set body) {
    struct frame *frame = arena_alloc(cfg->ir->arena, sizeof *frame);
    edit_position_at_entry(cfg->ir, cfg->function);
    LIST_EACH (variable, variables) {
        block_set live = live_blocks(cfg, *variable, body);
        struct cell *cell = NULL;
        for (size_t i = 0; live && i < points.count; i++) {
            if (!live[points.items[i]]) continue;
            if (!cell)
                cell = cell_for(cfg->ir, frame, LLVMGetAllocatedType(*variable), points, live);
            cell->holds[i] = *variable;
        }
    }
    return frame;
}

/* With no source, the old value ends here and needs no register. */
static void copy(struct ir *ir, LLVMValueRef to, LLVMValueRef from) {
    LLVMTypeRef type = LLVMGetAllocatedType(to);
    LLVMValueRef value = from ? LLVMBuildLoad2(ir->builder, type, from, "") : LLVMGetPoison(type);
    LLVMBuildStore(ir->builder, value, to);
}

void frame_save(struct ir *ir, const struct frame *frame, size_t point) {
    LIST_EACH (cell, frame->cells) copy(ir, cell->storage, cell->holds[point]);
}

void frame_restore(struct ir *ir, const struct frame *frame, size_t point) {
    LIST_EACH (cell, frame->cells)
        if (cell->holds[point]) copy(ir, cell->holds[point], cell->storage);
}

void frame_forget(struct ir *ir, const struct frame *frame) {
    LIST_EACH (cell, frame->cells) copy(ir, cell->storage, NULL);
}
