/* NVIDIA's compiler pastes asm into a function's PTX after inlining, so one C++ function may use a
 * register, label or brace of another. Only functions that do are inlined here. */
#pragma once

#include "ptx/asm.h"
#include "ptx/function.h"

/* The module's asm, once every function holds all that its statements share. */
ptx_asm_function_list ptx_gather_asms(struct ptx_unit *unit);
/* Marks a function for LLVM's always-inline pass. False when it cannot be inlined, or is unused. */
bool ptx_request_inlining(struct ir *ir, LLVMValueRef function);
