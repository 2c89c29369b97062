// Three loads for bench/emulator: "trivial", "sparse" and "busy". Prints its peak memory in KiB.
#include <cstdio>
#include <cstring>
#include <sys/resource.h>

__global__ void scramble(unsigned *words, int rounds) {
    unsigned index = blockIdx.x * blockDim.x + threadIdx.x, value = index;
    for (int i = 0; i < rounds; i++) value = (value ^ value >> 7) * 2654435761u + i;
    words[index] = value;
}

int main(int, char **argv) {
    bool sparse = strcmp(argv[1], "sparse") == 0, busy = strcmp(argv[1], "busy") == 0;
    unsigned *words, blocks = sparse || busy ? 512 : 1, last;
    cudaMalloc(&words, sparse ? 4ull << 30 : blocks * 512 * sizeof *words);
    scramble<<<blocks, 512>>>(words, busy ? 500 : 0);
    if (cudaGetLastError() || cudaMemcpy(&last, words + 511, sizeof last, cudaMemcpyDeviceToHost))
        return 1;
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%ld\n", usage.ru_maxrss);
}
