/* Part of cuda.h: memory, arrays and textures. */

CARMINE_DRIVER_API cuMemGetInfo(size_t *available, size_t *total);
CARMINE_DRIVER_API cuMemAlloc(CUdeviceptr *address, size_t size);
CARMINE_DRIVER_API cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                                   unsigned elementSize);
CARMINE_DRIVER_API cuMemFree(CUdeviceptr address);
CARMINE_DRIVER_API cuMemGetAddressRange(CUdeviceptr *start, size_t *size, CUdeviceptr address);
CARMINE_DRIVER_API cuMemAllocHost(void **address, size_t size);
CARMINE_DRIVER_API cuMemHostAlloc(void **address, size_t size, unsigned flags);
CARMINE_DRIVER_API cuMemFreeHost(void *address);
CARMINE_DRIVER_API cuMemHostRegister(void *address, size_t size, unsigned flags);
CARMINE_DRIVER_API cuMemHostUnregister(void *address);
CARMINE_DRIVER_API cuMemHostGetDevicePointer(CUdeviceptr *mapped, void *address, unsigned flags);
CARMINE_DRIVER_API cuMemHostGetFlags(unsigned *flags, void *address);
CARMINE_DRIVER_API cuPointerGetAttribute(void *value, CUpointer_attribute attribute,
                                         CUdeviceptr address);
CARMINE_DRIVER_API cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes,
                                          void **values, CUdeviceptr address);
CARMINE_DRIVER_API cuPointerSetAttribute(const void *value, CUpointer_attribute attribute,
                                         CUdeviceptr address);
CARMINE_DRIVER_API cuIpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr address);
CARMINE_DRIVER_API cuIpcOpenMemHandle(CUdeviceptr *address, CUipcMemHandle handle, unsigned flags);
CARMINE_DRIVER_API cuIpcCloseMemHandle(CUdeviceptr address);
CARMINE_DRIVER_API cuIpcGetEventHandle(CUipcEventHandle *handle, CUevent event);
CARMINE_DRIVER_API cuIpcOpenEventHandle(CUevent *event, CUipcEventHandle handle);

/* Managed memory */
CARMINE_DRIVER_API cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags);
CARMINE_DRIVER_API cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t size,
                                          unsigned flags);
CARMINE_DRIVER_API cuMemAdvise(CUdeviceptr address, size_t size, CUmem_advise advice,
                               CUmemLocation location);
CARMINE_DRIVER_API cuMemPrefetchAsync(CUdeviceptr address, size_t size, CUmemLocation location,
                                      unsigned flags, CUstream stream);
CARMINE_DRIVER_API cuMemPrefetchBatchAsync(CUdeviceptr *addresses, size_t *sizes, size_t count,
                                           CUmemLocation *locations, size_t *firsts,
                                           size_t locationCount, unsigned long long flags,
                                           CUstream stream);
CARMINE_DRIVER_API cuMemDiscardBatchAsync(CUdeviceptr *addresses, size_t *sizes, size_t count,
                                          unsigned long long flags, CUstream stream);
CARMINE_DRIVER_API cuMemDiscardAndPrefetchBatchAsync(CUdeviceptr *addresses, size_t *sizes,
                                                     size_t count, CUmemLocation *locations,
                                                     size_t *firsts, size_t locationCount,
                                                     unsigned long long flags, CUstream stream);
CARMINE_DRIVER_API cuMemRangeGetAttribute(void *value, size_t valueSize,
                                          CUmem_range_attribute attribute, CUdeviceptr address,
                                          size_t size);
CARMINE_DRIVER_API cuMemRangeGetAttributes(void **values, size_t *valueSizes,
                                           CUmem_range_attribute *attributes, size_t count,
                                           CUdeviceptr address, size_t size);

/* Pools */
CARMINE_DRIVER_API cuMemAllocAsync(CUdeviceptr *address, size_t size, CUstream stream);
CARMINE_DRIVER_API cuMemAllocFromPoolAsync(CUdeviceptr *address, size_t size, CUmemoryPool pool,
                                           CUstream stream);
CARMINE_DRIVER_API cuMemFreeAsync(CUdeviceptr address, CUstream stream);
CARMINE_DRIVER_API cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties);
CARMINE_DRIVER_API cuMemPoolDestroy(CUmemoryPool pool);
CARMINE_DRIVER_API cuMemPoolTrimTo(CUmemoryPool pool, size_t keep);
CARMINE_DRIVER_API cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute,
                                         void *value);
