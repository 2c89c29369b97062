/* Part of cuda.h: devices, contexts, streams, modules and kernels. */

CARMINE_DRIVER_API cuInit(unsigned flags);
CARMINE_DRIVER_API cuDriverGetVersion(int *version);
CARMINE_DRIVER_API cuGetErrorName(CUresult error, const char **name);
CARMINE_DRIVER_API cuGetErrorString(CUresult error, const char **text);
CARMINE_DRIVER_API cuGetProcAddress(const char *name, void **function, int version,
                                    cuuint64_t flags, CUdriverProcAddressQueryResult *result);
CARMINE_DRIVER_API cuGetExportTable(const void **table, const CUuuid *id);
CARMINE_DRIVER_API cuLogsRegisterCallback(CUlogsCallback callback, void *data,
                                          CUlogsCallbackHandle *handle);
CARMINE_DRIVER_API cuLogsUnregisterCallback(CUlogsCallbackHandle handle);
CARMINE_DRIVER_API cuLogsCurrent(CUlogIterator *position, unsigned flags);
CARMINE_DRIVER_API cuLogsDumpToFile(CUlogIterator *position, const char *path, unsigned flags);
CARMINE_DRIVER_API cuLogsDumpToMemory(CUlogIterator *position, char *buffer, size_t *size,
                                      unsigned flags);

