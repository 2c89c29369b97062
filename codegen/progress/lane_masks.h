/* Emits masks of a wavefront's lanes, which have 64 bits on every GPU. */
#pragma once

#include "support/ir.h"

LLVMValueRef lane_masks_ballot(struct ir *ir, LLVMValueRef predicate);
/* The lanes that `members` names in the running lane's warp. */
LLVMValueRef lane_masks_of_members(struct ir *ir, LLVMValueRef members);
LLVMValueRef lane_masks_overlap(struct ir *ir, LLVMValueRef a, LLVMValueRef b);
