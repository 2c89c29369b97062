#include "runtime/graph/work.h"

#include "runtime/driver_api/face.h"
#include "runtime/graph/conditional.h"
#include "runtime/graph/memory.h"
#include "runtime/runtime_api/copies.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* One block holds the address of each argument, and then the arguments. */
static cudaError_t copy_arguments(struct launch *copy, const struct launch *launch) {
    const struct code_kernel *code = launch->function->code;
    size_t table_size = roundup(code->arguments.count * sizeof(void *) + 1, _Alignof(max_align_t));
    void **table = calloc(1, table_size + code->explicit_size);
    ALLOCATED(table);
    char *packed = (char *)table + table_size;
    launch_pack(launch, packed);
    for (size_t i = 0; i < code->arguments.count; i++)
        table[i] = packed + code->arguments.items[i].offset;
    copy->arguments = table;
    copy->packed = packed;
    return cudaSuccess;
}

static cudaError_t copy_kernel(struct work *copy, const struct work *work) {
    TRY(work_check_alive(work));
    TRY(copy_arguments(&copy->command.launch, &work->command.launch));
    if (!work->attribute_count) return cudaSuccess;
    size_t size = work->attribute_count * sizeof *work->attributes;
    if (!(copy->attributes = malloc(size))) free((void *)copy->command.launch.arguments);
    ALLOCATED(copy->attributes);
    memcpy(copy->attributes, work->attributes, size);
    return cudaSuccess;
}

cudaError_t work_copy(struct work *copy, const struct work *work) {
    *copy = *work;
    cudaError_t error = cudaSuccess;
    if (work->type == cudaGraphNodeTypeKernel) error = copy_kernel(copy, work);
    if (work->child && !(error = graph_clone(work->child, &copy->child)))
        copy->child->is_embedded = true;
    if (work->memory) work->memory->references++;
    if (work->condition && !error) work->condition->references++;
    if (error) *copy = (struct work){.type = cudaGraphNodeTypeEmpty};
    return error;
}

void work_release(struct work *work) {
    if (work->type == cudaGraphNodeTypeKernel) free((void *)work->command.launch.arguments);
    free(work->attributes);
    if (work->child) graph_destroy(work->child);
    if (work->memory) graph_memory_release(work->memory);
    if (work->condition) condition_release(work->condition);
}

cudaError_t work_replace(struct work *work, const struct work *model) {
    REQUIRE(work->type == model->type, cudaErrorInvalidValue, "the node is of another type");
    struct work described = *model, copy;
    if (work->type == cudaGraphNodeTypeKernel) {
        described.attributes = work->attributes;
        described.attribute_count = work->attribute_count;
        described.command.launch.is_cooperative = work->command.launch.is_cooperative;
    }
    TRY(work_copy(&copy, &described));
    work_release(work);
    *work = copy;
    return cudaSuccess;
}

cudaError_t work_of_command(const struct command *command, struct work *work) {
    static const int types[] = {
        [COMMAND_LAUNCH] = cudaGraphNodeTypeKernel,
        [COMMAND_COPY] = cudaGraphNodeTypeMemcpy,
        [COMMAND_FILL] = cudaGraphNodeTypeMemset,
        [COMMAND_HOST_CALL] = cudaGraphNodeTypeHost,
        [COMMAND_RECORD_EVENT] = cudaGraphNodeTypeEventRecord,
        [COMMAND_WAIT_EVENT] = cudaGraphNodeTypeWaitEvent,
        [COMMAND_WAIT_VALUE] = CU_GRAPH_NODE_TYPE_BATCH_MEM_OP,
    };
    *work = (struct work){.type = types[command->kind], .command = *command};
    if (command->kind == COMMAND_COPY) work->command.copy.is_deferred = true;
    if (command->kind == COMMAND_RECORD_EVENT) work->context = command->event->resource.context;
    if (command->kind == COMMAND_LAUNCH)
        work->context = command->launch.function->module->resource.context;
    return cudaSuccess;
}

cudaError_t work_of_kernel(const struct cudaKernelNodeParams *params, struct context *context,
                           struct work *work) {
    VALID(params && !(params->kernelParams && params->extra));
    if (!context) TRY(context_current(&context));
    struct command command = {COMMAND_LAUNCH, .launch = {.grid = params->gridDim,
                                                         .block = params->blockDim,
                                                         .shared_size = params->sharedMemBytes,
                                                         .arguments = params->kernelParams}};
    TRY(function_find(params->func, context, &command.launch.function));
    size_t packed_size = 0;
    TRY(driver_read_extra(params->extra, &command.launch.packed, &packed_size));
    VALID(!command.launch.packed || packed_size >= command.launch.function->code->explicit_size);
    TRY(launch_check(&command.launch));
    return work_of_command(&command, work);
}

cudaError_t work_of_copy(struct copy copy, enum cudaMemcpyKind kind, struct work *work) {
    TRY(copy_check(&copy, kind));
    VALID(!extent_is_empty(copy.extent));
    return work_of_command(&(struct command){COMMAND_COPY, .copy = copy}, work);
}

cudaError_t work_of_fill(const struct cudaMemsetParams *params, struct work *work) {
    VALID(params && params->width && params->height);
    unsigned size = params->elementSize;
    VALID(size == 1 || size == 2 || size == 4);
    struct command command = {.kind = COMMAND_FILL};
    TRY(describe_fill(params->dst, params->height > 1 ? params->pitch : params->width * size,
                      params->value, size, params->width, params->height, &command.fill));
    TRY(fill_check(&command.fill));
    TRY(work_of_command(&command, work));
    work->stated = STATED_BY_RUNTIME;
    work->fill = *params;
    return cudaSuccess;
}

cudaError_t work_of_host(const struct cudaHostNodeParams *params, struct work *work) {
    VALID(params && params->fn);
    struct host_call call = {.function = params->fn, .data = params->userData};
    return work_of_command(&(struct command){COMMAND_HOST_CALL, .host_call = call}, work);
}

cudaError_t work_of_event(enum command_kind kind, cudaEvent_t event, struct work *work) {
    VALID(event);
    FIND_EVENT(found, event);
    return work_of_command(&(struct command){kind, .event = found}, work);
}

cudaError_t work_of_child(cudaGraph_t child, struct work *work) {
    FIND_GRAPH(graph, child);
    REQUIRE(!graph_is_unique(graph), cudaErrorNotSupported,
            "a graph with memory or conditional nodes cannot be copied into another");
    *work = (struct work){.type = cudaGraphNodeTypeGraph, .child = graph};
    return cudaSuccess;
}

cudaError_t work_check_alive(const struct work *work) {
    if (work->type == cudaGraphNodeTypeKernel)
        REQUIRE(handle_find(HANDLE_FUNCTION, work->command.launch.function),
                cudaErrorInvalidResourceHandle, "a kernel of the graph has been unloaded");
    if (work->type == cudaGraphNodeTypeEventRecord || work->type == cudaGraphNodeTypeWaitEvent)
        REQUIRE(handle_find(HANDLE_EVENT, work->command.event), cudaErrorInvalidValue,
                "an event of the graph has been destroyed");
    return cudaSuccess;
}

const struct kernel *work_kernel(const struct work *work) {
    const struct function *function = work->command.launch.function;
    LIST_EACH (kernel, function->module->library->kernels)
        if (strcmp((*kernel)->name, function->code->name) == 0) return *kernel;
    return NULL;
}
