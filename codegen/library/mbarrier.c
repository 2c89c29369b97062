/* PTX's mbarrier: one 64-bit word of shared memory, changed only by atomic adds. The thread whose
 * add ends a phase starts the next with a second add, before any other may use that phase. */
#include "codegen/library/library.h"

/* The fields, from the low end. The count of transactions is last, so that it may go below zero. */
enum { COUNT_BITS = 21, EXPECTED_SHIFT = 21, PHASE_SHIFT = 42, TRANSACTIONS_SHIFT = 43 };

static uint32_t count_at(uint64_t state, int shift) {
    return state >> shift & ((1 << COUNT_BITS) - 1);
}

static uint32_t phase_of(uint64_t state) { return state >> PHASE_SHIFT & 1; }

/* Returns the state before. */
static uint64_t change(SHARED uint64_t *barrier, uint64_t by) {
    uint64_t old = __scoped_atomic_fetch_add(barrier, by, __ATOMIC_RELEASE, __MEMORY_SCOPE_WRKGRP);
    uint64_t now = old + by;
    if (count_at(now, 0) == 0 && now >> TRANSACTIONS_SHIFT == 0) {
        uint64_t flip = (uint64_t)(phase_of(now) ? -1 : 1) << PHASE_SHIFT;
        __scoped_atomic_fetch_add(barrier, flip + count_at(now, EXPECTED_SHIFT), __ATOMIC_RELEASE,
                                  __MEMORY_SCOPE_WRKGRP);
    }
    return old;
}

void __carmine_mbarrier_init(SHARED uint64_t *barrier, uint32_t count) {
    *barrier = (uint64_t)count << EXPECTED_SHIFT | count;
}

uint64_t __carmine_mbarrier_arrive(SHARED uint64_t *barrier, uint32_t count) {
    return change(barrier, -(uint64_t)count);
}

uint64_t __carmine_mbarrier_arrive_drop(SHARED uint64_t *barrier, uint32_t count) {
    return change(barrier, -((uint64_t)count << EXPECTED_SHIFT | count));
}

void __carmine_mbarrier_expect(SHARED uint64_t *barrier, uint32_t transactions) {
    if (transactions) change(barrier, (uint64_t)transactions << TRANSACTIONS_SHIFT);
}

bool __carmine_mbarrier_test_parity(SHARED uint64_t *barrier, uint32_t parity) {
    return phase_of(__scoped_atomic_load_n(barrier, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP)) !=
           (parity & 1);
}

bool __carmine_mbarrier_test(SHARED uint64_t *barrier, uint64_t state) {
    return __carmine_mbarrier_test_parity(barrier, phase_of(state));
}

uint32_t __carmine_mbarrier_pending_count(uint64_t state) { return count_at(state, 0); }
