/* The 8-bit floating-point formats: E4M3, E5M2, and the scale factor E8M0. Valid as plain C++; C
 * gets the storage types. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__

#include "cuda_bf16.h"
#include "device_types.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus

#define __CUDA_FP8_TYPES_EXIST__

#include "carmine/tiny_float.h"

namespace __carmine {

typedef narrow_float<4, 3, one_nan> e4m3;
typedef narrow_float<5, 2, infinity_and_nans> e5m2;

__CARMINE_HOST_DEVICE unsigned encode_fp8(float value, __nv_saturation_t saturation,
                                          __nv_fp8_interpretation_t format) {
    bool saturate = saturation == __NV_SATFINITE;
    return format == __NV_E4M3 ? e4m3::encode(value, cudaRoundNearest, saturate)
                               : e5m2::encode(value, cudaRoundNearest, saturate);
}

__CARMINE_HOST_DEVICE float decode_fp8(unsigned code, __nv_fp8_interpretation_t format) {
    return format == __NV_E4M3 ? e4m3::decode(code) : e5m2::decode(code);
}

/* E8M0 is a float's exponent field alone, except that 0 means 2^-127. It ignores the sign. */
__CARMINE_HOST_DEVICE unsigned encode_e8m0(float value, __nv_saturation_t saturation,
                                           cudaRoundMode mode) {
    unsigned magnitude = bit_cast<unsigned>(value) & 0x7fffffff;
    if (magnitude > 0x7f800000) return 0xff;
    if (mode == cudaRoundPosInf && magnitude > 0x400000) magnitude += 0x7fffff;
    return magnitude >> 23 == 0xff && saturation == __NV_SATFINITE ? 0xfe : magnitude >> 23;
}

struct e8m0_codec {
    static const int stride = 8;
    static __CARMINE_HOST_DEVICE unsigned encode(float value) {
        return encode_e8m0(value, __NV_SATFINITE, cudaRoundPosInf);
    }
    static __CARMINE_HOST_DEVICE float decode(unsigned code) {
        return bit_cast<float>(code == 0xff ? 0x7fffffffu : code == 0 ? 0x400000u : code << 23);
    }
};

} // namespace __carmine

__CARMINE_TINY_TYPES(fp8, e4m3, __carmine::nearest_codec<__carmine::e4m3, 8>)
__CARMINE_TINY_TYPES(fp8, e5m2, __carmine::nearest_codec<__carmine::e5m2, 8>)
__CARMINE_TINY_TYPES(fp8, e8m0, __carmine::e8m0_codec)

__CARMINE_TINY_CONVERSIONS(fp8, 8, __nv_saturation_t, __nv_fp8_interpretation_t)
__CARMINE_TINY_WIDE_ENCODERS(e8m0, fp8, 8, __nv_saturation_t, cudaRoundMode)
__CARMINE_TINY_ENCODER(e8m0, fp8, 8, __nv_saturation_t, cudaRoundMode, bfloat16raw,
                       __nv_bfloat16_raw, bfloat162raw, __nv_bfloat162_raw, __nv_bfloat16)

__CARMINE_HOST_DEVICE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
    unsigned bits = __carmine::bit_cast<unsigned>(__carmine::e8m0_codec::decode(x));
    return __nv_bfloat16_raw{static_cast<unsigned short>(bits >> 16)};
}

__CARMINE_HOST_DEVICE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
    return __nv_bfloat162_raw{__nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t(x)).x,
                              __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t(x >> 8)).x};
}

#endif
#endif
