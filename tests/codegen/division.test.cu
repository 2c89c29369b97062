// Quotients just below a whole number are exact when the operands are known to be narrow.
// RUN: nvcc -arch=sm_86 %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
#include "../harness/verify.h"

template <class T, int Bits> __host__ __device__ T divide(unsigned a, unsigned b) {
    constexpr int unused = 32 - Bits;
    if constexpr (T(-1) < 0) return T(int(a << unused) >> unused) / T(int(b << unused) >> unused);
    return T(a << unused >> unused) / T(b << unused >> unused);
}

template <class T, int Bits> __host__ __device__ T quotient(unsigned index, unsigned offset) {
    unsigned divisor = index + offset, top = (1u << (Bits - (T(-1) < 0))) - 1;
    return divide<T, Bits>(top / divisor * divisor - 1, divisor);
}

template <class T, int Bits> __global__ void quotients(int *out, unsigned offset) {
    out[threadIdx.x] = quotient<T, Bits>(threadIdx.x, offset);
}

template <class T, int Bits> void check() {
    std::vector<int> out = run(quotients<T, Bits>, 1024, 1024, 2);
    for (int i = 0; i < 1024; i++) REQUIRE(out[i] == int(quotient<T, Bits>(i, 2)));
}

template <class... Types> void check_widths() {
    ((check<Types, 22>(), check<Types, 23>(), check<Types, 24>()), ...);
}

int main() { check_widths<unsigned, int, unsigned long, long>(); }
