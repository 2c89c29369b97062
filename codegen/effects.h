/* What an instruction may have to do with other threads, through global memory. */
#pragma once

#include "support/ir.h"

/* True for a pointer that is not known to be shared or local. */
bool effects_may_be_global(LLVMValueRef value);
/* Of a call, this looks only at the arguments. */
bool effects_may_write_global(LLVMValueRef inst);
/* A read of a flag or a counter, in any memory. Its address is the first operand. */
bool effects_may_observe_others(LLVMValueRef inst);
/* The fence that makes the block's writes visible after a barrier. */
bool effects_ends_barrier(struct ir *ir, LLVMValueRef inst);
