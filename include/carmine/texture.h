/* Reading texture objects. Each function returns the texel, or stores it through a first argument.
 */
#pragma once

#include "../texture_types.h"
#include "../vector_functions.h"
#include "intrinsic.h"
#include "sampler.h"

namespace __carmine {

/* The types that a texel can be read as. Floats has as many floats, and Four four such channels. */
template <class T> struct texel_type {};

template <class Channel> __CARMINE_DEVICE Channel channel(unsigned bits) { return Channel(bits); }
template <> __CARMINE_DEVICE float channel<float>(unsigned bits) { return bit_cast<float>(bits); }

#define __CARMINE_TEXEL(T, Element, family, width, ...)                                            \
    template <> struct texel_type<T> {                                                             \
        typedef T type;                                                                            \
        typedef void nothing;                                                                      \
        typedef Element Channel;                                                                   \
        typedef float##width Floats;                                                               \
        typedef family##4 Four;                                                                    \
        static __CARMINE_DEVICE T from(__carmine_texel t) {                                        \
            T texel = {__VA_ARGS__};                                                               \
            return texel;                                                                          \
        }                                                                                          \
    };

#define __CARMINE_TEXELS(family, T)                                                                \
    __CARMINE_TEXEL(T, T, family, , channel<T>(t.x))                                               \
    __CARMINE_TEXEL(family##1, T, family, 1, channel<T>(t.x))                                      \
    __CARMINE_TEXEL(family##2, T, family, 2, channel<T>(t.x), channel<T>(t.y))                     \
    __CARMINE_TEXEL(family##4, T, family, 4, channel<T>(t.x), channel<T>(t.y), channel<T>(t.z),    \
                    channel<T>(t.w))
#define __CARMINE_NO_TEXELS(family, T)

__CARMINE_TEXEL(char, char, char, , channel<char>(t.x))
__CARMINE_VECTOR_FAMILIES(__CARMINE_TEXELS, __CARMINE_NO_TEXELS)

__CARMINE_DEVICE __carmine_point point(float x, float y = 0, float z = 0) {
    __carmine_point at = {x, y, z, 0};
    return at;
}
__CARMINE_DEVICE __carmine_point point(float2 v) { return point(v.x, v.y); }
__CARMINE_DEVICE __carmine_point point(float4 v) { return point(v.x, v.y, v.z); }

} // namespace __carmine

#define __CARMINE_LIST(...) __VA_ARGS__

#define __CARMINE_READER(name, parameters, ...)                                                    \
    template <class T>                                                                             \
    __CARMINE_DEVICE T name(cudaTextureObject_t texture, __CARMINE_LIST parameters) {              \
        return __carmine::texel_type<T>::from(__VA_ARGS__);                                        \
    }                                                                                              \
    template <class T>                                                                             \
    __CARMINE_DEVICE typename __carmine::texel_type<T>::nothing name(                              \
        T *result, cudaTextureObject_t texture, __CARMINE_LIST parameters) {                       \
        *result = __carmine::texel_type<T>::from(__VA_ARGS__);                                     \
    }

/* A geometry's plain form, and those that take a level of detail or gradients. `tail` is empty, or
 * a parameter that asks whether the texels were resident: there are no sparse arrays, so they are.
 */
#define __CARMINE_FORMS(name, shape, parameters, at, layer, Gradient, tail, answer)                \
    __CARMINE_READER(                                                                              \
        name, (__CARMINE_LIST parameters __CARMINE_LIST tail),                                     \
        (answer, __carmine_texture_sample(texture, shape, at, layer, -__builtin_inff())))          \
    __CARMINE_READER(name##Lod, (__CARMINE_LIST parameters, float level __CARMINE_LIST tail),      \
                     (answer, __carmine_texture_sample(texture, shape, at, layer, level)))         \
    __CARMINE_READER(                                                                              \
        name##Grad, (__CARMINE_LIST parameters, Gradient dPdx, Gradient dPdy __CARMINE_LIST tail), \
        (answer, __carmine_texture_sample(texture, shape, at, layer,                               \
                                          __carmine_texture_level(texture, shape, at,              \
                                                                  __carmine::point(dPdx),          \
                                                                  __carmine::point(dPdy)))))

#define __CARMINE_DENSE(...) __CARMINE_FORMS(__VA_ARGS__, (), void())
#define __CARMINE_SPARSE(...)                                                                      \
    __CARMINE_DENSE(__VA_ARGS__) __CARMINE_FORMS(__VA_ARGS__, (, bool *resident), *resident = true)

__CARMINE_DENSE(tex1D, __CARMINE_1D, (float x), __carmine::point(x), 0, float)
__CARMINE_DENSE(tex1DLayered, __CARMINE_1D, (float x, int layer), __carmine::point(x), layer, float)
__CARMINE_SPARSE(tex2D, __CARMINE_2D, (float x, float y), __carmine::point(x, y), 0, float2)
__CARMINE_SPARSE(tex2DLayered, __CARMINE_2D, (float x, float y, int layer), __carmine::point(x, y),
                 layer, float2)
__CARMINE_SPARSE(tex3D, __CARMINE_3D, (float x, float y, float z), __carmine::point(x, y, z), 0,
                 float4)
__CARMINE_DENSE(texCubemap, __CARMINE_CUBE, (float x, float y, float z), __carmine::point(x, y, z),
                0, float4)
__CARMINE_DENSE(texCubemapLayered, __CARMINE_CUBE, (float x, float y, float z, int layer),
                __carmine::point(x, y, z), layer, float4)

__CARMINE_READER(tex1Dfetch, (int x), __carmine_texture_fetch(texture, x, 0, 0))
__CARMINE_READER(tex2Dgather, (float x, float y, int channel = 0),
                 __carmine_texture_gather(texture, __CARMINE_2D, __carmine::point(x, y), 0,
                                          channel))
__CARMINE_READER(tex2Dgather, (float x, float y, bool *resident, int channel = 0),
                 (*resident = true, __carmine_texture_gather(texture, __CARMINE_2D,
                                                             __carmine::point(x, y), 0, channel)))

#undef __CARMINE_TEXEL
#undef __CARMINE_TEXELS
#undef __CARMINE_NO_TEXELS
#undef __CARMINE_LIST
#undef __CARMINE_READER
#undef __CARMINE_FORMS
#undef __CARMINE_DENSE
#undef __CARMINE_SPARSE
