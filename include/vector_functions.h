/* make_int2 and the other constructors of the vector types. Valid as C99 and as plain C++. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __CARMINE_MAKER(type, parameters, ...)                                                     \
    static __inline__ __host__ __device__ type make_##type parameters {                            \
        type vector = {__VA_ARGS__};                                                               \
        return vector;                                                                             \
    }

#define __CARMINE_NARROW_MAKERS(family, T)                                                         \
    __CARMINE_MAKER(family##1, (T x), x)                                                           \
    __CARMINE_MAKER(family##2, (T x, T y), x, y)                                                   \
    __CARMINE_MAKER(family##3, (T x, T y, T z), x, y, z)                                           \
    __CARMINE_MAKER(family##4, (T x, T y, T z, T w), x, y, z, w)

#define __CARMINE_WIDE_MAKERS(family, T)                                                           \
    __CARMINE_NARROW_MAKERS(family, T)                                                             \
    __CARMINE_MAKER(family##4_16a, (T x, T y, T z, T w), x, y, z, w)                               \
    __CARMINE_MAKER(family##4_32a, (T x, T y, T z, T w), x, y, z, w)

__CARMINE_VECTOR_FAMILIES(__CARMINE_NARROW_MAKERS, __CARMINE_WIDE_MAKERS)

#undef __CARMINE_MAKER
#undef __CARMINE_NARROW_MAKERS
#undef __CARMINE_WIDE_MAKERS

#endif
