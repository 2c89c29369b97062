#include "runtime/core/overflow.h"

#include "runtime/core/log.h"

#include <stdlib.h>
#include <sys/param.h>

#define VARIABLE "CARMINE_SHARED_OVERFLOW"

enum {
    MOST_DYNAMIC_SIZE = 227 << 10, /* that of NVIDIA's sm_90 */
    SLOTS_PER_MULTIPROCESSOR = 4,
};

/* A program that counts on NVIDIA's sizes seldom says more than "invalid argument" itself. */
static cudaError_t tell_once(cudaError_t error) {
    static atomic_flag has_told = ATOMIC_FLAG_INIT;
    if (error && !atomic_flag_test_and_set(&has_told)) log_tell("%s", api_reason(error));
    return error;
}

/* Code for another architecture may want other launches. PTX tells its own only when compiled. */
static cudaError_t find_portable(struct arena *arena, const struct function *function,
                                 const struct fatbin_image **found) {
    unsigned arch = function->module->code.module.arch;
    fatbin_image_list images;
    TRY(image_list(arena, function->module->library->image, &images));
    *found = NULL;
    LIST_EACH (image, images) {
        if (image->kind == FATBIN_CODE_OBJECT) continue;
        if (image->arch == arch || (!*found && (!image->arch || image->kind == FATBIN_PTX)))
            *found = image;
    }
    REQUIRE(*found, cudaErrorInvalidValue,
            "%s asks for more shared memory than a block can have, and " VARIABLE
            " needs its portable code: build it with -arch=sm_%u or code=compute_%u, or load its "
            "PTX",
            function->code->name, arch, arch);
    return cudaSuccess;
}

static cudaError_t check_function(const struct function *function, size_t dynamic_size) {
    const struct code_kernel *code = function->code;
    REQUIRE(jit_variable_is_set(VARIABLE), cudaErrorInvalidValue,
            "%s asks for %zu bytes of dynamic shared memory beside %u of static, and a block can "
            "have %zu in all. Build for sm_75, which has 64 KiB, or set " VARIABLE
            "=1 to keep it in slower, global memory",
            code->name, dynamic_size, code->group_size,
            function_device(function)->properties.sharedMemPerBlockOptin);
    struct arena arena = {0};
    cudaError_t error = find_portable(&arena, function, &(const struct fatbin_image *){NULL});
    arena_release(&arena);
    return error;
}

cudaError_t overflow_check(const struct function *function, size_t dynamic_size) {
    const struct code_kernel *code = function->code;
    REQUIRE(dynamic_size <= MOST_DYNAMIC_SIZE &&
                code->group_size + dynamic_size <= OVERFLOW_SLOT_SIZE,
            cudaErrorInvalidValue,
            "%s asks for %zu bytes of dynamic shared memory beside %u of static, which no GPU has",
            code->name, dynamic_size, code->group_size);
    return tell_once(check_function(function, dynamic_size));
}

static cudaError_t load_variant(struct arena *scratch, struct function *function) {
    const char *name = function->code->name;
    const struct fatbin_image *portable;
    TRY(find_portable(scratch, function, &portable));
    struct bytes file;
    cudaError_t error =
        jit_compile_overflowing(scratch, portable, name, function_device(function), &file);
    if (!error) error = module_load_variant(function, file);
    REQUIRE(!error, error == cudaErrorInvalidPtx ? cudaErrorNotSupported : error,
            VARIABLE " cannot move the shared memory of %s: %s", name, api_reason(error));
    return cudaSuccess;
}

cudaError_t overflow_prepare(struct function *function) {
    if (function->variant) return cudaSuccess;
    ALONE();
    struct arena scratch = {0};
    cudaError_t error = load_variant(&scratch, function);
    arena_release(&scratch);
    return tell_once(error);
}

uint32_t overflow_slot_count(const struct device *device) {
    return SLOTS_PER_MULTIPROCESSOR * device->properties.multiProcessorCount;
}

static cudaError_t add_store(struct context *context, struct overflow_store **store) {
    struct overflow_store *made = calloc(1, sizeof *made);
    ALLOCATED(made);
    size_t size = (size_t)overflow_slot_count(context->device) * OVERFLOW_SLOT_SIZE;
    cudaError_t error = HSA(amd_memory_pool_allocate, context->device->memory,
                            size + OVERFLOW_SLOT_SIZE, 0, &made->memory);
    if (error) free(made);
    TRY(error);
    made->slots = roundup((uintptr_t)made->memory, OVERFLOW_SLOT_SIZE);
    made->next = context->overflow_stores;
    *store = context->overflow_stores = made;
    return cudaSuccess;
}

/* With a store for each hardware queue, streams take turns. But none waits for a user that is not
 * submitted, since the host may be holding that back for this very stream's sake. */
cudaError_t overflow_find_store(struct stream *stream, struct overflow_store **store) {
    struct context *context = stream->resource.context;
    struct overflow_store *oldest = NULL;
    unsigned submitted = 0;
    for (struct overflow_store *each = context->overflow_stores; each; each = each->next) {
        *store = each;
        if (operation_is_done(each->user) || each->user->stream == stream) return cudaSuccess;
        if (each->user->state != OPERATION_SUBMITTED) continue;
        submitted++;
        if (!oldest || each->user->serial < oldest->user->serial) oldest = each;
    }
    if (submitted < QUEUES_PER_PRIORITY) return add_store(context, store);
    *store = oldest;
    return cudaSuccess;
}

void overflow_release_stores(struct context *context) {
    for (struct overflow_store *store; (store = context->overflow_stores); free(store)) {
        context->overflow_stores = store->next;
        operation_release(store->user);
        hsa.amd_memory_pool_free(store->memory);
    }
}
