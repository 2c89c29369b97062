// What C++ and CUDA leave undefined, and older programs rely on.
#include <cstdio>

#define SELF threadIdx.x

__global__ void generator(int *out, const int *in) {
    int seed = SELF + 1;
    for (int i = 0; i < in[0]; i++) {
        seed = (seed * 1103515245 + 12345) & 0x7fffffff;
        out[SELF] += seed % 100;
    }
}

__global__ void hash(int *out, const int *in) {
    int hash = 5381;
    for (int i = 0; i < 20; i++) hash = hash * 33 + (in[i] & 127);
    out[SELF] = abs(hash) % 97 + hash / 7;
}

__global__ void bytes_as_bools(int *out, const int *in) {
    const bool *flags = (const bool *)in;
    out[SELF] = flags[SELF] ? 1 : 0;
    if (!flags[SELF]) out[SELF] = 5;
}

__global__ void leader_clears_and_reads(int *out, const int *) {
    __shared__ int count;
    if (SELF >= 32) return;
    if (SELF == 0) count = 0;
    atomicAdd(&count, 1);
    if (SELF == 0) out[0] = count;
}

__global__ void leader_writes_volatile(int *out, const int *in) {
    __shared__ volatile int cells[2];
    int lane = SELF % 32, warp = SELF / 32;
    if (lane == 0) cells[warp] = in[warp + 2];
    out[SELF] = cells[warp];
    if (lane == 0) cells[warp] = 0;
}

__global__ void butterfly(int *out, const int *in) {
    __shared__ int cells[64];
    cells[SELF] = in[SELF];
    for (int distance = 16; distance; distance /= 2) cells[SELF] += cells[SELF ^ distance];
    out[SELF] = cells[SELF];
}

int main() {
    int *in, *out;
    if (cudaMallocManaged(&in, 256) || cudaMallocManaged(&out, 256)) return 1;
    for (int i = 0; i < 64; i++) in[i] = 10 + i * i * 37;
    for (auto kernel : {generator, hash, bytes_as_bools, leader_clears_and_reads,
                        leader_writes_volatile, butterfly}) {
        for (int i = 0; i < 64; i++) out[i] = 0;
        kernel<<<1, 64>>>(out, in);
        if (cudaDeviceSynchronize()) return 1;
        for (int i : {0, 1, 2, 4, 31, 32, 63}) printf(" %d", out[i]);
        printf("\n");
    }
}
