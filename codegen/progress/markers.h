/* What the device library leaves in the IR to show where threads wait for each other. */
#pragma once

#include "support/ir.h"

/* A call with a 64-bit mask of the lanes that meet there. The progress pass removes it, or turns
 * it into a wait. It is an intrinsic because the optimiser will not unroll a loop around a real
 * call; this one costs nothing and touches no memory, and no front end gives it these types. */
#define MARKER_CONVERGE "llvm.annotation.i64.p5"
#define MARKER_BARRIER "llvm.amdgcn.s.barrier"
/* The state of the barriers that count threads, which must be zero when a block starts. */
#define MARKER_NAMED_BARRIERS "__carmine_named_barriers"

/* Starts the name of a noinline library function whose waits no lane of its own wavefront can end,
 * such as one for the host. */
#define MARKER_OPAQUE "__carmine_opaque_"

bool marker_is_opaque(LLVMValueRef function);
bool marker_is_converge(LLVMValueRef inst);
/* True for a meeting that no lane of the warp can pass without the others. */
bool marker_is_whole_warp(struct ir *ir, LLVMValueRef inst);
bool marker_is_barrier(LLVMValueRef inst);
/* A fence that orders nothing beyond its own wavefront. */
bool marker_is_wave_fence(struct ir *ir, LLVMValueRef inst);
/* Emits the block's barrier, with its fences. */
void marker_build_barrier(struct ir *ir);
void marker_remove_all(struct ir *ir);
