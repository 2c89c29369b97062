#include "runtime/core/module.h"

#include "runtime/core/names.h"

#include <errno.h>
#include <string.h>

static cudaError_t create(struct bytes image, enum library_origin origin,
                          struct library **library) {
    struct library *made = handle_new(HANDLE_LIBRARY, sizeof *made);
    ALLOCATED(made);
    made->origin = origin;
    made->image = image;
    if (image.size != SIZE_MAX) made->image.data = arena_copy(&made->arena, image.data, image.size);
    *library = made;
    return cudaSuccess;
}

cudaError_t library_create(const void *image, enum library_origin origin,
                           struct library **library) {
    struct bytes bytes = {image_unwrap(image), SIZE_MAX};
    if (origin == LIBRARY_LOADED || origin == LIBRARY_OF_MODULE) TRY(image_measure(&bytes));
    return create(bytes, origin, library);
}

cudaError_t library_create_from_file(const char *path, enum library_origin origin,
                                     struct library **library) {
    struct arena arena = {0};
    struct bytes image;
    cudaError_t error = file_read(&arena, path, &image)
                            ? image_measure(&image)
                            : api_fail(cudaErrorFileNotFound, "%s: %s", path, strerror(errno));
    if (!error) error = create(image, origin, library);
    arena_release(&arena);
    return error;
}

void library_free(struct library *library) {
    LIST_EACH (kernel, library->kernels) {
        handle_remove(HANDLE_STUB, (*kernel)->stub, *kernel);
        handle_remove(HANDLE_KERNEL, *kernel, *kernel);
    }
    LIST_EACH (variable, library->variables)
        handle_remove(HANDLE_SHADOW, (*variable)->shadow, *variable);
    LIST_EACH (managed, library->managed) memory_free(managed->storage);
    arena_release(&library->arena);
    handle_delete(HANDLE_LIBRARY, library);
}

void library_destroy(struct library *library) {
    device_set users = library->managed.count ? ALL_DEVICES : 0;
    for (struct module *module = library->modules; module; module = module->next)
        users |= device_bit(module->resource.context->device);
    context_synchronize_devices(users);
    while (library->modules) module_unload(library->modules);
    library_free(library);
}

static struct module *loaded(const struct library *library, const struct context *context,
                             const struct kernel *only_kernel) {
    struct module *module = library->modules;
    while (module && (module->resource.context != context || module->only_kernel != only_kernel))
        module = module->next;
    return module;
}

cudaError_t library_module(struct library *library, struct context *context, struct jit_log *log,
                           struct module **module) {
    *module = loaded(library, context, NULL);
    if (*module) return cudaSuccess;
    ALONE();
    return module_load(library, context, log, module);
}

cudaError_t library_add_kernel(struct library *library, const char *name, const void *stub,
                               struct kernel **kernel) {
    struct kernel *made = arena_alloc(&library->arena, sizeof *made);
    *made = (struct kernel){.library = library, .name = name, .stub = stub};
    LIST_PUSH(&library->arena, library->kernels, made);
    GIVE(kernel, made);
    if (stub) TRY(handle_add(HANDLE_STUB, stub, made));
    return handle_add(HANDLE_KERNEL, made, made);
}

cudaError_t library_kernel(struct library *library, const char *name, struct kernel **kernel) {
    LIST_EACH (each, library->kernels) {
        *kernel = *each;
        if (strcmp((*each)->name, name) == 0) return cudaSuccess;
    }
    return library_add_kernel(library, arena_copy(&library->arena, name, strlen(name)), NULL,
                              kernel);
}

cudaError_t library_add_variable(struct library *library, struct variable variable) {
    struct variable *made = arena_alloc(&library->arena, sizeof *made);
    *made = variable;
    LIST_PUSH(&library->arena, library->variables, made);
    return handle_add(HANDLE_SHADOW, variable.shadow, made);
}

struct allocation *library_managed(const struct library *library, const char *name) {
    for (size_t i = 0; i < library->managed.count; i++)
        if (strcmp(library->managed.items[i].name, name) == 0)
            return library->managed.items[i].storage;
    return NULL;
}

cudaError_t function_find(const void *handle, struct context *context, struct function **function) {
    REQUIRE(handle, cudaErrorInvalidDeviceFunction, "the kernel is null");
    struct kernel *kernel = handle_find(HANDLE_STUB, handle);
    if (!kernel) kernel = handle_find(HANDLE_KERNEL, handle);
    if (!kernel) {
        *function = handle_find(HANDLE_FUNCTION, handle);
        if (*function) return cudaSuccess;
        kernel = names_find(HANDLE_STUB, handle);
        REQUIRE(kernel, cudaErrorInvalidResourceHandle, "%p is no kernel", handle);
    }
    *function = atomic_load_explicit(&kernel->recent, memory_order_relaxed);
    if (*function && (*function)->module->resource.context == context) return cudaSuccess;
    /* A kernel that was compiled alone stays so, since its function keeps attributes. */
    struct module *module = loaded(kernel->library, context, kernel);
    if (!module) module = loaded(kernel->library, context, NULL);
    if (!module) ALONE();
    if (!module) module = module_load_kernel(kernel, context);
    if (!module) TRY(module_load(kernel->library, context, NULL, &module));
    if (module_function(module, kernel->name, function)) return cudaErrorInvalidDeviceFunction;
    atomic_store_explicit(&kernel->recent, *function, memory_order_relaxed);
    return cudaSuccess;
}

cudaError_t variable_find(const void *symbol, struct allocation **storage) {
    CURRENT_CONTEXT(context);
    struct variable *variable = handle_find(HANDLE_SHADOW, symbol);
    if (!variable) {
        *storage = memory_find(symbol);
        bool is_managed =
            *storage && (*storage)->kind == MEMORY_MANAGED && (*storage)->origin == ORIGIN_VARIABLE;
        if (is_managed && (*storage)->address == symbol) return cudaSuccess;
        variable = names_find(HANDLE_SHADOW, symbol);
        REQUIRE(variable, cudaErrorInvalidSymbol, "%p is no device variable", symbol);
    }
    struct module *module;
    TRY(library_module(variable->library, context, NULL, &module));
    return module_variable(module, variable->name, storage) ? cudaErrorInvalidSymbol : cudaSuccess;
}
