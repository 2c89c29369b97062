/* The types of the runtime API. Names, numbers and layouts are those of CUDA 13.0. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#include "carmine/api.h"
#include "host_defines.h"
#include "vector_types.h"

#include <limits.h>

#ifndef CUDARTAPI
#define CUDARTAPI
#endif
#define CUDART_CB

enum cudaError {
#define CARMINE_ERROR(number, name, driver_name, text) name = number,
#define CARMINE_RUNTIME_ERROR(number, name, driver_number, text) name = number,
#include "carmine/errors.def"
};
typedef enum cudaError cudaError_t;

/* The driver API names the same structures, so handles pass between the two. */
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUkern_st *cudaKernel_t;
typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphDeviceUpdatableNode_st *cudaGraphDeviceNode_t;
typedef struct CUuserObject_st *cudaUserObject_t;
typedef struct CUuuid_st cudaUUID_t;

typedef void (*cudaHostFn_t)(void *data);

/* clang-format off */
#include "carmine/types/device.h"
#include "carmine/types/memory.h"
#include "carmine/types/array.h"
#include "carmine/types/execution.h"
#include "carmine/types/interop.h"
#include "carmine/types/graph.h"
/* clang-format on */

#endif
