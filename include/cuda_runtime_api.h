/* The C functions of the runtime API. docs/runtime-coverage.md lists those that Carmine lacks. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 13000

#include "builtin_types.h"

#define CARMINE_API CARMINE_CHECKED cudaError_t

#ifdef __cplusplus
extern "C" {
#endif

/* Errors, versions and the log. A program may call cudaGetLastError just to clear the error. */
cudaError_t cudaGetLastError(void);
CARMINE_API cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);
CARMINE_API cudaDriverGetVersion(int *version);
CARMINE_API cudaRuntimeGetVersion(int *version);
CARMINE_API cudaLogsRegisterCallback(cudaLogsCallback_t callback, void *data,
                                     cudaLogsCallbackHandle *handle);
CARMINE_API cudaLogsUnregisterCallback(cudaLogsCallbackHandle handle);
CARMINE_API cudaLogsCurrent(cudaLogIterator *position, unsigned flags);
CARMINE_API cudaLogsDumpToFile(cudaLogIterator *position, const char *path, unsigned flags);
CARMINE_API cudaLogsDumpToMemory(cudaLogIterator *position, char *buffer, size_t *size,
                                 unsigned flags);
CARMINE_API
cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                        enum cudaDriverEntryPointQueryResult *result CARMINE_DEFAULT(0));
CARMINE_API
cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                 unsigned long long flags,
                                 enum cudaDriverEntryPointQueryResult *result CARMINE_DEFAULT(0));
CARMINE_API cudaGetExportTable(const void **table, const cudaUUID_t *id);

/* Devices */
CARMINE_API cudaGetDeviceCount(int *count);
CARMINE_API cudaGetDevice(int *device);
CARMINE_API cudaSetDevice(int device);
CARMINE_API cudaInitDevice(int device, unsigned deviceFlags, unsigned flags);
CARMINE_API cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
CARMINE_API cudaSetValidDevices(int *devices, int count);
CARMINE_API cudaGetDeviceFlags(unsigned *flags);
CARMINE_API cudaSetDeviceFlags(unsigned flags);
CARMINE_API cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
CARMINE_API cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device);
CARMINE_API cudaDeviceGetByPCIBusId(int *device, const char *text);
CARMINE_API cudaDeviceGetPCIBusId(char *text, int size, int device);
CARMINE_API cudaDeviceGetHostAtomicCapabilities(unsigned *capabilities,
                                                const enum cudaAtomicOperation *operations,
                                                unsigned count, int device);
CARMINE_API cudaDeviceGetTexture1DLinearMaxWidth(size_t *width,
                                                 const struct cudaChannelFormatDesc *format,
                                                 int device);
CARMINE_API cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
CARMINE_API cudaDeviceReset(void);
CARMINE_API cudaDeviceSynchronize(void);
CARMINE_API cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
CARMINE_API cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
CARMINE_API cudaDeviceGetCacheConfig(enum cudaFuncCache *preference);
CARMINE_API cudaDeviceSetCacheConfig(enum cudaFuncCache preference);
CARMINE_API cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks);
CARMINE_API cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks);
CARMINE_API cudaCtxResetPersistingL2Cache(void);
CARMINE_API cudaDeviceRegisterAsyncNotification(int device, cudaAsyncCallback callback, void *data,
                                                cudaAsyncCallbackHandle_t *handle);
CARMINE_API cudaDeviceUnregisterAsyncNotification(int device, cudaAsyncCallbackHandle_t handle);
CARMINE_API cudaDeviceCanAccessPeer(int *can, int device, int peer);
CARMINE_API cudaDeviceEnablePeerAccess(int peer, unsigned flags);
CARMINE_API cudaDeviceDisablePeerAccess(int peer);
CARMINE_API cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer);
CARMINE_API cudaDeviceGetP2PAtomicCapabilities(unsigned *capabilities,
                                               const enum cudaAtomicOperation *operations,
                                               unsigned count, int device, int peer);

/* Older names, which CUDA 13.0 dropped */
CARMINE_API cudaThreadSynchronize(void);
CARMINE_API cudaThreadExit(void);
CARMINE_API cudaThreadGetLimit(size_t *value, enum cudaLimit limit);
CARMINE_API cudaThreadSetLimit(enum cudaLimit limit, size_t value);
CARMINE_API cudaThreadGetCacheConfig(enum cudaFuncCache *preference);
CARMINE_API cudaThreadSetCacheConfig(enum cudaFuncCache preference);

