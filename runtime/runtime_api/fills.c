/* cudaMemset and its kin. */
#include "runtime/runtime_api/copies.h"

cudaError_t describe_fill(void *to, size_t pitch, unsigned value, unsigned element_size,
                          size_t width, size_t height, struct fill *fill) {
    VALID(element_size == 1 || element_size == 2 || element_size == 4);
    VALID((uintptr_t)to % element_size == 0 && (height <= 1 || pitch % element_size == 0) &&
          width <= SIZE_MAX / element_size);
    uint32_t mask = UINT32_MAX >> (32 - 8 * element_size);
    *fill = (struct fill){
        {to, pitch, 0}, {width * element_size, height, 1}, (value & mask) * (UINT64_MAX / mask)};
    return cudaSuccess;
}

static cudaError_t set_bytes(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                             struct ordering ordering) {
    struct fill fill;
    TRY(describe_fill(to.ptr, to.pitch, value, 1, extent.width, extent.height, &fill));
    VALID(extent.depth <= 1 || extent.height <= to.ysize);
    fill.to.slice_pitch = to.pitch * to.ysize;
    fill.extent.depth = extent.depth;
    return submit_fill(fill, ordering);
}

static cudaError_t set_rows(void *to, size_t pitch, int value, size_t width, size_t height,
                            struct ordering ordering) {
    return set_bytes((struct cudaPitchedPtr){to, pitch, width, height}, value,
                     (struct cudaExtent){width, height, 1}, ordering);
}

cudaError_t cudaMemset(void *to, int value, size_t size) {
    return set_rows(to, size, value, size, 1, SYNCHRONOUS);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream) {
    return set_rows(to, size, value, size, 1, IN_STREAM(stream));
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    return set_rows(to, pitch, value, width, height, SYNCHRONOUS);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    return set_rows(to, pitch, value, width, height, IN_STREAM(stream));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent) {
    return set_bytes(to, value, extent, SYNCHRONOUS);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                              cudaStream_t stream) {
    return set_bytes(to, value, extent, IN_STREAM(stream));
}