/* Devices */
CARMINE_DRIVER_API cuDeviceGet(CUdevice *device, int ordinal);
CARMINE_DRIVER_API cuDeviceGetCount(int *count);
CARMINE_DRIVER_API cuDeviceGetName(char *name, int size, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetUuid(CUuuid *uuid, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetLuid(char *luid, unsigned *nodeMask, CUdevice device);
CARMINE_DRIVER_API cuDeviceTotalMem(size_t *size, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetProperties(CUdevprop *properties, CUdevice device);
CARMINE_DRIVER_API cuDeviceComputeCapability(int *major, int *minor, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetByPCIBusId(CUdevice *device, const char *text);
CARMINE_DRIVER_API cuDeviceGetPCIBusId(char *text, int size, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetTexture1DLinearMaxWidth(size_t *width, CUarray_format format,
                                                      unsigned channels, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetHostAtomicCapabilities(unsigned *capabilities,
                                                     const CUatomicOperation *operations,
                                                     unsigned count, CUdevice device);
CARMINE_DRIVER_API cuDeviceGetExecAffinitySupport(int *supported, CUexecAffinityType type,
                                                  CUdevice device);
CARMINE_DRIVER_API cuDeviceRegisterAsyncNotification(CUdevice device, CUasyncCallback callback,
                                                     void *data, CUasyncCallbackHandle *handle);
CARMINE_DRIVER_API cuDeviceUnregisterAsyncNotification(CUdevice device,
                                                       CUasyncCallbackHandle handle);
CARMINE_DRIVER_API cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer);
CARMINE_DRIVER_API cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute,
                                           CUdevice device, CUdevice peer);
CARMINE_DRIVER_API cuDeviceGetP2PAtomicCapabilities(unsigned *capabilities,
                                                    const CUatomicOperation *operations,
                                                    unsigned count, CUdevice device, CUdevice peer);

/* Contexts */
CARMINE_DRIVER_API cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device);
CARMINE_DRIVER_API cuDevicePrimaryCtxRelease(CUdevice device);
CARMINE_DRIVER_API cuDevicePrimaryCtxReset(CUdevice device);
CARMINE_DRIVER_API cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags);
CARMINE_DRIVER_API cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active);
CARMINE_DRIVER_API cuCtxCreate(CUcontext *context, CUctxCreateParams *params, unsigned flags,
                               CUdevice device);
CARMINE_DRIVER_API cuCtxDestroy(CUcontext context);
CARMINE_DRIVER_API cuCtxAttach(CUcontext *context, unsigned flags);
CARMINE_DRIVER_API cuCtxDetach(CUcontext context);
CARMINE_DRIVER_API cuCtxPushCurrent(CUcontext context);
CARMINE_DRIVER_API cuCtxPopCurrent(CUcontext *context);
CARMINE_DRIVER_API cuCtxSetCurrent(CUcontext context);
CARMINE_DRIVER_API cuCtxGetCurrent(CUcontext *context);
CARMINE_DRIVER_API cuCtxGetDevice(CUdevice *device);
CARMINE_DRIVER_API cuCtxGetDevice_v2(CUdevice *device, CUcontext context);
CARMINE_DRIVER_API cuCtxGetFlags(unsigned *flags);
CARMINE_DRIVER_API cuCtxSetFlags(unsigned flags);
CARMINE_DRIVER_API cuCtxGetId(CUcontext context, unsigned long long *id);
CARMINE_DRIVER_API cuCtxGetApiVersion(CUcontext context, unsigned *version);
CARMINE_DRIVER_API cuCtxSynchronize(void);
CARMINE_DRIVER_API cuCtxSynchronize_v2(CUcontext context);
CARMINE_DRIVER_API cuCtxGetLimit(size_t *value, CUlimit limit);
CARMINE_DRIVER_API cuCtxSetLimit(CUlimit limit, size_t value);
CARMINE_DRIVER_API cuCtxGetCacheConfig(CUfunc_cache *preference);
CARMINE_DRIVER_API cuCtxSetCacheConfig(CUfunc_cache preference);
CARMINE_DRIVER_API cuCtxGetSharedMemConfig(CUsharedconfig *banks);
CARMINE_DRIVER_API cuCtxSetSharedMemConfig(CUsharedconfig banks);
CARMINE_DRIVER_API cuCtxGetStreamPriorityRange(int *least, int *greatest);
CARMINE_DRIVER_API cuCtxResetPersistingL2Cache(void);
CARMINE_DRIVER_API cuCtxGetExecAffinity(CUexecAffinityParam *affinity, CUexecAffinityType type);
CARMINE_DRIVER_API cuCtxRecordEvent(CUcontext context, CUevent event);
CARMINE_DRIVER_API cuCtxWaitEvent(CUcontext context, CUevent event);
CARMINE_DRIVER_API cuCtxEnablePeerAccess(CUcontext peer, unsigned flags);
CARMINE_DRIVER_API cuCtxDisablePeerAccess(CUcontext peer);

/* Contexts on a part of a device */
CARMINE_DRIVER_API cuDeviceGetDevResource(CUdevice device, CUdevResource *resource,
                                          CUdevResourceType type);
CARMINE_DRIVER_API cuCtxGetDevResource(CUcontext context, CUdevResource *resource,
                                       CUdevResourceType type);
CARMINE_DRIVER_API cuDevSmResourceSplitByCount(CUdevResource *groups, unsigned *count,
                                               const CUdevResource *whole, CUdevResource *rest,
                                               unsigned flags, unsigned least);
CARMINE_DRIVER_API cuDevResourceGenerateDesc(CUdevResourceDesc *description,
                                             CUdevResource *resources, unsigned count);
CARMINE_DRIVER_API cuGreenCtxCreate(CUgreenCtx *green, CUdevResourceDesc description,
                                    CUdevice device, unsigned flags);
CARMINE_DRIVER_API cuGreenCtxDestroy(CUgreenCtx green);
CARMINE_DRIVER_API cuGreenCtxGetId(CUgreenCtx green, unsigned long long *id);
CARMINE_DRIVER_API cuGreenCtxGetDevResource(CUgreenCtx green, CUdevResource *resource,
                                            CUdevResourceType type);
CARMINE_DRIVER_API cuGreenCtxRecordEvent(CUgreenCtx green, CUevent event);
CARMINE_DRIVER_API cuGreenCtxWaitEvent(CUgreenCtx green, CUevent event);
CARMINE_DRIVER_API cuGreenCtxStreamCreate(CUstream *stream, CUgreenCtx green, unsigned flags,
                                          int priority);
CARMINE_DRIVER_API cuCtxFromGreenCtx(CUcontext *context, CUgreenCtx green);
CARMINE_DRIVER_API cuStreamGetGreenCtx(CUstream stream, CUgreenCtx *green);

/* Streams and events */
CARMINE_DRIVER_API cuStreamCreate(CUstream *stream, unsigned flags);
CARMINE_DRIVER_API cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority);
CARMINE_DRIVER_API cuStreamDestroy(CUstream stream);
CARMINE_DRIVER_API cuStreamGetPriority(CUstream stream, int *priority);
CARMINE_DRIVER_API cuStreamGetDevice(CUstream stream, CUdevice *device);
CARMINE_DRIVER_API cuStreamGetFlags(CUstream stream, unsigned *flags);
CARMINE_DRIVER_API cuStreamGetId(CUstream stream, unsigned long long *id);
CARMINE_DRIVER_API cuStreamGetCtx(CUstream stream, CUcontext *context);
CARMINE_DRIVER_API cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green);
CARMINE_DRIVER_API cuStreamGetAttribute(CUstream stream, CUstreamAttrID attribute,
                                        CUstreamAttrValue *value);
