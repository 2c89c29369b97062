/* Virtual memory management, on hsa_amd_vmem_*. None of it belongs to a context. */
#include "runtime/core/memory.h"
#include "runtime/driver_api/face.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>

/* A whole fragment, so that the GPU maps it with large pages. */
enum { GRANULARITY = 2 << 20 };

struct reservation {
    void *start; /* of what HSA reserved, which has room to align */
    size_t reserved_size, size;
};

struct physical_memory {
    uint64_t handle;
    CUmemAllocationProp properties;
    struct device *device;
    size_t size;
    unsigned handles, mappings;
};

static cudaError_t require_support(void) {
    TRY(platform_require());
    REQUIRE(hsa.has_virtual_memory, cudaErrorNotSupported,
            "virtual memory management needs ROCm 6.0 or later");
    return cudaSuccess;
}

static bool is_whole(size_t size) { return size % GRANULARITY == 0; }

CUresult cuMemAddressReserve(CUdeviceptr *address, size_t size, size_t alignment,
                             CUdeviceptr wanted, unsigned long long flags) {
    TRY(require_support());
    VALID(address && size && is_whole(size) && !(alignment & (alignment - 1)) && is_whole(wanted) &&
          !flags);
    alignment = MAX(alignment, GRANULARITY);
    REQUIRE(size <= SIZE_MAX - alignment, cudaErrorMemoryAllocation, "the size overflows");
    struct reservation made = {NULL, size, size};
    TRY(HSA(vmem.address_reserve, &made.start, size, wanted, 0));
    if ((uintptr_t)made.start % alignment) {
        hsa.vmem.address_free(made.start, size);
        made.reserved_size += alignment;
        TRY(HSA(vmem.address_reserve, &made.start, made.reserved_size, 0, 0));
    }
    CUdeviceptr aligned = roundup((uintptr_t)made.start, alignment);
    struct reservation *kept = malloc(sizeof *kept);
    if (!kept || handle_add(HANDLE_RESERVATION, POINTER(aligned), kept)) {
        free(kept);
        hsa.vmem.address_free(made.start, made.reserved_size);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    *kept = made;
    *address = aligned;
    return CUDA_SUCCESS;
}

CUresult cuMemAddressFree(CUdeviceptr address, size_t size) {
    TRY(require_support());
    struct reservation *reservation = handle_find(HANDLE_RESERVATION, POINTER(address));
    VALID(reservation && reservation->size == size && !memory_find_overlap(POINTER(address), size));
    TRY(HSA(vmem.address_free, reservation->start, reservation->reserved_size));
    handle_remove(HANDLE_RESERVATION, POINTER(address), reservation);
    free(reservation);
    return CUDA_SUCCESS;
}

static cudaError_t check_properties(const CUmemAllocationProp *properties, struct device **device) {
    TRY(require_support());
    VALID(properties && properties->type == CU_MEM_ALLOCATION_TYPE_PINNED &&
          properties->location.type);
    REQUIRE(properties->location.type == CU_MEM_LOCATION_TYPE_DEVICE &&
                (unsigned)properties->requestedHandleTypes <=
                    CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
            cudaErrorNotSupported,
            "virtual memory must be on a device, and is exported only as a file descriptor");
    return device_find(properties->location.id, device);
}

CUresult cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags which) {
    VALID(granularity && (unsigned)which <= CU_MEM_ALLOC_GRANULARITY_RECOMMENDED);
    TRY(check_properties(properties, &(struct device *){NULL}));
    *granularity = GRANULARITY;
    return CUDA_SUCCESS;
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t size,
                     const CUmemAllocationProp *properties, unsigned long long flags) {
    struct device *device;
    TRY(check_properties(properties, &device));
    VALID(handle && size && is_whole(size) && !flags);
    struct physical_memory *made = handle_new(HANDLE_PHYSICAL_MEMORY, sizeof *made);
    ALLOCATED(made);
    *made = (struct physical_memory){0, *properties, device, size, 1, 0};
    made->properties.allocFlags.compressionType = CU_MEM_ALLOCATION_COMP_NONE;
    cudaError_t error =
        HSA(vmem.handle_create, device->memory, size, ROCR_MEMORY_PINNED, 0, &made->handle);
    if (error)
        handle_delete(HANDLE_PHYSICAL_MEMORY, made);
    else
        *handle = (uintptr_t)made;
    return error;
}

