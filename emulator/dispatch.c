#include "emulator/dispatch.h"

#include "emulator/block.h"
#include "emulator/coherence.h"
#include "emulator/sanitizer/sanitizer.h"
#include "emulator/settings.h"
#include "emulator/source.h"
#include "emulator/stats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { KERNARG_ALIGNMENT = 16 };

#define REJECT(error, ...) packet_reject(dispatch->packet, HSA_STATUS_ERROR_##error, __VA_ARGS__)

static int find_kernel(struct packet *packet, const struct symbol **kernel) {
    uint64_t address = packet->aql.dispatch.kernel_object;
    const struct allocation *image = allocation_overlapping(address, 1);
    const char *problem = NULL;
    if (image && image->kind == ALLOCATION_CODE && image->is_freed)
        problem = "belongs to an executable that was destroyed";
    else if (!image || !image->program || !(*kernel = program_kernel_at(image->program, address)))
        problem = "is not a kernel descriptor";
    else if (image->program->gpu != packet->queue->gpu)
        problem = "was loaded for another GPU";
    else if (!image->program->code)
        problem = "belongs to an executable that is not frozen";
    if (!problem) return HSA_STATUS_SUCCESS;
    return packet_reject(packet, HSA_STATUS_ERROR_INVALID_CODE_OBJECT,
                         "its kernel object %#" PRIx64 " %s", address, problem);
}

static void describe_to_engine(struct dispatch *dispatch) {
    const struct packet *packet = dispatch->packet;
    const hsa_kernel_dispatch_packet_t *aql = &packet->aql.dispatch;
    dispatch->isa = (struct isa_dispatch){
        .code = dispatch->kernel->program->code,
        .descriptor_address = aql->kernel_object,
        .packet_address = (uintptr_t)aql,
        .queue_address = (uintptr_t)packet->queue->abi,
        .kernarg_address = (uintptr_t)aql->kernarg_address,
        .dispatch_id = packet->index,
        .grid_size = {aql->grid_size_x, aql->grid_size_y, aql->grid_size_z},
        .block_size = {aql->workgroup_size_x, aql->workgroup_size_y, aql->workgroup_size_z},
        .lds_size = aql->group_segment_size,
        .scratch_size = aql->private_segment_size,
        .shared_aperture = dispatch->gpu->shared_aperture,
        .private_aperture = dispatch->gpu->private_aperture,
        .map = mapping_answer,
        .observe = settings.tool == SANITIZER_NONE ? NULL : sanitizer_observe,
        .context = dispatch,
    };
    memcpy(dispatch->isa.descriptor, symbol_descriptor(dispatch->kernel), ISA_DESCRIPTOR_SIZE);
}

static int check_shape(struct dispatch *dispatch) {
    const hsa_kernel_dispatch_packet_t *aql = &dispatch->packet->aql.dispatch;
    const uint32_t *grid = dispatch->isa.grid_size, *block = dispatch->isa.block_size;
    if (aql->reserved0 || aql->reserved2 || aql->setup > 3)
        return REJECT(INVALID_PACKET_FORMAT, "a reserved field is not zero");
    if (aql->setup == 0) return REJECT(INCOMPATIBLE_ARGUMENTS, "it has no dimensions");
    dispatch->block_count = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        if (!grid[axis] || !block[axis])
            return REJECT(INVALID_ARGUMENT, "its grid or block has a size of zero");
        if (axis >= aql->setup && (grid[axis] != 1 || block[axis] != 1))
            return REJECT(INCOMPATIBLE_ARGUMENTS, "it has sizes beyond its %u dimensions",
                          aql->setup);
        dispatch->grid[axis] = round_up(grid[axis], block[axis]) / block[axis];
        if (__builtin_mul_overflow(dispatch->block_count, dispatch->grid[axis],
                                   &dispatch->block_count))
            return REJECT(INVALID_ARGUMENT, "its grid has more than 2^64 blocks");
    }
    uint64_t threads = (uint64_t)block[0] * block[1] * block[2];
    uint64_t limit = lesser(MAX_BLOCK_SIZE, dispatch->kernel->kernel->max_threads);
    if (threads > limit)
        return REJECT(INVALID_ARGUMENT,
                      "its block has %" PRIu64 " work-items, and at most %" PRIu64 " are allowed",
                      threads, limit);
    unsigned wave_size = isa_wave_size(&dispatch->isa);
    dispatch->waves_per_block = round_up(threads, wave_size) / wave_size;
    return HSA_STATUS_SUCCESS;
}

