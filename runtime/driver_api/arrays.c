/* Arrays, textures and surfaces. */
#include "runtime/core/array.h"
#include "runtime/driver_api/face.h"

#include <string.h>

static const struct {
    CUarray_format format;
    enum cudaChannelFormatKind kind;
    int bits;
} formats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8},
    {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16},
    {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32},
    {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8},
    {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16},
    {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32},
    {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16},
    {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32},
    {CU_AD_FORMAT_NV12, cudaChannelFormatKindNV12, 8},
};

/* The normalized formats come in the same order in both APIs. */
enum { NORMALIZED_SHIFT = CU_AD_FORMAT_UNORM_INT8X1 - cudaChannelFormatKindUnsignedNormalized8X1 };

cudaError_t driver_channel_format(CUarray_format format, unsigned channels,
                                  struct cudaChannelFormatDesc *result) {
    VALID(format == CU_AD_FORMAT_NV12 ? channels == 3
                                      : channels == 1 || channels == 2 || channels == 4);
    int bits = 0, kind = format - NORMALIZED_SHIFT;
    if (format >= CU_AD_FORMAT_UNORM_INT8X1 && format <= CU_AD_FORMAT_SNORM_INT16X4)
        bits = (format - CU_AD_FORMAT_UNORM_INT8X1) / 3 % 2 ? 16 : 8;
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++) {
        if (formats[i].format != format) continue;
        bits = formats[i].bits;
        kind = formats[i].kind;
    }
    REQUIRE(bits, format > CU_AD_FORMAT_FLOAT ? cudaErrorNotSupported : cudaErrorInvalidValue,
            "array format %#x is not supported", format);
    *result = (struct cudaChannelFormatDesc){bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
                                             channels > 3 ? bits : 0, kind};
    return cudaSuccess;
}

static void give_format(struct cudaChannelFormatDesc format, CUarray_format *result,
                        unsigned *channels) {
    *channels = format.w ? 4 : format.z ? 3 : format.y ? 2 : 1;
    *result = format.f + NORMALIZED_SHIFT;
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++)
        if (formats[i].kind == format.f && formats[i].bits == format.x) *result = formats[i].format;
}

static cudaError_t read_shape(const CUDA_ARRAY3D_DESCRIPTOR *shape,
                              struct cudaChannelFormatDesc *format, struct cudaExtent *extent) {
    VALID(shape);
    *extent = (struct cudaExtent){shape->Width, shape->Height, shape->Depth};
    return driver_channel_format(shape->Format, shape->NumChannels, format);
}

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent;
    TRY(read_shape(shape, &format, &extent));
    return cudaMalloc3DArray((cudaArray_t *)array, &format, extent, shape->Flags);
}

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
    VALID(shape);
    return cuArray3DCreate(array, &(CUDA_ARRAY3D_DESCRIPTOR){shape->Width, shape->Height, 0,
                                                             shape->Format, shape->NumChannels, 0});
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *shape,
                                unsigned levels) {
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent;
    TRY(read_shape(shape, &format, &extent));
    return cudaMallocMipmappedArray((cudaMipmappedArray_t *)mipmap, &format, extent, levels,
                                    shape->Flags);
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array) {
    VALID(shape);
    FIND(struct array, found_array, HANDLE_ARRAY, array);
    struct cudaExtent extent = found_array->extent;
    shape->Width = extent.width;
    shape->Height = extent.height;
    shape->Depth = extent.depth;
    shape->Flags = found_array->flags;
    give_format(found_array->format, &shape->Format, &shape->NumChannels);
    return CUDA_SUCCESS;
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array) {
    CUDA_ARRAY3D_DESCRIPTOR whole;
    TRY(cuArray3DGetDescriptor(&whole, array));
    VALID(shape && !whole.Depth);
    *shape = (CUDA_ARRAY_DESCRIPTOR){whole.Width, whole.Height, whole.Format, whole.NumChannels};
    return CUDA_SUCCESS;
}

CUresult cuArrayGetPlane(CUarray *plane, CUarray array, unsigned index) {
    return cudaArrayGetPlane((cudaArray_t *)plane, (cudaArray_t)array, index);
}

CUresult cuArrayDestroy(CUarray array) {
    REQUIRE(array, cudaErrorInvalidResourceHandle, "the array is null");
    return cudaFreeArray((cudaArray_t)array);
}

CUresult cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap, unsigned level) {
    return cudaGetMipmappedArrayLevel((cudaArray_t *)array, (cudaMipmappedArray_t)mipmap, level);
}
CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
    return cudaFreeMipmappedArray((cudaMipmappedArray_t)mipmap);
}

/* In each API the two kinds of array are laid out alike, and linear memory is the start of pitched
 * memory, with its size in the place of the width. */
static cudaError_t read_resource(const CUDA_RESOURCE_DESC *resource,
                                 struct cudaResourceDesc *result) {
    VALID(resource);
    __typeof__(resource->res.pitch2D) memory = resource->res.pitch2D;
    *result = (struct cudaResourceDesc){
        .resType = resource->resType,
        .res.pitch2D = {
            POINTER(memory.devPtr), {0}, memory.width, memory.height, memory.pitchInBytes}};
    if (resource->resType < CU_RESOURCE_TYPE_LINEAR) return cudaSuccess;
    return driver_channel_format(memory.format, memory.numChannels, &result->res.pitch2D.desc);
}

