#include "codegen/progress/cfg.h"

#include "codegen/progress/markers.h"

unsigned cfg_number(const struct cfg *cfg, LLVMBasicBlockRef block) {
    return (unsigned)pointer_map_get(&cfg->numbers, block) - 1;
}

unsigned cfg_block_of(const struct cfg *cfg, LLVMValueRef value) {
    return LLVMIsAInstruction(value) ? cfg_number(cfg, LLVMGetInstructionParent(value)) : NO_BLOCK;
}

bool cfg_in(const struct cfg *cfg, block_set set, LLVMValueRef value) {
    unsigned block = cfg_block_of(cfg, value);
    return block != NO_BLOCK && set[block];
}

block_set cfg_new_set(const struct cfg *cfg) { return arena_alloc(cfg->ir->arena, cfg->count); }

block_set cfg_as_set(const struct cfg *cfg, block_list blocks) {
    block_set set = cfg_new_set(cfg);
    LIST_EACH (block, blocks) set[*block] = true;
    return set;
}

block_list cfg_reach(const struct cfg *cfg, unsigned start, unsigned stop) {
    block_list found = {0};
    if (start == stop) return found;
    block_set seen = cfg_new_set(cfg);
    seen[start] = true;
    LIST_PUSH(cfg->ir->arena, found, start);
    for (size_t next = 0; next < found.count; next++)
        LIST_EACH (successor, cfg->blocks[found.items[next]].successors) {
            if (*successor == stop || seen[*successor]) continue;
            seen[*successor] = true;
            LIST_PUSH(cfg->ir->arena, found, *successor);
        }
    return found;
}

LLVMValueRef cfg_condition(const struct cfg *cfg, unsigned block) {
    if (cfg->blocks[block].successors.count < 2) return NULL;
    return LLVMGetOperand(LLVMGetBasicBlockTerminator(cfg->blocks[block].ref), 0);
}

static void number_blocks(struct cfg *cfg) {
    struct arena *arena = cfg->ir->arena;
    struct visit {
        LLVMBasicBlockRef block;
        unsigned next_successor;
    };
    LIST(struct visit) stack = {0};
    LIST(LLVMBasicBlockRef) post_order = {0};
    struct pointer_map seen = {0};
    LIST_PUSH(arena, stack, (struct visit){LLVMGetEntryBasicBlock(cfg->function), 0});
    while (stack.count) {
        struct visit *top = &stack.items[stack.count - 1];
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(top->block);
        if (top->next_successor == LLVMGetNumSuccessors(terminator)) {
            LIST_PUSH(arena, post_order, top->block);
            stack.count--;
            continue;
        }
        LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, top->next_successor++);
        if (pointer_map_get(&seen, successor)) continue;
        pointer_map_set(arena, &seen, successor, true);
        LIST_PUSH(arena, stack, (struct visit){successor, 0});
    }
    cfg->count = post_order.count;
    cfg->blocks = arena_alloc(arena, cfg->count * sizeof *cfg->blocks);
    for (unsigned i = 0; i < cfg->count; i++) {
        cfg->blocks[i].ref = post_order.items[cfg->count - 1 - i];
        pointer_map_set(arena, &cfg->numbers, cfg->blocks[i].ref, i + 1);
    }
}

static void connect_block(struct cfg *cfg, unsigned number) {
    struct block *block = &cfg->blocks[number];
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block->ref);
    block->is_doomed = !LLVMIsAReturnInst(terminator);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        unsigned successor = cfg_number(cfg, LLVMGetSuccessor(terminator, i));
        block->is_doomed &= successor > number && cfg->blocks[successor].is_doomed;
        block_list *predecessors = &cfg->blocks[successor].predecessors;
        if (predecessors->count && predecessors->items[predecessors->count - 1] == number) continue;
        LIST_PUSH(cfg->ir->arena, *predecessors, number);
        LIST_PUSH(cfg->ir->arena, block->successors, successor);
    }
    IR_EACH_INSTRUCTION (inst, block->ref) block->has_barrier |= marker_is_barrier(inst);
}

/* The tree of post-dominators while it is built. Its root, the way out, is the node `count`. */
struct tree {
    unsigned *parent;
    unsigned *seen_in, walk;
};

static unsigned common_ancestor(struct tree *tree, unsigned a, unsigned b) {
    tree->walk++;
    for (; tree->seen_in[a] != tree->walk; a = tree->parent[a]) tree->seen_in[a] = tree->walk;
    while (tree->seen_in[b] != tree->walk) b = tree->parent[b];
    return b;
}

