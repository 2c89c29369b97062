/* Part of cuda.h: stream capture and graphs. */

CARMINE_DRIVER_API cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode);
CARMINE_DRIVER_API cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph,
                                               const CUgraphNode *dependencies,
                                               const CUgraphEdgeData *edges, size_t count,
                                               CUstreamCaptureMode mode);
CARMINE_DRIVER_API cuStreamEndCapture(CUstream stream, CUgraph *graph);
CARMINE_DRIVER_API cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status);
CARMINE_DRIVER_API cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus *status,
                                          cuuint64_t *id, CUgraph *graph,
                                          const CUgraphNode **dependencies,
                                          const CUgraphEdgeData **edges, size_t *count);
CARMINE_DRIVER_API cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode *dependencies,
                                                     const CUgraphEdgeData *edges, size_t count,
                                                     unsigned flags);
CARMINE_DRIVER_API cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode);

/* Graphs and their shape */
CARMINE_DRIVER_API cuGraphCreate(CUgraph *graph, unsigned flags);
CARMINE_DRIVER_API cuGraphClone(CUgraph *clone, CUgraph graph);
CARMINE_DRIVER_API cuGraphDestroy(CUgraph graph);
CARMINE_DRIVER_API cuGraphDebugDotPrint(CUgraph graph, const char *path, unsigned flags);
CARMINE_DRIVER_API cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count);
CARMINE_DRIVER_API cuGraphGetRootNodes(CUgraph graph, CUgraphNode *nodes, size_t *count);
CARMINE_DRIVER_API cuGraphGetEdges(CUgraph graph, CUgraphNode *from, CUgraphNode *to,
                                   CUgraphEdgeData *edges, size_t *count);
CARMINE_DRIVER_API cuGraphAddDependencies(CUgraph graph, const CUgraphNode *from,
                                          const CUgraphNode *to, const CUgraphEdgeData *edges,
                                          size_t count);
CARMINE_DRIVER_API cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode *from,
                                             const CUgraphNode *to, const CUgraphEdgeData *edges,
                                             size_t count);
CARMINE_DRIVER_API cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode *nodes,
                                              CUgraphEdgeData *edges, size_t *count);
CARMINE_DRIVER_API cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode *nodes,
                                                CUgraphEdgeData *edges, size_t *count);
CARMINE_DRIVER_API cuGraphNodeFindInClone(CUgraphNode *found, CUgraphNode node, CUgraph clone);
CARMINE_DRIVER_API cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type);
CARMINE_DRIVER_API cuGraphDestroyNode(CUgraphNode node);

/* Nodes */
CARMINE_DRIVER_API cuGraphAddNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                  const CUgraphEdgeData *edges, size_t dependencyCount,
                                  CUgraphNodeParams *params);
CARMINE_DRIVER_API cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *params);
CARMINE_DRIVER_API cuGraphExecNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                            CUgraphNodeParams *params);
CARMINE_DRIVER_API cuGraphAddEmptyNode(CUgraphNode *node, CUgraph graph,
                                       const CUgraphNode *dependencies, size_t dependencyCount);
CARMINE_DRIVER_API cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph,
                                        const CUgraphNode *dependencies, size_t dependencyCount,
                                        const CUDA_KERNEL_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphKernelNodeSetParams(CUgraphNode node,
                                              const CUDA_KERNEL_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphExecKernelNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                                  const CUDA_KERNEL_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph,
                                        const CUgraphNode *dependencies, size_t dependencyCount,
                                        const CUDA_MEMCPY3D *params, CUcontext context);
CARMINE_DRIVER_API cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *params);
CARMINE_DRIVER_API cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D *params);
CARMINE_DRIVER_API cuGraphExecMemcpyNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                                  const CUDA_MEMCPY3D *params, CUcontext context);
CARMINE_DRIVER_API cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph,
                                        const CUgraphNode *dependencies, size_t dependencyCount,
                                        const CUDA_MEMSET_NODE_PARAMS *params, CUcontext context);
CARMINE_DRIVER_API cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphMemsetNodeSetParams(CUgraphNode node,
                                              const CUDA_MEMSET_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphExecMemsetNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                                  const CUDA_MEMSET_NODE_PARAMS *params,
                                                  CUcontext context);
