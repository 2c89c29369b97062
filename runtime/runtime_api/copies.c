/* Copies of linear memory, symbols and boxes. */
#include "runtime/runtime_api/copies.h"

#include "runtime/core/array.h"

static bool is_device_memory(const void *address) {
    const struct allocation *allocation = memory_find(address);
    return allocation && allocation->kind == MEMORY_DEVICE && !allocation->synchronizes_copies;
}

/* As on NVIDIA, a synchronous call returns at once when it touches only device memory. */
cudaError_t submit_copy(struct copy copy, enum cudaMemcpyKind kind, struct ordering ordering) {
    FIND_STREAM(stream, ordering.stream);
    TRY(copy_check(&copy, kind));
    if (extent_is_empty(copy.extent)) return cudaSuccess;
    TRY(command_submit(stream, &(struct command){COMMAND_COPY, .copy = copy}));
    if (ordering.is_async ||
        (is_device_memory(copy.to.address) && is_device_memory(copy.from.address)))
        return cudaSuccess;
    return operation_wait(stream->newest);
}

cudaError_t submit_fill(struct fill fill, struct ordering ordering) {
    FIND_STREAM(stream, ordering.stream);
    TRY(fill_check(&fill));
    if (extent_is_empty(fill.extent)) return cudaSuccess;
    TRY(command_submit(stream, &(struct command){COMMAND_FILL, .fill = fill}));
    return ordering.is_async || is_device_memory(fill.to.address) ? cudaSuccess
                                                                  : operation_wait(stream->newest);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
    return submit_copy(linear_copy(to, from, size), kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return submit_copy(linear_copy(to, from, size), kind, IN_STREAM(stream));
}

/* A synchronous peer copy is ordered with the default streams of both devices too. */
cudaError_t submit_peer_copy(struct copy copy, struct context *to, struct context *from,
                             struct ordering ordering) {
    if (ordering.is_async) return submit_copy(copy, cudaMemcpyDefault, ordering);
    if (to && to->is_active) TRY(stream_synchronize(to->legacy_stream));
    if (from && from->is_active) TRY(stream_synchronize(from->legacy_stream));
    TRY(submit_copy(copy, cudaMemcpyDefault, ordering));
    return cudaStreamSynchronize(NULL);
}

static cudaError_t copy_between(struct copy copy, int to, int from, struct ordering ordering) {
    FIND_DEVICE(receiver, to);
    FIND_DEVICE(sender, from);
    return submit_peer_copy(copy, receiver->primary, sender->primary, ordering);
}

cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t size) {
    return copy_between(linear_copy(to, from, size), toDevice, fromDevice, SYNCHRONOUS);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t size, cudaStream_t stream) {
    return copy_between(linear_copy(to, from, size), toDevice, fromDevice, IN_STREAM(stream));
}

static cudaError_t locate_symbol(const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind, enum cudaMemcpyKind natural,
                                 char **address) {
    struct allocation *storage;
    TRY(variable_find(symbol, &storage));
    VALID(!size || (offset <= storage->size && size <= storage->size - offset));
    REQUIRE(kind == natural || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
            cudaErrorInvalidMemcpyDirection, "a symbol is on the device");
    *address = storage->address + offset;
    return cudaSuccess;
}

cudaError_t describe_copy_to_symbol(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, struct copy *copy) {
    *copy = linear_copy(NULL, from, size);
    return locate_symbol(symbol, size, offset, kind, cudaMemcpyHostToDevice, &copy->to.address);
}

cudaError_t describe_copy_from_symbol(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, struct copy *copy) {
    *copy = linear_copy(to, NULL, size);
    return locate_symbol(symbol, size, offset, kind, cudaMemcpyDeviceToHost, &copy->from.address);
}

