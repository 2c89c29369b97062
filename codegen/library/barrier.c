/* Block barriers. The hardware has one, for the whole block. A barrier with a count of threads is
 * a word of shared memory that its waiters spin on; the progress pass lets them yield. */
#include "codegen/library/lanes.h"

#define UNINITIALIZED __attribute__((loader_uninitialized))

static void block_barrier(void) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

static bool leads(lane_mask present) { return warp_lane() == first_lane(present); }

/* Adds `weight` for each vote of the block, between two barriers. */
static void add_votes(SHARED uint32_t *word, bool predicate, uint32_t weight) {
    block_barrier();
    lane_mask votes = warp_ballot(predicate);
    if (votes && leads(votes))
        __scoped_atomic_fetch_add(word, weight * __builtin_popcountll(votes), __ATOMIC_RELAXED,
                                  __MEMORY_SCOPE_WRKGRP);
    block_barrier();
}

static uint32_t count_in_own_word(bool predicate) {
    static SHARED uint32_t total UNINITIALIZED;
    __scoped_atomic_store_n(&total, 0, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
    add_votes(&total, predicate, 1);
    uint32_t result = total;
    block_barrier();
    return result;
}

extern const CONSTANT uint32_t __carmine_borrows_word;
extern SHARED uint32_t __carmine_dynamic_shared[];

/* A kernel with dynamic shared memory may ask for all that a block can have. So its first word is
 * borrowed while every thread is here, and put back. */
static uint32_t count_in_borrowed_word(bool predicate) {
    SHARED uint32_t *word = __carmine_dynamic_shared;
    block_barrier();
    uint32_t before = *word;
    add_votes(word, predicate, 1);
    uint32_t after = *word;
    add_votes(word, predicate, -1);
    return after - before;
}

static uint32_t block_count(bool predicate) {
    return __carmine_borrows_word ? count_in_borrowed_word(predicate)
                                  : count_in_own_word(predicate);
}

/* A barrier's word has four fields of 16 bits. */
enum field { PHASE = 0, ARRIVED = 16, VOTES = 32, LAST_VOTES = 48 };

static uint32_t field_of(uint64_t word, enum field field) { return (uint16_t)(word >> field); }

static uint64_t in_field(uint16_t value, enum field field) { return (uint64_t)value << field; }

enum { BARRIER_COUNT = 16 };
SHARED uint64_t __carmine_named_barriers[BARRIER_COUNT] UNINITIALIZED;

static uint64_t read_barrier(uint32_t name) {
    return __scoped_atomic_load_n(&__carmine_named_barriers[name % BARRIER_COUNT], __ATOMIC_RELAXED,
                                  __MEMORY_SCOPE_WRKGRP);
}

/* As in PTX, a warp counts in full however many of its threads are left. Returns the phase that it
 * arrived in. */
static inline uint32_t arrive(uint32_t name, uint32_t threads, bool predicate) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    converge(all_lanes, MEETING_ALIGNED);
    lane_mask present = warp_ballot(offer_vote(true)), votes = warp_ballot(predicate);
    uint64_t seen = 0, next;
    if (leads(present)) {
        seen = read_barrier(name);
        do {
            next = seen + in_field(__carmine_warp_size, ARRIVED) +
                   in_field(__builtin_popcountll(votes), VOTES);
            if (field_of(next, ARRIVED) >= threads)
                next = in_field(field_of(seen, PHASE) + 1, PHASE) |
                       in_field(field_of(next, VOTES), LAST_VOTES);
        } while (!__scoped_atomic_compare_exchange_n(
            &__carmine_named_barriers[name % BARRIER_COUNT], &seen, next, false, __ATOMIC_RELAXED,
            __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP));
    }
    return __carmine_read_lane(field_of(seen, PHASE), first_lane(present));
}

static inline uint32_t named_count(uint32_t name, uint32_t threads, bool predicate) {
    uint32_t phase = arrive(name, threads, predicate);
    uint64_t seen;
    while (field_of(seen = read_barrier(name), PHASE) == phase) __builtin_amdgcn_s_sleep(1);
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    return field_of(seen, LAST_VOTES);
}

#define INLINED __attribute__((always_inline))

INLINED void __carmine_barrier_sync(uint32_t barrier, uint32_t threads) {
    if (threads)
        named_count(barrier, threads, false);
    else
        block_barrier();
}

INLINED void __carmine_barrier_arrive(uint32_t barrier, uint32_t threads) {
    arrive(barrier, threads, false);
}

INLINED uint32_t __carmine_barrier_popc(uint32_t barrier, uint32_t threads, bool predicate) {
    return threads ? named_count(barrier, threads, predicate) : block_count(predicate);
}

INLINED bool __carmine_barrier_and(uint32_t barrier, uint32_t threads, bool predicate) {
    return !__carmine_barrier_popc(barrier, threads, !predicate);
}

INLINED bool __carmine_barrier_or(uint32_t barrier, uint32_t threads, bool predicate) {
    return __carmine_barrier_popc(barrier, threads, predicate);
}
