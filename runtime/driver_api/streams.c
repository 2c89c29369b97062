/* Streams and events. */
#include "runtime/core/stream.h"
#include "runtime/driver_api/face.h"

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    return cudaStreamCreateWithFlags(stream, flags);
}
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
    return cudaStreamCreateWithPriority(stream, flags, priority);
}
CUresult cuStreamDestroy(CUstream stream) { return cudaStreamDestroy(stream); }
CUresult cuStreamGetPriority(CUstream stream, int *priority) {
    return cudaStreamGetPriority(stream, priority);
}
CUresult cuStreamGetDevice(CUstream stream, CUdevice *device) {
    return cudaStreamGetDevice(stream, device);
}
CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) {
    return cudaStreamGetFlags(stream, flags);
}
CUresult cuStreamGetId(CUstream stream, unsigned long long *id) {
    return cudaStreamGetId(stream, id);
}
CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue *value) {
    return cudaStreamGetAttribute(stream, attribute, AS(cudaLaunchAttributeValue, value));
}
CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID attribute,
                              const CUstreamAttrValue *value) {
    return cudaStreamSetAttribute(stream, attribute, AS(const cudaLaunchAttributeValue, value));
}
CUresult cuStreamCopyAttributes(CUstream to, CUstream from) {
    return cudaStreamCopyAttributes(to, from);
}
CUresult cuStreamQuery(CUstream stream) { return cudaStreamQuery(stream); }
CUresult cuStreamSynchronize(CUstream stream) { return cudaStreamSynchronize(stream); }
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    return cudaStreamWaitEvent(stream, event, flags);
}
CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data,
                             unsigned flags) {
    return cudaStreamAddCallback(stream, (cudaStreamCallback_t)callback, data, flags);
}
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    return cudaLaunchHostFunc(stream, function, data);
}

CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green) {
    FIND_STREAM(found, stream);
    GIVE(context, (CUcontext)found->resource.context);
    GIVE(green, NULL);
    return CUDA_SUCCESS;
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
    VALID(context);
    return cuStreamGetCtx_v2(stream, context, NULL);
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
    return cudaEventCreateWithFlags(event, flags);
}
CUresult cuEventDestroy(CUevent event) { return cudaEventDestroy(event); }
CUresult cuEventRecord(CUevent event, CUstream stream) { return cudaEventRecord(event, stream); }
CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
    return cudaEventRecordWithFlags(event, stream, flags);
}
CUresult cuEventQuery(CUevent event) { return cudaEventQuery(event); }
CUresult cuEventSynchronize(CUevent event) { return cudaEventSynchronize(event); }
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    return cudaEventElapsedTime(milliseconds, start, end);
}
CUresult cuIpcGetEventHandle(CUipcEventHandle *handle, CUevent event) {
    return cudaIpcGetEventHandle(AS(cudaIpcEventHandle_t, handle), event);
}
CUresult cuIpcOpenEventHandle(CUevent *event, CUipcEventHandle handle) {
    return cudaIpcOpenEventHandle(event, *(cudaIpcEventHandle_t *)&handle);
}
