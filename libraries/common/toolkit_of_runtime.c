/* toolkit_path for a static library, whose code lies in the user's program: the toolkit is the one
 * in which the runtime is found. */
#include "runtime/forward/forward.h"
#include "support/toolkit.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>

char *toolkit_path(struct arena *arena, const char *relative) {
    void *slot, *function = forward_find(&slot, "cudaRuntimeGetVersion", false);
    Dl_info runtime;
    char file[PATH_MAX];
    bool is_found = function && dladdr(function, &runtime) && realpath(runtime.dli_fname, file);
    if (!is_found) forward_fail(false); /* says how to make it found */
    const char *root = is_found ? dirname(dirname(file)) : PACKAGE_PREFIX;
    return arena_format(arena, "%s%s%s", root, *relative ? "/" : "", relative);
}
