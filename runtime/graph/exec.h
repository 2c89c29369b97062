/* An executable graph: a private, sorted clone. A launch enqueues its nodes' commands at once, so
 * the exec may change or go while that work runs. */
#pragma once

#include "runtime/graph/graph.h"

struct graph_exec {
    struct graph *graph;
    struct graph *source; /* set only for a unique graph */
    unsigned long long flags;
    struct operation *last; /* of the latest launch */
    struct context *last_context;
    bool is_launching; /* enqueueing may give up the lock */
};

/* Waits until no other thread is launching it. */
cudaError_t exec_find(cudaGraphExec_t handle, struct graph_exec **exec);
void exec_end_launch(struct graph_exec *exec);
/* Enqueues the nodes of a sorted graph. */
cudaError_t graph_run(const struct graph *graph, struct stream *stream);

#define FIND_EXEC(name, handle)                                                                    \
    struct graph_exec *name;                                                                       \
    TRY(exec_find(handle, &name))
