#include "support/rocr_library.h"

#include <dlfcn.h>
#include <stdlib.h>

void *rocr_library_open(struct arena *arena, const char **failure) {
    static const char name[] = "libhsa-runtime64.so.1";
    const char *rocm = secure_getenv("ROCM_PATH");
    void *library = dlopen(name, RTLD_NOW);
    if (library) return library;
    *failure = arena_format(arena, "%s", dlerror());
    return dlopen(arena_format(arena, "%s/lib/%s", rocm ? rocm : "/opt/rocm", name), RTLD_NOW);
}
