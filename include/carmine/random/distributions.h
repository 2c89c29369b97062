/* Uniform, normal and log-normal values from any of the generators. Uniform ones lie in (0, 1]. */
#pragma once

#include "mrg32k3a.h"
#include "philox.h"
#include "xorwow.h"

__CARMINE_RANDOM float _curand_uniform(unsigned bits) {
    return (float(bits) + 0.5f) * CURAND_2POW32_INV;
}

__CARMINE_RANDOM double _curand_uniform_double(unsigned bits) {
    return (bits + 1.0) * CURAND_2POW32_INV_DOUBLE;
}

__CARMINE_RANDOM float _curand_uniform(unsigned long long bits) {
    return _curand_uniform(unsigned(bits >> 32));
}

__CARMINE_RANDOM double _curand_uniform_double(unsigned long long bits) {
    return (double(bits >> 11) + 0.5) * CURAND_2POW53_INV_DOUBLE;
}

__CARMINE_RANDOM double _curand_uniform_double_hq(unsigned low, unsigned high) {
    return (double((unsigned long long)high << 21 ^ low) + 0.5) * CURAND_2POW53_INV_DOUBLE;
}

template <class State> __CARMINE_RANDOM float curand_uniform(State *state) {
    return _curand_uniform(curand(state));
}

__CARMINE_RANDOM double curand_uniform_double(curandStateXORWOW_t *state) {
    unsigned low = curand(state);
    return _curand_uniform_double_hq(low, curand(state));
}

__CARMINE_RANDOM double curand_uniform_double(curandStatePhilox4_32_10_t *state) {
    return _curand_uniform_double(curand(state));
}

__CARMINE_RANDOM double curand_uniform_double(curandStateMRG32k3a_t *state) {
    return curand_MRG32k3a(state) * 2.3283065498378288e-10;
}

__CARMINE_RANDOM float curand_uniform(curandStateMRG32k3a_t *state) {
    return float(curand_uniform_double(state));
}

__CARMINE_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10_t *state) {
    uint4 bits = curand4(state);
    return {_curand_uniform(bits.x), _curand_uniform(bits.y), _curand_uniform(bits.z),
            _curand_uniform(bits.w)};
}

__CARMINE_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10_t *state) {
    uint4 bits = curand4(state);
    return {_curand_uniform_double_hq(bits.x, bits.y), _curand_uniform_double_hq(bits.z, bits.w)};
}

namespace __carmine {
namespace rng {

/* Box and Muller's transform. */
__CARMINE_RANDOM float2 normal_pair(float uniform, float radians) {
    float magnitude = sqrtf(-2 * logf(uniform));
#ifdef __CUDA_ARCH__
    return {magnitude * __sinf(radians), magnitude * __cosf(radians)};
#else
    return {magnitude * sinf(radians), magnitude * cosf(radians)};
#endif
}

__CARMINE_RANDOM double2 normal_pair(double uniform, double turns) {
    double magnitude = sqrt(-2 * log(uniform)), sine, cosine;
#ifdef __CUDA_ARCH__
    sincospi(2 * turns, &sine, &cosine);
#else
    sine = sin(turns * CURAND_2PI_DOUBLE);
    cosine = cos(turns * CURAND_2PI_DOUBLE);
#endif
    return {magnitude * sine, magnitude * cosine};
}

/* Two doubles with all the precision that the generator offers. */
template <class State> __CARMINE_RANDOM double2 uniform_pair(State *state) {
    return {curand_uniform_double(state), curand_uniform_double(state)};
}

__CARMINE_RANDOM double2 uniform_pair(curandStatePhilox4_32_10_t *state) {
    return curand_uniform2_double(state);
}

__CARMINE_RANDOM float2 log_normal_pair(float2 normal, float mean, float deviation) {
    return {expf(normal.x * deviation + mean), expf(normal.y * deviation + mean)};
}

__CARMINE_RANDOM double2 log_normal_pair(double2 normal, double mean, double deviation) {
    return {exp(normal.x * deviation + mean), exp(normal.y * deviation + mean)};
}

enum spare_kind { no_spare, spare_normal, spare_log_normal };

/* Hands out the pairs of `draw` one value at a time. A spare of another kind is dropped. */
template <class Floating, class Draw>
__CARMINE_RANDOM Floating one_of_pair(spare_kind kind, int &held, Floating &spare, Draw draw) {
    held = held == kind ? no_spare : kind;
    if (held == no_spare) return spare;
    auto pair = draw();
    spare = pair.y;
    return pair.x;
}

template <class Four, class Pair> __CARMINE_RANDOM Four join(Pair first, Pair second) {
    return {first.x, first.y, second.x, second.y};
}

} // namespace rng
} // namespace __carmine

