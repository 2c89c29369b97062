#include "emulator/agent.h"

#include "emulator/answer.h"
#include "emulator/isa/isa.h"
#include "emulator/settings.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct agent agents[1 + MAX_GPUS];
unsigned agent_count;

static const struct emulated_gpu *model_find(const char *name, size_t length) {
    const struct emulated_gpu *model = emulated_gpu_find(name, length);
    if (model && isa_supports(gpu_find(model->name))) return model;
    struct arena arena = {0};
    report_note(EMULATE_VARIABLE " names '%.*s', which is not emulated; choose from %s",
                (int)length, name, emulated_gpu_names(&arena));
    arena_release(&arena);
    return NULL;
}

static void add_gpu(const struct emulated_gpu *model) {
    struct agent *agent = &agents[agent_count];
    /* The apertures differ between GPUs and schedules, so that no code can assume them. */
    uint64_t slot = (model->chip_id + agent_count + settings.seed) % 251;
    *agent = (struct agent){.index = agent_count,
                            .gpu = gpu_find(model->name),
                            .model = model,
                            .memory_size = settings.vram_size,
                            .shared_aperture = (1 + 2 * slot) << 48,
                            .private_aperture = (2 + 2 * slot) << 48};
    snprintf(agent->isa_name, sizeof agent->isa_name, "amdgcn-amd-amdhsa--%s%s", model->name,
             model->modes);
    agent->multiprocessor = occupancy_multiprocessor(agent->gpu);
    agent_count++;
}

bool agents_create(void) {
    const char *names = getenv(EMULATE_VARIABLE);
    *CPU_AGENT = (struct agent){.memory_size = (uint64_t)sysconf(_SC_PHYS_PAGES) * PAGE};
    agent_count = 1;
    for (const char *name = names ? names : "";; name++) {
        size_t length = strcspn(name, ",");
        const struct emulated_gpu *model = model_find(name, length);
        if (!model) return false;
        if (agent_count > MAX_GPUS) {
            report_note(EMULATE_VARIABLE " names more than %d GPUs", MAX_GPUS);
            return false;
        }
        add_gpu(model);
        name += length;
        if (!*name) break;
    }
    for (unsigned i = 0; i < agent_count; i++)
        pools_create(&agents[i], settings.old_rocr || agents[1].model->lists_old_pools);
    return true;
}

struct agent *agent_find(hsa_agent_t handle) {
    for (unsigned i = 0; i < agent_count; i++)
        if (agent_handle(&agents[i]).handle == handle.handle) return &agents[i];
    return NULL;
}

bool agent_set_from(const hsa_agent_t *handles, size_t count, agent_set *set) {
    *set = 0;
    for (size_t i = 0; i < count; i++) {
        const struct agent *agent = agent_find(handles[i]);
        if (!agent) return false;
        *set |= agent_bit(agent);
    }
    return true;
}

agent_set all_gpus(void) { return (1u << agent_count) - 2; }

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t agent, void *data),
                                void *data) {
    REQUIRE(machine_is_running(__func__), NOT_INITIALIZED);
    REQUIRE(callback, INVALID_ARGUMENT);
    hsa_status_t status = HSA_STATUS_SUCCESS;
    for (unsigned i = 0; i < agent_count && status == HSA_STATUS_SUCCESS; i++)
        status = callback(agent_handle(&agents[i]), data);
    return status;
}

/* A CPU answers 0 to what concerns only GPUs. */
#define IF_GPU(number) (agent->gpu ? (number) : 0)

typedef struct {
    uint16_t sizes[3];
} block_limits;
typedef struct {
    uint32_t sizes[4];
} cache_sizes;

