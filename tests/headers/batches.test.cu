// The batched calls take typed pointers, and one setting for the whole batch.
// RUN: nvcc %s -o batches
// RUN: nvcc --default-stream per-thread %s -o per-thread
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./batches; CARMINE_EMULATE=$gpu ./per-thread; done
#include "../harness/verify.h"

constexpr size_t page = 1 << 16, words = page / sizeof(float);

static bool was_prefetched_to(const float *address, cudaMemLocation place) {
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    int type = 0;
    REQUIRE(cudaMemRangeGetAttribute(&type, sizeof type,
                                     cudaMemRangeAttributeLastPrefetchLocationType, address,
                                     page) == cudaSuccess);
    return type == place.type;
}

int main() {
    cudaStream_t stream;
    float *managed;
    REQUIRE(cudaStreamCreate(&stream) == cudaSuccess);
    REQUIRE(cudaMallocManaged(&managed, 2 * page) == cudaSuccess);
    float *to[] = {managed, managed + words};
    size_t firsts[] = {0, 1};

    const float values[] = {1, 2, 3};
    const float *from[] = {values, values + 1, values + 2};
    const size_t one_each[] = {sizeof(float), sizeof(float)};
    cudaMemcpyAttributes in_order = {};
    in_order.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    REQUIRE(cudaMemcpyBatchAsync(to, from, one_each, 2, in_order, stream) == cudaSuccess);
    REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess && *to[0] == 1 && *to[1] == 2);
    REQUIRE(cudaMemcpyBatchAsync(to, from + 1, one_each, 2, &in_order, firsts, 1, stream) == 0);
    REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess && *to[0] == 2 && *to[1] == 3);

    size_t sizes[] = {page, page};
    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0};
    cudaMemLocation places[] = {gpu, cpu};
    REQUIRE(cudaMemPrefetchBatchAsync(to, sizes, 2, gpu, 0, stream) == cudaSuccess);
    REQUIRE(was_prefetched_to(to[0], gpu) && was_prefetched_to(to[1], gpu));
    REQUIRE(cudaMemPrefetchBatchAsync(to, sizes, 2, places, firsts, 2, 0, stream) == cudaSuccess);
    REQUIRE(was_prefetched_to(to[0], gpu) && was_prefetched_to(to[1], cpu));
    REQUIRE(cudaMemDiscardAndPrefetchBatchAsync(to, sizes, 2, cpu, 0, stream) == cudaSuccess);
    REQUIRE(was_prefetched_to(to[0], cpu) && was_prefetched_to(to[1], cpu));
    REQUIRE(cudaMemDiscardAndPrefetchBatchAsync(to, sizes, 2, places, firsts, 2, 0, stream) == 0);
    REQUIRE(was_prefetched_to(to[0], gpu) && was_prefetched_to(to[1], cpu));
}
