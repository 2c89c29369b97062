// What another wave has stored is never read through the scalar cache. The emulator has no caches,
// so only the code shows it. Each kernel reads its message at the offset 0x194.
// RUN: nvcc -arch=compute_86 -ptx %s -o test.ptx
// RUN: compile() { carmine-codegen compile test.ptx --verify --emit=assembly -o /dev/stdout "$@"; }
// RUN: for gpu in $GPUS; do compile --gpu=$gpu | FileCheck %s; done
#include <cuda/atomic>

constexpr int message = 0x194 / sizeof(int);

// CHECK-LABEL: {{^}}volatile_flag:
// CHECK: global_load_dword {{.*}} offset:404
extern "C" __global__ void volatile_flag(int *out, int *data, volatile int *flag) {
    if (blockIdx.x == 0) {
        data[message] = 5;
        __threadfence();
        *flag = 1;
    } else {
        while (!*flag) continue;
        out[threadIdx.x] = data[message];
    }
}

// CHECK-LABEL: {{^}}shared_flag:
// CHECK: global_load_dword {{.*}} offset:404
extern "C" __global__ void shared_flag(int *out, int *data) {
    extern __shared__ volatile int ready[];
    if (__shfl_sync(~0u, threadIdx.x, 0) < 64) {
        data[message] = 5;
        __threadfence_block();
        ready[0] = 1;
    } else {
        while (!ready[0]) continue;
        __threadfence_block();
        out[threadIdx.x] = data[message];
    }
}

// CHECK-LABEL: {{^}}acquired_counter:
// CHECK: global_load_dword {{.*}} offset:404
extern "C" __global__ void acquired_counter(int *out, int *__restrict__ data, int *count) {
    cuda::atomic_ref<int, cuda::thread_scope_device> counter(*count);
    if (blockIdx.x == 0) {
        data[message] = 5;
        counter.store(1, cuda::memory_order_release);
    } else if (counter.fetch_add(2, cuda::memory_order_acquire) & 1) {
        out[threadIdx.x] = data[message];
    }
}

// The thread's own store is known to lie elsewhere, and the wait is in another function.
__device__ __noinline__ void meet(unsigned *count) {
    __threadfence();
    atomicAdd(count, 1);
    __threadfence();
}

// CHECK-LABEL: {{^}}neighbour:
// CHECK: global_load_dword {{.*}} offset:404
extern "C" __global__ void neighbour(int *out, int *__restrict__ data, unsigned *count) {
    int *own = data + blockIdx.x;
    own[message + 1] = 5;
    meet(count);
    out[threadIdx.x] = own[message];
}

// CHECK-LABEL: {{^}}two_barriers:
// CHECK: global_load_dword {{.*}} offset:404
extern "C" __global__ void two_barriers(int *out, int *data) {
    if (__shfl_sync(~0u, threadIdx.x, 0) < 64) {
        data[message] = 5;
        __syncthreads();
    } else {
        __syncthreads();
        out[threadIdx.x] = data[message];
    }
}

// Here the barriers become one, since a wavefront may come to both.
// CHECK-LABEL: {{^}}joined_barriers:
// CHECK: global_load_dword {{.*}} offset:404
extern "C" __global__ void joined_barriers(int *out, int *data) {
    if (threadIdx.x < 32) {
        data[message] = 5;
        __syncthreads();
    } else {
        __syncthreads();
        out[threadIdx.x] = data[message];
    }
}

// Where no store can have come first, the scalar cache is the faster way.
// CHECK-LABEL: {{^}}one_barrier:
// CHECK: s_load_dword {{.*}} 0x194
extern "C" __global__ void one_barrier(int *out, const int *table) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x & 1) out[threadIdx.x] = tile[threadIdx.x ^ 64] + table[message];
    __syncthreads();
    tile[threadIdx.x] = 0;
}

// CHECK-LABEL: {{^}}read_only:
// CHECK: s_load_dword {{.*}} 0x194
extern "C" __global__ void read_only(int *out, const int *__restrict__ table, int *count) {
    out[atomicAdd(count, 1)] = table[message];
}