/* The body of a function whose copy `describe` makes from the arguments that follow. */
#define DESCRIBE_AND_SUBMIT(ordering, describe, ...)                                               \
    struct copy described;                                                                         \
    TRY(describe(__VA_ARGS__, &described));                                                        \
    return submit_copy(described, kind, ordering)

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind) {
    DESCRIBE_AND_SUBMIT(SYNCHRONOUS, describe_copy_to_symbol, symbol, from, size, offset, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) {
    DESCRIBE_AND_SUBMIT(IN_STREAM(stream), describe_copy_to_symbol, symbol, from, size, offset,
                        kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind) {
    DESCRIBE_AND_SUBMIT(SYNCHRONOUS, describe_copy_from_symbol, to, symbol, size, offset, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    DESCRIBE_AND_SUBMIT(IN_STREAM(stream), describe_copy_from_symbol, to, symbol, size, offset,
                        kind);
}

static struct copy plane_copy(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height) {
    return (struct copy){
        {to, to_pitch, 0}, {(char *)from, from_pitch, 0}, {width, height, 1}, false};
}

cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) {
    return submit_copy(plane_copy(to, toPitch, from, fromPitch, width, height), kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream) {
    return submit_copy(plane_copy(to, toPitch, from, fromPitch, width, height), kind,
                       IN_STREAM(stream));
}

cudaError_t describe_pitched(struct cudaPitchedPtr memory, struct cudaPos at,
                             struct cudaExtent extent, struct span *span) {
    VALID(memory.ptr);
    REQUIRE(extent.depth <= 1 || (at.y <= memory.ysize && extent.height <= memory.ysize - at.y),
            cudaErrorInvalidValue, "the box is higher than a slice");
    size_t slice_pitch = memory.pitch * memory.ysize;
    *span = (struct span){(char *)memory.ptr + at.x + at.y * memory.pitch + at.z * slice_pitch,
                          memory.pitch, slice_pitch};
    return cudaSuccess;
}

/* x counts an array's elements, and the bytes of linear memory. */
static cudaError_t describe_end(cudaArray_const_t array, struct cudaPitchedPtr memory,
                                struct cudaPos at, size_t element_size, struct cudaExtent extent,
                                struct span *span) {
    VALID(!array != !memory.ptr);
    if (!array) return describe_pitched(memory, at, extent, span);
    at.x *= element_size;
    return array_span(array, at, extent, span);
}

cudaError_t describe_3d_copy(const struct cudaMemcpy3DParms *parameters, struct copy *copy) {
    VALID(parameters);
    size_t to_size = 0, from_size = 0;
    if (parameters->dstArray) TRY(array_element_size(parameters->dstArray, &to_size));
    if (parameters->srcArray) TRY(array_element_size(parameters->srcArray, &from_size));
    VALID(!to_size || !from_size || to_size == from_size);
    size_t element_size = to_size ? to_size : from_size ? from_size : 1;
    *copy = (struct copy){.extent = parameters->extent};
    copy->extent.width *= element_size;
    TRY(describe_end(parameters->dstArray, parameters->dstPtr, parameters->dstPos, element_size,
                     copy->extent, &copy->to));
    return describe_end(parameters->srcArray, parameters->srcPtr, parameters->srcPos, element_size,
                        copy->extent, &copy->from);
}

static cudaError_t submit_3d_copy(const struct cudaMemcpy3DParms *parameters,
                                  struct ordering ordering) {
    VALID(parameters);
    enum cudaMemcpyKind kind = parameters->kind;
    DESCRIBE_AND_SUBMIT(ordering, describe_3d_copy, parameters);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) {
    return submit_3d_copy(copy, SYNCHRONOUS);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream) {
    return submit_3d_copy(copy, IN_STREAM(stream));
}

static cudaError_t submit_3d_peer_copy(const struct cudaMemcpy3DPeerParms *peer,
                                       struct ordering ordering) {
    VALID(peer);
    struct copy copy;
    TRY(describe_3d_copy(&(struct cudaMemcpy3DParms){peer->srcArray, peer->srcPos, peer->srcPtr,
                                                     peer->dstArray, peer->dstPos, peer->dstPtr,
                                                     peer->extent, cudaMemcpyDefault},
                         &copy));
    return copy_between(copy, peer->dstDevice, peer->srcDevice, ordering);
}

cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy) {
    return submit_3d_peer_copy(copy, SYNCHRONOUS);
}

cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream) {
    return submit_3d_peer_copy(copy, IN_STREAM(stream));
}

static cudaError_t submit_batched(struct copy copy, enum cudaMemcpySrcAccessOrder order,
                                  cudaStream_t stream) {
    VALID(order >= cudaMemcpySrcAccessOrderStream && order <= cudaMemcpySrcAccessOrderAny);
    VALID(stream != cudaStreamLegacy && (stream || api_uses_per_thread_stream()));
    copy.is_deferred = order == cudaMemcpySrcAccessOrderStream;
    TRY(submit_copy(copy, cudaMemcpyDefault, IN_STREAM(stream)));
    bool is_still_read =
        order == cudaMemcpySrcAccessOrderDuringApiCall && memory_find(copy.from.address);
    return is_still_read ? cudaStreamSynchronize(stream) : cudaSuccess;
}

cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *sizes,
                                 size_t count, struct cudaMemcpyAttributes *attributes,
                                 size_t *firsts, size_t attributeCount, cudaStream_t stream) {
    VALID(to && from && sizes && attributes && firsts && attributeCount &&
          attributeCount <= count && firsts[0] == 0);
    for (size_t i = 0, group = 0; i < count; i++) {
        if (group + 1 < attributeCount && firsts[group + 1] == i) group++;
        TRY(submit_batched(linear_copy(to[i], from[i], sizes[i]), attributes[group].srcAccessOrder,
                           stream));
    }
    return cudaSuccess;
}

static cudaError_t describe_operand(const struct cudaMemcpy3DOperand *operand, size_t element_size,
                                    struct cudaExtent extent, struct span *span) {
    if (operand->type == cudaMemcpyOperandTypeArray) {
        struct cudaOffset3D at = operand->op.array.offset;
        return array_span(operand->op.array.array,
                          (struct cudaPos){at.x * element_size, at.y, at.z}, extent, span);
    }
    VALID(operand->type == cudaMemcpyOperandTypePointer);
    size_t pitch = operand->op.ptr.rowLength * element_size, rows = operand->op.ptr.layerHeight;
    return describe_pitched((struct cudaPitchedPtr){operand->op.ptr.ptr,
                                                    pitch ? pitch : extent.width, 0,
                                                    rows ? rows : extent.height},
                            (struct cudaPos){0}, extent, span);
}

cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                   unsigned long long flags, cudaStream_t stream) {
    VALID(count && copies && !flags);
    for (const struct cudaMemcpy3DBatchOp *each = copies; each < copies + count; each++) {
        const struct cudaMemcpy3DOperand *typed =
            each->src.type == cudaMemcpyOperandTypeArray ? &each->src : &each->dst;
        size_t element_size = 1;
        if (typed->type == cudaMemcpyOperandTypeArray)
            TRY(array_element_size(typed->op.array.array, &element_size));
        struct copy copy = {.extent = each->extent};
        copy.extent.width *= element_size;
        TRY(describe_operand(&each->dst, element_size, copy.extent, &copy.to));
        TRY(describe_operand(&each->src, element_size, copy.extent, &copy.from));
        TRY(submit_batched(copy, each->srcAccessOrder, stream));
    }
    return cudaSuccess;
}
