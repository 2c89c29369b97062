/* Contexts. */
#include "runtime/core/event.h"
#include "runtime/driver_api/face.h"
#include "runtime/graph/capture.h"

#define FIND_ACTIVE(name, handle)                                                                  \
    struct context *name;                                                                          \
    TRY(context_find_active(handle, &name))

static cudaError_t find_primary(CUdevice device, struct context **context) {
    FIND_DEVICE(found, device);
    return context_primary(found, context);
}
#define FIND_PRIMARY(name, device)                                                                 \
    struct context *name;                                                                          \
    TRY(find_primary(device, &name))

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    VALID(context);
    FIND_PRIMARY(primary, device);
    TRY(context_activate(primary));
    primary->references++;
    *context = (CUcontext)primary;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    FIND_PRIMARY(primary, device);
    REQUIRE(primary->references || primary->is_held_by_runtime, cudaErrorDeviceUninitialized,
            "the primary context is not retained");
    if (primary->references)
        primary->references--;
    else
        primary->is_held_by_runtime = false;
    if (!primary->references && !primary->is_held_by_runtime) context_deactivate(primary);
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
    FIND_PRIMARY(primary, device);
    context_deactivate(primary);
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
    FIND_PRIMARY(primary, device);
    return context_set_flags(primary, flags);
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active) {
    VALID(flags && active);
    FIND_PRIMARY(primary, device);
    *flags = primary->flags;
    *active = primary->is_active;
    return CUDA_SUCCESS;
}

CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *params, unsigned flags,
                     CUdevice device) {
    VALID(context);
    FIND_DEVICE(found, device);
    REQUIRE(!params || !params->numExecAffinityParams, cudaErrorUnsupportedExecAffinity,
            "a context cannot be limited to a part of a device");
    REQUIRE(!params || !params->cigParams, cudaErrorNotSupported,
            "a context cannot be shared with a graphics API");
    struct context *made;
    TRY(context_create(found, &made));
    cudaError_t error = context_set_flags(made, flags);
    if (!error) error = context_activate(made);
    if (!error) error = context_push(made);
    if (error) {
        context_deactivate(made);
        handle_delete(HANDLE_CONTEXT, made);
        return error;
    }
    made->references = 1;
    *context = (CUcontext)made;
    return CUDA_SUCCESS;
}

CUresult cuCtxDestroy(CUcontext context) {
    VALID(context);
    FIND_ACTIVE(found, context);
    REQUIRE(found != found->device->primary, cudaErrorDeviceUninitialized,
            "a primary context is released, not destroyed");
    context_deactivate(found);
    if (context_top() == found) context_pop();
    return CUDA_SUCCESS;
}

CUresult cuCtxAttach(CUcontext *context, unsigned flags) {
    VALID(context && !flags);
    FIND_ACTIVE(current, NULL);
    current->references++;
    *context = (CUcontext)current;
    return CUDA_SUCCESS;
}

CUresult cuCtxDetach(CUcontext context) {
    FIND_ACTIVE(found, context);
    REQUIRE(found == context_top() && found->references, cudaErrorDeviceUninitialized,
            "the context is not current, or not attached");
    return --found->references || found == found->device->primary ? CUDA_SUCCESS
                                                                  : cuCtxDestroy((CUcontext)found);
}

CUresult cuCtxPushCurrent(CUcontext context) {
    VALID(context);
    FIND_ACTIVE(found, context);
    return context_push(found);
}

CUresult cuCtxGetCurrent(CUcontext *context) {
    TRY(platform_require());
    VALID(context);
    *context = (CUcontext)context_top();
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *context) {
    TRY(context_current_device(&(struct device *){NULL}));
    GIVE(context, (CUcontext)context_top());
    context_pop();
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
    TRY(platform_require());
    struct context *found = handle_find(HANDLE_CONTEXT, context);
    REQUIRE(found || !context, cudaErrorDeviceUninitialized, "%p is no context", (void *)context);
    context_replace_top(found);
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice_v2(CUdevice *device, CUcontext context) {
    FIND_ACTIVE(found, context);
    VALID(device);
    *device = found->device->ordinal;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device) { return cuCtxGetDevice_v2(device, NULL); }

CUresult cuCtxGetFlags(unsigned *flags) {
    FIND_ACTIVE(current, NULL);
    VALID(flags);
    *flags = current->flags;
    return CUDA_SUCCESS;
}

CUresult cuCtxSetFlags(unsigned flags) { return cudaSetDeviceFlags(flags); }

CUresult cuCtxGetId(CUcontext context, unsigned long long *id) {
    FIND_ACTIVE(found, context);
    VALID(id);
    *id = found->id;
    return CUDA_SUCCESS;
}

/* The release that last changed what a context is. */
CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version) {
    enum { CONTEXT_API_VERSION = 3020 };
    FIND_ACTIVE(found, context);
    VALID(version);
    *version = CONTEXT_API_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void) { return cudaDeviceSynchronize(); }

