/* Part of cuda_runtime_api.h: stream capture and graphs. */

CARMINE_API cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode);
CARMINE_API cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *dependencies,
                                          const cudaGraphEdgeData *edges, size_t count,
                                          enum cudaStreamCaptureMode mode);
CARMINE_API cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
CARMINE_API cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status);
CARMINE_API cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id CARMINE_DEFAULT(0),
                                     cudaGraph_t *graph CARMINE_DEFAULT(0),
                                     const cudaGraphNode_t **dependencies CARMINE_DEFAULT(0),
                                     const cudaGraphEdgeData **edges CARMINE_DEFAULT(0),
                                     size_t *count CARMINE_DEFAULT(0));
CARMINE_API cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned flags CARMINE_DEFAULT(0));
CARMINE_API cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode);

/* Graphs and their shape */
CARMINE_API cudaGraphCreate(cudaGraph_t *graph, unsigned flags);
CARMINE_API cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph);
CARMINE_API cudaGraphDestroy(cudaGraph_t graph);
CARMINE_API cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags);
CARMINE_API cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
CARMINE_API cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count);
CARMINE_API cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count);
CARMINE_API cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count);
CARMINE_API cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count);
CARMINE_API cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count);
CARMINE_API cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           cudaGraphEdgeData *edges, size_t *count);
CARMINE_API cudaGraphNodeFindInClone(cudaGraphNode_t *found, cudaGraphNode_t node,
                                     cudaGraph_t clone);
CARMINE_API cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type);
CARMINE_API cudaGraphDestroyNode(cudaGraphNode_t node);

/* Nodes */
CARMINE_API cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *edges,
                             size_t dependencyCount, struct cudaGraphNodeParams *params);
CARMINE_API cudaGraphNodeSetParams(cudaGraphNode_t node, struct cudaGraphNodeParams *params);
CARMINE_API cudaGraphExecNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                       struct cudaGraphNodeParams *params);
CARMINE_API cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t dependencyCount);
CARMINE_API cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                   const struct cudaKernelNodeParams *params);
CARMINE_API cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *params);
CARMINE_API cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *params);
CARMINE_API cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *params);
CARMINE_API cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                   const struct cudaMemcpy3DParms *params);
CARMINE_API cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, struct cudaMemcpy3DParms *params);
CARMINE_API cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemcpy3DParms *params);
CARMINE_API cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *params);
CARMINE_API cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                   const struct cudaMemsetParams *params);
CARMINE_API cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, struct cudaMemsetParams *params);
CARMINE_API cudaGraphMemsetNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemsetParams *params);
CARMINE_API cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *params);
CARMINE_API cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                 const struct cudaHostNodeParams *params);
CARMINE_API cudaGraphHostNodeGetParams(cudaGraphNode_t node, struct cudaHostNodeParams *params);
CARMINE_API cudaGraphHostNodeSetParams(cudaGraphNode_t node,
                                       const struct cudaHostNodeParams *params);
CARMINE_API cudaGraphExecHostNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *params);
CARMINE_API cudaGraphAddExternalSemaphoresSignalNode(
    cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
    size_t dependencyCount, const struct cudaExternalSemaphoreSignalNodeParams *params);
CARMINE_API cudaGraphExternalSemaphoresSignalNodeGetParams(
    cudaGraphNode_t node, struct cudaExternalSemaphoreSignalNodeParams *params);
CARMINE_API cudaGraphExternalSemaphoresSignalNodeSetParams(
    cudaGraphNode_t node, const struct cudaExternalSemaphoreSignalNodeParams *params);
CARMINE_API cudaGraphExecExternalSemaphoresSignalNodeSetParams(
    cudaGraphExec_t exec, cudaGraphNode_t node,
    const struct cudaExternalSemaphoreSignalNodeParams *params);
CARMINE_API
cudaGraphAddExternalSemaphoresWaitNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                       const struct cudaExternalSemaphoreWaitNodeParams *params);
CARMINE_API
cudaGraphExternalSemaphoresWaitNodeGetParams(cudaGraphNode_t node,
                                             struct cudaExternalSemaphoreWaitNodeParams *params);
