/* The classes and conversion functions that the formats of 4, 6 and 8 bits share. Valid as plain
 * C++. A Codec has `encode(float)` and `decode(unsigned)`, and the `stride` in bits at which codes
 * are packed, the first one lowest. */
#pragma once

#include "../cuda_bf16.h"
#include "narrow_float.h"

namespace __carmine {

/* The classes round to nearest and saturate. */
template <class Format, int bits> struct nearest_codec {
    static const int stride = bits;
    static __CARMINE_HOST_DEVICE unsigned encode(float value) {
        return Format::encode(value, cudaRoundNearest, true);
    }
    static __CARMINE_HOST_DEVICE float decode(unsigned code) { return Format::decode(code); }
};

__CARMINE_HOST_DEVICE float round_to_odd(__half value) { return __half2float(value); }
__CARMINE_HOST_DEVICE float round_to_odd(__nv_bfloat16 value) { return __bfloat162float(value); }

template <class Codec> struct tiny_float {
    unsigned char __x;

    tiny_float() = default;

#define __CARMINE_FROM(T)                                                                          \
    explicit __CARMINE_HOST_DEVICE tiny_float(T value)                                             \
        : __x(static_cast<unsigned char>(Codec::encode(round_to_odd(value)))) {}
#define __CARMINE_TO(T, convert)                                                                   \
    explicit __CARMINE_HOST_DEVICE operator T() const { return convert(Codec::decode(__x)); }
#define __CARMINE_REAL(T, convert) __CARMINE_FROM(T) __CARMINE_TO(T, convert)
#define __CARMINE_INTEGER(T) __CARMINE_REAL(T, truncate<T>)

    __CARMINE_REAL(float, float)
    __CARMINE_REAL(double, double)
    __CARMINE_REAL(__half, __float2half)
    __CARMINE_REAL(__nv_bfloat16, __float2bfloat16)
    __CARMINE_INTEGER(short)
    __CARMINE_INTEGER(unsigned short)
    __CARMINE_INTEGER(int)
    __CARMINE_INTEGER(unsigned)
    __CARMINE_INTEGER(long)
    __CARMINE_INTEGER(unsigned long)
    __CARMINE_INTEGER(long long)
    __CARMINE_INTEGER(unsigned long long)
    __CARMINE_TO(char, truncate<char>)
    __CARMINE_TO(signed char, truncate<signed char>)
    __CARMINE_TO(unsigned char, truncate<unsigned char>)
    __CARMINE_TO(bool, 0 !=)

#undef __CARMINE_FROM
#undef __CARMINE_TO
#undef __CARMINE_REAL
#undef __CARMINE_INTEGER
};

template <class Codec, class Storage> struct tiny_vector {
    Storage __x;

protected:
    template <class T> static __CARMINE_HOST_DEVICE unsigned pack(T low, T high) {
        return Codec::encode(round_to_odd(low)) | Codec::encode(round_to_odd(high))
                                                      << Codec::stride;
    }
    template <class T> __CARMINE_HOST_DEVICE void assign(T x, T y) { __x = Storage(pack(x, y)); }
    template <class T> __CARMINE_HOST_DEVICE void assign(T x, T y, T z, T w) {
        __x = Storage(pack(x, y) | pack(z, w) << 2 * Codec::stride);
    }
    __CARMINE_HOST_DEVICE float at(int index) const {
        return Codec::decode(unsigned(__x) >> index * Codec::stride & ((1u << Codec::stride) - 1));
    }
};

#define __CARMINE_FROM(type, ...)                                                                  \
    explicit __CARMINE_HOST_DEVICE type { this->assign(__VA_ARGS__); }
#define __CARMINE_TO(T, make, ...)                                                                 \
    explicit __CARMINE_HOST_DEVICE operator T() const {                                            \
        return make(this->at(0), this->at(1) __VA_ARGS__);                                         \
    }

template <class Codec, class Storage> struct tiny_float2 : tiny_vector<Codec, Storage> {
    tiny_float2() = default;
    __CARMINE_FROM(tiny_float2(float2 v), v.x, v.y)
    __CARMINE_FROM(tiny_float2(double2 v), v.x, v.y)
    __CARMINE_FROM(tiny_float2(__half2 v), v.x, v.y)
    __CARMINE_FROM(tiny_float2(__nv_bfloat162 v), v.x, v.y)
    __CARMINE_TO(float2, make_float2, )
    __CARMINE_TO(__half2, __floats2half2_rn, )
    __CARMINE_TO(__nv_bfloat162, __floats2bfloat162_rn, )
};

template <class Codec, class Storage> struct tiny_float4 : tiny_vector<Codec, Storage> {
    tiny_float4() = default;
    __CARMINE_FROM(tiny_float4(float4 v), v.x, v.y, v.z, v.w)
    __CARMINE_FROM(tiny_float4(double4 v), v.x, v.y, v.z, v.w)
    __CARMINE_FROM(tiny_float4(double4_16a v), v.x, v.y, v.z, v.w)
    __CARMINE_FROM(tiny_float4(double4_32a v), v.x, v.y, v.z, v.w)
    __CARMINE_FROM(tiny_float4(__half2 low, __half2 high), low.x, low.y, high.x, high.y)
    __CARMINE_FROM(tiny_float4(__nv_bfloat162 low, __nv_bfloat162 high), low.x, low.y, high.x,
                   high.y)
    __CARMINE_TO(float4, make_float4, , this->at(2), this->at(3))
};

#undef __CARMINE_FROM
#undef __CARMINE_TO

} // namespace __carmine

