#include "runtime/graph/conditional.h"

#include "runtime/core/builtin.h"
#include "runtime/core/log.h"
#include "runtime/graph/exec.h"
#include "runtime/graph/nodes.h"

#include <stdlib.h>

static unsigned *value_of(const struct condition *condition) {
    return (unsigned *)condition->word->memory;
}

void condition_release(struct condition *condition) {
    if (--condition->references) return;
    if (condition->word) handle_remove(HANDLE_CONDITION, value_of(condition), condition);
    block_release(condition->word);
    free((void *)condition->bodies);
    free(condition);
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned initial, unsigned flags) {
    static struct block_cache words; /* graphs belong to no context, so neither can this */
    FIND_GRAPH(found, graph);
    VALID(handle && flags <= cudaGraphCondAssignDefault);
    RESERVE(found->conditions);
    struct condition *made = malloc(sizeof *made);
    ALLOCATED(made);
    *made = (struct condition){1, .assigns_default = flags, .default_value = initial};
    words.pool = platform.host_memory;
    cudaError_t error = block_take(&words, sizeof initial, &made->word);
    if (!error) error = handle_add(HANDLE_CONDITION, value_of(made), made);
    if (error) {
        condition_release(made);
        return error;
    }
    *value_of(made) = 0;
    *handle = (uintptr_t)value_of(made);
    APPEND(found->conditions, made);
    return cudaSuccess;
}

static cudaError_t add_empty_bodies(struct graph *holder, unsigned count) {
    struct work body = {.type = cudaGraphNodeTypeGraph, .child = &(struct graph){.exec = NULL}};
    while (count--) TRY(graph_add_node(holder, NULL, NULL, 0, &body, &(struct node *){NULL}));
    return cudaSuccess;
}

cudaError_t conditional_add(cudaGraphNode_t *node, cudaGraph_t graph,
                            const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *edges,
                            size_t count, struct cudaConditionalNodeParams *params) {
    static const unsigned most_bodies[] = {
        [cudaGraphCondTypeIf] = 2, [cudaGraphCondTypeWhile] = 1, [cudaGraphCondTypeSwitch] = -1};
    VALID((unsigned)params->type < ARRAY_COUNT(most_bodies) && params->size &&
          params->size <= most_bodies[params->type]);
    struct condition *condition = handle_find(HANDLE_CONDITION, (void *)(uintptr_t)params->handle);
    REQUIRE(condition && !condition->bodies, cudaErrorInvalidValue,
            "%#llx is no live conditional handle, or another node has it", params->handle);
    cudaGraph_t *bodies = (cudaGraph_t *)calloc(params->size, sizeof(cudaGraph_t));
    ALLOCATED(bodies);
    struct work work = {.type = cudaGraphNodeTypeConditional, .condition = condition};
    cudaError_t error = graph_create(&work.child);
    if (!error) error = add_empty_bodies(work.child, params->size);
    if (!error) error = node_add(node, graph, dependencies, edges, count, &work);
    if (work.child) graph_destroy(work.child);
    if (error) {
        free((void *)bodies);
        return error;
    }
    LIST_EACH (body, ((struct node *)*node)->work.child->nodes)
        bodies[(*body)->index] = (cudaGraph_t)(*body)->work.child;
    condition->type = params->type;
    condition->bodies = params->phGraph_out = bodies;
    return cudaSuccess;
}

bool conditional_has_unused_handle(const struct graph *graph) {
    LIST_EACH (condition, graph->conditions)
        if (!(*condition)->bodies) return true;
    LIST_EACH (node, graph->nodes)
        if ((*node)->work.child && conditional_has_unused_handle((*node)->work.child)) return true;
    return false;
}

static cudaError_t check_nodes(const struct graph *graph, bool is_in_body) {
    LIST_EACH (node, graph->nodes) {
        const struct work *work = &(*node)->work;
        if (work->child)
            TRY(check_nodes(work->child, is_in_body || work->condition));
        else
            REQUIRE(!is_in_body || work->type <= cudaGraphNodeTypeMemset ||
                        work->type == cudaGraphNodeTypeEmpty,
                    cudaErrorInvalidValue, "a conditional's body cannot hold a node of type %d",
                    work->type);
    }
    return cudaSuccess;
}

cudaError_t conditional_check_bodies(const struct graph *graph) {
    return check_nodes(graph, false);
}

cudaError_t conditional_assign_defaults(const struct graph *graph, struct stream *stream) {
    LIST_EACH (each, graph->conditions) {
        const struct condition *condition = *each;
        struct fill fill = {{condition->word->memory, sizeof(unsigned), 0},
                            {sizeof(unsigned), 1, 1},
                            condition->default_value * (UINT64_MAX / UINT32_MAX)};
        if (condition->assigns_default) TRY(builtin_fill(stream, &fill));
    }
    LIST_EACH (node, graph->nodes)
        if ((*node)->work.child) TRY(conditional_assign_defaults((*node)->work.child, stream));
    return cudaSuccess;
}

/* NULL when the value chooses none. */
static const struct graph *chosen_body(const struct work *work) {
    unsigned value = *value_of(work->condition);
    size_t index = work->condition->type == cudaGraphCondTypeSwitch ? value : !value;
    return index < work->child->nodes.count ? work->child->nodes.items[index]->work.child : NULL;
}

static cudaError_t run_bodies(const struct work *work, struct stream *stream) {
    for (const struct graph *body; (body = chosen_body(work));) {
        TRY(graph_run(body, stream));
        TRY(operation_wait(stream->newest));
        if (work->condition->type != cudaGraphCondTypeWhile) break;
    }
    return cudaSuccess;
}

struct decision {
    struct work work;
    int priority;
};

/* The launch has returned, so a body that cannot be run fails the context. */
static void decide(void *data, cudaError_t status) {
    struct decision *decision = data;
    struct context *context = decision->work.context;
    struct stream *stream = NULL;
    api_lock();
    if (!status)
        status = stream_create(context, cudaStreamNonBlocking, decision->priority, &stream);
    if (stream) {
        stream->is_past_gate = true;
        status = run_bodies(&decision->work, stream);
        stream_destroy(stream);
    }
    if (status && !context->failure) {
        log_tell("a conditional node's body failed: %s", api_reason(status));
        context_fail(context, status);
    }
    work_release(&decision->work);
    api_unlock();
}

cudaError_t conditional_run(const struct work *work, struct stream *stream) {
    struct decision decision = {.priority = stream->priority};
    TRY(work_copy(&decision.work, work));
    decision.work.context = stream->resource.context;
    cudaError_t error = graph_sort(decision.work.child);
    if (!error) error = stream_run_on_host(stream, decide, &decision, sizeof decision, NULL);
    if (error) work_release(&decision.work);
    return error;
}
