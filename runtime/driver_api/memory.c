/* Allocation, pointers, managed memory and pools. */
#include "runtime/core/pool.h"
#include "runtime/driver_api/face.h"

#include <string.h>

#define LOCATION(location) AS(struct cudaMemLocation, location)

CUresult cuMemGetInfo(size_t *available, size_t *total) { return cudaMemGetInfo(available, total); }

/* Unlike the runtime API, the driver API refuses an empty allocation. */
static cudaError_t refuse_empty(cudaError_t outcome, const CUdeviceptr *address) {
    TRY(outcome);
    REQUIRE(*address, cudaErrorInvalidValue, "the size is 0");
    return cudaSuccess;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t size) {
    return refuse_empty(cudaMalloc(AS(void *, address), size), address);
}

CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned elementSize) {
    VALID(elementSize == 4 || elementSize == 8 || elementSize == 16);
    return refuse_empty(cudaMallocPitch(AS(void *, address), pitch, width, height), address);
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags) {
    return refuse_empty(cudaMallocManaged(AS(void *, address), size, flags), address);
}

CUresult cuMemFree(CUdeviceptr address) { return cudaFree(POINTER(address)); }
CUresult cuMemAllocHost(void **address, size_t size) { return cudaMallocHost(address, size); }
CUresult cuMemHostAlloc(void **address, size_t size, unsigned flags) {
    return cudaHostAlloc(address, size, flags);
}
CUresult cuMemFreeHost(void *address) { return cudaFreeHost(address); }
CUresult cuMemHostRegister(void *address, size_t size, unsigned flags) {
    return cudaHostRegister(address, size, flags);
}
CUresult cuMemHostUnregister(void *address) { return cudaHostUnregister(address); }
CUresult cuMemHostGetDevicePointer(CUdeviceptr *mapped, void *address, unsigned flags) {
    return cudaHostGetDevicePointer(AS(void *, mapped), address, flags);
}
CUresult cuMemHostGetFlags(unsigned *flags, void *address) {
    return cudaHostGetFlags(flags, address);
}
CUresult cuIpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr address) {
    return cudaIpcGetMemHandle(AS(cudaIpcMemHandle_t, handle), POINTER(address));
}
CUresult cuIpcOpenMemHandle(CUdeviceptr *address, CUipcMemHandle handle, unsigned flags) {
    return cudaIpcOpenMemHandle(AS(void *, address), *(cudaIpcMemHandle_t *)&handle, flags);
}
CUresult cuIpcCloseMemHandle(CUdeviceptr address) {
    return cudaIpcCloseMemHandle(POINTER(address));
}

CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *size, CUdeviceptr address) {
    CURRENT_CONTEXT(context);
    const struct allocation *allocation = memory_find(POINTER(address));
    REQUIRE(allocation, cudaErrorSymbolNotFound, "%#llx is not allocated", address);
    GIVE(start, address - memory_offset(allocation, POINTER(address)));
    GIVE(size, allocation->size);
    return CUDA_SUCCESS;
}

struct pointer_value {
    size_t size;
    uint64_t value;
};
#define NARROW(name, value) [CU_POINTER_ATTRIBUTE_##name] = {sizeof(int), value}
#define WIDE(name, value) [CU_POINTER_ATTRIBUTE_##name] = {sizeof(uint64_t), (uint64_t)(value)}

