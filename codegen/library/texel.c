/* The formats of texels, and unfiltered access to textures and surfaces. */
#include "codegen/library/texel.h"

#include "codegen/library/warp.h"

typedef int32_t signed_texel __attribute__((ext_vector_type(4)));
typedef uint32_t word_pair __attribute__((ext_vector_type(2)));
typedef uint16_t short_channels __attribute__((ext_vector_type(4)));
typedef _Float16 half_channels __attribute__((ext_vector_type(4)));
typedef uint8_t byte_channels __attribute__((ext_vector_type(4)));

float __powf(float x, float y);

static const texel CHANNEL_NUMBERS = {0, 1, 2, 3};

static texel load(const GLOBAL char *address, uint32_t size) {
    texel bits = 0;
    switch (size) {
    case 1: bits.x = *(const GLOBAL uint8_t *)address; break;
    case 2: bits.x = *(const GLOBAL uint16_t *)address; break;
    case 4: bits.x = *(const GLOBAL uint32_t *)address; break;
    case 8: bits.xy = *(const GLOBAL word_pair *)address; break;
    default: bits = *(const GLOBAL texel *)address;
    }
    return bits;
}

/* Channels of 8 or 16 bits, each in a word of its own. */
static texel widen(texture *t, texel bits) {
    if (t->kind == TEXEL_FLOAT)
        return (texel) __builtin_convertvector((half_channels)bits.xy, reals);
    texel channels =
        t->channel_size == 1
            ? __builtin_convertvector(__builtin_bit_cast(byte_channels, (uint32_t)bits.x), texel)
            : __builtin_convertvector((short_channels)bits.xy, texel);
    int32_t unused = 32 - 8 * t->channel_size;
    return t->kind == TEXEL_SIGNED ? (texel)((signed_texel)(channels << unused) >> unused)
                                   : channels;
}

/* Keeps eight significant bits, which matches what an H200 gave for the values that were tried. */
static float from_srgb(float value) {
    float linear =
        value <= 0.04045F ? value * (1 / 12.92F) : __powf((value + 0.055F) * (1 / 1.055F), 2.4F);
    return __builtin_bit_cast(float, (__builtin_bit_cast(uint32_t, linear) + 0x8000) & 0xffff0000);
}

/* One Newton step makes the product the correctly rounded quotient. */
static reals normalize(texture *t, texel channels) {
    float largest = (float)((1U << (8 * t->channel_size - (t->kind == TEXEL_SIGNED))) - 1);
    reals divisor = largest, reciprocal = __builtin_amdgcn_rcpf(largest);
    reals whole =
        __builtin_elementwise_max(__builtin_convertvector((signed_texel)channels, reals), -divisor);
    reals value = whole * reciprocal;
    value = __builtin_elementwise_fma(__builtin_elementwise_fma(-value, divisor, whole), reciprocal,
                                      value);
    if (t->flags & TEXTURE_SRGB && t->kind == TEXEL_UNSIGNED && t->channel_size == 1)
        for (int i = 0; i < 3; i++) value[i] = from_srgb(value[i]);
    return value;
}

texel __carmine_texel_read(texture *t, texture_level *level, uint32_t x, uint32_t y,
                           uint32_t slice) {
    uint32_t size = t->channel_size * t->channels;
    texel bits = load(row_address(level, y, slice) + (uint64_t)x * size, size);
    if (t->channel_size == 4) return bits;
    bits = widen(t, bits);
    bool normalized = t->kind != TEXEL_FLOAT && t->flags & TEXTURE_NORMALIZED_VALUES;
    return normalized ? (texel)normalize(t, bits) : bits;
}

texel __carmine_texel_border(texture *t) {
    reals colour = {t->border[0], t->border[1], t->border[2], t->border[3]};
    return (texel)colour & (texel)(CHANNEL_NUMBERS < t->channels);
}

texel __carmine_texture_fetch(unsigned long long handle, int x, int y, int slice) {
    texture *t = texture_of(handle);
    texture_level *level = t->levels;
    if ((uint32_t)x >= level->width || (uint32_t)y >= level->height ||
        (uint32_t)slice >= level->slices)
        return (texel)0;
    return __carmine_texel_read(t, level, x, y, slice);
}

static int clamp(int value, int last) { return value < 0 ? 0 : value > last ? last : value; }

void *__carmine_surface_address(unsigned long long handle, int x_bytes, int y, int slice, int size,
                                int boundary) {
    texture *t = texture_of(handle);
    texture_level *level = t->levels;
    int last_x = ((int)(level->width * t->channel_size * t->channels) - size) & -size;
    int near_x = clamp(x_bytes, last_x), near_y = clamp(y, level->height - 1);
    int near_slice = clamp(slice, level->slices - 1);
    bool outside = near_x != x_bytes || near_y != y || near_slice != slice;
    if (x_bytes & (size - 1) || (outside && boundary == SURFACE_TRAP)) __carmine_trap();
    if (last_x < 0 || (outside && boundary == SURFACE_ZERO)) return NULL;
    return (void *)(row_address(level, near_y, near_slice) + near_x);
}

/* PTX's suld and sust, at an address that the function above gave. */
texel __carmine_surface_load(const char *address, int size) {
    return address ? load((const GLOBAL char *)address, size) : (texel)0;
}

void __carmine_surface_store(char *address, int size, texel bits) {
    if (address) __builtin_memcpy(address, &bits, size);
}
