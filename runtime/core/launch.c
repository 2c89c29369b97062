#include "runtime/core/launch.h"

#include "runtime/core/heap.h"
#include "runtime/core/nested.h"
#include "runtime/core/overflow.h"

#include <string.h>
#include <sys/param.h>

enum { HIDDEN_ALIGNMENT = 8, DIMENSIONS = 3 };

static struct context *context_of(const struct function *function) {
    return function->module->resource.context;
}

/* Those that are passed over are hints, or allow an overlap that need not happen. */
cudaError_t launch_set_attribute(struct launch *launch, const cudaLaunchAttribute *attribute,
                                 cudaEvent_t *event) {
    const cudaLaunchAttributeValue *value = &attribute->val;
    VALID((unsigned)attribute->id <= cudaLaunchAttributeNvlinkUtilCentricScheduling);
    switch (attribute->id) {
    case cudaLaunchAttributeCooperative: launch->is_cooperative = value->cooperative; break;
    case cudaLaunchAttributeClusterDimension:
        REQUIRE((value->clusterDim.x | value->clusterDim.y | value->clusterDim.z) <= 1,
                cudaErrorInvalidClusterSize, "clusters of several blocks are not supported");
        break;
    case cudaLaunchAttributeProgrammaticEvent: *event = value->programmaticEvent.event; break;
    case cudaLaunchAttributeLaunchCompletionEvent:
        *event = value->launchCompletionEvent.event;
        break;
    case cudaLaunchAttributeDeviceUpdatableKernelNode:
        REQUIRE(!value->deviceUpdatableKernelNode.deviceUpdatable, cudaErrorNotSupported,
                "device-updatable nodes are not supported");
        break;
    default: break;
    }
    return cudaSuccess;
}

static bool fits(dim3 size, const int *limits) {
    return size.x - 1 < (unsigned)limits[0] && size.y - 1 < (unsigned)limits[1] &&
           size.z - 1 < (unsigned)limits[2];
}

static uint64_t volume(dim3 size) { return (uint64_t)size.x * size.y * size.z; }

/* With recursion or indirect calls the descriptor's figure leaves out the callees. */
static size_t private_size(const struct function *function) {
    const struct code_kernel *code = function->code;
    return code->private_size +
           (code->uses_dynamic_stack ? context_of(function)->limits[cudaLimitStackSize] : 0);
}

static cudaError_t check_stack(const struct function *function) {
    REQUIRE(private_size(function) <= device_max_stack_size(function_device(function)),
            cudaErrorLaunchOutOfResources, "%s needs a stack of %zu bytes", function->code->name,
            private_size(function));
    return cudaSuccess;
}

static cudaError_t check_variant(const struct launch *launch) {
    TRY(overflow_prepare(launch->function));
    const struct function *variant = launch->function->variant;
    VALID(variant->code->group_size + launch->shared_size <= OVERFLOW_SLOT_SIZE);
    return check_stack(variant);
}

cudaError_t launch_check(const struct launch *launch) {
    const struct function *function = launch->function;
    const struct code_kernel *code = function->code;
    const struct device *device = function_device(function);
    const struct cudaDeviceProp *limits = &device->properties;
    dim3 grid = launch->grid, block = launch->block;
    REQUIRE(fits(grid, limits->maxGridSize), cudaErrorInvalidValue,
            "%s cannot have a grid of %u x %u x %u", code->name, grid.x, grid.y, grid.z);
    REQUIRE(fits(block, limits->maxThreadsDim) && volume(block) <= code->max_threads,
            cudaErrorInvalidValue, "%s cannot have blocks of %u x %u x %u; it takes %u threads",
            code->name, block.x, block.y, block.z, code->max_threads);
    REQUIRE(launch->shared_size <= (size_t)function->max_dynamic_shared_size, cudaErrorInvalidValue,
            "%s may have %d bytes of dynamic shared memory, not %zu", code->name,
            function->max_dynamic_shared_size, launch->shared_size);
    REQUIRE(launch->arguments || launch->packed || !code->arguments.count, cudaErrorInvalidValue,
            "%s got no arguments", code->name);
    TRY(overflow_is_needed(function, launch->shared_size) ? check_variant(launch)
                                                          : check_stack(function));
    if (!launch->is_cooperative) return cudaSuccess;
    uint64_t resident = (uint64_t)function_occupancy(function, volume(block), launch->shared_size) *
                        limits->multiProcessorCount;
    REQUIRE(volume(grid) <= resident, cudaErrorCooperativeLaunchTooLarge,
            "only %ju blocks of %s can be resident", (uintmax_t)resident, code->name);
    return cudaSuccess;
}

