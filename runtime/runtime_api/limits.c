/* A context's limits and cache preferences. */
#include "runtime/core/heap.h"
#include "runtime/core/operation.h"

#include <sys/param.h>

static cudaError_t check_limit(enum cudaLimit limit) {
    REQUIRE((unsigned)limit < LIMIT_COUNT, cudaErrorInvalidValue, "there is no limit %d", limit);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    VALID(value);
    CURRENT_CONTEXT(context);
    TRY(check_limit(limit));
    *value = context->limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    enum { STACK_ALIGNMENT = 16, MAX_FETCH_GRANULARITY = 128 };
    CURRENT_CONTEXT(context);
    TRY(check_limit(limit));
    if (limit == cudaLimitStackSize) {
        VALID(value <= device_max_stack_size(context->device));
        value = roundup(value, STACK_ALIGNMENT);
    }
    VALID(limit != cudaLimitMaxL2FetchGranularity || value <= MAX_FETCH_GRANULARITY);
    if (limit == cudaLimitPersistingL2CacheSize)
        value = MIN(value, (size_t)context->device->properties.persistingL2CacheMaxSize);
    if (limit == cudaLimitMallocHeapSize || limit == cudaLimitPrintfFifoSize) {
        REQUIRE(value <= context->device->properties.totalGlobalMem, cudaErrorMemoryAllocation,
                "%zu bytes are more than the device has", value);
        while (operation_unfinished(context, UINT64_MAX)) TRY(context_synchronize(context));
        if (limit == cudaLimitMallocHeapSize)
            TRY(heap_discard_unused(context));
        else
            printer_release(context);
    }
    context->limits[limit] = value;
    return cudaSuccess;
}

/* These preferences are kept and have no effect: LDS is no part of a cache, and has fixed banks. */
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference) {
    VALID(preference);
    CURRENT_CONTEXT(context);
    *preference = context->cache_preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference) {
    VALID((unsigned)preference <= cudaFuncCachePreferEqual);
    CURRENT_CONTEXT(context);
    context->cache_preference = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks) {
    VALID(banks);
    CURRENT_CONTEXT(context);
    *banks = cudaSharedMemBankSizeFourByte;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks) {
    VALID((unsigned)banks <= cudaSharedMemBankSizeEightByte);
    return context_require();
}

/* No line of the cache ever persists. */
cudaError_t cudaCtxResetPersistingL2Cache(void) { return context_require(); }

cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) {
    return cudaDeviceGetLimit(value, limit);
}
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
    return cudaDeviceSetLimit(limit, value);
}
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *preference) {
    return cudaDeviceGetCacheConfig(preference);
}
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache preference) {
    return cudaDeviceSetCacheConfig(preference);
}
