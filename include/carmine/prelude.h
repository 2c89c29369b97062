/* What the front end puts before every CUDA source, after cuda_runtime.h. */
#pragma once

#ifdef __CARMINE_IN_PRELUDE
#undef __CARMINE_IN_PRELUDE
#undef INT_MAX
#undef CHAR_MIN
#endif

/* The device side is compiled as HIP, where a launch calls this. No call of it is ever kept. */
extern "C" unsigned __hipPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);

/* True if the optimiser can prove the condition, and never a test at run time. */
#define __builtin_provable(...) (__builtin_constant_p(!!(__VA_ARGS__)) && !!(__VA_ARGS__))

/* A repair puts `+ __carmine_in_bytes()` between a `void *` and its +, -, += or -=. In a template
 * the same text may also meet other pointers. */
template <class __type> struct __carmine_cursor {
    __type *const &__at;
    __host__ __device__ __type *operator+(long __count) const {
        const long __size =
            sizeof(typename __element<__is_same(__remove_cv(__type), void), __type>::__is);
        return (__type *)((char *)__at + __count * __size);
    }
    __host__ __device__ __type *operator-(long __count) const { return *this + -__count; }
    __host__ __device__ __type *&operator+=(long __count) const {
        return const_cast<__type *&>(__at) = *this + __count;
    }
    __host__ __device__ __type *&operator-=(long __count) const { return *this += -__count; }
    template <bool, class __other> struct __element {
        typedef __other __is;
    };
    template <class __other> struct __element<true, __other> {
        typedef char __is;
    };
};
struct __carmine_in_bytes {
    template <class __type>
    friend __host__ __device__ __carmine_cursor<__type> operator+(__type *const &__at,
                                                                  __carmine_in_bytes) {
        __carmine_cursor<__type> __cursor = {__at};
        return __cursor;
    }
};

/* A repair calls this for a printf that is given a class, whose bytes are passed as they are. */
extern "C" __device__ int __carmine_vprintf(const char *, void *) __asm__("vprintf");
template <class __type, bool = __is_class(__type) || __is_union(__type)> struct __carmine_printed {
    typedef __type __as;
};
template <class __type> struct __carmine_printed<__type, false> {
    typedef __typeof__(+__type()) __as;
};
template <> struct __carmine_printed<float> {
    typedef double __as;
};
template <class __type>
__host__ __device__ char *__carmine_print(char *&__next, const __type &__value) {
    __next += -(size_t)__next % __alignof__(__type);
    __builtin_memcpy(__next, __builtin_addressof(__value), sizeof __value);
    return __next += sizeof __value;
}
template <class... __types>
__host__ __device__ int __carmine_printf(const char *__format, __types... __values) {
    size_t __size = 0;
    const size_t __sizes[] = {__size += 2 * sizeof(__types) + sizeof(double)...};
    char *const __buffer = (char *)__builtin_alloca_with_align(__size, 128), *__next = __buffer;
    const char *const __ends[] = {
        __carmine_print<typename __carmine_printed<__types>::__as>(__next, __values)...};
    return (void)__sizes, (void)__ends, __carmine_vprintf(__format, __buffer);
}

#if __cplusplus >= 201103L

/* A repair puts `__carmine_any_count() <<` after the << of a constant that C++ leaves undefined,
 * and the like after a >>. */
template <class __type> struct __carmine_shifted {
    __type __value;
    __host__ __device__ constexpr __type operator<<(unsigned long long __count) const {
        return __count < 8 * sizeof(__type) ? __type((unsigned __int128)__value << __count) : 0;
    }
    __host__ __device__ constexpr __type operator>>(unsigned long long __count) const {
        return __count < 8 * sizeof(__type) ? __value >> __count : __type(-(__value < 0));
    }
};
struct __carmine_any_count {
    template <class __type>
    friend __host__ __device__ constexpr auto operator>>(__type __value, __carmine_any_count)
        -> __carmine_shifted<decltype(+__value)> {
        return {+__value};
    }
    template <class __type>
    friend __host__ __device__ constexpr auto operator<<(__type __value, __carmine_any_count)
        -> __carmine_shifted<decltype(+__value)> {
        return {+__value};
    }
};

/* A repair calls these where a constant needs the C library's. */
struct __carmine_constant {
#define __CARMINE_CONSTANT static __host__ __device__ constexpr
    __CARMINE_CONSTANT double fabs(double __x) { return __builtin_fabs(__x); }
    __CARMINE_CONSTANT float fabsf(float __x) { return __builtin_fabsf(__x); }
    __CARMINE_CONSTANT double floor(double __x) {
        return fabs(__x) < 1ll << 52
                   ? __builtin_copysign((long long)__x - ((long long)__x > __x), __x)
                   : __x;
    }
    __CARMINE_CONSTANT double ceil(double __x) { return -floor(-__x); }
    __CARMINE_CONSTANT float floorf(float __x) { return float(floor(__x)); }
    __CARMINE_CONSTANT float ceilf(float __x) { return float(ceil(__x)); }
    template <class __type> __CARMINE_CONSTANT auto abs(__type __x) -> decltype(+__x) {
        return __x > 0 ? __x : 0 - __x;
    }
    __CARMINE_CONSTANT size_t strlen(const char *__text) { return __builtin_strlen(__text); }
#undef __CARMINE_CONSTANT
};

/* Names an extended lambda by its line, and its position on that line. */
template <unsigned, unsigned> struct __carmine_lambda {};

/* The front end tags the file name of an extended lambda, and Clang prints that name as part of
 * the type: "[__type = (lambda at FILE@TAG:LINE:COLUMN)]". */
struct __carmine_closure {
    static constexpr bool __starts(const char *__text, const char *__start) {
        return !*__start || (*__text == *__start && __starts(__text + 1, __start + 1));
    }
    static constexpr const char *__after(const char *__text, char __c) {
        return *__text == __c ? __text + 1 : __after(__text + 1, __c);
    }
    static constexpr const char *__last_tag(const char *__end) {
        return *__end == '@' || *__end == '/' || *__end == '(' ? __end : __last_tag(__end - 1);
    }
    template <class __type> static constexpr bool __has_tag(const char *__tag) {
        return __starts(__after(__PRETTY_FUNCTION__, '='), " (lambda at ") &&
               __starts(__last_tag(__PRETTY_FUNCTION__ + sizeof __PRETTY_FUNCTION__ - 1), __tag);
    }
};

#define __nv_is_extended_device_lambda_closure_type(...)                                           \
    (::__carmine_closure::__has_tag<__remove_cv(__VA_ARGS__)>("@device:"))
#define __nv_is_extended_host_device_lambda_closure_type(...)                                      \
    (::__carmine_closure::__has_tag<__remove_cv(__VA_ARGS__)>("@host-device:"))
/* The host sees the lambda itself, so it always knows the return type. */
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)                             \
    __nv_is_extended_device_lambda_closure_type(__VA_ARGS__)

#endif