/* Defines a format's three classes, such as __nv_fp8_e4m3, __nv_fp8x2_e4m3 and __nv_fp8x4_e4m3. */
#define __CARMINE_TINY_TYPES(family, format, ...)                                                  \
    struct __nv_##family##_##format : __carmine::tiny_float<__VA_ARGS__> {                         \
        using tiny_float::tiny_float;                                                              \
    };                                                                                             \
    struct __nv_##family##x2_##format                                                              \
        : __carmine::tiny_float2<__VA_ARGS__, __nv_##family##x2_storage_t> {                       \
        using tiny_float2::tiny_float2;                                                            \
    };                                                                                             \
    struct __nv_##family##x4_##format                                                              \
        : __carmine::tiny_float4<__VA_ARGS__, __nv_##family##x4_storage_t> {                       \
        using tiny_float4::tiny_float4;                                                            \
    };

/* Defines __nv_cvt_SINGLE_to_NAME and __nv_cvt_PAIR_to_NAMEx2 on __carmine::encode_NAME, which
 * takes a float and two options. `Value` is what an element of the pair stands for. */
#define __CARMINE_TINY_ENCODER(name, family, stride, First, Second, single, T, pair, Pair, Value)  \
    __CARMINE_HOST_DEVICE __nv_##family##_storage_t __nv_cvt_##single##_to_##name(                 \
        T x, First first, Second second) {                                                         \
        return __nv_##family##_storage_t(                                                          \
            __carmine::encode_##name(__carmine::round_to_odd(Value(x)), first, second));           \
    }                                                                                              \
    __CARMINE_HOST_DEVICE __nv_##family##x2_storage_t __nv_cvt_##pair##_to_##name##x2(             \
        Pair v, First first, Second second) {                                                      \
        return __nv_##family##x2_storage_t(__nv_cvt_##single##_to_##name(T{v.x}, first, second) |  \
                                           __nv_cvt_##single##_to_##name(T{v.y}, first, second)    \
                                               << stride);                                         \
    }

#define __CARMINE_TINY_WIDE_ENCODERS(...)                                                          \
    __CARMINE_TINY_ENCODER(__VA_ARGS__, float, float, float2, float2, float)                       \
    __CARMINE_TINY_ENCODER(__VA_ARGS__, double, double, double2, double2, double)

/* All of a family's conversion functions. Those to half rest on __carmine::decode_FAMILY. */
#define __CARMINE_TINY_CONVERSIONS(family, stride, First, Second)                                  \
    __CARMINE_TINY_WIDE_ENCODERS(family, family, stride, First, Second)                            \
    __CARMINE_TINY_ENCODER(family, family, stride, First, Second, halfraw, __half_raw, halfraw2,   \
                           __half2_raw, __half)                                                    \
    __CARMINE_TINY_ENCODER(family, family, stride, First, Second, bfloat16raw, __nv_bfloat16_raw,  \
                           bfloat16raw2, __nv_bfloat162_raw, __nv_bfloat16)                        \
    __CARMINE_HOST_DEVICE __half_raw __nv_cvt_##family##_to_halfraw(                               \
        __nv_##family##_storage_t x, __nv_##family##_interpretation_t format) {                    \
        return __float2half(__carmine::decode_##family(x, format));                                \
    }                                                                                              \
    __CARMINE_HOST_DEVICE __half2_raw __nv_cvt_##family##x2_to_halfraw2(                           \
        __nv_##family##x2_storage_t x, __nv_##family##_interpretation_t format) {                  \
        return __floats2half2_rn(__carmine::decode_##family(x, format),                            \
                                 __carmine::decode_##family(unsigned(x) >> stride, format));       \
    }
