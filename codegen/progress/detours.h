/* A crossing keeps its code, and gets a second copy with a scheduler for when it parts a warp. */
#pragma once

#include "support/ir.h"

void detours_install(struct ir *ir, LLVMValueRef function, value_list polling_functions);
