/* Conditional nodes. A handle is the address of a word in pinned host memory, which kernels store
 * to. The node is host work: it reads the word, and runs a body on a stream of its own.
 * Its `child` holds one child-graph node for each body, so whatever walks graphs reaches them. */
#pragma once

#include "runtime/graph/graph.h"

struct condition {
    unsigned references;
    struct block *word;
    bool assigns_default;
    unsigned default_value;
    enum cudaGraphConditionalNodeType type;
    cudaGraph_t *bodies; /* for the user; NULL until a node takes the handle */
};

void condition_release(struct condition *condition);

cudaError_t conditional_add(cudaGraphNode_t *node, cudaGraph_t graph,
                            const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *edges,
                            size_t count, struct cudaConditionalNodeParams *params);
/* Whether a handle of the graph, or of one inside it, has no node. */
bool conditional_has_unused_handle(const struct graph *graph);
/* Fails when a body holds a type of node that CUDA does not allow there. */
cudaError_t conditional_check_bodies(const struct graph *graph);
/* Enqueues what begins a launch of the graph. */
cudaError_t conditional_assign_defaults(const struct graph *graph, struct stream *stream);
/* Holds the stream until the last body is done. It runs a clone, as the exec may change. */
cudaError_t conditional_run(const struct work *work, struct stream *stream);
