/* Texture and surface objects: the device address of a descriptor of support/texture_abi.h. */
#include "runtime/core/array.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct texture {
    struct resource resource;
    enum handle_kind kind;
    struct allocation *descriptor;
    struct cudaResourceDesc source;
    struct cudaTextureDesc sampling;
    struct cudaResourceViewDesc view;
};

/* What a resource holds. */
struct contents {
    struct texture_descriptor descriptor;
    struct texel texel;
    unsigned array_flags;
};

static cudaError_t describe_linear(const struct cudaResourceDesc *source,
                                   struct contents *contents) {
    /* The two forms start alike. */
    const struct allocation *allocation = memory_find(source->res.linear.devPtr);
    VALID(allocation);
    TRY(texel_describe(source->res.linear.desc, &contents->texel));
    const struct cudaDeviceProp *limits = &allocation->device->properties;
    size_t size = contents->texel.channels * contents->texel.channel_size;
    uintptr_t address = (uintptr_t)allocation->device_address +
                        memory_offset(allocation, source->res.linear.devPtr);
    VALID(address % size == 0);
    size_t width = MIN(source->res.linear.sizeInBytes / size, (size_t)limits->maxTexture1DLinear),
           height = 1, pitch = 0;
    if (source->resType == cudaResourceTypePitch2D) {
        width = source->res.pitch2D.width;
        height = source->res.pitch2D.height;
        pitch = source->res.pitch2D.pitchInBytes;
        VALID(width <= (size_t)limits->maxTexture2DLinear[0] &&
              height <= (size_t)limits->maxTexture2DLinear[1] &&
              pitch <= (size_t)limits->maxTexture2DLinear[2]);
        VALID(pitch % limits->texturePitchAlignment == 0 && pitch >= width * size);
    }
    VALID(width && height);
    contents->descriptor.levels[0] = (struct texture_level){address, 0, pitch, width, height, 1};
    return cudaSuccess;
}

static cudaError_t describe_levels(struct array *const *levels, unsigned count,
                                   struct contents *contents) {
    TRY(texel_describe(levels[0]->format, &contents->texel));
    contents->descriptor.level_count = count;
    contents->array_flags = levels[0]->flags;
    for (unsigned i = 0; i < count; i++) contents->descriptor.levels[i] = array_level(levels[i]);
    return cudaSuccess;
}

static cudaError_t describe_resource(const struct cudaResourceDesc *source,
                                     struct contents *contents) {
    *contents = (struct contents){.descriptor = {.version = TEXTURE_ABI_VERSION, .level_count = 1}};
    VALID(source && (unsigned)source->resType <= cudaResourceTypePitch2D);
    if (source->resType == cudaResourceTypeArray) {
        FIND(struct array, array, HANDLE_ARRAY, source->res.array.array);
        return describe_levels(&array, 1, contents);
    }
    if (source->resType != cudaResourceTypeMipmappedArray) return describe_linear(source, contents);
    FIND(struct mipmap, mipmap, HANDLE_MIPMAP, source->res.mipmap.mipmap);
    return describe_levels(mipmap->levels, mipmap->level_count, contents);
}

static cudaError_t reinterpret(enum cudaResourceViewFormat format, struct texel *texel) {
    /* Each has formats of 1, 2 and 4 channels, in the order of the enumeration. */
    static const struct texel types[] = {{TEXEL_UNSIGNED, 0, 1, false}, {TEXEL_SIGNED, 0, 1, false},
                                         {TEXEL_UNSIGNED, 0, 2, false}, {TEXEL_SIGNED, 0, 2, false},
                                         {TEXEL_UNSIGNED, 0, 4, false}, {TEXEL_SIGNED, 0, 4, false},
                                         {TEXEL_FLOAT, 0, 2, false},    {TEXEL_FLOAT, 0, 4, false}};
    if (format == cudaResViewFormatNone) return cudaSuccess;
    REQUIRE((unsigned)format <= cudaResViewFormatFloat4, cudaErrorNotSupported,
            "block-compressed views are not supported");
    struct texel viewed = types[(format - 1) / 3];
    viewed.channels = 1 << (format - 1) % 3;
    VALID(viewed.channels * viewed.channel_size == texel->channels * texel->channel_size);
    *texel = viewed;
    return cudaSuccess;
}

static cudaError_t apply_view(const struct cudaResourceViewDesc *view, struct contents *contents) {
    struct texture_descriptor *descriptor = &contents->descriptor;
    VALID(view->firstMipmapLevel <= view->lastMipmapLevel &&
          view->lastMipmapLevel < descriptor->level_count);
    descriptor->level_count = view->lastMipmapLevel - view->firstMipmapLevel + 1;
    memmove(descriptor->levels, descriptor->levels + view->firstMipmapLevel,
            descriptor->level_count * sizeof *descriptor->levels);
    unsigned faces = contents->array_flags & cudaArrayCubemap ? CUBE_FACES : 1;
    for (unsigned i = 0; contents->array_flags & cudaArrayLayered && i < descriptor->level_count;
         i++) {
        struct texture_level *level = &descriptor->levels[i];
        VALID(view->firstLayer <= view->lastLayer && view->lastLayer < level->slices / faces);
        level->address += view->firstLayer * faces * level->slice_pitch;
        level->slices = (view->lastLayer - view->firstLayer + 1) * faces;
    }
    return reinterpret(view->format, &contents->texel);
}

