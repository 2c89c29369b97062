// Prints a number that a kernel worked out, or the error. FACTOR tells one build from another.
#include <cstdio>

__global__ void answer(int *out) { *out = 6 * FACTOR; }

int main() {
    int *out, value = 0;
    cudaError_t error = cudaMalloc(&out, sizeof value);
    if (!error) {
        answer<<<1, 1>>>(out);
        error = cudaGetLastError();
    }
    if (!error) error = cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    error ? puts(cudaGetErrorName(error)) : printf("%d\n", value);
}
