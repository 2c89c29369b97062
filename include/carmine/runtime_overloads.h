/* Part of cuda_runtime.h: typed forms of the C functions, and signatures from before CUDA 13.0. */

/* Static, because each source chooses what its default stream is. */
#define CARMINE_OVERLOAD CARMINE_CHECKED static inline cudaError_t

template <class T> CARMINE_BOTH_SIDES inline void **__carmine_untyped(T **address) {
    return static_cast<void **>(static_cast<void *>(address));
}

/* A symbol may be volatile, or overload `&`. */
template <class T> inline const void *__carmine_address_of(const T &symbol) {
    return const_cast<const char *>(&reinterpret_cast<const volatile char &>(symbol));
}

/* Allocation */
template <class T> CARMINE_OVERLOAD CARMINE_BOTH_SIDES cudaMalloc(T **address, size_t size) {
    return ::cudaMalloc(__carmine_untyped(address), size);
}
template <class T>
CARMINE_OVERLOAD cudaMallocPitch(T **address, size_t *pitch, size_t width, size_t height) {
    return ::cudaMallocPitch(__carmine_untyped(address), pitch, width, height);
}
template <class T>
CARMINE_OVERLOAD cudaMallocManaged(T **address, size_t size, unsigned flags = cudaMemAttachGlobal) {
    return ::cudaMallocManaged(__carmine_untyped(address), size, flags);
}
template <class T> CARMINE_OVERLOAD cudaHostAlloc(T **address, size_t size, unsigned flags) {
    return ::cudaHostAlloc(__carmine_untyped(address), size, flags);
}
CARMINE_OVERLOAD cudaMallocHost(void **address, size_t size, unsigned flags) {
    return ::cudaHostAlloc(address, size, flags);
}
template <class T> CARMINE_OVERLOAD cudaMallocHost(T **address, size_t size, unsigned flags = 0) {
    return ::cudaHostAlloc(__carmine_untyped(address), size, flags);
}
template <class T>
CARMINE_OVERLOAD cudaHostGetDevicePointer(T **address, void *host, unsigned flags) {
    return ::cudaHostGetDevicePointer(__carmine_untyped(address), host, flags);
}
template <class T> CARMINE_OVERLOAD cudaMallocAsync(T **address, size_t size, cudaStream_t stream) {
    return ::cudaMallocAsync(__carmine_untyped(address), size, stream);
}
template <class T>
CARMINE_OVERLOAD cudaMallocFromPoolAsync(T **address, size_t size, cudaMemPool_t pool,
                                         cudaStream_t stream) {
    return ::cudaMallocFromPoolAsync(__carmine_untyped(address), size, pool, stream);
}
template <class T>
CARMINE_OVERLOAD cudaMallocAsync(T **address, size_t size, cudaMemPool_t pool,
                                 cudaStream_t stream) {
    return ::cudaMallocFromPoolAsync(__carmine_untyped(address), size, pool, stream);
}
template <class T>
CARMINE_OVERLOAD cudaStreamAttachMemAsync(cudaStream_t stream, T *address, size_t size = 0,
                                          unsigned flags = cudaMemAttachSingle) {
    return ::cudaStreamAttachMemAsync(
        stream, const_cast<void *>(static_cast<const volatile void *>(address)), size, flags);
}
CARMINE_OVERLOAD cudaEventCreate(cudaEvent_t *event, unsigned flags) {
    return ::cudaEventCreateWithFlags(event, flags);
}

/* Batches, of typed pointers and with one setting for all */
template <class To, class From>
CARMINE_OVERLOAD cudaMemcpyBatchAsync(To *const *to, From *const *from, const size_t *sizes,
                                      size_t count, cudaMemcpyAttributes *attributes,
                                      size_t *firsts, size_t attributeCount, cudaStream_t stream) {
    return ::cudaMemcpyBatchAsync((void *const *)to, (const void *const *)from, sizes, count,
                                  attributes, firsts, attributeCount, stream);
}
template <class To, class From>
CARMINE_OVERLOAD cudaMemcpyBatchAsync(To *const *to, From *const *from, const size_t *sizes,
                                      size_t count, cudaMemcpyAttributes attributes,
                                      cudaStream_t stream) {
    size_t first = 0;
    return ::cudaMemcpyBatchAsync(to, from, sizes, count, &attributes, &first, 1, stream);
}
#define CARMINE_PREFETCH_OVERLOADS(name)                                                           \
    template <class T>                                                                             \
    CARMINE_OVERLOAD name(T **addresses, size_t *sizes, size_t count, cudaMemLocation *locations,  \
                          size_t *firsts, size_t locationCount, unsigned long long flags,          \
                          cudaStream_t stream) {                                                   \
        return ::name(__carmine_untyped(addresses), sizes, count, locations, firsts,               \
                      locationCount, flags, stream);                                               \
    }                                                                                              \
    template <class T>                                                                             \
    CARMINE_OVERLOAD name(T **addresses, size_t *sizes, size_t count, cudaMemLocation location,    \
                          unsigned long long flags, cudaStream_t stream) {                         \
        size_t first = 0;                                                                          \
        return ::name(addresses, sizes, count, &location, &first, 1, flags, stream);               \
    }