CARMINE_DRIVER_API cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute,
                                         void *value);
CARMINE_DRIVER_API cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool,
                                      CUmemLocation *location);
CARMINE_DRIVER_API cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *grants,
                                      size_t count);
CARMINE_DRIVER_API cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device);
CARMINE_DRIVER_API cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool);
CARMINE_DRIVER_API cuMemGetDefaultMemPool(CUmemoryPool *pool, CUmemLocation *location,
                                          CUmemAllocationType type);
CARMINE_DRIVER_API cuMemGetMemPool(CUmemoryPool *pool, CUmemLocation *location,
                                   CUmemAllocationType type);
CARMINE_DRIVER_API cuMemSetMemPool(CUmemLocation *location, CUmemAllocationType type,
                                   CUmemoryPool pool);
CARMINE_DRIVER_API cuMemPoolExportToShareableHandle(void *handle, CUmemoryPool pool,
                                                    CUmemAllocationHandleType type,
                                                    unsigned long long flags);
CARMINE_DRIVER_API cuMemPoolImportFromShareableHandle(CUmemoryPool *pool, void *handle,
                                                      CUmemAllocationHandleType type,
                                                      unsigned long long flags);
CARMINE_DRIVER_API cuMemPoolExportPointer(CUmemPoolPtrExportData *data, CUdeviceptr address);
CARMINE_DRIVER_API cuMemPoolImportPointer(CUdeviceptr *address, CUmemoryPool pool,
                                          CUmemPoolPtrExportData *data);

/* Virtual memory */
CARMINE_DRIVER_API cuMemAddressReserve(CUdeviceptr *address, size_t size, size_t alignment,
                                       CUdeviceptr wanted, unsigned long long flags);
CARMINE_DRIVER_API cuMemAddressFree(CUdeviceptr address, size_t size);
CARMINE_DRIVER_API cuMemCreate(CUmemGenericAllocationHandle *handle, size_t size,
                               const CUmemAllocationProp *properties, unsigned long long flags);
CARMINE_DRIVER_API cuMemRelease(CUmemGenericAllocationHandle handle);
CARMINE_DRIVER_API cuMemMap(CUdeviceptr address, size_t size, size_t offset,
                            CUmemGenericAllocationHandle handle, unsigned long long flags);
CARMINE_DRIVER_API cuMemUnmap(CUdeviceptr address, size_t size);
CARMINE_DRIVER_API cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc *grants,
                                  size_t count);
CARMINE_DRIVER_API cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location,
                                  CUdeviceptr address);
CARMINE_DRIVER_API cuMemGetAllocationGranularity(size_t *granularity,
                                                 const CUmemAllocationProp *properties,
                                                 CUmemAllocationGranularity_flags which);
CARMINE_DRIVER_API cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties,
                                                          CUmemGenericAllocationHandle handle);
CARMINE_DRIVER_API cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *address);
CARMINE_DRIVER_API cuMemExportToShareableHandle(void *shareable,
                                                CUmemGenericAllocationHandle handle,
                                                CUmemAllocationHandleType type,
                                                unsigned long long flags);
CARMINE_DRIVER_API cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *handle,
                                                  void *shareable, CUmemAllocationHandleType type);
CARMINE_DRIVER_API cuMemGetHandleForAddressRange(void *shareable, CUdeviceptr address, size_t size,
                                                 CUmemRangeHandleType type,
                                                 unsigned long long flags);
CARMINE_DRIVER_API cuMemMapArrayAsync(CUarrayMapInfo *mappings, unsigned count, CUstream stream);
CARMINE_DRIVER_API cuMulticastCreate(CUmemGenericAllocationHandle *handle,
                                     const CUmulticastObjectProp *properties);
CARMINE_DRIVER_API cuMulticastAddDevice(CUmemGenericAllocationHandle handle, CUdevice device);
CARMINE_DRIVER_API cuMulticastBindMem(CUmemGenericAllocationHandle handle, size_t offset,
                                      CUmemGenericAllocationHandle memory, size_t memoryOffset,
                                      size_t size, unsigned long long flags);
CARMINE_DRIVER_API cuMulticastBindAddr(CUmemGenericAllocationHandle handle, size_t offset,
                                       CUdeviceptr address, size_t size, unsigned long long flags);
CARMINE_DRIVER_API cuMulticastUnbind(CUmemGenericAllocationHandle handle, CUdevice device,
                                     size_t offset, size_t size);
