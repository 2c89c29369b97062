/* Device code. A library is an image and belongs to no context; a module is a library loaded in one
 * context, on first use. Likewise a kernel names a function of each of its library's modules. */
#pragma once

#include "runtime/core/image.h"
#include "runtime/core/memory.h"
#include "support/code_object.h"

enum library_origin {
    LIBRARY_REGISTERED, /* by a program, which keeps the image */
    LIBRARY_BUILT_IN,
    LIBRARY_LOADED,    /* by the user, and copied */
    LIBRARY_OF_MODULE, /* the same, and it goes with its one module */
};

struct kernel {
    struct library *library;
    const char *name;
    const void *stub;                /* NULL unless a program registered it */
    struct function *_Atomic recent; /* spares the search by name */
};

struct variable {
    struct library *library;
    const char *name;
    const void *shadow;
    void **managed_pointer; /* of the host, for a __managed__ variable */
};

/* All modules of a library share one copy. */
struct managed_variable {
    const char *name;
    struct allocation *storage;
};

struct library {
    enum library_origin origin;
    struct arena arena;
    struct bytes image;
    struct module *modules;
    LIST(struct kernel *) kernels;
    LIST(struct variable *) variables;
    LIST(struct managed_variable) managed;
};

struct function {
    struct module *module;
    const struct code_kernel *code;
    uint64_t object; /* the address of its descriptor; 0 until it is first launched */
    uint64_t entry;  /* of its code; 0 until its module has facts */
    bool can_print, can_allocate, can_launch;
    int max_dynamic_shared_size, carveout;
    struct staged_launch *staged; /* what cuParamSet* and their kind have set; from malloc */
    struct function *variant;     /* see overflow.h. Its module is on no list, and goes with this */
};

struct module {
    struct resource resource;
    struct library *library;
    struct module *next;              /* of the library */
    const struct kernel *only_kernel; /* that was compiled alone; NULL for the whole library */
    struct arena arena;
    struct code_object code;
    hsa_code_object_reader_t reader;
    hsa_executable_t executable;
    struct function *functions;    /* one for each of code.kernels */
    struct allocation **variables; /* one for each of code.variables, or NULL */
    struct facts *facts;           /* NULL until a kernel that can launch first runs */
};

/* library.c */
cudaError_t library_create(const void *image, enum library_origin origin, struct library **library);
cudaError_t library_create_from_file(const char *path, enum library_origin origin,
                                     struct library **library);
/* Waits for the work that may use it. */
void library_destroy(struct library *library);
/* Frees one that has no module any more. */
void library_free(struct library *library);
/* Loads it if need be. `log` may be NULL. */
cudaError_t library_module(struct library *library, struct context *context, struct jit_log *log,
                           struct module **module);
/* The library keeps `name`. */
cudaError_t library_add_kernel(struct library *library, const char *name, const void *stub,
                               struct kernel **kernel);
cudaError_t library_add_variable(struct library *library, struct variable variable);
/* The one kernel of that name, made if need be. */
cudaError_t library_kernel(struct library *library, const char *name, struct kernel **kernel);
/* NULL when the library has none of that name, or has no module yet. */
struct allocation *library_managed(const struct library *library, const char *name);

/* Takes a host stub, a kernel or a function, and loads it in the context. */
cudaError_t function_find(const void *handle, struct context *context, struct function **function);
/* Takes a variable's host twin, or a managed variable. */
cudaError_t variable_find(const void *symbol, struct allocation **storage);

/* module.c */
cudaError_t module_load(struct library *library, struct context *context, struct jit_log *log,
                        struct module **module);
/* Compiles and loads one kernel of a large library that has no machine code for the device. NULL
 * when the whole library must be loaded instead, which then reports any error. */
struct module *module_load_kernel(const struct kernel *kernel, struct context *context);
/* Sets original->variant. The file's undefined variables are those of the original's module. */
cudaError_t module_load_variant(struct function *original, struct bytes file);
/* No work may still use it. */
void module_unload(struct module *module);
cudaError_t module_function(struct module *module, const char *name, struct function **function);
cudaError_t module_variable(struct module *module, const char *name, struct allocation **storage);
cudaError_t function_load(struct function *function);
