/* Copies and fills. */
#include "runtime/runtime_api/copies.h"

#include "runtime/core/array.h"
#include "runtime/driver_api/face.h"

#define ARRAY(array) ((cudaArray_t)(array))

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
    return cudaMemcpy(POINTER(to), POINTER(from), size, cudaMemcpyDefault);
}
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return cudaMemcpyAsync(POINTER(to), POINTER(from), size, cudaMemcpyDefault, stream);
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t size) {
    return cudaMemcpy(POINTER(to), from, size, cudaMemcpyHostToDevice);
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
    return cudaMemcpyAsync(POINTER(to), from, size, cudaMemcpyHostToDevice, stream);
}
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t size) {
    return cudaMemcpy(to, POINTER(from), size, cudaMemcpyDeviceToHost);
}
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream) {
    return cudaMemcpyAsync(to, POINTER(from), size, cudaMemcpyDeviceToHost, stream);
}
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size) {
    return cudaMemcpy(POINTER(to), POINTER(from), size, cudaMemcpyDeviceToDevice);
}
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return cudaMemcpyAsync(POINTER(to), POINTER(from), size, cudaMemcpyDeviceToDevice, stream);
}
CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void *from, size_t size) {
    return cudaMemcpyToArray(ARRAY(to), offset, 0, from, size, cudaMemcpyHostToDevice);
}
CUresult cuMemcpyHtoAAsync(CUarray to, size_t offset, const void *from, size_t size,
                           CUstream stream) {
    return cudaMemcpyToArrayAsync(ARRAY(to), offset, 0, from, size, cudaMemcpyHostToDevice, stream);
}
CUresult cuMemcpyAtoH(void *to, CUarray from, size_t offset, size_t size) {
    return cudaMemcpyFromArray(to, ARRAY(from), offset, 0, size, cudaMemcpyDeviceToHost);
}
CUresult cuMemcpyAtoHAsync(void *to, CUarray from, size_t offset, size_t size, CUstream stream) {
    return cudaMemcpyFromArrayAsync(to, ARRAY(from), offset, 0, size, cudaMemcpyDeviceToHost,
                                    stream);
}
CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t size) {
    return cudaMemcpyToArray(ARRAY(to), offset, 0, POINTER(from), size, cudaMemcpyDeviceToDevice);
}
CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t size) {
    return cudaMemcpyFromArray(POINTER(to), ARRAY(from), offset, 0, size, cudaMemcpyDeviceToDevice);
}
CUresult cuMemcpyAtoA(CUarray to, size_t toOffset, CUarray from, size_t fromOffset, size_t size) {
    return cudaMemcpyArrayToArray(ARRAY(to), toOffset, 0, ARRAY(from), fromOffset, 0, size,
                                  cudaMemcpyDeviceToDevice);
}

static cudaError_t copy_between(struct copy copy, CUcontext to, CUcontext from,
                                struct ordering ordering) {
    struct context *receiver, *sender;
    TRY(context_find(to, &receiver));
    TRY(context_find(from, &sender));
    return submit_peer_copy(copy, receiver, sender, ordering);
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext toContext, CUdeviceptr from, CUcontext fromContext,
                      size_t size) {
    return copy_between(linear_copy(POINTER(to), POINTER(from), size), toContext, fromContext,
                        SYNCHRONOUS);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext toContext, CUdeviceptr from,
                           CUcontext fromContext, size_t size, CUstream stream) {
    return copy_between(linear_copy(POINTER(to), POINTER(from), size), toContext, fromContext,
                        IN_STREAM(stream));
}

/* The members of CUDA_MEMCPY3D for one end, in their order. */
struct end {
    struct cudaPos at;
    size_t level;
    CUmemorytype type;
    const void *host;
    CUdeviceptr device;
    CUarray array;
    void *context;
    size_t pitch, height;
};
_Static_assert(sizeof(struct end) == offsetof(CUDA_MEMCPY3D, dstXInBytes), "one end of a copy");

static cudaError_t describe_end(const struct end *end, struct cudaExtent extent,
                                struct span *span) {
    VALID(end->type >= CU_MEMORYTYPE_HOST && end->type <= CU_MEMORYTYPE_UNIFIED && !end->level);
    if (end->type == CU_MEMORYTYPE_ARRAY) return array_span(end->array, end->at, extent, span);
    void *address = end->type == CU_MEMORYTYPE_HOST ? (void *)end->host : POINTER(end->device);
    return describe_pitched((struct cudaPitchedPtr){address, end->pitch ? end->pitch : extent.width,
                                                    0, end->height ? end->height : extent.height},
                            end->at, extent, span);
}

