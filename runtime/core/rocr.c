#include "runtime/core/rocr.h"

#include "runtime/core/log.h"
#include "support/rocr_library.h"
#include "support/toolkit.h"

#include <dlfcn.h>
#include <stdlib.h>

struct rocr hsa;

struct symbol {
    const char *name;
    void **slot;
};

#define REQUIRED(name) {"hsa_" #name, (void **)&hsa.name},
static const struct symbol required[] = {ROCR_FUNCTIONS(REQUIRED)};

#define VMEM(name) {"hsa_amd_vmem_" #name, (void **)&hsa.vmem.name}
static const struct symbol virtual_memory[] = {VMEM(address_reserve),
                                               VMEM(address_free),
                                               VMEM(handle_create),
                                               VMEM(handle_release),
                                               VMEM(map),
                                               VMEM(unmap),
                                               VMEM(set_access),
                                               VMEM(export_shareable_handle),
                                               VMEM(import_shareable_handle)};

/* Returns the first name that is missing, or NULL. */
static const char *resolve(void *library, const struct symbol *symbols, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(*symbols[i].slot = dlsym(library, symbols[i].name))) return symbols[i].name;
    return NULL;
}

static void *open_library(struct arena *arena, const char **failure) {
    const char *emulated = getenv("CARMINE_EMULATE");
    if (!emulated || !*emulated) return rocr_library_open(arena, failure);
    void *library = dlopen(toolkit_path(arena, TOOLKIT_EMULATOR), RTLD_NOW);
    if (!library) log_tell("cannot load the emulator: %s", *failure = dlerror());
    return library;
}

cudaError_t rocr_check(hsa_status_t status, const char *call) {
    if (status == HSA_STATUS_SUCCESS) return cudaSuccess;
    cudaError_t error = cudaErrorUnknown;
    switch (status) {
    case HSA_STATUS_ERROR_OUT_OF_RESOURCES:
    case HSA_STATUS_ERROR_INVALID_ALLOCATION: error = cudaErrorMemoryAllocation; break;
    case HSA_STATUS_ERROR_INVALID_ARGUMENT: error = cudaErrorInvalidValue; break;
    case HSA_STATUS_ERROR_INVALID_CODE_OBJECT:
    case HSA_STATUS_ERROR_VARIABLE_UNDEFINED: error = cudaErrorInvalidKernelImage; break;
    case HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS: error = cudaErrorNoKernelImageForDevice; break;
    default: break;
    }
    const char *text = "an unknown status";
    hsa.status_string(status, &text);
    return api_fail(error, "HSA's %s gave %#x, %s", call, status, text);
}

cudaError_t rocr_start(void) {
    struct arena arena = {0};
    const char *failure = "";
    void *library = open_library(&arena, &failure);
    cudaError_t error =
        library ? cudaSuccess : api_fail(cudaErrorNoDevice, "%s; see `carmine info`", failure);
    arena_release(&arena);
    TRY(error);
    const char *missing = resolve(library, required, ARRAY_COUNT(required));
    REQUIRE(!missing, cudaErrorInsufficientDriver, "the HSA runtime lacks %s", missing);
    REQUIRE(hsa.init() == HSA_STATUS_SUCCESS, cudaErrorNoDevice,
            "HSA finds no AMD GPU driver; see `carmine info`");
    if (!resolve(library, virtual_memory, ARRAY_COUNT(virtual_memory)))
        hsa.system_get_info((hsa_system_info_t)ROCR_SYSTEM_HAS_VIRTUAL_MEMORY,
                            &hsa.has_virtual_memory);
    return HSA(system_get_info, HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, &hsa.ticks_per_second);
}
