/* A device's properties, from its HSA agent, and the attributes that repeat them. */
#include "include/cuda.h"
#include "runtime/core/device.h"
#include "support/occupancy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { KIB = 1024, KILOHERTZ_PER_MEGAHERTZ = 1000, AGENT_TEXT_SIZE = 64 };

/* What Carmine offers on every GPU. Textures are sampled in software, so their limits are those
 * that programs know from NVIDIA. */
static const struct cudaDeviceProp common = {
    .sharedMemPerBlock = 48 * KIB,
    .regsPerBlock = 64 * KIB,
    .warpSize = 32,
    .memPitch = INT_MAX,
    .maxThreadsPerBlock = 1024,
    .maxThreadsDim = {1024, 1024, 64},
    .maxGridSize = {INT_MAX, 65535, 65535},
    .totalConstMem = 64 * KIB,
    .textureAlignment = 256,
    .texturePitchAlignment = 32,
    .surfaceAlignment = 256,
    .maxTexture1D = 131072,
    .maxTexture1DMipmap = 32768,
    .maxTexture1DLinear = 1 << 28,
    .maxTexture2D = {131072, 65536},
    .maxTexture2DMipmap = {32768, 32768},
    .maxTexture2DLinear = {131072, 65000, 2097120},
    .maxTexture2DGather = {32768, 32768},
    .maxTexture3D = {16384, 16384, 16384},
    .maxTexture3DAlt = {8192, 8192, 32768},
    .maxTextureCubemap = 32768,
    .maxTexture1DLayered = {32768, 2048},
    .maxTexture2DLayered = {32768, 32768, 2048},
    .maxTextureCubemapLayered = {32768, 2046},
    .maxSurface1D = 32768,
    .maxSurface2D = {131072, 65536},
    .maxSurface3D = {16384, 16384, 16384},
    .maxSurface1DLayered = {32768, 2048},
    .maxSurface2DLayered = {32768, 32768, 2048},
    .maxSurfaceCubemap = 32768,
    .maxSurfaceCubemapLayered = {32768, 2046},
    .canMapHostMemory = 1,
    .concurrentKernels = 1,
    .asyncEngineCount = 2,
    .deviceOverlap = 1,
    .unifiedAddressing = 1,
    .streamPrioritiesSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .directManagedMemAccessFromHost = 1,
    .computePreemptionSupported = 1,
    .cooperativeLaunch = 1,
    .hostRegisterSupported = 1,
    .memoryPoolsSupported = 1,
    .memoryPoolSupportedHandleTypes = cudaMemHandleTypePosixFileDescriptor,
    .ipcEventSupported = 1,
    .deviceNumaId = -1,
    .singleToDoublePrecisionPerfRatio = 16,
};

static uint32_t agent_number(const struct device *device, int attribute) {
    uint32_t value = 0;
    hsa.agent_get_info(device->agent, (hsa_agent_info_t)attribute, &value);
    return value;
}

static hsa_status_t read_lds_size(hsa_amd_memory_pool_t pool, void *size) {
    hsa_amd_segment_t segment = HSA_AMD_SEGMENT_GLOBAL;
    hsa.amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment);
    if (segment == HSA_AMD_SEGMENT_GROUP)
        hsa.amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SIZE, size);
    return HSA_STATUS_SUCCESS;
}

