/* Launching a graph. A chain of nodes stays in one stream, beginning with the user's; other
 * branches get streams of their own for this launch, so that they can overlap. */
#include "runtime/graph/capture.h"
#include "runtime/graph/conditional.h"
#include "runtime/graph/exec.h"
#include "runtime/graph/memory.h"

#include <stdlib.h>

/* Beyond this many, branches share streams, and one may wait behind another. */
enum { MAX_LANES = 16 };

struct lane {
    struct stream *stream;
    const struct node *last;
};

struct run {
    LIST(struct lane) lanes; /* the first is the launching stream's */
    struct operation *start; /* what that stream held before */
    struct step {
        size_t lane;
        struct operation *end; /* set when its lane goes on to a node that is not its only heir */
    } *steps;                  /* one for each node */
};

static struct context *context_of(const struct lane *lane) {
    return lane->stream->resource.context;
}

static cudaError_t add_lane(struct run *run, struct context *context) {
    RESERVE(run->lanes);
    struct lane *lane = &run->lanes.items[run->lanes.count];
    lane->last = NULL;
    TRY(context_check(context));
    TRY(stream_create(context, cudaStreamNonBlocking, run->lanes.items[0].stream->priority,
                      &lane->stream));
    lane->stream->is_past_gate = run->lanes.items[0].stream->is_past_gate;
    run->lanes.count++;
    return stream_mark(lane->stream, run->start, false, NULL);
}

static cudaError_t choose_lane(struct run *run, const struct node *node, size_t *chosen) {
    struct context *context = node->work.context;
    LIST_EACH (edge, node->in) {
        const struct lane *lane = &run->lanes.items[ *chosen = run->steps[edge->node->index].lane];
        if (lane->last == edge->node && (!context || context == context_of(lane)))
            return cudaSuccess;
    }
    if (!context) context = context_of(run->lanes.items);
    *chosen = run->lanes.items[0].last ? node->index % run->lanes.count : 0;
    const struct lane *spare = &run->lanes.items[*chosen];
    if (context == context_of(spare) && (!spare->last || run->lanes.count >= MAX_LANES))
        return cudaSuccess;
    *chosen = run->lanes.count;
    return add_lane(run, context);
}

static cudaError_t run_work(const struct work *work, struct stream *stream) {
    if (work->condition) return conditional_run(work, stream);
    if (work->child) return graph_run(work->child, stream);
    if (work->memory) graph_memory_set_live(work->memory, work->type == cudaGraphNodeTypeMemAlloc);
    if (work->memory || work->type == cudaGraphNodeTypeEmpty) return cudaSuccess;
    TRY(work_check_alive(work));
    return command_run(stream, &work->command);
}

static cudaError_t run_node(struct run *run, const struct node *node) {
    struct step *step = &run->steps[node->index];
    TRY(choose_lane(run, node, &step->lane));
    struct lane *lane = &run->lanes.items[step->lane];
    /* Retaining an operation costs a packet, which a plain chain is spared. */
    const struct node *last = lane->last;
    if (last && (last->out.count != 1 || last->out.items[0].node != node))
        run->steps[last->index].end = operation_retain(lane->stream->newest);
    lane->last = node;
    LIST_EACH (edge, node->in) {
        const struct step *earlier = &run->steps[edge->node->index];
        const struct lane *other = &run->lanes.items[earlier->lane];
        struct operation *end = other->last == edge->node ? other->stream->newest : earlier->end;
        if (other != lane && !operation_is_done(end))
            TRY(stream_mark(lane->stream, end, false, NULL));
    }
    return node->is_disabled ? cudaSuccess : run_work(&node->work, lane->stream);
}

static cudaError_t run_nodes(struct run *run, const struct graph *graph, struct stream *stream) {
    APPEND(run->lanes, (struct lane){stream, NULL});
    /* A marker, since the stream's last operation leaves out the streams that it is ordered with.
     */
    TRY(stream_mark(stream, NULL, false, &run->start));
    LIST_EACH (node, graph->order) TRY(run_node(run, *node));
    return cudaSuccess;
}

cudaError_t graph_run(const struct graph *graph, struct stream *stream) {
    struct run run = {.steps = calloc(graph->nodes.count + 1, sizeof *run.steps)};
    ALLOCATED(run.steps);
    cudaError_t error = run_nodes(&run, graph, stream);
    for (size_t i = 1; i < run.lanes.count; i++) {
        struct stream *side = run.lanes.items[i].stream;
        cudaError_t joined = stream_mark(stream, side->newest, false, NULL);
        if (!error) error = joined;
        stream_destroy(side);
    }
    for (size_t i = 0; i < graph->nodes.count; i++) operation_release(run.steps[i].end);
    operation_release(run.start);
    free(run.lanes.items);
    free(run.steps);
    return error;
}

/* Everything that can be known to fail fails before anything is enqueued. */
static cudaError_t prepare(const struct graph *graph) {
    LIST_EACH (node, graph->nodes) {
        const struct work *work = &(*node)->work;
        if (work->child) TRY(prepare(work->child));
        TRY(work_check_alive(work));
        if (work->type == cudaGraphNodeTypeKernel)
            TRY(function_load(work->command.launch.function));
    }
    return cudaSuccess;
}

static cudaError_t check_memory(const struct graph_exec *exec) {
    LIST_EACH (node, exec->graph->nodes) {
        const struct graph_memory *memory = (*node)->work.memory;
        if (!memory) continue;
        if ((*node)->work.type == cudaGraphNodeTypeMemAlloc)
            REQUIRE(!memory->is_live || exec->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch,
                    cudaErrorInvalidValue, "what the last launch allocated has not been freed");
        else
            REQUIRE(memory->is_live || memory->has_free_node, cudaErrorInvalidValue,
                    "the graph frees memory that is not allocated");
    }
    return cudaSuccess;
}

/* Launches of one exec never overlap. */
static cudaError_t launch(struct graph_exec *exec, struct stream *stream) {
    TRY(prepare(exec->graph));
    TRY(check_memory(exec));
    if (!operation_is_done(exec->last)) TRY(stream_mark(stream, exec->last, false, NULL));
    TRY(conditional_assign_defaults(exec->graph, stream));
    TRY(graph_run(exec->graph, stream));
    operation_release(exec->last);
    exec->last = operation_retain(stream->newest);
    exec->last_context = stream->resource.context;
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
    FIND_EXEC(found, exec);
    FIND_STREAM(target, stream);
    TRY(capture_check_stream(target));
    found->is_launching = true;
    cudaError_t error = launch(found, target);
    exec_end_launch(found);
    return error;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
    FIND_EXEC(found, exec);
    FIND_STREAM(target, stream);
    TRY(capture_check_stream(target));
    return prepare(found->graph);
}
