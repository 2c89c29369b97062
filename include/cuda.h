/* The driver API. Names, numbers and layouts are those of CUDA 13.0.
 * docs/runtime-coverage.md lists the functions that Carmine lacks. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include "carmine/api.h"

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
#ifndef CUDAAPI
#define CUDAAPI
#endif
#define CUDA_CB
#define CARMINE_DRIVER_API CARMINE_CHECKED CUresult

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cudaError_enum {
#define CARMINE_ERROR(number, runtime_name, name, text) name = number,
#define CARMINE_RUNTIME_ERROR(number, runtime_name, driver_number, text)
#include "carmine/errors.def"
    CUDA_ERROR_CONTEXT_ALREADY_CURRENT = 202
} CUresult;

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef unsigned long long CUdeviceptr, CUdeviceptr_v2;
typedef int CUdevice, CUdevice_v1;
typedef struct CUctx_st *CUcontext;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUlib_st *CUlibrary;
typedef struct CUkern_st *CUkernel;
typedef struct CUlinkState_st *CUlinkState;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef struct CUarray_st *CUarray;
typedef struct CUmipmappedArray_st *CUmipmappedArray;
typedef struct CUtexref_st *CUtexref;
typedef struct CUsurfref_st *CUsurfref;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUgraphDeviceUpdatableNode_st *CUgraphDeviceNode;
typedef struct CUuserObject_st *CUuserObject;

/* clang-format off */
#include "carmine/driver/device_types.h"
#include "carmine/driver/memory_types.h"
#include "carmine/driver/array_types.h"
#include "carmine/driver/execution_types.h"
#include "carmine/driver/interop_types.h"
#include "carmine/driver/graph_types.h"
#include "carmine/driver/versions.h"
#include "carmine/driver/api.h"
#include "carmine/driver/memory_api.h"
#include "carmine/driver/graph_api.h"
/* clang-format on */

/* Before CUDA 13.0 cuCtxCreate took three arguments, and a call with three still works. */
CARMINE_DRIVER_API cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device);
#define CARMINE_FIFTH(a, b, c, d, fifth, ...) fifth
#define cuCtxCreate_v4(...)                                                                        \
    CARMINE_FIFTH(__VA_ARGS__, cuCtxCreate_v4, cuCtxCreate_v2, 0)(__VA_ARGS__)

#ifdef __cplusplus
}
#endif

#endif
