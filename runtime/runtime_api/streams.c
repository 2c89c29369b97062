/* Streams and events. */
#include "runtime/core/command.h"
#include "runtime/graph/capture.h"

#include <string.h>

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    VALID(stream && flags <= cudaStreamNonBlocking);
    CURRENT_CONTEXT(context);
    return stream_create(context, flags, priority, (struct stream **)stream);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    TRY(platform_require());
    FIND(struct stream, created_stream, HANDLE_STREAM, stream);
    TRY(context_check(created_stream->resource.context));
    stream_destroy(created_stream);
    return cudaSuccess;
}

#define STREAM_GETTER(name, type, result, value)                                                   \
    cudaError_t name(cudaStream_t stream, type *result) {                                          \
        VALID(result);                                                                             \
        FIND_STREAM(found, stream);                                                                \
        *result = found->value;                                                                    \
        return cudaSuccess;                                                                        \
    }
STREAM_GETTER(cudaStreamGetPriority, int, priority, priority)
STREAM_GETTER(cudaStreamGetFlags, unsigned, flags, flags)
STREAM_GETTER(cudaStreamGetId, unsigned long long, id, id)
STREAM_GETTER(cudaStreamGetDevice, int, device, resource.context->device->ordinal)

/* All but the priority are hints, which are only kept. */
#define ATTRIBUTE(name, member)                                                                    \
    [cudaLaunchAttribute##                                                                         \
        name] = {offsetof(struct stream, member), sizeof((struct stream *)0)->member}
static const struct {
    size_t offset, size;
} attributes[] = {ATTRIBUTE(AccessPolicyWindow, window), ATTRIBUTE(SynchronizationPolicy, policy),
                  ATTRIBUTE(Priority, priority), ATTRIBUTE(MemSyncDomainMap, domain_map),
                  ATTRIBUTE(MemSyncDomain, domain)};

static bool is_stream_attribute(unsigned id) {
    return id < ARRAY_COUNT(attributes) && attributes[id].size;
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue *value) {
    FIND_STREAM(found, stream);
    VALID(value && is_stream_attribute(attribute));
    memcpy(value, (char *)found + attributes[attribute].offset, attributes[attribute].size);
    return cudaSuccess;
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value) {
    FIND_STREAM(found, stream);
    VALID(value && is_stream_attribute(attribute));
    memcpy((char *)found + attributes[attribute].offset, value, attributes[attribute].size);
    found->priority = stream_clamp_priority(found->priority);
    return cudaSuccess;
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
    for (unsigned id = 0; id < ARRAY_COUNT(attributes); id++) {
        cudaLaunchAttributeValue value;
        if (!is_stream_attribute(id)) continue;
        TRY(cudaStreamGetAttribute(from, id, &value));
        TRY(cudaStreamSetAttribute(to, id, &value));
    }
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    FIND_STREAM(found, stream);
    return stream_synchronize(found);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    FIND_STREAM(found, stream);
    return stream_query(found);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    VALID(flags <= cudaEventWaitExternal);
    FIND_EVENT(awaited, event);
    FIND_STREAM(found, stream);
    struct command command = {COMMAND_WAIT_EVENT, .event = awaited};
    return flags ? capture_external_event(found, &command) : command_submit(found, &command);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
    VALID(callback && !flags);
    FIND_STREAM(found, stream);
    return command_submit(
        found, &(struct command){COMMAND_HOST_CALL, .host_call = {NULL, callback, stream, data}});
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    VALID(function);
    FIND_STREAM(found, stream);
    return command_submit(
        found, &(struct command){COMMAND_HOST_CALL, .host_call = {function, NULL, stream, data}});
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    VALID(event &&
          !(flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)));
    VALID(!(flags & cudaEventInterprocess) || flags & cudaEventDisableTiming);
    CURRENT_CONTEXT(context);
    return event_create(context, flags, (struct event **)event);
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    FIND_EVENT(found, event);
    event_destroy(found);
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    VALID(flags <= cudaEventRecordExternal);
    FIND_EVENT(recorded, event);
    FIND_STREAM(found, stream);
    struct command command = {COMMAND_RECORD_EVENT, .event = recorded};
    return flags ? capture_external_event(found, &command) : command_submit(found, &command);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    FIND_EVENT(found, event);
    return event_query(found);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    FIND_EVENT(found, event);
    return event_synchronize(found);
}

static bool has_time(const struct event *event) { return event->marker && event->marker->is_timed; }

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    VALID(milliseconds);
    FIND_EVENT(first, start);
    FIND_EVENT(second, end);
    REQUIRE(has_time(first) && has_time(second), cudaErrorInvalidResourceHandle,
            "an event was never recorded, or has no timing");
    TRY(event_query(first));
    TRY(event_query(second));
    int64_t ticks = second->marker->end_time - first->marker->end_time;
    *milliseconds = 1e3 * ticks / hsa.ticks_per_second;
    return cudaSuccess;
}

_Static_assert(sizeof(hsa_amd_ipc_signal_t) <= sizeof(cudaIpcEventHandle_t), "HSA's handle fits");

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
    VALID(handle);
    FIND_EVENT(found, event);
    hsa_amd_ipc_signal_t shared;
    TRY(event_export(found, &shared));
    *handle = (cudaIpcEventHandle_t){0};
    memcpy(handle, &shared, sizeof shared);
    return cudaSuccess;
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
    VALID(event);
    CURRENT_CONTEXT(context);
    hsa_amd_ipc_signal_t shared;
    memcpy(&shared, &handle, sizeof shared);
    return event_import(context, &shared, (struct event **)event);
}
