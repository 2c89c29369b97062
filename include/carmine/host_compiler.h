/* The first header of every CUDA source. Clang compiles the source, but with the macros of the
 * host's GCC, so the C library counts on some things that only GCC has. */
#pragma once

#include <features.h>

#undef __va_arg_pack
#undef __va_arg_pack_len

/* From version 13 on these are types of GCC's own, which glibc then does not declare. */
#if __GNUC__ >= 13 && __GLIBC_PREREQ(2, 37)
typedef float _Float32;
typedef double _Float64;
typedef double _Float32x;
typedef long double _Float64x;
typedef __float128 _Float128;
#endif
