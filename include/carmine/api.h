/* What the runtime API's and the driver API's headers share. */
#ifndef CARMINE_API_H
#define CARMINE_API_H

#include <stddef.h>

/* host_defines.h has the attribute, and every CUDA source includes that first. */
#ifdef __CARMINE_NODISCARD
#define CARMINE_CHECKED __CARMINE_NODISCARD
#else
#define CARMINE_CHECKED
#endif

#ifdef __cplusplus
#define CARMINE_DEFAULT(value) = value
#else
#define CARMINE_DEFAULT(value)
#endif

#define CUDA_IPC_HANDLE_SIZE 64

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
    char bytes[16];
} CUuuid;
#endif

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#include "per_thread_stream.h"
#endif

#endif
