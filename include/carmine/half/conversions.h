/* Conversions, and moves between the halves of pairs; a part of family.h. */

__CARMINE_HOST_DEVICE _Half _FROM_BITS(unsigned short bits) { return _HalfRaw{bits}; }
__CARMINE_HOST_DEVICE unsigned short _TO_BITS(_Half h) { return h.operator _HalfRaw().x; }
__CARMINE_HOST_DEVICE _Half _HALF_NAME(__short_as_, )(short bits) {
    return _FROM_BITS(static_cast<unsigned short>(bits));
}
__CARMINE_HOST_DEVICE short _HALF_NAME(__, _as_short)(_Half h) { return short(_TO_BITS(h)); }

#ifdef __CUDA_ARCH__
#define _HALF_NARROW(ptx_mode, mode, type, reg, value)                                             \
    unsigned short bits;                                                                           \
    asm("cvt" ptx_mode _HALF_PTX type " %0, %1;" : "=h"(bits) : reg(value));                       \
    return _FROM_BITS(bits);
#define _HALF_WIDEN(ptx_mode, T, type, reg, on_host)                                               \
    T result;                                                                                      \
    asm("cvt" ptx_mode type _HALF_PTX " %0, %1;" : "=" reg(result) : "h"(_TO_BITS(h)));            \
    return result;
#else
#define _HALF_NARROW(ptx_mode, mode, type, reg, value)                                             \
    return _FROM_BITS(static_cast<unsigned short>(                                                 \
        _HALF_FORMAT::encode(__carmine::round_to_odd(value), mode, false)));
#define _HALF_WIDEN(ptx_mode, T, type, reg, on_host) return on_host;
#endif

__CARMINE_HOST_DEVICE float _TO_FLOAT(_Half h){
    _HALF_WIDEN("", float, ".f32", "f", _HALF_FORMAT::decode(_TO_BITS(h)))}

__CARMINE_HOST_DEVICE _Half
    _HALF_NAME(__double2, )(double value){_HALF_NARROW(".rn", cudaRoundNearest, ".f64", "d", value)}

#define _HALF_MODES(X, ...)                                                                        \
    X(_rn, ".rn", cudaRoundNearest, __builtin_rintf, __VA_ARGS__)                                  \
    X(_rz, ".rz", cudaRoundZero, __builtin_truncf, __VA_ARGS__)                                    \
    X(_ru, ".rp", cudaRoundPosInf, __builtin_ceilf, __VA_ARGS__)                                   \
    X(_rd, ".rm", cudaRoundMinInf, __builtin_floorf, __VA_ARGS__)

#define _HALF_FROM(suffix, ptx_mode, mode, round, name, T, type, reg)                              \
    __CARMINE_HOST_DEVICE _Half _HALF_NAME(__##name##2, suffix)(T value) {                         \
        _HALF_NARROW(ptx_mode, mode, type, reg, value)                                             \
    }

#define _HALF_FROM_AND_TO(suffix, ptx_mode, mode, round, name, T, type, reg)                       \
    _HALF_FROM(suffix, ptx_mode, mode, round, name, T, type, reg)                                  \
    __CARMINE_HOST_DEVICE T _HALF_NAME(__, 2##name##suffix)(_Half h) {                             \
        _HALF_WIDEN(ptx_mode "i", T, type, reg, __carmine::truncate<T>(round(_TO_FLOAT(h))))       \
    }

_HALF_MODES(_HALF_FROM, float, float, ".f32", "f")
    _HALF_MODES(_HALF_FROM_AND_TO, short, short, ".s16", "h")
        _HALF_MODES(_HALF_FROM_AND_TO, ushort, unsigned short, ".u16", "h")
            _HALF_MODES(_HALF_FROM_AND_TO, int, int, ".s32", "r")
                _HALF_MODES(_HALF_FROM_AND_TO, uint, unsigned, ".u32", "r")
                    _HALF_MODES(_HALF_FROM_AND_TO, ll, long long, ".s64", "l")
                        _HALF_MODES(_HALF_FROM_AND_TO, ull, unsigned long long, ".u64", "l")

                            __CARMINE_HOST_DEVICE _Half _FROM_FLOAT(float value) {
    return _HALF_NAME(__float2, _rn)(value);
}
__CARMINE_HOST_DEVICE signed char _HALF_NAME(__, 2char_rz)(_Half h) {
    return __carmine::truncate<signed char>(_TO_FLOAT(h));
}
__CARMINE_HOST_DEVICE unsigned char _HALF_NAME(__, 2uchar_rz)(_Half h) {
    return __carmine::truncate<unsigned char>(_TO_FLOAT(h));
}

