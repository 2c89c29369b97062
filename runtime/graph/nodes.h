/* What both APIs do with a description of a node's work. */
#pragma once

#include "runtime/graph/graph.h"

cudaError_t node_add(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                     const cudaGraphEdgeData *edges, size_t count, const struct work *work);
cudaError_t node_set(cudaGraphNode_t node, const struct work *work);
cudaError_t node_set_in_exec(cudaGraphExec_t exec, cudaGraphNode_t node, const struct work *work);
/* Of any type of node but the memory and conditional nodes. */
cudaError_t node_describe(const struct cudaGraphNodeParams *params, struct work *work);
/* A copy as linear memory, for one that the other API or a capture has described. */
struct cudaMemcpy3DParms node_linear_copy(const struct copy *copy);

#define UNPACK(...) __VA_ARGS__

/* Each defines a function that ends in `parameters`, from which `describe` sets `work`. */
#define DEFINE_ADD(Result, name, parameters, describe)                                             \
    Result name(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,     \
                size_t dependencyCount, UNPACK parameters) {                                       \
        struct work work;                                                                          \
        TRY(describe);                                                                             \
        return node_add(node, graph, dependencies, NULL, dependencyCount, &work);                  \
    }
#define DEFINE_SET(Result, name, parameters, describe)                                             \
    Result name(cudaGraphNode_t node, UNPACK parameters) {                                         \
        struct work work;                                                                          \
        TRY(describe);                                                                             \
        return node_set(node, &work);                                                              \
    }
#define DEFINE_SET_IN_EXEC(Result, name, parameters, describe)                                     \
    Result name(cudaGraphExec_t exec, cudaGraphNode_t node, UNPACK parameters) {                   \
        struct work work;                                                                          \
        TRY(describe);                                                                             \
        return node_set_in_exec(exec, node, &work);                                                \
    }