CARMINE_DRIVER_API cuMulticastGetGranularity(size_t *granularity,
                                             const CUmulticastObjectProp *properties,
                                             CUmulticastGranularity_flags which);

/* Copies and fills. H is the host, D the device and A an array. */
CARMINE_DRIVER_API cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size);
CARMINE_DRIVER_API cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream);
CARMINE_DRIVER_API cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                                CUcontext fromContext, size_t size);
CARMINE_DRIVER_API cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                                     CUcontext fromContext, size_t size, CUstream stream);
CARMINE_DRIVER_API cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t size);
CARMINE_DRIVER_API cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size,
                                     CUstream stream);
CARMINE_DRIVER_API cuMemcpyDtoH(void *to, CUdeviceptr from, size_t size);
CARMINE_DRIVER_API cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream);
CARMINE_DRIVER_API cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size);
CARMINE_DRIVER_API cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size,
                                     CUstream stream);
CARMINE_DRIVER_API cuMemcpyHtoA(CUarray to, size_t offset, const void *from, size_t size);
CARMINE_DRIVER_API cuMemcpyHtoAAsync(CUarray to, size_t offset, const void *from, size_t size,
                                     CUstream stream);
CARMINE_DRIVER_API cuMemcpyAtoH(void *to, CUarray from, size_t offset, size_t size);
CARMINE_DRIVER_API cuMemcpyAtoHAsync(void *to, CUarray from, size_t offset, size_t size,
                                     CUstream stream);
CARMINE_DRIVER_API cuMemcpy2D(const CUDA_MEMCPY2D *copy);
CARMINE_DRIVER_API cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream);
CARMINE_DRIVER_API cuMemcpy3D(const CUDA_MEMCPY3D *copy);
CARMINE_DRIVER_API cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream);
CARMINE_DRIVER_API cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t size);
CARMINE_DRIVER_API cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t size);
CARMINE_DRIVER_API cuMemcpyAtoA(CUarray to, size_t toOffset, CUarray from, size_t fromOffset,
                                size_t size);
CARMINE_DRIVER_API cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy);
CARMINE_DRIVER_API cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy);
CARMINE_DRIVER_API cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream);
CARMINE_DRIVER_API cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes,
                                      size_t count, CUmemcpyAttributes *attributes, size_t *firsts,
                                      size_t attributeCount, CUstream stream);
CARMINE_DRIVER_API cuMemcpy3DBatchAsync(size_t count, CUDA_MEMCPY3D_BATCH_OP *copies,
                                        unsigned long long flags, CUstream stream);
CARMINE_DRIVER_API cuMemBatchDecompressAsync(CUmemDecompressParams *params, size_t count,
                                             unsigned flags, size_t *errorIndex, CUstream stream);
CARMINE_DRIVER_API cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count);
CARMINE_DRIVER_API cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count,
                                   CUstream stream);
CARMINE_DRIVER_API cuMemsetD2D8(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                                size_t height);
CARMINE_DRIVER_API cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value,
                                     size_t width, size_t height, CUstream stream);
CARMINE_DRIVER_API cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count);
CARMINE_DRIVER_API cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count,
                                    CUstream stream);
CARMINE_DRIVER_API cuMemsetD2D16(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                                 size_t height);
CARMINE_DRIVER_API cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value,
                                      size_t width, size_t height, CUstream stream);
CARMINE_DRIVER_API cuMemsetD32(CUdeviceptr to, unsigned value, size_t count);
CARMINE_DRIVER_API cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream);
CARMINE_DRIVER_API cuMemsetD2D32(CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                                 size_t height);
CARMINE_DRIVER_API cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                                      size_t height, CUstream stream);

/* Arrays, textures and surfaces */
CARMINE_DRIVER_API cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape);
CARMINE_DRIVER_API cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape);
CARMINE_DRIVER_API cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array);
CARMINE_DRIVER_API cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array);
CARMINE_DRIVER_API cuArrayGetPlane(CUarray *plane, CUarray array, unsigned index);
CARMINE_DRIVER_API cuArrayGetSparseProperties(CUDA_ARRAY_SPARSE_PROPERTIES *properties,
                                              CUarray array);
CARMINE_DRIVER_API cuArrayGetMemoryRequirements(CUDA_ARRAY_MEMORY_REQUIREMENTS *needs,
                                                CUarray array, CUdevice device);
