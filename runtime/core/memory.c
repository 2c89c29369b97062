#include "runtime/core/memory.h"

#include "runtime/core/pool.h"

#include <search.h>
#include <stdlib.h>
#include <unistd.h>

static void *ranges;

/* Ranges that overlap are equal. */
static int compare_ranges(const void *left, const void *right) {
    const struct range *a = left, *b = right;
    uintptr_t first = (uintptr_t)a->start, second = (uintptr_t)b->start;
    if (first < second) return second - first >= a->size ? -1 : 0;
    return first - second >= b->size;
}

struct allocation *memory_find_overlap(const void *address, size_t size) {
    struct range **found =
        tfind(&(struct range){(char *)address, size, NULL}, &ranges, compare_ranges);
    return found ? (*found)->allocation : NULL;
}

struct allocation *memory_find(const void *address) { return memory_find_overlap(address, 1); }

size_t memory_offset(const struct allocation *allocation, const void *address) {
    size_t offset = (uintptr_t)address - (uintptr_t)allocation->address;
    return offset < allocation->size ? offset
                                     : (uintptr_t)address - (uintptr_t)allocation->device_address;
}

bool memory_holds(const struct allocation *allocation, const void *address, size_t size) {
    for (size_t room = allocation->size - memory_offset(allocation, address); room < size;
         room += allocation->size) {
        if (allocation->origin != ORIGIN_MAPPING) return false;
        allocation = memory_find(allocation->address + allocation->size);
        if (!allocation || allocation->origin != ORIGIN_MAPPING) return false;
    }
    return true;
}

static void unlist(struct allocation *allocation) {
    for (int i = 0; i < 2; i++)
        if (allocation->ranges[i].allocation)
            tdelete(&allocation->ranges[i], &ranges, compare_ranges);
    context_disown(&allocation->resource);
    free(allocation->advice);
    free(allocation);
}

static cudaError_t list_range(struct allocation *allocation, struct range *range, char *start) {
    *range = (struct range){start, allocation->size, NULL};
    struct range **node = tsearch(range, &ranges, compare_ranges);
    ALLOCATED(node);
    REQUIRE(*node == range, cudaErrorAlreadyMapped, "%p overlaps other memory", (void *)start);
    range->allocation = allocation;
    return cudaSuccess;
}

static void destroy_resource(struct resource *resource) {
    memory_free((struct allocation *)resource);
}

cudaError_t memory_adopt(struct context *context, struct allocation model,
                         struct allocation **allocation) {
    static unsigned long long last_id;
    struct allocation *made = malloc(sizeof *made);
    ALLOCATED(made);
    *made = model;
    made->id = ++last_id;
    if (!made->device_address) made->device_address = made->address;
    cudaError_t error = list_range(made, &made->ranges[0], made->address);
    if (!error && made->device_address != made->address)
        error = list_range(made, &made->ranges[1], made->device_address);
    if (error) {
        unlist(made);
        return error;
    }
    if (context) context_own(context, &made->resource, destroy_resource);
    GIVE(allocation, made);
    return cudaSuccess;
}

/* The list replaces the one before, so it names every device each time. */
static cudaError_t allow(void *address, device_set devices) {
    hsa_agent_t agents[MAX_DEVICES];
    uint32_t count = 0;
    for (int i = 0; i < platform.device_count; i++)
        if (devices >> i & 1) agents[count++] = platform.agents[i];
    return HSA(amd_agents_allow_access, count, agents, NULL, address);
}

static cudaError_t take(hsa_amd_memory_pool_t pool, size_t size, device_set reach, void **address) {
    void *taken;
    TRY(HSA(amd_memory_pool_allocate, pool, size, 0, &taken));
    cudaError_t error = reach ? allow(taken, reach) : cudaSuccess;
    if (error)
        hsa.amd_memory_pool_free(taken);
    else
        *address = taken;
    return error;
}

cudaError_t memory_take_from_host(hsa_amd_memory_pool_t pool, size_t size, void **address) {
    return take(pool, size, ALL_DEVICES, address);
}

cudaError_t memory_take_initialised(struct device *device, const void *contents, size_t size,
                                    void **address) {
    void *taken;
    TRY(take(device->memory, size, 0, &taken));
    cudaError_t error = HSA(memory_copy, taken, contents, size);
    if (error)
        hsa.amd_memory_pool_free(taken);
    else
        *address = taken;
    return error;
}

static device_set devices_with_peer_access(const struct device *owner) {
    device_set devices = 0;
    for (struct context *context = active_contexts; context; context = context->next)
        if (context->peers & device_bit(owner)) devices |= device_bit(context->device);
    return devices;
}