static cudaError_t apply_sampling(const struct cudaTextureDesc *sampling, bool is_fetched,
                                  struct contents *contents) {
    struct texture_descriptor *descriptor = &contents->descriptor;
    struct texel texel = contents->texel;
    VALID((unsigned)sampling->filterMode <= cudaFilterModeLinear &&
          (unsigned)sampling->readMode <= cudaReadModeNormalizedFloat);
    bool normalizes = texel.kind != TEXEL_FLOAT &&
                      (sampling->readMode == cudaReadModeNormalizedFloat || texel.is_normalized);
    REQUIRE(sampling->readMode == cudaReadModeElementType || texel.channel_size < 4,
            cudaErrorInvalidNormSetting, "channels of 32 bits cannot be normalized");
    REQUIRE(!sampling->filterMode || is_fetched || normalizes || texel.kind == TEXEL_FLOAT,
            cudaErrorInvalidFilterSetting, "integers cannot be filtered");
    descriptor->flags =
        (normalizes ? TEXTURE_NORMALIZED_VALUES : 0) | (sampling->sRGB ? TEXTURE_SRGB : 0);
    if (is_fetched) return cudaSuccess;

    descriptor->flags |= (sampling->normalizedCoords ? TEXTURE_NORMALIZED_COORDINATES : 0) |
                         (sampling->filterMode ? TEXTURE_LINEAR : 0) |
                         (sampling->mipmapFilterMode ? TEXTURE_LINEAR_MIPMAP : 0) |
                         (sampling->seamlessCubemap ? TEXTURE_SEAMLESS_CUBEMAP : 0);
    for (int axis = 0; axis < 3; axis++) {
        VALID((unsigned)sampling->addressMode[axis] <= cudaAddressModeBorder);
        descriptor->address_mode[axis] = sampling->addressMode[axis];
    }
    memcpy(descriptor->border, sampling->borderColor, sizeof descriptor->border);
    descriptor->level_bias = sampling->mipmapLevelBias;
    descriptor->least_level = sampling->minMipmapLevelClamp;
    descriptor->greatest_level = sampling->maxMipmapLevelClamp;
    return cudaSuccess;
}

static void destroy(struct resource *resource) {
    struct texture *texture = (struct texture *)resource;
    if (texture->descriptor) {
        handle_remove(texture->kind, texture->descriptor->address, texture);
        memory_free(texture->descriptor);
    }
    context_disown(resource);
    free(texture);
}

static cudaError_t create(struct texture model, struct contents *contents,
                          unsigned long long *handle) {
    CURRENT_CONTEXT(context);
    struct texture *made = malloc(sizeof *made);
    ALLOCATED(made);
    *made = model;
    context_own(context, &made->resource, destroy);
    struct texture_descriptor *descriptor = &contents->descriptor;
    descriptor->kind = contents->texel.kind;
    descriptor->channels = contents->texel.channels;
    descriptor->channel_size = contents->texel.channel_size;
    cudaError_t error = memory_allocate(NULL, context->device, MEMORY_DEVICE, ORIGIN_ARRAY,
                                        sizeof *descriptor, &made->descriptor);
    if (!error) error = HSA(memory_copy, made->descriptor->address, descriptor, sizeof *descriptor);
    if (!error) error = handle_add(made->kind, made->descriptor->address, made);
    if (error)
        destroy(&made->resource);
    else
        *handle = (uintptr_t)made->descriptor->address;
    return error;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view) {
    VALID(texture && sampling);
    struct contents contents;
    TRY(describe_resource(resource, &contents));
    VALID(!view || resource->resType <= cudaResourceTypeMipmappedArray);
    if (view) TRY(apply_view(view, &contents));
    TRY(apply_sampling(sampling, resource->resType == cudaResourceTypeLinear, &contents));
    struct texture model = {.kind = HANDLE_TEXTURE, .source = *resource, .sampling = *sampling};
    if (view) model.view = *view;
    return create(model, &contents, texture);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const struct cudaResourceDesc *resource) {
    VALID(surface && resource && resource->resType == cudaResourceTypeArray);
    struct contents contents;
    TRY(describe_resource(resource, &contents));
    return create((struct texture){.kind = HANDLE_SURFACE, .source = *resource}, &contents,
                  surface);
}

static cudaError_t find(enum handle_kind kind, unsigned long long handle,
                        struct texture **texture) {
    *texture = handle_find(kind, (void *)handle);
    REQUIRE(*texture, cudaErrorInvalidValue, "%#llx is no live object", handle);
    return context_check((*texture)->resource.context);
}

static cudaError_t destroy_handle(enum handle_kind kind, unsigned long long handle) {
    if (!handle) return cudaSuccess;
    struct texture *texture;
    TRY(find(kind, handle, &texture));
    memory_await_users(texture->descriptor);
    TRY(find(kind, handle, &texture));
    destroy(&texture->resource);
    return cudaSuccess;
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return destroy_handle(HANDLE_TEXTURE, texture);
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return destroy_handle(HANDLE_SURFACE, surface);
}

/* The body of a function that gives a member of an object. */
#define GIVE_MEMBER(kind, handle, result, member)                                                  \
    struct texture *found;                                                                         \
    TRY(find(kind, handle, &found));                                                               \
    VALID(result);                                                                                 \
    *result = found->member;                                                                       \
    return cudaSuccess

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t texture) {
    GIVE_MEMBER(HANDLE_TEXTURE, texture, resource, source);
}
cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t texture) {
    GIVE_MEMBER(HANDLE_TEXTURE, texture, sampling, sampling);
}
cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *view,
                                                 cudaTextureObject_t texture) {
    GIVE_MEMBER(HANDLE_TEXTURE, texture, view, view);
}
cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface) {
    GIVE_MEMBER(HANDLE_SURFACE, surface, resource, source);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *width,
                                                 const struct cudaChannelFormatDesc *format,
                                                 int device) {
    VALID(width && format);
    FIND_DEVICE(found, device);
    TRY(texel_describe(*format, &(struct texel){0}));
    *width = found->properties.maxTexture1DLinear;
    return cudaSuccess;
}
