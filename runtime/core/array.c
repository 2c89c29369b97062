#include "runtime/core/array.h"

#include <sys/param.h>

enum { NORMALIZED_KINDS = 6 };

cudaError_t texel_describe(struct cudaChannelFormatDesc format, struct texel *texel) {
    const int bits[] = {format.x, format.y, format.z, format.w};
    unsigned channels = 1;
    while (channels < 4 && bits[channels] == format.x) channels++;
    bool is_regular = channels != 3 && (format.x == 8 || format.x == 16 || format.x == 32);
    for (unsigned i = channels; i < 4; i++) is_regular &= !bits[i];
    *texel = (struct texel){(enum texel_kind)format.f, channels, format.x / 8, false};

    unsigned normalized = format.f - cudaChannelFormatKindUnsignedNormalized8X1;
    if (normalized < 2 * NORMALIZED_KINDS) {
        texel->kind = normalized < NORMALIZED_KINDS ? TEXEL_UNSIGNED : TEXEL_SIGNED;
        texel->is_normalized = true;
        is_regular &=
            channels == 1u << normalized % 3 && texel->channel_size == 1 + normalized / 3 % 2;
    } else {
        REQUIRE((unsigned)format.f <= cudaChannelFormatKindNone, cudaErrorNotSupported,
                "a packed, block-compressed or planar format cannot be sampled");
        is_regular &= format.f != cudaChannelFormatKindNone &&
                      (format.f != cudaChannelFormatKindFloat || format.x > 8);
    }
    REQUIRE(is_regular, cudaErrorInvalidChannelDescriptor,
            "there is no format with channels of %d, %d, %d and %d bits of kind %d", format.x,
            format.y, format.z, format.w, format.f);
    return cudaSuccess;
}

static size_t element_size(struct cudaChannelFormatDesc format) {
    return (format.x + format.y + format.z + format.w) / 8;
}

static bool fits(struct cudaExtent extent, int width, int height, int depth) {
    return extent.width <= (size_t)width && extent.height <= (size_t)height &&
           extent.depth <= (size_t)depth;
}

static cudaError_t check_shape(const struct cudaDeviceProp *limits, struct cudaExtent extent,
                               unsigned flags) {
    REQUIRE(!(flags & (cudaArraySparse | cudaArrayDeferredMapping)), cudaErrorNotSupported,
            "sparse arrays and deferred mapping are not supported");
    VALID(extent.width &&
          !(flags & ~(cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                      cudaArrayTextureGather | cudaArrayColorAttachment)));
    VALID(!(flags & cudaArrayTextureGather) || (extent.height && !extent.depth));
    const int *layered = limits->maxTexture2DLayered, *solid = limits->maxTexture3D,
              *deep = limits->maxTexture3DAlt;
    if (flags & cudaArrayCubemap) {
        VALID(extent.width == extent.height && extent.depth && extent.depth % CUBE_FACES == 0);
        VALID(fits(extent, limits->maxTextureCubemap, limits->maxTextureCubemap,
                   flags & cudaArrayLayered ? limits->maxTextureCubemapLayered[1] : CUBE_FACES));
    } else if (flags & cudaArrayLayered) {
        VALID(extent.depth && fits(extent, layered[0], layered[1], layered[2]));
    } else if (extent.depth) {
        VALID(extent.height && (fits(extent, solid[0], solid[1], solid[2]) ||
                                fits(extent, deep[0], deep[1], deep[2])));
    } else {
        VALID(fits(extent, limits->maxTexture2D[0], limits->maxTexture2D[1], 0));
    }
    return cudaSuccess;
}

static void destroy_array(struct resource *resource) { array_destroy((struct array *)resource); }
static void destroy_mipmap(struct resource *resource) { mipmap_destroy((struct mipmap *)resource); }

/* NV12 is a plane of brightness, and one of colour pairs with half the width and height. */
static cudaError_t create_nv12(struct context *context, struct array model, struct array **array) {
    struct cudaExtent extent = model.extent;
    VALID(extent.height && !extent.depth && extent.width % 2 == 0 && extent.height % 2 == 0);
    struct array *made = handle_new(HANDLE_ARRAY, sizeof *made);
    ALLOCATED(made);
    *made = model;
    for (int i = 0; i < 2; i++) {
        struct cudaChannelFormatDesc format = {8, 8 * i, 0, 0, cudaChannelFormatKindUnsigned};
        cudaError_t error = array_create(
            context, format, (struct cudaExtent){extent.width >> i, extent.height >> i, 0},
            model.flags, &made->planes[i]);
        if (error) array_destroy(made);
        TRY(error);
        made->planes[i]->is_part = true;
    }
    context_own(context, &made->resource, destroy_array);
    *array = made;
    return cudaSuccess;
}

