/* Tells a lock-free update by compare-and-swap from a lock that is written like one. */
#pragma once

#include "codegen/progress/cfg.h"

/* True for a compare-and-swap that expects what it last saw and ends the loop when it succeeds.
 * Such a loop goes round only because another thread got through. */
bool retry_is_lock_free(const struct cfg *cfg, const struct loop *loop, LLVMValueRef inst);
