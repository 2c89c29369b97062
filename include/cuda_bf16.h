/* __nv_bfloat16 and __nv_bfloat162: the upper half of a float. Valid as plain C++; C gets the raw
 * structs. */
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

typedef struct __align__(2) {
    unsigned short x;
} __nv_bfloat16_raw;

typedef struct __align__(4) {
    unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus

#define __CUDA_BF16_TYPES_EXIST__

#define _Half __nv_bfloat16
#define _Half2 __nv_bfloat162
#define _HalfRaw __nv_bfloat16_raw
#define _Half2Raw __nv_bfloat162_raw
#define _OtherHalf __half
#define _HALF_NAME(prefix, suffix) prefix##bfloat16##suffix
#define _HALF_TWICE __bfloat162bfloat162
#define _HALF_FORMAT __carmine::narrow_float<8, 7, __carmine::infinity_and_nans>
#define _HALF_PTX ".bf16"

/* A program defines these to bring its own. */
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define _HALF_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define _HALF_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define _HALF_PAIR_OPERATORS
#endif
#if defined(__CUDACC__) ||                                                                         \
    !defined(__CUDA_BF16_DISABLE_IMPLICIT_INTEGER_CONVERTS_FOR_HOST_COMPILERS__)
#define _HALF_INTEGER_CONVERSIONS
#endif
#define _HALF_ATOMICS_SINCE 700
#define _HALF_PAIR_ATOMICS_SINCE 700

#include "carmine/half/family.h"

__CARMINE_HOST_DEVICE __half::__half(__nv_bfloat16 other)
    : __half(__float2half(__bfloat162float(other))) {}
__CARMINE_HOST_DEVICE __nv_bfloat16::__nv_bfloat16(__half other)
    : __nv_bfloat16(__float2bfloat16(__half2float(other))) {}

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif
#endif
