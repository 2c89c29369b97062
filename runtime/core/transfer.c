/* Checks of transfers, and fills. copy.c runs the copies, and value_wait.c the waits. */
#include "runtime/core/transfer.h"

#include "runtime/core/builtin.h"

static bool add_product(size_t *sum, size_t a, size_t b) {
    size_t product;
    return !__builtin_mul_overflow(a, b, &product) && !__builtin_add_overflow(*sum, product, sum);
}

cudaError_t span_locate(struct span span, struct cudaExtent extent,
                        struct allocation **allocation) {
    size_t size = extent.width;
    VALID(span.address && add_product(&size, extent.height - 1, span.pitch) &&
          add_product(&size, extent.depth - 1, span.slice_pitch));
    *allocation = memory_find(span.address);
    REQUIRE(!*allocation || memory_holds(*allocation, span.address, size), cudaErrorInvalidValue,
            "%zu bytes at %p pass the end of their allocation", size, (void *)span.address);
    return cudaSuccess;
}

struct span span_on_device(struct span span, const struct allocation *allocation) {
    span.address = allocation->device_address + memory_offset(allocation, span.address);
    return span;
}

static cudaError_t check_span(struct span span, struct cudaExtent extent, bool is_for_device) {
    struct allocation *allocation;
    TRY(span_locate(span, extent, &allocation));
    REQUIRE(allocation || !is_for_device, cudaErrorInvalidValue,
            "%p is not memory that a device can use", (void *)span.address);
    return cudaSuccess;
}

static bool rows_fit(struct span span, struct cudaExtent extent) {
    return extent.height == 1 || span.pitch >= extent.width;
}

/* A single row needs no pitch, but one that is given must hold it. */
static bool holds_row(struct span span, struct cudaExtent extent) {
    return !span.pitch || span.pitch >= extent.width;
}

cudaError_t copy_check(const struct copy *copy, enum cudaMemcpyKind kind) {
    if (extent_is_empty(copy->extent)) return cudaSuccess;
    REQUIRE((unsigned)kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection,
            "%d is no direction", kind);
    REQUIRE(rows_fit(copy->to, copy->extent) && rows_fit(copy->from, copy->extent),
            cudaErrorInvalidPitchValue, "a pitch is less than the width");
    VALID(holds_row(copy->to, copy->extent) && holds_row(copy->from, copy->extent));
    TRY(check_span(copy->to, copy->extent,
                   kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice));
    return check_span(copy->from, copy->extent,
                      kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
}

cudaError_t fill_check(const struct fill *fill) {
    if (extent_is_empty(fill->extent)) return cudaSuccess;
    VALID(rows_fit(fill->to, fill->extent));
    return check_span(fill->to, fill->extent, true);
}

/* A stream cannot fill memory that its device cannot reach, so the owner's stream stands in. */
static cudaError_t fill_on_owner(struct stream *stream, struct device *owner,
                                 const struct fill *fill) {
    ALONE();
    struct context *context;
    TRY(context_for_runtime(owner, &context));
    struct operation *before, *after;
    TRY(stream_mark(stream, NULL, false, &before));
    cudaError_t error = stream_mark(context->legacy_stream, before, false, NULL);
    operation_release(before);
    TRY(error);
    TRY(builtin_fill(context->legacy_stream, fill));
    TRY(stream_mark(context->legacy_stream, NULL, false, &after));
    error = stream_mark(stream, after, false, NULL);
    operation_release(after);
    return error;
}

cudaError_t fill_run(struct stream *stream, const struct fill *fill) {
    if (extent_is_empty(fill->extent)) return cudaSuccess;
    TRY(fill_check(fill));
    struct allocation *allocation = memory_find(fill->to.address);
    struct device *device = stream->resource.context->device;
    struct fill mapped = {span_on_device(fill->to, allocation), fill->extent, fill->pattern};
    if (memory_share(allocation, device) == cudaSuccess) return builtin_fill(stream, &mapped);
    REQUIRE(allocation->reach & device_bit(allocation->device), cudaErrorInvalidValue,
            "no device has access to %p", (void *)fill->to.address);
    return fill_on_owner(stream, allocation->device, &mapped);
}
