/* The software sampler's entry points: what textures and surfaces call in the device library, which
 * includes this as C. Stored bitcode depends on these signatures. */
#pragma once

#ifdef __cplusplus
#define __CARMINE_SAMPLER extern "C" __device__
#else
#define __CARMINE_SAMPLER
#endif

/* The four channels of a texel, as 32-bit integers or as the bits of floats. */
typedef unsigned __carmine_texel __attribute__((__ext_vector_type__(4)));
typedef float __carmine_point __attribute__((__ext_vector_type__(4)));

/* Up to __CARMINE_3D, a shape is its number of dimensions. */
enum __carmine_shape { __CARMINE_1D = 1, __CARMINE_2D, __CARMINE_3D, __CARMINE_CUBE };

/* One texel of the first level, or zeros outside it. */
__CARMINE_SAMPLER __carmine_texel __carmine_texture_fetch(unsigned long long handle, int x, int y,
                                                          int slice);

/* Addresses and filters as the texture says. Without layers, `layer` is 0. A fetch that names
 * no level passes minus infinity, which no bias moves. */
__CARMINE_SAMPLER __carmine_texel __carmine_texture_sample(unsigned long long handle,
                                                           enum __carmine_shape shape,
                                                           __carmine_point at, int layer,
                                                           float level);

/* The level of detail at which a step to the next pixel, along x or y, moves by one texel. */
__CARMINE_SAMPLER float __carmine_texture_level(unsigned long long handle,
                                                enum __carmine_shape shape, __carmine_point at,
                                                __carmine_point along_x, __carmine_point along_y);

/* One channel of the four texels that linear filtering would blend, in two dimensions or a cube. */
__CARMINE_SAMPLER __carmine_texel __carmine_texture_gather(unsigned long long handle,
                                                           enum __carmine_shape shape,
                                                           __carmine_point at, int layer,
                                                           int channel);

/* Where `size` bytes of a surface lie. Outside it this clamps, traps or gives null, by `boundary`.
 */
__CARMINE_SAMPLER void *__carmine_surface_address(unsigned long long handle, int x_bytes, int y,
                                                  int slice, int size, int boundary);

#undef __CARMINE_SAMPLER
