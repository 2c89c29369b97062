/* The first interface for launching from a kernel. Thrust and CUB before 2.0 name it in code that
 * only the host's side reads. Nothing defines these, so a kernel that calls one is refused. */
#pragma once

extern "C" {
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid, dim3 block,
                                        unsigned shared_size, cudaStream_t stream);
__device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance(void);
}
