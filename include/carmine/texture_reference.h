/* Texture and surface references, which CUDA 12 dropped. Programs now use `texture` and `surface`
 * as their own names, so the front end turns a declaration `texture<...> t` into a managed variable
 * of the type below. Binding it makes a texture object, whose handle the variable then holds. */
#pragma once

#include "../cuda_runtime_api.h"
#include "texture.h"

#if __cplusplus >= 201103L

struct textureReference {
    int normalized;
    cudaTextureFilterMode filterMode;
    cudaTextureAddressMode addressMode[3];
    cudaChannelFormatDesc channelDesc;
    int sRGB;
    unsigned maxAnisotropy;
    cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization;

    cudaTextureReadMode __read_mode;
    mutable size_t __offset;
    mutable cudaTextureObject_t __object;
    mutable unsigned long long __context;
};

struct surfaceReference {
    cudaChannelFormatDesc channelDesc;
    mutable cudaSurfaceObject_t __object;
    mutable unsigned long long __context;
};

namespace __carmine {

template <class T, class Channel = typename texel_type<T>::Channel>
constexpr cudaChannelFormatDesc format_of(int bits = 8 * sizeof(Channel),
                                          int count = sizeof(T) / sizeof(Channel)) {
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0,
            Channel(0.5) != 0 ? cudaChannelFormatKindFloat
            : Channel(-1) < 0 ? cudaChannelFormatKindSigned
                              : cudaChannelFormatKindUnsigned};
}

template <class T, cudaTextureReadMode> struct read_as : texel_type<T> {};
template <class T>
struct read_as<T, cudaReadModeNormalizedFloat> : texel_type<typename texel_type<T>::Floats> {};

template <class T, int = cudaTextureType1D, cudaTextureReadMode mode = cudaReadModeElementType>
struct texture : textureReference {
    constexpr texture(int normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                      cudaTextureAddressMode address = cudaAddressModeClamp,
                      cudaChannelFormatDesc format = format_of<T>())
        : textureReference{normalized,
                           filter,
                           {address, address, address},
                           format,
                           0,
                           0,
                           cudaFilterModePoint,
                           0,
                           0,
                           0,
                           0,
                           mode,
                           0,
                           0,
                           0} {}
};

template <class T, int = 1> struct surface : surfaceReference {
    constexpr surface(cudaChannelFormatDesc format = {}) : surfaceReference{format, 0, 0} {}
    __CARMINE_DEVICE operator cudaSurfaceObject_t() const { return __object; }
};

} // namespace __carmine

#define __CARMINE_BY_REFERENCE(name, Result)                                                       \
    template <class T, int kind, cudaTextureReadMode mode, class... Coordinates>                   \
    __CARMINE_DEVICE typename __carmine::read_as<T, mode>::Result name(                            \
        const __carmine::texture<T, kind, mode> &texture, Coordinates... coordinates) {            \
        return name<typename __carmine::read_as<T, mode>::Result>(texture.__object,                \
                                                                  coordinates...);                 \
    }

#define __CARMINE_FORMS_BY_REFERENCE(name)                                                         \
    __CARMINE_BY_REFERENCE(name, type)                                                             \
    __CARMINE_BY_REFERENCE(name##Lod, type)                                                        \
    __CARMINE_BY_REFERENCE(name##Grad, type)

__CARMINE_FORMS_BY_REFERENCE(tex1D)
__CARMINE_FORMS_BY_REFERENCE(tex2D)
__CARMINE_FORMS_BY_REFERENCE(tex3D)
__CARMINE_FORMS_BY_REFERENCE(tex1DLayered)
__CARMINE_FORMS_BY_REFERENCE(tex2DLayered)
__CARMINE_FORMS_BY_REFERENCE(texCubemap)
__CARMINE_FORMS_BY_REFERENCE(texCubemapLayered)
__CARMINE_BY_REFERENCE(tex1Dfetch, type)
__CARMINE_BY_REFERENCE(tex2Dgather, Four)

#undef __CARMINE_BY_REFERENCE
#undef __CARMINE_FORMS_BY_REFERENCE

namespace __carmine {

/* Kernels that are queued may still read the old binding, so this waits for them. An object that
 * another context made is only forgotten, since a reset may have destroyed it. */
template <class Reference>
cudaError_t unbind(const Reference *reference, cudaError_t (*destroy)(unsigned long long)) {
    unsigned long long context;
    cudaError_t error = cudaStreamGetId(cudaStreamLegacy, &context);
    if (error != cudaSuccess) return error;
    if (reference->__object && reference->__context == context) {
        error = cudaDeviceSynchronize();
        if (error == cudaSuccess) error = destroy(reference->__object);
    }
    reference->__object = 0;
    reference->__context = context;
    return error;
}

} // namespace __carmine

inline cudaError_t cudaUnbindTexture(const textureReference *texture) {
    if (!texture) return cudaErrorInvalidTexture;
    texture->__offset = 0;
    return __carmine::unbind(texture, cudaDestroyTextureObject);
}

namespace __carmine {

inline cudaError_t bind(const textureReference *texture, const cudaResourceDesc &resource) {
    if (cudaError_t error = cudaUnbindTexture(texture)) return error;
    cudaTextureDesc how = {};
    for (int axis = 0; axis < 3; axis++) how.addressMode[axis] = texture->addressMode[axis];
    if (resource.resType != cudaResourceTypeLinear) how.filterMode = texture->filterMode;
    how.readMode = texture->__read_mode;
    how.sRGB = texture->sRGB;
    how.normalizedCoords = texture->normalized;
    how.mipmapFilterMode = texture->mipmapFilterMode;
    how.mipmapLevelBias = texture->mipmapLevelBias;
    how.minMipmapLevelClamp = texture->minMipmapLevelClamp;
    how.maxMipmapLevelClamp = texture->maxMipmapLevelClamp;
    return cudaCreateTextureObject(&texture->__object, &resource, &how, nullptr);
}

/* A caller that asks for the offset may pass memory that is not aligned for a texture. */
inline size_t misalignment(size_t *offset, const void *memory) {
    return offset ? *offset = size_t(memory) % 256 : 0;
}

} // namespace __carmine

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference *texture,
                                   const void *memory, const cudaChannelFormatDesc *format,
                                   size_t size = ~0u) {
    if (!format) return cudaErrorInvalidChannelDescriptor;
    size_t skipped = __carmine::misalignment(offset, memory);
    size_t largest = size_t(format->x + format->y + format->z + format->w) / 8 << 27;
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {(char *)memory - skipped, *format,
                           size < largest - skipped ? size + skipped : largest};
    cudaError_t error = __carmine::bind(texture, resource);
    if (error == cudaSuccess) texture->__offset = skipped;
    return error;
}

inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *texture,
                                     const void *memory, const cudaChannelFormatDesc *format,
                                     size_t width, size_t height, size_t pitch) {
    if (!format || format->x < 8) return cudaErrorInvalidChannelDescriptor;
    size_t skipped = __carmine::misalignment(offset, memory);
    width += skipped * 8 / (format->x + format->y + format->z + format->w);
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {(char *)memory - skipped, *format, width, height, pitch};
    cudaError_t error = __carmine::bind(texture, resource);
    if (error == cudaSuccess) texture->__offset = skipped;
    return error;
}

