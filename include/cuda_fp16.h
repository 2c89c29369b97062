/* __half and __half2: IEEE 754's 16-bit format. Valid as plain C++; C gets the raw structs. */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#include "vector_functions.h"

#ifndef __CARMINE_IMPLIED_HEADERS
struct __carmine_lacks_implied_headers;
#elif __has_include(<nv/target>)
#include <nv/target>
#endif

typedef struct __align__(2) {
    unsigned short x;
} __half_raw;

typedef struct __align__(4) {
    unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus

#define __CUDA_FP16_TYPES_EXIST__

struct __half;
struct __half2;
struct __nv_bfloat16;

#define _Half __half
#define _Half2 __half2
#define _HalfRaw __half_raw
#define _Half2Raw __half2_raw
#define _OtherHalf __nv_bfloat16
#define _HALF_NAME(prefix, suffix) prefix##half##suffix
#define _HALF_TWICE __half2half2
#define _HALF_FORMAT __carmine::narrow_float<5, 10, __carmine::infinity_and_nans>
#define _HALF_PTX ".f16"

/* A program defines these to bring its own. */
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define _HALF_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define _HALF_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define _HALF_PAIR_OPERATORS
#endif
#if defined(__CUDACC__) ||                                                                         \
    !defined(__CUDA_FP16_DISABLE_IMPLICIT_INTEGER_CONVERTS_FOR_HOST_COMPILERS__)
#define _HALF_INTEGER_CONVERSIONS
#endif
#define _HALF_ATOMICS_SINCE 700
#define _HALF_PAIR_ATOMICS_SINCE 600

#include "carmine/half/family.h"

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif
typedef __half __nv_half, nv_half;
typedef __half2 __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#endif
#endif
