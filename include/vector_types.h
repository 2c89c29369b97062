/* CUDA's vectors of one to four elements, and dim3. Valid as C99 and as plain C++. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

/* Calls NARROW or WIDE with each family's name and element type. */
#define __CARMINE_VECTOR_FAMILIES(NARROW, WIDE)                                                    \
    NARROW(char, signed char)                                                                      \
    NARROW(uchar, unsigned char)                                                                   \
    NARROW(short, short)                                                                           \
    NARROW(ushort, unsigned short)                                                                 \
    NARROW(int, int)                                                                               \
    NARROW(uint, unsigned int)                                                                     \
    NARROW(float, float)                                                                           \
    WIDE(long, long)                                                                               \
    WIDE(ulong, unsigned long)                                                                     \
    WIDE(longlong, long long)                                                                      \
    WIDE(ulonglong, unsigned long long)                                                            \
    WIDE(double, double)

#define __CARMINE_VECTOR(name, alignment, ...)                                                     \
    typedef struct __attribute__((aligned(alignment))) name {                                      \
        __VA_ARGS__;                                                                               \
    } name;

#define __CARMINE_SHORT_VECTORS(family, T)                                                         \
    __CARMINE_VECTOR(family##1, sizeof(T), T x)                                                    \
    __CARMINE_VECTOR(family##2, 2 * sizeof(T), T x, y)                                             \
    __CARMINE_VECTOR(family##3, sizeof(T), T x, y, z)

#define __CARMINE_NARROW_VECTORS(family, T)                                                        \
    __CARMINE_SHORT_VECTORS(family, T)                                                             \
    __CARMINE_VECTOR(family##4, 4 * sizeof(T), T x, y, z, w)

/* Four elements of 64 bits come with a choice of alignment. */
#define __CARMINE_WIDE_VECTORS(family, T)                                                          \
    __CARMINE_SHORT_VECTORS(family, T)                                                             \
    __CARMINE_VECTOR(family##4, 16, T x, y, z, w)                                                  \
    __CARMINE_VECTOR(family##4_16a, 16, T x, y, z, w)                                              \
    __CARMINE_VECTOR(family##4_32a, 32, T x, y, z, w)

__CARMINE_VECTOR_FAMILIES(__CARMINE_NARROW_VECTORS, __CARMINE_WIDE_VECTORS)

#undef __CARMINE_VECTOR
#undef __CARMINE_SHORT_VECTORS
#undef __CARMINE_NARROW_VECTORS
#undef __CARMINE_WIDE_VECTORS

/* Libraries put these around double4 and its relatives, which CUDA 13 deprecates and we do not. */
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END
#define __NV_SILENCE_HOST_DEPRECATION_BEGIN
#define __NV_SILENCE_HOST_DEPRECATION_END

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __CARMINE_CONSTEXPR constexpr
#else
#define __CARMINE_CONSTEXPR
#endif

/* The extent of a grid or block. In C++, an axis that is left out is 1. */
typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    __host__ __device__ __CARMINE_CONSTEXPR dim3(unsigned int vx = 1, unsigned int vy = 1,
                                                 unsigned int vz = 1)
        : x(vx), y(vy), z(vz) {}
    __host__ __device__ __CARMINE_CONSTEXPR dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
#if __cplusplus >= 201103L
    __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#else
    __host__ __device__ operator uint3() const {
        uint3 v = {x, y, z};
        return v;
    }
#endif
#endif
} dim3;

#endif
