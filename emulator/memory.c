/* HSA's functions that allocate, lock, share out and describe memory. */
#include "emulator/allocation.h"
#include "emulator/backing.h"
#include "emulator/settings.h"

#include <stdlib.h>
#include <string.h>

/* Memory may be locked more than once, each time at another address of the GPU's. */
struct lock {
    struct allocation *allocation;
    struct lock *next;
};

static struct lock *locks;

void allocations_forget_locks(void) {
    while (locks) {
        struct lock *lock = locks;
        locks = lock->next;
        free(lock);
    }
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t memory_pool, size_t size,
                                          uint32_t flags, void **ptr) {
    ENTER();
    const struct pool *pool = pool_find(memory_pool.handle);
    REQUIRE(size && ptr && (flags == 0 || !settings.old_rocr), INVALID_ARGUMENT);
    REQUIRE(pool, INVALID_MEMORY_POOL);
    REQUIRE(pool->segment == HSA_AMD_SEGMENT_GLOBAL && size <= pool->owner->memory_size,
            INVALID_ALLOCATION);
    struct allocation *allocation = allocation_create(ALLOCATION_POOL, pool, size);
    REQUIRE(allocation, OUT_OF_RESOURCES);
    *ptr = as_pointer(allocation->base);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_memory_allocate(hsa_region_t region, size_t size, void **ptr) {
    hsa_status_t status =
        hsa_amd_memory_pool_allocate((hsa_amd_memory_pool_t){region.handle}, size, 0, ptr);
    REQUIRE((int)status != HSA_STATUS_ERROR_INVALID_MEMORY_POOL, INVALID_REGION);
    if (status != HSA_STATUS_SUCCESS) return status;
    /* Unlike a pool's, a region's host memory starts visible to every GPU. */
    LOCKED;
    struct allocation *allocation = allocation_find((uintptr_t)*ptr);
    if (!allocation_is_vram(allocation)) allocation->readers = allocation->writers |= all_gpus();
    return status;
}

hsa_status_t hsa_amd_memory_pool_free(void *ptr) {
    ENTER();
    if (!ptr) return HSA_STATUS_SUCCESS;
    struct allocation *allocation = allocation_starting_at(ptr, ALLOCATION_POOL);
    REQUIRE(allocation, INVALID_ALLOCATION);
    allocation_destroy(allocation);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_memory_free(void *ptr) { return hsa_amd_memory_pool_free(ptr); }

hsa_status_t hsa_amd_agents_allow_access(uint32_t num_agents, const hsa_agent_t *handles,
                                         const uint32_t *flags, const void *ptr) {
    ENTER();
    agent_set allowed;
    REQUIRE(num_agents && handles && !flags && ptr, INVALID_ARGUMENT);
    REQUIRE(agent_set_from(handles, num_agents, &allowed), INVALID_AGENT);
    struct allocation *allocation = allocation_find((uintptr_t)ptr);
    if (!allocation) return HSA_STATUS_ERROR;
    REQUIRE(!allocation_is_vram(allocation) || !(allowed & agent_bit(CPU_AGENT)), INVALID_ARGUMENT);
    allocation->readers = allocation->writers = allowed | agent_bit(allocation->pool->owner);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_lock_to_pool(void *host_ptr, size_t size, hsa_agent_t *handles,
                                         int num_agent, hsa_amd_memory_pool_t memory_pool,
                                         uint32_t flags, void **agent_ptr) {
    ENTER();
    agent_set allowed;
    const struct pool *pool = pool_find(memory_pool.handle);
    REQUIRE(host_ptr && size && agent_ptr && !flags, INVALID_ARGUMENT);
    REQUIRE(num_agent >= 0 && !handles == !num_agent, INVALID_ARGUMENT);
    REQUIRE(agent_set_from(handles, num_agent, &allowed), INVALID_AGENT);
    REQUIRE(pool && pool->owner == CPU_AGENT, INVALID_MEMORY_POOL);
    if (!backing_is_readable(host_ptr) || !backing_is_readable((char *)host_ptr + size - 1))
        return HSA_STATUS_ERROR;
    struct allocation *allocation = allocation_alias(ALLOCATION_LOCKED, pool, host_ptr, size);
    REQUIRE(allocation, OUT_OF_RESOURCES);
    allocation->readers = allocation->writers =
        (num_agent ? allowed : all_gpus()) | agent_bit(CPU_AGENT);
    struct lock *lock = must_allocate(sizeof *lock);
    *lock = (struct lock){allocation, locks};
    locks = lock;
    *agent_ptr = as_pointer(allocation->base);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_lock(void *host_ptr, size_t size, hsa_agent_t *handles, int num_agent,
                                 void **agent_ptr) {
    const struct pool *coarse =
        pool_with_flags(CPU_AGENT, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED);
    return hsa_amd_memory_lock_to_pool(host_ptr, size, handles, num_agent,
                                       (hsa_amd_memory_pool_t){(uintptr_t)coarse}, 0, agent_ptr);
}

/* Of several locks at one address, this undoes the oldest that is idle. */
hsa_status_t hsa_amd_memory_unlock(void *host_ptr) {
    ENTER();
    struct lock **chosen = NULL;
    for (struct lock **link = &locks; *link; link = &(*link)->next) {
        const struct allocation *allocation = (*link)->allocation;
        if (allocation->host == host_ptr && (!chosen || !allocation->users)) chosen = link;
    }
    if (!chosen) return HSA_STATUS_ERROR;
    struct lock *lock = *chosen;
    *chosen = lock->next;
    allocation_destroy(lock->allocation);
    free(lock);
    return HSA_STATUS_SUCCESS;
}

/* In HSA's base profile, registering is a hint that ROCr ignores too. */
hsa_status_t hsa_memory_register(void *ptr, size_t size) {
    ENTER();
    REQUIRE(size || !ptr, INVALID_ARGUMENT);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_memory_deregister(void *ptr, size_t size) {
    return hsa_memory_register(ptr, size);
}

/* Knows locked memory by the host's address too. */
static struct allocation *find_by_either_address(const void *ptr) {
    struct allocation *allocation = allocation_find((uintptr_t)ptr);
    for (const struct lock *lock = locks; lock && !allocation; lock = lock->next)
        if ((uintptr_t)ptr - (uintptr_t)lock->allocation->host < lock->allocation->size)
            allocation = lock->allocation;
    return allocation;
}

static hsa_amd_pointer_info_t describe(const struct allocation *allocation) {
    if (!allocation) return (hsa_amd_pointer_info_t){.type = HSA_EXT_POINTER_TYPE_UNKNOWN};
    return (hsa_amd_pointer_info_t){
        .type = allocation->kind == ALLOCATION_LOCKED     ? HSA_EXT_POINTER_TYPE_LOCKED
                : allocation->kind == ALLOCATION_IMPORTED ? HSA_EXT_POINTER_TYPE_IPC
                                                          : HSA_EXT_POINTER_TYPE_HSA,
        .agentBaseAddress = as_pointer(allocation->base),
        .hostBaseAddress = allocation_is_vram(allocation) ? NULL : allocation->host,
        .sizeInBytes = allocation_reported_size(allocation),
        .userData = allocation->user_data,
        .agentOwner = agent_handle(allocation->pool->owner),
        .global_flags = allocation->pool->flags,
    };
}

hsa_status_t hsa_amd_pointer_info(const void *ptr, hsa_amd_pointer_info_t *info,
                                  void *(*alloc)(size_t), uint32_t *num_agents_accessible,
                                  hsa_agent_t **accessible) {
    agent_set readers = 0;
    {
        ENTER();
        REQUIRE(ptr && info && info->size, INVALID_ARGUMENT);
        const struct allocation *allocation = find_by_either_address(ptr);
        hsa_amd_pointer_info_t whole = describe(allocation);
        whole.size = lesser(info->size, sizeof whole);
        memcpy(info, &whole, whole.size);
        if (allocation) readers = allocation->readers & all_gpus();
    }
    if (!alloc || !num_agents_accessible || !accessible) return HSA_STATUS_SUCCESS;
    *num_agents_accessible = 0;
    *accessible = alloc(sizeof(hsa_agent_t) * __builtin_popcount(readers));
    REQUIRE(*accessible || !readers, OUT_OF_RESOURCES);
    for (const struct agent *agent = agents; agent < agents + agent_count; agent++)
        if (readers & agent_bit(agent))
            (*accessible)[(*num_agents_accessible)++] = agent_handle(agent);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_pointer_info_set_userdata(const void *ptr, void *userdata) {
    ENTER();
    struct allocation *allocation = find_by_either_address(ptr);
    REQUIRE(allocation, INVALID_ARGUMENT);
    allocation->user_data = userdata;
    return HSA_STATUS_SUCCESS;
}
