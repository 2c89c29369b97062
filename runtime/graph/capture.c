#include "runtime/graph/capture.h"

#include "runtime/graph/nodes.h"

#include <stdlib.h>

struct capture {
    unsigned long long id;
    struct graph *graph;
    bool owns_graph, is_spoilt;
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    struct stream *origin;
    TAILQ_HEAD(, frontier) frontiers;
    TAILQ_ENTRY(capture) link;
};

/* What the next work of a stream will depend on, or what an event has recorded. */
struct frontier {
    struct capture *capture;
    enum handle_kind kind;
    void *owner;
    LIST(cudaGraphNode_t) nodes;
    LIST(cudaGraphEdgeData) edges;
    TAILQ_ENTRY(frontier) link;
};

static TAILQ_HEAD(, capture) captures = TAILQ_HEAD_INITIALIZER(captures);
static _Thread_local enum cudaStreamCaptureMode thread_mode = cudaStreamCaptureModeGlobal;

static struct frontier *of_stream(const struct stream *stream) {
    return TAILQ_EMPTY(&captures) ? NULL : handle_find(HANDLE_CAPTURED_STREAM, stream);
}

static struct frontier *of_event(const struct event *event) {
    return TAILQ_EMPTY(&captures) ? NULL : handle_find(HANDLE_CAPTURED_EVENT, event);
}

bool capture_is_on(const struct stream *stream) { return of_stream(stream); }

static cudaError_t add_frontier(struct capture *capture, enum handle_kind kind, void *owner,
                                struct frontier **frontier) {
    struct frontier *made = calloc(1, sizeof *made);
    ALLOCATED(made);
    cudaError_t error = handle_add(kind, owner, made);
    if (error) free(made);
    TRY(error);
    *made = (struct frontier){.capture = capture, .kind = kind, .owner = owner};
    TAILQ_INSERT_TAIL(&capture->frontiers, made, link);
    *frontier = made;
    return cudaSuccess;
}

static void remove_frontier(struct frontier *frontier) {
    if (!frontier) return;
    TAILQ_REMOVE(&frontier->capture->frontiers, frontier, link);
    handle_remove(frontier->kind, frontier->owner, frontier);
    free((void *)frontier->nodes.items);
    free(frontier->edges.items);
    free(frontier);
}

static cudaError_t extend(struct frontier *frontier, const cudaGraphNode_t *nodes,
                          const cudaGraphEdgeData *edges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_new = true;
        LIST_EACH (node, frontier->nodes) is_new &= *node != nodes[i];
        if (!is_new) continue;
        RESERVE(frontier->nodes);
        APPEND(frontier->edges, edges ? edges[i] : (cudaGraphEdgeData){0});
        APPEND(frontier->nodes, nodes[i]);
    }
    return cudaSuccess;
}

static cudaError_t merge(struct frontier *into, const struct frontier *from) {
    return extend(into, from->nodes.items, from->edges.items, from->nodes.count);
}

static cudaError_t advance(struct frontier *frontier, cudaGraphNode_t node) {
    frontier->nodes.count = frontier->edges.count = 0;
    return extend(frontier, &node, NULL, 1);
}

static cudaError_t spoil(struct capture *capture, cudaError_t status, const char *why) {
    capture->is_spoilt = true;
    return api_fail(status, "%s during a capture", why);
}

static cudaError_t check_sound(const struct frontier *frontier) {
    REQUIRE(!frontier->capture->is_spoilt, cudaErrorStreamCaptureInvalidated,
            "an earlier call has spoilt the capture");
    return cudaSuccess;
}

/* A capture of a blocking stream that the legacy stream would wait for, or NULL. */
static struct capture *blocking_capture(const struct stream *stream) {
    if (stream != stream->resource.context->legacy_stream) return NULL;
    struct capture *capture;
    struct frontier *frontier;
    TAILQ_FOREACH (capture, &captures, link)
        TAILQ_FOREACH (frontier, &capture->frontiers, link) {
            const struct stream *other = frontier->owner;
            if (frontier->kind == HANDLE_CAPTURED_STREAM &&
                !(other->flags & cudaStreamNonBlocking) &&
                other->resource.context == stream->resource.context)
                return capture;
        }
    return NULL;
}

static cudaError_t check_implicit(const struct stream *stream) {
    struct capture *capture = blocking_capture(stream);
    return capture ? spoil(capture, cudaErrorStreamCaptureImplicit, "the legacy stream was used")
                   : cudaSuccess;
}