#ifdef _HALF_CONVERSIONS
__CARMINE_HOST_DEVICE _Half::_Half(float value) : _Half(_FROM_FLOAT(value)) {}
__CARMINE_HOST_DEVICE _Half::_Half(double value) : _Half(_HALF_NAME(__double2, )(value)) {}
__CARMINE_HOST_DEVICE _Half::operator float() const { return _TO_FLOAT(*this); }

#ifdef _HALF_INTEGER_CONVERSIONS
#define _HALF_TO_CHAR(T)                                                                           \
    __CARMINE_HOST_DEVICE _Half::operator T() const {                                              \
        return __carmine::truncate<T>(_TO_FLOAT(*this));                                           \
    }
#define _HALF_INTEGER_MEMBERS(T, name)                                                             \
    __CARMINE_HOST_DEVICE _Half::_Half(T value) : _Half(_HALF_NAME(__##name##2, _rn)(value)) {}    \
    __CARMINE_HOST_DEVICE _Half::operator T() const { return _HALF_NAME(__, 2##name##_rz)(*this); }

_HALF_INTEGERS(_HALF_INTEGER_MEMBERS)
_HALF_TO_CHAR(char)
_HALF_TO_CHAR(signed char)
_HALF_TO_CHAR(unsigned char)
#endif
#endif

#define _HALF_PAIR_FROM(name, parameters, ...)                                                     \
    __CARMINE_HOST_DEVICE _Half2 name parameters { return _Half2(__VA_ARGS__); }

_HALF_PAIR_FROM(_HALF_NAME(make_, 2), (_Half x, _Half y), x, y)
_HALF_PAIR_FROM(_HALF_NAME(__halves2, 2), (_Half x, _Half y), x, y)
_HALF_PAIR_FROM(_HALF_TWICE, (_Half h), h, h)
_HALF_PAIR_FROM(_HALF_NAME(__low2, 2), (_Half2 a), a.x, a.x)
_HALF_PAIR_FROM(_HALF_NAME(__high2, 2), (_Half2 a), a.y, a.y)
_HALF_PAIR_FROM(_HALF_NAME(__lows2, 2), (_Half2 a, _Half2 b), a.x, b.x)
_HALF_PAIR_FROM(_HALF_NAME(__highs2, 2), (_Half2 a, _Half2 b), a.y, b.y)
_HALF_PAIR_FROM(__lowhigh2highlow, (_Half2 a), a.y, a.x)
_HALF_PAIR_FROM(_HALF_NAME(__float2, 2_rn), (float f), _FROM_FLOAT(f), _FROM_FLOAT(f))
_HALF_PAIR_FROM(_HALF_NAME(__floats2, 2_rn), (float x, float y), _FROM_FLOAT(x), _FROM_FLOAT(y))
_HALF_PAIR_FROM(_HALF_NAME(__float22, 2_rn), (float2 f), _FROM_FLOAT(f.x), _FROM_FLOAT(f.y))

__CARMINE_HOST_DEVICE _Half _HALF_NAME(__low2, )(_Half2 a) { return a.x; }
__CARMINE_HOST_DEVICE _Half _HALF_NAME(__high2, )(_Half2 a) { return a.y; }
__CARMINE_HOST_DEVICE float __low2float(_Half2 a) { return _TO_FLOAT(a.x); }
__CARMINE_HOST_DEVICE float __high2float(_Half2 a) { return _TO_FLOAT(a.y); }
__CARMINE_HOST_DEVICE float2 _HALF_NAME(__, 22float2)(_Half2 a) {
    return make_float2(_TO_FLOAT(a.x), _TO_FLOAT(a.y));
}

#undef _HALF_INTEGERS
#undef _HALF_NARROW
#undef _HALF_WIDEN
#undef _HALF_MODES
#undef _HALF_FROM
#undef _HALF_FROM_AND_TO
#undef _HALF_TO_CHAR
#undef _HALF_INTEGER_MEMBERS
#undef _HALF_PAIR_FROM
