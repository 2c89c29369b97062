/* What an AMD code object says about itself: its target, kernels and variables. */
#pragma once

#include "support/device_abi.h"
#include "support/file.h"

struct code_argument {
    uint32_t offset, size;
    const char *kind; /* the metadata's .value_kind, such as "by_value" or "hidden_heap_v1" */
};

typedef LIST(struct code_argument) code_argument_list;

/* One entry of the metadata note's amdhsa.kernels. Sizes are in bytes. */
struct code_kernel {
    const char *name;
    const char *symbol; /* of its descriptor: the name and ".kd" */
    code_argument_list arguments, hidden;
    uint32_t explicit_size; /* where the last of `arguments` ends */
    uint32_t kernarg_size, kernarg_alignment;
    uint32_t group_size, private_size; /* static LDS; scratch for each work-item */
    uint32_t max_threads, wave_size;
    uint32_t vgprs, agprs, sgprs, vgpr_spills, sgpr_spills; /* vgprs counts the agprs too */
    uint32_t uses_dynamic_stack;
};

/* A data object that the loader exports. */
struct code_variable {
    const char *name;
    uint64_t address, size;
};

struct code_object {
    size_t size;        /* the bytes that the file spans */
    unsigned version;   /* 5 for code object v5 */
    unsigned elf_flags; /* the low byte is struct gpu's elf_machine */
    const char *target; /* a target ID such as "gfx942:xnack-"; "" before code object v4 */
    LIST(struct code_kernel) kernels; /* sorted by name */
    LIST(struct code_variable) variables;
    struct device_module module; /* zero when Carmine did not compile it */
};

/* True when `data`, which may be a shorter string, starts as an ELF file does. */
bool code_object_has_magic(const void *data);
/* Pass SIZE_MAX as the size when it is unknown. The result lives in the arena and does not point
 * into `file`. Returns NULL, or what is wrong with it. */
const char *code_object_read(struct arena *arena, struct bytes file, struct code_object *object);
/* Each gives NULL when there is none. */
const struct code_kernel *code_object_kernel(const struct code_object *object, const char *name);
const struct code_variable *code_object_variable(const struct code_object *object,
                                                 const char *name);
const struct code_argument *code_kernel_hidden(const struct code_kernel *kernel, const char *kind);