static cudaError_t find_physical(CUmemGenericAllocationHandle handle,
                                 struct physical_memory **memory) {
    TRY(require_support());
    *memory = handle_find(HANDLE_PHYSICAL_MEMORY, POINTER(handle));
    REQUIRE(*memory && (*memory)->handles, cudaErrorInvalidValue, "%#llx is no live allocation",
            handle);
    return cudaSuccess;
}

static void free_if_unused(struct physical_memory *memory) {
    if (memory->handles || memory->mappings) return;
    hsa.vmem.handle_release(memory->handle);
    handle_delete(HANDLE_PHYSICAL_MEMORY, memory);
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
    struct physical_memory *memory;
    TRY(find_physical(handle, &memory));
    memory->handles--;
    free_if_unused(memory);
    return CUDA_SUCCESS;
}

CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties,
                                                CUmemGenericAllocationHandle handle) {
    struct physical_memory *memory;
    TRY(find_physical(handle, &memory));
    VALID(properties);
    *properties = memory->properties;
    return CUDA_SUCCESS;
}

CUresult cuMemExportToShareableHandle(void *shareable, CUmemGenericAllocationHandle handle,
                                      CUmemAllocationHandleType type, unsigned long long flags) {
    struct physical_memory *memory;
    TRY(find_physical(handle, &memory));
    VALID(shareable && type && type == memory->properties.requestedHandleTypes && !flags);
    platform.shares_memory = true;
    return HSA(vmem.export_shareable_handle, shareable, memory->handle, 0);
}

/* The file is a dma-buf. It tells its size but not its device, so it counts as the current one's.
 */
CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *handle, void *shareable,
                                        CUmemAllocationHandleType type) {
    TRY(require_support());
    REQUIRE(type == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, cudaErrorNotSupported,
            "virtual memory is imported only from a file descriptor");
    int file = (int)(intptr_t)shareable;
    struct stat status;
    VALID(handle && fstat(file, &status) == 0 && status.st_size && is_whole(status.st_size));
    struct context *context;
    FIND_DEVICE(device, context_find(NULL, &context) ? 0 : context->device->ordinal);
    struct physical_memory *made = handle_new(HANDLE_PHYSICAL_MEMORY, sizeof *made);
    ALLOCATED(made);
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, type,
                                      .location = {CU_MEM_LOCATION_TYPE_DEVICE, device->ordinal}};
    *made = (struct physical_memory){0, properties, device, status.st_size, 1, 0};
    platform.shares_memory = true;
    cudaError_t error = HSA(vmem.import_shareable_handle, file, &made->handle);
    if (error)
        handle_delete(HANDLE_PHYSICAL_MEMORY, made);
    else
        *handle = (uintptr_t)made;
    return error;
}

CUresult cuMemMap(CUdeviceptr address, size_t size, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags) {
    struct physical_memory *memory;
    TRY(find_physical(handle, &memory));
    VALID(size && is_whole(size) && is_whole(address) && !flags &&
          !memory_find_overlap(POINTER(address), size));
    REQUIRE(!offset && size == memory->size, cudaErrorNotSupported,
            "an allocation is mapped whole");
    TRY(HSA(vmem.map, POINTER(address), size, 0, memory->handle, 0));
    cudaError_t error = memory_adopt(NULL,
                                     (struct allocation){.origin = ORIGIN_MAPPING,
                                                         .address = POINTER(address),
                                                         .size = size,
                                                         .device = memory->device,
                                                         .owner = memory},
                                     NULL);
    if (error)
        hsa.vmem.unmap(POINTER(address), size);
    else
        memory->mappings++;
    return error;
}