/* A size of 0 marks an attribute that Carmine lacks. */
static struct pointer_value describe(const struct allocation *memory, size_t offset,
                                     CUpointer_attribute attribute) {
    bool is_host = memory->kind == MEMORY_PINNED || memory->kind == MEMORY_REGISTERED;
    const struct context *user = context_top();
    const struct pointer_value values[] = {
        WIDE(CONTEXT, memory->resource.context),
        NARROW(MEMORY_TYPE, is_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE),
        WIDE(DEVICE_POINTER, memory->device_address + offset),
        WIDE(HOST_POINTER, memory->kind == MEMORY_DEVICE ? NULL : memory->address + offset),
        NARROW(SYNC_MEMOPS, memory->synchronizes_copies),
        WIDE(BUFFER_ID, memory->id),
        NARROW(IS_MANAGED, memory->kind == MEMORY_MANAGED),
        NARROW(DEVICE_ORDINAL, memory->device->ordinal),
        NARROW(IS_LEGACY_CUDA_IPC_CAPABLE,
               memory->kind == MEMORY_DEVICE && memory->origin == ORIGIN_USER),
        WIDE(RANGE_START_ADDR, memory->address),
        WIDE(RANGE_SIZE, memory->size),
        NARROW(MAPPED, true),
        WIDE(ALLOWED_HANDLE_TYPES, 0),
        NARROW(IS_GPU_DIRECT_RDMA_CAPABLE, false),
        NARROW(ACCESS_FLAGS, memory->reach & device_bit(user ? user->device : memory->device)
                                 ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE
                                 : 0),
        WIDE(MEMPOOL_HANDLE, memory->origin == ORIGIN_POOL ? pool_of(memory) : NULL),
        WIDE(MAPPING_SIZE, memory->size),
        WIDE(MAPPING_BASE_ADDR, memory->address),
        WIDE(MEMORY_BLOCK_ID, memory->id),
        NARROW(IS_HW_DECOMPRESS_CAPABLE, false),
    };
    return (unsigned)attribute < ARRAY_COUNT(values) ? values[attribute]
                                                     : (struct pointer_value){0};
}

/* Memory that CUDA does not know has all zeros here. */
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
    TRY(platform_require());
    VALID(count && attributes && values);
    const struct allocation *allocation = memory_find(POINTER(address)),
                            none = {.device = platform.devices};
    for (unsigned i = 0; i < count; i++) {
        struct pointer_value answer =
            allocation
                ? describe(allocation, memory_offset(allocation, POINTER(address)), attributes[i])
                : describe(&none, 0, attributes[i]);
        VALID(answer.size && values[i]);
        if (!allocation)
            answer.value =
                attributes[i] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL ? CU_DEVICE_INVALID : 0;
        memcpy(values[i], &answer.value, answer.size);
    }
    return CUDA_SUCCESS;
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
    TRY(platform_require());
    const struct allocation *allocation = memory_find(POINTER(address));
    VALID(allocation &&
          (attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || allocation->kind != MEMORY_DEVICE));
    return cuPointerGetAttributes(1, &attribute, &value, address);
}

CUresult cuPointerSetAttribute(const void *value, CUpointer_attribute attribute,
                               CUdeviceptr address) {
    TRY(platform_require());
    struct allocation *allocation = memory_find(POINTER(address));
    VALID(value && allocation && attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS);
    allocation->synchronizes_copies = *(const char *)value;
    return CUDA_SUCCESS;
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t size, unsigned flags) {
    return cudaStreamAttachMemAsync(stream, POINTER(address), size, flags);
}
CUresult cuMemAdvise(CUdeviceptr address, size_t size, CUmem_advise advice,
                     CUmemLocation location) {
    return cudaMemAdvise(POINTER(address), size, advice,
                         (struct cudaMemLocation){location.type, location.id});
}
CUresult cuMemPrefetchAsync(CUdeviceptr address, size_t size, CUmemLocation location,
                            unsigned flags, CUstream stream) {
    return cudaMemPrefetchAsync(POINTER(address), size,
                                (struct cudaMemLocation){location.type, location.id}, flags,
                                stream);
}
CUresult cuMemPrefetchBatchAsync(CUdeviceptr *addresses, size_t *sizes, size_t count,
                                 CUmemLocation *locations, size_t *firsts, size_t locationCount,
                                 unsigned long long flags, CUstream stream) {
    return cudaMemPrefetchBatchAsync(AS(void *, addresses), sizes, count, LOCATION(locations),
                                     firsts, locationCount, flags, stream);
}
CUresult cuMemDiscardBatchAsync(CUdeviceptr *addresses, size_t *sizes, size_t count,
                                unsigned long long flags, CUstream stream) {
    return cudaMemDiscardBatchAsync(AS(void *, addresses), sizes, count, flags, stream);
}
CUresult cuMemDiscardAndPrefetchBatchAsync(CUdeviceptr *addresses, size_t *sizes, size_t count,
                                           CUmemLocation *locations, size_t *firsts,
                                           size_t locationCount, unsigned long long flags,
                                           CUstream stream) {
    return cudaMemDiscardAndPrefetchBatchAsync(AS(void *, addresses), sizes, count,
                                               LOCATION(locations), firsts, locationCount, flags,
                                               stream);
}
CUresult cuMemRangeGetAttribute(void *value, size_t valueSize, CUmem_range_attribute attribute,
                                CUdeviceptr address, size_t size) {
    return cudaMemRangeGetAttribute(value, valueSize, attribute, POINTER(address), size);
}
CUresult cuMemRangeGetAttributes(void **values, size_t *valueSizes,
                                 CUmem_range_attribute *attributes, size_t count,
                                 CUdeviceptr address, size_t size) {
    return cudaMemRangeGetAttributes(values, valueSizes, AS(enum cudaMemRangeAttribute, attributes),
                                     count, POINTER(address), size);
}

