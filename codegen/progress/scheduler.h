/* Gives each lane of a kernel its own progress (docs/warps.md). */
#pragma once

#include "support/ir.h"

/* With `exchanges`, a shuffle or a vote also joins lanes that wait at different ones. */
void scheduler_install(struct ir *ir, LLVMValueRef kernel, value_list polling_functions,
                       bool exchanges);
