// Powers and cube roots that a float holds exactly come out exact, as they did on an H200, and
// other powers within CUDA's bound. Double precision is the judge.
// RUN: for flag in -O2 -G -ftz=true; do nvcc -arch=sm_86 $flag %s -o powers
// RUN:   for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./powers; done
// RUN: done
#include <cassert>

__global__ void exact(float two) {
    const int n = blockIdx.x * blockDim.x + threadIdx.x + 1;
    const float base = n;
    double power = base;
    for (int k = 1; k < 127 && power == (float)power; k++, power *= base) {
        assert(powf(base, k) == power);
        assert(powf(-base, k) == (k % 2 ? -power : power));
        if (n == 2) assert(powf(two, -k) == 1 / power);
        if (n == 10) assert(exp10f(k) == power);
        if (k == 2) assert(powf(power, 1 / two) == base);
        if (k == 3) assert(cbrtf(power) == base && cbrtf(-power) == -base);
    }
}

static __device__ bool is_within(float got, double wanted, int ulps) {
    return fabs(got - wanted) <= ldexp(ulps, ilogb(wanted) - 23);
}

__global__ void inexact() {
    const unsigned n = blockIdx.x * blockDim.x + threadIdx.x + 1;
    const float fraction = n * 0x9e3779b9u * 0x1p-32f,
                exponent = n * 0x85ebca6bu * 0x1p-32f * 240 - 120;
    const float x = ldexpf(1 + fraction, n % 2 ? n / 2 % 2 * -1 : (int)(n % 240) - 120);
    const float y = exponent / log2f(x);
    assert(is_within(powf(x, y), pow((double)x, (double)y), 4));
    assert(is_within(exp10f(exponent / 4), exp10(exponent / 4.0), 2));
    assert(is_within(cbrtf(x), cbrt((double)x), 1));
}

int main() {
    exact<<<16, 256>>>(2);
    inexact<<<64, 256>>>();
    return cudaGetLastError() || cudaDeviceSynchronize();
}
