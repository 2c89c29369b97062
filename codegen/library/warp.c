/* Shuffles, votes and reductions within a warp. */
#include "codegen/library/lanes.h"

lane_mask __carmine_activemask(void) {
    __builtin_amdgcn_wave_barrier(); /* keeps the ballot at this point of the control flow */
    return warp_ballot(true);
}

void __carmine_warp_sync(lane_mask members) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    converge(members, MEETING_SYNC);
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

uint32_t __carmine_read_lane(uint32_t value, uint32_t lane) {
    converge(all_lanes, MEETING_ALIGNED);
    return from_lane(offer(value), lane & (__carmine_warp_size - 1));
}

/* What the member in `lane` brings, wherever in the kernel it is. */
static uint32_t from_member(uint32_t value, uint32_t lane, lane_mask members) {
    converge(members, MEETING_SHUFFLE);
    return from_lane(offer(value), lane);
}

/* shfl's operands, by the PTX manual's description of the instruction. */
struct segment {
    int lane, offset, mask, first, bound;
};

static struct segment segment_of(uint32_t b, uint32_t c) {
    int lanes = __carmine_warp_size - 1, lane = warp_lane(), mask = c >> 8 & lanes;
    return (struct segment){lane, b & lanes, mask, lane & mask,
                            (lane & mask) | (c & lanes & ~mask)};
}

static uint64_t shuffle(uint32_t value, int source, bool in_range, lane_mask members) {
    return (uint64_t)in_range << 32 |
           from_member(value, in_range ? (uint32_t)source : warp_lane(), members);
}

uint64_t __carmine_shfl_up(uint32_t a, uint32_t b, uint32_t c, lane_mask members) {
    struct segment s = segment_of(b, c);
    return shuffle(a, s.lane - s.offset, s.lane - s.offset >= s.bound, members);
}

uint64_t __carmine_shfl_down(uint32_t a, uint32_t b, uint32_t c, lane_mask members) {
    struct segment s = segment_of(b, c);
    return shuffle(a, s.lane + s.offset, s.lane + s.offset <= s.bound, members);
}

uint64_t __carmine_shfl_bfly(uint32_t a, uint32_t b, uint32_t c, lane_mask members) {
    struct segment s = segment_of(b, c);
    return shuffle(a, s.lane ^ s.offset, (s.lane ^ s.offset) <= s.bound, members);
}

uint64_t __carmine_shfl_idx(uint32_t a, uint32_t b, uint32_t c, lane_mask members) {
    struct segment s = segment_of(b, c);
    int source = s.first | (s.offset & ~s.mask);
    return shuffle(a, source, source <= s.bound, members);
}

lane_mask __carmine_vote_ballot(bool predicate, lane_mask members) {
    converge(members, MEETING_VOTE);
    return warp_ballot(offer_vote(predicate)) & members;
}

bool __carmine_vote_all(bool predicate, lane_mask members) {
    return !__carmine_vote_ballot(!predicate, members);
}

bool __carmine_vote_any(bool predicate, lane_mask members) {
    return __carmine_vote_ballot(predicate, members);
}

bool __carmine_vote_uni(bool predicate, lane_mask members) {
    lane_mask yes = __carmine_vote_ballot(predicate, members);
    lane_mask no = __carmine_vote_ballot(!predicate, members);
    return !yes || !no;
}

/* The members that have not exited. */
static lane_mask meet(lane_mask members) { return __carmine_vote_ballot(true, members); }

uint32_t __carmine_elect(lane_mask members) { return first_lane(meet(members)); }

static uint64_t wide_from_member(uint64_t value, uint32_t lane, lane_mask members, bool is_wide) {
    uint64_t high = is_wide ? from_member(value >> 32, lane, members) : 0;
    return high << 32 | from_member(value, lane, members);
}

/* Each round settles the lanes that equal the first one left. All members go round together. */
static inline lane_mask match_any(uint64_t value, lane_mask members, bool is_wide) {
    lane_mask left = meet(members), result = 0;
    while (left) {
        bool is_equal = value == wide_from_member(value, first_lane(left), members, is_wide);
        lane_mask equal = __carmine_vote_ballot(is_equal, members);
        if (is_equal) result = equal;
        left &= ~equal;
    }
    return result;
}

static inline lane_mask match_all(uint64_t value, lane_mask members, bool is_wide) {
    lane_mask present = meet(members);
    uint64_t first = wide_from_member(value, first_lane(present), members, is_wide);
    return __carmine_vote_any(value != first, members) ? 0 : present;
}

lane_mask __carmine_match_any_b32(uint32_t value, lane_mask members) {
    return match_any(value, members, false);
}

lane_mask __carmine_match_any_b64(uint64_t value, lane_mask members) {
    return match_any(value, members, true);
}

lane_mask __carmine_match_all_b32(uint32_t value, lane_mask members) {
    return match_all(value, members, false);
}

lane_mask __carmine_match_all_b64(uint64_t value, lane_mask members) {
    return match_all(value, members, true);
}

typedef uint32_t combiner(uint32_t a, uint32_t b);

__attribute__((always_inline)) static inline uint32_t reduce(uint32_t value, lane_mask members,
                                                             combiner *combine) {
    lane_mask present = meet(members);
    if (present == within_warp(all_lanes)) {
#pragma unroll
        for (uint32_t distance = 1; distance < 64; distance *= 2)
            if (distance < __carmine_warp_size)
                value = combine(value, from_member(value, warp_lane() ^ distance, members));
        return value;
    }
    /* Pointer jumping: each member doubles the run of later members that it has gathered. */
    lane_mask later = present >> warp_lane() >> 1;
    uint32_t own = warp_lane(), next = later ? own + 1 + first_lane(later) : own;
    while (__carmine_vote_any(next != own, members)) {
        uint32_t theirs = from_member(value, next, members);
        uint32_t after = from_member(next, next, members);
        if (next != own) value = combine(value, theirs);
        next = after == next ? own : after;
    }
    return from_member(value, first_lane(present), members);
}

#define REDUCTION(name, type, result)                                                              \
    static uint32_t combine_##name(uint32_t x, uint32_t y) {                                       \
        type a = x, b = y;                                                                         \
        return result;                                                                             \
    }                                                                                              \
    uint32_t __carmine_redux_##name(uint32_t value, lane_mask members) {                           \
        return reduce(value, members, combine_##name);                                             \
    }

REDUCTION(add, uint32_t, a + b)
REDUCTION(and, uint32_t, (a & b))
REDUCTION(or, uint32_t, a | b)
REDUCTION(xor, uint32_t, a ^ b)
REDUCTION(min_u32, uint32_t, a < b ? a : b)
REDUCTION(max_u32, uint32_t, a > b ? a : b)
REDUCTION(min_s32, int32_t, a < b ? a : b)
REDUCTION(max_s32, int32_t, a > b ? a : b)