CARMINE_PREFETCH_OVERLOADS(cudaMemPrefetchBatchAsync)
CARMINE_PREFETCH_OVERLOADS(cudaMemDiscardAndPrefetchBatchAsync)
#undef CARMINE_PREFETCH_OVERLOADS

/* Symbols */
template <class T>
CARMINE_OVERLOAD cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size,
                                    size_t offset = 0,
                                    enum cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return ::cudaMemcpyToSymbol(__carmine_address_of(symbol), from, size, offset, kind);
}
template <class T>
CARMINE_OVERLOAD cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size,
                                         size_t offset = 0,
                                         enum cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                         cudaStream_t stream = 0) {
    return ::cudaMemcpyToSymbolAsync(__carmine_address_of(symbol), from, size, offset, kind,
                                     stream);
}
template <class T>
CARMINE_OVERLOAD cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                      enum cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return ::cudaMemcpyFromSymbol(to, __carmine_address_of(symbol), size, offset, kind);
}
template <class T>
CARMINE_OVERLOAD cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size,
                                           size_t offset = 0,
                                           enum cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                           cudaStream_t stream = 0) {
    return ::cudaMemcpyFromSymbolAsync(to, __carmine_address_of(symbol), size, offset, kind,
                                       stream);
}
template <class T> CARMINE_OVERLOAD cudaGetSymbolAddress(void **address, const T &symbol) {
    return ::cudaGetSymbolAddress(address, __carmine_address_of(symbol));
}
template <class T> CARMINE_OVERLOAD cudaGetSymbolSize(size_t *size, const T &symbol) {
    return ::cudaGetSymbolSize(size, __carmine_address_of(symbol));
}

/* Kernels */
template <class T>
CARMINE_OVERLOAD cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedSize = 0, cudaStream_t stream = 0) {
    return ::cudaLaunchKernel(reinterpret_cast<const void *>(kernel), grid, block, arguments,
                              sharedSize, stream);
}
template <class T>
CARMINE_OVERLOAD cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                             size_t sharedSize = 0, cudaStream_t stream = 0) {
    return ::cudaLaunchCooperativeKernel(reinterpret_cast<const void *>(kernel), grid, block,
                                         arguments, sharedSize, stream);
}
template <class T>
CARMINE_OVERLOAD CARMINE_BOTH_SIDES cudaFuncGetAttributes(cudaFuncAttributes *attributes,
                                                          T *kernel) {
    return ::cudaFuncGetAttributes(attributes, reinterpret_cast<const void *>(kernel));
}
template <class T>
CARMINE_OVERLOAD cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
    return ::cudaFuncSetAttribute(reinterpret_cast<const void *>(kernel), attribute, value);
}
template <class T> CARMINE_OVERLOAD cudaFuncSetCacheConfig(T *kernel, cudaFuncCache preference) {
    return ::cudaFuncSetCacheConfig(reinterpret_cast<const void *>(kernel), preference);
}
template <class T>
CARMINE_OVERLOAD cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig banks) {
    return ::cudaFuncSetSharedMemConfig(reinterpret_cast<const void *>(kernel), banks);
}
template <class T> CARMINE_OVERLOAD cudaFuncGetName(const char **name, T *kernel) {
    return ::cudaFuncGetName(name, reinterpret_cast<const void *>(kernel));
}
template <class T> CARMINE_OVERLOAD cudaGetKernel(cudaKernel_t *handle, T *kernel) {
    return ::cudaGetKernel(handle, reinterpret_cast<const void *>(kernel));
}

