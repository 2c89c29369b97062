/* Barriers and fences, clocks, and ways to pause or stop a thread. */
#pragma once

#include "intrinsic.h"

__CARMINE_DEVICE void __syncthreads() { asm volatile("bar.sync 0;" ::: "memory"); }

__CARMINE_DEVICE void __barrier_sync(unsigned id) {
    asm volatile("barrier.sync %0;" ::"r"(id) : "memory");
}

__CARMINE_DEVICE void __barrier_sync_count(unsigned id, unsigned threads) {
    asm volatile("barrier.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
}

#define __CARMINE_COUNTING_BARRIER(name, Result, reduce)                                           \
    __CARMINE_DEVICE int __syncthreads_##name(int predicate) {                                     \
        int result;                                                                                \
        asm volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; " reduce " }"                          \
                     : "=r"(result)                                                                \
                     : "r"(predicate)                                                              \
                     : "memory");                                                                  \
        return result;                                                                             \
    }                                                                                              \
    __CARMINE_DEVICE Result syncthreads_##name(bool predicate) {                                   \
        return __syncthreads_##name(predicate);                                                    \
    }

__CARMINE_COUNTING_BARRIER(count, int, "bar.red.popc.u32 %0, 0, p;")
__CARMINE_COUNTING_BARRIER(and, bool, "bar.red.and.pred p, 0, p; selp.s32 %0, 1, 0, p;")
__CARMINE_COUNTING_BARRIER(or, bool, "bar.red.or.pred p, 0, p; selp.s32 %0, 1, 0, p;")
#undef __CARMINE_COUNTING_BARRIER

__CARMINE_DEVICE void __threadfence_block() { asm volatile("membar.cta;" ::: "memory"); }
__CARMINE_DEVICE void __threadfence() { asm volatile("membar.gl;" ::: "memory"); }
__CARMINE_DEVICE void __threadfence_system() { asm volatile("membar.sys;" ::: "memory"); }

__CARMINE_DEVICE long long clock64() {
    long long cycles;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory");
    return cycles;
}

#if __CARMINE_SINCE(700)
__CARMINE_DEVICE void __nanosleep(unsigned nanoseconds) {
    asm volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
}
#endif

__CARMINE_DEVICE __attribute__((__noreturn__)) void __trap() {
    asm volatile("trap;");
    __builtin_unreachable();
}

__CARMINE_DEVICE void __brkpt() { asm volatile("brkpt;"); }

/* Signals NVIDIA's profiler, and does nothing without it. */
__CARMINE_DEVICE void __prof_trigger(int) {}
