/* Arithmetic and comparisons for both sides; a part of family.h. */

/* Defines an operation and its form for pairs. The host evaluates `on_host` over floats x and y. */
#ifdef __CUDA_ARCH__
#define _HALF_BINARY(name, suffix, instruction, on_host)                                           \
    __CARMINE_HOST_DEVICE _Half name##suffix(_Half a, _Half b) {                                   \
        unsigned short bits;                                                                       \
        asm(instruction _HALF_PTX " %0, %1, %2;"                                                   \
            : "=h"(bits)                                                                           \
            : "h"(_TO_BITS(a)), "h"(_TO_BITS(b)));                                                 \
        return _FROM_BITS(bits);                                                                   \
    }                                                                                              \
    __CARMINE_HOST_DEVICE _Half2 name##2##suffix(_Half2 a, _Half2 b) {                             \
        unsigned bits;                                                                             \
        asm(instruction _HALF_PTX "x2 %0, %1, %2;"                                                 \
            : "=r"(bits)                                                                           \
            : "r"(__builtin_bit_cast(unsigned, a)), "r"(__builtin_bit_cast(unsigned, b)));         \
        return __builtin_bit_cast(_Half2, bits);                                                   \
    }
#else
#define _HALF_BINARY(name, suffix, instruction, on_host)                                           \
    __CARMINE_HOST_DEVICE _Half name##suffix(_Half a, _Half b) {                                   \
        float x = _TO_FLOAT(a), y = _TO_FLOAT(b);                                                  \
        return _FROM_FLOAT(on_host);                                                               \
    }                                                                                              \
    __CARMINE_HOST_DEVICE _Half2 name##2##suffix(_Half2 a, _Half2 b) {                             \
        return _Half2(name##suffix(a.x, b.x), name##suffix(a.y, b.y));                             \
    }
#endif

/* Only the form with _rn is never fused with its neighbours. _sat clamps to [0, 1]. */
#define _HALF_ARITHMETIC(name, operation)                                                          \
    _HALF_BINARY(__h##name, , #name, x operation y)                                                \
    _HALF_BINARY(__h##name, _rn, #name ".rn", x operation y)                                       \
    __CARMINE_HOST_DEVICE _Half __h##name##_sat(_Half a, _Half b) {                                \
        return __carmine::saturate(__h##name(a, b));                                               \
    }                                                                                              \
    __CARMINE_HOST_DEVICE _Half2 __h##name##2_sat(_Half2 a, _Half2 b) {                            \
        return __carmine::saturate(__h##name##2(a, b));                                            \
    }

/* -0 is less than +0. Only the form with _nan passes a single NaN on. */
#define _HALF_EXTREMUM(name, beats, wins_tie)                                                      \
    _HALF_BINARY(__h##name, , #name,                                                               \
                 x beats y || __builtin_isnan(y) || (x == y && wins_tie) ? x : y)                  \
    _HALF_BINARY(__h##name, _nan, #name ".NaN",                                                    \
                 x beats y || __builtin_isnan(x) || (x == y && wins_tie) ? x : y)

_HALF_EXTREMUM(min, <, __builtin_signbit(x))
_HALF_EXTREMUM(max, >, __builtin_signbit(y))

namespace __carmine {
__CARMINE_HOST_DEVICE _Half saturate(_Half h) {
    return __hmin(__hmax(h, _FROM_BITS(0)), _FROM_FLOAT(1));
}
__CARMINE_HOST_DEVICE _Half2 saturate(_Half2 h) { return _Half2(saturate(h.x), saturate(h.y)); }
} // namespace __carmine

_HALF_ARITHMETIC(add, +)
_HALF_ARITHMETIC(sub, -)
_HALF_ARITHMETIC(mul, *)

__CARMINE_HOST_DEVICE _Half __hdiv(_Half a, _Half b) {
    return _FROM_FLOAT(_TO_FLOAT(a) / _TO_FLOAT(b));
}
__CARMINE_HOST_DEVICE _Half2 __h2div(_Half2 a, _Half2 b) {
    return _Half2(__hdiv(a.x, b.x), __hdiv(a.y, b.y));
}

__CARMINE_HOST_DEVICE _Half __hneg(_Half a) { return _FROM_BITS(_TO_BITS(a) ^ 0x8000); }
__CARMINE_HOST_DEVICE _Half __habs(_Half a) { return _FROM_BITS(_TO_BITS(a) & 0x7fff); }
__CARMINE_HOST_DEVICE _Half2 __hneg2(_Half2 a) { return _Half2(__hneg(a.x), __hneg(a.y)); }
__CARMINE_HOST_DEVICE _Half2 __habs2(_Half2 a) { return _Half2(__habs(a.x), __habs(a.y)); }

/* A comparison of pairs gives 1.0 in each half that holds, or a mask, or whether both hold. */
#define _HALF_COMPARISON(name, ...)                                                                \
    __CARMINE_HOST_DEVICE bool __h##name(_Half a, _Half b) {                                       \
        float x = _TO_FLOAT(a), y = _TO_FLOAT(b);                                                  \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    __CARMINE_HOST_DEVICE _Half2 __h##name##2(_Half2 a, _Half2 b) {                                \
        return _HALF_NAME(__floats2, 2_rn)(__h##name(a.x, b.x), __h##name(a.y, b.y));              \
    }                                                                                              \
    __CARMINE_HOST_DEVICE unsigned __h##name##2_mask(_Half2 a, _Half2 b) {                         \
        return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0);      \
    }                                                                                              \
    __CARMINE_HOST_DEVICE bool __hb##name##2(_Half2 a, _Half2 b) {                                 \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }

/* The form with u also holds when an operand is NaN. */
#define _HALF_COMPARISONS(name, relation)                                                          \
    _HALF_COMPARISON(name, relation)                                                               \
    _HALF_COMPARISON(name##u, relation || __builtin_isunordered(x, y))

_HALF_COMPARISONS(eq, x == y)
_HALF_COMPARISONS(ne, __builtin_islessgreater(x, y))
_HALF_COMPARISONS(lt, x < y)
_HALF_COMPARISONS(le, x <= y)
_HALF_COMPARISONS(gt, x > y)
_HALF_COMPARISONS(ge, x >= y)

__CARMINE_HOST_DEVICE bool __hisnan(_Half a) {
    return _TO_BITS(__habs(a)) > _HALF_FORMAT::largest + 1;
}
__CARMINE_HOST_DEVICE _Half2 __hisnan2(_Half2 a) { return __hneu2(a, a); }

/* 1 or -1, by the sign of an infinity. */
__CARMINE_HOST_DEVICE int __hisinf(_Half a) {
    if (_TO_BITS(__habs(a)) != _HALF_FORMAT::largest + 1) return 0;
    return _TO_BITS(a) & 0x8000 ? -1 : 1;
}

#undef _HALF_BINARY
#undef _HALF_ARITHMETIC
#undef _HALF_EXTREMUM
#undef _HALF_COMPARISON
#undef _HALF_COMPARISONS
