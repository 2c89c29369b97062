// The functions whose bounds are not in math_bounds.def: those of the 16-bit types, within one ulp,
// and Bessel functions of higher orders. Also the functions that --use_fast_math replaces.
// RUN: nvcc %s -o approximate
// RUN: for gpu in $GPUS; do CARMINE_EMULATE=$gpu ./approximate; done
// RUN: nvcc --use_fast_math -arch=gfx1030 -DONLY_FAST -S %s -o - | FileCheck %s

// CHECK-LABEL: fast:
// CHECK-DAG: v_sin_f32
// CHECK-DAG: v_exp_f32
// CHECK-DAG: v_log_f32
// CHECK-NOT: v_ldexp
// CHECK: s_endpgm
extern "C" __global__ void fast(float *x) { *x = std::sin(x[1]) + expf(x[2]) + powf(x[3], x[4]); }

#ifndef ONLY_FAST
#include <cuda_bf16.h>

#include "../conformance/device/parts/support.h"

// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(hsqrt, sqrt(x)) X(hrsqrt, 1 / sqrt(x)) X(hrcp, 1 / x) X(hexp, exp(x)) X(hexp2, exp2(x))      \
    X(hexp10, exp10(x)) X(hlog, log(x)) X(hlog2, log2(x)) X(hlog10, log10(x)) X(hsin, sin(x))      \
    X(hcos, cos(x)) X(htanh, tanh(x)) X(htanh_approx, tanh(x))
// clang-format on

constexpr int STEP = 16, COUNT = 65536 / STEP;

template <class T> __host__ __device__ T sample(int index) {
    unsigned short bits = index * STEP + index % STEP;
    T value;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

template <class T> __global__ void evaluate(T *out) {
    int index = blockIdx.x * blockDim.x + threadIdx.x, row = 0;
#define EVALUATE(name, exact) out[row++ * COUNT + index] = name(sample<T>(index));
    FUNCTIONS(EVALUATE)
}

template <class T> bool adjacent(T got, T want) {
    short a, b;
    memcpy(&a, &got, sizeof a), memcpy(&b, &want, sizeof b);
    return __hisnan(want) ? __hisnan(got) : !__hisnan(got) && abs(a - b) <= 1;
}

template <class T> int check_halves() {
    Buffer<T> out(13 * COUNT);
    evaluate<<<COUNT / 64, 64>>>(out.get());
    const T *got = out.read();
    int failures = 0;
#define COMPARE(name, exact)                                                                       \
    for (int index = 0; index < COUNT; index++, got++) {                                           \
        double x = float(sample<T>(index));                                                        \
        if (!adjacent(*got, T(exact))) failures++, printf(#name "(%a) = %a\n", x, float(*got));    \
    }
    FUNCTIONS(COMPARE)
    return failures;
}

__host__ __device__ double argument(int index) { return 0.01 * index * index + 0.05; }

__global__ void bessel(int order, double2 *out) {
    out[threadIdx.x] = {jn(order, -argument(threadIdx.x)), yn(order, argument(threadIdx.x))};
}

// Below the order, J is tiny and Y is huge, so errors there are relative.
int check_bessel(int order) {
    Buffer<double2> out(192);
    bessel<<<1, 192>>>(order, out.get());
    const double2 *got = out.read();
    int failures = 0;
    for (int i = 0; i < 192; i++) {
        double x = argument(i), j = jnl(order, -x), y = ynl(order, x);
        bool near_j = fabs(got[i].x - j) <= 5e-12 * (x < order ? fabs(j) + 1e-300 : 1);
        bool near_y = got[i].y == y || fabs(got[i].y - y) <= 5e-12 * fmax(fabs(y), 1.0);
        if (!near_j || !near_y)
            failures++, printf("order %d at %g: %g %g\n", order, x, got[i].x, got[i].y);
    }
    return failures;
}

int main() {
    int failures = check_halves<half>() + check_halves<nv_bfloat16>();
    for (int order : {0, 1, 2, 7, 128}) failures += check_bessel(order);
    return failures != 0;
}
#endif
