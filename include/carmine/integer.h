/* Integer intrinsics: bit counts, wide products, averages, permutes and dot products. */
#pragma once

#include "../vector_types.h"
#include "intrinsic.h"

__CARMINE_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
__CARMINE_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__CARMINE_DEVICE int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
__CARMINE_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
__CARMINE_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
__CARMINE_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
__CARMINE_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__CARMINE_DEVICE unsigned long long __brevll(unsigned long long x) {
    return __builtin_bitreverse64(x);
}

__CARMINE_HOST_DEVICE unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
__CARMINE_HOST_DEVICE unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
__CARMINE_HOST_DEVICE unsigned long long __nv_bswap64(unsigned long long x) {
    return __builtin_bswap64(x);
}

/* Averages that cannot overflow, rounded down and up. */
__CARMINE_DEVICE int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
__CARMINE_DEVICE int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__CARMINE_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
__CARMINE_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

#define __CARMINE_PRODUCT(name, instruction, T, constraint)                                        \
    __CARMINE_DEVICE T name(T a, T b) {                                                            \
        T product;                                                                                 \
        asm(instruction " %0, %1, %2;" : "=" constraint(product) : constraint(a), constraint(b));  \
        return product;                                                                            \
    }

__CARMINE_PRODUCT(__mul24, "mul24.lo.s32", int, "r")
__CARMINE_PRODUCT(__umul24, "mul24.lo.u32", unsigned, "r")
__CARMINE_PRODUCT(__mulhi, "mul.hi.s32", int, "r")
__CARMINE_PRODUCT(__umulhi, "mul.hi.u32", unsigned, "r")
__CARMINE_PRODUCT(__mul64hi, "mul.hi.s64", long long, "l")
__CARMINE_PRODUCT(__umul64hi, "mul.hi.u64", unsigned long long, "l")

#define __CARMINE_TERNARY(name, instruction, Result, Operand, Last)                                \
    __CARMINE_DEVICE Result name(Operand a, Operand b, Last c) {                                   \
        Result result;                                                                             \
        asm(instruction " %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));               \
        return result;                                                                             \
    }

__CARMINE_TERNARY(__sad, "sad.s32", unsigned, int, unsigned)
__CARMINE_TERNARY(__usad, "sad.u32", unsigned, unsigned, unsigned)
__CARMINE_TERNARY(__fns, "fns.b32", unsigned, unsigned, int)
__CARMINE_TERNARY(__funnelshift_l, "shf.l.wrap.b32", unsigned, unsigned, unsigned)
__CARMINE_TERNARY(__funnelshift_lc, "shf.l.clamp.b32", unsigned, unsigned, unsigned)
__CARMINE_TERNARY(__funnelshift_r, "shf.r.wrap.b32", unsigned, unsigned, unsigned)
__CARMINE_TERNARY(__funnelshift_rc, "shf.r.clamp.b32", unsigned, unsigned, unsigned)

/* Unlike prmt, it gives no meaning to the top bit of a selector. */
__CARMINE_DEVICE unsigned __byte_perm(unsigned a, unsigned b, unsigned selectors) {
    unsigned result;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(selectors & 0x7777));
    return result;
}

#define __CARMINE_DOT(name, instruction, T, VectorA, VectorB)                                      \
    __CARMINE_TERNARY(name, instruction, T, T, T)                                                  \
    __CARMINE_DEVICE T name(VectorA a, VectorB b, T c) {                                           \
        return name(__carmine::bit_cast<T>(a), __carmine::bit_cast<T>(b), c);                      \
    }

#if __CARMINE_SINCE(610)
__CARMINE_DOT(__dp4a, "dp4a.s32.s32", int, char4, char4)
__CARMINE_DOT(__dp4a, "dp4a.u32.u32", unsigned, uchar4, uchar4)
__CARMINE_DOT(__dp2a_lo, "dp2a.lo.s32.s32", int, short2, char4)
__CARMINE_DOT(__dp2a_lo, "dp2a.lo.u32.u32", unsigned, ushort2, uchar4)
__CARMINE_DOT(__dp2a_hi, "dp2a.hi.s32.s32", int, short2, char4)
__CARMINE_DOT(__dp2a_hi, "dp2a.hi.u32.u32", unsigned, ushort2, uchar4)
#endif

#undef __CARMINE_PRODUCT
#undef __CARMINE_TERNARY
#undef __CARMINE_DOT
