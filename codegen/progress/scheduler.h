/* Gives each lane its own progress, in a whole kernel or in a part of a function (docs/warps.md).
 */
#pragma once

#include "codegen/edit.h"

/* With `exchanges`, a shuffle or a vote also joins lanes that wait at different ones. */
void scheduler_install(struct ir *ir, LLVMValueRef kernel, value_list polling_functions,
                       bool exchanges);

/* Lanes enter together, wait only for each other, and leave together. Barriers stay as they are. */
struct scheduled_part {
    LLVMBasicBlockRef entry; /* only jumps to its first block */
    LLVMBasicBlockRef end;   /* follows it; NULL when it ends the kernel */
    block_refs spins;        /* their headers */
};

/* For parts, in this order: isolate their meetings, demote the function's values to `variables`,
 * install each, and clean up. */
void scheduler_isolate_meeting(struct ir *ir, LLVMValueRef meeting);
void scheduler_install_in(struct ir *ir, LLVMValueRef function, const struct scheduled_part *part,
                          value_list variables);
void scheduler_clean_up(struct ir *ir, LLVMValueRef function);