CUresult cuMemAllocAsync(CUdeviceptr *address, size_t size, CUstream stream) {
    return cudaMallocAsync(AS(void *, address), size, stream);
}
CUresult cuMemAllocFromPoolAsync(CUdeviceptr *address, size_t size, CUmemoryPool pool,
                                 CUstream stream) {
    return cudaMallocFromPoolAsync(AS(void *, address), size, pool, stream);
}
CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
    return cudaFreeAsync(POINTER(address), stream);
}
CUresult cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties) {
    return cudaMemPoolCreate(pool, AS(const struct cudaMemPoolProps, properties));
}
CUresult cuMemPoolDestroy(CUmemoryPool pool) { return cudaMemPoolDestroy(pool); }
CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t keep) { return cudaMemPoolTrimTo(pool, keep); }
CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    return cudaMemPoolGetAttribute(pool, attribute, value);
}
CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    return cudaMemPoolSetAttribute(pool, attribute, value);
}
CUresult cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool, CUmemLocation *location) {
    return cudaMemPoolGetAccess(AS(enum cudaMemAccessFlags, flags), pool, LOCATION(location));
}
CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *grants, size_t count) {
    return cudaMemPoolSetAccess(pool, AS(const struct cudaMemAccessDesc, grants), count);
}
CUresult cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device) {
    return cudaDeviceGetDefaultMemPool(pool, device);
}
CUresult cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device) {
    return cudaDeviceGetMemPool(pool, device);
}
CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) {
    return cudaDeviceSetMemPool(device, pool);
}
CUresult cuMemGetDefaultMemPool(CUmemoryPool *pool, CUmemLocation *location,
                                CUmemAllocationType type) {
    return cudaMemGetDefaultMemPool(pool, LOCATION(location), type);
}
CUresult cuMemGetMemPool(CUmemoryPool *pool, CUmemLocation *location, CUmemAllocationType type) {
    return cudaMemGetMemPool(pool, LOCATION(location), type);
}
CUresult cuMemSetMemPool(CUmemLocation *location, CUmemAllocationType type, CUmemoryPool pool) {
    return cudaMemSetMemPool(LOCATION(location), type, pool);
}
CUresult cuMemPoolExportToShareableHandle(void *handle, CUmemoryPool pool,
                                          CUmemAllocationHandleType type,
                                          unsigned long long flags) {
    return cudaMemPoolExportToShareableHandle(handle, pool, type, flags != 0);
}
CUresult cuMemPoolImportFromShareableHandle(CUmemoryPool *pool, void *handle,
                                            CUmemAllocationHandleType type,
                                            unsigned long long flags) {
    return cudaMemPoolImportFromShareableHandle(pool, handle, type, flags != 0);
}
CUresult cuMemPoolExportPointer(CUmemPoolPtrExportData *data, CUdeviceptr address) {
    return cudaMemPoolExportPointer(AS(struct cudaMemPoolPtrExportData, data), POINTER(address));
}
CUresult cuMemPoolImportPointer(CUdeviceptr *address, CUmemoryPool pool,
                                CUmemPoolPtrExportData *data) {
    return cudaMemPoolImportPointer(AS(void *, address), pool,
                                    AS(struct cudaMemPoolPtrExportData, data));
}
