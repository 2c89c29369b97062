// The approximate instructions keep their bounds on subnormals, on huge divisors and on pairs, in a
// kernel that flushes too.
// RUN: for ftz in false true; do nvcc -arch=gfx1030 -ftz=$ftz %s -o edges
// RUN:     CARMINE_EMULATE=gfx1030 ./edges | FileCheck %s --match-full-lines
// RUN: done
#include "../conformance/ptx/parts/bounds.cuh"
#include "parts/edges.cuh"

// `judge` leaves NaNs, infinities and zeros to a record, and this test has none.
static void judge_all(Format format, bool flush, Word result, double want, Bound bound) {
    const double got = format.decode(result, false);
    if (fabs(want) >= ldexp(2, format.bias())) want *= INFINITY;
    if (!isnan(got) && isfinite(want) && (want != 0 || bound.absolute != 0))
        judge(format, flush, result, want, bound);
    else if (got == want || (isnan(got) && isnan(want)))
        printf("ok");
    else
        printf("bad:%llx", (unsigned long long)result);
}
#define judge judge_all

// CHECK-COUNT-12: {{[a-z][^ ]*( ok)+}}
GENERATE(exponent_of_tiny, ranged<8, 23, 133, 2>)
#define SINGLE(name, truth, bound, ...)                                                            \
    APPROXIMATE(name ".f32", kSingle, truth, bound, F32, __VA_ARGS__)
SINGLE("rcp.approx", 1 / a, ulps(1), OF_F32(huge_f32))
SINGLE("rcp.approx", 1 / a, ulps(1), OF_F32(tiny_f32))
SINGLE("div.full", a / b, ulps(2), OF_F32(one_f32), OF_F32(huge_f32))
SINGLE("div.full", a / b, ulps(2), OF_F32(tiny_f32), OF_F32(tiny_f32))
SINGLE("div.approx", a / b, ulps(2), OF_F32(tiny_f32), OF_F32(tiny_f32))
SINGLE("sqrt.approx", sqrt(a), relative(-23), OF_F32(tiny_f32))
SINGLE("rsqrt.approx", 1 / sqrt(a), relative(-22.9), OF_F32(tiny_f32))
SINGLE("lg2.approx", log2(a), relative(-22), OF_F32(tiny_f32))
SINGLE("ex2.approx", exp2(a), ulps(2.5), OF_F32(exponent_of_tiny))

// The reciprocal of a divisor above 2^126 counts as zero.
GENERATE(beyond_reciprocals, ranged<8, 23, 253, 2>)
SINGLE("div.approx", a * 0, ulps(0), F32, OF_F32(beyond_reciprocals))

constexpr Format kBrain{8, 7};
APPROXIMATE("tanh.approx.bf16", kBrain, tanh(a), absolute(-8), BF16, BF16)
APPROXIMATE("ex2.approx.ftz.bf16", kBrain, exp2(a), relative(-7), BF16, BF16)

// A pair gives the bits that its halves give alone.
// CHECK-COUNT-4: {{[^ ]*x2( 0)+}}
#define PAIR(name, type, kind)                                                                     \
    LABELLED_FORM(name type "x2",                                                                  \
                  "{ .reg .b16 low, high; .reg .b32 t, u; mov.b32 {low, high}, %1;" name type      \
                  " low, low;" name type " high, high; mov.b32 t, {low, high};" name type          \
                  "x2 u, %1; xor.b32 %0, t, u; }",                                                 \
                  I32, kind)
PAIR("ex2.approx", ".f16", F16X2)
PAIR("tanh.approx", ".f16", F16X2)
PAIR("ex2.approx.ftz", ".bf16", BF16X2)
PAIR("tanh.approx", ".bf16", BF16X2)
