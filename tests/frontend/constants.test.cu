// What nvcc 13.0 computes while compiling, although C++ does not ask it to.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
// RUN: nvcc -w %s -o program && ./program | FileCheck %s --match-full-lines
// RUN: not nvcc -w -c %s -DREFUSED 2>&1 | FileCheck %s --check-prefix=REFUSED
// clang-format off
#include <stdio.h>

const float LENGTH = 2.0f, HALF = LENGTH / 2;
static const double STEP = HALF / 8;
const int CELLS = LENGTH / STEP;

__constant__ double rounded[] = {ceil(2.5), std::ceil(-2.5), abs(-4)};

template <int N> __device__ int value() { return N; }

template <int BITS> __device__ void masks() {
    constexpr unsigned from_signed = (1 << BITS) - 1;
    constexpr unsigned from_unsigned = (1u << BITS) - 1;
    constexpr unsigned rest = ~0u >> BITS;
    printf("%x %x %x\n", from_signed, from_unsigned, rest);
}

__global__ void kernel(int one) {
    __shared__ int cells[CELLS];
    const float scale = 2.5f;
    const float runs = one;
    constexpr float twice = 2 * scale;
    auto uncaptured = [] { return scale; };
    // CHECK: 64 16 5 2.5 1
    printf("%d %d %g %g %g\n", (int)sizeof cells, value<CELLS>(), twice, uncaptured(), runs);

    // CHECK-NEXT: 7fffffff 7fffffff 1
    // CHECK-NEXT: ffffffff ffffffff 0
    masks<31>();
    masks<32>();
    constexpr int negative = -1 << 2;
    constexpr float infinite = 1.0f / 0.0f;
    // CHECK-NEXT: -4 inf
    printf("%d %g\n", negative, infinite);

    constexpr int blocks = ceil(10 / 3.0);
    constexpr auto up = std::ceil(-2.5f);
    constexpr int size = std::abs(-2) + strlen("abc");
    // CHECK-NEXT: 4 -2 4 5
    printf("%d %g %d %d\n", blocks, up, (int)sizeof up, size);
    // CHECK-NEXT: 3 -2 4
    printf("%g %g %g\n", rounded[0], rounded[1], rounded[2]);
#ifdef REFUSED
    // REFUSED: [[@LINE+1]]:{{.*}} error: constexpr variable 'wrong' must be
    constexpr float wrong = runs;
#endif
}

int main() {
    kernel<<<1, 1>>>(1);
    return cudaDeviceSynchronize();
}
