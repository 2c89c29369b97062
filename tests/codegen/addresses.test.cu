// Addresses are right at the ends of a 32-bit index's range, and floating-point tests that look
// foregone are kept where they are not.
// RUN: nvcc -arch=sm_86 %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include "../harness/verify.h"

#include <climits>
#include <cstdint>

struct Record {
    int fields[9];
};

template <class T, class Index> __global__ void locate(T **out, T *base, Index first) {
    Index index = first + threadIdx.x;
    out[threadIdx.x] = base + index;
}

template <class T, class Index> void check_addresses(Index first) {
    T **out, *base = reinterpret_cast<T *>(0x7000fffffff0);
    REQUIRE(cudaMallocManaged(&out, 64 * sizeof *out) == cudaSuccess);
    locate<<<1, 64>>>(out, base, first);
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    for (unsigned i = 0; i < 64; i++)
        REQUIRE(uintptr_t(out[i]) == uintptr_t(base) + int64_t(Index(first + i)) * sizeof(T));
}

template <class T> void check_element() {
    check_addresses<T, int>(-32);
    check_addresses<T, int>(INT_MAX - 31);
    check_addresses<T, unsigned>(INT_MAX - 31);
    check_addresses<T, unsigned>(-32);
    check_addresses<T, short>(SHRT_MAX - 31);
}

// The index has 30 bits, so its offset just fits a word, and with the displacement it does not.
__global__ void store_far(int *out, unsigned first, long long back) {
    int *base = out - back;
    unsigned index = (first + threadIdx.x) & 0x3fffffff;
    base[index + 4096LL] = threadIdx.x + 1;
}

__global__ void compare(int *out, float tiny, float huge) {
    out[0] = tiny * tiny + 1e-39f < 1e-38f;
    out[1] = isinf(huge * huge + 1);
    out[2] = !(fabsf(huge * huge * 0) + 1 >= 1);
    out[3] = int(threadIdx.x - 1) * 0.5f < 0;
    out[4] = (threadIdx.x + 1) * 1e-30f * 1e-30f == 0;
}

int main() {
    check_element<char>();
    check_element<double>();
    check_element<Record>();
    unsigned first = 0x3fffffff - 63;
    std::vector<int> stored = run(store_far, 64, 64, first, first + 4096LL);
    for (int i = 0; i < 64; i++) REQUIRE(stored[i] == i + 1);
    for (int holds : run(compare, 1, 5, 1e-30f, 1e30f)) REQUIRE(holds);
}
