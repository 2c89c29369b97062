/* Finds a driver function by its base name, as a given release of CUDA had it. */
#include "runtime/core/device.h"
#include "runtime/driver_api/face.h"

#include <stdio.h>
#include <string.h>

enum { NEWEST_SUFFIX = 4, LONGEST_NAME = 128 };

static CUdriverProcAddressQueryResult look_up(const char *name, unsigned version, bool per_thread,
                                              void **function) {
    CUdriverProcAddressQueryResult result = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    *function = NULL;
    if (strchr(name, '_') || strlen(name) > LONGEST_NAME) return result;
    for (int suffix = NEWEST_SUFFIX; suffix; suffix--) {
        char symbol[LONGEST_NAME + sizeof "_v4"];
        snprintf(symbol, sizeof symbol, suffix > 1 ? "%s_v%d" : "%s", name, suffix);
        const struct api_entry *entry = api_entry_find(symbol);
        if (!entry || !entry->release) continue;
        result = CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
        if (entry->release > version) continue;
        *function = per_thread ? entry->per_thread_function : entry->function;
        return CU_GET_PROC_ADDRESS_SUCCESS;
    }
    return result;
}

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *result) {
    VALID(name && function && version <= CUDA_VERSION &&
          flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
    bool per_thread = flags ? flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM
                            : api_uses_per_thread_stream();
    CUdriverProcAddressQueryResult found = look_up(name, version, per_thread, function);
    GIVE(result, found);
    return CUDA_SUCCESS;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags,
                                             enum cudaDriverEntryPointQueryResult *result) {
    /* What the program gets must work without cuInit. */
    TRY(platform_start());
    return cuGetProcAddress(name, function, version, flags,
                            AS(CUdriverProcAddressQueryResult, result));
}

cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *result) {
    return cudaGetDriverEntryPointByVersion(name, function, CUDA_VERSION, flags, result);
}
