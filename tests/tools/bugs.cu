// One bug for each argument, and a correct twin, for compute_sanitizer.test.sh.
#include <cstdio>
#include <cstring>

__device__ __forceinline__ void put(int *place, int value) {
    *place = value; // the innermost frame
}

__global__ void overrun(int *words) { put(&words[threadIdx.x], 1); } // its caller

__global__ void byte_overrun(char *bytes) { bytes[threadIdx.x] = 1; }

__global__ void reverse(int *words, bool synchronizes) {
    __shared__ int staged[128];
    staged[threadIdx.x] = words[threadIdx.x]; // the racing write
    if (synchronizes) __syncthreads();
    words[threadIdx.x] = staged[127 - threadIdx.x]; // the racing read
}

__global__ void elect(int *words, int spread) {
    __shared__ int winner;
    winner = threadIdx.x * spread;
    __syncthreads();
    words[threadIdx.x] = winner;
}

__global__ void count(int *words, bool synchronizes) {
    __shared__ int total;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    atomicAdd(&total, words[threadIdx.x]);
    if (synchronizes) __syncthreads();
    words[threadIdx.x] = total;
}

__global__ void hand_over(int *words) {
    __shared__ int staged[64];
    if (threadIdx.x < 64) {
        staged[threadIdx.x] = words[threadIdx.x];
        asm volatile("bar.arrive 1, 128;" ::: "memory");
    } else {
        asm volatile("bar.sync 1, 128;" ::: "memory");
        words[threadIdx.x] = staged[threadIdx.x - 64];
    }
}

__global__ void wait_for_ever(volatile int *flag) {
    while (*flag != -1) continue; // the spin
}

int main(int, char **argv) {
    auto wants = [&](const char *bug) { return strcmp(argv[1], bug) == 0; };
    int *words = nullptr, *copy = nullptr;
    char *bytes = nullptr;
    cudaMalloc(&words, 128 * sizeof(int)); // the allocation
    cudaMalloc(&copy, 128 * sizeof(int));
    cudaMalloc(&bytes, 9);
    cudaMemset(words, 0, (wants("unset") ? 100 : 128) * sizeof(int));

    overrun<<<1, wants("overrun") ? 129 : 1>>>(words);
    byte_overrun<<<1, wants("byte") ? 10 : 9>>>(bytes);
    reverse<<<2, 128>>>(words, !wants("race"));
    elect<<<1, 128>>>(words, wants("writes"));
    count<<<1, 128>>>(words, !wants("atomic"));
    hand_over<<<1, 128>>>(words);
    cudaMemcpy(copy, words, 64 * sizeof(int), cudaMemcpyDeviceToDevice);
    hand_over<<<1, 128>>>(copy);
    if (wants("deadlock")) wait_for_ever<<<1, 1>>>(words);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));

    if (!wants("leak")) cudaFree(words);
    cudaFree(copy);
    cudaFree(bytes);
}
