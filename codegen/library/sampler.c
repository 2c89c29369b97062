/* Addressing and filtering of textures, as the CUDA programming guide's "Texture Fetching" defines
 * them. It is software on every GPU, because gfx942 has no image instructions. */
#include "codegen/library/lanes.h"
#include "codegen/library/texel.h"

enum { WEIGHT_BITS = 8, WEIGHT_ONE = 1 << WEIGHT_BITS, OUTSIDE = -1 };

/* The two texels around a coordinate, each an index or OUTSIDE, and the second one's weight. */
struct span {
    int first, second;
    float weight;
};

struct footprint {
    texture_level *level;
    struct span x, y, z;
    bool crosses_faces; /* x and y may then lie one texel beyond a face of a cube */
};

uint64_t amdgcn_readlane(uint64_t value, uint32_t lane) INTRINSIC("amdgcn.readlane.i64");

static int min(int a, int b) { return a < b ? a : b; }
static int max(int a, int b) { return a > b ? a : b; }
static float clamp(float x, float low, float high) {
    return __builtin_fminf(__builtin_fmaxf(x, low), high);
}

/* `index` is less than a period away from the texture. */
static int apply_mode(int index, int size, enum texture_address mode) {
    if (mode == TEXTURE_BORDER) return index >= 0 && index < size ? index : OUTSIDE;
    if (mode == TEXTURE_CLAMP) return min(max(index, 0), size - 1);
    int period = mode == TEXTURE_MIRROR ? 2 * size : size;
    index += index < 0 ? period : index >= period ? -period : 0;
    return index < size ? index : period - 1 - index;
}

/* For a coordinate in texels. Weights have eight bits, as on NVIDIA's GPUs. */
static struct span locate(float at, int size, bool linear) {
    at = __builtin_isnan(at) ? 0 : clamp(at, -1, (float)size + 1);
    if (!linear) return (struct span){.first = (int)__builtin_floorf(at)};
    int fixed = (int)__builtin_floorf(__builtin_fmaf(at, WEIGHT_ONE, 0.5F - WEIGHT_ONE * 0.5F));
    int first = fixed >> WEIGHT_BITS;
    return (struct span){first, first + 1, (float)(fixed & (WEIGHT_ONE - 1)) * (1.0F / WEIGHT_ONE)};
}

static struct span span_in_mode(struct span span, int size, enum texture_address mode) {
    return (struct span){apply_mode(span.first, size, mode), apply_mode(span.second, size, mode),
                         span.weight};
}

/* Only normalised coordinates can wrap or mirror. */
static struct span address_axis(texture *t, int axis, float at, int size, bool linear) {
    enum texture_address mode = t->address_mode[axis];
    if (t->flags & TEXTURE_NORMALIZED_COORDINATES) {
        if (mode == TEXTURE_WRAP) at -= __builtin_floorf(at);
        if (mode == TEXTURE_MIRROR) at = __builtin_fabsf(at - 2 * __builtin_rintf(at * 0.5F));
        at *= (float)size;
    } else if (mode != TEXTURE_BORDER) {
        mode = TEXTURE_CLAMP;
    }
    return span_in_mode(locate(at, size, linear), size, mode);
}

static int face_of(reals direction) {
    reals size = __builtin_elementwise_abs(direction);
    if (size.z >= size.x && size.z >= size.y) return 4 + (direction.z < 0);
    return size.y >= size.x ? 2 + (direction.y < 0) : direction.x < 0;
}

/* A vector in a face's frame: across it, down it, and out of the cube. */
static reals to_face(reals v, int face) {
    float sign = face & 1 ? -1 : 1;
    if (face < 2) return (reals){-sign * v.z, -v.y, sign * v.x, 0};
    return face < 4 ? (reals){v.x, sign * v.z, sign * v.y, 0}
                    : (reals){sign * v.x, -v.y, sign * v.z, 0};
}

static reals from_face(float across, float down, int face) {
    float sign = face & 1 ? -1 : 1;
    if (face < 2) return (reals){sign, -down, -sign * across, 0};
    return face < 4 ? (reals){across, sign, sign * down, 0}
                    : (reals){sign * across, -down, sign, 0};
}

