#include <cstdio>

__global__ void report(int *arch) {
#ifdef __CUDA_ARCH__
    *arch = __CUDA_ARCH__;
#endif
}

int main() {
    cudaDeviceProp device;
    if (cudaGetDeviceProperties(&device, 0) != cudaSuccess) return 1;
    std::printf("capability %d.%d, ", device.major, device.minor);

    // A library asks this way whether it holds code for the device.
    int blocks;
    if (cudaError_t error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, report, 64, 0)) {
        std::printf("error %d: %s\n", error, cudaGetErrorString(error));
        return 0;
    }

    int arch, *result;
    cudaFuncAttributes attributes;
    if (cudaFuncGetAttributes(&attributes, report) || cudaMalloc(&result, sizeof arch)) return 1;
    report<<<1, 1>>>(result);
    if (cudaGetLastError() || cudaMemcpy(&arch, result, sizeof arch, cudaMemcpyDeviceToHost))
        return 1;
    std::printf("image for %d, __CUDA_ARCH__ %d\n", attributes.ptxVersion, arch);
}
