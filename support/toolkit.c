#include "support/toolkit.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>

/* The file that holds this code. The loader gives the main program an empty name. */
static const char *own_file(void) {
    static const char anchor = 0;
    Dl_info info;
    struct link_map *map = NULL;
    dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP);
    return map && *map->l_name ? map->l_name : "/proc/self/exe";
}

char *toolkit_path(struct arena *arena, const char *relative) {
    char file[PATH_MAX];
    const char *root = realpath(own_file(), file) ? dirname(dirname(file)) : ".";
    return arena_format(arena, "%s%s%s", root, *relative ? "/" : "", relative);
}
