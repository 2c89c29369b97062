/* A snapshot of one function's control flow. Blocks are numbered in reverse post-order, so an edge
 * to a number that is not higher is a back edge. Unreachable blocks are left out. */
#pragma once

#include "support/ir.h"
#include "support/pointer_map.h"

typedef LIST(unsigned) block_list;
/* One flag for each block, in the arena. */
typedef bool *block_set;

enum { NO_BLOCK = -1u };

struct block {
    LLVMBasicBlockRef ref;
    block_list successors, predecessors;
    unsigned join;  /* the post-dominator where its sides meet, doomed paths aside; or NO_BLOCK */
    bool is_doomed; /* it can only end in `unreachable`, as after a trap */
    bool has_barrier;
};

struct loop {
    unsigned header;
    block_set contains;
    block_list blocks;
};

struct cfg {
    struct ir *ir;
    LLVMValueRef function;
    struct block *blocks;
    unsigned count;
    LIST(struct loop) loops; /* outer ones first */
    struct pointer_map numbers;
};

struct cfg *cfg_build(struct ir *ir, LLVMValueRef function);
unsigned cfg_number(const struct cfg *cfg, LLVMBasicBlockRef block);
/* The block of an instruction; NO_BLOCK for any other value. */
unsigned cfg_block_of(const struct cfg *cfg, LLVMValueRef value);
bool cfg_in(const struct cfg *cfg, block_set set, LLVMValueRef value);
block_set cfg_new_set(const struct cfg *cfg);

/* The blocks reached from `start`, itself included, without entering `stop`. */
block_list cfg_reach(const struct cfg *cfg, unsigned start, unsigned stop);
block_set cfg_as_set(const struct cfg *cfg, block_list blocks);
/* What a block's terminator chooses by, or NULL when it has no choice. */
LLVMValueRef cfg_condition(const struct cfg *cfg, unsigned block);
