#include <cstdio>

__global__ void mix(unsigned *values) { values[threadIdx.x] ^= 0x0ff0; }

int main() {
    unsigned value = 0x00ff, *device;
    cudaMalloc(&device, sizeof value);
    cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice);
    mix<<<1, 1>>>(device);
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    if (cudaError_t error = cudaGetLastError()) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
        return 1;
    }
    std::printf("%04x\n", value);
}