/* Streams and events */
CARMINE_API cudaStreamCreate(cudaStream_t *stream);
CARMINE_API cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
CARMINE_API cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
CARMINE_API cudaStreamDestroy(cudaStream_t stream);
CARMINE_API cudaStreamGetPriority(cudaStream_t stream, int *priority);
CARMINE_API cudaStreamGetFlags(cudaStream_t stream, unsigned *flags);
CARMINE_API cudaStreamGetId(cudaStream_t stream, unsigned long long *id);
CARMINE_API cudaStreamGetDevice(cudaStream_t stream, int *device);
CARMINE_API cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue *value);
CARMINE_API cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value);
CARMINE_API cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from);
CARMINE_API cudaStreamSynchronize(cudaStream_t stream);
CARMINE_API cudaStreamQuery(cudaStream_t stream);
CARMINE_API cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned flags CARMINE_DEFAULT(0));
CARMINE_API cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags);
CARMINE_API cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data);
CARMINE_API cudaEventCreate(cudaEvent_t *event);
CARMINE_API cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
CARMINE_API cudaEventDestroy(cudaEvent_t event);
CARMINE_API cudaEventRecord(cudaEvent_t event, cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream CARMINE_DEFAULT(0),
                                     unsigned flags CARMINE_DEFAULT(0));
CARMINE_API cudaEventQuery(cudaEvent_t event);
CARMINE_API cudaEventSynchronize(cudaEvent_t event);
CARMINE_API cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

/* Kernels */
CARMINE_API cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedSize, cudaStream_t stream);
CARMINE_API cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedSize, cudaStream_t stream);
CARMINE_API cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments);
CARMINE_API cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel);
CARMINE_API cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value);
CARMINE_API cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference);
CARMINE_API cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks);
CARMINE_API cudaFuncGetName(const char **name, const void *kernel);
CARMINE_API cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *size);
CARMINE_API cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel);
CARMINE_API cudaGetKernel(cudaKernel_t *handle, const void *kernel);
CARMINE_API cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int blockSize, size_t sharedSize);
CARMINE_API cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int blockSize, size_t sharedSize,
                                                                   unsigned flags);
CARMINE_API cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedSize, const void *kernel,
                                                      int blocks, int blockSize);
CARMINE_API cudaOccupancyMaxPotentialClusterSize(int *size, const void *kernel,
                                                 const cudaLaunchConfig_t *config);
CARMINE_API cudaOccupancyMaxActiveClusters(int *clusters, const void *kernel,
                                           const cudaLaunchConfig_t *config);

/* Libraries of device code */
CARMINE_API cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                enum cudaJitOption *jitOptions, void **jitValues, unsigned jitCount,
                                enum cudaLibraryOption *options, void **values, unsigned count);
CARMINE_API cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    enum cudaJitOption *jitOptions, void **jitValues,
                                    unsigned jitCount, enum cudaLibraryOption *options,
                                    void **values, unsigned count);
CARMINE_API cudaLibraryUnload(cudaLibrary_t library);
CARMINE_API cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name);
CARMINE_API cudaLibraryGetGlobal(void **address, size_t *size, cudaLibrary_t library,
                                 const char *name);
CARMINE_API cudaLibraryGetManaged(void **address, size_t *size, cudaLibrary_t library,
                                  const char *name);
CARMINE_API cudaLibraryGetUnifiedFunction(void **function, cudaLibrary_t library, const char *name);
CARMINE_API cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library);
CARMINE_API cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count,
                                        cudaLibrary_t library);
CARMINE_API cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute,
                                            int value, int device);

/* Allocation */
CARMINE_API cudaMalloc(void **address, size_t size);
CARMINE_API cudaMallocPitch(void **address, size_t *pitch, size_t width, size_t height);
CARMINE_API cudaMalloc3D(struct cudaPitchedPtr *memory, struct cudaExtent extent);
CARMINE_API cudaFree(void *address);
CARMINE_API cudaMallocHost(void **address, size_t size);
CARMINE_API cudaHostAlloc(void **address, size_t size, unsigned flags);
CARMINE_API cudaFreeHost(void *address);
CARMINE_API cudaHostRegister(void *address, size_t size, unsigned flags);
CARMINE_API cudaHostUnregister(void *address);
CARMINE_API cudaHostGetDevicePointer(void **mapped, void *address, unsigned flags);
CARMINE_API cudaHostGetFlags(unsigned *flags, void *address);
CARMINE_API cudaMemGetInfo(size_t *available, size_t *total);
CARMINE_API cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *address);
CARMINE_API cudaGetSymbolAddress(void **address, const void *symbol);
CARMINE_API cudaGetSymbolSize(size_t *size, const void *symbol);
CARMINE_API cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *address);
CARMINE_API cudaIpcOpenMemHandle(void **address, cudaIpcMemHandle_t handle, unsigned flags);
CARMINE_API cudaIpcCloseMemHandle(void *address);
CARMINE_API cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event);
CARMINE_API cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle);

/* Managed memory */
CARMINE_API cudaMallocManaged(void **address, size_t size,
                              unsigned flags CARMINE_DEFAULT(cudaMemAttachGlobal));