static cudaError_t add_command(struct frontier *frontier, const struct command *command) {
    TRY(check_sound(frontier));
    if (command->kind == COMMAND_HOST_CALL && command->host_call.callback)
        return spoil(frontier->capture, cudaErrorStreamCaptureUnsupported, "a callback was added");
    struct work work;
    struct node *node;
    TRY(work_of_command(command, &work));
    TRY(graph_add_node(frontier->capture->graph, frontier->nodes.items, frontier->edges.items,
                       frontier->nodes.count, &work, &node));
    return advance(frontier, (cudaGraphNode_t)node);
}

static cudaError_t record(struct frontier *frontier, struct event *event) {
    TRY(check_sound(frontier));
    struct frontier *recorded;
    TRY(add_frontier(frontier->capture, HANDLE_CAPTURED_EVENT, event, &recorded));
    operation_release(event->marker);
    event->marker = NULL;
    return merge(recorded, frontier);
}

/* Waiting for a captured event brings a stream into the capture. */
static cudaError_t join(struct stream *stream, struct event *event) {
    struct frontier *frontier = of_stream(stream), *recorded = of_event(event);
    if (!recorded)
        return event->marker ? spoil(frontier->capture, cudaErrorStreamCaptureIsolation,
                                     "a stream waited for work outside")
                             : cudaSuccess;
    TRY(check_sound(recorded));
    if (stream == stream->resource.context->legacy_stream)
        return spoil(recorded->capture, cudaErrorStreamCaptureImplicit,
                     "the legacy stream was used");
    if (!frontier) TRY(add_frontier(recorded->capture, HANDLE_CAPTURED_STREAM, stream, &frontier));
    if (frontier->capture == recorded->capture) return merge(frontier, recorded);
    recorded->capture->is_spoilt = true;
    return spoil(frontier->capture, cudaErrorStreamCaptureMerge, "another capture was waited for");
}

cudaError_t capture_offer(struct stream *stream, const struct command *command, bool *is_taken) {
    *is_taken = false;
    if (TAILQ_EMPTY(&captures)) return cudaSuccess;
    ALONE();
    TRY(check_implicit(stream));
    struct frontier *frontier = of_stream(stream);
    bool waits = command->kind == COMMAND_WAIT_EVENT;
    if (command->kind == COMMAND_RECORD_EVENT) capture_forget_event(command->event);
    *is_taken = frontier || (waits && of_event(command->event));
    if (!*is_taken) return cudaSuccess;
    if (waits) return join(stream, command->event);
    return command->kind == COMMAND_RECORD_EVENT ? record(frontier, command->event)
                                                 : add_command(frontier, command);
}

cudaError_t capture_external_event(struct stream *stream, const struct command *command) {
    ALONE();
    REQUIRE(of_stream(stream), cudaErrorIllegalState, "only a capture has external events");
    return add_command(of_stream(stream), command);
}

cudaError_t capture_allocate(struct stream *stream, const struct pool *pool, size_t size,
                             void **address) {
    struct frontier *frontier = of_stream(stream);
    TRY(check_sound(frontier));
    REQUIRE(pool->kind == MEMORY_DEVICE, cudaErrorNotSupported,
            "a graph can only allocate device memory");
    struct cudaMemAccessDesc peers[MAX_DEVICES];
    struct cudaMemAllocNodeParams params = {
        .poolProps = {.allocType = cudaMemAllocationTypePinned,
                      .location = {cudaMemLocationTypeDevice, pool->device->ordinal}},
        .accessDescs = peers,
        .bytesize = size};
    for (int i = 0; i < platform.device_count; i++)
        if (pool->peers >> i & 1)
            peers[params.accessDescCount++] = (struct cudaMemAccessDesc){
                {cudaMemLocationTypeDevice, i}, cudaMemAccessFlagsProtReadWrite};
    cudaGraphNode_t node;
    TRY(cudaGraphAddMemAllocNode(&node, (cudaGraph_t)frontier->capture->graph,
                                 frontier->nodes.items, frontier->nodes.count, &params));
    *address = params.dptr;
    return advance(frontier, node);
}