CARMINE_DRIVER_API cuGraphAddHostNode(CUgraphNode *node, CUgraph graph,
                                      const CUgraphNode *dependencies, size_t dependencyCount,
                                      const CUDA_HOST_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphHostNodeSetParams(CUgraphNode node, const CUDA_HOST_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphExecHostNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                                const CUDA_HOST_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphAddBatchMemOpNode(CUgraphNode *node, CUgraph graph,
                                            const CUgraphNode *dependencies, size_t dependencyCount,
                                            const CUDA_BATCH_MEM_OP_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphBatchMemOpNodeGetParams(CUgraphNode node,
                                                  CUDA_BATCH_MEM_OP_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphBatchMemOpNodeSetParams(CUgraphNode node,
                                                  const CUDA_BATCH_MEM_OP_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphExecBatchMemOpNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                                      const CUDA_BATCH_MEM_OP_NODE_PARAMS *params);
CARMINE_DRIVER_API
cuGraphAddExternalSemaphoresSignalNode(CUgraphNode *node, CUgraph graph,
                                       const CUgraphNode *dependencies, size_t dependencyCount,
                                       const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *params);
CARMINE_DRIVER_API
cuGraphExternalSemaphoresSignalNodeGetParams(CUgraphNode node,
                                             CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *params);
CARMINE_DRIVER_API
cuGraphExternalSemaphoresSignalNodeSetParams(CUgraphNode node,
                                             const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *params);
CARMINE_DRIVER_API
cuGraphExecExternalSemaphoresSignalNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                                 const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *params);
CARMINE_DRIVER_API
cuGraphAddExternalSemaphoresWaitNode(CUgraphNode *node, CUgraph graph,
                                     const CUgraphNode *dependencies, size_t dependencyCount,
                                     const CUDA_EXT_SEM_WAIT_NODE_PARAMS *params);
CARMINE_DRIVER_API
cuGraphExternalSemaphoresWaitNodeGetParams(CUgraphNode node, CUDA_EXT_SEM_WAIT_NODE_PARAMS *params);
CARMINE_DRIVER_API
cuGraphExternalSemaphoresWaitNodeSetParams(CUgraphNode node,
                                           const CUDA_EXT_SEM_WAIT_NODE_PARAMS *params);
CARMINE_DRIVER_API
cuGraphExecExternalSemaphoresWaitNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                               const CUDA_EXT_SEM_WAIT_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphAddEventRecordNode(CUgraphNode *node, CUgraph graph,
                                             const CUgraphNode *dependencies,
                                             size_t dependencyCount, CUevent event);
CARMINE_DRIVER_API cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent *event);
CARMINE_DRIVER_API cuGraphEventRecordNodeSetEvent(CUgraphNode node, CUevent event);
CARMINE_DRIVER_API cuGraphExecEventRecordNodeSetEvent(CUgraphExec exec, CUgraphNode node,
                                                      CUevent event);
CARMINE_DRIVER_API cuGraphAddEventWaitNode(CUgraphNode *node, CUgraph graph,
                                           const CUgraphNode *dependencies, size_t dependencyCount,
                                           CUevent event);
CARMINE_DRIVER_API cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent *event);
CARMINE_DRIVER_API cuGraphEventWaitNodeSetEvent(CUgraphNode node, CUevent event);
CARMINE_DRIVER_API cuGraphExecEventWaitNodeSetEvent(CUgraphExec exec, CUgraphNode node,
                                                    CUevent event);
CARMINE_DRIVER_API cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                                 CUkernelNodeAttrValue *value);
CARMINE_DRIVER_API cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                                 const CUkernelNodeAttrValue *value);
CARMINE_DRIVER_API cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from);
CARMINE_DRIVER_API cuGraphAddChildGraphNode(CUgraphNode *node, CUgraph graph,
                                            const CUgraphNode *dependencies, size_t dependencyCount,
                                            CUgraph child);
CARMINE_DRIVER_API cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *child);
CARMINE_DRIVER_API cuGraphExecChildGraphNodeSetParams(CUgraphExec exec, CUgraphNode node,
                                                      CUgraph child);
CARMINE_DRIVER_API cuGraphAddMemAllocNode(CUgraphNode *node, CUgraph graph,
                                          const CUgraphNode *dependencies, size_t dependencyCount,
                                          CUDA_MEM_ALLOC_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphMemAllocNodeGetParams(CUgraphNode node,
                                                CUDA_MEM_ALLOC_NODE_PARAMS *params);
CARMINE_DRIVER_API cuGraphAddMemFreeNode(CUgraphNode *node, CUgraph graph,
                                         const CUgraphNode *dependencies, size_t dependencyCount,
                                         CUdeviceptr address);
CARMINE_DRIVER_API cuGraphMemFreeNodeGetParams(CUgraphNode node, CUdeviceptr *address);
CARMINE_DRIVER_API cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph,
                                                  CUcontext context, unsigned initial,
                                                  unsigned flags);

/* Executable graphs */
CARMINE_DRIVER_API cuGraphInstantiateWithFlags(CUgraphExec *exec, CUgraph graph,
                                               unsigned long long flags);
CARMINE_DRIVER_API cuGraphInstantiateWithParams(CUgraphExec *exec, CUgraph graph,
                                                CUDA_GRAPH_INSTANTIATE_PARAMS *params);
CARMINE_DRIVER_API cuGraphExecGetFlags(CUgraphExec exec, cuuint64_t *flags);
CARMINE_DRIVER_API cuGraphExecUpdate(CUgraphExec exec, CUgraph graph,
                                     CUgraphExecUpdateResultInfo *result);
CARMINE_DRIVER_API cuGraphExecDestroy(CUgraphExec exec);
CARMINE_DRIVER_API cuGraphNodeGetEnabled(CUgraphExec exec, CUgraphNode node, unsigned *enabled);
CARMINE_DRIVER_API cuGraphNodeSetEnabled(CUgraphExec exec, CUgraphNode node, unsigned enabled);
CARMINE_DRIVER_API cuGraphUpload(CUgraphExec exec, CUstream stream);
CARMINE_DRIVER_API cuGraphLaunch(CUgraphExec exec, CUstream stream);
CARMINE_DRIVER_API cuDeviceGraphMemTrim(CUdevice device);
CARMINE_DRIVER_API cuDeviceGetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute,
                                                void *value);
CARMINE_DRIVER_API cuDeviceSetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute,
                                                void *value);

/* Objects whose life a graph prolongs */
CARMINE_DRIVER_API cuUserObjectCreate(CUuserObject *object, void *data, CUhostFn destroy,
                                      unsigned references, unsigned flags);
CARMINE_DRIVER_API cuUserObjectRetain(CUuserObject object, unsigned count);
CARMINE_DRIVER_API cuUserObjectRelease(CUuserObject object, unsigned count);
CARMINE_DRIVER_API cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count,
                                           unsigned flags);
CARMINE_DRIVER_API cuGraphReleaseUserObject(CUgraph graph, CUuserObject object, unsigned count);
