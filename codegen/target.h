/* LLVM's view of one GPU, and the properties of the code that is made for it. */
#pragma once

#include "support/ir.h"

#define TARGET_TRIPLE "amdgcn-amd-amdhsa"

/* Sets ir->gpu and ir->machine from a target ID such as "gfx942:xnack-". */
bool target_select(struct ir *ir, const char *target_id);
/* Gives a module the triple and the data layout of ir->machine. */
void target_stamp(struct ir *ir, LLVMModuleRef module);
/* The lanes of a CUDA warp in this module. */
unsigned target_warp_size(struct ir *ir);
