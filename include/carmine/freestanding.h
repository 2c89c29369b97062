/* The first header of a source that NVRTC compiles. Such a source has no C or C++ library, and
 * often defines uint32_t or parts of std itself, so this holds no more than NVRTC builds in. */
#pragma once

#include "../host_defines.h"

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;
typedef __builtin_va_list va_list;

/* Programs for NVRTC, and libcu++, define the 64-bit types as long long. So must <stdint.h>. */
#undef __INT64_TYPE__
#undef __UINT64_TYPE__
#undef __INTPTR_TYPE__
#undef __UINTPTR_TYPE__
#undef __INTMAX_TYPE__
#undef __UINTMAX_TYPE__
#define __INT64_TYPE__ long long
#define __UINT64_TYPE__ unsigned long long
#define __INTPTR_TYPE__ __INT64_TYPE__
#define __UINTPTR_TYPE__ __UINT64_TYPE__
#define __INTMAX_TYPE__ __INT64_TYPE__
#define __UINTMAX_TYPE__ __UINT64_TYPE__

#define NULL __null
#define __THROW
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                                                \
    ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

__device__ inline void *operator new(size_t, void *place) throw() { return place; }
__device__ inline void *operator new[](size_t, void *place) throw() { return place; }
__device__ inline void operator delete(void *, void *) throw() {}
__device__ inline void operator delete[](void *, void *) throw() {}

namespace __carmine {
template <bool, class T> struct only_if {};
template <class T> struct only_if<true, T> {
    typedef T type;
};
} // namespace __carmine

