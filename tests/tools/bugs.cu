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

__global__ void wait_in_two_barriers(int *words) {
    if (threadIdx.x < 32) asm volatile("bar.sync 1, 64;" ::: "memory");
    if (threadIdx.x >= 32) asm volatile("bar.sync 2, 64;" ::: "memory");
    words[threadIdx.x] = 0;
}

__global__ void index_shared(int *words, int index) {
    __shared__ volatile int staged[32];
    staged[index] = words[0]; // the shared overrun
}

__global__ void index_local(int *words, int index) {
    volatile int staged[32];
    staged[index] = words[0]; // the local overrun
}

__global__ void load_word(int *words, int skew) {
    words[64 + threadIdx.x] = *(int *)((char *)words + skew + 4 * threadIdx.x); // the odd word
}

__global__ void store_vector(float *floats, int skew) {
    ((float4 *)(floats + skew))[threadIdx.x] = make_float4(1, 2, 3, skew); // the odd vector
}

__global__ void load_shared_pair(int *words, int skew) {
    __shared__ int staged[34];
    staged[threadIdx.x] = words[threadIdx.x];
    __syncthreads();
    double *pair = (double *)(staged + skew);
    words[threadIdx.x] = (int)*pair; // the odd pair
}

struct __attribute__((packed)) Record {
    char tag;
    long value;
};

// Each of these becomes one wide instruction on an address that is not a multiple of its width.
__global__ void join_narrow_accesses(int *__restrict__ out, const char *__restrict__ bytes) {
    const unsigned char *at = (const unsigned char *)bytes + 1 + threadIdx.x;
    const float *floats = (const float *)bytes + 1 + threadIdx.x;
    int copied;
    memcpy(&copied, at + 40, sizeof copied);
    int *mine = out + 1 + 4 * threadIdx.x;
    mine[0] = at[0] | at[1] << 8 | at[2] << 16 | at[3] << 24;
    mine[1] = copied;
    mine[2] = ((const Record *)bytes)[threadIdx.x].value >> 16;
    mine[3] = floats[0] + floats[1] + floats[2] + floats[3];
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
    join_narrow_accesses<<<1, 16>>>(copy, (char *)words);
    load_word<<<1, 32>>>(words, wants("word"));
    store_vector<<<1, 8>>>((float *)words, wants("vector") ? 1 : 4);
    load_shared_pair<<<1, 32>>>(words, wants("pair") ? 1 : 2);
    index_shared<<<1, 1>>>(words, wants("shared") ? 32 : 31);
    index_local<<<1, 1>>>(words, wants("local") ? 4000 : 31);
    if (wants("deadlock")) wait_for_ever<<<1, 1>>>(words);
    if (wants("barrier")) wait_in_two_barriers<<<1, 64>>>(words);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));

    if (!wants("leak")) cudaFree(words);
    cudaFree(copy);
    cudaFree(bytes);
}