static unsigned join_of(const struct cfg *cfg, struct tree *tree, unsigned number) {
    const struct block *block = &cfg->blocks[number];
    unsigned join = block->successors.count ? NO_BLOCK : cfg->count;
    LIST_EACH (successor, block->successors) {
        if (tree->parent[*successor] == NO_BLOCK) continue;
        if (cfg->blocks[*successor].is_doomed && !block->is_doomed) continue;
        join = join == NO_BLOCK ? *successor : common_ancestor(tree, join, *successor);
    }
    return join;
}

static bool settle_tree(const struct cfg *cfg, struct tree *tree, block_set pinned) {
    bool changed = false;
    for (unsigned i = cfg->count; i--;) {
        unsigned join = pinned[i] ? cfg->count : join_of(cfg, tree, i);
        changed |= join != tree->parent[i];
        tree->parent[i] = join;
    }
    return changed;
}

static void find_joins(struct cfg *cfg) {
    size_t size = (cfg->count + 1) * sizeof(unsigned);
    struct tree tree = {arena_alloc(cfg->ir->arena, size), arena_alloc(cfg->ir->arena, size), 0};
    for (unsigned i = 0; i < cfg->count; i++) tree.parent[i] = NO_BLOCK;
    tree.parent[cfg->count] = cfg->count;
    /* A loop with no way out is given one, at its last block. */
    block_set pinned = cfg_new_set(cfg);
    for (unsigned last = cfg->count; last;) {
        while (settle_tree(cfg, &tree, pinned)) continue;
        while (last && tree.parent[last - 1] != NO_BLOCK) last--;
        if (last) pinned[last - 1] = true;
    }
    for (unsigned i = 0; i < cfg->count; i++)
        cfg->blocks[i].join = tree.parent[i] == cfg->count ? NO_BLOCK : tree.parent[i];
}

static void find_loop(struct cfg *cfg, unsigned header) {
    bool has_back_edge = false;
    LIST_EACH (from, cfg->blocks[header].predecessors) has_back_edge |= *from >= header;
    if (!has_back_edge) return;

    struct loop loop = {header, cfg_new_set(cfg), {0}};
    loop.contains[header] = true;
    LIST_PUSH(cfg->ir->arena, loop.blocks, header);
    for (size_t next = 0; next < loop.blocks.count; next++)
        LIST_EACH (from, cfg->blocks[loop.blocks.items[next]].predecessors) {
            if (*from < header || loop.contains[*from]) continue;
            loop.contains[*from] = true;
            LIST_PUSH(cfg->ir->arena, loop.blocks, *from);
        }
    LIST_PUSH(cfg->ir->arena, cfg->loops, loop);
}

static bool must_enter_again(const struct cfg *cfg, const struct loop *loop) {
    LIST_EACH (block, loop->blocks)
        LIST_EACH (next, cfg->blocks[*block].successors) {
            unsigned later = *next;
            while (later != NO_BLOCK && !loop->contains[later]) later = cfg->blocks[later].join;
            if (later != NO_BLOCK && later != *next) return true;
        }
    return false;
}

/* Whether lanes can begin another round before they come to the branch's join, or with
 * `counts_exits` leave the loop. */
static bool ends_round_before_join(const struct cfg *cfg, const struct loop *loop, unsigned branch,
                                   bool counts_exits) {
    LIST_EACH (side, cfg->blocks[branch].successors) {
        block_list region = cfg_reach(cfg, *side, cfg->blocks[branch].join);
        LIST_EACH (block, region)
            if (*block == loop->header ||
                (counts_exits && !loop->contains[*block] && !cfg->blocks[*block].is_doomed))
                return true;
    }
    return false;
}

/* Lanes that go round again wait at the round's end, and lanes that leave a loop wait outside it
 * until all have left, even if an outer loop is bound to bring them back. Neither meet the others
 * at a post-dominator inside it. */
static void move_joins_out_of(struct cfg *cfg, const struct loop *loop) {
    bool counts_exits = must_enter_again(cfg, loop);
    LIST_EACH (branch, loop->blocks) {
        unsigned *join = &cfg->blocks[*branch].join;
        if (*join == NO_BLOCK || !loop->contains[*join] ||
            !ends_round_before_join(cfg, loop, *branch, counts_exits))
            continue;
        while (*join != NO_BLOCK && loop->contains[*join]) *join = cfg->blocks[*join].join;
    }
}

struct cfg *cfg_build(struct ir *ir, LLVMValueRef function) {
    struct cfg *cfg = arena_alloc(ir->arena, sizeof *cfg);
    *cfg = (struct cfg){.ir = ir, .function = function};
    number_blocks(cfg);
    for (unsigned i = cfg->count; i--;) connect_block(cfg, i);
    find_joins(cfg);
    for (unsigned i = 0; i < cfg->count; i++) find_loop(cfg, i);
    for (size_t i = cfg->loops.count; i--;) move_joins_out_of(cfg, &cfg->loops.items[i]);
    return cfg;
}
