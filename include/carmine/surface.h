/* Reading and writing surface objects. The coordinate x counts bytes. */
#pragma once

#include "../surface_types.h"
#include "intrinsic.h"
#include "sampler.h"

namespace __carmine {

template <class T>
__CARMINE_DEVICE void *surface_address(cudaSurfaceObject_t surface, int x, int y, int slice,
                                       cudaSurfaceBoundaryMode mode) {
    _Static_assert(sizeof(T) <= 16 && (sizeof(T) & (sizeof(T) - 1)) == 0,
                   "an element of a surface has 1, 2, 4, 8 or 16 bytes");
    return __builtin_assume_aligned(
        __carmine_surface_address(surface, x, y, slice, sizeof(T), mode), sizeof(T));
}

} // namespace __carmine

#define __CARMINE_SURFACE(name, y, slice, ...)                                                     \
    template <class T>                                                                             \
    __CARMINE_DEVICE T name##read(cudaSurfaceObject_t surface, __VA_ARGS__,                        \
                                  cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {           \
        T value = T();                                                                             \
        if (void *address = __carmine::surface_address<T>(surface, x, y, slice, mode))             \
            __builtin_memcpy(static_cast<void *>(&value), address, sizeof value);                  \
        return value;                                                                              \
    }                                                                                              \
    template <class T>                                                                             \
    __CARMINE_DEVICE void name##read(T *result, cudaSurfaceObject_t surface, __VA_ARGS__,          \
                                     cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {        \
        *result = surf3Dread<T>(surface, x, y, slice, mode);                                       \
    }                                                                                              \
    template <class T>                                                                             \
    __CARMINE_DEVICE void name##write(T value, cudaSurfaceObject_t surface, __VA_ARGS__,           \
                                      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {       \
        if (void *address = __carmine::surface_address<T>(surface, x, y, slice, mode))             \
            __builtin_memcpy(address, &value, sizeof value);                                       \
    }

__CARMINE_SURFACE(surf3D, y, z, int x, int y, int z)
__CARMINE_SURFACE(surf1D, 0, 0, int x)
__CARMINE_SURFACE(surf2D, y, 0, int x, int y)
__CARMINE_SURFACE(surf1DLayered, 0, layer, int x, int layer)
__CARMINE_SURFACE(surf2DLayered, y, layer, int x, int y, int layer)
__CARMINE_SURFACE(surfCubemap, y, face, int x, int y, int face)
__CARMINE_SURFACE(surfCubemapLayered, y, layer_face, int x, int y, int layer_face)

#undef __CARMINE_SURFACE