static hsa_status_t standard_info(const struct agent *agent, int attribute, void *value) {
    const uint16_t block = IF_GPU(MAX_BLOCK_SIZE);
    const uint32_t grid = IF_GPU(UINT32_MAX);
    const struct answer answers[] = {
        {HSA_AGENT_INFO_NAME, TEXT(64, agent->gpu ? agent->gpu->name : "Host CPU")},
        {HSA_AGENT_INFO_VENDOR_NAME, TEXT(64, agent->gpu ? "AMD" : "CPU")},
        {HSA_AGENT_INFO_FEATURE, U32(IF_GPU(HSA_AGENT_FEATURE_KERNEL_DISPATCH))},
        {HSA_AGENT_INFO_MACHINE_MODEL, U32(HSA_MACHINE_MODEL_LARGE)},
        {HSA_AGENT_INFO_PROFILE, U32(agent->gpu ? HSA_PROFILE_BASE : HSA_PROFILE_FULL)},
        {HSA_AGENT_INFO_DEFAULT_FLOAT_ROUNDING_MODE, U32(HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR)},
        {HSA_AGENT_INFO_BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES,
         U32(HSA_DEFAULT_FLOAT_ROUNDING_MODE_NEAR)},
        {HSA_AGENT_INFO_FAST_F16_OPERATION, BOOL(agent->gpu)},
        {HSA_AGENT_INFO_WAVEFRONT_SIZE, U32(IF_GPU(agent->gpu->wave_size))},
        {HSA_AGENT_INFO_WORKGROUP_MAX_DIM, VALUE(block_limits, {block, block, block})},
        {HSA_AGENT_INFO_WORKGROUP_MAX_SIZE, U32(block)},
        {HSA_AGENT_INFO_GRID_MAX_DIM, VALUE(hsa_dim3_t, grid, grid, grid)},
        {HSA_AGENT_INFO_GRID_MAX_SIZE, U32(grid)},
        {HSA_AGENT_INFO_FBARRIER_MAX_SIZE, U32(IF_GPU(32))},
        {HSA_AGENT_INFO_QUEUES_MAX, U32(IF_GPU(MAX_QUEUES))},
        {HSA_AGENT_INFO_QUEUE_MIN_SIZE, U32(IF_GPU(MIN_QUEUE_SIZE))},
        {HSA_AGENT_INFO_QUEUE_MAX_SIZE, U32(IF_GPU(MAX_QUEUE_SIZE))},
        {HSA_AGENT_INFO_QUEUE_TYPE, U32(HSA_QUEUE_TYPE_MULTI)},
        {HSA_AGENT_INFO_NODE, U32(agent->index)},
        {HSA_AGENT_INFO_DEVICE, U32(agent->gpu ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU)},
        {HSA_AGENT_INFO_CACHE_SIZE,
         VALUE(cache_sizes, {IF_GPU(agent->model->l1_size), IF_GPU(agent->model->l2_size)})},
        {HSA_AGENT_INFO_ISA, U64(IF_GPU((uintptr_t)agent))},
        {HSA_AGENT_INFO_EXTENSIONS, ZEROS(128)},
        {HSA_AGENT_INFO_VERSION_MAJOR, VALUE(uint16_t, 1)},
        {HSA_AGENT_INFO_VERSION_MINOR, VALUE(uint16_t, 1)},
    };
    return ANSWER(answers, attribute, value);
}

static hsa_status_t amd_info(const struct agent *agent, int attribute, void *value) {
    const struct emulated_gpu *model =
        agent->gpu ? agent->model : &(struct emulated_gpu){.name = "host"};
    const uint32_t units = agent->gpu ? COMPUTE_UNITS : sysconf(_SC_NPROCESSORS_ONLN);
    const uint32_t simds =
        IF_GPU(agent->multiprocessor.simds / agent->multiprocessor.compute_units);
    char product[64] = "Host CPU", uuid[32] = "CPU-XX";
    if (agent->gpu) {
        snprintf(product, sizeof product, "AMD %s (Carmine emulator)", model->name);
        snprintf(uuid, sizeof uuid, "GPU-ca41%04x%08x", model->chip_id, agent->index);
    }
    const struct answer answers[] = {
        {HSA_AMD_AGENT_INFO_CHIP_ID, U32(model->chip_id)},
        {HSA_AMD_AGENT_INFO_CACHELINE_SIZE, U32(64)},
        {HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT, U32(units)},
        {HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY, U32(model->megahertz)},
        {HSA_AMD_AGENT_INFO_DRIVER_NODE_ID, U32(agent->index)},
        {HSA_AMD_AGENT_INFO_MAX_ADDRESS_WATCH_POINTS, U32(IF_GPU(4))},
        {HSA_AMD_AGENT_INFO_BDFID, U32(agent->index << 8)},
        {HSA_AMD_AGENT_INFO_MEMORY_WIDTH, U32(IF_GPU(256))},
        {HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY, U32(IF_GPU(1000))},
        {HSA_AMD_AGENT_INFO_PRODUCT_NAME, TEXT(64, product)},
        {HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU, U32(simds * agent->multiprocessor.waves_per_simd)},
        {HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU, U32(simds)},
        {HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES, U32(IF_GPU(1))},
        {HSA_AMD_AGENT_INFO_NUM_SHADER_ARRAYS_PER_SE, U32(IF_GPU(1))},
        {HSA_AMD_AGENT_INFO_HDP_FLUSH, ZEROS(sizeof(hsa_amd_hdp_flush_t))},
        {HSA_AMD_AGENT_INFO_DOMAIN, U32(0)},
        {HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES, BOOL(agent->gpu)},
        {HSA_AMD_AGENT_INFO_UUID, TEXT(strlen(uuid) + 1, uuid)},
        {HSA_AMD_AGENT_INFO_ASIC_REVISION, U32(0)},
        {HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS, BOOL(!agent->gpu)},
        {HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT, U32(IF_GPU(units))},
        {ROCR_AGENT_MEMORY_AVAILABLE, U64(agent->memory_size - agent->memory_used), NEWER},
        {ROCR_AGENT_TIMESTAMP_FREQUENCY, U64(SECOND / NANOSECONDS_PER_TICK), NEWER},
        {ROCR_AGENT_ASIC_FAMILY, U32(0), NEWER},
        {ROCR_AGENT_MICROCODE_VERSION, U32(0), NEWER},
        {ROCR_AGENT_SDMA_MICROCODE_VERSION, U32(0), NEWER},
        {ROCR_AGENT_SDMA_ENGINES, U32(IF_GPU(2)), NEWER},
        {ROCR_AGENT_SDMA_XGMI_ENGINES, U32(0), NEWER},
        {ROCR_AGENT_IOMMU, U32(0), NEWER},
        {ROCR_AGENT_XCC_COUNT, U32(IF_GPU(1)), NEWER},
        {ROCR_AGENT_DRIVER_UID, U32(agent->index), NEWER},
        {ROCR_AGENT_NEAREST_CPU, U64(IF_GPU((uintptr_t)CPU_AGENT)), NEWER},
        {ROCR_AGENT_MEMORY_PROPERTIES, ZEROS(8), NEWER},
        {ROCR_AGENT_AQL_EXTENSIONS, ZEROS(8), NEWER},
    };
    return ANSWER(answers, attribute, value);
}