template <class State> __CARMINE_RANDOM float2 curand_normal2(State *state) {
    float uniform = curand_uniform(state);
    return __carmine::rng::normal_pair(uniform, curand_uniform(state) * CURAND_2PI);
}

template <class State> __CARMINE_RANDOM double2 curand_normal2_double(State *state) {
    double2 uniform = __carmine::rng::uniform_pair(state);
    return __carmine::rng::normal_pair(uniform.x, uniform.y);
}

template <class State>
__CARMINE_RANDOM float2 curand_log_normal2(State *state, float mean, float deviation) {
    return __carmine::rng::log_normal_pair(curand_normal2(state), mean, deviation);
}

template <class State>
__CARMINE_RANDOM double2 curand_log_normal2_double(State *state, double mean, double deviation) {
    return __carmine::rng::log_normal_pair(curand_normal2_double(state), mean, deviation);
}

template <class State> __CARMINE_RANDOM float curand_normal(State *state) {
    namespace rng = __carmine::rng;
    return rng::one_of_pair(rng::spare_normal, state->boxmuller_flag, state->boxmuller_extra,
                            [=] { return curand_normal2(state); });
}

template <class State> __CARMINE_RANDOM double curand_normal_double(State *state) {
    namespace rng = __carmine::rng;
    return rng::one_of_pair(rng::spare_normal, state->boxmuller_flag_double,
                            state->boxmuller_extra_double,
                            [=] { return curand_normal2_double(state); });
}

template <class State>
__CARMINE_RANDOM float curand_log_normal(State *state, float mean, float deviation) {
    namespace rng = __carmine::rng;
    return rng::one_of_pair(rng::spare_log_normal, state->boxmuller_flag, state->boxmuller_extra,
                            [=] { return curand_log_normal2(state, mean, deviation); });
}

template <class State>
__CARMINE_RANDOM double curand_log_normal_double(State *state, double mean, double deviation) {
    namespace rng = __carmine::rng;
    return rng::one_of_pair(rng::spare_log_normal, state->boxmuller_flag_double,
                            state->boxmuller_extra_double,
                            [=] { return curand_log_normal2_double(state, mean, deviation); });
}

__CARMINE_RANDOM float4 curand_normal4(curandStatePhilox4_32_10_t *state) {
    namespace rng = __carmine::rng;
    float4 uniform = curand_uniform4(state);
    return rng::join<float4>(rng::normal_pair(uniform.x, uniform.y * CURAND_2PI),
                             rng::normal_pair(uniform.z, uniform.w * CURAND_2PI));
}

__CARMINE_RANDOM float4 curand_log_normal4(curandStatePhilox4_32_10_t *state, float mean,
                                           float deviation) {
    namespace rng = __carmine::rng;
    float4 normal = curand_normal4(state);
    return rng::join<float4>(rng::log_normal_pair(float2{normal.x, normal.y}, mean, deviation),
                             rng::log_normal_pair(float2{normal.z, normal.w}, mean, deviation));
}

__CARMINE_RANDOM double4 curand_uniform4_double(curandStatePhilox4_32_10_t *state) {
    double2 first = curand_uniform2_double(state);
    return __carmine::rng::join<double4>(first, curand_uniform2_double(state));
}

__CARMINE_RANDOM double4 curand_normal4_double(curandStatePhilox4_32_10_t *state) {
    double2 first = curand_normal2_double(state);
    return __carmine::rng::join<double4>(first, curand_normal2_double(state));
}

__CARMINE_RANDOM double4 curand_log_normal4_double(curandStatePhilox4_32_10_t *state, double mean,
                                                   double deviation) {
    double2 first = curand_log_normal2_double(state, mean, deviation);
    return __carmine::rng::join<double4>(first, curand_log_normal2_double(state, mean, deviation));
}
