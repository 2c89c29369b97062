/* The driver API for graphs. Most of it differs from the runtime's in the names of its types. */
#include "runtime/driver_api/face.h"
#include "runtime/graph/nodes.h"

/* Both APIs' types for one thing have one layout. */
#define TWIN(pointer) ((void *)(pointer))
#define NODE_HEAD                                                                                  \
    CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t dependencyCount
#define NODE_HEAD_NAMES node, graph, dependencies, dependencyCount

#define SAME(name, parameters, ...)                                                                \
    CUresult cu##name parameters { return cuda##name(__VA_ARGS__); }

// clang-format off
SAME(StreamBeginCapture, (CUstream stream, CUstreamCaptureMode mode), stream, mode)
SAME(StreamBeginCaptureToGraph, (CUstream stream, CUgraph graph, const CUgraphNode *dependencies,
     const CUgraphEdgeData *edges, size_t count, CUstreamCaptureMode mode),
     stream, graph, dependencies, TWIN(edges), count, mode)
SAME(StreamEndCapture, (CUstream stream, CUgraph *graph), stream, graph)
SAME(StreamIsCapturing, (CUstream stream, CUstreamCaptureStatus *status), stream, TWIN(status))
SAME(StreamGetCaptureInfo, (CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
     CUgraph *graph, const CUgraphNode **dependencies, const CUgraphEdgeData **edges, size_t *count),
     stream, TWIN(status), TWIN(id), graph, dependencies, TWIN(edges), count)
SAME(StreamUpdateCaptureDependencies, (CUstream stream, CUgraphNode *dependencies,
     const CUgraphEdgeData *edges, size_t count, unsigned flags),
     stream, dependencies, TWIN(edges), count, flags)
SAME(ThreadExchangeStreamCaptureMode, (CUstreamCaptureMode *mode), TWIN(mode))

SAME(GraphCreate, (CUgraph *graph, unsigned flags), graph, flags)
SAME(GraphClone, (CUgraph *clone, CUgraph graph), clone, graph)
SAME(GraphDestroy, (CUgraph graph), graph)
SAME(GraphDebugDotPrint, (CUgraph graph, const char *path, unsigned flags), graph, path, flags)
SAME(GraphGetNodes, (CUgraph graph, CUgraphNode *nodes, size_t *count), graph, nodes, count)
SAME(GraphGetRootNodes, (CUgraph graph, CUgraphNode *nodes, size_t *count), graph, nodes, count)
SAME(GraphGetEdges, (CUgraph graph, CUgraphNode *from, CUgraphNode *to, CUgraphEdgeData *edges,
     size_t *count), graph, from, to, TWIN(edges), count)
SAME(GraphAddDependencies, (CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
     const CUgraphEdgeData *edges, size_t count), graph, from, to, TWIN(edges), count)
SAME(GraphRemoveDependencies, (CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
     const CUgraphEdgeData *edges, size_t count), graph, from, to, TWIN(edges), count)
SAME(GraphNodeGetDependencies, (CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
     size_t *count), node, nodes, TWIN(edges), count)
SAME(GraphNodeGetDependentNodes, (CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
     size_t *count), node, nodes, TWIN(edges), count)
SAME(GraphNodeFindInClone, (CUgraphNode *found, CUgraphNode node, CUgraph clone), found, node, clone)
SAME(GraphNodeGetType, (CUgraphNode node, CUgraphNodeType *type), node, TWIN(type))
SAME(GraphDestroyNode, (CUgraphNode node), node)

SAME(GraphAddEmptyNode, (NODE_HEAD), NODE_HEAD_NAMES)
SAME(GraphMemsetNodeGetParams, (CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *params), node, TWIN(params))
SAME(GraphMemsetNodeSetParams, (CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *params),
     node, TWIN(params))
SAME(GraphAddHostNode, (NODE_HEAD, const CUDA_HOST_NODE_PARAMS *params), NODE_HEAD_NAMES, TWIN(params))
SAME(GraphHostNodeGetParams, (CUgraphNode node, CUDA_HOST_NODE_PARAMS *params), node, TWIN(params))
SAME(GraphHostNodeSetParams, (CUgraphNode node, const CUDA_HOST_NODE_PARAMS *params), node, TWIN(params))
SAME(GraphExecHostNodeSetParams, (CUgraphExec exec, CUgraphNode node,
     const CUDA_HOST_NODE_PARAMS *params), exec, node, TWIN(params))

