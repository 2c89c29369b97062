/* Arithmetic and conversions in each rounding mode, and the casts between floats and their bits.
 * These operations are never fused with their neighbours. */
#pragma once

#include "../device_types.h"
#include "../vector_functions.h"
#include "intrinsic.h"

/* Defines name_rn, name_rz, name_ru and name_rd, each with PTX's spelling of its mode. */
#define __CARMINE_MODES(DEFINE, name, ...)                                                         \
    DEFINE(name##_rn, ".rn", __VA_ARGS__)                                                          \
    DEFINE(name##_rz, ".rz", __VA_ARGS__)                                                          \
    DEFINE(name##_ru, ".rp", __VA_ARGS__)                                                          \
    DEFINE(name##_rd, ".rm", __VA_ARGS__)

#define __CARMINE_UNARY(name, mode, opcode, types, To, to, From, from)                             \
    __CARMINE_DEVICE To name(From x) {                                                             \
        To result;                                                                                 \
        asm(opcode mode types " %0, %1;" : "=" to(result) : from(x));                              \
        return result;                                                                             \
    }

#define __CARMINE_BINARY(name, mode, opcode, type, T, reg)                                         \
    __CARMINE_DEVICE T name(T x, T y) {                                                            \
        T result;                                                                                  \
        asm(opcode mode type " %0, %1, %2;" : "=" reg(result) : reg(x), reg(y));                   \
        return result;                                                                             \
    }

#define __CARMINE_FMA(name, mode, type, T, reg)                                                    \
    __CARMINE_DEVICE T name(T x, T y, T z) {                                                       \
        T result;                                                                                  \
        asm("fma" mode type " %0, %1, %2, %3;" : "=" reg(result) : reg(x), reg(y), reg(z));        \
        return result;                                                                             \
    }

#define __CARMINE_ARITHMETIC(prefix, type, T, reg)                                                 \
    __CARMINE_MODES(__CARMINE_BINARY, prefix##add, "add", type, T, reg)                            \
    __CARMINE_MODES(__CARMINE_BINARY, prefix##sub, "sub", type, T, reg)                            \
    __CARMINE_MODES(__CARMINE_BINARY, prefix##mul, "mul", type, T, reg)                            \
    __CARMINE_MODES(__CARMINE_BINARY, prefix##div, "div", type, T, reg)                            \
    __CARMINE_MODES(__CARMINE_UNARY, prefix##rcp, "rcp", type, T, reg, T, reg)                     \
    __CARMINE_MODES(__CARMINE_UNARY, prefix##sqrt, "sqrt", type, T, reg, T, reg)

__CARMINE_ARITHMETIC(__f, __CARMINE_FTZ ".f32", float, "f")
__CARMINE_ARITHMETIC(__d, ".f64", double, "d")
__CARMINE_MODES(__CARMINE_FMA, __fmaf, __CARMINE_FTZ ".f32", float, "f")
__CARMINE_MODES(__CARMINE_FMA, __fmaf_ieee, ".f32", float, "f")
__CARMINE_MODES(__CARMINE_FMA, __fma, ".f64", double, "d")
__CARMINE_UNARY(__saturatef, __CARMINE_FTZ, "cvt", ".sat.f32.f32", float, "f", float, "f")

#define __CARMINE_PAIRED(name, mode)                                                               \
    __CARMINE_DEVICE float2 name##2_##mode(float2 a, float2 b) {                                   \
        return make_float2(name##_##mode(a.x, b.x), name##_##mode(a.y, b.y));                      \
    }

#define __CARMINE_PAIRS(mode)                                                                      \
    __CARMINE_PAIRED(__fadd, mode)                                                                 \
    __CARMINE_PAIRED(__fmul, mode)                                                                 \
    __CARMINE_DEVICE float2 __ffma2_##mode(float2 a, float2 b, float2 c) {                         \
        return make_float2(__fmaf_##mode(a.x, b.x, c.x), __fmaf_##mode(a.y, b.y, c.y));            \
    }

#if __CARMINE_SINCE(1000)
__CARMINE_PAIRS(rn)
__CARMINE_PAIRS(rz)
__CARMINE_PAIRS(ru)
__CARMINE_PAIRS(rd)
#endif

/* Results out of range saturate. */
#define __CARMINE_TO_INTEGER(real, ftz, real_type, real_reg, name, T, type, reg)                   \
    __CARMINE_MODES(__CARMINE_UNARY, __##real##2##name, "cvt", "i" ftz type real_type, T, reg,     \
                    real, real_reg)

#define __CARMINE_INTEGER_CONVERSIONS(name, T, type, reg)                                          \
    __CARMINE_TO_INTEGER(float, __CARMINE_FTZ, ".f32", "f", name, T, type, reg)                    \
    __CARMINE_TO_INTEGER(double, "", ".f64", "d", name, T, type, reg)                              \
    __CARMINE_MODES(__CARMINE_UNARY, __##name##2float, "cvt", ".f32" type, float, "f", T, reg)

__CARMINE_INTEGER_CONVERSIONS(int, int, ".s32", "r")
__CARMINE_INTEGER_CONVERSIONS(uint, unsigned, ".u32", "r")
__CARMINE_INTEGER_CONVERSIONS(ll, long long, ".s64", "l")
__CARMINE_INTEGER_CONVERSIONS(ull, unsigned long long, ".u64", "l")
__CARMINE_MODES(__CARMINE_UNARY, __ll2double, "cvt", ".f64.s64", double, "d", long long, "l")
__CARMINE_MODES(__CARMINE_UNARY, __ull2double, "cvt", ".f64.u64", double, "d", unsigned long long,
                "l")
__CARMINE_MODES(__CARMINE_UNARY, __double2float, "cvt", __CARMINE_FTZ ".f32.f64", float, "f",
                double, "d")
__CARMINE_DEVICE double __int2double_rn(int x) { return x; }
__CARMINE_DEVICE double __uint2double_rn(unsigned x) { return x; }

#define __CARMINE_BITS(real, name, T)                                                              \
    __CARMINE_DEVICE T __##real##_as_##name(real x) { return __builtin_bit_cast(T, x); }           \
    __CARMINE_DEVICE real __##name##_as_##real(T x) { return __builtin_bit_cast(real, x); }

__CARMINE_BITS(float, int, int)
__CARMINE_BITS(float, uint, unsigned)
__CARMINE_BITS(double, longlong, long long)

__CARMINE_DEVICE int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
__CARMINE_DEVICE int __double2loint(double x) { return int(__double_as_longlong(x)); }
__CARMINE_DEVICE double __hiloint2double(int high, int low) {
    return __builtin_bit_cast(double, (unsigned long long)high << 32 | unsigned(low));
}

/* The oldest spellings, which take the mode as an argument. */
#define __CARMINE_IN_MODE(name, ...)                                                               \
    (mode == cudaRoundZero     ? name##_rz(__VA_ARGS__)                                            \
     : mode == cudaRoundPosInf ? name##_ru(__VA_ARGS__)                                            \
     : mode == cudaRoundMinInf ? name##_rd(__VA_ARGS__)                                            \
                               : name##_rn(__VA_ARGS__))

#define __CARMINE_CONVERSION_IN_MODE(name, To, From, usual)                                        \
    __CARMINE_DEVICE To name(From x, cudaRoundMode mode = usual) {                                 \
        return __CARMINE_IN_MODE(__##name, x);                                                     \
    }

#define __CARMINE_ARITHMETIC_IN_MODE(name)                                                         \
    __CARMINE_DEVICE double name(double x, double y, cudaRoundMode mode = cudaRoundNearest) {      \
        return __CARMINE_IN_MODE(__##name, x, y);                                                  \
    }

#define __CARMINE_EXACT_IN_MODE(name, From)                                                        \
    __CARMINE_DEVICE double name(From x, cudaRoundMode = cudaRoundNearest) { return x; }

__CARMINE_ARITHMETIC_IN_MODE(dadd)
__CARMINE_ARITHMETIC_IN_MODE(dsub)
__CARMINE_ARITHMETIC_IN_MODE(dmul)
__CARMINE_CONVERSION_IN_MODE(double2int, int, double, cudaRoundZero)
__CARMINE_CONVERSION_IN_MODE(double2uint, unsigned, double, cudaRoundZero)
__CARMINE_CONVERSION_IN_MODE(double2ll, long long, double, cudaRoundZero)
__CARMINE_CONVERSION_IN_MODE(double2ull, unsigned long long, double, cudaRoundZero)
__CARMINE_CONVERSION_IN_MODE(ll2double, double, long long, cudaRoundNearest)
__CARMINE_CONVERSION_IN_MODE(ull2double, double, unsigned long long, cudaRoundNearest)
__CARMINE_EXACT_IN_MODE(int2double, int)
__CARMINE_EXACT_IN_MODE(uint2double, unsigned)
__CARMINE_EXACT_IN_MODE(float2double, float)

__CARMINE_DEVICE double fma(double x, double y, double z, cudaRoundMode mode) {
    return __CARMINE_IN_MODE(__fma, x, y, z);
}

#undef __CARMINE_MODES
#undef __CARMINE_UNARY
#undef __CARMINE_BINARY
#undef __CARMINE_FMA
#undef __CARMINE_ARITHMETIC
#undef __CARMINE_PAIRED
#undef __CARMINE_PAIRS
#undef __CARMINE_TO_INTEGER
#undef __CARMINE_INTEGER_CONVERSIONS
#undef __CARMINE_BITS
#undef __CARMINE_IN_MODE
#undef __CARMINE_CONVERSION_IN_MODE
#undef __CARMINE_ARITHMETIC_IN_MODE
#undef __CARMINE_EXACT_IN_MODE