cudaError_t driver_describe_copy(const CUDA_MEMCPY3D *parameters, struct copy *copy,
                                 enum cudaMemcpyKind *kind) {
    VALID(parameters);
    const struct end *from = (const struct end *)parameters, *to = from + 1;
    *kind = (from->type == CU_MEMORYTYPE_DEVICE ? cudaMemcpyDeviceToHost : 0) |
            (to->type == CU_MEMORYTYPE_DEVICE ? cudaMemcpyHostToDevice : 0);
    *copy =
        (struct copy){.extent = {parameters->WidthInBytes, parameters->Height, parameters->Depth}};
    TRY(describe_end(to, copy->extent, &copy->to));
    return describe_end(from, copy->extent, &copy->from);
}

static cudaError_t copy_box(const CUDA_MEMCPY3D *parameters, struct ordering ordering) {
    struct copy copy;
    enum cudaMemcpyKind kind;
    TRY(driver_describe_copy(parameters, &copy, &kind));
    return submit_copy(copy, kind, ordering);
}

static cudaError_t copy_plane(const CUDA_MEMCPY2D *plane, struct ordering ordering) {
    VALID(plane);
    CUDA_MEMCPY3D box = {plane->srcXInBytes,
                         plane->srcY,
                         0,
                         0,
                         plane->srcMemoryType,
                         plane->srcHost,
                         plane->srcDevice,
                         plane->srcArray,
                         NULL,
                         plane->srcPitch,
                         0,
                         plane->dstXInBytes,
                         plane->dstY,
                         0,
                         0,
                         plane->dstMemoryType,
                         plane->dstHost,
                         plane->dstDevice,
                         plane->dstArray,
                         NULL,
                         plane->dstPitch,
                         0,
                         plane->WidthInBytes,
                         plane->Height,
                         1};
    return copy_box(&box, ordering);
}

static cudaError_t copy_peer_box(const CUDA_MEMCPY3D_PEER *parameters, struct ordering ordering) {
    struct copy copy;
    TRY(driver_describe_copy(AS(const CUDA_MEMCPY3D, parameters), &copy,
                             &(enum cudaMemcpyKind){0}));
    return copy_between(copy, parameters->dstContext, parameters->srcContext, ordering);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) { return copy_plane(copy, SYNCHRONOUS); }
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { return copy_plane(copy, SYNCHRONOUS); }
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
    return copy_plane(copy, IN_STREAM(stream));
}
CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) { return copy_box(copy, SYNCHRONOUS); }
CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
    return copy_box(copy, IN_STREAM(stream));
}
CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy) { return copy_peer_box(copy, SYNCHRONOUS); }
CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream) {
    return copy_peer_box(copy, IN_STREAM(stream));
}

CUresult cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t count,
                            CUmemcpyAttributes *attributes, size_t *firsts, size_t attributeCount,
                            CUstream stream) {
    return cudaMemcpyBatchAsync(AS(void *, to), AS(const void *, from), sizes, count,
                                AS(struct cudaMemcpyAttributes, attributes), firsts, attributeCount,
                                stream);
}

CUresult cuMemcpy3DBatchAsync(size_t count, CUDA_MEMCPY3D_BATCH_OP *copies,
                              unsigned long long flags, CUstream stream) {
    return cudaMemcpy3DBatchAsync(count, AS(struct cudaMemcpy3DBatchOp, copies), flags, stream);
}

static cudaError_t fill_rows(CUdeviceptr to, size_t pitch, unsigned value, unsigned size,
                             size_t width, size_t height, struct ordering ordering) {
    struct fill fill;
    TRY(describe_fill(POINTER(to), pitch, value, size, width, height, &fill));
    return submit_fill(fill, ordering);
}

/* clang-format off */
#define MEMSETS(bits, type) \
    CUresult cuMemsetD##bits(CUdeviceptr to, type value, size_t count) { \
        return fill_rows(to, 0, value, sizeof value, count, 1, SYNCHRONOUS); \
    } \
    CUresult cuMemsetD##bits##Async(CUdeviceptr to, type value, size_t count, CUstream stream) { \
        return fill_rows(to, 0, value, sizeof value, count, 1, IN_STREAM(stream)); \
    } \
    CUresult cuMemsetD2D##bits(CUdeviceptr to, size_t pitch, type value, size_t width, \
                               size_t height) { \
        return fill_rows(to, pitch, value, sizeof value, width, height, SYNCHRONOUS); \
    } \
    CUresult cuMemsetD2D##bits##Async(CUdeviceptr to, size_t pitch, type value, size_t width, \
                                      size_t height, CUstream stream) { \
        return fill_rows(to, pitch, value, sizeof value, width, height, IN_STREAM(stream)); \
    }
/* clang-format on */
MEMSETS(8, unsigned char)
MEMSETS(16, unsigned short)
MEMSETS(32, unsigned)