static cudaError_t give_resource(cudaError_t (*get)(struct cudaResourceDesc *, unsigned long long),
                                 unsigned long long object, CUDA_RESOURCE_DESC *result) {
    VALID(result);
    struct cudaResourceDesc resource;
    TRY(get(&resource, object));
    __typeof__(resource.res.pitch2D) memory = resource.res.pitch2D;
    *result = (CUDA_RESOURCE_DESC){.resType = resource.resType,
                                   .res.pitch2D = {(uintptr_t)memory.devPtr, 0, 0, memory.width,
                                                   memory.height, memory.pitchInBytes}};
    if (resource.resType >= cudaResourceTypeLinear)
        give_format(memory.desc, &result->res.pitch2D.format, &result->res.pitch2D.numChannels);
    return cudaSuccess;
}

/* The driver API normalizes whatever can be, unless told not to. */
static bool has_narrow_integers(const struct cudaResourceDesc *resource,
                                const CUDA_RESOURCE_VIEW_DESC *view) {
    if (view && view->format) return view->format <= CU_RES_VIEW_FORMAT_SINT_4X16;
    struct cudaChannelFormatDesc format = resource->res.linear.desc;
    cudaArray_t array = resource->res.array.array;
    if (resource->resType == cudaResourceTypeMipmappedArray)
        cudaGetMipmappedArrayLevel(&array, resource->res.mipmap.mipmap, 0);
    if (resource->resType < cudaResourceTypeLinear) cudaGetChannelDesc(&format, array);
    return format.f != cudaChannelFormatKindFloat && format.x < 32;
}

#define COPY_SHARED_MEMBERS(to, from)                                                              \
    for (int i = 0; i < 3; i++) (to).addressMode[i] = (from).addressMode[i];                       \
    memcpy((to).borderColor, (from).borderColor, sizeof(to).borderColor);                          \
    (to).filterMode = (from).filterMode;                                                           \
    (to).maxAnisotropy = (from).maxAnisotropy;                                                     \
    (to).mipmapFilterMode = (from).mipmapFilterMode;                                               \
    (to).mipmapLevelBias = (from).mipmapLevelBias;                                                 \
    (to).minMipmapLevelClamp = (from).minMipmapLevelClamp;                                         \
    (to).maxMipmapLevelClamp = (from).maxMipmapLevelClamp

CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
    VALID(sampling);
    struct cudaResourceDesc source;
    TRY(read_resource(resource, &source));
    unsigned flags = sampling->flags;
    struct cudaTextureDesc converted = {
        .readMode = !(flags & CU_TRSF_READ_AS_INTEGER) && has_narrow_integers(&source, view),
        .sRGB = !!(flags & CU_TRSF_SRGB),
        .normalizedCoords = !!(flags & CU_TRSF_NORMALIZED_COORDINATES),
        .disableTrilinearOptimization = !!(flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION),
        .seamlessCubemap = !!(flags & CU_TRSF_SEAMLESS_CUBEMAP)};
    COPY_SHARED_MEMBERS(converted, *sampling);
    return cudaCreateTextureObject(texture, &source, &converted,
                                   AS(const struct cudaResourceViewDesc, view));
}

CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *sampling, CUtexObject texture) {
    VALID(sampling);
    struct cudaTextureDesc kept;
    struct cudaResourceDesc source;
    TRY(cudaGetTextureObjectTextureDesc(&kept, texture));
    TRY(cudaGetTextureObjectResourceDesc(&source, texture));
    *sampling = (CUDA_TEXTURE_DESC){
        .flags =
            (!kept.readMode && has_narrow_integers(&source, NULL) ? CU_TRSF_READ_AS_INTEGER : 0) |
            (kept.sRGB ? CU_TRSF_SRGB : 0) |
            (kept.normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
            (kept.disableTrilinearOptimization ? CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0) |
            (kept.seamlessCubemap ? CU_TRSF_SEAMLESS_CUBEMAP : 0)};
    COPY_SHARED_MEMBERS(*sampling, kept);
    return CUDA_SUCCESS;
}

CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject texture) {
    return give_resource(cudaGetTextureObjectResourceDesc, texture, resource);
}
CUresult cuTexObjectGetResourceViewDesc(CUDA_RESOURCE_VIEW_DESC *view, CUtexObject texture) {
    return cudaGetTextureObjectResourceViewDesc(AS(struct cudaResourceViewDesc, view), texture);
}
CUresult cuTexObjectDestroy(CUtexObject texture) { return cudaDestroyTextureObject(texture); }

CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource) {
    struct cudaResourceDesc source;
    TRY(read_resource(resource, &source));
    return cudaCreateSurfaceObject(surface, &source);
}

CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject surface) {
    return give_resource(cudaGetSurfaceObjectResourceDesc, surface, resource);
}
CUresult cuSurfObjectDestroy(CUsurfObject surface) { return cudaDestroySurfaceObject(surface); }