CARMINE_DRIVER_API cuStreamSetAttribute(CUstream stream, CUstreamAttrID attribute,
                                        const CUstreamAttrValue *value);
CARMINE_DRIVER_API cuStreamCopyAttributes(CUstream to, CUstream from);
CARMINE_DRIVER_API cuStreamQuery(CUstream stream);
CARMINE_DRIVER_API cuStreamSynchronize(CUstream stream);
CARMINE_DRIVER_API cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags);
CARMINE_DRIVER_API cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data,
                                       unsigned flags);
CARMINE_DRIVER_API cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data);
CARMINE_DRIVER_API cuStreamWaitValue32(CUstream stream, CUdeviceptr address, cuuint32_t value,
                                       unsigned flags);
CARMINE_DRIVER_API cuStreamWaitValue64(CUstream stream, CUdeviceptr address, cuuint64_t value,
                                       unsigned flags);
CARMINE_DRIVER_API cuStreamWriteValue32(CUstream stream, CUdeviceptr address, cuuint32_t value,
                                        unsigned flags);
CARMINE_DRIVER_API cuStreamWriteValue64(CUstream stream, CUdeviceptr address, cuuint64_t value,
                                        unsigned flags);
CARMINE_DRIVER_API cuStreamBatchMemOp(CUstream stream, unsigned count,
                                      CUstreamBatchMemOpParams *operations, unsigned flags);
CARMINE_DRIVER_API cuEventCreate(CUevent *event, unsigned flags);
CARMINE_DRIVER_API cuEventDestroy(CUevent event);
CARMINE_DRIVER_API cuEventRecord(CUevent event, CUstream stream);
CARMINE_DRIVER_API cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags);
CARMINE_DRIVER_API cuEventQuery(CUevent event);
CARMINE_DRIVER_API cuEventSynchronize(CUevent event);
CARMINE_DRIVER_API cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);

/* Modules, libraries and linking */
CARMINE_DRIVER_API cuModuleLoad(CUmodule *module, const char *path);
CARMINE_DRIVER_API cuModuleLoadData(CUmodule *module, const void *image);
CARMINE_DRIVER_API cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                                      CUjit_option *options, void **values);
CARMINE_DRIVER_API cuModuleLoadFatBinary(CUmodule *module, const void *image);
CARMINE_DRIVER_API cuModuleUnload(CUmodule module);
CARMINE_DRIVER_API cuModuleGetLoadingMode(CUmoduleLoadingMode *mode);
CARMINE_DRIVER_API cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name);
CARMINE_DRIVER_API cuModuleGetFunctionCount(unsigned *count, CUmodule module);
CARMINE_DRIVER_API cuModuleEnumerateFunctions(CUfunction *functions, unsigned count,
                                              CUmodule module);