static struct allocation *mapping_at(CUdeviceptr address) {
    struct allocation *found = memory_find(POINTER(address));
    return found && found->origin == ORIGIN_MAPPING ? found : NULL;
}

static cudaError_t check_whole_mappings(CUdeviceptr address, size_t size) {
    TRY(require_support());
    const struct allocation *first = mapping_at(address), *last = mapping_at(address + size - 1);
    REQUIRE(size && first && first->address == POINTER(address) &&
                memory_holds(first, first->address, size) &&
                last->address + last->size == POINTER(address + size),
            cudaErrorInvalidValue, "%zu bytes at %#llx are not whole mappings", size, address);
    return cudaSuccess;
}

CUresult cuMemUnmap(CUdeviceptr address, size_t size) {
    context_synchronize_devices(ALL_DEVICES);
    TRY(check_whole_mappings(address, size));
    for (CUdeviceptr end = address + size; address < end;) {
        struct allocation *mapping = mapping_at(address);
        struct physical_memory *memory = mapping->owner;
        TRY(HSA(vmem.unmap, mapping->address, mapping->size));
        address += mapping->size;
        memory_free(mapping);
        memory->mappings--;
        free_if_unused(memory);
    }
    return CUDA_SUCCESS;
}

static CUmemAccess_flags access_of(const struct allocation *mapping, const struct device *device) {
    if (!(mapping->reach & device_bit(device))) return CU_MEM_ACCESS_FLAGS_PROT_NONE;
    return mapping->readers & device_bit(device) ? CU_MEM_ACCESS_FLAGS_PROT_READ
                                                 : CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
}

/* The flags are HSA's permissions too. */
static cudaError_t grant(struct allocation *mapping, const CUmemAccessDesc *wanted) {
    VALID(wanted->location.type == CU_MEM_LOCATION_TYPE_DEVICE);
    VALID(wanted->flags <= CU_MEM_ACCESS_FLAGS_PROT_READ ||
          wanted->flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    FIND_DEVICE(device, wanted->location.id);
    REQUIRE(!wanted->flags || device_can_reach(device, mapping->device), cudaErrorInvalidDevice,
            "device %d cannot reach the memory", device->ordinal);
    if (access_of(mapping, device) == wanted->flags) return cudaSuccess;
    struct rocr_access access = {wanted->flags, device->agent};
    TRY(HSA(vmem.set_access, mapping->address, mapping->size, &access, 1));
    device_set bit = device_bit(device);
    mapping->reach = wanted->flags ? mapping->reach | bit : mapping->reach & ~bit;
    mapping->readers = wanted->flags == CU_MEM_ACCESS_FLAGS_PROT_READ ? mapping->readers | bit
                                                                      : mapping->readers & ~bit;
    return cudaSuccess;
}

CUresult cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc *grants,
                        size_t count) {
    TRY(check_whole_mappings(address, size));
    VALID(grants && count);
    for (CUdeviceptr end = address + size; address < end; address += mapping_at(address)->size)
        for (size_t i = 0; i < count; i++) TRY(grant(mapping_at(address), &grants[i]));
    return CUDA_SUCCESS;
}

CUresult cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location,
                        CUdeviceptr address) {
    TRY(require_support());
    VALID(flags && location && location->type == CU_MEM_LOCATION_TYPE_DEVICE &&
          mapping_at(address));
    FIND_DEVICE(device, location->id);
    *flags = access_of(mapping_at(address), device);
    return CUDA_SUCCESS;
}

CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *address) {
    TRY(require_support());
    const struct allocation *mapping = mapping_at((uintptr_t)address);
    VALID(handle && mapping);
    ((struct physical_memory *)mapping->owner)->handles++;
    *handle = (uintptr_t)mapping->owner;
    return CUDA_SUCCESS;
}
