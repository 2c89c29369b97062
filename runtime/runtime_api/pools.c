/* Stream-ordered allocation. */
#include "runtime/core/pool.h"
#include "runtime/graph/capture.h"

#include <string.h>

struct place {
    struct device *device; /* the first one stands for the host */
    enum memory_kind kind;
};

static cudaError_t find_place(const struct cudaMemLocation *location,
                              enum cudaMemAllocationType type, struct place *place) {
    VALID(location &&
          (type == cudaMemAllocationTypePinned || type == cudaMemAllocationTypeManaged));
    bool is_managed = type == cudaMemAllocationTypeManaged,
         is_device = location->type == cudaMemLocationTypeDevice;
    VALID((location->type || is_managed) &&
          (unsigned)location->type <= cudaMemLocationTypeHostNuma);
    place->kind = is_managed ? MEMORY_MANAGED : is_device ? MEMORY_DEVICE : MEMORY_PINNED;
    return device_find(is_device ? location->id : 0, &place->device);
}

static cudaError_t find_choice(const struct cudaMemLocation *location,
                               enum cudaMemAllocationType type, struct pool_choice **choice) {
    struct place place;
    TRY(find_place(location, type, &place));
    return pool_choice_find(place.device, place.kind, choice);
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                                     enum cudaMemAllocationType type) {
    VALID(pool);
    struct pool_choice *choice;
    TRY(find_choice(location, type, &choice));
    *pool = (cudaMemPool_t)choice->standard;
    return cudaSuccess;
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                              enum cudaMemAllocationType type) {
    VALID(pool);
    struct pool_choice *choice;
    TRY(find_choice(location, type, &choice));
    *pool = (cudaMemPool_t)choice->current;
    return cudaSuccess;
}

cudaError_t cudaMemSetMemPool(struct cudaMemLocation *location, enum cudaMemAllocationType type,
                              cudaMemPool_t pool) {
    FIND_POOL(found, pool);
    struct pool_choice *choice;
    TRY(find_choice(location, type, &choice));
    VALID(found->device == choice->standard->device && found->kind == choice->standard->kind);
    choice->current = found;
    return cudaSuccess;
}

#define ON_DEVICE(device)                                                                          \
    &(struct cudaMemLocation){cudaMemLocationTypeDevice, device}, cudaMemAllocationTypePinned

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    return cudaMemGetDefaultMemPool(pool, ON_DEVICE(device));
}
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
    return cudaMemGetMemPool(pool, ON_DEVICE(device));
}
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
    return cudaMemSetMemPool(ON_DEVICE(device), pool);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties) {
    VALID(pool && properties);
    bool is_exportable = properties->handleTypes == cudaMemHandleTypePosixFileDescriptor;
    REQUIRE((is_exportable || !properties->handleTypes) && !properties->usage,
            cudaErrorNotSupported,
            "a pool is shared only by a file descriptor, and cannot decompress");
    struct place place;
    TRY(find_place(&properties->location, properties->allocType, &place));
    REQUIRE(!is_exportable || place.kind == MEMORY_DEVICE, cudaErrorNotSupported,
            "only a pool of device memory can be shared");
    TRY(pool_create(place.device, place.kind, properties->maxSize, (struct pool **)pool));
    ((struct pool *)*pool)->is_exportable = is_exportable;
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    FIND_POOL(found, pool);
    VALID(!found->is_default);
    pool_destroy(found);
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep) {
    FIND_POOL(found, pool);
    pool_trim(found, keep);
    return cudaSuccess;
}

static bool is_switch(enum cudaMemPoolAttr attribute) {
    return attribute < cudaMemPoolAttrReleaseThreshold;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value) {
    FIND_POOL(found, pool);
    VALID(value && attribute > 0 && attribute <= cudaMemPoolAttrUsedMemHigh);
    memcpy(value, &found->attributes[attribute],
           is_switch(attribute) ? sizeof(int) : sizeof(uint64_t));
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value) {
    FIND_POOL(found, pool);
    bool is_high_mark =
        attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    VALID(value && attribute > 0 && (attribute <= cudaMemPoolAttrReleaseThreshold || is_high_mark));
    uint64_t number = is_switch(attribute) ? *(int *)value != 0 : *(uint64_t *)value;
    VALID(!is_high_mark || !number);
    found->attributes[attribute] = is_high_mark ? found->attributes[attribute - 1] : number;
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 struct cudaMemLocation *location) {
    FIND_POOL(found, pool);
    VALID(flags);
    struct place user;
    TRY(find_place(location, cudaMemAllocationTypePinned, &user));
    bool is_owner = user.kind == found->kind && user.device == found->device;
    bool has_access = is_owner || found->kind == MEMORY_MANAGED ||
                      (user.kind == MEMORY_DEVICE && found->peers & device_bit(user.device));
    *flags = has_access ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone;
    return cudaSuccess;
}

/* Blocks that a device could reach stay so when its access is taken away. */
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *grants,
                                 size_t count) {
    FIND_POOL(found, pool);
    VALID(grants || !count);
    for (const struct cudaMemAccessDesc *grant = grants; grant < grants + count; grant++) {
        VALID(grant->location.type == cudaMemLocationTypeDevice);
        FIND_DEVICE(device, grant->location.id);
        bool allows = grant->flags == cudaMemAccessFlagsProtReadWrite;
        VALID(allows || grant->flags == cudaMemAccessFlagsProtNone);
        REQUIRE(allows || found->kind != MEMORY_DEVICE || device != found->device,
                cudaErrorInvalidDevice, "a device keeps access to its own pool");
        if (allows)
            TRY(pool_share(found, device));
        else
            found->peers &= ~device_bit(device);
    }
    return cudaSuccess;
}

cudaError_t cudaMallocFromPoolAsync(void **address, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream) {
    VALID(address);
    FIND_POOL(source, pool);
    REQUIRE(!source->is_imported, cudaErrorNotPermitted,
            "only the process that made a pool allocates from it");
    FIND_STREAM(found, stream);
    *address = NULL;
    if (!size) return cudaSuccess;
    return capture_is_on(found) ? capture_allocate(found, source, size, address)
                                : pool_allocate(source, found, size, address);
}

cudaError_t cudaMallocAsync(void **address, size_t size, cudaStream_t stream) {
    FIND_STREAM(found, stream);
    cudaMemPool_t pool;
    TRY(cudaDeviceGetMemPool(&pool, found->resource.context->device->ordinal));
    return cudaMallocFromPoolAsync(address, size, pool, stream);
}

cudaError_t cudaFreeAsync(void *address, cudaStream_t stream) {
    FIND_STREAM(found, stream);
    if (address && capture_is_on(found)) return capture_free(found, address);
    TRY(stream_catch_up(found));
    struct allocation *allocation = memory_find(address);
    if (allocation && allocation->origin == ORIGIN_GRAPH && allocation->address == address)
        return graph_memory_free(allocation);
    if (!allocation || allocation->origin != ORIGIN_POOL) return cudaFree(address);
    VALID(allocation->address == address && pool_of(allocation));
    return pool_free(allocation, found);
}