cudaError_t array_create(struct context *context, struct cudaChannelFormatDesc format,
                         struct cudaExtent extent, unsigned flags, struct array **array) {
    if (format.f == cudaChannelFormatKindNV12)
        return create_nv12(
            context, (struct array){.format = format, .extent = extent, .flags = flags}, array);
    TRY(texel_describe(format, &(struct texel){0}));
    TRY(check_shape(&context->device->properties, extent, flags));
    struct array *made = handle_new(HANDLE_ARRAY, sizeof *made);
    ALLOCATED(made);
    *made = (struct array){.format = format, .extent = extent, .flags = flags};
    size_t size =
        element_size(format) * extent.width * MAX(extent.height, 1) * MAX(extent.depth, 1);
    cudaError_t error =
        memory_allocate(NULL, context->device, MEMORY_DEVICE, ORIGIN_ARRAY, size, &made->storage);
    if (error) {
        handle_delete(HANDLE_ARRAY, made);
        return error;
    }
    context_own(context, &made->resource, destroy_array);
    *array = made;
    return cudaSuccess;
}

void array_destroy(struct array *array) {
    if (array->storage) memory_free(array->storage);
    for (int i = 0; i < 2; i++)
        if (array->planes[i]) array_destroy(array->planes[i]);
    context_disown(&array->resource);
    handle_delete(HANDLE_ARRAY, array);
}

static size_t halve(size_t size) { return size > 1 ? size / 2 : size; }

cudaError_t mipmap_create(struct context *context, struct cudaChannelFormatDesc format,
                          struct cudaExtent extent, unsigned levels, unsigned flags,
                          struct mipmap **mipmap) {
    struct mipmap *made = handle_new(HANDLE_MIPMAP, sizeof *made);
    ALLOCATED(made);
    bool is_solid = !(flags & (cudaArrayLayered | cudaArrayCubemap));
    /* As on NVIDIA, the count is clamped to the levels that there can be. */
    for (bool can_shrink = true; can_shrink && made->level_count < MAX(levels, 1);) {
        cudaError_t error =
            array_create(context, format, extent, flags, &made->levels[made->level_count]);
        if (error) {
            mipmap_destroy(made);
            return error;
        }
        made->levels[made->level_count++]->is_part = true;
        can_shrink = extent.width > 1 || extent.height > 1 || (is_solid && extent.depth > 1);
        extent = (struct cudaExtent){halve(extent.width), halve(extent.height),
                                     is_solid ? halve(extent.depth) : extent.depth};
    }
    context_own(context, &made->resource, destroy_mipmap);
    *mipmap = made;
    return cudaSuccess;
}

void mipmap_destroy(struct mipmap *mipmap) {
    while (mipmap->level_count) array_destroy(mipmap->levels[--mipmap->level_count]);
    context_disown(&mipmap->resource);
    handle_delete(HANDLE_MIPMAP, mipmap);
}

struct texture_level array_level(const struct array *array) {
    size_t pitch = element_size(array->format) * array->extent.width,
           height = MAX(array->extent.height, 1);
    return (struct texture_level){
        (uintptr_t)array->storage->address, pitch * height, pitch, array->extent.width, height,
        MAX(array->extent.depth, 1)};
}

cudaError_t array_element_size(const void *handle, size_t *size) {
    FIND(struct array, array, HANDLE_ARRAY, handle);
    *size = element_size(array->format);
    return cudaSuccess;
}

static bool lies_inside(size_t start, size_t size, size_t limit) {
    return start <= limit && size <= limit - start;
}

cudaError_t array_span(const void *handle, struct cudaPos at, struct cudaExtent extent,
                       struct span *span) {
    FIND(struct array, array, HANDLE_ARRAY, handle);
    REQUIRE(array->storage, cudaErrorNotSupported, "a planar array is copied by its planes");
    struct texture_level level = array_level(array);
    REQUIRE(lies_inside(at.x, extent.width, level.row_pitch) &&
                lies_inside(at.y, extent.height, level.height) &&
                lies_inside(at.z, extent.depth, level.slices),
            cudaErrorInvalidValue, "the box leaves the array");
    *span = (struct span){array->storage->address + at.x + at.y * level.row_pitch +
                              at.z * level.slice_pitch,
                          level.row_pitch, level.slice_pitch};
    return cudaSuccess;
}
