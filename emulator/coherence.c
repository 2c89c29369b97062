#include "emulator/coherence.h"

#include "emulator/tree.h"

#include <inttypes.h>

static bool is_coarse(const struct allocation *allocation) {
    return allocation->pool->flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;
}

static bool overlaps(const struct device_write *write, uint64_t begin, uint64_t end) {
    return write->begin < end && begin < write->end;
}

void coherence_acquire(struct agent *gpu, hsa_fence_scope_t scope) {
    if (scope == HSA_FENCE_SCOPE_SYSTEM) gpu->acquired_at = machine_next_moment();
}

void coherence_release(struct agent *gpu, hsa_fence_scope_t scope) {
    if (scope == HSA_FENCE_SCOPE_SYSTEM) gpu->released_at = machine_next_moment();
}

struct kernel_output {
    const struct agent *gpu;
    struct device_write *in_host_memory;
};

static void note_write(void *item, void *data) {
    const struct hold *hold = item;
    const struct kernel_output *output = data;
    struct allocation *allocation = hold->allocation;
    if (!hold->written_at) return;
    allocation->by_kernel = (struct device_write){hold->written_at, hold->written_at + 1,
                                                  machine_next_moment(), output->gpu};
    if (is_coarse(allocation) && !allocation_is_vram(allocation))
        *output->in_host_memory = allocation->by_kernel;
}

void coherence_note_kernel(const struct agent *gpu, const struct holds *holds,
                           struct device_write *in_host_memory) {
    tree_visit(holds->tree, note_write, &(struct kernel_output){gpu, in_host_memory});
}

void coherence_note_copy(struct allocation *allocation, uint64_t begin, uint64_t end) {
    allocation->by_copy = (struct device_write){begin, end, machine_next_moment(), NULL};
}

static void check_released(const struct device_write *output, const char *user) {
    if (output->gpu && output->moment > output->gpu->released_at)
        refuse("%s uses what a kernel wrote at %#" PRIx64
               ", but no packet has had a system-scope release fence since",
               user, output->begin);
}

void coherence_check_kernel_read(const struct agent *gpu, uint64_t acquired_at, uint64_t started_at,
                                 const struct allocation *allocation, uint64_t address) {
    if (!is_coarse(allocation)) return;
    const struct device_write *copy = &allocation->by_copy, *output = &allocation->by_kernel;
    if (overlaps(copy, address, address + 1) && acquired_at < copy->moment &&
        copy->moment < started_at)
        refuse("a kernel uses what a copy wrote at %#" PRIx64
               ", but no packet has had a system-scope acquire fence since",
               address);
    if (output->gpu != gpu && overlaps(output, address, address + 1))
        check_released(output, "another GPU");
}

void coherence_check_copy(const struct allocation *allocation, uint64_t begin, uint64_t end) {
    if (is_coarse(allocation) && overlaps(&allocation->by_kernel, begin, end))
        check_released(&allocation->by_kernel, "a copy");
}

void coherence_check_host_use(const struct device_write *output) {
    check_released(output, "the host");
}
