/* The carry flag. Instructions load and store one stand-in variable of the module, until each
 * function is given a flag of its own. */
#pragma once

#include "support/ir.h"

/* The address of an i1. */
LLVMValueRef ptx_carry_flag(struct ir *ir);
/* Inlines the functions that hand the flag to their callers or take it from them. */
void ptx_inline_for_carry(struct ir *ir);
void ptx_localise_carry(struct ir *ir);