/* The UUID is ROCr's "GPU-" and 16 digits, which some GPUs lack, then the PCI address. */
static void read_identity(const struct device *device, struct cudaDeviceProp *properties) {
    char text[AGENT_TEXT_SIZE + 1] = "";
    hsa.agent_get_info(device->agent, (hsa_agent_info_t)HSA_AMD_AGENT_INFO_PRODUCT_NAME, text);
    snprintf(properties->name, sizeof properties->name, "%s",
             *text ? text : device->target.gpu->name);

    uint32_t address = agent_number(device, HSA_AMD_AGENT_INFO_BDFID);
    properties->pciDomainID = agent_number(device, HSA_AMD_AGENT_INFO_DOMAIN);
    properties->pciBusID = address >> 8 & 0xff;
    properties->pciDeviceID = address >> 3 & 0x1f;
    enum { AMD_VENDOR = 0x1002 };
    properties->gpuPciDeviceID =
        agent_number(device, HSA_AMD_AGENT_INFO_CHIP_ID) << 16 | AMD_VENDOR;

    memset(text, 0, sizeof text);
    hsa.agent_get_info(device->agent, (hsa_agent_info_t)HSA_AMD_AGENT_INFO_UUID, text);
    uint64_t halves[] = {htobe64(strtoull(text + strlen("GPU-"), NULL, 16)),
                         htobe64((uint64_t)properties->pciDomainID << 32 | address)};
    memcpy(properties->uuid.bytes, halves, sizeof halves);
}

void device_read_properties(struct device *device) {
    struct cudaDeviceProp *properties = &device->properties;
    const struct gpu *gpu = device->target.gpu;
    struct multiprocessor shape = occupancy_multiprocessor(gpu);
    *properties = common;
    read_identity(device, properties);
    properties->major = device->capability / 10;
    properties->minor = device->capability % 10;

    unsigned units = agent_number(device, HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT);
    properties->multiProcessorCount = MAX(units / shape.compute_units, 1);
    properties->maxThreadsPerMultiProcessor = shape.simds * shape.waves_per_simd * gpu->wave_size;
    properties->maxBlocksPerMultiProcessor = shape.blocks;
    properties->regsPerMultiprocessor = shape.simds * shape.vgprs_per_simd * gpu->wave_size;
    properties->sharedMemPerMultiprocessor = shape.lds_size;
    properties->sharedMemPerBlockOptin = properties->sharedMemPerBlock;
    hsa.amd_agent_iterate_memory_pools(device->agent, read_lds_size,
                                       &properties->sharedMemPerBlockOptin);
    hsa.amd_memory_pool_get_info(device->memory, HSA_AMD_MEMORY_POOL_INFO_SIZE,
                                 &properties->totalGlobalMem);

    uint32_t caches[4] = {0};
    hsa.agent_get_info(device->agent, HSA_AGENT_INFO_CACHE_SIZE, caches);
    properties->l2CacheSize = caches[1];
    properties->memoryBusWidth = agent_number(device, HSA_AMD_AGENT_INFO_MEMORY_WIDTH);
    properties->clockRate =
        agent_number(device, HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY) * KILOHERTZ_PER_MEGAHERTZ;
    properties->memoryClockRate =
        agent_number(device, HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY) * KILOHERTZ_PER_MEGAHERTZ;
    properties->ECCEnabled = (device->target.on & GPU_MODE_SRAMECC) != 0;
    properties->integrated = agent_number(device, HSA_AGENT_INFO_PROFILE) == HSA_PROFILE_FULL;
    if (gpu->features & GPU_MFMA) properties->singleToDoublePrecisionPerfRatio = 2;
}