CARMINE_DRIVER_API cuModuleGetGlobal(CUdeviceptr *address, size_t *size, CUmodule module,
                                     const char *name);
CARMINE_DRIVER_API cuLibraryLoadData(CUlibrary *library, const void *image,
                                     CUjit_option *jitOptions, void **jitValues, unsigned jitCount,
                                     CUlibraryOption *options, void **values, unsigned count);
CARMINE_DRIVER_API cuLibraryLoadFromFile(CUlibrary *library, const char *path,
                                         CUjit_option *jitOptions, void **jitValues,
                                         unsigned jitCount, CUlibraryOption *options, void **values,
                                         unsigned count);
CARMINE_DRIVER_API cuLibraryUnload(CUlibrary library);
CARMINE_DRIVER_API cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name);
CARMINE_DRIVER_API cuLibraryGetKernelCount(unsigned *count, CUlibrary library);
CARMINE_DRIVER_API cuLibraryEnumerateKernels(CUkernel *kernels, unsigned count, CUlibrary library);
CARMINE_DRIVER_API cuLibraryGetModule(CUmodule *module, CUlibrary library);
CARMINE_DRIVER_API cuLibraryGetGlobal(CUdeviceptr *address, size_t *size, CUlibrary library,
                                      const char *name);
CARMINE_DRIVER_API cuLibraryGetManaged(CUdeviceptr *address, size_t *size, CUlibrary library,
                                       const char *name);
CARMINE_DRIVER_API cuLibraryGetUnifiedFunction(void **function, CUlibrary library,
                                               const char *name);
CARMINE_DRIVER_API cuLinkCreate(unsigned count, CUjit_option *options, void **values,
                                CUlinkState *link);
CARMINE_DRIVER_API cuLinkAddData(CUlinkState link, CUjitInputType type, void *data, size_t size,
                                 const char *name, unsigned count, CUjit_option *options,
                                 void **values);
CARMINE_DRIVER_API cuLinkAddFile(CUlinkState link, CUjitInputType type, const char *path,
                                 unsigned count, CUjit_option *options, void **values);
CARMINE_DRIVER_API cuLinkComplete(CUlinkState link, void **image, size_t *size);
CARMINE_DRIVER_API cuLinkDestroy(CUlinkState link);

/* Kernels and functions */
CARMINE_DRIVER_API cuKernelGetFunction(CUfunction *function, CUkernel kernel);
CARMINE_DRIVER_API cuKernelGetLibrary(CUlibrary *library, CUkernel kernel);
CARMINE_DRIVER_API cuKernelGetName(const char **name, CUkernel kernel);
CARMINE_DRIVER_API cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t *offset,
                                        size_t *size);
CARMINE_DRIVER_API cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel kernel,
                                        CUdevice device);
CARMINE_DRIVER_API cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel,
                                        CUdevice device);
CARMINE_DRIVER_API cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache preference,
                                          CUdevice device);
CARMINE_DRIVER_API cuFuncGetAttribute(int *value, CUfunction_attribute attribute,
                                      CUfunction function);
CARMINE_DRIVER_API cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute,
                                      int value);
CARMINE_DRIVER_API cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference);
CARMINE_DRIVER_API cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig banks);
CARMINE_DRIVER_API cuFuncGetModule(CUmodule *module, CUfunction function);
CARMINE_DRIVER_API cuFuncGetName(const char **name, CUfunction function);
CARMINE_DRIVER_API cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset,
                                      size_t *size);
CARMINE_DRIVER_API cuFuncIsLoaded(CUfunctionLoadingState *state, CUfunction function);
CARMINE_DRIVER_API cuFuncLoad(CUfunction function);
CARMINE_DRIVER_API cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY,
                                  unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                                  unsigned sharedSize, CUstream stream, void **arguments,
                                  void **extra);