void launch_pack(const struct launch *launch, void *packed) {
    const struct code_kernel *code = launch->function->code;
    if (launch->packed) {
        memcpy(packed, launch->packed, code->explicit_size);
        return;
    }
    for (size_t i = 0; i < code->arguments.count; i++)
        memcpy((char *)packed + code->arguments.items[i].offset, launch->arguments[i],
               code->arguments.items[i].size);
}

static struct hidden_arguments hidden_arguments(const struct launch *launch, uint32_t first_block,
                                                uint32_t blocks) {
    const struct context *context = context_of(launch->function);
    return (struct hidden_arguments){
        .block_count = {blocks, launch->grid.y, launch->grid.z},
        .block_size = {launch->block.x, launch->block.y, launch->block.z},
        .first_block_x = first_block,
        .grid_size_x = launch->grid.x,
        .dimensions = DIMENSIONS,
        .hostcall_buffer = launch->function->can_print ? (uintptr_t)context->printer.writer : 0,
        .grid_sync = launch->is_cooperative ? (uintptr_t)context->grid_barrier : 0,
        .heap = launch->function->can_allocate ? (uintptr_t)context->heap : 0,
        .default_queue = launch->nested_writer,
        .completion_action = launch->thread_errors,
        .dynamic_shared_size = launch->shared_size,
    };
}

static size_t hidden_offset_of(const struct function *function) {
    return roundup(function->code->explicit_size, HIDDEN_ALIGNMENT);
}

static cudaError_t describe_dispatch(struct operation *operation, const struct launch *launch,
                                     uint32_t first_block, uint32_t blocks) {
    const struct function *function = launch->function;
    size_t hidden_offset = hidden_offset_of(function);
    TRY(block_take(
        &operation->home->kernarg_blocks,
        MAX(hidden_offset + sizeof(struct hidden_arguments), function->code->kernarg_size),
        &operation->kernarg));
    launch_pack(launch, operation->kernarg->memory);
    if (function->code->kernarg_size > hidden_offset)
        *(struct hidden_arguments *)(operation->kernarg->memory + hidden_offset) =
            hidden_arguments(launch, first_block, blocks);
    operation->staging = block_retain(launch->staging);
    operation->staged_size = launch->staged_size;
    operation->dispatch = (hsa_kernel_dispatch_packet_t){
        .setup = DIMENSIONS << HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS,
        .workgroup_size_x = launch->block.x,
        .workgroup_size_y = launch->block.y,
        .workgroup_size_z = launch->block.z,
        .grid_size_x = blocks * launch->block.x,
        .grid_size_y = launch->grid.y * launch->block.y,
        .grid_size_z = launch->grid.z * launch->block.z,
        .private_segment_size = private_size(function),
        .group_segment_size = function->code->group_size +
                              function_dynamic_shared_size(function, launch->shared_size),
        .kernel_object = function->object,
        .kernarg_address = operation->kernarg->memory,
    };
    return cudaSuccess;
}

/* Like stream_enqueue_now. */
typedef cudaError_t enqueuer(struct stream *stream, struct operation *operation);

