/* The API for graphs as a whole, and for their edges. */
#include "runtime/graph/graph.h"

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    VALID(graph && !flags);
    TRY(platform_require());
    return graph_create((struct graph **)graph);
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    VALID(clone);
    FIND_GRAPH(original, graph);
    REQUIRE(!graph_is_unique(original), cudaErrorNotSupported,
            "a graph with memory or conditional nodes cannot be cloned");
    return graph_clone(original, (struct graph **)clone);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    FIND_GRAPH(found, graph);
    REQUIRE(!found->is_capturing, cudaErrorIllegalState, "the graph is being captured");
    REQUIRE(!found->is_embedded, cudaErrorInvalidValue, "a child graph belongs to its node");
    graph_destroy(found);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
    FIND_NODE(found, node);
    REQUIRE(!graph_has_memory_nodes(found->graph), cudaErrorNotSupported,
            "nothing can be removed from a graph with memory nodes");
    graph_remove_node(found);
    return cudaSuccess;
}

/* Fills the user's arrays as all such queries do: with none, it only counts; with more room than
 * items, the rest is cleared. */
struct answer {
    cudaGraphNode_t *nodes, *targets;
    cudaGraphEdgeData *edges;
    size_t *count, given;
    bool loses_data;
};

static void give(struct answer *answer, struct node *node, struct node *target,
                 cudaGraphEdgeData data) {
    size_t at = answer->given++;
    if (!answer->nodes || at >= *answer->count) return;
    answer->nodes[at] = (cudaGraphNode_t)node;
    if (answer->targets) answer->targets[at] = (cudaGraphNode_t)target;
    if (answer->edges) answer->edges[at] = data;
    answer->loses_data |= !answer->edges && (data.type || data.from_port);
}

static cudaError_t finish(struct answer *answer) {
    size_t given = answer->given;
    while (answer->nodes && answer->given < *answer->count)
        give(answer, NULL, NULL, (cudaGraphEdgeData){0});
    if (!answer->nodes || given < *answer->count) *answer->count = given;
    REQUIRE(!answer->loses_data, cudaErrorLossyQuery,
            "an edge has data, and there is no room for it");
    return cudaSuccess;
}

static cudaError_t list_nodes(cudaGraph_t graph, bool only_roots, struct answer answer) {
    VALID(answer.count);
    FIND_GRAPH(found, graph);
    LIST_EACH (node, found->nodes)
        if (!only_roots || !(*node)->in.count) give(&answer, *node, NULL, (cudaGraphEdgeData){0});
    return finish(&answer);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return list_nodes(graph, false, (struct answer){nodes, .count = count});
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return list_nodes(graph, true, (struct answer){nodes, .count = count});
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count) {
    VALID(count && !from == !to && (from || !edges));
    FIND_GRAPH(found, graph);
    struct answer answer = {from, to, edges, .count = count};
    LIST_EACH (node, found->nodes)
        LIST_EACH (edge, (*node)->in) give(&answer, edge->node, *node, edge->data);
    return finish(&answer);
}

static cudaError_t list_neighbours(cudaGraphNode_t node, bool earlier, struct answer answer) {
    VALID(answer.count && (answer.nodes || !answer.edges));
    FIND_NODE(found, node);
    edge_list edges = earlier ? found->in : found->out;
    LIST_EACH (edge, edges) give(&answer, edge->node, NULL, edge->data);
    return finish(&answer);
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count) {
    return list_neighbours(node, true, (struct answer){nodes, NULL, edges, .count = count});
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           cudaGraphEdgeData *edges, size_t *count) {
    return list_neighbours(node, false, (struct answer){nodes, NULL, edges, .count = count});
}

static cudaError_t check_ends(cudaGraph_t graph, const cudaGraphNode_t *from,
                              const cudaGraphNode_t *to, size_t count) {
    FIND_GRAPH(found, graph);
    VALID(!count || (from && to));
    struct node *node;
    for (size_t i = 0; i < count; i++) {
        TRY(graph_own_node(found, from[i], &node));
        TRY(graph_own_node(found, to[i], &node));
    }
    return cudaSuccess;
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count) {
    TRY(check_ends(graph, from, to, count));
    for (size_t i = 0; i < count; i++) {
        cudaError_t error = graph_add_edge((struct node *)from[i], (struct node *)to[i],
                                           edges ? edges[i] : (cudaGraphEdgeData){0});
        while (error && i--) graph_remove_edge((struct node *)from[i], (struct node *)to[i]);
        TRY(error);
    }
    return cudaSuccess;
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count) {
    (void)edges; /* two nodes have at most one edge */
    TRY(check_ends(graph, from, to, count));
    REQUIRE(!graph_has_memory_nodes((struct graph *)graph), cudaErrorNotSupported,
            "nothing can be removed from a graph with memory nodes");
    for (size_t i = 0; i < count; i++)
        REQUIRE(graph_remove_edge((struct node *)from[i], (struct node *)to[i]),
                cudaErrorInvalidValue, "the graph has no such edge");
    return cudaSuccess;
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *found, cudaGraphNode_t node,
                                     cudaGraph_t clone) {
    FIND_NODE(original, node);
    FIND_GRAPH(graph, clone);
    struct node *twin = graph_find_clone(graph, original);
    VALID(found && twin);
    *found = (cudaGraphNode_t)twin;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type) {
    FIND_NODE(found, node);
    VALID(type);
    *type = found->work.type;
    return cudaSuccess;
}