static struct footprint address_cube(texture_level *level, reals direction, int layer, bool linear,
                                     bool seamless) {
    int face = face_of(direction), size = level->width;
    reals on_face = to_face(direction, face);
    reals at = (on_face / on_face.z + 1) * (0.5F * (float)size);
    struct footprint print = {level, locate(at.x, size, linear), locate(at.y, size, linear),
                              .z.first = layer * CUBE_FACES + face,
                              .crosses_faces = seamless && linear};
    if (!print.crosses_faces) {
        print.x = span_in_mode(print.x, size, TEXTURE_CLAMP);
        print.y = span_in_mode(print.y, size, TEXTURE_CLAMP);
    }
    return print;
}

static struct footprint address(texture *t, texture_level *level, enum __carmine_shape shape,
                                reals at, int layer, bool linear) {
    uint32_t layers = shape == __CARMINE_CUBE ? level->slices / CUBE_FACES : level->slices;
    if ((uint32_t)layer >= layers) layer = layers - 1;
    if (shape == __CARMINE_CUBE)
        return address_cube(level, at, layer, linear, t->flags & TEXTURE_SEAMLESS_CUBEMAP);

    struct footprint print = {level, address_axis(t, 0, at.x, level->width, linear),
                              .z.first = layer};
    if (shape >= __CARMINE_2D) print.y = address_axis(t, 1, at.y, level->height, linear);
    if (shape == __CARMINE_3D) print.z = address_axis(t, 2, at.z, level->slices, linear);
    return print;
}

/* Bits 0 to 2 of `corner` choose the second texel along x, y and z. */
static int index_at(struct span span, int corner) { return corner & 1 ? span.second : span.first; }
static float weight_at(struct span span, int corner) {
    return corner & 1 ? span.weight : 1 - span.weight;
}

static bool beyond_face(const struct footprint *print, int index) {
    return print->crosses_faces && (uint32_t)index >= print->level->width;
}

static texel read_corner(texture *t, const struct footprint *print, int corner) {
    int x = index_at(print->x, corner), y = index_at(print->y, corner >> 1);
    int slice = index_at(print->z, corner >> 2);
    if (beyond_face(print, x) || beyond_face(print, y)) {
        float size = (float)print->level->width;
        reals direction = from_face((float)(2 * x + 1) / size - 1, (float)(2 * y + 1) / size - 1,
                                    slice % CUBE_FACES);
        struct footprint next =
            address_cube(print->level, direction, slice / CUBE_FACES, false, false);
        x = next.x.first, y = next.y.first, slice = next.z.first;
    }
    if ((x | y | slice) < 0) return __carmine_texel_border(t);
    return __carmine_texel_read(t, print->level, x, y, slice);
}

/* Only three texels meet at a cube's vertex, and they share the weight of the fourth. The two on
 * other faces get a third each, in eight bits. */
static float corner_weight(const struct footprint *print, int corner) {
    float weight = weight_at(print->x, corner) * weight_at(print->y, corner >> 1) *
                   weight_at(print->z, corner >> 2);
    int missing = beyond_face(print, print->x.second) | beyond_face(print, print->y.second) << 1;
    if (!beyond_face(print, index_at(print->x, missing)) ||
        !beyond_face(print, index_at(print->y, missing >> 1)))
        return weight;
    float shared = weight_at(print->x, missing) * weight_at(print->y, missing >> 1);
    float third = __builtin_rintf(shared * (WEIGHT_ONE / 3.0F)) * (1.0F / WEIGHT_ONE);
    return corner == missing ? 0 : weight + (corner == (missing ^ 3) ? shared - 2 * third : third);
}

/* A sum of weighted texels. One with all the weight passes through untouched, even as integers. */
static texel blend(texel sum, texel next, float weight) {
    if (weight == 1) return next;
    return (texel)__builtin_elementwise_fma((reals)next, (reals)weight, (reals)sum);
}

