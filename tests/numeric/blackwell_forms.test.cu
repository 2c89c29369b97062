// Forms of sm_100, which an H100 lacks, agree with the other expression of each line: the headers'
// conversions, which are written in C++, or the same operation on each element.
// RUN: nvcc -arch=gfx942 -DBY_PTX %s -o forms && nvcc -arch=gfx942 %s -o expressions
// RUN: export CARMINE_EMULATE=gfx942; ./forms >forms.txt; ./expressions | cmp forms.txt -
#include "parts/edges.cuh"

#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

#ifdef BY_PTX
#define COMPUTE(text, expression) asm(text : "=l"(d) : "f"(a), "f"(b), "r"(x))
#else
#define COMPUTE(text, expression) d = (expression)
#endif

// The text leaves its result in h, r or %0. The operands are the floats a and b, and the word x.
#define NUMBERED_LINE(n, text, expression, first)                                                  \
    __global__ void JOIN(form_, n)(Table * table) {                                                \
        const Word *operands = table->operands[threadIdx.x];                                       \
        float a = low_bytes_as<float>(operands[0]), b = low_bytes_as<float>(operands[1]);          \
        [[maybe_unused]] uint32_t x = threadIdx.x * 0x0303 + 0x100;                                \
        [[maybe_unused]] float2 pair = {b, a};                                                     \
        Word d;                                                                                    \
        COMPUTE("{ .reg .b8 c; .reg .b16 h; .reg .b32 r; .reg .b64 u, v;" text "}", expression);   \
        table->results[threadIdx.x] = d;                                                           \
    }                                                                                              \
    static Form JOIN(line_, n)(text, JOIN(form_, n), {print_integer, 2, {first, small_f32}});
#define LINE(...) NUMBERED_LINE(__COUNTER__, __VA_ARGS__)

GENERATE(small_f32, ranged<8, 23, 121, 12>)
#define FROM_H "cvt.u64.u16 %0, h;"
#define FROM_R "cvt.u64.u32 %0, r;"

template <class T> __device__ Word word(T value) { return low_bytes_as<Word>(value); }

#define FP6(type, format)                                                                          \
    LINE("cvt.rn.satfinite" type ".f32 h, %1, %2;" FROM_H,                                         \
         __nv_cvt_float2_to_fp6x2(pair, format, cudaRoundNearest), f32_value)                      \
    LINE("cvt.u16.u32 h, %3; and.b16 h, h, 0x3f3f; cvt.rn.f16x2" type " r, h;" FROM_R,             \
         word(__nv_cvt_fp6x2_to_halfraw2(x & 0x3f3f, format)), f32_value)
FP6(".e2m3x2", __NV_E2M3)
FP6(".e3m2x2", __NV_E3M2)
LINE("cvt.rn.satfinite.e2m1x2.f32 c, %1, %2; cvt.u64.u8 %0, c;",
     __nv_cvt_float2_to_fp4x2(pair, __NV_E2M1, cudaRoundNearest), f32_value)
LINE("cvt.u8.u32 c, %3; cvt.rn.f16x2.e2m1x2 r, c;" FROM_R,
     word(__nv_cvt_fp4x2_to_halfraw2(x, __NV_E2M1)), f32_value)

LINE("cvt.rp.satfinite.ue8m0x2.f32 h, %1, %2;" FROM_H,
     __nv_cvt_float2_to_e8m0x2(pair, __NV_SATFINITE, cudaRoundPosInf), f32_value)
LINE("cvt.rp.ue8m0x2.f32 h, %1, %2;" FROM_H,
     __nv_cvt_float2_to_e8m0x2(pair, __NV_NOSAT, cudaRoundPosInf), tiny_f32)
LINE("cvt.rz.ue8m0x2.f32 h, %1, %2;" FROM_H,
     __nv_cvt_float2_to_e8m0x2(pair, __NV_NOSAT, cudaRoundZero), f32_value)
LINE("cvt.rp.ue8m0x2.bf16x2 h, %3;" FROM_H,
     __nv_cvt_bfloat162raw_to_e8m0x2(low_bytes_as<__nv_bfloat162_raw>(x), __NV_NOSAT,
                                     cudaRoundPosInf),
     f32_value)
LINE("cvt.u16.u32 h, %3; cvt.rn.bf16x2.ue8m0x2 r, h;" FROM_R, word(__nv_cvt_e8m0x2_to_bf162raw(x)),
     f32_value)

#define PAIRS "mov.b64 u, {%1, %2}; mov.b64 v, {%2, %2};"
LINE(PAIRS "add.f32x2 %0, u, v;", word(float2{a + b, b + b}), one_f32)
LINE(PAIRS "mul.rp.f32x2 %0, u, v;", word(float2{__fmul_ru(a, b), __fmul_ru(b, b)}), tiny_f32)
LINE(PAIRS "fma.rn.f32x2 %0, u, v, u;", word(float2{fmaf(a, b, a), fmaf(b, b, b)}), one_f32)
LINE("max.abs.f32 r, %1, %2, 0f3f000000;" FROM_R, word(fmaxf(fmaxf(fabsf(a), fabsf(b)), 0.5f)),
     f32_value)
