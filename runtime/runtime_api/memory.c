/* Allocation, pinned memory, pointers and symbols. */
#include "runtime/core/module.h"
#include "runtime/core/pool.h"
#include "runtime/graph/capture.h"

#include <sys/param.h>

enum { PITCH_ALIGNMENT = 256 };

static cudaError_t allocate(void **address, enum memory_kind kind, size_t size, unsigned flags) {
    VALID(address);
    CURRENT_CONTEXT(context);
    TRY(capture_check_mode());
    *address = NULL;
    if (!size) return cudaSuccess;
    struct allocation *allocation;
    TRY(memory_allocate(context, context->device, kind, ORIGIN_USER, size, &allocation));
    allocation->flags = flags;
    *address = allocation->address;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **address, size_t size) {
    return allocate(address, MEMORY_DEVICE, size, 0);
}

cudaError_t cudaMallocPitch(void **address, size_t *pitch, size_t width, size_t height) {
    VALID(pitch);
    size_t rounded = roundup(width, PITCH_ALIGNMENT), size;
    REQUIRE(rounded >= width && !__builtin_mul_overflow(rounded, height, &size),
            cudaErrorMemoryAllocation, "the size overflows");
    *pitch = size ? rounded : 0;
    return cudaMalloc(address, size);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *memory, struct cudaExtent extent) {
    VALID(memory);
    size_t rows;
    REQUIRE(!__builtin_mul_overflow(extent.height, extent.depth, &rows), cudaErrorMemoryAllocation,
            "the size overflows");
    *memory = (struct cudaPitchedPtr){.xsize = extent.width, .ysize = extent.height};
    return cudaMallocPitch(&memory->ptr, &memory->pitch, extent.width, rows);
}

cudaError_t cudaHostAlloc(void **address, size_t size, unsigned flags) {
    VALID(!(flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)));
    return allocate(address, MEMORY_PINNED, size, flags | cudaHostAllocMapped);
}

cudaError_t cudaMallocHost(void **address, size_t size) {
    return cudaHostAlloc(address, size, cudaHostAllocDefault);
}

cudaError_t cudaMallocManaged(void **address, size_t size, unsigned flags) {
    VALID(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    return allocate(address, MEMORY_MANAGED, size, flags);
}

#define ONE_OF(value) (1u << (value))

/* The allocation that starts there, if it has one of the kinds and one of the origins. */
static struct allocation *find_start(const void *address, unsigned kinds, unsigned origins) {
    struct allocation *found = memory_find(address);
    if (!found || found->address != address || !(kinds & ONE_OF(found->kind)) ||
        !(origins & ONE_OF(found->origin)))
        return NULL;
    return found->origin != ORIGIN_POOL || pool_of(found) ? found : NULL;
}

/* Another thread may free it during the wait, so it is looked up twice. */
static cudaError_t release(void *address, unsigned kinds, unsigned origins, cudaError_t refusal) {
    CURRENT_CONTEXT(context);
    TRY(capture_check_mode());
    struct allocation *allocation = find_start(address, kinds, origins);
    if (allocation) memory_await_users(allocation);
    TRY(context_check(context));
    allocation = find_start(address, kinds, origins);
    REQUIRE(allocation, refusal, "%p does not start a live allocation of this kind", address);
    if (allocation->origin == ORIGIN_POOL) return pool_free(allocation, NULL);
    if (allocation->origin == ORIGIN_GRAPH) return graph_memory_free(allocation);
    memory_free(allocation);
    return cudaSuccess;
}

cudaError_t cudaFree(void *address) {
    if (!address) return context_require();
    return release(address, ONE_OF(MEMORY_DEVICE) | ONE_OF(MEMORY_MANAGED),
                   ONE_OF(ORIGIN_USER) | ONE_OF(ORIGIN_POOL) | ONE_OF(ORIGIN_IMPORT) |
                       ONE_OF(ORIGIN_GRAPH),
                   cudaErrorInvalidValue);
}

cudaError_t cudaFreeHost(void *address) {
    if (!address) return context_require();
    return release(address, ONE_OF(MEMORY_PINNED), ONE_OF(ORIGIN_USER), cudaErrorInvalidValue);
}

cudaError_t cudaHostRegister(void *address, size_t size, unsigned flags) {
    VALID(address && size && size <= UINTPTR_MAX - (uintptr_t)address &&
          flags < 2 * cudaHostRegisterReadOnly);
    REQUIRE(!(flags & (cudaHostRegisterIoMemory | cudaHostRegisterReadOnly)), cudaErrorNotSupported,
            "registering I/O or read-only memory is not supported");
    CURRENT_CONTEXT(context);
    return memory_register(context, address, size, flags | cudaHostRegisterMapped);
}

cudaError_t cudaHostUnregister(void *address) {
    VALID(address);
    return release(address, ONE_OF(MEMORY_REGISTERED), ONE_OF(ORIGIN_USER),
                   cudaErrorHostMemoryNotRegistered);
}

static cudaError_t find_on_host(const void *address, struct allocation **allocation) {
    TRY(context_require());
    *allocation = memory_find(address);
    REQUIRE(*allocation && (*allocation)->kind != MEMORY_DEVICE, cudaErrorInvalidValue,
            "%p is not pinned", address);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **mapped, void *address, unsigned flags) {
    VALID(mapped && !flags);
    struct allocation *allocation;
    TRY(find_on_host(address, &allocation));
    *mapped = allocation->device_address + memory_offset(allocation, address);
    return cudaSuccess;
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *address) {
    struct allocation *allocation;
    TRY(find_on_host(address, &allocation));
    VALID(flags && allocation->kind != MEMORY_MANAGED);
    *flags = allocation->flags;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
    CURRENT_CONTEXT(context);
    GIVE(available, device_available_memory(context->device));
    GIVE(total, context->device->properties.totalGlobalMem);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes,
                                     const void *address) {
    static const enum cudaMemoryType types[] = {[MEMORY_DEVICE] = cudaMemoryTypeDevice,
                                                [MEMORY_PINNED] = cudaMemoryTypeHost,
                                                [MEMORY_MANAGED] = cudaMemoryTypeManaged,
                                                [MEMORY_REGISTERED] = cudaMemoryTypeHost};
    VALID(attributes);
    TRY(platform_require());
    const struct allocation *allocation = memory_find(address);
    *attributes = (struct cudaPointerAttributes){.device = cudaInvalidDeviceId,
                                                 .hostPointer = (void *)address};
    if (!allocation) return cudaSuccess;
    size_t offset = memory_offset(allocation, address);
    attributes->type = types[allocation->kind];
    attributes->device = allocation->device->ordinal;
    attributes->devicePointer = allocation->device_address + offset;
    attributes->hostPointer =
        allocation->kind == MEMORY_DEVICE ? NULL : allocation->address + offset;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
    VALID(address);
    struct allocation *storage;
    TRY(variable_find(symbol, &storage));
    *address = storage->address;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    VALID(size);
    struct allocation *storage;
    TRY(variable_find(symbol, &storage));
    *size = storage->size;
    return cudaSuccess;
}

cudaError_t cudaIpcCloseMemHandle(void *address) {
    return release(address, ONE_OF(MEMORY_DEVICE), ONE_OF(ORIGIN_IMPORT), cudaErrorInvalidValue);
}
