#include "runtime/core/module.h"

#include "runtime/core/facts.h"
#include "support/portable.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cudaError_t symbol_value(struct module *module, const char *name,
                                hsa_executable_symbol_info_t attribute, void *value) {
    hsa_executable_symbol_t symbol;
    TRY(HSA(executable_get_symbol_by_name, module->executable, name,
            &module->resource.context->device->agent, &symbol));
    return HSA(executable_symbol_get_info, symbol, attribute, value);
}

static cudaError_t import_variables(struct module *module, struct module *owner) {
    LIST_EACH (variable, owner->code.variables) {
        void *address;
        TRY(symbol_value(owner, variable->name, HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS,
                         &address));
        TRY(HSA(executable_agent_global_variable_define, module->executable,
                module->resource.context->device->agent, variable->name, address));
    }
    return cudaSuccess;
}

/* `owner` has the variables that it does not define, and may be NULL. */
static cudaError_t load_executable(struct module *module, struct bytes file, struct module *owner) {
    const char *problem = code_object_read(&module->arena, file, &module->code);
    REQUIRE(!problem, cudaErrorInvalidKernelImage, "cannot read the code object: %s", problem);
    REQUIRE(module->code.module.abi_version <= DEVICE_ABI_VERSION, cudaErrorCallRequiresNewerDriver,
            "a later release of Carmine compiled this code");
    TRY(HSA(code_object_reader_create_from_memory, file.data, module->code.size, &module->reader));
    TRY(HSA(executable_create_alt, HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL,
            &module->executable));
    if (owner) TRY(import_variables(module, owner));
    TRY(HSA(executable_load_agent_code_object, module->executable,
            module->resource.context->device->agent, module->reader, NULL, NULL));
    return HSA(executable_freeze, module->executable, NULL);
}

static cudaError_t list_functions(struct module *module) {
    size_t shared_size = module->resource.context->device->properties.sharedMemPerBlock;
    bool is_ours = module->code.module.abi_version;
    module->functions =
        arena_alloc(&module->arena, module->code.kernels.count * sizeof *module->functions);
    for (size_t i = 0; i < module->code.kernels.count; i++) {
        const struct code_kernel *code = &module->code.kernels.items[i];
        module->functions[i] = (struct function){
            .module = module,
            .code = code,
            .can_print = is_ours && code_kernel_hidden(code, "hidden_hostcall_buffer"),
            .can_allocate = is_ours && code_kernel_hidden(code, "hidden_heap_v1"),
            .can_launch = module->code.module.features & DEVICE_FEATURE_NESTED &&
                          code_kernel_hidden(code, "hidden_default_queue"),
            .max_dynamic_shared_size =
                code->group_size < shared_size ? shared_size - code->group_size : 0,
            .carveout = cudaSharedmemCarveoutDefault,
        };
        TRY(handle_add(HANDLE_FUNCTION, &module->functions[i], &module->functions[i]));
    }
    return cudaSuccess;
}

static cudaError_t list_variables(struct module *module) {
    struct context *context = module->resource.context;
    module->variables =
        arena_alloc(&module->arena, module->code.variables.count * sizeof(struct allocation *));
    for (size_t i = 0; i < module->code.variables.count; i++) {
        const struct code_variable *variable = &module->code.variables.items[i];
        struct allocation model = {.resource.context = context,
                                   .origin = ORIGIN_VARIABLE,
                                   .size = variable->size,
                                   .device = context->device,
                                   .reach = device_bit(context->device)};
        TRY(symbol_value(module, variable->name, HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS,
                         &model.address));
        if (variable->size && !memory_find_overlap(model.address, model.size))
            TRY(memory_adopt(NULL, model, &module->variables[i]));
    }
    return cudaSuccess;
}

static struct allocation *own_variable(const struct module *module, const char *name) {
    const struct code_variable *variable = code_object_variable(&module->code, name);
    return variable ? module->variables[variable - module->code.variables.items] : NULL;
}

/* The first module of a library gives the variable its first value. */
static cudaError_t bind_managed(struct module *module, const char *name,
                                const struct allocation *first_value) {
    struct library *library = module->library;
    struct allocation *storage = library_managed(library, name),
                      *pointer = own_variable(module, name);
    if (!storage) {
        TRY(memory_allocate(NULL, first_value->device, MEMORY_MANAGED, ORIGIN_VARIABLE,
                            first_value->size, &storage));
        cudaError_t error = HSA(memory_copy, storage->address, first_value->address, storage->size);
        if (error) memory_free(storage);
        TRY(error);
        LIST_PUSH(
            &library->arena, library->managed,
            (struct managed_variable){arena_copy(&library->arena, name, strlen(name)), storage});
    }
    LIST_EACH (variable, library->variables)
        if ((*variable)->managed_pointer && strcmp((*variable)->name, name) == 0)
            __atomic_store_n((*variable)->managed_pointer, storage->address, __ATOMIC_RELEASE);
    if (!pointer || pointer->size != sizeof storage->address) return cudaSuccess;
    return HSA(memory_copy, pointer->address, &storage->address, pointer->size);
}

static cudaError_t bind_managed_variables(struct module *module) {
    const size_t suffix = strlen(PORTABLE_MANAGED_SUFFIX);
    for (size_t i = 0; i < module->code.variables.count; i++) {
        const char *name = module->code.variables.items[i].name;
        size_t length = strlen(name);
        if (module->variables[i] && length > suffix &&
            strcmp(name + length - suffix, PORTABLE_MANAGED_SUFFIX) == 0)
            TRY(bind_managed(module, arena_copy(&module->arena, name, length - suffix),
                             module->variables[i]));
    }
    return cudaSuccess;
}

