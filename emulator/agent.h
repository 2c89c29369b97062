/* The CPU, the emulated GPUs, and their memory pools. Which of them exist is fixed from hsa_init
 * on, so finding one needs no lock. */
#pragma once

#include "emulator/machine.h"
#include "support/emulated_gpu.h"
#include "support/occupancy.h"

enum {
    MAX_GPUS = 16,
    COMPUTE_UNITS = 8, /* few, since programs size their grids by it */
    LDS_SIZE = 65536,
    MAX_BLOCK_SIZE = 1024,
    MAX_QUEUES = 128,
    MIN_QUEUE_SIZE = 64,
    MAX_QUEUE_SIZE = 131072,
    PAGE = 4096,
};

struct pool {
    struct agent *owner;
    hsa_amd_segment_t segment;
    uint32_t flags; /* HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_* */
};

/* A bit for each agent, by its index. */
typedef uint32_t agent_set;

struct agent {
    unsigned index;                   /* the CPU is 0 */
    const struct gpu *gpu;            /* NULL for the CPU */
    const struct emulated_gpu *model; /* likewise */
    struct multiprocessor multiprocessor;
    char isa_name[64];
    struct pool pools[4];
    unsigned pool_count;
    uint64_t memory_size, memory_used;
    uint64_t shared_aperture, private_aperture;

    uint64_t occupied;                 /* by resident blocks, of WHOLE_GPU */
    uint64_t acquired_at, released_at; /* the moments of its last system-scope fences */
};

extern struct agent agents[1 + MAX_GPUS];
extern unsigned agent_count;

#define CPU_AGENT (&agents[0])

/* From CARMINE_EMULATE. False, after a message, when that names no GPU or an unknown one. */
bool agents_create(void);
/* These give NULL for a bad handle. */
struct agent *agent_find(hsa_agent_t handle);
const struct pool *pool_find(uint64_t handle);
/* False when a handle is bad. */
bool agent_set_from(const hsa_agent_t *handles, size_t count, agent_set *set);
agent_set all_gpus(void);

void pools_create(struct agent *agent, bool old_list);
/* The agent's first pool with exactly these flags. */
const struct pool *pool_with_flags(const struct agent *agent, uint32_t flags);
hsa_amd_memory_pool_access_t pool_access(const struct pool *pool, const struct agent *agent);

static inline hsa_agent_t agent_handle(const struct agent *agent) {
    return (hsa_agent_t){(uintptr_t)agent};
}

static inline agent_set agent_bit(const struct agent *agent) { return 1u << agent->index; }