static uint64_t multiprocessor_count(const struct agent *gpu) {
    return COMPUTE_UNITS / gpu->multiprocessor.compute_units;
}

static int check_segments(struct dispatch *dispatch) {
    const struct kernel_descriptor *descriptor = symbol_descriptor(dispatch->kernel);
    const struct isa_dispatch *isa = &dispatch->isa;
    const struct agent *gpu = dispatch->gpu;
    if (isa->lds_size < descriptor->group_size || isa->lds_size > LDS_SIZE)
        return REJECT(INVALID_ALLOCATION,
                      "its group segment of %u bytes is not between the kernel's %u and %d",
                      isa->lds_size, descriptor->group_size, LDS_SIZE);
    if (isa->scratch_size < descriptor->private_size)
        return REJECT(INVALID_ALLOCATION,
                      "its private segment of %u bytes is below the kernel's %u", isa->scratch_size,
                      descriptor->private_size);
    /* ROCr finds scratch memory for every wave slot of the GPU. */
    uint64_t per_wave = (uint64_t)isa->scratch_size * isa_wave_size(isa);
    uint64_t slots =
        multiprocessor_count(gpu) * gpu->multiprocessor.simds * gpu->multiprocessor.waves_per_simd;
    slots = lesser(slots, lesser(dispatch->block_count, slots) * dispatch->waves_per_block);
    if (per_wave > gpu->model->max_wave_scratch ||
        per_wave * slots > gpu->memory_size - gpu->memory_used)
        return REJECT(OUT_OF_RESOURCES, "there is no room for %u bytes of scratch a work-item",
                      isa->scratch_size);
    const char *problem = isa_dispatch_check(isa);
    return problem ? REJECT(INVALID_ISA, "its kernel descriptor cannot run: %s", problem)
                   : HSA_STATUS_SUCCESS;
}

static int find_share(struct dispatch *dispatch) {
    const struct code_kernel *kernel = dispatch->kernel->kernel;
    const uint32_t *block = dispatch->isa.block_size;
    uint64_t blocks = occupancy_blocks(dispatch->gpu->gpu, kernel, block[0] * block[1] * block[2],
                                       dispatch->isa.lds_size - kernel->group_size);
    if (!blocks)
        return packet_reject(dispatch->packet, ROCR_ERROR_OUT_OF_REGISTERS,
                             "its block needs more registers than a compute unit has");
    dispatch->share = WHOLE_GPU / (blocks * multiprocessor_count(dispatch->gpu));
    return HSA_STATUS_SUCCESS;
}

static uint32_t kernarg_size(const struct dispatch *dispatch) {
    return dispatch->kernel->kernel->kernarg_size;
}

static const char *live_kernargs(const struct dispatch *dispatch) {
    return allocation_bytes(dispatch->kernarg_memory, dispatch->isa.kernarg_address);
}

static int take_kernargs(struct dispatch *dispatch) {
    const uint64_t address = dispatch->isa.kernarg_address, size = kernarg_size(dispatch);
    const uint32_t alignment = dispatch->kernel->kernel->kernarg_alignment;
    if (!size) return HSA_STATUS_SUCCESS;
    if (address % KERNARG_ALIGNMENT || (alignment && address % alignment))
        return REJECT(INVALID_PACKET_FORMAT, "its kernargs at %#" PRIx64 " are misaligned",
                      address);
    struct allocation *memory = allocation_find(address);
    if (!memory || !(memory->readers & agent_bit(dispatch->gpu)) ||
        size > memory->base + memory->size - address)
        return REJECT(INVALID_PACKET_FORMAT,
                      "its %" PRIu64 " bytes of kernargs at %#" PRIx64
                      " are not visible to the GPU",
                      size, address);
    holds_add(&dispatch->holds, memory);
    dispatch->kernarg_memory = memory;
    dispatch->kernargs = must_allocate(size);
    memcpy(dispatch->kernargs, live_kernargs(dispatch), size);
    return HSA_STATUS_SUCCESS;
}