static cudaError_t fill(struct module *module, struct bytes file) {
    TRY(load_executable(module, file, NULL));
    TRY(list_functions(module));
    TRY(list_variables(module));
    return bind_managed_variables(module);
}

static void destroy_resource(struct resource *resource) {
    struct library *library = ((struct module *)resource)->library;
    module_unload((struct module *)resource);
    if (library->origin == LIBRARY_OF_MODULE) library_free(library);
}

static struct module *create(struct library *library, struct context *context) {
    struct module *made = handle_new(HANDLE_MODULE, sizeof *made);
    if (!made) return NULL;
    made->library = library;
    made->next = library->modules;
    library->modules = made;
    context_own(context, &made->resource, destroy_resource);
    return made;
}

cudaError_t module_load(struct library *library, struct context *context, struct jit_log *log,
                        struct module **module) {
    struct module *made = create(library, context);
    ALLOCATED(made);
    struct bytes file;
    cudaError_t error = image_select(&made->arena, library->image, context->device,
                                     library->origin == LIBRARY_BUILT_IN, log, &file);
    if (!error) error = fill(made, file);
    if (error)
        module_unload(made);
    else
        *module = made;
    return error;
}

struct module *module_load_kernel(const struct kernel *kernel, struct context *context) {
    if (kernel->library->origin != LIBRARY_REGISTERED) return NULL;
    struct module *made = create(kernel->library, context);
    if (!made) return NULL;
    made->only_kernel = kernel;
    const struct fatbin_image *bitcode =
        image_large_bitcode(&made->arena, kernel->library->image, context->device);
    struct bytes file;
    if (bitcode &&
        !jit_compile_kernel(&made->arena, bitcode, kernel->name, context->device, &file) &&
        !fill(made, file))
        return made;
    module_unload(made);
    return NULL;
}

static void release(struct module *module) {
    for (size_t i = 0; module->functions && i < module->code.kernels.count; i++) {
        handle_remove(HANDLE_FUNCTION, &module->functions[i], &module->functions[i]);
        free(module->functions[i].staged);
        if (module->functions[i].variant) release(module->functions[i].variant->module);
    }
    for (size_t i = 0; module->variables && i < module->code.variables.count; i++)
        if (module->variables[i]) memory_free(module->variables[i]);
    facts_release(module->facts);
    if (module->executable.handle) hsa.executable_destroy(module->executable);
    if (module->reader.handle) hsa.code_object_reader_destroy(module->reader);
    arena_release(&module->arena);
    handle_delete(HANDLE_MODULE, module);
}

static cudaError_t fill_variant(struct module *module, struct function *original,
                                struct bytes file) {
    file.data = arena_copy(&module->arena, file.data, file.size);
    TRY(load_executable(module, file, original->module));
    TRY(list_functions(module));
    struct function *variant = NULL;
    TRY(module_function(module, original->code->name, &variant));
    REQUIRE(module->code.module.arch == original->module->code.module.arch &&
                variant->code->explicit_size == original->code->explicit_size &&
                variant->code->max_threads >= original->code->max_threads,
            cudaErrorInvalidKernelImage, "its portable code differs from its machine code");
    REQUIRE(!variant->can_launch, cudaErrorNotSupported, "it calls the device runtime");
    original->variant = variant;
    return cudaSuccess;
}

cudaError_t module_load_variant(struct function *original, struct bytes file) {
    struct module *made = handle_new(HANDLE_MODULE, sizeof *made);
    ALLOCATED(made);
    made->resource.context = original->module->resource.context;
    cudaError_t error = fill_variant(made, original, file);
    if (error) release(made);
    return error;
}

void module_unload(struct module *module) {
    LIST_EACH (kernel, module->library->kernels) (*kernel)->recent = NULL;
    struct module **link = &module->library->modules;
    while (*link != module) link = &(*link)->next;
    *link = module->next;
    context_disown(&module->resource);
    release(module);
}

cudaError_t module_function(struct module *module, const char *name, struct function **function) {
    const struct code_kernel *code = code_object_kernel(&module->code, name);
    REQUIRE(code, cudaErrorSymbolNotFound, "the module has no kernel %s", name);
    *function = &module->functions[code - module->code.kernels.items];
    return cudaSuccess;
}

/* NVIDIA's modules keep a static variable at file scope under its plain name. Clang mangles it. */
static const char *variable_symbol(const struct module *module, const char *name) {
    if (own_variable(module, name)) return name;
    char prefix[32];
    size_t length = snprintf(prefix, sizeof prefix, "_ZL%zu", strlen(name));
    LIST_EACH (variable, module->code.variables)
        if (strncmp(variable->name, prefix, length) == 0 &&
            strcmp(variable->name + length, name) == 0)
            return variable->name;
    return name;
}

cudaError_t module_variable(struct module *module, const char *name, struct allocation **storage) {
    name = variable_symbol(module, name);
    *storage = library_managed(module->library, name);
    if (!*storage) *storage = own_variable(module, name);
    REQUIRE(*storage, cudaErrorSymbolNotFound, "the module has no variable %s", name);
    return cudaSuccess;
}

cudaError_t function_load(struct function *function) {
    if (function->object) return cudaSuccess;
    ALONE();
    return symbol_value(function->module, function->code->symbol,
                        HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &function->object);
}
