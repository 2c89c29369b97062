// Plain CUDA with two things that HIP cannot take as they are: inline PTX, and a shuffle that
// counts on 32 lanes. Each warp counts the bits that differ between two arrays.
#include <cstdio>
#include <cstdlib>

constexpr int warps = 4, threads = warps * 32;

__device__ unsigned differing_bits(unsigned a, unsigned b) {
    unsigned count;
    asm("{ .reg .b32 t; xor.b32 t, %1, %2; popc.b32 %0, t; }" : "=r"(count) : "r"(a), "r"(b));
    return count;
}

__global__ void hamming_distance(const unsigned *a, const unsigned *b, unsigned *distances) {
    unsigned sum = differing_bits(a[threadIdx.x], b[threadIdx.x]);
    for (int offset = 16; offset; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
    if (threadIdx.x % 32 == 0) distances[threadIdx.x / 32] = sum;
}

static void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    std::exit(1);
}

struct Data {
    unsigned a[threads], b[threads], distances[warps];
};

int main() {
    Data host = {}, *device;
    unsigned expected[warps] = {};
    for (unsigned i = 0; i < threads; i++) {
        host.a[i] = i * 2654435761u;
        host.b[i] = i * i;
        expected[i / 32] += __builtin_popcount(host.a[i] ^ host.b[i]);
    }
    check(cudaMalloc(&device, sizeof host));
    check(cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice));
    hamming_distance<<<1, threads>>>(device->a, device->b, device->distances);
    check(cudaGetLastError());
    check(cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost));
    check(cudaFree(device));

    cudaDeviceProp properties;
    check(cudaGetDeviceProperties(&properties, 0));
    std::printf("%s:", properties.name);
    bool right = true;
    for (int warp = 0; warp < warps; warp++) {
        std::printf(" %u", host.distances[warp]);
        right &= host.distances[warp] == expected[warp];
    }
    std::puts(right ? " (equal to the CPU's)" : " (WRONG)");
    return !right;
}
