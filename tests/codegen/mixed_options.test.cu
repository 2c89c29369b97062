// A device link gives no file another's -ftz or -maxrregcount.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
// RUN: nvcc -dc %s -o exact.o && nvcc -dc %s -DFAST -ftz=true -maxrregcount=32 -o fast.o
// RUN: nvcc exact.o fast.o -o mixed 2>&1 | FileCheck %s && ./mixed | grep -x 'kept kept'
// RUN: nvcc fast.o exact.o -o mixed 2>&1 | FileCheck %s && ./mixed | grep -x 'kept kept'
// CHECK: warning: only some of the linked files have -ftz=true, so all keep subnormals
// RUN: nvcc -dlink -ptx fast.o exact.o -o both.ptx
// RUN: carmine-codegen compile both.ptx --gpu=gfx1030 --emit=ir -o both.ll
// RUN: grep '"amdgpu-num-vgpr"="32"' both.ll | count 1
// RUN: grep '"amdgpu-flat-work-group-size"="1,1024"' both.ll | count 2
// A file without floats in its device code has no say.
// RUN: nvcc -dc %s -DNO_FLOATS -o plain.o && nvcc plain.o fast.o -o alike 2>&1 | count 0
// RUN: ./alike | grep -x flushed
#include <cstdio>

template <int file> __global__ void halve(float x, float *result) { *result = x / 2; }

template <int file> const char *fate_of_subnormal() {
    float *result;
    if (cudaMallocManaged(&result, sizeof *result)) return "failed";
    halve<file><<<1, 1>>>(0x1p-126f, result);
    if (cudaGetLastError() || cudaDeviceSynchronize()) return "failed";
    return *result ? "kept" : "flushed";
}

const char *fast();
#if defined(FAST)
const char *fast() { return fate_of_subnormal<1>(); }
#elif defined(NO_FLOATS)
__global__ void count(int *total) { ++*total; }
int main() { puts(fast()); }
#else
int main() { printf("%s %s\n", fate_of_subnormal<0>(), fast()); }
#endif
