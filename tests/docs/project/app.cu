// The program that the manual's commands build and run. It fails unless its kernel works.
__global__ void answer(int *result) { *result = 42; }

int main() {
    int *device, result = 0;
    if (cudaMalloc(&device, sizeof result)) return 1;
    answer<<<1, 1>>>(device);
    if (cudaMemcpy(&result, device, sizeof result, cudaMemcpyDeviceToHost)) return 1;
    return cudaFree(device) || result != 42;
}
