/* How a CUDA warp lies in a wavefront: it is the whole of it, or one half. */
#pragma once

#include "codegen/library/meeting.h"
#include "codegen/library/warp.h"

/* codegen/progress/markers.h describes these. */
lane_mask mark_meeting(lane_mask, LOCAL char *, LOCAL char *, int) INTRINSIC("annotation.i64.p5");
typedef uint32_t boxed_word __attribute__((vector_size(4)));
boxed_word mark_offer(boxed_word, LOCAL char *, LOCAL char *, int) INTRINSIC("annotation.v1i32.p5");

static inline void converge(lane_mask members, enum meeting_kind kind) {
    mark_meeting(members, 0, 0, kind);
}

static inline uint32_t offer(uint32_t value) {
    return (uint32_t)mark_offer((boxed_word)value, 0, 0, 0);
}

/* The optimiser would turn a choice of 1 or 0 into arithmetic, and the comparison would be lost. */
static inline bool offer_vote(bool predicate) { return offer(predicate ? 3 : 0); }

uint64_t amdgcn_ballot(bool) INTRINSIC("amdgcn.ballot.i64");

static const lane_mask all_lanes = UINT64_MAX;

static inline uint32_t wave_lane(void) {
    uint32_t low = __builtin_amdgcn_mbcnt_lo(~0u, 0);
    uint32_t lane = __carmine_wave_size == 64 ? __builtin_amdgcn_mbcnt_hi(~0u, low) : low;
    __builtin_assume(lane < __carmine_wave_size);
    return lane;
}

static inline uint32_t warp_lane(void) { return wave_lane() & (__carmine_warp_size - 1); }

/* The wavefront's lane that is this warp's lane 0. */
static inline uint32_t warp_start(void) {
    return wave_lane() & (__carmine_wave_size - __carmine_warp_size);
}

/* Drops the bits that name no lane of a warp. */
static inline lane_mask within_warp(lane_mask mask) {
    return __carmine_warp_size == 32 ? (uint32_t)mask : mask;
}

/* The running lanes of this warp in which `predicate` holds. */
static inline lane_mask warp_ballot(bool predicate) {
    return within_warp(amdgcn_ballot(predicate) >> warp_start());
}

static inline uint32_t first_lane(lane_mask mask) {
    return __carmine_warp_size == 32 ? __builtin_ctz((uint32_t)mask) : __builtin_ctzll(mask);
}

static inline uint32_t from_lane(uint32_t value, uint32_t lane) {
    return __builtin_amdgcn_ds_bpermute((warp_start() | lane) * 4, value);
}