CARMINE_API cudaStreamAttachMemAsync(cudaStream_t stream, void *address,
                                     size_t size CARMINE_DEFAULT(0),
                                     unsigned flags CARMINE_DEFAULT(cudaMemAttachSingle));
CARMINE_API cudaMemAdvise(const void *address, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
CARMINE_API cudaMemPrefetchAsync(const void *address, size_t size, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemPrefetchBatchAsync(void **addresses, size_t *sizes, size_t count,
                                      struct cudaMemLocation *locations, size_t *firsts,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t stream);
CARMINE_API cudaMemDiscardBatchAsync(void **addresses, size_t *sizes, size_t count,
                                     unsigned long long flags, cudaStream_t stream);
CARMINE_API cudaMemDiscardAndPrefetchBatchAsync(void **addresses, size_t *sizes, size_t count,
                                                struct cudaMemLocation *locations, size_t *firsts,
                                                size_t locationCount, unsigned long long flags,
                                                cudaStream_t stream);
CARMINE_API cudaMemRangeGetAttribute(void *value, size_t valueSize,
                                     enum cudaMemRangeAttribute attribute, const void *address,
                                     size_t size);
CARMINE_API cudaMemRangeGetAttributes(void **values, size_t *valueSizes,
                                      enum cudaMemRangeAttribute *attributes, size_t count,
                                      const void *address, size_t size);

/* Pools */
CARMINE_API cudaMallocAsync(void **address, size_t size, cudaStream_t stream);
CARMINE_API cudaMallocFromPoolAsync(void **address, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream);
CARMINE_API cudaFreeAsync(void *address, cudaStream_t stream);
CARMINE_API cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties);
CARMINE_API cudaMemPoolDestroy(cudaMemPool_t pool);
CARMINE_API cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep);
CARMINE_API cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value);
CARMINE_API cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value);
CARMINE_API cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 struct cudaMemLocation *location);
CARMINE_API cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *grants,
                                 size_t count);
CARMINE_API cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
CARMINE_API cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
CARMINE_API cudaDeviceSetMemPool(int device, cudaMemPool_t pool);
CARMINE_API cudaMemGetDefaultMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                                     enum cudaMemAllocationType type);
CARMINE_API cudaMemGetMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                              enum cudaMemAllocationType type);
CARMINE_API cudaMemSetMemPool(struct cudaMemLocation *location, enum cudaMemAllocationType type,
                              cudaMemPool_t pool);
CARMINE_API cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool,
                                               enum cudaMemAllocationHandleType type,
                                               unsigned flags);
CARMINE_API cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                 enum cudaMemAllocationHandleType type,
                                                 unsigned flags);
CARMINE_API cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *data, void *address);
CARMINE_API cudaMemPoolImportPointer(void **address, cudaMemPool_t pool,
                                     struct cudaMemPoolPtrExportData *data);

/* Copies and fills */
CARMINE_API cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind);
CARMINE_API cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size);
CARMINE_API cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size,
                               size_t offset CARMINE_DEFAULT(0),
                               enum cudaMemcpyKind kind CARMINE_DEFAULT(cudaMemcpyHostToDevice));
CARMINE_API cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind,
                                    cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size,
                                 size_t offset CARMINE_DEFAULT(0),
                                 enum cudaMemcpyKind kind CARMINE_DEFAULT(cudaMemcpyDeviceToHost));
CARMINE_API cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind,
                                      cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind);
CARMINE_API cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpy3D(const struct cudaMemcpy3DParms *copy);
CARMINE_API cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                              cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy);
CARMINE_API cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy,
                                  cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *sizes,
                                 size_t count, struct cudaMemcpyAttributes *attributes,
                                 size_t *firsts, size_t attributeCount, cudaStream_t stream);
CARMINE_API cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                   unsigned long long flags, cudaStream_t stream);
CARMINE_API cudaMemset(void *to, int value, size_t size);
CARMINE_API cudaMemsetAsync(void *to, int value, size_t size,
                            cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height);
CARMINE_API cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent);
CARMINE_API cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                              cudaStream_t stream CARMINE_DEFAULT(0));

/* Arrays. In their 2D copies x and width count bytes. */
struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind);
CARMINE_API cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height CARMINE_DEFAULT(0),
                            unsigned flags CARMINE_DEFAULT(0));
CARMINE_API cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags CARMINE_DEFAULT(0));
CARMINE_API cudaFreeArray(cudaArray_t array);
CARMINE_API cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                     const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned levels,
                                     unsigned flags CARMINE_DEFAULT(0));
CARMINE_API cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level);
CARMINE_API cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap);
CARMINE_API cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array);
CARMINE_API cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array);
CARMINE_API cudaArrayGetPlane(cudaArray_t *plane, cudaArray_t array, unsigned index);
CARMINE_API cudaArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *needs,
                                           cudaArray_t array, int device);