CARMINE_API cudaGraphExternalSemaphoresWaitNodeSetParams(
    cudaGraphNode_t node, const struct cudaExternalSemaphoreWaitNodeParams *params);
CARMINE_API cudaGraphExecExternalSemaphoresWaitNodeSetParams(
    cudaGraphExec_t exec, cudaGraphNode_t node,
    const struct cudaExternalSemaphoreWaitNodeParams *params);
CARMINE_API cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                     void *to, const void *from, size_t size,
                                     enum cudaMemcpyKind kind);
CARMINE_API cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from,
                                           size_t size, enum cudaMemcpyKind kind);
CARMINE_API cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t exec, cudaGraphNode_t node, void *to,
                                               const void *from, size_t size,
                                               enum cudaMemcpyKind kind);
CARMINE_API cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                           const cudaGraphNode_t *dependencies,
                                           size_t dependencyCount, const void *symbol,
                                           const void *from, size_t size, size_t offset,
                                           enum cudaMemcpyKind kind);
CARMINE_API cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void *symbol,
                                                 const void *from, size_t size, size_t offset,
                                                 enum cudaMemcpyKind kind);
CARMINE_API cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                     const void *symbol, const void *from,
                                                     size_t size, size_t offset,
                                                     enum cudaMemcpyKind kind);
CARMINE_API cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                             const cudaGraphNode_t *dependencies,
                                             size_t dependencyCount, void *to, const void *symbol,
                                             size_t size, size_t offset, enum cudaMemcpyKind kind);
CARMINE_API cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to,
                                                   const void *symbol, size_t size, size_t offset,
                                                   enum cudaMemcpyKind kind);
CARMINE_API cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                       void *to, const void *symbol, size_t size,
                                                       size_t offset, enum cudaMemcpyKind kind);
CARMINE_API cudaGraphAddEventRecordNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                        const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                        cudaEvent_t event);
CARMINE_API cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event);
CARMINE_API cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event);
CARMINE_API cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                 cudaEvent_t event);
CARMINE_API cudaGraphAddEventWaitNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                      const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                      cudaEvent_t event);
CARMINE_API cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event);
CARMINE_API cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event);
CARMINE_API cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t exec, cudaGraphNode_t node,
                                               cudaEvent_t event);
CARMINE_API cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue *value);
CARMINE_API cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue *value);
CARMINE_API cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from);
CARMINE_API cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                       cudaGraph_t child);
CARMINE_API cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child);
CARMINE_API cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                 cudaGraph_t child);
CARMINE_API cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                     struct cudaMemAllocNodeParams *params);
CARMINE_API cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           struct cudaMemAllocNodeParams *params);
CARMINE_API cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t dependencyCount,
                                    void *address);
CARMINE_API cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *address);
CARMINE_API cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned initial CARMINE_DEFAULT(0),
                                             unsigned flags CARMINE_DEFAULT(0));

/* Executable graphs */
CARMINE_API cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                 unsigned long long flags CARMINE_DEFAULT(0));
CARMINE_API cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags CARMINE_DEFAULT(0));
CARMINE_API cudaGraphInstantiateWithParams(cudaGraphExec_t *exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *params);
CARMINE_API cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long *flags);
CARMINE_API cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *result);
CARMINE_API cudaGraphExecDestroy(cudaGraphExec_t exec);
CARMINE_API cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned *enabled);
CARMINE_API cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned enabled);
CARMINE_API cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream);
CARMINE_API cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream);
CARMINE_API cudaDeviceGraphMemTrim(int device);
CARMINE_API cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value);
CARMINE_API cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value);

/* Objects whose life a graph prolongs */
CARMINE_API cudaUserObjectCreate(cudaUserObject_t *object, void *data, cudaHostFn_t destroy,
                                 unsigned references, unsigned flags);
CARMINE_API cudaUserObjectRetain(cudaUserObject_t object, unsigned count CARMINE_DEFAULT(1));
CARMINE_API cudaUserObjectRelease(cudaUserObject_t object, unsigned count CARMINE_DEFAULT(1));
CARMINE_API cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object,
                                      unsigned count CARMINE_DEFAULT(1),
                                      unsigned flags CARMINE_DEFAULT(0));
CARMINE_API cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object,
                                       unsigned count CARMINE_DEFAULT(1));
