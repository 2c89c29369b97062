/* CUDA's qualifiers. Outside a CUDA source they vanish, so C and C++ can share its headers. */
#pragma once

#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __location__(space) __##space##__
#define __no_return__ __attribute__((noreturn))
#define __thread__ __thread

#define CUDARTAPI
#define CUDARTAPI_CDECL
#define __cudart_builtin__
#define __device_builtin__
#define __device_builtin_surface_type__
#define __device_builtin_texture_type__

/* A program may have defined these away before it includes a CUDA header. */
#undef __host__
#undef __device__
#undef __global__
#undef __shared__
#undef __constant__
#undef __managed__

#ifdef __CUDACC__

/* These outlive preprocessing: the front end gives them their meaning (docs/dialect.md). */
#define __host__ __host__
#define __device__ __device__
#define __global__ __global__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__

/* __noinline__ is a keyword, as the C++ library also spells an attribute so. */
#define __grid_constant__ __attribute__((grid_constant))
#define __inline_hint__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __nv_pure__ __attribute__((pure))
/* A count of NVIDIA's registers says nothing about AMD's. */
#define __maxnreg__(count)
#define __local_maxnreg__(count)
#define __cluster_dims__(...) __attribute__((unavailable("AMD GPUs have no thread block clusters")))

/* Clang keeps this name for a builtin that only its own dialect can call. */
#define __syncthreads __cuda_syncthreads

/* Leads a function that returns an error code. Another compiler's -Werror would make the warning
 * fatal, so only CUDA sources get it. */
#define __CARMINE_NODISCARD [[__nodiscard__("a CUDA error code")]]

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__

#define __grid_constant__
#define __inline_hint__
#define __launch_bounds__(...)
#define __nv_pure__
#define __maxnreg__(count)
#define __local_maxnreg__(count)
#define __cluster_dims__(...)

#define __CARMINE_NODISCARD

#endif
