/* The HSA runtime: AMD's ROCr, or the emulator. It is loaded by name, and never shut down, because
 * static destructors may still call CUDA. */
#pragma once

#include "runtime/core/api.h"

#include <hsa/hsa_ext_amd.h>

/* ROCr 5.2.3 has all of these. */
/* clang-format off */
#define ROCR_FUNCTIONS(X) \
    X(init) X(status_string) X(system_get_info) X(iterate_agents) X(agent_get_info) \
    X(agent_iterate_isas) X(isa_get_info_alt) X(queue_create) X(queue_destroy) \
    X(queue_add_write_index_relaxed) X(queue_load_write_index_relaxed) \
    X(queue_load_read_index_scacquire) X(signal_create) X(signal_destroy) \
    X(signal_load_scacquire) X(signal_store_screlease) X(signal_silent_store_relaxed) \
    X(signal_add_screlease) X(signal_wait_scacquire) X(memory_copy) \
    X(code_object_reader_create_from_memory) X(code_object_reader_destroy) \
    X(executable_create_alt) X(executable_destroy) X(executable_load_agent_code_object) \
    X(executable_freeze) X(executable_get_symbol_by_name) X(executable_symbol_get_info) \
    X(executable_agent_global_variable_define) \
    X(amd_agent_iterate_memory_pools) X(amd_memory_pool_get_info) \
    X(amd_agent_memory_pool_get_info) X(amd_memory_pool_allocate) X(amd_memory_pool_free) \
    X(amd_agents_allow_access) X(amd_memory_async_copy) X(amd_memory_fill) \
    X(amd_memory_lock_to_pool) X(amd_memory_unlock) X(amd_pointer_info_set_userdata) \
    X(amd_pointer_info) X(amd_ipc_memory_create) X(amd_ipc_memory_attach) \
    X(amd_ipc_memory_detach) X(amd_signal_create) X(amd_ipc_signal_create) \
    X(amd_ipc_signal_attach) X(amd_register_system_event_handler) X(amd_queue_set_priority) \
    X(amd_profiling_set_profiler_enabled) X(amd_profiling_get_dispatch_time)
/* clang-format on */

/* Newer than the headers that Carmine may be built with. */
enum {
    ROCR_AGENT_MEMORY_AVAILABLE = 0xa015,
    ROCR_SYSTEM_HAS_VIRTUAL_MEMORY = 0x205,
    ROCR_MEMORY_PINNED = 1,
    ROCR_POOL_EXTENDED_FINE = 8
};
enum { ROCR_OUT_OF_REGISTERS = 45, ROCR_RESET_EVENT = 1, ROCR_RESET_FOR_ECC = 2 };

/* What an event of that type holds in the place of a memory fault. */
struct rocr_reset {
    hsa_agent_t agent;
    unsigned type, cause;
};

struct rocr_access {
    unsigned permissions; /* 1 to read, 2 to write */
    hsa_agent_t agent;
};

/* hsa_amd_vmem_*. A handle is a structure of one 64-bit word, passed as that word is. */
struct rocr_virtual_memory {
    hsa_status_t (*address_reserve)(void **address, size_t size, uint64_t wanted, uint64_t flags);
    hsa_status_t (*address_free)(void *address, size_t size);
    hsa_status_t (*handle_create)(hsa_amd_memory_pool_t pool, size_t size, int type, uint64_t flags,
                                  uint64_t *handle);
    hsa_status_t (*handle_release)(uint64_t handle);
    hsa_status_t (*map)(void *address, size_t size, size_t offset, uint64_t handle, uint64_t flags);
    hsa_status_t (*unmap)(void *address, size_t size);
    hsa_status_t (*set_access)(void *address, size_t size, const struct rocr_access *grants,
                               size_t count);
    hsa_status_t (*export_shareable_handle)(int *file, uint64_t handle, uint64_t flags);
    hsa_status_t (*import_shareable_handle)(int file, uint64_t *handle);
};

extern struct rocr {
#define ROCR_MEMBER(name) __typeof__(hsa_##name) *name;
    ROCR_FUNCTIONS(ROCR_MEMBER)
#undef ROCR_MEMBER
    bool has_virtual_memory;
    struct rocr_virtual_memory vmem;
    uint64_t ticks_per_second;
} hsa;

/* Loads the library and initialises it. */
cudaError_t rocr_start(void);
/* Success for success; otherwise fails with the reason. */
cudaError_t rocr_check(hsa_status_t status, const char *call);
#define HSA(name, ...) rocr_check(hsa.name(__VA_ARGS__), #name)
