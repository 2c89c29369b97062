// More output than the print ring holds, a heap that many threads exhaust, and an assert's words.
// RUN: CARMINE_TARGETS=${GPUS// /,} nvcc -w %s -o buffers
// RUN: text=$(printf 'x%.0s' {1..3100})
// RUN: { printf "$text %d\n" {0..127}{,,}; echo '  42|1.50|ab   |'; } | sort >wanted
// RUN: for gpu in $GPUS; do
// RUN:     CARMINE_EMULATE=$gpu ./buffers 2>errors | sort | cmp wanted -
// RUN:     FileCheck %s <errors
// RUN: done
// CHECK: printf was longer than
// CHECK: buffers.test.cu:{{[0-9]+}}: void refuse(int): block: [1,0,0], thread: [2,0,0] Assertion `blockIdx.x * 4 + threadIdx.x != culprit` failed.
#include "../conformance/runtime/parts/report.h"
#include "../harness/check.h"

#include <assert.h>

__global__ void flood(const char *text) { printf("%s %d\n", text, threadIdx.x); }
__global__ void stars() { printf("%*d|%.*f|%-*s|\n", 4, 42, 2, 1.5, 5, "ab"); }
__global__ void refuse(int culprit) { assert(blockIdx.x * 4 + threadIdx.x != culprit); }

// Each block is stamped at both ends, so two that overlapped would spoil each other.
__global__ void take(int **blocks, size_t size) {
    int *block = blocks[threadIdx.x] =
        static_cast<int *>(size % 8 ? __nv_aligned_device_malloc(size, 256) : malloc(size));
    if (block) block[0] = block[size / 4 - 1] = threadIdx.x;
}
__global__ void give_back(int **blocks, size_t size, int *sound) {
    int *block = blocks[threadIdx.x];
    if (block)
        atomicAdd(sound, block[0] == threadIdx.x && block[size / 4 - 1] == threadIdx.x &&
                             size_t(block) % (size % 8 ? 256 : 16) == 0);
    free(block);
}

static int count_blocks(size_t size) {
    int **blocks = device_zeros<int *>(128), *sound = device_zeros<int>(1);
    take<<<1, 128>>>(blocks, size);
    give_back<<<1, 128>>>(blocks, size, sound);
    return fetch(sound);
}

int main() {
    MUST(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1));
    MUST(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20));
    char *text = device_zeros<char>(9001);
    MUST(cudaMemset(text, 'x', 9000));
    flood<<<1, 1>>>(text);
    flood<<<3, 128>>>(text + 5900);
    stars<<<1, 1>>>();
    CHECK(count_blocks(24) == 128 && count_blocks(1004) == 128 && count_blocks(4000) == 128);
    const int large = count_blocks(100000);
    CHECK(large >= 5 && large <= 11);
    CHECK(count_blocks(1 << 20) == 1);
    refuse<<<2, 4>>>(6);
    CHECK(cudaDeviceSynchronize() == cudaErrorAssert);
    MUST(cudaDeviceReset());
    CHECK(fetch(device_copy({3})) == 3);
}
