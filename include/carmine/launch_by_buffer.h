/* The first interface for launching from a kernel. Thrust and CUB before 2.0 name it in code that
 * only the host's side reads. So they are declared even without -rdc, which a kernel needs to call
 * the first two. */
#pragma once

extern "C" {
/* A buffer serves one launch, which gives it back. */
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid, dim3 block,
                                        unsigned shared_size, cudaStream_t stream);
__device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance(void);
}