static texel sample_level(texture *t, int level, enum __carmine_shape shape, reals at, int layer) {
    bool linear = t->flags & TEXTURE_LINEAR && texture_gives_reals(t);
    struct footprint print = address(t, &t->levels[level], shape, at, layer, linear);
    int corners = !linear ? 1 : shape == __CARMINE_CUBE ? 4 : 1 << shape;
    texel sum = 0;
#pragma nounroll
    for (int corner = 0; corner < corners; corner++) {
        float weight = corner_weight(&print, corner);
        if (weight != 0) sum = blend(sum, read_corner(t, &print, corner), weight);
    }
    return sum;
}

static struct span choose_levels(texture *t, float level) {
    if (t->level_count == 1) return (struct span){0};
    level = clamp(level + t->level_bias, t->least_level, t->greatest_level);
    bool linear = t->flags & TEXTURE_LINEAR_MIPMAP && texture_gives_reals(t);
    return span_in_mode(locate(level + 0.5F, t->level_count, linear), t->level_count,
                        TEXTURE_CLAMP);
}

static texel sample_levels(texture *t, enum __carmine_shape shape, reals at, int layer,
                           float level) {
    struct span levels = choose_levels(t, level);
    texel sum = 0;
#pragma nounroll
    for (int i = 0; i < (levels.weight == 0 ? 1 : 2); i++)
        sum = blend(sum, sample_level(t, index_at(levels, i), shape, at, layer),
                    weight_at(levels, i));
    return sum;
}

/* Out of line, since a kernel with a dozen copies would overflow the instruction cache. Lanes take
 * turns by their texture, so that its descriptor is read and tested in scalar registers. */
__attribute__((noinline)) static texel sample_any(uint64_t handle, enum __carmine_shape shape,
                                                  reals at, int layer, float level) {
    texel result = 0;
    for (uint64_t waiting = amdgcn_ballot(true), served; waiting; waiting &= ~served) {
        uint64_t chosen = amdgcn_readlane(handle, __builtin_ctzll(waiting));
        served = amdgcn_ballot(handle == chosen);
        if (served >> wave_lane() & 1)
            result = sample_levels(texture_of(chosen), shape, at, layer, level);
    }
    return result;
}

texel __carmine_texture_sample(unsigned long long handle, enum __carmine_shape shape, reals at,
                               int layer, float level) {
    enum { CONVERTS = TEXTURE_NORMALIZED_COORDINATES | TEXTURE_NORMALIZED_VALUES | TEXTURE_LINEAR };
    texture *t = texture_of(handle);
    if (shape == __CARMINE_CUBE || t->flags & CONVERTS || t->level_count != 1)
        return sample_any(handle, shape, at, layer, level);
    struct footprint print = address(t, t->levels, shape, at, layer, false);
    return read_corner(t, &print, 0);
}

/* The square of a step's length in texels of the first level. */
static float squared_step(texture *t, enum __carmine_shape shape, reals at, reals step) {
    texture_level *first = t->levels;
    if (shape == __CARMINE_CUBE) {
        int face = face_of(at);
        at = to_face(at, face), step = to_face(step, face);
        step = (step * at.z - at * step.z) * (0.5F * (float)first->width / (at.z * at.z));
    } else if (t->flags & TEXTURE_NORMALIZED_COORDINATES) {
        step *= (reals){(float)first->width, (float)first->height, (float)first->slices, 0};
    }
    return step.x * step.x + step.y * step.y + step.z * step.z;
}

float __carmine_texture_level(unsigned long long handle, enum __carmine_shape shape, reals at,
                              reals along_x, reals along_y) {
    texture *t = texture_of(handle);
    return 0.5F * __builtin_log2f(__builtin_fmaxf(squared_step(t, shape, at, along_x),
                                                  squared_step(t, shape, at, along_y)));
}

texel __carmine_texture_gather(unsigned long long handle, enum __carmine_shape shape, reals at,
                               int layer, int channel) {
    texture *t = texture_of(handle);
    struct footprint print = address(t, t->levels, shape, at, layer, true);
    texel corners;
#pragma nounroll
    for (int corner = 0; corner < 4; corner++)
        corners[corner] = read_corner(t, &print, corner)[channel & 3];
    return corners.zwyx;
}
