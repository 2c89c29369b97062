/* Copies from global to shared memory that a thread starts and later waits for: PTX's cp.async. */
#pragma once

#include "cuda_awbarrier_primitives.h"

#if defined(__cplusplus) && defined(__CUDACC__)

/* `size` is 4, 8 or 16 and also the alignment. The last `zeros` bytes are cleared, not copied. */
__CARMINE_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                              size_t zeros = 0) {
#define __CARMINE_COPY(bytes)                                                                      \
    case bytes:                                                                                    \
        asm volatile("cp.async.ca.shared.global [%0], [%1], " #bytes                               \
                     ", %2;" ::__CARMINE_SHARED_OPERAND(to),                                       \
                     "l"(from), "r"(unsigned(bytes - zeros))                                       \
                     : "memory");                                                                  \
        break;

    switch (size) {
        __CARMINE_COPY(4)
        __CARMINE_COPY(8)
        __CARMINE_COPY(16)
    default: __trap();
    }
#undef __CARMINE_COPY
}

__CARMINE_DEVICE void __pipeline_commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }

/* Waits for the latest batches too. That costs nothing, as AMD's GPUs copy at once. */
__CARMINE_DEVICE void __pipeline_wait_prior(size_t) {
    asm volatile("cp.async.wait_group 0;" ::: "memory");
}

__CARMINE_DEVICE void __pipeline_arrive_on(__mbarrier_t *barrier) {
    asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::__CARMINE_SHARED_OPERAND(barrier)
                 : "memory");
}

#endif
