/* The 6-bit floating-point formats E2M3 and E3M2, each in the low bits of a byte. They have neither
 * infinity nor NaN, so conversions saturate. Valid as plain C++; C gets the storage types. */
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__

#include "cuda_fp8.h"

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned int __nv_fp6x4_storage_t;

typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus

#define __CUDA_FP6_TYPES_EXIST__

namespace __carmine {

typedef narrow_float<2, 3, all_finite> e2m3;
typedef narrow_float<3, 2, all_finite> e3m2;

__CARMINE_HOST_DEVICE unsigned encode_fp6(float value, __nv_fp6_interpretation_t format,
                                          cudaRoundMode mode) {
    return format == __NV_E2M3 ? e2m3::encode(value, mode, true) : e3m2::encode(value, mode, true);
}

__CARMINE_HOST_DEVICE float decode_fp6(unsigned code, __nv_fp6_interpretation_t format) {
    return format == __NV_E2M3 ? e2m3::decode(code) : e3m2::decode(code);
}

} // namespace __carmine

__CARMINE_TINY_TYPES(fp6, e2m3, __carmine::nearest_codec<__carmine::e2m3, 8>)
__CARMINE_TINY_TYPES(fp6, e3m2, __carmine::nearest_codec<__carmine::e3m2, 8>)
__CARMINE_TINY_CONVERSIONS(fp6, 8, __nv_fp6_interpretation_t, cudaRoundMode)

#endif
#endif
