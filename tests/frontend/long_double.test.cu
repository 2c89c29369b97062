// Device code computes with long double, and a struct that holds one has the host's layout.
// RUN: for flags in -O3 -G -DIN_KERNEL; do nvcc -w -arch=gfx1030 $flags %s -o program; CARMINE_EMULATE=gfx1030 ./program; done
#include <assert.h>
#include <cstddef>

struct Mixed {
    long double wide;
    int after;
};

#ifndef IN_KERNEL
static_assert(sizeof(Mixed) == 32 && alignof(std::max_align_t) == 16, "both sides agree");
#endif

__device__ Mixed table[] = {{1.5L, 0}, {-2.25L, 0}};

__device__ __noinline__ long double choose(bool first, long double x) { return first ? -x : 0.5L; }

__device__ void compute(const Mixed &mixed, double *out) {
    long double x = table[mixed.after - 6].wide * mixed.after + 1;
    out[0] = choose(x < 0, x) + choose(x > 0, x);
    out[1] = (int)std::fabs(x) + (float)std::sqrt(table[0].wide * 6);
}

#ifdef IN_KERNEL
__global__ void kernel(Mixed, double *out) { compute({0, int(3.5L * out[0])}, out); }
#else
__global__ void kernel(Mixed mixed, double *out) { compute(mixed, out); }
#endif

int main() {
    double *out;
    assert(cudaMallocManaged(&out, 2 * sizeof *out) == cudaSuccess);
    out[0] = 2;
    kernel<<<1, 1>>>({0, 7}, out);
    assert(cudaDeviceSynchronize() == cudaSuccess && out[0] == 15.25 && out[1] == 17);
}
