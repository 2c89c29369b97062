/* Starting up, devices and the log. */
#include "include/cudaProfiler.h"
#include "include/cuda_profiler_api.h"
#include "runtime/core/device.h"
#include "runtime/driver_api/face.h"

#include <stdio.h>
#include <string.h>

CUresult cuInit(unsigned flags) {
    VALID(!flags);
    return platform_start();
}

CUresult cuDriverGetVersion(int *version) { return cudaDriverGetVersion(version); }
CUresult cuProfilerStart(void) { return cudaProfilerStart(); }
CUresult cuProfilerStop(void) { return cudaProfilerStop(); }

CUresult cuLogsRegisterCallback(CUlogsCallback callback, void *data, CUlogsCallbackHandle *handle) {
    return cudaLogsRegisterCallback((cudaLogsCallback_t)callback, data, handle);
}
CUresult cuLogsUnregisterCallback(CUlogsCallbackHandle handle) {
    return cudaLogsUnregisterCallback(handle);
}
CUresult cuLogsCurrent(CUlogIterator *position, unsigned flags) {
    return cudaLogsCurrent(position, flags);
}
CUresult cuLogsDumpToFile(CUlogIterator *position, const char *path, unsigned flags) {
    return cudaLogsDumpToFile(position, path, flags);
}
CUresult cuLogsDumpToMemory(CUlogIterator *position, char *buffer, size_t *size, unsigned flags) {
    return cudaLogsDumpToMemory(position, buffer, size, flags);
}

CUresult cuDeviceGetCount(int *count) { return cudaGetDeviceCount(count); }

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    FIND_DEVICE(found, ordinal);
    VALID(device);
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device) {
    FIND_DEVICE(found, device);
    VALID(name && size > 0);
    snprintf(name, size, "%s", found->properties.name);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
    FIND_DEVICE(found, device);
    VALID(uuid);
    *uuid = found->properties.uuid;
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *size, CUdevice device) {
    FIND_DEVICE(found, device);
    VALID(size);
    *size = found->properties.totalGlobalMem;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    return cudaDeviceGetAttribute(value, attribute, device);
}

CUresult cuDeviceGetProperties(CUdevprop *properties, CUdevice device) {
    FIND_DEVICE(found, device);
    VALID(properties);
    const struct cudaDeviceProp *has = &found->properties;
    *properties = (CUdevprop){has->maxThreadsPerBlock,
                              {0},
                              {0},
                              has->sharedMemPerBlock,
                              has->totalConstMem,
                              has->warpSize,
                              has->memPitch,
                              has->regsPerBlock,
                              has->clockRate,
                              has->textureAlignment};
    memcpy(properties->maxThreadsDim, has->maxThreadsDim, sizeof has->maxThreadsDim);
    memcpy(properties->maxGridSize, has->maxGridSize, sizeof has->maxGridSize);
    return CUDA_SUCCESS;
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
    TRY(cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, device));
    return cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, device);
}

CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *text) {
    return cudaDeviceGetByPCIBusId(device, text);
}
CUresult cuDeviceGetPCIBusId(char *text, int size, CUdevice device) {
    return cudaDeviceGetPCIBusId(text, size, device);
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t *width, CUarray_format format, unsigned channels,
                                            CUdevice device) {
    struct cudaChannelFormatDesc converted;
    TRY(driver_channel_format(format, channels, &converted));
    return cudaDeviceGetTexture1DLinearMaxWidth(width, &converted, device);
}

CUresult cuDeviceGetHostAtomicCapabilities(unsigned *capabilities,
                                           const CUatomicOperation *operations, unsigned count,
                                           CUdevice device) {
    return cudaDeviceGetHostAtomicCapabilities(
        capabilities, AS(const enum cudaAtomicOperation, operations), count, device);
}

CUresult cuDeviceGetExecAffinitySupport(int *supported, CUexecAffinityType type, CUdevice device) {
    FIND_DEVICE(found, device);
    VALID(supported && type == CU_EXEC_AFFINITY_TYPE_SM_COUNT);
    *supported = 0;
    return CUDA_SUCCESS;
}

CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    return cudaDeviceCanAccessPeer(can, device, peer);
}

CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice device,
                                 CUdevice peer) {
    return cudaDeviceGetP2PAttribute(value, attribute, device, peer);
}

CUresult cuDeviceGetP2PAtomicCapabilities(unsigned *capabilities,
                                          const CUatomicOperation *operations, unsigned count,
                                          CUdevice device, CUdevice peer) {
    return cudaDeviceGetP2PAtomicCapabilities(
        capabilities, AS(const enum cudaAtomicOperation, operations), count, device, peer);
}

CUresult cuDeviceRegisterAsyncNotification(CUdevice device, CUasyncCallback callback, void *data,
                                           CUasyncCallbackHandle *handle) {
    return cudaDeviceRegisterAsyncNotification(device, (cudaAsyncCallback)callback, data,
                                               (cudaAsyncCallbackHandle_t *)handle);
}
CUresult cuDeviceUnregisterAsyncNotification(CUdevice device, CUasyncCallbackHandle handle) {
    return cudaDeviceUnregisterAsyncNotification(device, (cudaAsyncCallbackHandle_t)handle);
}
