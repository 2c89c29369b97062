/* Catches missing system-scope fences. Coarse-grained memory may sit in a GPU's cache: others see
 * what a kernel wrote only after a system release, and a kernel sees what a copy wrote only after
 * a system acquire. The checks look at samples, the first address that each time slice touches in
 * an allocation, so they cost nothing and never accuse work on another part of it. */
#pragma once

#include "emulator/holds.h"

void coherence_acquire(struct agent *gpu, hsa_fence_scope_t scope);
void coherence_release(struct agent *gpu, hsa_fence_scope_t scope);

/* Notes what a finished kernel wrote. Sets *in_host_memory when any of it lies there. */
void coherence_note_kernel(const struct agent *gpu, const struct holds *holds,
                           struct device_write *in_host_memory);
void coherence_note_copy(struct allocation *allocation, uint64_t begin, uint64_t end);

/* Each refuses a use that may see stale data. The kernel began at the moment `started_at`, with
 * its GPU's last system acquire at `acquired_at`. */
void coherence_check_kernel_read(const struct agent *gpu, uint64_t acquired_at, uint64_t started_at,
                                 const struct allocation *allocation, uint64_t address);
void coherence_check_copy(const struct allocation *allocation, uint64_t begin, uint64_t end);
void coherence_check_host_use(const struct device_write *output);