/* An array knows its own format. */
inline cudaError_t cudaBindTextureToArray(const textureReference *texture, cudaArray_const_t array,
                                          const cudaChannelFormatDesc *) {
    cudaResourceDesc resource = {};
    resource.res.array.array = cudaArray_t(array);
    return __carmine::bind(texture, resource);
}

inline cudaError_t cudaBindTextureToMipmappedArray(const textureReference *texture,
                                                   cudaMipmappedArray_const_t array,
                                                   const cudaChannelFormatDesc *) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeMipmappedArray;
    resource.res.mipmap.mipmap = cudaMipmappedArray_t(array);
    return __carmine::bind(texture, resource);
}

inline cudaError_t cudaBindSurfaceToArray(const surfaceReference *surface, cudaArray_const_t array,
                                          const cudaChannelFormatDesc *) {
    if (!surface) return cudaErrorInvalidSurface;
    if (cudaError_t error = __carmine::unbind(surface, cudaDestroySurfaceObject)) return error;
    cudaResourceDesc resource = {};
    resource.res.array.array = cudaArray_t(array);
    return cudaCreateSurfaceObject(&surface->__object, &resource);
}

inline cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const textureReference *texture) {
    if (!texture || !texture->__object) return cudaErrorInvalidTextureBinding;
    *offset = texture->__offset;
    return cudaSuccess;
}

inline cudaError_t cudaGetTextureReference(const textureReference **found,
                                           const textureReference *texture) {
    return (*found = texture) ? cudaSuccess : cudaErrorInvalidTexture;
}

/* The C++ forms take references, and the texture's own format when none is given. */
inline cudaError_t cudaUnbindTexture(const textureReference &texture) {
    return cudaUnbindTexture(&texture);
}

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &texture,
                                   const void *memory, const cudaChannelFormatDesc &format,
                                   size_t size = ~0u) {
    return cudaBindTexture(offset, &texture, memory, &format, size);
}

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &texture,
                                   const void *memory, size_t size = ~0u) {
    return cudaBindTexture(offset, texture, memory, texture.channelDesc, size);
}

inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &texture,
                                     const void *memory, const cudaChannelFormatDesc &format,
                                     size_t width, size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, &texture, memory, &format, width, height, pitch);
}

inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &texture,
                                     const void *memory, size_t width, size_t height,
                                     size_t pitch) {
    return cudaBindTexture2D(offset, texture, memory, texture.channelDesc, width, height, pitch);
}

#define __CARMINE_BIND_ARRAY(name, Reference, Array)                                               \
    inline cudaError_t name(const Reference &reference, Array array,                               \
                            const cudaChannelFormatDesc &format = {}) {                            \
        return name(&reference, array, &format);                                                   \
    }

__CARMINE_BIND_ARRAY(cudaBindTextureToArray, textureReference, cudaArray_const_t)
__CARMINE_BIND_ARRAY(cudaBindTextureToMipmappedArray, textureReference, cudaMipmappedArray_const_t)
__CARMINE_BIND_ARRAY(cudaBindSurfaceToArray, surfaceReference, cudaArray_const_t)
#undef __CARMINE_BIND_ARRAY

#endif