/* `count` attributes from `first` on are consecutive members. Each is an int or a size_t. */
#define MEMBERS(first, count, member)                                                              \
    {cudaDevAttr##first, count, offsetof(struct cudaDeviceProp, member), sizeof common.member}
#define MEMBER(first, member) MEMBERS(first, 1, member)
static const struct {
    int first, count;
    size_t offset, size;
} members[] = {
    MEMBERS(MaxThreadsPerBlock, 7, maxThreadsPerBlock),
    MEMBER(MaxSharedMemoryPerBlock, sharedMemPerBlock),
    MEMBER(TotalConstantMemory, totalConstMem),
    MEMBER(WarpSize, warpSize),
    MEMBER(MaxPitch, memPitch),
    MEMBER(MaxRegistersPerBlock, regsPerBlock),
    MEMBER(ClockRate, clockRate),
    MEMBER(TextureAlignment, textureAlignment),
    MEMBER(GpuOverlap, deviceOverlap),
    MEMBER(MultiProcessorCount, multiProcessorCount),
    MEMBERS(Integrated, 2, integrated),
    MEMBER(MaxTexture1DWidth, maxTexture1D),
    MEMBERS(MaxTexture2DWidth, 2, maxTexture2D[0]),
    MEMBERS(MaxTexture3DWidth, 3, maxTexture3D[0]),
    MEMBERS(MaxTexture2DLayeredWidth, 3, maxTexture2DLayered[0]),
    MEMBER(SurfaceAlignment, surfaceAlignment),
    MEMBERS(ConcurrentKernels, 4, concurrentKernels),
    MEMBER(MemoryClockRate, memoryClockRate),
    MEMBERS(GlobalMemoryBusWidth, 2, memoryBusWidth),
    MEMBER(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
    MEMBERS(AsyncEngineCount, 2, asyncEngineCount),
    MEMBERS(MaxTexture1DLayeredWidth, 2, maxTexture1DLayered[0]),
    MEMBERS(MaxTexture2DGatherWidth, 2, maxTexture2DGather[0]),
    MEMBERS(MaxTexture3DWidthAlt, 3, maxTexture3DAlt[0]),
    MEMBER(PciDomainId, pciDomainID),
    MEMBER(TexturePitchAlignment, texturePitchAlignment),
    MEMBER(MaxTextureCubemapWidth, maxTextureCubemap),
    MEMBERS(MaxTextureCubemapLayeredWidth, 2, maxTextureCubemapLayered[0]),
    MEMBERS(MaxSurface1DWidth, 14, maxSurface1D),
    MEMBER(MaxTexture1DLinearWidth, maxTexture1DLinear),
    MEMBERS(MaxTexture2DLinearWidth, 3, maxTexture2DLinear[0]),
    MEMBERS(MaxTexture2DMipmappedWidth, 2, maxTexture2DMipmap[0]),
    MEMBERS(ComputeCapabilityMajor, 2, major),
    MEMBER(MaxTexture1DMipmappedWidth, maxTexture1DMipmap),
    MEMBERS(StreamPrioritiesSupported, 3, streamPrioritiesSupported),
    MEMBER(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor),
    MEMBERS(MaxRegistersPerMultiprocessor, 2, regsPerMultiprocessor),
    MEMBER(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio),
    MEMBERS(ConcurrentManagedAccess, 3, concurrentManagedAccess),
    MEMBER(CooperativeLaunch, cooperativeLaunch),
    MEMBER(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin),
    MEMBER(HostRegisterSupported, hostRegisterSupported),
    MEMBER(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost),
    MEMBER(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor),
    MEMBER(MemoryPoolsSupported, memoryPoolsSupported),
    MEMBER(MemoryPoolSupportedHandleTypes, memoryPoolSupportedHandleTypes),
    MEMBER(IpcEventSupport, ipcEventSupported),
    MEMBER(NumaId, deviceNumaId),
    MEMBER(GpuPciDeviceId, gpuPciDeviceID),
};

/* Whatever has no member, and is not named here, is something that Carmine lacks. */
static int other_attribute(int attribute) {
    switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED:
    case CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED: return hsa.has_virtual_memory;
    case CU_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER:
    case CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS:
    case CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR:
    case CU_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT: return 1;
    default: return 0;
    }
}

cudaError_t device_attribute(const struct device *device, int attribute, int *value) {
    VALID(value && attribute > 0 && attribute < cudaDevAttrMax);
    *value = other_attribute(attribute);
    for (size_t i = 0; i < ARRAY_COUNT(members); i++) {
        int index = attribute - members[i].first;
        if (index < 0 || index >= members[i].count) continue;
        const void *member =
            (const char *)&device->properties + members[i].offset + index * members[i].size;
        *value =
            members[i].size == sizeof(int) ? *(const int *)member : (int)*(const size_t *)member;
    }
    return cudaSuccess;
}
