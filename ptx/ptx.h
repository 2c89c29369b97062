/* PTX text becomes LLVM IR. `ir->module` already has the AMDGPU triple and data layout, and the
 * result may call the device library, which codegen links afterwards. */
#pragma once

#include "support/file.h"
#include "support/ir.h"

/* Replaces every inline asm call of the module, inlining first where statements share registers,
 * labels or the carry flag. A statement that is invalid or unsupported becomes an ir_refuse. */
void ptx_lower_inline(struct ir *ir);

/* Defines the variables and functions of a whole PTX module in the empty `ir->module`, by the
 * rules of portable bitcode (docs/formats.md). Reports errors to `ir->diag` and returns false. */
bool ptx_translate_module(struct ir *ir, const char *file_name, struct bytes text);

/* After linking, gives calls between PTX and C++ their callee's types, where the sizes agree. */
void ptx_adapt_calls(struct ir *ir);
