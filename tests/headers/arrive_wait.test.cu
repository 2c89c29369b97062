// cuda_awbarrier.h and cuda_pipeline.h as classes: phases, dropping out, and copies that arrive.
// RUN: nvcc %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>

#include "../conformance/device/parts/support.h"

using namespace nvcuda::experimental;

__global__ void phases(const unsigned *in) {
    __shared__ awbarrier barrier;
    __shared__ unsigned ring[96];
    __shared__ alignas(16) unsigned padded[96][4];
    unsigned thread = threadIdx.x, opposite = 95 - thread;
    padded[thread][2] = 1;
    if (thread == 0) init(&barrier, blockDim.x);
    __syncthreads();
    assert(!barrier.try_wait_parity(false, 100));
    __syncthreads();

    pipeline pipe;
    memcpy_async(ring[thread], in[thread], pipe);
    memcpy_async(segment<4>(padded[thread]), segment<2>(in + 4 * (thread % 8)), pipe);
    pipe.arrive_on(barrier);
    barrier.arrive_and_wait();
    assert(ring[opposite] == in[opposite] && barrier.try_wait_parity(false, 100));
    assert(padded[opposite][1] == in[4 * (opposite % 8) + 1] && padded[opposite][2] == 0);
    assert(pipe.commit() == 0 && pipe.commit() == 1);
    barrier.arrive_and_wait();

    if (thread < 40) {
        barrier.arrive_and_drop();
        return;
    }
    for (unsigned round = 1; round <= 3; round++) {
        ring[thread] = round * thread;
        barrier.wait(barrier.arrive());
        assert(ring[135 - thread] == round * (135 - thread));
        barrier.arrive_and_wait();
    }
}

int main() {
    Buffer<unsigned> in(96, scramble);
    phases<<<1, 96>>>(in.get());
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
}