CUresult cuCtxSynchronize_v2(CUcontext context) {
    FIND_ACTIVE(found, context);
    TRY(capture_check_context(found));
    return context_synchronize(found);
}

CUresult cuCtxGetLimit(size_t *value, CUlimit limit) { return cudaDeviceGetLimit(value, limit); }
CUresult cuCtxSetLimit(CUlimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }
CUresult cuCtxGetCacheConfig(CUfunc_cache *preference) {
    return cudaDeviceGetCacheConfig(AS(enum cudaFuncCache, preference));
}
CUresult cuCtxSetCacheConfig(CUfunc_cache preference) {
    return cudaDeviceSetCacheConfig(preference);
}
CUresult cuCtxGetSharedMemConfig(CUsharedconfig *banks) {
    return cudaDeviceGetSharedMemConfig(AS(enum cudaSharedMemConfig, banks));
}
CUresult cuCtxSetSharedMemConfig(CUsharedconfig banks) {
    return cudaDeviceSetSharedMemConfig(banks);
}
CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest) {
    return cudaDeviceGetStreamPriorityRange(least, greatest);
}
CUresult cuCtxResetPersistingL2Cache(void) { return cudaCtxResetPersistingL2Cache(); }

CUresult cuCtxGetExecAffinity(CUexecAffinityParam *affinity, CUexecAffinityType type) {
    FIND_ACTIVE(current, NULL);
    VALID(affinity && type == CU_EXEC_AFFINITY_TYPE_SM_COUNT);
    *affinity = (CUexecAffinityParam){type, {{current->device->properties.multiProcessorCount}}};
    return CUDA_SUCCESS;
}

/* A stream of its own waits for the others, so that none of the program's is held up. */
CUresult cuCtxRecordEvent(CUcontext context, CUevent event) {
    FIND_ACTIVE(found, context);
    FIND_EVENT(recorded, event);
    struct operation *join = NULL;
    struct stream *joiner, *busy;
    TRY(stream_create(found, cudaStreamNonBlocking, 0, &joiner));
    cudaError_t error = operation_create(joiner, OPERATION_MARKER, &join);
    TAILQ_FOREACH (busy, &found->busy_streams, busy_link)
        if (!error) error = operation_add_wait(join, busy->newest);
    if (error)
        operation_release(join);
    else
        error = stream_enqueue_now(joiner, join);
    if (!error) error = event_record(recorded, joiner);
    stream_destroy(joiner);
    return error;
}

CUresult cuCtxWaitEvent(CUcontext context, CUevent event) {
    FIND_ACTIVE(found, context);
    FIND_EVENT(awaited, event);
    REQUIRE(!awaited->shared, cudaErrorNotSupported,
            "a context cannot wait for an interprocess event");
    /* This marker waits for the gate before it too, like all new work. */
    struct stream *joiner;
    struct operation *gate;
    TRY(stream_create(found, cudaStreamNonBlocking, 0, &joiner));
    cudaError_t error = stream_mark(joiner, awaited->marker, false, &gate);
    stream_destroy(joiner);
    TRY(error);
    operation_release(found->gate);
    found->gate = gate;
    return CUDA_SUCCESS;
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
    VALID(peer);
    FIND_ACTIVE(found, peer);
    return cudaDeviceEnablePeerAccess(found->device->ordinal, flags);
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
    VALID(peer);
    FIND_ACTIVE(found, peer);
    return cudaDeviceDisablePeerAccess(found->device->ordinal);
}