#define EVENT_NODE(Type)                                                                           \
    SAME(GraphAdd##Type##Node, (NODE_HEAD, CUevent event), NODE_HEAD_NAMES, event)                 \
    SAME(Graph##Type##NodeGetEvent, (CUgraphNode node, CUevent *event), node, event)               \
    SAME(Graph##Type##NodeSetEvent, (CUgraphNode node, CUevent event), node, event)                \
    SAME(GraphExec##Type##NodeSetEvent, (CUgraphExec exec, CUgraphNode node, CUevent event),       \
         exec, node, event)
EVENT_NODE(EventRecord)
EVENT_NODE(EventWait)

SAME(GraphKernelNodeGetAttribute, (CUgraphNode node, CUkernelNodeAttrID attribute,
     CUkernelNodeAttrValue *value), node, attribute, TWIN(value))
SAME(GraphKernelNodeSetAttribute, (CUgraphNode node, CUkernelNodeAttrID attribute,
     const CUkernelNodeAttrValue *value), node, attribute, TWIN(value))
SAME(GraphKernelNodeCopyAttributes, (CUgraphNode to, CUgraphNode from), to, from)
SAME(GraphAddChildGraphNode, (NODE_HEAD, CUgraph child), NODE_HEAD_NAMES, child)
SAME(GraphChildGraphNodeGetGraph, (CUgraphNode node, CUgraph *child), node, child)
SAME(GraphExecChildGraphNodeSetParams, (CUgraphExec exec, CUgraphNode node, CUgraph child),
     exec, node, child)
SAME(GraphAddMemAllocNode, (NODE_HEAD, CUDA_MEM_ALLOC_NODE_PARAMS *params), NODE_HEAD_NAMES, TWIN(params))
SAME(GraphMemAllocNodeGetParams, (CUgraphNode node, CUDA_MEM_ALLOC_NODE_PARAMS *params),
     node, TWIN(params))
SAME(GraphAddMemFreeNode, (NODE_HEAD, CUdeviceptr address), NODE_HEAD_NAMES, TWIN(address))
SAME(GraphMemFreeNodeGetParams, (CUgraphNode node, CUdeviceptr *address), node, address)

SAME(GraphInstantiateWithFlags, (CUgraphExec *exec, CUgraph graph, unsigned long long flags),
     exec, graph, flags)
SAME(GraphInstantiateWithParams, (CUgraphExec *exec, CUgraph graph,
     CUDA_GRAPH_INSTANTIATE_PARAMS *params), exec, graph, TWIN(params))
SAME(GraphExecGetFlags, (CUgraphExec exec, cuuint64_t *flags), exec, TWIN(flags))
SAME(GraphExecUpdate, (CUgraphExec exec, CUgraph graph, CUgraphExecUpdateResultInfo *result),
     exec, graph, TWIN(result))
SAME(GraphExecDestroy, (CUgraphExec exec), exec)
SAME(GraphNodeGetEnabled, (CUgraphExec exec, CUgraphNode node, unsigned *enabled), exec, node, enabled)
SAME(GraphNodeSetEnabled, (CUgraphExec exec, CUgraphNode node, unsigned enabled), exec, node, enabled)
SAME(GraphUpload, (CUgraphExec exec, CUstream stream), exec, stream)
SAME(GraphLaunch, (CUgraphExec exec, CUstream stream), exec, stream)
SAME(DeviceGraphMemTrim, (CUdevice device), device)
SAME(DeviceGetGraphMemAttribute, (CUdevice device, CUgraphMem_attribute attribute, void *value),
     device, attribute, value)
SAME(DeviceSetGraphMemAttribute, (CUdevice device, CUgraphMem_attribute attribute, void *value),
     device, attribute, value)

SAME(UserObjectCreate, (CUuserObject *object, void *data, CUhostFn destroy, unsigned references,
     unsigned flags), object, data, destroy, references, flags)
SAME(UserObjectRetain, (CUuserObject object, unsigned count), object, count)
SAME(UserObjectRelease, (CUuserObject object, unsigned count), object, count)
SAME(GraphRetainUserObject, (CUgraph graph, CUuserObject object, unsigned count, unsigned flags),
     graph, object, count, flags)
SAME(GraphReleaseUserObject, (CUgraph graph, CUuserObject object, unsigned count),
     graph, object, count)
// clang-format on

static cudaError_t work_of_driver_kernel(const CUDA_KERNEL_NODE_PARAMS *params, struct work *work) {
    VALID(params && (params->func || params->kern));
    const struct function *function = handle_find(HANDLE_FUNCTION, params->func);
    struct context *context = function ? function->module->resource.context : NULL;
    if (!context) TRY(context_find(params->func ? NULL : params->ctx, &context));
    struct cudaKernelNodeParams same = {params->func ? TWIN(params->func) : TWIN(params->kern),
                                        {params->gridDimX, params->gridDimY, params->gridDimZ},
                                        {params->blockDimX, params->blockDimY, params->blockDimZ},
                                        params->sharedMemBytes,
                                        params->kernelParams,
                                        params->extra};
    return work_of_kernel(&same, context, work);
}

static cudaError_t work_of_driver_copy(const CUDA_MEMCPY3D *params, CUcontext context,
                                       struct work *work) {
    VALID(params);
    struct copy copy;
    enum cudaMemcpyKind kind;
    TRY(driver_describe_copy(params, &copy, &kind));
    TRY(work_of_copy(copy, kind, work));
    work->stated = STATED_BY_DRIVER;
    work->driver_copy = *params;
    return context_find(context, &work->context);
}

static cudaError_t work_of_driver_fill(const void *params, CUcontext context, struct work *work) {
    TRY(work_of_fill(params, work));
    return context_find(context, &work->context);
}

DEFINE_ADD(CUresult, cuGraphAddKernelNode, (const CUDA_KERNEL_NODE_PARAMS *params),
           work_of_driver_kernel(params, &work))
DEFINE_SET(CUresult, cuGraphKernelNodeSetParams, (const CUDA_KERNEL_NODE_PARAMS *params),
           work_of_driver_kernel(params, &work))
DEFINE_SET_IN_EXEC(CUresult, cuGraphExecKernelNodeSetParams,
                   (const CUDA_KERNEL_NODE_PARAMS *params), work_of_driver_kernel(params, &work))
DEFINE_ADD(CUresult, cuGraphAddMemcpyNode, (const CUDA_MEMCPY3D *params, CUcontext context),
           work_of_driver_copy(params, context, &work))
DEFINE_SET(CUresult, cuGraphMemcpyNodeSetParams, (const CUDA_MEMCPY3D *params),
           work_of_driver_copy(params, NULL, &work))
DEFINE_SET_IN_EXEC(CUresult, cuGraphExecMemcpyNodeSetParams,
                   (const CUDA_MEMCPY3D *params, CUcontext context),
                   work_of_driver_copy(params, context, &work))
DEFINE_ADD(CUresult, cuGraphAddMemsetNode,
           (const CUDA_MEMSET_NODE_PARAMS *params, CUcontext context),
           work_of_driver_fill(params, context, &work))
DEFINE_SET_IN_EXEC(CUresult, cuGraphExecMemsetNodeSetParams,
                   (const CUDA_MEMSET_NODE_PARAMS *params, CUcontext context),
                   work_of_driver_fill(params, context, &work))

/* The other types of node are laid out as the runtime's. */
static cudaError_t work_of_any(const CUgraphNodeParams *params, struct work *work) {
    VALID(params);
    switch (params->type) {
    case CU_GRAPH_NODE_TYPE_KERNEL: return work_of_driver_kernel(&params->kernel, work);
    case CU_GRAPH_NODE_TYPE_MEMCPY:
        return work_of_driver_copy(&params->memcpy.copyParams, params->memcpy.copyCtx, work);
    case CU_GRAPH_NODE_TYPE_MEMSET:
        return work_of_driver_fill(&params->memset, params->memset.ctx, work);
    default: return node_describe(TWIN(params), work);
    }
}

CUresult cuGraphAddNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                        const CUgraphEdgeData *edges, size_t dependencyCount,
                        CUgraphNodeParams *params) {
    if (params && params->type > CU_GRAPH_NODE_TYPE_MEMSET)
        return cudaGraphAddNode(node, graph, dependencies, TWIN(edges), dependencyCount,
                                TWIN(params));
    struct work work;
    TRY(work_of_any(params, &work));
    return node_add(node, graph, dependencies, TWIN(edges), dependencyCount, &work);
}

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph,
                                        CUcontext context, unsigned initial, unsigned flags) {
    TRY(context_find(context, &(struct context *){NULL}));
    return cudaGraphConditionalHandleCreate(TWIN(handle), graph, initial, flags);
}

DEFINE_SET(CUresult, cuGraphNodeSetParams, (CUgraphNodeParams * params), work_of_any(params, &work))
DEFINE_SET_IN_EXEC(CUresult, cuGraphExecNodeSetParams, (CUgraphNodeParams * params),
                   work_of_any(params, &work))

CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *params) {
    FIND_NODE_OF_TYPE(found, node, Kernel);
    VALID(params);
    TRY(work_check_alive(&found->work));
    const struct launch *launch = &found->work.command.launch;
    *params = (CUDA_KERNEL_NODE_PARAMS){TWIN(launch->function),
                                        launch->grid.x,
                                        launch->grid.y,
                                        launch->grid.z,
                                        launch->block.x,
                                        launch->block.y,
                                        launch->block.z,
                                        launch->shared_size,
                                        launch->arguments,
                                        NULL,
                                        TWIN(work_kernel(&found->work)),
                                        TWIN(found->work.context)};
    return CUDA_SUCCESS;
}

CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *params) {
    FIND_NODE_OF_TYPE(found, node, Memcpy);
    VALID(params);
    struct cudaMemcpy3DParms linear = node_linear_copy(&found->work.command.copy);
    *params = (CUDA_MEMCPY3D){
        .srcMemoryType = CU_MEMORYTYPE_UNIFIED,
        .srcDevice = (CUdeviceptr)linear.srcPtr.ptr,
        .srcPitch = linear.srcPtr.pitch,
        .srcHeight = linear.srcPtr.ysize,
        .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
        .dstDevice = (CUdeviceptr)linear.dstPtr.ptr,
        .dstPitch = linear.dstPtr.pitch,
        .dstHeight = linear.dstPtr.ysize,
        .WidthInBytes = linear.extent.width,
        .Height = linear.extent.height,
        .Depth = linear.extent.depth,
    };
    if (found->work.stated == STATED_BY_DRIVER) *params = found->work.driver_copy;
    return CUDA_SUCCESS;
}
