#include "runtime/core/device.h"

#include "runtime/core/context.h"
#include "runtime/core/log.h"
#include "support/capability_map.h"

#include <stdlib.h>
#include <string.h>

struct platform platform;

static enum { NOT_STARTED, STARTING, STARTED } progress;
static cudaError_t outcome; /* of the start */

struct pool_search {
    unsigned wanted, unwanted; /* global flags */
    hsa_amd_memory_pool_t pool;
};

static hsa_status_t consider_pool(hsa_amd_memory_pool_t pool, void *data) {
    struct pool_search *search = data;
    hsa_amd_segment_t segment = HSA_AMD_SEGMENT_GROUP;
    uint32_t flags = 0;
    bool can_allocate = false;
    hsa.amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment);
    if (segment != HSA_AMD_SEGMENT_GLOBAL) return HSA_STATUS_SUCCESS;
    hsa.amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags);
    hsa.amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED,
                                 &can_allocate);
    if (!can_allocate || !(flags & search->wanted) || flags & search->unwanted)
        return HSA_STATUS_SUCCESS;
    search->pool = pool;
    return HSA_STATUS_INFO_BREAK;
}

static bool find_pool(hsa_agent_t agent, unsigned wanted, unsigned unwanted,
                      hsa_amd_memory_pool_t *pool) {
    struct pool_search search = {wanted, unwanted | ROCR_POOL_EXTENDED_FINE, {0}};
    if (hsa.amd_agent_iterate_memory_pools(agent, consider_pool, &search) != HSA_STATUS_INFO_BREAK)
        return false;
    *pool = search.pool;
    return true;
}

static void add_host(hsa_agent_t agent) {
    const unsigned kernarg = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT;
    if (platform.host.handle || !find_pool(agent, kernarg, 0, &platform.kernarg_memory)) return;
    platform.host = agent;
    if (!find_pool(agent, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED, kernarg,
                   &platform.host_memory))
        platform.host_memory = platform.kernarg_memory;
}

enum { ISA_NAME_SIZE = 128 };

/* The first ISA is the processor's own; generic ones may follow. */
static hsa_status_t read_isa_name(hsa_isa_t isa, void *name) {
    uint32_t length = ISA_NAME_SIZE;
    hsa.isa_get_info_alt(isa, HSA_ISA_INFO_NAME_LENGTH, &length);
    if (length < ISA_NAME_SIZE) hsa.isa_get_info_alt(isa, HSA_ISA_INFO_NAME, name);
    return HSA_STATUS_INFO_BREAK;
}

static void add_gpu(hsa_agent_t agent) {
    if (platform.device_count == MAX_DEVICES) return;
    struct device *device = &platform.devices[platform.device_count];
    char name[ISA_NAME_SIZE] = "";
    hsa.agent_iterate_isas(agent, read_isa_name, name);
    const char *dashes = strstr(name, "--");
    if (!dashes || gpu_target_parse(dashes + 2, &device->target)) {
        log_tell("leaving out the GPU '%s', for which this release cannot compile", name);
        return;
    }
    device->agent = agent;
    if (find_pool(agent, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED, 0, &device->memory))
        platform.device_count++;
}

static hsa_status_t add_agent(hsa_agent_t agent, void *unused) {
    (void)unused;
    hsa_device_type_t type = HSA_DEVICE_TYPE_DSP;
    hsa.agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type);
    if (type == HSA_DEVICE_TYPE_CPU) add_host(agent);
    if (type == HSA_DEVICE_TYPE_GPU) add_gpu(agent);
    return HSA_STATUS_SUCCESS;
}

static cudaError_t describe_devices(void) {
    struct arena arena = {0};
    struct capability_map map = {0};
    bool is_sound = capability_map_load(&arena, &(struct diag){0}, NULL, &map);
    for (int i = 0; i < platform.device_count && is_sound; i++) {
        platform.devices[i].capability =
            capability_map_reported(&map, platform.devices[i].target.gpu);
        device_read_properties(&platform.devices[i]);
    }
    arena_release(&arena);
    REQUIRE(is_sound, cudaErrorInitializationError, "the capability map is faulty");
    return cudaSuccess;
}

/* A child of a process that found no GPU driver has nothing to lose, and gets the same answer. */
static void mark_forked(void) {
    platform.is_forked = progress == STARTING || platform.device_count;
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(NULL, NULL, mark_forked);
}

static void finish_at_exit(void) {
    api_lock();
    platform.is_exiting = true;
    if (!platform.is_forked) context_drain_all();
    api_unlock();
}

static cudaError_t discover(void) {
    /* These take the loader's lock, which a constructor holds while it registers kernels. */
    api_unlock();
    cudaError_t error = rocr_start();
    if (!error) error = HSA(iterate_agents, add_agent, NULL);
    if (!error) error = describe_devices();
    api_lock();
    TRY(error);
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    if (visible) TRY(platform_keep_visible(visible));
    REQUIRE(platform.device_count && platform.host.handle, cudaErrorNoDevice,
            "no AMD GPU is visible; see `carmine info`");
    for (int i = 0; i < platform.device_count; i++) {
        platform.devices[i].ordinal = i;
        platform.agents[i] = platform.devices[i].agent;
    }
    TRY(platform_watch_faults());
    atexit(finish_at_exit);
    return cudaSuccess;
}

cudaError_t platform_start(void) {
    static pthread_cond_t started = PTHREAD_COND_INITIALIZER;
    REQUIRE(!platform.is_forked, cudaErrorInitializationError,
            "the parent of this process used the GPU before it forked");
    if (progress != STARTED) ALONE();
    while (progress == STARTING) api_wait(&started, 0);
    if (progress == STARTED) return outcome;
    progress = STARTING;
    outcome = discover();
    progress = STARTED;
    pthread_cond_broadcast(&started);
    return outcome;
}

cudaError_t platform_require(void) {
    if (progress == STARTED && !api_is_in_stream_callback && !platform.is_forked) return outcome;
    REQUIRE(!api_is_in_stream_callback, cudaErrorNotPermitted,
            "a host function of a stream must not call CUDA");
    REQUIRE(progress != NOT_STARTED || api_face() == FACE_RUNTIME, cudaErrorInitializationError,
            "cuInit has not been called");
    return platform_start();
}

cudaError_t device_find(int ordinal, struct device **device) {
    TRY(platform_require());
    REQUIRE(ordinal >= 0 && ordinal < platform.device_count, cudaErrorInvalidDevice,
            "there is no device %d among %d", ordinal, platform.device_count);
    *device = &platform.devices[ordinal];
    return cudaSuccess;
}

bool device_can_reach(const struct device *device, const struct device *owner) {
    hsa_amd_memory_pool_access_t access = HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED;
    hsa.amd_agent_memory_pool_get_info(device->agent, owner->memory,
                                       HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS, &access);
    return access != HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED;
}

size_t device_available_memory(const struct device *device) {
    size_t total = device->properties.totalGlobalMem;
    /* Older ROCr cannot tell, and what other processes hold is then unknown. */
    uint64_t available = total > device->allocated ? total - device->allocated : 0;
    hsa.agent_get_info(device->agent, (hsa_agent_info_t)ROCR_AGENT_MEMORY_AVAILABLE, &available);
    return available < total ? available : total;
}

size_t device_max_stack_size(const struct device *device) {
    /* The hardware counts a wave's scratch in 13 bits of KiB. ROCr rounds a lane's up to 16. */
    enum { MAX_WAVE_SCRATCH = 8191 << 10, GRANULE = 16 };
    return (size_t)MAX_WAVE_SCRATCH / device->target.gpu->wave_size / GRANULE * GRANULE;
}