CARMINE_DRIVER_API cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function,
                                    void **arguments, void **extra);
CARMINE_DRIVER_API cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY,
                                             unsigned gridZ, unsigned blockX, unsigned blockY,
                                             unsigned blockZ, unsigned sharedSize, CUstream stream,
                                             void **arguments);
CARMINE_DRIVER_API cuLaunchCooperativeKernelMultiDevice(CUDA_LAUNCH_PARAMS *launches,
                                                        unsigned count, unsigned flags);
CARMINE_DRIVER_API cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function,
                                                               int blockSize, size_t sharedSize);
CARMINE_DRIVER_API cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, CUfunction function, int blockSize, size_t sharedSize, unsigned flags);
CARMINE_DRIVER_API cuOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize,
                                                    CUfunction function, CUoccupancyB2DSize sizeOf,
                                                    size_t sharedSize, int limit);
CARMINE_DRIVER_API cuOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize,
                                                             CUfunction function,
                                                             CUoccupancyB2DSize sizeOf,
                                                             size_t sharedSize, int limit,
                                                             unsigned flags);
CARMINE_DRIVER_API cuOccupancyAvailableDynamicSMemPerBlock(size_t *sharedSize, CUfunction function,
                                                           int blocks, int blockSize);
CARMINE_DRIVER_API cuOccupancyMaxPotentialClusterSize(int *size, CUfunction function,
                                                      const CUlaunchConfig *config);
CARMINE_DRIVER_API cuOccupancyMaxActiveClusters(int *clusters, CUfunction function,
                                                const CUlaunchConfig *config);

/* The launch that is set up in steps, from before CUDA 4.0 */
CARMINE_DRIVER_API cuFuncSetBlockShape(CUfunction function, int x, int y, int z);
CARMINE_DRIVER_API cuFuncSetSharedSize(CUfunction function, unsigned size);
CARMINE_DRIVER_API cuParamSetSize(CUfunction function, unsigned size);
CARMINE_DRIVER_API cuParamSeti(CUfunction function, int offset, unsigned value);
CARMINE_DRIVER_API cuParamSetf(CUfunction function, int offset, float value);
CARMINE_DRIVER_API cuParamSetv(CUfunction function, int offset, void *value, unsigned size);
CARMINE_DRIVER_API cuParamSetTexRef(CUfunction function, int unit, CUtexref reference);
CARMINE_DRIVER_API cuLaunch(CUfunction function);
CARMINE_DRIVER_API cuLaunchGrid(CUfunction function, int width, int height);
CARMINE_DRIVER_API cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream);

/* Core dumps and checkpoints */
CARMINE_DRIVER_API cuCoredumpGetAttribute(CUcoredumpSettings attribute, void *value, size_t *size);
CARMINE_DRIVER_API cuCoredumpGetAttributeGlobal(CUcoredumpSettings attribute, void *value,
                                                size_t *size);
CARMINE_DRIVER_API cuCoredumpSetAttribute(CUcoredumpSettings attribute, void *value, size_t *size);
CARMINE_DRIVER_API cuCoredumpSetAttributeGlobal(CUcoredumpSettings attribute, void *value,
                                                size_t *size);
CARMINE_DRIVER_API cuCheckpointProcessGetRestoreThreadId(int process, int *thread);
CARMINE_DRIVER_API cuCheckpointProcessGetState(int process, CUprocessState *state);
CARMINE_DRIVER_API cuCheckpointProcessLock(int process, CUcheckpointLockArgs *arguments);
CARMINE_DRIVER_API cuCheckpointProcessCheckpoint(int process,
                                                 CUcheckpointCheckpointArgs *arguments);
CARMINE_DRIVER_API cuCheckpointProcessRestore(int process, CUcheckpointRestoreArgs *arguments);
CARMINE_DRIVER_API cuCheckpointProcessUnlock(int process, CUcheckpointUnlockArgs *arguments);
