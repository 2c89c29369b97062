#include "runtime/graph/graph.h"

#include "runtime/graph/conditional.h"
#include "runtime/graph/exec.h"
#include "runtime/graph/user_object.h"

#include <stdlib.h>
#include <string.h>

cudaError_t list_reserve(void **items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return cudaSuccess;
    void *larger = reallocarray(*items, 2 * count + 2, item_size);
    ALLOCATED(larger);
    *items = larger;
    *capacity = 2 * count + 2;
    return cudaSuccess;
}

cudaError_t graph_create(struct graph **graph) {
    *graph = handle_new(HANDLE_GRAPH, sizeof **graph);
    ALLOCATED(*graph);
    return cudaSuccess;
}

static void free_node(struct node *node) {
    struct work work = node->work;
    free(node->in.items);
    free(node->out.items);
    handle_delete(HANDLE_NODE, node);
    work_release(&work);
}

void graph_destroy(struct graph *graph) {
    /* Releasing memory gives up the lock, so the handle goes first. */
    struct graph gone = *graph;
    handle_delete(HANDLE_GRAPH, graph);
    if (gone.exec) gone.exec->source = NULL;
    LIST_EACH (node, gone.nodes) free_node(*node);
    LIST_EACH (object, gone.objects) user_object_release(*object);
    LIST_EACH (condition, gone.conditions) condition_release(*condition);
    free((void *)gone.conditions.items);
    free((void *)gone.nodes.items);
    free((void *)gone.order.items);
    free((void *)gone.objects.items);
}

static cudaError_t copy_contents(struct graph *clone, const struct graph *graph) {
    LIST_EACH (original, graph->nodes) {
        struct node *node;
        TRY(graph_add_node(clone, NULL, NULL, 0, &(*original)->work, &node));
        node->original_id = (*original)->id;
    }
    for (size_t i = 0; i < graph->nodes.count; i++)
        LIST_EACH (edge, graph->nodes.items[i]->in)
            TRY(graph_add_edge(clone->nodes.items[edge->node->index], clone->nodes.items[i],
                               edge->data));
    LIST_EACH (object, graph->objects) {
        APPEND(clone->objects, *object);
        (*object)->references++;
    }
    LIST_EACH (condition, graph->conditions) {
        APPEND(clone->conditions, *condition);
        (*condition)->references++;
    }
    return cudaSuccess;
}

cudaError_t graph_clone(const struct graph *graph, struct graph **clone) {
    struct graph *made;
    TRY(graph_create(&made));
    cudaError_t error = copy_contents(made, graph);
    if (error)
        graph_destroy(made);
    else
        *clone = made;
    return error;
}

bool graph_has_memory_nodes(const struct graph *graph) {
    LIST_EACH (node, graph->nodes)
        if ((*node)->work.memory) return true;
    return false;
}

bool graph_is_unique(const struct graph *graph) {
    LIST_EACH (node, graph->nodes)
        if ((*node)->work.memory || (*node)->work.condition) return true;
    return graph->conditions.count;
}

static cudaError_t fill_order(struct graph *graph, size_t *seen_dependencies) {
    graph->order.count = 0;
    LIST_EACH (node, graph->nodes) {
        if ((*node)->work.child) TRY(graph_sort((*node)->work.child));
        if (!(*node)->in.count) APPEND(graph->order, *node);
    }
    for (size_t next = 0; next < graph->order.count; next++) {
        const struct node *node = graph->order.items[next];
        LIST_EACH (edge, node->out)
            if (++seen_dependencies[edge->node->index] == edge->node->in.count)
                APPEND(graph->order, edge->node);
    }
    REQUIRE(graph->order.count == graph->nodes.count, cudaErrorInvalidValue,
            "the graph has a cycle");
    return cudaSuccess;
}

