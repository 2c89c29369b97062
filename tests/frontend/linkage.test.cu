// Two files with statics of the same names, one kernel template, and a shared managed variable.
// RUN: export CARMINE_EMULATE=gfx1030 CARMINE_TARGETS=gfx1030; cp %s other.cu
// RUN: for rdc in false true; do nvcc -w -rdc=$rdc -DSIDE=2 -c other.cu; nvcc -w -rdc=$rdc -DSIDE=1 %s other.o -o program; ./program; done
#include <assert.h>

static __device__ int own = SIDE;
static __constant__ int set_by_host;
static __managed__ int result;

static __global__ void add() { result += own + set_by_host; }

#ifdef __CUDACC_RDC__
extern __managed__ int common;
extern __constant__ int factor;
__global__ void scale();
#else
template <class T> __global__ void tell(T *side) { *side = SIDE * 1000; }
#endif

static int run() {
    int value = 10 * SIDE;
#ifndef __CUDA_ARCH__
    assert(cudaMemcpyToSymbol(set_by_host, &value, sizeof value) == cudaSuccess);
#endif
#ifdef __CUDACC_RDC__
    result = 1000 * SIDE;
#else
    tell<<<1, 1>>>(&result);
#endif
    add<<<1, 1>>>();
    assert(cudaMemcpyFromSymbol(&value, own, sizeof value) == cudaSuccess && value == SIDE);
    return result;
}

extern int from_other;

#if SIDE == 2

int from_other = run(); // before main, and before the other file's constructors

#ifdef __CUDACC_RDC__
__managed__ int common = 5;
__constant__ int factor = 3;
#endif

#else

#ifdef __CUDACC_RDC__
__global__ void scale() { common *= factor; }
#endif

int main() {
    assert(run() == 1011 && from_other == 2022);
#ifdef __CUDACC_RDC__
    common++;
    scale<<<1, 1>>>();
    assert(cudaDeviceSynchronize() == cudaSuccess && common == 18);
#endif
}

#endif
