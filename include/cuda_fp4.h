/* The 4-bit floating-point format E2M1. It has neither infinity nor NaN, so conversions saturate.
 * Valid as plain C++; C gets the storage types. */
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__

#include "cuda_fp6.h"

typedef unsigned char __nv_fp4_storage_t;
typedef unsigned char __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus

#define __CUDA_FP4_TYPES_EXIST__

namespace __carmine {

typedef narrow_float<2, 1, all_finite> e2m1;

__CARMINE_HOST_DEVICE unsigned encode_fp4(float value, __nv_fp4_interpretation_t,
                                          cudaRoundMode mode) {
    return e2m1::encode(value, mode, true);
}

__CARMINE_HOST_DEVICE float decode_fp4(unsigned code, __nv_fp4_interpretation_t) {
    return e2m1::decode(code);
}

} // namespace __carmine

__CARMINE_TINY_TYPES(fp4, e2m1, __carmine::nearest_codec<__carmine::e2m1, 4>)
__CARMINE_TINY_CONVERSIONS(fp4, 4, __nv_fp4_interpretation_t, cudaRoundMode)

#endif
#endif
