#include "runtime/graph/exec.h"

#include "runtime/graph/conditional.h"
#include "runtime/graph/memory.h"
#include "runtime/graph/nodes.h"

static pthread_cond_t launch_ended = PTHREAD_COND_INITIALIZER;

cudaError_t exec_find(cudaGraphExec_t handle, struct graph_exec **exec) {
    while ((*exec = handle_find(HANDLE_GRAPH_EXEC, handle)) && (*exec)->is_launching)
        api_wait(&launch_ended, 0);
    REQUIRE(*exec, cudaErrorInvalidValue, "%p is no live executable graph", (void *)handle);
    return cudaSuccess;
}

void exec_end_launch(struct graph_exec *exec) {
    exec->is_launching = false;
    pthread_cond_broadcast(&launch_ended);
}

static cudaError_t clone_sorted(const struct graph *graph, struct graph **clone) {
    REQUIRE(!conditional_has_unused_handle(graph), cudaErrorInvalidValue,
            "a conditional handle of the graph has no node");
    TRY(conditional_check_bodies(graph));
    TRY(graph_clone(graph, clone));
    (*clone)->is_embedded = true;
    cudaError_t error = graph_sort(*clone);
    if (error) graph_destroy(*clone);
    return error;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                 unsigned long long flags) {
    FIND_GRAPH(source, graph);
    VALID(exec && flags < 2 * cudaGraphInstantiateFlagUseNodePriority &&
          !(flags & cudaGraphInstantiateFlagUpload));
    REQUIRE(!(flags & cudaGraphInstantiateFlagDeviceLaunch), cudaErrorNotSupported,
            "launching graphs from the device is not supported");
    REQUIRE(!source->exec, cudaErrorNotSupported,
            "a graph with memory or conditional nodes can have one instance at a time");
    struct graph *clone;
    TRY(clone_sorted(source, &clone));
    struct graph_exec *made = handle_new(HANDLE_GRAPH_EXEC, sizeof *made);
    if (!made) graph_destroy(clone);
    ALLOCATED(made);
    *made = (struct graph_exec){.graph = clone, .flags = flags};
    if (graph_is_unique(source)) (made->source = source)->exec = made;
    *exec = (cudaGraphExec_t)made;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiate(exec, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *params) {
    VALID(params);
    cudaError_t error =
        cudaGraphInstantiate(exec, graph, params->flags & ~cudaGraphInstantiateFlagUpload);
    params->errNode_out = NULL;
    params->result_out = error ? cudaGraphInstantiateError : cudaGraphInstantiateSuccess;
    const struct graph *source = handle_find(HANDLE_GRAPH, graph);
    if (error && source && conditional_has_unused_handle(source))
        params->result_out = cudaGraphInstantiateConditionalHandleUnused;
    if (error || !(params->flags & cudaGraphInstantiateFlagUpload)) return error;
    return cudaGraphUpload(*exec, params->uploadStream);
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long *flags) {
    FIND_EXEC(found, exec);
    VALID(flags);
    *flags = found->flags;
    return cudaSuccess;
}

static bool holds_counted_objects(const struct graph *graph) {
    LIST_EACH (node, graph->nodes)
        if ((*node)->work.child && holds_counted_objects((*node)->work.child)) return true;
    return graph->objects.count || graph->conditions.count;
}

static void destroy_later(void *data, cudaError_t status) {
    (void)status;
    api_lock();
    graph_destroy(*(struct graph **)data);
    api_unlock();
}

/* Freeing memory waits for all of its device's work, so destroy_later would wait for itself. */
static void release_memory(struct graph *graph) {
    LIST_EACH (node, graph->nodes) {
        struct graph_memory *memory = (*node)->work.memory;
        (*node)->work.memory = NULL;
        if (memory) graph_memory_release(memory);
    }
}

/* User objects and conditions must outlive the launches that are still running. */
static void retire(struct graph *graph, const struct graph_exec *exec) {
    release_memory(graph);
    struct stream *stream = NULL;
    bool is_deferred = holds_counted_objects(graph) && !operation_is_done(exec->last) &&
                       !stream_create(exec->last_context, cudaStreamNonBlocking, 0, &stream) &&
                       !stream_mark(stream, exec->last, false, NULL) &&
                       !stream_run_on_host(stream, destroy_later, &graph, sizeof(void *), NULL);
    if (stream) stream_destroy(stream);
    if (!is_deferred) graph_destroy(graph);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
    FIND_EXEC(found, exec);
    struct graph_exec gone = *found;
    handle_delete(HANDLE_GRAPH_EXEC, found);
    if (gone.source) gone.source->exec = NULL;
    retire(gone.graph, &gone);
    operation_release(gone.last);
    return cudaSuccess;
}

static bool same_dependencies(const struct node *old, const struct node *new) {
    if (old->in.count != new->in.count) return false;
    for (size_t i = 0; i < old->in.count; i++)
        if (old->in.items[i].node->index != new->in.items[i].node->index) return false;
    return true;
}

static cudaGraphExecUpdateResultInfo compare_graphs(const struct graph *old,
                                                    const struct graph *new);

static enum cudaGraphExecUpdateResult compare_work(const struct work *old, const struct work *new) {
    if (old->type != new->type) return cudaGraphExecUpdateErrorNodeTypeChanged;
    if (old->condition && old->condition->type != new->condition->type)
        return cudaGraphExecUpdateErrorParametersChanged;
    if (old->child) return compare_graphs(old->child, new->child).result;
    if (old->type != cudaGraphNodeTypeKernel) return cudaGraphExecUpdateSuccess;
    if (old->context != new->context) return cudaGraphExecUpdateErrorUnsupportedFunctionChange;
    return cudaGraphExecUpdateSuccess;
}

/* Nodes pair up in the order of their making. */
static cudaGraphExecUpdateResultInfo compare_graphs(const struct graph *old,
                                                    const struct graph *new) {
    if (old->nodes.count != new->nodes.count)
        return (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateErrorTopologyChanged};
    for (size_t i = 0; i < old->nodes.count; i++) {
        struct node *before = old->nodes.items[i], *after = new->nodes.items[i];
        enum cudaGraphExecUpdateResult result = same_dependencies(before, after)
                                                    ? compare_work(&before->work, &after->work)
                                                    : cudaGraphExecUpdateErrorTopologyChanged;
        if (result) return (cudaGraphExecUpdateResultInfo){result, (cudaGraphNode_t)after, NULL};
    }
    return (cudaGraphExecUpdateResultInfo){0};
}

/* The nodes of the first graph go on naming the exec's, and what is disabled stays so. */
static void inherit(struct graph *heir, const struct graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        struct node *node = heir->nodes.items[i];
        node->original_id = graph->nodes.items[i]->original_id;
        node->is_disabled = graph->nodes.items[i]->is_disabled;
        if (node->work.child) inherit(node->work.child, graph->nodes.items[i]->work.child);
    }
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *result) {
    VALID(result);
    *result = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    FIND_EXEC(found, exec);
    FIND_GRAPH(source, graph);
    *result = compare_graphs(found->graph, source);
    REQUIRE(!result->result, cudaErrorGraphExecUpdateFailure, "the graphs differ in their shape");
    struct graph *old = found->graph, *clone;
    TRY(clone_sorted(source, &clone));
    inherit(clone, old);
    found->graph = clone;
    retire(old, found);
    return cudaSuccess;
}

