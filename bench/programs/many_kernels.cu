// Has KERNELS kernels, and launches the first.
#include <utility>

template <int n> __global__ void kernel(float *out, const float *in, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = in[i] * n + out[i];
}

typedef void kernel_type(float *, const float *, int);

template <int... n> kernel_type *choose(int index, std::integer_sequence<int, n...>) {
    kernel_type *kernels[] = {kernel<n>...};
    return kernels[index];
}

int main(int count, char **) {
    choose(count - 1, std::make_integer_sequence<int, KERNELS>())<<<1, 1>>>(nullptr, nullptr, 0);
    return cudaDeviceSynchronize() || cudaGetLastError();
}
