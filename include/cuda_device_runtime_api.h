/* The part of the runtime API that device code may call, given -rdc=true
 * (docs/dynamic-parallelism.md). */
#pragma once

#include "cuda_runtime_api.h"

#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)

#ifdef __CUDACC__
/* This one needs no -rdc. A handle is the address of its value. */
static __device__ inline void cudaGraphSetConditional(cudaGraphConditionalHandle __handle,
                                                      unsigned __value) {
    *(volatile unsigned *)__handle = __value;
}
#endif

#if defined(__CUDACC__) && defined(__CUDACC_RDC__)

#define CARMINE_BOTH_SIDES __host__ __device__

extern "C" {

__host__ __device__ cudaError_t cudaGetLastError(void);
__host__ __device__ cudaError_t cudaPeekAtLastError(void);
__host__ __device__ const char *cudaGetErrorName(cudaError_t);
__host__ __device__ const char *cudaGetErrorString(cudaError_t);

__host__ __device__ cudaError_t cudaRuntimeGetVersion(int *);
__host__ __device__ cudaError_t cudaGetDevice(int *);
__host__ __device__ cudaError_t cudaGetDeviceCount(int *);
__host__ __device__ cudaError_t cudaDeviceGetAttribute(int *, cudaDeviceAttr, int);
__host__ __device__ cudaError_t cudaDeviceGetLimit(size_t *, cudaLimit);
__host__ __device__ cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *, const void *);
__host__ __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, const void *,
                                                                              int, size_t);
__host__ __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *,
                                                                                       const void *,
                                                                                       int, size_t,
                                                                                       unsigned);

__host__ __device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *, unsigned);
__host__ __device__ cudaError_t cudaStreamDestroy(cudaStream_t);
__host__ __device__ cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned);
__host__ __device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t *, unsigned);
__host__ __device__ cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t);
__host__ __device__ cudaError_t cudaEventRecordWithFlags(cudaEvent_t, cudaStream_t, unsigned);
__host__ __device__ cudaError_t cudaEventDestroy(cudaEvent_t);

__host__ __device__ cudaError_t cudaMalloc(void **, size_t);
__host__ __device__ cudaError_t cudaFree(void *);
__host__ __device__ cudaError_t cudaMemcpyAsync(void *, const void *, size_t, cudaMemcpyKind,
                                                cudaStream_t);
__host__ __device__ cudaError_t cudaMemcpy2DAsync(void *, size_t, const void *, size_t, size_t,
                                                  size_t, cudaMemcpyKind, cudaStream_t);
__host__ __device__ cudaError_t cudaMemsetAsync(void *, int, size_t, cudaStream_t);
__host__ __device__ cudaError_t cudaMemset2DAsync(void *, size_t, int, size_t, size_t,
                                                  cudaStream_t);
}

#else

#define CARMINE_BOTH_SIDES

#endif
