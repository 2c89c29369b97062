/* Reading one texel, which is all that the sampler knows of memory and formats. */
#pragma once

#include "codegen/library/library.h"
#include "include/carmine/sampler.h"
#include "support/texture_abi.h"

typedef const CONSTANT struct texture_descriptor texture;
typedef const CONSTANT struct texture_level texture_level;
typedef __carmine_texel texel;
typedef __carmine_point reals;

static inline texture *texture_of(unsigned long long handle) { return (texture *)handle; }

static inline GLOBAL char *row_address(texture_level *level, uint32_t y, uint32_t slice) {
    return (GLOBAL char *)(level->address + slice * level->slice_pitch +
                           (uint64_t)y * level->row_pitch);
}

/* Whether texels are read as floats, which alone can be filtered. */
static inline bool texture_gives_reals(texture *t) {
    return t->kind == TEXEL_FLOAT || t->flags & TEXTURE_NORMALIZED_VALUES;
}

/* A texel within the level, converted as the texture says. */
texel __carmine_texel_read(texture *t, texture_level *level, uint32_t x, uint32_t y,
                           uint32_t slice);

/* What lies outside a texture in border mode. */
texel __carmine_texel_border(texture *t);
