/* The runtime API, with its C++ conveniences. nvcc includes this first in every CUDA source. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "builtin_types.h"
#include "channel_descriptor.h"
#include "cuda_device_runtime_api.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "host_defines.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __CUDACC__
#include "device_launch_parameters.h"

#include "carmine/device.h"
#endif

#ifdef __cplusplus
extern "C++" {
#include "carmine/runtime_overloads.h"
}
#endif

#endif
