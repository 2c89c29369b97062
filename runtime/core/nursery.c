#include "runtime/core/nursery.h"

#include "runtime/core/facts.h"

#include <stdlib.h>
#include <string.h>

/* The log holds the default number of requests with 4 KiB of arguments each, and more small ones.
 */
enum { LEAST_CAPACITY = 8 << 20, BYTES_PER_REQUEST = 256 };

struct needs {
    uint64_t facts, error_count;
};

static struct nursery *nurseries;

static struct nested_log *log_of(const struct nursery *nursery) {
    return (struct nested_log *)nursery->fresh.log;
}

static void destroy(struct resource *resource) {
    struct nursery *nursery = (struct nursery *)resource, **link = &nurseries;
    while (*link != nursery) link = &(*link)->next;
    *link = nursery->next;
    if (nursery->writer) hsa.amd_memory_pool_free(nursery->writer);
    if (log_of(nursery)) hsa.amd_memory_pool_free(log_of(nursery));
    context_disown(resource);
    free(nursery);
}

static cudaError_t fill(struct nursery *nursery, struct needs needs) {
    const struct context *context = nursery->resource.context;
    uint64_t limit = context->limits[cudaLimitDevRuntimePendingLaunchCount];
    REQUIRE(limit <= UINT32_MAX && needs.error_count <= SIZE_MAX / 4, cudaErrorMemoryAllocation,
            "there is no room for so many pending launches or threads");
    struct nested_writer *writer = &nursery->fresh;
    *writer = (struct nested_writer){.capacity = LEAST_CAPACITY + limit * BYTES_PER_REQUEST,
                                     .pending_limit = limit,
                                     .error_count = needs.error_count,
                                     .facts = needs.facts};

    size_t log_size = sizeof(struct nested_log) + writer->capacity;
    size_t size = log_size + needs.error_count * sizeof(uint16_t);
    void *memory;
    TRY(memory_take_from_host(platform.host_memory, size, &memory));
    writer->log = (uintptr_t)memset(memory, 0, size);
    writer->errors = writer->log + log_size;
    return memory_take_initialised(context->device, writer, sizeof *writer, &nursery->writer);
}

static cudaError_t create(struct context *context, struct needs needs, struct nursery **nursery) {
    struct nursery *made = calloc(1, sizeof *made);
    ALLOCATED(made);
    made->next = nurseries;
    nurseries = made;
    context_own(context, &made->resource, destroy);
    cudaError_t error = fill(made, needs);
    if (error)
        destroy(&made->resource);
    else
        *nursery = made;
    return error;
}

/* A power of two, so that growing grids make few nurseries. */
static uint64_t errors_needed(const struct launch *launch) {
    if (!code_kernel_hidden(launch->function->code, "hidden_completion_action")) return 0;
    dim3 grid = launch->grid, block = launch->block;
    double threads = (double)grid.x * grid.y * grid.z * block.x * block.y * block.z;
    uint64_t count = 1 << 16;
    while ((double)count < threads && count <= UINT64_MAX / 2) count *= 2;
    return count;
}

/* Drops the unused ones that do not suit, so that they cannot pile up. */
static struct nursery *find(const struct stream *stream, struct needs needs) {
    const struct context *context = stream->resource.context;
    struct nursery *unused = NULL;
    for (struct nursery *each = nurseries, *next; each; each = next) {
        next = each->next;
        if (each->resource.context != context) continue;
        bool suits =
            each->fresh.facts == needs.facts && each->fresh.error_count >= needs.error_count &&
            each->fresh.pending_limit == context->limits[cudaLimitDevRuntimePendingLaunchCount];
        if (suits && each->stream_id == stream->id) return each;
        if (each->users) continue;
        if (suits)
            unused = each;
        else
            destroy(&each->resource);
    }
    return unused;
}

cudaError_t nursery_acquire(struct stream *stream, const struct launch *launch,
                            struct nursery **nursery) {
    struct needs needs = {(uintptr_t)launch->function->module->facts->on_device,
                          errors_needed(launch)};
    *nursery = find(stream, needs);
    if (!*nursery) TRY(create(stream->resource.context, needs, nursery));
    (*nursery)->users++;
    (*nursery)->stream_id = stream->id;
    return cudaSuccess;
}

void nursery_release(struct nursery *nursery) { nursery->users--; }

/* A kernel wrote the log, so no size in it is trusted. */
const struct nested_request *nursery_next(const struct nursery *nursery,
                                          const struct nested_request *request) {
    const char *start = (const char *)log_of(nursery)->words;
    size_t offset = request ? (const char *)request - start + request->size : 0;
    size_t left = nursery->fresh.capacity - offset;
    const struct nested_request *next = (const struct nested_request *)(start + offset);
    bool is_whole = left >= sizeof *next && next->size >= sizeof *next && next->size <= left &&
                    next->size % sizeof *next->arguments == 0;
    return is_whole ? next : NULL;
}

cudaError_t nursery_clear(struct nursery *nursery) {
    struct nested_log *log = log_of(nursery);
    size_t used = 0;
    for (const struct nested_request *each = NULL; (each = nursery_next(nursery, each));)
        used += each->size;
    if (!used && !log->has_errors) return cudaSuccess;
    if (log->has_errors)
        memset((void *)nursery->fresh.errors, 0, nursery->fresh.error_count * sizeof(uint16_t));
    memset(log, 0, sizeof *log + used);
    return HSA(memory_copy, nursery->writer, &nursery->fresh, sizeof nursery->fresh);
}
