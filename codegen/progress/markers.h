/* What the device library leaves in the IR to show where threads wait for each other. */
#pragma once

#include "codegen/library/meeting.h"
#include "support/ir.h"

/* A call with a 64-bit mask of the lanes that meet there, and last their kind of meeting. The
 * progress pass removes it, or turns it into a wait. It is an intrinsic because the optimiser will
 * not unroll a loop around a real call; this one costs nothing and touches no memory, and no front
 * end gives it these types. */
#define MARKER_CONVERGE "llvm.annotation.i64.p5"
/* Follows it for a shuffle or a vote, and returns what the lane brings. The optimiser can then
 * neither fold that into the result nor drop it with the result: a lane elsewhere may read it. It
 * would see through a scalar. */
#define MARKER_OFFER "llvm.annotation.v1i32.p5"
#define MARKER_BARRIER "llvm.amdgcn.s.barrier"
/* The state of the barriers that count threads, which must be zero when a block starts. */
#define MARKER_NAMED_BARRIERS "__carmine_named_barriers"

/* Starts the name of a noinline library function whose waits no lane of its own wavefront can end,
 * such as one for the host. */
#define MARKER_OPAQUE "__carmine_opaque_"

bool marker_is_opaque(LLVMValueRef function);
bool marker_is_converge(LLVMValueRef inst);
enum meeting_kind marker_kind(LLVMValueRef meeting);
bool marker_is_offer(LLVMValueRef inst);
/* True for a meeting that no lane of the warp can pass without the others. */
bool marker_is_whole_warp(struct ir *ir, LLVMValueRef inst);
bool marker_is_barrier(LLVMValueRef inst);
/* A fence that orders nothing beyond its own wavefront. */
bool marker_is_wave_fence(struct ir *ir, LLVMValueRef inst);
/* The markers of meetings and barriers, and the functions that lead to one. */
value_list marker_waiting_functions(struct ir *ir);
/* Emits the block's barrier, with its fences. */
void marker_build_barrier(struct ir *ir);
/* Returns the functions that held such a marker. */
value_list marker_remove(struct ir *ir, const char *name);
