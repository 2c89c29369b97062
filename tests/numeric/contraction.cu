// Only a product and a sum may be fused. Each line hashes 4,096 results that IEEE fixes to the bit.
// Recorded on an NVIDIA H200.
#include <cstdio>
#include <cuda_fp16.h>

typedef unsigned long long Bits;

static __device__ Bits scrambled(Bits x) {
    x = (x + 1) * 0x9e3779b97f4a7c15;
    return (x ^ x >> 31) * 0xbf58476d1ce4e5b9;
}

static __device__ double positive(Bits random) { return __longlong_as_double(random >> 2 | 1); }

static __device__ Bits reciprocal_root(Bits random) {
    return __double_as_longlong(1 / sqrt(positive(random)));
}

static __device__ Bits negative_reciprocal_root(Bits random) {
    return __double_as_longlong(-1 / sqrt(positive(random)));
}

static __device__ Bits float_reciprocal_root(Bits random) {
    return __float_as_uint(1 / sqrtf(__uint_as_float(random >> 34 | 1)));
}

// Finite halves, of which many are subnormal or zero.
static __device__ float2 halves(unsigned random) {
    const half2 pair =
        __halves2half2(__ushort_as_half(random & 0x87ff), __ushort_as_half(random >> 16 & 0xbfff));
    return __half22float2(__hadd2(pair, pair));
}

static __device__ Bits fused_halves(Bits random) {
    const float2 a = halves(random), b = halves(random >> 32);
    return __float_as_uint(
        fmaf(a.x, b.x, fmaf(a.y, b.y, __uint_as_float(random >> 20 & 0x3fffffff))));
}

// A product of halves is exact in a float, so fusing it or not makes no difference.
static __device__ Bits summed_halves(Bits random) {
    const float2 a = halves(random), b = halves(random >> 32);
    float sum = __uint_as_float(random >> 41);
    sum += a.y * b.y;
    sum += a.x * b.x;
    return __float_as_uint(sum);
}

// Zero times anything, added to a subnormal float.
static __device__ Bits subnormal_addend(Bits random) {
    const float2 a = halves(random), b = halves(random >> 32 & 0x80008000);
    return __float_as_uint(fmaf(a.x, b.x, fmaf(a.y, b.y, __uint_as_float(random >> 41))));
}

static __managed__ Bits hash;

template <Bits result(Bits)> __global__ void add_results() {
    atomicAdd(&hash, scrambled(result(scrambled(blockIdx.x * blockDim.x + threadIdx.x))));
}

#define SHOW(result)                                                                               \
    hash = 0;                                                                                      \
    add_results<result><<<16, 256>>>();                                                            \
    if (cudaDeviceSynchronize()) return 1;                                                         \
    printf(#result " %016llx\n", hash)

int main() {
    SHOW(reciprocal_root);
    SHOW(negative_reciprocal_root);
    SHOW(float_reciprocal_root);
    SHOW(fused_halves);
    SHOW(summed_halves);
    SHOW(subnormal_addend);
}