static cudaError_t take_from_device(struct allocation *model) {
    struct device *device = model->device;
    REQUIRE(model->size <= device->properties.totalGlobalMem, cudaErrorMemoryAllocation,
            "%zu bytes are more than the device has", model->size);
    device_set others = model->origin == ORIGIN_POOL ? 0 : devices_with_peer_access(device);
    model->reach = others | device_bit(device);
    if (model->size > device_available_memory(device)) pool_trim_all(device);
    return take(device->memory, model->size, others ? model->reach : 0, (void **)&model->address);
}

cudaError_t memory_allocate(struct context *context, struct device *device, enum memory_kind kind,
                            enum memory_origin origin, size_t size,
                            struct allocation **allocation) {
    struct allocation model = {
        .kind = kind, .origin = origin, .size = size, .device = device, .reach = ALL_DEVICES};
    if (kind == MEMORY_DEVICE) {
        TRY(take_from_device(&model));
    } else {
        REQUIRE(size / sysconf(_SC_PAGESIZE) < (size_t)sysconf(_SC_PHYS_PAGES),
                cudaErrorMemoryAllocation, "%zu bytes are more than the host has", size);
        TRY(memory_take_from_host(platform.host_memory, size, (void **)&model.address));
    }
    cudaError_t error = memory_adopt(context, model, allocation);
    if (error) {
        hsa.amd_memory_pool_free(model.address);
        return error;
    }
    if (kind == MEMORY_DEVICE) device->allocated += size;
    /* Tells a leak checker that the program owns it. */
    if (origin == ORIGIN_USER) hsa.amd_pointer_info_set_userdata(model.address, *allocation);
    return cudaSuccess;
}

/* Locked to the fine-grained pool, it stays coherent while a kernel runs. */
cudaError_t memory_register(struct context *context, void *address, size_t size, unsigned flags) {
    const struct allocation *overlap = memory_find_overlap(address, size);
    VALID(!overlap || overlap->kind == MEMORY_REGISTERED);
    REQUIRE(!overlap, cudaErrorHostMemoryAlreadyRegistered,
            "a part of the range is pinned already");
    struct allocation model = {.kind = MEMORY_REGISTERED,
                               .address = address,
                               .size = size,
                               .device = context->device,
                               .reach = ALL_DEVICES,
                               .flags = flags};
    TRY(HSA(amd_memory_lock_to_pool, address, size, platform.agents, platform.device_count,
            platform.host_memory, 0, (void **)&model.device_address));
    cudaError_t error = memory_adopt(context, model, NULL);
    if (error) hsa.amd_memory_unlock(address);
    return error;
}

void memory_free(struct allocation *allocation) {
    bool is_on_device = allocation->kind == MEMORY_DEVICE;
    if (allocation->kind == MEMORY_REGISTERED) {
        hsa.amd_memory_unlock(allocation->address);
    } else if (allocation->origin == ORIGIN_IMPORT) {
        hsa.amd_ipc_memory_detach(allocation->address);
    } else if (allocation->origin != ORIGIN_MAPPING &&
               !(allocation->origin == ORIGIN_VARIABLE && is_on_device)) {
        hsa.amd_memory_pool_free(allocation->address);
        if (is_on_device) allocation->device->allocated -= allocation->size;
    }
    unlist(allocation);
}

void memory_await_users(const struct allocation *allocation) {
    context_synchronize_devices(allocation->reach | device_bit(allocation->device) |
                                allocation->copiers);
}

cudaError_t memory_share(struct allocation *allocation, struct device *device) {
    if (allocation->reach & device_bit(device)) return cudaSuccess;
    ALONE();
    bool is_from_a_pool = allocation->origin == ORIGIN_USER || allocation->origin == ORIGIN_ARRAY ||
                          allocation->origin == ORIGIN_POOL || allocation->origin == ORIGIN_GRAPH;
    REQUIRE(is_from_a_pool && device_can_reach(device, allocation->device),
            cudaErrorPeerAccessUnsupported, "device %d cannot reach %p", device->ordinal,
            (void *)allocation->address);
    TRY(allow(allocation->address, allocation->reach | device_bit(device)));
    allocation->reach |= device_bit(device);
    return cudaSuccess;
}

cudaError_t memory_share_all(struct device *owner, struct device *device) {
    for (struct context *context = active_contexts; context; context = context->next) {
        struct resource *resource;
        TAILQ_FOREACH (resource, &context->resources, link) {
            struct allocation *allocation = (struct allocation *)resource;
            if (resource->destroy == destroy_resource && allocation->device == owner &&
                allocation->origin == ORIGIN_USER)
                TRY(memory_share(allocation, device));
        }
    }
    return cudaSuccess;
}