#if __cplusplus >= 201103L
namespace {
template <class... Parameters> struct __carmine_launcher {
    static cudaError_t launch(const cudaLaunchConfig_t *config, const void *kernel,
                              Parameters... converted) {
        void *arguments[] = {const_cast<void *>(__carmine_address_of(converted))..., nullptr};
        return ::cudaLaunchKernelExC(config, kernel, arguments);
    }
};
} // namespace

template <class... Parameters, class... Arguments>
CARMINE_OVERLOAD cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                                    Arguments &&...arguments) {
    return __carmine_launcher<Parameters...>::launch(config, reinterpret_cast<const void *>(kernel),
                                                     static_cast<Arguments &&>(arguments)...);
}
template <class... Arguments>
CARMINE_OVERLOAD cudaLaunchKernelEx(const cudaLaunchConfig_t *config, cudaKernel_t kernel,
                                    Arguments &&...arguments) {
    return __carmine_launcher<const Arguments &...>::launch(config, kernel, arguments...);
}
#endif

/* Occupancy */
template <class T>
CARMINE_OVERLOAD CARMINE_BOTH_SIDES cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int *blocks, T kernel, int blockSize, size_t sharedSize) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks, reinterpret_cast<const void *>(kernel), blockSize, sharedSize);
}
template <class T>
CARMINE_OVERLOAD CARMINE_BOTH_SIDES cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, T kernel, int blockSize, size_t sharedSize, unsigned flags) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks, reinterpret_cast<const void *>(kernel), blockSize, sharedSize, flags);
}
template <class T>
CARMINE_OVERLOAD cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedSize, T *kernel,
                                                           int blocks, int blockSize) {
    return ::cudaOccupancyAvailableDynamicSMemPerBlock(
        sharedSize, reinterpret_cast<const void *>(kernel), blocks, blockSize);
}
template <class T>
CARMINE_OVERLOAD cudaOccupancyMaxPotentialClusterSize(int *size, T *kernel,
                                                      const cudaLaunchConfig_t *config) {
    return ::cudaOccupancyMaxPotentialClusterSize(size, reinterpret_cast<const void *>(kernel),
                                                  config);
}
template <class T>
CARMINE_OVERLOAD cudaOccupancyMaxActiveClusters(int *clusters, T *kernel,
                                                const cudaLaunchConfig_t *config) {
    return ::cudaOccupancyMaxActiveClusters(clusters, reinterpret_cast<const void *>(kernel),
                                            config);
}

template <class Function> inline size_t __carmine_call_shared_size(int blockSize, void *function) {
    return (*static_cast<Function *>(function))(blockSize);
}
inline size_t __carmine_fixed_shared_size(int, void *size) { return *static_cast<size_t *>(size); }

template <class Function, class T>
CARMINE_OVERLOAD
cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *gridSize, int *blockSize, T kernel,
                                                        Function sharedSize, int limit = 0,
                                                        unsigned flags = 0) {
    return ::__carmine_best_block_size(gridSize, blockSize, reinterpret_cast<const void *>(kernel),
                                       __carmine_call_shared_size<Function>, &sharedSize, limit,
                                       flags);
}
template <class Function, class T>
CARMINE_OVERLOAD cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize,
                                                                T kernel, Function sharedSize,
                                                                int limit = 0) {
    return ::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, kernel,
                                                                     sharedSize, limit);
}
template <class T>
CARMINE_OVERLOAD cudaOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize,
                                                             T kernel, size_t sharedSize = 0,
                                                             int limit = 0, unsigned flags = 0) {
    return ::__carmine_best_block_size(gridSize, blockSize, reinterpret_cast<const void *>(kernel),
                                       __carmine_fixed_shared_size, &sharedSize, limit, flags);
}
template <class T>
CARMINE_OVERLOAD cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, T kernel,
                                                    size_t sharedSize = 0, int limit = 0) {
    return ::cudaOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, kernel, sharedSize,
                                                         limit);
}

/* Libraries */
template <class T>
CARMINE_OVERLOAD cudaLibraryGetGlobal(T **address, size_t *size, cudaLibrary_t library,
                                      const char *name) {
    return ::cudaLibraryGetGlobal(__carmine_untyped(address), size, library, name);
}
template <class T>
CARMINE_OVERLOAD cudaLibraryGetManaged(T **address, size_t *size, cudaLibrary_t library,
                                       const char *name) {
    return ::cudaLibraryGetManaged(__carmine_untyped(address), size, library, name);
}

