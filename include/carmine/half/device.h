/* The functions that only the device has; a part of family.h. */

#define _HALF_FMA(T, lanes, ptx_lanes, Bits, reg)                                                  \
    __CARMINE_DEVICE T __hfma##lanes(T a, T b, T c) {                                              \
        Bits bits;                                                                                 \
        asm("fma.rn" _HALF_PTX ptx_lanes " %0, %1, %2, %3;"                                        \
            : "=" reg(bits)                                                                        \
            : reg(__builtin_bit_cast(Bits, a)), reg(__builtin_bit_cast(Bits, b)),                  \
              reg(__builtin_bit_cast(Bits, c)));                                                   \
        return __builtin_bit_cast(T, bits);                                                        \
    }                                                                                              \
    __CARMINE_DEVICE T __hfma##lanes##_sat(T a, T b, T c) {                                        \
        return __carmine::saturate(__hfma##lanes(a, b, c));                                        \
    }                                                                                              \
    __CARMINE_DEVICE T __hfma##lanes##_relu(T a, T b, T c) {                                       \
        return __hmax##lanes##_nan(__hfma##lanes(a, b, c), T());                                   \
    }

_HALF_FMA(_Half, , "", unsigned short, "h")
_HALF_FMA(_Half2, 2, "x2", unsigned, "r")

/* a * b + c, with each pair a complex number. */
__CARMINE_DEVICE _Half2 __hcmadd(_Half2 a, _Half2 b, _Half2 c) {
    return _Half2(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
                  __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

#define _HALF_FUNCTION(name, ...)                                                                  \
    __CARMINE_DEVICE _Half h##name(_Half a) {                                                      \
        float x = _TO_FLOAT(a);                                                                    \
        return _FROM_FLOAT(__VA_ARGS__);                                                           \
    }                                                                                              \
    __CARMINE_DEVICE _Half2 h2##name(_Half2 a) { return _Half2(h##name(a.x), h##name(a.y)); }

_HALF_FUNCTION(ceil, ceilf(x))
_HALF_FUNCTION(floor, floorf(x))
_HALF_FUNCTION(rint, rintf(x))
_HALF_FUNCTION(trunc, truncf(x))
_HALF_FUNCTION(sqrt, sqrtf(x))
_HALF_FUNCTION(rsqrt, rsqrtf(x))
_HALF_FUNCTION(rcp, 1 / x)
_HALF_FUNCTION(exp, expf(x))
_HALF_FUNCTION(exp2, exp2f(x))
_HALF_FUNCTION(exp10, exp10f(x))
_HALF_FUNCTION(log, logf(x))
_HALF_FUNCTION(log2, log2f(x))
_HALF_FUNCTION(log10, log10f(x))
_HALF_FUNCTION(sin, sinf(x))
_HALF_FUNCTION(cos, cosf(x))
_HALF_FUNCTION(tanh, tanhf(x))
_HALF_FUNCTION(tanh_approx, __tanhf(x))

__CARMINE_SHUFFLES(_Half)
__CARMINE_SHUFFLES(_Half2)
__CARMINE_HINTED_ACCESSES(_Half)
__CARMINE_HINTED_ACCESSES(_Half2)

#define _HALF_ATOMIC_ADD(T, ptx_lanes, Bits, reg)                                                  \
    __CARMINE_DEVICE T atomicAdd(T *address, T val) {                                              \
        Bits old;                                                                                  \
        asm volatile("atom.add.noftz" _HALF_PTX ptx_lanes " %0, [%1], %2;"                         \
                     : "=" reg(old)                                                                \
                     : "l"(address), reg(__builtin_bit_cast(Bits, val))                            \
                     : "memory");                                                                  \
        return __builtin_bit_cast(T, old);                                                         \
    }

#if __CARMINE_SINCE(_HALF_ATOMICS_SINCE)
_HALF_ATOMIC_ADD(_Half, "", unsigned short, "h")
#endif
#if __CARMINE_SINCE(_HALF_PAIR_ATOMICS_SINCE)
_HALF_ATOMIC_ADD(_Half2, "x2", unsigned, "r")
#endif

#undef _HALF_FMA
#undef _HALF_FUNCTION
#undef _HALF_ATOMIC_ADD