/* The value that the packet implies for a hidden argument; false for the other kinds. */
static bool implied_value(const struct dispatch *dispatch, const char *kind, uint64_t *value) {
    const uint32_t *grid = dispatch->isa.grid_size, *block = dispatch->isa.block_size;
    const size_t length = strlen(kind);
    const unsigned axis = length ? kind[length - 1] - 'x' : 3;
    if (strcmp(kind, "hidden_grid_dims") == 0)
        *value = dispatch->packet->aql.dispatch.setup;
    else if (strcmp(kind, "hidden_dynamic_lds_size") == 0)
        *value = dispatch->isa.lds_size - symbol_descriptor(dispatch->kernel)->group_size;
    else if (axis < 3 && strncmp(kind, "hidden_block_count_x", length - 1) == 0)
        *value = grid[axis] / block[axis];
    else if (axis < 3 && strncmp(kind, "hidden_group_size_x", length - 1) == 0)
        *value = block[axis];
    else if (axis < 3 && strncmp(kind, "hidden_remainder_x", length - 1) == 0)
        *value = grid[axis] % block[axis];
    else
        return false;
    return true;
}

static int check_hidden_arguments(struct dispatch *dispatch) {
    LIST_EACH (argument, dispatch->kernel->kernel->hidden) {
        uint64_t implied, given = 0;
        if (!implied_value(dispatch, argument->kind, &implied) || argument->size > sizeof given ||
            (uint64_t)argument->offset + argument->size > kernarg_size(dispatch))
            continue;
        memcpy(&given, dispatch->kernargs + argument->offset, argument->size);
        /* The group segment may be larger than the kernel is told, for alignment. */
        bool is_bound = strcmp(argument->kind, "hidden_dynamic_lds_size") == 0;
        if (is_bound ? given > implied : given != implied)
            return REJECT(INVALID_PACKET_FORMAT,
                          "%s is %" PRIu64 ", but the packet implies %" PRIu64, argument->kind,
                          given, implied);
    }
    return HSA_STATUS_SUCCESS;
}

int dispatch_create(struct packet *packet) {
    static int (*const steps[])(struct dispatch *) = {check_shape, check_segments, find_share,
                                                      take_kernargs, check_hidden_arguments};
    const struct symbol *kernel = NULL;
    int status = find_kernel(packet, &kernel);
    if (status != HSA_STATUS_SUCCESS) return status;
    struct dispatch *dispatch = packet->dispatch = must_allocate(sizeof *dispatch);
    dispatch->packet = packet;
    dispatch->gpu = packet->queue->gpu;
    dispatch->kernel = kernel;
    dispatch->accepted_at = machine_next_moment();
    TAILQ_INIT(&dispatch->paused);
    TAILQ_INIT(&dispatch->spare);
    holds_add(&dispatch->holds, kernel->program->image);
    describe_to_engine(dispatch);
    for (size_t i = 0; i < ARRAY_COUNT(steps) && status == HSA_STATUS_SUCCESS; i++)
        status = steps[i](dispatch);
    return status;
}

static void check_kernargs_unchanged(const struct dispatch *dispatch) {
    if (dispatch->kernargs &&
        memcmp(dispatch->kernargs, live_kernargs(dispatch), kernarg_size(dispatch)) != 0)
        refuse("the kernargs of %s were changed before it completed",
               dispatch->kernel->kernel->name);
}

void dispatch_start(struct dispatch *dispatch) {
    const struct allocation *memory = dispatch->kernarg_memory;
    dispatch->acquired_at = dispatch->gpu->acquired_at;
    dispatch->started_at = machine_next_moment();
    /* Earlier work of the GPU's may write the arguments; the host may not. */
    if (memory && (memory->by_kernel.moment > dispatch->accepted_at ||
                   memory->by_copy.moment > dispatch->accepted_at))
        memcpy(dispatch->kernargs, live_kernargs(dispatch), kernarg_size(dispatch));
    check_kernargs_unchanged(dispatch);
}

void dispatch_finish(struct dispatch *dispatch, struct device_write *host_output) {
    check_kernargs_unchanged(dispatch);
    coherence_note_kernel(dispatch->gpu, &dispatch->holds, host_output);
    if (settings.stats_file) stats_append(dispatch);
}

void dispatch_release(struct dispatch *dispatch) {
    while (!TAILQ_EMPTY(&dispatch->spare)) {
        struct block *block = TAILQ_FIRST(&dispatch->spare);
        TAILQ_REMOVE(&dispatch->spare, block, link);
        block_release(block);
    }
    holds_release(&dispatch->holds);
    free(dispatch->kernargs);
    free(dispatch);
}

void dispatch_describe(FILE *stream, const struct dispatch *dispatch) {
    fputs("    kernel       ", stream);
    source_print_name(stream, dispatch->kernel->kernel->name);
    fprintf(stream, " on GPU %u (%s)\n", dispatch->gpu->index - 1, dispatch->gpu->gpu->name);
}