/* The operation waits for *last, and takes its place. */
static cudaError_t take_turn(struct stream *stream, struct operation *operation,
                             struct operation **last, enqueuer *enqueue) {
    cudaError_t error = operation_add_wait(operation, *last);
    if (!error) error = enqueue(stream, operation_retain(operation));
    operation_release(error ? operation : *last);
    if (!error) *last = operation;
    return error;
}

/* Two cooperative grids could each be partly resident for ever, so they take turns on a device.
 * That also lets a context's grids share one barrier. */
static cudaError_t enqueue_cooperative(struct stream *stream, struct operation *operation) {
    return take_turn(stream, operation, &stream->resource.context->device->last_cooperative_launch,
                     stream_enqueue_now);
}

static cudaError_t create_dispatch(struct stream *stream, const struct launch *launch,
                                   uint32_t first_block, uint32_t blocks,
                                   struct operation **operation) {
    TRY(operation_create(stream, OPERATION_KERNEL, operation));
    cudaError_t error = describe_dispatch(*operation, launch, first_block, blocks);
    if (error) operation_release(*operation);
    return error;
}

static cudaError_t prepare(struct function *function, bool is_cooperative) {
    struct context *context = context_of(function);
    TRY(function_load(function));
    if (function->can_print) TRY(printer_prepare(context));
    if (function->can_allocate) TRY(heap_prepare(context));
    return is_cooperative ? heap_prepare_grid_barrier(context) : cudaSuccess;
}

/* The grid runs in order, as rows of blocks that each fill a store at most. */
static cudaError_t run_overflowing(struct stream *stream, const struct launch *launch) {
    ALONE();
    struct launch row = *launch;
    row.function = launch->function->variant;
    row.shared_size = 0;
    TRY(prepare(row.function, row.is_cooperative));
    dim3 grid = launch->grid;
    uint32_t slot_count = overflow_slot_count(function_device(row.function));
    for (uint64_t first = 0; first < volume(grid); first += row.grid.x) {
        row.grid = (dim3){MIN(volume(grid) - first, slot_count), 1, 1};
        struct overflow_store *store;
        struct operation *operation;
        TRY(stream_catch_up(stream));
        TRY(overflow_find_store(stream, &store));
        TRY(create_dispatch(stream, &row, 0, row.grid.x, &operation));
        char *hidden = operation->kernarg->memory + hidden_offset_of(row.function);
        ((struct hidden_arguments *)hidden)->overflow = (struct overflow_arguments){
            .slots = store->slots,
            .first_block = {first % grid.x, first / grid.x % grid.y, first / grid.x / grid.y},
            .grid_size = {grid.x, grid.y, grid.z},
            .dynamic_shared_size = launch->shared_size};
        TRY(take_turn(stream, operation, &store->user,
                      row.is_cooperative ? enqueue_cooperative : stream_enqueue_now));
    }
    return cudaSuccess;
}

cudaError_t launch_run(struct stream *stream, const struct launch *launch) {
    struct function *function = launch->function;
    struct context *context = context_of(function);
    REQUIRE(context == stream->resource.context, cudaErrorInvalidResourceHandle,
            "the kernel and the stream belong to different contexts");
    if (function->variant && overflow_is_needed(function, launch->shared_size))
        return run_overflowing(stream, launch);
    if (function->can_launch || launch->is_cooperative ||
        (function->can_allocate && !context->heap))
        ALONE();
    if (function->can_launch && !launch->nested_writer) return nested_run(stream, launch);
    TRY(prepare(function, launch->is_cooperative));
    if (launch->is_cooperative) TRY(stream_catch_up(stream));

    /* A packet counts work-items in 32 bits, so a wider grid takes several. */
    for (uint32_t first = 0, blocks; first < launch->grid.x; first += blocks) {
        blocks = MIN(launch->grid.x - first, UINT32_MAX / launch->block.x);
        struct operation *operation;
        TRY(create_dispatch(stream, launch, first, blocks, &operation));
        TRY(launch->is_cooperative ? enqueue_cooperative(stream, operation)
                                   : stream_enqueue(stream, operation));
    }
    return cudaSuccess;
}
