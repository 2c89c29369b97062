#include "runtime/core/facts.h"

#include "runtime/core/function.h"
#include "support/occupancy.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Where a kernel descriptor holds the distance from itself to the code. */
enum { ENTRY_OFFSET_FIELD = 16 };

_Static_assert(sizeof(struct cudaFuncAttributes) == sizeof(struct nested_kernel){0}.attributes,
               "device code copies it whole");
_Static_assert(cudaDevAttrMax <= ARRAY_COUNT((struct nested_facts){0}.attributes) &&
                   LIMIT_COUNT <= ARRAY_COUNT((struct nested_facts){0}.limits),
               "each has a place");

static size_t size_on_device(const struct module *module) {
    return sizeof(struct nested_facts) + module->code.kernels.count * sizeof(struct nested_kernel);
}

static cudaError_t load_entry(struct function *function) {
    TRY(function_load(function));
    uint64_t distance;
    TRY(HSA(memory_copy, &distance, (void *)(function->object + ENTRY_OFFSET_FIELD),
            sizeof distance));
    function->entry = function->object + distance;
    return cudaSuccess;
}

static int compare_with_function(const void *entry, const void *function) {
    uint64_t a = *(const uint64_t *)entry, b = (*(struct function *const *)function)->entry;
    return (a > b) - (a < b);
}

static int compare_functions(const void *a, const void *b) {
    return compare_with_function(&(*(struct function *const *)a)->entry, b);
}

struct function *facts_function_at(const struct facts *facts, uint64_t entry) {
    struct function **found = bsearch(&entry, facts->functions, facts->device.kernel_count,
                                      sizeof(struct function *), compare_with_function);
    return found ? *found : NULL;
}

static cudaError_t list_functions(struct module *module, struct facts *facts) {
    size_t count = module->code.kernels.count;
    facts->functions = calloc(count, sizeof(struct function *));
    ALLOCATED(facts->functions);
    for (size_t i = 0; i < count; i++) TRY(load_entry(facts->functions[i] = &module->functions[i]));
    qsort(facts->functions, count, sizeof(struct function *), compare_functions);
    return HSA(amd_memory_pool_allocate, module->resource.context->device->memory,
               size_on_device(module), 0, &facts->on_device);
}

static cudaError_t describe_kernel(const struct function *function, struct nested_kernel *kernel) {
    const struct code_kernel *code = function->code;
    struct cudaFuncAttributes attributes;
    TRY(function_describe(function, &attributes));
    *kernel = (struct nested_kernel){.entry = function->entry,
                                     .max_threads = code->max_threads,
                                     .static_shared_size = code->group_size,
                                     .max_dynamic_shared_size = function->max_dynamic_shared_size};
    memcpy(kernel->attributes, &attributes, sizeof attributes);
    for (unsigned i = 0; i < ARRAY_COUNT(kernel->occupancy); i++)
        kernel->occupancy[i] = function_occupancy(
            function, MIN((i + 1) * NESTED_OCCUPANCY_STEP, code->max_threads), 0);
    return cudaSuccess;
}

static cudaError_t describe(const struct module *module, struct facts *facts) {
    const struct context *context = module->resource.context;
    const struct device *device = context->device;
    struct nested_facts *known = &facts->device;
    *known =
        (struct nested_facts){.kernels = (uintptr_t)facts->on_device + sizeof *known,
                              .kernel_count = module->code.kernels.count,
                              .kernel_size = sizeof(struct nested_kernel),
                              .device = device->ordinal,
                              .device_count = platform.device_count,
                              .runtime_version = CUDART_VERSION,
                              .shared_size = occupancy_multiprocessor(device->target.gpu).lds_size,
                              .shared_granule = LDS_GRANULE,
                              .limit_count = LIMIT_COUNT,
                              .attribute_count = cudaDevAttrMax};
    memcpy(known->max_grid, device->properties.maxGridSize, sizeof known->max_grid);
    memcpy(known->max_block, device->properties.maxThreadsDim, sizeof known->max_block);
    memcpy(known->limits, context->limits, sizeof context->limits);
    for (int i = 1; i < cudaDevAttrMax; i++)
        TRY(device_attribute(device, i, &known->attributes[i]));
    for (size_t i = 0; i < known->kernel_count; i++)
        TRY(describe_kernel(facts->functions[i], &facts->kernels[i]));
    const char *contents = (const char *)facts + offsetof(struct facts, device);
    return HSA(memory_copy, facts->on_device, contents, size_on_device(module));
}

/* Of all that they hold, a program can change only these. */
static bool is_current(const struct context *context, const struct facts *facts) {
    for (size_t i = 0; i < facts->device.kernel_count; i++) {
        struct cudaFuncAttributes known;
        memcpy(&known, facts->kernels[i].attributes, sizeof known);
        if (known.maxDynamicSharedSizeBytes != facts->functions[i]->max_dynamic_shared_size ||
            known.preferredShmemCarveout != facts->functions[i]->carveout)
            return false;
    }
    return memcmp(facts->device.limits, context->limits, sizeof context->limits) == 0;
}

cudaError_t facts_prepare(struct module *module) {
    if (module->facts && is_current(module->resource.context, module->facts)) return cudaSuccess;
    if (module->facts) {
        cudaError_t error = describe(module, module->facts);
        /* Grids in flight may be reading them, so they can be neither dropped nor left half new. */
        if (error) context_fail(module->resource.context, error);
        return error;
    }
    struct facts *facts = calloc(1, sizeof *facts + size_on_device(module));
    ALLOCATED(facts);
    cudaError_t error = list_functions(module, facts);
    if (!error) error = describe(module, facts);
    if (error)
        facts_release(facts);
    else
        module->facts = facts;
    return error;
}

void facts_release(struct facts *facts) {
    if (!facts) return;
    if (facts->on_device) hsa.amd_memory_pool_free(facts->on_device);
    free(facts->functions);
    free(facts);
}
