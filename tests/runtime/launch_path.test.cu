// What the calls that feed a stream cost: locks, allocations and fences.
// RUN: CARMINE_TARGETS=gfx1030 nvcc -w %s -Xlinker --export-dynamic -o launch_path
// RUN: CARMINE_EMULATE=gfx1030 timeout 100 ./launch_path
#include "../harness/check.h"
#include "parts/real_dlsym.h"

#include <hsa/hsa.h>
#include <pthread.h>
#include <sched.h>
#include <string>
#include <utility>

#define MUST(call) CHECK((call) == cudaSuccess)

static bool is_in_core(const void *address) {
    Dl_info place;
    return dladdr(address, &place) && strstr(place.dli_fname, "libcarmine");
}

// What the runtime does on this thread while it is watched.
static thread_local bool is_watching;
static thread_local unsigned allocations, locks, global_locks;

#ifndef __CUDA_ARCH__
extern "C" void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t);
extern "C" void *malloc(size_t size) noexcept {
    allocations += is_watching && is_in_core(__builtin_return_address(0));
    return __libc_malloc(size);
}
extern "C" void *calloc(size_t count, size_t size) noexcept {
    allocations += is_watching && is_in_core(__builtin_return_address(0));
    return __libc_calloc(count, size);
}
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
static hsa_queue_t *queues[8];
static unsigned queue_count;
static decltype(&hsa_queue_create) create_queue;
static decltype(&hsa_signal_store_screlease) store_signal;

static hsa_status_t note_queue(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                               void (*callback)(hsa_status_t, hsa_queue_t *, void *), void *data,
                               uint32_t stack, uint32_t shared, hsa_queue_t **queue) {
    hsa_status_t status = create_queue(agent, size, type, callback, data, stack, shared, queue);
    queues[queue_count++] = *queue;
    return status;
}

static void note_packet(hsa_signal_t signal, hsa_signal_value_t index) {
    for (unsigned i = 0; packets && i < queue_count; i++) {
        if (queues[i]->doorbell_signal.handle != signal.handle) continue;
        auto *ring = static_cast<hsa_kernel_dispatch_packet_t *>(queues[i]->base_address);
        unsigned header = ring[index % queues[i]->size].header;
        *packets += {(header & 0xff) == HSA_PACKET_TYPE_KERNEL_DISPATCH ? 'K' : 'B',
                     "-as"[header >> HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE & 3],
                     "-as"[header >> HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE & 3], ' '};
    }
    store_signal(signal, index);
}

extern "C" void *dlsym(void *library, const char *name) noexcept {
    void *found = real_dlsym(library, name);
    if (strcmp(name, "hsa_queue_create") == 0)
        return create_queue = decltype(create_queue)(found), reinterpret_cast<void *>(note_queue);
    if (strcmp(name, "hsa_signal_store_screlease") == 0)
        return store_signal = decltype(store_signal)(found), reinterpret_cast<void *>(note_packet);
    return found;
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
    MUST(cudaStreamCreate(&stream));
    MUST(cudaEventCreate(&event));
    MUST(cudaMalloc(&sum, 3 * sizeof *sum));
    MUST(cudaMallocHost(&pinned, sizeof *pinned));
    MUST(cudaMemset(sum, 0, sizeof *sum));
    MUST(cudaDeviceSynchronize());
    for (cudaStream_t each : {stream, cudaStreamLegacy, cudaStreamPerThread}) steady_state(each);
    fences(stream);
}
