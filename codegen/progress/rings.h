/* A loop whose address wraps around is either a search, such as a hash table's probing, or a wait
 * for any flag of a ring. What else the kernel writes there tells them apart. */
#pragma once

#include "codegen/progress/cfg.h"

/* The writes outside the loop for which `read` may wait; none for a search. */
value_list ring_signals(const struct cfg *cfg, const struct loop *loop, LLVMValueRef read);
