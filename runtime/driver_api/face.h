/* The driver API is a face on the runtime API's definitions. api_face() gives those the driver's
 * rules for contexts, and api_leave translates the codes. */
#pragma once

#include "include/cuda.h"
#include "runtime/core/api.h"

#define POINTER(address) ((void *)(uintptr_t)(address))

/* Converts a pointer between the two APIs' types for one thing, which have one layout. */
#define AS(type, pointer)                                                                          \
    __extension__({                                                                                \
        _Static_assert(sizeof(type) == sizeof(__typeof__(*(pointer))),                             \
                       "the types have one layout");                                               \
        (type *)(pointer);                                                                         \
    })

/* arrays.c */
cudaError_t driver_channel_format(CUarray_format format, unsigned channels,
                                  struct cudaChannelFormatDesc *result);
/* copies.c: describes a copy, which is still to be checked. */
struct copy;
cudaError_t driver_describe_copy(const CUDA_MEMCPY3D *parameters, struct copy *copy,
                                 enum cudaMemcpyKind *kind);
/* launches.c: finds the packed arguments in `extra`, which may be NULL. */
cudaError_t driver_read_extra(void **extra, const void **packed, size_t *size);
