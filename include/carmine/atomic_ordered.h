/* The __nv_atomic functions, which take a memory order and a scope. Each works at system scope,
 * which includes every other. */
#pragma once

#include "intrinsic.h"

/* The orders have the values of the compiler's own. */
enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};

enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

#define __CARMINE_ORDERED(Result, name, arguments, ...)                                            \
    template <class T>                                                                             \
    __CARMINE_DEVICE Result __nv_atomic_##name(__VA_ARGS__, int order,                             \
                                               int = __NV_THREAD_SCOPE_SYSTEM) {                   \
        return Result(__atomic_##arguments);                                                       \
    }

/* A value's type follows from the pointer's. */
#define __CARMINE_VALUE typename __carmine::enable_if<true, T>::type

#define __CARMINE_UPDATE(name)                                                                     \
    __CARMINE_ORDERED(T, fetch_##name, fetch_##name(ptr, val, order), T *ptr, __CARMINE_VALUE val) \
    __CARMINE_ORDERED(void, name, fetch_##name(ptr, val, order), T *ptr, __CARMINE_VALUE val)

__CARMINE_UPDATE(add)
__CARMINE_UPDATE(sub)
__CARMINE_UPDATE(and)
__CARMINE_UPDATE(or)
__CARMINE_UPDATE(xor)
__CARMINE_UPDATE(min)
__CARMINE_UPDATE(max)
__CARMINE_ORDERED(T, load_n, load_n(ptr, order), const T *ptr)
__CARMINE_ORDERED(void, load, load(ptr, ret, order), const T *ptr, T *ret)
__CARMINE_ORDERED(void, store_n, store_n(ptr, val, order), T *ptr, __CARMINE_VALUE val)
__CARMINE_ORDERED(void, store, store(ptr, val, order), T *ptr, T *val)
__CARMINE_ORDERED(T, exchange_n, exchange_n(ptr, val, order), T *ptr, __CARMINE_VALUE val)
__CARMINE_ORDERED(void, exchange, exchange(ptr, val, ret, order), T *ptr, T *val, T *ret)
__CARMINE_ORDERED(bool, compare_exchange_n,
                  compare_exchange_n(ptr, expected, val, weak, success, order), T *ptr, T *expected,
                  __CARMINE_VALUE val, bool weak, int success)
__CARMINE_ORDERED(bool, compare_exchange,
                  compare_exchange(ptr, expected, val, weak, success, order), T *ptr, T *expected,
                  T *val, bool weak, int success)

__CARMINE_DEVICE void __nv_atomic_thread_fence(int order, int = __NV_THREAD_SCOPE_SYSTEM) {
    __atomic_thread_fence(order);
}

#undef __CARMINE_ORDERED
#undef __CARMINE_VALUE
#undef __CARMINE_UPDATE
