// nvcc: -ftz=true
// What only changes a sign or steps to a neighbour, on zeros, subnormals and the least normals.
#include <cstdio>

__device__ unsigned operands[] = {0,          0x80000000, 1,          0x80000001, 0x7fffff,
                                  0x807fffff, 0x800000,   0x80800000, 0xbf800000, 0x7f800000};

__device__ void show(float value) { printf(" %8x", __float_as_uint(value)); }

__global__ void kernel() {
    for (unsigned bits : operands) {
        float a = __uint_as_float(bits);
        show(-a);
        show(fabsf(a));
        show(-fabsf(a));
        show(a > 0 ? a : -a);
        show(a < 0 ? -a : a);
        show(fmaxf(a, -a));
        show(__uint_as_float(bits ^ 0x80000000));
        printf("\n");
    }
    for (unsigned from : operands) {
        for (unsigned to : operands) show(nextafterf(__uint_as_float(from), __uint_as_float(to)));
        printf("\n");
    }
}

int main() {
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
