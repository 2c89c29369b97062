/* The runtime API for device code: launches and transfers become requests in the log of
 * support/nested_abi.h. The runtime carries them out one after another, in the order of the log,
 * which is an order that every stream and event allows. So neither has any state. */
#include "codegen/library/nested.h"

void *malloc(size_t size);
void free(void *address);

enum { STREAM_NON_BLOCKING = 1, EVENT_DISABLE_TIMING = 2, DEVICE_TO_DEVICE = 3, ANY_DIRECTION = 4 };
enum { CREATED_HANDLE = 0x100, WORD = sizeof(uint64_t) };

static inline uint64_t claim(GLOBAL uint64_t *counter, uint64_t amount) {
    return __scoped_atomic_fetch_add(counter, amount, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

/* `arguments` is padded to whole words. The end of the grid makes the stores visible. */
__attribute__((noinline)) static error __carmine_opaque_nested_append(writer *to,
                                                                      struct nested_request *head,
                                                                      const uint64_t *arguments,
                                                                      size_t size) {
    uint64_t words = (size + WORD - 1) / WORD, length = sizeof *head + words * WORD;
    if (claim(&to->pending, 1) >= to->pending_limit) return cudaErrorLaunchPendingCountExceeded;
    uint64_t start = claim(&to->claimed, length);
    if (start + length > to->capacity) return cudaErrorLaunchPendingCountExceeded;
    GLOBAL struct nested_request *request =
        (GLOBAL struct nested_request *)&((GLOBAL struct nested_log *)to->log)->words[start / WORD];
    head->size = length;
    *request = *head;
#pragma nounroll
    for (uint64_t i = 0; i < words; i++) request->arguments[i] = arguments[i];
    return cudaSuccess;
}

/* What `<<<...>>>` becomes. `grid` and `block` are dim3s. */
error __carmine_launch(const void *kernel, const uint32_t *grid, const uint32_t *block,
                       size_t shared_size, void *stream, const void *arguments, size_t size) {
    struct nested_request request = {
        .kind = NESTED_LAUNCH, .stream = (uint64_t)stream, .reserved = {0}};
    request.launch = (struct nested_launch){
        (uint64_t)kernel, {grid[0], grid[1], grid[2]}, {block[0], block[1], block[2]}, shared_size};
    error code = __carmine_opaque_nested_check(own_writer(), &request.launch);
    return leave(code ? code
                      : __carmine_opaque_nested_append(own_writer(), &request, arguments, size));
}

/* The buffer's size and its heap block lie just before it. */
void *cudaGetParameterBuffer(size_t alignment, size_t size) {
    enum { ALIGNMENT = 64 }; /* what CUDA gives, whatever is asked */
    (void)alignment;
    uint64_t block = size < UINT32_MAX ? (uint64_t)malloc(size + 2 * ALIGNMENT) : 0;
    if (leave(block ? cudaSuccess : cudaErrorMemoryAllocation)) return NULL;
    uint64_t *buffer = (uint64_t *)((block + ALIGNMENT) & -(uint64_t)ALIGNMENT);
    buffer[-1] = size;
    buffer[-2] = block;
    return buffer;
}

error cudaLaunchDevice(void *kernel, void *parameters, const uint32_t *grid, const uint32_t *block,
                       unsigned shared_size, void *stream) {
    const uint64_t *buffer = parameters;
    error code =
        __carmine_launch(kernel, grid, block, shared_size, stream, buffer, buffer ? buffer[-1] : 0);
    if (buffer) free((void *)buffer[-2]);
    return code;
}

static inline error transfer(enum nested_kind kind, struct nested_transfer what, void *stream) {
    if (!what.width || !what.height) return cudaSuccess;
    bool is_copy = kind == NESTED_COPY;
    if (!what.to || (is_copy && !what.from)) return leave(cudaErrorInvalidValue);
    if (what.to_pitch < what.width || (is_copy && what.from_pitch < what.width))
        return leave(cudaErrorInvalidPitchValue);
    struct nested_request request = {.kind = kind, .stream = (uint64_t)stream, .reserved = {0}};
    request.transfer = what;
    return leave(__carmine_opaque_nested_append(own_writer(), &request, NULL, 0));
}

/* Defines a function under the name that --default-stream per-thread gives it, too. */
#define WITH_STREAM(name, result, ...)                                                             \
    error name(__VA_ARGS__) { return result; }                                                     \
    error name##_ptsz(__VA_ARGS__) { return result; }

static inline error copy(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, int direction, void *stream) {
    if (direction != DEVICE_TO_DEVICE && direction != ANY_DIRECTION)
        return leave(cudaErrorInvalidMemcpyDirection);
    struct nested_transfer what = {(uint64_t)to, to_pitch, (uint64_t)from,
                                   from_pitch,   width,    height};
    return transfer(NESTED_COPY, what, stream);
}

static inline error fill(void *to, size_t pitch, uint8_t byte, size_t width, size_t height,
                         void *stream) {
    struct nested_transfer what = {(uint64_t)to, pitch, byte, 0, width, height};
    return transfer(NESTED_FILL, what, stream);
}

WITH_STREAM(cudaMemcpyAsync, copy(to, size, from, size, size, 1, direction, stream), void *to,
            const void *from, size_t size, int direction, void *stream)
WITH_STREAM(cudaMemcpy2DAsync,
            copy(to, to_pitch, from, from_pitch, width, height, direction, stream), void *to,
            size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
            int direction, void *stream)
WITH_STREAM(cudaMemsetAsync, fill(to, size, value, size, 1, stream), void *to, int value,
            size_t size, void *stream)
WITH_STREAM(cudaMemset2DAsync, fill(to, pitch, value, width, height, stream), void *to,
            size_t pitch, int value, size_t width, size_t height, void *stream)

static inline error create(void **handle, bool is_valid) {
    if (handle && is_valid) *handle = (void *)CREATED_HANDLE;
    return require(handle && is_valid);
}

static inline bool is_created(void *handle) { return handle == (void *)CREATED_HANDLE; }

/* The two special streams take no events. */
static inline error use_event(void *event, void *stream, unsigned flags) {
    return require(is_created(event) && !flags && stream != (void *)NESTED_TAIL_STREAM &&
                   stream != (void *)NESTED_DETACHED_STREAM);
}

error cudaStreamCreateWithFlags(void **stream, unsigned flags) {
    return create(stream, flags <= STREAM_NON_BLOCKING);
}
error cudaEventCreateWithFlags(void **event, unsigned flags) {
    return create(event, flags & EVENT_DISABLE_TIMING);
}
WITH_STREAM(cudaStreamDestroy, require(is_created(stream)), void *stream)
error cudaEventDestroy(void *event) { return require(is_created(event)); }
WITH_STREAM(cudaEventRecord, use_event(event, stream, 0), void *event, void *stream)
WITH_STREAM(cudaEventRecordWithFlags, use_event(event, stream, flags), void *event, void *stream,
            unsigned flags)
WITH_STREAM(cudaStreamWaitEvent, use_event(event, stream, flags), void *stream, void *event,
            unsigned flags)

error cudaMalloc(void **address, size_t size) {
    if (!address) return leave(cudaErrorInvalidValue);
    *address = size ? malloc(size) : NULL;
    return leave(*address || !size ? cudaSuccess : cudaErrorMemoryAllocation);
}

error cudaFree(void *address) {
    free(address);
    return cudaSuccess;
}