cudaError_t capture_free(struct stream *stream, void *address) {
    struct frontier *frontier = of_stream(stream);
    TRY(check_sound(frontier));
    cudaGraphNode_t node;
    TRY(cudaGraphAddMemFreeNode(&node, (cudaGraph_t)frontier->capture->graph, frontier->nodes.items,
                                frontier->nodes.count, address));
    return advance(frontier, node);
}

cudaError_t capture_check_stream(struct stream *stream) {
    struct frontier *frontier = of_stream(stream);
    return frontier ? spoil(frontier->capture, cudaErrorStreamCaptureUnsupported,
                            "the stream was used in a way that no graph can hold")
                    : check_implicit(stream);
}

cudaError_t capture_check_event(struct event *event) {
    struct frontier *recorded = of_event(event);
    return recorded ? spoil(recorded->capture, cudaErrorCapturedEvent, "a captured event was read")
                    : cudaSuccess;
}

cudaError_t capture_check_context(struct context *context) {
    cudaError_t error = cudaSuccess;
    struct capture *capture;
    TAILQ_FOREACH (capture, &captures, link)
        if (capture->origin->resource.context == context)
            error = spoil(capture, cudaErrorStreamCaptureUnsupported, "the device was waited for");
    return error;
}

cudaError_t capture_check_mode(void) {
    cudaError_t error = cudaSuccess;
    struct capture *capture;
    TAILQ_FOREACH (capture, &captures, link) {
        /* The modes are ordered from the strictest. */
        unsigned laxest = pthread_equal(capture->thread, pthread_self())
                              ? cudaStreamCaptureModeThreadLocal
                              : cudaStreamCaptureModeGlobal;
        if (capture->mode <= laxest && thread_mode <= laxest)
            error = spoil(capture, cudaErrorStreamCaptureUnsupported, "an unsafe call was made");
    }
    return error;
}

/* Returns its graph when that is sound. */
static struct graph *finish(struct capture *capture) {
    while (!TAILQ_EMPTY(&capture->frontiers)) remove_frontier(TAILQ_FIRST(&capture->frontiers));
    TAILQ_REMOVE(&captures, capture, link);
    struct capture ended = *capture;
    free(capture);
    ended.graph->is_capturing = false;
    if (ended.is_spoilt && ended.owns_graph) graph_destroy(ended.graph);
    return ended.is_spoilt ? NULL : ended.graph;
}

void capture_forget_stream(struct stream *stream) {
    struct frontier *frontier = of_stream(stream);
    if (frontier && frontier->capture->origin == stream) {
        frontier->capture->is_spoilt = true;
        finish(frontier->capture);
    } else {
        remove_frontier(frontier);
    }
}

void capture_forget_event(struct event *event) { remove_frontier(of_event(event)); }

static cudaError_t check_nodes(const struct graph *graph, const cudaGraphNode_t *nodes,
                               size_t count) {
    VALID(nodes || !count);
    struct node *node;
    for (size_t i = 0; i < count; i++) TRY(graph_own_node(graph, nodes[i], &node));
    return cudaSuccess;
}

/* With no graph, it makes one. */
static cudaError_t begin(cudaStream_t handle, struct graph *graph, enum cudaStreamCaptureMode mode,
                         struct frontier **frontier) {
    static unsigned long long last_id;
    FIND_STREAM(stream, handle);
    VALID((unsigned)mode <= cudaStreamCaptureModeRelaxed);
    REQUIRE(stream != stream->resource.context->legacy_stream, cudaErrorStreamCaptureUnsupported,
            "the legacy stream cannot be captured");
    REQUIRE(!of_stream(stream), cudaErrorIllegalState, "the stream is being captured already");
    struct capture *capture = calloc(1, sizeof *capture);
    ALLOCATED(capture);
    *capture = (struct capture){
        ++last_id, graph, !graph, .mode = mode, .thread = pthread_self(), .origin = stream};
    TAILQ_INIT(&capture->frontiers);
    cudaError_t error = graph ? cudaSuccess : graph_create(&capture->graph);
    if (error) free(capture);
    TRY(error);
    capture->graph->is_capturing = true;
    TAILQ_INSERT_TAIL(&captures, capture, link);
    if ((error = add_frontier(capture, HANDLE_CAPTURED_STREAM, stream, frontier))) {
        capture->is_spoilt = true;
        finish(capture);
    }
    return error;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    struct frontier *frontier;
    return begin(stream, NULL, mode, &frontier);
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *dependencies,
                                          const cudaGraphEdgeData *edges, size_t count,
                                          enum cudaStreamCaptureMode mode) {
    FIND_GRAPH(found, graph);
    REQUIRE(!found->is_capturing, cudaErrorIllegalState, "the graph is being captured already");
    TRY(check_nodes(found, dependencies, count));
    struct frontier *frontier;
    TRY(begin(stream, found, mode, &frontier));
    return extend(frontier, dependencies, edges, count);
}