CARMINE_API cudaMipmappedArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *needs,
                                                    cudaMipmappedArray_t mipmap, int device);
CARMINE_API cudaArrayGetSparseProperties(struct cudaArraySparseProperties *properties,
                                         cudaArray_t array);
CARMINE_API cudaMipmappedArrayGetSparseProperties(struct cudaArraySparseProperties *properties,
                                                  cudaMipmappedArray_t mipmap);
CARMINE_API cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind);
CARMINE_API cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind,
                                     cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind);
CARMINE_API cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind,
                                       cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API
cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                         size_t fromX, size_t fromY, size_t width, size_t height,
                         enum cudaMemcpyKind kind CARMINE_DEFAULT(cudaMemcpyDeviceToDevice));
CARMINE_API cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              enum cudaMemcpyKind kind);
CARMINE_API cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, enum cudaMemcpyKind kind,
                                   cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                enum cudaMemcpyKind kind);
CARMINE_API cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t size, enum cudaMemcpyKind kind,
                                     cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API
cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX,
                       size_t fromY, size_t size,
                       enum cudaMemcpyKind kind CARMINE_DEFAULT(cudaMemcpyDeviceToDevice));

/* Textures and surfaces */
CARMINE_API cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view);
CARMINE_API cudaDestroyTextureObject(cudaTextureObject_t texture);
CARMINE_API cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t texture);
CARMINE_API cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t texture);
CARMINE_API cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *view,
                                                 cudaTextureObject_t texture);
CARMINE_API cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const struct cudaResourceDesc *resource);
CARMINE_API cudaDestroySurfaceObject(cudaSurfaceObject_t surface);
CARMINE_API cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface);

/* Graphics APIs and other devices */
CARMINE_API cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource);
CARMINE_API cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags);
CARMINE_API cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                     cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                       cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaGraphicsResourceGetMappedPointer(void **address, size_t *size,
                                                 cudaGraphicsResource_t resource);
CARMINE_API cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array,
                                                  cudaGraphicsResource_t resource, unsigned index,
                                                  unsigned level);
CARMINE_API cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t *mipmap,
                                                        cudaGraphicsResource_t resource);
CARMINE_API cudaImportExternalMemory(cudaExternalMemory_t *memory,
                                     const struct cudaExternalMemoryHandleDesc *handle);
CARMINE_API cudaExternalMemoryGetMappedBuffer(void **address, cudaExternalMemory_t memory,
                                              const struct cudaExternalMemoryBufferDesc *buffer);
CARMINE_API
cudaExternalMemoryGetMappedMipmappedArray(cudaMipmappedArray_t *mipmap, cudaExternalMemory_t memory,
                                          const struct cudaExternalMemoryMipmappedArrayDesc *shape);
CARMINE_API cudaDestroyExternalMemory(cudaExternalMemory_t memory);
CARMINE_API cudaImportExternalSemaphore(cudaExternalSemaphore_t *semaphore,
                                        const struct cudaExternalSemaphoreHandleDesc *handle);
CARMINE_API
cudaSignalExternalSemaphoresAsync(const cudaExternalSemaphore_t *semaphores,
                                  const struct cudaExternalSemaphoreSignalParams *params,
                                  unsigned count, cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaWaitExternalSemaphoresAsync(const cudaExternalSemaphore_t *semaphores,
                                            const struct cudaExternalSemaphoreWaitParams *params,
                                            unsigned count, cudaStream_t stream CARMINE_DEFAULT(0));
CARMINE_API cudaDestroyExternalSemaphore(cudaExternalSemaphore_t semaphore);
CARMINE_API cudaDeviceGetNvSciSyncAttributes(void *attributes, int device, int flags);
CARMINE_API cudaDeviceFlushGPUDirectRDMAWrites(enum cudaFlushGPUDirectRDMAWritesTarget target,
                                               enum cudaFlushGPUDirectRDMAWritesScope scope);

#include "carmine/graph_api.h"

/* The search behind cudaOccupancyMaxPotentialBlockSize and its kin. */
typedef size_t (*__carmine_shared_size_function)(int blockSize, void *data);
CARMINE_API __carmine_best_block_size(int *gridSize, int *blockSize, const void *kernel,
                                      __carmine_shared_size_function sharedSize, void *data,
                                      int limit, unsigned flags);

/* What the compiler calls for `kernel<<<grid, block, sharedSize, stream>>>`. */
CARMINE_API cudaLaunchKernel_ptsz(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedSize, cudaStream_t stream);
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedSize CARMINE_DEFAULT(0),
                                     struct CUstream_st *stream CARMINE_DEFAULT(0));

#ifdef __cplusplus
}
#endif

#endif
