/* toolkit_path for a static library, whose code lies in the user's program: the toolkit is the one
 * in which the runtime is found. */
#include "include/cuda_runtime_api.h"
#include "support/toolkit.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>

static bool find_core(char file[PATH_MAX]) {
    /* Any call loads the core, or says how to make it found. This one needs no GPU. */
    int version;
    if (cudaRuntimeGetVersion(&version) != cudaSuccess) return false;
    void *core = dlopen("libcarmine.so.1", RTLD_NOW | RTLD_NOLOAD);
    if (!core) return false;
    struct link_map *loaded;
    bool is_found = dlinfo(core, RTLD_DI_LINKMAP, &loaded) == 0 && realpath(loaded->l_name, file);
    dlclose(core);
    return is_found;
}

char *toolkit_path(struct arena *arena, const char *relative) {
    char file[PATH_MAX];
    const char *root = find_core(file) ? dirname(dirname(file)) : PACKAGE_PREFIX;
    return arena_format(arena, "%s%s%s", root, *relative ? "/" : "", relative);
}
