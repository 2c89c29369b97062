// Structs with a 128-bit member keep the host's offsets in every place that device code holds one.
// RUN: nvcc -arch=sm_86 %s -o optimised
// RUN: nvcc -arch=sm_86 -G %s -o debug
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./optimised; CARMINE_EMULATE=$gpu ./debug; done
#include "../harness/verify.h"

struct Wide {
    char tag;
    __int128 value;
    int tail;
};

__device__ Wide table[2] = {{1, 2, 3}, {4, 5, 6}};
__device__ int *into_table = &table[1].tail;

__device__ __noinline__ Wide doubled(Wide wide) { return {wide.tag, wide.value * 2, wide.tail}; }

__global__ void gather(int *out, char before, Wide argument, char between, __int128 scalar) {
    __shared__ Wide shared[2];
    Wide local[2] = {argument, table[threadIdx.x + 1]};
    shared[1] = doubled(local[threadIdx.x]);
    const char *bytes = reinterpret_cast<const char *>(shared);
    out[0] = *reinterpret_cast<const int *>(bytes + sizeof(Wide) + offsetof(Wide, value));
    out[1] = local[threadIdx.x + 1].tail + 10 * *into_table;
    out[2] = before + between + int(scalar >> 64) + argument.tail;
}

int main() {
    std::vector<int> out = run(gather, 1, 3, 1, Wide{7, 21, 1000}, 20, __int128(300) << 64);
    REQUIRE(out[0] == 42 && out[1] == 66 && out[2] == 1321);
    Wide copy[2];
    REQUIRE(cudaMemcpyFromSymbol(copy, table, sizeof copy) == cudaSuccess);
    REQUIRE(copy[1].tag == 4 && copy[1].value == 5 && copy[1].tail == 6);
}
