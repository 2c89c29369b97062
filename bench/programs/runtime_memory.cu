// Prints the resident memory at each fifth of two long runs. The figures should not grow.
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

#define MUST(call) ((call) == cudaSuccess ? (void)0 : abort())

__global__ void nothing() {}

static long resident_kib() {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || fscanf(file, "%*d %ld", &pages) != 1) abort();
    fclose(file);
    return pages * getpagesize() / 1024;
}

template <class Step> void repeat(const char *label, int count, Step step) {
    printf("%d %s, KiB:", count, label);
    for (int i = 1; i <= count; i++) {
        step();
        if (i % (count / 5) == 0) printf(" %ld", resident_kib());
    }
    MUST(cudaGetLastError());
    MUST(cudaDeviceSynchronize());
    puts("");
}

int main() {
    repeat("launches", 1000000, [] { nothing<<<1, 1>>>(); });
    repeat("cycles", 100000, [] {
        cudaStream_t stream;
        cudaEvent_t event;
        void *memory;
        MUST(cudaStreamCreate(&stream));
        MUST(cudaEventCreate(&event));
        MUST(cudaMalloc(&memory, 256));
        MUST(cudaEventRecord(event, stream));
        MUST(cudaEventDestroy(event));
        MUST(cudaStreamDestroy(stream));
        MUST(cudaFree(memory));
    });
}
