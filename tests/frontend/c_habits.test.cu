// What programs that grew out of C do, and nvcc 13.0 accepts with at most a warning.
// RUN: export CARMINE_TARGETS=gfx1030 CARMINE_EMULATE=gfx1030
// RUN: nvcc -w %s -o program && ./program | grep -x '7 8'
// RUN: nvcc -w -std=c++03 -c %s
// RUN: not nvcc -w -c %s -DREFUSED 2>&1 | FileCheck %s
// clang-format off
#include <assert.h>
#include <stdio.h>

template <class T> __host__ __device__ T *advance(T *pointer, int count) { return pointer + count; }

__global__ void kernel(void *words, const void *end) {
    *static_cast<int *>(words + 4) = *(const int *)(end - 2 * 2) + 1;
    words += 12;
    *(int *)(words -= 4) = 5;
    *(int *)advance(words, -8) = *advance((int *)words, 1) + 2;
}

__attribute__((target_clones("avx2", "default"))) int twice(int x) { return 2 * x; }

struct Count { int value; };

#ifdef REFUSED
// CHECK: [[@LINE+1]]:{{.*}} error: arithmetic on a pointer to void
void increment(void *pointer) { pointer++; }
// CHECK: [[@LINE+1]]:{{.*}} error: invalid operands {{.*}}'int' and 'void *'
void *reversed(void *pointer) { return 1 + pointer; }
// CHECK: [[@LINE+1]]:{{.*}} error: cannot initialize
void confuse(int n, float (*rows)[2]) { int (*other)[n] = rows; }
// CHECK: [[@LINE+1]]:{{.*}} error: a type specifier is required
untyped() { return 0; }
#endif

main(int count, char **) {
    int *words;
    assert(cudaMallocManaged(&words, 4 * sizeof *words) == cudaSuccess);
    words[3] = 10;
    kernel<<<1, 1>>>(words, (void *)words + 16);
    assert(cudaDeviceSynchronize() == cudaSuccess);

    const int width = twice(count);
    int (*rows)[width] = (int (*)[width])words, (*second)[width];
    second = rows + 1;
    assert(rows[0][0] == 12 && rows[0][1] == 11 && second[0][0] == 5);

    Count seven = {7};
    printf("%d %d\n", seven, 8);
}
