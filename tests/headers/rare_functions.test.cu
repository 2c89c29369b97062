// Functions that the other cases leave out: ordered atomics, updates of cuda::atomic by groups, the
// oldest spellings, complex halves, and the host's forms of CUDA's math functions.
// RUN: nvcc %s -o program
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./program; done
// RUN: not nvcc -DQUADRUPLE -ptx %s 2>&1 | FileCheck %s
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <crt/device_fp128_functions.h>
#include <cuda/atomic>
#include <cuda_fp16.h>

#include "../conformance/device/parts/support.h"

namespace cg = cooperative_groups;

#ifdef QUADRUPLE
// CHECK: error: '__nv_fp128_sqrt' is unavailable: Carmine has no 128-bit floating point
__global__ void quadruple(double *x) { *x = __nv_fp128_sqrt(*x); }
#endif

__global__ void ordered(int *cells, double *total) {
    int *cell = &cells[threadIdx.x], v = threadIdx.x, expected = 3, old;
    __nv_atomic_store_n(cell, 12, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
    assert(__nv_atomic_fetch_sub(cell, v, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK) == 12);
    assert(__nv_atomic_fetch_max(cell, 10, __NV_ATOMIC_ACQ_REL) == 12 - v);
    __nv_atomic_xor(cell, 9, __NV_ATOMIC_SEQ_CST);
    bool swapped = __nv_atomic_compare_exchange_n(cell, &expected, 50, false, __NV_ATOMIC_ACQUIRE,
                                                  __NV_ATOMIC_RELAXED);
    assert(swapped == (v >= 2) && expected == (max(12 - v, 10) ^ 9));
    __nv_atomic_exchange(cell, &v, &old, __NV_ATOMIC_RELAXED);
    __nv_atomic_add(total, 0.5, __NV_ATOMIC_RELAXED);
    __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST);
    __syncthreads();
    assert(old == (swapped ? 50 : expected) && *total == 3);
    assert(__nv_atomic_load_n(cell, __NV_ATOMIC_ACQUIRE) == v);
}

__global__ void group_updates(int *cells) {
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    cuda::atomic_ref<int, cuda::thread_scope_block> next(cells[0]), greatest(cells[1]);
    int slot = cg::exclusive_scan_update(tile, next, 2);
    atomicAdd(&cells[2 + slot / 2], 1);
    cg::reduce_update_async(tile, greatest, int(threadIdx.x), cg::greater<int>());
    __syncthreads();
    assert(cells[0] == 128 && cells[1] == 63 && cells[2 + threadIdx.x] == 1);
}

__global__ void arithmetic(double x, unsigned a, unsigned b) {
    assert(double2int(x) == -2 && double2ll(x, cudaRoundMinInf) == -3);
    assert(dadd(x, -0x1p-80, cudaRoundMinInf) == nextafter(x, -9.0));
    assert(llround(x) == -3 && lrint(x) == -2 && llrint(x * 1e19) == LLONG_MIN);
    assert(isnan(jn(-1, x)) && isnan(yn(3, x)) && scalbln(x, 1L << 40) == -INFINITY);
    assert(fabsf(__tanhf(x) / tanhf(x) - 1) < 0x1p-11f &&
           fabsf(__tanhf(x / 99) / tanhf(x / 99) - 1) < 0x1p-11f);

    half2 p = __floats2half2_rn(x, 2), q = __floats2half2_rn(3, -0.5f);
    assert(__hcmadd(p, q, q) == __floats2half2_rn(-3.5f, 6.75f));
    assert(__hfma2_relu(p, p, q) == __floats2half2_rn(9.25f, 3.5f) &&
           __hfma2_relu(p, q, q) == half2());

    bool high, low;
    assert(__nv_bswap32(a) == 0x0500feff && __viaddmax_s16x2_relu(a, a, b) == 0x0003000a);
    assert(__vibmin_s16x2(a, b, &high, &low) == 0xfffe8000 && high && !low);
    assert(__vibmax_u16x2(a, b, &high, &low) == 0xfffe8000 && high && !low);
}

int main() {
    Buffer<int> cells(6), counters(66);
    Buffer<double> total(1);
    ordered<<<1, 6>>>(cells.get(), total.get());
    group_updates<<<1, 64>>>(counters.get());
    arithmetic<<<1, 1>>>(-2.5, 0xfffe0005, 0x00038000);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());

    assert(rsqrt(4.0) == 0.5 && rcbrtf(-8) == -0.5f && sinpi(2.5) == 1 && cospi(2.5) == 0);
    assert(fabs(erf(erfinv(0.7)) - 0.7) < 1e-15 && fabs(erfc(erfcinv(1e-9)) - 1e-9) < 1e-23);
    assert(fabs(normcdf(normcdfinv(0.975)) - 0.975) < 1e-15 && isnan(erfcinv(-1e-30)));
}
