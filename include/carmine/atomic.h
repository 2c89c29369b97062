/* The atomic functions. Each is relaxed, returns the old value, and comes in three scopes: the
 * device, and with the suffixes _block and _system. */
#pragma once

#include "../vector_functions.h"
#include "intrinsic.h"

#define __CARMINE_ATOMIC(name, operation, T, reg)                                                  \
    __CARMINE_DEVICE T name(T *address, T val) {                                                   \
        T old;                                                                                     \
        asm volatile(operation " %0, [%1], %2;"                                                    \
                     : "=" reg(old)                                                                \
                     : "l"(address), reg(val)                                                      \
                     : "memory");                                                                  \
        return old;                                                                                \
    }

#define __CARMINE_ATOMIC_CAS(name, operation, T, reg)                                              \
    __CARMINE_DEVICE T name(T *address, T compare, T val) {                                        \
        T old;                                                                                     \
        asm volatile(operation " %0, [%1], %2, %3;"                                                \
                     : "=" reg(old)                                                                \
                     : "l"(address), reg(compare), reg(val)                                        \
                     : "memory");                                                                  \
        return old;                                                                                \
    }

#define __CARMINE_BITWISE_ATOMICS(suffix, atom, T, reg, bits, ordered)                             \
    __CARMINE_ATOMIC(atomicMin##suffix, atom ".min" ordered, T, reg)                               \
    __CARMINE_ATOMIC(atomicMax##suffix, atom ".max" ordered, T, reg)                               \
    __CARMINE_ATOMIC(atomicAnd##suffix, atom ".and" bits, T, reg)                                  \
    __CARMINE_ATOMIC(atomicOr##suffix, atom ".or" bits, T, reg)                                    \
    __CARMINE_ATOMIC(atomicXor##suffix, atom ".xor" bits, T, reg)

#define __CARMINE_INTEGER_ATOMICS(suffix, atom, T, reg, bits, ordered)                             \
    __CARMINE_BITWISE_ATOMICS(suffix, atom, T, reg, bits, ordered)                                 \
    __CARMINE_ATOMIC(atomicAdd##suffix, atom ".add" ordered, T, reg)                               \
    __CARMINE_ATOMIC(atomicExch##suffix, atom ".exch" bits, T, reg)                                \
    __CARMINE_ATOMIC_CAS(atomicCAS##suffix, atom ".cas" bits, T, reg)

#define __CARMINE_ATOMIC_SCOPE(suffix, atom)                                                       \
    __CARMINE_INTEGER_ATOMICS(suffix, atom, int, "r", ".b32", ".s32")                              \
    __CARMINE_INTEGER_ATOMICS(suffix, atom, unsigned, "r", ".b32", ".u32")                         \
    __CARMINE_INTEGER_ATOMICS(suffix, atom, unsigned long long, "l", ".b64", ".u64")               \
    __CARMINE_BITWISE_ATOMICS(suffix, atom, long long, "l", ".b64", ".s64")                        \
    __CARMINE_ATOMIC(atomicInc##suffix, atom ".inc.u32", unsigned, "r")                            \
    __CARMINE_ATOMIC(atomicDec##suffix, atom ".dec.u32", unsigned, "r")                            \
    __CARMINE_ATOMIC(atomicAdd##suffix, atom ".add.f32", float, "f")                               \
    __CARMINE_ATOMIC(atomicExch##suffix, atom ".exch.b32", float, "f")                             \
    __CARMINE_DEVICE int atomicSub##suffix(int *address, int val) {                                \
        return atomicAdd##suffix(address, int(-unsigned(val)));                                    \
    }                                                                                              \
    __CARMINE_DEVICE unsigned atomicSub##suffix(unsigned *address, unsigned val) {                 \
        return atomicAdd##suffix(address, -val);                                                   \
    }

__CARMINE_ATOMIC_SCOPE(, "atom")

#if __CARMINE_SINCE(600)
__CARMINE_ATOMIC_SCOPE(_block, "atom.cta")
__CARMINE_ATOMIC_SCOPE(_system, "atom.sys")
__CARMINE_ATOMIC(atomicAdd, "atom.add.f64", double, "d")
__CARMINE_ATOMIC(atomicAdd_block, "atom.cta.add.f64", double, "d")
__CARMINE_ATOMIC(atomicAdd_system, "atom.sys.add.f64", double, "d")
#endif

#if __CARMINE_SINCE(700)
__CARMINE_ATOMIC_CAS(atomicCAS, "atom.cas.b16", unsigned short, "h")
#endif

/* CUDA promises atomicity for each element, not for the vector. */
#define __CARMINE_VECTOR_ATOMICS(add)                                                              \
    __CARMINE_DEVICE float2 add(float2 *address, float2 val) {                                     \
        return make_float2(add(&address->x, val.x), add(&address->y, val.y));                      \
    }                                                                                              \
    __CARMINE_DEVICE float4 add(float4 *address, float4 val) {                                     \
        return make_float4(add(&address->x, val.x), add(&address->y, val.y),                       \
                           add(&address->z, val.z), add(&address->w, val.w));                      \
    }

#if __CARMINE_SINCE(900)
__CARMINE_VECTOR_ATOMICS(atomicAdd)
__CARMINE_VECTOR_ATOMICS(atomicAdd_block)
__CARMINE_VECTOR_ATOMICS(atomicAdd_system)
#endif

#undef __CARMINE_ATOMIC
#undef __CARMINE_ATOMIC_CAS
#undef __CARMINE_BITWISE_ATOMICS
#undef __CARMINE_INTEGER_ATOMICS
#undef __CARMINE_ATOMIC_SCOPE
#undef __CARMINE_VECTOR_ATOMICS
