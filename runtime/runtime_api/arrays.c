/* Arrays and their copies. */
#include "runtime/core/array.h"
#include "runtime/runtime_api/copies.h"

#include <sys/param.h>

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags) {
    VALID(array && format);
    CURRENT_CONTEXT(context);
    return array_create(context, *format, extent, flags, (struct array **)array);
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags) {
    return cudaMalloc3DArray(array, format, (struct cudaExtent){width, height, 0}, flags);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                     const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned levels, unsigned flags) {
    VALID(mipmap && format);
    CURRENT_CONTEXT(context);
    return mipmap_create(context, *format, extent, levels, flags, (struct mipmap **)mipmap);
}

static cudaError_t await_all_work(void) {
    CURRENT_CONTEXT(context);
    context_synchronize_devices(ALL_DEVICES);
    return context_check(context);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    if (!array) return cudaFree(NULL);
    TRY(await_all_work());
    FIND(struct array, found_array, HANDLE_ARRAY, array);
    /* A part goes with its whole. */
    if (!found_array->is_part) array_destroy(found_array);
    return cudaSuccess;
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
    if (!mipmap) return cudaFree(NULL);
    TRY(await_all_work());
    FIND(struct mipmap, found_mipmap, HANDLE_MIPMAP, mipmap);
    mipmap_destroy(found_mipmap);
    return cudaSuccess;
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level) {
    FIND(struct mipmap, found_mipmap, HANDLE_MIPMAP, mipmap);
    VALID(array && level < found_mipmap->level_count);
    *array = (cudaArray_t)found_mipmap->levels[level];
    return cudaSuccess;
}

cudaError_t cudaArrayGetPlane(cudaArray_t *plane, cudaArray_t array, unsigned index) {
    FIND(struct array, found_array, HANDLE_ARRAY, array);
    VALID(plane && index < 2 && found_array->planes[index]);
    *plane = (cudaArray_t)found_array->planes[index];
    return cudaSuccess;
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array) {
    FIND(struct array, found_array, HANDLE_ARRAY, array);
    GIVE(format, found_array->format);
    GIVE(extent, found_array->extent);
    GIVE(flags, found_array->flags);
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array) {
    VALID(format);
    return cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)array);
}

/* One end of a 2D copy: a place in an array, or linear memory. */
struct end {
    cudaArray_const_t array;
    size_t x, y;
    const void *address;
    size_t pitch;
};
#define IN_ARRAY(array, x, y) ((struct end){array, x, y, NULL, 0})
#define LINEAR(address, pitch) ((struct end){NULL, 0, 0, address, pitch})

static cudaError_t end_span(struct end end, struct cudaExtent extent, struct span *span) {
    *span = (struct span){(char *)end.address, end.pitch, 0};
    return end.address ? cudaSuccess
                       : array_span(end.array, (struct cudaPos){end.x, end.y, 0}, extent, span);
}

static cudaError_t check_direction(struct end to, struct end from, enum cudaMemcpyKind kind) {
    bool to_host = kind == cudaMemcpyHostToHost || kind == cudaMemcpyDeviceToHost,
         from_host = kind == cudaMemcpyHostToHost || kind == cudaMemcpyHostToDevice;
    REQUIRE(!(to_host && to.array) && !(from_host && from.array), cudaErrorInvalidMemcpyDirection,
            "an array is on the device");
    return cudaSuccess;
}

static cudaError_t copy_plane(struct end to, struct end from, size_t width, size_t height,
                              enum cudaMemcpyKind kind, struct ordering ordering) {
    struct copy copy = {.extent = {width, height, 1}};
    TRY(check_direction(to, from, kind));
    TRY(end_span(to, copy.extent, &copy.to));
    TRY(end_span(from, copy.extent, &copy.from));
    return submit_copy(copy, kind, ordering);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind) {
    return copy_plane(IN_ARRAY(to, x, y), LINEAR(from, pitch), width, height, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_plane(IN_ARRAY(to, x, y), LINEAR(from, pitch), width, height, kind,
                      IN_STREAM(stream));
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind) {
    return copy_plane(LINEAR(to, pitch), IN_ARRAY(from, x, y), width, height, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_plane(LINEAR(to, pitch), IN_ARRAY(from, x, y), width, height, kind,
                      IN_STREAM(stream));
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     enum cudaMemcpyKind kind) {
    return copy_plane(IN_ARRAY(to, toX, toY), IN_ARRAY(from, fromX, fromY), width, height, kind,
                      SYNCHRONOUS);
}

/* The bytes run on from row to row, which in a dense array makes one range. */
static cudaError_t copy_run_of_bytes(struct end to, struct end from, size_t size,
                                     enum cudaMemcpyKind kind, struct ordering ordering) {
    struct copy copy = {.extent = {size, 1, 1}};
    TRY(check_direction(to, from, kind));
    TRY(end_span(to, (struct cudaExtent){MIN(size, 1), 1, 1}, &copy.to));
    TRY(end_span(from, (struct cudaExtent){MIN(size, 1), 1, 1}, &copy.from));
    copy.to.pitch = copy.from.pitch = size;
    return submit_copy(copy, kind, ordering);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              enum cudaMemcpyKind kind) {
    return copy_run_of_bytes(IN_ARRAY(to, x, y), LINEAR(from, 0), size, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_run_of_bytes(IN_ARRAY(to, x, y), LINEAR(from, 0), size, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                enum cudaMemcpyKind kind) {
    return copy_run_of_bytes(LINEAR(to, 0), IN_ARRAY(from, x, y), size, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t size, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_run_of_bytes(LINEAR(to, 0), IN_ARRAY(from, x, y), size, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t size,
                                   enum cudaMemcpyKind kind) {
    return copy_run_of_bytes(IN_ARRAY(to, toX, toY), IN_ARRAY(from, fromX, fromY), size, kind,
                             SYNCHRONOUS);
}
