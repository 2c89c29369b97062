// Results around the least normal number, where .ftz and directed rounding meet.
#include "parts/edges.cuh"

#define SINGLE(types)                                                                              \
    ROUNDED("add", types, F32, OF_F32(tiny_f32), OF_F32(tiny_f32))                                 \
    ROUNDED("mul", types, F32, OF_F32(least_f32), OF_F32(one_f32))                                 \
    ROUNDED("div", types, F32, OF_F32(least_f32), OF_F32(one_f32))                                 \
    ROUNDED("fma", types, F32, OF_F32(root_of_tiny_f32), OF_F32(root_of_tiny_f32),                 \
            OF_F32(least_f32))                                                                     \
    ROUNDED("rcp", types, F32, OF_F32(huge_f32))                                                   \
    ROUNDED("cvt", types ".f64", F32, OF_F64(near_least_float))
SINGLE(".f32")
SINGLE(".ftz.f32")
ROUNDED("sqrt", ".f32", F32, OF_F32(tiny_f32))
ROUNDED("fma", ".f32", F32, OF_F32(one_f32), OF_F32(one_f32), OF_F32(one_f32))

ROUNDED("mul", ".f64", F64, OF_F64(root_of_tiny_f64), OF_F64(root_of_tiny_f64))
ROUNDED("div", ".f64", F64, OF_F64(tiny_f64), F64)
ROUNDED("fma", ".f64", F64, OF_F64(root_of_tiny_f64), OF_F64(root_of_tiny_f64), OF_F64(tiny_f64))
ROUNDED("fma", ".f64", F64, OF_F64(one_f64), OF_F64(one_f64), OF_F64(one_f64))
ROUNDED("rcp", ".ftz.f64", F64, F64)

OP("mul.ftz.f16", F16, OF_F16(least_f16), OF_F16(one_f16))
OP("fma.rn.ftz.f16", F16, OF_F16(least_f16), OF_F16(one_f16), OF_F16(tiny_f16))
OP("add.ftz.f16", F16, OF_F16(tiny_f16), OF_F16(tiny_f16))
ROUNDED("fma", ".bf16", BF16, OF_F16(root_of_tiny_bf16), OF_F16(root_of_tiny_bf16),
        OF_F16(tiny_bf16))
ROUNDED("fma", ".relu.bf16x2", BF16X2, BF16X2, BF16X2, BF16X2)

ROUNDED("cvt", ".f32.f64", F32, OF_F64(tiny_float_f64))
ROUNDED("cvt", ".ftz.f16.f32", F16, OF_F32(tiny_half_f32))
ROUNDED("cvt", ".ftz.f16.f32", F16, F32)
ROUNDED("cvt", ".bf16.f32", BF16, OF_F32(tiny_f32))
ROUNDED("cvt", ".ftz.bf16.f32", BF16, F32)
