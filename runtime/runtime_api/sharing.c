/* Device memory that several processes use. Each allocation is shared by itself, so the file
 * descriptor of a pool only tells which device it is on. */
#include "runtime/core/pool.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Processes of different releases may exchange both of these. */
enum { SHARING_VERSION = 1 };

struct shared_memory {
    hsa_amd_ipc_memory_t handle;
    uint64_t size;
    uint32_t version, reserved[5];
};
_Static_assert(sizeof(struct shared_memory) == CUDA_IPC_HANDLE_SIZE, "fills either kind of handle");

struct shared_pool {
    uint32_t version, reserved[11];
    cudaUUID_t device;
};

static cudaError_t export(const struct allocation *allocation, void *handle) {
    struct shared_memory shared = {.size = allocation->size, .version = SHARING_VERSION};
    /* ROCr wants the size that it has on record, which before 5.5 is in whole pages. */
    hsa_amd_pointer_info_t known = {.size = sizeof known};
    TRY(HSA(amd_pointer_info, allocation->address, &known, NULL, NULL, NULL));
    platform.shares_memory = true;
    TRY(HSA(amd_ipc_memory_create, allocation->address, known.sizeInBytes, &shared.handle));
    memcpy(handle, &shared, sizeof shared);
    return cudaSuccess;
}

static cudaError_t import(struct context *context, struct device *device, const void *handle,
                          void **address) {
    struct shared_memory shared;
    memcpy(&shared, handle, sizeof shared);
    VALID(address && shared.version == SHARING_VERSION);
    struct allocation model = {.origin = ORIGIN_IMPORT,
                               .size = shared.size,
                               .device = device,
                               .reach = device_bit(device)};
    platform.shares_memory = true;
    TRY(HSA(amd_ipc_memory_attach, &shared.handle, shared.size, 1, &device->agent,
            (void **)&model.address));
    cudaError_t error = memory_adopt(context, model, NULL);
    if (error)
        hsa.amd_ipc_memory_detach(model.address);
    else
        *address = model.address;
    return error;
}

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *address) {
    CURRENT_CONTEXT(context);
    const struct allocation *allocation = memory_find(address);
    VALID(handle && allocation && allocation->kind == MEMORY_DEVICE &&
          allocation->origin == ORIGIN_USER);
    return export(allocation, handle);
}

cudaError_t cudaIpcOpenMemHandle(void **address, cudaIpcMemHandle_t handle, unsigned flags) {
    CURRENT_CONTEXT(context);
    VALID(flags <= cudaIpcMemLazyEnablePeerAccess);
    return import(context, context->device, &handle, address);
}

cudaError_t cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool,
                                               enum cudaMemAllocationHandleType type,
                                               unsigned flags) {
    FIND_POOL(found, pool);
    VALID(handle && found->is_exportable && type == cudaMemHandleTypePosixFileDescriptor && !flags);
    struct shared_pool shared = {.version = SHARING_VERSION,
                                 .device = found->device->properties.uuid};
    int file = memfd_create("carmine-pool", MFD_CLOEXEC);
    if (file < 0 || write(file, &shared, sizeof shared) != sizeof shared) {
        cudaError_t error = api_fail(cudaErrorOperatingSystem, "%s", strerror(errno));
        if (file >= 0) close(file);
        return error;
    }
    *(int *)handle = file;
    return cudaSuccess;
}

cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                 enum cudaMemAllocationHandleType type,
                                                 unsigned flags) {
    TRY(platform_require());
    VALID(pool && type == cudaMemHandleTypePosixFileDescriptor && !flags);
    struct shared_pool shared;
    REQUIRE(pread((intptr_t)handle, &shared, sizeof shared, 0) == sizeof shared &&
                shared.version == SHARING_VERSION,
            cudaErrorInvalidValue, "the file is no pool");
    for (struct device *device = platform.devices;
         device < platform.devices + platform.device_count; device++) {
        if (memcmp(&device->properties.uuid, &shared.device, sizeof shared.device) != 0) continue;
        TRY(pool_create(device, MEMORY_DEVICE, 0, (struct pool **)pool));
        ((struct pool *)*pool)->is_imported = true;
        return cudaSuccess;
    }
    return api_fail(cudaErrorInvalidDevice, "the pool's device is not visible");
}

cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *data, void *address) {
    TRY(platform_require());
    const struct allocation *allocation = memory_find(address);
    VALID(data && allocation && allocation->address == address &&
          allocation->origin == ORIGIN_POOL);
    VALID(pool_of(allocation) && pool_of(allocation)->is_exportable);
    return export(allocation, data);
}

cudaError_t cudaMemPoolImportPointer(void **address, cudaMemPool_t pool,
                                     struct cudaMemPoolPtrExportData *data) {
    FIND_POOL(found, pool);
    VALID(data && found->is_imported);
    return import(NULL, found->device, data, address);
}
