/* Leads the sides of a branch through one barrier, where each has one of its own. */
#pragma once

#include "support/ir.h"

/* Returns whether the kernel had any such branch. */
bool funnel_barriers(struct ir *ir, LLVMValueRef kernel);