/* <cmath>'s overloads: one for float, and one that takes other numbers as double. */
#define __CARMINE_OVERLOAD_1(Float, Double, name)                                                  \
    __device__ inline Float name(float x) { return __builtin_##name##f(x); }                       \
    template <class T>                                                                             \
    __device__ typename __carmine::only_if<__is_integral(T), Double>::type name(T x) {             \
        return __builtin_##name(x);                                                                \
    }
#define __CARMINE_OVERLOAD_2(name)                                                                 \
    __device__ inline float name(float x, float y) { return __builtin_##name##f(x, y); }           \
    template <class T, class U>                                                                    \
    __device__ typename __carmine::only_if<__is_arithmetic(T) && __is_arithmetic(U), double>::type \
    name(T x, U y) {                                                                               \
        return __builtin_##name(x, y);                                                             \
    }
#define __CARMINE_REAL(name) __CARMINE_OVERLOAD_1(float, double, name)
#define __CARMINE_TEST(name)                                                                       \
    __device__ inline bool name(float x) { return __builtin_##name(x); }                           \
    __device__ inline bool name(double x) { return __builtin_##name(x); }

/* clang-format off */
__CARMINE_REAL(acos) __CARMINE_REAL(acosh) __CARMINE_REAL(asin) __CARMINE_REAL(asinh)
__CARMINE_REAL(atan) __CARMINE_REAL(atanh) __CARMINE_REAL(cbrt) __CARMINE_REAL(ceil)
__CARMINE_REAL(cos) __CARMINE_REAL(cosh) __CARMINE_REAL(erf) __CARMINE_REAL(erfc)
__CARMINE_REAL(exp) __CARMINE_REAL(exp2) __CARMINE_REAL(expm1) __CARMINE_REAL(fabs)
__CARMINE_REAL(floor) __CARMINE_REAL(lgamma) __CARMINE_REAL(log) __CARMINE_REAL(log10)
__CARMINE_REAL(log1p) __CARMINE_REAL(log2) __CARMINE_REAL(logb) __CARMINE_REAL(nearbyint)
__CARMINE_REAL(rint) __CARMINE_REAL(round) __CARMINE_REAL(sin) __CARMINE_REAL(sinh)
__CARMINE_REAL(sqrt) __CARMINE_REAL(tan) __CARMINE_REAL(tanh) __CARMINE_REAL(tgamma)
__CARMINE_REAL(trunc)
__CARMINE_OVERLOAD_1(int, int, ilogb)
__CARMINE_OVERLOAD_1(long, long, lrint) __CARMINE_OVERLOAD_1(long long, long long, llrint)
__CARMINE_OVERLOAD_1(long, long, lround) __CARMINE_OVERLOAD_1(long long, long long, llround)
__CARMINE_OVERLOAD_2(atan2) __CARMINE_OVERLOAD_2(copysign) __CARMINE_OVERLOAD_2(fdim)
__CARMINE_OVERLOAD_2(fmax) __CARMINE_OVERLOAD_2(fmin) __CARMINE_OVERLOAD_2(fmod)
__CARMINE_OVERLOAD_2(hypot) __CARMINE_OVERLOAD_2(nextafter) __CARMINE_OVERLOAD_2(pow)
__CARMINE_OVERLOAD_2(remainder)
__CARMINE_TEST(isfinite) __CARMINE_TEST(isinf) __CARMINE_TEST(isnan) __CARMINE_TEST(signbit)

__device__ inline long abs(long x) { return __builtin_labs(x); }
__device__ inline long long abs(long long x) { return __builtin_llabs(x); }
__device__ inline float abs(float x) { return __builtin_fabsf(x); }
__device__ inline double abs(double x) { return __builtin_fabs(x); }
__device__ inline float pow(float x, int n) { return __builtin_powf(x, n); }
__device__ inline float fma(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
__device__ inline float frexp(float x, int *exponent) { return __builtin_frexpf(x, exponent); }
__device__ inline float ldexp(float x, int exponent) { return __builtin_ldexpf(x, exponent); }
__device__ inline float scalbn(float x, int exponent) { return __builtin_scalbnf(x, exponent); }
__device__ inline float scalbln(float x, long exponent) { return __builtin_scalblnf(x, exponent); }
__device__ inline float modf(float x, float *whole) { return __builtin_modff(x, whole); }
__device__ inline float remquo(float x, float y, int *q) { return __builtin_remquof(x, y, q); }
/* clang-format on */

#undef __CARMINE_OVERLOAD_1
#undef __CARMINE_OVERLOAD_2
#undef __CARMINE_REAL
#undef __CARMINE_TEST

#if __cplusplus >= 201103L
namespace std {

typedef decltype(nullptr) nullptr_t;

#ifdef __NV_BUILTIN_MOVE_FORWARD
template <class T> __device__ constexpr __remove_reference_t(T) &&move(T &&value) noexcept {
    return static_cast<__remove_reference_t(T) &&>(value);
}
template <class T>
__device__ constexpr T &&
forward(typename __carmine::only_if<true, __remove_reference_t(T)>::type &value) noexcept {
    return static_cast<T &&>(value);
}
template <class T>
__device__ constexpr T &&
forward(typename __carmine::only_if<true, __remove_reference_t(T)>::type &&value) noexcept {
    return static_cast<T &&>(value);
}
#endif

#ifdef __NV_BUILTIN_INITIALIZER_LIST
template <class T> class initializer_list {
    const T *first_ = nullptr;
    size_t size_ = 0;

public:
    typedef T value_type;
    typedef const T &reference, &const_reference, *iterator, *const_iterator;
    typedef size_t size_type;

    __device__ constexpr initializer_list() noexcept {}
    __device__ constexpr size_t size() const noexcept { return size_; }
    __device__ constexpr const T *begin() const noexcept { return first_; }
    __device__ constexpr const T *end() const noexcept { return first_ + size_; }
};
#endif

} // namespace std
#endif

/* Until the prelude ends, the stand-ins in rtc/ are empty, and the API's types have two limits. */
#define __CARMINE_IN_PRELUDE
#define INT_MAX __INT_MAX__
#define CHAR_MIN (-__SCHAR_MAX__ - 1)