CARMINE_DRIVER_API cuArrayDestroy(CUarray array);
CARMINE_DRIVER_API cuMipmappedArrayCreate(CUmipmappedArray *mipmap,
                                          const CUDA_ARRAY3D_DESCRIPTOR *shape, unsigned levels);
CARMINE_DRIVER_API cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap,
                                            unsigned level);
CARMINE_DRIVER_API cuMipmappedArrayGetSparseProperties(CUDA_ARRAY_SPARSE_PROPERTIES *properties,
                                                       CUmipmappedArray mipmap);
CARMINE_DRIVER_API cuMipmappedArrayGetMemoryRequirements(CUDA_ARRAY_MEMORY_REQUIREMENTS *needs,
                                                         CUmipmappedArray mipmap, CUdevice device);
CARMINE_DRIVER_API cuMipmappedArrayDestroy(CUmipmappedArray mipmap);
CARMINE_DRIVER_API cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                                     const CUDA_TEXTURE_DESC *sampling,
                                     const CUDA_RESOURCE_VIEW_DESC *view);
CARMINE_DRIVER_API cuTexObjectDestroy(CUtexObject texture);
CARMINE_DRIVER_API cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject texture);
CARMINE_DRIVER_API cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *sampling, CUtexObject texture);
CARMINE_DRIVER_API cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC *view,
                                                  CUtexObject texture);
CARMINE_DRIVER_API cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource);
CARMINE_DRIVER_API cuSurfObjectDestroy(CUsurfObject surface);
CARMINE_DRIVER_API cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject surface);
CARMINE_DRIVER_API cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type,
                                          cuuint32_t rank, void *address, const cuuint64_t *sizes,
                                          const cuuint64_t *strides, const cuuint32_t *box,
                                          const cuuint32_t *steps, CUtensorMapInterleave interleave,
                                          CUtensorMapSwizzle swizzle,
                                          CUtensorMapL2promotion promotion,
                                          CUtensorMapFloatOOBfill fill);
CARMINE_DRIVER_API
cuTensorMapEncodeIm2col(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank, void *address,
                        const cuuint64_t *sizes, const cuuint64_t *strides, const int *lower,
                        const int *upper, cuuint32_t channels, cuuint32_t pixels,
                        const cuuint32_t *steps, CUtensorMapInterleave interleave,
                        CUtensorMapSwizzle swizzle, CUtensorMapL2promotion promotion,
                        CUtensorMapFloatOOBfill fill);
CARMINE_DRIVER_API
cuTensorMapEncodeIm2colWide(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank,
                            void *address, const cuuint64_t *sizes, const cuuint64_t *strides,
                            int lower, int upper, cuuint32_t channels, cuuint32_t pixels,
                            const cuuint32_t *steps, CUtensorMapInterleave interleave,
                            CUtensorMapIm2ColWideMode mode, CUtensorMapSwizzle swizzle,
                            CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill);
CARMINE_DRIVER_API cuTensorMapReplaceAddress(CUtensorMap *map, void *address);

