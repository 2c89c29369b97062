/* The types that device functions take. Valid as C99 and as plain C++. */
#ifndef __DEVICE_TYPES_H__
#define __DEVICE_TYPES_H__

#include "host_defines.h"

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

/* One bit for each lane of a warp. */
#ifdef __CARMINE_NATIVE_WARP__
typedef unsigned long long cudaLaneMask_t;
#else
typedef unsigned int cudaLaneMask_t;
#endif

#endif