static cudaError_t mark_ancestors(const struct frontier *frontier, bool *marks, node_list *open) {
    LIST_EACH (handle, frontier->nodes) {
        struct node *node;
        TRY(graph_own_node(frontier->capture->graph, *handle, &node));
        APPEND(*open, node);
    }
    while (open->count) {
        const struct node *node = open->items[--open->count];
        if (marks[node->index]) continue;
        marks[node->index] = true;
        LIST_EACH (edge, node->in) APPEND(*open, edge->node);
    }
    return cudaSuccess;
}

/* The work of every other stream must lie behind the origin's. */
static cudaError_t check_joined(const struct frontier *origin) {
    bool *marks = calloc(origin->capture->graph->nodes.count + 1, sizeof(bool));
    ALLOCATED(marks);
    node_list open = {0};
    cudaError_t error = mark_ancestors(origin, marks, &open);
    const struct frontier *other;
    TAILQ_FOREACH (other, &origin->capture->frontiers, link)
        LIST_EACH (handle, other->nodes) {
            const struct node *node = handle_find(HANDLE_NODE, *handle);
            if (!error && other->kind == HANDLE_CAPTURED_STREAM && node && !marks[node->index])
                error = api_fail(cudaErrorStreamCaptureUnjoined, "a stream has not been joined");
        }
    free((void *)open.items);
    free(marks);
    return error;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    FIND_STREAM(found, stream);
    struct frontier *frontier = of_stream(found);
    REQUIRE(frontier, cudaErrorIllegalState, "the stream is not being captured");
    struct capture *capture = frontier->capture;
    if (capture->origin != found)
        return spoil(capture, cudaErrorStreamCaptureUnmatched,
                     "another stream than the first ended");
    REQUIRE(capture->mode == cudaStreamCaptureModeRelaxed ||
                pthread_equal(capture->thread, pthread_self()),
            cudaErrorStreamCaptureWrongThread, "another thread began the capture");
    VALID(graph || !capture->owns_graph);
    cudaError_t error = check_sound(frontier);
    if (!error) error = check_joined(frontier);
    capture->is_spoilt = error;
    struct graph *made = finish(capture);
    GIVE(graph, (cudaGraph_t)made);
    return error;
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **dependencies,
                                     const cudaGraphEdgeData **edges, size_t *count) {
    VALID(status && (dependencies || !edges));
    FIND_STREAM(found, stream);
    REQUIRE(!blocking_capture(found), cudaErrorStreamCaptureImplicit,
            "the legacy stream depends on a stream that is being captured");
    const struct frontier *frontier = of_stream(found);
    *status = !frontier                      ? cudaStreamCaptureStatusNone
              : frontier->capture->is_spoilt ? cudaStreamCaptureStatusInvalidated
                                             : cudaStreamCaptureStatusActive;
    if (*status != cudaStreamCaptureStatusActive) return cudaSuccess;
    GIVE(id, frontier->capture->id);
    GIVE(graph, (cudaGraph_t)frontier->capture->graph);
    GIVE(dependencies, frontier->nodes.items);
    GIVE(edges, frontier->edges.items);
    GIVE(count, frontier->nodes.count);
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
    return cudaStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL, NULL);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned flags) {
    FIND_STREAM(found, stream);
    struct frontier *frontier = of_stream(found);
    REQUIRE(frontier, cudaErrorIllegalState, "the stream is not being captured");
    VALID(flags <= cudaStreamSetCaptureDependencies);
    TRY(check_nodes(frontier->capture->graph, dependencies, count));
    if (flags == cudaStreamSetCaptureDependencies)
        frontier->nodes.count = frontier->edges.count = 0;
    return extend(frontier, dependencies, edges, count);
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    VALID(mode && (unsigned)*mode <= cudaStreamCaptureModeRelaxed);
    enum cudaStreamCaptureMode before = thread_mode;
    thread_mode = *mode;
    *mode = before;
    return cudaSuccess;
}
