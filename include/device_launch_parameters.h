/* A thread's place in its launch. No object has these names: the front end turns each use into a
 * read of a special register. */
#pragma once

#include "vector_types.h"

#ifdef __cplusplus
extern "C" {
#endif

extern const __device__ uint3 threadIdx;
extern const __device__ uint3 blockIdx;
extern const __device__ dim3 blockDim;
extern const __device__ dim3 gridDim;
extern const __device__ int warpSize;

#ifdef __cplusplus
}
#endif
