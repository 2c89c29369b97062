/* Arrays. Textures are sampled in software, so an array is plain device memory with dense rows. */
#pragma once

#include "runtime/core/transfer.h"
#include "support/texture_abi.h"

struct array {
    struct resource resource;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; /* as the program gave it, so with 0 for an axis that it lacks */
    unsigned flags;
    bool is_part;               /* of a mipmap or of a planar array, which owns it */
    struct allocation *storage; /* NULL for a planar array */
    struct array *planes[2];
};

struct mipmap {
    struct resource resource;
    unsigned level_count;
    struct array *levels[TEXTURE_MAX_LEVELS];
};

/* What the sampler needs to know of a channel format. */
struct texel {
    enum texel_kind kind;
    unsigned channels, channel_size;
    bool is_normalized; /* always read as floats */
};

cudaError_t texel_describe(struct cudaChannelFormatDesc format, struct texel *texel);

cudaError_t array_create(struct context *context, struct cudaChannelFormatDesc format,
                         struct cudaExtent extent, unsigned flags, struct array **array);
cudaError_t mipmap_create(struct context *context, struct cudaChannelFormatDesc format,
                          struct cudaExtent extent, unsigned levels, unsigned flags,
                          struct mipmap **mipmap);
/* No work may still use them. */
void array_destroy(struct array *array);
void mipmap_destroy(struct mipmap *mipmap);

struct texture_level array_level(const struct array *array);
/* These two take the user's handle. x and the width count bytes, and the box must lie inside. */
cudaError_t array_element_size(const void *handle, size_t *size);
cudaError_t array_span(const void *handle, struct cudaPos at, struct cudaExtent extent,
                       struct span *span);
