// Turns each kind of row of data/cuda-13.0.tsv into a check.
#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda_fp4.h>
#include <cuda_pipeline.h>
#include <math_constants.h>
#include <mma.h>

#include <type_traits>
#include <utility>

#ifdef __CUDACC__
namespace cg = cooperative_groups;
using namespace nvcuda::wmma;
#endif

template <class T> using type = T;

template <class Call, class Result, class Object, class... Parameters>
constexpr bool returns(Call, Result (*)(Object, Parameters...)) {
    return std::is_same_v<std::invoke_result_t<Call, Object, Parameters...>, Result>;
}

template <class T> constexpr bool same_number(T a, T b) { return a == b || (a != a && b != b); }

#define OPEN(...) __VA_ARGS__
#define address_of(name, ...) (void *)static_cast<type<__VA_ARGS__> *>(OPEN name),
#define check_function(name, ...)                                                                  \
    static_assert(sizeof(static_cast<type<__VA_ARGS__> *>(OPEN name)));
#define check_construct(T, ...) static_assert(std::is_constructible_v<OPEN T, ##__VA_ARGS__>);
#define check_constant(name, value) static_assert(OPEN name == value);
#define check_number(name, value) static_assert(same_number(OPEN name, value));
#define check_typedef(name, ...) static_assert(std::is_same_v<OPEN name, __VA_ARGS__>);
#define check_variable(name, ...) static_assert(std::is_same_v<decltype(OPEN name), __VA_ARGS__>);
#define check_convert(T, ...) static_assert(std::is_convertible_v<__VA_ARGS__, OPEN T>);
#define check_layout(T, size, alignment)                                                           \
    static_assert(sizeof(OPEN T) == size && alignof(OPEN T) == alignment);
#define check_field(T, member, offset, ...)                                                        \
    static_assert(__builtin_offsetof(OPEN T, member) == offset &&                                  \
                  std::is_same_v<decltype(OPEN T::member), __VA_ARGS__>);
#define check_method(T, member, ...)                                                               \
    static_assert(returns([](auto &object, auto &&...arguments)                                    \
                              -> decltype(object.member(static_cast<decltype(arguments)>(          \
                                  arguments)...)) { __builtin_unreachable(); },                    \
                          static_cast<type<__VA_ARGS__> *>(nullptr)));
