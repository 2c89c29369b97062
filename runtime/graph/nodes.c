/* The runtime API for each type of node. */
#include "runtime/graph/nodes.h"

#include "runtime/graph/conditional.h"
#include "runtime/graph/memory.h"
#include "runtime/runtime_api/copies.h"

#include <stdlib.h>
#include <string.h>

cudaError_t node_add(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                     const cudaGraphEdgeData *edges, size_t count, const struct work *work) {
    FIND_GRAPH(found, graph);
    return graph_add_node(found, dependencies, edges, count, work, (struct node **)node);
}

cudaError_t node_set(cudaGraphNode_t node, const struct work *work) {
    FIND_NODE(found, node);
    return work_replace(&found->work, work);
}

static cudaError_t work_of_3d(const struct cudaMemcpy3DParms *params, struct work *work) {
    struct copy copy;
    TRY(describe_3d_copy(params, &copy));
    TRY(work_of_copy(copy, params->kind, work));
    work->stated = STATED_BY_RUNTIME;
    work->runtime_copy = *params;
    return cudaSuccess;
}

static cudaError_t work_of_linear(struct copy copy, enum cudaMemcpyKind kind, struct work *work) {
    struct cudaMemcpy3DParms params = node_linear_copy(&copy);
    params.kind = kind;
    return work_of_3d(&params, work);
}

static cudaError_t work_to_symbol(const void *symbol, const void *from, size_t size, size_t offset,
                                  enum cudaMemcpyKind kind, struct work *work) {
    struct copy copy;
    TRY(describe_copy_to_symbol(symbol, from, size, offset, kind, &copy));
    return work_of_linear(copy, kind, work);
}

static cudaError_t work_from_symbol(void *to, const void *symbol, size_t size, size_t offset,
                                    enum cudaMemcpyKind kind, struct work *work) {
    struct copy copy;
    TRY(describe_copy_from_symbol(to, symbol, size, offset, kind, &copy));
    return work_of_linear(copy, kind, work);
}

