/* Changes to a module that several passes make and LLVM's C API has no call for. */
#pragma once

#include "support/ir.h"
#include "support/pointer_map.h"

typedef LIST(LLVMBasicBlockRef) block_refs;

/* Replaces a global variable by one with the same name and properties, whose
 * initializer, which is NULL for a declaration, may have another type. */
void edit_replace_global(struct ir *ir, LLVMValueRef global, LLVMValueRef initializer,
                         enum address_space space);
/* Removes the lists by which LLVM keeps unused symbols. */
void edit_drop_symbol_lists(struct ir *ir);
/* Gives `heir` the name of `value`, which loses it. */
void edit_take_name(struct ir *ir, LLVMValueRef heir, LLVMValueRef value);
/* Makes `inst` the first of its block, and returns a new block that holds what came before it and
 * branches on. Predecessors lead to the new block. */
LLVMBasicBlockRef edit_split_before(struct ir *ir, LLVMValueRef inst);
/* Makes the edges of `block` that lead to `from` lead to `to`. Phis are left as they are. */
void edit_redirect(LLVMBasicBlockRef block, LLVMBasicBlockRef from, LLVMBasicBlockRef to);
/* Maps each of the blocks, and each instruction in them, to a copy. Edges among them lead to the
 * copies. No value may cross a block's edge except through memory. */
struct pointer_map edit_copy_blocks(struct ir *ir, block_refs blocks);
/* Positions the builder at the start of a function, with no debug location. */
void edit_position_at_entry(struct ir *ir, LLVMValueRef function);

/* The functions that call one of `callees` directly or through others, `callees` included. */
value_list edit_with_callers(struct ir *ir, value_list callees);
/* Inlines these functions wherever they are called directly, unless they are recursive. */
void edit_inline(struct ir *ir, value_list functions);

/* A zero that LLVM cannot see through, in a scalar register ("=s,0") or a vector one ("=v,0"). */
LLVMValueRef edit_opaque_zero(struct ir *ir, const char *constraints);

/* Of a struct or an array. Any other type has no members. */
uint64_t edit_member_count(LLVMTypeRef type);
LLVMTypeRef edit_member_type(LLVMTypeRef type, uint64_t index);

/* Gives the instruction's uses to `heir`, and erases it. */
void edit_replace(LLVMValueRef inst, LLVMValueRef heir);

/* The address of a load, a store or an atomic, and which operand that is. */
LLVMValueRef edit_address_of(LLVMValueRef access);
unsigned edit_address_operand(LLVMValueRef access);

bool edit_is_operation(LLVMValueRef value, LLVMOpcode opcode);
bool edit_contains(value_list values, LLVMValueRef value);
