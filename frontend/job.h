/* One run of carmine-frontend: its command line (docs/formats.md) and what follows from it. */
#pragma once

#include "support/diag.h"

struct job {
    struct arena *arena;
    struct diag *diag;
    bool is_device;
    bool short_long_double; /* set by a repair */
    unsigned ignored_error_codes;

    const char *input, *output, *fatbin, *arch, *host_compiler, *depfile, *module_id;
    const char *max_registers, *folder, *names;
    bool freestanding, default_device, module;
    bool host_side, user_headers, rdc, clang_dialect, cxx_text;
    bool debug, lineinfo, ftz, approximate_divide, approximate_root, fast_math, no_fma, native_warp;

    /* The host compiler's flags, sorted by who needs them. */
    string_list preprocessor_flags, warning_flags, code_flags, clang_flags;
    bool quiet, openmp, host_debug, relaxed_constexpr, per_thread_stream;

    /* From the host compiler: its kind, its language standard, and flags that give Clang its
     * macros and include folders. */
    bool host_is_gcc;
    const char *standard;
    string_list host_macros, host_folders;
};
