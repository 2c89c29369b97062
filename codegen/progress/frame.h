/* What a lane keeps while it has yielded. Values that are never kept at the same resume point
 * share a variable, so that registers grow with the fullest point and not with their sum. */
#pragma once

#include "codegen/progress/cfg.h"

struct frame;

/* Turns every value that outlives its block into a variable, and returns those variables. */
value_list frame_demote_values(struct ir *ir, LLVMValueRef function);
/* `points` are the blocks where lanes resume. Variables that are set only outside `body` keep
 * their value by themselves. */
struct frame *frame_plan(const struct cfg *cfg, value_list variables, block_list points,
                         block_set body);
/* Each emits at the builder's position. `point` indexes `points`. */
void frame_save(struct ir *ir, const struct frame *frame, size_t point);
void frame_restore(struct ir *ir, const struct frame *frame, size_t point);
/* For a lane that will not resume. */
void frame_forget(struct ir *ir, const struct frame *frame);
