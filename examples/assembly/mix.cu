#include <cstdio>
#include <cstdlib>

__global__ void mix(unsigned *values) { values[threadIdx.x] ^= 0x0ff0; }

static void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    std::exit(1);
}

int main() {
    unsigned value = 0x00ff, *device;
    check(cudaMalloc(&device, sizeof value));
    check(cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice));
    mix<<<1, 1>>>(device);
    check(cudaGetLastError());
    check(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
    std::printf("%04x\n", value);
}
