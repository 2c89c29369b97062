/* These run from constructors and destructors, so none but __cudaInitModule starts HSA. A handle is
 * a library; it is NULL when registering failed, and its kernels are then unknown. */
#include "runtime/runtime_api/registration.h"

#include "runtime/core/log.h"
#include "runtime/core/module.h"

#include <stdlib.h>

void **__cudaRegisterFatBinary(void *wrapper) {
    struct library *library = NULL;
    library_create(wrapper, LIBRARY_REGISTERED, &library);
    return (void **)library;
}

void __cudaRegisterFatBinaryEnd(void **handle) { (void)handle; }

/* At exit a kernel may run for ever, and later destructors may still launch, so all stays. */
void __cudaUnregisterFatBinary(void **handle) {
    struct library *library = handle_find(HANDLE_LIBRARY, handle);
    if (library && !platform.is_forked && !platform.is_exiting) library_destroy(library);
}

void __cudaRegisterFunction(void **handle, const void *stub, const char *address,
                            const char *name) {
    (void)address;
    if (handle) library_add_kernel((struct library *)handle, name, stub, NULL);
}

void __cudaRegisterVar(void **handle, const void *shadow, const char *address, const char *name) {
    (void)address;
    struct library *library = (struct library *)handle;
    if (library) library_add_variable(library, (struct variable){library, name, shadow, NULL});
}

void __cudaRegisterManagedVar(void **handle, void **pointer, const char *address,
                              const char *name) {
    (void)address;
    struct library *library = (struct library *)handle;
    if (!library) return;
    library_add_variable(library, (struct variable){library, name, pointer, pointer});
    struct allocation *storage = library_managed(library, name);
    if (storage) *pointer = storage->address;
}

char __cudaInitModule(void **handle) {
    struct context *context;
    struct module *module;
    cudaError_t error = handle ? context_current(&context) : cudaErrorMemoryAllocation;
    if (!error) error = library_module((struct library *)handle, context, NULL, &module);
    if (error)
        log_tell("the program uses a __managed__ variable, which has no memory: %s",
                 cudaGetErrorString(error));
    return !error;
}

/* An argument of a launch may itself launch, so configurations nest. The outermost has room of its
 * own, and the usual launch allocates nothing. */
struct configuration {
    dim3 grid, block;
    size_t shared_size;
    cudaStream_t stream;
    struct configuration *outer;
};
static _Thread_local struct configuration outermost, *innermost;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedSize,
                                     struct CUstream_st *stream) {
    struct configuration *next = innermost ? malloc(sizeof *next) : &outermost;
    ALLOCATED(next);
    *next = (struct configuration){grid, block, sharedSize, stream, innermost};
    innermost = next;
    return cudaSuccess;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedSize, void *stream) {
    /* The stub launches whatever the answer, and an empty grid makes that fail. */
    struct configuration top = innermost ? *innermost : (struct configuration){0};
    *grid = top.grid;
    *block = top.block;
    *sharedSize = top.shared_size;
    *(cudaStream_t *)stream = top.stream;
    REQUIRE(innermost, cudaErrorMissingConfiguration, "a kernel was called without <<<...>>>");
    if (innermost != &outermost) free(innermost);
    innermost = top.outer;
    return cudaSuccess;
}