/* cudaGraphAdd<Type>Node<Form>, cudaGraph<Type>Node<Setter><Form> and its twin for an exec. */
#define NODE_TYPE(Type, Setter, Form, parameters, describe)                                        \
    DEFINE_ADD(cudaError_t, cudaGraphAdd##Type##Node##Form, parameters, describe)                  \
    DEFINE_SET(cudaError_t, cudaGraph##Type##Node##Setter##Form, parameters, describe)             \
    DEFINE_SET_IN_EXEC(cudaError_t, cudaGraphExec##Type##Node##Setter##Form, parameters, describe)

NODE_TYPE(Kernel, SetParams, , (const struct cudaKernelNodeParams *params),
          work_of_kernel(params, NULL, &work))
NODE_TYPE(Memcpy, SetParams, , (const struct cudaMemcpy3DParms *params), work_of_3d(params, &work))
NODE_TYPE(Memcpy, SetParams, 1D,
          (void *to, const void *from, size_t size, enum cudaMemcpyKind kind),
          work_of_linear(linear_copy(to, from, size), kind, &work))
NODE_TYPE(Memcpy, SetParams, ToSymbol,
          (const void *symbol, const void *from, size_t size, size_t offset,
           enum cudaMemcpyKind kind),
          work_to_symbol(symbol, from, size, offset, kind, &work))
NODE_TYPE(Memcpy, SetParams, FromSymbol,
          (void *to, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind),
          work_from_symbol(to, symbol, size, offset, kind, &work))
NODE_TYPE(Memset, SetParams, , (const struct cudaMemsetParams *params), work_of_fill(params, &work))
NODE_TYPE(Host, SetParams, , (const struct cudaHostNodeParams *params), work_of_host(params, &work))
NODE_TYPE(EventRecord, SetEvent, , (cudaEvent_t event),
          work_of_event(COMMAND_RECORD_EVENT, event, &work))
NODE_TYPE(EventWait, SetEvent, , (cudaEvent_t event),
          work_of_event(COMMAND_WAIT_EVENT, event, &work))
DEFINE_ADD(cudaError_t, cudaGraphAddChildGraphNode, (cudaGraph_t child),
           work_of_child(child, &work))
DEFINE_SET_IN_EXEC(cudaError_t, cudaGraphExecChildGraphNodeSetParams, (cudaGraph_t child),
                   work_of_child(child, &work))

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t dependencyCount) {
    return node_add(node, graph, dependencies, NULL, dependencyCount,
                    &(struct work){.type = cudaGraphNodeTypeEmpty});
}

/* The structs inside cudaGraphNodeParams have the members of their namesakes. */
cudaError_t node_describe(const struct cudaGraphNodeParams *params, struct work *work) {
    VALID(params);
    switch (params->type) {
    case cudaGraphNodeTypeKernel: return work_of_kernel((const void *)&params->kernel, NULL, work);
    case cudaGraphNodeTypeMemcpy: return work_of_3d(&params->memcpy.copyParams, work);
    case cudaGraphNodeTypeMemset: return work_of_fill((const void *)&params->memset, work);
    case cudaGraphNodeTypeHost: return work_of_host((const void *)&params->host, work);
    case cudaGraphNodeTypeEmpty: *work = (struct work){.type = params->type}; return cudaSuccess;
    case cudaGraphNodeTypeWaitEvent:
        return work_of_event(COMMAND_WAIT_EVENT, params->eventWait.event, work);
    case cudaGraphNodeTypeEventRecord:
        return work_of_event(COMMAND_RECORD_EVENT, params->eventRecord.event, work);
    case cudaGraphNodeTypeGraph:
        REQUIRE(params->graph.ownership == cudaGraphChildGraphOwnershipClone, cudaErrorNotSupported,
                "moving a graph into a node is not supported");
        return work_of_child(params->graph.graph, work);
    default:
        VALID((unsigned)params->type < cudaGraphNodeTypeCount);
        return api_fail(cudaErrorNotSupported, "not supported for nodes of type %d", params->type);
    }
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *edges,
                             size_t dependencyCount, struct cudaGraphNodeParams *params) {
    VALID(params);
    if (params->type == cudaGraphNodeTypeMemAlloc)
        return cudaGraphAddMemAllocNode(node, graph, dependencies, dependencyCount,
                                        (void *)&params->alloc);
    if (params->type == cudaGraphNodeTypeMemFree)
        return cudaGraphAddMemFreeNode(node, graph, dependencies, dependencyCount,
                                       params->free.dptr);
    if (params->type == cudaGraphNodeTypeConditional)
        return conditional_add(node, graph, dependencies, edges, dependencyCount,
                               &params->conditional);
    struct work work;
    TRY(node_describe(params, &work));
    return node_add(node, graph, dependencies, edges, dependencyCount, &work);
}

DEFINE_SET(cudaError_t, cudaGraphNodeSetParams, (struct cudaGraphNodeParams * params),
           node_describe(params, &work))
DEFINE_SET_IN_EXEC(cudaError_t, cudaGraphExecNodeSetParams, (struct cudaGraphNodeParams * params),
                   node_describe(params, &work))

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node,
                                         struct cudaKernelNodeParams *params) {
    FIND_NODE_OF_TYPE(found, node, Kernel);
    VALID(params);
    TRY(work_check_alive(&found->work));
    const struct launch *launch = &found->work.command.launch;
    const struct kernel *kernel = work_kernel(&found->work);
    *params = (struct cudaKernelNodeParams){kernel && kernel->stub ? (void *)kernel->stub
                                                                   : launch->function,
                                            launch->grid,
                                            launch->block,
                                            launch->shared_size,
                                            launch->arguments,
                                            NULL};
    return cudaSuccess;
}

static struct cudaPitchedPtr pitched(struct span span, struct cudaExtent extent) {
    size_t rows = extent.depth > 1 ? span.slice_pitch / span.pitch : extent.height;
    return (struct cudaPitchedPtr){span.address, span.pitch, extent.width, rows};
}

struct cudaMemcpy3DParms node_linear_copy(const struct copy *copy) {
    return (struct cudaMemcpy3DParms){.srcPtr = pitched(copy->from, copy->extent),
                                      .dstPtr = pitched(copy->to, copy->extent),
                                      .extent = copy->extent,
                                      .kind = cudaMemcpyDefault};
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, struct cudaMemcpy3DParms *params) {
    FIND_NODE_OF_TYPE(found, node, Memcpy);
    VALID(params);
    *params = found->work.stated == STATED_BY_RUNTIME ? found->work.runtime_copy
                                                      : node_linear_copy(&found->work.command.copy);
    return cudaSuccess;
}

/* A captured fill is given in the smallest element that makes its pattern. */
static struct cudaMemsetParams params_of_fill(const struct fill *fill) {
    uint32_t pattern = (uint32_t)fill->pattern;
    unsigned size = pattern >> 16 != (uint16_t)pattern  ? 4
                    : pattern >> 24 != (uint8_t)pattern ? 2
                                                        : 1;
    return (struct cudaMemsetParams){
        fill->to.address,           fill->to.pitch,
        pattern >> (32 - 8 * size), size,
        fill->extent.width / size,  fill->extent.height * fill->extent.depth};
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, struct cudaMemsetParams *params) {
    FIND_NODE_OF_TYPE(found, node, Memset);
    VALID(params);
    *params = found->work.stated ? found->work.fill : params_of_fill(&found->work.command.fill);
    return cudaSuccess;
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, struct cudaHostNodeParams *params) {
    FIND_NODE_OF_TYPE(found, node, Host);
    VALID(params);
    const struct host_call *call = &found->work.command.host_call;
    *params = (struct cudaHostNodeParams){call->function, call->data};
    return cudaSuccess;
}

#define GETTER(name, Type, Handle, result, member)                                                 \
    cudaError_t name(cudaGraphNode_t node, Handle *result) {                                       \
        FIND_NODE_OF_TYPE(found, node, Type);                                                      \
        VALID(result);                                                                             \
        *result = (Handle)found->work.member;                                                      \
        return cudaSuccess;                                                                        \
    }
GETTER(cudaGraphEventRecordNodeGetEvent, EventRecord, cudaEvent_t, event, command.event)
GETTER(cudaGraphEventWaitNodeGetEvent, WaitEvent, cudaEvent_t, event, command.event)
GETTER(cudaGraphChildGraphNodeGetGraph, Graph, cudaGraph_t, child, child)

static cudaLaunchAttribute *find_attribute(const struct work *work, cudaLaunchAttributeID id) {
    for (size_t i = 0; i < work->attribute_count; i++)
        if (work->attributes[i].id == id) return &work->attributes[i];
    return NULL;
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue *value) {
    FIND_NODE_OF_TYPE(found, node, Kernel);
    VALID(value && attribute &&
          (unsigned)attribute <= cudaLaunchAttributeNvlinkUtilCentricScheduling);
    const cudaLaunchAttribute *set = find_attribute(&found->work, attribute);
    memset(value, 0, sizeof *value);
    if (set) *value = set->val;
    if (attribute == cudaLaunchAttributeCooperative)
        value->cooperative = found->work.command.launch.is_cooperative;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue *value) {
    FIND_NODE_OF_TYPE(found, node, Kernel);
    VALID(value && attribute);
    struct work *work = &found->work;
    TRY(work_check_alive(work));
    cudaLaunchAttribute given = {.id = attribute, .val = *value}, *slot;
    if (attribute == cudaLaunchAttributePriority)
        given.val.priority = stream_clamp_priority(value->priority);
    struct launch launch = work->command.launch;
    cudaEvent_t event = NULL;
    TRY(launch_set_attribute(&launch, &given, &event));
    REQUIRE(!event, cudaErrorInvalidValue, "a node has edges where a launch has events");
    TRY(launch_check(&launch));
    if (!(slot = find_attribute(work, attribute))) {
        slot = reallocarray(work->attributes, work->attribute_count + 1, sizeof *slot);
        ALLOCATED(slot);
        work->attributes = slot;
        slot += work->attribute_count++;
    }
    *slot = given;
    work->command.launch = launch;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
    FIND_NODE_OF_TYPE(target, to, Kernel);
    FIND_NODE_OF_TYPE(source, from, Kernel);
    struct work model = target->work, copy;
    model.attributes = source->work.attributes;
    model.attribute_count = source->work.attribute_count;
    model.command.launch.is_cooperative = source->work.command.launch.is_cooperative;
    TRY(work_copy(&copy, &model));
    work_release(&target->work);
    target->work = copy;
    return cudaSuccess;
}
