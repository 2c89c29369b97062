/* Libraries of device code that a program loads while it runs. */
#include "runtime/runtime_api/kernels.h"

static cudaError_t check_options(const void *jit_options, void **jit_values, unsigned jit_count,
                                 const enum cudaLibraryOption *options, unsigned count,
                                 struct jit_log *log) {
    TRY(platform_require());
    VALID(options || !count);
    for (unsigned i = 0; i < count; i++)
        REQUIRE(options[i] == cudaLibraryBinaryIsPreserved, cudaErrorNotSupported,
                "library option %d is not supported", options[i]);
    return jit_read_options(jit_count, jit_options, jit_values, log);
}

/* A library needs no context, but only a loaded one tells what it holds. */
static cudaError_t load(struct library *library, struct jit_log *log, struct module **module) {
    struct context *context;
    if (context_top() || api_face() == FACE_RUNTIME)
        TRY(context_current(&context));
    else
        TRY(context_for_runtime(&platform.devices[0], &context));
    return library_module(library, context, log, module);
}

/* It loads on first use, unless the caller wants the compiler's messages now. */
static cudaError_t publish(struct library *made, struct jit_log *log, cudaLibrary_t *library) {
    cudaError_t error =
        log->errors || log->notes ? load(made, log, &(struct module *){NULL}) : cudaSuccess;
    if (error)
        library_destroy(made);
    else
        *library = (cudaLibrary_t)made;
    return error;
}

cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                enum cudaJitOption *jitOptions, void **jitValues, unsigned jitCount,
                                enum cudaLibraryOption *options, void **values, unsigned count) {
    VALID(library && image && (values || !count));
    struct jit_log log;
    struct library *made;
    TRY(check_options(jitOptions, jitValues, jitCount, options, count, &log));
    TRY(library_create(image, LIBRARY_LOADED, &made));
    return publish(made, &log, library);
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    enum cudaJitOption *jitOptions, void **jitValues,
                                    unsigned jitCount, enum cudaLibraryOption *options,
                                    void **values, unsigned count) {
    VALID(library && path && (values || !count));
    struct jit_log log;
    struct library *made;
    TRY(check_options(jitOptions, jitValues, jitCount, options, count, &log));
    TRY(library_create_from_file(path, LIBRARY_LOADED, &made));
    return publish(made, &log, library);
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
    TRY(platform_require());
    FIND(struct library, loaded_library, HANDLE_LIBRARY, library);
    VALID(loaded_library->origin == LIBRARY_LOADED);
    library_destroy(loaded_library);
    return cudaSuccess;
}

cudaError_t library_find_module(const void *handle, struct module **module) {
    FIND(struct library, library, HANDLE_LIBRARY, handle);
    return load(library, NULL, module);
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name) {
    VALID(kernel && name);
    struct module *module;
    TRY(library_find_module(library, &module));
    TRY(module_function(module, name, &(struct function *){NULL}));
    return library_kernel(module->library, name, (struct kernel **)kernel);
}

cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library) {
    VALID(count);
    struct module *module;
    TRY(library_find_module(library, &module));
    *count = module->code.kernels.count;
    return cudaSuccess;
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count,
                                        cudaLibrary_t library) {
    VALID(kernels);
    struct module *module;
    TRY(library_find_module(library, &module));
    for (size_t i = 0; i < count && i < module->code.kernels.count; i++)
        TRY(library_kernel(module->library, module->code.kernels.items[i].name,
                           (struct kernel **)&kernels[i]));
    return cudaSuccess;
}

cudaError_t module_global(struct module *module, const char *name, void **address, size_t *size) {
    VALID(name && (address || size));
    struct allocation *storage;
    TRY(module_variable(module, name, &storage));
    GIVE(address, storage->address);
    GIVE(size, storage->size);
    return cudaSuccess;
}

cudaError_t cudaLibraryGetGlobal(void **address, size_t *size, cudaLibrary_t library,
                                 const char *name) {
    struct module *module;
    TRY(library_find_module(library, &module));
    return module_global(module, name, address, size);
}

cudaError_t cudaLibraryGetManaged(void **address, size_t *size, cudaLibrary_t library,
                                  const char *name) {
    struct module *module;
    struct allocation *storage;
    TRY(library_find_module(library, &module));
    TRY(module_global(module, name, address, size));
    TRY(module_variable(module, name, &storage));
    REQUIRE(storage->kind == MEMORY_MANAGED, cudaErrorSymbolNotFound, "%s is not managed", name);
    return cudaSuccess;
}
