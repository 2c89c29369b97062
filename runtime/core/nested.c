/* A kernel that can launch is followed in its stream by host work, which carries out the grid's
 * requests on a stream of its own: depth first, in the order of the log, with the tail launches
 * last. CUDA never promises that a child runs beside its parent or its siblings. */
#include "runtime/core/nested.h"

#include "runtime/core/builtin.h"
#include "runtime/core/facts.h"
#include "runtime/core/log.h"
#include "runtime/core/nursery.h"

#include <stdlib.h>
#include <string.h>

struct task {
    struct task *next;
    uint64_t request[]; /* a struct nested_request */
};

/* A grid that the host launched, and its descendants. */
struct family {
    struct module *module;
    struct nursery *nursery; /* of that grid */
    int priority;
    struct stream *stream; /* of the descendants */
    struct task *tasks;    /* the next one first */
};

static cudaError_t dispatch(struct stream *stream, struct launch launch, struct nursery **nursery) {
    TRY(nursery_acquire(stream, &launch, nursery));
    launch.nested_writer = (uintptr_t)(*nursery)->writer;
    launch.thread_errors = (*nursery)->fresh.errors;
    cudaError_t error = launch_run(stream, &launch);
    if (error) nursery_release(*nursery);
    return error;
}

/* Inserts those that are tail launches, or the others, at *link, and moves that past them. */
static cudaError_t insert_tasks(const struct nursery *nursery, bool tails, struct task ***link) {
    for (const struct nested_request *each = NULL; (each = nursery_next(nursery, each));) {
        if ((each->stream == NESTED_TAIL_STREAM) != tails) continue;
        struct task *task = malloc(sizeof *task + each->size);
        ALLOCATED(task);
        memcpy(task->request, each, each->size);
        task->next = **link;
        **link = task;
        *link = &task->next;
    }
    return cudaSuccess;
}

/* Takes the requests of a grid that has ended with `status`, and releases its nursery. */
static cudaError_t collect(struct family *family, struct nursery *nursery, cudaError_t status) {
    struct task **link = &family->tasks;
    if (!status) status = insert_tasks(nursery, false, &link);
    if (!status) status = insert_tasks(nursery, true, &link);
    if (!status) status = nursery_clear(nursery);
    nursery_release(nursery);
    return status;
}

static cudaError_t run_launch(struct family *family, const struct nested_request *request) {
    const struct nested_launch *asked = &request->launch;
    struct launch launch = {.grid = {asked->grid[0], asked->grid[1], asked->grid[2]},
                            .block = {asked->block[0], asked->block[1], asked->block[2]},
                            .shared_size = asked->shared_size,
                            .packed = request->arguments};
    launch.function = facts_function_at(family->module->facts, asked->entry);
    REQUIRE(launch.function, cudaErrorInvalidDeviceFunction, "%#jx is no kernel of its module",
            (uintmax_t)asked->entry);
    REQUIRE(request->size - sizeof *request >= launch.function->code->explicit_size,
            cudaErrorInvalidValue, "%s got too few arguments", launch.function->code->name);
    TRY(launch_check(&launch));
    if (!launch.function->can_launch) return launch_run(family->stream, &launch);
    struct nursery *nursery;
    TRY(dispatch(family->stream, launch, &nursery));
    return collect(family, nursery, operation_wait(family->stream->newest));
}

/* The runtime's kernels make the transfers, since only they reach memory of the device's heap. */
static cudaError_t run_request(struct family *family, const struct nested_request *request) {
    const struct nested_transfer *asked = &request->transfer;
    struct span to = {(char *)asked->to, asked->to_pitch, 0};
    struct span from = {(char *)asked->from, asked->from_pitch, 0};
    struct cudaExtent extent = {asked->width, asked->height, 1};
    switch (request->kind) {
    case NESTED_LAUNCH: return run_launch(family, request);
    case NESTED_COPY:
        VALID(!extent_is_empty(extent));
        return builtin_copy(family->stream, &(struct copy){to, from, extent, false}, NULL);
    case NESTED_FILL:
        VALID(!extent_is_empty(extent));
        return builtin_fill(family->stream,
                            &(struct fill){to, extent, asked->from * (UINT64_MAX / UINT8_MAX)});
    default: return api_fail(cudaErrorCallRequiresNewerDriver, "unknown request %u", request->kind);
    }
}

static cudaError_t run_tasks(struct family *family, cudaError_t status) {
    struct context *context = family->module->resource.context;
    if (!status && family->tasks)
        status = stream_create(context, cudaStreamNonBlocking, family->priority, &family->stream);
    if (family->stream) family->stream->is_past_gate = true;
    for (struct task *task; (task = family->tasks); free(task)) {
        family->tasks = task->next;
        if (!status) status = run_request(family, (const struct nested_request *)task->request);
    }
    return status;
}

/* The thread that asked has ended, so a request that cannot be carried out fails the context. */
static void finish_family(void *data, cudaError_t status) {
    struct family *family = data;
    api_lock();
    struct context *context = family->module->resource.context;
    status = run_tasks(family, collect(family, family->nursery, status));
    if (status && !context->failure) {
        log_tell("a launch from a kernel failed: %s", api_reason(status));
        context_fail(context, status);
    }
    if (family->stream) {
        operation_wait(family->stream->newest);
        stream_destroy(family->stream);
    }
    api_unlock();
}

cudaError_t nested_run(struct stream *stream, const struct launch *launch) {
    TRY(facts_prepare(launch->function->module));
    struct operation *operation;
    TRY(operation_create(stream, OPERATION_HOST, &operation));
    struct family *family = operation->host.data = malloc(sizeof *family);
    if (!family) operation_release(operation);
    ALLOCATED(family);
    operation->host.run = finish_family;
    *family = (struct family){.module = launch->function->module, .priority = stream->priority};
    cudaError_t error = dispatch(stream, *launch, &family->nursery);
    if (error) operation_release(operation);
    TRY(error);
    /* The lock is held since the dispatch, so no other grid comes between the two. */
    error = stream_enqueue_now(stream, operation);
    if (error) context_fail(stream->resource.context, error);
    return error;
}