/* Graphs */
template <class T>
CARMINE_OVERLOAD cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                                const cudaGraphNode_t *dependencies,
                                                size_t dependencyCount, const T &symbol,
                                                const void *from, size_t size, size_t offset,
                                                enum cudaMemcpyKind kind) {
    return ::cudaGraphAddMemcpyNodeToSymbol(node, graph, dependencies, dependencyCount,
                                            __carmine_address_of(symbol), from, size, offset, kind);
}
template <class T>
CARMINE_OVERLOAD cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                                  const cudaGraphNode_t *dependencies,
                                                  size_t dependencyCount, void *to, const T &symbol,
                                                  size_t size, size_t offset,
                                                  enum cudaMemcpyKind kind) {
    return ::cudaGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, dependencyCount, to,
                                              __carmine_address_of(symbol), size, offset, kind);
}
template <class T>
CARMINE_OVERLOAD cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T &symbol,
                                                      const void *from, size_t size, size_t offset,
                                                      enum cudaMemcpyKind kind) {
    return ::cudaGraphMemcpyNodeSetParamsToSymbol(node, __carmine_address_of(symbol), from, size,
                                                  offset, kind);
}
template <class T>
CARMINE_OVERLOAD cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to,
                                                        const T &symbol, size_t size, size_t offset,
                                                        enum cudaMemcpyKind kind) {
    return ::cudaGraphMemcpyNodeSetParamsFromSymbol(node, to, __carmine_address_of(symbol), size,
                                                    offset, kind);
}
template <class T>
CARMINE_OVERLOAD cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec,
                                                          cudaGraphNode_t node, const T &symbol,
                                                          const void *from, size_t size,
                                                          size_t offset, enum cudaMemcpyKind kind) {
    return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, node, __carmine_address_of(symbol),
                                                      from, size, offset, kind);
}
template <class T>
CARMINE_OVERLOAD
cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node, void *to,
                                           const T &symbol, size_t size, size_t offset,
                                           enum cudaMemcpyKind kind) {
    return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(
        exec, node, to, __carmine_address_of(symbol), size, offset, kind);
}

template <class T> inline void __carmine_delete(void *object) { delete static_cast<T *>(object); }
template <class T>
CARMINE_OVERLOAD cudaUserObjectCreate(cudaUserObject_t *object, T *owned, unsigned references,
                                      unsigned flags) {
    return ::cudaUserObjectCreate(object, owned, __carmine_delete<T>, references, flags);
}

/* Signatures from before CUDA 13.0 */
inline cudaMemLocation __carmine_location(int device) {
    cudaMemLocation location = {
        device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
    return location;
}
CARMINE_OVERLOAD cudaMemPrefetchAsync(const void *address, size_t size, int device,
                                      cudaStream_t stream = 0) {
    return ::cudaMemPrefetchAsync(address, size, __carmine_location(device), 0, stream);
}
CARMINE_OVERLOAD cudaMemAdvise(const void *address, size_t size, cudaMemoryAdvise advice,
                               int device) {
    return ::cudaMemAdvise(address, size, advice, __carmine_location(device));
}
CARMINE_OVERLOAD cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, cudaGraphNode_t *,
                                      char *, size_t) {
    return ::cudaGraphInstantiate(exec, graph, 0);
}
CARMINE_OVERLOAD cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                     cudaGraphNode_t *errorNode,
                                     cudaGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo info = cudaGraphExecUpdateResultInfo();
    cudaError_t error = ::cudaGraphExecUpdate(exec, graph, &info);
    if (errorNode) *errorNode = info.errorNode;
    if (result) *result = info.result;
    return error;
}
CARMINE_OVERLOAD cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                   size_t *count) {
    return ::cudaGraphGetEdges(graph, from, to, 0, count);
}
CARMINE_OVERLOAD cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                          const cudaGraphNode_t *to, size_t count) {
    return ::cudaGraphAddDependencies(graph, from, to, 0, count);
}
CARMINE_OVERLOAD cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                             const cudaGraphNode_t *to, size_t count) {
    return ::cudaGraphRemoveDependencies(graph, from, to, 0, count);
}
CARMINE_OVERLOAD cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                              size_t *count) {
    return ::cudaGraphNodeGetDependencies(node, nodes, 0, count);
}
CARMINE_OVERLOAD cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                size_t *count) {
    return ::cudaGraphNodeGetDependentNodes(node, nodes, 0, count);
}
CARMINE_OVERLOAD cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                  cudaGraphNodeParams *params) {
    return ::cudaGraphAddNode(node, graph, dependencies, 0, dependencyCount, params);
}

#undef CARMINE_OVERLOAD
