/* What the runtime and the software sampler agree on. A texture or surface object is the device
 * address of a descriptor, which the runtime writes once and kernels only read. Stored programs
 * depend on every offset here, and the runtime zeroes the reserved fields. */
#pragma once

#include <stdint.h>

enum { TEXTURE_ABI_VERSION = 1, TEXTURE_MAX_LEVELS = 18, CUBE_FACES = 6 };

/* The first three of these enums have the values of CUDA's own. */
enum texel_kind { TEXEL_SIGNED, TEXEL_UNSIGNED, TEXEL_FLOAT };
enum texture_address { TEXTURE_WRAP, TEXTURE_CLAMP, TEXTURE_MIRROR, TEXTURE_BORDER };
enum surface_boundary { SURFACE_ZERO, SURFACE_CLAMP, SURFACE_TRAP };

enum texture_flag {
    TEXTURE_NORMALIZED_COORDINATES = 1 << 0,
    TEXTURE_NORMALIZED_VALUES = 1 << 1, /* integer texels read as floats in [0, 1] or [-1, 1] */
    TEXTURE_LINEAR = 1 << 2,
    TEXTURE_LINEAR_MIPMAP = 1 << 3,
    TEXTURE_SRGB = 1 << 4,
    TEXTURE_SEAMLESS_CUBEMAP = 1 << 5,
};

/* Texel (x, y, slice) lies at address + slice * slice_pitch + y * row_pitch + x * its size. */
struct texture_level {
    uint64_t address, slice_pitch;
    uint32_t row_pitch;
    /* Each at least 1. Slices are the depth, or the layers, or six faces for each layer. */
    uint32_t width, height, slices;
};

struct texture_descriptor {
    uint32_t version;
    uint32_t flags;           /* enum texture_flag */
    uint32_t kind;            /* enum texel_kind */
    uint32_t channel_size;    /* 1, 2 or 4 bytes */
    uint32_t channels;        /* 1, 2 or 4 */
    uint32_t address_mode[3]; /* enum texture_address, as the program gave it */
    float border[4];          /* as the program gave it */
    float level_bias, least_level, greatest_level;
    uint32_t level_count; /* 1 without mipmaps. Only these levels need be allocated. */
    uint32_t reserved[8];
    struct texture_level levels[TEXTURE_MAX_LEVELS];
};
_Static_assert(sizeof(struct texture_descriptor) == 96 + 32 * TEXTURE_MAX_LEVELS, "a stored ABI");
