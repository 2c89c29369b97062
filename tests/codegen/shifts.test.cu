// A C++ shift by the width or more shifts every bit out, as PTX defines shl and shr.
// RUN: nvcc -arch=sm_86 %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include "../harness/verify.h"

template <class T> __host__ __device__ int digest(T left, T right) {
    return int((left % 1009) * 1009 + right % 1009);
}

// Counts run from -2.
template <class T> __global__ void shifts(int *out, T x) {
    int count = int(threadIdx.x) - 2;
    out[threadIdx.x] = digest<T>(x << count, x >> count);
}

template <class T> void check(T x) {
    std::vector<int> out = run(shifts<T>, 80, 80, x);
    for (int count = -2; count < 78; count++) {
        T left = x, right = x;
        for (int step = 0; step < (count < 0 ? 64 : count); step++)
            left = T(left * 2ull), right >>= 1;
        REQUIRE(out[count + 2] == digest(left, right));
    }
}

// The optimiser learns these counts.
__global__ void low_masks(int *out) {
#pragma unroll
    for (int bits = 31; bits <= 33; bits++) out[bits - 31] = (1u << bits) - 1;
}

int main() {
    check(0x89abcdefu), check(-0x12345677), check(0xfedcba9876543211ul), check(-0x123456789abcdefl);
    REQUIRE(run(low_masks, 1, 3) == std::vector<int>{0x7fffffff, -1, -1});
}
