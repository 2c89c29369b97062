// Threads feed more streams than there are queues, the legacy one among them, and share one event.
#include "../../conformance/runtime/parts/report.h"
#include "../../harness/check.h"

#include <pthread.h>

constexpr long thread_count = 6, rounds = 15, launches = 40;

static int *sum, *pinned;
static cudaEvent_t event;

__global__ void add(int *sum) { atomicAdd(sum, 1); }

static void *feed(void *argument) {
    const long number = reinterpret_cast<long>(argument);
    cudaStream_t stream = number ? cudaStreamPerThread : cudaStreamLegacy;
    if (number > 1) MUST(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < launches; i++) add<<<1, 1, 0, stream>>>(sum);
        MUST(cudaEventRecord(event, stream));
        MUST(cudaMemcpyAsync(sum + 1 + number, pinned, sizeof(int), cudaMemcpyDefault, stream));
        MUST(cudaMemcpyAsync(sum + 1 + number, &round, sizeof(int), cudaMemcpyDefault, stream));
        if (round % thread_count == number) MUST(cudaStreamSynchronize(stream));
    }
    MUST(cudaGetLastError());
    return nullptr;
}

int main() {
    MUST(cudaEventCreate(&event));
    MUST(cudaMalloc(&sum, (1 + thread_count) * sizeof *sum));
    MUST(cudaMallocHost(&pinned, sizeof *pinned));
    MUST(cudaMemset(sum, 0, sizeof *sum));
    MUST(cudaDeviceSynchronize());
    pthread_t threads[thread_count];
    for (long i = 0; i < thread_count; i++)
        CHECK(pthread_create(&threads[i], nullptr, feed, reinterpret_cast<void *>(i)) == 0);
    for (pthread_t thread : threads) CHECK(pthread_join(thread, nullptr) == 0);
    MUST(cudaDeviceSynchronize());
    MUST(cudaMemcpy(pinned, sum, sizeof *sum, cudaMemcpyDefault));
    CHECK(*pinned == thread_count * rounds * launches);
}