static cudaError_t find_node(cudaGraphExec_t exec, cudaGraphNode_t handle, struct node **node) {
    FIND_EXEC(found, exec);
    FIND_NODE(original, handle);
    *node = graph_find_clone(found->graph, original);
    REQUIRE(*node, cudaErrorInvalidValue, "the node was not in the graph that was instantiated");
    return cudaSuccess;
}

cudaError_t node_set_in_exec(cudaGraphExec_t exec, cudaGraphNode_t node, const struct work *work) {
    struct node *found;
    TRY(find_node(exec, node, &found));
    REQUIRE(!compare_work(&found->work, work), cudaErrorInvalidValue,
            "a node of an executable graph keeps its type, context and shape");
    if (!work->child) return work_replace(&found->work, work);
    struct graph *clone;
    TRY(clone_sorted(work->child, &clone));
    inherit(clone, found->work.child);
    graph_destroy(found->work.child);
    found->work.child = clone;
    return cudaSuccess;
}

static cudaError_t find_switchable(cudaGraphExec_t exec, cudaGraphNode_t handle,
                                   struct node **node) {
    TRY(find_node(exec, handle, node));
    REQUIRE((*node)->work.type <= cudaGraphNodeTypeMemset, cudaErrorInvalidValue,
            "only kernel, memcpy and memset nodes can be disabled");
    return cudaSuccess;
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned enabled) {
    struct node *found;
    TRY(find_switchable(exec, node, &found));
    found->is_disabled = !enabled;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned *enabled) {
    struct node *found;
    TRY(find_switchable(exec, node, &found));
    VALID(enabled);
    *enabled = !found->is_disabled;
    return cudaSuccess;
}
