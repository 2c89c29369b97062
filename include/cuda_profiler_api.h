/* Marks the part of a run that a profiler should record. */
#ifndef __CUDA_PROFILER_API_H__
#define __CUDA_PROFILER_API_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C" {
#endif

CARMINE_API cudaProfilerStart(void);
CARMINE_API cudaProfilerStop(void);

#ifdef __cplusplus
}
#endif

#endif
