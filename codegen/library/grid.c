/* The barrier of a whole grid: a counter in memory, which every GPU can run. The runtime makes
 * sure that all blocks are resident. */
#include "codegen/library/warp.h"

uint32_t __carmine_sreg_tid_x(void), __carmine_sreg_tid_y(void), __carmine_sreg_tid_z(void);

bool __carmine_grid_is_cooperative(void) { return hidden_arguments()->grid_sync != 0; }

static inline void meet_other_blocks(GLOBAL struct grid_barrier *barrier) {
    const CONSTANT uint32_t *grid = hidden_arguments()->block_count;
    uint32_t generation =
        __scoped_atomic_load_n(&barrier->generation, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    uint32_t arrived =
        __scoped_atomic_add_fetch(&barrier->arrived, 1, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_DEVICE);
    if (arrived == grid[0] * grid[1] * grid[2]) {
        __scoped_atomic_store_n(&barrier->arrived, 0, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
        __scoped_atomic_store_n(&barrier->generation, generation + 1, __ATOMIC_RELEASE,
                                __MEMORY_SCOPE_DEVICE);
    }
    while (__scoped_atomic_load_n(&barrier->generation, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE) ==
           generation)
        __builtin_amdgcn_s_sleep(1);
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}

void __carmine_grid_sync(void) {
    if (!__carmine_grid_is_cooperative()) __carmine_trap();
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
    __carmine_barrier_sync(0, 0);
    if ((__carmine_sreg_tid_x() | __carmine_sreg_tid_y() | __carmine_sreg_tid_z()) == 0)
        meet_other_blocks((GLOBAL struct grid_barrier *)hidden_arguments()->grid_sync);
    __carmine_barrier_sync(0, 0);
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}
