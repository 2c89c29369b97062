/* min and max for both sides. Mixed operands convert as they do in an expression. */
#pragma once

#include "intrinsic.h"

#define __CARMINE_ORDER(prefix, Result, A, B)                                                      \
    __CARMINE_HOST_DEVICE Result prefix##min(A a, B b) {                                           \
        return __builtin_elementwise_min((Result)a, (Result)b);                                    \
    }                                                                                              \
    __CARMINE_HOST_DEVICE Result prefix##max(A a, B b) {                                           \
        return __builtin_elementwise_max((Result)a, (Result)b);                                    \
    }

#define __CARMINE_INTEGER_ORDER(T, Unsigned)                                                       \
    __CARMINE_ORDER(, T, T, T)                                                                     \
    __CARMINE_ORDER(, Unsigned, Unsigned, Unsigned)                                                \
    __CARMINE_ORDER(, Unsigned, T, Unsigned)                                                       \
    __CARMINE_ORDER(, Unsigned, Unsigned, T)

#define __CARMINE_REAL_ORDER(Result, suffix, A, B)                                                 \
    __CARMINE_HOST_DEVICE Result min(A a, B b) { return __builtin_fmin##suffix(a, b); }            \
    __CARMINE_HOST_DEVICE Result max(A a, B b) { return __builtin_fmax##suffix(a, b); }

__CARMINE_INTEGER_ORDER(int, unsigned)
__CARMINE_INTEGER_ORDER(long, unsigned long)
__CARMINE_INTEGER_ORDER(long long, unsigned long long)
__CARMINE_ORDER(u, unsigned, unsigned, unsigned)
__CARMINE_ORDER(ll, long long, long long, long long)
__CARMINE_ORDER(ull, unsigned long long, unsigned long long, unsigned long long)

__CARMINE_REAL_ORDER(float, f, float, float)
__CARMINE_REAL_ORDER(double, , double, double)
__CARMINE_REAL_ORDER(double, , float, double)
__CARMINE_REAL_ORDER(double, , double, float)

#undef __CARMINE_ORDER
#undef __CARMINE_INTEGER_ORDER
#undef __CARMINE_REAL_ORDER
