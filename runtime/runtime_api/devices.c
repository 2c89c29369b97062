/* Versions, the last error, and choosing and describing devices. */
#include "include/cuda_profiler_api.h"
#include "runtime/core/stream.h"
#include "runtime/graph/capture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cudaError_t cudaGetLastError(void) { return api_take_last_error(true); }
cudaError_t cudaPeekAtLastError(void) { return api_take_last_error(false); }

cudaError_t cudaRuntimeGetVersion(int *version) {
    VALID(version);
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaGetDeviceCount(int *count) {
    VALID(count);
    *count = 0;
    TRY(platform_require());
    *count = platform.device_count;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    VALID(device);
    struct device *current;
    TRY(context_current_device(&current));
    *device = current->ordinal;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    FIND_DEVICE(found, device);
    struct context *context;
    TRY(context_for_runtime(found, &context));
    context_replace_top(context);
    context_set_default_device(device);
    return cudaSuccess;
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
    FIND_DEVICE(found, device);
    VALID(flags <= cudaInitDeviceFlagsAreValid);
    struct context *context;
    TRY(context_for_runtime(found, &context));
    return flags ? context_set_flags(context, deviceFlags) : cudaSuccess;
}

static int count_matches(const struct cudaDeviceProp *has, const struct cudaDeviceProp *wanted) {
    return (*wanted->name && strcmp(has->name, wanted->name) == 0) +
           (has->major * 10 + has->minor >= wanted->major * 10 + wanted->minor) +
           (has->totalGlobalMem >= wanted->totalGlobalMem) +
           (has->multiProcessorCount >= wanted->multiProcessorCount);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted) {
    VALID(device && wanted);
    TRY(platform_require());
    *device = 0;
    for (int i = 1; i < platform.device_count; i++)
        if (count_matches(&platform.devices[i].properties, wanted) >
            count_matches(&platform.devices[*device].properties, wanted))
            *device = i;
    return cudaSuccess;
}

cudaError_t cudaSetValidDevices(int *devices, int count) {
    VALID(count >= 0 && (devices || !count));
    for (int i = 0; i < count; i++) {
        FIND_DEVICE(found, devices[i]);
    }
    context_set_default_device(count ? devices[0] : 0);
    return cudaSuccess;
}

/* The current context or the one that would become so, without starting it. */
static cudaError_t intended_context(struct context **context) {
    struct device *device;
    TRY(context_current_device(&device));
    *context = context_top();
    return *context ? cudaSuccess : context_primary(device, context);
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    VALID(flags);
    struct context *context;
    TRY(intended_context(&context));
    *flags = context->flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    struct context *context;
    TRY(intended_context(&context));
    return context_set_flags(context, flags);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    VALID(properties);
    FIND_DEVICE(found, device);
    *properties = found->properties;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    FIND_DEVICE(found, device);
    return device_attribute(found, attribute, value);
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text) {
    VALID(device && text);
    TRY(platform_require());
    /* [domain:]bus:slot[.function] */
    long numbers[3] = {0}, count = 0;
    for (char *end; count < 3; text = end + 1) {
        numbers[count++] = strtol(text, &end, 16);
        VALID(end != text);
        if (*end != ':') break;
    }
    VALID(count >= 2);
    for (*device = 0; *device < platform.device_count; ++*device) {
        const struct cudaDeviceProp *has = &platform.devices[*device].properties;
        if (has->pciDomainID == (count == 3 ? numbers[0] : 0) &&
            has->pciBusID == numbers[count - 2] && has->pciDeviceID == numbers[count - 1])
            return cudaSuccess;
    }
    return api_fail(cudaErrorInvalidDevice, "no device has that address");
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device) {
    VALID(text && size > 0);
    FIND_DEVICE(found, device);
    const struct cudaDeviceProp *has = &found->properties;
    int length =
        snprintf(text, size, "%04X:%02X:%02X.0", has->pciDomainID, has->pciBusID, has->pciDeviceID);
    VALID(length < size);
    return cudaSuccess;
}

/* HSA does not tell whether a link carries atomics, so none is promised. */
cudaError_t cudaDeviceGetHostAtomicCapabilities(unsigned *capabilities,
                                                const enum cudaAtomicOperation *operations,
                                                unsigned count, int device) {
    FIND_DEVICE(found, device);
    VALID(capabilities && operations && count);
    for (unsigned i = 0; i < count; i++)
        VALID((unsigned)operations[i] <= cudaAtomicOperationFloatMax);
    memset(capabilities, 0, count * sizeof *capabilities);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    CURRENT_CONTEXT(context);
    GIVE(least, stream_clamp_priority(INT_MAX));
    GIVE(greatest, stream_clamp_priority(INT_MIN));
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    struct device *device;
    TRY(context_current_device(&device));
    if (device->primary) context_deactivate(device->primary);
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    CURRENT_CONTEXT(context);
    TRY(capture_check_context(context));
    return context_synchronize(context);
}

/* As on NVIDIA, these do nothing unless a profiler listens, and none does. */
cudaError_t cudaProfilerStart(void) { return context_require(); }
cudaError_t cudaProfilerStop(void) { return context_require(); }

cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }

/* The only notice is of a memory budget, which Linux does not set, so no callback ever runs. */
struct notification {
    int device;
};

cudaError_t cudaDeviceRegisterAsyncNotification(int device, cudaAsyncCallback callback, void *data,
                                                cudaAsyncCallbackHandle_t *handle) {
    (void)data;
    FIND_DEVICE(found, device);
    VALID(callback && handle);
    struct notification *made = handle_new(HANDLE_NOTIFICATION, sizeof *made);
    ALLOCATED(made);
    made->device = device;
    *handle = (cudaAsyncCallbackHandle_t)made;
    return cudaSuccess;
}

cudaError_t cudaDeviceUnregisterAsyncNotification(int device, cudaAsyncCallbackHandle_t handle) {
    struct notification *notification = handle_find(HANDLE_NOTIFICATION, handle);
    VALID(notification && notification->device == device);
    handle_delete(HANDLE_NOTIFICATION, notification);
    return cudaSuccess;
}
