/* Graphs: nodes in the order of their making, and the edges between them. */
#pragma once

#include "runtime/graph/work.h"

struct edge {
    struct node *node; /* at the other end */
    cudaGraphEdgeData data;
};

/* These lists are from malloc. */
typedef LIST(struct edge) edge_list;
typedef LIST(struct node *) node_list;

struct node {
    struct graph *graph;
    uint64_t id, original_id; /* the second is of the node that it was cloned from */
    size_t index;             /* in graph->nodes */
    edge_list in, out;
    bool is_disabled;
    struct work work;
};

struct graph {
    node_list nodes;
    node_list order;                     /* dependencies first; set by graph_sort */
    LIST(struct user_object *) objects;  /* one item for each reference */
    LIST(struct condition *) conditions; /* the handles that were made for it */
    bool is_embedded, is_capturing;
    struct graph_exec *exec; /* the one that it may have when it is unique */
};

/* Makes room for one more item of such a list, or returns. */
#define RESERVE(list)                                                                              \
    TRY(list_reserve((void **)&(list).items, (list).count, &(list).capacity,                       \
                     sizeof(__typeof__(*(list).items))))
#define APPEND(list, ...)                                                                          \
    do {                                                                                           \
        RESERVE(list);                                                                             \
        (list).items[(list).count++] = (__VA_ARGS__);                                              \
    } while (0)
cudaError_t list_reserve(void **items, size_t count, size_t *capacity, size_t item_size);

cudaError_t graph_create(struct graph **graph);
cudaError_t graph_clone(const struct graph *graph, struct graph **clone);
void graph_destroy(struct graph *graph);
bool graph_has_memory_nodes(const struct graph *graph);
/* With memory nodes or conditions it cannot be cloned or nested, and has one instance at a time. */
bool graph_is_unique(const struct graph *graph);
/* Its child graphs too. Fails on a cycle. */
cudaError_t graph_sort(struct graph *graph);
/* The clone of `original`, also inside child graphs; or NULL. */
struct node *graph_find_clone(const struct graph *graph, const struct node *original);

/* Copies `work`. `edges` may be NULL. */
cudaError_t graph_add_node(struct graph *graph, const cudaGraphNode_t *dependencies,
                           const cudaGraphEdgeData *edges, size_t count, const struct work *work,
                           struct node **node);
void graph_remove_node(struct node *node);
cudaError_t graph_add_edge(struct node *from, struct node *to, cudaGraphEdgeData data);
/* Returns false when there is none. */
bool graph_remove_edge(struct node *from, struct node *to);
/* The node behind a handle, which must be of `graph`. */
cudaError_t graph_own_node(const struct graph *graph, cudaGraphNode_t handle, struct node **node);

/* Each declares `name`, or returns. CUDA calls a bad graph handle an invalid value. */
#define FIND_IN_GRAPHS(type, name, kind, handle)                                                   \
    type *name = handle_find(kind, handle);                                                        \
    REQUIRE(name, cudaErrorInvalidValue, "%p is no live " #name, (void *)(handle))
#define FIND_GRAPH(name, handle) FIND_IN_GRAPHS(struct graph, name, HANDLE_GRAPH, handle)
#define FIND_NODE(name, handle) FIND_IN_GRAPHS(struct node, name, HANDLE_NODE, handle)
#define FIND_NODE_OF_TYPE(name, handle, wanted)                                                    \
    FIND_NODE(name, handle);                                                                       \
    VALID(name->work.type == cudaGraphNodeType##wanted)
