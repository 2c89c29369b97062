/* One code object, loaded into one GPU's memory. */
#pragma once

#include "emulator/allocation.h"
#include "support/code_object.h"

#include <gelf.h>

/* The start of a kernel descriptor: all that matters outside the instruction engine. */
struct kernel_descriptor {
    uint32_t group_size, private_size, kernarg_size;
};

struct symbol {
    const char *name;
    uint64_t address, size;
    bool is_constant;
    const struct code_kernel *kernel; /* NULL for a variable */
    struct program *program;
};

struct program {
    struct arena arena;
    struct agent *gpu;
    struct executable *executable;
    struct bytes file;
    Elf *elf;
    struct code_object object;
    struct allocation *image;
    uint64_t text_address, text_size;
    struct isa_code *code;       /* NULL until it is frozen */
    LIST(struct symbol) symbols; /* sorted by address */
    struct symbol **by_name;
    struct program *next;
};

/* Gives the address of a symbol that the code object leaves undefined, or 0. */
typedef uint64_t symbol_resolver(const struct program *program, const char *name);

/* Copies `file`. Says why when it fails, with the status that ROCr gives. */
hsa_status_t program_load(struct executable *executable, struct agent *gpu, struct bytes file,
                          symbol_resolver *resolve, struct program **loaded);
/* Makes it visible to its GPU. False when memory runs out. */
bool program_freeze(struct program *program);
void program_release(struct program *program);

/* Each gives NULL when there is none. */
struct symbol *program_symbol_named(const struct program *program, const char *name);
const struct symbol *program_kernel_at(const struct program *program, uint64_t address);
/* The function that holds `address`, and how far into it that is. */
const char *program_function_at(const struct program *program, uint64_t address, uint64_t *offset);

static inline const struct kernel_descriptor *symbol_descriptor(const struct symbol *kernel) {
    return (const void *)allocation_bytes(kernel->program->image, kernel->address);
}
