/* Barriers in shared memory at which threads arrive and wait separately: PTX's mbarrier. */
#pragma once

#if defined(__cplusplus) && defined(__CUDACC__)

#include "carmine/device.h"

#include <stdint.h>

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

/* The operand of an instruction for a pointer into shared memory. */
#define __CARMINE_SHARED_OPERAND(pointer) "r"(unsigned(__cvta_generic_to_shared(pointer)))

#define __CARMINE_MBARRIER_MAXIMUM ((1u << 14) - 1)
__CARMINE_HOST_DEVICE uint32_t __mbarrier_maximum_count() { return __CARMINE_MBARRIER_MAXIMUM; }

__CARMINE_DEVICE void __mbarrier_init(__mbarrier_t *barrier, uint32_t count) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::__CARMINE_SHARED_OPERAND(barrier),
                 "r"(count)
                 : "memory");
}

__CARMINE_DEVICE void __mbarrier_inval(__mbarrier_t *barrier) {
    asm volatile("mbarrier.inval.shared.b64 [%0];" ::__CARMINE_SHARED_OPERAND(barrier) : "memory");
}

#define __CARMINE_ARRIVE(name, instruction)                                                        \
    __CARMINE_DEVICE __mbarrier_token_t name(__mbarrier_t *barrier) {                              \
        __mbarrier_token_t token;                                                                  \
        asm volatile(instruction ".shared.b64 %0, [%1];"                                           \
                     : "=l"(token)                                                                 \
                     : __CARMINE_SHARED_OPERAND(barrier)                                           \
                     : "memory");                                                                  \
        return token;                                                                              \
    }

__CARMINE_ARRIVE(__mbarrier_arrive, "mbarrier.arrive")
__CARMINE_ARRIVE(__mbarrier_arrive_and_drop, "mbarrier.arrive_drop")

__CARMINE_DEVICE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
    uint32_t pending;
    asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(pending) : "l"(token));
    return pending;
}

namespace __carmine {
__CARMINE_DEVICE uint64_t nanoseconds() {
    uint64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)::"memory");
    return now;
}
} // namespace __carmine

/* Whether a phase is over, now or within some nanoseconds. A token or a parity names the phase. */
#define __CARMINE_WAITS(suffix, modifier, Phase, Operand, reg)                                     \
    __CARMINE_DEVICE bool __mbarrier_test_wait##suffix(__mbarrier_t *barrier, Phase phase) {       \
        unsigned over;                                                                             \
        asm volatile("{ .reg .pred p; mbarrier.test_wait" modifier ".shared.b64 p, [%1], %2; "     \
                     "selp.u32 %0, 1, 0, p; }"                                                     \
                     : "=r"(over)                                                                  \
                     : __CARMINE_SHARED_OPERAND(barrier), reg(Operand(phase))                      \
                     : "memory");                                                                  \
        return over;                                                                               \
    }                                                                                              \
    __CARMINE_DEVICE bool __mbarrier_try_wait##suffix(__mbarrier_t *barrier, Phase phase,          \
                                                      uint32_t nanoseconds) {                      \
        uint64_t start = __carmine::nanoseconds();                                                 \
        while (!__mbarrier_test_wait##suffix(barrier, phase))                                      \
            if (__carmine::nanoseconds() - start >= nanoseconds) return false;                     \
        return true;                                                                               \
    }

__CARMINE_WAITS(, "", __mbarrier_token_t, uint64_t, "l")
__CARMINE_WAITS(_parity, ".parity", bool, uint32_t, "r")

#undef __CARMINE_ARRIVE
#undef __CARMINE_WAITS

#endif
