/* What the device headers are written with. Valid as plain C++.
 *
 * An intrinsic is an inline function around inline PTX or a target-neutral builtin, so that stored
 * bitcode depends on nothing but PTX. The set of overloads is exactly CUDA's, because programs add
 * the ones that CUDA leaves out. */
#pragma once

#include "../host_defines.h"

/* nodebug makes a message about an intrinsic point at the line that calls it. */
#ifdef __CUDACC__
#define __CARMINE_INLINE inline __attribute__((__always_inline__, __nodebug__))
#else
#define __CARMINE_INLINE inline
#endif
#define __CARMINE_DEVICE __device__ __CARMINE_INLINE
#define __CARMINE_HOST_DEVICE __host__ __device__ __CARMINE_INLINE

/* Whether the architecture has a feature, such as 600 for sm_60. The host side sees them all. */
#ifdef __CUDA_ARCH__
#define __CARMINE_SINCE(arch) (__CUDA_ARCH__ >= arch)
#else
#define __CARMINE_SINCE(arch) 1
#endif

/* The PTX modifier of a float instruction that follows --ftz. */
#ifdef __CARMINE_FTZ__
#define __CARMINE_FTZ ".ftz"
#else
#define __CARMINE_FTZ ""
#endif

namespace __carmine {

template <bool condition, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> {
    typedef T type;
};

template <class To, class From> __CARMINE_HOST_DEVICE To bit_cast(const From &from) {
    typename enable_if<sizeof(To) == sizeof(From), To>::type to;
    __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

} // namespace __carmine
