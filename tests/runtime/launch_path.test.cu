// What the calls that feed a stream cost: locks, allocations and fences.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -Xlinker --export-dynamic -o launch_path
// RUN: CARMINE_EMULATE=gfx1030 timeout 100 ./launch_path
#include "../conformance/runtime/parts/report.h"
#include "parts/doorbell.h"

#include <pthread.h>
#include <sched.h>
#include <string>
#include <utility>

static bool is_in_core(const void *address) {
    Dl_info place;
    return dladdr(address, &place) && strstr(place.dli_fname, "libcarmine");
}

// What the runtime does on this thread while it is watched.
static thread_local bool is_watching;
static thread_local unsigned allocations, locks, global_locks;

#ifndef __CUDA_ARCH__
extern "C" void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t),
    *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t);
#define COUNTED(name, parameters, call)                                                            \
    extern "C" void *name parameters noexcept {                                                    \
        allocations += is_watching && is_in_core(__builtin_return_address(0));                     \
        return call;                                                                               \
    }
COUNTED(malloc, (size_t size), __libc_malloc(size))
COUNTED(calloc, (size_t count, size_t size), __libc_calloc(count, size))
COUNTED(realloc, (void *old, size_t size), __libc_realloc(old, size))
COUNTED(reallocarray, (void *old, size_t count, size_t size), __libc_realloc(old, count *size))
COUNTED(aligned_alloc, (size_t alignment, size_t size), __libc_memalign(alignment, size))
#endif

// A global lock is one among the core's static variables.
extern "C" int pthread_mutex_lock(pthread_mutex_t *mutex) noexcept {
    static decltype(&pthread_mutex_lock) real;
    if (!real) real = decltype(real)(real_dlsym(RTLD_NEXT, "pthread_mutex_lock"));
    locks += is_watching && is_in_core(__builtin_return_address(0));
    global_locks += is_watching && is_in_core(mutex);
    return real(mutex);
}

// Each packet as three letters: Kernel or Barrier, then its acquire and release scopes.
static thread_local std::string *packets;

static void before_doorbell(hsa_kernel_dispatch_packet_t &packet) {
    if (!packets) return;
    *packets += {(packet.header & 0xff) == HSA_PACKET_TYPE_KERNEL_DISPATCH ? 'K' : 'B',
                 "-as"[packet.header >> HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE & 3],
                 "-as"[packet.header >> HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE & 3], ' '};
}

__global__ void add(int *sum) { atomicAdd(sum, 1); }
__global__ void await(volatile int *flag) {
    while (!*flag) __nanosleep(100);
}

static int *sum, *pinned;
static cudaEvent_t event;

static void burst(cudaStream_t stream, int count) {
    for (int i = 0; i < count; i++) add<<<1, 1, 0, stream>>>(sum);
}

static void mixed_burst(cudaStream_t stream, int rounds) {
    for (int i = 0; i < rounds; i++) {
        burst(stream, 3);
        MUST(cudaEventRecord(event, stream));
        MUST(cudaMemcpyAsync(sum + 1, pinned, sizeof(int), cudaMemcpyDefault, stream));
        MUST(cudaMemcpyAsync(sum + 2, &i, sizeof(int), cudaMemcpyDefault, stream));
        MUST(cudaGetLastError());
    }
}

static void steady_state(cudaStream_t stream) {
    // Holding the stream up makes the first burst need more of everything than the second can.
    *pinned = 0;
    await<<<1, 1, 0, stream>>>(pinned);
    mixed_burst(stream, 22);
    *pinned = 1;
    MUST(cudaStreamSynchronize(stream));
    allocations = locks = global_locks = 0;
    is_watching = true;
    mixed_burst(stream, 20);
    CHECK(locks && !global_locks && !allocations);
    MUST(cudaStreamSynchronize(stream));
    is_watching = false;
    CHECK(global_locks);
}

static void fences(cudaStream_t stream) {
    std::string seen;
    auto took = [&](const char *wanted) { return std::exchange(seen, "") == wanted; };
    packets = &seen;
    burst(stream, 3);
    MUST(cudaStreamSynchronize(stream));
    CHECK(took("Kss Kaa Kaa B-s "));

    burst(stream, 2);
    MUST(cudaEventRecord(event, stream));
    CHECK(took("Kss Kaa B-s "));
    burst(stream, 2);
    MUST(cudaMemcpyAsync(pinned, sum, sizeof(int), cudaMemcpyDefault, stream));
    burst(stream, 1);
    MUST(cudaStreamSynchronize(stream));
    CHECK(took("Kss Kaa B-s B-- Kss "));

    // A copy in another stream comes between two kernels.
    cudaStream_t other;
    MUST(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
    burst(stream, 1);
    MUST(cudaMemcpyAsync(sum + 1, pinned, sizeof(int), cudaMemcpyDefault, other));
    MUST(cudaStreamSynchronize(other));
    burst(stream, 2);
    while (cudaStreamQuery(stream) == cudaErrorNotReady) sched_yield();
    CHECK(took("Kss Ksa Kaa B-s "));
    packets = nullptr;
}

int main() {
    cudaStream_t stream;
    is_watching = true;
    MUST(cudaStreamCreate(&stream));
    is_watching = false;
    CHECK(allocations);
    MUST(cudaEventCreate(&event));
    MUST(cudaMalloc(&sum, 3 * sizeof *sum));
    MUST(cudaMallocHost(&pinned, sizeof *pinned));
    MUST(cudaMemset(sum, 0, sizeof *sum));
    MUST(cudaDeviceSynchronize());
    for (cudaStream_t each : {stream, cudaStreamLegacy, cudaStreamPerThread}) steady_state(each);
    fences(stream);
}
