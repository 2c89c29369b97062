#include "emulator/executable.h"

#include "emulator/answer.h"
#include "emulator/handle.h"
#include "emulator/loader.h"
#include "emulator/settings.h"

#include <hsa/hsa_ven_amd_loader.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    struct arena arena;
    struct bytes file; /* the program's own memory, or in the arena */
};

struct definition {
    const char *name;
    const struct agent *gpu; /* NULL for all */
    uint64_t address;
};

struct executable {
    struct arena arena;
    hsa_profile_t profile;
    hsa_default_float_rounding_mode_t rounding;
    bool is_frozen;
    struct program *programs;
    LIST(struct definition) definitions;
};

static void destroy_reader(struct reader *reader) {
    handle_remove(HANDLE_READER, reader);
    arena_release(&reader->arena);
    free(reader);
}

hsa_status_t hsa_code_object_reader_create_from_memory(const void *code_object, size_t size,
                                                       hsa_code_object_reader_t *handle) {
    ENTER();
    REQUIRE(code_object && size && handle, INVALID_ARGUMENT);
    struct reader *reader = must_allocate(sizeof *reader);
    reader->file = (struct bytes){code_object, size};
    handle->handle = handle_add(HANDLE_READER, reader);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_code_object_reader_create_from_file(hsa_file_t file,
                                                     hsa_code_object_reader_t *handle) {
    ENTER();
    REQUIRE(handle, INVALID_ARGUMENT);
    struct reader *reader = must_allocate(sizeof *reader);
    handle->handle = handle_add(HANDLE_READER, reader);
    const char *path = arena_format(&reader->arena, "/proc/self/fd/%d", file);
    if (file_read(&reader->arena, path, &reader->file)) return HSA_STATUS_SUCCESS;
    destroy_reader(reader);
    return HSA_STATUS_ERROR_INVALID_FILE;
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t handle) {
    ENTER();
    struct reader *reader = handle_find(HANDLE_READER, handle.handle);
    REQUIRE(reader, INVALID_CODE_OBJECT_READER);
    destroy_reader(reader);
    return HSA_STATUS_SUCCESS;
}

/* Opens an HSA function that takes an executable as `handle`. */
#define ENTER_EXECUTABLE()                                                                         \
    ENTER();                                                                                       \
    struct executable *executable = handle_find(HANDLE_EXECUTABLE, handle.handle);                 \
    REQUIRE(executable, INVALID_EXECUTABLE)

hsa_status_t hsa_executable_create_alt(hsa_profile_t profile,
                                       hsa_default_float_rounding_mode_t rounding,
                                       const char *options, hsa_executable_t *handle) {
    (void)options;
    ENTER();
    REQUIRE(handle && profile <= HSA_PROFILE_FULL, INVALID_ARGUMENT);
    struct executable *executable = must_allocate(sizeof *executable);
    executable->profile = profile;
    executable->rounding = rounding;
    handle->handle = handle_add(HANDLE_EXECUTABLE, executable);
    return HSA_STATUS_SUCCESS;
}

static void destroy_executable(struct executable *executable) {
    while (executable->programs) {
        struct program *program = executable->programs;
        executable->programs = program->next;
        LIST_EACH (symbol, program->symbols) handle_remove(HANDLE_SYMBOL, symbol);
        program_release(program);
    }
    handle_remove(HANDLE_EXECUTABLE, executable);
    arena_release(&executable->arena);
    free(executable);
}

hsa_status_t hsa_executable_destroy(hsa_executable_t handle) {
    ENTER_EXECUTABLE();
    destroy_executable(executable);
    return HSA_STATUS_SUCCESS;
}

void executables_destroy_all(void) {
    for (struct executable *each; (each = handle_any(HANDLE_EXECUTABLE));) destroy_executable(each);
    for (struct reader *each; (each = handle_any(HANDLE_READER));) destroy_reader(each);
}

static struct symbol *find_symbol(const struct executable *executable, const struct agent *gpu,
                                  const char *name) {
    struct symbol *symbol = NULL;
    for (const struct program *each = executable->programs; each && !symbol; each = each->next)
        if (each->gpu == gpu) symbol = program_symbol_named(each, name);
    return symbol;
}

static uint64_t find_address(const struct executable *executable, const struct agent *gpu,
                             const char *name) {
    LIST_EACH (definition, executable->definitions)
        if ((!definition->gpu || definition->gpu == gpu) && strcmp(definition->name, name) == 0)
            return definition->address;
    const struct symbol *symbol = find_symbol(executable, gpu, name);
    return symbol ? symbol->address : 0;
}

static uint64_t resolve(const struct program *program, const char *name) {
    return find_address(program->executable, program->gpu, name);
}

static hsa_status_t define(struct executable *executable, const struct agent *gpu, const char *name,
                           void *address) {
    REQUIRE(name && address, INVALID_ARGUMENT);
    REQUIRE(!executable->is_frozen, FROZEN_EXECUTABLE);
    REQUIRE(!find_address(executable, gpu, name), VARIABLE_ALREADY_DEFINED);
    struct definition definition = {arena_copy(&executable->arena, name, strlen(name)), gpu,
                                    (uintptr_t)address};
    LIST_PUSH(&executable->arena, executable->definitions, definition);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_global_variable_define(hsa_executable_t handle,
                                                   const char *variable_name, void *address) {
    ENTER_EXECUTABLE();
    return define(executable, NULL, variable_name, address);
}

hsa_status_t hsa_executable_agent_global_variable_define(hsa_executable_t handle, hsa_agent_t agent,
                                                         const char *variable_name, void *address) {
    ENTER_EXECUTABLE();
    REQUIRE(agent_find(agent), INVALID_AGENT);
    return define(executable, agent_find(agent), variable_name, address);
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t handle, hsa_agent_t agent,
                                                   hsa_code_object_reader_t reader_handle,
                                                   const char *options,
                                                   hsa_loaded_code_object_t *loaded) {
    (void)options;
    ENTER_EXECUTABLE();
    struct agent *gpu = agent_find(agent);
    const struct reader *reader = handle_find(HANDLE_READER, reader_handle.handle);
    REQUIRE(gpu && gpu->gpu, INVALID_AGENT);
    REQUIRE(reader, INVALID_CODE_OBJECT_READER);
    REQUIRE(!executable->is_frozen, FROZEN_EXECUTABLE);
    struct program *program;
    hsa_status_t status = program_load(executable, gpu, reader->file, resolve, &program);
    if (status != HSA_STATUS_SUCCESS) return status;
    LIST_EACH (symbol, program->symbols) {
        if (!find_symbol(executable, gpu, symbol->name)) continue;
        program_release(program);
        return HSA_STATUS_ERROR_VARIABLE_ALREADY_DEFINED;
    }
    LIST_EACH (symbol, program->symbols) handle_add(HANDLE_SYMBOL, symbol);
    program->next = executable->programs;
    executable->programs = program;
    if (loaded) loaded->handle = (uintptr_t)program;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_freeze(hsa_executable_t handle, const char *options) {
    (void)options;
    ENTER_EXECUTABLE();
    REQUIRE(!executable->is_frozen, FROZEN_EXECUTABLE);
    for (struct program *program = executable->programs; program; program = program->next)
        REQUIRE(program_freeze(program), OUT_OF_RESOURCES);
    executable->is_frozen = true;
    return HSA_STATUS_SUCCESS;
}

/* Loading has checked all that there is to check. */
hsa_status_t hsa_executable_validate(hsa_executable_t handle, uint32_t *result) {
    ENTER_EXECUTABLE();
    REQUIRE(result, INVALID_ARGUMENT);
    *result = 0;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_validate_alt(hsa_executable_t handle, const char *options,
                                         uint32_t *result) {
    (void)options;
    return hsa_executable_validate(handle, result);
}

hsa_status_t hsa_executable_get_info(hsa_executable_t handle, hsa_executable_info_t attribute,
                                     void *value) {
    ENTER_EXECUTABLE();
    const struct answer answers[] = {
        {HSA_EXECUTABLE_INFO_PROFILE, U32(executable->profile)},
        {HSA_EXECUTABLE_INFO_STATE, U32(executable->is_frozen)},
        {HSA_EXECUTABLE_INFO_DEFAULT_FLOAT_ROUNDING_MODE, U32(executable->rounding)},
    };
    return ANSWER(answers, attribute, value);
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t handle, const char *symbol_name,
                                               const hsa_agent_t *agent,
                                               hsa_executable_symbol_t *symbol) {
    ENTER_EXECUTABLE();
    REQUIRE(symbol_name && symbol, INVALID_ARGUMENT);
    const struct symbol *found =
        agent ? find_symbol(executable, agent_find(*agent), symbol_name) : NULL;
    REQUIRE(found, INVALID_SYMBOL_NAME);
    symbol->handle = (uintptr_t)found;
    return HSA_STATUS_SUCCESS;
}

struct symbol_visitor {
    hsa_status_t (*of_any)(hsa_executable_t, hsa_executable_symbol_t, void *data);
    hsa_status_t (*of_agent)(hsa_executable_t, hsa_agent_t, hsa_executable_symbol_t, void *data);
    hsa_agent_t agent;
    void *data;
};

static hsa_status_t visit_symbols(hsa_executable_t handle, struct symbol_visitor visitor) {
    ENTER_EXECUTABLE();
    REQUIRE(visitor.of_any || visitor.of_agent, INVALID_ARGUMENT);
    hsa_status_t status = HSA_STATUS_SUCCESS;
    for (const struct program *program = executable->programs; program; program = program->next) {
        if (visitor.of_agent && program->gpu != agent_find(visitor.agent)) continue;
        LIST_EACH (each, program->symbols) {
            hsa_executable_symbol_t symbol = {(uintptr_t)each};
            machine_unlock();
            status = visitor.of_any ? visitor.of_any(handle, symbol, visitor.data)
                                    : visitor.of_agent(handle, visitor.agent, symbol, visitor.data);
            machine_lock();
            if (status != HSA_STATUS_SUCCESS) return status;
        }
    }
    return status;
}

hsa_status_t hsa_executable_iterate_symbols(hsa_executable_t handle,
                                            hsa_status_t (*callback)(hsa_executable_t exec,
                                                                     hsa_executable_symbol_t symbol,
                                                                     void *data),
                                            void *data) {
    return visit_symbols(handle, (struct symbol_visitor){.of_any = callback, .data = data});
}

hsa_status_t hsa_executable_iterate_agent_symbols(
    hsa_executable_t handle, hsa_agent_t agent,
    hsa_status_t (*callback)(hsa_executable_t exec, hsa_agent_t agent,
                             hsa_executable_symbol_t symbol, void *data),
    void *data) {
    return visit_symbols(handle, (struct symbol_visitor){NULL, callback, agent, data});
}

#define INFO(name) HSA_EXECUTABLE_SYMBOL_INFO_##name

static hsa_status_t kernel_info(const struct symbol *symbol, int attribute, void *value) {
    const struct kernel_descriptor *descriptor = symbol_descriptor(symbol);
    const struct answer answers[] = {
        {INFO(KERNEL_OBJECT), U64(symbol->address)},
        {INFO(KERNEL_KERNARG_SEGMENT_SIZE), U32(descriptor->kernarg_size)},
        /* ROCr says 16 whatever the arguments need. */
        {INFO(KERNEL_KERNARG_SEGMENT_ALIGNMENT), U32(16)},
        {INFO(KERNEL_GROUP_SEGMENT_SIZE), U32(descriptor->group_size)},
        {INFO(KERNEL_PRIVATE_SEGMENT_SIZE), U32(descriptor->private_size)},
        {INFO(KERNEL_DYNAMIC_CALLSTACK),
         BOOL(symbol->kernel->uses_dynamic_stack && !settings.old_rocr)},
    };
    return ANSWER(answers, attribute, value);
}

static hsa_status_t variable_info(const struct symbol *symbol, int attribute, void *value) {
    const struct answer answers[] = {
        {INFO(VARIABLE_ADDRESS), U64(symbol->address)},
        {INFO(VARIABLE_SIZE), U32(symbol->size)},
        {INFO(VARIABLE_ALIGNMENT), U32(lesser(symbol->address & -symbol->address, PAGE))},
        {INFO(VARIABLE_ALLOCATION), U32(HSA_VARIABLE_ALLOCATION_AGENT)},
        {INFO(VARIABLE_SEGMENT),
         U32(symbol->is_constant ? HSA_VARIABLE_SEGMENT_READONLY : HSA_VARIABLE_SEGMENT_GLOBAL)},
        {INFO(VARIABLE_IS_CONST), BOOL(symbol->is_constant)},
    };
    return ANSWER(answers, attribute, value);
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t handle,
                                            hsa_executable_symbol_info_t attribute, void *value) {
    ENTER();
    const struct symbol *symbol = handle_find(HANDLE_SYMBOL, handle.handle);
    REQUIRE(symbol, INVALID_EXECUTABLE_SYMBOL);
    const struct answer answers[] = {
        {INFO(TYPE), U32(symbol->kernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE)},
        {INFO(NAME_LENGTH), U32(strlen(symbol->name))},
        {INFO(NAME), TEXT(strlen(symbol->name), symbol->name)},
        {INFO(MODULE_NAME_LENGTH), U32(0)},
        {INFO(AGENT), U64(agent_handle(symbol->program->gpu).handle)},
        {INFO(LINKAGE), U32(HSA_SYMBOL_LINKAGE_PROGRAM)},
        {INFO(IS_DEFINITION), BOOL(true)},
    };
    if (ANSWER(answers, attribute, value) == HSA_STATUS_SUCCESS) return HSA_STATUS_SUCCESS;
    return (symbol->kernel ? kernel_info : variable_info)(symbol, attribute, value);
}

static hsa_status_t query_host_address(const void *device_address, const void **host_address) {
    ENTER();
    const struct allocation *image = allocation_find((uintptr_t)device_address);
    REQUIRE(image && image->program && host_address, INVALID_ARGUMENT);
    *host_address = allocation_bytes(image, (uintptr_t)device_address);
    return HSA_STATUS_SUCCESS;
}

static hsa_status_t query_executable(const void *device_address, hsa_executable_t *executable) {
    ENTER();
    const struct allocation *image = allocation_find((uintptr_t)device_address);
    REQUIRE(image && image->program && executable, INVALID_ARGUMENT);
    executable->handle = (uintptr_t)image->program->executable;
    return HSA_STATUS_SUCCESS;
}

static hsa_status_t unsupported_entry(void) {
    report_note("AMD's loader extension is supported only for host addresses and executables");
    return HSA_STATUS_ERROR;
}

void executable_fill_loader_table(void *table, size_t size) {
    hsa_status_t (*unsupported)(void) = unsupported_entry;
    for (size_t at = 0; at + sizeof unsupported <= size; at += sizeof unsupported)
        memcpy((char *)table + at, (const void *)&unsupported, sizeof unsupported);
    hsa_ven_amd_loader_1_00_pfn_t *functions = table;
    if (size < sizeof *functions) return;
    functions->hsa_ven_amd_loader_query_host_address = query_host_address;
    functions->hsa_ven_amd_loader_query_executable = query_executable;
}
