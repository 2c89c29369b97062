/* The first header of every CUDA source. Clang compiles the source, but with the macros of the
 * host's GCC, so the C library counts on some things that only GCC has. */
#pragma once

#include <features.h>

#undef __va_arg_pack
#undef __va_arg_pack_len

/* On the device side Clang takes this for a builtin, which its own <cpuid.h> then defines. */
#define __cpuidex __host_cpuidex

/* From version 13 on, _Float32 and its like are GCC's own types, and glibc does not declare them.
 */
#if __GNUC__ >= 13 && __has_include(<bits/floatn.h>)
#pragma push_macro("__GNUC__")
#undef __GNUC__
#define __GNUC__ 12
#include <bits/floatn.h>
#pragma pop_macro("__GNUC__")
#endif
