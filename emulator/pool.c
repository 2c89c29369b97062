/* Memory pools, which standard HSA calls regions: their order, attributes and reach. */
#include "emulator/agent.h"
#include "emulator/answer.h"

enum {
    FINE = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
    KERNARG = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
    COARSE = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
};

static void add_pool(struct agent *agent, hsa_amd_segment_t segment, uint32_t flags) {
    agent->pools[agent->pool_count++] = (struct pool){agent, segment, flags};
}

void pools_create(struct agent *agent, bool old_list) {
    add_pool(agent, HSA_AMD_SEGMENT_GLOBAL, agent->gpu ? COARSE : FINE);
    if (!old_list) add_pool(agent, HSA_AMD_SEGMENT_GLOBAL, ROCR_POOL_EXTENDED_FINE);
    if (agent->gpu) {
        add_pool(agent, HSA_AMD_SEGMENT_GROUP, 0);
    } else {
        add_pool(agent, HSA_AMD_SEGMENT_GLOBAL, FINE | KERNARG);
        add_pool(agent, HSA_AMD_SEGMENT_GLOBAL, COARSE);
    }
}

const struct pool *pool_find(uint64_t handle) {
    for (const struct agent *agent = agents; agent < agents + agent_count; agent++)
        for (unsigned i = 0; i < agent->pool_count; i++)
            if ((uintptr_t)&agent->pools[i] == handle) return &agent->pools[i];
    return NULL;
}

const struct pool *pool_with_flags(const struct agent *agent, uint32_t flags) {
    for (unsigned i = 0; i < agent->pool_count; i++)
        if (agent->pools[i].flags == flags) return &agent->pools[i];
    return NULL;
}

/* The GPUs reach each other's memory, while the host has no large BAR through which to see it. */
hsa_amd_memory_pool_access_t pool_access(const struct pool *pool, const struct agent *agent) {
    if (pool->owner == agent) return HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT;
    return agent->gpu && pool->segment == HSA_AMD_SEGMENT_GLOBAL
               ? HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
               : HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED;
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(hsa_agent_t handle,
                                                hsa_status_t (*callback)(hsa_amd_memory_pool_t pool,
                                                                         void *data),
                                                void *data) {
    REQUIRE(machine_is_running(__func__), NOT_INITIALIZED);
    const struct agent *agent = agent_find(handle);
    REQUIRE(agent, INVALID_AGENT);
    REQUIRE(callback, INVALID_ARGUMENT);
    hsa_status_t status = HSA_STATUS_SUCCESS;
    for (unsigned i = 0; i < agent->pool_count && status == HSA_STATUS_SUCCESS; i++)
        status = callback((hsa_amd_memory_pool_t){(uintptr_t)&agent->pools[i]}, data);
    return status;
}

struct region_visitor {
    hsa_status_t (*callback)(hsa_region_t region, void *data);
    void *data;
};

static hsa_status_t visit_as_region(hsa_amd_memory_pool_t pool, void *data) {
    const struct region_visitor *visitor = data;
    return visitor->callback((hsa_region_t){pool.handle}, visitor->data);
}

hsa_status_t hsa_agent_iterate_regions(hsa_agent_t agent,
                                       hsa_status_t (*callback)(hsa_region_t region, void *data),
                                       void *data) {
    REQUIRE(callback, INVALID_ARGUMENT);
    return hsa_amd_agent_iterate_memory_pools(agent, visit_as_region,
                                              &(struct region_visitor){callback, data});
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t handle,
                                          hsa_amd_memory_pool_info_t attribute, void *value) {
    ENTER();
    const struct pool *pool = pool_find(handle.handle);
    REQUIRE(pool, INVALID_MEMORY_POOL);
    const bool is_global = pool->segment == HSA_AMD_SEGMENT_GLOBAL, is_vram = pool->owner->gpu;
    const uint64_t size = is_global ? pool->owner->memory_size : LDS_SIZE;
    const uint64_t granule = is_global ? PAGE : 0;
    const struct answer answers[] = {
        {HSA_AMD_MEMORY_POOL_INFO_SEGMENT, U32(pool->segment)},
        {HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, U32(pool->flags)},
        {HSA_AMD_MEMORY_POOL_INFO_SIZE, U64(size)},
        {HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED, BOOL(is_global)},
        {HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE, U64(granule)},
        {HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALIGNMENT, U64(granule)},
        {HSA_AMD_MEMORY_POOL_INFO_ACCESSIBLE_BY_ALL, BOOL(!is_vram)},
        {HSA_AMD_MEMORY_POOL_INFO_ALLOC_MAX_SIZE, U64(is_global ? size : 0)},
        {HSA_REGION_INFO_ALLOC_MAX_SIZE, U64(is_global ? size : 0)},
        {ROCR_POOL_LOCATION, U32(is_vram), NEWER},
        {ROCR_POOL_RECOMMENDED_GRANULE, U64(is_vram && is_global ? 2 << 20 : granule), NEWER},
    };
    return ANSWER(answers, attribute, value);
}

hsa_status_t hsa_region_get_info(hsa_region_t region, hsa_region_info_t attribute, void *value) {
    REQUIRE(pool_find(region.handle), INVALID_REGION);
    return hsa_amd_memory_pool_get_info((hsa_amd_memory_pool_t){region.handle},
                                        (hsa_amd_memory_pool_info_t)attribute, value);
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t agent_handle,
                                                hsa_amd_memory_pool_t pool_handle,
                                                hsa_amd_agent_memory_pool_info_t attribute,
                                                void *value) {
    ENTER();
    const struct agent *agent = agent_find(agent_handle);
    const struct pool *pool = pool_find(pool_handle.handle);
    REQUIRE(agent, INVALID_AGENT);
    REQUIRE(pool, INVALID_MEMORY_POOL);
    hsa_amd_memory_pool_access_t access = pool_access(pool, agent);
    const struct answer answers[] = {
        {HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS, U32(access)},
        {HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS,
         U32(access == HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT)},
        {HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO,
         VALUE(hsa_amd_memory_pool_link_info_t, .atomic_support_32bit = true,
               .atomic_support_64bit = true, .link_type = HSA_AMD_LINK_INFO_TYPE_PCIE,
               .numa_distance = 20)},
    };
    return ANSWER(answers, attribute, value);
}
