/* The driver API's marks for a profiler. */
#ifndef __cuda_profiler_h__
#define __cuda_profiler_h__

#include "cuda.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CUoutput_mode_enum { CU_OUT_KEY_VALUE_PAIR, CU_OUT_CSV } CUoutput_mode;

CARMINE_DRIVER_API cuProfilerInitialize(const char *settings, const char *output,
                                        CUoutput_mode mode);
CARMINE_DRIVER_API cuProfilerStart(void);
CARMINE_DRIVER_API cuProfilerStop(void);

#ifdef __cplusplus
}
#endif

#endif
