/* Portable bitcode, which the front end writes and codegen reads; docs/formats.md has its rules.
 * Every option that shapes device code travels in it, so that compiling it later gives the same.
 * Each name is an i32 module flag with the behaviour Max; an absent flag is 0. */
#pragma once

enum { PORTABLE_VERSION = 1 };

#define PORTABLE_TRIPLE "nvptx64-nvidia-cuda"

#define PORTABLE_FLAG_VERSION "carmine.version"
#define PORTABLE_FLAG_ARCH "carmine.arch"   /* 86 for compute_86 */
#define PORTABLE_FLAG_DEBUG "carmine.debug" /* enum portable_debug */
#define PORTABLE_FLAG_FLUSH_DENORMALS "carmine.ftz"
#define PORTABLE_FLAG_APPROXIMATE_DIVIDE "carmine.approximate-divide"
#define PORTABLE_FLAG_APPROXIMATE_ROOT "carmine.approximate-root"
#define PORTABLE_FLAG_FAST_MATH "carmine.fast-math" /* sinf means __sinf, and so on */
#define PORTABLE_FLAG_NO_FMA "carmine.no-fma"
#define PORTABLE_FLAG_MAX_REGISTERS "carmine.max-registers"
#define PORTABLE_FLAG_NATIVE_WARP "carmine.native-warp" /* a warp is the whole wavefront */

/* A kernel's attribute. Without it PORTABLE_FLAG_MAX_REGISTERS counts. */
#define PORTABLE_REGISTER_LIMIT "nvvm.maxnreg"

enum portable_debug { PORTABLE_DEBUG_NONE, PORTABLE_DEBUG_LINES, PORTABLE_DEBUG_FULL };

/* A __managed__ variable NAME is a pointer that the runtime sets; this twin holds its first value.
 */
#define PORTABLE_MANAGED_SUFFIX ".managed"