/* Texture and surface references */
CARMINE_DRIVER_API cuModuleGetTexRef(CUtexref *reference, CUmodule module, const char *name);
CARMINE_DRIVER_API cuModuleGetSurfRef(CUsurfref *reference, CUmodule module, const char *name);
CARMINE_DRIVER_API cuTexRefCreate(CUtexref *reference);
CARMINE_DRIVER_API cuTexRefDestroy(CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetArray(CUtexref reference, CUarray array, unsigned flags);
CARMINE_DRIVER_API cuTexRefGetArray(CUarray *array, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetMipmappedArray(CUtexref reference, CUmipmappedArray mipmap,
                                             unsigned flags);
CARMINE_DRIVER_API cuTexRefGetMipmappedArray(CUmipmappedArray *mipmap, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetAddress(size_t *offset, CUtexref reference, CUdeviceptr address,
                                      size_t size);
CARMINE_DRIVER_API cuTexRefSetAddress2D(CUtexref reference, const CUDA_ARRAY_DESCRIPTOR *shape,
                                        CUdeviceptr address, size_t pitch);
CARMINE_DRIVER_API cuTexRefGetAddress(CUdeviceptr *address, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetFormat(CUtexref reference, CUarray_format format, int channels);
CARMINE_DRIVER_API cuTexRefGetFormat(CUarray_format *format, int *channels, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetAddressMode(CUtexref reference, int axis, CUaddress_mode mode);
CARMINE_DRIVER_API cuTexRefGetAddressMode(CUaddress_mode *mode, CUtexref reference, int axis);
CARMINE_DRIVER_API cuTexRefSetFilterMode(CUtexref reference, CUfilter_mode mode);
CARMINE_DRIVER_API cuTexRefGetFilterMode(CUfilter_mode *mode, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetMipmapFilterMode(CUtexref reference, CUfilter_mode mode);
CARMINE_DRIVER_API cuTexRefGetMipmapFilterMode(CUfilter_mode *mode, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetMipmapLevelBias(CUtexref reference, float bias);
CARMINE_DRIVER_API cuTexRefGetMipmapLevelBias(float *bias, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetMipmapLevelClamp(CUtexref reference, float least, float greatest);
CARMINE_DRIVER_API cuTexRefGetMipmapLevelClamp(float *least, float *greatest, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetMaxAnisotropy(CUtexref reference, unsigned anisotropy);
CARMINE_DRIVER_API cuTexRefGetMaxAnisotropy(int *anisotropy, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetBorderColor(CUtexref reference, float *color);
CARMINE_DRIVER_API cuTexRefGetBorderColor(float *color, CUtexref reference);
CARMINE_DRIVER_API cuTexRefSetFlags(CUtexref reference, unsigned flags);
CARMINE_DRIVER_API cuTexRefGetFlags(unsigned *flags, CUtexref reference);
CARMINE_DRIVER_API cuSurfRefSetArray(CUsurfref reference, CUarray array, unsigned flags);
CARMINE_DRIVER_API cuSurfRefGetArray(CUarray *array, CUsurfref reference);

/* Graphics APIs and other devices */
CARMINE_DRIVER_API cuGraphicsUnregisterResource(CUgraphicsResource resource);
CARMINE_DRIVER_API cuGraphicsResourceSetMapFlags(CUgraphicsResource resource, unsigned flags);
CARMINE_DRIVER_API cuGraphicsMapResources(unsigned count, CUgraphicsResource *resources,
                                          CUstream stream);
CARMINE_DRIVER_API cuGraphicsUnmapResources(unsigned count, CUgraphicsResource *resources,
                                            CUstream stream);
CARMINE_DRIVER_API cuGraphicsResourceGetMappedPointer(CUdeviceptr *address, size_t *size,
                                                      CUgraphicsResource resource);
CARMINE_DRIVER_API cuGraphicsSubResourceGetMappedArray(CUarray *array, CUgraphicsResource resource,
                                                       unsigned index, unsigned level);
CARMINE_DRIVER_API cuGraphicsResourceGetMappedMipmappedArray(CUmipmappedArray *mipmap,
                                                             CUgraphicsResource resource);
CARMINE_DRIVER_API cuImportExternalMemory(CUexternalMemory *memory,
                                          const CUDA_EXTERNAL_MEMORY_HANDLE_DESC *handle);
CARMINE_DRIVER_API cuExternalMemoryGetMappedBuffer(CUdeviceptr *address, CUexternalMemory memory,
                                                   const CUDA_EXTERNAL_MEMORY_BUFFER_DESC *buffer);
CARMINE_DRIVER_API
cuExternalMemoryGetMappedMipmappedArray(CUmipmappedArray *mipmap, CUexternalMemory memory,
                                        const CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC *shape);
CARMINE_DRIVER_API cuDestroyExternalMemory(CUexternalMemory memory);
CARMINE_DRIVER_API cuImportExternalSemaphore(CUexternalSemaphore *semaphore,
                                             const CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC *handle);
CARMINE_DRIVER_API
cuSignalExternalSemaphoresAsync(const CUexternalSemaphore *semaphores,
                                const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS *params, unsigned count,
                                CUstream stream);
CARMINE_DRIVER_API cuWaitExternalSemaphoresAsync(const CUexternalSemaphore *semaphores,
                                                 const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS *params,
                                                 unsigned count, CUstream stream);
CARMINE_DRIVER_API cuDestroyExternalSemaphore(CUexternalSemaphore semaphore);
CARMINE_DRIVER_API cuDeviceGetNvSciSyncAttributes(void *attributes, CUdevice device, int flags);
CARMINE_DRIVER_API cuFlushGPUDirectRDMAWrites(CUflushGPUDirectRDMAWritesTarget target,
                                              CUflushGPUDirectRDMAWritesScope scope);