cudaError_t graph_sort(struct graph *graph) {
    size_t *seen_dependencies = calloc(graph->nodes.count + 1, sizeof(size_t));
    ALLOCATED(seen_dependencies);
    cudaError_t error = fill_order(graph, seen_dependencies);
    free(seen_dependencies);
    return error;
}

struct node *graph_find_clone(const struct graph *graph, const struct node *original) {
    if (original->index < graph->nodes.count &&
        graph->nodes.items[original->index]->original_id == original->id)
        return graph->nodes.items[original->index];
    LIST_EACH (node, graph->nodes) {
        if ((*node)->original_id == original->id) return *node;
        struct node *inner =
            (*node)->work.child ? graph_find_clone((*node)->work.child, original) : NULL;
        if (inner) return inner;
    }
    return NULL;
}

cudaError_t graph_own_node(const struct graph *graph, cudaGraphNode_t handle, struct node **node) {
    *node = handle_find(HANDLE_NODE, handle);
    REQUIRE(*node && (*node)->graph == graph, cudaErrorInvalidValue, "%p is no node of this graph",
            (void *)handle);
    return cudaSuccess;
}

static struct edge *find_edge(edge_list edges, const struct node *node) {
    LIST_EACH (edge, edges)
        if (edge->node == node) return edge;
    return NULL;
}

cudaError_t graph_add_edge(struct node *from, struct node *to, cudaGraphEdgeData data) {
    REQUIRE(from != to && !find_edge(to->in, from), cudaErrorInvalidValue,
            "the edge is a loop, or is there already");
    /* A programmatic edge allows an overlap that need not happen. */
    VALID(data.type <= cudaGraphDependencyTypeProgrammatic && !data.to_port &&
          data.from_port <= cudaGraphKernelNodePortLaunchCompletion);
    RESERVE(from->out);
    APPEND(to->in, (struct edge){from, data});
    APPEND(from->out, (struct edge){to, data});
    return cudaSuccess;
}

static bool unlink_edge(edge_list *edges, const struct node *node) {
    struct edge *edge = find_edge(*edges, node);
    if (edge) memmove(edge, edge + 1, (edges->items + --edges->count - edge) * sizeof *edge);
    return edge;
}

bool graph_remove_edge(struct node *from, struct node *to) {
    return unlink_edge(&to->in, from) && unlink_edge(&from->out, to);
}

static cudaError_t add_dependencies(struct node *node, const cudaGraphNode_t *dependencies,
                                    const cudaGraphEdgeData *edges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        struct node *from;
        TRY(graph_own_node(node->graph, dependencies[i], &from));
        TRY(graph_add_edge(from, node, edges ? edges[i] : (cudaGraphEdgeData){0}));
    }
    return cudaSuccess;
}

cudaError_t graph_add_node(struct graph *graph, const cudaGraphNode_t *dependencies,
                           const cudaGraphEdgeData *edges, size_t count, const struct work *work,
                           struct node **node) {
    static uint64_t last_id;
    VALID(node && (dependencies || !count) && work->child != graph);
    RESERVE(graph->nodes);
    struct node *made = handle_new(HANDLE_NODE, sizeof *made);
    ALLOCATED(made);
    *made = (struct node){.graph = graph, .id = ++last_id, .index = graph->nodes.count};
    cudaError_t error = work_copy(&made->work, work);
    graph->nodes.items[graph->nodes.count++] = made;
    if (!error) error = add_dependencies(made, dependencies, edges, count);
    if (error)
        graph_remove_node(made);
    else
        *node = made;
    return error;
}

void graph_remove_node(struct node *node) {
    LIST_EACH (edge, node->in) unlink_edge(&edge->node->out, node);
    LIST_EACH (edge, node->out) unlink_edge(&edge->node->in, node);
    node_list *nodes = &node->graph->nodes;
    nodes->count--;
    for (size_t i = node->index; i < nodes->count; i++) {
        nodes->items[i] = nodes->items[i + 1];
        nodes->items[i]->index = i;
    }
    free_node(node);
}
