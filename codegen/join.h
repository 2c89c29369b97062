/* Joins modules into one program, as far as possible with the options that each was compiled with.
 */
#pragma once

#include "support/ir.h"

/* Starts zeroed. */
struct join {
    LLVMModuleRef program;
    bool has_mixed_flushing;
};

/* Moves ir->module into the program. Reports to ir->diag when it returns false. */
bool join_add(struct ir *ir, struct join *join);
/* Kernels, and variables that the host can name. */
bool join_is_entry_point(LLVMValueRef global);
