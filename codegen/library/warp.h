/* Warp and block operations, with PTX's operands and results. A lane counts within its CUDA warp,
 * also where a wavefront holds two. Masks are 64 bits wide so that one signature serves both warp
 * sizes; PTX's 32-bit masks are zero-extended going in and truncated coming out. */
#pragma once

#include "codegen/library/library.h"

typedef uint64_t lane_mask;

/* Special register %a.b is `__carmine_sreg_a_b(void)`, of the register's own width, except that
 * the lanemask registers give a lane_mask. WARP_SZ is __carmine_sreg_warpsize. */
uint32_t __carmine_sreg_laneid(void);

lane_mask __carmine_activemask(void);
void __carmine_warp_sync(lane_mask members);

/* `value` as lane `lane` of this warp holds it. Every lane that is read must make the call. */
uint32_t __carmine_read_lane(uint32_t value, uint32_t lane);

/* shfl.sync: the value in the low half, and the predicate "source in range" in bit 32. */
uint64_t __carmine_shfl_up(uint32_t a, uint32_t b, uint32_t c, lane_mask members);
uint64_t __carmine_shfl_down(uint32_t a, uint32_t b, uint32_t c, lane_mask members);
uint64_t __carmine_shfl_bfly(uint32_t a, uint32_t b, uint32_t c, lane_mask members);
uint64_t __carmine_shfl_idx(uint32_t a, uint32_t b, uint32_t c, lane_mask members);

lane_mask __carmine_vote_ballot(bool predicate, lane_mask members);
bool __carmine_vote_all(bool predicate, lane_mask members);
bool __carmine_vote_any(bool predicate, lane_mask members);
bool __carmine_vote_uni(bool predicate, lane_mask members);

lane_mask __carmine_match_any_b32(uint32_t value, lane_mask members);
lane_mask __carmine_match_any_b64(uint64_t value, lane_mask members);
/* The members that are running when all agree, else 0. */
lane_mask __carmine_match_all_b32(uint32_t value, lane_mask members);
lane_mask __carmine_match_all_b64(uint64_t value, lane_mask members);

/* redux.sync is `uint32_t __carmine_redux_OP(uint32_t value, lane_mask members)`, where OP is add,
 * and, or, xor, min_u32, max_u32, min_s32 or max_s32. */

/* The lane that elect.sync chooses. */
uint32_t __carmine_elect(lane_mask members);

/* bar and barrier. `threads` is 0 where the instruction names no count. */
void __carmine_barrier_sync(uint32_t barrier, uint32_t threads);
void __carmine_barrier_arrive(uint32_t barrier, uint32_t threads);
uint32_t __carmine_barrier_popc(uint32_t barrier, uint32_t threads, bool predicate);
bool __carmine_barrier_and(uint32_t barrier, uint32_t threads, bool predicate);
bool __carmine_barrier_or(uint32_t barrier, uint32_t threads, bool predicate);

/* exit: ends the calling thread alone. */
_Noreturn void __carmine_exit(void);
_Noreturn void __carmine_trap(void);
void __carmine_nanosleep(uint32_t duration);