hsa_status_t hsa_agent_get_info(hsa_agent_t handle, hsa_agent_info_t attribute, void *value) {
    ENTER();
    const struct agent *agent = agent_find(handle);
    REQUIRE(agent, INVALID_AGENT);
    bool is_amds = (int)attribute >= HSA_AMD_AGENT_INFO_CHIP_ID;
    return (is_amds ? amd_info : standard_info)(agent, attribute, value);
}

/* A GPU has one ISA, whose handle is the agent's. */
hsa_status_t hsa_agent_iterate_isas(hsa_agent_t handle,
                                    hsa_status_t (*callback)(hsa_isa_t isa, void *data),
                                    void *data) {
    REQUIRE(machine_is_running(__func__), NOT_INITIALIZED);
    const struct agent *agent = agent_find(handle);
    REQUIRE(agent, INVALID_AGENT);
    REQUIRE(callback, INVALID_ARGUMENT);
    return agent->gpu ? callback((hsa_isa_t){handle.handle}, data) : HSA_STATUS_SUCCESS;
}

typedef struct {
    bool has[3];
} rounding_modes;
typedef struct {
    bool has[2];
} two_choices;

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void *value) {
    ENTER();
    const struct agent *agent = agent_find((hsa_agent_t){isa.handle});
    REQUIRE(agent && agent->gpu, INVALID_ISA);
    const size_t name_size = strlen(agent->isa_name) + 1;
    const struct answer answers[] = {
        {HSA_ISA_INFO_NAME_LENGTH, U32(name_size)},
        {HSA_ISA_INFO_NAME, TEXT(name_size, agent->isa_name)},
        {HSA_ISA_INFO_MACHINE_MODELS, VALUE(two_choices, {[HSA_MACHINE_MODEL_LARGE] = true})},
        {HSA_ISA_INFO_PROFILES, VALUE(two_choices, {[HSA_PROFILE_BASE] = true})},
        {HSA_ISA_INFO_DEFAULT_FLOAT_ROUNDING_MODES, VALUE(rounding_modes, {false, false, true})},
        {HSA_ISA_INFO_BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES,
         VALUE(rounding_modes, {false, false, true})},
        {HSA_ISA_INFO_FAST_F16_OPERATION, BOOL(true)},
        {HSA_ISA_INFO_WORKGROUP_MAX_DIM,
         VALUE(block_limits, {MAX_BLOCK_SIZE, MAX_BLOCK_SIZE, MAX_BLOCK_SIZE})},
        {HSA_ISA_INFO_WORKGROUP_MAX_SIZE, U32(MAX_BLOCK_SIZE)},
        {HSA_ISA_INFO_GRID_MAX_DIM, VALUE(hsa_dim3_t, UINT32_MAX, UINT32_MAX, UINT32_MAX)},
        {HSA_ISA_INFO_GRID_MAX_SIZE, U64(UINT64_MAX)},
        {HSA_ISA_INFO_FBARRIER_MAX_SIZE, U32(32)},
    };
    return ANSWER(answers, attribute, value);
}

hsa_status_t hsa_isa_get_info(hsa_isa_t isa, hsa_isa_info_t attribute, uint32_t index,
                              void *value) {
    REQUIRE(index == 0, INVALID_INDEX);
    return hsa_isa_get_info_alt(isa, attribute, value);
}

/* The setting concerns the apertures of APUs; ROCr takes it for any GPU. */
hsa_status_t hsa_amd_coherency_set_type(hsa_agent_t handle, hsa_amd_coherency_type_t type) {
    ENTER();
    const struct agent *agent = agent_find(handle);
    REQUIRE(agent && agent->gpu, INVALID_AGENT);
    REQUIRE(type <= HSA_AMD_COHERENCY_TYPE_NONCOHERENT, INVALID_ARGUMENT);
    return HSA_STATUS_SUCCESS;
}
